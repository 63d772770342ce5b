"""A paper exercise that carries its own statement and points."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from inspect import cleandoc
from typing import Any

from .._checker.paper import PaperExercise
from .._checker.values import is_sequence, plain
from .._checker.verdict import Verdict

PRECISION = "Give whole numbers exactly, and others to three significant digits. Keep more digits while you work."


@dataclass(frozen=True)
class Part:
    """One question. `working` leads to its answer, and `mistakes` has a wrong value for each diagnosis."""

    key: str
    label: str
    points: int
    question: str
    working: str
    mistakes: Mapping[str, Any] = field(default_factory=dict)
    choices: tuple[Any, ...] = ()
    any_order: bool = False  # for a rising list, which may then be given in any order, and with a 0 before it

    def earned(self, verdict: Verdict) -> int:
        return self.points * (verdict.status == "correct")


@dataclass(frozen=True)
class Form:
    """What a part's answer must look like: one of `choices`, a list of `length` numbers, or else a number."""

    choices: tuple[Any, ...] = ()
    length: int | None = None

    def __str__(self) -> str:
        if self.choices:
            spelled = ("don't know" if choice is None else choice for choice in self.choices)
            return "one of " + ", ".join(f'`"{c}"`' if isinstance(c, str) else f"`{c}`" for c in spelled)
        return f"a list of {self.length} numbers" if self.length else "a number"

    @property
    def in_words(self) -> str:
        """The same without Python's quotes and Markdown."""
        return re.sub('[`"]', "", str(self))


@dataclass(kw_only=True, eq=False, repr=False)
class Problem(PaperExercise):
    """`statement` and `reasoning` are Markdown without LaTeX, so that they also print offline.

    A generator gives `reasoning` only for working that the parts share, and `mistakes` only for those that span parts.
    """

    setting: str
    questions: Sequence[Part]
    reasoning: str = ""
    mistakes: Mapping[str, Any] = field(default_factory=dict)
    statement: str = field(init=False)

    def __post_init__(self) -> None:
        self.parts = tuple(part.key for part in self.questions)
        self.hints = list(map(_tidy, self.hints))
        own = {_tidy(text): {part.key: wrong} for part in self.questions for text, wrong in part.mistakes.items()}
        self.mistakes = {**self.mistakes, **own}
        asked = (f"**{part.label}** ({in_points(part.points)}). {part.question}" for part in self.questions)
        worked = (
            f"**{part.label}: {_written(value)}.** {part.working}"
            for part, value in zip(self.questions, self.answer, strict=True)
        )
        self.statement = _tidy(paragraphs(self.setting, _numbered(asked)))
        self.reasoning = _tidy(paragraphs(self.reasoning, _numbered(worked)))
        if any(part.any_order for part in self.questions):
            self.normalise = self._in_order
        super().__post_init__()

    def _in_order(self, answer: Sequence[Any]) -> tuple[Any, ...]:
        triples = zip(self.questions, answer, self.answer, strict=True)
        return tuple(_rising(given, len(right)) if part.any_order else given for part, given, right in triples)

    @property
    def points(self) -> int:
        return sum(part.points for part in self.questions)

    @property
    def forms(self) -> dict[str, Form]:
        """The form of each part, by key. It says nothing about the value."""
        return {
            part.key: Form(part.choices, len(value) if is_sequence(value) else None)
            for part, value in zip(self.questions, self.answer, strict=True)
        }

    def mark(self, answer: Any) -> dict[str, int]:
        """The points that each part earns, all or none, for a value per part in order or a dict of some by key."""
        given = plain(answer)
        if is_sequence(given) and len(given) == len(self.parts):
            given = dict(zip(self.parts, given, strict=True))
        if not (isinstance(given, dict) and set(given) <= set(self.parts)):
            raise ValueError(f"An answer to “{self.title}” has the parts ({', '.join(self.parts)}).")
        return {part.key: part.earned(self.judge_part(part.key, given.get(part.key, ...))) for part in self.questions}

    def judge_part(self, key: str, value: Any) -> Verdict:
        """Judge one part, as if all the others were right."""
        return self.judge(dict(zip(self.parts, self.answer, strict=True)) | {key: value})


def _rising(values: Any, length: int) -> list[Any]:
    rising = sorted(values)
    return rising[1:] if len(rising) == length + 1 and rising[0] == 0 else rising


def in_points(points: int) -> str:
    return f"{points} point{'s' * (points != 1)}"


def table(rows: Mapping[str, Iterable[Any]]) -> str:
    """A Markdown table with a row for each entry. The first is the heading."""
    lines = [[label, *map(str, values)] for label, values in rows.items()]
    lines.insert(1, [":--"] + [":-:"] * (len(lines[0]) - 1))
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def paragraphs(*texts: str) -> str:
    return "\n\n".join(cleandoc(text) for text in texts if text)


def listed(values: Iterable[Any], between: str = ", ") -> str:
    return between.join(map(str, values))


def _numbered(texts: Iterable[str]) -> str:
    return "\n".join(f"{i}. {' '.join(text.split())}" for i, text in enumerate(texts, 1))


def _written(value: Any) -> str:
    return "don't know" if value is None else listed(value) if is_sequence(value) else str(value)


def _tidy(text: str) -> str:
    """Write Python's numbers as on a blackboard: at most four decimals, no ".0", and a true minus sign."""

    def short(found: re.Match[str]) -> str:
        return f"{round(float(found[0]), 4) + 0.0:.4f}".rstrip("0").rstrip(".")

    return re.sub(r"(?<!\w)-(?=\d)", "−", re.sub(r"-?\d+(?:(?:\.\d+)?e-\d+|\.\d{5,}|\.0(?![0-9]))", short, text))
