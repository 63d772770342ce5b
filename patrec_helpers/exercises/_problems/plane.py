"""Covariance matrices in two dimensions, with small whole entries."""

import numpy as np

from .problem import listed

INVERSE = "The inverse of [[a, b], [b, c]] is [[c, −b], [−b, a]] divided by the determinant, ac − b²."


def covariance(rng: np.random.Generator) -> np.ndarray:
    a, c = rng.integers(2, 7, 2)
    b = rng.choice([-1, 1]) * rng.integers(1, min(a, c))
    return np.array([[a, b], [b, c]])


def determinant(matrix: np.ndarray) -> int:
    return round(np.linalg.det(matrix))


def inverse(matrix: np.ndarray) -> str:
    (a, b), (_, c) = matrix.tolist()
    return f"{[[c, -b], [-b, a]]}/{determinant(matrix)}"


def point(vector: np.ndarray) -> str:
    return f"({listed(vector)})"
