"""The checker, tried with the answers that students really give."""

import itertools
import math
import re
from decimal import Decimal
from fractions import Fraction
from functools import partial
from html import unescape
from types import SimpleNamespace

import mistune
import numpy as np
import pandas as pd
import pytest
from documents import ROOT, python_blocks
from exercises.harness import assert_sound
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.special import ndtr as phi

from patrec_helpers.exercises import PaperExercise, Verdict, function_exercise, paper_exercise
from patrec_helpers.exercises.start import error_rate, rain_share

TEXT = {"hints": ["First.", "Second."], "reasoning": "Because."}
HALF = 0.5


@function_exercise(
    "Shares",
    cases=[([0, 1, 1, 2, 2, 2], [1, 1, 0, 0, 0, 1]), ([0, 0, 1], [1, 0, 1])],
    mistakes={
        "all records": lambda group, y: [y[group == g].sum() / len(y) for g in range(3)],
        "other class": lambda group, y: [1 - int(y[group == g].sum()) / len(y[group == g]) for g in range(3)],
    },
    **TEXT,
)
def shares(group, y):
    return [y[group == g].mean() if (group == g).any() else np.nan for g in range(3)]


@function_exercise(
    "Curve",
    cases=[([3.0, 1.0, 1.0, 2.0],), ([2.0, 1.0],)],
    mistakes={"ties": lambda x: (np.sort(x), np.sort(x) ** 2), "doubled": lambda x: (np.unique(x), 2 * np.unique(x))},
    normalise=lambda curve: sorted(zip(*curve, strict=True)),
    any_length=True,
    **TEXT,
)
def curve(x):
    return np.unique(x), np.unique(x) ** 2


@function_exercise(
    "Look up",
    cases=[({"a": 1}, "a"), ({"a": 1}, "b"), ({"a": 0, "b": 1}, "a")],
    mistakes={"guess": lambda table, key: table.get(key, 0), "raises": lambda table, key: table[key]},
    **TEXT,
)
def look_up(table, key):
    return table.get(key)


@paper_exercise(
    "Parts",
    givens={"hits": 2, "n": 3},
    parts=("share", "kind", "decision", "cuts"),
    mistakes={"complement": lambda hits, n: {"share": 1 - hits / n}, "forced": (2 / 3, "ellipse", 1, [-1, 1.5])},
    **TEXT,
)
def parts(hits, n):
    return hits / n, "ellipse", None, [-1, 1.5]


def paper(right, *wrong, **options):
    mistakes = {f"mistake {value}": value for value in wrong}
    return PaperExercise(title="Paper", solve=lambda: right, mistakes=mistakes, **TEXT, **options)


@pytest.fixture
def notebook(cell):
    cell.shell.push({"error_rate": error_rate, "curve": curve, "look_up": look_up, "rain_share": rain_share})
    return cell


def card(notebook, body, exercise="error_rate", arguments="y, decided"):
    lines = "".join(f"    {line}\n" for line in body.splitlines())
    (output,) = notebook(f"def mine({arguments}):\n{lines}{exercise}.check(mine)\nlast_line = 1")
    return output["text/plain"]


def test_these_examples_are_sound():
    assert_sound(shares, lambda group, y: pd.Series(y).groupby(group).mean().reindex(range(3)))
    assert_sound(curve, lambda x: (sorted(set(x))[::-1], (v * v for v in sorted(set(x))[::-1])))
    assert_sound(look_up, lambda table, key: bool(table[key]) if key in table else None)
    assert_sound(parts, (0.67, " Ellipse", "don't know", {1.5, -1}), ["2/3", "ellipse", None, np.array([-1, 1.5])])


@pytest.mark.parametrize(
    "body",
    [
        "return Fraction(int((y != decided).sum()), len(y))",
        "return np.float32(np.mean(y != decided))",
        "return np.array(np.mean(y != decided))",
        "return sum(a != b for a, b in zip(y, decided)) / len(y)",
        "return round(np.mean(y != decided), 4)",
        "...  # your code\nreturn np.mean(y[...] != decided)",
        "rate = ...\nrate = np.mean(y != decided)\nreturn rate",
        "print('noise' * 1000)\nnp.log(0 * y)\nreturn np.mean(y != decided)",
    ],
)
def test_any_right_style_passes(notebook, body):
    assert card(notebook, f"from fractions import Fraction\n{body}").startswith("✓")


