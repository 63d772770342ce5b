"""Lesson 04: choosing k, and what it costs."""

from .choosing import error_curves, folds, your_cross_validation
from .cost import beyond_the_cut, distance_counts, timings, tree_cuts, tree_search
from .sketches import forecast_spread, line_and_knn, rounds, true_boundary
from .variability import stiffness, wobble

__all__ = [
    "beyond_the_cut",
    "distance_counts",
    "error_curves",
    "folds",
    "forecast_spread",
    "line_and_knn",
    "rounds",
    "stiffness",
    "timings",
    "tree_cuts",
    "tree_search",
    "true_boundary",
    "wobble",
    "your_cross_validation",
]
