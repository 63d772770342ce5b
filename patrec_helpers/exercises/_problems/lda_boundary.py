"""The straight boundary between two Gaussians with the same covariance."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from .plane import INVERSE, covariance, inverse, point
from .problem import Part, Problem


def lda_boundary(mu0: Sequence[int], mu1: Sequence[int], cov: Sequence[Any], prior1: float) -> tuple[Any, ...]:
    B = np.linalg.solve(cov, np.subtract(mu1, mu0))
    C = -B @ np.add(mu0, mu1) / 2
    return B, C, (np.log((1 - prior1) / prior1) - C) / B[1]


def propose(rng: np.random.Generator) -> Problem | None:
    (mu0, mu1), cov, prior1 = rng.integers(-2, 6, (2, 2)), covariance(rng), int(rng.integers(3, 18)) / 20
    gap, middle, level = mu1 - mu0, (mu0 + mu1) / 2, np.log((1 - prior1) / prior1)
    B = np.linalg.solve(cov, gap)
    C = -B @ middle
    if min(*abs(B), abs(C), abs(level - C)) < 0.3:
        return None

    return Problem(
        title="A linear boundary",
        solve=lda_boundary,
        givens={"mu0": mu0.tolist(), "mu1": mu1.tolist(), "cov": cov.tolist(), "prior1": prior1},
        setting=f"""
            Two Gaussian classes have the means µ₀ = {point(mu0)} and µ₁ = {point(mu1)}. Both have the covariance matrix
            Σ = {cov.tolist()}, written row by row. So the log likelihood ratio, ln p(x|1) − ln p(x|0), is linear:
            h(x) = B₁x₁ + B₂x₂ + C.
        """,
        questions=[
            Part(
                "B",
                "Coefficients",
                3,
                "List B₁ and B₂.",
                f"B = Σ⁻¹(µ₁ − µ₀), with Σ⁻¹ = {inverse(cov)} and µ₁ − µ₀ = {point(gap)}.",
                {
                    "That is µ₁ − µ₀. Multiply it by the inverse of Σ.": gap,
                    "You multiplied by Σ. Use its inverse.": cov @ gap,
                    "The sign is wrong: h must grow towards class 1, so use µ₁ − µ₀.": -B,
                },
            ),
            Part(
                "C",
                "Constant",
                2,
                "Find C.",
                f"h is 0 at the midpoint of the means, m = {point(middle)}, so C = −Bᵀm.",
                {
                    "The factor ½ is missing from C. Use the midpoint of the means.": 2 * C,
                    "The priors do not belong in h. They set the level that h must exceed.": C - level,
                },
            ),
            Part(
                "crossing",
                "Crossing point",
                2,
                f"With π₀ = {1 - prior1} and π₁ = {prior1}, at which x₂ does the Bayes boundary cross the line x₁ = 0?",
                f"On the boundary h(x) = ln(π₀/π₁) = {level}. Put x₁ = 0, and solve B₂x₂ + C = {level}.",
                {
                    "That is the boundary for equal priors. Set h equal to ln(π₀/π₁), not to 0.": -C / B[1],
                    "The priors have changed places. The boundary is at h = ln(π₀/π₁).": (-level - C) / B[1],
                },
            ),
        ],
        hints=[
            f"B = Σ⁻¹(µ₁ − µ₀). {INVERSE}",
            "The two densities are equal at the midpoint of the means, so h is 0 there.",
            "The Bayes classifier chooses class 1 where h(x) > ln(π₀/π₁).",
        ],
    )
