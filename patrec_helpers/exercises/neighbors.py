"""Lesson 03: the memorizer, distances and the vote of the nearest neighbours."""

from collections import Counter
from collections.abc import Callable
from typing import Any

import numpy as np

from patrec_helpers import KNN
from patrec_helpers.exercises import _inputs, function_exercise, paper_exercise


@paper_exercise(
    "Scoring a classifier with a reject option",
    number="3.1",
    givens={"right": 28, "wrong": 4, "unsure": 8, "mistake_cost": 10, "unsure_cost": 2},
    parts=("coverage", "error among the answers", "average cost"),
    hints=[
        "The three results have different denominators. Which objects does each one count?",
        "There are 28 + 4 answers. Coverage and cost are over all 40 objects; the error is over the answers.",
    ],
    reasoning=r"""
        The classifier answers for $32/40$ of the objects, and $4/32$ of its answers are wrong. The total cost is
        $4 \times 10 + 8 \times 2 = 56$, for 40 objects.
    """,
    mistakes={
        "Coverage counts every answer, the wrong ones too.": (
            lambda right, wrong, unsure: {"coverage": right / (right + wrong + unsure)}
        ),
        "You divided the mistakes by all the objects. Divide by those that got an answer.": (
            lambda right, wrong, unsure: {"error among the answers": wrong / (right + wrong + unsure)}
        ),
        'Your cost leaves out the cost of each "don\'t know".': (
            lambda right, wrong, unsure, mistake_cost: {"average cost": wrong * mistake_cost / (right + wrong + unsure)}
        ),
        'You divided the total cost by the answers. A "don\'t know" has a cost too, so divide by all the objects.': (
            lambda right, wrong, unsure, mistake_cost, unsure_cost: {
                "average cost": (wrong * mistake_cost + unsure * unsure_cost) / (right + wrong)
            }
        ),
        "That is the total cost. The average cost divides it by the number of objects.": (
            lambda wrong, unsure, mistake_cost, unsure_cost: {
                "average cost": wrong * mistake_cost + unsure * unsure_cost
            }
        ),
    },
)
def cautious_rule(right: int, wrong: int, unsure: int, mistake_cost: float, unsure_cost: float) -> tuple:
    answered = right + wrong
    objects = answered + unsure
    return answered / objects, wrong / answered, (wrong * mistake_cost + unsure * unsure_cost) / objects


def _true_and_predicted(rng: np.random.Generator) -> tuple:
    y = rng.integers(classes := int(rng.choice([2, 3, 10])), size=_inputs.size(rng, 1, 12))
    return y, np.where(rng.random(len(y)) < 0.5, y, rng.integers(classes, size=len(y)))


@function_exercise(
    "The error rate",
    number="3.2",
    cases=[([0, 2, 1, 1], [0, 0, 1, 1]), ([0, 1, 1], [1, 0, 1]), ([7, 7], [7, 7]), ([3], [8])],
    generate=_true_and_predicted,
    edges={"there are classes other than 0 and 1": lambda y, predicted: max(*y, *predicted) > 1},
    hints=[
        "`!=` compares two arrays entry by entry. It gives `True` for each mistake.",
        "`True` counts as 1 and `False` as 0, so `np.mean` of such an array is the share of `True`.",
    ],
    reasoning="The comparison marks each mistake with `True`. The mean of these marks is the share of mistakes.",
    mistakes={
        "That is the accuracy: the share of *right* answers.": lambda y, predicted: np.mean(y == predicted),
        "That is the number of mistakes. Divide it by the number of objects.": (
            lambda y, predicted: np.sum(y != predicted)
        ),
        "You subtract the labels, but they are only names. Every mistake counts as 1, so compare with `!=`.": (
            lambda y, predicted: np.mean(abs(y - predicted))
        ),
    },
)
def error_rate(y: np.ndarray, predicted: np.ndarray) -> float:
    is_mistake = y != predicted
    return is_mistake.mean()


def _matches(X: np.ndarray, y: np.ndarray, q: np.ndarray) -> list:
    return y[(q == X).all(axis=1)].tolist()


def _any_feature(X: np.ndarray, y: np.ndarray, q: np.ndarray) -> int | None:
    return memorizer((q == X).any(axis=1)[:, None], y, np.array([True]))


def _in_words(X: np.ndarray, y: np.ndarray, q: np.ndarray) -> int | str:
    return "don't know" if (said := memorizer(X, y, q)) is None else said


