"""Gaussians whose parameters are known: one alone, two parted by a line, and the values that h takes."""

import math
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter
from scipy.special import logit

from ... import GaussianBayes, style
from ...conics import Window, covariance, decision_curve, stretch, whiten
from ...live import LiveFigure, Slider, handle
from ...worlds import simulate_log_ratios
from .._parts.bells import ERROR_FILL
from .._parts.labels import key, stamp
from .._parts.marks import dot, marks, star
from .._parts.plane import Grid, plane
from .._parts.words import percent
from ._gaussians import DASHES, EXAMPLE, classes, ellipses, gaussians, regions, rim_handle

CLOSE = (-4.0, 7.0), (-3.5, 4.5)
LEVER = 2.5  # how far along the reader's line the handle of its angle is
Z_LIMIT = 5  # of the whitened plane
H_LIMIT = 12  # of the axis of h


def straight_cut(position: float = 1.0, angle: int = 0) -> LiveFigure:
    """A straight boundary against the best one. The line lies `position` from the origin, in the direction `angle`."""
    conic, grid = decision_curve(*EXAMPLE), Grid(166, 121, *CLOSE)
    model, best, h = conic.model, conic.model.bayes_error(), conic.model.log_ratio(grid.points)
    controls = {"position": Slider("position", position, -1, 3, 0.1), "angle": Slider("angle (°)", angle, -45, 135, 5)}

    def backdrop(figure: Figure) -> tuple[Axes, Axes]:
        ax, bars = _plane_and_bars(figure, "your line", top=0.7)
        regions(ax, conic, fill=False, zorder=style.FRONT)
        style.points(ax, *model.sample(300, seed=0), markersize=4.5)
        return ax, bars

    def draw(axes: tuple[Axes, Axes], position: float, angle: int) -> str:
        normal = _on_line(1, angle, 0)
        disagreement = -h * (grid.points @ normal - position)
        style.region(axes[0], grid.xs, grid.ys, disagreement.reshape(grid.shape), 0, style.tint(style.EXCESS, 0.7))
        error = _line_against_best(axes, model, normal, position, best)
        dot(axes[0], *_on_line(position, angle, np.array([0, LEVER])))
        handle(axes[0], *_on_line(np.array(controls["position"].values), angle, 0), control="position")
        handle(axes[0], *_on_line(position, np.array(controls["angle"].values), LEVER), control="angle")
        return (
            f"Your line has an error of {error:.1%}. The Bayes error is {best:.1%}. "
            f"The extra {error - best:.1%} comes from the pink area, where your line picks the smaller posterior."
        )

    return LiveFigure(
        "Two clouds of points, a movable straight boundary, the curved Bayes boundary, and the error of each",
        backdrop,
        draw,
        controls,
        ahead=True,
    )


