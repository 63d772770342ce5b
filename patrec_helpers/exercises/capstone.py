"""Lesson 09: the steps towards a spam filter."""

import numpy as np

from patrec_helpers import KNN
from patrec_helpers.exercises import _inputs, function_exercise, paper_exercise


@paper_exercise(
    "Two simple rules",
    number="9.1",
    givens={"mail": 600, "spam": 400, "false_alarm": 9, "miss": 1},
    parts=("deliver all", "block all", "threshold"),
    hints=[
        "Delivering everything misses all the spam. Blocking everything raises a false alarm on all the good mail.",
        r"Delivering an email costs $\hat p$ on average, and blocking it $9\,(1 - \hat p)$. When are they equal?",
    ],
    reasoning=r"""
        Delivering everything costs $400 \times 1 = 400$, and blocking everything $600 \times 9 = 5400$.
        Blocking an email is cheaper when $9\,(1 - \hat p) < \hat p$, that is, when $\hat p > 0.9$.
    """,
    mistakes={
        "The costs are transposed. Losing *good* mail is the costly error, so blocking needs a high probability.": (
            lambda false_alarm, miss: {"threshold": miss / (false_alarm + miss)}
        ),
        "A threshold of ½ makes the fewest errors, but the two errors do not cost the same.": {"threshold": 0.5},
        "That is the number of good emails lost. Each costs 9.": lambda mail: {"block all": mail},
        "Blocking a spam costs nothing. Only the good emails are charged.": (
            lambda mail, spam, false_alarm: {"block all": (mail + spam) * false_alarm}
        ),
        "A delivered spam costs 1. The 9 is the price of a lost good email.": (
            lambda spam, false_alarm: {"deliver all": spam * false_alarm}
        ),
        "The forecast already includes the priors, so the threshold comes from the costs alone.": (
            lambda mail, spam, false_alarm: {"threshold": mail * false_alarm / (mail * false_alarm + spam)}
        ),
    },
)
def baselines(mail: int, spam: int, false_alarm: int, miss: int) -> tuple[int, int, float]:
    return spam * miss, mail * false_alarm, false_alarm / (false_alarm + miss)


@function_exercise(
    "The baseline",
    number="9.2",
    cases=[([0, 1, 1], 9, 1), ([0, 1, 1, 1], 2, 5), ([0, 0, 1], 3, 4), ([1, 1], 9, 1)],
    generate=lambda rng: (rng.integers(2, size=_inputs.size(rng, 2, 12)), *rng.integers(1, 10, size=2).tolist()),
    hints=[
        "Delivering all costs `miss` for each spam. Blocking all costs `false_alarm` for each good email.",
        "`np.sum(y == 1)` counts the spam, and `min(a, b)` gives the smaller of two numbers.",
    ],
    reasoning="Each simple rule is wrong on one whole class. The baseline is the smaller of the two total costs.",
    mistakes={
        "That is the cost of delivering everything. With other costs, blocking everything can be cheaper.": (
            lambda y, false_alarm, miss: miss * np.sum(y == 1)
        ),
        "The costs have changed places. A miss is a delivered spam, of class 1.": (
            lambda y, false_alarm, miss: min(false_alarm * np.sum(y == 1), miss * np.sum(y == 0))
        ),
        "You took the more costly rule. The baseline is the cheaper one.": (
            lambda y, false_alarm, miss: max(miss * np.sum(y == 1), false_alarm * np.sum(y == 0))
        ),
        "That is the cost per email. We want the total.": (
            lambda y, false_alarm, miss: min(miss * np.mean(y == 1), false_alarm * np.mean(y == 0))
        ),
    },
)
def baseline(y: np.ndarray, false_alarm: float, miss: float) -> float:
    return min(miss * np.sum(y == 1), false_alarm * np.sum(y == 0))


def _copies(train: np.ndarray, test: np.ndarray) -> np.ndarray:
    """For each test row, the number of training rows that equal it."""
    return (np.asarray(test)[:, None] == train).all(axis=2).sum(axis=1)


