"""What the marker makes of the text in an answer cell."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from patrec_helpers.exercises._problems.problem import Form
from patrec_helpers.homework.answers import read
from patrec_helpers.homework.form_check import check_form

NUMBER, PAIR, LETTER, CLASS = Form(), Form(length=2), Form(("A", "B")), Form((0, 1, None))


def one(text, form):
    return read(f"\nx = {text}  # Label: a number\ny = 1\n", {"x": form})["x"]


@pytest.mark.parametrize(
    ("text", "form", "value"),
    [
        ("2/3", NUMBER, 2 / 3),
        ("−(1 + .5) × 2^2", NUMBER, -6),
        ("sqrt(16) * ln(exp(2))", NUMBER, 8),
        ("40 %", NUMBER, 0.4),
        ("1e-3,", NUMBER, 0.001),
        ("[1/4, 0.5]", PAIR, [0.25, 0.5]),
        ("(0.1,0.2)", PAIR, [0.1, 0.2]),
        ("0.1, 0.2", PAIR, [0.1, 0.2]),
        ("[0,1]", PAIR, [0, 1]),
        ("[0,1, 1]", Form(length=3), [0, 1, 1]),
        ("[1,\n    2]", PAIR, [1, 2]),
        ("[ .5 -1/4 ]", PAIR, [0.5, -0.25]),
        ("0 1 1", Form(length=3), [0, 1, 1]),
        ("1 -3", NUMBER, -2),
        ("0,125", NUMBER, 0.125),
        ("−17,5", NUMBER, -17.5),
        ("√16 + √(4 + 5)", NUMBER, 7),
        ("0.5·3", NUMBER, 1.5),
        ("b", LETTER, "B"),
        ("“A”", LETTER, "A"),
        ("class 1", CLASS, 1),
        ("Don’t know", CLASS, None),
        ("None", CLASS, None),
        ("...", NUMBER, ...),
        ("", LETTER, ...),
    ],
)
def test_answers_as_students_type_them(text, form, value):
    answer = one(text, form)
    assert (answer.value, answer.fault) == (value, "")


@pytest.mark.parametrize(
    ("text", "form", "fault"),
    [
        ("2·5", NUMBER, "raised dot"),
        ("[0.2 - 0.7]", PAIR, "a list of 2"),
        ("1,200", NUMBER, "with a point"),
        ("[0,2, 0,7]", PAIR, "with a point"),
        ("[0,2; 0,7]", PAIR, "with a point"),
        ("tp / (tp + fn)", NUMBER, "Variables"),
        ("12 ms", NUMBER, "units"),
        ("... 0.4", NUMBER, "Use only numbers"),
        ("open('made', 'w')", NUMBER, "Use only numbers"),
        ("True", NUMBER, "Use only numbers"),
        ("1/0", NUMBER, "no finite number"),
        ("9**9**9**9", NUMBER, "no finite number"),
        ("1e999", NUMBER, "no finite number"),
        ("sqrt(-1)", NUMBER, "no finite number"),
        ("-" * 499 + "x", NUMBER, "Use only numbers"),
        ("1+" * 300 + "1", NUMBER, "at most 500"),
        ("[1, 2]", NUMBER, "one number"),
        ("0.5", PAIR, "a list of 2"),
        ("A or B", LETTER, "one of A, B"),
        ("1\nx = 2", NUMBER, "different answers"),
    ],
)
def test_what_cannot_be_read_is_named_and_has_no_value(text, form, fault):
    answer = one(text, form)
    assert fault in answer.fault
    assert answer.value is ...


def test_a_missing_line_is_not_taken_for_a_blank():
    assert "no line" in read("treshold = 1", {"threshold": NUMBER})["threshold"].fault


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.text("0123456789.,+-*/^%()[]e \n=#xA'\0"), st.sampled_from([NUMBER, PAIR, LETTER]))
def test_any_text_is_either_read_or_flagged(text, form):
    answer = one(text, form)
    assert (answer.value is ...) == (bool(answer.fault) or not answer.text)


@pytest.mark.parametrize(
    ("text", "status"),
    [("[1, 2]", "readable"), ("...", "not attempted"), ("[1, 2, 3]", "unreadable"), ("<b>", "unreadable")],
)
def test_the_form_check_reads_as_the_marker_does(text, status):
    verdict = check_form(1, f"x = {text}", {"x": PAIR})
    assert verdict.status == status
    assert "<b>" not in verdict.html
