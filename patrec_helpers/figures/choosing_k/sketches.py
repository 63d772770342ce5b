"""Still pictures of the definitions: the line, bias and variance, the Bayes error and the folds."""

import numpy as np
from matplotlib.figure import Figure

from ... import datasets, style
from ...bias_variance import forecasts_by_rule, line_forecast
from ...live import Picture
from .._parts.mixture import training_set
from .._parts.plane import knn_regions, plane_grid, planes, territory


def line_and_knn() -> Picture:
    """The regions of the least-squares line, beside those of 15-NN."""
    (X, y), grid = training_set(), plane_grid(90)
    regions = grid.trace(line_forecast(X, y, grid.points) - 0.5), *knn_regions(X, y, [15])

    def paint(figure: Figure) -> None:
        for ax, region in zip(planes(figure, "The line", "15-NN"), regions, strict=True):
            territory(ax, region)
            style.points(ax, X, y, markersize=4)

    return Picture("The straight boundary of the least-squares line, and the curved one of 15-NN", paint, height=2.7)


def forecast_spread() -> Picture:
    """The forecasts of kNN at one point of the mixture, over 200 training sets."""
    mixture, q, ks = datasets.mixture(), [(0.5, 0.0)], (1, 15, 101)
    (truth,) = mixture.posterior(q)
    forecasts = forecasts_by_rule((mixture.sample(seed=seed) for seed in range(2, 202)), q, ks)[:-1, :, 0]
    edges = (np.arange(17) - 0.5) / 15  # a bar for each share that 15 votes can give

    def paint(figure: Figure) -> None:
        axes = figure.subplots(1, len(ks), sharey=True)
        for ax, k, values in zip(axes, ks, forecasts, strict=True):
            ax.set(xlim=(-0.08, 1.08), ylim=(0, 200), xticks=[0, 0.5, 1], title=f"{k}-NN", xlabel=r"forecast $\hat p$")
            style.bars(ax, edges, np.histogram(values, edges)[0], style.tint(style.MODEL, 0.55))
            ax.axvline(truth, color=style.INK, label="true $p$")
            ax.axvline(values.mean(), color=style.ERROR, linestyle="--", label="mean $m$")
        axes[0].set_ylabel("training sets")
        axes[0].legend(loc="upper right", fontsize=13)

    return Picture(
        "Histograms of the forecast: 1-NN's is 0 or 1 with its mean near the truth; 101-NN's is narrow but too high",
        paint,
        height=2.6,
    )


def true_boundary() -> Picture:
    """New points on the regions of the best classifier, and those of them that it gets wrong."""
    mixture, grid = datasets.mixture(), plane_grid(180)
    X, y = mixture.sample(150, seed=1)
    wrong = (mixture.posterior(X) > 0.5) != y

    def paint(figure: Figure) -> None:
        axes = planes(figure, f"{len(y)} new points", f"The {wrong.sum()} on the wrong side")
        for ax, shown in zip(axes, (slice(None), wrong), strict=True):
            territory(ax, grid.trace(mixture.posterior(grid.points) - 0.5), linewidth=2.2)
            style.points(ax, X[shown], y[shown], markersize=5)

    return Picture("The mixture's true boundary, and the new points that lie on its wrong side", paint, height=3.2)


def rounds() -> Picture:
    """Which fold is held out in each round of a five-fold cross-validation."""

    def paint(figure: Figure) -> None:
        ax = figure.subplots()
        ax.set(xlim=(-0.5, 4.5), ylim=(4.5, -0.5))
        ax.set_xticks(range(5), [f"fold {i}" for i in range(5)])
        ax.set_yticks(range(5), [f"round {i}" for i in range(5)])
        ax.tick_params(length=0, labeltop=True, labelbottom=False, labelsize=13)
        ax.spines[:].set_visible(False)
        for row, fold in np.ndindex(5, 5):
            word, ground, ink = (
                ("validate", style.MODEL, "white") if row == fold else ("train", style.tint(style.GUIDE), style.INK)
            )
            style.area(ax, [fold - 0.48, fold + 0.48], row - 0.43, row + 0.43, ground)
            ax.text(fold, row, word, color=ink, ha="center", va="center", size=13)

    return Picture("Five rounds: each validates on one fold and trains on the other four", paint, height=2.2)
