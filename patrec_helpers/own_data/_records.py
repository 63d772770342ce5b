"""From two columns to the labels and scores of a two-class problem."""

import os
import re
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from .._maths import checks, tables
from .._maths.checks import spelling
from ._errors import DataError, briefly, place, quoted
from ._layout import find_layout
from ._names import positions
from ._numbers import numbers
from ._scores import labels_and_scores
from ._sources import sources

Data = pd.DataFrame | str | os.PathLike[str]
SAME_LABEL = {"true": "1", "+1": "1", "false": "0", "−1": "-1"}


@dataclass(frozen=True, eq=False)
class Records:
    """Which records are positive, their scores, the positive label as the data spells it, and the file's name."""

    y: np.ndarray
    score: np.ndarray
    positive: str
    source: str | None = None


def records(
    y: Any,
    score: Any,
    *,
    data: Data | None = None,
    positive: Any = None,
    decimal: str | None = None,
    sheet: str | None = None,
) -> Records:
    """Check two sequences, or the two columns that they name in `data`: a table, or the path of a file."""
    if decimal not in (None, ".", ","):
        raise DataError(f'decimal must be "." or ",", not {decimal!r}.')
    if data is not None and not (np.isscalar(y) and np.isscalar(score)):
        raise DataError("With data=..., give the names of the two columns, not their values.")
    if isinstance(data, str | os.PathLike):
        layout = find_layout(sources(data, sheet), [y, score])
        with briefly(layout.source.name):
            labels, scores = labels_and_scores(layout, decimal)
            return _checked(labels, scores, positive, decimal, layout.dialect.separator == ";", layout.source.name)
    if sheet is not None:
        raise DataError("sheet=... needs the path of a workbook as data.")
    with briefly():
        labels, scores = _sequences(y=y, score=score) if data is None else _columns(data, y, score)
        return _checked(labels, scores, positive, decimal)


def _sequences(**given: Any) -> list[pd.Series]:
    if any(isinstance(values, str | pd.DataFrame) for values in given.values()):
        raise DataError('To name two columns, write report("label", "score", data="my.csv"), or data=table.')
    arrays = {name: checks.column(checks.array(values, name), name) for name, values in given.items()}
    checks.same_length(**arrays)
    tables.same_order(**given)
    return [pd.Series(values, _rows(len(values)), name=name) for name, values in arrays.items()]


def _columns(data: Any, *names: Any) -> list[pd.Series]:
    """The named columns, without the table's wholly empty rows."""
    if not isinstance(data, pd.DataFrame):
        raise DataError(f"data must be the path of a file or a pandas table, not a {type(data).__name__}.")
    wanted = positions(list(data.columns), names)
    filled = data.set_axis(_rows(len(data))).dropna(how="all")
    if filled.empty:
        raise DataError("The table has column names but no records.")
    return [filled.iloc[:, position] for position in wanted]


def _rows(count: int) -> pd.Index:
    return pd.RangeIndex(1, count + 1, name="data row")


def _checked(
    labels: pd.Series,
    scores: pd.Series,
    positive: Any,
    decimal: str | None,
    semicolons: bool = False,
    source: str | None = None,
) -> Records:
    for cells in labels, scores:
        _refuse_empty(cells, cells.isna())
    classes = _classes(labels)
    if "" in classes:
        _refuse_empty(labels, labels.isin(classes[""]))
    if len(classes) > 2:
        if len(_classes(scores)) == 2 and pd.api.types.is_numeric_dtype(labels) | (len(classes) > 3):
            raise DataError("The two arguments seem to be swapped. Give the labels first and the scores second.")
        raise _third_label(labels, classes)
    chosen = _positive_spellings(classes, labels.name, positive)
    numeric = pd.api.types.is_numeric_dtype(scores)
    values = checks.numbers(scores, "score") if numeric else numbers(scores, decimal, semicolons)
    return Records(labels.isin(chosen).to_numpy(), values, str(chosen[0]).strip(), source)


def _refuse_empty(cells: pd.Series, empty: pd.Series) -> None:
    if empty.any():
        raise DataError(f"{place(cells, empty)} is empty. Fill it in, or delete that {cells.index.name}.")


def _class(label: Any) -> str:
    """The same for all spellings of a label: 2.0 and 2,00 are 2, and True is 1."""
    text = spelling(label)
    if re.fullmatch(r"[+-]?\d+([.,]0+|\.\d+e[+-]\d+)", text):
        text = f"{float(text.replace(',', '.')):.15g}"
    return SAME_LABEL.get(text, text)


def _classes(labels: pd.Series) -> dict[str, list[Any]]:
    """The spellings of each class. It stops early on a column that plainly holds no labels."""
    classes: dict[str, list[Any]] = {}
    for label in labels.unique():
        classes.setdefault(_class(label), []).append(label)
        if len(classes) > checks.LABELS_LISTED:
            break
    return classes


def _third_label(labels: pd.Series, classes: dict[str, list[Any]]) -> DataError:
    first, second, third, *_ = sorted(classes.values(), key=lambda spellings: -labels.isin(spellings).sum())
    return DataError(
        f"{place(labels, labels.isin(third))} is {quoted(third[0])}, but there must be only two labels, such as "
        f"{quoted(first[0])} and {quoted(second[0])}. Correct or delete it, or name the column of true classes."
    )


def _positive_spellings(classes: dict[str, list[Any]], name: Any, positive: Any) -> list[Any]:
    found = ", ".join(checks.listing(spellings[:1]) for spellings in classes.values())
    if len(classes) < 2:
        raise DataError(f"{name!r} has only one label, {found}. An ROC curve needs records of both classes.")
    if positive is None and set(classes) not in ({"0", "1"}, {"-1", "1"}):
        raise DataError(f"The labels are {found}. Say which one a high score points to, with positive=...")
    wanted = "1" if positive is None else _class(positive)
    if wanted not in classes:
        garbled = "" if found.isascii() else ' If their letters look wrong, save the file as "CSV UTF-8".'
        raise DataError(f"positive={positive!r} is not among the labels. Use one of {found}.{garbled}")
    return classes[wanted]
