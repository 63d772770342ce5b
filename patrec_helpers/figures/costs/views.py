"""One threshold, seen in four ways. In each view, the pale pink vanishes at the best threshold."""

from typing import Any

import numpy as np
from markupsafe import Markup
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ... import BayesRule, bayes_rule, cost_threshold, interval_rule, style
from ..._maths.risks import Sweep, equal_cost_slope, sweep, weighted_densities
from ...live import LiveFigure, Slider, Steps, handle
from .._parts import bells
from .._parts.labels import key, stamp
from .._parts.marks import dot, ring
from .._parts.roc import roc_axes
from .._parts.words import signed, way_to

LOW, HIGH, STEP = -3, 5, 0.05  # of the threshold
TOP_COST = 1.05
MISS_COSTS = (0.25, 0.5, 1, 2, 3, 4, 5, 6, 8, 10, 15, 20)
X = np.linspace(LOW, HIGH, 81)
BEST_LINE: dict[str, Any] = {"linewidth": 1.2, "linestyle": "--"}

Views = tuple[Axes, Axes, Axes, Axes]


def four_views(t: float = 1.4, miss: float = 4, prior1: float = 0.5, mu1: float = 2.0) -> LiveFigure:
    """The error area, the posterior, the expected cost and the ROC point of one threshold. A false alarm costs 1."""
    slider = Slider("t", t, LOW, HIGH, STEP)
    ts = np.array(slider.values)

    def draw(axes: Views, t: float, miss: float, prior1: float, mu1: float) -> Markup:
        area, posterior, cost, roc = axes
        costs = np.array([[0, 1], [miss, 0]])
        best = bayes_rule(0, 1, mu1, 1, prior1, costs=costs)
        yours = interval_rule(0, 1, mu1, 1, prior1, [t], [0, 1], costs=costs)
        curve, (t_best,) = sweep(best, X), best.thresholds

        peak = bells.draw_rule(area, yours, best=False, peak=0)
        bells.point_to_thresholds(area, [t_best], "best")
        _posterior_view(posterior, yours, best)
        _cost_view(cost, yours, best, curve)
        _roc_view(roc, yours, best, curve)
        stops = sweep(best, ts)
        bells.mean_handle(area, yours, 1, peak)
        handle(area, "t", 0.45)  # below the handle of the mean
        handle(posterior, "t", best.posterior(ts))
        handle(cost, "t", np.minimum(stops.risk, TOP_COST))
        handle(roc, stops.fpr, stops.tpr, control="t")
        if LOW <= t_best <= HIGH:
            heights = weighted_densities(best, t_best)[0] / peak, cost_threshold(costs), best.risk
            for ax, height in zip((area, posterior, cost), heights, strict=True):
                style.vlines(ax, t_best, **BEST_LINE)
                ring(ax, t_best, height)
        return _readout(yours, best, way_to(t_best, t, slider.values))

    return LiveFigure(
        "One threshold in four linked views: error area, posterior, expected cost, and ROC point with equal-cost line",
        _backdrop,
        draw,
        {
            "t": slider,
            "miss": Steps("cost of a miss", miss, MISS_COSTS),
            "prior1": Slider("π₁", prior1, 0.05, 0.95, 0.05),
            "mu1": Slider("µ₁", mu1, 0.5, 4, 0.1),
        },
        presets={
            "Equal costs": {"t": 1, "miss": 1, "prior1": 0.5, "mu1": 2},
            "Costly misses": {"t": 0.3, "miss": 4, "prior1": 0.5, "mu1": 2},
            "Costly but rare": {"t": 1, "miss": 4, "prior1": 0.2, "mu1": 2},
        },
        height=4.2,
        ahead=True,
    )