def _rows_with_copies(rng: np.random.Generator) -> tuple:
    rows = rng.integers(3, size=(8, _inputs.size(rng, 2, 4))) * rng.choice([0.25, 1, 30])
    return rng.choice(rows, _inputs.size(rng, 1, 5)), rng.choice(rows, _inputs.size(rng, 1, 5))


@function_exercise(
    "Find the leak",
    number="9.3",
    cases=[
        ([[1, 2]], [[1, 2]]),
        ([[1, 2]], [[2, 1]]),
        ([[1, 2], [3, 4]], [[1, 4]]),
        ([[1, 2], [1, 2]], [[1, 2], [5, 6]]),
        ([[1, 2], [3, 4]], [[1, 2], [1, 2], [1, 4]]),
        ([[0, 0.5, 1], [2, 0, 0]], [[7, 7, 7], [7, 7, 7], [2, 0, 0]]),
    ],
    generate=_rows_with_copies,
    edges={
        "the training set has copies of a row. A test row counts once": lambda train, test: _inputs.has_copies(train),
        "the test set has copies of a row. Each of them counts": lambda train, test: _inputs.has_copies(test),
        "the two tables differ in length": lambda train, test: len(train) != len(test),
    },
    hints=[
        "Take the test rows one at a time. A row has leaked if *all* its values equal those of *some* training row.",
        "A row can go into a set as `tuple(row)`. Be careful: `row in array` does not compare whole rows.",
    ],
    reasoning="""
        A set of tuples answers "is this whole row among the training rows?" in one step. Each test row counts once,
        because each adds one result to the test score.
    """,
    mistakes={
        "`row in array` is true as soon as *one* value matches. Compare whole rows.": (
            lambda train, test: sum(row in train for row in test)
        ),
        "You counted matching pairs. A test row counts once, however many copies the training set has.": (
            lambda train, test: _copies(train, test).sum()
        ),
        "You counted distinct rows. If a leaked row occurs twice in the test set, it counts twice.": (
            lambda train, test: np.count_nonzero(_copies(train, np.unique(test, axis=0)))
        ),
        "You look each *value* up anywhere in `train`, as `np.isin` does. A copy is a whole row.": (
            lambda train, test: np.isin(test, train).all(axis=1).sum()
        ),
    },
)
def leaked(train: np.ndarray, test: np.ndarray) -> int:
    seen = {tuple(row) for row in train}
    return sum(tuple(row) in seen for row in test)


def _standardized(new: np.ndarray, by: np.ndarray, ddof: int = 0) -> np.ndarray:
    return (new - np.mean(by, axis=0)) / np.std(by, axis=0, ddof=ddof)


@function_exercise(
    "Prepare new emails",
    number="9.4",
    cases=[
        ([[0.0], [3.0]], [[1.0], [7.0]]),
        ([[0.0, 1.0], [3.0, 99.0]], [[3.0, 9.0]]),
        ([[0.0, 5.0], [0.5, 20.0], [2.0, 900.0]], [[0.0, 1.0], [4.0, 60.0]]),
    ],
    generate=_inputs.two_tables,
    edges={"there is more than one column. Each has its own scale": lambda train, new: train.shape[1] > 1},
    hints=[
        "Take `np.log1p` of both tables first. Which of them may supply the mean and the standard deviation?",
        "`.mean(axis=0)` and `.std(axis=0)` give one number for each column.",
    ],
    reasoning="""
        The means and standard deviations are part of the model: they come from the training set, and then stay fixed.
        That keeps the test set out of the training, and it works when a single email arrives.
    """,
    mistakes={
        "You standardized the new emails by their *own* statistics. Use those of the training set.": (
            lambda train, new: _standardized(np.log1p(new), np.log1p(new))
        ),
        "You took the statistics from both tables together, so the new emails leak into the model.": (
            lambda train, new: _standardized(np.log1p(new), np.log1p(np.vstack([train, new])))
        ),
        "The logarithm is missing. Apply `np.log1p` to both tables first.": lambda train, new: _standardized(
            new, train
        ),
        "The mean and standard deviation must be those of the training set *after* `np.log1p`.": (
            lambda train, new: _standardized(np.log1p(new), train)
        ),
        "You took one mean and one spread for the whole table. Each column needs its own: `axis=0`.": (
            lambda train, new: _standardized(np.log1p(new), np.log1p(train).ravel())
        ),
        "You divided by N − 1 in the standard deviation, as pandas does. Divide by N, as `np.std` does.": (
            lambda train, new: _standardized(np.log1p(new), np.log1p(train), ddof=1)
        ),
    },
)
def prepare(train: np.ndarray, new: np.ndarray) -> np.ndarray:
    logs = np.log1p(train)
    return (np.log1p(new) - logs.mean(axis=0)) / logs.std(axis=0)


