"""Look for records that a parser would lose or misread without a word."""

import re
from collections.abc import Iterator
from itertools import chain, compress, islice

import numpy as np
import pandas as pd

from .._maths.checks import spelling
from ._errors import DataError, quoted
from ._layout import SAMPLED_LINES, Layout
from ._numbers import kind

NUMBER = r"[-+−.,]*\d(?:[\d.]|[eE][-+]?\d|{comma}\d)*\s?%?|[-+]?inf"
DECIMAL_COMMAS = "If a decimal comma splits a number, save the file with semicolons between the cells."


def first_lines(layout: Layout) -> pd.Index:
    """The line on which each record starts, when quoted cells hold line breaks."""
    reader = layout.dialect.reader(layout.lines())
    ends = np.fromiter(chain([0], (reader.line_num for _ in reader)), int)
    return pd.Index(ends[:-1] + layout.first_line)


def unclosed_quote(layout: Layout) -> DataError:
    return _stray_quote(layout, first_lines(layout)[-1], "is never closed")


def _stray_quote(layout: Layout, line: int, fault: str) -> DataError:
    text = quoted(next(islice(layout.lines(), line - layout.first_line, None)))
    return DataError(f"A quote in line {line:,}, {text}, {fault}. Delete it, or close it where its cell ends.")


def _lengths(layout: Layout, starts: pd.Index, lines: int) -> np.ndarray:
    return np.diff(starts, append=layout.first_line + lines)


def _lines_of(layout: Layout, chosen: np.ndarray, lengths: np.ndarray) -> Iterator[str]:
    return compress(layout.lines(), chosen.repeat(lengths).tobytes().rstrip(b"\0"))


def empty_records(layout: Layout, starts: pd.Index, doubtful: np.ndarray, lines: int) -> np.ndarray:
    """Which of the doubtful records are empty. Stop at any other whose wanted cells may be in the wrong columns."""
    empty = np.zeros(len(starts), bool)
    if not doubtful.any():
        return empty
    width, last = len(layout.columns), max(layout.wanted)
    later = [set(map(kind, layout.sampled(position))) - {None} for position in range(last + 1, width)]
    rows = layout.dialect.reader(_lines_of(layout, doubtful, _lengths(layout, starts, lines)))
    for i, row in zip(np.flatnonzero(doubtful).tolist(), rows, strict=True):
        if not "".join(row).strip():
            empty[i] = True
        elif len(row) != width and _may_be_shifted(row, width, last, later):
            raise _wrong_width(layout, starts[i], row)
    return empty


def _may_be_shifted(row: list[str], width: int, last: int, later: list[set[str | None]]) -> bool:
    """Empty cells at the end may be left out or added, unless another number could then stand in column `last`."""
    if len(row) <= last or "".join(row[width:]).strip():
        return True
    if len(row) < width:
        return any(kinds and kind(row[last]) in kinds for kinds in later[: width - len(row)])
    pushed = set(map(kind, row[last + 1 : last + 1 + len(row) - width]))
    return "fraction" in pushed or ("whole" in pushed and kind(row[last]) != "fraction")


def _wrong_width(layout: Layout, line: int, row: list[str]) -> DataError:
    width, separator = len(layout.columns), layout.dialect.separator
    if len(row) < width:
        cure = "Fill in what is missing, or delete the line if it is not a record."
    else:
        cure = f"Put quotes round a cell that holds {separator!r}. {DECIMAL_COMMAS if separator == ',' else ''}"
    cells = f"{len(row):,} cell{'s' * (len(row) > 1)}"
    return DataError(f"Line {line:,}, {quoted(separator.join(row))}, has {cells} for {width} columns. {cure}".strip())


def repeated_names(layout: Layout, wanted: pd.DataFrame) -> np.ndarray:
    """Which records only name the columns again, as where files were joined."""
    repeats = np.arange(len(wanted))
    for position in sorted(layout.wanted, key=lambda position: wanted[position].dtype == object):
        cells, name = wanted[position].iloc[repeats], spelling(layout.columns[position])
        repeats = repeats[cells.isin([cell for cell in cells.dropna().unique() if spelling(cell) == name])]
    return np.isin(np.arange(len(wanted)), repeats)


def insist_on_no_hidden_records(layout: Layout, wanted: pd.DataFrame, lines: int) -> None:
    """Stop if a line above the names looks like a record, or two lines that quotes have joined into one record."""
    if wanted.empty or not (layout.title or len(wanted) < lines):
        return
    kinds = {position: _patterns(wanted[position], layout.dialect.separator) for position in layout.wanted}
    for number, line in enumerate(layout.title, 1):
        if _record(layout, kinds).match(line):
            raise DataError(
                f"{layout.source.unit.capitalize()} {number}, {quoted(line)}, looks like a record, but stands above "
                "the column names. Move the names above the records."
            )
    lengths = _lengths(layout, wanted.index, lines)
    if (joined := lengths > 1).any():
        # A swallowed record may have any value in a column whose values seldom repeat.
        few = min(len(wanted), SAMPLED_LINES) / 2
        record = _record(layout, {position: seen for position, seen in kinds.items() if len(seen) <= few})
        alike = np.fromiter(map(bool, map(record.match, _lines_of(layout, joined, lengths))), bool)
        starts, lengths = wanted.index[joined], lengths[joined]
        if (several := np.add.reduceat(alike, lengths.cumsum() - lengths, dtype=int) > 1).any():
            start, length = starts[several][0], lengths[several][0]
            raise _stray_quote(layout, start, f"joins the records up to line {start + length - 1:,} into one")


def _patterns(cells: pd.Series, separator: str) -> set[str]:
    """What a column's cells look like: one of two labels, or else any number, or a known text with any digits."""
    number = NUMBER.format(comma="," if separator != "," else "[.]")
    if cells.dtype == float:
        return {number}
    seen = {cell.strip() for cell in cells.dropna().unique()[:SAMPLED_LINES]}
    if len(seen) == 2 < len(cells) and not any(kind(cell) == "fraction" for cell in seen):
        return set(map(re.escape, seen))
    return {number if kind(cell) else re.sub(r"\d+", r"\\d+", re.escape(cell)) for cell in seen}


def _record(layout: Layout, patterns: dict[int, set[str]]) -> re.Pattern[str]:
    """Matches a line that has such cells in their columns, or further right. Quotes count for nothing."""
    separator = re.escape(layout.dialect.separator)
    padding, skipped = f"[ \\xa0{layout.dialect.quote}]*", f"(?:[^{separator}\\n]*+{separator})"
    cells, column = [], 0
    for position in sorted(layout.wanted):
        text = "|".join(patterns.get(position, [f"[^{separator}\\n]*+"]))
        cells.append(f"{skipped}{{{position - column},}}?{padding}(?:{text}){padding}")
        column = position + 1
    return re.compile(separator.join(cells) + f"(?:{separator}|$)", re.IGNORECASE)
