"""What every committed lesson must be like, as far as its file tells without running it."""

import re
import shutil
import subprocess
import sys

import nbformat
from documents import ROOT
from lessons import REVIEW, code_cells, each_lesson, prose

from tools.refresh_notebooks import LESSONS, METADATA, WIDGET_VIEW, read


@each_lesson
def test_saved_outputs_have_pictures_but_no_widgets_or_warnings(lesson):
    notebook = read(lesson)
    nbformat.validate(notebook)
    assert notebook.metadata == METADATA, "run `make notebooks`"
    code = code_cells(notebook)
    assert [cell.execution_count for cell in code] == list(range(1, len(code) + 1))
    outputs = [output for cell in code for output in cell.outputs]
    assert lesson == REVIEW or any("image/png" in output.get("data", {}) for output in outputs)
    for output in outputs:
        assert output.output_type != "error"
        assert output.get("name") != "stderr", output.text
        assert WIDGET_VIEW not in output.get("data", {})
        assert "could not be drawn" not in output.get("data", {}).get("text/plain", "")
    assert lesson.stat().st_size < 1.5e6


@each_lesson
def test_links_lead_to_lessons_and_include_both_neighbours(lesson):
    # A student's folder holds the lessons alone, so a link to any other file would break there.
    links = {link.partition("#")[0] for link in re.findall(r"\]\((?!https?:)([^) ]+)\)", prose(lesson))}
    names = [other.name for other in LESSONS]
    place = names.index(lesson.name)
    assert set(names[max(0, place - 1) : place + 2]) - {lesson.name} <= links <= {*names, ""}


@each_lesson
def test_exercises_stay_off_the_slides_and_no_cell_is_lost_to_the_deck(lesson):
    for cell in read(lesson).cells:
        kind = cell.metadata.get("slideshow", {}).get("slide_type")
        assert kind in (None, "slide", "fragment", "notes", "skip")
        if cell.cell_type == "code" and ".check(" in cell.source:
            assert kind == "skip"


def test_refreshing_twice_gives_the_same_bytes(tmp_path):
    copy = tmp_path / LESSONS[0].name
    shutil.copy(LESSONS[0], copy)
    results = []
    for _ in range(2):
        subprocess.run([sys.executable, "-m", "tools.refresh_notebooks", copy], cwd=ROOT, check=True)
        results.append(copy.read_bytes())
    assert results[0] == results[1]
