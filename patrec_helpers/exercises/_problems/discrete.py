"""A data distribution that is small enough to write down: two classes, and a feature with four values."""

import numpy as np

from .problem import paragraphs, table

VALUES = range(1, 5)


def distribution(rng: np.random.Generator) -> tuple[float, np.ndarray, np.ndarray, str]:
    """π₁, then P(x | y) and P(x, y) with a row for each class, and the text that states the distribution."""
    prior1 = int(rng.choice([*range(15, 46), *range(55, 86)])) / 100
    likelihood = (1 + rng.multinomial(16, [[0.45, 0.3, 0.15, 0.1], [0.1, 0.15, 0.3, 0.45]])) / 20
    text = paragraphs(
        f"The priors are π₀ = {1 - prior1} and π₁ = {prior1}. Within each class, a feature x has these probabilities.",
        table({"x": VALUES, "class 0": likelihood[0], "class 1": likelihood[1]}),
    )
    return prior1, likelihood, likelihood * [[1 - prior1], [prior1]], text


def joint_working(joint: np.ndarray) -> str:
    return paragraphs(
        "Multiply each row by its prior, to get the joint probabilities.",
        table({"x": VALUES, "P(x, y = 0)": joint[0], "P(x, y = 1)": joint[1]}),
    )
