"""Costs on finite samples: the ten records' convex hull, and two models with one ROC curve."""

from collections.abc import Callable
from typing import Any

import numpy as np
from markupsafe import Markup
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import ArrayLike
from scipy.special import expit

from ... import Confusion, RocCurve, cost_threshold, datasets, distort, isotonic, reliability, roc_curve, style
from ..._maths.risks import equal_cost_slope, mistake_costs
from ...live import LiveFigure, Picture, Slider, Steps, handle
from .._parts import bells
from .._parts.labels import key, stamp
from .._parts.marks import dot
from .._parts.roc import roc_axes, roc_line

ALARM_FILL, MISS_FILL = bells.ERROR_FILL, "#700E35"  # two shades of the colour of errors


def ten_records(miss: float = 1.5) -> LiveFigure:
    """The total cost of every threshold on the ten records, with their convex hull. A false alarm costs 1."""
    records = datasets.ten_records()
    curve, prior1 = roc_curve(records.y, records.score), records.y.mean()
    places = np.arange(len(curve.fp))[::-1]  # the thresholds rise from left to right
    slider, above = Slider("cost of a miss", miss, 0.2, 2, 0.1), 1.09
    # Where the equal-cost line reaches a height above the square: a place that moves steadily, though the corner jumps.
    reaches = [min(curve.fpr + (above - curve.tpr) / equal_cost_slope(prior1, 1, cost)) for cost in slider.values]

    def backdrop(figure: Figure) -> Any:
        left, right = figure.subplots(1, 2, width_ratios=[1, 1.9])
        _hull_panel(left, curve)
        for t in 0.49, 0.60:  # the hull's two inner corners
            corner = curve.confusion(t)
            left.text(corner.fpr + 0.04, corner.tpr - 0.05, f"$t$ = {t:.2f}", fontsize=12, va="top")
        right.set(
            xlim=(-0.6, 10.6), ylim=(-0.9, 12.5), xlabel="threshold $t$", ylabel="total cost", yticks=[0, 4, 8, 12]
        )
        right.set_xticks(places, ["∞", *(f"{t:.2f}"[1:] for t in curve.thresholds[1:])])
        _cost_key(right)
        return left, right

    def draw(axes: Any, miss: float) -> Markup:
        left, right = axes
        alarms, misses = mistake_costs(curve, 1, miss)
        totals = alarms + misses
        cheapest = np.flatnonzero(np.isclose(totals, totals.min()))[::-1]
        slope, ends = equal_cost_slope(prior1, 1, miss), np.array([-0.1, 1.1])
        style.line(left, ends, curve.tpr[cheapest[0]] + slope * (ends - curve.fpr[cheapest[0]]), style.MODEL)
        dot(left, curve.fpr[cheapest], curve.tpr[cheapest], markersize=12)
        handle(left, reaches, above, control="miss")
        _stacks(right, places, alarms, misses)
        dot(right, places[cheapest], np.full(len(cheapest), -0.5), marker="^", markersize=12)
        return Markup("The equal-cost line has slope {:.2f}. The least total cost is <b>{:.1f}</b>, at t = {}.").format(
            slope, totals.min(), " or ".join(f"{t:.2f}" for t in curve.thresholds[cheapest])
        )

    return LiveFigure(
        "The ten records' ROC curve, its convex hull and the equal-cost line, beside the total cost of each threshold",
        backdrop,
        draw,
        {"miss": slider},
        ahead=True,
    )


