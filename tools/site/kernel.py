"""Runs inside a lesson's kernel while the website is built. Figures and exercises then display as the site's text."""

from pathlib import Path
from typing import Any

from IPython.core.getipython import get_ipython
from IPython.display import Markdown, display

from patrec_helpers.exercises import Exercise
from patrec_helpers.exercises._checker.paper import PaperExercise
from patrec_helpers.live import LiveFigure

from . import exercises, figures
from .dials import Dials
from .pictures import Album
from .plan import Plan

PLANNED = "application/vnd.patrec.plan+json"
NOTEBOOK = "@notebook@"  # `pages` puts the links to the lesson's notebook here


def install(site: str, lesson: str, frames: int, most: int | None, words: list[str]) -> None:
    """`words` has the text around each code cell that is still to run. `build` explains the numbers."""
    texts = iter(words)
    cell: dict[str, str] = {}

    def export(figure: LiveFigure) -> dict[str, Any]:
        dials = Dials(figure)
        plan = Plan(dials, cell["words"], frames)
        drawn = plan.settings if most is None else plan.settings[: max(most, plan.anchors)]
        text = str(figures.live(dials, drawn, plan.stops, Album(Path(site), f"frames/{lesson}")))
        if wishes := figures.needs_a_kernel(dials):
            text += note(f"To {', or to '.join(wishes)}")
        return {"text/markdown": text, PLANNED: {"settings": plan.settings}}

    shell: Any = get_ipython()
    shell.events.register("pre_run_cell", lambda info: cell.update(words=next(texts)))
    shell.display_formatter.active_types.append(PLANNED)
    shell.display_formatter.mimebundle_formatter.for_type(LiveFigure, export)
    Exercise.check = _set  # type: ignore[method-assign]


def _set(self: Exercise, *answer: Any, **parts: Any) -> None:
    self.latest = self.solve
    task = exercises.form(self) if isinstance(self, PaperExercise) else note("To write this code and have it checked")
    display(Markdown(f"{task}\n\n{exercises.folds(self)}"))


def note(wish: str) -> str:
    """Markdown that sends the reader to the notebook."""
    return f'\n\n<div class="in-notebook">\n\n{wish}, {NOTEBOOK}.\n\n</div>'
