"""The Bayes classifier for Gaussian classes, in any number of dimensions."""

import math
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import softmax

from . import checks, tables
from .bayes_1d import interval_rule

SINGULAR = 1e-12  # for the smallest eigenvalue of the correlation matrix, so that units do not matter
CURE = "Drop the feature, or use estimate(..., ridge=...) or estimate(..., shared=True)."


class GaussianBayes:
    """Gaussian classes with known means, covariances and priors (equal by default).

    The classes are called 0, 1, … unless `classes` names them. With one feature, `means` and `covariances` may be
    flat lists of means and variances.
    """

    def __init__(
        self,
        means: ArrayLike,
        covariances: ArrayLike,
        priors: ArrayLike | None = None,
        *,
        classes: ArrayLike | None = None,
    ) -> None:
        self.means, self._names = checks.points(means, "means").copy(), tables.feature_names(means)
        count, d = self.means.shape
        self.classes_ = np.arange(count) if classes is None else np.array(classes)
        if self.classes_.shape != (count,) or len(set(self.classes_.tolist())) < count:
            raise ValueError(f"classes must name each of the {count} classes once.")
        priors = _in_class_order(priors, means, self.classes_.tolist())
        self.priors = np.full(count, 1 / count) if priors is None else checks.probabilities(priors, "priors")
        if self.priors.shape != (count,) or abs(self.priors.sum() - 1) > 1e-6:
            raise ValueError(f"priors must be {count} numbers, one per class, that sum to 1, not {self.priors}.")
        self.priors = self.priors / self.priors.sum()

        given = checks.finite(covariances, "covariances")
        if given.shape != (count, d, d) and not (d == 1 and given.size == count):
            raise ValueError(f"covariances must be {count} matrices of {d} × {d}, but its shape is {given.shape}.")
        self.covariances = given.reshape(count, d, d).copy()
        factors = [_factor(*pair) for pair in zip(self.covariances, self.classes_.tolist(), strict=True)]
        self._roots, self._whiteners, self._log_dets = (np.array(part) for part in zip(*factors, strict=True))
        for parameter in self.means, self.covariances, self.priors:
            parameter.flags.writeable = False  # the factors would not follow a change

    def __repr__(self) -> str:
        return (
            f"GaussianBayes(means={self.means!r}, covariances={self.covariances!r}, priors={self.priors!r}, "
            f"classes={self.classes_!r})"
        )

    @classmethod
    def estimate(cls, X: ArrayLike, y: ArrayLike, *, shared: bool = False, ridge: float = 0.0) -> "GaussianBayes":
        """Maximum-likelihood estimates. `shared` pools the covariances, and `ridge` is added to their diagonal."""
        table = checks.points(X, "X")
        classes, codes = checks.training(X, table, y)
        ridge = checks.number(ridge, "ridge", 0)
        means, covariances = [], []
        for code in range(len(classes)):
            members = table.compress(codes == code, axis=0)
            # Measured from one of its own values, a constant feature has a variance of exactly 0.
            deviations = np.subtract(members.T, members[:1].T, order="C")
            offset = deviations.mean(axis=1)
            deviations -= offset[:, None]
            means.append(members[0] + offset)
            covariances.append(deviations @ deviations.T / len(members))
        priors = np.bincount(codes) / len(codes)
        if shared:
            covariances = [np.average(covariances, axis=0, weights=priors)] * len(classes)
        model = cls(np.array(means), np.array(covariances) + ridge * np.eye(table.shape[1]), priors, classes=classes)
        model._names = tables.feature_names(X)
        return model

    def log_density(self, Q: ArrayLike) -> np.ndarray:
        """ln p(x | class), with a row for each point and a column for each class."""
        Q = tables.by_name(Q, self._names, "Q")
        features = checks.points(Q, "Q", self.means.shape[1]).T  # NumPy is quickest along long rows
        result = np.empty((len(self.means), features.shape[1]))
        for row, mean, whitener, log_det in zip(result, self.means, self._whiteners, self._log_dets, strict=True):
            z = whitener @ np.subtract(features, mean[:, None], order="C")
            row[:] = -(np.einsum("ij,ij->j", z, z) + (log_det + len(mean) * math.log(2 * math.pi))) / 2
        return result.T

    def predict_proba(self, Q: ArrayLike) -> np.ndarray:
        """The posteriors, with a row for each point and a column for each class."""
        return softmax(self._log_joint(Q), axis=1)

    def predict(self, Q: ArrayLike) -> np.ndarray:
        """The class with the largest posterior. A tie goes to the first of `classes_`."""
        return self.classes_[self._log_joint(Q).argmax(axis=1)]

    def margins(self, Q: ArrayLike) -> np.ndarray:
        """Each class's log posterior minus the largest of the others'. It is positive where that class wins."""
        scores = self._log_joint(Q).T
        others = [np.delete(scores, code, axis=0).max(axis=0, initial=-np.inf) for code in range(len(scores))]
        return (scores - others).T

    def sample(self, n: int, seed: int | np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
        """Draw n records (X, y): first a class from the priors, then a point from that class's density."""
        rng = np.random.default_rng(seed)
        codes = rng.choice(len(self.priors), size=checks.count(n, "n"), p=self.priors)
        X = rng.standard_normal((len(codes), self.means.shape[1]))
        for code, (mean, root) in enumerate(zip(self.means, self._roots, strict=True)):
            X[codes == code] = mean + X[codes == code] @ root.T
        return X, self.classes_[codes]

    def posterior(self, Q: ArrayLike) -> np.ndarray:
        """P(y = 1 | x) at each point: the second column of `predict_proba`."""
        self._need_two_classes("posterior")
        return self.predict_proba(Q)[:, 1]

    def log_ratio(self, Q: ArrayLike) -> np.ndarray:
        """h(x) = ln p(x | 1) − ln p(x | 0) at each point. The priors play no part."""
        self._need_two_classes("log_ratio")
        log_density = self.log_density(Q)
        return log_density[:, 1] - log_density[:, 0]

    def quadratic_form(self) -> tuple[np.ndarray, np.ndarray, float]:
        """(M, B, C) such that h(x) = xᵀMx + Bᵀx + C. The priors play no part."""
        self._need_two_classes("quadratic_form")
        inverse0, inverse1 = (whitener.T @ whitener for whitener in self._whiteners)
        mu0, mu1 = self.means
        return (inverse0 - inverse1) / 2, inverse1 @ mu1 - inverse0 @ mu0, float(self.log_ratio(0 * mu0)[0])

    def line_error(self, normal: ArrayLike, position: float) -> float:
        """The exact error rate of the rule "class 1 where normal · x > position", on records from this model."""
        self._need_two_classes("line_error")
        normal, position = checks.finite(normal, "normal"), checks.number(position, "position")
        if normal.shape != self.means.shape[1:]:
            raise ValueError(f"normal must have {self.means.shape[1]} number(s), but its shape is {normal.shape}.")
        if not normal.any():  # the same decision everywhere
            return float(self.priors[0 if position < 0 else 1])
        (mu0, mu1), (sigma0, sigma1) = self.means @ normal, np.sqrt(self.covariances @ normal @ normal)
        return interval_rule(mu0, sigma0, mu1, sigma1, self.priors[1], thresholds=[position], decisions=[0, 1]).error

    def bhattacharyya_bound(self) -> float:
        """An upper bound on the Bayes error: the integral of √(π₀p₀ · π₁p₁)."""
        self._need_two_classes("bhattacharyya_bound")
        return math.exp(self._log_overlap(np.array([0.5]))[0]) if self.priors.all() else 0.0

    def bayes_error(self) -> float:
        """The error rate of the Bayes classifier, to within 1e-6.

        It equals (1/π) ∫₀^∞ Re m(½ + it) / (¼ + t²) dt, where m(s) = ∫ (π₀p₀)ˢ (π₁p₁)¹⁻ˢ dx.
        """
        self._need_two_classes("bayes_error")
        if not self.priors.all():
            return 0.0
        # For similar classes the integrand oscillates and dies away slowly, but its logarithm is always smooth.
        # So the steps can grow with t, here as far as 10¹⁰, provided that each is integrated as an exponential.
        t = np.sinh(np.linspace(0, 24, 1537)) / 2
        log_integrand = self._log_overlap(0.5 + 1j * t) - np.log(0.25 + t**2)
        fine, coarse = _integrate_exp(t, log_integrand), _integrate_exp(t[::2], log_integrand[::2])
        error = (4 * fine - coarse) / 3 / math.pi  # doubling the steps quadruples the leading error, which cancels
        return min(max(error, 0.0), float(self.priors.min()))

    def _log_joint(self, Q: ArrayLike) -> np.ndarray:
        with np.errstate(divide="ignore"):  # a prior may be 0
            return self.log_density(Q) + np.log(self.priors)

    def _log_overlap(self, s: np.ndarray) -> np.ndarray:
        """ln m(s), found on axes along which class 0 is standard and class 1 has independent features too."""
        axes, spreads, _ = np.linalg.svd(self._whiteners[0] @ self._roots[1])
        shifts = axes.T @ self._whiteners[0] @ (self.means[1] - self.means[0])
        result = s * math.log(self.priors[0]) + (1 - s) * math.log(self.priors[1])
        for spread, shift in zip(spreads, shifts, strict=True):
            blend = 1 + s * (spread**2 - 1)
            result += s * math.log(spread) - np.log(blend) / 2 - s * (1 - s) * shift**2 / (2 * blend)
        return result

    def _need_two_classes(self, method: str) -> None:
        if len(self.classes_) != 2:
            raise ValueError(f"{method} needs exactly two classes, but this model has {len(self.classes_)}.")


def _in_class_order(priors: Any, means: ArrayLike, classes: list) -> Any:
    """Priors in a pandas column go by their index: `value_counts` lists the commonest class first."""
    tables.same_order(means=means, priors=priors)
    by_index = hasattr(priors, "iloc") and not hasattr(means, "iloc") and set(priors.index) == set(classes)
    return [priors.to_dict()[label] for label in classes] if by_index and len(priors) == len(classes) else priors


def _factor(covariance: np.ndarray, label: object) -> tuple[np.ndarray, np.ndarray, float]:
    """Check a covariance Σ, and return R with RRᵀ = Σ, the inverse of R, and ln |Σ|."""
    subject = f"The covariance of class {label!r}"
    variances = covariance.diagonal()
    if variances.min() < 0:
        raise ValueError(f"{subject} is not positive definite: feature {variances.argmin()} has a negative variance.")
    if variances.min() == 0:
        raise ValueError(f"{subject} is singular: feature {variances.argmin()} does not vary. {CURE}")
    spreads = np.sqrt(variances)
    correlation = covariance / spreads / spreads[:, None]
    if abs(correlation - correlation.T).max() > 1e-6:
        raise ValueError(f"{subject} is not symmetric: entry [i][j] must equal entry [j][i].")
    smallest = np.linalg.eigvalsh(correlation)[0]
    if smallest < -SINGULAR:
        raise ValueError(f"{subject} is not positive definite: no data could have these correlations.")
    if smallest < SINGULAR:
        raise ValueError(
            f"{subject} is singular: a feature is a linear combination of others, "
            f"as one always is without more records than features. {CURE}"
        )
    root = np.linalg.cholesky(correlation)
    return spreads[:, None] * root, np.linalg.inv(root) / spreads, 2 * np.log(spreads * root.diagonal()).sum()


def _integrate_exp(t: np.ndarray, g: np.ndarray) -> float:
    """The real part of ∫ exp(g) dt, exact if g is linear between the given values of t."""
    return float((np.diff(t) * np.diff(np.exp(g)) / np.diff(g)).real.sum())