def _backdrop(figure: Figure) -> Views:
    figure.set_layout_engine("none")
    area = figure.add_axes((0.17, 0.595, 0.44, 0.315))
    posterior = figure.add_axes((0.17, 0.375, 0.44, 0.19))
    cost = figure.add_axes((0.17, 0.125, 0.44, 0.21))
    roc = figure.add_axes((0.685, 0.125, 0.3, 0.3 * 10 / 4.2))
    bells.density_axes(area, LOW, HIGH)
    curves = (r"$c_{01}\,\pi_0\,p(x \mid 0)$", r"$c_{10}\,\pi_1\,p(x \mid 1)$")
    key(area, bells.named_curves(*curves) | bells.PARTS_OF_ERROR, bbox_to_anchor=(-0.37, 1))
    area.set(xticks=[], ylim=(-bells.STRIP, 1.16))  # room for the handle of the mean
    area.spines["bottom"].set_visible(False)
    posterior.set(xlim=(LOW, HIGH), ylim=(-0.03, 1.03), yticks=[0, 1], xticks=[])
    cost.set(xlim=(LOW, HIGH), ylim=(0, TOP_COST), yticks=[0, 0.5, 1], xlabel="measurement $x$, threshold $t$")
    cost.yaxis.set_major_formatter("{x:g}")
    roc_axes(roc)
    style.line(roc, [], [], style.MODEL, linewidth=1.8, label="equal cost")
    dot(roc, [], [], label="your $t$")
    ring(roc, [], [], label="best $t$")
    roc.legend(loc="lower right", fontsize=12, handlelength=1.4, borderaxespad=0.2)

    def caption(left: float, top: float, name: str, sign: str) -> None:
        figure.text(left, top, name, fontweight="bold", fontsize=12.5, va="top")
        figure.text(left, top - 0.056, sign, color="#444444", fontsize=11.5, va="top")

    caption(0.008, 0.87, "1  Error area", "best where the\ncurves cross")
    caption(0.008, 0.56, "2  Posterior", "best where it\nequals $p^*$")
    caption(0.008, 0.325, "3  Cost", "best where it\nis lowest")
    caption(0.685, 0.975, "4  ROC curve", "best where the line just touches it")
    return area, posterior, cost, roc


def _posterior_view(ax: Axes, yours: BayesRule, best: BayesRule) -> None:
    (t,), (t_best,), level = yours.thresholds, best.thresholds, cost_threshold(best.costs)
    between = np.linspace(t, np.clip(t_best, LOW, HIGH), 40)
    style.area(ax, between, level, yours.posterior(between), style.EXCESS)
    style.line(ax, [LOW, HIGH], [level, level], **BEST_LINE)
    style.line(ax, X, yours.posterior(X))
    style.vlines(ax, t, style.MODEL, linewidth=2)
    dot(ax, t, yours.posterior(t))
    stamp(ax, [(LOW + 0.35, level + (0.17 if level <= 0.5 else -0.19), "$p^*$")])


def _cost_view(ax: Axes, yours: BayesRule, best: BayesRule, curve: Sweep) -> None:
    """The least cost is always below 1, but yours can be 19. A bar that is too tall ends in an arrow and its value."""
    (t,), top = yours.thresholds, min(yours.risk, TOP_COST)
    column = np.clip([t - 0.3, t + 0.3], LOW, HIGH)
    style.area(ax, column, best.risk, top, style.EXCESS)
    style.area(ax, column, 0, best.risk, bells.ERROR_FILL)
    style.line(ax, X, curve.risk)
    style.vlines(ax, t, style.MODEL, linewidth=2)
    if yours.risk > TOP_COST:
        dot(ax, t, top, marker="^", markersize=14)
        stamp(ax, [(t + (0.95 if t < HIGH - 1.5 else -0.95), 0.85 * top, f"{yours.risk:.3f}")], style.MODEL)
    else:
        dot(ax, t, top)


def _roc_view(ax: Axes, yours: BayesRule, best: BayesRule, curve: Sweep) -> None:
    fpr, tpr = np.r_[1, curve.fpr, 0], np.r_[1, curve.tpr, 0]
    (own_fpr, own_tpr), slope = yours.rates[:, 1], equal_cost_slope(yours.prior1, yours.costs[0, 1], yours.costs[1, 0])
    equal_cost = own_tpr + slope * (fpr - own_fpr)
    style.area(ax, fpr, np.minimum(equal_cost, tpr).clip(0), tpr, style.EXCESS)
    style.line(ax, fpr, tpr)
    ends = np.array([-0.1, 1.1])
    style.line(ax, ends, own_tpr + slope * (ends - own_fpr), style.MODEL, linewidth=1.8)
    ring(ax, *best.rates[:, 1])
    dot(ax, own_fpr, own_tpr)


def _readout(yours: BayesRule, best: BayesRule, way: str | None) -> Markup:
    (t,), (t_best,) = yours.thresholds, best.thresholds
    if way:
        advice = f"Move t to the {way}."
    elif abs(t - t_best) <= STEP / 2:
        advice = "All four views agree: stay here."
    else:
        advice = "The slider goes no further: stay here."
    return Markup(
        "Expected cost <b>{:.3f}</b>{}, with FPR {:.2f} and TPR {:.2f}. The Bayes risk is {:.3f}, at t = {} ({}).<br> "
        "The posterior at your t is {:.2f}, against p* = {:.2f}. <b>{}</b>"
    ).format(
        yours.risk,
        " (above view 3)" if yours.risk > TOP_COST else "",
        *yours.rates[:, 1],
        best.risk,
        signed(t_best),
        "the rings" if LOW <= t_best <= HIGH else "off the picture",
        yours.posterior(t),
        cost_threshold(best.costs),
        advice,
    )
