"""When to take the umbrella, what that costs, and the Brier score and log loss of six forecasts."""

from collections.abc import Sequence

import numpy as np

from .problem import Part, Problem, listed, paragraphs, table

DAYS = 6


def forecast_scores(y: Sequence[int], p: Sequence[float], cost: int, loss: int) -> tuple[float, int, float, float]:
    rain, forecast = np.array(y), np.array(p)
    total = np.where(forecast > cost / loss, cost, loss * rain).sum()
    log_loss = -np.log(np.where(rain, forecast, 1 - forecast)).mean()
    return cost / loss, total, np.mean((forecast - rain) ** 2), log_loss


def propose(rng: np.random.Generator) -> Problem | None:
    p = rng.choice(np.arange(1, 20), DAYS, replace=False) / 20
    y = rng.binomial(1, p)
    cost, loss = rng.integers([2, 10], [30, 61]).tolist()
    taken = p > cost / loss
    if not (2 <= taken.sum() <= 4 and 2 <= y.sum() <= 4 and abs(p - cost / loss).min() > 0.01):
        return None

    paid, given = np.where(taken, cost, loss * y), np.where(y, p, 1 - p)
    squares, logs = (p - y) ** 2, -np.log(given)
    return Problem(
        title="Using and scoring forecasts",
        solve=forecast_scores,
        givens={"y": y.tolist(), "p": p.tolist(), "cost": cost, "loss": loss},
        setting=paragraphs(
            f"""
            Taking an umbrella costs {cost}, whatever the weather. Rain without an umbrella costs {loss}. Here are
            {DAYS} forecasts of rain. An outcome of 1 means that it rained.
            """,
            table({"day": range(1, DAYS + 1), "forecast": p, "outcome": y}),
        ),
        questions=[
            Part(
                "threshold",
                "Threshold",
                1,
                "If the forecasts are calibrated, above which forecast should you take the umbrella?",
                f"At a forecast p, going without costs {loss}p on average. That exceeds {cost} when p > {cost}/{loss}.",
                {
                    "You pay for the umbrella on rainy days too, so the divisor is the loss alone.": cost
                    / (cost + loss),
                    "The fraction is upside down. A threshold on a probability is at most 1.": loss / cost,
                },
            ),
            Part(
                "total",
                "Total cost",
                2,
                f"What does that rule cost you on these {DAYS} days together?",
                f"You take the umbrella on days {listed(np.flatnonzero(taken) + 1)}, and pay {listed(paid, ' + ')}.",
                {"Rain adds no cost on a day when you have the umbrella.": cost * taken.sum() + loss * y.sum()},
            ),
            Part(
                "Brier",
                "Brier score",
                2,
                "Find the Brier score of the forecasts.",
                f"Average (forecast − outcome)²: ({listed(squares, ' + ')})/{DAYS}.",
                {
                    "That is the sum of the squares. The Brier score is their mean.": squares.sum(),
                    "Square each difference before you average.": abs(p - y).mean(),
                },
            ),
            Part(
                "log_loss",
                "Log loss",
                2,
                "Find their mean log loss, with natural logarithms.",
                f"The probabilities given to what happened are {listed(given)}. Average −ln of them.",
                {
                    "On a dry day, take the logarithm of 1 − forecast.": -np.log(p).mean(),
                    "You used the logarithm to base 10. Use ln.": logs.mean() / np.log(10),
                },
            ),
        ],
        hints=[
            "Compare the cost of the umbrella with the expected cost of going without it.",
            "The Brier score is the mean of (forecast − outcome)².",
            "The log loss is the mean of −ln(the probability that was given to what happened).",
        ],
    )
