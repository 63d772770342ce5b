"""The NumPy warm-up: a short drill for each tool that the lessons' exercises need."""

import numpy as np

from patrec_helpers.exercises import _inputs, function_exercise


def _values(rng: np.random.Generator, *shape: int) -> np.ndarray:
    return rng.integers(-4, 10, size=shape)


def _values_and_classes(rng: np.random.Generator) -> tuple:
    n = _inputs.size(rng, 3, 8)
    return _values(rng, n), _inputs.labels(rng, n)


@function_exercise(
    "The mean of class 1",
    number="W.1",
    cases=[([4, 9, 2], [1, 0, 1]), ([5, 1, 8, 3, 6], [0, 0, 1, 1, 1])],
    generate=_values_and_classes,
    hints=["`y == 1` is a mask: it is `True` for the records of class 1.", "Put the mask in `x[...]`, then `.mean()`."],
    reasoning="The mask is made from `y` and used on `x`. That works because both have one entry for each record.",
    mistakes={
        "`x[y]` reads the 0s and 1s as *positions*. A mask needs `True` and `False`: compare with `==` first.": (
            lambda x, y: x[y].mean()
        ),
        "You divided by the number of *all* the records. Select those of class 1 first, then take the mean.": (
            lambda x, y: np.mean(x * y)
        ),
        "That is the mean of the mask, the share of class 1. Use the mask to select from `x`.": lambda x, y: y.mean(),
        "That is the mean of class 0.": lambda x, y: x[y == 0].mean(),
        "That is the sum. The task asks for the mean.": lambda x, y: x[y == 1].sum(),
    },
)
def class_mean(x: np.ndarray, y: np.ndarray) -> float:
    is_one = y == 1
    return x[is_one].mean()


def _values_and_interval(rng: np.random.Generator) -> tuple:
    low = _inputs.size(rng, -3, 5)
    return _values(rng, _inputs.size(rng, 3, 10)), low, low + _inputs.size(rng, 1, 5)


@function_exercise(
    "Count the values in an interval",
    number="W.2",
    cases=[([1, 3, 4, 8], 2, 6), ([1, 2, 4, 6, 9], 2, 6), ([0.5, 2.5, 3.0, 3.0, 7.5], 0.5, 3.0)],
    generate=_values_and_interval,
    hints=[
        "Make two masks, one for each end of the interval. Put parentheses `( )` around each.",
        "Join them with `&`. The sum of a mask counts its `True` entries.",
    ],
    reasoning="""
        `&` is `True` where both masks are. Without the parentheses, Python would evaluate `x & x` first, and the
        comparisons afterwards.
    """,
    mistakes={
        "You counted every value. Join the masks with `&`, not `|`, and count with `.sum()`, not `len`.": (
            lambda x, low, high: len(x)
        ),
        "A value equal to `high` is outside the interval. Use `<` at that end.": (
            lambda x, low, high: np.sum((low <= x) & (x <= high))
        ),
        "A value equal to `low` is inside the interval. Use `<=` at that end.": (
            lambda x, low, high: np.sum((low < x) & (x < high))
        ),
        "That is the *share* of the values. The sum of a mask gives their number.": (
            lambda x, low, high: np.mean((low <= x) & (x < high))
        ),
        "You added up the values. To count them, add up the mask itself.": (
            lambda x, low, high: x[(low <= x) & (x < high)].sum()
        ),
    },
)
def count_between(x: np.ndarray, low: float, high: float) -> int:
    between = (low <= x) & (x < high)
    return between.sum()


def _table(rng: np.random.Generator) -> np.ndarray:
    return _values(rng, _inputs.size(rng, 2, 5), _inputs.size(rng, 2, 4))


_X = [[1, 10], [4, 30], [2, 50]]


@function_exercise(
    "The range of each feature",
    number="W.3",
    cases=[(_X,), ([[7, 0, 2], [3, 5, 2]],)],
    generate=lambda rng: (_table(rng),),
    hints=[
        "A feature is a column. You need one number for each column, so the rows must be combined.",
        "`X.max(axis=0)` has the largest value of each column. `.min` works in the same way.",
    ],
    reasoning="`axis=0` combines the rows, which leaves one number for each column.",
    mistakes={
        "That is one number for each *row*. `axis=0` gives one for each column.": lambda X: np.ptp(X, axis=1),
        "Without `axis`, you get one number for the whole table.": lambda X: np.ptp(X),
        "Both the maximum and the minimum need the `axis`.": lambda X: X.max(axis=0) - X.min(),
        "Those are the largest values. Subtract the smallest.": lambda X: X.max(axis=0),
    },
)
def feature_ranges(X: np.ndarray) -> np.ndarray:
    largest, smallest = X.max(axis=0), X.min(axis=0)
    return largest - smallest


def _scores_and_classes(rng: np.random.Generator) -> tuple:
    n = _inputs.size(rng, 3, 8)
    return rng.choice(100, size=n, replace=False) / 100, _inputs.labels(rng, n), _inputs.size(rng, 1, n)


