"""Three distances between two records, and one of them after standardizing."""

from collections.abc import Sequence

import numpy as np

from .problem import Part, Problem, listed, paragraphs, table


def distances(u: Sequence[int], v: Sequence[int], spread: Sequence[int]) -> tuple[int, float, int, float]:
    gaps = np.abs(np.subtract(u, v))
    return gaps.sum(), np.sqrt(np.sum(gaps**2)), gaps.max(), np.sqrt(np.sum((gaps / spread) ** 2))


def propose(rng: np.random.Generator) -> Problem | None:
    spread = rng.choice([2, 4, 5, 10, 20, 25], 3, replace=False)
    u, v = rng.integers(10, 10 + 4 * spread, (2, 3))
    steps = u - v
    if not (steps.all() and steps.min() < 0 < steps.max()):
        return None

    gaps = abs(steps)
    return Problem(
        title="Distances and scale",
        solve=distances,
        givens={"u": u.tolist(), "v": v.tolist(), "spread": spread.tolist()},
        setting=paragraphs(
            "Records u and v have three features. The last row has each feature's spread in the training set.",
            table({"feature": ["x₁", "x₂", "x₃"], "u": u, "v": v, "standard deviation": spread}),
        ),
        reasoning=f"The differences u − v are {listed(steps)}.",
        questions=[
            Part(
                "Manhattan",
                "Manhattan distance",
                1,
                "Find the Manhattan distance between u and v.",
                f"Add the sizes of the differences: {listed(gaps, ' + ')}.",
                {"Differences of opposite sign have cancelled. Take the size of each first.": abs(steps.sum())},
            ),
            Part(
                "Euclidean",
                "Euclidean distance",
                1,
                "Find their Euclidean distance.",
                f"√({listed(gaps**2, ' + ')}).",
                {"That is the squared distance. Take its square root.": gaps @ gaps},
            ),
            Part(
                "Chebyshev",
                "Chebyshev distance",
                1,
                "Find their Chebyshev distance.",
                "Take the largest size of a difference.",
                {"That is the smallest difference. The Chebyshev distance is the largest.": gaps.min()},
            ),
            Part(
                "standardized",
                "Distance after standardizing",
                2,
                "Find their Euclidean distance after each feature is standardized.",
                f"""
                The means cancel, so divide each difference by its standard deviation:
                √({listed(gaps / spread, "² + ")}²).
                """,
                {
                    "Divide by the standard deviation *before* you square.": np.sqrt(np.sum(gaps**2 / spread)),
                    "That is the Manhattan distance of the standardized records.": np.sum(gaps / spread),
                },
            ),
        ],
        hints=[
            "Start with the three differences. Manhattan adds their sizes, and Chebyshev takes the largest.",
            "Standardizing subtracts the mean and divides by the standard deviation. The mean cancels in u − v.",
        ],
    )
