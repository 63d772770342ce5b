"""What this lesson's figures share: a Gaussian's ellipses, and the decision regions."""

from functools import partial
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import PathPatch
from matplotlib.path import Path

from ... import GaussianBayes, style
from ...conics import Conic, Shape, stretch
from ...live import handle
from .._parts.marks import dot

WINDOW = (-6.5, 7.5), (-4.5, 4.5)
EXAMPLE: tuple[tuple[float, float], Shape, Shape] = (2, 1), (1, 1, 0.5), (2, 1, -0.5)  # the lesson's running example
DASHES = "solid", (0, (4, 1.3)), (0, (1, 1))
_ANGLES = np.append(np.linspace(0, 2 * np.pi, 73), np.nan)
_CIRCLE = np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)])


def classes() -> dict[str, Any]:
    """The entries of a `key` for the two classes."""
    return {f"class {i}": {"color": style.CLASS[i], "marker": style.MARKER[i], "linestyle": DASHES[i]} for i in (0, 1)}


def ellipses(
    ax: Axes, mean: Any, covariance: np.ndarray, colour: str, radii: tuple[int, ...] = (1, 2), **look: Any
) -> None:
    """The curves on which the Mahalanobis distance from the mean has these values."""
    x, y = stretch(np.vstack([radius * _CIRCLE for radius in radii]), covariance).T
    style.line(ax, mean[0] + x, mean[1] + y, colour, **{"linewidth": 1.6} | look)


def rim_handle(ax: Axes, control: str, shape: Shape, part: int, colour: str, reach: float, mean: Any = (0, 0)) -> None:
    """Let the reader change `shape[part]` by dragging the ellipse at the Mahalanobis distance `reach`.

    The handle is at the top for the upward spread, and else at the right end. A negative reach gives the opposite end.
    """

    def end(axis: int, values: np.ndarray) -> np.ndarray:
        across, up, rho = (values if i == part else fixed for i, fixed in enumerate(shape))
        return mean[axis] + reach * np.asarray(((rho * across, up) if part == 1 else (across, rho * up))[axis])

    handle(ax, partial(end, 0), partial(end, 1), control=control, colour=colour)


def gaussians(ax: Axes, model: GaussianBayes) -> None:
    """Each class's mean, and its ellipses at distances 1 and 2."""
    for i, (mean, covariance) in enumerate(zip(model.means, model.covariances, strict=True)):
        ellipses(ax, mean, covariance, style.CLASS[i], linestyle=DASHES[i])
    style.points(ax, model.means, range(len(model.means)), markersize=8)


def regions(ax: Axes, conic: Conic, *, fill: bool = True, **look: Any) -> None:
    """The curve itself, however thin or small it is, and each side of it in the tint of its class."""
    (left, right), (bottom, top) = ax.get_xlim(), ax.get_ylim()
    inside, polygons = conic.outline(reach=2 * max(-left, right, -bottom, top))
    if fill:
        style.area(ax, [left, right], bottom, top, style.tint(style.CLASS[1 - inside]), zorder=0.4)
    for polygon in polygons:
        if fill:
            ax.add_artist(PathPatch(Path(polygon), color=style.tint(style.CLASS[inside]), linewidth=0, zorder=0.5))
        if conic.kind == "point":
            x, y = polygon[0]
            dot(ax, x, y, style.INK, markersize=7)
        else:
            dashes = ":" if conic.kind == "double line" else "-"  # dotted, since it divides nothing
            style.line(ax, polygon[:, 0], polygon[:, 1], style.INK, **{"linestyle": dashes, "zorder": 2.5} | look)
