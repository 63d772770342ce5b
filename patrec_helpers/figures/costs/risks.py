"""Conditional risk, "don't know" and a changed prior, on two Gaussian classes whose truth is known."""

import math
from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np
from markupsafe import Markup
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ... import bayes_rule, cost_threshold, interval_rule, shift_prior, style
from ..._maths.bayes_1d import Decision
from ..._maths.risks import conditional_risks, rejected_posteriors
from ...exercises import costs as exercises
from ...live import LiveFigure, Picture, Slider, handle
from .._parts import bells
from .._parts.labels import key, stamp
from .._parts.marks import dot, ring
from .._parts.words import percent, signed

POSTERIOR = r"posterior $p = P(1 \mid x)$"
BANDS = (0, None, 1)  # the decisions, as the posterior rises
LOWEST = style.tint(style.MODEL, 0.4)
RISKS = ("risk of deciding 0", "risk of deciding 1")


def risk_lines(miss: float = 4.0, false_alarm: float = 1.0) -> LiveFigure:
    """The risk of each decision is a line. Where the lines cross, the posterior gives the threshold on x."""
    x = np.linspace(-2, 4, 121)

    def backdrop(figure: Figure) -> Any:
        left, right = figure.subplots(1, 2)
        left.set(xlim=(0, 1), ylim=(0, 5.1), xlabel=POSTERIOR, ylabel="conditional risk")
        key(left, bells.named_curves(*RISKS))
        right.set(xlim=(-2, 4), ylim=(0, 1.02), xlabel="measurement $x$", ylabel=POSTERIOR)
        right.plot(x, bayes_rule(0, 1, 2, 1).posterior(x), color=style.INK, zorder=style.FRONT)
        right.text(-1.9, 1.05, "decide 0", color=style.CLASS[0])
        right.text(3.9, 1.05, "decide 1", color=style.CLASS[1], ha="right")
        return left, right

    def draw(axes: Any, miss: float, false_alarm: float) -> Markup:
        left, right = axes
        costs = [[0, false_alarm], [miss, 0]]
        level, rule = cost_threshold(costs), bayes_rule(0, 1, 2, 1, costs=costs)
        (t,) = rule.thresholds
        _draw_risks(left, false_alarm, miss)
        _cost_handles(left, 0.9)
        style.vlines(left, level)
        stamp(left, [(level + (0.05 if level < 0.5 else -0.05), 4.8, "$p^*$")])
        for c, end in enumerate((-2, 4)):
            style.area(right, [end, t], 0, 1.02, style.tint(style.CLASS[c], 0.15))
        style.line(right, [-2, t, t], [level, level, 0], linewidth=1.6)
        dot(right, t, level, style.INK)
        return Markup(
            "The risks are equal at <b>p* = {:.3f}</b>. The running example's posterior reaches that at x = {}.<br> "
            "The rule's expected cost, the Bayes risk, is {:.3f}. Its error rate is {}."
        ).format(level, signed(t), rule.risk, percent(rule.error))

    return LiveFigure(
        "The risks of the two decisions as crossing lines, beside the posterior curve cut at their crossing",
        backdrop,
        draw,
        {"miss": _cost("miss c₁₀", miss), "false_alarm": _cost("false alarm c₀₁", false_alarm)},
        ahead=True,
    )


