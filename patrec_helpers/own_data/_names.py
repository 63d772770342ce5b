"""Match the names of columns and classes as people spell them."""

from collections.abc import Sequence
from typing import Any

from .._maths import checks
from .._maths.checks import spelling
from ._errors import DataError


def positions(columns: Sequence[Any], names: Sequence[Any]) -> list[int]:
    """Where each of the names stands among the columns."""
    found = [_position(columns, name) for name in names]
    if len(set(found)) < len(found):
        raise DataError(f"Name different columns: {checks.listing(names)} mean the same one.")
    return found


def _position(columns: Sequence[Any], name: Any) -> int:
    exact = [i for i, column in enumerate(columns) if column == name]
    found = exact or [i for i, column in enumerate(columns) if spelling(column) == spelling(name)]
    if len(found) > 1:
        raise DataError(f"There are {len(found)} columns called {name!r}. Give them different names.")
    if not found:
        raise DataError(f"There is no column {name!r}. The columns are {checks.listing(columns)}. Name one of those.")
    return found[0]
