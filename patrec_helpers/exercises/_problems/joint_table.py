"""A joint probability, the generalization error of a rule, and what independence says about a test set."""

from collections.abc import Sequence

import numpy as np

from .discrete import distribution, joint_working
from .problem import Part, Problem, listed


def joint_table(prior1: float, likelihood: Sequence[Sequence[float]], x: int, t: int, n: int) -> tuple[float, ...]:
    error = (1 - prior1) * sum(likelihood[0][t - 1 :]) + prior1 * sum(likelihood[1][: t - 1])
    return prior1 * likelihood[1][x - 1], error, (1 - error) ** n


def propose(rng: np.random.Generator) -> Problem | None:
    prior1, likelihood, joint, setting = distribution(rng)
    x, t, n = rng.integers([1, 2, 3], [5, 5, 7]).tolist()
    wrong = [*joint[1, : t - 1], *joint[0, t - 1 :]]
    error, rates = sum(wrong), likelihood[1, : t - 1].sum() + likelihood[0, t - 1 :].sum()
    if error > 0.45:
        return None

    return Problem(
        title="From the data distribution to the generalization error",
        solve=joint_table,
        givens={"prior1": prior1, "likelihood": likelihood.tolist(), "x": x, "t": t, "n": n},
        setting=setting,
        reasoning=joint_working(joint),
        questions=[
            Part(
                "joint",
                "Joint probability",
                1,
                f"What is the probability that a record has both x = {x} and class 1?",
                f"{prior1} × {likelihood[1, x - 1]}.",
                {"That is the probability *within* class 1. Multiply it by the prior.": likelihood[1, x - 1]},
            ),
            Part(
                "error",
                "Generalization error",
                2,
                f"A rule says class 1 when x ≥ {t}, and class 0 otherwise. What is its generalization error?",
                f"Add the joint probabilities of the cases that the rule gets wrong: {listed(wrong, ' + ')}.",
                {
                    "You averaged the error rates of the two classes. Weight each by its prior.": rates / 2,
                    "That is the probability that the rule is *right*.": 1 - error,
                },
            ),
            Part(
                "all_right",
                "A test with no error",
                2,
                f"What is the probability that this rule is right on all of {n} i.i.d. test records?",
                f"The records are independent, so multiply {n} factors of {1 - error}.",
                {
                    "That is the probability of at least one error.": 1 - (1 - error) ** n,
                    "That is the probability that not all are wrong. Every record must be right.": 1 - error**n,
                },
            ),
        ],
        hints=[
            "A joint probability is the prior times the probability within the class.",
            f"The rule is wrong on class 0 when x ≥ {t}, and on class 1 when x < {t}.",
            "Probabilities of independent events multiply.",
        ],
    )