def _paid(y: np.ndarray, blocked: np.ndarray, costs: np.ndarray) -> float:
    return np.asarray(costs)[y, np.asarray(blocked, dtype=int)].sum()


def _threshold(costs: np.ndarray) -> float:
    return costs[0][1] / (costs[0][1] + costs[1][0])


def _forecasts_and_costs(rng: np.random.Generator) -> tuple:
    n = _inputs.size(rng, 2, 10)
    costs = _inputs.cost_table(rng, free=True) if rng.random() < 0.8 else [[0, 9], [1, 0]]
    return rng.integers(2, size=n), _inputs.posteriors(rng, n), costs


@function_exercise(
    "From forecasts to a total cost",
    number="9.5",
    cases=[
        ([1], [0.75], [[0, 3], [1, 0]]),
        ([0, 1], [0.95, 0.2], [[0, 3], [1, 0]]),
        ([0, 0, 1], [0.3, 0.1, 0.4], [[0, 1], [7, 0]]),
        ([0, 1, 1, 1], [0.95, 0.99, 0.6, 0.3], [[0, 9], [1, 0]]),
    ],
    generate=_forecasts_and_costs,
    edges={
        "a forecast is exactly on the threshold. That email is delivered": lambda y, p, costs: _threshold(costs) in p,
        "the costs are not our client's. Take them from `costs`": (
            lambda y, p, costs: costs.tolist() != [[0, 9], [1, 0]]
        ),
    },
    hints=[
        "There are two steps: the *forecasts* decide, and then the *true classes* say what each decision cost.",
        "The threshold is c₀₁ / (c₀₁ + c₁₀). Count the good emails above it, and the spam at or below it.",
    ],
    reasoning=r"""
        Blocking is cheaper when $c_{01} (1 - \hat p) < c_{10}\, \hat p$. Each false alarm then adds $c_{01}$ to the
        total cost, and each miss $c_{10}$.
    """,
    mistakes={
        "You blocked above ½. The threshold comes from the costs.": lambda y, p, costs: _paid(y, p > 0.5, costs),
        "0.9 is the threshold for our client only. Work it out from `costs`.": (
            lambda y, p, costs: _paid(y, p > 0.9, costs)
        ),
        "A forecast exactly on the threshold is delivered: a tie goes to class 0.": (
            lambda y, p, costs: _paid(y, p >= _threshold(costs), costs)
        ),
        "The costs are transposed. `costs[0][1]` is the price of blocking good mail.": (
            lambda y, p, costs: _paid(y, p > 1 - _threshold(costs), np.transpose(costs))
        ),
        "The threshold is inverted. The cost of a false alarm goes in the numerator.": (
            lambda y, p, costs: _paid(y, p > 1 - _threshold(costs), costs)
        ),
        "That is the cost per email. We want the total.": (
            lambda y, p, costs: _paid(y, p > _threshold(costs), costs) / len(y)
        ),
        "That is the cost that the forecasts *expect*. The real cost depends on the true classes, `y`.": (
            lambda y, p, costs: np.minimum(p * costs[1][0], (1 - p) * costs[0][1]).sum()
        ),
    },
)
def bill(y: np.ndarray, p: np.ndarray, costs: np.ndarray) -> float:
    false_alarm, miss = costs[0][1], costs[1][0]
    blocked = p > false_alarm / (false_alarm + miss)
    return false_alarm * np.sum(blocked & (y == 0)) + miss * np.sum(~blocked & (y == 1))


