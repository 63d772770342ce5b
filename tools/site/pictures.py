"""Pictures for the website: their files, and how a phone stacks their panels."""

import hashlib
import json
from itertools import combinations, pairwise
from pathlib import Path
from typing import Any

import numpy as np
from markupsafe import Markup
from PIL import Image

# Shares of a picture's width. An axis's label stands as far from its numbers as panels may from one another.
LEAST_GUTTER, SURE_GUTTER = 0.005, 0.012
NARROWEST_PANEL, WIDEST_PANEL = 0.15, 0.62


class Album:
    """The pictures of one figure, in the site's `folder`. Two that are the same share a file."""

    def __init__(self, site: Path, folder: str) -> None:
        self.folder, self.path = folder, site / folder
        self.path.mkdir(parents=True, exist_ok=True)

    def add(self, image: Image.Image) -> str:
        """Save a picture under a name made from its pixels, so that no browser can show one of an older build."""
        name = hashlib.sha1(image.tobytes()).hexdigest()[:12]
        if not (file := self.path / f"{name}.webp").exists():
            image.save(file, quality=72, method=2)
        return name

    def add_script(self, data: Any) -> str:
        """Save data as a script, which unlike JSON also loads when the site is opened from a folder."""
        text = f"document.currentScript.deliver({json.dumps(data, separators=(',', ':'))});".encode()
        name = f"{hashlib.sha1(text).hexdigest()[:12]}.js"
        (self.path / name).write_bytes(text)
        return name


def inked(image: Image.Image) -> np.ndarray:
    """For each column of pixels, whether anything is drawn in it."""
    return np.asarray(image.convert("L")).min(axis=0) < 245


def panels(ink: np.ndarray) -> list[float]:
    """The edges of a picture's panels, as shares of its width. They lie in blank columns, the wider the better."""
    places = (np.flatnonzero(ink) / len(ink)).tolist() or [0, 1]
    gutters, began = [], places[0]
    for left, right in pairwise(places):
        if right - left >= LEAST_GUTTER:
            if right - left >= SURE_GUTTER or left - began >= NARROWEST_PANEL:
                gutters.append(((left + right) / 2, right - left))
            began = right
    first, last = max(0, places[0] - LEAST_GUTTER), min(1, places[-1] + LEAST_GUTTER)
    for count in 0, 1, 2:
        for chosen in sorted(combinations(gutters, count), key=lambda some: -min((gap for _, gap in some), default=0)):
            edges = [first, *(middle for middle, _ in chosen), last]
            if all(NARROWEST_PANEL <= right - left <= WIDEST_PANEL for left, right in pairwise(edges)):
                return [round(edge, 4) for edge in edges]
    return [0, 1]


def picture(album: Album, name: str, alt: str, size: tuple[int, int], edges: list[float]) -> Markup:
    """A window for each panel, each on a whole copy of the picture. A wide screen shows only the first, in full."""
    widest = max(right - left for left, right in pairwise(edges))
    windows = Markup("").join(
        Markup(
            '<div class="window" style="--from:{};--to:{}"><div class="patrec-stage" style="aspect-ratio:{}/{}">'
            '<img src="{}/{}.webp" alt="{}" loading="lazy" draggable="false"></div></div>'
        ).format(left, right, *size, album.folder, name, alt * (left == edges[0]))
        for left, right in pairwise(edges)
    )
    kind = "fits" if size[0] <= 700 else "stacks" if widest <= WIDEST_PANEL else "scrolls"
    return Markup('<div class="picture {}" style="--widest:{:.4f};--pixels:{}px">{}</div>').format(
        kind, widest, size[0], windows
    )


def still(album: Album, image: Image.Image, alt: str) -> Markup:
    image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA")).convert("RGB")
    return picture(album, album.add(image), alt, image.size, panels(inked(image)))
