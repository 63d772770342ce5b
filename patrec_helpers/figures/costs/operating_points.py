"""Choosing a point on the running example's ROC curve: by its cost, by its slope, or by a limit on its FPR."""

from typing import Any

import numpy as np
from markupsafe import Markup
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ... import bayes_rule, gaussian_density, style
from ..._maths.risks import equal_cost_slope, neyman_pearson_threshold, sweep
from ...live import LiveFigure, Picture, Slider, handle
from .._parts import bells
from .._parts.labels import key
from .._parts.marks import dot, ring
from .._parts.roc import roc_axes
from .._parts.words import percent, signed

MISS, MEANS = 4, (0, 2)
RULE = bayes_rule(MEANS[0], 1, MEANS[1], 1, costs=[[0, 1], [MISS, 0]])
X = np.linspace(-3.5, 5.5, 181)


def equal_cost_lines() -> Picture:
    """Parallel lines of equal cost over the ROC curve. The highest that reaches it has the Bayes risk."""
    slope, ends = equal_cost_slope(RULE.prior1, 1, MISS), np.array([0, 1])

    def paint(figure: Figure) -> None:
        ax = figure.subplots()
        _roc_panel(ax)
        ax.set_ylim(-0.03, 1.15)
        for cost, words, dashes in (
            (RULE.risk, f"{RULE.risk:.2f}:\nthe Bayes risk", "-"),
            (0.8, "0.80", "--"),
            (1.3, "1.30", "--"),
        ):
            tpr = slope * ends + 1 - cost / (RULE.prior1 * MISS)
            ax.plot(ends, tpr, dashes, color=style.MODEL, linewidth=1.8)
            ax.text(1.06, tpr[1], f"expected cost {words}", color=style.MODEL, va="center")
        ring(ax, *RULE.rates[:, 1])

    name = "Three parallel equal-cost lines; the highest and cheapest just touches the ROC curve"
    return Picture(name, paint, height=4.2)


def roc_slope() -> Picture:
    """A narrow strip under each density, and the step along the ROC curve that the two strips make."""
    strip = np.linspace(0.4, 0.8, 9)
    fpr, tpr, _ = sweep(RULE, strip[[-1, 0]])

    def paint(figure: Figure) -> None:
        panels = figure.subplot_mosaic("0R;1R", width_ratios=[1.6, 1])
        for c, mean in enumerate(MEANS):  # a panel each, so that neither strip hides the other
            ax, colour = panels[str(c)], style.CLASS[c]
            ax.set(xlim=(X[0], X[-1]), ylim=(0, 0.42), xticks=[], yticks=[])
            ax.plot(X, gaussian_density(X, mean, 1), color=colour)
            style.area(ax, strip, 0, gaussian_density(strip, mean, 1), colour)
            ax.text(-3.3, 0.28, rf"$p(x \mid {c})$", color=colour)
        panels["1"].set_xticks(strip[[0, -1]], ["$t - dt$    ", "$t$"])
        panels["1"].set_xlabel("measurement $x$")
        roc = panels["R"]
        _roc_panel(roc)
        roc.set(xticks=[], yticks=[], xlim=(0.1, 0.45), ylim=(0.8, 1), xlabel="FPR", ylabel="TPR")
        roc.set_title("part of the ROC curve")
        style.line(roc, fpr, tpr[[0, 0]], style.CLASS[0], linewidth=4)
        style.line(roc, fpr[[1, 1]], tpr, style.CLASS[1], linewidth=4)
        roc.text(fpr.mean(), tpr[0] - 0.01, r"$p(t \mid 0)\,dt$", color=style.CLASS[0], ha="center", va="top")
        roc.text(fpr[1] + 0.01, tpr.mean(), r"$p(t \mid 1)\,dt$", color=style.CLASS[1], va="center")

    name = "A narrow strip under the two densities; their areas are the run and the rise of a step on the ROC curve"
    return Picture(name, paint, height=2.4)


def neyman_pearson(alpha: float = 0.1) -> LiveFigure:
    """The rule with the highest TPR among those whose FPR is at most alpha."""

    def draw(axes: Any, alpha: float) -> Markup:
        densities, roc = axes
        t = neyman_pearson_threshold(RULE, alpha)
        tpr, right = sweep(RULE, np.array([t])).tpr[0], np.linspace(t, X[-1], 80)
        for mean, colour in (MEANS[1], style.tint(style.CLASS[1])), (MEANS[0], bells.ERROR_FILL):
            style.area(densities, right, 0, gaussian_density(right, mean, 1), colour)
        style.vlines(densities, t, style.MODEL, linewidth=2)
        style.area(roc, [0, alpha], 0, 1, style.MODEL, alpha=0.15)
        dot(roc, alpha, tpr)
        handle(roc, x="alpha")
        ratio = gaussian_density(t, MEANS[1], 1) / gaussian_density(t, MEANS[0], 1)
        return Markup(
            "With an FPR (the pink area) of at most {}, the highest TPR is <b>{}</b>.<br> "
            "The threshold is t = {}, where the likelihood ratio is s = {:.2f}."
        ).format(percent(alpha), percent(tpr), signed(t), ratio)

    return LiveFigure(
        "Two densities with the false alarms shaded, beside the ROC curve with the allowed false positive rates",
        _panels,
        draw,
        {"alpha": Slider("limit α", alpha, 0.01, 0.5, 0.01)},
        ahead=True,
    )


def _roc_panel(ax: Axes) -> None:
    roc_axes(ax)
    fpr, tpr, _ = sweep(RULE, X)
    ax.plot(fpr, tpr, color=style.INK, zorder=style.FRONT)


def _panels(figure: Figure) -> Any:
    """The class-conditional densities, and their ROC curve."""
    densities, roc = figure.subplots(1, 2, width_ratios=[1.6, 1])
    densities.set(xlim=(X[0], X[-1]), ylim=(0, 0.42), yticks=[], xlabel="measurement $x$")
    bells.draw_curves(densities, X, np.array([gaussian_density(X, mean, 1) for mean in MEANS]), zorder=style.FRONT)
    key(densities, bells.named_curves(r"$p(x \mid 0)$", r"$p(x \mid 1)$"))
    _roc_panel(roc)
    return densities, roc
