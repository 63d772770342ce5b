"""Lesson 01: counting, the umbrella, the reliability table, the Brier score and recalibration."""

from collections.abc import Callable
from functools import partial

import numpy as np

from patrec_helpers.exercises import _inputs, function_exercise, paper_exercise


@paper_exercise(
    "Count the days",
    number="1.1",
    givens={
        "p": [0.3, 0.7, 0.3, 0.3, 0.7, 0.3, 0.3, 0.7, 0.3, 0.3, 0.7, 0.3],
        "y": [0, 1, 1, 0, 1, 0, 0, 0, 0, 1, 1, 0],
    },
    parts=("frequency after 0.3", "frequency after 0.7", "base rate"),
    hints=[
        "Ignore every day on which the forecast was not 0.3. How many are left, and how many of those were rainy?",
        "There are 8 days with 0.3 and 4 with 0.7. The base rate ignores the forecasts and uses all 12.",
    ],
    reasoning=r"""
        It rained on 2 of the 8 days with 0.3, a frequency of 0.25, and on 3 of the 4 days with 0.7, a frequency of
        0.75. Both are as close to the forecast as so few days allow. The base rate is $5/12 \approx 0.42$.
    """,
    mistakes={
        "You divided by all 12 days. Divide by the days on which *that forecast* was given.": {
            "frequency after 0.3": 2 / 12
        },
        "That is the share of the *rainy* days that had this forecast. Start from the forecast, then count rain.": {
            "frequency after 0.3": 2 / 5
        },
        "That is the mean *forecast*. The base rate is the share of the days on which it really rained.": (
            lambda p: {"base rate": np.mean(p)}
        ),
        "You averaged the two frequencies, but one covers twice as many days. Count rain over all 12 days.": {
            "base rate": 0.5
        },
    },
)
def count_days(p: list[float], y: list[int]) -> tuple:
    forecast, rain = np.array(p), np.array(y)
    return rain[forecast == 0.3].mean(), rain[forecast == 0.7].mean(), rain.mean()


def _diary_and_forecast(rng: np.random.Generator) -> tuple:
    n = _inputs.size(rng, 3, 14)
    p = rng.choice(rng.integers(11, size=3), n) / 10
    return _inputs.labels(rng, n), p, float(rng.choice(p))


@function_exercise(
    "Count with a mask",
    number="1.2",
    cases=[
        ([0, 1, 1], [0.2, 0.2, 0.9], 0.2),
        ([1, 0, 1, 1, 0], [0.7, 0.7, 0.1, 0.7, 0.9], 0.7),
        ([0, 1, 0, 1], [0.3, 0.6, 0.3, 0.1], 0.3),
    ],
    generate=_diary_and_forecast,
    template="my_frequency",
    hints=[
        "`p == alpha` is a mask: it is `True` on the days with that forecast.",
        "`y[mask]` holds the outcomes of those days. The mean of zeros and ones is the share of ones.",
    ],
    reasoning="The mask selects the days with that forecast. The mean of their outcomes is the frequency of rain.",
    mistakes={
        "That is the *number* of rainy days. Divide it by the number of days with that forecast.": (
            lambda y, p, alpha: np.sum(y[p == alpha])
        ),
        "You divided by all the days. Divide by the days with *that forecast*.": (
            lambda y, p, alpha: np.mean(y * (p == alpha))
        ),
        "That is the share of the *rainy* days that had this forecast. Select by the forecast, then count rain.": (
            lambda y, p, alpha: np.mean(p[y == 1] == alpha)
        ),
        "That is how often the forecast was given. Use the mask to select from `y`.": (
            lambda y, p, alpha: np.mean(p == alpha)
        ),
        "That is the base rate. Use only the days on which `p` equals `alpha`.": lambda y, p, alpha: np.mean(y),
    },
)
def frequency_after(y: np.ndarray, p: np.ndarray, alpha: float) -> float:
    return y[p == alpha].mean()


