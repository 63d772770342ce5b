"""Marks that point at a place."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from numpy.typing import ArrayLike

from ... import style


def dot(ax: Axes, x: ArrayLike, y: ArrayLike, colour: str = style.MODEL, **look: Any) -> None:
    """Mark the present setting. It stays whole at the edge of the axes."""
    plain = {"marker": "o", "markersize": 10, "markeredgecolor": "white", "linestyle": "none", "clip_on": False}
    style.line(ax, x, y, colour, **plain | {"zorder": style.FRONT + 1} | look)


def ring(ax: Axes, x: ArrayLike, y: ArrayLike, colour: str = style.INK, **look: Any) -> None:
    """A hollow mark with room inside for another: the best setting, or a record that is wrong."""
    hollow = {"markersize": 14, "markerfacecolor": "none", "markeredgecolor": colour, "markeredgewidth": 1.8}
    dot(ax, x, y, colour, **hollow | look)


def star(ax: Axes, point: Any) -> None:
    """The point that is being asked about."""
    dot(ax, point[0], point[1], style.INK, marker="*", markersize=15, zorder=5, clip_on=True)


def cursor(ax: Axes, x: float, *dots: tuple[float, str]) -> None:
    """A vertical line at x, with a dot for each (height, colour). An arrowhead points to one beyond the frame."""
    style.vlines(ax, x, style.GUIDE, zorder=1)
    for height, colour in dots:
        dot(ax, x, height, colour, clip_on=bool(point_outside(ax, (x, height))))


def marks(ax: Axes, points: np.ndarray, colour: str, marker: str, size: float, **look: Any) -> None:
    """A marker at each point, whatever its class."""
    style.line(ax, points[:, 0], points[:, 1], colour, linestyle="none", marker=marker, markersize=size, **look)


def point_outside(ax: Axes, points: ArrayLike) -> str:
    """Put an arrowhead on the frame for each point beyond it. If there is any, return a sentence for the readout."""
    points, (low, high) = np.reshape(points, (-1, 2)), np.transpose([ax.get_xlim(), ax.get_ylim()])
    sides = np.hstack([points < low, points > high]).T
    for marker, beyond in zip("<v>^", sides, strict=True):
        if beyond.any():
            x, y = points[beyond].clip(low, high).T
            dot(ax, x, y, style.INK, marker=marker)
    return " Black arrowheads point to what is outside the frame." if sides.any() else ""


def circle(ax: Axes, centre: Any, radius: float) -> None:
    """The circle that just reaches a neighbour."""
    angle = np.linspace(0, 2 * np.pi, 121)
    style.line(ax, centre[0] + radius * np.cos(angle), centre[1] + radius * np.sin(angle), linewidth=1.4, zorder=4)


def boxes(ax: Axes, low: np.ndarray, high: np.ndarray, **look: Any) -> None:
    """Rectangles as a single shape, from rows of lower left and of upper right corners."""
    if len(low):
        is_high = np.array([[0, 0], [1, 0], [1, 1], [0, 1]], dtype=bool)
        corners = np.where(is_high, high[:, None], low[:, None])
        ax.add_artist(PathPatch(Path.make_compound_path_from_polys(corners), **{"linewidth": 0} | look))
