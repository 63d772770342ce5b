"""The table of which exercises are solved. tests/browser/test_feedback.py watches it follow a check in JupyterLab."""

from types import ModuleType

import pytest
from IPython.utils.capture import capture_output

from patrec_helpers.exercises import paper_exercise, progress


@pytest.fixture
def lesson():
    module = ModuleType("lesson")
    for name, number in {"tenth": "1.10", "extra": "", "second": "1.2", "first": "1.1"}.items():
        exercise = paper_exercise(name.title(), hints=["Halve."], reasoning="Half.", mistakes={})(lambda: 0.5)
        exercise.number = number
        setattr(module, name, exercise)
    module.not_an_exercise = 3
    return module


def table(action):
    """The last table that an action displayed: its first line, its rows, and whether it replaced an earlier one."""
    with capture_output() as captured:
        action()
    output = captured.outputs[-1]
    total, _, _, _, *rows = output.data["text/markdown"].splitlines()
    return total, [row.strip("| ") for row in rows], output.update


def test_exercises_are_listed_by_number_with_their_last_check(cell, lesson):
    lesson.first.check(0.5)
    lesson.second.check(50)
    lesson.tenth.check(0.5)
    lesson.tenth.check(7)
    lesson.extra.judge(0.5)  # a figure that tries an answer is no check
    rows = ["1.1 First | ✓ Correct", "1.2 Second | ≈ Almost", "1.10 Tenth | ✗ Not right yet"]
    rows.append("Extra | ○ Not attempted yet")
    assert table(lambda: progress(lesson)) == ("**You have solved 1 of 4.**", rows, False)


def test_a_later_check_updates_the_table_in_place(cell, lesson):
    progress(lesson)
    total, rows, replaced = table(lambda: lesson.second.check(0.5))
    assert (total, rows[1], replaced) == ("**You have solved 1 of 4.**", "1.2 Second | ✓ Correct", True)
    assert table(lambda: lesson.second.check(...))[0] == "**You have solved 0 of 4.**"


@pytest.mark.parametrize("wrong", [None, "ex", pytest])
def test_anything_but_a_module_of_exercises_is_refused(wrong):
    with pytest.raises(ValueError, match=r"as in progress\(ex\)"):
        progress(wrong)
