"""Who is in the class, from a file as a university exports it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from .._maths.checks import spelling
from ..own_data import DataError, briefly, column_names, read_columns

# The usual names of the columns, the best first.
IDS = (
    "student id", "student number", "student no", "student no.", "studentid", "student_id", "matriculation number",
    "id number", "sis user id", "orgdefinedid", "id", "username", "email address", "email", "e-mail",
)  # fmt: skip
NAMES = (
    ("first name", "last name"), ("firstname", "lastname"), ("first_name", "last_name"), ("first name", "surname"),
    ("given name", "family name"), ("given name", "surname"), ("forename", "surname"),
    ("full name",), ("student name",), ("name",), ("student",),
)  # fmt: skip


@dataclass(frozen=True)
class Roster:
    """Each student's name by ID, in the file's order, and the columns that they came from."""

    names: dict[str, str]
    id_column: str
    name_columns: list[str]


def read_roster(
    path: Path, id_column: str | None = None, name_columns: Sequence[str] | None = None, sheet: str | None = None
) -> Roster:
    if not (id_column and name_columns):
        known = [*filter(None, [id_column]), *(name_columns or ()), *IDS, *(one for names in NAMES for one in names)]
        columns = column_names(path, known, sheet=sheet)
        with briefly(path.name):
            id_column = id_column or _usual(columns, [(name,) for name in IDS], "IDs", "--id")[0]
            name_columns = name_columns or _usual(columns, NAMES, "names", "--name")
    table = read_columns(path, [id_column, *name_columns], sheet=sheet)
    names: dict[str, str] = {}
    for line, *cells in table.itertuples():
        student, name = " ".join(cells[0].split()), " ".join(" ".join(cells[1:]).split())
        place = f"{path.name}: {table.index.name} {line}"
        if not (student and name):
            lacks = f"ID for {name!r}" if name else f"name for {student!r}" if student else "ID and no name"
            raise DataError(f"{place} has no {lacks}. Fill it in, or delete that {table.index.name}.")
        if re.fullmatch(r"\d[.,]\d+E\+\d+", student):
            raise DataError(f"{place} has the ID {student}, which a spreadsheet has rounded. Export the roster again.")
        if names.setdefault(student, name) != name:  # the same student twice is usual, as in two groups
            raise DataError(f"{place} gives {name!r} the ID {student!r}, which {names[student]!r} has too.")
    return Roster(names, id_column, list(name_columns))


def _usual(columns: list[str], choices: Sequence[Sequence[str]], what: str, option: str) -> list[str]:
    if not any(columns):
        raise DataError("The file is empty. Check that it was saved whole.")
    present = {spelling(column): column for column in columns}
    for wanted in choices:
        if all(name in present for name in wanted):
            return [present[name] for name in wanted]
    listed = ", ".join(repr(column) for column in columns if column)
    raise DataError(f"Say with {option} which column holds the {what}. The columns are {listed}.")
