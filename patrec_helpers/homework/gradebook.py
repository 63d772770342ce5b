"""Write the marks: a gradebook for the instructor, and a page of feedback for each student."""

import csv
import io
import itertools
import re
from collections.abc import Iterator
from html import escape
from pathlib import Path
from typing import Any

from openpyxl import Workbook
from openpyxl.styles import Font

from ..exercises import _printing
from ..exercises._checker.verdict import to_html
from ..lab.workspace import write_new
from .folder import Homework
from .marking import Mark, Result

OUTPUTS = ("grades.csv", "grades.xlsx", "feedback")


def write_marks(homework: Homework, results: list[Result]) -> Path | None:
    """Write all the outputs. Earlier ones may have been corrected by hand, so return the folder to which they moved."""
    rows = [[_printable(cell) if isinstance(cell, str) else cell for cell in row] for row in _rows(results)]
    files = {"grades.csv": _csv(rows), "grades.xlsx": _workbook(rows)}
    files |= {f"feedback/{one.sheet.stem}.html": _printable(_feedback(homework, one)).encode() for one in results}
    earlier = _set_aside(homework.folder)
    for name, content in files.items():
        write_new(homework.folder / name, content)
    return earlier


def _set_aside(folder: Path) -> Path | None:
    if not (old := [folder / name for name in OUTPUTS if (folder / name).exists()]):
        return None
    place = next(path for n in itertools.count(1) if not (path := folder / "earlier" / str(n)).exists())
    place.mkdir(parents=True)
    for path in old:
        path.rename(place / path.name)
    return place


def _printable(text: str) -> str:
    """Without the characters that a workbook or UTF-8 cannot hold."""
    return re.sub("[\0-\b\v-\x1f\ud800-\udfff\ufffe\uffff]", "\ufffd", text)


def _rows(results: list[Result]) -> Iterator[list[Any]]:
    # A late sheet that another release made may have other parts.
    columns = dict.fromkeys(
        (f"{number}.{place}", part.label)
        for result in results
        for number, problem in enumerate(result.sheet.problems, 1)
        for place, part in enumerate(problem.questions, 1)
    )
    yield ["ID", "name", "points", "out of", "status", *map(" ".join, columns), "close", "notes", "file"]
    for result in results:
        sheet = result.sheet
        points = {(mark.number, mark.part.label): "?" if mark.points is None else mark.points for mark in result.parts}
        close = ", ".join(f"part {mark.number}" for mark in result.parts if mark.close)
        summary = [sheet.student, sheet.name, result.points, sheet.points, result.status]
        yield [*summary, *map(points.get, columns), close, " ".join(result.notes), result.file]


def _csv(rows: list[list[Any]]) -> bytes:
    """A spreadsheet needs the byte-order mark for accents, and the apostrophe to take a cell for no formula."""
    text = io.StringIO()
    csv.writer(text).writerows(
        [f"'{cell}" if isinstance(cell, str) and cell.startswith(tuple("=+-@\t")) else cell for cell in row]
        for row in rows
    )
    return text.getvalue().encode("utf-8-sig")


def _workbook(rows: list[list[Any]]) -> bytes:
    book = Workbook()
    table: Any = book.active
    table.title, table.freeze_panes = "grades", "C2"
    for row in rows:
        table.append(row)
    for cells in table.columns:
        cells[0].font = Font(bold=True)
        table.column_dimensions[cells[0].column_letter].width = 2 + min(30, max(len(str(c.value)) for c in cells))
        for cell in cells:
            if isinstance(cell.value, str):
                cell.data_type, cell.number_format = "s", "@"
    book.save(content := io.BytesIO())
    return content.getvalue()


def _feedback(homework: Homework, result: Result) -> str:
    """It gives no answer away, since a student may be allowed to hand in late or again."""
    sheet = result.sheet
    total = f"<b>{result.points} of {sheet.points} points.</b>" if result.marks else "No answers have been marked."
    if any(mark.points is None for mark in result.parts):
        total += " An answer marked “?” could not be read, so your instructor will look at it."
    sections = [
        f"{_printing.question(number, problem)}<table><tr><th>Part<th>Your answer<th>Points<th>Comment"
        f"{''.join(map(_line, marks))}</table>"
        for number, (problem, marks) in enumerate(zip(sheet.problems, result.marks, strict=False), 1)
    ]
    return _printing.page(f"feedback on {homework.title}", f"{escape(sheet.owner)}<br>{total}", sections)


def _line(mark: Mark) -> str:
    points = f"{'?' if mark.points is None else mark.points}&nbsp;of&nbsp;{mark.part.points}"
    usual = "✓ Right." if mark.points else "✗ Not right." if mark.answer.text else "Not answered."
    remark = escape(mark.remark) if mark.points is None else to_html(f"{usual} {mark.remark}")
    return f"<tr><td>{escape(mark.part.label)}<td><code>{escape(mark.answer.text)}</code><td>{points}<td>{remark}"