@pytest.mark.parametrize(
    "body",
    [
        "...  # your code",
        "pass",
        '"""The error rate."""',
        "return ...",
        "raise NotImplementedError",
        "wrong = ...\nreturn wrong / len(y)",
        "wrong = ...\nrate = ...",
        "...\nreturn rate",
        "wrong = 0\nfor a, b in zip(y, decided):\n    ...\nreturn wrong / len(y)",
        "y = np.asarray(y)\n...",
    ],
)
def test_a_template_is_not_attempted(notebook, body):
    assert card(notebook, body).startswith("○ Not attempted yet")


@pytest.mark.parametrize(
    ("body", "phrases"),
    [
        ("rate = np.mean(y != decided)", ["returned nothing"]),
        ("...\nrate = np.mean(y != decided)", ["returned nothing"]),
        ("print(np.mean(y != decided))", ["prints but returns nothing", "You printed: 0.0"]),
        ("n = len(y)\nreturn wrong / n", ["Your line 3: return wrong / n", "NameError", "spelling"]),
        ("return np.concatenate(y)", ["Your line 2: return np.concatenate(y)", "ValueError"]),
        ("return y != decided", ["wrong shape", "a sequence of 2 items, not a single number"]),
        ("return f'{np.mean(y != decided)}'", ["wrong shape"]),
        ("rate = np.mean(y != decided)\ny.sort()\nreturn rate", ["changes its input `y`", "Your line 3: y.sort()"]),
        ("decided = np.asarray(decided)\ndecided -= y\nreturn np.mean(decided != 0)", ["input `decided`", "line 3"]),
        ("raise SystemExit", ["SystemExit"]),
        ("raise KeyboardInterrupt", ["never ends"]),
        ("return mine(y, decided)", ["never stops"]),
        ("return 10**400 + len(y)", ["You returned: 1000"]),
        ("if not y:\n    return 0\nreturn np.mean(y != decided)", ["Your line 2", "one `True` or `False`"]),
        ("return (y != decided).count(True) / len(y)", ["belongs to lists"]),
        ("exit()", ["end with `return`"]),
        ("...\nreturn np.mean(y == decided)", ["accuracy"]),
        ("return np.mean(y[..., :] > decided)", ["y = [0, 1, 1, 0, 1]", "You returned: 0.2", "Expected: 0.4"]),
    ],
)
def test_a_fault_is_explained(notebook, body, phrases):
    text = card(notebook, body)
    assert text.startswith("✗")
    assert all(phrase in text for phrase in phrases), text


@pytest.mark.parametrize("arguments", ["y", "y, decided, t", "decided, y"])
def test_a_wrong_signature_is_explained(notebook, arguments):
    assert f"Yours takes: ({arguments})" in card(notebook, "return 7", arguments=arguments)


def test_an_error_in_a_helper_from_another_cell_points_there(notebook):
    notebook("def helper(y):\n\n\n    return y[99]")
    assert "Your line 4: return y[99]" in card(notebook, "return helper(y)")


def test_dont_know_differs_from_a_forgotten_return(notebook):
    assert "returned nothing" in card(notebook, "table.get(key)", "look_up", "table, key")
    assert "wrong on 1 of 3" in card(notebook, "return table.get(key) or None", "look_up", "table, key")


def test_a_result_in_place_of_a_function_and_the_reverse():
    assert "function itself" in error_rate.judge(0.25).message
    assert "function itself" in error_rate.judge(None).message
    assert "not a function" in rain_share.judge(lambda: 0.25).message


def test_other_callables_pass():
    assert error_rate.judge(partial(lambda scale, y, d: scale * np.mean(y != d), 1)).status == "correct"


def test_a_mistake_is_named_only_if_it_matches_on_every_case():
    assert error_rate.judge(lambda y, decided: np.mean(y == decided) if len(y) < 7 else 0.1).mistake is None
    assert look_up.judge(lambda table, key: table[key] if key == "a" else table.missing).mistake is None
    assert shares.judge(lambda group, y: 1 / 0).mistake not in shares.mistakes


def test_nan_matches_a_mistake_that_divides_by_zero():
    assert shares.judge(lambda group, y: [1 - y[group == g].mean() for g in range(3)]).mistake == "other class"


def test_a_generator_without_end_is_cut_short():
    assert "single number" in rain_share.judge(itertools.count()).message


