"""Lesson 05: the joint distribution, standard errors, and tests that respect time and groups."""

from functools import partial

import numpy as np
from scipy.spatial.distance import cdist

from patrec_helpers.exercises import _inputs, function_exercise, paper_exercise


@paper_exercise(
    "A table of joint probabilities",
    number="5.1",
    givens={"prior1": 0.2, "link_in_spam": 0.9, "link_in_mail": 0.25},
    parts=("spam with a link", "any link", "error rate"),
    hints=[
        "Make the table of four joint probabilities. Each is a prior times a probability within that class.",
        "The classifier is wrong in two cells of your table: ordinary mail with a link, and spam without one.",
    ],
    reasoning=r"""
        Spam with a link has the probability $0.2 \times 0.9 = 0.18$, and ordinary mail with a link
        $0.8 \times 0.25 = 0.2$, so 0.38 of all messages have one. The classifier is wrong on that 0.2, and on the
        $0.2 \times 0.1 = 0.02$ that are spam without a link: 0.22 in all. Calling everything ordinary mail would have
        an error of only 0.2.
    """,
    mistakes={
        "That is the share *within* spam. Multiply by the prior to get a share of all messages.": (
            lambda link_in_spam: {"spam with a link": link_in_spam}
        ),
        "You weighted the classes equally. Weight each by its prior.": (
            lambda link_in_spam, link_in_mail: {"any link": (link_in_spam + link_in_mail) / 2}
        ),
        "You added the error rates within the classes. Multiply each by its prior first.": (
            lambda link_in_spam, link_in_mail: {"error rate": link_in_mail + 1 - link_in_spam}
        ),
        "That is the share that the classifier gets right. Add up the other two cells.": {"error rate": 0.78},
        "That counts only the false alarms. Spam without a link is a mistake too.": (
            lambda prior1, link_in_mail: {"error rate": (1 - prior1) * link_in_mail}
        ),
        "The share within ordinary mail needs its prior too.": (
            lambda prior1, link_in_spam, link_in_mail: {"any link": prior1 * link_in_spam + link_in_mail}
        ),
        "That is the share of ordinary mail among the messages with a link. The error rate is over all messages.": {
            "error rate": 0.2 / 0.38
        },
    },
)
def joint_table(prior1: float, link_in_spam: float, link_in_mail: float) -> tuple:
    caught, false_alarm = prior1 * link_in_spam, (1 - prior1) * link_in_mail
    return caught, caught + false_alarm, false_alarm + prior1 * (1 - link_in_spam)


def _records_and_threshold(rng: np.random.Generator) -> tuple:
    n, (origin, scale) = _inputs.size(rng, 3, 12), _inputs.unit(rng)
    t, *x = origin + scale * rng.integers(-4, 5, size=n + 1) / 2
    return np.array(x), _inputs.labels(rng, n), float(t)


@function_exercise(
    "A joint probability from a sample",
    number="5.2",
    cases=[
        ([0.0, 1.0, 2.0, 3.0], [1, 0, 0, 1], 1.5),
        ([4.0, 1.0, 5.0, 3.0, 6.0], [1, 1, 0, 1, 0], 2),
        ([1.0, 2.0, 3.0], [0, 1, 1], 2),
    ],
    generate=_records_and_threshold,
    edges={"some `x` equals `t`. Such a record is not above `t`": lambda x, y, t: t in x},
    hints=[
        "`y == 1` and `x > t` are masks. Join them with `&`, and put brackets around each.",
        "The mean of a mask is the share of its entries that are `True`.",
    ],
    reasoning="""
        A joint probability is a share of *all* the records. The mask is `True` where both conditions hold, and its mean
        is that share.
    """,
    mistakes={
        "That is the share *within* class 1, a conditional probability. Divide by the number of all records.": (
            lambda x, y, t: np.mean(x[y == 1] > t)
        ),
        "That is the share of class 1 among the records above `t`. Divide by the number of all records.": (
            lambda x, y, t: np.mean(y[x > t])
        ),
        "Put brackets around each comparison: `(y == 1) & (x > t)`. Python does `&` before `==`.": (
            lambda x, y, t: np.mean(y == 1 & (x > t))
        ),
        "That is the count. Divide it by the number of records.": lambda x, y, t: np.sum((y == 1) & (x > t)),
        "You multiplied two shares, which assumes that `x` and `y` are independent. Join the masks with `&` first.": (
            lambda x, y, t: np.mean(y) * np.mean(x > t)
        ),
    },
)
def joint_share(x: np.ndarray, y: np.ndarray, t: float) -> float:
    return np.mean((y == 1) & (x > t))