@function_exercise(
    "Is one filter really cheaper?",
    number="9.6",
    cases=[([9, 0], [9, 0]), ([1, 0, 0], [0, 0, 1]), ([9, 1, 1, 0], [9, 0, 0, 0]), ([0, 1, 9, 0, 0], [1, 1, 9, 9, 0])],
    generate=lambda rng: tuple(rng.choice([0, 0, 1, 9], size=(2, _inputs.size(rng, 2, 12)))),
    hints=[
        "The two filters saw the same emails, so their costs are not independent. Work with one number for each email.",
        r"The difference of the totals is a sum of $n$ independent differences, and variances add.",
    ],
    reasoning=r"""
        The $n$ differences $a_i - b_i$ are i.i.d., so their sum has $n$ times the variance of one. An email on which
        both filters make the same error contributes 0, so this is more precise than comparing two separate intervals.
    """,
    mistakes={
        "You treated the totals as independent. They come from the same emails: subtract first, email by email.": (
            lambda a, b: np.sqrt(len(a) * (np.var(a, ddof=1) + np.var(b, ddof=1)))
        ),
        "That is the standard error of the *mean* difference. A total is n times as large.": (
            lambda a, b: np.std(np.subtract(a, b), ddof=1) / np.sqrt(len(a))
        ),
        "Use the sample variance, which divides by n − 1: `ddof=1`.": (
            lambda a, b: np.sqrt(len(a) * np.var(np.subtract(a, b)))
        ),
    },
)
def difference_error(a: np.ndarray, b: np.ndarray) -> float:
    return np.sqrt(len(a) * np.var(a - b, ddof=1))


def _emails_and_k(rng: np.random.Generator) -> tuple:
    """Features with long tails, in different units, and with enough digits that no distances tie."""
    n, d = _inputs.size(rng, 5, 9), _inputs.size(rng, 2, 3)
    rows = (rng.lognormal(size=(n + _inputs.size(rng, 1, 4), d)) * rng.choice([0.5, 3, 200], size=d)).round(3)
    return rows[:n], _inputs.labels(rng, n), rows[n:], _inputs.size(rng, 1, 4)


def _votes(train: np.ndarray, y: np.ndarray, new: np.ndarray, k: int) -> np.ndarray:
    return KNN(k).fit(train, y).predict_proba(new)[:, 1]


@function_exercise(
    "A pipeline for kNN",
    number="9.7",
    cases=[
        ([[0.0], [1.0], [9.0]], [0, 1, 1], [[0.0], [8.0]], 2),
        ([[0.0], [9.0]], [0, 1], [[4.0]], 1),
        ([[0.0, 10.0], [0.2, 900.0], [0.3, 40.0]], [0, 0, 1], [[0.3, 9.0], [0.0, 30.0]], 1),
    ],
    generate=_emails_and_k,
    without=["patrec_helpers"],
    hints=[
        "Start from the lesson's `make_pipeline`, and change its last step. You need no recalibration.",
        "Call `.fit(train, y)`, then `.predict_proba(new)`. That has a column for each class.",
    ],
    reasoning="""
        `fit` learns the scale from `train` alone, and `predict_proba` applies the same steps to `new`.
        Column 1 holds the share of class 1 among the neighbours.
    """,
    mistakes={
        "The logarithm is missing. Begin with `FunctionTransformer(np.log1p)`.": (
            lambda train, y, new, k: _votes(_standardized(train, train), y, _standardized(new, train), k)
        ),
        "The features are not standardized. Put `StandardScaler()` after the logarithm.": (
            lambda train, y, new, k: _votes(np.log1p(train), y, np.log1p(new), k)
        ),
        "Those are the probabilities of class 0. Take column 1.": (
            lambda train, y, new, k: 1 - _votes(prepare(train, train), y, prepare(train, new), k)
        ),
        "Those are decisions, from `predict`. Forecasts come from `predict_proba`.": (
            lambda train, y, new, k: _votes(prepare(train, train), y, prepare(train, new), k) > 0.5
        ),
    },
)
def knn_pipeline(train: np.ndarray, y: np.ndarray, new: np.ndarray, k: int) -> np.ndarray:
    from sklearn.neighbors import KNeighborsClassifier
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import FunctionTransformer, StandardScaler

    model = make_pipeline(FunctionTransformer(np.log1p), StandardScaler(), KNeighborsClassifier(k))
    return model.fit(train, y).predict_proba(new)[:, 1]
