"""Still pictures of the definitions: neighbours, distances and Voronoi cells."""

import numpy as np
from matplotlib.figure import Figure
from scipy.spatial import Voronoi

from ... import KNN, style
from ...live import Picture
from .._parts.marks import circle, star
from .._parts.mixture import training_set
from .._parts.plane import knn_regions, planes, territory

RECORDS = np.array(
    [
        *((0.7, 0.3), (-1.3, 0.5), (-0.9, -1.2), (0.6, -1.6), (-0.3, 1.5), (1.6, -0.7), (1.4, 1.2), (-3, -0.6)),
        *((-3.7, 1.2), (-5.1, -1.3), (-5.8, 0.5), (3.2, 0.9), (3.6, -1.3), (5, 0.1), (5.9, 1.4)),
    ]
)
CLASSES = np.array([0, 0, 0, 1, 1, 1, 1, 0, 0, 0, 0, 1, 1, 1, 1])


def nearest(k: int = 1) -> Picture:
    """A query at the origin, joined to its k nearest among a few records."""
    model = KNN(k).fit(RECORDS, CLASSES)
    (distances,), (rows,) = model.neighbors([(0, 0)])
    (said,), (zeros, ones) = model.predict([(0, 0)]), np.bincount(CLASSES[rows], minlength=2)
    verdict = f"{k}-NN says class {said}"

    def paint(figure: Figure) -> None:
        ax = figure.subplots()
        ax.set(xlim=(-6.5, 13.5), ylim=(-2.1, 2.1), aspect="equal")
        ax.set_axis_off()
        for across, up in RECORDS[rows]:
            style.line(ax, [0, across], [0, up], style.MODEL)
        circle(ax, (0, 0), distances[-1])
        style.points(ax, RECORDS, CLASSES, markersize=12, zorder=5)
        star(ax, (0, 0))
        ax.text(7.2, 1, "★ the query", size=15)
        ax.text(7.2, 0, f"votes: {zeros} blue, {ones} orange", size=15)
        ax.text(7.2, -1.1, verdict, color=style.CLASS[said], size=17, weight="bold")

    return Picture(f"A query joined to the records that vote on it. {verdict}", paint, height=2.2)


def three_distances() -> Picture:
    """The paths whose lengths are the three distances between two points."""
    paths = {
        "Manhattan: 4 + 3 = 7": ([0, 4, 4], [0, 0, 3]),
        "Euclidean: $\\sqrt{4^2 + 3^2}$ = 5": ([0, 4], [0, 3]),
        "Chebyshev: max(4, 3) = 4": ([0, 4], [0, 0]),
    }

    def paint(figure: Figure) -> None:
        for ax, (title, path) in zip(figure.subplots(1, 3), paths.items(), strict=True):
            ax.set(xlim=(-1, 5), ylim=(-0.5, 3.5), xticks=range(5), yticks=range(4), aspect="equal")
            ax.set_title(title, size=14)
            ax.grid(color=style.tint(style.GUIDE, 0.5))
            style.line(ax, *path, style.MODEL, linewidth=4)
            style.line(ax, [0, 4], [0, 3], linestyle="none", marker="o", markersize=10)
            ax.text(-0.65, -0.1, "$u$", size=16)
            ax.text(4.3, 2.9, "$v$", size=16)

    return Picture("The Manhattan, Euclidean and Chebyshev distances between two points", paint, height=2.8)


def voronoi() -> Picture:
    """The Voronoi cells of some of the mixture's records, beside the regions of 1-NN."""
    X, y = (column[::10] for column in training_set())
    diagram = Voronoi([*X, (-50, 0), (50, 0), (0, -50), (0, 50)])  # four far points close the outer cells

    def paint(figure: Figure) -> None:
        cells, regions = planes(figure, "Each record's Voronoi cell", "The regions of 1-NN")
        cells.set_facecolor("white")
        territory(regions, knn_regions(X, y, [1], 360)[0], linewidth=2.2)
        for ax in (cells, regions):
            style.points(ax, X, y, markersize=7)
        for ends in diagram.ridge_vertices:
            if min(ends) >= 0:
                style.line(cells, *diagram.vertices[ends].T, linewidth=1)

    return Picture("The Voronoi cells of 20 records, and the decision regions that they make", paint, height=3.2)