def one_gaussian(
    rho: float = 0.8, across: float = 2.0, up: float = 1.0, x1: float = 1.0, x2: float = -1.0
) -> LiveFigure:
    """One Gaussian's ellipses, and the same cloud after whitening."""
    noise = np.random.default_rng(0).standard_normal((2, 300)).T

    def cloud(ax: Axes, Sigma: np.ndarray) -> None:
        marks(ax, stretch(noise, Sigma), style.tint(style.CLASS[0], 0.55), "o", 3, markeredgewidth=0, zorder=1)
        ellipses(ax, (0, 0), Sigma, style.CLASS[0], (1, 2, 3))

    def backdrop(figure: Figure) -> tuple[Axes, Axes]:
        ax, undone = figure.subplots(1, 2, width_ratios=[16, 10])
        plane(ax, "ellipses at Mahalanobis distances 1, 2 and 3", None, ((-8, 8), (-5, 5)))
        plane(undone, "after whitening", None, ((-Z_LIMIT, Z_LIMIT), (-Z_LIMIT, Z_LIMIT)))
        undone.set(xlabel="$z_1$", ylabel="$z_2$")
        cloud(undone, np.eye(2))
        return ax, undone

    def draw(axes: tuple[Axes, Axes], rho: float, across: float, up: float, x1: float, x2: float) -> str:
        Sigma = covariance(across, up, rho)
        z = whiten([x1, x2], Sigma)
        outside = abs(z).max() > Z_LIMIT
        cloud(axes[0], Sigma)
        _reach(axes[0], np.array([x1, x2]))
        _reach(axes[1], z * 0.95 * Z_LIMIT / abs(z).max() if outside else z, goes_on=outside)
        handle(axes[0], "x1", "x2", colour=style.INK)
        for part, (control, reach) in enumerate([("across", -2), ("up", 1), ("rho", 2)]):  # apart, even if ρ is near 1
            rim_handle(axes[0], control, (across, up, rho), part, style.CLASS[0], reach)
        (a, b), (_, c) = Sigma + 0.0
        return (
            f"Σ = [[{a:.2f}, {b:.3f}], [{b:.3f}, {c:.2f}]] and |Σ| = {np.linalg.det(Sigma):.3f}. "
            f"The star's Euclidean distance from the mean is {math.hypot(x1, x2):.2f}. "
            f"Its Mahalanobis distance is {math.hypot(*z):.2f}"
            + (", which takes it outside the right picture." if outside else ".")
        )

    return LiveFigure(
        "A Gaussian cloud with its ellipses and a star, beside the same cloud after whitening",
        backdrop,
        draw,
        {
            "rho": Slider("ρ", rho, -0.9, 0.9, 0.1),
            "across": Slider("σ across", across, 0.5, 2.5, 0.1),
            "up": Slider("σ up", up, 0.5, 2.5, 0.1),
            "x1": Slider("star x₁", x1, -4, 4, 0.2),
            "x2": Slider("star x₂", x2, -3, 3, 0.2),
        },
        ahead=True,
    )


def shared_covariance(rho: float = 0.7, prior1: float = 0.5) -> LiveFigure:
    """Equal covariances: the Bayes line against the rule that picks the nearer mean."""

    def backdrop(figure: Figure) -> tuple[Axes, Axes]:
        return _plane_and_bars(figure, "nearer mean", top=0.2, window=((-3, 5), (-3, 3)))

    def draw(axes: tuple[Axes, Axes], rho: float, prior1: float) -> str:
        conic = decision_curve((2, 0), (1, 1, rho), (1, 1, rho), prior1)
        regions(axes[0], conic)
        gaussians(axes[0], conic.model)
        rim_handle(axes[0], "rho", (1, 1, rho), 2, style.CLASS[1], reach=2, mean=(2, 0))
        h = conic.model.log_ratio([(0, -2)])[0]  # along x₂ = −2, it rises from this with the slope B[0]
        handle(axes[0], lambda prior1: -(h + logit(prior1)) / conic.B[0], -2, control="prior1", colour=style.INK)
        best = conic.model.bayes_error()
        error = _line_against_best(axes, conic.model, np.array([1.0, 0.0]), 1, best)
        return f"The Bayes error is {best:.1%}. Choosing the class with the nearer mean has an error of {error:.1%}."

    return LiveFigure(
        "Two Gaussians of one covariance, their Bayes boundary, the line halfway between the means, and both errors",
        backdrop,
        draw,
        {"rho": Slider("ρ", rho, -0.9, 0.9, 0.1), "prior1": Slider("π₁", prior1, 0.05, 0.95, 0.05)},
        ahead=True,
    )


