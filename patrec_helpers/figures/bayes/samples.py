"""The Bayes error beside errors that are counted: those of kNN, and those on real penguins."""

from collections.abc import Sequence

import numpy as np
from markupsafe import Markup
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ... import bayes_rule, datasets, style
from ..._maths.risks import cover_hart_bound, weighted_densities
from ...live import Choice, LiveFigure, Picture
from .._parts import bells
from .._parts.labels import key
from ._common import describe, prior_slider

MEASUREMENTS = {
    "bill length (mm)": "bill_length_mm",
    "flipper length (mm)": "flipper_length_mm",
    "bill depth (mm)": "bill_depth_mm",
    "body mass (g)": "body_mass_g",
}


def knn_limits(sizes: Sequence[int], one: Sequence[float], growing: Sequence[float], bayes_error: float) -> Picture:
    """The test errors of 1-NN and of kNN with a growing k, between the Bayes error and Cover and Hart's bound."""

    def paint(figure: Figure) -> None:
        ax = figure.subplots()
        ax.set(xscale="log", xlabel="training records $N$", ylabel="test error", xlim=(sizes[0] / 1.2, sizes[-1] * 5))
        ax.set_xticks(sizes, [f"{size:,}" for size in sizes])
        ax.minorticks_off()
        ax.yaxis.set_major_formatter("{x:.0%}")
        bound = cover_hart_bound(bayes_error)
        for level, label, colour in (bayes_error, "Bayes error $R$", style.ERROR), (bound, "$2R(1 - R)$", style.UNSURE):
            ax.axhline(level, color=colour, linestyle="--", linewidth=1.6)
            ax.text(2 * sizes[0], level - 0.003, label, color=colour, va="top")
        for errors, label, colour, marker in (
            (one, "1-NN", style.MODEL, "s"),
            (growing, r"$k \approx \sqrt{N}$", style.RIVAL, "D"),
        ):
            ax.plot(sizes, errors, color=colour, marker=marker)
            ax.text(sizes[-1] * 1.2, errors[-1] + 0.002, label, color=colour, va="bottom")
        ax.set_ylim(bottom=min(bayes_error - 0.02, *one, *growing) - 0.005)

    return Picture("Test error against N: kNN with a growing k falls to the Bayes error, and 1-NN stays above", paint)


def penguins(prior1: float = 0.31, measurement: str = "bill length (mm)") -> LiveFigure:
    """Adelie and Chinstrap penguins on one measurement: histograms, fitted Gaussians and their Bayes classifier."""
    table = datasets.penguins()
    birds = {
        label: [table.loc[table.species == species, column].to_numpy() for species in ("Adelie", "Chinstrap")]
        for label, column in MEASUREMENTS.items()
    }

    def backdrop(figure: Figure, measurement: str) -> Axes:
        ax = figure.subplots()
        both = np.concatenate(birds[measurement])
        bells.density_axes(ax, both.min() - both.std(), both.max() + both.std())
        ax.set(xlabel=measurement)
        key(
            ax, bells.named_curves("Adelie (class 0)", "Chinstrap (class 1)") | {"error of the model": bells.ERROR_FILL}
        )
        return ax

    def draw(ax: Axes, prior1: float, measurement: str) -> Markup:
        adelie, chinstrap = birds[measurement]
        rule = bayes_rule(adelie.mean(), adelie.std(), chinstrap.mean(), chinstrap.std(), prior1)
        edges = np.histogram_bin_edges(np.concatenate([adelie, chinstrap]), 19)
        heights = [
            prior * np.histogram(values, edges, density=True)[0]
            for prior, values in ((1 - prior1, adelie), (prior1, chinstrap))
        ]
        peak = max(np.max(heights), weighted_densities(rule, [rule.mu0, rule.mu1]).max())
        for c in (0, 1):
            style.bars(ax, edges, heights[c] / peak, style.CLASS[c], alpha=0.22)
        bells.draw_rule(ax, rule, peak=peak, tinted=False)
        bells.name_decisions(ax, rule)
        return Markup("{} On the real birds it gets {} of {} Adelies and {} of {} Chinstraps wrong.").format(
            describe(ax, rule),
            np.sum(rule.decide(adelie) == 1),
            len(adelie),
            np.sum(rule.decide(chinstrap) == 0),
            len(chinstrap),
        )

    return LiveFigure(
        "Histograms of one measurement for Adelie and Chinstrap penguins, with fitted Gaussians and their thresholds",
        backdrop,
        draw,
        {"prior1": prior_slider(prior1), "measurement": Choice("measurement", measurement, MEASUREMENTS)},
        ahead=True,
    )
