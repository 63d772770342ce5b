"""The squared bias, the variance and the mean squared error of five forecasts at one point."""

from collections.abc import Sequence

import numpy as np

from .problem import Part, Problem, listed, paragraphs, table

SETS = 5


def bias_variance(forecasts: Sequence[float], truth: float) -> tuple[float, float, float]:
    squared_bias, variance = (np.mean(forecasts) - truth) ** 2, np.var(forecasts)
    return float(squared_bias), float(variance), float(squared_bias + variance)


def propose(rng: np.random.Generator) -> Problem | None:
    forecasts, truth = rng.binomial(10, rng.uniform(0.2, 0.8), SETS) / 10, int(rng.integers(10, 91)) / 100
    mean, variance = forecasts.mean(), forecasts.var()
    bias = abs(mean - truth)
    if not (0.035 < bias < 0.3 and variance > 0.005):
        return None

    squares = (forecasts - mean) ** 2
    return Problem(
        title="Bias and variance at one point",
        solve=bias_variance,
        givens={"forecasts": forecasts.tolist(), "truth": truth},
        setting=paragraphs(
            f"""
            At one point, the true probability of class 1 is {truth}. Trained on {SETS} different training sets, 10-NN
            gives these forecasts there. Treat them as the only possible forecasts, all equally likely.
            """,
            table({"training set": range(1, SETS + 1), "forecast": forecasts}),
        ),
        reasoning=f"The mean forecast is {forecasts.sum()}/{SETS} = {mean}.",
        questions=[
            Part(
                "squared_bias",
                "Squared bias",
                2,
                "Find the squared bias of the forecast.",
                f"Compare the mean forecast with the true probability: ({mean} − {truth})².",
                {
                    "That is the size of the bias. Square it.": bias,
                    "That is the mean squared error. For the bias, average the forecasts first.": bias**2 + variance,
                },
            ),
            Part(
                "variance",
                "Variance",
                2,
                "Find its variance.",
                f"Average the squared distances from the mean forecast: ({listed(squares, ' + ')})/{SETS}.",
                {
                    f"These are all the possible forecasts, so divide by {SETS}.": forecasts.var(ddof=1),
                    "That is the standard deviation. The variance is its square.": forecasts.std(),
                },
            ),
            Part(
                "MSE",
                "Mean squared error",
                1,
                "Find its mean squared error, measured from the true probability.",
                f"Add the squared bias and the variance: {bias**2} + {variance}.",
                {"Add the *squared* bias to the variance.": bias + variance},
            ),
        ],
        hints=[
            "Find the mean forecast first. The bias is its distance from the true probability.",
            "The variance compares each forecast with the mean forecast. It does not use the true probability.",
        ],
    )
