"""The ten records: one threshold, every cut, tied scores, and the pairs under the curve."""

from typing import Any

import numpy as np
from markupsafe import Markup
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ... import datasets, roc_curve, style
from ..._maths.roc_readings import pair_orders, strip_areas
from ...exercises.roc import roc_points
from ...live import LiveFigure, Picture, Slider, Steps, handle
from .._parts.labels import stamp
from .._parts.marks import boxes, dot, point_outside, ring
from .._parts.roc import confusion_counts, confusion_grid, roc_axes, roc_line

RECORDS = datasets.ten_records().sort_values("score")
Y, SCORE = RECORDS["y"].to_numpy(), RECORDS["score"].to_numpy()
CURVE = roc_curve(Y, SCORE)
CALLED = [style.tint(colour, 0.16) for colour in style.CLASS]
OUTCOME = (("TN", "FP"), ("FN", "TP"))


def _score_axes(ax: Axes) -> None:
    """A number line for scores, with a row for each class."""
    ax.set(xlim=(0, 1), ylim=(-0.7, 1.7), xlabel="score")
    ax.set_yticks([0, 1], ["class −", "class +"])
    ax.tick_params(axis="y", length=0)
    ax.spines["left"].set_visible(False)


def _place(ax: Axes, score: np.ndarray, y: np.ndarray) -> None:
    """Put records on `_score_axes`, stacking those of one class and score."""
    below = [np.sum((score[:i] == score[i]) & (y[:i] == y[i])) for i in range(len(y))]
    style.points(ax, np.column_stack([score, y + 0.15 * np.array(below)]), y, markersize=12, clip_on=False)


def _grid(ax: Axes) -> None:
    """ROC axes ruled with one column for each negative record and one row for each positive."""
    roc_axes(ax)
    ax.set_xticks(np.arange(5) / 4, ["0", "1/4", "2/4", "3/4", "1"])
    ax.set_yticks(np.arange(7) / 6, ["0", *(f"{tp}/6" for tp in range(1, 6)), "1"])
    ax.grid(color=style.tint(style.GUIDE, 0.5))


def one_threshold(t: float = 0.55) -> LiveFigure:
    """The records on a number line, and the confusion matrix of a threshold."""

    def backdrop(figure: Figure) -> Any:
        line, matrix = figure.subplots(1, 2, width_ratios=[2.4, 1])
        _score_axes(line)
        _place(line, SCORE, Y)
        line.set_title("← called −", loc="left", color=style.CLASS[0])
        line.set_title("called + →", loc="right", color=style.CLASS[1])
        confusion_grid(matrix)
        return line, matrix

    def draw(axes: Any, t: float) -> str:
        line, matrix = axes
        counts, wrong = CURVE.confusion(t), (t <= SCORE) != Y
        low, high = line.get_ylim()
        style.area(line, [0, t], low, high, CALLED[0])
        style.area(line, [t, 1], low, high, CALLED[1])
        style.vlines(line, t, linewidth=2.5)
        handle(line, x="t", colour=style.INK)
        ring(line, SCORE[wrong], Y[wrong], style.ERROR, markersize=22)
        confusion_counts(matrix, counts)
        return (
            f"At t = {t:.2f} the rule finds {counts.tp} of the 6 positives and raises a false alarm on "
            f"{counts.fp} of the 4 negatives. Mistakes, ringed: {counts.fp + counts.fn}."
        )

    name = "Ten records on a line of scores, split by a threshold, and their confusion matrix"
    return LiveFigure(name, backdrop, draw, {"t": Slider("threshold t", t, 0, 1, 0.01)}, ahead=True, height=3.2)


def rates(names: tuple[str, ...] = ("TPR", "FPR")) -> Picture:
    """The confusion matrix at t = 0.55, once for each rate, with a frame around the two cells that it divides by."""
    counts = CURVE.confusion(0.55)
    cells = np.array([[counts.tn, counts.fp], [counts.fn, counts.tp]])
    # The (true, called) of the cell that is counted, and of the other one in the denominator.
    shares = {"TPR": ((1, 1), (1, 0)), "FPR": ((0, 1), (0, 0)), "precision": ((1, 1), (0, 1))}
    shares["recall"] = shares["TPR"]
    if not names or not set(names) <= set(shares):
        raise ValueError(f"names must be a tuple of some of {', '.join(shares)}; got {names!r}.")

    def paint(figure: Figure) -> None:
        for ax, name in zip(figure.subplots(1, len(names), squeeze=False)[0], names, strict=True):
            confusion_grid(ax)
            for (true, called), count in np.ndenumerate(cells):
                ax.text(called + 0.5, true + 0.55, str(count), ha="center", va="center", size=20)
            part, rest = shares[name]
            corners = np.array([part, rest])[:, ::-1]
            frame: dict[str, Any] = {"fill": False, "edgecolor": style.INK, "linewidth": 3, "clip_on": False}
            boxes(ax, corners.min(axis=0)[None], corners.max(axis=0)[None] + 1, zorder=style.FRONT, **frame)
            top, other = (OUTCOME[true][called] for true, called in (part, rest))
            whole = cells[part] + cells[rest]
            formula = f"{name} = {top} / ({top} + {other}) = {cells[part]}/{whole} = {cells[part] / whole:.2f}"
            ax.text(1, 2.15, formula, ha="center", va="top", size=15)

    return Picture(f"The cells of the confusion matrix that give the {' and the '.join(names)}", paint, height=2.6)