def _few_different_rows(rng: np.random.Generator) -> tuple:
    n, (origin, scale) = _inputs.size(rng, 2, 10), _inputs.unit(rng)
    rows = rng.choice(origin + scale * rng.integers(3, size=(3, _inputs.size(rng, 1, 4))), n + 1)
    return rows[1:], rng.integers(2, size=n), rows[0]


@function_exercise(
    "The memorizer",
    number="3.3",
    cases=[
        ([[1, 2], [3, 4]], [0, 1], [3, 4]),
        ([[1, 2], [3, 4]], [0, 1], [1, 2]),
        ([[1, 2], [3, 4]], [1, 1], [5, 6]),
        ([[1, 2], [3, 4]], [1, 0], [1, 5]),
        ([[1, 2], [1, 2]], [0, 1], [1, 2]),
        ([[1, 2], [1, 2], [1, 2]], [0, 1, 1], [1, 2]),
        ([[1, 2], [1, 2], [1, 2], [2, 1], [2, 1]], [0, 0, 1, 1, 1], [1, 2]),
        ([[5]] * 5, [0, 1, 1, 0, 1], [5]),
        ([[5]] * 5, [1, 0, 1, 0, 0], [5]),
        ([[7, 0, 1]] * 4 + [[7, 0, 2]], [1, 0, 1, 0, 1], [7, 0, 1]),
    ],
    generate=_few_different_rows,
    edges={
        "no row equals `q`. Return `None` there": lambda X, y, q: not _matches(X, y, q),
        "the vote is tied. Return `None` there": lambda X, y, q: 0 < 2 * sum(m := _matches(X, y, q)) == len(m),
        "there is no match or the vote is tied. Return `None` in both cases": lambda X, y, q: (
            2 * sum(m := _matches(X, y, q)) == len(m)
        ),
        "the matching rows disagree. They vote": lambda X, y, q: len(set(_matches(X, y, q))) > 1,
        "the number of features is not two": lambda X, y, q: len(q) != 2,
    },
    hints=[
        "First collect the labels of the rows that equal `q`. Then count the 0s and the 1s among them.",
        "`(X == q).all(axis=1)` is `True` for each row that matches in every feature.",
        "With no match both counts are 0. That is a tie too, so one test covers both kinds of `None`.",
    ],
    reasoning="""
        A row matches only if *all* its features equal those of `q`. Each match casts one vote. No match at all is a
        tie at 0 to 0, so it needs no case of its own.
    """,
    mistakes={
        "You return the label of the *first* match. Several rows may match, and they vote.": (
            lambda X, y, q: next(iter(_matches(X, y, q)), None)
        ),
        "You return the label of the *last* match, as a dictionary would. All the matches vote.": (
            lambda X, y, q: next(reversed(_matches(X, y, q)), None)
        ),
        "A tied vote has no winner. Return `None` there, not class 0.": (
            lambda X, y, q: int(np.mean(found) > 0.5) if (found := _matches(X, y, q)) else None
        ),
        "A tied vote has no winner. Return `None` there, not class 1.": (
            lambda X, y, q: int(np.mean(found) >= 0.5) if (found := _matches(X, y, q)) else None
        ),
        "In a tied vote you return the label that came first. A tie has no winner: return `None`.": (
            lambda X, y, q: Counter(found).most_common(1)[0][0] if (found := _matches(X, y, q)) else None
        ),
        "You accept a row that agrees in *any* feature. A match agrees in all of them.": _any_feature,
        'Write "don\'t know" as `None`, without quotation marks.': _in_words,
        "You return `None` whenever the matches disagree. A majority is enough.": (
            lambda X, y, q: found[0] if len(set(found := _matches(X, y, q))) == 1 else None
        ),
    },
)
def memorizer(X: np.ndarray, y: np.ndarray, q: np.ndarray) -> int | None:
    votes = y[(q == X).all(axis=1)]
    zeros, ones = np.sum(votes == 0), np.sum(votes == 1)
    if zeros == ones:
        return None
    return 0 if zeros > ones else 1


