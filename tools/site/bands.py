"""The checker's rules of rounding, as intervals that a page can look up. They are found by asking the checker."""

import math
from collections.abc import Callable, Iterator
from typing import Any

from patrec_helpers.exercises._checker.rounding import Fit, _read, fit
from patrec_helpers.exercises._checker.values import is_number, is_sequence

DIGITS = 7  # the checker reads no more significant digits than these

Band = tuple[float, float, int]  # from, to, and the `Fit` of the numbers between


def target(right: Any, atol: float) -> Any:
    """A list has a target for each item. A number has `bands` for answers with no decimals, one, two, and so on."""
    if is_sequence(right):
        return [target(item, atol) for item in right]
    value = _read(right)
    if not (is_number(value) and math.isfinite(value)):
        return {"value": "don't know" if value is None else str(value)}
    most = max(1, DIGITS - 1 - math.floor(math.log10(abs(value)))) if abs(value) > 1e-9 else DIGITS
    return {"value": float(value), "bands": [sorted(set(_bands(right, value, atol, n))) for n in range(most + 1)]}


def _bands(right: Any, value: float, atol: float, decimals: int) -> Iterator[Band]:
    def number(index: int) -> float:
        """The numbers with just so many decimals, in order. Their last decimal is not 0."""
        return (index + index // 9 + 1) / 10**decimals if decimals else index

    for centre in {value, 100 * value} if 0 < value <= 1 else {value}:  # the second is the percentage
        below = math.floor(centre * 10**decimals)
        below -= below // 10 + 1 if decimals else 0
        for index, way in (below, -1), (below + 1, 1):
            for first, last, grade in _runs(lambda index: fit(number(index), right, atol), index, way):
                low, high = sorted(map(number, (first, last)))
                yield low, high, int(grade)


def _runs(grade_at: Callable[[int], Fit], index: int, way: int) -> Iterator[tuple[int, int, Fit]]:
    """Walk away from the right value, through the stretches of one grade, until the numbers are wrong."""
    while (grade := grade_at(index)) is not Fit.WRONG:
        first, stride = index, 1
        while grade_at(index + way * stride) is grade:
            index, stride = index + way * stride, 2 * stride
        while stride := stride // 2:
            if grade_at(index + way * stride) is grade:
                index += way * stride
        yield first, index, grade
        index += way
