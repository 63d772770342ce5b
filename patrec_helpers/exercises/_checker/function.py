"""Exercises whose answer is a function."""

import inspect
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from .diagnosis import Evidence, Trial
from .errors import error_text
from .exercise import Exercise
from .reading import Line, tools_used, unused_arguments
from .running import SECONDS, Run, prepared, run
from .template import is_empty, never_returns, placeholder
from .values import describe, leaves, plain, same, same_shape, show
from .verdict import Details, Verdict

Case = tuple[Any, ...]

GENERATED = 96  # test inputs, besides the cases that are written out
FIGURE_SECONDS = 5.0  # A figure's input is far larger than a test's.
EDIT_SECONDS = 0.25  # Many edits of a `while` loop never end.
UNREADABLE = object()  # A result that the exercise's normaliser could make nothing of.
PACKAGES = {"patrec_helpers": "ph", "sklearn": "scikit-learn"}


class Attempt(NamedTuple):
    """What a student's function gave (None if there is nothing to draw), and a sentence about it."""

    result: Any
    status: str


@dataclass(kw_only=True, eq=False, repr=False)
class FunctionExercise(Exercise):
    """An exercise that runs the student's function and the solution on the same inputs."""

    cases: Sequence[Case]
    generate: Callable[[np.random.Generator], Case] | None = None
    edges: Mapping[str, Callable[..., Any]] = field(default_factory=dict)
    without: Sequence[str] = ()
    any_length: bool = False
    rtol: float = 1e-6
    atol: float = 1e-9
    decimals: int = 4
    _endless: Any = field(default=None, init=False)

    def __post_init__(self) -> None:
        super().__post_init__()
        if not self.cases or not all(isinstance(case, tuple) for case in self.cases):
            raise ValueError(f"{self.title}: cases must be a list of tuples of arguments, such as [([0, 1],)].")
        self._names = list(inspect.signature(self.solve).parameters)

    @cached_property
    def inputs(self) -> list[Case]:
        """The cases, then the generated inputs, each from small to large. They are the same on every run."""
        rng = np.random.default_rng(0)
        generated = [self.generate(rng) for _ in range(GENERATED)] if self.generate else []
        return [*sorted(self.cases, key=_size), *sorted(generated, key=_size)]

    def reference(self, *args: Any) -> Any:
        """The solution's result, in the same form as the result of `attempt`."""
        return self._normalised(plain(self.solve(*prepared(args))))

    def attempt(self, function: Any, *args: Any) -> Attempt:
        """Run a student's function for a live figure. Nothing that the function does can raise out of here."""
        if function is ... or function is None or is_empty(function):
            return Attempt(None, "Your function is not attempted yet.")
        if not callable(function):
            return Attempt(None, "Pass your function itself, without brackets after its name.")
        if function is self._endless or _leaves_python(function):
            return Attempt(None, "Your function does not finish, or takes too long for this figure.")
        trial = self._trial(function, args, self.reference(*args), FIGURE_SECONDS)
        record = trial.record
        if trial.passed or self._rounded_to([trial]) >= self.decimals:
            return Attempt(trial.result, "Your function agrees with the reference.")
        if record.stopped:
            self._endless = function  # or every move of a slider would wait for it again
            return self.attempt(function, *args)
        if self._unfinished(function, [trial]):
            return Attempt(None, "Your function is not attempted yet.")
        if record.error:
            where = f" on line {record.line.number}" if record.line else ""
            return Attempt(None, f"Your function raised {error_text(record.error).splitlines()[0]}{where}.")
        if self._forgot_return(function, record):
            return Attempt(None, "Your function returned nothing.")
        if not self._well_shaped(trial):
            return Attempt(None, f"Your function returned {describe(record.result)}, which is not the form asked for.")
        return Attempt(trial.result, "Your function differs from the reference.")

    @cached_property
    def _expected(self) -> list[Any]:
        return [self.reference(*case) for case in self.inputs]

    @cached_property
    def _known(self) -> dict[str, list[Trial]]:
        return {text: list(self._trials(mistake)) for text, mistake in self.mistakes.items()}

    @cached_property
    def _dont_know(self) -> bool:
        """Whether None is ever part of a right result."""
        return any(leaf is None for leaf in leaves(self._expected))

    def _equal(self, a: Any, b: Any) -> bool:
        return a is not UNREADABLE and b is not UNREADABLE and same(a, b, self.rtol, self.atol)

    def _trial(self, function: Any, case: Case, right: Any, seconds: float = SECONDS) -> Trial:
        record = run(function, case, seconds=seconds)
        try:
            result = UNREADABLE if record.error else self._normalised(record.result)
        except Exception:
            result = UNREADABLE
        return Trial(case, record, result, right, self._equal(result, right))

    def _trials(self, function: Any) -> Iterator[Trial]:
        for case, right in zip(self.inputs, self._expected, strict=True):
            yield (trial := self._trial(function, case, right))
            if trial.record.stopped:
                return

    def _well_shaped(self, trial: Trial) -> bool:
        return trial.result is not UNREADABLE and same_shape(
            trial.result, trial.right, any_length=self.any_length, dont_know=self._dont_know
        )

    def _forgot_return(self, function: Any, record: Run) -> bool:
        return not record.error and record.result is None and (not self._dont_know or never_returns(function))

    def _rounded_to(self, trials: Sequence[Trial]) -> int:
        """The number of decimals to which all the results are the right ones rounded, or −1."""
        for digits in range(8, 0, -1):
            if all(same(trial.result, trial.right, 0, 0.5001 * 10**-digits) for trial in trials):
                numbers = [leaf for trial in trials for leaf in leaves(trial.result) if isinstance(leaf, float)]
                return digits if all(same(number, round(number, digits), 0) for number in numbers) else -1
        return -1

    def _judge(self, answer: Any) -> Verdict:
        if answer is ... or is_empty(answer):
            return Verdict(self.title, "not attempted", "Write your function, then run this cell again.")
        if not callable(answer):
            message = (
                "Pass the function itself rather than its result: `check(my_function)`, not `check(my_function(…))`."
            )
            return self._wrong(message, ("You passed", show(plain(answer))))
        if _leaves_python(answer):
            return self._wrong("Leave out `input`, `exit` and `quit`. Use the arguments, and end with `return`.")

        trials = list(self._trials(answer))
        failed = [trial for trial in trials if not trial.passed]
        if failed and (verdict := self._unfinished(answer, trials) or self._wrong_signature(answer)):
            return verdict
        if spoilt := next((trial for trial in trials if trial.record.changed is not None), None):
            return self._changed_input(answer, spoilt)
        message = f"Your function is right on all {len(trials)} test inputs."
        if failed:
            digits = self._rounded_to(trials)
            if digits < 0:
                return self._failure(answer, trials, failed)
            message = (
                f"Your function is right, except that it rounds to {digits} decimal(s). Round only when you print."
            )
            if digits < self.decimals:
                return Verdict(self.title, "almost", message, mistake=message)
        return self._borrowed(answer) or Verdict(self.title, "correct", message)

    def _wrong(self, mistake: str, *details: tuple[str, str]) -> Verdict:
        return Verdict(self.title, "wrong", mistake, details, mistake)

    def _unfinished(self, function: Any, trials: Sequence[Trial]) -> Verdict | None:
        line, records = placeholder(function), [trial.record for trial in trials]
        if line or any(record.result is ... or isinstance(record.error, NotImplementedError) for record in records):
            return Verdict(self.title, "not attempted", "Replace each `...` with your own code.", _line(line))
        return None

    def _wrong_signature(self, function: Any) -> Verdict | None:
        if not inspect.isfunction(function):
            return None
        signature = inspect.signature(function)
        names = list(signature.parameters)
        try:
            signature.bind(*self.cases[0])
            if names == self._names or set(names) != set(self._names):
                return None
        except TypeError:
            pass
        details = ("It should take", f"({', '.join(self._names)})"), ("Yours takes", f"({', '.join(names)})")
        return self._wrong("Your function must take these arguments, in this order.", *details)

    def _borrowed(self, function: Any) -> Verdict | None:
        """Refuse a function that leaves the work to the solution, or to a helper that the task rules out."""
        names, objects = tools_used(function)
        if any(one is self for one in objects):
            return self._wrong("That only calls our solution. Write the steps yourself.")
        for name in self.without:
            if name in names:
                return self._wrong(
                    f"The results are right, but this task is to be done without `{PACKAGES.get(name, name)}`."
                )
        return None

    def _changed_input(self, function: Any, trial: Trial) -> Verdict:
        message = (
            f"Your function changes its input `{self._names[trial.record.changed or 0]}`, which would change the "
            "caller's data. Work on a copy: `np.sort(a)` and `a.copy()` make one, whereas `a.sort()`, `a += 1` and "
            "`a[i] = 0` change `a` itself, and a slice of an array shares its data."
        )
        # NumPy refuses to write to a read-only array, and so shows us the line that tries.
        return self._wrong(message, *_line(run(function, trial.case, writeable=False).line), self._input(trial.case))

    def _input(self, case: Case) -> tuple[str, str]:
        return "Input", "\n".join(f"{name} = {show(plain(arg))}" for name, arg in zip(self._names, case, strict=False))

    def _failure(self, function: Any, trials: list[Trial], failed: list[Trial]) -> Verdict:
        """Explain what is wrong, with the first input that shows it."""
        first, record, line = failed[0], failed[0].record, failed[0].record.line
        should = plain(self.solve(*prepared(first.case)))
        if record.stopped:
            self._endless = function

        mistake = None
        if self._forgot_return(function, record):
            mistake = (
                "Your function prints but returns nothing. `print` only shows a value: use `return` instead."
                if record.printed
                else "Your function returned nothing on this input. Does every path through it end in a `return`?"
            )
        elif finding := next(self._evidence(function, trials).findings(), None):
            mistake, line = finding.text, finding.line or line

        if record.error:
            symptom = "Your function stopped with an error."
        elif self._well_shaped(first):
            symptom = f"Your function is wrong on {len(failed)} of {len(trials)} test inputs. Here is one of them."
        elif describe(record.result) == describe(should):
            symptom = "The result has the wrong shape: its items are not of the kind asked for."
        else:
            symptom = f"The result has the wrong shape: it is {describe(record.result)}, not {describe(should)}."

        came_back = ("Error", error_text(record.error)) if record.error else ("You returned", show(record.result))
        details = [*_line(line), self._input(first.case), came_back, ("Expected", show(should))]
        if record.printed:
            details.append(("You printed", record.printed))
        return Verdict(self.title, "wrong", mistake or symptom, tuple(details), mistake)

    def _evidence(self, function: Any, trials: list[Trial]) -> Evidence:
        hardest_first = sorted(trials, key=lambda trial: trial.passed)

        def is_right(edited: Any) -> bool:
            for trial in hardest_first:
                outcome = self._trial(edited, trial.case, trial.right, EDIT_SECONDS)
                if isinstance(outcome.record.error, KeyboardInterrupt):
                    raise outcome.record.error
                if not outcome.passed:
                    return False
            return True

        needs = [name for name in self._names if name not in unused_arguments(self.solve)]
        return Evidence(function, trials, self._known, self.edges, needs, self._equal, is_right)


def _size(case: Case) -> int:
    return len(list(leaves(plain(case))))


def _leaves_python(function: Any) -> bool:
    """Whether running the function would wait for the keyboard or end the kernel, which no time limit can undo."""
    return bool({"input", "exit", "quit"} & tools_used(function)[0])


def _line(line: Line | None) -> Details:
    return ((f"Your line {line.number}", line.text),) if line else ()


def function_exercise(title: str, **options: Any) -> Callable[[Callable[..., Any]], FunctionExercise]:
    """Make the decorated solution into an exercise. The options are the fields of `FunctionExercise`."""
    return lambda solve: FunctionExercise(title=title, solve=solve, **options)