@pytest.mark.parametrize(
    ("right", "answer", "status"),
    [
        *[
            (2 / 3, x, "correct")
            for x in (0.67, 0.667, 0.666, Fraction(2, 3), Decimal("0.67"), "2/3", np.float32(0.67))
        ],
        *[(2 / 3, x, "almost") for x in (0.7, 67, 66.7, "67%")],
        *[(2 / 3, x, "wrong") for x in (0.6, 0.68, 0.66, 1, math.nan, math.inf, None, "", [], True)],
        (0.7012, 0.70, "correct"),
        (0.125, 0.13, "correct"),
        (0.0417, 0.04, "almost"),
        (0.0417, 0, "wrong"),
        (-1.386, -1.39, "correct"),
        (-1.386, -1.4, "almost"),
        (12.5, 12, "almost"),
        (1000, 1001, "wrong"),
        (1234.5, 1230, "correct"),
        (1234.5, 1220, "wrong"),
        (40 / 239, 0.17, "correct"),
        (40 / 239, 0.1667, "correct"),
        (0.116, 0.118, "almost"),
        (0, 0.001, "wrong"),
        (0, None, "wrong"),
        (None, 0, "wrong"),
        (1, True, "correct"),
        ([], [], "correct"),
        ([1.5], 1.5, "correct"),
        (math.nan, math.nan, "correct"),
    ],
)
def test_rounding_on_paper(right, answer, status):
    assert paper(right).judge(answer).status == status


def test_paper_messages():
    assert "percentage" in rain_share.judge(25).message
    assert "more digits" in paper(2 / 3).judge(0.7).message
    assert "not `0,5`" in rain_share.judge((0, 25)).message
    assert "odds" in rain_share.judge(0.33).message
    assert "0.25" not in repr(rain_share.judge(0.4))


@settings(derandomize=True, deadline=None)
@given(st.integers(1, 999), st.integers(-12, 12).filter(bool), st.integers(1, 4), st.sampled_from([0, 0.02]))
def test_rounding_never_lets_a_known_mistake_pass(thousandths, offset, digits, atol):
    right, wrong = thousandths / 1000 + 1 / 7000, (thousandths + offset) / 1000 + 1 / 7000
    exercise = paper(right, wrong, atol=atol)
    assert exercise.judge(round(wrong, digits)).status != "correct"
    assert exercise.judge(right).status == "correct"


@settings(derandomize=True, deadline=None)
@given(st.integers(101, 9999), st.floats(0, 1))
def test_a_value_nearer_than_one_that_passes_is_never_plain_wrong(ten_thousandths, way):
    right = ten_thousandths / 10_000 + 1 / 70_000
    passes = float(f"{right:.2g}")
    assert paper(right).judge(passes).status == "correct"
    assert paper(right).judge(passes + way * (right - passes)).status != "wrong"


def test_parts_are_marked_one_by_one():
    verdict = parts.judge((0.7, "line", None, ...))
    assert verdict.status == "wrong"
    assert [text.split("  ")[1] for _, text in verdict.details] == ["≈ needs more digits", "✗", "✓", "○ to do"]
    assert parts.judge((0.67, ..., ..., ...)).status == "not attempted"
    assert parts.judge((0.33, "line", 0, [])).mistake == "complement"
    assert "(share, kind, decision, cuts)" in parts.judge((0.67, "ellipse")).message


def test_check_takes_parts_singly_or_by_name(notebook):
    assert notebook("rain_share.check()")[0]["text/plain"].startswith("○")
    assert "single number" in notebook("rain_share.check(0, 25)")[0]["text/plain"]
    assert parts.judge({"cuts": [-1, 1.5], "share": 0.67, "kind": "ellipse", "decision": None}).status == "correct"


anything = st.recursive(
    st.none() | st.just(...) | st.floats() | st.integers() | st.text() | st.complex_numbers() | st.builds(object),
    lambda items: st.lists(items, max_size=4) | st.tuples(items, items) | st.dictionaries(st.text(), items, max_size=2),
    max_leaves=6,
)


@settings(derandomize=True, deadline=None)
@given(anything)
def test_any_value_gets_a_specific_verdict(value):
    verdicts = [exercise.judge(value) for exercise in (rain_share, parts, error_rate)]
    for exercise in (error_rate, shares, curve, look_up):
        verdicts.append(exercise.judge(lambda *args: value))
        assert exercise.attempt(lambda *args: value, *exercise.cases[0]).status.startswith("Your function")
    assert not any(verdict.status == "correct" or "could not be read" in verdict.message for verdict in verdicts)