def reject_band(price: float = 0.2, mu1: float = 2.0) -> LiveFigure:
    """Chow's rule when either mistake costs 1: the band of "don't know", and the errors that it takes away."""
    slider = Slider("price r", price, 0.02, 0.6, 0.02)

    @cache
    def outcomes(mu1: float) -> np.ndarray:
        """A column for each price: the two edges of the band, the share rejected, and the share wrong."""
        rules = [bayes_rule(0, 1, mu1, 1, reject_cost=price) for price in slider.values]
        return np.array([(*rule.thresholds[[0, -1]], rule.reject_rate, rule.error) for rule in rules]).T

    def backdrop(figure: Figure) -> Any:
        risks, densities, curve = figure.subplots(1, 3, width_ratios=[1, 1.7, 1])
        risks.set(xlim=(0, 1), ylim=(-bells.STRIP, 1.04), xticks=[0, 0.5, 1], yticks=[0, 0.5, 1])
        risks.set(xlabel="posterior $p$", ylabel="conditional risk")
        key(risks, bells.named_curves(*RISKS), ncols=1, labelspacing=0.2)
        bells.density_axes(densities, -3.5, 6)
        densities.set(xlabel="measurement $x$")
        key(densities, {"“don't know” (?)": bells.UNSURE_FILL, "wrong": bells.ERROR_FILL})
        curve.set(xlim=(0, 1), ylim=(0, 0.32), xlabel="rejected", ylabel="decided and wrong")
        curve.set(xticks=[0, 0.5, 1], yticks=[0, 0.1, 0.2, 0.3], title="error–reject curve")
        for axis in curve.xaxis, curve.yaxis:
            axis.set_major_formatter("{x:.0%}")
        return risks, densities, curve

    def draw(axes: Any, price: float, mu1: float) -> Markup:
        risks, densities, curve = axes
        rule = bayes_rule(0, 1, mu1, 1, reject_cost=price)
        _draw_risks(risks, 1, 1, price)
        edges = [0, *rejected_posteriors(1, 1, price), 1]
        bells.draw_strip(risks, edges, BANDS)
        bells.name_strip(risks, edges, BANDS, least=0.07)
        peak = bells.draw_rule(densities, rule)
        bells.name_decisions(densities, rule)
        *band_edges, rejected, wrong = outcomes(mu1)
        style.line(curve, [1, *rejected], [0, *wrong])  # at a price of 0, all is rejected
        dot(curve, rule.reject_rate, rule.error)
        handle(risks, y="price", colour=style.UNSURE)
        bells.mean_handle(densities, rule, 1, peak)
        for edge, height in zip(band_edges, (0.65, 0.35), strict=True):  # apart, even when the band closes
            handle(densities, edge, height, control="price", colour=style.INK)
        handle(curve, rejected, wrong, control="price")
        band = Markup("“Don't know” is never cheaper than a guess, so nothing is rejected.")
        if None in rule.decisions:
            band = Markup("“Don't know” for x from {} to {}: <b>{}</b> of the records.").format(
                *map(signed, rule.thresholds), percent(rule.reject_rate)
            )
        return Markup("{}<br> Wrong: <b>{}</b> of all records, {} of those decided. Expected cost {:.3f}.").format(
            band, percent(rule.error), percent(rule.error / (1 - rule.reject_rate)), rule.risk
        )

    return LiveFigure(
        "Three risks as lines, the band of measurements that is rejected, and the error–reject curve",
        backdrop,
        draw,
        {"price": slider, "mu1": Slider("µ₁", mu1, 1, 3.5, 0.1)},
        ahead=True,
    )


def your_rule(function: Any, price: float = 0.6, miss: float = 4.0, false_alarm: float = 1.5) -> LiveFigure:
    """The decisions of the student's reject rule, in a strip below the right ones."""
    edges = np.linspace(0, 1, 201)
    p = (edges[1:] + edges[:-1]) / 2 + 1e-4  # off the round numbers, where rounding would settle the ties

    def backdrop(figure: Figure) -> Axes:
        ax = figure.subplots()
        ax.set(xlim=(0, 1), ylim=(-0.75, 3), xlabel=POSTERIOR, ylabel="conditional risk")
        ax.set_yticks([-0.58, -0.22, 0, 1, 2, 3], ["yours", "reference", "", "1", "2", "3"])
        ax.get_yticklabels()[0].set(color=style.YOURS, fontweight="bold")
        key(ax, bells.named_curves(*RISKS) | {"“don't know”": style.UNSURE})
        return ax

    def draw(ax: Axes, price: float, miss: float, false_alarm: float) -> str:
        case = (p.tolist(), [[0, false_alarm], [miss, 0]], price)
        right = exercises.decide_or_reject.reference(*case)
        found, status = exercises.decide_or_reject.attempt(function, *case)
        _draw_risks(ax, false_alarm, miss, price)
        _cost_handles(ax, 0.6)  # the lines' ends can be above the picture
        handle(ax, y="price", colour=style.UNSURE)
        _strip(ax, edges, right, -0.36)
        if found is None:
            return status
        _strip(ax, edges, found, -0.72)
        return (
            f"{status} It matches at {sum(a == b for a, b in zip(found, right, strict=True))} of {len(p)} values of p."
        )

    return LiveFigure(
        "The three risks, with the cheapest decision at each posterior and the decision of your function",
        backdrop,
        draw,
        {
            "price": Slider("price r", price, 0.1, 2.5, 0.1),
            "miss": _cost("miss c₁₀", miss),
            "false_alarm": _cost("false alarm c₀₁", false_alarm),
        },
    )


