"""Lesson 04: bias and variance, cross-validation, and the cost of a search."""

from collections.abc import Callable

import numpy as np
from scipy.spatial.distance import cdist

from patrec_helpers import KNN
from patrec_helpers.exercises import _inputs, function_exercise, paper_exercise


def _two_forecasts(rng: np.random.Generator) -> tuple:
    n = _inputs.size(rng, 1, 10)
    return _inputs.posteriors(rng, n), _inputs.posteriors(rng, n)


@function_exercise(
    "How often do two classifiers disagree?",
    number="4.1",
    cases=[
        ([0.2, 0.6, 0.9, 0.4], [0.4, 0.4, 0.7, 0.0]),
        ([0.1, 0.8, 0.3], [0.7, 0.2, 0.3]),
        ([0.5, 0.5, 0.1], [0.2, 0.4, 0.9]),
    ],
    generate=_two_forecasts,
    edges={"a forecast is exactly 0.5, which gives class 0": lambda first, second: 0.5 in (*first, *second)},
    hints=[
        "`first > 0.5` is an array that is `True` where the first classifier says class 1.",
        "Compare two such arrays with `!=`, each in its own brackets. The mean of the result is the share of `True`.",
    ],
    reasoning="""
        Turn each forecast into a class first, since different forecasts can give the same class. No true labels are
        needed: this measures how much the classifiers differ, and not which of them is right.
    """,
    mistakes={
        "You compare the forecasts. Turn them into classes first.": lambda first, second: np.mean(first != second),
        "That is the share on which they *agree*.": lambda first, second: np.mean((first > 0.5) == (second > 0.5)),
        "That is the number of points on which they disagree. Divide it by the number of all points.": (
            lambda first, second: np.sum((first > 0.5) != (second > 0.5))
        ),
        "A forecast of exactly 0.5 gives class 0. Use `>`.": (
            lambda first, second: np.mean((first >= 0.5) != (second >= 0.5))
        ),
    },
)
def disagreement(first: np.ndarray, second: np.ndarray) -> float:
    differ = (first > 0.5) != (second > 0.5)
    return differ.mean()


@paper_exercise(
    "Bias and variance at one point",
    number="4.2",
    givens={"forecasts": [0.2, 0.6, 0.4, 0.8], "truth": 0.7},
    parts=("squared bias", "variance", "mean squared error"),
    hints=[
        "Find the mean forecast. The bias compares it with the truth, and the variance with each forecast.",
        "The mean forecast is 0.5. For the MSE, square each forecast's distance from 0.7, and average.",
    ],
    reasoning=r"""
        The mean forecast is $0.5$, so the squared bias is $(0.5 - 0.7)^2 = 0.04$. The variance is
        $(0.09 + 0.01 + 0.01 + 0.09)/4 = 0.05$. The mean squared error is $(0.25 + 0.01 + 0.09 + 0.01)/4 = 0.09$,
        which is their sum.
    """,
    mistakes={
        "That is the size of the bias. Square it.": (
            lambda forecasts, truth: {"squared bias": abs(np.mean(forecasts) - truth)}
        ),
        "That is the bias itself. Square it.": lambda forecasts, truth: {"squared bias": np.mean(forecasts) - truth},
        "You measured the spread around the *truth*. The variance is the spread around the mean forecast.": (
            lambda forecasts, truth: {"variance": np.mean(np.subtract(forecasts, truth) ** 2)}
        ),
        "You divided by 3. These four are all the cases, equally likely, so divide by 4.": (
            lambda forecasts: {"variance": np.var(forecasts, ddof=1)}
        ),
        "That is the standard deviation. The variance is its square.": lambda forecasts: {
            "variance": np.std(forecasts)
        },
    },
)
def one_point(forecasts: list[float], truth: float) -> tuple:
    p = np.array(forecasts)
    return (p.mean() - truth) ** 2, np.mean((p - p.mean()) ** 2), np.mean((p - truth) ** 2)


