"""What every exercise offers: a check, graded hints and a solution."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from inspect import cleandoc
from typing import Any

from IPython.display import display

from .source import pasteable
from .values import plain, shorten
from .verdict import Note, Status, Verdict


@dataclass(kw_only=True, eq=False, repr=False)
class Exercise(ABC):
    """The part that paper exercises and function exercises share. docs/exercises.md explains the options."""

    title: str
    solve: Callable[..., Any]
    hints: Sequence[str]
    reasoning: str
    mistakes: Mapping[str, Any]
    normalise: Callable[[Any], Any] | None = None
    template: str = ""
    number: str = ""
    latest: Any = field(default=..., init=False)
    status: Status = field(default="not attempted", init=False)
    after_check: Callable[[], None] = field(init=False)
    _hints_shown: int = field(default=0, init=False)

    def __post_init__(self) -> None:
        if isinstance(self.hints, str) or not self.hints:
            raise ValueError(f"{self.title}: hints must be a list of one or more strings.")
        self.template = self.template or f"my_{self.solve.__name__}"
        self.after_check = lambda: None
        self.hints = tuple(map(cleandoc, self.hints))
        self.reasoning = cleandoc(self.reasoning)
        self.mistakes = {cleandoc(diagnosis): wrong for diagnosis, wrong in self.mistakes.items()}

    def __repr__(self) -> str:
        return f"{self.title}: use .check(your answer), .hint() or .solution()"

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        """Run the solution, so that mistakes and other solutions can build on it."""
        return self.solve(*args, **kwargs)

    def check(self, *answer: Any, **parts: Any) -> None:
        """Say whether the answer is right and, if it is not, why."""
        self.latest = answer[0] if len(answer) == 1 else answer or parts or ...
        verdict = self.judge(self.latest)
        self.status = verdict.status
        display(verdict)
        self.after_check()

    def judge(self, answer: Any) -> Verdict:
        """Return what `check` shows."""
        try:
            return self._judge(answer)
        except Exception as error:  # An answer can be any object at all, and must never stop the notebook.
            problem = ("Problem", shorten(f"{type(error).__name__}: {error}"))
            return Verdict(self.title, "wrong", "This answer could not be read. Check the form asked for.", (problem,))

    def hint(self) -> None:
        """Show the next hint. After the last one they start again."""
        number = self._hints_shown % len(self.hints) + 1
        self._hints_shown += 1
        more = "Run this again for the next hint." if number < len(self.hints) else "For more help, try `.solution()`."
        display(Note(f"**Hint {number} of {len(self.hints)}.** {self.hints[number - 1]}\n\n*{more}*"))

    def solution(self) -> None:
        """Show the reasoning and the code."""
        display(Note(f"**Solution: {self.title}**\n\n{self.solution_markdown}"))

    @property
    def source(self) -> str:
        """The solution, ready to paste in place of the template."""
        return pasteable(self.solve, self.template)

    @property
    def solution_markdown(self) -> str:
        return f"{self.reasoning}\n\n```python\n{self.source}\n```"

    def _normalised(self, value: Any) -> Any:
        return plain(self.normalise(value)) if self.normalise else value

    @abstractmethod
    def _judge(self, answer: Any) -> Verdict: ...
