"""The threshold on the likelihood ratio, and the choice among four operating points, with and without costs."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from .costs import cost_table
from .problem import Part, Problem, paragraphs, table

NAMES = ("A", "B", "C", "D")


def operating_point(
    fpr: Sequence[float], tpr: Sequence[float], prior1: float, false_alarm: int, miss: int, limit: float
) -> tuple[Any, ...]:
    weight0, weight1 = (1 - prior1) * false_alarm, prior1 * miss
    expected = weight0 * np.array(fpr) + weight1 * (1 - np.array(tpr))
    allowed = np.where(np.array(fpr) <= limit, tpr, 0)
    return weight0 / weight1, expected, NAMES[expected.argmin()], NAMES[allowed.argmax()]


def propose(rng: np.random.Generator) -> Problem | None:
    order = rng.permutation(4)
    fpr = rng.integers([1, 7, 17, 34], [5, 14, 29, 50])[order] / 100
    tpr = rng.integers([30, 58, 77, 92], [50, 71, 88, 99])[order] / 100
    prior1, limit = int(rng.integers(1, 10)) / 20, float(rng.choice([0.05, 0.15, 0.3]))
    false_alarm, miss = rng.integers([1, 2], [11, 31]).tolist()
    weight0, weight1 = (1 - prior1) * false_alarm, prior1 * miss
    expected = weight0 * fpr + weight1 * (1 - tpr)
    least, second = np.sort(expected)[:2]
    if second < 1.03 * least or not 0.2 < weight0 / weight1 < 8:
        return None

    return Problem(
        title="Choosing an operating point",
        solve=operating_point,
        givens={"fpr": fpr.tolist(), "tpr": tpr.tolist(), "prior1": prior1}
        | {"false_alarm": false_alarm, "miss": miss, "limit": limit},
        setting=paragraphs(
            f"The priors are π₀ = {1 - prior1} and π₁ = {prior1}, and decisions have these costs.",
            cost_table(false_alarm, miss),
            "A detector can be set to one of four operating points.",
            table({"point": NAMES, "FPR": fpr, "TPR": tpr}),
        ),
        questions=[
            Part(
                "s",
                "Threshold on the likelihood ratio",
                2,
                "If the densities were known, above which value of p(x|1)/p(x|0) should you decide 1?",
                f"Weight each error's cost by its prior: ({1 - prior1} × {false_alarm})/({prior1} × {miss}).",
                {
                    "The priors belong in this threshold too.": false_alarm / miss,
                    "The fraction is upside down. Costly false alarms *raise* the threshold.": weight1 / weight0,
                    "That is the threshold on the posterior.": false_alarm / (false_alarm + miss),
                },
            ),
            Part(
                "costs",
                "Expected costs",
                4,
                "List the expected cost per record at A, B, C and D.",
                f"Each is π₀ × {false_alarm} × FPR + π₁ × {miss} × (1 − TPR) = {weight0} FPR + {weight1} (1 − TPR).",
                {
                    "Weight each error rate by the prior of its class.": false_alarm * fpr + miss * (1 - tpr),
                    "The rate of misses is 1 − TPR.": weight0 * fpr + weight1 * tpr,
                },
            ),
            Part("cheapest", "Cheapest point", 1, "Which is the cheapest?", "Its cost is the lowest.", choices=NAMES),
            Part(
                "limited",
                "Neyman–Pearson choice",
                1,
                f"Now the costs are unknown, and the FPR must not exceed {limit}. Which of the four do you choose?",
                f"Of the points with FPR ≤ {limit}, it has the highest TPR.",
                {"That point has the highest TPR, but its FPR is above the limit.": NAMES[tpr.argmax()]},
                choices=NAMES,
            ),
        ],
        hints=[
            "Decide 1 when π₁ p(x|1) × the cost of a miss exceeds π₀ p(x|0) × the cost of a false alarm.",
            "A record is a false alarm with probability π₀ × FPR, and a miss with probability π₁ × (1 − TPR).",
        ],
    )
