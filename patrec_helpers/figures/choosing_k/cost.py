"""What a search costs, with and without a k-d tree."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import StrMethodFormatter

from ... import style
from ...kd_tree import Cell, Tree, distances_per_query
from ...live import LiveFigure, Picture, Steps, handle
from .._parts.marks import boxes, circle, cursor, marks, point_outside, star
from .._parts.mixture import training_set
from .._parts.plane import XLIM, YLIM, plane, planes, position
from .._parts.rates import log_x, rate_axes

LEAF_SIZES = (200, 100, 50, 25, 13, 7, 4, 2)  # each allows one more round of cuts
SIZES = (64, 256, 1024, 4096)
FEATURES = (1, 2, 4, 6, 8, 12, 16, 32)


def _corners(cells: Sequence[Cell], margin: float = 0) -> np.ndarray:
    """The cells' low corners and high corners, with the open sides closed this far beyond the frame."""
    low, high = np.transpose([XLIM, YLIM])
    return np.clip([[cell.low for cell in cells], [cell.high for cell in cells]], low - margin, high + margin)


def _walls(ax: Axes, tree: Tree, **look: Any) -> None:
    boxes(ax, *_corners(tree.leaves, margin=1), fill=False, zorder=2, **look)


def tree_cuts() -> Picture:
    """The mixture's training set after one, two and three rounds of cuts."""
    X, y = training_set()
    trees = [Tree(X, size) for size in LEAF_SIZES[1:4]]

    def paint(figure: Figure) -> None:
        axes = planes(figure, *(f"{len(tree.leaves)} cells of {tree.leaf_size} records" for tree in trees))
        for ax, tree in zip(axes, trees, strict=True):
            ax.set_facecolor("white")
            style.points(ax, X, y, markersize=4, alpha=0.6, zorder=1)
            _walls(ax, tree, edgecolor=style.INK, linewidth=1.6)

    return Picture("The cells of a k-d tree after one, two and three rounds of cuts", paint, height=2.8)


def beyond_the_cut() -> Picture:
    """A query whose best record so far is nearer than a cut."""
    best, cut = np.array([-0.8, 0.6]), 2.2
    beyond = np.array([(2.6, 0.7), (3.1, -0.7), (4.2, 0.3), (7.2, -0.8), (7.6, 0.8)])

    def paint(figure: Figure) -> None:
        ax = figure.subplots()
        ax.set(xlim=(-4.5, 8), ylim=(-1.15, 1.15), aspect="equal")
        ax.set_axis_off()
        style.area(ax, [cut, 8], -1.15, 1.15, style.tint(style.GUIDE), zorder=0)
        style.vlines(ax, cut, linewidth=2.4)
        circle(ax, (0, 0), float(np.hypot(*best)))
        style.line(ax, [best[0], 0, cut], [best[1], 0, 0], style.MODEL)
        marks(ax, np.vstack([best, beyond]), style.INK, "o", 9)
        star(ax, (0, 0))
        ax.text(-1.05, 0.55, "best record so far", ha="right", size=14)
        ax.text(-0.1, -0.45, "$q$", size=15)
        ax.text(-0.35, 0.38, "$r$", color=style.MODEL, size=15)
        ax.text(1.6, 0.17, "$|c - q_j|$", color=style.MODEL, size=14, ha="center")
        ax.text(cut - 0.1, -1, "the cut", ha="right", size=14)
        ax.text(5.7, -0.1, "skipped", ha="center", size=15)

    return Picture("The circle through the best record so far does not reach the cut", paint, height=1.9)