def step_through(i: int = 4) -> LiveFigure:
    """The sorted table cut before row i, its confusion matrix, both rates, and the curve so far."""
    rows = range(1, 11)
    steps = [CURVE.confusion(t) for t in (*SCORE, np.inf)]
    fpr, tpr = np.array([(counts.fpr, counts.tpr) for counts in steps]).T

    def backdrop(figure: Figure) -> Any:
        layout = [["table", "matrix", "roc"], ["table", "rates", "roc"]]
        axes = figure.subplot_mosaic(layout, width_ratios=[1.25, 1, 1.15], height_ratios=[1.2, 1])  # type: ignore[arg-type]
        table, rates = axes["table"], axes["rates"]
        table.set(xlim=(0, 5.2), ylim=(10.6, -0.6))
        scores = [f"{score:.2f}" for score in SCORE]
        columns: dict[str, Any] = {"i": rows, "record": RECORDS.index, "score": scores, "class": []}
        for x, (heading, cells) in zip((0.3, 1.15, 2.3, 3.35), columns.items(), strict=True):
            for row, cell in enumerate([heading, *cells]):
                table.text(x, row, cell, ha="center", va="center")
        for row, y in zip(rows, Y, strict=True):
            table.text(3.35, row, "−+"[y], color=style.CLASS[y], ha="center", va="center", size=16, weight="bold")
        table.text(4.45, 0, "result", ha="center", va="center")
        confusion_grid(axes["matrix"])
        rates.set(xlim=(0, 1), ylim=(0, 2))
        for height, name, top, bottom in (1.5, "FPR", "FP", "TN+FP"), (0.5, "TPR", "TP", "TP+FN"):
            for x, lift, text in (-0.08, 0, name + " ="), (0.2, 0.2, top), (0.2, -0.22, bottom), (0.41, 0, "="):
                rates.text(x, height + lift, text, ha="center", va="center", in_layout=False)
            rates.plot([0.06, 0.34, np.nan, 0.48, 0.68], [height] * 5, color=style.INK, linewidth=1)
        for ax in table, rates:
            ax.set_axis_off()
        _grid(axes["roc"])
        axes["roc"].set_aspect("auto")  # a fixed aspect would push its label off the page
        return axes

    def draw(axes: Any, i: int) -> Markup:
        table, counts, called = axes["table"], steps[i - 1], (np.array(rows) >= i).astype(int)
        style.area(table, [0, 5], 0.5, i - 0.5, CALLED[0])
        style.area(table, [0, 5], i - 0.5, 10.5, CALLED[1])
        style.line(table, [0, 5], [i - 0.5] * 2, linewidth=3)
        handle(table, 5, lambda i: i - 0.5, control="i", colour=style.INK)
        for chosen, colour in (called == Y, style.INK), (called != Y, style.ERROR):
            stamp(
                table, [(4.45, row + 1, OUTCOME[Y[row]][called[row]]) for row in range(10) if chosen[row]], colour, 12
            )
        confusion_counts(axes["matrix"], counts)
        for height, top, bottom, rate in (
            (1.5, counts.fp, f"{counts.tn}+{counts.fp}", counts.fpr),
            (0.5, counts.tp, f"{counts.tp}+{counts.fn}", counts.tpr),
        ):
            filled = [(0.58, height + 0.22, str(top)), (0.58, height - 0.2, bottom), (0.87, height, f"= {rate:.2f}")]
            stamp(axes["rates"], filled)
        style.line(axes["roc"], fpr[:i], tpr[:i], marker="o", markersize=5)
        dot(axes["roc"], counts.fpr, counts.tpr, style.MODEL, markersize=12)
        handle(axes["roc"], fpr, tpr, control="i")
        if i == 1:
            move = "Every record is called positive, so the curve starts at (1, 1)."
        else:
            kind, way = ("positive", "down by 1/6") if Y[i - 2] else ("negative", "left by 1/4")
            move = f"The cut has just passed row {i - 1}, a {kind}, so the point moved {way}."
        return Markup("{}<br> <b>FPR = {}/4 = {:.2f}</b> and <b>TPR = {}/6 = {:.2f}</b>.").format(
            move, counts.fp, counts.fpr, counts.tp, counts.tpr
        )

    name = "The sorted records with a cut, the confusion matrix, the two rates, and the ROC curve up to that cut"
    return LiveFigure(name, backdrop, draw, {"i": Slider("cut before i", i, 1, 11, play=True)}, ahead=True, height=3.9)


