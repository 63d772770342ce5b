"""Lesson 00: a first live figure."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from .. import bayes_rule, gaussian_density, style
from ..live import LiveFigure, Slider, handle


def overlap(mu1: float = 2.0) -> LiveFigure:
    """Two classes of the same spread, and the mistakes that their overlap forces."""
    x = np.linspace(-4, 9, 521)
    blue = gaussian_density(x, 0, 1) / 2

    def backdrop(figure: Figure) -> Axes:
        ax = figure.subplots()
        ax.set(xlim=(-4, 9), ylim=(0, 0.25), yticks=[], xlabel="measurement $x$", ylabel="density × ½")
        ax.plot(x, blue, color=style.CLASS[0], zorder=style.FRONT)
        ax.text(-0.15, 0.21, "class 0", color=style.CLASS[0], ha="right")
        return ax

    def draw(ax: Axes, mu1: float) -> str:
        orange = gaussian_density(x, mu1, 1) / 2
        rule = bayes_rule(0, 1, mu1, 1)
        style.area(ax, x, 0, np.minimum(blue, orange), style.ERROR, alpha=0.6)
        style.line(ax, x, orange, style.CLASS[1], linestyle=(0, (5, 1.2)), zorder=style.FRONT)
        style.vlines(ax, rule.thresholds)
        for threshold in rule.thresholds:
            ax.text(threshold + 0.1, 0.235, "threshold", color=style.INK)
        ax.text(mu1 + 0.35, 0.21, "class 1", color=style.CLASS[1])
        handle(ax, "mu1", blue.max(), colour=style.CLASS[1])
        if mu1 == 0:
            return f"The classes look exactly alike. Every classifier is wrong {rule.error:.1%} of the time."
        return (
            f"The best classifier decides class 1 to the right of x = {rule.thresholds[0]:.2f}. "
            f"It is still wrong {rule.error:.1%} of the time: that is the shaded area."
        )

    return LiveFigure(
        "Two Gaussian curves, one for each class, with their overlap shaded and a threshold between them",
        backdrop,
        draw,
        {"mu1": Slider("µ₁", mu1, 0, 6, 0.1)},
        ahead=True,
    )
