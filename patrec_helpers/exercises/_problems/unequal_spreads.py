"""The two Bayes thresholds of Gaussians with unequal spreads, and the prior at which they vanish."""

from math import exp, log, sqrt

import numpy as np

from .problem import Part, Problem


def log_odds(mu0: int, sigma0: int, mu1: int, sigma1: int, prior1: float) -> list[float]:
    a = 1 / (2 * sigma0**2) - 1 / (2 * sigma1**2)
    b = mu1 / sigma1**2 - mu0 / sigma0**2
    c = mu0**2 / (2 * sigma0**2) - mu1**2 / (2 * sigma1**2) + log(prior1 * sigma0 / ((1 - prior1) * sigma1))
    return [a, b, c]


def unequal_spreads(
    mu0: int, sigma0: int, mu1: int, sigma1: int, prior1: float
) -> tuple[list[float], list[float], float]:
    a, b, c = log_odds(mu0, sigma0, mu1, sigma1, prior1)
    thresholds = sorted((-b + sign * sqrt(b**2 - 4 * a * c)) / (2 * a) for sign in (-1, 1))
    odds = sigma1 / sigma0 * exp((mu1 - mu0) ** 2 / (2 * (sigma1**2 - sigma0**2)))
    return [a, b, c], thresholds, odds / (1 + odds)


def propose(rng: np.random.Generator) -> Problem | None:
    mu0, mu1 = rng.choice(np.arange(-3, 5), 2, replace=False).tolist()
    sigma0, sigma1 = rng.choice(np.arange(1, 6), 2, replace=False).tolist()
    prior1 = int(rng.integers(4, 17)) / 20
    a, b, c = log_odds(mu0, sigma0, mu1, sigma1, prior1)
    # Small coefficients, or roots close together, would magnify a student's rounding.
    if min(abs(b), abs(c)) < 0.1 or b**2 - 4 * a * c < 0.5 * b**2:
        return None
    _, _, limit = unequal_spreads(mu0, sigma0, mu1, sigma1, prior1)
    if not 0.1 < limit < 0.9:
        return None

    return Problem(
        title="Unequal spreads",
        solve=unequal_spreads,
        givens={"mu0": mu0, "sigma0": sigma0, "mu1": mu1, "sigma1": sigma1, "prior1": prior1},
        setting=f"""
            A feature x is Gaussian in each class, with µ₀ = {mu0}, σ₀ = {sigma0} and µ₁ = {mu1}, σ₁ = {sigma1}.
            The priors are π₀ = {1 - prior1} and π₁ = {prior1}.
        """,
        questions=[
            Part(
                "coefficients",
                "Log-odds",
                3,
                "Write ln(P(1|x)/P(0|x)) as ax² + bx + c, and list a, b and c.",
                "Multiply out (x − µ₀)²/(2σ₀²) − (x − µ₁)²/(2σ₁²) + ln(π₁σ₀/(π₀σ₁)), and collect the powers of x.",
                {
                    "Those are the log-odds of class 0. Change all the signs.": [-a, -b, -c],
                    "Each density has a factor 1/σ, which adds ln(σ₀/σ₁) to c.": [a, b, c - log(sigma0 / sigma1)],
                },
            ),
            Part(
                "thresholds",
                "Thresholds",
                2,
                "List the two thresholds of the Bayes classifier, the lower first.",
                f"""
                Solve ax² + bx + c = 0, where b² − 4ac = {b**2 - 4 * a * c}. The narrower class,
                {int(sigma1 < sigma0)}, is chosen between the thresholds.
                """,
                {"The roots have the wrong sign. The formula starts with −b.": np.sort(np.roots([a, -b, c]))},
            ),
            Part(
                "limit",
                "Prior at which they meet",
                2,
                "As π₁ changes, the two thresholds meet and then vanish. At which π₁ do they meet?",
                f"""
                The thresholds meet when (µ₁ − µ₀)² + 2(σ₁² − σ₀²) ln(π₀σ₁/(π₁σ₀)) = 0. That gives
                π₁/π₀ = ({sigma1}/{sigma0}) exp({(mu1 - mu0) ** 2}/({2 * (sigma1**2 - sigma0**2)})) =
                {limit / (1 - limit)}. Divide these odds by 1 + odds.
                """,
                {"That is π₀. Give π₁.": 1 - limit, "Those are the odds π₁/π₀. Give π₁.": limit / (1 - limit)},
            ),
        ],
        hints=[
            "The log-odds are ln(π₁ p(x|1)) − ln(π₀ p(x|0)). The thresholds are where they are 0.",
            "ln p(x|i) = −(x − µᵢ)²/(2σᵢ²) − ln σᵢ + a constant.",
            "There are two thresholds exactly when (µ₁ − µ₀)² + 2(σ₁² − σ₀²) ln(π₀σ₁/(π₁σ₀)) > 0.",
        ],
    )
