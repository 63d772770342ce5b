"""Lesson 03: from memorizing to nearest neighbours."""

from .drawing import draw_a_digit
from .nearness import proximity, recipe, rounding
from .real_data import digit_mistakes, penguin_units, ten_digits
from .rules import slide_k, three_rules, vote, your_knn
from .sketches import nearest, three_distances, voronoi

__all__ = [
    "digit_mistakes",
    "draw_a_digit",
    "nearest",
    "penguin_units",
    "proximity",
    "recipe",
    "rounding",
    "slide_k",
    "ten_digits",
    "three_distances",
    "three_rules",
    "voronoi",
    "vote",
    "your_knn",
]
