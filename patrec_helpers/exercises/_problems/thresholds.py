"""The Bayes threshold and the Bayes error of two Gaussians, with equal and with unequal priors."""

import numpy as np
from scipy.special import ndtr

from patrec_helpers import bayes_rule

from .problem import Part, Problem, paragraphs, table

STEP = 0.05  # Of the table of Φ.
PHI_TABLE = table(
    {
        "z": [f"+{STEP * column:.2f}" for column in range(10)],
        **{f"**{z:.2f}**": [f"{ndtr(-z - STEP * column):.4f}" for column in range(10)] for z in np.arange(5) / 2},
    }
)


def thresholds(mu0: float, mu1: float, sigma: float, prior1: float) -> tuple[float, float, float, float]:
    equal = bayes_rule(mu0, sigma, mu1, sigma)
    unequal = bayes_rule(mu0, sigma, mu1, sigma, prior1)
    return equal.thresholds[0], equal.error, unequal.thresholds[0], unequal.error


def propose(rng: np.random.Generator) -> Problem | None:
    mu0, sigma, steps = rng.integers([8, 2, 8], [25, 6, 31]).tolist()
    gap = round(2 * sigma * steps * STEP, 1)  # So that the error for equal priors is in the table.
    prior1 = int(rng.choice([*range(2, 9), *range(12, 19)])) / 20
    prior0, mu1, middle = 1 - prior1, round(mu0 + gap, 1), mu0 + gap / 2
    shift = sigma**2 * np.log(prior0 / prior1) / gap
    t = middle + shift
    z0, z1 = (round(z / sigma / STEP) * STEP for z in (mu0 - t, t - mu1))
    between_entries = abs((mu0 - t) / sigma - z0) > 0.4 * STEP  # Then the nearest entry would be in doubt.
    if min(z0, z1) < -2.4 or t < 5 or between_entries:
        return None

    tail, tail0, tail1 = ndtr(-steps * STEP), round(ndtr(z0), 4), round(ndtr(z1), 4)
    return Problem(
        title="Thresholds and the Bayes error",
        solve=thresholds,
        givens={"mu0": mu0, "mu1": mu1, "sigma": sigma, "prior1": prior1},
        atol=0.002,
        setting=paragraphs(
            f"""
            A feature is Gaussian in each class, with means µ₀ = {mu0} and µ₁ = {mu1}, and with σ = {sigma} in both.
            Use the nearest entry in this table of Φ(−z), where Φ is the standard normal distribution function.
            Add the headings of a row and a column to get z. Φ(z) = 1 − Φ(−z).
            """,
            PHI_TABLE,
        ),
        questions=[
            Part(
                "t_equal",
                "Threshold for equal priors",
                1,
                "Find the threshold of the Bayes classifier when π₀ = π₁.",
                f"With equal priors and equal σ, the densities cross midway: ({mu0} + {mu1})/2.",
            ),
            Part(
                "error_equal",
                "Bayes error for equal priors",
                2,
                "Find its error rate.",
                f"Each mean is {gap / 2} from the threshold, so each class has the error rate Φ(−{gap / 2}/{sigma}).",
                {
                    "You added the two tails. Each must be weighted by its prior, here ½.": 2 * tail,
                    "That is the wrong tail, the probability of being right.": 1 - tail,
                },
            ),
            Part(
                "t",
                "Threshold for unequal priors",
                2,
                f"Find the threshold when π₀ = {prior0} and π₁ = {prior1}.",
                f"""
                The priors move the threshold by σ² ln(π₀/π₁)/(µ₁ − µ₀), towards the rarer class:
                t = {middle} + {sigma**2} × ln({prior0}/{prior1})/{gap}.
                """,
                {
                    "You left the priors out of t. The commoner class gets more of the axis.": middle,
                    "Your threshold moved the wrong way. It moves towards the *rarer* class.": middle - shift,
                    "You used σ where the threshold's shift has σ².": middle + shift / sigma,
                },
            ),
            Part(
                "error",
                "Bayes error for unequal priors",
                3,
                "Find the error rate for these priors.",
                f"""
                Class 0 is misclassified above t, with probability Φ((µ₀ − t)/σ) ≈ Φ({z0}), and class 1 below t, with
                probability Φ((t − µ₁)/σ) ≈ Φ({z1}). With the table, the error is
                {prior0} × {tail0:.4f} + {prior1} × {tail1:.4f} ≈ {prior0 * tail0 + prior1 * tail1:.3f}.
                """,
                {
                    "You averaged the two tails. Weight each by the prior of its class.": (tail0 + tail1) / 2,
                    "The priors have changed places: π₀ weights the tail of class 0.": prior1 * tail0 + prior0 * tail1,
                },
            ),
        ],
        hints=[
            "The threshold is where π₀ p(x|0) = π₁ p(x|1). A class's errors are its tail on the other side of it.",
            "Unequal priors move the threshold from the midpoint by σ² ln(π₀/π₁)/(µ₁ − µ₀).",
            "The error is π₀ Φ((µ₀ − t)/σ) + π₁ Φ((t − µ₁)/σ).",
        ],
    )
