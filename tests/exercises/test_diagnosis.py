"""The checker refuses wrong code, and names mistakes that no exercise lists."""

import sys
import threading
from textwrap import dedent

import numpy as np
import pytest

from patrec_helpers.exercises import (
    bayes,
    calibration,
    choosing_k,
    costs,
    function_exercise,
    neighbors,
    roc,
    start,
    surfaces,
)
from patrec_helpers.exercises._checker import function as function_module
from patrec_helpers.exercises._checker.limits import memory_limit
from patrec_helpers.exercises._checker.running import run

QUADRATIC = """
    def mine(mu0, sigma0, mu1, sigma1, prior1):
        a = 1 / (2 * sigma0**2) - 1 / (2 * sigma1**2)
        b = mu1 / sigma1**2 - mu0 / sigma0**2
        c = mu0**2 / (2 * sigma0**2) - mu1**2 / (2 * sigma1**2) + np.log(prior1 * sigma0 / ((1 - prior1) * sigma1))
        if a == 0:
            return [-c / b] if b else []
        D = b**2 - 4 * a * c
        if D <= 0:
            return []
        return [(-b - D**0.5) / (2 * a), (-b + D**0.5) / (2 * a)]
"""
GAPS = """
    def mine(y, P):
        gaps = []
        for alpha in P:
            days = (P == alpha).all(axis=1)
            for c in range(len(alpha)):
                gaps.append(abs(np.mean(y[days] == c) - alpha[c]))
        return max(gaps)
"""
PAIRS = """
    def mine(y, score):
        won = 0
        for a in score[y == 1]:
            won += np.sum(score[y == 0] < a) + np.sum((score == a) & (y == 0)) / 2
        return won / (np.sum(y) * np.sum(1 - y))
"""
BOX = """
    def mine(q, low, high):
        gaps = np.maximum(low - q, 0) + np.maximum(q - high, 0)
        return np.sum(gaps ** 2) ** 0.5
"""
MEMORY = """
    def mine(X, y, q):
        votes = [label for r, label in zip(X, y) if (r == q).all()]
        return None if 2 * sum(votes) == len(votes) else int(2 * sum(votes) > len(votes))
"""
TAILS = """
    from scipy.special import ndtr
    def mine(t, mu0, sigma0, mu1, sigma1, prior1):
        error = (1 - prior1) * ndtr((mu0 - t) / sigma0) + prior1 * ndtr((t - mu1) / sigma1)
        return error
"""
INTEGRAL = """
    from scipy.integrate import quad
    def mine(mu0, sigma0, mu1, sigma1, prior1):
        bell = lambda x, mu, sigma: np.exp(-((x - mu) / sigma) ** 2 / 2) / sigma / (2 * np.pi) ** 0.5
        lower = lambda x: min((1 - prior1) * bell(x, mu0, sigma0), prior1 * bell(x, mu1, sigma1))
        narrow, mu = min((sigma0, mu0), (sigma1, mu1))
        return quad(lower, mu - 9 * narrow, mu + 9 * narrow)[0]
"""


@pytest.fixture
def judge(cell):
    def verdict(exercise, code):
        cell(dedent(code).lstrip())
        return exercise.judge(cell.shell.user_ns["mine"])

    return verdict


