"""From one Gaussian density to the posterior, and to the best threshold."""

from typing import Any

import numpy as np
from markupsafe import Markup
from matplotlib.figure import Figure
from scipy.special import ndtr

from ... import bayes_rule, gaussian_density, interval_rule, style
from ..._maths.risks import sweep, weighted_densities
from ...live import LiveFigure, Slider, handle
from .._parts import bells
from .._parts.labels import key
from .._parts.marks import dot
from .._parts.words import signed, way_to
from ._common import off_picture, prior_slider


def bell(t: float = -1.0, mu: float = 0.0, sigma: float = 1.0) -> LiveFigure:
    """One Gaussian density, and the probability of falling below t."""
    x, unit_top, unit_side = np.linspace(-6, 6, 241), gaussian_density(0, 0, 1), gaussian_density(1, 0, 1)

    def backdrop(figure: Figure) -> Any:
        left, right = figure.subplots(1, 2, width_ratios=[3, 2])
        left.set(xlim=(-6, 6), ylim=(0, 0.6), xlabel="$x$", ylabel="density", title="The area below $t$ …")
        right.set(xlim=(-4, 4), ylim=(0, 1.03), xlabel=r"$z = (t - \mu)\,/\,\sigma$", title=r"… is $\Phi(z)$")
        right.plot(x, ndtr(x), color=style.INK)
        return left, right

    def draw(axes: Any, t: float, mu: float, sigma: float) -> str:
        left, right = axes
        z, below = (t - mu) / sigma, np.linspace(-6, t, 160)
        style.area(left, below, 0, gaussian_density(below, mu, sigma), style.tint(style.MODEL, 0.4))
        style.line(left, x, gaussian_density(x, mu, sigma))
        style.vlines(left, t, style.MODEL)
        dot(right, np.clip(z, -4, 4), ndtr(z), marker="<" if z < -4 else ">" if z > 4 else "o")
        handle(left, x="t")
        handle(left, "mu", unit_top / sigma, colour=style.INK)
        handle(left, lambda s: mu + s, lambda s: unit_side / s, control="sigma", colour=style.INK)
        handle(right, lambda t: np.clip((t - mu) / sigma, -4, 4), lambda t: ndtr((t - mu) / sigma), control="t")
        cut_off = bells.worth_a_sign([ndtr((-6 - mu) / sigma)], ndtr(z))
        bells.point_to_area(left, cut_off, style.MODEL)
        return (
            f"t lies z = {signed(z)} standard deviations from the mean{' (off the picture)' if abs(z) > 4 else ''}. "
            f"The area below it is Φ(z) = {ndtr(z):.4f}.{off_picture(cut_off)}"
        )

    controls = {
        "t": Slider("t", t, -4, 4, 0.1),
        "mu": Slider("µ", mu, -2, 2, 0.1),
        "sigma": Slider("σ", sigma, 0.7, 2.5, 0.1),
    }
    return LiveFigure(
        "A Gaussian density shaded below t, beside the function Φ that gives the area",
        backdrop,
        draw,
        controls,
        ahead=True,
    )