@paper_exercise(
    "Frost in the orchard",
    number="1.3",
    givens={"cost": 60, "loss": 400, "forecasts": [0.1, 0.3, 0.8]},
    parts=("threshold", "expected total cost"),
    hints=[
        "Heating costs €60 for certain. Not heating costs €400 times the forecast, on average.",
        "For each night take the smaller of those two amounts, then add up the three nights.",
    ],
    reasoning=r"""
        The threshold is $C/L = 60/400 = 0.15$. On the first night the farmer does not heat, and expects to lose
        $0.1 \times 400 = 40$. On the other two she heats, at 60 each. The total is €160. She heats on the second
        night although frost is unlikely.
    """,
    mistakes={
        "The loss is paid *instead of* the cost, so compare $C$ with $\\hat p L$. No $C + L$ appears.": (
            lambda cost, loss: {"threshold": cost / (cost + loss)}
        ),
        "That is the total cost of someone who heats only when frost is likelier than not. Use the threshold $C/L$.": (
            lambda cost, loss, forecasts: {"expected total cost": sum(cost if p > 0.5 else p * loss for p in forecasts)}
        ),
        "The fraction is upside down. A threshold for a probability lies between 0 and 1.": (
            lambda cost, loss: {"threshold": loss / cost}
        ),
        "That is the total cost for heating on every night. On one of them the risk is cheaper.": (
            lambda cost, forecasts: {"expected total cost": cost * len(forecasts)}
        ),
        "That is the total cost for never heating. On some nights heating is cheaper.": (
            lambda loss, forecasts: {"expected total cost": loss * sum(forecasts)}
        ),
        "A night without heating is not free: it costs the loss times the chance of frost.": (
            lambda cost, loss, forecasts: {"expected total cost": sum(cost for p in forecasts if p * loss > cost)}
        ),
        "Heating costs €60 whether or not the frost comes. Do not weight it by the forecast.": (
            lambda cost, loss, forecasts: {
                "expected total cost": sum(p * (cost if p * loss > cost else loss) for p in forecasts)
            }
        ),
    },
)
def frost(cost: float, loss: float, forecasts: list[float]) -> tuple:
    return cost / loss, sum(min(cost, p * loss) for p in forecasts)


def _table_from(
    index: Callable[[np.ndarray, int], np.ndarray], y: np.ndarray, p: np.ndarray, bins: int, empty: float = np.nan
) -> tuple:
    """The table of someone who finds the bins with `index`."""
    members = [index(p, bins) == b for b in range(bins)]
    means = ([values[inside].mean() if inside.any() else empty for inside in members] for values in (p, y))
    return [inside.sum() for inside in members], *means


def _bin_of(p: np.ndarray, bins: int) -> np.ndarray:
    return np.minimum((p * bins).astype(int), bins - 1)  # the minimum puts p = 1 in the last bin


def _with_midpoints(y: np.ndarray, p: np.ndarray, bins: int) -> tuple:
    count, _, frequency = reliability_table(y, p, bins)
    return count, np.where(count, (np.arange(bins) + 0.5) / bins, np.nan), frequency


def _over_all_days(y: np.ndarray, p: np.ndarray, bins: int) -> tuple:
    count, forecast, frequency = reliability_table(y, p, bins)
    return count, forecast, frequency * count / len(y)


def _bin_within_range(p: np.ndarray, bins: int) -> np.ndarray:
    return np.digitize(p, np.histogram_bin_edges(p, bins)[1:-1])


def _frequency_first(y: np.ndarray, p: np.ndarray, bins: int) -> tuple:
    count, forecast, frequency = reliability_table(y, p, bins)
    return count, frequency, forecast


def _without_empty_bins(y: np.ndarray, p: np.ndarray, bins: int) -> tuple:
    table = reliability_table(y, p, bins)
    return tuple(column[table[0] > 0] for column in table)


def _diary(rng: np.random.Generator) -> tuple:
    n = _inputs.size(rng, 2, 14)
    return rng.integers(2, size=n), _inputs.posteriors(rng, n), int(rng.choice([1, 2, 2, 3, 4, 4, 5, 8, 10]))


def _on_an_edge(p: np.ndarray, bins: int) -> bool:
    return bool(np.isin(p * bins, np.arange(1, bins)).any())


