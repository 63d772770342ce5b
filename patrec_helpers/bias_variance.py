"""The least-squares line, to compare with kNN, and the bias and variance of a learned forecast."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike

from ._maths import checks, tables
from ._maths.neighbors import knn_shares


def line_forecast(X: ArrayLike, y: ArrayLike, Q: ArrayLike) -> np.ndarray:
    """Fit b + w·x to the classes 0 and 1 by least squares, and give its value at each row of Q, clipped to [0, 1]."""
    table, is_1 = checks.points(X, "X"), checks.positives(y, None)
    checks.training(X, table, y)
    Q, centre = checks.points(tables.by_name(Q, tables.feature_names(X), "Q"), "Q", table.shape[1]), table.mean(0)
    w = np.linalg.lstsq(table - centre, is_1 - is_1.mean())[0]  # the best plane passes through the means
    return (is_1.mean() + (Q - centre) @ w).clip(0, 1)


def forecasts_by_rule(samples: Iterable[tuple[ArrayLike, ArrayLike]], Q: ArrayLike, ks: Iterable[int]) -> np.ndarray:
    """Train kNN for each k, and then the line, on each sample (X, y) of the classes 0 and 1.

    result[r, s, i] is the forecast of rule r at Q[i] after training on sample s. The last rule is the line.
    """
    sizes, forecasts = checks.ks(ks), []
    for X, y in samples:
        line, is_1 = line_forecast(X, y, Q), checks.positives(y, None)
        # The last column belongs to the highest class in the sample, which is class 0 if there is no other.
        forecasts.append([*knn_shares(X, is_1, Q, sizes)[:, :, -1] * is_1.any(), line])
    if not forecasts:
        raise ValueError("samples is empty; it must hold at least one pair (X, y).")
    return np.stack(forecasts, axis=1)


def disagreement(first: ArrayLike, second: ArrayLike) -> float:
    """The share of the points at which two forecasts give different classes, if we say class 1 above ½."""
    first = checks.column(checks.probabilities(first, "first"), "first")
    second = checks.column(checks.probabilities(second, "second"), "second")
    checks.same_length(first=first, second=second)
    return float(np.mean((first > 0.5) != (second > 0.5)))


def bias_and_variance(forecasts: ArrayLike, truth: ArrayLike) -> tuple[float, float]:
    """Estimate the squared bias and the variance, each averaged over the points. Their sum is the mean squared error.

    `forecasts[s, i]` is the forecast at point i after training on random sample s, and `truth[i]` the true probability
    there. The mean of S forecasts is itself noisy: its squared error is the squared bias plus variance / S, on average.
    That noise is not counted as bias.
    """
    forecasts, truth = _compared(forecasts, truth)
    if len(forecasts) < 2:
        raise ValueError("forecasts must have rows for at least two samples, or bias cannot be told from variance.")
    mse = float(np.mean((forecasts - truth) ** 2))
    variance = min(float(forecasts.var(axis=0, ddof=1).mean()), mse)  # a squared bias is never negative
    return mse - variance, variance


def expected_error(forecasts: ArrayLike, truth: ArrayLike) -> float:
    """The chance of a mistake if we say class 1 above ½, averaged over the same samples and points."""
    forecasts, truth = _compared(forecasts, truth)
    return float(np.where(forecasts > 0.5, 1 - truth, truth).mean())


def _compared(forecasts: ArrayLike, truth: ArrayLike) -> tuple[np.ndarray, np.ndarray]:
    forecasts = checks.finite(forecasts, "forecasts")
    truth = checks.column(checks.probabilities(truth, "truth"), "truth")
    if forecasts.shape[1:] != truth.shape:
        raise ValueError(
            f"forecasts must have a row for each sample and {len(truth):,} columns, but its shape is {forecasts.shape}."
        )
    return forecasts, truth
