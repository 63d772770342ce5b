"""Exercises that are worked on paper."""

import inspect
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from itertools import combinations, product
from typing import Any

import numpy as np

from .exercise import Exercise
from .relations import relation
from .rounding import Fit, fit
from .values import describe, is_number, is_sequence, leaves, plain, same, show
from .verdict import Status, Verdict

ALMOST = {
    Fit.PERCENTAGE: "That looks like a percentage. Give it as a proportion between 0 and 1: 40% is `0.4`.",
    Fit.LAST_DIGITS_OFF: "That is close, but its last digits are wrong. Did you round early, or omit a small term?",
    Fit.TOO_FEW_DIGITS: "That is close, but rounded too much to check. Give more digits, or a fraction like `2 / 3`.",
}
ROUNDED_MATCH = "Your rounded value fits this mistake, but it could have another cause."
FILL_IN = "Fill in each `...` that is left, then run this cell again."
REMARKS = {
    Fit.WRONG: "✗",
    Fit.PERCENTAGE: "≈ a percentage",
    Fit.LAST_DIGITS_OFF: "≈ close",
    Fit.TOO_FEW_DIGITS: "≈ needs more digits",
}


@dataclass(kw_only=True, eq=False, repr=False)
class PaperExercise(Exercise):
    """An exercise whose answer is one value, or a tuple with a value for each of `parts`.

    A check says which parts are right, and never gives the right values away.
    """

    givens: Mapping[str, Any] = field(default_factory=dict)
    parts: Sequence[str] = ()
    atol: float = 0.0

    @cached_property
    def answer(self) -> Any:
        """The right answer, computed from the givens."""
        return plain(self.solve(**self.givens))

    @cached_property
    def wrong_answers(self) -> dict[str, Any]:
        """The answer that each known mistake leads to, by diagnosis."""
        answers = {}
        for diagnosis, wrong in self.mistakes.items():
            if callable(wrong):
                wanted = inspect.signature(wrong).parameters
                takes_all = any(parameter.kind is parameter.VAR_KEYWORD for parameter in wanted.values())
                wrong = wrong(**{name: value for name, value in self.givens.items() if takes_all or name in wanted})
            answers[diagnosis] = plain(wrong)
        return answers

    @property
    def source(self) -> str:
        arguments = ", ".join(f"{name}={value!r}" for name, value in self.givens.items())
        return f"{super().source}\n\nanswer = {self.template}({arguments})"

    @property
    def solution_markdown(self) -> str:
        values = ", ".join(f"{name} = `{show(value)}`" for name, value in self._by_part(self.answer).items())
        return f"{super().solution_markdown}\n\nThis gives {values}."

    def _by_part(self, answer: Any) -> dict[str, Any]:
        """Name the parts of an answer. A dict may leave some out."""
        if isinstance(answer, dict) and self.parts:
            return answer
        answer = self._normalised(answer)
        return dict(zip(self.parts, answer, strict=True)) if self.parts else {"answer": answer}

    def _judge(self, answer: Any) -> Verdict:
        if callable(answer):
            return Verdict(self.title, "wrong", "This one is for pencil and paper: pass your result, not a function.")
        answer = plain(answer)
        items = list(leaves(answer))
        if items and all(item is ... for item in items):
            return Verdict(self.title, "not attempted", "Put your answer in place of `...`, then run this cell again.")
        if problem := self._wrong_form(answer):
            return Verdict(self.title, "wrong", problem, (("You gave", show(answer)),))
        if isinstance(answer, dict) and self.parts:
            answer = [answer.get(name, ...) for name in self.parts]
        try:
            given = self._with_blanks(answer)
        except (TypeError, ValueError):  # The normaliser could make nothing of it.
            if _is_blank(answer):
                return Verdict(self.title, "not attempted", FILL_IN)
            message = "The answer is not in the form asked for. Check which parts are lists, and their lengths."
            return Verdict(self.title, "wrong", message, (("You gave", show(answer)),))
        return self._grade(given)

    def _with_blanks(self, answer: Any) -> dict[str, Any]:
        """Name the parts of a student's answer. A normaliser needs them all, so right values stand in for blanks."""
        if not self.parts:
            return self._by_part(answer)
        filled = [right if _is_blank(own) else own for own, right in zip(answer, self.answer, strict=True)]
        blanks = {name: own for name, own in zip(self.parts, answer, strict=True) if _is_blank(own)}
        return self._by_part(tuple(filled)) | blanks

    def _wrong_form(self, answer: Any) -> str | None:
        if self.parts:
            complete = is_sequence(answer) and len(answer) == len(self.parts)
            if not (complete or (isinstance(answer, dict) and set(answer) <= set(self.parts))):
                return f"Give {len(self.parts)} parts, in this order: `({', '.join(self.parts)})`."
        elif is_number(self.answer) and is_sequence(answer) and len(answer) != 1:
            return f"Give a single number, not {describe(answer)}. Write decimals with a point: `0.5`, not `0,5`."
        return None

    def _grade(self, given: dict[str, Any]) -> Verdict:
        fits = {name: fit(given[name], right, self.atol) for name, right in self._by_part(self.answer).items()}
        mistake, certain, doubtful = self._known_mistake(given, fits)
        fits = {
            name: Fit.TOO_FEW_DIGITS if name in doubtful else fits[name] for name in fits if not _is_blank(given[name])
        }
        worst = min(fits.values(), default=Fit.EXACT)

        status: Status
        if mistake:
            status, message = "wrong", mistake if certain else f"{ROUNDED_MATCH} {mistake}"
        elif worst is Fit.WRONG and (mistake := self._pattern(given, fits)):
            status, message = "wrong", mistake
        elif worst is Fit.WRONG:
            which = "Look again at what is marked ✗." if self.parts else "Check your calculation again."
            status, message = "wrong", f"{which} `.hint()` gives a hint."
        elif worst < Fit.NEAR:
            status, message = "almost", ALMOST[worst]
        elif len(fits) < len(given):
            status, message = "not attempted", FILL_IN
        else:
            status, message = "correct", "`.solution()` shows the reasoning, to compare with yours."

        marks = dict.fromkeys(REMARKS, "✗") if mistake else REMARKS
        remarks = {name: marks.get(fits[name], "✓") if name in fits else "○ to do" for name in given}
        details = [(name, f"{show(given[name])}  {remarks[name]}") for name in self.parts]
        mistake = message if worst is Fit.PERCENTAGE and not mistake else mistake
        return Verdict(self.title, status, message, tuple(details or [("You gave", show(given["answer"]))]), mistake)

    def _known_mistake(self, given: dict[str, Any], fits: dict[str, Fit]) -> tuple[str | None, bool, set[str]]:
        """The mistake that fits better than the answer, whether that is certain, and the parts too rounded to tell."""
        right = self._by_part(self.answer)
        made, doubtful = [], set()
        for diagnosis, wrong_answer in self.wrong_answers.items():
            wrong = self._by_part(wrong_answer)
            telling = [name for name in wrong if not same(wrong[name], right[name])]
            grades = {name: fit(given[name], value, self.atol) for name, value in wrong.items()}
            if not telling or min(grades.values()) < Fit.TOO_FEW_DIGITS:
                continue
            as_mistake, as_answer = min(grades[name] for name in telling), min(fits[name] for name in telling)
            if min(grades.values()) >= Fit.NEAR and as_mistake > as_answer:
                # A wrong part further up may be the real cause. It explains a wrong choice or count easily.
                earlier = list(right)[: min(map(list(right).index, telling))]
                inherited = any(fits[name] is Fit.WRONG and not _is_blank(given[name]) for name in earlier)
                if not inherited or any(isinstance(wrong[name], float | list) for name in telling):
                    certain = as_mistake is Fit.EXACT or any(_is_precise(given[name]) for name in telling)
                    made.append((-len(earlier), as_mistake, len(wrong), diagnosis, certain))
            elif Fit.NEAR <= as_answer < Fit.EXACT:
                doubtful.update(telling)
        *_, named, certain = max(made, key=lambda entry: entry[:3], default=(None, False))
        return named, certain, doubtful

    def _pattern(self, given: dict[str, Any], fits: dict[str, Fit]) -> str | None:
        """A simple way in which the wrong parts follow from the right values: all of them, or else the first."""
        right = self._by_part(self.answer)
        wrong = [name for name in fits if fits[name] is Fit.WRONG]
        for one, other in combinations(wrong, 2):
            if min(fit(given[one], right[other], self.atol), fit(given[other], right[one], self.atol)) >= Fit.NEAR:
                return f"“{one}” and “{other}” have changed places."
        for slip, misread in self._misreadings():
            if all(fit(given[name], misread[name]) >= Fit.NEAR for name in fits) and _is_precise(list(given.values())):
                return slip
        for names in wrong, wrong[:1]:
            own, true = (list(leaves([answer[name] for name in names])) for answer in (given, right))
            # Between small counts or classes, such patterns arise by chance.
            measured = all(isinstance(value, float) or (is_number(value) and abs(value) > 20) for value in true)
            if measured and (text := relation(own, true, lambda a, b: fit(a, b) >= Fit.NEAR)):
                parts = " and ".join(f"“{name}”" for name in names)
                return f"Your answer for {parts} is {text}" if self.parts else f"Your answer is {text}"
        return None

    def _misreadings(self) -> Iterator[tuple[str, dict[str, Any]]]:
        """The answers to the same task with the decimal point of one number in the wrong place."""
        for (name, value), factor in product(self.givens.items(), (10, 0.1)):
            if isinstance(value, float):
                with suppress(ArithmeticError, ValueError), np.errstate(all="ignore"):
                    answer = self._by_part(plain(self.solve(**{**self.givens, name: value * factor})))
                    yield f"That would be right for {value * factor:g}, but the task has {value:g}.", answer


def _is_precise(value: Any) -> bool:
    """Whether a number is given to three significant digits or more, so that it hardly fits a mistake by chance."""
    return any(isinstance(item, float) and float(f"{item:.2g}") != item for item in leaves(value))


def _is_blank(value: Any) -> bool:
    return any(item is ... for item in leaves(value))


def paper_exercise(title: str, **options: Any) -> Callable[[Callable[..., Any]], PaperExercise]:
    """Make the decorated solution into an exercise. The options are the fields of `PaperExercise`."""
    return lambda solve: PaperExercise(title=title, solve=solve, **options)