@pytest.mark.parametrize(
    ("exercise", "code", "right", "slip", "words"),
    [
        (bayes.thresholds, QUADRATIC, "D <= 0", "D < 0", "touch without crossing"),
        (bayes.thresholds, QUADRATIC, "/ (2 * a)", "/ 2*a", "Brackets"),
        (bayes.thresholds, QUADRATIC, "b**2", "b^2", "`^` is not a power"),
        (bayes.thresholds, QUADRATIC, "np.log", "np.log10", "natural logarithm"),
        (bayes.thresholds, QUADRATIC, " if b else []", "", "the same density"),
        (bayes.thresholds, QUADRATIC, "if D <= 0", "if False", "no threshold"),
        (bayes.bayes_error, INTEGRAL, "mu - 9 * narrow, mu + 9 * narrow", "-10, 16", "far from 0"),
        (bayes.threshold_error, TAILS, "return error", "return round(error, 2)", "rounds to 2"),
        (bayes.threshold_error, TAILS, "return error", "return error * 3", "3 times too large"),
        (bayes.threshold_error, TAILS, "return error", "return 1 / error", "1 divided by"),
        (bayes.threshold_error, TAILS, "/ sigma1", "/ sigma0", "`sigma0` is the wrong variable"),
        (calibration.largest_gap, GAPS, "range(len(alpha))", "range(3)", "number 3 is built into"),
        (calibration.largest_gap, GAPS, "axis=1", "axis=0", "`axis`"),
        (calibration.largest_gap, GAPS, "        return", "            return", "inside the loop"),
        (calibration.largest_gap, GAPS, "gaps.append(", "np.append(gaps, ", "Assign the result"),
        (roc.auc_by_pairs, PAIRS, ") & (", ") and (", "use `&`"),
        (roc.auc_by_pairs, PAIRS, "(score == a) & (y == 0)", "score == a & y == 0", "its brackets"),
        (roc.auc_by_pairs, PAIRS, "won +=", "won =", "`+=`"),
        (roc.auc_by_pairs, PAIRS, "score[y == 1]", "score[y]", "not as a mask"),
        (roc.auc_by_pairs, PAIRS, "            won +=", "            won = 0\n            won +=", "every round"),
        (choosing_k.cell_distance, BOX, "np.maximum", "max", "`np.maximum`"),
        (choosing_k.cell_distance, BOX, "gaps ** 2", "gaps.astype(int) ^ 2", "`^` is not a power"),
        (choosing_k.cell_distance, BOX, "** 0.5", "** 1/2", "power or a root"),
        (neighbors.memorizer, MEMORY, "(r == q).all()", "r == q", "whole rows"),
    ],
    ids=lambda value: value if isinstance(value, str) and "\n" not in value else "",
)
def test_a_slip_is_refused_and_named(judge, exercise, code, right, slip, words):
    assert right in code
    assert judge(exercise, code).status == "correct"
    verdict = judge(exercise, code.replace(right, slip))
    assert verdict.status != "correct"
    assert words in (verdict.mistake or ""), verdict
    assert "a.any()" not in repr(verdict)


@pytest.mark.parametrize(
    "slip",
    [
        "a > 0.5 != b > 0.5",
        "(a > 0.5) != b > 0.5",
        "a > 0.5 != (b > 0.5)",
        "~(0.5 >= a == 0.5 >= b)",
        "a[:, None] > 0.5 != b[:, None] > 0.5",
        "0.5 < np.abs(np.array(a)) != (b > 0.5)",
        "a.round() == 1 != b.round() == 1",
        "~(a.round() == 1 == b.round() == 1)",
        "a > 0.5 != b > 0.5 if len(a) else 0",
        "a > 0.5 ^ b > 0.5",
    ],
)
def test_a_comparison_of_comparisons_needs_brackets_and_no_other_operator(judge, slip):
    mistake = judge(choosing_k.disagreement, f"def mine(a, b):\n    return np.mean({slip})").mistake
    assert "`(a > 0.5) != (b > 0.5)`" in mistake
    assert "&" not in mistake


@pytest.mark.parametrize(
    ("slip", "words"),
    [
        ("a <= 0.5 < b", "double comparison"),
        ("a <= np.abs(0.5) < b", "double comparison"),
        ("a == b == 1", "double comparison"),
        ("(a <= 0.5 < b) != (b <= 0.5 < a)", "double comparison"),
        ("a > 0.5 and b != 1", "On arrays use `&`"),
        ("a > 0.5 & b != 1", "`(a > 0) & (b > 0)`"),
        ("a > 0.5 if a != b else 0", "A condition must be one"),
        ("a > b ^ 2", "not a power"),
    ],
)
def test_other_slips_with_two_comparisons_keep_their_own_advice(judge, slip, words):
    assert words in judge(choosing_k.disagreement, f"def mine(a, b):\n    return np.mean({slip})").mistake