@paper_exercise(
    "A confidence interval",
    number="5.3",
    givens={"mistakes": 40, "n": 400, "trained_on": 10_000, "reach": 0.01},
    parts=("standard error", "upper end", "records"),
    hints=[
        r"Put the test error $40/400$ into $\sqrt{\varepsilon(1-\varepsilon)/n}$. Which set's size is $n$?",
        "The interval extends *two* standard errors each way. For ± 0.01 you need a standard error of 0.005.",
    ],
    reasoning=r"""
        The test error is 0.1, with the standard error $\sqrt{0.1 \times 0.9/400} = 0.015$. The interval runs from 0.07
        to 0.13. To go from ± 0.03 to ± 0.01, we need $3^2 = 9$ times as many records: 3,600. The size of the
        training set affects how good the classifier is, but does not appear in this formula.
    """,
    mistakes={
        "You used the size of the training set. The mistakes were counted on the *test* set.": (
            lambda mistakes, n, trained_on: {"standard error": (mistakes / n * (1 - mistakes / n) / trained_on) ** 0.5}
        ),
        "That is the variance. Take its square root.": {"standard error": 0.1 * 0.9 / 400},
        "You added one standard error. The interval extends two each way.": {"upper end": 0.115},
        "That is half of the interval's width. Add it to the test error.": {"upper end": 0.03},
        "That makes *one* standard error 0.01. The interval extends two.": {"records": 900},
        "Three times the records shrink the interval only by $\\sqrt 3$.": {"records": 1200},
    },
)
def error_bar(mistakes: int, n: int, trained_on: int, reach: float) -> tuple:
    error = mistakes / n
    standard_error = (error * (1 - error) / n) ** 0.5
    return standard_error, error + 2 * standard_error, round(n * (2 * standard_error / reach) ** 2)


def _walk(x: np.ndarray, y: np.ndarray, start: int, *, sees: str) -> float:
    """The error of 1-NN on the records from `start` on, when each may see the records that `sees` names."""
    now, other = np.indices((len(x), len(x)))
    visible = {"past": other < now, "itself": other <= now, "future": other != now, "first": other < start}[sees]
    nearest = np.where(visible, abs(x[now] - x[other]), np.inf).argmin(axis=1)
    return np.mean((y[nearest] != y)[start:])


def _stream(rng: np.random.Generator) -> tuple:
    n = _inputs.size(rng, 3, 12)
    return _inputs.cloud(rng, n, 1)[:, 0], _inputs.labels(rng, n), _inputs.size(rng, 1, n - 1)


@function_exercise(
    "The error in time order",
    number="5.5",
    cases=[
        ([0.0, 1.0], [0, 1], 1),
        ([0.0, 1.0, 5.0, 6.0], [0, 0, 1, 1], 2),
        ([3.0, 0.0, 2.5, 0.7, 2.2], [1, 0, 1, 0, 1], 2),
        ([4.0, 1.0, 2.0, 7.0, 6.6, 2.1, 9.0], [0, 1, 0, 1, 1, 0, 0], 3),
        ([0.0, 1.1, 2.3, 3.6, 5.0, 6.5, 8.1, 8.2], [0, 0, 1, 1, 1, 0, 1, 1], 1),
    ],
    generate=_stream,
    hints=[
        "Loop over `i` from `start` to the end. The training set for record `i` is `x[:i]` and `y[:i]`.",
        "`np.argmin(abs(x[:i] - x[i]))` is the position of the nearest earlier record.",
    ],
    reasoning="""
        The slice `x[:i]` is all that was known when record `i` arrived: neither the record itself nor any later one.
        Once it has been predicted, its class is revealed and it joins the training set. This imitates a classifier that
        is retrained after every record.
    """,
    mistakes={
        "Each record was its own nearest neighbour. Search only the records *before* it.": (
            partial(_walk, sees="itself")
        ),
        "You let a record use *later* records as neighbours. Those had not arrived yet.": partial(_walk, sees="future"),
        "You trained once, on the first `start` records. Each record should see all that came before it.": (
            partial(_walk, sees="first")
        ),
        "Without `abs`, the smallest difference belongs to the lowest `x`, and not to the nearest.": (
            lambda x, y, start: np.mean([y[np.argmin(x[:i])] != y[i] for i in range(start, len(x))])
        ),
        "You divided by all the records. The first `start` were never predicted, so they do not count.": (
            lambda x, y, start: _walk(x, y, start, sees="past") * (len(x) - start) / len(x)
        ),
    },
)
def error_in_order(x: np.ndarray, y: np.ndarray, start: int) -> float:
    wrong = []
    for i in range(start, len(x)):
        nearest = np.argmin(abs(x[:i] - x[i]))
        wrong.append(y[nearest] != y[i])
    return np.mean(wrong)


