"""Lesson 09: the steps of the spam filter. Each figure draws the results that the notebook hands to it."""

from collections.abc import Mapping
from functools import lru_cache
from itertools import cycle
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter
from numpy.typing import ArrayLike

from .. import brier, cost_threshold, datasets, reliability, roc_curve, style
from .._maths import checks
from .._maths.roc_readings import best_within, total_costs
from ..live import Choice, LiveFigure, Picture, Slider, handle
from ._parts import diagram
from ._parts.labels import key
from ._parts.marks import dot, point_outside
from ._parts.roc import class_histogram, roc_axes, roc_line

Scores = Mapping[str, ArrayLike]
BROWN = "#8C564B"  # for a fourth filter, since each of the course's other colours has a meaning
LOOKS = ((style.MODEL, "-"), (style.RIVAL, "--"), (style.INK, ":"), (BROWN, "-."))
STAGES = (("raw", style.INK, "--"), ("recalibrated", style.MODEL, "-"))


def long_tail(X: ArrayLike, y: ArrayLike, feature: str = "capital_run_length_total") -> Picture:
    """One of Spambase's features in each class, before and after log1p."""
    values, spam = np.asarray(X)[:, list(datasets.spambase()).index(feature)], checks.positives(y, None)

    def paint(figure: Figure) -> None:
        scales = {feature: values, f"ln(1 + {feature})": np.log1p(values)}
        for ax, (name, x) in zip(figure.subplots(1, 2), scales.items(), strict=True):
            edges = np.histogram_bin_edges(x, 30)
            for label, kind in enumerate(["good mail", "spam"]):
                class_histogram(ax, x[spam == label], edges, label, kind)
            ax.set(xlabel=name, ylabel="emails")
            ax.locator_params(nbins=5)
            ax.legend()

    return Picture(f"Histograms of {feature}: a long tail, and two overlapping peaks after log1p", paint, height=3.2)


def curves(y: ArrayLike, scores: Scores, budget: float = 1.0) -> LiveFigure:
    """Several filters' ROC curves, with the strip of low false positive rates enlarged."""
    rocs = {name: roc_curve(y, score) for name, score in scores.items()}

    def backdrop(figure: Figure) -> Any:
        whole, strip = figure.subplots(1, 2, width_ratios=[1, 1.7])
        roc_axes(whole)
        style.area(whole, [0, 0.1], 0, 1, style.tint(style.GUIDE, 0.4))
        strip.set(
            xlim=(-0.002, 0.102), ylim=(-0.03, 1.03), xlabel="good mail blocked (FPR)", ylabel="spam blocked (TPR)"
        )
        for axis in strip.xaxis, strip.yaxis:
            axis.set_major_formatter(PercentFormatter(1, decimals=0))
        for (name, curve), (colour, dashes) in zip(rocs.items(), cycle(LOOKS)):
            roc_line(whole, curve, colour, linestyle=dashes)
            strip.plot(curve.fpr, curve.tpr, dashes, color=colour, label=name)
        for text in strip.legend(loc="lower right").get_texts():
            text.set_parse_math(False)
        return strip

    def draw(strip: Any, budget: float) -> str:
        style.vlines(strip, budget / 100, style.GUIDE)
        handle(strip, x=lambda budget: budget / 100, control="budget", colour=style.GUIDE)
        caught = []
        for (name, curve), (colour, _) in zip(rocs.items(), cycle(LOOKS)):
            fpr, tpr = best_within(curve, budget)
            dot(strip, fpr, tpr, colour, markersize=12)
            caught.append(f"{name} {tpr:.0%}")
        return f"Spam blocked with an FPR of at most {budget:g}%: {', '.join(caught)}."

    name = "The ROC curves of several spam filters, and an enlargement of false positive rates up to 10%"
    return LiveFigure(name, backdrop, draw, {"budget": Slider("FPR limit, %", budget, 0, 10, 0.25)}, ahead=True)


