"""Lesson 05: i.i.d. records, what a test set of them tells, and how dataset shift and groups spoil that."""

from functools import lru_cache
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from .. import bayes_rule, gaussian_density, interval_rule, sampling, style
from .._maths.holdout import mistakes, mistakes_with_retraining, rate_by_group
from .._maths.risks import weighted_densities
from ..datasets import seattle_weather, vowels
from ..live import Button, LiveFigure, Picture, Slider, Steps, Toggle, handle
from ..validation import shuffled_folds
from ._parts import bells
from ._parts.labels import key
from ._parts.marks import boxes, dot, marks, point_outside

IN_A_CORNER: dict[str, Any] = {"bbox_to_anchor": None, "ncols": 1, "fontsize": 11, "borderpad": 0.4}  # a key inside
ROLES = {"training": style.GUIDE, "test": style.MODEL}


def source(records: int = 200, prior1: float = 0.3, sample: int = 1) -> LiveFigure:
    """Records drawn one at a time, filling the outlines that the prior and the densities predict."""
    most, width = 500, 0.5
    edges, grid = np.arange(-5, 7.1, width), np.linspace(-4, 6, 201)
    strokes: list[Any] = ["-", "--"]
    slider = Slider("π₁", prior1, 0.1, 0.9, 0.05)
    shares = 1 - np.array(slider.values), np.array(slider.values)
    peaks = np.transpose([sampling.expected_counts(sampling.MEANS, width, most, p).diagonal() for p in slider.values])

    def backdrop(figure: Figure) -> tuple[Axes, Axes]:
        left, right = figure.subplots(1, 2, width_ratios=(1, 2.6))
        left.set(xlim=(-0.6, 1.6), ylim=(0, most), ylabel="records", title="First the class", xlabel="class $y$")
        left.set_xticks([0, 1])
        right.set(xlim=(-4, 6), ylim=(-10, 120), xlabel="feature $x$", ylabel="records in the bin")
        right.set_title("Then $x$, from that class's density")
        right.axhline(0, color=style.GUIDE, linewidth=1)
        looks = zip(style.CLASS, strokes, (r"$\pi_0\,p(x \mid 0)$", r"$\pi_1\,p(x \mid 1)$"), strict=False)
        entries = {label: {"color": colour, "linestyle": stroke} for colour, stroke, label in looks}
        key(right, entries, loc="upper right", title=f"scaled to {most} records", **IN_A_CORNER)
        return left, right

    def draw(axes: tuple[Axes, Axes], records: int, prior1: float, sample: int) -> str:
        left, right = axes
        x, y = (column[:records] for column in sampling.draw_records(most, prior1, sample))
        outlines, reached = sampling.expected_counts(grid, width, most, prior1), [(x[-1], -5)]
        for label, prior in enumerate((1 - prior1, prior1)):
            colour, sides = style.CLASS[label], label + np.array([-0.35, 0.35])
            style.bars(left, sides, [np.sum(y == label)], colour, alpha=0.5)
            style.line(left, sides.repeat(2), np.array([0, 1, 1, 0]) * most * prior, colour, linestyle=strokes[label])
            counts = np.histogram(x[y == label], edges)[0]
            style.bars(right, edges, counts, colour, alpha=0.5)
            reached += zip(edges[:-1][counts > 0] + width / 2, counts[counts > 0], strict=True)
            style.line(right, grid, outlines[label], colour, linestyle=strokes[label])
            handle(left, label, most * shares[label], control="prior1", colour=colour)
            handle(right, sampling.MEANS[label], peaks[label], control="prior1", colour=colour)
        style.points(right, [[x[-1], -5]], y[-1:], markersize=12)
        return (
            f"Record {records}: the prior gave class {y[-1]}, and its density gave x = {x[-1]:.2f} (the marker). "
            f"Class 1 has {y.sum()} of {records}, or {y.mean():.0%}."
        ) + point_outside(right, reached)

    return LiveFigure(
        "The count of each class and each class's histogram, growing into outlines as records are drawn",
        backdrop,
        draw,
        {
            "records": Slider("records", records, 1, most, play=True),
            "prior1": slider,
            "sample": Button("New sample", sample),
        },
        ahead=True,
    )


