"""Paper problems with fresh numbers: a function for each kind, such as `roc_table(seed=1)`, and `mixed`.

Each function shows a problem and returns it, with `.check(answer)`, `.hint()` and `.solution()`.
The same seed gives the same problem; without a seed, every call gives a new one.
"""

from collections.abc import Callable, Iterable

from IPython.display import display

from ._checker.verdict import Note
from ._problems.problem import PRECISION, Problem
from ._problems.registry import BY_LESSON, KINDS, draw, generator, kinds_of


def mixed(seed: int | None = None, lessons: Iterable[int | str] | int | str = tuple(BY_LESSON)) -> Problem:
    """A problem of a random kind, from any lesson or from those named, as in `lessons=[4, 6]`."""
    return _pose(str(generator(seed, "mixed").choice(kinds_of(lessons))), seed)


def _pose(kind: str, seed: int | None) -> Problem:
    problem = draw(kind, seed)
    keys_by_form: dict[str, list[str]] = {}
    for key, form in problem.forms.items():
        keys_by_form.setdefault(str(form), []).append(f"`{key}`")
    forms = " ".join(f"For {', '.join(keys)}, give {form}." for form, keys in keys_by_form.items())
    precision = "" if all(form.choices for form in problem.forms.values()) else f" {PRECISION}"
    how = f"Write your answer as `({', '.join(problem.parts)})`. {forms}{precision}"
    display(Note(f"**{problem.title}**\n\n{problem.statement}\n\n{how}"))
    return problem


def _function_for(kind: str) -> Callable[[int | None], Problem]:
    def pose(seed: int | None = None) -> Problem:
        return _pose(kind, seed)

    pose.__name__ = pose.__qualname__ = kind
    pose.__doc__ = KINDS[kind].__doc__
    return pose


globals().update({kind: _function_for(kind) for kind in KINDS})
