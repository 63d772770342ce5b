"""Read a file's labels and scores as quickly as its way of writing numbers allows."""

import re

import numpy as np
import pandas as pd

from .._maths.checks import spelling
from ._audit import DECIMAL_COMMAS
from ._errors import DataError, place, quoted
from ._layout import Layout
from ._numbers import kind, plain_mark
from ._table import read_table

NO_MARK = "_"  # as a decimal mark, it lets only whole numbers pass
DECIMALS = re.compile(r"0*[1-9]\d*([eE][+-]?\d+)?\s*%?\s*")  # 1,0 is 1 however it is read
# A column with such a name is meant to hold whole numbers.
COUNTS = re.compile(r"(?<![a-z])(age|class|count|day|fold|group|id|index|month|n|number|rank|row|year)s?(?![a-z])")


def labels_and_scores(layout: Layout, decimal: str | None) -> tuple[pd.Series, pd.Series]:
    """The two wanted columns. The scores are floats if they are all plain numbers, and otherwise text."""
    label, score = layout.wanted
    spare = _spare_column(layout) if layout.dialect.separator == "," and decimal != "." else None
    positions = layout.wanted if spare is None else [*layout.wanted, spare]
    sample = layout.sampled(score)
    numbers = None if any("%" in cell for cell in sample) else score
    table = read_table(layout, positions, numbers, decimal or plain_mark(sample) or NO_MARK)
    scores = table[score].rename(layout.columns[score])
    if spare is not None:
        _insist_on_unsplit(scores, table[spare].rename(layout.columns[spare]))
    return table[label].rename(layout.columns[label]), scores


def _spare_column(layout: Layout) -> int | None:
    """The column in which a number would turn up if an unquoted decimal comma split a score without adding a cell."""
    label, score = layout.wanted
    later = range(score + 1, len(layout.columns))
    if not later:
        return None
    unsplit = [i for i, cell in enumerate(layout.sampled(score)) if kind(cell) == "fraction" and "%" not in cell]
    if not unsplit:
        points = any("." in cell and kind(cell) for row in layout.sample for cell in row)
        return later[0] if label < score and not points else None
    for position in later:
        cells = layout.sampled(position)
        if position != label and not all(kind(cells[i]) for i in unsplit):
            return position
    return None


def _insist_on_unsplit(scores: pd.Series, spare: pd.Series) -> None:
    """Stop if the spare column holds numbers, but only beside whole scores, so that they may be their decimals."""
    whole = scores == np.floor(scores) if scores.dtype == float else scores.str.fullmatch(r"[+-]?\d+", na=False)
    decimals = [cell for cell in spare[whole].dropna().unique() if DECIMALS.fullmatch(cell)]
    if not decimals or any(kind(cell) for cell in spare[~whole].dropna().unique()):
        return
    split = whole & spare.isin(decimals)
    if whole.all() and pd.to_numeric(scores[split]).any() and COUNTS.search(spelling(spare.name)):
        return
    first = split.argmax()
    raise DataError(
        f"{place(scores, split)} is {float(scores.iloc[first]):.0f}, and {quoted(spare.iloc[first])} follows in "
        f'{quoted(spare.name)}. {DECIMAL_COMMAS} If the scores are right as they are, add decimal=".".'
    )
