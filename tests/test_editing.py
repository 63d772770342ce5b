"""The editor's rules for a lesson's text. docs/development.md states them."""

import re
from itertools import pairwise

import pytest
from exercises.catalogue import EXERCISES
from lessons import code_cells, each_lecture, each_lesson, each_with_exercises, main_line, module_name, prose, words
from steps import steps_of, unsupported

from tools.refresh_notebooks import read

FOLD = re.compile(r"(?s)<details><summary>(.*?)</summary>\n\n(.*?)\n\n</details>")
TO_DO = re.compile(
    r"(?ms)(?:\*\*Predict\.\*\*|<details>).*</details>|\*\*Try this\*\*\s+.*?(?:\n\n|\Z)|^### Exercise.*"
)
OWN_COINAGES = re.compile(
    r"\b(repair\w*|wobbl\w*|stiff\w*|dear(er|est)?|the floor|Bayes rule|Bayes' formula|class densit\w+|squared miss)\b",
    re.IGNORECASE,
)


@each_lesson
def test_the_main_line_is_short(lesson):
    assert sum(words(cell.source) for cell in main_line(lesson) if cell.cell_type == "markdown") <= 3300


@each_lecture
def test_there_is_soon_something_to_do(lesson):
    stretches = [["the start", 0]]
    for cell in main_line(lesson):
        if cell.cell_type == "markdown":
            before, *tasks = TO_DO.split(cell.source)
            stretches[-1][1] += words(before)
            stretches += [[cell.source[:60], words(after)] for after in tasks]
    assert [stretch for stretch in stretches if stretch[1] > 350] == []


@each_lesson
def test_each_option_of_a_prediction_has_its_reason_and_one_is_right(lesson):
    for cell in read(lesson).cells:
        folds = FOLD.findall(cell.source)
        assert len(folds) == cell.source.count("<details"), cell.source
        if options := [(label, reason) for label, reason in folds if re.match(r"[A-E]\. ", label)]:
            assert [label[0] for label, _ in options] == list("ABCDE"[: max(2, len(folds))]), cell.source
            assert not any(re.search(r"[$*`]", label) for label, _ in options), "A label is plain text."
            verdicts = [re.match(r"(\*\*(?:Right|Not right)\.\*\*) \S|", reason)[1] for _, reason in options]
            assert sorted(verdicts, key=str) == ["**Not right.**"] * (len(options) - 1) + ["**Right.**"], cell.source


@each_with_exercises
def test_exercises_are_numbered_in_order_and_the_lesson_ends_with_their_table(lesson):
    cells, exercises = read(lesson).cells, EXERCISES[module_name(lesson)]
    numbers = []
    for statement, cell in pairwise(cells):
        if cell.cell_type == "code" and (check := re.search(r"^ex\.(\w+)\.check\(", cell.source, re.MULTILINE)):
            exercise = exercises[check[1]]
            assert f"### Exercise {exercise.number} · {exercise.title} (" in statement.source
            numbers.append(int(exercise.number.partition(".")[2]))
    assert numbers == list(range(1, len(exercises) + 1))
    assert code_cells(read(lesson))[-1].source == "progress(ex)"


@each_lecture
def test_the_first_coding_task_is_easy_and_scikit_learn_runs(lesson):
    assert re.search(r"### Exercise .*\(code, (.*)\)", prose(lesson))[1] == "warm-up"
    cells = main_line(lesson)
    place = next(i for i, cell in enumerate(cells) if re.match("## .*scikit-learn", cell.source))
    code = [cell for cell in cells[place:] if cell.cell_type == "code"]
    assert any("from sklearn" in cell.source and cell.outputs for cell in code)
    assert any(".check(" in cell.source for cell in code)


@each_lesson
def test_text_and_readouts_use_the_standard_terms(lesson):
    outputs = [out for cell in code_cells(read(lesson)) for out in cell.outputs]
    texts = [prose(lesson), *(out.get("text") or out.data["text/plain"] for out in outputs)]
    for exercise in EXERCISES.get(module_name(lesson), {}).values():
        texts += [exercise.title, exercise.reasoning, *exercise.hints, *exercise.mistakes]
    assert [found[0] for text in texts for found in OWN_COINAGES.finditer(text)] == []


@pytest.mark.parametrize(
    ("step", "missing"),
    [
        (r"At $\pi_1 = 0.1$ the error of class 1 is 15.9%, as in [lesson 04](04_choosing_k.ipynb).", []),
        ("At 10% it is about 0.16, with 5,000 records and t = −2.", []),
        ("The error is 15.8%.", ["15.8"]),
        ("The threshold is 2, and 15-NN makes 0 errors.", ["2", "0"]),
        ("It falls from 27 to 15.87%.", []),
        ("It rises from 15.87% to 27.", ["27"]),
    ],
)
def test_a_quoted_number_must_be_on_show(step, missing):
    assert unsupported(step, "Error 15.87% | 0.10 | 5,000 | -2.0", earlier="27 mistakes") == missing


def test_steps_are_the_numbered_list_alone():
    assert steps_of("1. No.\n\n**Try this**\n\n1. One,\n   two.\n2. Three.\n\nFour.") == ["One,\n   two.", "Three."]
