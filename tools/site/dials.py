"""A figure's settings as the website names them: the place of each dial among its values."""

import inspect
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Any, Literal

from patrec_helpers.live import Button, Choice, LiveFigure, Pen, Toggle
from patrec_helpers.live.controls import Listed
from patrec_helpers.live.scene import Values

SAMPLES = 6  # a button such as "New sample" goes round this many seeds

Setting = tuple[int, ...]
Change = dict[int, int]  # new places, by the slot of their dial


@dataclass
class Dial:
    key: str
    kind: Literal["slider", "list", "tick", "seed", "state"]
    label: str
    values: list[Any]


class Dials(list[Dial]):
    """A dial for each control. The last one stands for all the values that have no widget, such as drawn points."""

    def __init__(self, figure: LiveFigure) -> None:
        self.figure = figure
        pens = [control for control in figure.controls.values() if isinstance(control, Pen)]
        for_drawing = {key for pen in pens for key in inspect.signature(pen.stroke).parameters}
        for key, control in figure.controls.items():
            if isinstance(control, Button):
                self.append(Dial(key, "seed", control.label, list(range(control.start, control.start + SAMPLES))))
            elif isinstance(control, Listed) and key not in for_drawing:
                kind: Any = {Choice: "list", Toggle: "tick"}.get(type(control), "slider")
                self.append(Dial(key, kind, control.label, list(control.values)))
        self._hidden = figure.controls.keys() - {dial.key for dial in self}
        self._looks: dict[Hashable, int] = {}
        self.append(Dial("", "state", "", []))

        self.start = self.setting(figure.start)
        self.steps = [self.setting(step) for step in figure.steps]
        self.counters = {dial.label: slot for slot, dial in enumerate(self) if dial.kind == "seed"}
        self.buttons: list[str] = []  # the other buttons that work without a kernel
        self._always: dict[str, Change] = {}
        for label, press in figure.buttons.items():
            if label not in self.counters:
                self._add_button(label, press)

    def values(self, setting: Setting) -> dict[str, Any]:
        *shown, hidden = (dial.values[place] for dial, place in zip(self, setting, strict=True))
        return {dial.key: value for dial, value in zip(self[:-1], shown, strict=True)} | hidden

    def setting(self, values: Values) -> Setting:
        return (*(self._place(dial, values[dial.key]) for dial in self[:-1]), self._state(values))

    def press(self, label: str, setting: Setting) -> Change:
        """What one of `buttons` changes."""
        return self._always.get(label) or self._change(self.figure.buttons[label], self.values(setting))

    def _change(self, press: Callable[..., Values], values: Values) -> Change:
        new = {key: self.figure.controls[key].accept(value) for key, value in press(**values).items()}
        change = {slot: self._place(dial, new[dial.key]) for slot, dial in enumerate(self) if dial.key in new}
        return change | ({len(self) - 1: self._state({**values, **new})} if self._hidden & new.keys() else {})

    @staticmethod
    def _place(dial: Dial, value: Any) -> int:
        if dial.kind == "seed" and value not in dial.values:
            dial.values.append(value)
        return dial.values.index(value)

    def _state(self, values: Values) -> int:
        """Hidden values cannot be compared, so two count as one if they look the same."""
        place = self._looks.setdefault(self._look(values), len(self._looks))
        if place == len(self[-1].values):
            self[-1].values.append({key: values[key] for key in self._hidden})
        return place

    def _look(self, values: Values) -> Hashable:
        if not self._hidden:
            return None
        frame, picture = self.figure.jpeg(self.figure.start | {key: values[key] for key in self._hidden})
        return frame.readout, picture

    def _add_button(self, label: str, press: Callable[..., Values]) -> None:
        """Leave out one that builds on earlier moves, as Undo does. Its results are too many to draw."""
        played = [self.figure.start]
        for action in (press, *self.figure.actions.values()):
            played.append(played[-1] | dict(action(**played[-1])))
        befores = [*played[:3], played[-1]]
        if any(self._hidden & press(**before).keys() for before in befores):
            if len({self._look({**before, **press(**before)}) for before in befores}) > 1:
                return
            self._always[label] = self._change(press, self.figure.start)
        self.buttons.append(label)


def moved(setting: Setting, change: Change) -> Setting:
    return tuple(change.get(slot, place) for slot, place in enumerate(setting))
