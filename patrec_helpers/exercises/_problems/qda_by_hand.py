"""Two Mahalanobis distances, the log likelihood ratio and the posterior at one point."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from scipy.special import expit

from .plane import INVERSE, covariance, determinant, inverse, point
from .problem import Part, Problem, paragraphs, table


def qda_by_hand(means: Sequence[Any], covariances: Sequence[Any], prior1: float, x: Sequence[int]) -> tuple[Any, ...]:
    q0, q1 = (v @ np.linalg.solve(cov, v) for v, cov in zip(np.subtract(x, means), covariances, strict=True))
    h = (q0 - q1) / 2 + np.log(np.linalg.det(covariances[0]) / np.linalg.det(covariances[1])) / 2
    odds = np.exp(h) * prior1 / (1 - prior1)
    return q0, q1, h, odds / (1 + odds)


def propose(rng: np.random.Generator) -> Problem | None:
    means, x = rng.integers(0, 6, (2, 2)), rng.integers(0, 6, 2)
    covariances, prior1 = np.array([covariance(rng), covariance(rng)]), int(rng.integers(3, 18)) / 20
    steps = x - means
    if not steps.all() or (means[0] == means[1]).all():
        return None
    givens: dict[str, Any] = {"means": means.tolist(), "covariances": covariances.tolist()}
    givens |= {"prior1": prior1, "x": x.tolist()}
    q0, q1, h, _ = qda_by_hand(**givens)
    if not (0.3 < abs(h) < 2.5 and max(q0, q1) < 10):
        return None

    log_prior, half = np.log(prior1 / (1 - prior1)), (q0 - q1) / 2
    distances = [
        Part(
            f"q{i}",
            f"Squared distance from class {i}",
            2,
            f"Find q{sub}, the squared Mahalanobis distance of x from µ{sub}.",
            f"With v = x − µ{sub} = {point(v)} and Σ{sub}⁻¹ = {inverse(cov)}, work out vᵀΣ{sub}⁻¹v.",
            {
                f"You used Σ{sub}, where the distance has its inverse.": v @ cov @ v,
                f"In the inverse of Σ{sub}, the entries off the diagonal change sign.": (
                    v @ np.linalg.solve(cov * [[1, -1], [-1, 1]], v)
                ),
            },
        )
        for i, (sub, v, cov) in enumerate(zip("₀₁", steps, covariances, strict=True))
    ]
    return Problem(
        title="Two Gaussians at one point",
        solve=qda_by_hand,
        givens=givens,
        setting=paragraphs(
            f"Two classes are Gaussian, and a record has x = {point(x)}. Matrices are written row by row.",
            table(
                {
                    "class": [0, 1],
                    "prior": [1 - prior1, prior1],
                    "mean µ": map(point, means),
                    "covariance Σ": covariances.tolist(),
                }
            ),
        ),
        questions=[
            *distances,
            Part(
                "h",
                "Log likelihood ratio",
                2,
                "Find h(x) = ln p(x|1) − ln p(x|0).",
                f"""
                ½(q₀ − q₁) + ½ ln(|Σ₀|/|Σ₁|) =
                {half} + ½ ln({determinant(covariances[0])}/{determinant(covariances[1])}).
                """,
                {
                    "The term ½ ln(|Σ₀|/|Σ₁|) is missing. It is 0 only when the determinants are equal.": half,
                    "The ratio of the determinants is upside down. A wider class has a lower density.": 2 * half - h,
                    "The priors do not belong in h.": h + log_prior,
                },
            ),
            Part(
                "posterior",
                "Posterior",
                1,
                "Find the probability of class 1 at x.",
                f"The log-odds are z = h + ln(π₁/π₀) = {h + log_prior}, and the posterior is 1/(1 + exp(−z)).",
                {
                    "You left the priors out of the posterior.": expit(h),
                    "The priors have changed places. Add ln(π₁/π₀) to h.": expit(h - log_prior),
                },
            ),
        ],
        hints=[
            f"q = (x − µ)ᵀΣ⁻¹(x − µ). {INVERSE}",
            "h = ½(q₀ − q₁) + ½ ln(|Σ₀|/|Σ₁|). The posterior odds are exp(h) × π₁/π₀.",
        ],
    )
