"""Lesson 02: the ROC curve of ten records, what a curve does and does not show, and real tumours."""

from .properties import distortion, prevalence, two_classifiers
from .real_data import samples, tumours
from .ten_records import one_strip, one_threshold, pairs, rates, square, step_through, strips, ties, your_roc

__all__ = [
    "distortion",
    "one_strip",
    "one_threshold",
    "pairs",
    "prevalence",
    "rates",
    "samples",
    "square",
    "step_through",
    "strips",
    "ties",
    "tumours",
    "two_classifiers",
    "your_roc",
]