def square() -> Picture:
    """The ten records' curve, with the meaning of the corners, the diagonal and a point on the curve."""
    used = CURVE.confusion(0.55)
    places = {  # each point, and where its words begin or end
        "no mistakes": ((0, 1), (-0.2, 0.8)),
        "the operating point\nof t = 0.55": ((used.fpr, used.tpr), (1.2, used.tpr)),
        "call nothing positive": ((0, 0), (-0.2, 0.17)),
        "call everything positive": ((1, 1), (1.2, 1)),
        "the diagonal:\nrandom guessing": ((0.4, 0.4), (1.2, 0.4)),
        "below the diagonal:\nworse than guessing": ((0.75, 0.13), (1.2, 0.13)),
    }

    def paint(figure: Figure) -> None:
        ax = figure.subplots()
        roc_axes(ax)
        roc_line(ax, CURVE)
        arrow: dict[str, Any] = {"arrowstyle": "-", "color": style.tint(style.MODEL, 0.5)}
        for words, (point, beside) in places.items():
            dot(ax, *point, markersize=11)
            side, edge = ("right", 1) if beside[0] < 0 else ("left", 0)
            arrow["relpos"] = (edge, 0.5)
            ax.annotate(words, point, beside, ha=side, va="center", size=15, color=style.MODEL, arrowprops=arrow)

    return Picture("An ROC curve, with the meaning of three corners, the diagonal and one point", paint, height=4)


def ties() -> Picture:
    """The scores rounded to one decimal: two ways of splitting the ties, and the right curve between them."""
    rounded = SCORE.round(1)
    ways = {"Split, + ranked higher": 0.01, "Split, − ranked higher": -0.01, "Kept together": 0}
    curves = {title: roc_curve(Y, rounded + nudge * Y) for title, nudge in ways.items()}

    def paint(figure: Figure) -> None:
        for ax, (title, curve) in zip(figure.subplots(1, 3), curves.items(), strict=True):
            _grid(ax)
            ax.set_title(title)
            roc_line(ax, curves["Kept together"], style.GUIDE, linewidth=1.5)
            roc_line(ax, curve, style.ERROR if ways[title] else style.INK, marker="o", markersize=5)

    return Picture(
        "Three ROC curves from the same tied scores: a high staircase, a low one, and sloping lines", paint, height=3.2
    )


def strips() -> Picture:
    """The area under the curve in upright strips, each with its area: for the scores as they are, and rounded."""
    curves = {"The ten records": CURVE, "Rounded, with ties": roc_curve(Y, SCORE.round(1))}

    def paint(figure: Figure) -> None:
        for ax, (title, curve) in zip(figure.subplots(1, 2), curves.items(), strict=True):
            _grid(ax)
            ax.set_aspect("auto")  # wide strips have room for their areas
            ax.set_title(f"{title}: AUC {curve.auc:.3f}")
            areas = strip_areas(curve)
            for step in np.flatnonzero(areas):
                x, top = curve.fpr[step : step + 2], curve.tpr[step : step + 2]
                style.area(ax, x, 0, top, style.tint(style.GUIDE, 0.6), edgecolor="white", linewidth=3, zorder=2.1)
                ax.text(x.mean(), 0.25, f"{areas[step]:.3f}", ha="center", size=13)
            roc_line(ax, curve, zorder=style.FRONT)

    return Picture("The area under two ROC curves, cut into rectangles and trapezoids", paint, height=2.8)


def one_strip() -> Picture:
    """The strip of record 10, a negative, with its width and its height."""
    step = np.flatnonzero(strip_areas(CURVE))[1]
    x, wins = CURVE.fpr[step : step + 2], CURVE.tp[step]

    def paint(figure: Figure) -> None:
        ax = figure.subplots()
        _grid(ax)
        style.area(ax, x, 0, CURVE.tpr[step], style.tint(style.MODEL, 0.5))
        roc_line(ax, CURVE, zorder=style.FRONT)
        lines = (
            f"The negative with score {CURVE.thresholds[step + 1]:.2f}",
            "width $1/N_0$ = 1/4",
            f"height $w_j/N_1$ = {wins}/6",
        )
        ax.text(1.15, 0.5, "\n".join(lines), va="center", size=15, color=style.MODEL, linespacing=1.7)

    return Picture("The ROC curve of the ten records, with the strip of one negative shaded", paint, height=2.8)