@paper_exercise(
    "Three copies",
    number="5.6",
    givens={"copies": 3, "folds": 4, "classes": 5},
    parts=("chance of no copy", "shuffled error", "generalization error"),
    hints=[
        "A test row has two duplicates. The training folds contain neither only if *both* fell into its own fold.",
        "With a copy to look up, 1-NN is right. Without one it guesses, among five equally likely classes.",
    ],
    reasoning=r"""
        Both copies share the record's fold with probability $(1/4)^2 = 0.0625$. Only then must 1-NN guess, and a guess
        among five classes is wrong $4/5$ of the time. So shuffled folds report $0.0625 \times 0.8 = 0.05$, for a
        classifier whose generalization error is 0.8.
    """,
    mistakes={
        "That is the chance for *one* copy. There are two others, and both must share the record's fold.": (
            lambda folds: {"chance of no copy": 1 / folds}
        ),
        "The record is in its own fold for certain. Only its two copies have to land there.": (
            lambda copies, folds: {"chance of no copy": 1 / folds**copies}
        ),
        "That is the chance that both copies *are* in the training folds. They must be in the row's own fold.": (
            lambda copies, folds: {"chance of no copy": (1 - 1 / folds) ** (copies - 1)}
        ),
        "That is the chance that a guess is *right*.": lambda classes: {"generalization error": 1 / classes},
        "With no copy, 1-NN is not always wrong: it sometimes guesses right.": {"shuffled error": 0.0625},
        "A guess is wrong half the time with *two* classes. Here there are five.": {"generalization error": 0.5},
    },
)
def triplets(copies: int, folds: int, classes: int) -> tuple:
    alone, guess_is_wrong = (1 / folds) ** (copies - 1), 1 - 1 / classes
    return alone, alone * guess_is_wrong, guess_is_wrong


def _groups(rng: np.random.Generator, positions: np.ndarray) -> np.ndarray:
    """Name up to seven groups: from 0 up, by other numbers, or by words."""
    words = ["oak", "ash", "yew", "elm", "fir", "box", "bay"]
    names = [np.arange(7), rng.choice(120, 7, replace=False), rng.permutation(words)][_inputs.size(rng, 0, 2)]
    return names[np.unique(positions, return_inverse=True)[1]]


def _has_gaps(groups: np.ndarray) -> bool:
    return set(groups.tolist()) != set(range(len(set(groups))))


@function_exercise(
    "Grouped folds",
    number="5.7",
    cases=[
        (["a", "a", "b"], 2),
        (["b", "a", "c", "a"], 2),
        ([10, 20, 30, 10, 40], 2),
        ([7, 7, 3, 9, 3, 12, 1, 9, 20], 3),
    ],
    generate=lambda rng: (_groups(rng, rng.integers(7, size=_inputs.size(rng, 3, 12))), _inputs.size(rng, 2, 5)),
    edges={
        "the groups are named by words": lambda groups, count: groups.dtype.kind == "U",
        "the groups are not numbered 0, 1, 2, … without gaps. Use their positions in sorted order, not their names": (
            lambda groups, count: _has_gaps(groups)
        ),
        "there are more groups than folds. After the last fold, start again at 0": (
            lambda groups, count: len(set(groups)) > count
        ),
    },
    hints=[
        "First number the different groups 0, 1, 2, … in sorted order. The fold is a remainder of that number.",
        "`np.unique(groups, return_inverse=True)` returns the sorted groups, and each record's position among them.",
    ],
    reasoning="""
        The fold depends only on the group, so no group can be split. We use the groups' *positions* and not their
        names, since names may be words, or numbers that all leave the same remainder.
    """,
    mistakes={
        "You numbered the *records*, which splits groups between folds. Number the groups.": (
            lambda groups, count: np.arange(len(groups)) % count
        ),
        "You gave every group a fold of its own. After `count` groups, start again from fold 0.": (
            lambda groups, count: np.unique(groups, return_inverse=True)[1]
        ),
        "Your groups stay together, but you numbered them in order of appearance. Sort them first.": (
            lambda groups, count: [list(dict.fromkeys(groups)).index(group) % count for group in groups]
        ),
        "You return a fold for each *group*. Return one for each record.": (
            lambda groups, count: np.arange(len(set(groups))) % count
        ),
    },
)
def group_folds(groups: np.ndarray, count: int) -> np.ndarray:
    _, position = np.unique(groups, return_inverse=True)
    return position % count


