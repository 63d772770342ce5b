"""How much a classifier depends on its sample: bias and variance."""

from functools import lru_cache
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.path import Path

from ... import datasets, style, worlds
from ...bias_variance import bias_and_variance, disagreement, expected_error, forecasts_by_rule, line_forecast
from ...live import Button, Choice, LiveFigure, Steps, handle
from .._parts.plane import knn_regions, plane, plane_grid, planes, territory

WORLDS: dict[str, Any] = {"mixture": datasets.mixture, "island": worlds.island, "two Gaussians": worlds.TwoGaussians}
SAMPLE_KS = (1, 3, 5, 9, 15, 25, 41)
COMPARED_KS = (1, 3, 7, 15, 41, 101)
RULES = (*(f"{k}-NN" for k in COMPARED_KS), "line")
SAMPLES, SAMPLES_DRAWN = 200, 6
POINTER = 0.178  # one height above all the bars, so that a drag along them is level


def _training_set(world: str, sample: int) -> tuple[np.ndarray, np.ndarray]:
    return WORLDS[world]().sample(seed=2 * sample)  # never seed 1, which is the test set's


def wobble(k: int = 15, world: str = "mixture", sample: int = 0) -> LiveFigure:
    """The regions of 1-NN and of kNN, for one training set after another."""

    @lru_cache(maxsize=4)
    def learned(world: str, sample: int) -> tuple[Any, ...]:
        X, y = _training_set(world, sample)
        Q, _ = WORLDS[world]().sample(1000, seed=1)
        by_k = forecasts_by_rule([(X, y), _training_set(world, sample + 1)], Q, SAMPLE_KS)[:-1]
        return X, y, knn_regions(X, y, SAMPLE_KS, 360), [disagreement(now, then) for now, then in by_k]

    def backdrop(figure: Figure) -> list[Axes]:
        return planes(figure, "One neighbour", "$k$ neighbours")

    def draw(axes: list[Axes], k: int, world: str, sample: int) -> str:
        X, y, regions, changed = learned(world, sample)
        for ax, index in zip(axes, (0, SAMPLE_KS.index(k)), strict=True):
            territory(ax, regions[index])
            style.points(ax, X, y)
        return (
            f"The next sample will change the answer for {changed[0]:.0%} of the test points on the left, "
            f"and for {changed[SAMPLE_KS.index(k)]:.0%} on the right, where k = {k}."
        )

    return LiveFigure(
        "The decision regions of 1-NN and of kNN, learned from the same training set",
        backdrop,
        draw,
        {
            "k": Steps("k", k, SAMPLE_KS),
            "world": Choice("data", world, ("mixture", "island")),
            "sample": Button("New sample", sample),
        },
        ahead=True,
        height=3.8,
    )


def _regions(world: str, sample: int) -> list[Path]:
    """Where each of the rules says class 1."""
    (X, y), grid = _training_set(world, sample), plane_grid(90)
    return [*knn_regions(X, y, COMPARED_KS), grid.trace(line_forecast(X, y, grid.points) - 0.5)]


def stiffness(rule: str = "1-NN", world: str = "mixture") -> LiveFigure:
    """The boundaries that a rule learns from several samples, beside the squared bias and variance of every rule."""
    grid, offered = plane_grid(180), ("mixture", "two Gaussians")
    regions, parts, errors = {}, {}, {}
    for name in offered:
        Q, _ = WORLDS[name]().sample(500, seed=1)
        truth = WORLDS[name]().posterior(Q)
        forecasts = forecasts_by_rule((_training_set(name, sample) for sample in range(SAMPLES)), Q, COMPARED_KS)
        parts[name] = np.array([bias_and_variance(by_rule, truth) for by_rule in forecasts])
        errors[name] = [expected_error(by_rule, truth) for by_rule in forecasts]
        regions[name] = [_regions(name, sample) for sample in range(SAMPLES_DRAWN)]

    def backdrop(figure: Figure, world: str) -> tuple[Axes, Axes]:
        left, right = figure.subplots(1, 2)
        plane(left, "Purple: six samples. Black: the true boundary")
        grid.fill(left, truth := WORLDS[world]().posterior(grid.points) - 0.5, style.CLASS[1])
        grid.outline(left, truth, linewidth=2.4, zorder=style.FRONT)
        bias, variance = parts[world].T
        right.bar(RULES, bias, 0.7, color=style.ERROR, label="squared bias")
        right.bar(RULES, variance, 0.7, bias, color=style.tint(style.MODEL, 0.55), label="variance")
        right.set(xlim=(-0.6, len(RULES) - 0.4), ylim=(0, 0.22), yticks=[0, 0.05, 0.1, 0.15])
        right.axvline(len(COMPARED_KS) - 0.5, ymax=0.7, color=style.GUIDE, linestyle=":", linewidth=1.2)
        right.set(xlabel="kNN from flexible to inflexible, and the line", ylabel="mean squared error")
        right.tick_params(axis="x", labelsize=10)
        right.legend(loc="upper center", ncols=2, reverse=True, borderaxespad=0)
        return left, right

    def draw(axes: tuple[Axes, Axes], rule: str, world: str) -> str:
        index = RULES.index(rule)
        for by_rule in regions[world]:
            territory(axes[0], by_rule[index], fill=False, edgecolor=style.MODEL, linewidth=1.1)
        bias, variance = parts[world][index]
        style.line(axes[1], [index, index], [bias + variance, POINTER], style.GUIDE, linewidth=1.6)
        style.line(axes[1], index, POINTER, marker="v", markersize=12)
        handle(axes[1], np.arange(len(RULES)), POINTER, control="rule", colour=style.INK)
        return (
            f"{'The line' if rule == 'line' else rule}, over {SAMPLES} training sets: squared bias {bias:.4f}, "
            f"variance {variance:.4f}, mean generalization error {errors[world][index]:.1%}."
        )

    return LiveFigure(
        "Boundaries learned from six samples around the true one, beside each classifier's squared bias and variance",
        backdrop,
        draw,
        {"rule": Steps("classifier", rule, RULES), "world": Choice("data", world, offered)},
        ahead=True,
        height=3.9,
    )
