"""The reliability table and the ECE of about twenty forecasts."""

from collections.abc import Sequence

import numpy as np

from patrec_helpers import reliability

from .problem import Part, Problem, listed, paragraphs, table


def reliability_table(y: Sequence[int], p: Sequence[float]) -> tuple[np.ndarray, float]:
    bins = reliability(y, p, strategy="distinct")
    return bins.frequency, bins.ece


def propose(rng: np.random.Generator) -> Problem | None:
    forecasts = rng.integers([2, 8, 14], [7, 13, 19]) / 20
    counts = rng.choice([4, 5, 8, 10], 3)
    rainy, days = rng.binomial(counts, forecasts), counts.sum()
    frequency = rainy / counts
    gaps = frequency - forecasts
    if not (18 <= days <= 24 and gaps.min() < -0.01 and gaps.max() > 0.01):
        return None

    order = rng.permutation(days)
    p = np.repeat(forecasts, counts)[order]
    y = np.concatenate([np.arange(n) < wet for n, wet in zip(counts, rainy, strict=True)])[order].astype(int)
    terms = " + ".join(f"{n} × {abs(gap)}" for n, gap in zip(counts, gaps, strict=True))
    halves = np.array_split(np.arange(days), 2)
    return Problem(
        title="A reliability table",
        solve=reliability_table,
        givens={"y": y.tolist(), "p": p.tolist()},
        setting=paragraphs(
            f"A forecaster gave these probabilities of rain on {days} days. An outcome of 1 means that it rained.",
            *(table({"day": half + 1, "forecast": p[half], "outcome": y[half]}) for half in halves),
        ),
        reasoning=table(
            {"forecast": forecasts, "days": counts, "rainy days": rainy, "frequency": frequency, "gap": gaps}
        ),
        questions=[
            Part(
                "frequencies",
                "Frequencies",
                3,
                f"List the frequency of rain after each of the forecasts {listed(forecasts)}, in that order.",
                "Group the days by forecast. A frequency is the bin's rainy days divided by the bin's days.",
                {
                    f"You divided by all {days} days. Divide by the days with that forecast.": rainy / days,
                    "Those are the frequencies of *dry* days. Count the outcomes that are 1.": 1 - frequency,
                },
            ),
            Part(
                "ECE",
                "ECE",
                3,
                "Find the expected calibration error, with one bin for each forecast.",
                f"Weight the size of each gap by its days: ({terms})/{days}.",
                {
                    "You gave the three gaps equal weight. Weight each by its share of the days.": abs(gaps).mean(),
                    "Gaps of opposite sign have cancelled. Take the size of each gap first.": abs(counts @ gaps) / days,
                },
            ),
        ],
        hints=[
            "Take one forecast at a time. On how many days was it given, and on how many of those did it rain?",
            "The ECE is the mean size of the gap between frequency and forecast, with each bin weighted by its days.",
        ],
    )
