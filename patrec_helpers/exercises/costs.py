"""Lesson 08: the cheapest decision, "don't know", the convex hull, and recalibration."""

import numpy as np

from patrec_helpers import isotonic, shift_prior
from patrec_helpers.exercises import _inputs, function_exercise, paper_exercise

EVEN = [[0, 1], [1, 0]]


def _risks(p: np.ndarray, costs: np.ndarray) -> np.ndarray:
    """The conditional risks: a row for each record, and a column for each decision."""
    return np.column_stack([1 - p, p]) @ costs


def _without_diagonal(costs: np.ndarray) -> np.ndarray:
    return costs * (1 - np.eye(2))


def _cheapest(risks: np.ndarray, price: float, order: tuple[int | None, ...] = (0, 1, None)) -> list[int | None]:
    """The cheapest answer for each record. A tie goes to the earliest in `order`."""
    return [min(order, key={0: risk0, 1: risk1, None: price}.__getitem__) for risk0, risk1 in risks]


def _posteriors_and_costs(rng: np.random.Generator) -> tuple:
    return _inputs.posteriors(rng, _inputs.size(rng, 1, 8)), _inputs.cost_table(rng, free=rng.random() < 0.5)


SPECIAL_COSTS = {
    "a correct decision costs something too. Use all four costs": lambda p, costs, *_: costs.diagonal().any(),
    "the two risks are equal. That tie goes to class 0": lambda p, costs, *_: not np.diff(_risks(p, costs)).all(),
}


@function_exercise(
    "The total cost",
    number="8.1",
    cases=[
        ([0, 1, 1], [1, 0, 0], [[0, 1], [4, 0]]),
        ([1], [0], [[0, 1], [4, 0]]),
        ([0, 0, 1, 1], [0, 1, 1, 1], [[0, 3], [7, 0]]),
        ([0, 1], [1, 1], [[0, 2], [10, 2]]),
    ],
    generate=lambda rng: (
        *rng.integers(2, size=(2, _inputs.size(rng, 1, 8))),
        _inputs.cost_table(rng, free=rng.random() < 0.5),
    ),
    edges={"a correct decision costs something too. Use all four costs": lambda y, d, costs: costs.diagonal().any()},
    hints=[
        "Record `i` costs `costs[y[i], decided[i]]`. Add these up.",
        "You need no loop: with two arrays as indices, `costs[y, decided]` gives the cost of every record.",
    ],
    reasoning="The true class picks the row, and the decision picks the column. Two arrays pick one entry per record.",
    mistakes={
        "The costs are transposed. In `costs[true][decided]`, the *first* index is the true class.": (
            lambda y, decided, costs: costs[decided, y].sum()
        ),
        "With arrays, `costs[y][decided]` picks whole rows twice. Write `costs[y, decided]` instead.": (
            lambda y, decided, costs: costs[y][decided].sum()
        ),
        "That is the mean cost per record. The total cost is the sum.": (
            lambda y, decided, costs: costs[y, decided].mean()
        ),
        "That is the number of errors. Each record has its own cost in the table.": (
            lambda y, decided, costs: np.sum(y != decided)
        ),
        "You left out the costs of the correct decisions, `costs[0][0]` and `costs[1][1]`.": (
            lambda y, decided, costs: _without_diagonal(costs)[y, decided].sum()
        ),
    },
)
def total_cost(y: np.ndarray, decided: np.ndarray, costs: np.ndarray) -> float:
    return costs[y, decided].sum()


@paper_exercise(
    "A card payment",
    number="8.2",
    givens={"costs": [[0, 5], [100, 5]], "p": 0.08},
    parts=("risk0", "risk1", "decision"),
    hints=[
        "The payment is honest with probability 0.92 and a fraud with probability 0.08.",
        "The risk of a decision averages its *column* of the table with those two weights.",
    ],
    reasoning=r"""
        Accepting it has the risk $0.92 \times 0 + 0.08 \times 100 = 8$. Checking costs 5 whatever the truth is.
        So we check, although the payment is very probably honest.
    """,
    mistakes={
        "The costs are transposed. A decision is a *column* of the table.": {"risk0": 0.4, "risk1": 92.4},
        "The two risks have changed places. Decision 0 accepts the payment.": {"risk0": 5, "risk1": 8},
        "That is the cost if it *is* a fraud. The risk weights it by the probability of one.": {"risk0": 100},
        "You left out c₁₁: the check costs 5 when the payment is a fraud, too.": {"risk1": 4.6},
        "That is the more *probable* class. Take the decision with the smaller risk.": {"decision": 0},
        "You charged the check only for a fraud. It costs 5 for an honest payment too.": {"risk1": 0.4},
    },
)
def card_payment(costs: list[list[float]], p: float) -> tuple[float, float, int]:
    risk0 = (1 - p) * costs[0][0] + p * costs[1][0]
    risk1 = (1 - p) * costs[0][1] + p * costs[1][1]
    return risk0, risk1, int(risk1 < risk0)