def test_the_place_of_a_slip_is_underlined(judge):
    details = dict(judge(bayes.threshold_error, TAILS.replace("(t - mu1)", "(t + mu1)")).details)
    line, marks = details["Your line 3"].split("\n")
    assert line[marks.index("^") : len(marks)] == "t + mu1"


def test_a_stray_variable_is_named(judge, cell):
    cell("y_test = np.array([0, 1, 1]); EPS = 0.0")
    verdict = judge(start.error_rate, "def mine(y, decided):\n    return np.sum(y != decided) / len(y_test) + EPS")
    assert "`y_test` is a variable of the notebook" in verdict.mistake


def test_a_slip_in_a_helper_is_found(judge):
    code = "def above(a, b):\n    return a >= b\ndef mine(y, d):\n    return np.mean(above(y, d) + above(d, y))"
    verdict = judge(start.error_rate, code)
    assert "two sides of this comparison are equal" in verdict.mistake
    assert verdict.details[0][0] == "Your line 2"


def test_looking_for_the_slip_leaves_the_notebook_as_it_was(judge, cell):
    judge(bayes.threshold_error, TAILS.replace("/ sigma1", "/ sigma0"))
    assert bayes.threshold_error.judge(cell.shell.user_ns["mine"]).status == "wrong"


def test_looking_for_the_slip_cannot_fill_the_memory(judge):
    shared = (
        "def mine(y):\n    pools = [[]] * 2\n    for v in y:\n        pools[v].append(v)\n    return np.mean(pools)"
    )
    assert judge(costs.pool_violators, shared).status == "wrong"
    grid = "def mine(*case):\n    return np.linspace(0, 1, 30_000).mean() * case[-1]"
    assert judge(bayes.bayes_error, grid).status == "wrong"


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux has the limit.")
def test_the_memory_limit_ends_with_its_block():
    with memory_limit(), pytest.raises(MemoryError):
        np.empty(2**30, dtype=bool)
    assert np.empty(2**30, dtype=bool).size == 2**30


def test_rounding_passes_unless_the_task_asks_for_more_digits(judge):
    assert judge(bayes.threshold_error, TAILS.replace("return error", "return round(error, 4)")).status == "correct"
    rounded = INTEGRAL.replace("return quad", "return round(quad").replace("[0]", "[0], 4)")
    assert judge(bayes.bayes_error, rounded).status == "almost"


def test_no_mistake_is_named_for_a_function_that_makes_none_of_them(judge):
    verdict = judge(roc.best_tpr, "def mine(y, score, budget):\n    return max(budget, ph.auc(y, score))")
    assert (verdict.status, verdict.mistake) == ("wrong", None)


@pytest.mark.parametrize(
    "code",
    [
        "def mine(y, score):\n    return ph.auc(y, score)",
        "from patrec_helpers import auc as area\ndef mine(y, score):\n    return area(y, score)",
        "def mine(y, score):\n    import patrec_helpers\n    return patrec_helpers.auc(y, score)",
        "def curve(*data):\n    return ph.roc_curve(*data)\ndef mine(y, score):\n    return curve(y, score).auc",
        "from sklearn.metrics import roc_auc_score\nmine = lambda y, score: roc_auc_score(y, score)",
        "mine = ph.auc",
    ],
)
def test_a_helper_that_the_task_rules_out_is_refused(judge, code):
    assert "without" in judge(roc.auc_by_pairs, code).mistake


