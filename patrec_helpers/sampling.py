"""Simulated records, i.i.d. or under dataset shift, and what a sample tells about a classifier's error."""

import numpy as np
from numpy.typing import ArrayLike

from ._maths import checks, tables
from ._maths.bayes_1d import gaussian_density
from ._maths.search import Search
from ._maths.ties import Points

MEANS = (0, 2)
"""Of the two classes that `draw_records` draws from. Both are normal, with standard deviation 1."""


def draw_records(n: int, prior1: float = 0.3, seed: int = 0) -> tuple[np.ndarray, np.ndarray]:
    """Draw n i.i.d. records (x, y): each class from the prior, then x from that class's density."""
    n, rng = checks.count(n, "n"), np.random.default_rng(seed)
    y = (rng.random(n) < checks.number(prior1, "prior1", 0, 1)).astype(int)
    return rng.normal(np.take(MEANS, y), 1), y


def expected_counts(x: ArrayLike, width: float, n: int, prior1: float = 0.3) -> np.ndarray:
    """About how many of n records fall into a narrow bin of this width around each x, with a row for each class."""
    prior1 = checks.number(prior1, "prior1", 0, 1)
    scale = checks.count(n, "n") * checks.number(width, "width", 0, strict=True)
    priors = 1 - prior1, prior1
    return scale * np.array([prior * gaussian_density(x, mean, 1) for prior, mean in zip(priors, MEANS, strict=True)])


def running_errors(sets: int, n: int, threshold: float, prior1: float = 0.3, seed: int = 0) -> np.ndarray:
    """Test "say class 1 above the threshold" on several test sets of n i.i.d. records.

    result[s, i] is the error rate on the first i + 1 records of set s.
    """
    x, y = draw_records(checks.count(sets, "sets") * checks.count(n, "n"), prior1, seed)
    wrong = (x > checks.number(threshold, "threshold")) != y
    return wrong.reshape(sets, n).cumsum(axis=1) / np.arange(1, n + 1)


def drifting_records(drift: float, seed: int = 0) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """A year's records (X, y, month) in time order, 100 in each of the months 1 to 12.

    The classes are equally likely round clouds of standard deviation 1, with class 1 three units above class 0.
    Over the year both move `drift` units, up and to the right.
    """
    rng, month = np.random.default_rng(seed), np.repeat(np.arange(1, 13), 100)
    y = rng.integers(2, size=len(month))
    travelled = np.linspace(0, checks.number(drift, "drift"), len(month))
    return rng.normal(np.outer(y, (0, 3)) + np.outer(travelled, (0.8, 0.6)), 1), y, month


def standard_error(error: ArrayLike, n: int) -> np.ndarray:
    """The standard deviation of an error rate that is measured on n i.i.d. records."""
    error = checks.probabilities(error, "error")
    return np.sqrt(error * (1 - error) / checks.count(n, "n"))


def error_interval(error: ArrayLike, n: int) -> tuple[np.ndarray, np.ndarray]:
    """The error rate minus and plus two standard errors. With few mistakes, the lower end can be below 0."""
    error = checks.probabilities(error, "error")
    reach = 2 * standard_error(error, n)
    return error - reach, error + reach


def nearest_in_other_folds(X: ArrayLike, folds: ArrayLike) -> np.ndarray:
    """For each record, the row of the nearest record outside its fold: the one that 1-NN copies in cross-validation."""
    records = Points.of(X, "X")
    tables.same_order(X=X, folds=folds)
    nearest = np.empty(len(records), dtype=int)
    for held in checks.held_out(records, folds):
        others = np.flatnonzero(~held)
        _, found = Search(records[others], np.zeros_like(others), "euclidean").records(records[held], 1)
        nearest[held] = others[found[:, 0]]
    return nearest