@function_exercise(
    "The cost rule",
    number="8.3",
    cases=[
        ([0.1, 0.3], [[0, 1], [4, 0]]),
        ([0.25, 0.5, 0.75], EVEN),
        ([0.0, 0.4, 0.7, 0.8, 1.0], [[0, 3], [1, 0]]),
        ([0.3, 0.37, 0.45], [[0, 4], [10, 4]]),
        ([0.1, 0.3, 0.6], [[2, 3], [4, 0]]),
    ],
    generate=_posteriors_and_costs,
    edges=SPECIAL_COSTS,
    hints=[
        "Compute both risks for the whole array. The truth is 1 with probability `p` and 0 with probability `1 - p`.",
        "The risk of deciding 0 is `(1 - p) * costs[0][0] + p * costs[1][0]`.",
    ],
    reasoning="Each risk averages one column of the costs. The strict `<` sends a tie to class 0.",
    mistakes={
        "The costs are transposed. In `costs[true][decided]`, the *second* index is the decision.": (
            lambda p, costs: _risks(p, costs.T).argmin(axis=1)
        ),
        "You left out the costs of the correct decisions, `costs[0][0]` and `costs[1][1]`.": (
            lambda p, costs: _risks(p, _without_diagonal(costs)).argmin(axis=1)
        ),
        "You picked the more probable class, and ignored the costs.": lambda p, costs: p > 0.5,
        "Only the tie is wrong: when the risks are equal, decide 0.": (
            lambda p, costs: _cheapest(_risks(p, costs), np.inf, (1, 0))
        ),
        "You picked the *larger* risk.": lambda p, costs: _risks(p, costs).argmax(axis=1),
    },
)
def decide(p: np.ndarray, costs: np.ndarray) -> np.ndarray:
    if_zero = (1 - p) * costs[0][0] + p * costs[1][0]
    if_one = (1 - p) * costs[0][1] + p * costs[1][1]
    return (if_one < if_zero).astype(int)


@function_exercise(
    "The reject rule",
    number="8.4",
    cases=[
        ([0.1, 0.5, 0.9], EVEN, 0.2),
        ([0.25, 0.5, 0.75], EVEN, 0.25),
        ([0.4, 0.5, 0.6], EVEN, 0.7),
        ([0.05, 0.15, 0.4, 0.6, 0.95], [[0, 1], [4, 0]], 0.5),
        ([0.1, 0.3, 0.9], [[0, 4], [10, 4]], 2),
    ],
    generate=lambda rng: (*_posteriors_and_costs(rng), float(rng.choice([0.25, 0.5, 0.75, 1, 1.5, 2, 3, 30]))),
    edges={
        **SPECIAL_COSTS,
        "the price equals the smaller risk. Deciding wins that tie": (
            lambda p, costs, price: price in _risks(p, costs).min(axis=1)
        ),
    },
    hints=[
        "There are now three risks for each record. That of “don't know” is `price`, whatever `p` is.",
        "Loop over `p`. Answer `None` only if `price` is *strictly* below both of the other risks.",
    ],
    reasoning="""
        “Don't know” is a third decision, whose risk is its price. It must beat *both* of the others. If the price is
        high, it never does, and the rule is the plain cost rule.
    """,
    mistakes={
        "The costs are transposed. In `costs[true][decided]`, the *second* index is the decision.": (
            lambda p, costs, price: _cheapest(_risks(p, costs.T), price)
        ),
        "You left out the costs of the correct decisions, `costs[0][0]` and `costs[1][1]`.": (
            lambda p, costs, price: _cheapest(_risks(p, _without_diagonal(costs)), price)
        ),
        "You compared the price with a *probability*. That is right only when each error costs 1.": (
            lambda p, costs, price: _cheapest(_risks(p, np.array(EVEN)), price)
        ),
        "The third decision is written `None`, and not 2.": (
            lambda p, costs, price: [2 if said is None else said for said in _cheapest(_risks(p, costs), price)]
        ),
        "Only the ties are wrong: deciding wins a tie with “don't know”.": (
            lambda p, costs, price: _cheapest(_risks(p, costs), price, (None, 0, 1))
        ),
        "Only the tie between the classes is wrong: it goes to class 0.": (
            lambda p, costs, price: _cheapest(_risks(p, costs), price, (1, 0, None))
        ),
        "You reject where `p` is between `price` and 1 − `price`. That holds only when each error costs 1.": (
            lambda p, costs, price: np.where((price < p) & (p < 1 - price), None, _risks(p, costs).argmin(axis=1))
        ),
    },
)
def decide_or_reject(p: np.ndarray, costs: np.ndarray, price: float) -> list[int | None]:
    answers: list[int | None] = []
    for posterior in p:
        risks = [(1 - posterior) * costs[0][j] + posterior * costs[1][j] for j in (0, 1)]
        answers.append(None if price < min(risks) else int(risks[1] < risks[0]))
    return answers


