"""The cheapest decision for a known posterior, without and with a reject option."""

import numpy as np

from patrec_helpers import cost_threshold

from .problem import Part, Problem, paragraphs, table


def cheapest(false_alarm: int, miss: int, reject: int, p: float) -> tuple[float, int, float, list[float]]:
    risks = [miss * p, false_alarm * (1 - p)]  # Of deciding 0, and of deciding 1.
    threshold = cost_threshold([[0, false_alarm], [miss, 0]])
    return threshold, int(risks[1] < risks[0]), min(risks), [reject / miss, 1 - reject / false_alarm]


def cost_table(false_alarm: int, miss: int) -> str:
    return table({"cost": ["decide 0", "decide 1"], "true class 0": [0, false_alarm], "true class 1": [miss, 0]})


def propose(rng: np.random.Generator) -> Problem | None:
    false_alarm, miss = (5 * rng.integers(2, 25, 2)).tolist()
    reject, p = int(rng.integers(2, 31)), int(rng.integers(5, 96)) / 100
    threshold, _, _, (low, high) = cheapest(false_alarm, miss, reject, p)
    if high - low < 0.1 or abs(p - threshold) < 0.02 or abs(threshold - 0.5) < 0.05:
        return None

    risks = [miss * p, false_alarm * (1 - p)]
    return Problem(
        title="Costs and the reject option",
        solve=cheapest,
        givens={"false_alarm": false_alarm, "miss": miss, "reject": reject, "p": p},
        setting=paragraphs(
            "A calibrated classifier gives p, the probability of class 1. Decisions have these costs.",
            cost_table(false_alarm, miss),
        ),
        reasoning=f"""
            Deciding 0 is wrong with probability p, so its conditional risk is {miss}p.
            That of deciding 1 is {false_alarm}(1 − p).
        """,
        questions=[
            Part(
                "threshold",
                "Threshold",
                2,
                "Above which p is it cheaper, on average, to decide 1?",
                f"The two risks are equal at p = {false_alarm}/({false_alarm} + {miss}).",
                {
                    "The costs are transposed. The more a missed 1 costs, the *lower* the threshold.": 1 - threshold,
                    "A threshold of ½ gives the fewest errors, but the two errors do not cost the same.": 0.5,
                    "That is the threshold on the *odds*, p/(1 − p). Solve for p.": false_alarm / miss,
                },
            ),
            Part(
                "decision",
                "Decision",
                1,
                f"Which class should be decided for a record with p = {p}?",
                f"Deciding 0 has the risk {miss} × {p} = {risks[0]}, and 1 has {false_alarm} × {1 - p} = {risks[1]}.",
                choices=(0, 1),
            ),
            Part(
                "risk",
                "Conditional risk",
                2,
                "What is the expected cost of that decision?",
                "It is the smaller of those two.",
                {"That is the risk of the more costly decision. Take the smaller of the two.": max(risks)},
            ),
            Part(
                "band",
                "Reject band",
                3,
                f"""
                Now “don't know” is allowed too, at a cost of {reject}. List the lowest and the highest p between which
                it is the cheapest answer.
                """,
                f"It beats deciding 0 when p > {reject}/{miss}, and deciding 1 when p < 1 − {reject}/{false_alarm}.",
                {
                    "The costs are transposed in the band. Its lower end is set by the cost of a missed 1.": (
                        [1 - high, 1 - low]
                    )
                },
            ),
        ],
        hints=[
            "Write the expected cost of each decision as a function of p. Deciding 0 is wrong with probability p.",
            f"Deciding 0 costs {miss}p on average, and deciding 1 costs {false_alarm}(1 − p). Where are they equal?",
            f"“Don't know” is cheapest where both of those expected costs are above {reject}.",
        ],
    )
