"""Running a cell again releases the figures that it showed before, so the kernel's memory stays flat."""

import gc
from typing import Any

from IPython.core.getipython import get_ipython

from .panel import Panel

_shown: dict[str, tuple[str, list[Panel]]] = {}  # cell -> its latest run, and the panels of that run


def request() -> dict[str, Any]:
    """The front end's message that the kernel is answering. Outside a kernel it is empty."""
    shell: Any = get_ipython()
    return shell.get_parent() if hasattr(shell, "kernel") else {}


def close_on_rerun(panel: Panel) -> None:
    """Tie `panel` to the running cell, and close what an earlier run of that cell displayed."""
    metadata = request().get("metadata", {})
    cell = metadata.get("cellId") or metadata.get("colab", {}).get("cell_id")
    if cell is None:  # not every front end says which cell it is running
        return
    run = request()["header"]["msg_id"]
    latest, panels = _shown.get(cell, (run, []))
    if latest != run:
        while panels:
            _release(panels.pop(), get_ipython())
        gc.collect()  # matplotlib figures are large and full of cycles
    _shown[cell] = (run, [*panels, panel])


def _release(panel: Panel, shell: Any) -> None:
    panel.close()
    results = shell.user_ns["Out"]  # IPython remembers each cell's value as Out[n] and _n
    for count in [count for count, result in results.items() if result is panel.figure]:
        del results[count]
        shell.drop_by_id({f"_{count}": panel.figure})
        getattr(shell.history_manager, "outputs", {}).pop(count, None)  # and, from version 9, its picture
