"""Each lesson in a real kernel, after a student has pasted every solution and then wrecked the exercise's cell.

One run serves all these tests. It ends by taking each figure through its steps.
"""

import json
import re
from types import SimpleNamespace

import pytest
from documents import ROOT
from exercises.catalogue import EXERCISES
from lessons import assert_same_outputs, code_cells, each_lesson, module_name
from nbformat.v4 import new_code_cell, new_notebook
from steps import steps_of, unsupported

from patrec_helpers.exercises import practice
from tools.refresh_notebooks import read, run

pytestmark = each_lesson

WRECK = """
for _name in [name for name in globals() if name[0].isalpha() and not name.startswith(("my_", "get_ipython"))]:
    if isinstance(globals()[_name], __import__("numpy").ndarray) and globals()[_name].flags.writeable:
        globals()[_name].fill(0)
    if _name in _before:
        globals()[_name] = None
len = sum = None
raise ValueError("on purpose")
"""
SHOWN = f"""
import json, sys
sys.path.append({str(ROOT / "tests")!r})
print(json.dumps(__import__("steps").shown_at_steps(Out)))
"""


@pytest.fixture(scope="module")
def worked(lesson):
    cells, exercises = code_cells(read(lesson)), EXERCISES.get(module_name(lesson), {})
    drawn = None
    for cell in cells:
        drawn = re.search(r"practice\.(\w+)\(seed=(\d+)", cell.source) or drawn
        if check := re.search(r"^(?:ex\.(\w+)|problem\d*)\.check\(.*", cell.source, re.MULTILINE):
            assert cell.metadata.pop("tags") == ["raises-exception"]  # without it, as in an old copy or another editor
            exercise = exercises[check[1]] if check[1] else getattr(practice, drawn[1])(int(drawn[2]))
            cell.source = f"_before = set(globals()) - {{'In', 'Out'}}\n{exercise.source}\n{check[0]}\n{WRECK}"
    unchecked = new_code_cell(f"[name for name in {list(exercises)} if getattr(ex, name).latest is ...]")
    shown = new_code_cell(SHOWN)
    run(new_notebook(cells=[*cells, unchecked, shown]), lesson.parent)
    assert [output.get("evalue") for output in shown.outputs] == [None]
    return SimpleNamespace(cells=cells, unchecked=unchecked, shown=json.loads(shown.outputs[0].text))


def first_text(cell):
    return cell.outputs[0].data["text/plain"]


def test_pasted_solutions_pass_and_nothing_harms_the_later_cells(lesson, worked):
    for saved, cell in zip(code_cells(read(lesson)), worked.cells, strict=True):
        if ".check(" in saved.source:
            assert first_text(cell).startswith("✓ Correct"), first_text(cell)
            assert cell.outputs[1].evalue == "on purpose"
        elif saved.source == "progress(ex)":
            assert re.match(r"\*\*You have solved (\d+) of \1\.", first_text(cell))
        elif ".latest" in saved.source:
            assert "Your function agrees" in first_text(cell)
        else:
            assert_same_outputs(cell, saved)


def test_the_lesson_checks_every_one_of_its_exercises(worked):
    assert first_text(worked.unchecked) == "[]"


def test_each_step_has_its_button_and_quotes_only_what_the_figure_shows_there(lesson, worked):
    faults, shown = [], []
    for cell in read(lesson).cells:
        if cell.cell_type == "code":
            faults += [f"No text has the steps of the figure that says {shown[0]!r}"] if shown[1:] else []
            shown = worked.shown.get(str(cell.execution_count), [])
        elif steps := steps_of(cell.source):
            assert len(steps) == len(shown) - 1, f"The figure needs one setting for each of {steps}"
            for step, before, here in zip(steps, shown, shown[1:], strict=False):
                if missing := unsupported(step, here, f"{shown[0]} {before}"):
                    faults.append(f"{step}\n  quotes {missing}, but the figure shows: {here}")
            shown = []
    assert not faults, "\n".join(faults)