@function_exercise(
    "The reliability table",
    number="1.4",
    cases=[
        ([0, 1], [0.1, 0.8], 2),
        ([0, 1, 1], [0.2, 0.5, 0.9], 2),
        ([0, 1, 1], [0.1, 0.2, 0.4], 2),
        ([0, 1, 0], [0.0, 1.0, 0.7], 2),
        ([1, 0, 1], [0.1, 0.2, 0.9], 4),
        ([0, 1, 0, 1, 1], [0.3, 0.9, 0.1, 0.45, 0.62], 1),
        ([1, 0, 0, 1, 1, 0, 1, 0], [0.75, 0.25, 0.05, 0.3, 1.0, 0.55, 0.7, 0.95], 4),
        ([0, 0, 1, 0, 1, 1, 0, 1, 1], [0.05, 0.15, 0.35, 0.31, 0.45, 0.67, 0.85, 0.93, 0.99], 5),
    ],
    generate=_diary,
    edges={
        "a forecast is exactly 1. It belongs to the last bin": lambda y, p, bins: (p == 1).any(),
        "a forecast is exactly 0. It belongs to the first bin": lambda y, p, bins: (p == 0).any(),
        "a forecast lies on the edge between two bins. It belongs to the bin that starts there, and to no other": (
            lambda y, p, bins: _on_an_edge(p, bins)
        ),
        "a bin is empty. Keep it, with a count of 0 and `np.nan` for both means": (
            lambda y, p, bins: len(set(_bin_of(p, bins))) < bins
        ),
        "the last bin is empty. The result needs an entry for every bin": (
            lambda y, p, bins: _bin_of(p, bins).max() < bins - 1
        ),
    },
    hints=[
        "First give each day the number of its bin, from 0 to `bins - 1`. Then treat one bin at a time.",
        "`(p * bins).astype(int)` is the bin number, except that it sends a forecast of 1 to a bin that is not there.",
        "With `inside = index == b`, you need `inside.sum()`, `p[inside].mean()` and `y[inside].mean()`.",
    ],
    reasoning="""
        Multiplying by `bins` and rounding down gives the bin, and sends a forecast on an edge to the right. Only a
        forecast of exactly 1 needs care. Within a bin, the mean of the zeros and ones in `y` is the frequency of rain.
        An empty bin has no frequency: a 0 there would claim that it never rained.
    """,
    mistakes={
        "A forecast of exactly 1 has been lost. The last bin includes its right edge.": (
            partial(_table_from, lambda p, bins: (p * bins).astype(int))
        ),
        "A forecast on an edge went to the bin on its left. It belongs to the bin that *starts* there.": (
            partial(_table_from, lambda p, bins: np.maximum(np.ceil(p * bins) - 1, 0))
        ),
        "An empty bin got 0, which claims that it never rained there. It has no frequency: use `np.nan`.": (
            partial(_table_from, _bin_of, empty=0)
        ),
        "Your bins run from the smallest forecast to the largest, as `np.histogram`'s do. They must cover 0 to 1.": (
            partial(_table_from, _bin_within_range)
        ),
        "The last two are swapped. Return the mean forecasts before the frequencies.": _frequency_first,
        "You used the middle of each bin. Use the mean of the forecasts that fell in it.": _with_midpoints,
        "You divided the rainy days by *all* days. Divide by the days in that bin.": _over_all_days,
        "You left out the empty bins. Keep them, with a count of 0 and `np.nan` for both means.": _without_empty_bins,
    },
)
def reliability_table(y: np.ndarray, p: np.ndarray, bins: int) -> tuple:
    index = _bin_of(p, bins)
    count = np.zeros(bins, dtype=int)
    forecast, frequency = np.full(bins, np.nan), np.full(bins, np.nan)
    for b in np.unique(index):
        inside = index == b
        count[b], forecast[b], frequency[b] = inside.sum(), p[inside].mean(), y[inside].mean()
    return count, forecast, frequency


@paper_exercise(
    "How many days?",
    number="1.6",
    givens={"p": 0.1, "n": 36, "wanted": 0.01},
    parts=("standard deviation", "days"),
    hints=[
        r"The frequency over $n$ days has the standard deviation $\sqrt{\hat p(1-\hat p)/n}$.",
        "Set that equal to 0.01, square both sides, and solve for $n$.",
    ],
    reasoning=r"""
        $\sqrt{0.1 \times 0.9 / 36} = 0.05$, half the size of the forecast itself. To make that five times smaller
        takes $5^2$ times as many days: $n = 0.09 / 0.01^2 = 900$.
    """,
    mistakes={
        "That is the variance. Take its square root.": lambda p, n: {"standard deviation": p * (1 - p) / n},
        "That is the standard deviation of the *number* of rainy days. The frequency is that number divided by $n$.": (
            lambda p, n: {"standard deviation": (n * p * (1 - p)) ** 0.5}
        ),
        "The standard deviation falls as $1/\\sqrt{n}$, not as $1/n$. You need more than five times the days.": {
            "days": 180
        },
    },
)
def days_needed(p: float, n: int, wanted: float) -> tuple:
    return (p * (1 - p) / n) ** 0.5, round(p * (1 - p) / wanted**2)


