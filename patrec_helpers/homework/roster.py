"""Who is in the class, from a file as a university exports it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product
from pathlib import Path

from .._maths.checks import spelling
from ..own_data import DataError, briefly, column_names, read_columns

# The usual names of the columns, the best first.
IDS = (
    "student id", "student number", "student no", "student no.", "studentid", "student_id", "matriculation number",
    "id number", "sis user id", "orgdefinedid", "id", "username", "email address", "email", "e-mail",
)  # fmt: skip
FIRST = ("first name", "first names", "firstname", "first_name", "given name", "given names", "forename", "forenames")
LAST = ("last name", "lastname", "last_name", "surname", "family name")
NAMES = (*product(FIRST, LAST), ("full name",), ("student name",), *product(["name"], LAST), ("name",), ("student",))
# The names on lines with no ID that are nobody's. Canvas exports all of them.
NOBODY = ("", "points possible", "student, test", "test student")


@dataclass(frozen=True)
class Roster:
    """Each student's name by ID, in the file's order, the columns that they came from, and the other lines."""

    names: dict[str, str]
    id_column: str
    name_columns: list[str]
    left_out: list[str]


def read_roster(
    path: Path, id_column: str | None = None, name_columns: Sequence[str] | None = None, sheet: str | None = None
) -> Roster:
    if not (id_column and name_columns):
        known = [*filter(None, [id_column]), *(name_columns or ()), *IDS, *(one for names in NAMES for one in names)]
        columns = column_names(path, known, sheet=sheet)
        with briefly(path.name):
            ids = [[id_column]] if id_column else _usual(columns, list(product(IDS)), "IDs", "--id")
            name_columns = name_columns or _usual(columns, NAMES, "names", "--name")[0]
        # A learning platform exports its column of IDs even if the university does not use it.
        filled = (one for (one,) in ids if any(read_columns(path, [one, *name_columns], sheet=sheet)[one]))
        id_column = next(filled, ids[0][0])
    table = read_columns(path, [id_column, *name_columns], sheet=sheet)
    names: dict[str, str] = {}
    left_out = []
    for line, *cells in table.itertuples():
        student, name = " ".join(cells[0].split()), " ".join(" ".join(cells[1:]).split())
        place = f"{path.name}: {table.index.name} {line}"
        if not student and spelling(name) in NOBODY:
            left_out.append(f"{place}, which has no ID and {f'the name {name!r}' if name else 'no name'}")
            continue
        if not student:
            raise DataError(f"{place} has no ID for {name!r} in {id_column!r}. Fill it in, or choose another --id.")
        if not name:
            raise DataError(f"{place} has no name for {student!r}. Fill it in, or delete that {table.index.name}.")
        if re.fullmatch(r"\d[.,]\d+E\+\d+", student):
            raise DataError(f"{place} has the ID {student}, which a spreadsheet has rounded. Export the roster again.")
        if names.setdefault(student, name) != name:  # the same student twice is usual, as in two groups
            raise DataError(f"{place} gives {name!r} the ID {student!r}, which {names[student]!r} has too.")
    if not names:
        raise DataError(f"{path.name} lists no students.")
    return Roster(names, id_column, list(name_columns), left_out)


def _usual(columns: list[str], choices: Sequence[Sequence[str]], what: str, option: str) -> list[list[str]]:
    """The choices that the file has, the best first."""
    if not any(columns):
        raise DataError("The file is empty. Check that it was saved whole.")
    present = {spelling(column): column for column in columns}
    if found := [[present[name] for name in wanted] for wanted in choices if present.keys() >= set(wanted)]:
        return found
    listed = ", ".join(repr(column) for column in columns if column)
    raise DataError(f"Say with {option} which column holds the {what}. The columns are {listed}.")
