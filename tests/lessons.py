"""What the tests ask about a lesson's notebook."""

import re
from itertools import takewhile

import pytest

from patrec_helpers.lab.workspace import BADGE, own_cells
from tools.refresh_notebooks import LESSONS, WIDGET_VIEW, read

each_lesson = pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.stem, scope="module")
*WITH_EXERCISES, REVIEW = LESSONS
each_with_exercises = pytest.mark.parametrize("lesson", WITH_EXERCISES, ids=lambda lesson: lesson.stem)
# Lessons 01 to 09: not the start, the warm-up or the review.
LECTURES = [lesson for lesson in LESSONS if re.match("0[1-9]_", lesson.name)]
each_lecture = pytest.mark.parametrize("lesson", LECTURES, ids=lambda lesson: lesson.stem, scope="module")


def prose(lesson):
    return "\n\n".join(BADGE.sub("", cell.source) for cell in read(lesson).cells if cell.cell_type == "markdown")


def code_cells(notebook):
    return [cell for cell in own_cells(notebook) if cell.cell_type == "code"]


def module_name(lesson):
    """The name under which the package holds the lesson's figures and exercises. The review has none."""
    if lesson == REVIEW:
        return None
    return re.search(r"exercises import (\w+) as ex$", code_cells(read(lesson))[0].source, re.MULTILINE)[1]


def assert_same_outputs(cell, saved):
    """Compare as nbval does: all text, and no pixels. A picture must still be there, and an error never may."""
    assert [output.evalue for output in cell.outputs if output.output_type == "error"] == [], saved.source
    if "nbval-ignore-output" not in saved.metadata.get("tags", []):
        assert list(map(_texts, cell.outputs)) == list(map(_texts, saved.outputs)), saved.source


def _texts(output):
    if output.output_type == "stream":
        return {output.name: output.text}
    return {kind: ... if kind == "image/png" else data for kind, data in output.data.items() if kind != WIDGET_VIEW}


def main_line(lesson):
    """The cells before "Going further"."""
    return list(takewhile(lambda cell: not cell.source.startswith("## Going further"), own_cells(read(lesson))))


def words(markdown):
    """How many words a reader meets, folded answers aside. Each term of a formula counts as one."""
    unfolded = re.sub(r"(?s)</summary>.*?</details>|<details><summary>", " ", BADGE.sub("", markdown))
    return sum(any(map(str.isalnum, word)) for word in unfolded.split())
