"""Errors against k: on the training set, on a test set, and by cross-validation."""

from functools import lru_cache
from textwrap import fill
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.path import Path

from ... import datasets, knn_errors, style
from ..._maths.holdout import mistakes, near_best
from ...exercises import choosing_k as exercises
from ...live import Button, LiveFigure, Picture, Slider, Steps, handle
from ...validation import cross_validate, shuffled_folds
from .._parts.marks import cursor, point_outside, ring
from .._parts.mixture import test_set, training_set
from .._parts.plane import knn_regions, plane, territory
from .._parts.rates import TRAINING_LOOK, k_axes, rate_axes

KS = (1, 3, 5, 7, 9, 11, 15, 21, 31, 41, 61, 81, 101, 151)
SIZES = (200, 500, 1500, 5000)
FOLDS = 5


def error_curves(k: int = 15, n: int = 200) -> LiveFigure:
    """Training and test error against k and against N/k, for training sets of several sizes."""
    mixture, unseen = datasets.mixture(), test_set()
    bayes_error, curves = mixture.bayes_error(), {}
    for size in SIZES:
        sample = mixture.sample(size // 2)
        curves[size] = knn_errors(*sample, *sample, KS), knn_errors(*sample, *unseen, KS)

    def backdrop(figure: Figure) -> tuple[Axes, Axes]:
        left, right = figure.subplots(1, 2, sharey=True)
        k_axes(left, KS[-1], 0.37)
        rate_axes(right, "effective number of parameters $N/k$", [1, 10, 100, 1000, 5000], 0.37, "")
        right.set_xticks([1, 10, 100, 1000])
        for ax in (left, right):
            ax.axhline(bayes_error, color=style.INK, linewidth=1.2, linestyle=":")
        left.text(1.1, bayes_error + 0.005, "Bayes error")
        left.text(3.2, 0.3, "test error", color=style.ERROR)
        left.text(3.2, 0.06, "training error", color=style.RIVAL)
        return left, right

    def draw(axes: tuple[Axes, Axes], k: int, n: int) -> str:
        (training, test), index = curves[n], KS.index(k)
        for ax, across in zip(axes, (np.array(KS), n / np.array(KS)), strict=True):
            style.line(ax, across, training, style.RIVAL, **TRAINING_LOOK)
            style.line(ax, across, test, style.ERROR)
            cursor(ax, across[index], (training[index], style.RIVAL), (test[index], style.ERROR))
            handle(ax, across, test, control="k", colour=style.ERROR)
        good = near_best(KS, test, 0.01)
        return (
            f"N = {n:,} and k = {k}, so N/k = {n / k:,.1f}: training error {training[index]:.1%}, test error "
            f"{test[index]:.1%}. Of the k shown, {good[0]} to {good[-1]} are within one percentage point of the "
            f"lowest test error, {test.min():.1%}. The Bayes error is {bayes_error:.1%}."
        )

    return LiveFigure(
        "Training and test error against k, and against N over k, with the Bayes error",
        backdrop,
        draw,
        {"k": Steps("k", k, KS), "n": Steps("N", n, SIZES)},
        ahead=True,
    )


def folds(fold: int = 0, k: int = 15, shuffle: int = 0) -> LiveFigure:
    """One fold of a five-fold cross-validation, beside the whole estimate for each k."""
    X, y = training_set()
    test = knn_errors(X, y, *test_set(), KS)

    @lru_cache(maxsize=2)
    def validated(shuffle: int) -> tuple[np.ndarray, np.ndarray, list[list[Path]]]:
        dealt = shuffled_folds(len(X), FOLDS, seed=shuffle)
        regions = [knn_regions(X[dealt != i], y[dealt != i], KS) for i in range(FOLDS)]
        return dealt, cross_validate(X, y, KS, dealt), regions

    def backdrop(figure: Figure) -> tuple[Axes, Axes]:
        left, right = figure.subplots(1, 2)
        plane(left, "Large: held out. Ringed: wrong")
        k_axes(right, KS[-1], 0.56)
        right.plot(KS, test, color=style.ERROR, linestyle=":")
        right.text(1.1, 0.1, "cross-validation, from the 200 records", color=style.MODEL, backgroundcolor="white")
        right.text(1.1, 0.04, "dotted: test error, normally unknown", color=style.ERROR, backgroundcolor="white")
        return left, right

    def draw(axes: tuple[Axes, Axes], fold: int, k: int, shuffle: int) -> str:
        (left, right), (dealt, estimate, regions), index = axes, validated(shuffle), KS.index(k)
        held = dealt == fold
        wrong = X[held][mistakes(X, y, k, ~held, held)]
        territory(left, regions[fold][index])
        style.points(left, X[~held], y[~held], markersize=3, markeredgewidth=0)
        style.points(left, X[held], y[held], markersize=8)
        ring(left, wrong[:, 0], wrong[:, 1], style.ERROR)
        style.line(right, KS, estimate, style.MODEL)
        cursor(right, k, (estimate[index], style.MODEL))
        handle(right, "k", estimate)
        return (
            f"Fold {fold}: {k}-NN, trained on the other {np.sum(~held)} records, gets {len(wrong)} of these "
            f"{held.sum()} wrong. All five folds: {estimate[index]:.1%}. "
            f"This shuffle would choose {KS[estimate.argmin()]}-NN, whose test error is {test[estimate.argmin()]:.1%}."
        ) + point_outside(right, np.column_stack([KS, estimate]))

    return LiveFigure(
        "One held-out fold on the regions learned from the others, beside the cross-validated error for each k",
        backdrop,
        draw,
        {"fold": Slider("fold", fold, 0, FOLDS - 1), "k": Steps("k", k, KS), "shuffle": Button("New shuffle", shuffle)},
        ahead=True,
        height=3.9,
    )


def your_cross_validation(function: Any = ...) -> Picture:
    """The student's cross-validated errors over the reference, and the training error that a leak would give."""
    X, y = training_set()
    dealt, ks = shuffled_folds(len(X), FOLDS), (1, 3, 5, 9, 15, 25, 39)
    attempts = [exercises.cross_validation.attempt(function, X, y, k, dealt) for k in ks]
    yours = np.array([attempt.result for attempt in attempts], dtype=float)
    right = cross_validate(X, y, ks, dealt)
    status = attempts[np.isclose(yours, right).argmin()].status  # of the first k that differs, if one does

    def paint(figure: Figure) -> None:
        ax = figure.subplots()
        k_axes(ax, ks[-1], 1.2 * np.max(yours, initial=0.35, where=np.isfinite(yours)))
        ax.plot(ks, right, color=style.MODEL, label="reference")
        ax.plot(ks, knn_errors(X, y, X, y, ks), color=style.RIVAL, label="training error", **TRAINING_LOOK)
        ax.plot(ks, yours, "D", color=style.YOURS, markersize=9, label="yours")
        ax.legend(loc="upper left", bbox_to_anchor=(1, 1))
        ax.set_title(fill(status + point_outside(ax, np.column_stack([ks, yours])), 80), parse_math=False)

    return Picture(f"Your cross-validated errors against k, beside the reference. {status}", paint, height=3.2)
