"""The table of which exercises are solved."""

from types import ModuleType

from IPython.display import DisplayHandle

from .exercise import Exercise
from .verdict import LOOKS, Note


def progress(lesson: ModuleType) -> None:
    """Show how each exercise of a lesson's module stands. The table follows every later check."""
    found = vars(lesson).values() if isinstance(lesson, ModuleType) else ()
    exercises = sorted((one for one in found if isinstance(one, Exercise)), key=_place)
    if not exercises:
        raise ValueError(f"progress needs a lesson's module of exercises, as in progress(ex); got {lesson!r}.")
    handle = DisplayHandle()
    handle.display(_table(exercises))
    for exercise in exercises:
        exercise.after_check = lambda: handle.update(_table(exercises))


def _place(exercise: Exercise) -> tuple[bool, int, str]:
    return not exercise.number, len(exercise.number), exercise.number


def _table(exercises: list[Exercise]) -> Note:
    rows = "\n".join(f"| {one.number} {one.title} | {LOOKS[one.status][0]} |" for one in exercises)
    solved = sum(one.status == "correct" for one in exercises)
    return Note(f"**You have solved {solved} of {len(exercises)}.**\n\n| Exercise | Last check |\n|:--|:--|\n{rows}")