def many_tests(n: int = 200, copies: int = 1, sample: int = 0) -> LiveFigure:
    """A hundred test sets for one classifier, each with its error and two standard errors either side."""
    sizes, sets = (100, 200, 500, 1000, 2000, 5000), 100
    truth = interval_rule(sampling.MEANS[0], 1, sampling.MEANS[1], 1, 0.3, [1], [0, 1]).error
    places = np.arange(1, sets + 1)

    @lru_cache(maxsize=1)
    def tested(sample: int) -> np.ndarray:
        return sampling.running_errors(sets, sizes[-1], 1, seed=sample)

    def backdrop(figure: Figure) -> Axes:
        ax = figure.subplots()
        ax.set(xlim=(-1, 119), ylim=(-0.02, 0.55), xticks=[1, 25, 50, 75, 100])
        ax.set(xlabel="test set", ylabel="test error ± 2 standard errors")
        ax.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
        ax.plot([-1, 102], [truth, truth], color=style.INK, linewidth=1.4, zorder=style.FRONT)
        ax.text(103, truth, "generalization\nerror $\\varepsilon$", va="center")
        return ax

    def draw(ax: Axes, n: int, copies: int, sample: int) -> str:
        errors = tested(sample)[:, n // copies - 1]  # copying every record leaves the error rate as it is
        low, high = sampling.error_interval(errors, n)
        covers = (low <= truth) & (truth <= high)
        ends = np.column_stack([low, high, np.full(sets, np.nan)])
        for chosen, colour, marker in ((covers, style.tint(style.MODEL, 0.6), "o"), (~covers, style.ERROR, "X")):
            style.line(ax, places[chosen].repeat(3), ends[chosen], colour, linewidth=1.8)
            marks(ax, np.column_stack([places, errors])[chosen], colour, marker, 5)
        formula = sampling.standard_error(truth, n)
        held = f"{n:,} i.i.d. records" if copies == 1 else f"{n // copies:,} records, {copies} times each"
        return (
            f"Each test set holds {held}. The test errors have a standard deviation of {errors.std():.1%}, and the "
            f"formula says {formula:.1%}. {covers.sum()} of the {sets} intervals contain the generalization error, "
            f"{truth:.1%}."
        ) + point_outside(ax, np.column_stack([places, high]))

    return LiveFigure(
        "One hundred test errors with their intervals, around the generalization error; those that miss it are crimson",
        backdrop,
        draw,
        {
            "n": Steps("test size n", n, sizes),
            "copies": Steps("copies", copies, (1, 2, 5, 10)),
            "sample": Button("New sample", sample),
        },
        ahead=True,
    )


def drifting(drift: float = 10.0, retrain: bool = False) -> LiveFigure:
    """15-NN under dataset shift: tested on a shuffled half of the year, and on its second half."""
    later_months, slider = np.arange(7, 13), Slider("shift", drift, 0, 12, 0.5)
    _, y, month = sampling.drifting_records(0)  # the drift moves the points, and changes nothing else
    half, later = shuffled_folds(len(y), 2) == 0, month >= later_months[0]

    def run_tests(drift: float) -> tuple[np.ndarray, ...]:
        """The points, and which test records are wrong: shuffled, trained once on the past, retrained monthly."""
        X = sampling.drifting_records(drift)[0]
        monthly = mistakes_with_retraining(X, y, 15, month, later_months[0])
        return X, mistakes(X, y, 15, half, ~half), mistakes(X, y, 15, ~later, later), monthly

    results = {drift: run_tests(drift) for drift in slider.values}
    december = {drift: X[month == 12].mean(axis=0) for drift, (X, *_) in results.items()}
    diamond: dict[str, Any] = {"marker": "D", "markersize": 8, "linestyle": "none"}

    def backdrop(figure: Figure) -> np.ndarray:
        axes = figure.subplots(1, 3, width_ratios=(1, 1, 1.1))
        for ax, title in zip(axes, ("Train on a shuffled half", "Train on the past"), strict=False):
            ax.set(xlim=(-4, 13), ylim=(-4, 16), xticks=[0, 5, 10], yticks=[0, 5, 10, 15])
            ax.set(title=title, xlabel="feature 1")
        axes[0].set_ylabel("feature 2")
        looks = {f"training, class {c}": {"color": style.CLASS[c], "marker": style.MARKER[c]} for c in (0, 1)}
        looks["test mistake"] = {"color": style.ERROR, "marker": "x"}
        entries = {label: look | {"linestyle": "none"} for label, look in looks.items()}
        key(axes[0], entries, loc="upper left", handlelength=0.8, labelspacing=0.2, **IN_A_CORNER)
        entries = {"December's mean": {"color": style.INK, **diamond}}
        key(axes[1], entries, loc="upper left", handlelength=0.8, **IN_A_CORNER)
        axes[2].set(xlim=(6.6, 12.4), ylim=(0, 0.75), xticks=later_months, xlabel="month", title="Error rate")
        axes[2].yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
        entries = {
            "in time order": {"color": style.ERROR, "marker": "o"},
            "shuffled estimate": {"color": style.INK, "linestyle": "--"},
        }
        key(axes[2], entries, loc="upper left", **IN_A_CORNER)
        return axes

    def draw(axes: np.ndarray, drift: float, retrain: bool) -> str:
        X, shuffled, trained_once, retrained = results[drift]
        in_order = retrained if retrain else trained_once
        learned = month < later_months[-1 if retrain else 0]
        for ax, train, missed in ((axes[0], half, X[~half][shuffled]), (axes[1], learned, X[later][in_order])):
            style.points(ax, X[train], y[train], markersize=3.2, markeredgewidth=0, zorder=2)
            marks(ax, missed, style.ERROR, "x", 4.5)
            dot(ax, december[drift][0], december[drift][1], style.INK, **diamond)
            handle(ax, *np.transpose([*december.values()]), control="drift", colour=style.INK)
        style.line(axes[2], [6.6, 12.4], [shuffled.mean()] * 2, linestyle="--")
        style.line(axes[2], later_months, rate_by_group(in_order, month[later]), style.ERROR, marker="o")
        return (
            f"The shuffled split estimates an error of {shuffled.mean():.1%}. Trained on "
            f"{'all earlier months' if retrain else 'months 1 to 6'}, 15-NN has an error of {in_order.mean():.1%} "
            "in months 7 to 12."
        )

    return LiveFigure(
        "Training records and test mistakes under a shuffled split and a split in time, beside the monthly error",
        backdrop,
        draw,
        {"drift": slider, "retrain": Toggle("retrain monthly", retrain)},
        ahead=True,
    )


def speakers(speaker: int = 0) -> LiveFigure:
    """Where 1-NN finds the neighbours of one speaker's vowels, in shuffled folds and in folds of whole speakers."""
    table = vowels()
    X, y, who = table.filter(like="feature").to_numpy(), table["vowel"].to_numpy(), table["speaker"].to_numpy()
    plane, everyone = X[:, :2], np.unique(who)
    schemes = {"Shuffled folds": shuffled_folds(len(y), seed=1), "Folds by speaker": who % 5}
    neighbours = [sampling.nearest_in_other_folds(X, folds) for folds in schemes.values()]
    shuffled, apart = (rate_by_group(y[nearest] != y, who) for nearest in neighbours)
    pointer = apart.max() + 0.05  # above every bar, so that it slides level with the hand

    def backdrop(figure: Figure) -> np.ndarray:
        axes = figure.subplots(1, 3)
        for ax, title in zip(axes, schemes, strict=False):
            ax.set(xlim=(-5.4, -0.7), ylim=(-1.5, 5.3), title=title, xlabel="feature 1")
            marks(ax, plane, "#D9D9D9", ".", 4)
        axes[0].set_ylabel("feature 2")
        axes[2].set(xlim=(-1.3, 14.8), ylim=(0, 0.75), xticks=[0, 5, 10, 14], xlabel="speaker", title="Error rate")
        axes[2].yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
        axes[2].bar(everyone, apart, color=style.tint(style.ERROR, 0.55), label="by speaker")
        axes[2].bar(everyone, shuffled, color=style.INK, label="shuffled")
        axes[2].legend(loc="upper left", ncols=2, borderaxespad=0, handlelength=0.8, columnspacing=0.8)
        return axes

    def draw(axes: np.ndarray, speaker: int) -> str:
        mine, sentences = np.flatnonzero(who == speaker), []
        style.line(axes[2], [speaker] * 2, [apart[speaker], pointer], style.MODEL, linewidth=1.2)
        dot(axes[2], speaker, pointer, marker="v")
        handle(axes[2], "speaker", pointer)
        for ax, name, nearest in zip(axes, schemes, neighbours, strict=False):
            wrong = y[nearest[mine]] != y[mine]
            for rows, colour, marker in ((mine[~wrong], style.MODEL, "o"), (mine[wrong], style.ERROR, "X")):
                links = np.stack([plane[rows], plane[nearest[rows]], np.full((len(rows), 2), np.nan)], axis=1)
                style.line(ax, links[..., 0], links[..., 1], colour, linewidth=0.9)
                marks(ax, plane[rows], colour, marker, 6, markeredgewidth=0)
            own = np.sum(who[nearest[mine]] == speaker)
            sentences.append(f"{name}: {own} of {len(mine)} neighbours are from this speaker; {wrong.sum()} wrong.")
        return " ".join(sentences)

    return LiveFigure(
        "One speaker's vowels joined to their neighbours under two kinds of fold, beside each speaker's error",
        backdrop,
        draw,
        {"speaker": Slider("speaker", speaker, 0, len(everyone) - 1)},
        ahead=True,
    )


def shifts() -> Picture:
    """The weighted densities before and after each kind of dataset shift."""
    x = np.linspace(-3.5, 5.5, 181)
    rules = same, commoner, drifted = bayes_rule(0, 1, 2, 1), bayes_rule(0, 1, 2, 1, 0.85), bayes_rule(1.5, 1, 3.5, 1)
    before = weighted_densities(same, x)
    evidence, moved = before.sum(axis=0), drifted.posterior(x)
    after = {
        "Covariate shift:\n$x$ is now closer to the boundary": gaussian_density(x, 1, 0.55) * before / evidence,
        "Prior shift:\nclass 1 is now more common": weighted_densities(commoner, x),
        "Concept drift:\n$x = 2$ now usually means class 0": evidence * [1 - moved, moved],
    }

    def paint(figure: Figure) -> None:
        axes = figure.subplots(1, 3, sharey=True)
        for ax, (title, curves), rule in zip(axes, after.items(), rules, strict=True):
            ax.set(xlim=(x[0], x[-1]), ylim=(0, 0.44), xlabel="$x$", title=title)
            for c in (0, 1):
                style.area(ax, x, 0, before[c], style.CLASS[c], alpha=0.18)
            bells.draw_curves(ax, x, curves)
            style.vlines(ax, rule.thresholds, linewidth=1.2)
        axes[0].set_ylabel("$P(x, y)$")
        entries = {"class 0, before": style.tint(style.CLASS[0]), "class 1, before": style.tint(style.CLASS[1])}
        key(
            figure,
            entries
            | bells.named_curves("class 0, after", "class 1, after")
            | {"boundary, after": {"color": style.INK}},
            loc="outside lower center",
            ncols=5,
        )

    return Picture(
        "Two classes' weighted densities before and after covariate shift, prior shift and concept drift", paint
    )


def rain_in_order() -> Picture:
    """Seattle's wet and dry days of 2012, in order and shuffled."""
    wet = seattle_weather()["precipitation"].to_numpy()[:366] > 0
    rows = {"in order": wet, "shuffled": np.random.default_rng(0).permutation(wet)}

    def paint(figure: Figure) -> None:
        colours = {"dry day": style.tint(style.CLASS[0]), "wet day": style.CLASS[1]}
        _strips(figure, rows, np.arange(366), 1, colours).set(xlabel="the 366 days of 2012")

    return Picture(
        "A year of wet and dry days: in order they form long periods, and shuffled they do not", paint, height=2
    )


def two_splits() -> Picture:
    """Which records of a year are for testing, after a shuffle and in time order. A box stands for 20 records."""
    starts = 0.5 + np.arange(60) / 5
    rows = {"shuffled": shuffled_folds(60, 2, seed=1) == 1, "in time order": np.arange(60) >= 30}

    def paint(figure: Figure) -> None:
        _strips(figure, rows, starts, 0.17, ROLES).set(xlabel="month", xticks=range(1, 13))

    return Picture("Test records lie all over the year, or only in its second half", paint, height=2)


def duplicates() -> Picture:
    """One of five folds over records that are stored twice: shuffled, and grouped."""
    group = np.repeat(np.arange(15), 2)
    rows = {"shuffled folds": shuffled_folds(30) == 0, "grouped folds": group % 5 == 0}

    def paint(figure: Figure) -> None:
        ax = _strips(figure, rows, group + np.tile([0.62, 1.02], 15), 0.36, ROLES)
        ax.set(xlabel="record (each is stored twice)", xticks=range(1, 16))

    return Picture(
        "A shuffled test fold separates records from their duplicates; a grouped fold does not", paint, height=2
    )


def _strips(
    figure: Figure, rows: dict[str, np.ndarray], starts: np.ndarray, width: float, colours: dict[str, str]
) -> Axes:
    """A row of boxes for each mask, from the top down: in the second colour where it is True."""
    ax = figure.add_subplot(xlim=(starts[0], starts[-1] + width), ylim=(len(rows) - 0.5, -0.5))
    ax.set_yticks(range(len(rows)), list(rows), size=13)
    ax.tick_params(axis="y", length=0)
    ax.spines["left"].set_visible(False)
    for row, mask in enumerate(rows.values()):
        corners = np.column_stack([starts, np.full(len(starts), row - 0.38)])
        for chosen, colour in zip((~mask, mask), colours.values(), strict=True):
            boxes(ax, corners[chosen], corners[chosen] + (width, 0.76), facecolor=colour)
    key(ax, colours)
    return ax
