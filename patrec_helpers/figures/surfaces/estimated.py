"""Gaussians estimated from data: against kNN where the truth is known, and on penguins, where it is not."""

from functools import cache, lru_cache

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.path import Path

from ... import KNN, GaussianBayes, datasets, style
from ..._maths.margins import knn_margins
from ...conics import Window, decision_curve
from ...live import Button, Choice, LiveFigure, Slider, Steps
from ...worlds import Source, balanced_sample, error_meter
from .._parts.labels import key
from .._parts.plane import XLIM, YLIM, Grid, plane, territory
from ._gaussians import EXAMPLE, ellipses

SIZES = 10, 20, 40, 80, 160, 320, 640
TRUTHS = "unequal Σ", "equal Σ", "the mixture"
TITLES = "LDA", "QDA"


def _source(truth: str) -> Source:
    if truth == "the mixture":
        return datasets.mixture()
    mean1, shape0, shape1 = EXAMPLE
    return decision_curve(mean1, shape1 if truth == "equal Σ" else shape0, shape1).model


def _window(truth: str) -> Window:
    return (XLIM, YLIM) if truth == "the mixture" else ((-4.0, 6.3), (-3.5, 4.5))


def neighbours_for(n: int) -> int:
    """An odd k near √n."""
    return int(n**0.5) | 1


def learning(n: int = 40, truth: str = TRUTHS[0], seed: int = 0) -> LiveFigure:
    """Three rules learned from the same N records, each against the Bayes boundary."""
    grids = {name: Grid(120, 94, *_window(name)) for name in TRUTHS}
    meter, bayes_error = cache(lambda name: error_meter(_source(name))), cache(lambda name: _source(name).bayes_error())

    @lru_cache(maxsize=4)
    def lessons(truth: str, seed: int) -> tuple[np.ndarray, np.ndarray, dict[int, list[tuple[np.ndarray, float]]]]:
        X, y = balanced_sample(_source(truth), SIZES[-1], seed)
        grid, error, learned = grids[truth], meter(truth), {}
        for n in SIZES:
            models = [GaussianBayes.estimate(X[:n], y[:n], shared=shared) for shared in (True, False)]
            knn = KNN(neighbours_for(n)).fit(X[:n], y[:n])
            learned[n] = [(model.log_ratio(grid.points), error(model)) for model in models]
            learned[n].append((knn_margins(X[:n], y[:n], grid.points, [knn.k])[0], error(knn)))
        return X, y, learned

    def backdrop(figure: Figure, truth: str) -> list[Axes]:
        grid, axes = grids[truth], list(figure.subplots(1, 3, sharey=True))
        lead = _source(truth).posterior(grid.points) - 0.5
        for ax, title in zip(axes, [*TITLES, "kNN"], strict=True):
            plane(ax, title, window=_window(truth))
            grid.outline(ax, lead, linestyle=":", linewidth=2, zorder=style.FRONT)
            ax.label_outer()
        return axes

    def draw(axes: list[Axes], n: int, truth: str, seed: int) -> str:
        grid, (X, y, learned) = grids[truth], lessons(truth, seed)
        for ax, (field, _) in zip(axes, learned[n], strict=True):
            grid.fill(ax, field, style.CLASS[1])
            style.points(ax, X[:n], y[:n], markersize=5 if n < 100 else 3, markeredgewidth=0, zorder=1)
            grid.outline(ax, field, style.MODEL, linewidth=2.2)
        lda, qda, knn = (error for _, error in learned[n])
        return (
            f"Error on new records: LDA {lda:.1%}, QDA {qda:.1%}, {neighbours_for(n)}-NN {knn:.1%}. "
            f"The Bayes classifier, whose boundary is dotted, has {bayes_error(truth):.1%}."
        )

    return LiveFigure(
        "The boundaries that LDA, QDA and kNN learn from the same records",
        backdrop,
        draw,
        {"n": Steps("N", n, SIZES), "truth": Choice("distribution", truth, TRUTHS), "seed": Button("New sample", seed)},
        height=3.2,
        ahead=True,
    )


def penguin_species(birds: int = 40) -> LiveFigure:
    """Three species from two measurements of the bill. The first 40 of each, after a shuffle, may be trained on."""
    table = datasets.penguins().sample(frac=1, random_state=0)
    X = table[["bill_length_mm", "bill_depth_mm"]].to_numpy()
    names, y = np.unique(table["species"], return_inverse=True)
    place = table.groupby("species").cumcount().to_numpy()
    test, grid = place >= 40, Grid(166, 121, (29, 62), (11.5, 23.5))

    def backdrop(figure: Figure) -> list[Axes]:
        axes = list(figure.subplots(1, 2, sharey=True))
        for ax, title in zip(axes, TITLES, strict=True):
            ax.set(xlim=(30, 61), ylim=(12, 23), xlabel="bill length (mm)", title=title)
            ax.set_facecolor(style.tint(style.CLASS[0]))
        axes[0].set_ylabel("bill depth (mm)")
        looks = [{"color": style.CLASS[i], "marker": style.MARKER[i]} for i in range(3)]
        key(figure, dict(zip(names, looks, strict=True)), loc="outside upper center", ncols=3)
        return axes

    @cache
    def learn(birds: int, shared: bool) -> tuple[GaussianBayes, list[Path], int]:
        """The model, the regions of classes 1 and 2, and the number of test errors."""
        model = GaussianBayes.estimate(X[place < birds], y[place < birds], shared=shared)
        regions = [grid.trace(margin) for margin in model.margins(grid.points).T[1:]]
        return model, regions, int(np.sum(model.predict(X[test]) != y[test]))

    def draw(axes: list[Axes], birds: int) -> str:
        train, reports = place < birds, []
        for ax, title, shared in zip(axes, TITLES, (True, False), strict=True):
            style.points(ax, X[train], y[train], markeredgewidth=0, markersize=5)
            if birds == 2 and not shared:
                style.area(ax, ax.get_xlim(), *ax.get_ylim(), "white")
                reports.append("QDA cannot be fitted: two birds lie on a line, so each covariance is singular.")
                continue
            model, regions, wrong = learn(birds, shared)
            for i, region in enumerate(regions, start=1):
                territory(ax, region, i)
            for i in range(3):
                ellipses(ax, model.means[i], model.covariances[i], style.CLASS[i], (2,))
            reports.append(f"{title}: {wrong} wrong ({wrong / test.sum():.1%}).")
        return f"Trained on the {train.sum()} birds shown, tested on {test.sum()} others. " + " ".join(reports)

    return LiveFigure(
        "Three penguin species by bill length and depth, with the decision regions of LDA and of QDA",
        backdrop,
        draw,
        {"birds": Slider("birds per species", birds, 2, 40)},
        ahead=True,
    )