@paper_exercise(
    "Three distances",
    number="3.4",
    givens={"q": (2, 1), "records": {"P": (-3, 6), "R": (2, 8), "S": (8, -1)}},
    parts=("Manhattan to S", "Euclidean to S", "Chebyshev to S", "nearest records"),
    hints=[
        "Start with the gaps. For each record, these are the absolute differences from $q$ in each feature.",
        "The gaps to S are 6 and 2. Manhattan adds them, Euclidean uses Pythagoras, Chebyshev takes the largest.",
    ],
    reasoning=r"""
        | record | gaps | Manhattan | Euclidean | Chebyshev |
        |---|---|---|---|---|
        | P | 5, 5 | 10 | $\sqrt{50}$ | **5** |
        | R | 0, 7 | **7** | $\sqrt{49}$ | 7 |
        | S | 6, 2 | 8 | $\mathbf{\sqrt{40}}$ | 6 |

        Manhattan favours a record that differs in few features, and Chebyshev one that differs a little in all.
    """,
    mistakes={
        "Differences of opposite sign have cancelled. Take absolute values before you add.": {"Manhattan to S": 4},
        "That is the *squared* Euclidean distance. Take the root.": {"Euclidean to S": 40},
        "Chebyshev takes the *largest* gap, not the smallest.": {"Chebyshev to S": 2},
        "You measured from the origin. Subtract $q$ first.": {"Manhattan to S": 9, "Chebyshev to S": 8},
    },
)
def three_distances(q: tuple, records: dict) -> tuple:
    gaps = {name: np.abs(np.subtract(x, q)) for name, x in records.items()}
    manhattan = {name: gap.sum() for name, gap in gaps.items()}
    euclidean = {name: np.sqrt(np.sum(gap**2)) for name, gap in gaps.items()}
    chebyshev = {name: gap.max() for name, gap in gaps.items()}
    nearest = [min(far, key=far.__getitem__) for far in (manhattan, euclidean, chebyshev)]
    return manhattan["S"], euclidean["S"], chebyshev["S"], nearest


def _knn_with(
    far: Callable = lambda gaps: np.sum(gaps**2, axis=1),
    voters: Callable = lambda labels, k: labels[:k],
    verdict: Callable = lambda share: int(share > 0.5),
) -> Callable:
    """kNN with one of its three steps replaced."""
    return lambda X, y, Q, k: [verdict(voters(y[np.argsort(far(X - q))], k).mean()) for q in Q]


def _records_and_queries(rng: np.random.Generator) -> tuple:
    n = _inputs.size(rng, 3, 12)
    points = _inputs.cloud(rng, n + _inputs.size(rng, 1, 6), _inputs.size(rng, 1, 4))
    return points[:n], _inputs.labels(rng, n), points[n:], _inputs.size(rng, 1, min(n, 7))


