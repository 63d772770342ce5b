"""The problems with fresh numbers: their keys, their variety and their marking, and the printed sheet."""

import re
from collections import Counter
from functools import cache
from math import log
from statistics import NormalDist, fmean

import pytest
from exercises import by_hand
from exercises.harness import assert_sound

from patrec_helpers.exercises import practice, sheet
from patrec_helpers.exercises._checker.values import leaves, plain, same
from patrec_helpers.exercises._problems.problem import Form
from patrec_helpers.exercises._problems.registry import BY_LESSON, KINDS, _rounded, draw

STUDENTS = 120
CONCEPTUAL = [kind for kind, module in KINDS.items() if hasattr(module, "POOL")]
NUMERICAL = [kind for kind in KINDS if kind not in CONCEPTUAL]


@cache
def problems(kind):
    return [draw(kind, seed) for seed in range(STUDENTS)]


def numbers(text):
    return [float(found) for found in re.findall(r"-?\d+\.?\d*", re.sub(r",(?=\d{3})", "", text).replace("−", "-"))]


def printed_answers(problem):
    """What the key gives in bold for each part."""
    texts = re.findall(r"(?m)^\d\. \*\*[^:]+: (.+?)\.\*\* ", problem.reasoning)
    return [text.split(", ") if ", " in text else text for text in texts]


def test_every_lesson_has_two_kinds_or_more():
    assert list(BY_LESSON) == [f"0{lesson}" for lesson in range(1, 9)]
    assert min(map(len, BY_LESSON.values())) >= 2


@pytest.mark.parametrize("kind", NUMERICAL)
def test_the_key_agrees_with_an_independent_calculation(kind):
    for problem in problems(kind):
        answer = plain(getattr(by_hand, kind)(**problem.givens))
        assert same(answer, problem.answer, rtol=1e-7, atol=1e-9), problem.givens
        assert sum(problem.mark(_rounded(answer)).values()) == problem.points, problem.givens
        assert set(leaves(dict(problem.givens))) <= set(numbers(problem.statement)), "Every given is stated."


@pytest.mark.parametrize("kind", CONCEPTUAL)
def test_the_key_names_the_choice_to_which_each_printed_case_belongs(kind):
    pool, seen = KINDS[kind].POOL, set()
    for problem in problems(kind):
        names = dict(re.findall(r"(?m)^- \*\*([A-Z])\.\*\* (.+)", problem.statement))
        cases = re.findall(r"(?m)^\d\. .*?\(1 point\)\. (.+)", problem.statement)
        assert sorted(names.values()) == sorted(pool)
        for key, case, letter in zip(problem.parts, cases, problem.answer, strict=True):
            assert [name for name in pool if case in pool[name].cases] == [names[letter]]
            if case not in seen:
                for wrong in names.keys() - {letter}:
                    assert pool[names[wrong]].meaning in problem.judge({key: wrong.lower()}).message
            seen.add(case)
    assert len(seen) == sum(len(choice.cases) for choice in pool.values())


