"""Find the line that names the wanted columns. That line also shows the separator and the kind of quote."""

import csv
import io
import os
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice
from typing import Any

from .._maths import checks
from .._maths.checks import spelling
from ._errors import DataError, briefly, quoted
from ._names import positions
from ._numbers import kind
from ._sources import BLOCK, Source, sources

SEPARATORS = "\t;,| "
TITLE_LINES = 100
SAMPLED_LINES = 1000


@dataclass(frozen=True)
class Dialect:
    """How lines are cut into cells. With `backslashes`, a quote inside a cell is written \\" as R does."""

    separator: str
    quote: str
    backslashes: bool = False

    @property
    def options(self) -> dict[str, Any]:
        """For the csv module and pandas alike."""
        return {"delimiter": self.separator, "quotechar": self.quote, "skipinitialspace": True}

    def tidy(self, text: str) -> str:
        text = text.replace("\ufeff", "")  # files that were joined have a byte-order mark at each seam
        return text.replace('\\"', '""') if self.backslashes else text

    def reader(self, lines: Iterable[str]) -> Any:
        csv.field_size_limit(2**31 - 1)  # an unclosed quote makes one cell of the rest of the file
        return csv.reader(lines, **self.options)


@dataclass(frozen=True)
class Layout:
    """Where a table stands in its source. `sample` holds its first records, and `title` the lines above its names."""

    source: Source
    dialect: Dialect
    title: list[str]
    first_line: int
    columns: list[str]
    wanted: list[int]
    sample: list[list[str]]

    def blocks(self) -> Iterator[str]:
        """The text below the names, in pieces that each end a line."""
        with self.source.open() as text:
            for _ in range(self.first_line - 1):
                text.readline()
            while block := text.read(BLOCK) + text.readline():
                yield self.dialect.tidy(block if block.endswith("\n") else block + "\n")

    def lines(self) -> Iterator[str]:
        return chain.from_iterable(map(io.StringIO, self.blocks()))

    def sampled(self, position: int) -> list[str]:
        """The first cells of a column, with "" where a record is too short."""
        return [row[position].strip() if position < len(row) else "" for row in self.sample]


@dataclass(frozen=True)
class _Heading:
    """A line that might name the columns, cut up in one way. It starts and ends at these offsets in `lines`."""

    source: Source
    lines: list[str]
    dialect: Dialect
    start: int
    end: int
    cells: list[str]
    matches: int

    @property
    def rank(self) -> tuple[int, bool, int, int]:
        """A title may mention the names too, so cells between spaces count last."""
        size = sum(map(bool, self.cells))
        return self.matches, self.dialect.separator != " " and size > 1, -self.start * bool(self.matches), size


def find_layout(sources: Sequence[Source], names: Sequence[Any]) -> Layout:
    """The table that has all of the named columns, in the one source that has it."""
    best = [max(_headings(source, names), key=lambda heading: heading.rank) for source in sources]
    if len(complete := [heading.source.name for heading in best if heading.matches == len(names)]) > 1:
        raise DataError(f"The columns are in {' and in '.join(complete)}. Choose one with sheet=...")
    heading = max(best, key=lambda heading: heading.rank)
    with briefly(heading.source.name):
        if not any(heading.cells):
            raise DataError("The file is empty. Check that it was saved whole.")
        if not heading.matches and any(map(kind, heading.cells)):
            raise DataError(
                f"The file has no column names: {heading.source.unit} {heading.start + 1} is "
                f"{quoted(heading.lines[heading.start])}. Add a first line with names such as {checks.listing(names)}."
            )
        return _layout(heading, names)


def column_names(path: str | os.PathLike[str], likely: Sequence[str], *, sheet: str | None = None) -> list[str]:
    """The cells of the line that has most of the likely names. Spaces separate nothing here, as names hold them."""
    headings = (heading for source in sources(path, sheet) for heading in _headings(source, likely))
    return max((one for one in headings if one.dialect.separator != " "), key=lambda one: one.rank).cells


def _headings(source: Source, names: Sequence[Any]) -> Iterator[_Heading]:
    with source.open() as text:
        lines = list(islice(text, SAMPLED_LINES)) or [""]
    keys = set(map(spelling, names))
    for start, line in enumerate(lines[:TITLE_LINES]):
        line = re.sub(r"^\ufeff?#+ *(?=[\w\"])", "", line)  # NumPy writes the names as a comment
        for separator in SEPARATORS:
            dialect = Dialect(separator, "'" if any(f"'{name}'" in spelling(line) for name in keys) else '"')
            reader = dialect.reader(map(dialect.tidy, [line, *lines[start + 1 : start + TITLE_LINES]]))
            cells = [cell.strip() for cell in next(reader)]
            matches = len(keys.intersection(map(spelling, cells)))
            yield _Heading(source, lines, dialect, start, start + reader.line_num, cells, matches)
            if matches == len(keys) and len(cells) > 1 and separator != " ":
                return


def _layout(heading: _Heading, names: Sequence[Any]) -> Layout:
    body, columns = heading.lines[heading.end :], heading.cells
    # In standard CSV, only a separator, another quote or the end of the line follows a quote within a quoted cell.
    escaped = re.search(rf'\\"[^"\n{heading.dialect.separator}]', "".join(body))
    dialect = replace(heading.dialect, backslashes=bool(escaped))
    sample = [row for row in dialect.reader(map(dialect.tidy, body)) if "".join(row).strip()]
    whole = sample if len(heading.lines) < SAMPLED_LINES else sample[:-1]  # the last may be cut short
    if len(widths := set(map(len, whole))) == 1 and (spare := widths.pop() - len(columns)) > 0:
        if not any(cell.strip() for row in whole for cell in row[-spare:]):
            columns = columns + [""] * spare
        elif spare == 1 and _has_row_names(whole, dialect, heading.lines[heading.start]):
            columns = ["", *columns]
    title = heading.lines[: heading.start]
    return Layout(heading.source, dialect, title, heading.end + 1, columns, positions(columns, names), sample)


def _has_row_names(rows: list[list[str]], dialect: Dialect, header: str) -> bool:
    """R gives its row names no column name. A decimal comma between commas would add a cell to each line too."""
    if dialect.separator == "," and not any(kind(cell) == "fraction" for row in rows for cell in row):
        return False
    first = [row[0] for row in rows]
    if header.startswith(dialect.quote):
        return len(set(first)) == len(first) and "fraction" not in map(kind, first)
    return any(first == [str(start + i) for i in range(len(first))] for start in (0, 1))
