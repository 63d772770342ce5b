"""The website's check of a paper answer agrees with the notebook's."""

import json
from fractions import Fraction

import numpy as np
import pytest
from exercises.catalogue import EXERCISES

from patrec_helpers.exercises._checker.paper import ROUNDED_MATCH, PaperExercise
from patrec_helpers.exercises._checker.values import is_number, is_sequence
from patrec_helpers.exercises._problems.registry import KINDS, draw
from tools.refresh_notebooks import LESSONS
from tools.site.exercises import key

JUDGE = LESSONS[0].parents[1] / "tools/site/browser/judge.js"
PAPER = {
    f"{module}.{name}": exercise
    for module, found in EXERCISES.items()
    for name, exercise in found.items()
    if isinstance(exercise, PaperExercise)
}
ANSWERS = 120


@pytest.fixture(scope="module")
def page(browser):
    with browser.new_page() as page:
        page.add_script_tag(content=f"{JUDGE.read_text(encoding='utf-8')}\nwindow.judge = judge;", type="module")
        page.wait_for_function("'judge' in window")
        yield page


def attempt(value, rng, care):
    """A value as a student might give it: what they type on the page, and what they would pass to `check`."""
    if is_sequence(value):
        items = [[*value], [*value], value[::-1], value[1:], [0, *value]][0 if rng.random() < care else rng.integers(5)]
        pairs = [attempt(item, rng, care**0.3) for item in items or value]
        return rng.choice(["{}", "[{}]"]).format(", ".join(text for text, _ in pairs)), [given for _, given in pairs]
    if not is_number(value):
        text = str(value) if rng.random() < care else str(rng.choice([str(value).upper(), "other"]))
        return text, None if text.lower() == "none" else text
    if not np.isfinite(value):
        return "inf", value
    if rng.random() < 0.15:
        fraction = Fraction(value).limit_denominator(1000)
        return f"{fraction.numerator}/{fraction.denominator}", int(fraction) if fraction % 1 == 0 else float(fraction)
    digits = int(rng.integers(3, 8))
    if rng.random() > care:
        digits = int(rng.integers(1, 6))
        value = value * rng.choice([1, 1, 100, -1, 1 + rng.normal() * 0.003, 1 + rng.normal() * 0.03])
        value += rng.choice([0, 0, 0, 0, 0.001, 1])
    number = float(f"{value:.{digits}g}")
    return repr(number).replace("-", "−", number < 0), int(number) if number.is_integer() else number


@pytest.mark.parametrize("name", [*PAPER, *KINDS])
def test_the_page_agrees_with_the_checker(page, name):
    exercise, rng = PAPER.get(name) or draw(name, 1), np.random.default_rng(0)
    right = exercise._by_part(exercise.answer)
    mistakes = [right | exercise._by_part(wrong) for wrong in exercise.wrong_answers.values()]
    attempts = []
    for n in range(ANSWERS):
        aim, care = right if n % 2 else mistakes[n // 2 % len(mistakes)], rng.choice([1, 0.7, 0.2])
        attempts.append([("", ...) if rng.random() < 0.04 else attempt(value, rng, care) for value in aim.values()])
    typed = [[text for text, _ in parts] for parts in attempts]
    verdicts = page.evaluate("([all, key]) => all.map(texts => judge(texts, key))", [typed, as_json(key(exercise))])

    diagnoses = list(exercise.wrong_answers)
    for parts, texts, verdict in zip(attempts, typed, verdicts, strict=True):
        given = tuple(value for _, value in parts)
        wanted = exercise.judge(given if exercise.parts else given[0])
        assert verdict["status"] == wanted.status, texts
        named = [diagnoses[int(said)] for said in verdict["say"] if said.isdigit()]
        assert named == [wanted.mistake] * (wanted.mistake in diagnoses), texts
        assert ("uncertain" in verdict["say"]) == wanted.message.startswith(ROUNDED_MATCH), texts
        if exercise.parts and wanted.details:
            assert [mark == "✓" for mark in verdict["marks"]] == [text.endswith("✓") for _, text in wanted.details]
    assert {"correct", "wrong"} <= {verdict["status"] for verdict in verdicts}
    assert any(said.isdigit() for verdict in verdicts for said in verdict["say"])


def as_json(data):
    return json.loads(json.dumps(data))
