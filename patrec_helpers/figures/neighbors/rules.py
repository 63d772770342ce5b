"""kNN on the mixture: one vote, and the decision regions."""

from functools import lru_cache
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ... import KNN, knn_errors, style
from ...exercises import neighbors as exercises
from ...live import LiveFigure, Picture, Slider, handle
from .._parts.marks import circle, cursor, marks, star
from .._parts.mixture import test_set, training_set
from .._parts.plane import Grid, knn_regions, plane, planes, position, territory
from .._parts.rates import TRAINING_LOOK, k_axes


def vote(x1: float = -0.5, x2: float = -0.5, k: int = 7, min_share: float = 0.75) -> LiveFigure:
    """A test point, its k nearest neighbours, and the three kinds of prediction that their vote gives."""
    X, y = training_set()

    @lru_cache(maxsize=32)
    def fitted(k: int) -> KNN:
        return KNN(k).fit(X, y)

    def backdrop(figure: Figure) -> tuple[Axes, Axes, Axes]:
        left, lens, right = figure.subplots(1, 3, width_ratios=[5, 2.4, 2.8])
        style.points(plane(left, ground=None), X, y, alpha=0.35, zorder=2)
        lens.set(xlim=(-1.1, 1.1), ylim=(-1.1, 1.1), aspect="equal", title="The circle, magnified")
        lens.set_axis_off()
        circle(lens, (0, 0), 1)
        star(lens, (0, 0))
        right.set(xlim=(-0.05, 1.05), ylim=(0, 10))
        right.set_axis_off()
        for height, words in ((9.3, "Forced choice"), (6.4, "With a reject option"), (3.5, "Probabilities")):
            right.text(0, height, words, size=13)
        for label in (0, 1):
            right.text(label, 0.7, f"class {label}", color=style.CLASS[label], ha=("left", "right")[label])
        right.text(0.5, -0.2, "black marks: min. share", ha="center", size=11)
        return left, lens, right

    def draw(axes: tuple[Axes, Axes, Axes], x1: float, x2: float, k: int, min_share: float) -> str:
        (left, lens, right), model, point = axes, fitted(k), (x1, x2)
        (distances,), (rows,) = model.neighbors(point)
        circle(left, point, distances[-1])
        style.points(left, X[rows], y[rows])
        style.points(lens, (X[rows] - point) / distances[-1], y[rows], markersize=12, zorder=6)
        star(left, point)
        handle(left, "x1", "x2", colour=style.INK)

        (shares,), (forced,) = model.predict_proba(point), model.predict(point)
        (or_none,) = model.predict(point, min_share=min_share)
        words = "don't know" if or_none is None else f"class {or_none}"
        look: dict[str, Any] = {"size": 20, "weight": "bold"}
        right.text(0, 8, f"class {forced}", color=style.CLASS[forced], **look)
        right.text(0, 5.1, words, color=style.UNSURE if or_none is None else style.CLASS[or_none], **look)
        style.area(right, [0, shares[0]], 1.7, 2.9, style.CLASS[0])
        style.area(right, [shares[0], 1], 1.7, 2.9, style.CLASS[1])
        style.line(right, np.repeat([min_share, 1 - min_share], 3), np.tile([1.45, 3.15, np.nan], 2))
        for across in ("min_share", lambda share: 1 - share):
            handle(right, across, 2.3, control="min_share", colour=style.INK)
        return (
            f"Votes: {shares[0] * k:.0f} for class 0, {shares[1] * k:.0f} for class 1. "
            f"Forced choice: class {forced}. With a minimum share of {min_share:.0%}: {words}. "
            f"Probabilities: {shares[0]:.2f} and {shares[1]:.2f}."
        )

    return LiveFigure(
        "A test point with a circle around its k nearest neighbours, and the three predictions made from their vote",
        backdrop,
        draw,
        {
            **position(x1, x2),
            "k": Slider("k", k, 1, 30),
            "min_share": Slider("min. share", min_share, 0.5, 1, 0.05),
        },
        presets={
            "Clear winner": {"x1": 1, "x2": -0.5, "k": 7, "min_share": 0.75},
            "Tied": {"x1": -0.5, "x2": -0.5, "k": 6, "min_share": 0.5},
            "Far away": {"x1": 3.5, "x2": -2, "k": 7, "min_share": 0.75},
        },
        ahead=True,
    )


