"""Keep whatever happens in an exercise's cell from harming the rest of the lesson.

The cell works on copies of the lesson's data and has a time limit. Afterwards the lesson's names have their values
back, and an error, although it is shown, does not stop Run All.
"""

import builtins
import copy
import re
import sys
from contextlib import ExitStack
from typing import Any

import numpy as np
from IPython.core.getipython import get_ipython
from IPython.display import display

from ...live.reruns import request
from .limits import TimeLimit
from .verdict import Note

SECONDS = 20.0
TAG = "raises-exception"  # Jupyter's own mark for a cell whose errors do not stop Run All
EXERCISE = re.compile(r"^(ex\.\w+|problem\d*)\.check\(", re.MULTILINE)
NOT_THE_LESSONS = re.compile(r"_|my_|(answer|In|Out)$")


class Guard:
    """A pair of hooks that IPython calls around every cell."""

    def __init__(self, shell: Any) -> None:
        self._shell, self._cleanup = shell, ExitStack()
        self._students: dict[str, int] = {}  # the names that exercise cells made, with the id of each value
        self._guarded: Any = None

    def before(self, info: Any) -> None:
        is_exercise = EXERCISE.search(info.raw_cell) or TAG in request().get("metadata", {}).get("tags", [])
        if not is_exercise or self._guarded is not None:  # a cell may run another, as %%capture does
            return
        names = self._shell.user_ns
        kept = {name: value for name, value in names.items() if not self._is_students(name, value)}
        lent = {name: copy.copy(value) if _is_data(value) else value for name, value in kept.items()}
        names.update(lent := lent | {"exit": sys.exit, "quit": sys.exit})  # IPython's would end the kernel
        self._guarded = info
        self._cleanup.callback(self._give_back, kept, lent)
        self._cleanup.enter_context(TimeLimit(SECONDS, names))

    def after(self, result: Any) -> None:
        if self._guarded is None or (result is not None and result.info is not self._guarded):
            return
        self._guarded = None
        self._cleanup.close()
        if result is not None and not isinstance(result.error_in_exec, KeyboardInterrupt):
            result.error_before_exec = result.error_in_exec = None

    def _is_students(self, name: str, value: Any) -> bool:
        return bool(NOT_THE_LESSONS.match(name)) or self._students.get(name) == id(value)

    def _give_back(self, kept: dict[str, Any], lent: dict[str, Any]) -> None:
        names = self._shell.user_ns
        hiding = [name for name in names if name not in lent and name in vars(builtins) and name[0] != "_"]
        taken = [name for name in lent if names.get(name) is not lent[name]] + hiding
        taken = [name for name in taken if names.get(name) is not ...]
        for name in [*lent, *hiding]:
            names.pop(name, None)
        self._students = {name: id(value) for name, value in names.items()}
        names.update(kept)
        if taken:
            listed = ", ".join(f"`{name}`" for name in taken[:8]) + (", …" if taken[8:] else "")
            display(Note(f"*The lesson needs {listed}, so your values lasted only for this cell.*"))


def _is_data(value: Any) -> bool:
    return isinstance(value, np.ndarray | list | dict | set) or type(value).__name__ in ("DataFrame", "Series")


def guard_exercise_cells() -> None:
    """Install the hooks, if this is a notebook."""
    if shell := get_ipython():
        guard = Guard(shell)
        shell.events.register("pre_run_cell", guard.before)
        shell.events.register("post_run_cell", guard.after)
