"""An instructor's commands and a student's edits, as the homework tests use them."""

import csv
import json
import re

from patrec_helpers.homework.cli import main
from patrec_helpers.homework.folder import Homework

ROSTER = "Student ID,Name\n007,Zoë Ng\n012,Łukasz O'Neil\n1e5,王芳\n"
PROBLEMS = ("--problems", "costs", "roc_table", "which_shift", "knn_by_hand")


def run(*arguments):
    return main(list(map(str, arguments)))


def make(place, roster=ROSTER, *options):
    """Returns the sheets of the homework in `place / "week5"`."""
    (place / "roster.csv").write_text(roster, encoding="utf-8")
    assert run("make", place / "roster.csv", "--out", place / "week5", *(options or PROBLEMS)) == 0
    return Homework.open(place / "week5").sheets()


def typed(value):
    """As a student would write it, to three significant digits, which must be enough."""
    if isinstance(value, list):
        return f"[{', '.join(map(typed, value))}]"
    if isinstance(value, float):
        return f"{value:.0f}" if abs(value - round(value)) < 1e-9 else f"{value:.3g}"
    return "don't know" if value is None else str(value)


def filled(folder, sheet, **changes):
    """The text of a student's notebook with the right answers, but for these changes, by key."""
    notebook = json.loads((folder / "students" / f"{sheet.stem}.ipynb").read_bytes())
    cells = [cell for cell in notebook["cells"] if cell["source"][0].startswith("%%answers")]
    for cell, problem in zip(cells, sheet.problems, strict=True):
        texts = dict(zip(problem.parts, map(typed, problem.answer), strict=True)) | changes
        cell["source"] = re.sub(r"(?m)^(\w+) = \.\.\.", lambda m: f"{m[1]} = {texts[m[1]]}", "".join(cell["source"]))  # noqa: B023
    return json.dumps(notebook)


def grades(folder):
    with open(folder / "grades.csv", encoding="utf-8-sig", newline="") as file:
        return {row["ID"]: row for row in csv.DictReader(file)}


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}
