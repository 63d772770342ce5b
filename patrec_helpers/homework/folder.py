"""A homework's folder. It is a stored format: every later release must mark a folder of each earlier version.

Version 1 has `keys/homework.json`, and for each student `keys/CODE.json`, with the text, the answers and the known
mistakes of their problems written out. So marking does not depend on what the generators would draw today.
"""

import hmac
import json
import re
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, Self

from ..exercises._problems.problem import Part, Problem, in_points
from ..exercises._problems.registry import draw
from ..lab.workspace import write_new

VERSION = 1


@dataclass(frozen=True)
class Sheet:
    """One student's problems. `code` names the sheet inside their notebook, and says nothing about its numbers."""

    code: str
    place: int  # in the gradebook
    student: str
    name: str
    problems: list[Problem]

    @property
    def owner(self) -> str:
        return f"{self.name} ({self.student})"

    @property
    def points(self) -> int:
        return sum(problem.points for problem in self.problems)

    @property
    def headings(self) -> list[str]:
        """Of the problems, in the notebook."""
        return [f"## Problem {n} · {one.title} ({in_points(one.points)})" for n, one in enumerate(self.problems, 1)]

    @property
    def stem(self) -> str:
        """A file name that any system accepts, and that no other sheet has."""
        words = re.sub(r"\W+", "-", f"{self.student}_{self.name}").strip("-")
        return f"{words[:50]}_{self.code[:6]}"


@dataclass(frozen=True)
class Homework:
    """What all the sheets share."""

    folder: Path
    title: str
    kinds: list[str]
    id_column: str
    name_columns: list[str]
    secret: str = field(default_factory=lambda: secrets.token_hex(32), repr=False)

    @staticmethod
    def file(folder: Path) -> Path:
        return folder / "keys" / "homework.json"

    @classmethod
    def open(cls, folder: Path) -> Self:
        if not cls.file(folder).is_file():
            raise ValueError(f"{folder} is not a homework's folder: it has no keys/homework.json.")
        with _stored(cls.file(folder)) as stored:
            version = stored.pop("version")
            if version <= VERSION:
                return cls(folder, **stored)
        raise ValueError(f"{folder} was made by a later release of the course. Install that release or a newer one.")

    def save(self) -> None:
        """If another run has just saved its own, that one stays."""
        self.file(self.folder).parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        fields = {name: value for name, value in asdict(self).items() if name != "folder"}
        write_new(self.file(self.folder), _encoded({"version": VERSION, **fields}))

    def sheets(self) -> list[Sheet]:
        sheets = []
        for path in self.file(self.folder).parent.glob("[0-9a-f]" * 16 + ".json"):
            with _stored(path) as stored:
                problems = list(map(_thawed, stored.pop("problems")))
                sheets.append(Sheet(path.stem, problems=problems, **stored))
        return sorted(sheets, key=lambda sheet: (sheet.place, sheet.student))

    def add_sheet(self, place: int, student: str, name: str) -> None:
        seed = int(self._digest("seed", student), 16)
        problems = [_frozen(draw(kind, seed)) for kind in self.kinds]
        path = self.file(self.folder).with_name(f"{self._digest('code', student)[:16]}.json")
        write_new(path, _encoded({"place": place, "student": student, "name": name, "problems": problems}))

    def _digest(self, purpose: str, student: str) -> str:
        return hmac.new(self.secret.encode(), f"{purpose} {student}".encode(), "sha256").hexdigest()


def _encoded(content: dict[str, Any]) -> bytes:
    return json.dumps(content, indent=1, ensure_ascii=False).encode()


@contextmanager
def _stored(path: Path) -> Iterator[dict[str, Any]]:
    try:
        yield json.loads(path.read_bytes())
    except (ValueError, KeyError, TypeError, AttributeError):
        raise ValueError(f"{path} is damaged. Restore it from a backup.") from None


def _frozen(problem: Problem) -> dict[str, Any]:
    return {
        "title": problem.title,
        "statement": problem.statement,
        "reasoning": problem.reasoning,
        "atol": problem.atol,
        "parts": [
            {name: getattr(part, name) for name in ("key", "label", "points", "choices", "any_order")}
            for part in problem.questions
        ],
        "answer": problem.answer,
        "mistakes": problem.wrong_answers,
    }


def _thawed(stored: dict[str, Any]) -> Problem:
    problem = Problem(
        title=stored["title"],
        solve=lambda: tuple(stored["answer"]),
        setting="",
        questions=[Part(question="", working="", **part) for part in stored["parts"]],
        mistakes=stored["mistakes"],
        atol=stored["atol"],
        hints=[""],
    )
    problem.statement, problem.reasoning = stored["statement"], stored["reasoning"]
    return problem
