"""An exercise for the website: a form that checks a paper answer, and folds with the hints and the solution."""

import json
from collections.abc import Callable, Iterator
from typing import Any

from markupsafe import Markup

from patrec_helpers.exercises import Exercise
from patrec_helpers.exercises._checker import paper
from patrec_helpers.exercises._checker.paper import PaperExercise
from patrec_helpers.exercises._checker.rounding import Fit
from patrec_helpers.exercises._checker.values import is_number, is_sequence, same
from patrec_helpers.exercises._checker.verdict import LOOKS
from patrec_helpers.exercises._problems.problem import Problem

from .bands import target

_FIELD = Markup('<label><span>{}</span>{}<span class="grade"></span></label>')
_BOX = Markup('<input type="text" placeholder="{}" autocomplete="off" autocapitalize="off" spellcheck="false">')
_LIST = Markup('<select autocomplete="off"><option value="">choose</option>{}</select>')
_WORDS = {
    "correct": "Open the solution to compare its reasoning with yours.",
    "not attempted": "Fill in each empty box, then check again.",
    "wrong": "Look again at what is marked ✗. A hint may help.",
    "unreadable": "Write a number such as `0.25` or `2/3`. Write decimals with a point: `0.5`, not `0,5`.",
    "uncertain": paper.ROUNDED_MATCH,
} | {grade.name: words for grade, words in paper.ALMOST.items()}


def folds(exercise: Exercise) -> str:
    texts = {f"Hint {number}": hint for number, hint in enumerate(exercise.hints, start=1)}
    texts["Solution"] = exercise.solution_markdown
    return "\n\n".join(f"<details><summary>{title}</summary>\n\n{body}\n\n</details>" for title, body in texts.items())


def form(exercise: PaperExercise) -> str:
    """Markdown. Every message is in the page, hidden, so that its mathematics is typeset with the rest."""
    fields = Markup("").join(_fields(exercise))
    head = Markup('<form class="paper" aria-label="{}" data-key="{}">{}<button>Check</button>').format(
        exercise.title, json.dumps(key(exercise), separators=(",", ":")), fields
    )
    messages = _WORDS | {str(number): diagnosis for number, diagnosis in enumerate(exercise.wrong_answers)}
    said = "\n".join(f'<div data-say="{name}" hidden>\n\n{words}\n\n</div>' for name, words in messages.items())
    return f'<div>{head}<div class="verdict" role="status"><strong></strong>\n{said}</div></form></div>'


def key(exercise: PaperExercise) -> dict[str, Any]:
    """All that the page needs to judge an answer. Parts go by their place."""
    right = exercise._by_part(exercise.answer)
    place = list(right).index
    mistakes = []
    for wrong in map(exercise._by_part, exercise.wrong_answers.values()):
        telling = [name for name in wrong if not same(wrong[name], right[name])]
        mistakes.append(
            {
                "parts": {place(name): target(value, exercise.atol) for name, value in wrong.items()},
                "telling": list(map(place, telling)),
                "measured": any(isinstance(wrong[name], float | list) for name in telling),
            }
        )
    return {
        "parts": [target(value, exercise.atol) for value in right.values()],
        "mistakes": mistakes,
        "anyOrder": _forgiven(exercise, lambda items: items[::-1]),
        "leadingZero": _forgiven(exercise, lambda items: [0, *items]),
        "fits": {grade.name: int(grade) for grade in Fit},
        "remarks": {int(grade): remark for grade, remark in paper.REMARKS.items()},
        "looks": LOOKS,
    }


def _forgiven(exercise: PaperExercise, change: Callable[[list[Any]], list[Any]]) -> list[bool]:
    """For each part, whether it is a list that the checker's normaliser accepts after this change."""
    right = exercise._by_part(exercise.answer)
    return [
        bool(exercise.normalise and is_sequence(value))
        and exercise.judge(right | {name: change(value)} if exercise.parts else change(value)).status == "correct"
        for name, value in right.items()
    ]


def _fields(exercise: PaperExercise) -> Iterator[Markup]:
    questions = {part.key: part for part in exercise.questions} if isinstance(exercise, Problem) else {}
    for name, right in exercise._by_part(exercise.answer).items():
        part = questions.get(name)
        if part and part.choices:
            choices = ("don't know" if choice is None else choice for choice in part.choices)
            field = _LIST.format(Markup("").join(map(Markup("<option>{}</option>").format, choices)))
        else:
            field = _BOX.format("a list, with commas" if is_sequence(right) else "a number" * is_number(right))
        yield _FIELD.format(part.label if part else name, field)