def _rows_in_order(rng: np.random.Generator) -> tuple:
    n = _inputs.size(rng, 6, 12)
    return _inputs.cloud(rng, n, 2), _inputs.labels(rng, n, each=3), 3 if rng.random() < 0.2 else 2


def _errors_with(splitter: str, X: np.ndarray, y: np.ndarray, count: int) -> np.ndarray:
    """The error of 1-NN in each split of the scikit-learn splitter with this name."""
    from sklearn import model_selection

    splits = getattr(model_selection, splitter)(count).split(X, y)
    return np.array([np.mean(y[train][cdist(X[test], X[train]).argmin(axis=1)] != y[test]) for train, test in splits])


@function_exercise(
    "Time order in scikit-learn",
    number="5.8",
    cases=[
        ([[0.0], [1.0], [5.0], [6.0]], [0, 0, 1, 1], 2),
        ([[0.0], [1.0], [2.5], [4.5], [7.0], [10.0]], [0, 1, 1, 0, 0, 1], 2),
        ([[0.0], [4.0], [1.0], [6.0], [3.1], [8.5], [5.2], [9.0]], [0, 1, 0, 1, 0, 1, 0, 1], 3),
    ],
    generate=_rows_in_order,
    hints=[
        "Start from the lesson's call of `cross_val_score`, and pass `cv=TimeSeriesSplit(count)`.",
        "The result is an array of accuracies. Subtract it from 1, and do not take its mean.",
    ],
    reasoning="""
        Each split tests on one block of rows, and trains on all earlier rows, so no future record is used for training.
        The errors of the separate splits show whether the classifier gets better or worse with time.
    """,
    mistakes={
        "Those are accuracies. Subtract them from 1.": lambda *case: 1 - _errors_with("TimeSeriesSplit", *case),
        "That is the mean over the splits. Return one error for each split.": (
            lambda *case: _errors_with("TimeSeriesSplit", *case).mean()
        ),
        "`KFold` also trains on rows that come *after* the test rows. Use `TimeSeriesSplit`.": (
            partial(_errors_with, "KFold")
        ),
        "`cv=count` makes ordinary folds, which train on later rows too. Pass `cv=TimeSeriesSplit(count)`.": (
            partial(_errors_with, "StratifiedKFold")
        ),
    },
)
def time_split_errors(X: np.ndarray, y: np.ndarray, count: int) -> np.ndarray:
    from sklearn.model_selection import TimeSeriesSplit, cross_val_score
    from sklearn.neighbors import KNeighborsClassifier

    return 1 - cross_val_score(KNeighborsClassifier(n_neighbors=1), X, y, cv=TimeSeriesSplit(count))


def _group_errors(wrong: np.ndarray, groups: np.ndarray) -> np.ndarray:
    return np.array([wrong[groups == group].mean() for group in np.unique(groups)])


def _mistakes_in_groups(rng: np.random.Generator) -> tuple:
    positions = np.repeat(np.arange(_inputs.size(rng, 2, 5)), _inputs.size(rng, 2, 4))
    return rng.integers(2, size=len(positions)), _groups(
        rng, rng.permutation(positions) if rng.random() < 0.6 else positions
    )