@paper_exercise(
    "The three parts",
    number="1.7",
    givens={"days": [75, 25], "forecasts": [0.1, 1.0], "rainy": [15, 15]},
    parts=("miscalibration", "discrimination", "uncertainty"),
    hints=[
        "First find each group's share of the days, each group's frequency of rain, and the base rate.",
        "The shares are 0.75 and 0.25, and the frequencies 0.2 and 0.6. Miscalibration compares the frequencies with "
        "the forecasts; discrimination compares them with the base rate.",
    ],
    reasoning=r"""
        The frequencies are 0.2 and 0.6 and the base rate is 0.3.
        Miscalibration is $0.75 \times 0.1^2 + 0.25 \times 0.4^2 = 0.0475$, discrimination is
        $0.75 \times 0.1^2 + 0.25 \times 0.3^2 = 0.03$, and uncertainty is $0.3 \times 0.7 = 0.21$.
        The Brier score is 0.2275, worse than the base rate's 0.21: overconfidence costs more than the knowledge gains.
    """,
    mistakes={
        "That is the ECE. Miscalibration *squares* each gap.": {"miscalibration": 0.175},
        "You gave the groups equal weight. Weight each by its share of the days.": {"miscalibration": 0.085},
        "You added the groups without weights. Weight each by its share of the days.": {"miscalibration": 0.17},
        "You compared the *forecasts* with the base rate. Discrimination uses the frequencies.": {
            "discrimination": 0.1525
        },
        "Discrimination is a sum of squares, so it is never negative. The minus sign belongs to the formula.": {
            "discrimination": -0.03
        },
        "You took the base rate as the plain mean of the two frequencies. Count rain over all 100 days.": {
            "uncertainty": 0.24
        },
    },
)
def three_parts(days: list[int], forecasts: list[float], rainy: list[int]) -> tuple:
    share, frequency = np.divide(days, sum(days)), np.divide(rainy, days)
    base_rate = sum(rainy) / sum(days)
    return share @ (forecasts - frequency) ** 2, share @ (frequency - base_rate) ** 2, base_rate * (1 - base_rate)


def _binned(
    y: np.ndarray, p: np.ndarray, new_p: np.ndarray, bins: int, *, column: int = 2, empty: float | None = None
) -> np.ndarray:
    found = reliability_table(y, p, bins)[column][_bin_of(new_p, bins)]
    return np.where(np.isnan(found), new_p if empty is None else empty, found)


def _zero_taken_for_empty(y: np.ndarray, p: np.ndarray, new_p: np.ndarray, bins: int) -> np.ndarray:
    found = _binned(y, p, new_p, bins)
    return np.where(found == 0, new_p, found)


def _diary_and_news(rng: np.random.Generator) -> tuple:
    y, p, bins = _diary(rng)
    return y, p, _inputs.posteriors(rng, _inputs.size(rng, 1, 4)), bins


@function_exercise(
    "Histogram binning",
    number="1.8",
    cases=[
        ([0, 1], [0.1, 0.2], [0.3], 2),
        ([0, 1], [0.1, 0.2], [0.9, 0.4], 2),
        ([0, 1, 1, 0], [0.1, 0.9, 0.8, 0.7], [1.0, 0.0, 0.5], 2),
        ([0, 1, 0, 0, 1, 1, 0], [0.1, 0.2, 0.15, 0.3, 1.0, 0.8, 0.9], [0.95, 0.6, 0.25, 0.05, 0.77], 4),
    ],
    generate=_diary_and_news,
    edges={
        "a forecast is exactly 1. It belongs to the last bin": lambda y, p, new_p, bins: 1 in [*p, *new_p],
        "a forecast is exactly 0. It belongs to the first bin": lambda y, p, new_p, bins: 0 in [*p, *new_p],
        "a forecast lies on the edge between two bins. It belongs to the bin that starts there": (
            lambda y, p, new_p, bins: _on_an_edge(np.append(p, new_p), bins)
        ),
        "a new forecast falls in a bin with no past days. Keep such a forecast as it is": (
            lambda y, p, new_p, bins: not set(_bin_of(new_p, bins)) <= set(_bin_of(p, bins))
        ),
    },
    hints=[
        "`ph.reliability(y, p, bins=bins).frequency` holds each bin's past frequency, with NaN where it was empty.",
        "Find the bin number of each *new* forecast as in Exercise 1.4, and look up that bin's frequency.",
    ],
    reasoning="""
        The past days give one frequency for each bin. A new forecast only selects the bin. The outcomes of the new
        days appear nowhere: they are not known yet when the forecast is needed.
    """,
    mistakes={
        "You returned the bin's mean *forecast*. Return what happened: its frequency of rain.": (
            partial(_binned, column=1)
        ),
        "A bin whose past days were all dry is not empty. Its new forecast is 0.": _zero_taken_for_empty,
        "A new forecast in a bin with no past days became NaN. Leave such a forecast as it is.": (
            partial(_binned, empty=np.nan)
        ),
        "A new forecast in a bin with no past days became 0, which means no chance of rain. Leave it as it is.": (
            partial(_binned, empty=0)
        ),
    },
)
def repair(y: np.ndarray, p: np.ndarray, new_p: np.ndarray, bins: int) -> list[float]:
    past_bins, recalibrated = _bin_of(p, bins), []
    for forecast, b in zip(new_p, _bin_of(new_p, bins), strict=True):
        outcomes = y[past_bins == b]
        recalibrated.append(outcomes.mean() if len(outcomes) else forecast)
    return recalibrated