@function_exercise(
    "Your own kNN",
    number="3.5",
    cases=[
        ([[0, 0], [4, 1]], [0, 1], [[1, 0], [3, 2]], 1),
        ([[0, 0], [4, 1]], [0, 1], [[3, 2]], 2),
        ([[0, 0], [4, 1]], [0, 1], [[1, 0]], 2),
        ([[3, 3], [5, 0]], [1, 0], [[0, 0]], 1),
        ([[4, -4], [1, 2]], [0, 1], [[0, 0]], 1),
        ([[1, 0], [2, 1], [4, 0]], [0, 1, 1], [[0, 0]], 3),
        ([[1, 0], [2, 1], [4, 0], [7, 1]], [1, 1, 0, 0], [[0, 0], [7, 1]], 3),
        ([[0, 0, 1], [1, 0, 9], [2, 1, 7], [4, 0, 0], [6, 2, 1], [9, 1, 8]], [0, 1, 1, 0, 0, 1], [[1, 0, 0]], 5),
    ],
    generate=_records_and_queries,
    edges={
        "`k` is even, so that the vote can be tied. A tie goes to class 0": lambda X, y, Q, k: k % 2 == 0,
        "the number of features is not two. There may be any number": lambda X, y, Q, k: X.shape[1] != 2,
        "all the records vote. `k` may be as large as their number": lambda X, y, Q, k: k == len(X),
    },
    without=("patrec_helpers", "sklearn"),
    hints=[
        "Take one row `q` of `Q` at a time: measure, sort, count.",
        "`np.sqrt(np.sum((X - q) ** 2, axis=1))` holds the distance from `q` to every training record.",
        "`np.argsort(distances)[:k]` gives the rows of the k nearest. The mean of their labels is class 1's share.",
    ],
    reasoning=r"""
        `argsort` gives the *rows* in order of distance, so that we can look up their labels. With labels 0 and 1, the
        mean of the $k$ labels is class 1's share of the vote. It must be strictly above $\frac12$, as a tie goes to 0.
    """,
    mistakes={
        "You let the *farthest* records vote. `argsort` puts the smallest distance first.": (
            _knn_with(voters=lambda labels, k: labels[-k:])
        ),
        "Only the nearest record votes in your function, whatever `k` is.": (
            _knn_with(voters=lambda labels, k: labels[:1])
        ),
        "Only the k-th nearest record votes in your function. All of the k nearest do.": (
            _knn_with(voters=lambda labels, k: labels[k - 1 : k])
        ),
        "You skip the nearest record. Positions start at 0, so take `[:k]`.": (
            _knn_with(voters=lambda labels, k: labels[1 : k + 1])
        ),
        "That is the Manhattan distance. Square the differences before you add them.": (
            _knn_with(far=lambda gaps: np.abs(gaps).sum(axis=1))
        ),
        "You add the differences and then square, so they can cancel. Square first.": (
            _knn_with(far=lambda gaps: gaps.sum(axis=1) ** 2)
        ),
        "Your tied votes go to class 1. Here they go to class 0.": _knn_with(verdict=lambda share: int(share >= 0.5)),
        "Your tied votes go to the nearest record's class, as `most_common` does. Here they go to class 0.": (
            _knn_with(voters=lambda labels, k: np.append(labels[:k], np.repeat(labels[0], 2 * labels[:k].sum() == k)))
        ),
        "The first k rows vote, whatever the query. You need a distance for each record (`axis=1`), and their order.": (
            _knn_with(far=lambda gaps: [np.sum(gaps**2)])
        ),
        "You use only the first two features. There may be any number.": (
            _knn_with(far=lambda gaps: np.sum(gaps[:, :2] ** 2, axis=1))
        ),
        "That is class 1's share of the vote. Turn it into a decision, 0 or 1.": _knn_with(verdict=float),
    },
)
def knn(X: np.ndarray, y: np.ndarray, Q: np.ndarray, k: int) -> list[int]:
    decided = []
    for q in Q:
        distances = np.sqrt(np.sum((X - q) ** 2, axis=1))
        nearest = np.argsort(distances)[:k]
        decided.append(1 if y[nearest].mean() > 0.5 else 0)
    return decided


@function_exercise(
    "Standardizing",
    number="3.7",
    cases=[
        ([[1.0, 100], [5, 300]], [[7.0, 200], [1, 500]]),
        ([[0.0, 2], [3, 2], [9, 8]], [[4.0, 4], [0, 1], [2, 9]]),
        ([[-1.5, 10, 0.2], [0.5, 40, 0.1], [2.5, 20, 0.6], [3, 90, 0.3]], [[0.0, 0, 0]]),
    ],
    generate=_inputs.two_tables,
    edges={_inputs.INTEGERS: _inputs.holds_integers, "the number of columns is not two": lambda X, Q: X.shape[1] != 2},
    hints=[
        "Each column has its own mean and its own standard deviation. Both come from `X` alone.",
        "`X.mean(axis=0)` and `X.std(axis=0)` have one entry per column, and NumPy applies them to every row of `Q`.",
    ],
    reasoning="""
        The means and standard deviations are part of the classifier, so they are learned from the training set. If `Q`
        were scaled by its own, the answer for one new object would depend on the other new objects.
    """,
    mistakes={
        "You used the mean and spread of `Q`. Take them from the *training* set.": (
            lambda X, Q: (Q - Q.mean(axis=0)) / Q.std(axis=0)
        ),
        "You pooled `X` and `Q`, so one new object's result depends on the others. Use `X` alone.": (
            lambda X, Q: (Q - np.vstack([X, Q]).mean(axis=0)) / np.vstack([X, Q]).std(axis=0)
        ),
        "Only the mean is divided in your function. Put brackets around the subtraction.": (
            lambda X, Q: Q - X.mean(axis=0) / X.std(axis=0)
        ),
        "You divided by the variance. Divide by its root, the standard deviation.": (
            lambda X, Q: (Q - X.mean(axis=0)) / X.var(axis=0)
        ),
        "You used one mean and one spread for the whole table. Each column needs its own: `axis=0`.": (
            lambda X, Q: (Q - X.mean()) / X.std()
        ),
        "Your standard deviation divides by N − 1. That is as good for kNN, but the task asks for N.": (
            lambda X, Q: (Q - X.mean(axis=0)) / X.std(axis=0, ddof=1)
        ),
    },
)
def standardize(X: np.ndarray, Q: np.ndarray) -> np.ndarray:
    return (Q - X.mean(axis=0)) / X.std(axis=0)