@paper_exercise(
    "Three settings of a detector",
    number="8.5",
    givens={"points": [(0.1, 0.5), (0.3, 0.8), (0.6, 0.95)], "prior1": 0.2, "false_alarm": 2, "miss": 10},
    parts=("slope", "setting", "cost"),
    hints=[
        r"The slope is $\pi_0 c_{01} / (\pi_1 c_{10})$.",
        r"A setting costs $\pi_0 c_{01}\,\mathrm{FPR} + \pi_1 c_{10}\,(1 - \mathrm{TPR})$. Work out all three.",
    ],
    reasoning=r"""
        The expected cost is $1.6\,\mathrm{FPR} + 2\,(1 - \mathrm{TPR})$, so the slope is $1.6 / 2 = 0.8$. The settings
        cost 1.16, 0.88 and 1.06. From A to B the curve is steeper than 0.8, and from B to C it is flatter: stop at B.
    """,
    mistakes={
        "You left the priors out of the slope.": {"slope": 0.2},
        "The slope is inverted. The prior and the cost of class 0 go in the numerator.": {"slope": 1.25},
        "The costs are transposed: π₀ goes with the false alarm.": {"slope": 20},
        "You left the priors out of the cost. The FPR is a share of class 0 only.": {"cost": 2.6},
        "One record in five is a prior of 0.2, so the priors are as 4 to 1, not 5 to 1.": {"slope": 1.0},
    },
)
def detector(
    points: list[tuple[float, float]], prior1: float, false_alarm: float, miss: float
) -> tuple[float, str, float]:
    weight0, weight1 = (1 - prior1) * false_alarm, prior1 * miss
    costs = [weight0 * fpr + weight1 * (1 - tpr) for fpr, tpr in points]
    return weight0 / weight1, "ABC"[costs.index(min(costs))], min(costs)


@function_exercise(
    "A new prior",
    number="8.6",
    cases=[([0.5], 0.5, 0.1), ([0.2, 0.9], 0.3, 0.3), ([0.1, 0.4, 0.8], 0.4, 0.05), ([0.0, 0.6, 1.0], 0.2, 0.7)],
    generate=lambda rng: (_inputs.posteriors(rng, _inputs.size(rng, 1, 6)), _inputs.prior(rng), _inputs.prior(rng)),
    edges={
        "a posterior is exactly 0 or 1, where the log-odds are infinite. Work with the two weights instead": (
            lambda p, old, new: np.isin(p, [0, 1]).any()
        ),
        "the old prior is not ½. You must divide by it": lambda p, old, new: old != 0.5,
    },
    hints=[
        "`p` is proportional to class 1's old joint density, and `1 - p` to class 0's. Each contains its old prior.",
        "Multiply `p` by `new / old`, and `1 - p` by the same kind of ratio for class 0. Then make the two sum to 1.",
    ],
    reasoning="""
        Divide each class's posterior by its old prior, and multiply by its new prior. The results are proportional to
        the new joint densities, so class 1's share of their sum is the new posterior.
    """,
    mistakes={
        "You rescaled class 1 only. Class 0 changes too, and the two must sum to 1 again.": (
            lambda p, old, new: p * new / old
        ),
        "You multiplied by the new prior, but did not divide by the old one.": (
            lambda p, old, new: shift_prior(p, 0.5, new)
        ),
        "Only p = 1 is wrong: its odds are infinite. Work with the two weights, and divide by their sum.": (
            lambda p, old, new: np.where(np.equal(p, 1), np.nan, shift_prior(p, old, new))
        ),
        "The old and the new prior have changed places.": lambda p, old, new: shift_prior(p, new, old),
        "Class 0 needs its own factor, `(1 - new) / (1 - old)`.": (
            lambda p, old, new: p * new / (p * new + (1 - p) * old)
        ),
    },
)
def new_prior(p: np.ndarray, old: float, new: float) -> np.ndarray:
    weight1 = p * new / old
    weight0 = (1 - p) * (1 - new) / (1 - old)
    return weight1 / (weight0 + weight1)


def _scores_classes_and_new_scores(rng: np.random.Generator) -> tuple:
    n, (origin, scale) = _inputs.size(rng, 3, 10), _inputs.unit(rng)
    score, new = rng.choice(20, n, replace=False), rng.integers(-6, 46, size=_inputs.size(rng, 1, 5)) / 2
    return origin + scale * score, _inputs.labels(rng, n), origin + scale * new