def test_only_what_the_task_rules_out_is_refused(judge):
    assert "without `error`" in judge(bayes.bayes_error, "mine = lambda *case: ph.bayes_rule(*case).error").mistake
    assert judge(bayes.thresholds, "mine = lambda *case: ph.bayes_rule(*case).thresholds").status == "correct"
    assert judge(roc.auc_by_pairs, PAIRS.replace("won", "ph")).status == "correct"
    calls_it = "from patrec_helpers.exercises import start as ex\nmine = lambda y, decided: ex.error_rate(y, decided)"
    assert "our solution" in judge(start.error_rate, calls_it).mistake


@pytest.mark.parametrize(
    "loop",
    ["while True: pass", "while True:\n        try: y[9]\n        except: pass", "sum(1 for _ in iter(int, 1))"],
)
def test_an_endless_loop_is_stopped_in_any_thread(cell, loop):
    cell(f"def mine(y):\n    {loop}")
    records = []
    thread = threading.Thread(target=lambda: records.append(run(cell.shell.user_ns["mine"], ([1],), seconds=0.1)))
    thread.daemon = True
    thread.start()
    thread.join(60)
    assert records[0].stopped


def test_an_endless_loop_is_named_and_a_figure_waits_for_it_only_once(judge, cell, monkeypatch):
    monkeypatch.setattr(function_module, "FIGURE_SECONDS", 0.1)
    code = "calls = []\ndef mine(y):\n    calls.append(y)\n    while len(y) > 2: pass\n    return np.mean(y) + 0 * y"
    cell(code)
    for _ in range(3):
        assert "does not finish" in costs.pool_violators.attempt(cell.shell.user_ns["mine"], [1, 0, 0]).status
    assert len(cell.shell.user_ns["calls"]) == 1
    verdict = judge(costs.pool_violators, code)
    assert "never ends" in verdict.mistake
    assert ("Your line 4", "while len(y) > 2: pass") in verdict.details


def test_a_slow_import_is_not_cut_short(cell, tmp_path, monkeypatch):
    (tmp_path / "slow_to_import.py").write_text("import time\nfor _ in range(40): time.sleep(0.01)\nvalue = 7")
    monkeypatch.syspath_prepend(tmp_path)
    cell("def mine():\n    import slow_to_import\n    return slow_to_import.value")
    assert run(cell.shell.user_ns["mine"], (), seconds=0.2).result == 7


def test_generated_inputs_are_the_same_on_every_run():
    def make():
        options = {"hints": ["Add."], "reasoning": "", "mistakes": {}, "generate": lambda rng: (rng.random(),)}
        return function_exercise("Twice", cases=[(1.0,)], **options)(lambda x: 2 * x)

    assert make().inputs == make().inputs
    assert make().judge(lambda x: x + 1).status == "wrong"


@pytest.mark.parametrize(
    ("exercise", "answer", "words"),
    [
        (surfaces.mahalanobis, (64, 256), "16 times too large"),
        (surfaces.mahalanobis, (2, 8), "2 times too small"),
        (surfaces.mahalanobis, (0.25, 0.0625), "1 divided by"),
        (surfaces.mahalanobis, (4, -16), "wrong sign"),
        (roc.fraud_alarm, 0.833, "1 minus"),
        (roc.fraud_alarm, 0.678, "right for 0.05, but the task has 0.005"),
        (roc.coin, (0.8, 0.4), "Add those"),
        (choosing_k.in_time, (400_000, 0.2), "changed places"),
    ],
)
def test_a_pattern_in_a_paper_answer_is_named(exercise, answer, words):
    assert words in exercise.judge(answer).mistake


def test_a_paper_diagnosis_is_hedged_or_held_back_when_the_evidence_is_thin():
    assert "another cause" in start.rain_share.judge(0.33).message
    assert "another cause" not in start.rain_share.judge(0.333).message
    assert "more *probable*" in costs.card_payment.judge((8, 5, 0)).mistake
    assert costs.card_payment.judge((3.1, 5, 0)).mistake is None  # that decision follows from the wrong risk
    assert choosing_k.by_hand.judge((4, 1)).mistake is None
    assert surfaces.mahalanobis.judge((np.pi, 16)).mistake is None