@paper_exercise(
    "A leaky umbrella and a biased forecaster",
    number="1.5",
    givens={"cost": 2, "loss": 10, "leak": 2, "odds_factor": 3},
    parts=("true chance", "forecast"),
    hints=[
        "Call the true chance $q$. With the umbrella you now expect to pay $2 + 2q$, and without it $10q$.",
        "Turn your threshold for $q$ into odds, $q/(1-q)$. What odds does the forecaster announce on such a day?",
        "Odds $o$ are the probability $o/(1+o)$.",
    ],
    reasoning=r"""
        The umbrella is cheaper when $2 + 2q < 10q$, that is when $q > 2/8 = 0.25$: only the part of the loss that it
        prevents counts. A chance of 0.25 is odds of $1/3$, which the forecaster announces as odds of 1, a forecast of
        0.5. So a distorted forecast is still usable, but only by someone who knows the distortion.
    """,
    mistakes={
        "That is $C/L$, for an umbrella that does not leak. This one prevents only part of the loss.": (
            lambda cost, loss: {"true chance": cost / loss}
        ),
        "The €2 for the leak is paid only when it rains, so it must be multiplied by the chance.": (
            lambda cost, loss, leak: {"true chance": (cost + leak) / loss}
        ),
        "Her forecasts are not the true chances. What does she announce on a day with your threshold's chance?": {
            "forecast": 0.25
        },
        "You tripled the probability. The forecaster triples the *odds*.": {"forecast": 0.75},
        "You divided the odds by 3. This forecaster gives rain too high a chance, so your threshold must go *up*.": {
            "forecast": 0.1
        },
    },
)
def leaky_umbrella(cost: float, loss: float, leak: float, odds_factor: float) -> tuple:
    chance = cost / (loss - leak)
    announced_odds = odds_factor * chance / (1 - chance)
    return chance, announced_odds / (1 + announced_odds)


def _gaps_of_sklearn(y: np.ndarray, p: np.ndarray, bins: int) -> np.ndarray:
    return sklearn_gaps(y, p, bins)


def _gaps_in_our_bins(y: np.ndarray, p: np.ndarray, bins: int) -> np.ndarray:
    _, forecast, frequency = _without_empty_bins(y, p, bins)
    return frequency - forecast


