"""Lesson 00: one small exercise of each kind, to show how they work."""

import numpy as np

from patrec_helpers.exercises import _inputs, function_exercise, paper_exercise


@paper_exercise(
    "The share of rainy days",
    number="0.1",
    givens={"rainy": 3, "days": 12},
    hints=["A share is a part divided by the whole.", "The part is the rainy days, and the whole is all 12 days."],
    reasoning=r"A share is the part over the whole: $\frac{3}{12} = 0.25$.",
    mistakes={
        "That is the share of *dry* days. Count the rainy ones.": lambda rainy, days: (days - rainy) / days,
        "You divided by the dry days, which gives the *odds* of rain. A share divides by all the days.": (
            lambda rainy, days: rainy / (days - rainy)
        ),
        "The fraction is upside down. The part goes on top, so a share is never above 1.": (
            lambda rainy, days: days / rainy
        ),
    },
)
def rain_share(rainy: int, days: int) -> float:
    return rainy / days


@function_exercise(
    "The error rate",
    number="0.2",
    cases=[
        ([0, 1], [0, 1]),
        ([1, 1], [0, 0]),
        ([0, 1, 1, 0], [0, 1, 0, 0]),
        ([0, 1, 1, 0, 1], [1, 0, 1, 0, 1]),
        ([0, 0, 0, 1, 1, 0], [1, 1, 0, 1, 0, 0]),
    ],
    generate=lambda rng: tuple(rng.integers(2, size=(2, _inputs.size(rng, 1, 12)))),
    hints=[
        "A decision is an error where it differs from the true class. What share of the records is that?",
        "`y != decided` is an array of `True` and `False`. In a sum or a mean, `True` counts as 1.",
    ],
    reasoning="""
        `y != decided` marks each error with `True`, which counts as 1. The mean of these marks is the number of errors
        divided by the number of records, $N$.
    """,
    mistakes={
        "That is the *accuracy*, the share of decisions that are right. Count those that are wrong.": (
            lambda y, decided: np.mean(y == decided)
        ),
        "That is the *number* of errors. A rate divides it by the number of records.": (
            lambda y, decided: np.sum(y != decided)
        ),
        "That is a percentage. Return a share between 0 and 1.": lambda y, decided: 100 * np.mean(y != decided),
        "In a difference, errors of the two kinds have opposite signs and cancel. Count each as 1.": (
            lambda y, decided: np.mean(y - decided)
        ),
    },
)
def error_rate(y: np.ndarray, decided: np.ndarray) -> float:
    return np.mean(y != decided)
