"""A test error with its standard error and interval, and the size of test that a narrower interval needs."""

from math import ceil, sqrt

import numpy as np

from .problem import Part, Problem


def error_interval(n: int, wrong: int, margin: float) -> tuple[float, list[float], float]:
    error = wrong / n
    se = sqrt(error * (1 - error) / n)
    return se, [error - 2 * se, error + 2 * se], n * (2 * se / margin) ** 2


def propose(rng: np.random.Generator) -> Problem | None:
    n = int(rng.choice([100, 125, 200, 250, 400, 500, 800, 1000]))
    wrong, margin = int(rng.integers(20, int(0.35 * n))), int(rng.choice([5, 10, 15, 20])) / 1000
    se, _, needed = error_interval(n, wrong, margin)
    # From 500 on, rounding up is within the checker's tolerance. But a whole number would have to be given exactly.
    if se < 0.01 or needed < max(600, 2 * n) or abs(needed - round(needed)) < 0.01:
        return None

    error = wrong / n
    return Problem(
        title="A test error and its interval",
        solve=error_interval,
        givens={"n": n, "wrong": wrong, "margin": margin},
        setting=f"""
            A classifier is wrong on {wrong} of {n:,} test records. They are i.i.d., and played no part in its training.
            For a 95% interval, use ± 2 standard errors.
        """,
        reasoning=f"The test error is {wrong}/{n} = {error}.",
        questions=[
            Part(
                "SE",
                "Standard error",
                2,
                "Estimate the standard error of the test error rate.",
                f"√({error} × {1 - error}/{n}).",
                {
                    "That is the variance. Take its square root.": se**2,
                    "That is the standard deviation for one record. Divide by n under the root.": se * sqrt(n),
                    "The factor 1 − error is missing under the root.": sqrt(error / n),
                },
            ),
            Part(
                "interval",
                "Interval",
                2,
                "List the ends of the approximate 95% interval for the generalization error, the lower first.",
                f"{error} ± 2 × {se}.",
                {"That is ± 1 standard error, which gives about 68%. Use ± 2.": [error - se, error + se]},
            ),
            Part(
                "needed",
                "Records needed",
                2,
                f"At the same error rate, about how many test records would narrow the interval to ± {margin}?",
                f"""
                Solve 2 √({error} × {1 - error}/n) = {margin}: n = 4 × {error} × {1 - error}/{margin}².
                In whole records that is {ceil(round(needed, 6))}.
                """,
                {
                    "The width falls as 1/√n, so half the width needs *four* times the records.": n * 2 * se / margin,
                    "That makes *one* standard error equal to the margin. The interval uses two.": needed / 4,
                },
            ),
        ],
        hints=[
            "With a test error e on n records, the standard error is √(e(1 − e)/n).",
            "The interval is e ± 2 standard errors. For the last part, set 2 standard errors equal to the margin.",
        ],
    )