def tree_search(x1: float = 2.0, x2: float = 0.3, leaf_size: int = 7) -> LiveFigure:
    """The cells of a k-d tree on the mixture, and those that one search opens."""
    X, y = training_set()
    trees = {size: Tree(X, size) for size in LEAF_SIZES}

    def backdrop(figure: Figure) -> tuple[Axes, Axes]:
        left, right = figure.subplots(1, 2, width_ratios=[3, 1.5])
        style.points(plane(left, ground=None), X, y, alpha=0.35, zorder=2)
        right.bar(0, len(X), 0.7, color=style.GUIDE)
        right.set(xlim=(-0.6, 1.6), ylim=(0, 1.04 * len(X)), ylabel="distances computed")
        right.set_xticks([0, 1], ["scan", "tree"])
        return left, right

    def draw(axes: tuple[Axes, Axes], x1: float, x2: float, leaf_size: int) -> str:
        (left, right), tree = axes, trees[leaf_size]
        found = tree.nearest((x1, x2))
        rows = found.measured
        boxes(left, *_corners(found.opened), facecolor=style.MODEL, alpha=0.16, zorder=1)
        _walls(left, tree, edgecolor="#555555", linewidth=0.7)
        style.points(left, X[rows], y[rows], markersize=7)
        circle(left, (x1, x2), found.distance)
        star(left, (x1, x2))
        handle(left, "x1", "x2", colour=style.INK)
        style.bars(right, [0.65, 1.35], [len(rows)], style.MODEL)
        return (
            f"The search opens {len(found.opened)} of {len(tree.leaves)} cells (purple) and computes {len(rows)} of "
            f"{len(X)} distances. The nearest record is {found.distance:.2f} away, on the circle."
        ) + point_outside(left, (x1, x2) + found.distance * np.array([[1, 0], [0, 1], [-1, 0], [0, -1]]))

    return LiveFigure(
        "The cells of a k-d tree, with those that a query opens shaded, beside the number of distances computed",
        backdrop,
        draw,
        {
            **position(x1, x2),
            "leaf_size": Steps("leaf size", leaf_size, LEAF_SIZES),
        },
        ahead=True,
        height=4.1,
    )


def _log_y(ax: Axes, label: str) -> None:
    ax.set(yscale="log", ylabel=label)
    ax.yaxis.set_major_formatter(StrMethodFormatter("{x:,g}"))
    ax.minorticks_off()


def distance_counts(d: int = 2) -> LiveFigure:
    """The distances that a query computes, against N and against d. They are counted when this is called."""
    counts = {features: [distances_per_query(n, features) for n in SIZES] for features in FEATURES}
    shares = {features: counts[features][-1] / SIZES[-1] for features in FEATURES}

    def backdrop(figure: Figure) -> tuple[Axes, Axes]:
        left, right = figure.subplots(1, 2)
        log_x(left, "number of records $N$", list(SIZES))
        _log_y(left, "distances per query")
        left.set_ylim(4, 8000)
        left.plot(SIZES, SIZES, color=style.GUIDE, linewidth=6)
        left.text(400, 900, "scan", color=style.UNSURE, ha="right")
        left.text(70, 4.8, "k-d tree", color=style.MODEL)
        rate_axes(
            right, "number of features $d$", [1, 2, 4, 8, 16, 32], 1.06, f"share of {SIZES[-1]:,} records measured"
        )
        right.plot(FEATURES, list(shares.values()), color=style.MODEL)
        return left, right

    def draw(axes: tuple[Axes, Axes], d: int) -> str:
        style.line(axes[0], SIZES, counts[d], style.MODEL, marker="o", zorder=3)
        cursor(axes[1], d, (shares[d], style.MODEL))
        handle(axes[1], "d", list(shares.values()))
        return (
            f"With d = {d}, a query computes {counts[d][0]:.0f} distances among {SIZES[0]} records, and "
            f"{counts[d][-1]:,.0f} among {SIZES[-1]:,}. That is {shares[d]:.1%} of a scan."
        )

    return LiveFigure(
        "Distances computed by a scan and by a k-d tree, against the number of records and the number of features",
        backdrop,
        draw,
        {"d": Steps("features d", d, FEATURES)},
        ahead=True,
    )


def timings(by_size: Mapping[int, tuple[float, float]], by_features: Mapping[int, tuple[float, float]]) -> Picture:
    """Measured times. Each mapping gives the seconds per query of a scan and of a tree."""

    def paint(figure: Figure) -> None:
        axes = figure.subplots(1, 2, sharey=True)
        labels = "number of records $N$", "number of features $d$"
        for ax, seconds, label in zip(axes, (by_size, by_features), labels, strict=True):
            counts = sorted(seconds)
            scan, tree = 1e6 * np.transpose([seconds[count] for count in counts])
            ax.plot(counts, scan, "s-", color=style.UNSURE, label="scan")
            ax.plot(counts, tree, "o-", color=style.MODEL, label="k-d tree")
            log_x(ax, label, counts)
            _log_y(ax, "microseconds per query")
            ax.label_outer()
        axes[0].legend()

    return Picture("The time per query of a scan and of a k-d tree, against N and against d", paint)
