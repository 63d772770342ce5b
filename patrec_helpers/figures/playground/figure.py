"""The playground's controls, and how they lead to a picture."""

import warnings
from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from ... import style
from ..._maths.sketch import Sketch
from ...live import Choice, Control, LiveFigure, Pen, Slider, Steps, pad
from . import plane, readout
from .classifiers import NotYet, offered, title
from .panels import MISS_COSTS, Panels
from .presets import presets
from .space import Space, read, shorten
from .tools import toolbox
from .trial import Trial

NAME = "Points to draw and drag, a classifier's decision regions, and its results on held-out points"


def playground(X: ArrayLike | None = None, y: ArrayLike | None = None, *, model: Any = None) -> LiveFigure:
    """Add, move and erase points, and see a classifier's regions and its results on the held-out third.

    X, y   your own points, in two columns, and their labels. Without them there are presets.
    model  "memorizer", "kNN", "LDA" or "QDA" to start with; a list of the only ones to offer; or any scikit-learn
           classifier, which is copied.

    The figure's `X` and `y` are the points as they are now.
    """
    if X is None and y is None:
        samples = presets()
        return Playground(Space(), samples["Mixture"], samples, model)
    return Playground(*read(X, y), {}, model)


class Playground(LiveFigure):
    """What `playground` returns."""

    def __init__(self, space: Space, start: Sketch, samples: dict[str, Sketch], model: Any) -> None:
        models, self._first = offered(model)
        self._space, self._tools, self._own = space, toolbox(space), not isinstance(self._first, str)
        self._trial = lru_cache(maxsize=4)(self._train)
        actions: dict[str, Callable[..., dict[str, Sketch]]] = {
            label: partial(_load, sketch) for label, sketch in (samples | {"Clear": Sketch.empty()}).items()
        }
        actions["Undo"] = lambda points, **_: {"points": points.undo()}
        controls = self._controls(start, models)
        super().__init__(
            NAME, self._axes, self._show, controls, actions=actions, ahead=not self._own, height=3.9, lines=3
        )

    @property
    def X(self) -> np.ndarray:
        """A copy of all the points, in the order in which they were given or added."""
        return self.values["points"].X.copy()

    @property
    def y(self) -> np.ndarray:
        """Their labels."""
        return self._space.labels[self.values["points"].y]

    @property
    def held_out(self) -> np.ndarray:
        """True for each point that is not used for training."""
        return self.values["points"].held.copy()

    def _controls(self, start: Sketch, models: list[Any]) -> dict[str, Control]:
        tools = list(self._tools)
        controls: dict[str, Control] = {"tool": Choice("tool", tools[1], tools)}
        if len(models) > 1:
            controls["model"] = Choice("classifier", self._first, models)
        sliders: list[tuple[str, Control]] = []
        if len(self._space.labels) == 2 and models != ["memorizer"]:
            sliders.append(("miss", Steps("cost of a miss", 1, MISS_COSTS)))
        if "kNN" in models:  # the first slider should act on the classifier that is shown first
            sliders.insert(0 if self._first == "kNN" else 1, ("k", Slider("k of kNN", 7, 1, 51, 2)))
        return controls | dict(sliders) | {"points": Pen("The plane of points", start, self._stroke)}

    def _stroke(self, path: np.ndarray, points: Sketch, tool: str, **_: Any) -> Sketch:
        return self._tools[tool].use(points, path)

    def _axes(self, figure: Figure) -> tuple[Axes, Panels | None]:
        halves = figure.add_gridspec(1, 2, width_ratios=[1, 1.06])
        ax, panels = figure.add_subplot(halves[0] if len(self._space.labels) == 2 else halves[:]), None
        if len(self._space.labels) == 2:
            cells = halves[1].subgridspec(2, 2, height_ratios=[3.3, 1])
            panels = Panels(*map(figure.add_subplot, (cells[0, 0], cells[0, 1], cells[1, :])))
            panels.frame()
        plane.frame(ax, self._space)
        return ax, panels

    def _train(self, points: Sketch, model: str | None, k: int) -> tuple[Trial, list[warnings.WarningMessage]]:
        with warnings.catch_warnings(record=True, action="always") as heard:
            return Trial(points, model or self._first, k, self._space), heard

    def _show(
        self,
        axes: tuple[Axes, Panels | None],
        points: Sketch,
        tool: str,
        model: str | None = None,
        k: int = 1,
        miss: float = 1,
    ) -> str:
        ax, panels = axes
        plane.points(ax, points)
        pad(ax, "points", self._tools[tool].ink)
        hint = self._tools[tool].hint
        if not len(points.y):
            return "There are no points. Choose a tool that adds a class, then click or drag in the empty plane."
        try:
            trial, earlier = self._trial(points, model, k if (model or self._first) == "kNN" else 1)
            with warnings.catch_warnings(record=True, action="always") as heard:
                text = self._judge(ax, panels, trial, miss)
        except NotYet as advice:
            return f"{advice} {hint}"
        except Exception as error:
            if not self._own:
                raise
            return f"{title(self._first)} fails on these points; more points may help. It says: {shorten(error, 220)}"
        if warned := earlier + heard:
            return f"{text} It warns: {shorten(warned[0].message, 90)}"
        return f"{text} {hint}"

    def _judge(self, ax: Axes, panels: Panels | None, trial: Trial, miss: float) -> str:
        if trial.gives == "matches":
            plane.ground(ax, self._space, style.UNSURE)
        else:
            outlines = trial.regions(miss)
            if panels and trial.has_both:
                panels.draw(trial, miss)
            plane.regions(ax, self._space, outlines)
        return f"{readout.regions(trial, miss)} {readout.results(trial, miss)}"


def _load(sketch: Sketch, /, points: Sketch, **_: Any) -> dict[str, Sketch]:
    return {"points": points.then(sketch)}