def _shares(
    X: np.ndarray, y: np.ndarray, Q: np.ndarray, k: int, metric: str = "manhattan", *, scaled: bool = True
) -> np.ndarray:
    """Both classes' shares of the vote, as the pipeline gives them."""
    if scaled:
        X, Q = standardize(X, X), standardize(X, Q)
    return KNN(k, metric=metric).fit(X, y).predict_proba(Q)


def _mixed_units(rng: np.random.Generator) -> tuple:
    n, d = _inputs.size(rng, 6, 12), _inputs.size(rng, 2, 3)
    points = _inputs.cloud(rng, n + _inputs.size(rng, 1, 4), d) * rng.permutation([1, 10, 100])[:d]
    return points[:n], _inputs.labels(rng, n), points[n:], _inputs.size(rng, 1, 5)


_BIRDS = [[39, 3700], [37, 3300], [41, 4100], [49, 3650], [51, 3950], [46, 3400]], [0, 0, 0, 1, 1, 1]


@function_exercise(
    "A pipeline in scikit-learn",
    number="3.8",
    cases=[(*_BIRDS, [[48, 3720], [40, 3420]], 1), (*_BIRDS, [[43, 3500], [45, 4050], [38, 3900]], 3)],
    generate=_mixed_units,
    hints=[
        "Start from the cell above. `KNeighborsClassifier` takes the arguments `n_neighbors` and `metric`.",
        "`predict_proba(Q)` has a row for each query and a column for each class. `[:, 1]` takes class 1's column.",
    ],
    reasoning="""
        `fit` learns the means and standard deviations from `X`, and stores the standardized records. `predict_proba`
        standardizes `Q` with the same numbers, and then counts the votes.
    """,
    mistakes={
        "You did not standardize. Put `StandardScaler()` first in the pipeline.": (
            lambda X, y, Q, k: _shares(X, y, Q, k, scaled=False)[:, 1]
        ),
        'That is the Euclidean distance, which is the default. Pass `metric="manhattan"`.': (
            lambda X, y, Q, k: _shares(X, y, Q, k, "euclidean")[:, 1]
        ),
        "You always use 5 neighbours. Pass `n_neighbors=k`.": lambda X, y, Q, k: _shares(X, y, Q, 5)[:, 1],
        "Those are the forced choices of `predict`. Use `predict_proba`.": (
            lambda X, y, Q, k: _shares(X, y, Q, k).argmax(axis=1)
        ),
        "That is the probability of class 0. Take column 1.": lambda X, y, Q, k: _shares(X, y, Q, k)[:, 0],
        "You return the columns of both classes. Take class 1's with `[:, 1]`.": _shares,
    },
)
def pipeline(X: np.ndarray, y: np.ndarray, Q: np.ndarray, k: int) -> np.ndarray:
    from sklearn.neighbors import KNeighborsClassifier
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import StandardScaler

    model = make_pipeline(StandardScaler(), KNeighborsClassifier(n_neighbors=k, metric="manhattan"))
    return model.fit(X, y).predict_proba(Q)[:, 1]


def _leader(labels: np.ndarray) -> tuple[Any, int]:
    return Counter(labels.tolist()).most_common(1)[0]


def _with_bar(bar: Callable[[float], float]) -> Callable:
    """The right rule, with another minimum share than the one asked for."""
    return lambda labels, min_share: clear_winner(labels, bar(min_share))


def _votes(rng: np.random.Generator) -> tuple:
    classes = rng.choice(["a", "b", "c", "cat", "dog", "owl"], _inputs.size(rng, 1, 4), replace=False)
    return rng.choice(classes, _inputs.size(rng, 1, 9)), float(rng.choice([0, 0.25, 0.3, 0.5, 0.5, 0.65, 0.75, 1]))