def hull_bins() -> Picture:
    """Each segment of the ten records' hull is one step of their isotonic fit."""
    records = datasets.ten_records()
    curve, steps = roc_curve(records.y, records.score), isotonic(records.y, records.score)

    def paint(figure: Figure) -> None:
        left, right = figure.subplots(1, 2, width_ratios=[1, 1.9])
        _hull_panel(left, curve)
        right.set(
            xlim=(0.05, 1), ylim=(-0.1, 1.22), xlabel="score", ylabel="class, and share of 1s", yticks=[0, 0.5, 1]
        )
        style.points(right, records[["score", "y"]], records.y, markersize=11)
        right.stairs(
            steps.probabilities, [0.05, *steps.thresholds[1:], 1], baseline=None, color=style.INK, linewidth=2.2
        )
        for name, on_hull, on_step in [
            ("A", (0.08, 0.3), (0.78, 1.12)),
            ("B", (0.17, 0.9), (0.545, 0.6)),
            ("C", (0.72, 0.91), (0.24, 0.1)),
        ]:
            for ax, place in (left, on_hull), (right, on_step):
                ax.text(*place, name, fontsize=15, fontweight="bold", ha="center", va="center")

    return Picture("The hull's three segments, beside the three steps that they make: shares of 1, ½ and 0", paint)


def bills(y: ArrayLike, p: ArrayLike, confidence: float = 4.0, miss: int = 10) -> LiveFigure:
    """Model A forecasts p, and model B multiplies A's log-odds by `confidence`. A false alarm costs 1."""
    curve = roc_curve(y, p)
    y, p = np.array(y), np.array(p)  # copies, since the caller may go on to change its own
    controls = {
        "confidence": Slider("B's confidence", confidence, 0.4, 5, 0.2),
        "miss": Steps("cost of a miss", miss, (1, 2, 3, 5, 7, 10, 12)),
    }
    levels = {miss: np.sqrt(cost_threshold([[0, 1], [miss, 0]])) for miss in controls["miss"].values}

    def outcome(own: RocCurve, miss: int) -> tuple[Confusion, float]:
        costs = [[0, 1], [miss, 0]]
        counts = own.confusion(cost_threshold(costs), strict=True)
        return counts, counts.cost(costs)

    def diagram(ax: Axes, forecast: ArrayLike, colour: str, marker: str) -> None:
        table = reliability(y, forecast, bins=5, strategy="quantile")
        style.line(ax, np.sqrt(table.forecast), np.sqrt(table.frequency), colour, marker=marker, markersize=7)

    def backdrop(figure: Figure) -> Any:
        roc, calibration, bars = figure.subplots(1, 3, width_ratios=[1, 1, 0.95])
        roc_axes(roc)
        roc_line(roc, curve)
        roc.set(title="One ROC curve")
        calibration.set(xlim=(-0.03, 1.03), ylim=(-0.03, 1.03), aspect="equal")
        for axis in calibration.xaxis, calibration.yaxis:  # square roots, to spread out the small forecasts
            axis.set_ticks(np.sqrt([0, 0.02, 0.1, 0.5, 1]), ["0", ".02", ".1", ".5", "1"])
        calibration.set(xlabel="forecast", ylabel="frequency", title="Two calibrations")
        calibration.plot([0, 1], [0, 1], color=style.GUIDE, linewidth=1.5)
        diagram(calibration, p, style.RIVAL, "D")
        for height, name, colour in (0.22, "◆ model A", style.RIVAL), (0.1, "● model B", style.MODEL):
            roc.text(0.5, height, name, color=colour)
        curves = (roc_curve(y, distort(p, factor)) for factor in controls["confidence"].values)
        highest = max(outcome(own, miss)[1] for own in curves for miss in controls["miss"].values)
        bars.set(xlim=(-0.6, 1.6), ylim=(0, 1.2 * max(highest, 1)), ylabel="total cost")
        bars.set_xticks([0, 1], ["model A", "model B"])
        _cost_key(bars)
        return roc, calibration, bars

    def draw(axes: Any, confidence: float, miss: int) -> Markup:
        roc, calibration, bars = axes
        forecast = distort(p, confidence)
        curve_b = roc_curve(y, forecast)
        (a, total_a), (b, total_b) = outcome(curve, miss), outcome(curve_b, miss)
        totals = total_a, total_b
        dot(roc, a.fpr, a.tpr, style.RIVAL, marker="D", markersize=12)
        dot(roc, b.fpr, b.tpr)
        style.vlines(calibration, levels[miss], linewidth=1.2, linestyle="--")
        handle(calibration, x=list(levels.values()), control="miss", colour=style.INK)
        diagram(calibration, forecast, style.MODEL, "o")
        _stacks(bars, np.arange(2), np.array([a.fp, b.fp]), miss * np.array([a.fn, b.fn]))
        stamp(bars, [(i, total + 0.05 * bars.get_ylim()[1], f"{total:.0f}") for i, total in enumerate(totals)])
        line = Markup("Model {}: AUC {:.3f}; false alarms {}, misses {}, <b>total cost {:.0f}</b>.")
        return Markup("<br> ").join(
            [
                line.format("A", curve.auc, a.fp, a.fn, totals[0]),
                line.format("B", curve_b.auc, b.fp, b.fn, totals[1]),
            ]
        )

    return LiveFigure(
        "Two models with one ROC curve, their reliability diagrams, and their total costs",
        backdrop,
        draw,
        controls,
        ahead=True,
    )


