"""Which settings of a figure the website draws. There are far too many to draw them all."""

import math
import re
from collections.abc import Iterator
from itertools import pairwise, product

import numpy as np

from .dials import Dial, Dials, Setting, moved

FEWEST_STOPS = 5  # on a slider
GLIDE = 8  # frames on the way from one step to the next
NUMBER = re.compile(r"(?<![\w.^])(-?(?:\d+(?:,\d{3})+|\d+)(?:\.\d+)?)(\\?%)?")

# A setting's rank says how soon it is drawn. One more stands for a slider whose frames are twice as close.
ANCHOR, PROMISED = -1.0, 0.0
FROM_A_STEP, FROM_ELSEWHERE, ON_THE_WAY, ANY_OTHER = 0.7, 2.2, 4.0, 7.0


def named_numbers(markdown: str) -> set[float]:
    """A percentage counts both ways, since a slider may show 34 or 0.34."""
    text = re.sub(r"(?m)^\d+\. |\]\([^)]*\)", " ", markdown).replace("−", "-").replace("{,}", ",")
    found = [(float(digits.replace(",", "")), percent) for digits, percent in NUMBER.findall(text)]
    return {number for number, _ in found} | {round(number / 100, 12) for number, percent in found if percent}


class Plan:
    """`settings` has the most needed first. It has `frames` of them, or more if the promised ones are more.

    Promised are the start, the steps and the presets; and from the start and each step, every entry of a list, every
    sample, and each slider's `stops`: its ends, its places at the steps, and the values that the `words` name.
    """

    def __init__(self, dials: Dials, words: str, frames: int) -> None:
        self._dials = dials
        self._homes = list(dict.fromkeys([dials.start, *dials.steps]))
        self._presets = [moved(dials.start, dials.press(label, dials.start)) for label in dials.buttons]
        named = named_numbers(words)
        self._levels = {
            slot: _levels(dial, {home[slot] for home in self._homes}, named)
            for slot, dial in enumerate(dials)
            if dial.kind == "slider"
        }
        self.stops = {slot: sorted(p for p, level in on.items() if not level) for slot, on in self._levels.items()}
        ranks: dict[Setting, float] = {}
        for rank, setting in sorted(self._candidates(), key=lambda candidate: candidate[0]):
            ranks.setdefault(setting, rank)
        self.anchors = sum(rank == ANCHOR for rank in ranks.values())
        promised = sum(rank <= PROMISED for rank in ranks.values())
        self.settings = list(ranks)[: max(frames, promised + frames // 2)]

    def _candidates(self) -> Iterator[tuple[float, Setting]]:
        dials = self._dials
        yield from ((ANCHOR, setting) for setting in (*self._homes, *self._presets))
        for home in self._homes:
            later = FROM_A_STEP * (home != dials.start)
            yield from ((level and level + later, setting) for level, setting in self._slides(home))
            yield from ((rank + 2 * later, setting) for rank, setting in self._drags(home))
            for label in dials.buttons:
                yield PROMISED if label in dials.figure.actions else ON_THE_WAY, moved(home, dials.press(label, home))
            for other in self._switches(home):
                yield PROMISED, other
                yield from self._from_elsewhere(other, 2 * later)
        for preset in self._presets:
            yield from ((FROM_ELSEWHERE, other) for other in self._switches(preset))
            yield from self._from_elsewhere(preset, 0)
        for one, other in pairwise(self._homes):
            for share in np.linspace(0, 1, GLIDE, endpoint=False)[1:].tolist():
                way = {slot: round(one[slot] + share * (other[slot] - one[slot])) for slot in self._levels}
                yield ON_THE_WAY, moved(other, way)
        if math.prod(len(dial.values) for dial in dials) <= 20_000:
            for setting in product(*(range(len(dial.values)) for dial in dials)):
                yield ANY_OTHER + sum(on[setting[slot]] for slot, on in self._levels.items()), setting

    def _slides(self, home: Setting) -> Iterator[tuple[float, Setting]]:
        for slot, levels in self._levels.items():
            yield from ((level, moved(home, {slot: place})) for place, level in levels.items())

    def _from_elsewhere(self, setting: Setting, later: float) -> Iterator[tuple[float, Setting]]:
        return ((max(level, 2) + FROM_ELSEWHERE + later, there) for level, there in self._slides(setting))

    def _switches(self, home: Setting) -> Iterator[Setting]:
        for slot, dial in enumerate(self._dials):
            if dial.kind in ("list", "tick", "seed"):
                yield from (moved(home, {slot: place}) for place in range(len(dial.values)))

    def _drags(self, home: Setting) -> Iterator[tuple[float, Setting]]:
        """Ever finer grids for each handle that moves two sliders."""
        slots = {dial.key: slot for slot, dial in enumerate(self._dials)}
        for grip in self._dials.figure.frame(self._dials.values(home)).grips:
            if len(pair := [slots[key] for key in grip.get("tracks", ())]) == 2:
                for rank, count in (PROMISED, 5), (3.5, 9), (6.0, 17):
                    sides = [np.linspace(0, len(self._dials[slot].values) - 1, count).round() for slot in pair]
                    for places in product(*sides):
                        yield rank, moved(home, dict(zip(pair, map(int, places), strict=True)))


def _levels(dial: Dial, kept: set[int], named: set[float]) -> dict[int, float]:
    """For each place of a slider, 0 if it must be drawn. Otherwise n, if it fills a gap to about 1 part in 2ⁿ."""
    count = len(dial.values)
    is_count = count > 60 and dial.values[:2] == [1, 2]  # such as k, whose small values matter most
    where = np.log(np.arange(count) + 3) if is_count else np.arange(count, dtype=float)
    stops = {0, count - 1, *kept, *(place for place, value in enumerate(dial.values) if value in named)}
    levels = dict.fromkeys(range(count) if count <= 2 * FEWEST_STOPS else sorted(stops), 0.0)
    while len(levels) < count:
        gaps = abs(where[:, None] - where[list(levels)]).min(axis=1) / np.ptp(where)
        levels[int(gaps.argmax())] = 0.0 if len(levels) < FEWEST_STOPS else -math.log2(gaps.max())
    return levels
