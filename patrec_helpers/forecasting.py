"""Rain forecasts to practise on, forecasts made by counting, and what it costs to act on them."""

import numpy as np
from numpy.typing import ArrayLike

from ._maths import checks, tables
from ._maths.recalibration import distort


def diary() -> tuple[np.ndarray, np.ndarray]:
    """25 made-up days, few enough to count by hand: the outcomes y (1 is rain) and the forecasts p."""
    tenths = [2, 2, 9, 5, 9, 2, 9, 9, 2, 5, 2, 9, 2, 5, 9, 9, 2, 2, 5, 9, 2, 9, 5, 9, 2]
    y = [0, 0, 1, 1, 1, 1, 0, 1, 0, 0, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 0, 1, 1, 0]
    return np.array(y), np.array(tenths) / 10


def simulate_days(n: int, seed: int = 0) -> tuple[np.ndarray, np.ndarray]:
    """Draw n days: the outcomes y, and the true chance of rain from which each was drawn.

    The chances follow Beta(1, 1.5), whose mean is 0.4. With the same seed, a longer run continues a shorter one.
    """
    for_chance, for_rain = np.random.default_rng(seed).random((checks.count(n, "n"), 2)).T
    chance = 1 - for_chance ** (2 / 3)
    return (for_rain < chance).astype(int), chance


def two_forecasts(insight: float, bias: float = 0) -> tuple[np.ndarray, np.ndarray]:
    """The outcomes y and forecasts p of 1,000 days: 600 with a lower forecast, then 400 with a higher one.

    As `insight` goes from 0 to 1, the two frequencies of rain move from the base rate, 0.4, to 0 and 1.
    The forecasts are these frequencies, distorted by `bias`.
    """
    insight, days = checks.number(insight, "insight", 0, 1), np.array([600, 400])
    rainy = np.round(days * (0.4 * (1 - insight) + np.array([0, insight])))
    y = np.concatenate([np.arange(n) < wet for n, wet in zip(days, rainy, strict=True)])
    return y.astype(int), np.repeat(distort(rainy / days, bias=bias), days)


def umbrella_bill(y: ArrayLike, p: ArrayLike, cost: float, loss: float, threshold: float) -> float:
    """The mean daily cost of one who pays `cost` whenever p > threshold, and otherwise pays `loss` if it rains."""
    rained, p = checks.forecasts(y, p, None)
    cost, loss = checks.number(cost, "cost", 0), checks.number(loss, "loss", 0)
    protected = p > checks.number(threshold, "threshold")
    return float((cost * np.count_nonzero(protected) + loss * np.count_nonzero(rained & ~protected)) / len(p))


def forecast_by_counting(y: ArrayLike, kind: ArrayLike, new_kind: ArrayLike) -> np.ndarray:
    """For each of `new_kind`, the frequency of rain on past days of that kind (NaN if there were none)."""
    rained, (kinds, codes) = checks.positives(y, None), checks.labels(kind, "kind")
    checks.same_length(y=rained, kind=codes)
    tables.same_order(y=y, kind=kind)
    frequency = dict(zip(kinds.tolist(), np.bincount(codes, rained) / np.bincount(codes), strict=True))
    new_kinds, new_codes = checks.labels(new_kind, "new_kind")
    return np.array([frequency.get(one, np.nan) for one in new_kinds.tolist()])[new_codes]


def forecasts_of_tomorrow(y: ArrayLike, month: ArrayLike, past_days: int) -> dict[str, np.ndarray]:
    """Count on the first `past_days` of a run of days, and forecast each later day on the day before it.

    There is one array of forecasts for each thing that we may know: "nothing", the "month", whether it rains "today",
    or "both".
    """
    rained, month = checks.positives(y, None), checks.labels(month, "month")[1]
    checks.same_length(y=rained, month=month)
    cut = checks.count(past_days, "past_days", len(rained) - 1) - 1  # the first day has no day before it
    checks.number(past_days, "past_days", 2)
    today, tomorrow, month = rained[:-1], rained[1:], month[1:]
    kinds = {"nothing": 0 * month, "month": month, "today": today, "both": 2 * month + today}
    return {name: forecast_by_counting(tomorrow[:cut], kind[:cut], kind[cut:]) for name, kind in kinds.items()}


def brier_lead(y: ArrayLike, p: ArrayLike, rival: ArrayLike) -> tuple[float, float]:
    """By how much the Brier score of p is below the rival's on the same days, and twice the standard error of that."""
    (rained, p), (_, rival) = checks.forecasts(y, p, None), checks.forecasts(y, rival, None)
    if len(p) < 2:
        raise ValueError("An error bar needs at least 2 days; got 1.")
    leads = (rival - rained) ** 2 - (p - rained) ** 2
    return float(leads.mean()), float(2 * leads.std() / np.sqrt(len(leads)))


def repair_by_counting(y: ArrayLike, p: ArrayLike, new_p: ArrayLike, bins: int = 10) -> np.ndarray:
    """Histogram binning: replace each new forecast by the past frequency of rain in its bin, unless that was empty."""
    bins = checks.bins(bins)
    (rained, p), new_p = checks.forecasts(y, p, None), checks.probabilities(new_p, "new_p")
    checks.column(checks.one_class(new_p, "new_p"), "new_p")
    inner_edges = np.arange(1, bins) / bins
    counted = forecast_by_counting(rained, np.digitize(p, inner_edges), np.digitize(new_p, inner_edges))
    return np.where(np.isnan(counted), new_p, counted)