@function_exercise(
    "A clear winner",
    number="3.6",
    cases=[
        (["a"], 1.0),
        (["a", "b"], 0.5),
        (["b", "a", "a"], 0.6),
        (["b", "a", "a"], 0.7),
        (["c", "c", "a", "c"], 0.75),
        (["a", "b", "c", "b", "d"], 0.3),
        (["a", "b", "c", "b", "c"], 0.3),
        (["a", "b", "c", "c"], 0.3),
        (["c", "b", "a", "a"], 0.3),
    ],
    generate=_votes,
    edges={
        "two classes share the top count. Then there is no clear winner": (
            lambda labels, min_share: list(Counter(labels).values()).count(_leader(labels)[1]) > 1
        ),
        "two classes have equally many votes. That matters only if they share the *top* count": (
            lambda labels, min_share: _inputs.has_copies(np.unique(labels, return_counts=True)[1])
        ),
        "all the votes go to one class": lambda labels, min_share: len(set(labels)) == 1,
        "there are more than two classes": lambda labels, min_share: len(set(labels)) > 2,
    },
    hints=[
        "There are two reasons to say `None`: the top count is shared, or it is too small a part of all the votes.",
        "`np.unique(labels, return_counts=True)` gives the classes and their votes.",
    ],
    reasoning="""
        Find the top count. It must belong to one class alone, and be at least `min_share` of all the votes. With three
        or more classes, a winner need not have half of the votes.
    """,
    mistakes={
        "When two classes share the top count you pick one. A tie has no clear winner, whatever `min_share` is.": (
            lambda labels, min_share: _leader(labels)[0] if _leader(labels)[1] / len(labels) >= min_share else None
        ),
        "A share of exactly `min_share` is enough: use `>=`.": (_with_bar(lambda share: share + 1e-9)),
        "You never apply `min_share`, or you compare it with the *number* of votes. Divide by `len(labels)`.": (
            _with_bar(lambda share: 0)
        ),
        "You require more than half of the votes. With three classes a smaller share can win.": (
            _with_bar(lambda share: max(share, 0.5 + 1e-9))
        ),
    },
)
def clear_winner(labels: np.ndarray, min_share: float) -> Any:
    classes, votes = np.unique(labels, return_counts=True)
    top = votes.max()
    if np.sum(votes == top) > 1 or top / len(labels) < min_share:
        return None
    return classes[votes.argmax()]


def _votes_for_1(distances: np.ndarray, y: np.ndarray, k: int) -> float:
    return k * shared_vote(distances, y, k)


def _tied_distances(rng: np.random.Generator) -> tuple:
    n = _inputs.size(rng, 2, 10)
    distances = rng.integers(rng.choice([4, 40]), size=n) * rng.choice([0.25, 1, 30])
    return distances, rng.integers(2, size=n), _inputs.size(rng, 1, n)


@function_exercise(
    "Sharing the last vote",
    number="3.9",
    cases=[
        ([1, 2], [1, 0], 1),
        ([1, 1], [1, 0], 1),
        ([3, 1, 2], [0, 1, 0], 3),
        ([2, 1, 2, 2], [0, 1, 0, 1], 2),
        ([2, 5, 2, 1, 2, 1, 2], [1, 1, 1, 0, 1, 1, 0], 4),
        ([0, 0, 4, 4, 6], [1, 1, 0, 1, 0], 2),
    ],
    generate=_tied_distances,
    edges={
        "several records lie at exactly the k-th distance. They share the votes that the nearer ones leave": (
            lambda distances, y, k: np.sum(distances == np.sort(distances)[k - 1]) > 1
        ),
        "no record is strictly nearer than the k-th distance": (
            lambda distances, y, k: np.sort(distances)[k - 1] == distances.min()
        ),
        "`k` is the number of records": lambda distances, y, k: k == len(y),
    },
    hints=[
        "Find the k-th smallest distance. Each record is nearer than that, exactly that far, or farther.",
        "If m records are strictly nearer, they have one vote each and leave k − m votes.",
        "Class 1 gets those k − m votes times the mean label of the records at exactly the k-th distance.",
    ],
    reasoning="""
        The nearer records vote in full, and those at the k-th distance split what is left. The result is the average
        of what plain kNN would give over all orders of the rows, so no order can change it.
    """,
    mistakes={
        "You take the first k after sorting, so the order of the rows decides between tied records.": (
            lambda distances, y, k: y[np.argsort(distances, kind="stable")[:k]].mean()
        ),
        "You give every tied record a full vote, which makes more than k. They share the votes that are left.": (
            lambda distances, y, k: y[distances <= np.sort(distances)[k - 1]].mean()
        ),
        "That is class 1's number of votes. Its share divides by k.": _votes_for_1,
    },
)
def shared_vote(distances: np.ndarray, y: np.ndarray, k: int) -> float:
    radius = np.sort(distances)[k - 1]
    inside, on_edge = y[distances < radius], y[distances == radius]
    votes_left = k - len(inside)
    return (inside.sum() + votes_left * on_edge.mean()) / k