@paper_exercise(
    "Leave one out by hand",
    number="4.3",
    givens={"x": [0, 1, 5, 12, 25, 27], "y": [0, 0, 1, 0, 1, 1]},
    parts=("wrong with k = 1", "wrong with k = 3"),
    hints=[
        "Leave out one record, and classify its position from the other five. Do that six times.",
        "The record at 12 has the others at distances 12, 11, 7, 13 and 15. Its three nearest are at 5, 1 and 0.",
    ],
    reasoning="""
        | left out (class) | 0 (0) | 1 (0) | 5 (1) | 12 (0) | 25 (1) | 27 (1) |
        |---|---|---|---|---|---|---|
        | nearest others | 1, 5, 12 | 0, 5, 12 | 1, 0, 12 | 5, 1, 0 | 27, 12, 5 | 25, 12, 5 |
        | 1-NN says | 0 | 0 | **0** | **1** | 1 | 1 |
        | 3-NN says | 0 | 0 | **0** | 0 | 1 | 1 |

        The record at 5 lies among class 0, and is wrong for both k. With one neighbour it also makes the record at 12
        wrong. With three it is outvoted.
    """,
    mistakes={
        "You let each record be its own neighbour, which gives the training error. Leave it out.": (
            {"wrong with k = 1": 0}
        ),
        "Those are the records that come out right. Count the wrong ones.": (4, 5),
        "Those are error rates. Give the *number* of records that are wrong.": (2 / 6, 1 / 6),
    },
)
def by_hand(x: list[int], y: list[int]) -> tuple:
    wrong = {1: 0, 3: 0}
    for i in range(len(x)):
        others = sorted((abs(x[j] - x[i]), y[j]) for j in range(len(x)) if j != i)
        for k in wrong:
            votes_for_1 = sum(label for _, label in others[:k])
            wrong[k] += (votes_for_1 > k / 2) != y[i]
    return wrong[1], wrong[3]


def _by_fold(score: Callable, train_on: Callable = np.logical_not, test_on: Callable = np.asarray) -> Callable:
    """Cross-validation with one of its steps replaced. `score` gets the wrong answers of each fold."""

    def validate(X: np.ndarray, y: np.ndarray, k: int, folds: np.ndarray) -> float:
        parts = [(train_on(folds == fold), test_on(folds == fold)) for fold in np.unique(folds)]
        return score([KNN(k).fit(X[train], y[train]).predict(X[test]) != y[test] for train, test in parts])

    return validate


def _pooled(wrong: list[np.ndarray]) -> float:
    return float(np.concatenate(wrong).mean())


_POINTS = [[16, 5], [17, 1], [17, 19], [0, 13], [8, 15], [4, 5], [16, 3], [11, 12], [11, 13]]  # no tied distances
_CLASSES = [0, 1, 1, 0, 1, 0, 0, 1, 1]


def _records_in_folds(rng: np.random.Generator) -> tuple:
    count, k = int(rng.choice([2, 3, 5, 5, 7])), _inputs.size(rng, 1, 3)
    n = count * k + int(rng.choice([count, 1, 4]))
    return _inputs.cloud(rng, n, _inputs.size(rng, 1, 3)), _inputs.labels(rng, n), k, _inputs.labels(rng, n, count, k)


