"""Data distributions that are known exactly, and experiments that need such a distribution.

Ask each in the same way: `source.posterior(Q)`, `source.bayes_error()` and `balanced_sample(source, n, seed)`.
"""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import expit, ndtr

from ._maths import checks
from ._maths.gaussian_bayes import GaussianBayes
from ._maths.neighbors import KNN
from .conics import stretch
from .datasets import Mixture


class TwoGaussians:
    """One centre for each class, (1, 0) and (0, 1), and independent noise of variance 1 on each coordinate."""

    def sample(self, n_per_class: int = 100, seed: int = 0) -> tuple[np.ndarray, np.ndarray]:
        """Draw `(X, y)`, with class 0 in the first half of the rows."""
        y = np.repeat([0, 1], checks.count(n_per_class, "n_per_class"))
        return np.eye(2)[y] + np.random.default_rng(seed).normal(size=(len(y), 2)), y

    def posterior(self, Q: ArrayLike) -> np.ndarray:
        """The true P(y = 1 | x) for each row of Q."""
        return expit(checks.points(Q, "Q", 2) @ [-1, 1])

    def bayes_error(self) -> float:
        """The lowest error rate that any rule can have. The centres are √2 apart."""
        return float(ndtr(-math.sqrt(2) / 2))


Source = Mixture | TwoGaussians | GaussianBayes


def island() -> Mixture:
    """Class 0 forms a ring. Class 1 lies to its left, but for one centre in twenty, which is inside the ring."""
    middle, angle = np.array([1.5, 0.6]), np.linspace(0, 2 * np.pi, 20, endpoint=False)
    ring = middle + 1.8 * np.column_stack([np.cos(angle), np.sin(angle)])
    mainland = np.column_stack([np.full(19, -2.2), np.linspace(-1.2, 2.4, 19)])
    return Mixture(np.array([ring, [middle, *mainland]]))


def balanced_sample(source: Source, n: int, seed: int = 0) -> tuple[np.ndarray, np.ndarray]:
    """Draw n records in all from two equally likely classes. They alternate, so the first few are balanced too."""
    if isinstance(source, GaussianBayes) and (source.classes_.tolist() != [0, 1] or np.ptp(source.priors)):
        raise ValueError("The source must have two equally likely classes, called 0 and 1.")
    n = checks.count(n, "n")
    X, y = source.sample(max(4 * n, 200), seed)  # plenty of each class, whether this counts one class or both
    pairs = np.stack([X[y == label][: (n + 1) // 2] for label in (0, 1)], axis=1)
    return pairs.reshape(-1, X.shape[1])[:n], np.arange(n) % 2


def error_meter(source: Source) -> Callable[[GaussianBayes | KNN], float]:
    """A function that gives a fitted rule's error rate on new records from a source in the plane.

    That is the Bayes error, plus the gap between the posteriors wherever the rule picks the smaller one.
    """
    X, _ = balanced_sample(source, 100_000, seed=10**6)
    if X.shape[1] != 2:
        raise ValueError(f"The source must have two features, but it has {X.shape[1]}.")
    # The records are pooled into cells, so that a rule is asked at few points and its error is still precise.
    counts, edges = np.histogramdd(X, bins=70)
    cells = counts.nonzero()
    centres = np.column_stack([(edge[i] + edge[i + 1]) / 2 for edge, i in zip(edges, cells, strict=True)])
    shares, lead, best = counts[cells] / len(X), 2 * source.posterior(centres) - 1, source.bayes_error()

    def error(rule: GaussianBayes | KNN) -> float:
        if rule.classes_.tolist() != [0, 1]:
            raise ValueError(f"The rule's classes must be 0 and 1, not {checks.listing(rule.classes_.tolist())}.")
        if isinstance(source, GaussianBayes) and isinstance(rule, GaussianBayes) and rule.priors.all():
            M, B, C = rule.quadratic_form()
            if not M.any():  # A line's error is exact, so that no line seems to beat the best one.
                return source.line_error(B, _threshold(rule) - C)
        return best + float(shares @ (abs(lead) * (rule.predict(centres) != (lead > 0))))

    return error


class LogRatios(NamedTuple):
    """Values of h, in a row for each class; the Bayes threshold; and the prior-weighted share on its wrong side."""

    h: np.ndarray
    threshold: float
    error: float


def simulate_log_ratios(model: GaussianBayes, n_per_class: int, seed: int = 0) -> LogRatios:
    """The log likelihood ratio of random records. A feature keeps its noise when more features are added."""
    if len(model.priors) != 2 or not model.priors.all():
        raise ValueError("The model must have two classes, each with a prior above 0.")
    shape = model.means.shape[1], checks.count(n_per_class, "n_per_class")
    noise = np.random.default_rng(seed).standard_normal(shape).T
    h = np.array([model.log_ratio(model.means[i] + stretch(noise, model.covariances[i])) for i in (0, 1)])
    threshold = _threshold(model)
    return LogRatios(h, threshold, float(model.priors @ [np.mean(h[0] > threshold), np.mean(h[1] <= threshold)]))


def _threshold(model: GaussianBayes) -> float:
    """ln(π₀/π₁), which h must exceed."""
    return math.log(model.priors[0] / model.priors[1])
