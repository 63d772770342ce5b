"""A figure's state and its frames, with no widgets."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from threading import RLock
from typing import Any, Self

from markupsafe import Markup, escape

from .canvas import Canvas
from .controls import Button, Control
from .handles import Handle, Pad

Values = Mapping[str, Any]
Move = Values | str  # values to set, or the label of a button to press


@dataclass(frozen=True)
class Frame:
    """All but the pixels of one setting's picture. `grips` describes its handles and pads for the browser."""

    values: Values
    readout: Markup
    error: Exception | None
    holds: list[Handle | Pad]
    grips: list[dict[str, Any]]


class Scene:
    """A picture that follows its controls.

    name      says in words what the picture shows, for those who cannot see it.
    backdrop  `backdrop(figure)` draws all that never changes, sets the limits, and returns the axes. It may name
              controls as further parameters and is then drawn again when they change, which suits a `Choice`.
    draw      `draw(axes, **values)` adds what does change and returns a sentence or two: plain text, or `Markup`.
    controls  by the names that `draw` uses.
    presets   buttons, each with the values that it sets.
    actions   buttons, each with a function that takes the present values by name and returns those to set.
    ahead     declares that the same values always give the same picture, so that frames may be drawn ahead and kept.
    height    of the picture, in inches; its width is 10.
    lines     of room for the readout, so that the page does not jump.
    """

    def __init__(
        self,
        name: str,
        backdrop: Callable[..., Any],
        draw: Callable[..., str | None],
        controls: Mapping[str, Control],
        *,
        presets: Mapping[str, Values] | None = None,
        actions: Mapping[str, Callable[..., Values]] | None = None,
        ahead: bool = False,
        height: float = 3.6,
        lines: int = 2,
    ) -> None:
        self.name, self.controls, self.height, self.lines = name, dict(controls), height, lines
        self.presets = {label: self._accept(values) for label, values in (presets or {}).items()}
        self.actions, self.ahead = dict(actions or {}), ahead
        self.steps: list[dict[str, Any]] = []
        self.backdrop_needs = [key for key in inspect.signature(backdrop).parameters if key in controls]
        self.watchers: list[Callable[[Values, bool], None]] = []
        self.lock = RLock()
        self._backdrop, self._draw = backdrop, draw
        self._values = self.start
        self._drawn: Frame | None = None
        self._new_canvas(self._values)  # an error here is raised, as there is no picture to put it under
        self.frame()

    @property
    def start(self) -> dict[str, Any]:
        """Where the controls stand at first."""
        return {key: control.start for key, control in self.controls.items()}

    @property
    def buttons(self) -> dict[str, Callable[..., Values]]:
        """By its label, what each button does: it takes the present values by name, and returns those to set."""
        counters = {one.label: partial(_next, key) for key, one in self.controls.items() if isinstance(one, Button)}
        presets = {label: partial(fixed, values) for label, values in (self.presets | {"Reset": self.start}).items()}
        return counters | self.actions | presets

    @property
    def values(self) -> dict[str, Any]:
        """Where the controls stand now."""
        return dict(self._values)

    @property
    def readout(self) -> Markup:
        return self.frame().readout

    @property
    def text(self) -> str:
        """The readout without its formatting."""
        return self.readout.replace(Markup("><"), Markup("> <")).striptags()

    @property
    def error(self) -> Exception | None:
        """What `draw` raised at the present values, if anything."""
        return self.frame().error

    @property
    def canvas(self) -> Canvas:
        """The canvas, showing the present values."""
        self.frame()
        return self._canvas

    def set(self, **values: Any) -> None:
        """Move any of the controls, at the price of one redraw."""
        with self.lock:
            if moved := self._move(values):
                self.frame()
                for watcher in self.watchers:
                    watcher(moved, True)

    def follow(self, **values: Any) -> None:
        """Take note of controls that the reader has moved. The browser asks for their picture if it lacks it."""
        with self.lock:
            if moved := self._move(values):
                for watcher in self.watchers:
                    watcher(moved, False)

    def reset(self) -> None:
        """Go back to the starting values."""
        self.set(**self.start)

    def with_steps(self, *steps: Move | tuple[Move, ...]) -> Self:
        """Give the figure a numbered button for each step of its "Try this", and return it.

        A step is a dict of values, the label of a button, or a tuple of these. Each step sets out from the start.
        """
        self.steps = [self._reached(step if isinstance(step, tuple) else (step,)) for step in steps]
        return self

    def png(self) -> bytes:
        """The picture as it is now."""
        with self.lock:
            return self.canvas.png()

    def jpeg(self, values: Values) -> tuple[Frame, bytes]:
        """The frame and the picture of any setting. The figure stays where it is."""
        with self.lock:
            return self.frame(values), self._canvas.jpeg()

    def frame(self, values: Values | None = None) -> Frame:
        """Put the present values on the canvas, or those with some changed."""
        with self.lock:
            wanted = {**self._values, **(values or {})}
            if self._drawn is None or self.changes(self._drawn.values, wanted):
                self._drawn = self._paint(wanted)
            return self._drawn

    def changes(self, old: Values, new: Values) -> dict[str, Any]:
        """Those of the new values that differ from the old."""
        return {key: value for key, value in new.items() if not self.controls[key].same(old[key], value)}

    def _accept(self, values: Values) -> dict[str, Any]:
        for key in values:
            if key not in self.controls:
                raise ValueError(f"This figure has no control {key!r}. It has {', '.join(self.controls)}.")
        return {key: self.controls[key].accept(value) for key, value in values.items()}

    def _reached(self, moves: tuple[Move, ...]) -> dict[str, Any]:
        values, buttons = self.start, self.buttons
        for move in moves:
            if not isinstance(move, str | Mapping):
                raise ValueError(f"A step is a dict of values or the label of a button, not {move!r}.")
            if isinstance(move, str) and move not in buttons:
                raise ValueError(f"This figure has no button {move!r}. It has {', '.join(buttons)}.")
            values |= self._accept(buttons[move](**values) if isinstance(move, str) else move)
        return values

    def _move(self, values: Values) -> dict[str, Any]:
        moved = self.changes(self._values, self._accept(values))
        self._values = self._values | moved
        return moved

    def _new_canvas(self, values: Values) -> None:
        needed = {key: values[key] for key in self.backdrop_needs}
        self._canvas, self._canvas_values = Canvas(partial(self._backdrop, **needed), self.height), needed

    def _paint(self, values: Values) -> Frame:
        holds: list[Handle | Pad] = []
        grips: list[dict[str, Any]] = []

        def note(marks: list[Any]) -> None:
            holds.extend(mark for mark in marks if isinstance(mark, Handle | Pad))
            grips.extend(hold.describe(self.controls, values) for hold in holds)

        try:
            if self.changes(values, self._canvas_values):
                self._new_canvas(values)
            readout = self._canvas.frame(partial(self._draw, **values), note)
            return Frame(values, escape(readout or ""), None, holds, grips)
        except Exception as error:
            self._canvas.frame(lambda axes: None)  # an old picture would belie the controls
            message = Markup("<b>This setting could not be drawn.</b> {}: {}").format(type(error).__name__, error)
            return Frame(values, message, error, [], [])


def _next(key: str, /, **values: Any) -> Values:
    return {key: values[key] + 1}


def fixed(setting: Values, /, **values: Any) -> Values:
    """What a button does that always leads to the same setting."""
    return setting
