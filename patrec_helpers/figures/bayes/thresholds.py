"""Any two Gaussian classes: one threshold, two or none, and the area of the error."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from markupsafe import Markup
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from scipy.special import logit

from ... import BayesRule, bayes_rule, gaussian_density, style
from ...exercises import bayes as exercises
from ...live import Control, LiveFigure, Slider, handle
from .._parts import bells
from .._parts.labels import key
from .._parts.marks import dot
from .._parts.words import percent
from ._common import describe, places, prior_slider

VIEW = (-6, 8)  # The part of the line that the five-slider figures show.
CASES = {
    "Equal σ and π": (2, 0, 1, 1, 0.5),
    "Rare class 1": (2, 0, 1, 1, 0.2),
    "Past the mean": (1, 0, 1, 1, 0.25),
    "Unequal σ": (1.5, 0, 1, 2.5, 0.5),
    "Same means": (0, 0, 1, 3, 0.5),
    "No threshold": (0.5, 0, 2, 1, 0.2),
}
PARAMETERS = ("mu1", "mu0", "sigma0", "sigma1", "prior1")
PRESETS = {label: dict(zip(PARAMETERS, values, strict=True)) for label, values in CASES.items()}


def two_or_none(prior1: float = 0.5) -> LiveFigure:
    """A narrow class inside a wide one: the log-odds are a parabola, which the prior lifts and lowers."""
    x, vertex = np.linspace(-3, 5, 161), 4 / 3
    even_top = logit(bayes_rule(0, 2, 1, 1).posterior(vertex))  # with equal priors

    def backdrop(figure: Figure) -> Any:
        left, right = figure.subplots(1, 2, width_ratios=[3, 2])
        bells.density_axes(left, -6, 6)
        left.set(xlabel="$x$")
        key(left, bells.named_curves(*bells.WEIGHTED) | {"error": bells.ERROR_FILL})
        right.set(xlim=(-3, 5), ylim=(-4, 4), xlabel="$x$", ylabel="log-odds of class 1")
        for c, top in enumerate((-4, 4)):
            right.axhspan(0, top, color=style.tint(style.CLASS[c], 0.12))
            right.text(1.3, 0.87 * top, f"decide {c}", color=style.CLASS[c], ha="center", va="center")
        return left, right

    def draw(axes: Any, prior1: float) -> Markup:
        left, right = axes
        rule = bayes_rule(0, 2, 1, 1, prior1)
        bells.draw_rule(left, rule)
        bells.name_decisions(left, rule)
        style.line(right, x, logit(rule.posterior(x)))
        dot(right, rule.thresholds, 0 * rule.thresholds, style.INK)
        handle(right, vertex, lambda prior1: even_top + logit(prior1), control="prior1", colour=style.INK)
        return describe(left, rule)

    return LiveFigure(
        "A narrow class inside a wide one, beside the parabola of the log-odds, which crosses zero twice or never",
        backdrop,
        draw,
        {"prior1": Slider("π₁", prior1, 0.1, 0.8, 0.01)},
        ahead=True,
    )


def error_area(
    mu1: float = 2.0, mu0: float = 0.0, sigma0: float = 1.0, sigma1: float = 1.0, prior1: float = 0.5
) -> LiveFigure:
    """Any two Gaussian classes, with the Bayes thresholds and the Bayes error."""

    def draw(ax: Axes, **values: float) -> Markup:
        rule = _bayes(values)
        _draw_classes(ax, rule)
        ax.text(VIEW[1], 1.055, f"R = {percent(rule.error)}", color=style.ERROR, size=16, weight="bold", ha="right")
        return describe(ax, rule)

    return LiveFigure(
        "Two weighted Gaussian densities with the Bayes thresholds. The shaded overlap is the Bayes error",
        _wide_panel,
        draw,
        _five_sliders(mu1, mu0, sigma0, sigma1, prior1),
        presets=PRESETS,
        ahead=True,
    )


def your_thresholds(
    function: Any, mu1: float = 1.5, mu0: float = 0.0, sigma0: float = 1.0, sigma1: float = 2.5, prior1: float = 0.5
) -> LiveFigure:
    """The thresholds that the student's function finds, drawn over the right ones."""

    def draw(ax: Axes, **values: float) -> Markup:
        rule = _bayes(values)
        _draw_classes(ax, rule)
        found, status = exercises.thresholds.attempt(
            function, rule.mu0, rule.sigma0, rule.mu1, rule.sigma1, rule.prior1
        )
        if found is not None:
            shown = [t for t in found if VIEW[0] <= t <= VIEW[1]]
            style.vlines(ax, shown, style.YOURS, linewidth=6, linestyle=(0, (1, 1)), zorder=1.9)
            bells.point_to_thresholds(ax, found, "yours", style.YOURS, height=0.8)
            status += f" Yours, in dotted gold: {places(ax, found)}."
        return Markup("The Bayes thresholds, in black: {}.<br> {}").format(places(ax, rule.thresholds), status)

    return LiveFigure(
        "Two weighted Gaussian densities, with the Bayes thresholds and those that your function finds",
        _wide_panel,
        draw,
        _five_sliders(mu1, mu0, sigma0, sigma1, prior1),
        presets=PRESETS,
        height=3.2,
    )


