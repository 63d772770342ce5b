"""A live report on any labels and scores. docs/own-data.md is its manual."""

import math
import reprlib
from decimal import ROUND_FLOOR, Context, Decimal
from typing import Any

import numpy as np
from markupsafe import Markup
from matplotlib.figure import Figure

from .. import RocCurve, auc_interval, brier, cost_threshold, reliability, roc_curve, style
from .._maths import checks
from ..live import Control, LiveFigure, Steps, handle
from ..own_data import Data, Records, briefly, records
from ._parts import diagram
from ._parts.marks import dot, point_outside, ring
from ._parts.roc import confusion_counts, confusion_grid, operating_points, roc_axes, roc_line

STOPS = 100
NEAR = 0.03  # in FPR + TPR: two points of the curve that a hand need not tell apart
PRICES = (1, 2, 3, 5, 10, 20, 50, 100)


def report(
    y: Any,
    score: Any,
    *,
    data: Data | None = None,
    positive: Any = None,
    t: float | None = None,
    false_alarm: float = 1,
    miss: float = 1,
    decimal: str | None = None,
    sheet: str | None = None,
) -> LiveFigure:
    """The ROC curve and confusion matrix of any score; for probabilities, also their calibration and their cost.

    `y` and `score` are sequences, or the names of two columns of `data`: the path of a text file or workbook, or a
    table. `positive` is the label that a high score points to. The threshold `t` and the costs of a false alarm and of
    a miss are where the sliders start. `decimal` and `sheet` are needed only when a message asks for them.
    """
    with briefly():
        t = None if t is None else checks.number(t, "t")
        for key, price in ("false_alarm", false_alarm), ("miss", miss):
            checks.number(price, key, 0, strict=True)
    given = records(y, score, data=data, positive=positive, decimal=decimal, sheet=sheet)
    curve = roc_curve(given.y, given.score)
    lowest, highest = curve.thresholds[-1], curve.thresholds[1]
    probabilities = lowest >= 0 and highest <= 1
    table = reliability(given.y, given.score) if probabilities else None

    stops = _probability_stops(curve) if probabilities else _stops(curve)
    middle = 0.5 if probabilities else stops[len(stops) // 2]
    start = middle if t is None else t
    controls: dict[str, Control] = {"t": Steps("threshold t", start, sorted({*stops, start}))}
    track = operating_points(curve, controls["t"].values)
    if probabilities:
        for key, price in ("false_alarm", false_alarm), ("miss", miss):
            controls[key] = Steps(key.replace("_", " "), price, sorted({*PRICES, price}))

    quality = _ranking(given, curve)
    if table:
        quality += f" ECE {table.ece:.3f}, Brier score {brier(given.y, given.score):.3f}."
    heading = [_origin(given, curve), quality]

    def backdrop(figure: Figure) -> Any:
        axes = figure.subplot_mosaic("RDM" if table else "RM")
        roc_axes(axes["R"])
        roc_line(axes["R"], curve, shade=0.08)
        confusion_grid(axes["M"])
        for ax in axes.values():
            ax.set_aspect("auto" if table else "equal")  # three fixed squares would push their labels off the page
        if table:
            diagram.frame(axes["D"])
            axes["D"].set_ylabel("share of positives")
            diagram.band(axes["D"], table, 9)
            diagram.curve(axes["D"], table.forecast, table.frequency, style.INK)
            axes["R"].set_title("● your t", loc="left", color=style.MODEL)
            axes["R"].set_title("◇ the cost rule", loc="right", color=style.RIVAL)
        return axes

    def draw(axes: Any, t: float, **prices: float) -> Markup:
        counts = curve.confusion(t)
        dot(axes["R"], counts.fpr, counts.tpr, style.MODEL, markersize=12)
        handle(axes["R"], *track, control="t")
        confusion_counts(axes["M"], counts, 20 if len(given.y) < 100_000 else 14)
        precision = f", precision {counts.precision:.1%}" if counts.tp + counts.fp else ""
        rates = f"At t = {_written(t)}: TPR {counts.tpr:.1%}, FPR {counts.fpr:.1%}{precision}."
        if not probabilities:
            return Markup("<br> ").join([*heading, rates, _why_not(lowest, highest)])
        costs = [[0, prices["false_alarm"]], [prices["miss"], 0]]
        advised = cost_threshold(costs)
        ruled = curve.confusion(advised, strict=True)
        ring(axes["R"], ruled.fpr, ruled.tpr, style.RIVAL, marker="D", markersize=13, markeredgewidth=2.2)
        style.vlines(axes["D"], t, style.MODEL, linewidth=3)
        handle(axes["D"], x=lambda t: t.clip(*diagram.LIMITS), control="t")
        rates += point_outside(axes["D"], [t, 0.5])
        style.vlines(axes["D"], advised, style.RIVAL, linestyle="--")
        totals = (
            f"Your total cost is {counts.cost(costs):,.10g}. "
            f"The cost rule, which calls scores above {advised:.3g} positive, costs {ruled.cost(costs):,.10g}."
        )
        return Markup("<br> ").join([*heading, rates, totals])

    name = f"An ROC curve{', a reliability diagram' if table else ''} and the confusion matrix at a threshold"
    return LiveFigure(name, backdrop, draw, controls, ahead=True, lines=4 if table else 5, height=3.4)


def _origin(given: Records, curve: RocCurve) -> str:
    """The file, the number of records and the positive label."""
    text = f"{len(given.y):,} records, {curve.tp[-1]:,} positive ({reprlib.repr(given.positive)})."
    if curve.auc < 0.5:
        text += " The AUC is below 0.5: is the right label positive?"
    return f"{given.source}: {text}" if given.source else text


def _ranking(given: Records, curve: RocCurve) -> str:
    """The AUC with its interval."""
    if min(curve.fp[-1], curve.tp[-1]) < 2:
        return f"AUC {curve.auc:.3f} (an interval needs two records of each class)."
    low, high = auc_interval(given.y, given.score)
    return f"AUC {curve.auc:.3f} (95% interval {low:.3f} to {high:.3f})."


def _why_not(lowest: float, highest: float) -> str:
    if lowest > -0.001 and 0.001 < highest < 1.001:
        stray = lowest if lowest < 0 else highest
        return (
            f"No reliability diagram or cost rule: a score of {stray} is not a probability. "
            "If that is only rounding, apply .clip(0, 1) to the scores."
        )
    reason = f"No reliability diagram or cost rule: scores from {lowest:.4g} to {highest:.4g} are not probabilities."
    cure = "If they are percentages, divide by 100." if lowest >= 0 and highest <= 100 else "Calibrate them first."
    return f"{reason} {cure}".replace("inf", "∞")


def _written(t: float) -> str:
    return str(t).removesuffix(".0").replace("inf", "∞")


def _stops(curve: RocCurve) -> list[float]:
    """Thresholds for the slider, in increasing order: spread evenly along the curve, and as short as can be."""
    along = curve.fpr + curve.tpr
    wanted = along if len(along) <= STOPS + 1 else np.linspace(0, 2, STOPS + 1)  # a short curve keeps every point
    points = np.unique(along.searchsorted(wanted))[1:]
    scores = np.append(curve.thresholds, -np.inf)
    stops = [_shortest(float(scores[point + 1]), float(scores[point])) for point in points[::-1]]
    highest = float(scores[1])
    if highest < math.inf:  # one more, which calls nobody positive
        stops.append(_shortest(highest, highest + max(abs(highest), 1)) if highest > -math.inf else 0.0)
    return stops


def _probability_stops(curve: RocCurve) -> list[float]:
    """Every hundredth, with finer stops next to 0 and 1, and wherever the hundredths jump over a part of the curve."""
    stops, hundredths = _stops(curve), [j / 100 for j in range(101)]
    fine, coarse = (operating_points(curve, thresholds).sum(axis=0) for thresholds in (stops, hundredths))
    gaps = abs(fine[:, None] - coarse).min(axis=1)
    return hundredths + [stop for stop, gap in zip(stops, gaps, strict=True) if gap > NEAR or not 0.01 <= stop <= 0.99]


def _shortest(low: float, high: float) -> float:
    """`high`, rounded down to the fewest digits that keep it above `low`."""
    rounded = (float(Context(digits, ROUND_FLOOR).create_decimal(Decimal(repr(high)))) for digits in range(1, 18))
    return next((number for number in rounded if number > low), high)
