"""kNN reads a digit that the reader draws."""

from functools import cache, lru_cache
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ... import KNN, style
from ..._maths.drawing import digit_pixels
from ...live import LiveFigure, Pen, Slider, pad
from .._parts.labels import stamp
from .._parts.marks import boxes
from ._digits import digit_table, frame, images

Strokes = tuple[tuple[tuple[float, float], ...], ...]

# A 5 in two strokes, small and off centre.
EXAMPLE: Strokes = (
    (
        *((0.27, 0.84), (0.24, 0.73), (0.21, 0.62), (0.28, 0.65), (0.36, 0.65), (0.43, 0.62), (0.47, 0.56)),
        *((0.47, 0.48), (0.43, 0.41), (0.36, 0.36), (0.28, 0.34), (0.2, 0.35), (0.14, 0.39)),
    ),
    ((0.27, 0.84), (0.41, 0.84), (0.55, 0.86)),
)
THREE = (
    *((0.25, 0.82), (0.38, 0.9), (0.55, 0.9), (0.67, 0.82), (0.67, 0.68), (0.57, 0.58), (0.44, 0.54)),
    *((0.6, 0.5), (0.73, 0.4), (0.74, 0.24), (0.62, 0.12), (0.42, 0.1), (0.24, 0.17)),
)
PRESETS: dict[str, Strokes] = {
    "Clear": (),
    "Small 3": (tuple((0.6 + x / 3, 0.05 + y / 3) for x, y in THREE),),
    "Large 3": (THREE,),
    "Letter M": (((0.18, 0.15), (0.2, 0.85), (0.5, 0.4), (0.8, 0.85), (0.82, 0.15)),),
}
CORNERS = np.array([(9 * column, 13 * row) for row in (2, 1, 0) for column in range(5)])  # of the neighbours


def draw_a_digit(k: int = 5) -> LiveFigure:
    """A pad, the 8 × 8 picture made from the drawing, its k nearest among all the digits, and their vote."""
    X, y = digit_table()
    prepared = lru_cache(maxsize=1)(digit_pixels)

    @cache
    def fitted(k: int) -> KNN:
        return KNN(k).fit(X, y)

    def draw(axes: tuple[Axes, ...], ink: Strokes, k: int) -> str:
        paper, picture, nearest, votes = axes
        pad(paper, "ink", ink=style.INK)
        _show_strokes(paper, ink)
        pixels = prepared(ink)
        if pixels is None:
            return "A dot is too small to read. Draw a line." if ink else "The pad is empty. Draw a digit from 0 to 9."

        (distances,), (rows,) = fitted(k).neighbors([pixels])
        (shares,) = fitted(k).predict_proba([pixels])
        said = shares.argmax()
        images(picture, pixels[None], [(0, 0)])
        images(nearest, X[rows], CORNERS[:k])
        for agrees, colour in ((True, style.MODEL), (False, style.INK)):
            among = np.flatnonzero((y[rows] == said) == agrees)
            stamp(nearest, [(CORNERS[i, 0] + 4, CORNERS[i, 1] - 2.2, str(y[rows[i]])) for i in among], colour)
        low, high = np.column_stack([np.zeros(10), np.arange(10) - 0.4]), np.column_stack([shares, np.arange(10) + 0.4])
        boxes(votes, low, high, facecolor=style.INK)
        boxes(votes, low[[said]], high[[said]], facecolor=style.MODEL)
        stamp(picture, [(4, -2, f"{k}-NN says {said}")], style.MODEL, size=17)

        text = f"{k}-NN says {said}, with {shares[said]:.0%} of the vote."
        if np.sum(shares == shares[said]) > 1:
            text += " The vote is tied, so the smallest digit wins."
        if not np.allclose(shares * k, np.bincount(y[rows], minlength=10)):
            text += " Digits that tie for the last place share its vote."
        return f"{text} The nearest of the {len(X):,} digits is at distance {distances[0]:.1f}."

    return LiveFigure(
        "A digit drawn on a pad, the 8 by 8 picture made from it, its nearest neighbours and their vote",
        _backdrop,
        draw,
        {"ink": Pen("Draw a digit", EXAMPLE, _add_stroke), "k": Slider("k", k, 1, len(CORNERS))},
        presets={label: {"ink": ink} for label, ink in PRESETS.items()},
        ahead=True,
        height=3.4,
    )


def _backdrop(figure: Figure) -> tuple[Axes, ...]:
    paper, picture, nearest, votes = figure.subplots(1, 4, width_ratios=[3, 1.7, 3.3, 1.6])
    paper.set(xlim=(0, 1), ylim=(0, 1), xticks=[], yticks=[], aspect="equal", title="Draw here")
    paper.set_facecolor(style.tint(style.YOURS, 0.08))
    paper.spines[:].set_visible(True)
    picture.set(xlim=(0, 8), ylim=(-4, 8), aspect="equal", title="As 8 × 8 pixels")
    nearest.set(xlim=(0, 44), ylim=(-5, 34), aspect="equal", title="Its neighbours, nearest first")
    for ax in (picture, nearest):
        ax.set_axis_off()
        ax.set_anchor("N")
    frame(picture, 0, 0)
    for left, bottom in CORNERS:
        frame(nearest, left, bottom)
    votes.set(xlim=(0, 1), ylim=(9.6, -0.6), yticks=range(10), title="Their vote")
    votes.set_xticks([0, 0.5, 1], ["0", "50%", "100%"])
    return paper, picture, nearest, votes


def _add_stroke(path: np.ndarray, ink: Strokes, **_: Any) -> Strokes:
    """The reader's first stroke replaces the example."""
    return (*(() if ink is EXAMPLE else ink), tuple(map(tuple, path.tolist())))


def _show_strokes(ax: Axes, ink: Strokes) -> None:
    if ink:
        style.line(
            ax, *np.vstack([(*stroke, (np.nan, np.nan)) for stroke in ink]).T, linewidth=4, solid_capstyle="round"
        )
        style.line(ax, *np.transpose([stroke[0] for stroke in ink]), linestyle="none", marker="o", markersize=3)
