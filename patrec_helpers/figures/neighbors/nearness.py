"""The mixture, and two ways to say which records are near: cells and distances."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ... import datasets, style
from ..._maths.nearness import Cells, Distance
from ...live import Choice, LiveFigure, Picture, Steps, handle
from .._parts.marks import boxes, cursor, point_outside, star
from .._parts.mixture import test_set, training_set
from .._parts.plane import Grid, plane, planes
from .._parts.rates import rate_axes

WIDTHS = (0.02, 0.05, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5, 0.75, 1, 1.5, 2, 3, 4)
SCALES = (0.1, 0.25, 0.5, 0.75, 1, 1.5, 2, 4, 10)
DISTANCES = {"Manhattan": "cityblock", "Euclidean": "euclidean", "Chebyshev": "chebyshev"}  # and SciPy's names


def recipe() -> Picture:
    """The mixture's hidden centres, and the training set drawn around them."""

    def paint(figure: Figure) -> None:
        hidden, seen = planes(figure, "Hidden: ten centres for each class", "Seen: 100 noisy points for each class")
        style.points(hidden, datasets.mixture().centres.reshape(-1, 2), np.repeat([0, 1], 10), markersize=11)
        style.points(seen, *training_set())
        for ax in (hidden, seen):
            ax.set_facecolor("white")
            ax.text(3.7, -2, "class 0", color=style.CLASS[0], ha="right")
            ax.text(-3.2, 3, "class 1", color=style.CLASS[1])

    return Picture("Twenty centres in the plane, and 200 training points scattered around them", paint, height=3)


def rounding(width: float = 0.2) -> LiveFigure:
    """The memorizer on features rounded to multiples of `width`: coverage against error."""
    (X, y), test = training_set(), test_set()
    cells, coverage, error = {}, {}, {}
    for w in WIDTHS:
        model = Cells(X, y, w)
        cells[w] = [model.centres(label) for label in (0, 1)]
        coverage[w], error[w] = model.coverage_and_error(*test)

    def backdrop(figure: Figure) -> tuple[Axes, Axes]:
        left, right = figure.subplots(1, 2)
        style.points(plane(left, "Grey: “don't know”", style.UNSURE), X, y, markersize=4.5)
        rate_axes(right, "cell width", [0.02, 0.1, 0.3, 1, 4], 1.05, "on the test set")
        right.plot(WIDTHS, list(coverage.values()), color=style.INK)
        right.plot(WIDTHS[:2], list(error.values())[:2], color=style.ERROR, linestyle=":")
        right.plot(WIDTHS[1:], list(error.values())[1:], color=style.ERROR)
        right.text(WIDTHS[0] * 1.1, 0.4, "few answers", color=style.ERROR, size=11)
        right.text(0.55, 0.68, "coverage")
        right.text(3.6, 0.1, "error among the answers", color=style.ERROR, ha="right", backgroundcolor="white")
        return left, right

    def draw(axes: tuple[Axes, Axes], width: float) -> str:
        for centres, colour in zip(cells[width], style.CLASS, strict=False):
            boxes(axes[0], centres - width / 2, centres + width / 2, facecolor=style.tint(colour, 0.35))
        cursor(axes[1], width, (coverage[width], style.INK), (error[width], style.ERROR))
        handle(axes[1], "width", list(coverage.values()), colour=style.INK)
        return (
            f"With cells {width} wide, the memorizer answers for {coverage[width]:.1%} of the test points. "
            f"Of those answers, {error[width]:.1%} are wrong."
        )

    return LiveFigure(
        "The cells in which the memorizer has an answer, beside its coverage and error for each cell width",
        backdrop,
        draw,
        {"width": Steps("cell width", width, WIDTHS)},
        ahead=True,
        height=4,
    )


def proximity(scale: float = 1, distance: str = "Manhattan") -> LiveFigure:
    """The regions of 1-NN for six records, under a choice of distance and of the scale of the second feature."""
    names, labels = "ABCDEF", np.array([0, 1, 0, 1, 1, 0])
    records = np.array([[6, 0], [-5, 2], [-4, -4], [1, 7], [7, -6], [-10, 6]])
    grid = Grid(241, 181, (-12, 12), (-9, 9))

    def draw(ax: Axes, scale: float, distance: str) -> str:
        measure = Distance(DISTANCES[distance], scale)
        grid.regions(ax, measure.margin(records, labels, grid.points))
        nearest, radius = measure.nearest(records, (0, 0))
        reach = measure.circle(radius)
        style.line(ax, reach[:, 0], reach[:, 1], style.MODEL)
        style.line(ax, [0, records[nearest, 0]], [0, records[nearest, 1]], style.MODEL, linestyle=":")
        top = reach[:, 1].max().round(9)
        return (
            f"{distance} distance, with x₂ multiplied by {scale}: the star's nearest record is {names[nearest]}, at "
            f"distance {radius:.2f}, so 1-NN says class {labels[nearest]}. The purple curve joins all points at that "
            "distance."
        ) + point_outside(ax, [(0, -top), (0, top)])

    def backdrop(figure: Figure) -> Axes:
        fixed, chosen = planes(figure, "Euclidean, scale 1", "Your choice")
        for ax in (fixed, chosen):
            ax.set(xticks=[-10, -5, 0, 5, 10], yticks=[-5, 0, 5], xlim=(-12, 12), ylim=(-9, 9))
            style.points(ax, records, labels, markersize=11)
            star(ax, (0, 0))
            for name, (across, up) in zip(names, records, strict=True):
                ax.text(across + np.sign(across) * 1.2, up + 0.5, name, ha="center", weight="bold")
        draw(fixed, 1, "Euclidean")
        return chosen

    return LiveFigure(
        "Six records and the regions of the nearest-neighbour rule, under two ways of measuring distance",
        backdrop,
        draw,
        {"scale": Steps("scale of x₂", scale, SCALES), "distance": Choice("distance", distance, DISTANCES)},
        ahead=True,
    )