def three_steps(prior1: float = 0.5, x: float = 1.5) -> LiveFigure:
    """Bayes' theorem from left to right: densities, weighted densities, posterior."""
    grid = np.linspace(-3.5, 5.5, 181)
    densities = np.array([gaussian_density(grid, mu, 1) for mu in (0, 2)])

    def backdrop(figure: Figure) -> Any:
        axes = figure.subplots(1, 3)
        titles = ("Likelihood\n$p(x \\mid y)$", "× prior = joint\n$\\pi_y\\,p(x \\mid y)$")
        for ax, title in zip(axes, (*titles, "÷ evidence = posterior\n$P(y \\mid x)$"), strict=True):
            ax.set(xlim=(-3.5, 5.5), ylim=(0, 0.46), xlabel="$x$", title=title, xticks=[-2, 0, 2, 4])
        axes[2].set(ylim=(0, 1.03), yticks=[0, 0.5, 1])
        axes[2].axhline(0.5, color=style.GUIDE, linewidth=1)
        bells.draw_curves(axes[0], grid, densities)
        axes[0].text(-1, 0.31, "class 0", color=style.CLASS[0], ha="right")
        axes[0].text(3, 0.31, "class 1", color=style.CLASS[1])
        return axes

    def draw(axes: Any, prior1: float, x: float) -> Markup:
        rule = bayes_rule(0, 1, 2, 1, prior1)
        likelihood, joint, p = (
            [gaussian_density(x, mu, 1) for mu in (0, 2)],
            weighted_densities(rule, x),
            rule.posterior(x),
        )
        posterior = rule.posterior(grid)
        bells.draw_curves(axes[1], grid, weighted_densities(rule, grid))
        bells.draw_curves(axes[2], grid, np.array([1 - posterior, posterior]))
        for ax, heights in zip(axes, np.array([likelihood, joint, [1 - p, p]]), strict=True):
            style.vlines(ax, x, style.UNSURE, linewidth=1)
            style.points(ax, [(x, height) for height in heights], [0, 1], markersize=10)
            handle(ax, x="x", colour=style.UNSURE)
        handle(axes[1], 2, lambda prior1: prior1 * densities[1].max(), control="prior1", colour=style.CLASS[1])
        return Markup(
            "At x = {}, classes 0 and 1 have likelihoods {:.3f} and {:.3f}, joints {:.3f} and {:.3f}, "
            "<b>posteriors {:.3f} and {:.3f}</b>.<br> The joints cross, and the posteriors pass ½, at x = {}."
        ).format(signed(x), *likelihood, *joint, 1 - p, p, signed(rule.thresholds[0]))

    return LiveFigure(
        "Three panels: two class-conditional densities, the same weighted by the priors, and the two posteriors",
        backdrop,
        draw,
        {"prior1": prior_slider(prior1), "x": Slider("x", x, -2, 4, 0.1)},
        ahead=True,
    )


def beat_bayes(t: float = 2.2, prior1: float = 0.5) -> LiveFigure:
    """A threshold of your own: its error is the overlap, which no rule avoids, plus an excess."""
    slider = Slider("your t", t, -2, 4, 0.05)
    ts = np.array(slider.values)

    def backdrop(figure: Figure) -> Any:
        left, right = figure.subplots(1, 2, width_ratios=[2.1, 1])
        bells.density_axes(left, -3.5, 5.5)
        left.set(xlabel="$x$")
        key(left, bells.named_curves(*bells.WEIGHTED) | bells.PARTS_OF_ERROR)
        right.set(xlim=(-2, 4), ylim=(0, 0.8), xlabel="your threshold $t$", ylabel="error")
        right.yaxis.set_major_formatter("{x:.0%}")
        return left, right

    def draw(axes: Any, t: float, prior1: float) -> Markup:
        left, right = axes
        best, yours = bayes_rule(0, 1, 2, 1, prior1), interval_rule(0, 1, 2, 1, prior1, [t], [0, 1])
        bells.draw_rule(left, yours, best=False)
        bells.name_decisions(left, yours)
        errors = sweep(best, ts).risk
        style.area(right, [-2, 4], 0, best.error, bells.ERROR_FILL)
        style.area(right, ts, best.error, errors, style.EXCESS)
        style.line(right, ts, errors)
        dot(right, t, yours.error)
        handle(left, x="t")
        handle(right, ts, errors, control="t")
        excess = max(yours.error - best.error, 0)
        if excess < 0.00005:
            verdict = "You have matched the Bayes error, to two decimals. No classifier does better."
        elif way := way_to(best.thresholds[0], t, slider.values):
            verdict = f"Move t to the {way} to reduce the avoidable error."
        else:
            verdict = "You have matched the Bayes error as nearly as the slider's steps allow."
        return Markup("Your error is <b>{:.2%}</b>: the Bayes error of {:.2%}, plus {:.2%} that t adds.<br> {}").format(
            yours.error, best.error, excess, verdict
        )

    return LiveFigure(
        "The error of a movable threshold, split into the unavoidable overlap and the part that the threshold adds",
        backdrop,
        draw,
        {"t": slider, "prior1": Slider("π₁", prior1, 0.2, 0.8, 0.05)},
        ahead=True,
    )
