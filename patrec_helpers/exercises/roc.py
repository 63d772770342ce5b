"""Lesson 02: the two rates, the ROC curve with ties, the AUC in two ways, precision, recall and F1."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from patrec_helpers import auc, roc_curve
from patrec_helpers.exercises import _inputs, function_exercise, paper_exercise

# Within a tie the negatives come first, so that each direction of sorting splits all the ties in the same way.
RANKINGS = [
    ([0, 1], [0.2, 0.8]),
    ([0, 1], [0.5, 0.5]),
    ([1, 0, 0], [0.6, 0.9, 0.1]),
    ([0, 1, 1, 0], [0.4, 0.4, 0.9, 0.1]),
    ([1, 0, 1, 0, 0], [25.0, -3.0, -1.5, 7.0, -40.0]),
    ([0, 1, 0, 1, 1], [0.5001, 0.5002, 0.5003, 0.5004, 0.0]),
    ([0, 0, 1, 0, 1, 1, 1], [2.0, 1.0, 3.0, 2.0, 2.0, 1.0, 3.0]),
]
SPECIAL_RANKINGS = {
    "some scores are tied. Records with equal scores are on the same side of every threshold": (
        lambda y, score, *_: _inputs.has_copies(score)
    ),
    "some scores lie outside 0 to 1. Scores may be any finite numbers": (
        lambda y, score, *_: score.min() < 0 or score.max() > 1
    ),
}
BY_HAND = ("patrec_helpers", "sklearn")


def _ranking(rng: np.random.Generator) -> tuple:
    n, (origin, scale) = _inputs.size(rng, 3, 12), _inputs.unit(rng)
    steps = rng.choice(1001, n, replace=False) / 1000 if rng.random() < 0.5 else rng.integers(5, size=n) / 4
    return _inputs.labels(rng, n), origin + scale * steps


@paper_exercise(
    "One threshold",
    number="2.1",
    givens={"score": [0.7, 0.2, 0.4, 0.9, 0.3, 0.1, 0.6, 0.8, 0.5], "y": [1, 0, 0, 1, 1, 0, 0, 1, 1], "t": 0.4},
    parts=("TP", "FP", "TPR", "FPR"),
    hints=[
        r"List the records with score $\ge 0.4$. One of them is exactly on the threshold.",
        "Six records are called positive. Count each class among them; there are 5 positives and 4 negatives in all.",
    ],
    reasoning=r"""
        Six records score at least 0.4. Those at 0.4 and 0.6 are negative, so $FP = 2$ and $TP = 4$.
        Each rate divides by the size of its own true class: $TPR = 4/5 = 0.8$ and $FPR = 2/4 = 0.5$.
    """,
    mistakes={
        r"One record scores exactly 0.4. The rule is score $\ge t$, so it is called positive.": {"FP": 1},
        "You divided FP by all nine records. FPR divides by the negatives alone.": {"FPR": 2 / 9},
        "You divided FP by the records *called* positive. FPR divides by those that *are* negative.": {"FPR": 2 / 6},
        "You divided TP by the records *called* positive. TPR divides by those that *are* positive.": {"TPR": 4 / 6},
        "The two rates have changed places. The TPR, a share of the positives, comes first.": {"TPR": 0.5, "FPR": 0.8},
    },
)
def one_threshold(score: Sequence[float], y: Sequence[int], t: float) -> tuple[int, int, float, float]:
    called = [label for label, s in zip(y, score, strict=True) if s >= t]
    tp, fp = called.count(1), called.count(0)
    return tp, fp, tp / y.count(1), fp / y.count(0)


def _ranking_and_threshold(rng: np.random.Generator) -> tuple:
    y, score = _ranking(rng)
    return y, score, float(rng.choice(score) - rng.choice([0, 0.0004]))


THRESHOLDS = [
    ([0, 1, 1], [0.8, 0.4, 0.9], 0.5),
    ([0, 1, 1], [0.1, 0.4, 0.9], 0.5),
    ([0, 1, 1, 0], [0.4, 0.4, 0.9, 0.1], 0.4),
    ([1, 0, 1, 0, 0, 1], [25.0, 3.0, -1.5, 7.0, -40.0, 9.0], 2.0),
]


@function_exercise(
    "The true positive rate",
    number="2.2",
    cases=THRESHOLDS,
    generate=_ranking_and_threshold,
    template="my_tpr",
    hints=[
        "Only the positives matter. `score[y == 1]` holds their scores.",
        "Compare those scores with `t`. The mean of an array of `True` and `False` is the share of `True`.",
    ],
    reasoning="The mask selects the positives. The TPR is the share of them whose score is at least `t`.",
    mistakes={
        "A score equal to `t` is called positive too. Use `>=`.": lambda y, score, t: np.mean(score[y == 1] > t),
        "That is TP, a count. Divide it by the number of positives.": lambda y, score, t: np.sum(score[y == 1] >= t),
        "You divided by all the records. Divide by the positives alone.": (
            lambda y, score, t: np.mean((score >= t) & (y == 1))
        ),
        "You divided by the records *called* positive. Divide by those that *are* positive.": (
            lambda y, score, t: np.mean(y[score >= t])
        ),
        "That is the FPR. The positives have `y == 1`.": lambda y, score, t: np.mean(score[y == 0] >= t),
    },
)
def true_positive_rate(y: np.ndarray, score: np.ndarray, t: float) -> float:
    positives = score[y == 1]
    return np.mean(positives >= t)


def _as_points(curve: Any) -> list[tuple[float, float]]:
    """The same list for either direction of travel, with a repeated point counted once."""
    fpr, tpr = curve
    return sorted({(round(x, 9), round(y, 9)) for x, y in zip(fpr, tpr, strict=True)})


def _rates(y: np.ndarray, score: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    curve = roc_curve(y, score)
    return curve.fpr, curve.tpr


def _row_by_row(ranked: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """A point after every record, given the classes from the highest score down."""
    fp, tp = np.append(0, np.cumsum(1 - ranked)), np.append(0, np.cumsum(ranked))
    return fp / fp[-1], tp / tp[-1]


def _over_all_records(y: np.ndarray, rates: np.ndarray, label: int) -> np.ndarray:
    return rates * np.mean(y == label)


@function_exercise(
    "The ROC curve, with ties",
    number="2.3",
    cases=RANKINGS,
    normalise=_as_points,
    any_length=True,
    generate=_ranking,
    edges=SPECIAL_RANKINGS,
    without=BY_HAND,
    template="my_roc",
    hints=[
        "Think of thresholds instead of rows. A threshold cannot come between two equal scores.",
        "`np.unique(score)` gives each distinct score once. At each such `t`, the records called positive are "
        "`score >= t`.",
        "`np.mean(score[y == 0] >= t)` is the FPR. The highest score still calls somebody positive, so add (0, 0).",
    ],
    reasoning="""
        Only the distinct scores are worth trying as thresholds: between two of them nothing changes. Comparing scores
        with a threshold moves tied records together, whatever the order of the rows. The lowest score gives (1, 1).
        No score gives (0, 0), so that point is added at the end.
    """,
    mistakes={
        "The origin is missing. Add the rule that calls nobody positive: the point (0, 0).": (
            lambda y, score: tuple(rates[1:] for rates in _rates(y, score))
        ),
        "The point (1, 1) is missing. Did you write `score > t`? A score equal to `t` is called positive too.": (
            lambda y, score: tuple(rates[:-1] for rates in _rates(y, score))
        ),
        "You split ties: a cut inside a tie puts a corner *above* the true curve. Tied records move together.": (
            lambda y, score: _row_by_row(y[np.argsort(score, kind="stable")[::-1]])
        ),
        "You split ties: a cut inside a tie puts a corner *below* the true curve. Tied records move together.": (
            lambda y, score: _row_by_row(y[np.argsort(-score, kind="stable")])
        ),
        "You divided FP by all the records. FPR divides by the negatives alone.": (
            lambda y, score: (_over_all_records(y, _rates(y, score)[0], 0), _rates(y, score)[1])
        ),
        "You divided both counts by all the records. Each rate divides by the size of its own class.": (
            lambda y, score: tuple(_over_all_records(y, rates, c) for c, rates in enumerate(_rates(y, score)))
        ),
        "The two lists have changed places. Return the FPR, which counts negatives, first.": (
            lambda y, score: _rates(y, score)[::-1]
        ),
        "Scores need not lie between 0 and 1. For the point (0, 0), use the threshold `np.inf`.": (
            lambda y, score: tuple([np.mean(score[y == c] >= t) for t in [*np.unique(score), 1.01]] for c in (0, 1))
        ),
        "You called the *low* scores positive. The positive side is `score >= t`.": (
            lambda y, score: _rates(y, -score)
        ),
    },
)
def roc_points(y: np.ndarray, score: np.ndarray) -> tuple[list[float], list[float]]:
    thresholds = np.unique(score)
    fpr = [np.mean(score[y == 0] >= t) for t in thresholds]
    tpr = [np.mean(score[y == 1] >= t) for t in thresholds]
    return [*fpr, 0], [*tpr, 0]


@paper_exercise(
    "An area with a tie",
    number="2.4",
    givens={"y": [1, 1, 1, 0, 0, 1, 0, 0, 0], "score": [5, 4, 4, 4, 3, 2, 1, 1, 1]},
    hints=[
        "There are 4 positives and 5 negatives. Find (FPR, TPR) for t = 5, 4, 3, 2 and 1, and sketch the curve.",
        "The points are (0, 0), (0, 1/4), (1/5, 3/4), (2/5, 3/4), (2/5, 1) and (1, 1). One strip is a trapezoid.",
    ],
    reasoning=r"""
        The curve runs through $(0, 0)$, $(0, \frac14)$, $(\frac15, \frac34)$, $(\frac25, \frac34)$, $(\frac25, 1)$ and
        $(1, 1)$. The tie at 4 stars makes the first strip a trapezoid, of mean height $\frac12$. So the area is
        $\frac15 \cdot \frac12 + \frac15 \cdot \frac34 + \frac35 \cdot 1 = 0.85$.
    """,
    mistakes={
        "You drew the tie at 4 stars as a step up and then across. It is one sloping segment.": 0.9,
        "You drew the tie at 4 stars as a step across and then up. It is one sloping segment.": 0.8,
        "That is the area *above* the curve. More stars mean positive.": 0.15,
        "That is the area in squares of the grid. The whole plot, 5 × 4 squares, has the area 1.": 17,
    },
)
def area(y: Sequence[int], score: Sequence[float]) -> float:
    return auc(y, score)


def _gaps(y: np.ndarray, score: np.ndarray) -> np.ndarray:
    return np.subtract.outer(np.compress(y, score), np.compress(np.logical_not(y), score))


@function_exercise(
    "The AUC by pairs",
    number="2.5",
    cases=RANKINGS,
    generate=_ranking,
    edges=SPECIAL_RANKINGS,
    without=BY_HAND,
    template="my_auc",
    hints=[
        "Separate the scores of the positives from those of the negatives, and compare each with each.",
        "Two nested loops will do: add 1 if the positive is higher, and 0.5 for a tie. How many pairs are there?",
    ],
    reasoning="""
        Subtracting every negative's score from every positive's gives a table with one entry for each pair: the grid
        under the curve. A mean over that table divides by $N_1 N_0$.
    """,
    mistakes={
        "You gave a tied pair nothing. It counts ½: the curve cuts its square in half.": (
            lambda y, score: np.mean(_gaps(y, score) > 0)
        ),
        "You counted a tied pair as 1. It counts ½: the curve cuts its square in half.": (
            lambda y, score: np.mean(_gaps(y, score) >= 0)
        ),
        "That is 1 − AUC. Count the pairs in which the *positive* is higher.": lambda y, score: 1 - auc(y, score),
        "That is the *number* of pairs in the right order. Divide it by the number of pairs.": (
            lambda y, score: auc(y, score) * _gaps(y, score).size
        ),
        "You divided by all pairs of records. Only pairs of one positive and one negative count: $N_1 N_0$ of them.": (
            lambda y, score: auc(y, score) * _gaps(y, score).size / (len(y) * (len(y) - 1) / 2)
        ),
    },
)
def auc_by_pairs(y: np.ndarray, score: np.ndarray) -> float:
    gaps = score[y == 1][:, None] - score[y == 0]
    return np.mean(gaps > 0) + np.mean(gaps == 0) / 2


@paper_exercise(
    "A fraud alarm",
    number="2.8",
    givens={"tpr": 0.8, "fpr": 0.02, "prevalence": 0.005},
    hints=[
        "Imagine 10,000 payments. How many are frauds, and how many honest?",
        "The alarm rings for 80% of the 50 frauds and for 2% of the 9,950 honest payments.",
    ],
    reasoning=r"""
        Of 10,000 payments, 50 are frauds and 9,950 honest. So $TP = 40$ and $FP = 199$, and the precision is
        $40 / 239 = 0.167$. Five alarms in six are false.
    """,
    mistakes={
        "That is the TPR: the share of frauds that are found. Precision is the share of alarms that are frauds.": (
            lambda tpr: tpr
        ),
        "You left out the prevalence, as if half of all payments were frauds.": lambda tpr, fpr: tpr / (tpr + fpr),
        "That is the share of *all* payments that are true alarms. Divide it by the share that are alarms.": (
            lambda tpr, prevalence: tpr * prevalence
        ),
        "You divided TP by FP. Divide it by all the alarms, TP + FP.": (
            lambda tpr, fpr, prevalence: tpr * prevalence / (fpr * (1 - prevalence))
        ),
    },
)
def fraud_alarm(tpr: float, fpr: float, prevalence: float) -> float:
    true_alarms, false_alarms = prevalence * tpr, (1 - prevalence) * fpr
    return true_alarms / (true_alarms + false_alarms)


def _pairs_of_rates(y: np.ndarray, score: np.ndarray) -> list[tuple[float, float]]:
    return _as_points(_rates(y, score))


@function_exercise(
    "A budget of false alarms",
    number="2.6",
    cases=[
        ([0, 1], [0.2, 0.8], 0.0),
        ([0, 1], [0.5, 0.5], 0.5),
        ([0, 1], [0.9, 0.1], 1.0),
        ([0, 1, 1, 0], [0.4, 0.4, 0.9, 0.1], 0.25),
        ([1, 0, 1, 1, 0], [9.0, 7.0, 5.0, 3.0, 1.0], 0.5),
        ([0, 1, 0, 1, 0, 0, 1], [3.0, -1.0, 1.0, 2.0, -2.0, -3.0, 4.0], 0.45),
    ],
    generate=lambda rng: (*_ranking(rng), float(rng.choice([0, 0, 0.07, 0.25, 0.31, 0.5, 0.5, 0.69, 1]))),
    edges={
        **SPECIAL_RANKINGS,
        "every score as threshold is over budget. Calling nobody positive is always allowed, and has a TPR of 0": (
            lambda y, score, budget: np.mean(score[y == 0] == score.max()) > budget
        ),
    },
    hints=[
        "Every threshold is a point of the ROC curve. Which points are within the budget?",
        "Keep the points with FPR ≤ `budget`, and take the largest TPR among them. The origin is always allowed.",
    ],
    reasoning="""
        The allowed thresholds are the points of the curve on or to the left of FPR = `budget`. Several may share one
        FPR, so we take the highest. Nothing is interpolated: no single threshold reaches the middle of a segment.
    """,
    mistakes={
        "An FPR exactly equal to the budget is allowed: use ≤.": (
            lambda y, score, budget: max((t for f, t in _pairs_of_rates(y, score) if f < budget), default=0)
        ),
        "You interpolated. No single threshold reaches a point inside a sloping segment.": (
            lambda y, score, budget: np.interp(budget, *np.transpose(_pairs_of_rates(y, score)))
        ),
        "You took the first point whose FPR *reaches* the budget. It may be over it, or not the highest.": (
            lambda y, score, budget: next(t for f, t in _pairs_of_rates(y, score) if f >= budget)
        ),
        "You took the point whose FPR is *nearest* to the budget. It may be over it, or not the highest.": (
            lambda y, score, budget: min(_pairs_of_rates(y, score), key=lambda point: abs(point[0] - budget))[1]
        ),
        "Several points may share the largest allowed FPR. Take the one with the highest TPR.": (
            lambda y, score, budget: max((p for p in _pairs_of_rates(y, score) if p[0] <= budget), key=lambda p: p[0])[
                1
            ]
        ),
    },
)
def best_tpr(y: np.ndarray, score: np.ndarray, budget: float) -> float:
    allowed = [t for t in np.unique(score) if np.mean(score[y == 0] >= t) <= budget]
    return np.mean(score[y == 1] >= min(allowed)) if allowed else 0.0


@paper_exercise(
    "Between two thresholds",
    number="2.7",
    givens={"high": (0, 4 / 6), "low": (2 / 4, 1), "budget": 0.2},
    parts=("q", "TPR"),
    hints=[
        "A negative is called positive with probability (1 − q) × the high FPR + q × the low FPR.",
        "Solve q × 2/4 = 0.2. The TPR is the same mixture of 4/6 and 1.",
    ],
    reasoning=r"""
        Both rates are averages over the coin. $FPR = (1 - q) \cdot 0 + q \cdot \frac24 = 0.2$ gives $q = 0.4$, and then
        $TPR = 0.6 \cdot \frac46 + 0.4 \cdot 1 = 0.8$. The best single threshold with an FPR of at most 0.2 finds only
        $\frac46$. A coin reaches any point on the straight line between two ROC points. Such lines make up the
        convex hull of lesson 08.
    """,
    mistakes={
        "That is the probability of the *high* threshold. q belongs to the low one.": {"q": 0.6},
        "The low threshold calls only half of the negatives positive, so q must be larger than 0.2.": {"q": 0.2},
        "When the coin picks the high threshold, it still finds 4/6 of the positives. Add those.": {"TPR": 0.4},
        "The weights are swapped in the TPR. q goes with the low threshold.": {"TPR": 0.4 * 4 / 6 + 0.6},
        "You multiplied by the low FPR. Solve q × 2/4 = 0.2 by dividing.": {"q": 0.1},
    },
)
def coin(high: tuple[float, float], low: tuple[float, float], budget: float) -> tuple[float, float]:
    q = (budget - high[0]) / (low[0] - high[0])
    return q, (1 - q) * high[1] + q * low[1]


def _measures(y: np.ndarray, called: np.ndarray) -> tuple[float, float, float]:
    """Precision, recall and F1. As in scikit-learn, a share of nothing is 0."""
    tp = np.sum(y * called)
    return tp / max(called.sum(), 1), tp / max(y.sum(), 1), 2 * tp / (y.sum() + called.sum())


def _with_the_plain_mean(y: np.ndarray, score: np.ndarray, t: float) -> tuple[float, float, float]:
    precision, recall, _ = _measures(y, score >= t)
    return precision, recall, (precision + recall) / 2


@function_exercise(
    "Precision, recall and F1, with scikit-learn",
    number="2.9",
    cases=THRESHOLDS,
    generate=_ranking_and_threshold,
    template="my_measures",
    hints=[
        "These functions take decisions, not scores. Start with `called = score >= t`.",
        "Call `metrics.precision_score(y, called)`, and likewise `recall_score` and `f1_score`.",
    ],
    reasoning="""
        The threshold turns scores into decisions. Each function takes the true classes first and the decisions second.
        Swapping those two arguments gives no error, but exchanges precision and recall.
    """,
    mistakes={
        "Precision and recall have changed places. Pass the true classes first, and return the precision first.": (
            lambda y, score, t: _measures(score >= t, y)
        ),
        "A score equal to `t` is called positive too. Use `>=`.": lambda y, score, t: _measures(y, score > t),
        "You took the plain mean of precision and recall. F1 is their harmonic mean.": _with_the_plain_mean,
    },
)
def sklearn_measures(y: np.ndarray, score: np.ndarray, t: float) -> tuple[float, float, float]:
    from sklearn import metrics

    called = score >= t
    return metrics.precision_score(y, called), metrics.recall_score(y, called), metrics.f1_score(y, called)
