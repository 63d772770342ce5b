"""A live figure for the website: its frames, drawn by its own code, and its controls as plain HTML."""

import json
from collections.abc import Iterator
from typing import Any

import numpy as np
from markupsafe import Markup

from patrec_helpers.live import LiveFigure, Pen

from .dials import Dials, Setting
from .pictures import Album, inked, panels, picture

_FIGURE = Markup(
    '<div class="patrec-live" role="group" aria-label="{name}" data-figure="{data}">'
    '<div class="controls">{controls}</div><div class="buttons">{buttons}</div>{picture}'
    '<div class="patrec-viewer"><div class="patrec-readout" role="status" style="--lines:{lines}">{readout}</div></div>'
    '<p class="remark" role="status"></p></div>'
)
_CONTROLS = {
    "slider": Markup(
        '<label class="slider"><span>{label}</span><input type="range" data-slot="{slot}" max="{last}" value="{place}" '
        'aria-label="{label}" aria-valuetext="{text}" autocomplete="off"><span class="value">{text}</span></label>'
    ),
    "list": Markup(
        '<label><span>{label}</span><select data-slot="{slot}" aria-label="{label}" autocomplete="off">{options}'
        "</select></label>"
    ),
    "tick": Markup('<label><input type="checkbox" data-slot="{slot}" autocomplete="off"{ticked}>{label}</label>'),
}


def live(dials: Dials, settings: list[Setting], stops: dict[int, list[int]], album: Album) -> Markup:
    """Draw the settings, the first of which is the start, and return the figure's HTML."""
    figure, ink = dials.figure, np.False_
    frames: list[dict[str, Any]] = []
    # Those that share a backdrop are drawn together, because a new backdrop is slow.
    backdrop = [slot for slot, dial in enumerate(dials) if dial.key in figure.backdrop_needs]
    for setting in sorted(settings, key=lambda setting: [setting[slot] for slot in backdrop]):
        frame = figure.frame(dials.values(setting))
        if frame.error:
            raise RuntimeError(f"{figure.name} cannot be drawn at {frame.values}.") from frame.error
        image = figure._canvas._image().convert("RGB")
        ink = ink | inked(image)
        grips = [grip for grip in frame.grips if "tracks" in grip]
        frames.append({"at": setting, "picture": album.add(image), "readout": frame.readout, "grips": grips})
    first = next(frame for frame in frames if frame["at"] == dials.start)

    buttons = {label: _one_or_each([dials.press(label, frame["at"]) for frame in frames]) for label in dials.buttons}
    index = album.add_script(_packed(frames) | {"buttons": buttons})
    controls = [
        {
            "key": dial.key,
            "kind": dial.kind,
            "label": dial.label,
            "texts": _texts(dials, slot),
            "stops": stops.get(slot),
        }
        for slot, dial in enumerate(dials)
    ]
    data = {"folder": album.folder, "index": index, "dials": controls, "steps": dials.steps, "first": first}
    return _FIGURE.format(
        name=figure.name,
        data=json.dumps(data, separators=(",", ":")),
        controls=Markup("").join(_controls(dials)),
        buttons=Markup("").join(_buttons(dials)),
        picture=picture(album, first["picture"], figure.name, image.size, panels(np.asarray(ink))),
        lines=figure.lines,
        readout=Markup(" ".join(first["readout"].splitlines())),  # a blank line would end Markdown's block of HTML
    )


def needs_a_kernel(dials: Dials) -> list[str]:
    """What the reader can do with this figure only in the notebook."""
    figure: LiveFigure = dials.figure
    pen = any(isinstance(control, Pen) for control in figure.controls.values())
    buttons = [label for label in figure.buttons if label not in (*dials.buttons, *dials.counters)]
    return ["draw in the picture"] * pen + [f"use {' and '.join(f'**{label}**' for label in buttons)}"] * bool(buttons)


def _texts(dials: Dials, slot: int) -> list[str]:
    control: Any = dials.figure.controls.get(dials[slot].key)
    return [control.text(value) if dials[slot].kind in _CONTROLS else "" for value in dials[slot].values]


def _controls(dials: Dials) -> Iterator[Markup]:
    for slot, (dial, place) in enumerate(zip(dials, dials.start, strict=True)):
        if dial.kind in _CONTROLS:
            texts = _texts(dials, slot)
            options = Markup("").join(
                Markup('<option value="{}"{}>{}</option>').format(n, " selected" * (n == place), text)
                for n, text in enumerate(texts)
            )
            yield _CONTROLS[dial.kind].format(
                label=dial.label, slot=slot, place=place, last=len(texts) - 1, text=texts[place], options=options,
                ticked=" checked" * place,
            )  # fmt: skip


def _buttons(dials: Dials) -> Iterator[Markup]:
    for slot, dial in enumerate(dials):
        if getattr(dials.figure.controls.get(dial.key), "play", False):
            yield Markup('<button data-play="{}" aria-pressed="false">Play</button>').format(slot)
    for label in dials.figure.buttons:
        if label in dials.counters:
            yield Markup('<button data-counter="{}">{}</button>').format(dials.counters[label], label)
        elif label in dials.buttons:
            yield Markup('<button data-button="{0}">{0}</button>').format(label)
        else:
            yield Markup('<button disabled title="Only in the notebook">{}</button>').format(label)
    if dials.steps:
        step = Markup('<button data-step="{0}" aria-label="Step {1}" aria-pressed="false">{1}</button>')
        steps = Markup("").join(step.format(n, n + 1) for n in range(len(dials.steps)))
        yield Markup('<span class="steps">Try this{}</span>').format(steps)


def _one_or_each(changes: list[Any]) -> list[Any]:
    return changes[:1] if all(change == changes[0] for change in changes) else changes


def _packed(frames: list[dict[str, Any]]) -> dict[str, Any]:
    """Most frames share the x or the y of a handle's track, so each such column is stored once."""
    columns: dict[tuple[float, ...], int] = {}

    def pack(grip: dict[str, Any]) -> dict[str, Any]:
        tracks = {
            key: [columns.setdefault(column, len(columns)) for column in zip(*track, strict=True)]
            for key, track in grip["tracks"].items()
        }
        return grip | {"tracks": tracks, "box": [round(edge, 2) for edge in grip["box"]]}

    return {
        "frames": [frame | {"grips": list(map(pack, frame["grips"]))} for frame in frames],
        "columns": list(columns),
    }