def _isotonic_in_sklearn(x: np.ndarray, target: np.ndarray, new: np.ndarray, outside: str = "clip") -> np.ndarray:
    from sklearn.isotonic import IsotonicRegression

    return IsotonicRegression(out_of_bounds=outside).fit(x, target).predict(new)


@function_exercise(
    "Isotonic regression in scikit-learn",
    number="8.7",
    cases=[
        ([1.0, 2.0], [0, 1], [1.5, 3.0]),
        ([0.1, 0.4, 0.6, 0.9], [0, 1, 0, 1], [0.5]),
        ([3.0, -2.0, 1.0, 5.0], [1, 0, 0, 1], [-4.0, 2.0, 5.0]),
    ],
    generate=_scores_classes_and_new_scores,
    without=["patrec_helpers"],
    hints=[
        "Like every scikit-learn model, it has `.fit(inputs, targets)` and then `.predict(new_inputs)`.",
        'Create it with `IsotonicRegression(out_of_bounds="clip")`, and fit it to `score` and `y`, in that order.',
    ],
    reasoning="""
        The scores are the input and the classes the target, so the fitted values are shares of class 1. With `"clip"`,
        a score outside the fitted range gets the probability of the nearest end.
    """,
    mistakes={
        'Scores outside the fitted range give NaN. Pass `out_of_bounds="clip"`.': (
            lambda score, y, new: _isotonic_in_sklearn(score, y, new, "nan")
        ),
        "The arguments of `fit` have changed places. In scikit-learn the scores come first, then the classes.": (
            lambda score, y, new: _isotonic_in_sklearn(y, score, new)
        ),
        "Those are the probabilities of the scores that you fitted. Predict for `new`.": (
            lambda score, y, new: _isotonic_in_sklearn(score, y, score)
        ),
        "Those are the flat steps of `ph.isotonic`. scikit-learn joins the steps by sloping lines.": (
            lambda score, y, new: isotonic(y, score)(new)
        ),
    },
)
def recalibrate(score: np.ndarray, y: np.ndarray, new: np.ndarray) -> np.ndarray:
    from sklearn.isotonic import IsotonicRegression

    model = IsotonicRegression(out_of_bounds="clip").fit(score, y)
    return model.predict(new)


def _pooled_carelessly(y: np.ndarray, *, by_size: bool, look_back: bool) -> list[float]:
    pools: list[tuple[float, int]] = []  # the share of 1s, and the size
    for label in y:
        pools.append((label, 1))
        while len(pools) > 1 and pools[-2][0] > pools[-1][0]:
            (share1, size1), (share0, size0) = pools.pop(), pools.pop()
            weights = [size0, size1] if by_size else None
            pools.append((float(np.average([share0, share1], weights=weights)), size0 + size1))
            if not look_back:
                break
    return [share for share, size in pools for _ in range(size)]


def _averaged_in_pairs(y: np.ndarray) -> np.ndarray:
    shares = y.astype(float)
    for i in range(len(y) - 1):
        if shares[i] > shares[i + 1]:
            shares[i : i + 2] = shares[i : i + 2].mean()
    return shares


@function_exercise(
    "Pool adjacent violators",
    number="8.8",
    cases=[([1],), ([1, 0],), ([0, 0, 1],), ([1, 1, 0],), ([0, 1, 0, 0, 1],), ([0, 1, 0, 1, 1, 0, 0, 0, 1],)],
    generate=lambda rng: (rng.integers(2, size=_inputs.size(rng, 2, 14)),),
    hints=[
        "Keep a list of pools, each a list of labels. Add the records one at a time, each as a pool of its own.",
        "After each, `while` the last pool's mean is below that of the pool before it, merge the two.",
    ],
    reasoning="""
        A merge lowers the share of the earlier pool, which may then fall below the one before it: hence `while`.
        Keeping the labels themselves makes each mean count every record once.
    """,
    mistakes={
        "You leave a merged pool below the one before it. After each merge, compare those two pools' shares.": (
            lambda y: _pooled_carelessly(y, by_size=True, look_back=False)
        ),
        "You averaged the two pools' shares. A larger pool must count for more.": (
            lambda y: _pooled_carelessly(y, by_size=False, look_back=True)
        ),
        "A running maximum never falls, but it is not calibrated. Replace a violation by its *mean*.": (
            lambda y: np.maximum.accumulate(y)
        ),
        "You average pairs of records. A pool must stay together, and merge as a whole.": _averaged_in_pairs,
    },
)
def pool_violators(y: np.ndarray) -> list[float]:
    pools: list[list[int]] = []
    for label in y:
        pools.append([label])
        while len(pools) > 1 and np.mean(pools[-2]) > np.mean(pools[-1]):
            last = pools.pop()
            pools[-1] += last
    return [sum(pool) / len(pool) for pool in pools for _ in pool]
