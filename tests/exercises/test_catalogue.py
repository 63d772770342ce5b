"""Every exercise belongs to a lesson and has a test of its own, and no lesson gives a solution away.

conftest.py checks that this test calls `assert_sound`, and test_in_the_lessons.py that the lesson sets the exercise.
"""

import ast
import importlib
import re

import pytest
from exercises.catalogue import EXERCISES
from lessons import WITH_EXERCISES, each_lesson, each_with_exercises, module_name

from tools.refresh_notebooks import read


def test_every_module_of_exercises_has_its_lesson():
    assert sorted(EXERCISES) == sorted(map(module_name, WITH_EXERCISES))


@each_with_exercises
def test_a_lesson_has_enough_exercises_and_each_has_its_test(lesson):
    module = module_name(lesson)
    tests = vars(importlib.import_module(f"exercises.test_{module}"))
    assert len(EXERCISES[module]) >= (2 if module in ("start", "capstone") else 4)
    assert [name for name in EXERCISES[module] if f"test_{name}" not in tests] == []


@pytest.fixture(scope="module")
def solutions():
    return {body(exercise.source): exercise.title for module in EXERCISES.values() for exercise in module.values()}


@each_lesson
def test_a_lesson_holds_no_solution_of_any_lesson(lesson, solutions):
    shown = [
        squeezed(cell.source + "".join(out.get("data", {}).get("text/markdown", "") for out in cell.get("outputs", [])))
        for cell in read(lesson).cells
    ]
    assert [title for solution, title in solutions.items() if any(solution in cell for cell in shown)] == []


def body(source):
    """The last function's statements, without its docstring."""
    function = [node for node in ast.parse(source).body if isinstance(node, ast.FunctionDef)][-1]
    code = function.body[1:] if ast.get_docstring(function) else function.body
    return squeezed("".join(ast.get_source_segment(source, statement) for statement in code))


def squeezed(code):
    """Code without its comments and spacing."""
    return re.sub(r"#.*|\s", "", code)