def repairs(
    y: ArrayLike, score: ArrayLike, smooth: Callable[[np.ndarray], Any], staircase: Callable[[np.ndarray], Any]
) -> Picture:
    """Validation records at their log-odds, with the model's forecast for each score and two recalibrated ones."""

    def paint(figure: Figure) -> None:
        ax = figure.subplots()
        grid = np.linspace(-25, 25, 1001)
        ax.set(xlim=(-25, 25), ylim=(-0.12, 1.12), yticks=[0, 0.5, 1])
        ax.set(xlabel="model B's score: its log-odds", ylabel="probability of class 1")
        for c, height in enumerate((-0.07, 1.07)):
            own = np.asarray(score)[np.asarray(y) == c]
            shown = own[abs(own) <= 25]
            style.points(
                ax, np.column_stack([shown, np.full(len(shown), height)]), np.full(len(shown), c), markersize=7
            )
            for edge, count, words, align in (
                (-25, np.sum(own < -25), " ← {} more", "left"),
                (25, np.sum(own > 25), "{} more →", "right"),
            ):
                if count:
                    ax.text(edge, (0.08, 0.92)[c], words.format(count), color=style.CLASS[c], ha=align, va="center")
        ax.plot(grid, expit(grid), color=style.MODEL, linestyle="--", label="model B")
        ax.plot(grid, smooth(grid), color=style.INK, label="Platt")
        ax.plot(grid, staircase(grid), color=style.RIVAL, label="isotonic")
        ax.legend(loc="center left", fontsize=12)

    return Picture(
        "Model B's steep curve from score to probability, with Platt's gentler curve and isotonic steps", paint
    )


def _hull_panel(ax: Axes, curve: RocCurve) -> None:
    hull = curve.hull()
    roc_axes(ax)
    ax.set(xlim=(-0.1, 1.05), ylim=(-0.03, 1.12))  # room to see the equal-cost line pass a corner
    ax.plot(curve.fpr, curve.tpr, color=style.UNSURE, linewidth=1.4, marker="o", markersize=5)
    ax.plot(hull.fpr, hull.tpr, color=style.INK, marker="o", markersize=7)


def _cost_key(ax: Axes) -> None:
    key(ax, {"false alarms": ALARM_FILL, "misses": MISS_FILL})


def _stacks(ax: Axes, places: np.ndarray, alarms: np.ndarray, misses: np.ndarray) -> None:
    """A bar at each place: the cost of the false alarms, with that of the misses on top."""
    x = np.add.outer(places, [-0.35, -0.35, 0.35, 0.35]).ravel()
    for heights, colour in (alarms + misses, MISS_FILL), (alarms, ALARM_FILL):
        style.area(ax, x, 0, np.outer(heights, [0, 1, 1, 0]).ravel(), colour)
