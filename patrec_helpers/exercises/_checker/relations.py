"""Simple ways in which wrong numbers can follow from the right ones: a complement, a factor, a missing root."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np

from .values import is_number

USUAL_FACTORS = (2, 10, 100, 1000)


def relation(given: Sequence[Any], right: Sequence[Any], close: Callable[[float, float], bool]) -> str | None:
    """Finish the sentence "Your result is …", if one relation holds for all the pairs. It states a fact, and asks."""
    if not 0 < len(given) == len(right) or not all(
        isinstance(one, float) or (is_number(one) and abs(one) < 2**63) for one in [*given, *right]
    ):
        return None
    with np.errstate(all="ignore"):
        for text, values in _candidates(np.array(given, dtype=float), np.array(right, dtype=float)):
            if all(map(close, given, values.tolist())):
                return text
    return None


def _candidates(given: np.ndarray, right: np.ndarray) -> Iterator[tuple[str, np.ndarray]]:
    if not ((right < 0) | (right > 1)).any():
        yield "1 minus the right value. Did you count the opposite event?", 1 - right
    if ((right >= 0) & (right <= 1)).all() and right.max() > 0.1:  # small odds differ too little from their chance
        yield (
            "the odds, p / (1 − p), of the right value. A probability is the odds divided by 1 + odds.",
            right / (1 - right),
        )
    yield (
        "the right value with the wrong sign. Is a difference, or a ratio in a logarithm, in the wrong order?",
        -right,
    )
    yield "1 divided by the right value. Did you swap a numerator and a denominator?", 1 / right
    yield "the square of the right value. Is a square root missing?", right**2
    yield "the square root of the right value. Is a square missing, or is there an extra square root?", np.sqrt(right)
    yield "the right value divided by ln 10. Did you use the logarithm to base 10? We use ln.", right / np.log(10)

    # Any one number is some multiple of any other, so an unusual factor or a shift must be seen on several.
    usable = np.isfinite(given) & np.isfinite(right) & (right != 0)
    factors = [*USUAL_FACTORS, *(1 / factor for factor in USUAL_FACTORS)]
    if len(set(right[usable])) > 1:
        largest = np.where(usable, abs(right), 0).argmax()
        factors.append(given[largest] / right[largest])
        if len(set(right[usable])) > 2:
            shift = given[largest] - right[largest]
            size = f"too {'large' if shift > 0 else 'small'} by {abs(shift):.4g}"
            yield f"{size} every time. Is a term missing, or is there an extra one?", right + shift
    for factor in factors:
        if factor > 0:
            size = f"{factor:.4g} times too large" if factor > 1 else f"{1 / factor:.4g} times too small"
            yield f"{size}. Is a factor or a divisor missing, or is there an extra one?", factor * right
