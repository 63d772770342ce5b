"""The widget that shows a figure's picture and readout, and the kernel's side of its talk with the browser.

The browser names a setting by the position of each control among its values. It sends these messages:

- `ask`, a list of settings, the most urgent first. The answer holds as many frames as could be drawn in a moment.
- `stroke`, the newest points that the reader has drawn on a pad. The answer is the new frame.
- `now`, the controls that the reader has moved, before a button's click. Their own messages may lag behind.
- nothing, after a click. The empty answer says that the click has had its effect.
- `show`, true when a slide show takes the figure and false when it ends. The figure then returns to where it stood.

Frames after the first are messages rather than traits, so that nothing stores them. Each carries an `epoch`, which
goes up when a value that the browser cannot see has changed, such as a seed. Earlier frames are then useless.
"""

import re
import time
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import anywidget
import ipywidgets as widgets
import numpy as np
from traitlets import Dict, Unicode

from .canvas import WIDTH
from .controls import Listed, Pen, Slider, Steps
from .handles import Pad
from .scene import Scene, Values

BROWSER = Path(__file__).with_name("browser")
MOMENT = 0.02  # Seconds of drawing for one message. A student's own cell waits behind a few of these at most.


@cache
def _joined(pattern: str) -> str:
    """The browser's modules as one, since a widget cannot import its neighbours."""
    texts = (path.read_text(encoding="utf-8") for path in sorted(BROWSER.glob(pattern)))
    return re.sub(r"(?m)^import .*\n", "", "".join(texts))


class Viewer(anywidget.AnyWidget):
    """It follows the `inputs`, the widgets of the figure's controls, in the browser."""

    _esm = Unicode().tag(sync=True)
    _css = Unicode().tag(sync=True)
    plan = Dict().tag(sync=True)
    first = Dict().tag(sync=True)  # the frame to show at once, even while the kernel is busy with the next cell

    def __init__(
        self, figure: Scene, inputs: Mapping[str, widgets.DOMWidget], panel: str, links: Sequence[str]
    ) -> None:
        self._figure, self._epoch = figure, 0
        self._listed = {key: control for key, control in figure.controls.items() if isinstance(control, Listed)}
        self._stroke: tuple[Any, list[list[float]]] = None, []  # the pen's value before it, and its points so far
        self._answering: Any = None
        self._at_first = self._before_show = figure.values
        controls = [
            {
                "key": key,
                "model": inputs[key].model_id,
                "label": control.label,
                "texts": [control.text(value) for value in control.values],
                "slides": isinstance(control, Slider | Steps) and key not in figure.backdrop_needs,
            }
            for key, control in self._listed.items()
        ]
        shape = {"name": figure.name, "ratio": WIDTH / figure.height, "lines": figure.lines, "ahead": figure.ahead}
        steps = list(map(self._places, figure.steps))
        plan = {"panel": panel, "links": links, "controls": controls, "steps": steps, **shape}
        layout = {"width": "100%", "margin": "0"}
        first = dict(zip(("frame", "picture"), self._frame({}), strict=True))
        super().__init__(plan=plan, first=first, layout=layout, _esm=_joined("*.js"), _css=_joined("*.css"))
        self.on_msg(lambda _, message, buffers: self.answer(message))

    def push(self, moved: Values) -> None:
        """Send the present frame unasked, and tell the browser which controls have moved to give it."""
        if not moved.keys() <= self._listed.keys():
            self._epoch, self.first = self._epoch + 1, {}
        places = {key: self._listed[key].values.index(value) for key, value in moved.items() if key in self._listed}
        self._send_frames([{}], moved=places)

    def answer(self, message: Mapping[str, Any]) -> None:
        with self._figure.lock:
            self._answering = message.get("id")
            try:
                if "ask" in message:
                    self._send_frames(map(self._values, message["ask"]))
                if "now" in message:
                    self._figure.follow(
                        **{key: self._listed[key].values[place] for key, place in message["now"].items()}
                    )
                if message.get("show"):
                    self._before_show = self._figure.values
                elif "show" in message:
                    self._figure.set(**self._before_show)
                if "stroke" in message:
                    self._draw(**message["stroke"])
            finally:
                if self._answering is not None:  # the browser waits for an answer, though nothing has changed
                    self._send_frames([])

    def _values(self, places: list[int]) -> dict[str, Any]:
        return {key: control.values[place] for (key, control), place in zip(self._listed.items(), places, strict=True)}

    def _places(self, values: Values) -> list[int]:
        return [control.values.index(values[key]) for key, control in self._listed.items()]

    def _frame(self, setting: Values) -> tuple[dict[str, Any], bytes]:
        frame, picture = self._figure.jpeg(setting)
        at, moved = self._places(frame.values), bool(self._figure.changes(self._at_first, frame.values))
        return {"at": at, "moved": moved, "readout": str(frame.readout), "grips": frame.grips}, picture

    def _send_frames(self, settings: Iterable[Values], **more: Any) -> None:
        start, frames, pictures = time.perf_counter(), [], []
        for frame, picture in map(self._frame, settings):
            frames.append(frame)
            pictures.append(picture)
            if time.perf_counter() - start > MOMENT:
                break
        spent = 1000 * (time.perf_counter() - start)
        message = {"id": self._answering, "epoch": self._epoch, "spent": spent, "frames": frames, **more}
        self._answering = None
        self.send(message, pictures)

    def _draw(self, pen: str, points: list[list[float]], begins: bool) -> None:
        figure = self._figure
        before, path = self._stroke = (figure.values[pen], []) if begins else self._stroke
        path += points
        control = figure.controls[pen]
        for hold in figure.frame().holds:
            if isinstance(hold, Pad) and hold.key == pen and isinstance(control, Pen):
                figure.set(**{pen: control.stroke(hold.in_data(np.array(path)), **figure.values | {pen: before})})
                return