def h_histogram(d: int = 10, sigma1: float = 1.0, prior1: float = 0.5) -> LiveFigure:
    """The values of h in each class. Each of d independent features is N(0, 1) or N(0.5, σ₁²)."""
    n, width = 5000, 0.4

    def backdrop(figure: Figure) -> Axes:
        ax = figure.subplots()
        ax.set(xlim=(-H_LIMIT, H_LIMIT), ylim=(0, 1.15), yticks=[], xlabel="log likelihood ratio $h(x)$")
        ax.set_ylabel("records, weighted by the prior")
        return ax

    def draw(ax: Axes, d: int, sigma1: float, prior1: float) -> str:
        model = GaussianBayes(np.outer([0, 0.5], np.ones(d)), [np.eye(d), sigma1**2 * np.eye(d)], [1 - prior1, prior1])
        h, threshold, wrong = simulate_log_ratios(model, n)
        edges = threshold + width * np.arange(-40, 41)
        heights = model.priors[:, None] * [np.histogram(values, edges)[0] for values in h]
        heights, edges = heights / heights.max(), edges.clip(-H_LIMIT, H_LIMIT)
        style.bars(ax, edges, np.where(edges[1:] <= threshold, heights[1], heights[0]), ERROR_FILL, zorder=1.5)
        style.vlines(ax, threshold)
        handle(ax, x=lambda prior1: -logit(prior1), control="prior1", colour=style.INK)
        beyond = []
        for i, (side, sign) in enumerate([(-1, "← {}"), (1, "{} →")]):
            style.bars(ax, edges, heights[i], style.tint(style.CLASS[i], 0.2))
            style.line(ax, edges.repeat(2)[1:-1], heights[i].repeat(2), style.CLASS[i], linestyle=DASHES[i])
            texts = [(threshold + 1.9 * side, 1.08, f"decide class {i}")]
            if share := np.mean(side * h[i] > H_LIMIT):  # so far out on this side, the other class has no records
                beyond.append(f"{percent(share)} of class {i}")
                texts.append((side * (H_LIMIT - 2.6), 1.08, sign.format(beyond[-1])))
            stamp(ax, texts, style.CLASS[i], size=12)
        return (
            f"The threshold is ln(π₀/π₁) = {threshold:.2f}. Of {2 * n:,} simulated records, weighted by the priors, "
            f"{wrong:.1%} fall on the wrong side. The exact Bayes error is {model.bayes_error():.1%}."
            + (f" Outside the picture: {' and '.join(beyond)}." if beyond else "")
        )

    return LiveFigure(
        "Histograms of the log likelihood ratio in each class, with the threshold and their shaded overlap",
        backdrop,
        draw,
        {
            "d": Slider("features d", d, 1, 20),
            "sigma1": Slider("σ₁", sigma1, 0.7, 1.4, 0.05),
            "prior1": Slider("π₁", prior1, 0.05, 0.95, 0.05),
        },
        ahead=True,
    )


def _on_line(position: Any, angle: Any, along: Any) -> np.ndarray:
    """The x and the y of the point that lies `along` the reader's line, from its point nearest to the origin."""
    cos, sin = np.cos(np.radians(angle)), np.sin(np.radians(angle))
    return np.array([position * cos - along * sin, position * sin + along * cos])


def _reach(ax: Axes, point: np.ndarray, goes_on: bool = False) -> None:
    """A line from the origin to the star, or to an arrowhead if the line goes on outside the picture."""
    x, y = point
    style.line(ax, [0, x], [0, y], linewidth=1.4)
    if goes_on:
        dot(ax, x, y, style.INK, marker="<>"[int(x > 0)] if abs(x) > abs(y) else "v^"[int(y > 0)], markersize=12)
    else:
        star(ax, point)


def _plane_and_bars(figure: Figure, rule: str, top: float, window: Window = CLOSE) -> tuple[Axes, Axes]:
    ax, bars = figure.subplots(1, 2, width_ratios=[2, 1])
    plane(ax, ground=None, window=window)
    lines = {"Bayes classifier": {"color": style.INK}, rule: {"color": style.MODEL, "linestyle": "-."}}
    key(ax.figure, classes() | lines)
    bars.set(xlim=(-0.6, 1.6), ylim=(0, top), ylabel="error rate")
    bars.set_xticks([0, 1], ["Bayes\nclassifier", rule.replace(" ", "\n")])
    bars.locator_params(axis="y", steps=[1, 5, 10])
    bars.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    return ax, bars


def _line_against_best(
    axes: tuple[Axes, Axes], model: GaussianBayes, normal: np.ndarray, position: float, best: float
) -> float:
    """Draw the rule "class 1 where normal · x > position" and both bars, and return its error."""
    ax, bars = axes
    ends = position * normal + np.outer([-20, 20], [-normal[1], normal[0]])
    style.line(ax, ends[:, 0], ends[:, 1], style.MODEL, linestyle="-.", linewidth=2.6, zorder=4)
    error = model.line_error(normal, position)
    style.bars(bars, [0.65, 1.35], [error], style.EXCESS)
    style.bars(bars, [-0.35, 0.35, 0.65, 1.35], [best, 0, best], ERROR_FILL)
    return error
