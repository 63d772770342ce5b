"""The widgets of a live figure: its controls, and below them the viewer."""

from collections.abc import Callable
from functools import partial
from typing import Any

import ipywidgets as widgets

from .controls import Listed, Slider, Toggle
from .scene import Scene, Values, fixed
from .viewer import Viewer

SHOWN_WIDTH = 1000  # CSS pixels, at most
COLUMNS = 3


class Panel:
    """One display of a figure. The figure holds the state, so any number of panels agree."""

    def __init__(self, figure: Scene) -> None:
        self.figure = figure
        self.inputs: dict[str, widgets.DOMWidget] = {}
        self.buttons: dict[str, widgets.Button] = {}
        self._plays: list[widgets.Play] = []
        self._links: list[widgets.Widget] = []

        self.box = widgets.VBox(layout={"max_width": f"{SHOWN_WIDTH}px"}).add_class("patrec-live")
        controls = self._controls().add_class("patrec-controls")
        self.viewer = Viewer(figure, self.inputs, self.box.model_id, [link.model_id for link in self._links])
        self.box.children = [controls, self.viewer]
        figure.watchers.append(self._show)

    def close(self) -> None:
        """Release the widgets, which ipywidgets would otherwise keep for ever."""
        self.figure.watchers.remove(self._show)
        for widget in (*self._links, self.box):
            _close(widget)

    def _show(self, moved: Values, drawn: bool) -> None:
        """Bring the widgets up to date with the figure."""
        if drawn:  # set by a button, by code, or at the end of a show
            self._pause()
            self.viewer.push(moved)
        for key, value in moved.items():
            self._put(key, value)

    def _pause(self) -> None:
        for play in self._plays:
            play.playing = False

    def _put(self, key: str, value: Any) -> None:
        if widget := self.inputs.get(key):
            # Writing a value back to the slider that sent it would tug at the handle during a drag.
            slack = getattr(widget, "step", 0) * 1e-6
            if widget.value != value and not (slack and abs(widget.value - value) < slack):
                widget.value = value

    def _controls(self) -> widgets.Box:
        figure = self.figure
        wide, narrow = [], []
        for key, control in figure.controls.items():
            if not isinstance(control, Listed):
                continue
            widget = control.widget(figure.values[key]).add_class(f"patrec-control-{len(self.inputs)}")
            self.inputs[key] = widget
            widget.observe(partial(self._moved, key, control), "value")
            if isinstance(control, Toggle):
                widget.layout.width = "auto"
                widget.layout.margin = "2px 12px"
                narrow.append(widget)
            else:
                wide.append(widget)
            if isinstance(control, Slider) and control.play:
                play = widgets.Play(value=widget.value, min=widget.min, max=widget.max, step=widget.step, interval=900)
                self._links.append(widgets.jslink((widget, "value"), (play, "value")))
                self._plays.append(play)
                narrow.append(play)
        for i, widget in enumerate(wide):
            longest = max(len(other.description) for other in wide[i % COLUMNS :: COLUMNS])
            widget.style.description_width = f"{0.9 * longest + 1:.1f}ch"
            widget.layout.width = {1: "50%", 2: "36%"}.get(len(wide), "32.5%")
            widget.layout.min_width = "240px"
        narrow += [self._button(label, action) for label, action in figure.buttons.items()]
        for label in figure.actions:
            self.buttons[label].add_class("patrec-action")
        self.buttons["Reset"].add_class("patrec-reset")
        if figure.steps:
            numbered = [self._button(str(n), partial(fixed, step)) for n, step in enumerate(figure.steps, 1)]
            steps = [widgets.Label("Try this"), *(button.add_class("patrec-step") for button in numbered)]
            narrow.append(_rows(steps).add_class("patrec-steps"))
        return _rows([*wide, _rows(narrow)])

    def _button(self, label: str, action: Callable[..., Values]) -> widgets.Button:
        def click(_: widgets.Button) -> None:
            self._pause()
            self.figure.set(**action(**self.figure.values))

        self.buttons[label] = button = widgets.Button(description=label, layout={"width": "auto"})
        button.on_click(click)
        return button

    def _moved(self, key: str, control: Listed, change: Any) -> None:
        value = control.nearest(change.new)
        self.figure.follow(**{key: value})
        self._put(key, value)  # a typed number may lie between two steps


def _rows(children: list[widgets.DOMWidget]) -> widgets.Box:
    return widgets.Box(children, layout={"flex_flow": "row wrap", "align_items": "center", "max_width": "100%"})


def _close(widget: widgets.Widget) -> None:
    parts = [*getattr(widget, "children", ()), getattr(widget, "layout", None), getattr(widget, "style", None)]
    widget.close()
    for part in filter(None, parts):
        _close(part)