@function_exercise(
    "Your own cross-validation",
    number="4.4",
    cases=[
        ([[0], [1], [5], [7]], [0, 0, 1, 0], 1, [0, 1, 0, 1]),
        ([[0], [1], [5], [7], [15]], [0, 0, 1, 1, 0], 1, [0, 1, 2, 0, 0]),
        ([[0], [1], [5], [12], [25], [27]], [0, 0, 1, 0, 1, 1], 1, [0, 1, 2, 3, 4, 5]),
        (_POINTS, _CLASSES, 3, [0, 1, 2] * 3),
        (_POINTS, _CLASSES, 1, [0] * 2 + [1] * 4 + [2] * 3),
    ],
    generate=_records_in_folds,
    edges={
        "the folds differ in size. Every record must count the same": (
            lambda X, y, k, folds: len(set(np.bincount(folds))) > 1
        ),
        "the number of folds is not five. Take it from `folds`": lambda X, y, k, folds: folds.max() != 4,
    },
    hints=[
        "Go through the fold numbers. For each, train on the records outside the fold and predict those inside it.",
        "`held = folds == fold` marks one fold, and `~held` the rest. `X[held]` and `y[held]` pick its records.",
        "Add up `np.sum(said != y[held])` over the folds, and divide by `len(y)` at the very end.",
    ],
    reasoning="""
        Every record is predicted exactly once, by a classifier that never saw it. Adding the mistakes before dividing
        gives every record the same weight, even when the folds differ in size.
    """,
    mistakes={
        "You train on all the records, so each point is counted as its own neighbour. That is the training error. "
        "Leave the fold out of the training set.": _by_fold(_pooled, train_on=np.ones_like),
        "You train on one fold and test on the rest. It is the other way round.": (
            _by_fold(_pooled, train_on=np.asarray, test_on=np.logical_not)
        ),
        "You average the folds' error rates, which gives a record in a small fold more weight. Add up the mistakes "
        "and divide by N.": _by_fold(lambda wrong: np.mean([fold.mean() for fold in wrong])),
        "Only the last fold counts in your result. Add up the mistakes of all the folds.": (
            _by_fold(lambda wrong: wrong[-1].mean())
        ),
        "You stop one fold early. The fold numbers run from 0 to `folds.max()`, that one included.": (
            _by_fold(lambda wrong: np.concatenate(wrong[:-1]).sum() / np.concatenate(wrong).size)
        ),
        "Only the first fold counts in your result. Is your `return` inside the loop?": (
            _by_fold(lambda wrong: wrong[0].mean())
        ),
        "That is the accuracy. Count the wrong answers.": _by_fold(lambda wrong: 1 - _pooled(wrong)),
        "That is the number of mistakes. Divide it by N.": _by_fold(lambda wrong: np.concatenate(wrong).sum()),
    },
)
def cross_validation(X: np.ndarray, y: np.ndarray, k: int, folds: np.ndarray) -> float:
    mistakes = 0
    for fold in np.unique(folds):
        held = folds == fold
        said = KNN(k).fit(X[~held], y[~held]).predict(X[held])
        mistakes += np.sum(said != y[held])
    return mistakes / len(y)