@function_exercise(
    "A standard error for groups",
    number="5.9",
    cases=[
        ([0, 0, 1, 1], [0, 0, 1, 1]),
        ([1, 0, 0, 1], [5, 5, 8, 8]),
        ([1, 0, 0, 1, 0, 1], ["a", "b", "c", "a", "b", "c"]),
        ([1, 0, 0, 1, 1, 1, 0, 0, 0, 1, 1, 0], [2, 2, 2, 4, 4, 4, 6, 6, 6, 9, 9, 9]),
    ],
    generate=_mistakes_in_groups,
    edges={
        "the groups are not numbered 0, 1, 2, … without gaps. `np.unique` lists them, whatever their names": (
            lambda wrong, groups: _has_gaps(groups)
        ),
        "the records of a group are not next to each other": (
            lambda wrong, groups: np.sum(groups[1:] != groups[:-1]) >= len(set(groups))
        ),
    },
    hints=[
        "Reduce each group to one number, its error rate. After that, you do not need the records.",
        "`np.std(errors, ddof=1)` divides by $G - 1$. Then divide by the square root of the number of *groups*.",
    ],
    reasoning=r"""
        If the groups are i.i.d., so are their error rates, however the records within a group depend on one another.
        The mean of $G$ i.i.d. numbers has $1/\sqrt G$ times their standard deviation. Dividing by $G - 1$ corrects for
        measuring the variance around the sample's own mean.
    """,
    mistakes={
        "That is the formula for i.i.d. *records*. Work with one error rate for each group.": (
            lambda wrong, groups: np.std(wrong) / np.sqrt(len(wrong))
        ),
        "That is $s$, the standard deviation between groups. Their mean varies less: divide by $\\sqrt G$.": (
            lambda wrong, groups: _group_errors(wrong, groups).std(ddof=1)
        ),
        "You divided by the root of the number of *records*. Only the groups are independent.": (
            lambda wrong, groups: _group_errors(wrong, groups).std(ddof=1) / np.sqrt(len(wrong))
        ),
        "Your $s$ divides by $G$, as `np.std` does by default. Use $G - 1$, with `ddof=1`.": (
            lambda wrong, groups: _group_errors(wrong, groups).std() / np.sqrt(len(set(groups)))
        ),
    },
)
def grouped_error_bar(wrong: np.ndarray, groups: np.ndarray) -> float:
    errors = _group_errors(wrong, groups)
    return errors.std(ddof=1) / np.sqrt(len(errors))


@paper_exercise(
    "A prior shift",
    number="5.4",
    givens={"rule_a": (0.02, 0.3), "rule_b": (0.1, 0.06), "now": 0.1, "later": 0.6},
    parts=("A now", "A later", "crossing"),
    hints=[
        r"A filter's error is $\pi_0$ times its error in class 0, plus $\pi_1$ times its error in class 1.",
        r"Write that for both filters with $\pi_0 = 1 - \pi_1$, set the two equal, and solve for $\pi_1$.",
    ],
    reasoning=r"""
        A's error is $0.9 \times 0.02 + 0.1 \times 0.3 = 0.048$ now, and $0.4 \times 0.02 + 0.6 \times 0.3 = 0.188$
        later. The errors are equal when $0.02 + 0.28\,\pi_1 = 0.1 - 0.04\,\pi_1$, at $\pi_1 = 0.25$. The filters and
        the class-conditional densities have not changed, but the better filter has become the worse one.
    """,
    mistakes={
        "You weighted the classes equally. Weight each class's error by its prior.": {"A now": 0.16},
        "You added the error rates within the classes. Multiply each by its class's prior first.": {"A now": 0.32},
        "The priors are swapped: $\\pi_1$ is the share of spam, and multiplies the share of spam that is missed.": {
            "A now": 0.272
        },
        "The errors within the classes stay the same, but their weights change, and so does the total.": {
            "A later": 0.048
        },
        "That is $\\pi_0$ at the crossing. Give the share of spam.": {"crossing": 0.75},
        "When the share of spam grows, that of ordinary mail falls: the two priors sum to 1.": {"A later": 0.198},
    },
)
def prior_drift(rule_a: tuple, rule_b: tuple, now: float, later: float) -> tuple:
    blocks, misses = rule_a
    extra_blocks, fewer_misses = rule_b[0] - blocks, misses - rule_b[1]
    errors = [(1 - prior1) * blocks + prior1 * misses for prior1 in (now, later)]
    return *errors, extra_blocks / (extra_blocks + fewer_misses)