def _five_sliders(mu1: float, mu0: float, sigma0: float, sigma1: float, prior1: float) -> dict[str, Control]:
    return {
        "mu1": Slider("µ₁", mu1, -3, 5, 0.1),
        "mu0": Slider("µ₀", mu0, -3, 5, 0.1),
        "sigma0": Slider("σ₀", sigma0, 0.5, 3, 0.1),
        "sigma1": Slider("σ₁", sigma1, 0.5, 3, 0.1),
        "prior1": prior_slider(prior1),
    }


def _bayes(values: Mapping[str, float]) -> BayesRule:
    return bayes_rule(values["mu0"], values["sigma0"], values["mu1"], values["sigma1"], values["prior1"])


def _draw_classes(ax: Axes, rule: BayesRule) -> None:
    """The rule, with a dotted line and a handle for each mean and each spread."""
    peak = bells.draw_rule(ax, rule)
    bells.name_decisions(ax, rule)
    for c, mu in enumerate((rule.mu0, rule.mu1)):
        top = bells.mean_handle(ax, rule, c, peak)
        tip = {"marker": style.MARKER[c], "markevery": [1], "markersize": 10, "markeredgecolor": "white"}
        style.line(ax, [mu, mu], [0, top], style.CLASS[c], linewidth=1.6, linestyle=":", **tip)
        _draw_spread(ax, rule, c)


def _draw_spread(ax: Axes, rule: BayesRule, c: int) -> None:
    """An arm of length σ from the mean to the curve: to the left for class 0, and to the right for class 1."""
    mu, side = (rule.mu0, rule.mu1)[c], 2 * c - 1
    sigmas, priors = (rule.sigma0, rule.sigma1), (1 - rule.prior1, rule.prior1)
    unit_top, unit_side = gaussian_density([0, 1], 0, 1)
    least_peak = max(bells.USUAL_PEAK, priors[1 - c] * unit_top / sigmas[1 - c])

    def height(sigma: Any) -> Any:  # a narrow curve changes the scale of the picture
        return priors[c] * unit_side / sigma / np.maximum(least_peak, priors[c] * unit_top / sigma)

    style.line(ax, [mu, mu + side * sigmas[c]], [height(sigmas[c])] * 2, style.CLASS[c], linewidth=1.6, linestyle=":")
    handle(ax, lambda sigma: mu + side * sigma, height, control=f"sigma{c}", colour=style.CLASS[c])


def _wide_panel(figure: Figure) -> Axes:
    ax = figure.subplots()
    bells.density_axes(ax, *VIEW)
    ax.set(xlabel="measurement $x$")
    key(ax, bells.named_curves(*bells.WEIGHTED) | {"Bayes error": bells.ERROR_FILL})
    return ax