@function_exercise(
    "The classes of the highest scores",
    number="W.4",
    cases=[([0.2, 0.9, 0.5], [0, 1, 0], 2), ([0.6, 0.1, 0.8, 0.3, 0.7], [0, 0, 1, 1, 1], 3)],
    generate=_scores_and_classes,
    hints=[
        "`np.argsort(score)` starts with the position of the *lowest* score. `np.argsort(-score)` reverses the order.",
        "`order[:k]` keeps the first k positions. Look them up in `y`.",
    ],
    reasoning="`argsort` gives positions, and a position means the same record in `score` and in `y`.",
    mistakes={
        "Those are the classes of the *lowest* scores. `argsort` puts the smallest first.": (
            lambda score, y, k: y[np.argsort(score)[:k]]
        ),
        "Those are the right records in reverse order. Put the highest score first.": (
            lambda score, y, k: y[np.argsort(score)[-k:]]
        ),
        "Those are the positions. Use them to select from `y`.": lambda score, y, k: np.argsort(-score)[:k],
        "Those are the scores. Use their positions to select from `y`.": lambda score, y, k: -np.sort(-score)[:k],
        "You sorted `y` by its own values. Its order must come from `score`.": lambda score, y, k: -np.sort(-y)[:k],
    },
)
def top_classes(score: np.ndarray, y: np.ndarray, k: int) -> np.ndarray:
    highest_first = np.argsort(-score)
    return y[highest_first[:k]]


def _table_and_point(rng: np.random.Generator) -> tuple:
    X = _table(rng)
    return X, _values(rng, X.shape[1])


@function_exercise(
    "The distance to every row",
    number="W.5",
    cases=[(_X, [2, 30]), ([[7, 0, 2], [3, 5, 2]], [4, 1, 0])],
    generate=_table_and_point,
    hints=[
        "`X - q` subtracts `q` from every row. `np.abs` then removes the signs.",
        "You need one sum for each row, so add along `axis=1`.",
    ],
    reasoning="Broadcasting repeats `q` for every row. Take the absolute values *before* the sum over each row.",
    mistakes={
        "Positive and negative differences cancel. Take their absolute values.": lambda X, q: (X - q).sum(axis=1),
        "Take the absolute values *before* you add.": lambda X, q: abs((X - q).sum(axis=1)),
        "That is one sum for each *column*. `axis=1` gives one for each row.": lambda X, q: abs(X - q).sum(axis=0),
        "Without `axis`, you get one sum for the whole table.": lambda X, q: abs(X - q).sum(),
        "Those are the single differences. Add up each row.": lambda X, q: abs(X - q),
    },
)
def row_distances(X: np.ndarray, q: np.ndarray) -> np.ndarray:
    sizes = np.abs(X - q)
    return sizes.sum(axis=1)


@function_exercise(
    "Compare every pair",
    number="W.6",
    cases=[([5, 2], [1, 3]), ([5, 2], [1, 3, 5]), ([4, 0, 7], [6, 4, 2])],
    generate=lambda rng: (_values(rng, _inputs.size(rng, 2, 4)), _values(rng, _inputs.size(rng, 2, 4))),
    hints=[
        "Each entry of `a` needs a row of the table, so make `a` into a column.",
        "`a[:, None]` is that column. Comparisons broadcast just as `-` does.",
    ],
    reasoning="A column of m values and a row of n values broadcast to a table with m rows and n columns.",
    mistakes={
        "`a > b` compares only entries at the same position. Make `a` into a column first.": lambda a, b: a > b,
        "Your rows and columns are swapped. It is `a` that must be the column.": lambda a, b: a > b[:, None],
        "Equal values must give `False`. Use `>`.": lambda a, b: a[:, None] >= b,
        "The comparison is the wrong way round.": lambda a, b: a[:, None] < b,
    },
)
def pair_table(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    column = a[:, None]
    return column > b


def _table_with_copies(rng: np.random.Generator) -> tuple:
    rows = rng.integers(2, size=(_inputs.size(rng, 3, 8), _inputs.size(rng, 2, 3)))
    return rows[1:], rows[0]


@function_exercise(
    "Count the equal rows",
    number="W.7",
    cases=[([[1, 2], [1, 3], [1, 2]], [1, 2]), ([[2, 1], [1, 5]], [1, 2]), ([[4, 0, 1], [4, 0, 2]], [4, 0, 2])],
    generate=_table_with_copies,
    hints=[
        "`X == q` has a `True` or `False` for each *entry*. A row is equal only if all of its entries are.",
        "`.all(axis=1)` gives one answer for each row. Then count with `.sum()`.",
    ],
    reasoning="`X == q` broadcasts, `.all(axis=1)` makes a mask of the rows, and `.sum()` counts them.",
    mistakes={
        "You counted equal *entries*. Combine each row with `.all(axis=1)` first.": lambda X, q: (q == X).sum(),
        "`.any` accepts a row with one equal entry. Use `.all`.": lambda X, q: (q == X).any(axis=1).sum(),
        "`axis=0` gives one answer for each *column*. Use `axis=1`.": lambda X, q: (q == X).all(axis=0).sum(),
        "Without `axis`, `.all()` asks whether the *whole table* is equal to `q`.": lambda X, q: (q == X).all(),
        "That is the mask. Count its `True` entries with `.sum()`.": lambda X, q: (q == X).all(axis=1),
    },
)
def count_equal_rows(X: np.ndarray, q: np.ndarray) -> int:
    equal_rows = (q == X).all(axis=1)
    return equal_rows.sum()
