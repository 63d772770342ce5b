"""Lesson 06: from densities to the posterior, the Bayes thresholds, and the area of the error."""

from .samples import knn_limits, penguins
from .steps import beat_bayes, bell, three_steps
from .stills import densities, overlap, parts, tails
from .thresholds import error_area, two_or_none, your_thresholds

__all__ = [
    "beat_bayes",
    "bell",
    "densities",
    "error_area",
    "knn_limits",
    "overlap",
    "parts",
    "penguins",
    "tails",
    "three_steps",
    "two_or_none",
    "your_thresholds",
]
