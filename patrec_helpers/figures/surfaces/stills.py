"""Small still pictures, each for one slide."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from scipy.special import expit, logit

from ... import GaussianBayes, style
from ...conics import Window, covariance, decision_curve, stretch
from ...live import Picture
from ...worlds import balanced_sample
from .._parts.labels import key
from .._parts.marks import marks, ring
from .._parts.plane import Grid, plane
from ._gaussians import DASHES, EXAMPLE, classes, ellipses, gaussians, regions

HEIGHT = 2.4
NEAR = (-4.0, 7.0), (-3.0, 4.0)


def two_regions() -> Picture:
    """A classifier's two regions, and the records that fall in the wrong one."""
    conic = decision_curve(*EXAMPLE)
    X, y = balanced_sample(conic.model, 50, seed=1)

    def paint(figure: Figure) -> None:
        (ax,) = _row(figure, [""])
        regions(ax, conic)
        style.points(ax, X, y)
        x1, x2 = X[conic.model.predict(X) != y].T
        ring(ax, x1, x2, style.ERROR, markersize=11, markeredgewidth=1.3)
        for i, place in enumerate([(-3.5, -2.2), (5.6, 2.8)]):
            ax.text(*place, f"$L_{i}$", color=style.CLASS[i], fontsize=18)
        entries = {name: look | {"linestyle": "none"} for name, look in classes().items()}
        wrong = {"color": style.ERROR, "marker": "o", "markersize": 11, "fillstyle": "none", "linestyle": "none"}
        _key_beside(ax, entries | {"decision surface": {"color": style.INK}, "wrong decision": wrong})

    return Picture("Two decision regions, the curve between them, and records on its wrong side", paint, height=3.0)


def h_contours() -> Picture:
    """The same two densities with three priors."""
    priors = 0.1, 0.5, 0.9

    def paint(figure: Figure) -> None:
        titles = [f"π₁ = {prior1}: h(x) = {-logit(prior1):z.1f}".replace("-", "−") for prior1 in priors]
        for ax, prior1 in zip(_row(figure, titles), priors, strict=True):
            regions(ax, decision_curve(*EXAMPLE, prior1))

    return Picture("Three contours of h: the region of class 1 grows with its prior", paint, height=HEIGHT)


def correlations() -> Picture:
    """Three samples that differ only in their correlation."""
    rhos, noise = (-0.8, 0, 0.8), np.random.default_rng(0).standard_normal((300, 2))

    def paint(figure: Figure) -> None:
        axes = _row(figure, [f"ρ = {rho}".replace("-", "−") for rho in rhos], ((-5, 5), (-4, 4)))
        for ax, rho in zip(axes, rhos, strict=True):
            marks(ax, stretch(noise, covariance(1, 1, rho)), style.CLASS[0], "o", 3, markeredgewidth=0)

    return Picture("Three clouds of points: tilted downwards, round, and tilted upwards", paint, height=2.0)


def principal_axes() -> Picture:
    """One Gaussian's ellipse at distance 1, and its two axes."""
    Sigma = covariance(2, 1, 0.7)
    variances, directions = np.linalg.eigh(Sigma)
    ends = (directions * np.sqrt(variances) * np.sign(directions[1])).T

    def paint(figure: Figure) -> None:
        (ax,) = _row(figure, [""], ((-2.5, 2.5), (-1.25, 1.25)))
        ellipses(ax, (0, 0), Sigma, style.CLASS[0], (1,), linewidth=2.2)
        for x, y in ends:
            style.line(ax, [0, x], [0, y], style.MODEL)
        ax.text(0.05, -0.35, "µ")
        axis = "along an eigenvector,\nof length √eigenvalue"
        _key_beside(ax, {"q(x) = 1": {"color": style.CLASS[0]}, axis: {"color": style.MODEL}})

    return Picture("A tilted ellipse with its long axis and its short axis", paint, height=2.0)


def two_gaussians(model: GaussianBayes) -> Picture:
    """The means and the ellipses of a model's two classes, with no boundary."""
    if model.means.shape != (2, 2):
        raise ValueError(f"The model must have two classes and two features, but its means are {model.means.shape}.")
    reach = 2.3 * np.sqrt(model.covariances.diagonal(axis1=1, axis2=2))
    (left, bottom), (right, top) = (model.means - reach).min(axis=0), (model.means + reach).max(axis=0)

    def paint(figure: Figure) -> None:
        ax = plane(figure.subplots(), "", None, ((left, right), (bottom, top)))
        gaussians(ax, model)
        _key_beside(ax, classes())

    return Picture("Two Gaussian classes, each with its ellipses at distances 1 and 2", paint, height=3.0)


def covariance_models() -> Picture:
    """The ellipses and boundaries that QDA, LDA and naive Bayes estimate from the same records."""
    X, y = balanced_sample(decision_curve(*EXAMPLE).model, 160, seed=0)
    qda, grid = GaussianBayes.estimate(X, y), Grid(111, 71, *NEAR)
    models = {
        "QDA": qda,
        "LDA": GaussianBayes.estimate(X, y, shared=True),
        "naive Bayes": GaussianBayes(qda.means, qda.covariances * np.eye(2)),
    }

    def paint(figure: Figure) -> None:
        for ax, model in zip(_row(figure, list(models)), models.values(), strict=True):
            style.points(ax, X, y, markersize=3, markeredgewidth=0, zorder=1)
            grid.outline(ax, model.log_ratio(grid.points), linewidth=2)
            for i in 0, 1:
                ellipses(ax, model.means[i], model.covariances[i], style.CLASS[i], (2,), linestyle=DASHES[i])

    name = "QDA fits two different ellipses, LDA two equal ones, and naive Bayes two that are not tilted"
    return Picture(name, paint, height=HEIGHT)


def logistic_curve() -> Picture:
    """The posterior against the discriminant, and some records of two Gaussians with equal covariances."""
    model, g = GaussianBayes([0, 2], [1, 1]), np.linspace(-8, 8, 201)
    X, y = balanced_sample(model, 60, seed=0)

    def paint(figure: Figure) -> None:
        ax = figure.add_subplot(xlim=(-8, 8), ylim=(-0.1, 1.1), yticks=[0, 0.5, 1])
        ax.set(xlabel=r"$g(x) = w^\top x + b$", ylabel=r"$P(1 \mid x)$")
        style.vlines(ax, 0, style.GUIDE)
        style.line(ax, g, expit(g), style.MODEL)
        style.points(ax, np.column_stack([model.log_ratio(X), y]), y, markersize=7)
        for i, place in enumerate([(-7.5, 0.12), (4.2, 0.8)]):
            ax.text(*place, f"records of class {i}", color=style.CLASS[i])

    return Picture("The logistic curve rises from 0 to 1, and is one half where g is 0", paint, height=2.0)


def _row(figure: Figure, titles: list[str], window: Window = NEAR) -> list[Axes]:
    axes = list(figure.subplots(1, len(titles), squeeze=False)[0])
    for ax, title in zip(axes, titles, strict=True):
        plane(ax, title, None, window).set(xticks=[], yticks=[])
    return axes


def _key_beside(ax: Axes, entries: dict) -> None:
    key(ax, entries, loc="center left", bbox_to_anchor=(1.05, 0.5), ncols=1)