def test_student_text_stays_text(notebook):
    (output,) = notebook("rain_share.check('<b>$x$</b>')")
    assert "&lt;b&gt;$x$&lt;/b&gt;" in output["text/html"]
    assert "<b>" not in output["text/html"]


def test_a_card_with_mathematics_is_markdown_alone(notebook):
    @paper_exercise("Root", mistakes={"Divide by $\\sqrt n$, *not* by $n$.": lambda: 0.25}, **TEXT)
    def root():
        return 0.5

    notebook.shell.push({"root": root})
    (output,) = notebook("root.check(0.25)")
    assert output.keys() == {"text/plain", "text/markdown"}
    assert "\n\nDivide by $\\sqrt n$, *not* by $n$.\n\n" in output["text/markdown"]


@settings(derandomize=True, deadline=None)
@given(st.text(st.sampled_from("$`*_<>&#;\\[]()|!\n ab1é")))
def test_student_text_stays_text_in_markdown(text):
    card = Verdict("Title", "wrong", "Use $n$.", (("Yours", text),))._repr_markdown_()
    page = mistune.create_markdown(escape=False, plugins=["math"])(card)
    assert unescape(re.search(r"<code[^>]*>([^<]*)</code>", page)[1]) == text
    assert (card.count("$"), card.count("`")) == (2, 0)  # front ends look for these before they read any HTML


def test_hints_come_in_turn_and_solutions_show_the_source(notebook):
    shown = [output["text/markdown"] for output in notebook("for _ in range(3): curve.hint()\ncurve.solution()")]
    assert ["First." in text for text in shown[:3]] == [True, False, True]
    assert "Because." in shown[3]
    assert "def my_curve(x):" in shown[3]


def tail(z: float) -> float:
    # The upper tail.
    return phi(-z) * HALF * math.e


def test_the_source_brings_what_it_needs():
    @function_exercise("Tails", cases=[(1.0,)], mistakes={}, **TEXT)
    def tails(
        z: float,
    ) -> float:
        # Both sides.
        return tail(z) + look_up({}, z) if z < 0 else tail(z)

    assert tails.source.startswith("import math\nfrom scipy.special import ndtr as phi\n\nHALF = 0.5\n\ndef look_up(")
    assert "def tail(z):\n    # The upper tail.\n" in tails.source
    assert "def my_tails(z):\n    # Both sides.\n" in tails.source


@pytest.mark.parametrize(
    ("function", "result", "phrase"),
    [
        (lambda x: ([2, 1], [4, 1]), [(1, 1), (2, 4)], "agrees"),
        (lambda x: (x, x * x), [(1, 1), (1, 1), (2, 4)], "differs"),
        (lambda x: ..., None, "not attempted"),
        (lambda x: x[9], None, "raised IndexError"),
        (lambda x: None, None, "returned nothing"),
        (lambda x: ([1, 2], [1]), None, "not the form"),
        (lambda x: (["a"], ["b"]), None, "not the form"),
        (3, None, "itself"),
    ],
)
def test_attempt(function, result, phrase):
    x = np.array([2.0, 1.0, 1.0])
    attempt = curve.attempt(function, x)
    assert attempt.result == result
    assert phrase in attempt.status
    assert curve.reference(x) == [(1, 1), (2, 4)]


def test_attempt_protects_the_figures_data():
    x = np.array([2.0, 1.0])
    curve.attempt(lambda x: x.sort(), x)
    assert x.tolist() == [2, 1]


def test_the_harness_refuses_mistakes_that_cannot_be_told_apart():
    with pytest.raises(AssertionError, match="its own diagnosis"):
        assert_sound(PaperExercise(title="T", solve=tail, givens={"z": 9.0}, mistakes={"a": 1, "b": 1}, **TEXT), 0)


def test_the_example_in_the_docs_works(tmp_path, capsys):
    page = (ROOT / "docs" / "exercises.md").read_text(encoding="utf-8")
    module, cell, test = python_blocks(page)[:3]
    path = tmp_path / "example.py"
    path.write_text(module, encoding="utf-8")
    names = {}
    exec(compile(module, path, "exec"), names)
    names["ex"] = SimpleNamespace(precision=names["precision"])
    path = tmp_path / "cell.py"
    path.write_text(cell + test, encoding="utf-8")
    exec(compile(cell + test, path, "exec"), names)
    assert "Not attempted yet" in capsys.readouterr().out
    names["test_precision"]()