@paper_exercise(
    "In time for the next frame",
    number="4.5",
    givens={"n": 2_000_000, "d": 100, "k": 5, "speed": 10**9, "frames": 25},
    parts=("seconds per query", "largest N"),
    hints=[
        "One distance takes $d$ steps, and a scan computes $N$ distances.",
        "A frame lasts 1/25 of a second. How many steps is that, and how many distances?",
    ],
    reasoning=r"""
        A query takes $Nd = 2 \times 10^8$ steps, or 0.2 s. A frame allows $10^9 / 25 = 4 \times 10^7$ steps, which is
        400,000 distances. One scan finds all $k$ neighbours, so $k$ hardly matters.
    """,
    mistakes={
        "You counted a distance as one step. It takes one for each of the $d$ features.": (
            lambda n, speed: {"seconds per query": n / speed}
        ),
        "That is the time in milliseconds. Give it in seconds.": (
            lambda n, d, speed: {"seconds per query": 1000 * n * d / speed}
        ),
        "You scan once for each neighbour. A single scan finds all $k$ of them.": (
            lambda n, d, k, speed: {"seconds per query": n * d * k / speed}
        ),
        "That many records take a whole second. Each query has only 1/25 of it.": (
            lambda d, speed: {"largest N": speed // d}
        ),
    },
)
def in_time(n: int, d: int, k: int, speed: int, frames: int) -> tuple:
    return n * d / speed, speed // (frames * d)


def _fold_errors(X: np.ndarray, y: np.ndarray, k: int, n_folds: int, splitter: str = "shuffled") -> np.ndarray:
    """Each fold's error rate, for one of scikit-learn's ways to make the folds."""
    from sklearn.model_selection import KFold, StratifiedKFold

    cv = {
        "shuffled": KFold(n_folds, shuffle=True, random_state=0),
        "in order": KFold(n_folds),
        "stratified": StratifiedKFold(n_folds),
    }[splitter]
    return np.array([np.mean(KNN(k).fit(X[a], y[a]).predict(X[b]) != y[b]) for a, b in cv.split(X, y)])


def _records_to_split(rng: np.random.Generator) -> tuple:
    n = _inputs.size(rng, 10, 14)
    return _inputs.cloud(rng, n, 2), _inputs.labels(rng, n, 2, 5), int(rng.choice([1, 3])), _inputs.size(rng, 2, 3)


@function_exercise(
    "Cross-validation in scikit-learn",
    number="4.6",
    cases=[(_POINTS, _CLASSES, 1, 3), (_POINTS, _CLASSES, 3, 4)],
    generate=_records_to_split,
    hints=[
        "The cells above make a `KFold`, and pass it to `cross_val_score` as `cv`.",
        "`cross_val_score` returns an accuracy for each fold. The error rate is 1 minus the accuracy.",
    ],
    reasoning="""
        `cross_val_score` runs the loop over the folds, and fits a fresh copy of the classifier in each round. Its
        scores are accuracies, so we subtract their mean from 1.
    """,
    mistakes={
        "That is the accuracy. Subtract it from 1.": lambda X, y, k, n_folds: 1 - _fold_errors(X, y, k, n_folds).mean(),
        "Your folds are not shuffled. Give `KFold` the arguments `shuffle=True` and `random_state=0`.": (
            lambda X, y, k, n_folds: _fold_errors(X, y, k, n_folds, "in order").mean()
        ),
        "A number as `cv` makes stratified folds, without shuffling. Pass a `KFold`.": (
            lambda X, y, k, n_folds: _fold_errors(X, y, k, n_folds, "stratified").mean()
        ),
        "You always use 5 neighbours. Pass `n_neighbors=k`.": (
            lambda X, y, k, n_folds: _fold_errors(X, y, 5, n_folds).mean()
        ),
        "You always make 5 folds. Pass `n_folds` to `KFold`.": (
            lambda X, y, k, n_folds: _fold_errors(X, y, k, 5).mean()
        ),
        "You return an error rate for each fold. Take their mean.": _fold_errors,
    },
)
def mean_fold_error(X: np.ndarray, y: np.ndarray, k: int, n_folds: int) -> float:
    from sklearn.model_selection import KFold, cross_val_score
    from sklearn.neighbors import KNeighborsClassifier

    splitter = KFold(n_folds, shuffle=True, random_state=0)
    accuracies = cross_val_score(KNeighborsClassifier(n_neighbors=k), X, y, cv=splitter)
    return 1 - accuracies.mean()


def _point_and_box(rng: np.random.Generator) -> tuple:
    d, (origin, scale) = _inputs.size(rng, 1, 4), _inputs.unit(rng)
    low = rng.integers(-4, 1, size=d)
    corners = rng.integers(-12, 13, size=d) / 2, low, low + rng.integers(1, 7, size=d)
    return tuple(origin + scale * corner for corner in corners)


@function_exercise(
    "The distance to a cell",
    number="4.7",
    cases=[
        ([5], [0], [2]),
        ([1, 1], [0, 0], [4, 3]),
        ([1, 5], [0, 0], [4, 3]),
        ([7, 7], [0, 0], [4, 3]),
        ([-3, 0, 9], [-1, -2, 1], [2, 2, 4]),
    ],
    generate=_point_and_box,
    edges={
        "`q` is inside the box. Its distance is then 0": lambda q, low, high: ((low <= q) & (q <= high)).all(),
        "a feature of `q` is within its range. That feature adds nothing to the distance": (
            lambda q, low, high: ((low <= q) & (q <= high)).any()
        ),
        "a feature of `q` is below `low`": lambda q, low, high: (q < low).any(),
        "the number of features is not two": lambda q, low, high: len(q) != 2,
    },
    hints=[
        "Find the point of the box that is nearest to `q`. Each coordinate can be found separately.",
        "If `q[j]` lies between `low[j]` and `high[j]`, keep it. Otherwise take the nearer end. `np.clip` does that.",
    ],
    reasoning="""
        The squared distance is a sum with one term per feature, and the box restricts each feature separately. So we
        make each term as small as we can, by clipping. If even this point is farther than the best record so far, the
        search can skip the cell.
    """,
    mistakes={
        "That is the distance to the cell's centre. A record near its edge can be much closer.": (
            lambda q, low, high: np.linalg.norm(q - (low + high) / 2)
        ),
        "That is the distance to the nearest corner. A feature that is already in range adds nothing.": (
            lambda q, low, high: np.linalg.norm(np.minimum(abs(q - low), abs(q - high)))
        ),
        "That is the distance to the farthest single cut. It is a lower bound; combine all the gaps by Pythagoras.": (
            lambda q, low, high: abs(q - np.clip(q, low, high)).max()
        ),
        "That is the squared distance. Take the root.": lambda q, low, high: np.sum((q - np.clip(q, low, high)) ** 2),
    },
)
def cell_distance(q: np.ndarray, low: np.ndarray, high: np.ndarray) -> float:
    nearest_point = np.clip(q, low, high)
    return np.sqrt(np.sum((q - nearest_point) ** 2))


def _one_sort(voters: Callable, wins: Callable = np.greater) -> Callable:
    """Leave-one-out from rows of labels in order of distance, in which each record itself comes first."""
    return lambda X, y: [
        np.mean(wins(voters(y[cdist(X, X).argsort(axis=1)], k).mean(axis=1), 0.5) != y) for k in range(1, len(y))
    ]


@function_exercise(
    "Every k from one sort",
    number="4.8",
    cases=[
        ([[0], [1], [5]], [0, 0, 1]),
        ([[0], [1], [5], [12]], [1, 0, 1, 1]),
        ([[0], [1], [5], [12], [25], [27]], [0, 0, 1, 0, 1, 1]),
        (_POINTS, _CLASSES),
    ],
    generate=lambda rng: (_inputs.cloud(rng, n := _inputs.size(rng, 3, 10), n % 3 + 1), _inputs.labels(rng, n)),
    hints=[
        "Make the N × N table of distances, and `argsort` each row. Who comes first in row i?",
        "`y[order[:, 1:]]` holds the labels of each record's neighbours, nearest first, without the record itself.",
        "`np.cumsum` along the rows gives class 1's votes for k = 1, 2, …, N − 1 all at once.",
    ],
    reasoning="""
        Leaving a record out only removes it from the start of its own list of neighbours. The votes for k + 1 are those
        for k and one more, so a running sum gives them all. `ph.knn_errors` saves its time in the same way.
    """,
    mistakes={
        "Each point is counted as its own neighbour, at distance 0. Drop the first column after sorting.": (
            _one_sort(lambda labels, k: labels[:, :k])
        ),
        "You take k + 1 neighbours but keep the point itself among them. Drop it.": (
            _one_sort(lambda labels, k: labels[:, : k + 1])
        ),
        "Only the k-th neighbour votes in your function. Keep a running sum of the votes.": (
            _one_sort(lambda labels, k: labels[:, k : k + 1])
        ),
        "Your tied votes go to class 1. Here they go to class 0.": (
            _one_sort(lambda labels, k: labels[:, 1 : k + 1], np.greater_equal)
        ),
    },
)
def leave_one_out(X: np.ndarray, y: np.ndarray) -> np.ndarray:
    order = cdist(X, X).argsort(axis=1)[:, 1:]
    votes_for_1 = np.cumsum(y[order], axis=1)
    said = votes_for_1 > np.arange(1, len(y)) / 2
    return np.mean(said != y[:, None], axis=0)