def your_knn(function: Any = ..., k: int = 3) -> LiveFigure:
    """The regions of the student's kNN beside the reference. Few points, so that plain loops are quick enough."""
    X, y = training_set()
    few, classes, grid, slider = X[::5], y[::5], Grid(36, 28), Slider("k", k, 1, 15)
    regions = knn_regions(few, classes, slider.values)

    @lru_cache(maxsize=16)
    def answers(k: int) -> tuple[np.ndarray, Any, str]:
        asked = few, classes, grid.points, k
        return np.array(exercises.knn.reference(*asked)), *exercises.knn.attempt(function, *asked)

    def backdrop(figure: Figure) -> list[Axes]:
        axes = planes(figure, "Your function, on a coarse grid", "The reference")
        axes[0].set_facecolor("white")
        axes[0].title.set_color(style.YOURS)
        for ax in axes:
            style.points(ax, few, classes, markersize=7)
        return axes

    def draw(axes: list[Axes], k: int) -> str:
        right, yours, status = answers(k)
        territory(axes[1], regions[k - 1])
        if yours is None:
            return status
        said = np.array(yours, dtype=object)
        grid.fill(axes[0], (said == 0) - 0.5, style.CLASS[0])
        grid.regions(axes[0], (said == 1) - 0.5, style.YOURS)
        wrong = grid.points[said != right]
        marks(axes[0], wrong, style.ERROR, "x", 4)
        return f"{status} With k = {k}, the two differ at {len(wrong):,} of {len(right):,} grid points (red crosses)."

    return LiveFigure(
        "The decision regions of your kNN function beside those of the reference",
        backdrop,
        draw,
        {"k": slider},
    )


def three_rules() -> Picture:
    """The regions of the memorizer, 1-NN and 15-NN."""
    X, y = training_set()

    def paint(figure: Figure) -> None:
        axes = planes(figure, "Memorizer", "1-NN", "15-NN")
        axes[0].set_facecolor(style.tint(style.UNSURE))
        for ax, region in zip(axes[1:], knn_regions(X, y, [1, 15], 360), strict=True):
            territory(ax, region)
        for ax in axes:
            style.points(ax, X, y, markersize=4.5)

    return Picture(
        "The memorizer's plane is all grey; 1-NN's regions are jagged, with islands; 15-NN's are smoother",
        paint,
        height=3.1,
    )


def slide_k(k: int = 1) -> LiveFigure:
    """The regions of kNN for every k from 1 to N, with its training and test error."""
    X, y = training_set()
    ks = np.arange(1, len(X) + 1)
    regions = knn_regions(X, y, ks[:15], 450) + knn_regions(X, y, ks[15:], 180)  # a small k has the narrowest spikes
    training, test = knn_errors(X, y, X, y, ks), knn_errors(X, y, *test_set(), ks)

    def backdrop(figure: Figure) -> tuple[Axes, Axes]:
        left, right = figure.subplots(1, 2)
        style.points(plane(left), X, y)
        k_axes(right, len(X), 0.52)
        right.set_xlim(left=0.72)  # room for the handle at k = 1
        right.plot(ks, training, color=style.RIVAL, **TRAINING_LOOK)
        right.plot(ks, test, color=style.ERROR)
        right.text(3.2, 0.3, "test error", color=style.ERROR)
        right.text(3.2, 0.09, "training error", color=style.RIVAL)
        return left, right

    def draw(axes: tuple[Axes, Axes], k: int) -> str:
        territory(axes[0], regions[k - 1])
        cursor(axes[1], k, (training[k - 1], style.RIVAL), (test[k - 1], style.ERROR))
        handle(axes[1], "k", test, colour=style.ERROR)
        remark = {1: " Each training point is its own nearest neighbour.", len(X): " Every vote is a tie: class 0."}
        return f"k = {k}: training error {training[k - 1]:.1%}, test error {test[k - 1]:.1%}.{remark.get(k, '')}"

    return LiveFigure(
        "The decision regions of kNN on the mixture, beside its training and test error for each k",
        backdrop,
        draw,
        {"k": Slider("k", k, 1, len(X))},
        presets={f"k = {k}": {"k": k} for k in (15, 101, len(X))},
        ahead=True,
        height=4,
    )