def test_each_forecaster_is_described_by_the_signs_of_the_two_gaps():
    names = {
        (1, -1): "Overconfident",
        (-1, 1): "Underconfident",
        (-1, -1): "Biased towards rain",
        (1, 1): "Biased towards dry weather",
        (0, 0): "Calibrated, with some discrimination",
        (0,): "Calibrated, with no discrimination",
    }
    for name, choice in KINDS["forecast_faults"].POOL.items():
        for values in map(numbers, choice.cases):
            rows = zip(values[: len(values) // 2], values[len(values) // 2 :], strict=True)
            assert names[tuple((rain > said) - (rain < said) for said, rain in rows)] == name


def test_the_table_of_phi_is_exact_enough_for_full_marks():
    def from_table(z):
        assert abs(z) < 2.475
        return round(NormalDist().cdf(round(z * 20) / 20), 4)

    for problem in problems("thresholds"):
        mu0, mu1, sigma, prior1 = problem.givens.values()
        middle, t = (mu0 + mu1) / 2, round(problem.answer[2], 2)
        error = (1 - prior1) * from_table((mu0 - t) / sigma) + prior1 * from_table((t - mu1) / sigma)
        assert problem.judge((middle, from_table((mu0 - middle) / sigma), t, round(error, 3))).status == "correct"


def four_digits(value):
    if isinstance(value, list | tuple):
        return list(map(four_digits, value))
    return float(f"{value:.4g}") if isinstance(value, float) and not same(value, round(value)) else value


@pytest.mark.parametrize("kind", NUMERICAL)
def test_the_four_digits_that_a_sheet_asks_for_pass(kind):
    for problem in problems(kind):
        assert problem.judge(four_digits(problem.answer)).status == "correct", problem.givens


def test_four_digits_may_be_carried_from_part_to_part():
    for problem in problems("lda_boundary"):
        mu0, mu1, _, prior1 = problem.givens.values()
        B = four_digits(problem.answer[0])
        C = four_digits(-sum(b * (u + v) / 2 for b, u, v in zip(B, mu0, mu1, strict=True)))
        crossing = (four_digits(log(1 / prior1 - 1)) - C) / B[1]
        assert problem.judge((B, C, four_digits(crossing))).status == "correct", problem.givens


def test_about_how_many_records_may_be_answered_roughly():
    for problem in problems("error_interval"):
        needed = problem.answer[2]
        for rough in float(f"{needed:.3g}"), int(needed), int(needed) + 1:
            assert problem.mark({"needed": rough})["needed"], problem.givens


@pytest.mark.parametrize("kind", KINDS)
def test_the_text_is_plain_and_the_printed_answers_pass(kind):
    for problem in problems(kind):
        text = "\n".join([problem.statement, problem.reasoning, *problem.hints, *problem.mistakes])
        assert not re.search(r"\d\.\d{5}|\de[-+]\d|[$\\{]|np\.|nan\b|^ {4}", text, re.MULTILINE), text
        assert problem.judge(printed_answers(problem)).status == "correct", problem.reasoning
    for problem in problems(kind)[:10]:
        assert_sound(problem, printed_answers(problem))


@pytest.mark.parametrize("kind", KINDS)
def test_copying_a_neighbour_rarely_scores(kind):
    sheets = problems(kind)
    pairs = [(own, sheets[seat - side]) for seat, own in enumerate(sheets) for side in (1, 2)]
    share = fmean(sum(own.mark(neighbour.answer).values()) / own.points for own, neighbour in pairs)
    # A guess among six letters earns a sixth, and kNN's vote has few possible results.
    assert share <= (0.22 if kind in [*CONCEPTUAL, "knn_by_hand"] else 0.08)
    for place, (key, form) in enumerate(sheets[0].forms.items()):
        commonest = max(Counter(str(_rounded(own.answer[place])) for own in sheets).values()) / STUDENTS
        # The Bayes classifier's decisions are a choice too, among a few lists of 0 and 1.
        assert commonest <= (1 / len(form.choices) + 0.15 if form.choices else 0.4 if key == "decisions" else 0.2), key


@pytest.mark.parametrize("kind", KINDS)
def test_a_mistake_loses_the_points_of_its_own_parts_only(kind):
    for problem in problems(kind)[:5]:
        right = dict(zip(problem.parts, problem.answer, strict=True))
        full = {part.key: part.points for part in problem.questions}
        assert problem.mark(problem.answer) == full
        for wrong in problem.wrong_answers.values():
            assert problem.mark(right | wrong) == full | dict.fromkeys(wrong, 0)
        for key, form in problem.forms.items():
            assert problem.mark({key: right[key]}) == dict.fromkeys(full, 0) | {key: full[key]}
            assert not form.choices or right[key] in form.choices
            for nonsense in ..., "text", [], {1: 2}, float("nan"), 10**400:
                assert problem.mark(right | {key: nonsense}) == full | {key: 0}


@pytest.mark.parametrize("answer", [0.5, (1, 2), {"treshold": 0.5}])
def test_marking_refuses_an_answer_with_other_parts(answer):
    with pytest.raises(ValueError, match="threshold, decision, risk, band"):
        draw("costs", 1).mark(answer)


def test_roc_rates_may_run_either_way_and_include_the_origin():
    problem = draw("roc_table", 1)
    fpr, tpr, area = problem.answer
    assert problem.mark(([*fpr[::-1], 0], [0, *tpr], area)) == {"FPR": 2, "TPR": 2, "AUC": 2}


def test_forms_say_what_to_write(capsys):
    assert practice.costs(1).forms == {
        "threshold": Form(),
        "decision": Form(choices=(0, 1)),
        "risk": Form(),
        "band": Form(length=2),
    }
    assert "For `threshold`, `risk`, give a number." in capsys.readouterr().out
    assert str(draw("knn_by_hand", 1).forms["cautious"]) == 'one of `0`, `1`, `"don\'t know"`'
    assert str(Form(length=2)) == "a list of 2 numbers"


def test_the_kinds_in_released_lessons_keep_their_parts():
    released = {
        "reliability_table": ("frequencies", "ECE"),
        "roc_table": ("FPR", "TPR", "AUC"),
        "knn_by_hand": ("nearest", "share", "forced", "cautious"),
        "thresholds": ("t_equal", "error_equal", "t", "error"),
        "costs": ("threshold", "decision", "risk", "band"),
    }
    assert {kind: getattr(practice, kind)(seed=1).parts for kind in released} == released


@pytest.mark.parametrize("kind", [*KINDS, "mixed"])
def test_a_problem_shows_its_statement_and_repeats_with_its_seed(kind, capsys):
    pose = getattr(practice, kind)
    assert pose(seed=1).statement in capsys.readouterr().out
    assert pose(seed=1).statement == pose(seed=1).statement != pose(seed=2).statement


@pytest.mark.parametrize(("lessons", "names"), [([4, "06"], ["04", "06"]), (3, ["03"]), ("08", ["08"])])
def test_mixed_problems_are_of_every_kind_of_the_lessons_named(lessons, names):
    titles = {draw(kind, 0).title for name in names for kind in BY_LESSON[name]}
    assert {practice.mixed(seed, lessons).title for seed in range(50)} == titles


@pytest.mark.parametrize(("lessons", "named"), [([4, 9], "not for 09"), ("four", "not for four"), ([], "empty")])
def test_a_lesson_without_problems_is_named(lessons, named):
    with pytest.raises(ValueError, match=named):
        practice.mixed(lessons=lessons)


@pytest.mark.parametrize("seed", [-1, 1.5, "one"])
def test_a_bad_seed_is_named(seed):
    with pytest.raises(ValueError, match="whole number"):
        practice.costs(seed)


def written(folder, *arguments):
    sheet.main(["--seed", "918273645", "--out", str(folder), *arguments])
    return [path.name + path.read_text(encoding="utf-8") for path in sorted(folder.iterdir())]


def test_the_sheet_holds_neither_seed_nor_solutions(tmp_path):
    key, questions = written(tmp_path / "new")
    assert questions.count("<h2>") == key.count("<h2>") == key.count("Solution") == len(BY_LESSON)
    assert "Solution" not in questions
    assert "918273645" not in questions
    assert f"<strong>AUC: {round(practice.roc_table(918273645).answer[2], 4)}.</strong>" in key
    assert not re.search(r"src=|href=|\*\*", key + questions)


def test_the_sheet_has_the_lessons_named_and_its_points_add_up(tmp_path):
    for page in written(tmp_path, "--lessons", "06", "4"):
        titles, points = zip(*re.findall(r"<h2>Problem \d+\. (.+?) <span>(\d+) points", page), strict=True)
        expected = [draw(kind, 0).title.replace("'", "&#x27;") for kind in BY_LESSON["04"] + BY_LESSON["06"]]
        assert list(titles) == expected
        total = sum(map(int, re.findall(r"\((\d) points?\)", page)))
        assert sum(map(int, points)) == total
        assert f"Total: {total} points." in page


def test_the_sheet_refuses_a_lesson_without_problems(tmp_path, capsys):
    with pytest.raises(SystemExit):
        written(tmp_path, "--lessons", "04", "09")
    assert "lessons 01 to 08, but not for 09" in capsys.readouterr().err
    assert not list(tmp_path.iterdir())


def test_the_sheet_never_replaces_a_different_file(tmp_path, capsys):
    questions, key = sheet.write(1, tmp_path)
    assert sheet.write(1, tmp_path) == [questions, key]
    questions.unlink()
    key.write_text("my notes", encoding="utf-8")
    with pytest.raises(SystemExit):
        sheet.main(["--seed", "1", "--out", str(tmp_path)])
    assert "exists and differs" in capsys.readouterr().err
    assert key.read_text(encoding="utf-8") == "my notes"
    assert not questions.exists()
