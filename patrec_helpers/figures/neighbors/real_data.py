"""kNN on penguins and on handwritten digits. A third of each table, picked at random, is the test set."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ... import KNN, datasets, style
from ..._maths.holdout import mistakes, random_third
from ..._maths.margins import class_margins
from ...live import LiveFigure, Picture, Slider, Steps, handle
from .._parts.labels import stamp
from .._parts.marks import cursor, ring
from .._parts.plane import Grid, territory
from .._parts.rates import rate_axes
from ._digits import digit_table, frame, images

K = 5
GRAMS = (1, 3, 10, 30, 70, 139, 300, 1000, 3000, 10_000)
STANDARDIZED = 139  # the standard deviation of mass in grams, over that of bill length in millimetres


def penguin_units(grams: int = 1) -> LiveFigure:
    """5-NN on bill length in millimetres and body mass in units of so many `grams`."""
    birds = datasets.penguins()
    X = birds[["bill_length_mm", "body_mass_g"]].to_numpy()
    species, y = np.unique(birds["species"].to_numpy(), return_inverse=True)
    test, xlim, ylim = random_third(len(y)), (30, 62), (2400, 6600)
    grid = Grid(200, 240, xlim, ylim)
    regions, wrong = {}, {}
    for unit in GRAMS:
        margins = class_margins(X[~test] / [1, unit], y[~test], grid.points / [1, unit], K)
        regions[unit] = [grid.trace(margin) for margin in margins]
        wrong[unit] = X[test][mistakes(X / [1, unit], y, K, ~test, test)]
    error = {unit: len(wrong[unit]) / test.sum() for unit in GRAMS}

    def backdrop(figure: Figure) -> tuple[Axes, Axes]:
        left, right = figure.subplots(1, 2, width_ratios=[3, 2])
        left.set(xlim=xlim, ylim=ylim, xlabel="bill length (mm)", ylabel="body mass (g)")
        left.set_facecolor(style.tint(style.CLASS[0]))
        style.points(left, X[test], y[test])
        left.legend(species, loc="lower center", bbox_to_anchor=(0.5, 0.98), ncols=3, markerscale=1.6, handletextpad=0)
        rate_axes(right, "grams that count as much as 1 mm", [1, 10, 100, 1000, 10_000], 0.32, "test error")
        right.set_xlim(0.5, 20_000)  # room for the handle at either end
        right.plot(GRAMS, list(error.values()), color=style.ERROR)
        return left, right

    def draw(axes: tuple[Axes, Axes], grams: int) -> str:
        for label in (1, 2):
            territory(axes[0], regions[grams][label], label, linewidth=0)
        ring(axes[0], wrong[grams][:, 0], wrong[grams][:, 1], style.ERROR, markersize=11, markeredgewidth=1.2)
        cursor(axes[1], grams, (error[grams], style.ERROR))
        handle(axes[1], "grams", list(error.values()), colour=style.ERROR)
        return (
            f"When {grams:,} g of mass counts as much as 1 mm of bill length, {K}-NN gets {len(wrong[grams])} of the "
            f"{test.sum()} test birds wrong ({error[grams]:.1%}). They are ringed in red."
        )

    return LiveFigure(
        "The test penguins on the regions of 5-NN for three species, beside the test error for each unit of mass",
        backdrop,
        draw,
        {"grams": Steps("mass unit (g)", grams, GRAMS)},
        presets={"Grams": {"grams": 1}, "Standardized": {"grams": STANDARDIZED}, "Kilograms": {"grams": 1000}},
        ahead=True,
        height=4,
    )


def ten_digits() -> Picture:
    """The first image of each class."""
    X, y = digit_table()
    classes, rows = np.unique(y, return_index=True)

    def paint(figure: Figure) -> None:
        ax = figure.subplots()
        ax.set(xlim=(-0.5, 89.5), ylim=(-4.5, 8.5), aspect="equal")
        ax.set_axis_off()
        images(ax, X[rows], [(9 * label, 0) for label in classes])
        for label in classes:
            frame(ax, 9 * label, 0)
            ax.text(9 * label + 4, -3.5, str(label), ha="center", size=18)

    return Picture("One handwritten digit of each class, as 8 by 8 pixels, with its label", paint, height=1.6)


def digit_mistakes(mistake: int = 1) -> LiveFigure:
    """Each test digit that 5-NN gets wrong, beside the training digits that voted."""
    X, y = digit_table()
    test = random_third(len(y))
    model = KNN(K).fit(X[~test], y[~test])
    said = model.predict(X[test])
    missed = said != y[test]
    asked, said = np.flatnonzero(test)[missed], said[missed]
    distances, rows = model.neighbors(X[asked])
    shown = np.column_stack([asked, np.flatnonzero(~test)[rows]])
    lefts = np.array([0, *range(12, 12 + 9 * K, 9)])  # of the images, in pixels

    def backdrop(figure: Figure) -> Axes:
        ax = figure.subplots()
        ax.set(xlim=(-0.5, lefts[-1] + 8.5), ylim=(-3.5, 10.5), aspect="equal")
        ax.set_axis_off()
        ax.text(4, 9, "test digit", ha="center", size=14)
        ax.text(lefts[1:].mean() + 4, 9, "its nearest training digits, nearest first", ha="center", size=14)
        ax.text(0, -2.3, "label")
        for left in lefts:
            frame(ax, left, 0)
        return ax

    def draw(ax: Axes, mistake: int) -> str:
        truth, *votes = y[shown[mistake - 1]]
        for left, row in zip(lefts, shown[mistake - 1], strict=True):
            stamp(ax, [(left + 4.8, -1.85, str(y[row]))], style.INK if y[row] == truth else style.ERROR, size=30)
        images(ax, X[shown[mistake - 1]], [(left, 0) for left in lefts])
        return (
            f"Mistake {mistake} of {len(asked)}: the label is {truth}, the neighbours vote "
            f"{', '.join(map(str, votes))}, and {K}-NN says {said[mistake - 1]}. "
            f"The nearest is at distance {distances[mistake - 1, 0]:.1f}."
        )

    return LiveFigure(
        "A handwritten digit that 5-NN gets wrong, and its five nearest training digits with their labels",
        backdrop,
        draw,
        {"mistake": Slider("mistake", mistake, 1, len(asked))},
        ahead=True,
        height=2.6,
    )
