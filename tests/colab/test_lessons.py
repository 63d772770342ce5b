"""Each lesson, from its set-up cell on, and every solution."""

from pathlib import Path

from exercises.catalogue import EXERCISES
from lessons import assert_same_outputs, code_cells, each_lesson, module_name
from nbformat.v4 import new_code_cell

from patrec_helpers.lab.workspace import SETUP_TAG
from tools.refresh_notebooks import read, run


@each_lesson
def test_a_lesson_gives_its_saved_outputs_and_its_solutions_pass(lesson, fork, tmp_path):
    notebook, saved = (read(fork / "notebooks" / lesson.name) for _ in range(2))
    (setup,) = (cell for cell in notebook.cells if SETUP_TAG in cell.metadata.get("tags", []))
    setup.metadata.tags = [SETUP_TAG]  # Colab skips no cell
    names = list(EXERCISES.get(module_name(lesson), {}))
    solutions = new_code_cell(f"""
import numpy
for _one in [getattr(ex, name) for name in {names}]:
    exec(_one.source, _names := {{}})
    print(numpy.__version__, _one.judge(_names.get("answer", _names[_one.template])).status)
""")
    notebook.cells.append(solutions)
    run(notebook, tmp_path)
    assert texts(solutions).splitlines() == [f"{pinned('numpy')} correct"] * len(names)
    differences = []
    for cell, saved_cell in zip(code_cells(notebook)[:-1], code_cells(saved), strict=True):
        try:
            assert_same_outputs(cell, saved_cell)
        except AssertionError:
            differences.append(f"{cell.source}\n--- gives\n{texts(cell)}\n--- in place of\n{texts(saved_cell)}")
    assert not differences, "\n\n".join(differences)


def texts(cell):
    return "\n".join(out.get("text") or out.get("evalue") or out.data["text/plain"] for out in cell.outputs)


def pinned(package):
    lines = Path(__file__).with_name("requirements.txt").read_text(encoding="utf-8").splitlines()
    return dict(line.split("==") for line in lines if "==" in line)[package]