def new_prior(prior1: float = 0.1) -> LiveFigure:
    """A model made for π₁ = 0.5 meets another prior. A false alarm costs 1 and a miss 4."""
    costs, p = [[0, 1], [4, 0]], np.linspace(0, 1, 201)
    old = bayes_rule(0, 1, 2, 1, 0.5, costs=costs)

    def risks(prior1: float) -> tuple[float, float]:
        outdated = interval_rule(0, 1, 2, 1, prior1, old.thresholds, old.decisions, costs=costs)
        return outdated.risk, bayes_rule(0, 1, 2, 1, prior1, costs=costs).risk

    slider = Slider("new π₁", prior1, 0.02, 0.98, 0.02)
    outdated_costs = [risks(prior1)[0] for prior1 in slider.values]

    def backdrop(figure: Figure) -> Any:
        left, right = figure.subplots(1, 2, width_ratios=[1, 1.5])
        left.set(xlim=(0, 1), ylim=(0, 1.01), xlabel="the old model's forecast", ylabel="frequency of class 1 now")
        left.plot([0, 1], [0, 1], color=style.GUIDE, linewidth=1.5)
        right.set(xlim=(0, 1), ylim=(0, 0.45), xlabel=r"the new prior $\pi_1$", ylabel="expected cost")
        outdated, corrected = np.transpose([risks(prior1) for prior1 in p[::2]])
        style.area(right, p[::2], corrected, outdated, style.EXCESS)
        right.plot(p[::2], outdated, color=style.MODEL)
        right.plot(p[::2], corrected, color=style.INK, linestyle="--")
        right.text(0.22, 0.355, "old model, unchanged", color=style.MODEL)
        right.text(0.47, 0.12, "corrected for the new prior", ha="center")
        return left, right

    def draw(axes: Any, prior1: float) -> Markup:
        left, right = axes
        outdated, corrected = risks(prior1)
        style.line(left, p, shift_prior(p, 0.5, prior1), style.MODEL)
        dot(left, 0.5, prior1)
        ring(right, prior1, corrected)
        dot(right, prior1, outdated)
        handle(left, 0.5, "prior1")
        handle(right, "prior1", outdated_costs)
        return Markup(
            "Of the records that the old model gives 0.50, a share of {:.2f} is now in class 1.<br> "
            "Its expected cost is <b>{:.3f}</b>. Corrected, it would be <b>{:.3f}</b>."
        ).format(prior1, outdated, corrected)

    return LiveFigure(
        "The reliability curve of a model whose prior is out of date, and its cost with and without correction",
        backdrop,
        draw,
        {"prior1": slider},
        ahead=True,
    )


def minimax() -> Picture:
    """The cost of an unchanged rule is a line over the prior. A false alarm costs 1 and a miss 4."""
    costs, priors = [[0, 1], [4, 0]], np.linspace(0, 1, 501)
    best = [bayes_rule(0, 1, 2, 1, prior1, costs=costs) for prior1 in priors]
    rules = {
        "best for $\\pi_1 = 0.7$": (best[350], style.RIVAL),
        "minimax": (max(best, key=lambda rule: rule.risk), style.MODEL),
    }

    def paint(figure: Figure) -> None:
        ax = figure.subplots()
        ax.set(xlim=(0, 1), ylim=(0, 0.62), xlabel=r"the prior $\pi_1$", ylabel="expected cost")
        ax.plot(priors, [rule.risk for rule in best], color=style.INK, linestyle="--", label="the Bayes risk")
        for name, (rule, colour) in rules.items():
            ends = [interval_rule(0, 1, 2, 1, end, rule.thresholds, rule.decisions, costs=costs).risk for end in (0, 1)]
            ax.plot([0, 1], ends, color=colour, label=name)
        ax.legend(loc="center left", bbox_to_anchor=(1, 0.5))

    return Picture("Each rule's cost is a line over the prior, and the minimax rule's is horizontal", paint, height=2.2)


def _cost(label: str, value: float) -> Slider:
    return Slider(label, value, 0.5, 5, 0.1)


def _draw_risks(ax: Axes, false_alarm: float, miss: float, price: float = math.inf) -> None:
    """The conditional risks as lines over the posterior, with the lowest marked. An area here would not be a cost."""
    low, high = rejected_posteriors(false_alarm, miss, price)
    lines = conditional_risks([0, low, high, 1], false_alarm, miss)
    top = lines[0, 1]
    style.line(ax, [0, low, high, 1], [0, top, top, 0], LOWEST, linewidth=10, solid_capstyle="butt")
    bells.draw_curves(ax, [0, 1], lines[:, [0, -1]])
    if price < math.inf:
        style.line(ax, [0, 1], [price, price], style.UNSURE, linewidth=2.6)


def _cost_handles(ax: Axes, share: float) -> None:
    """Let the reader tilt each line of risk, at the point where it has risen to this share of its cost."""
    handle(ax, share, lambda miss: share * miss, control="miss", colour=style.CLASS[0])
    handle(ax, 1 - share, lambda false_alarm: share * false_alarm, control="false_alarm", colour=style.CLASS[1])


def _strip(ax: Axes, edges: np.ndarray, decisions: Sequence[Decision], bottom: float) -> None:
    """Colour each cell by its decision. Anything that is not a decision leaves a gap."""
    for decision, colour in bells.DECISION_COLOUR.items():
        made = np.repeat([own == decision for own in decisions], 2)
        style.area(ax, np.repeat(edges, 2)[1:-1], bottom, bottom + 0.28 * made, style.tint(colour, 0.7))