@function_exercise(
    "The gaps, with scikit-learn",
    number="1.9",
    cases=[
        ([0, 1, 1], [0.1, 0.3, 0.9], 2),
        ([0, 1, 0], [0.1, 0.7, 0.9], 4),
        ([0, 1, 1, 0], [0.2, 0.5, 0.9, 0.7], 2),
    ],
    generate=_diary,
    any_length=True,
    template="my_gaps",
    hints=[
        "`calibration_curve(y, p, n_bins=bins)` returns two arrays, with an entry for each bin that is not empty.",
        "The first array holds the frequencies, and the second the mean forecasts. Subtract the second from the first.",
    ],
    reasoning="""
        `calibration_curve` returns the frequencies first. A positive gap means that it rained more often than the
        forecasts said. The gaps alone do not give the ECE, which also needs the number of days in each bin.
    """,
    mistakes={
        "The signs are reversed. `calibration_curve` returns the frequencies *first*.": (
            lambda y, p, bins: -_gaps_of_sklearn(y, p, bins)
        ),
        "You got the default of five bins. Pass `n_bins=bins`.": lambda y, p, bins: _gaps_of_sklearn(y, p, 5),
        "Keep the signs: they show on which side of the diagonal a point lies.": (
            lambda y, p, bins: abs(_gaps_of_sklearn(y, p, bins))
        ),
        "Those are the bins of Exercise 1.4. Call `calibration_curve`, which puts a forecast on an edge to the left.": (
            _gaps_in_our_bins
        ),
    },
)
def sklearn_gaps(y: np.ndarray, p: np.ndarray, bins: int) -> np.ndarray:
    from sklearn.calibration import calibration_curve

    frequency, forecast = calibration_curve(y, p, n_bins=bins)
    return frequency - forecast


def _signed_gaps(y: np.ndarray, P: np.ndarray) -> np.ndarray:
    """For each day, the frequencies in its group minus its forecast."""
    return np.array([np.eye(len(alpha))[y[(alpha == P).all(axis=1)]].mean(axis=0) - alpha for alpha in P])


def _days_with_several_classes(rng: np.random.Generator) -> tuple:
    classes, n = _inputs.size(rng, 2, 5), _inputs.size(rng, 2, 14)
    forecasts = rng.multinomial(10, np.full(classes, 1 / classes), size=_inputs.size(rng, 1, 3)) / 10
    return rng.integers(classes, size=n), rng.choice(forecasts, n)


@function_exercise(
    "Calibration with several classes",
    number="1.10",
    cases=[
        ([0, 1], [[0.5, 0.25, 0.25]] * 2),
        ([0, 0, 1, 2], [[0.5, 0.25, 0.25]] * 4),
        ([2, 0], [[0.2, 0.3, 0.5], [0.5, 0.3, 0.2]]),
        ([0, 1, 1, 2], [[0.1, 0.2, 0.3, 0.4]] * 4),
        ([0, 2, 0, 1, 1], [[0.6, 0.3, 0.1], [0.6, 0.1, 0.3], [0.6, 0.1, 0.3], [0.6, 0.3, 0.1], [0.6, 0.3, 0.1]]),
    ],
    generate=_days_with_several_classes,
    edges={
        "the number of classes is not three. Take it from `P.shape[1]`": lambda y, P: P.shape[1] != 3,
        "a class never occurs on the days of some forecast. Its frequency there is 0, and it must be compared too": (
            lambda y, P: any(len(set(y[(alpha == P).all(axis=1)])) < len(alpha) for alpha in P)
        ),
        "there is more than one different forecast": lambda y, P: len(np.unique(P, axis=0)) > 1,
    },
    hints=[
        "`np.unique(P, axis=0)` lists the different forecasts. `(P == alpha).all(axis=1)` marks the days of one.",
        "`np.bincount(outcomes, minlength=P.shape[1])` counts every class, even one that never occurred.",
    ],
    reasoning="""
        The definition speaks of the days that share a *whole* forecast, and of *every* class on those days. So group by
        complete rows, and compare two distributions in each group. The result is 0 only if all of them agree.
    """,
    mistakes={
        "You checked only the most probable class. The others must have the right frequencies too.": (
            lambda y, P: abs(_signed_gaps(y, P)[np.arange(len(y)), P.argmax(axis=1)]).max()
        ),
        "A frequency can also be *below* its forecast. Take the absolute value of each difference.": (
            lambda y, P: _signed_gaps(y, P).max()
        ),
        "You compared the mean forecast with the frequencies over all days. Make a group for each forecast.": (
            lambda y, P: abs(np.eye(P.shape[1])[y].mean(axis=0) - P.mean(axis=0)).max()
        ),
        "You compared each day's forecast with that day's outcome. Count over all days that share the forecast.": (
            lambda y, P: abs(np.eye(P.shape[1])[y] - P).max()
        ),
    },
)
def largest_gap(y: np.ndarray, P: np.ndarray) -> float:
    gaps = []
    for alpha in np.unique(P, axis=0):
        outcomes = y[(alpha == P).all(axis=1)]
        frequency = np.bincount(outcomes, minlength=len(alpha)) / len(outcomes)
        gaps.append(abs(frequency - alpha).max())
    return max(gaps)
