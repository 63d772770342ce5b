"""Give everyone on a roster a notebook and a sheet to print. What a student has been given never changes."""

from collections.abc import Iterator, Sequence
from html import escape
from pathlib import Path
from typing import Any

from ..exercises import _printing
from ..exercises._problems.problem import Problem, in_points
from ..lab.workspace import notebook_bytes, write_new
from .answers import prompt
from .folder import Homework, Sheet
from .roster import Roster, read_roster

KERNEL = {"kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"}}
INSTRUCTIONS = f"""\
These numbers are yours alone, so hand in this notebook and no other.

1. Run the next cell first.
2. Type each answer in place of `...`, and leave the first line of its cell as it is. Write a number, or arithmetic \
such as `2/3` or `sqrt(2)`; a list such as `[0.25, 1/2]`; or one of the choices. \
{_printing.FOUR_DIGITS}
3. Run the cell. It shows how the marker will read your answers, but not whether they are right.
4. Save the notebook, and hand in its file.

You may calculate in cells of your own. The marker reads only the text of the `%%answers` cells, and runs nothing."""


def make(
    roster_file: Path,
    folder: Path,
    kinds: Sequence[str] | None,
    id_column: str | None = None,
    name_columns: Sequence[str] | None = None,
    sheet: str | None = None,
) -> Iterator[str]:
    """Start a homework or add to it, and yield lines for the instructor."""
    if Homework.file(folder).exists():
        homework = Homework.open(folder)
        id_column, name_columns = id_column or homework.id_column, name_columns or homework.name_columns
    elif (folder / "students").exists():
        raise ValueError(f"{folder} has sheets but no keys/homework.json. Restore the keys, or choose another --out.")
    elif not kinds:
        raise ValueError("Choose the problems of a new homework, as in: --lessons 04 06")
    roster = read_roster(roster_file, id_column, name_columns, sheet)
    if kinds:
        Homework(folder, folder.resolve().name, list(kinds), roster.id_column, roster.name_columns).save()
    homework = Homework.open(folder)
    if kinds and list(kinds) != homework.kinds:
        raise ValueError(f"{folder} already has other problems: {', '.join(homework.kinds)}. Choose another --out.")

    known = {sheet.student: sheet.name for sheet in homework.sheets()}
    new = _newcomers(roster, known)
    for place, student in enumerate(new, len(known)):
        homework.add_sheet(place, student, roster.names[student])
    sheets = homework.sheets()
    for each in sheets:
        _hand_out(homework, each)

    yield f"IDs come from the column {roster.id_column!r}, names from {' and '.join(map(repr, roster.name_columns))}."
    yield from (f"  left out: {line}" for line in roster.left_out)
    yield f"Problems on each sheet: {len(homework.kinds)}, for {in_points(sheets[0].points)}."
    yield f"New sheets: {len(new)}. Unchanged: {len(known)}."
    yield from (f"  new: {student} {roster.names[student]}" for student in new if known)
    yield from (f"  kept, but not on this roster: {one} {known[one]}" for one in known if one not in roster.names)
    for student, name in roster.names.items():
        if known.get(student, name) != name:
            yield f"  no new sheet for {name}: the ID {student} has one already, under the name {known[student]}"
    yield f"Give each student their own files from {folder / 'students'}."
    yield f"Keep {folder / 'keys'} private, and back it up: marking needs it."


def _newcomers(roster: Roster, known: dict[str, str]) -> list[str]:
    """Stop if one of them is a known student whose ID has changed, as when zeros are lost or rows renumbered."""
    new = [student for student in roster.names if student not in known]
    gone = {name: student for student, name in known.items() if roster.names.get(student) != name}
    for student in new:
        if (old := gone.get(roster.names[student])) is not None:
            raise ValueError(
                f"{roster.names[student]!r} has a sheet under the ID {old!r}, but this roster has {student!r}. "
                "Correct the ID. If these are two people, list both."
            )
    return new


def _hand_out(homework: Homework, sheet: Sheet) -> None:
    owner = escape(sheet.owner)
    files = {
        f"students/{sheet.stem}.ipynb": lambda: _notebook(homework, sheet),
        f"students/{sheet.stem}.html": lambda: _printing.sheet(homework.title, owner, sheet.problems).encode(),
        f"keys/{sheet.stem}.html": lambda: _printing.key(f"key to {homework.title}", owner, sheet.problems).encode(),
    }
    for name, content in files.items():
        if not (homework.folder / name).exists():
            write_new(homework.folder / name, content())


def _notebook(homework: Homework, sheet: Sheet) -> bytes:
    numbered = list(enumerate(sheet.problems, 1))
    forms = "".join(f"    {number}: {_forms(problem)},\n" for number, problem in numbered)
    # An indented block shows a name as it is written, whatever Markdown would make of it.
    owner, total = f"    {homework.title}\n    {sheet.owner}", in_points(sheet.points)
    cells = [
        _cell("markdown", f"# Pattern recognition: homework ({total})\n\n{owner}\n\n{INSTRUCTIONS}"),
        _cell(
            "code",
            "# Run this cell first, so that the others can check the form of your answers.\n"
            f'from patrec_helpers.homework import expect_answers\n\nexpect_answers("{sheet.code}", {{\n{forms}}})',
            jupyter={"source_hidden": True},
        ),
    ]
    for (number, problem), heading in zip(numbered, sheet.headings, strict=True):
        lines = [f"{part.key} = ...  # {prompt(part, problem.forms[part.key])}" for part in problem.questions]
        cells.append(_cell("markdown", f"{heading}\n\n{problem.statement}"))
        cells.append(_cell("code", "\n".join([f"%%answers {sheet.code} {number}", *lines])))
    cells = [cell | {"id": f"cell-{place}"} for place, cell in enumerate(cells)]
    return notebook_bytes({"cells": cells, "metadata": KERNEL, "nbformat": 4, "nbformat_minor": 5})


def _cell(kind: str, source: str, **metadata: Any) -> dict[str, Any]:
    cell = {"cell_type": kind, "metadata": metadata, "source": source.splitlines(keepends=True)}
    return cell | {"execution_count": None, "outputs": []} if kind == "code" else cell


def _forms(problem: Problem) -> str:
    return repr({key: {name: one for name, one in vars(form).items() if one} for key, form in problem.forms.items()})