def your_roc(function: Any = None, unit: float = 0.1) -> LiveFigure:
    """The student's ROC points on top of the right curve, as rounding makes more and more ties."""
    records = datasets.ten_records()
    y = records["y"].to_numpy()

    def backdrop(figure: Figure) -> Any:
        line, roc = figure.subplots(1, 2, width_ratios=[1.6, 1])
        _score_axes(line)
        _grid(roc)
        roc.text(0.97, 0.2, "reference", ha="right")
        roc.text(0.97, 0.06, "yours", ha="right", color=style.YOURS, weight="bold")
        return line, roc

    def draw(axes: Any, unit: float) -> str:
        line, roc = axes
        score = (np.round(records["score"].to_numpy() / unit) * unit).round(2)
        curve = roc_curve(y, score)
        _place(line, score, y)
        roc_line(roc, curve, marker="o", markersize=5)
        yours, status = roc_points.attempt(function, y, score)
        if yours:
            look = {"marker": "s", "markersize": 12, "fillstyle": "none", "markeredgewidth": 2, "linestyle": "--"}
            fpr, tpr = np.transpose(yours)
            style.line(roc, fpr, tpr, style.YOURS, **look)
            status += point_outside(roc, yours)
        return f"There are {len(curve.fp) - 1} distinct scores, so the curve has {len(curve.fp)} points. {status}"

    name = "The ten records with rounded scores, their ROC curve, and the points that your function returns"
    return LiveFigure(name, backdrop, draw, {"unit": Steps("round to", unit, (0.01, 0.05, 0.1, 0.2, 0.25, 0.5, 1))})


def pairs(score4: float = 0.49) -> LiveFigure:
    """One square for each pair of a positive and a negative. The score of record 4, a positive, can be moved."""
    moved = RECORDS.index == 4
    negatives = SCORE[Y == 0][::-1]

    def backdrop(figure: Figure) -> Any:
        line, roc = figure.subplots(1, 2, width_ratios=[1.35, 1])
        _score_axes(line)
        _place(line, SCORE[~moved], Y[~moved])
        roc.set(xlim=(-0.02, 1.02), ylim=(-0.02, 1.02), aspect="equal", yticks=[])
        roc.set_xlabel("negatives, highest on the left", color=style.CLASS[0])
        roc.set_ylabel("positives, highest at the bottom", color=style.CLASS[1], labelpad=42)
        roc.set_xticks((np.arange(4) + 0.5) / 4, [f"{s:.2f}" for s in negatives], color=style.CLASS[0], size=12)
        roc.tick_params(length=0)
        roc.spines[:].set_visible(False)
        roc.vlines(np.arange(5) / 4, 0, 1, "white", linewidth=1.5, zorder=style.FRONT)
        roc.hlines(np.arange(7) / 6, 0, 1, "white", linewidth=1.5, zorder=style.FRONT)
        style.area(roc, [0, 1], 0, 1, style.tint(style.ERROR, 0.35))
        return line, roc

    def draw(axes: Any, score4: float) -> str:
        line, roc = axes
        score = np.where(moved, score4, SCORE)
        curve, positives = roc_curve(Y, score), np.sort(score[Y == 1])[::-1]
        style.vlines(line, score4, style.GUIDE)
        style.points(line, [[score4, 1.3]], [1], markersize=15, markeredgecolor=style.INK, clip_on=False)
        stamp(line, [(score4 + (0.14 if score4 < 0.7 else -0.14), 1.3, "record 4")], style.CLASS[1], 12)
        handle(line, "score4", 1.3, colour=style.CLASS[1])
        style.area(roc, curve.fpr, 0, curve.tpr, style.tint(style.GUIDE, 0.6))
        roc_line(roc, curve, linewidth=3, zorder=4)
        heights = [(k + 0.5) / 6 for k in range(6)]
        stamp(roc, [(-0.11, h, f"{s:.2f}") for h, s in zip(heights, positives, strict=True)], style.CLASS[1], 12)
        orders = pair_orders(positives, negatives)
        stamp(roc, [((j + 0.5) / 4, heights[k], f"{won:g}") for (k, j), won in np.ndenumerate(orders) if won != 0.5])
        won, tied = np.sum(orders == 1), np.sum(orders == 0.5)
        return (
            f"The positive scores higher in {won} of the 24 pairs{f', and {tied} is tied' if tied else ''}. "
            f"Area under the curve: {orders.sum():g}/24 = {curve.auc:.3f}."
        )

    name = "A grid of the 24 pairs of a positive and a negative; those in the right order lie under the ROC curve"
    return LiveFigure(name, backdrop, draw, {"score4": Slider("record 4", score4, 0, 1, 0.01)}, ahead=True, height=3.8)
