"""The effective number of parameters of kNN, and the time that a query takes."""

import numpy as np

from .problem import Part, Problem


def query_cost(n: int, d: int, k: int, speed: int, limit: int) -> tuple[float, float, float]:
    per_millisecond = 1000 * speed
    return n / k, n * d / per_millisecond, limit * per_millisecond / d


def propose(rng: np.random.Generator) -> Problem | None:
    n, d, speed, limit = (rng.integers([20, 4, 2, 1], [200, 50, 21, 11]) * [1000, 2, 10, 5]).tolist()
    k = int(rng.choice([3, 5, 7, 9, 15, 25]))
    _, time, largest = query_cost(n, d, k, speed, limit)
    if n % k or largest % 1 or not limit < time < 1000:
        return None

    return Problem(
        title="What kNN costs",
        solve=query_cost,
        givens={"n": n, "d": d, "k": k, "speed": speed, "limit": limit},
        setting=f"""
            A kNN classifier with k = {k} has N = {n:,} training records and d = {d} features. It has no index, so it
            measures the distance to every record. One feature of one record takes one step, and the computer does
            {speed} million steps a second. Ignore all other work.
        """,
        questions=[
            Part(
                "parameters",
                "Effective parameters",
                1,
                "What is the classifier's effective number of parameters?",
                f"N/k = {n:,}/{k}.",
                {"A larger k makes the rule *less* flexible. Divide N by k.": n * k},
            ),
            Part(
                "time",
                "Time for a query",
                2,
                "How many milliseconds does one query take?",
                f"It takes N × d = {n * d:,} steps, at {1000 * speed:,} steps a millisecond.",
                {
                    "One set of distances serves all k neighbours, so do not multiply by k.": time * k,
                    "Each distance takes d steps, not one.": time / d,
                    "That is in seconds. Give milliseconds.": time / 1000,
                },
            ),
            Part(
                "largest",
                "Largest training set",
                2,
                f"What is the largest N for which a query takes at most {limit} milliseconds?",
                f"There is time for {limit} × {1000 * speed:,} steps, and each record takes {d}.",
                {"That is the number of steps. Each record takes d of them.": largest * d},
            ),
        ],
        hints=[
            "The training set holds about N/k separate neighbourhoods, and kNN fits one value in each.",
            "A query takes N × d steps, whatever k is. A second has 1,000 milliseconds.",
        ],
    )
