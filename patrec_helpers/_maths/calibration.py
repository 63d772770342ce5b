"""Do events happen as often as they were forecast to? Reliability tables and the Brier score."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import checks
from .tally import pool, quantile_starts, tally


@dataclass(frozen=True, eq=False)
class Reliability:
    """For each bin: the number of records, their mean forecast and their share of positives (NaN if it is empty).

    Bin i is [edges[i], edges[i + 1]), and the last includes its right edge. Bins of one value each have no edges.
    `ece`, the expected calibration error, is the mean over the records of their bin's |frequency − forecast|.
    """

    count: np.ndarray
    forecast: np.ndarray
    frequency: np.ndarray
    ece: float
    edges: np.ndarray | None


@dataclass(frozen=True, eq=False)
class BrierParts:
    """Brier score = miscalibration − discrimination + uncertainty."""

    miscalibration: float
    discrimination: float
    uncertainty: float


def reliability(
    y: ArrayLike, p: ArrayLike, *, bins: int = 10, strategy: str = "uniform", positive: Any = None
) -> Reliability:
    """Group the records by forecast, and count how often each group turned out positive.

    "uniform" bins are equally wide. "quantile" bins are about equally full, but never split a tie: there are fewer than
    `bins` only if p has fewer distinct values. "distinct" gives each forecast value a bin of its own.
    `bins` is at most 10,000.
    """
    bins, (is_positive, p) = checks.bins(bins), checks.forecasts(y, p, positive)
    if strategy == "uniform":
        edges = np.arange(bins + 1) / bins
        lefts = edges[:-1]
        index = (p * bins + 0.5).astype(np.intp)  # the nearest edge: rounding cannot spoil that, unlike the floor
        index -= p < np.append(lefts, np.inf).take(index)
    elif strategy == "quantile":
        lefts = quantile_starts(p, bins)
        edges, index = np.append(lefts, p.max()), lefts[1:].searchsorted(p, side="right")
    elif strategy == "distinct":
        edges, (lefts, index) = None, np.unique(p, return_inverse=True)
    else:
        raise ValueError(f"strategy must be 'uniform', 'quantile' or 'distinct', not {strategy!r}.")

    sums = np.bincount(index, p, len(lefts))
    index *= 2  # one count then serves both classes: bin i's negatives go to 2i, and its positives to 2i + 1
    index += is_positive
    negatives, positives = np.bincount(index, minlength=2 * len(lefts)).reshape(-1, 2).T
    count = negatives + positives
    divisor = np.where(count, count, np.nan)
    forecast, frequency = lefts if strategy == "distinct" else sums / divisor, positives / divisor
    ece = np.nansum(count * abs(frequency - forecast)) / len(p)
    return Reliability(count, forecast, frequency, float(ece), edges)


def calibration_band(table: Reliability, level: float = 0.9) -> tuple[np.ndarray, np.ndarray]:
    """For each bin, the range in which a perfectly calibrated forecaster's frequency would fall (NaN if it is empty).

    The ends are quantiles of Binomial(count, forecast) / count, so the range has probability `level` or more.
    """
    from scipy.stats import binom  # here, because it would nearly double the time of `import patrec_helpers`

    low, high = binom.interval(checks.number(level, "level", 0, 1, strict=True), table.count, table.forecast)
    return low / table.count, high / table.count


def brier(y: ArrayLike, p: ArrayLike, *, positive: Any = None) -> float:
    """The mean squared difference between the forecast and the outcome, 0 or 1."""
    is_positive, p = checks.forecasts(y, p, positive)
    return float(np.mean((p - is_positive) ** 2))


def brier_parts(y: ArrayLike, p: ArrayLike, *, positive: Any = None) -> BrierParts:
    """Split the Brier score by comparing it with two others: after isotonic regression, and of the base rate."""
    is_positive, p = checks.forecasts(y, p, positive)
    _, records, positives = tally(is_positive, p)
    starts, shares = pool(records, positives)
    recalibrated = float((np.add.reduceat(records, starts) * shares * (1 - shares)).sum() / len(p))
    base_rate = float(is_positive.mean())
    uncertainty = base_rate * (1 - base_rate)
    # Neither difference can be negative, except by rounding.
    return BrierParts(max(brier(is_positive, p) - recalibrated, 0.0), max(uncertainty - recalibrated, 0.0), uncertainty)