def repair(y: ArrayLike, raw: Scores, repaired: Scores, model: str | None = None, bins: int = 8) -> LiveFigure:
    """A filter's reliability diagram before and after recalibration, with bins that are about equally full."""
    # np.array makes copies, since the notebook may change its arrays while the figure is live.
    stages = {name: [np.array(checks.forecasts(y, p[name], None)) for p in (raw, repaired)] for name in raw}

    @lru_cache(maxsize=64)
    def judged(model: str, bins: int) -> list[Any]:
        return [(reliability(y, p, bins=bins, strategy="quantile"), brier(y, p)) for y, p in stages[model]]

    def backdrop(figure: Figure) -> Any:
        axes = figure.subplots(1, 2)
        for ax, (stage, _, _) in zip(axes, STAGES, strict=True):
            diagram.frame(ax, stage)
            ax.set_ylabel("share of spam")
        return axes

    def draw(axes: Any, bins: int, model: str) -> str:
        sentences = [f"Filter: {model}."]
        for ax, (stage, colour, _), (table, score) in zip(axes, STAGES, judged(model, bins), strict=True):
            diagram.band(ax, table, 10)
            diagram.curve(ax, table.forecast, table.frequency, colour)
            sentences.append(f"{stage.capitalize()}: ECE {table.ece:.3f}, Brier score {score:.3f}.")
        return " ".join(sentences)

    controls = {"bins": Slider("bins", bins, 2, 15), "model": _filter_choice(model, raw)}
    return LiveFigure(
        "Reliability diagrams of a spam filter before and after recalibration", backdrop, draw, controls, ahead=True
    )


def bills(y: ArrayLike, raw: Scores, repaired: Scores, model: str | None = None, false_alarm: int = 9) -> LiveFigure:
    """The total cost at every threshold, before and after recalibration. A miss costs 1."""
    grid = np.linspace(0, 1, 201)
    rocs = {name: [roc_curve(y, p) for p in (raw[name], repaired[name])] for name in raw}
    spam = int(checks.positives(y, None).sum())
    price = Slider("false alarm", false_alarm, 1, 30)
    thresholds = [cost_threshold([[0, cost], [1, 0]]) for cost in price.values]

    def backdrop(figure: Figure) -> Any:
        ax = figure.subplots()
        ax.set(
            xlim=(0, 1), ylim=(spam / 8, spam * 16), yscale="log", xlabel=r"threshold on $\hat p$", ylabel="total cost"
        )
        ax.set_yticks(ticks := [spam * 2**power / 4 for power in range(6)], [f"{tick:,.10g}" for tick in ticks])
        ax.minorticks_off()
        ax.axhline(spam, color=style.GUIDE, linewidth=1.5)
        stages = {stage: {"color": colour, "linestyle": dashes} for stage, colour, dashes in STAGES}
        key(ax, {"no filter": {"color": style.GUIDE, "linewidth": 1.5}, **stages})
        return ax

    def draw(ax: Any, false_alarm: int, model: str) -> str:
        costs = [[0, false_alarm], [1, 0]]
        t = cost_threshold(costs)
        paid = [curve.confusion(t, strict=True).cost(costs) for curve in rocs[model]]
        style.vlines(ax, t, style.RIVAL, linestyle="--")
        handle(ax, x=thresholds, control="false_alarm", colour=style.RIVAL)
        for (_, colour, dashes), curve, total in zip(STAGES, rocs[model], paid, strict=True):
            style.line(ax, grid, total_costs(curve, grid, costs), colour, linestyle=dashes)
            dot(ax, t, total, colour, markersize=12, clip_on=True)
        note = point_outside(ax, [(t, total) for total in paid])
        return (
            f"Filter: {model}. The cost rule blocks an email above {t:.3f}. Its total cost is {paid[0]:,.0f} with the "
            f"raw forecasts and {paid[1]:,.0f} with the recalibrated ones. No filter: {spam:,}.{note}"
        )

    controls = {"false_alarm": price, "model": _filter_choice(model, raw)}
    name = "The total cost against the threshold, for raw and recalibrated forecasts"
    return LiveFigure(name, backdrop, draw, controls, ahead=True)


def _filter_choice(model: str | None, names: Scores) -> Choice:
    """A drop-down of the filters, which starts at `model`, or else at the last of them."""
    return Choice("filter", list(names)[-1] if model is None else model, names)
