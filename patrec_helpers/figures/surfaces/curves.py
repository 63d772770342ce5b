"""Every curve that can part two Gaussian classes in the plane, and the student's own discriminant beside it."""

from typing import Any

import numpy as np
from markupsafe import Markup
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from ... import style
from ...conics import UNDIVIDED, Conic, Shape, decision_curve
from ...exercises.surfaces import discriminant
from ...live import LiveFigure, Picture, Slider, handle
from .._parts.labels import key
from .._parts.plane import Grid, plane
from ._gaussians import DASHES, EXAMPLE, WINDOW, classes, ellipses, gaussians, regions, rim_handle

FAR = (-45.0, 45.0), (-45.0, 45.0)

NAMES = {
    "line": ("A straight line", ", because the covariances are equal."),
    "circle": ("A circle", ", with class {} inside."),
    "ellipse": ("An ellipse", ", with class {} inside."),
    "parabola": ("A parabola", "."),
    "hyperbola": ("A hyperbola", ", with class {} between its branches."),
    "crossing lines": ("A pair of crossing lines", "."),
    "parallel lines": ("A pair of parallel lines", ", with class {} between them."),
    "point": ("A single point", ": the classes tie there, but the decision never changes. Class {} is on every side."),
    "double line": (
        "A double line",
        ": the classes tie on it, but the decision never changes. Class {} has both sides.",
    ),
    "none": ("No curve", ": the decision is class {} everywhere."),
    "whole plane": ("No curve", ": the classes tie everywhere, and a tie goes to class {}."),
}
HIDDEN = {
    "all": "",
    "part": "Part of it lies outside {}.",
    "one": "One of the two lies outside {}.",
    "no crossing": "They cross outside {}.",
    "nothing": "It lies outside {}.",
}

_ROUND = {"across0": 1, "up0": 1, "rho0": 0, "across1": 1, "up1": 1, "rho1": 0, "mu_across": 0, "mu_up": 0}
PRESETS: dict[str, dict[str, float]] = {
    "Line": {"rho0": 0.5, "rho1": 0.5, "mu_across": 3},
    "Circle": {"across1": 2, "up1": 2, "mu_across": 3},
    "Ellipse": {"across1": 2.5, "up1": 1.5, "rho1": 0.4, "mu_across": 2, "mu_up": 1},
    "Parabola": {"up1": 2, "mu_across": 3},
    "Hyperbola": {"rho0": 0.5, "across1": 2, "rho1": -0.5, "mu_across": 2, "mu_up": 1},
    "Crossing": {"across0": 2, "up1": 2},
    "Parallel": {"across1": 2.5, "mu_across": 2},
    "Point": {"across1": 2, "up1": 2, "prior1": 0.8},
    "Double line": {"across1": 1.5, "prior1": 0.6},
    "None": {"across1": 1.5, "up1": 1.5, "mu_across": 0.6, "prior1": 0.85},
}


def describe(conic: Conic) -> Markup:
    """The curve's name, and what the two views miss of it."""
    name, rest = NAMES[conic.kind]
    hidden = ""
    if conic.kind not in UNDIVIDED:
        near = conic.view(WINDOW)
        hidden = HIDDEN[near].format("even the far view" if conic.view(FAR) == near else "the near view")
    return Markup("<b>{}</b>{} {}").format(name, rest.format(conic.winner), hidden)


def _curve(mu_across: float, mu_up: float, prior1: float = 0.5, **spreads: float) -> tuple[Conic, list[Shape]]:
    """The boundary at a setting of the sliders, and each class's shape."""
    shape0, shape1 = ((spreads[f"across{i}"], spreads[f"up{i}"], spreads[f"rho{i}"]) for i in (0, 1))
    return decision_curve((mu_across, mu_up), shape0, shape1, prior1), [shape0, shape1]


def _same_centre(ax: Axes, conic: Conic) -> None:
    """Both classes' ellipses around the origin, which shows whether one fits inside the other."""
    for i, covariance in enumerate(conic.model.covariances):
        ellipses(ax, (0, 0), covariance, style.CLASS[i], radii=(1,), linestyle=DASHES[i], linewidth=2.2)


def gallery(*presets: str, same_centre: bool = False) -> Picture:
    """Some presets of `surfaces`, side by side. With `same_centre`, each has its two ellipses on its left."""
    if not presets or not set(presets) <= set(PRESETS):
        raise ValueError(f"Name one or more of {', '.join(PRESETS)}; got {presets}.")
    conics = [_curve(**_ROUND | PRESETS[label])[0] for label in presets]

    def paint(figure: Figure) -> None:
        widths = [1, 2] if same_centre else [1]
        axes = figure.subplots(1, len(widths) * len(conics), squeeze=False, width_ratios=widths * len(conics))
        for (*beside, ax), conic in zip(axes.reshape(len(conics), -1), conics, strict=True):
            for shapes in beside:
                shapes.set(xlim=(-2.7, 2.7), ylim=(-2.7, 2.7), aspect="equal", title="same\ncentre")
                shapes.set_axis_off()
                _same_centre(shapes, conic)
            plane(ax, conic.kind, None, ((-6, 8), (-5, 5))).set(xticks=[], yticks=[], xlabel="", ylabel="")
            regions(ax, conic)
            for i in 0, 1:
                mean, covariance = conic.model.means[i], conic.model.covariances[i]
                ellipses(ax, mean, covariance, style.CLASS[i], (1,), linestyle=DASHES[i])

    name = f"Pairs of Gaussian classes and their Bayes boundaries: {', '.join(conic.kind for conic in conics)}"
    return Picture(name, paint, height=min(2.2, 0.4 + 7 / len(conics)))


def surfaces(
    across1: float = 2.0,
    up1: float = 1.3,
    rho1: float = 0.0,
    across0: float = 1.0,
    up0: float = 1.0,
    rho0: float = 0.0,
    mu_across: float = 3.0,
    mu_up: float = 0.0,
    prior1: float = 0.5,
) -> LiveFigure:
    """Two Gaussian classes and their Bayes boundary, from near and from far. Class 0 is centred on the origin.

    Beside them, the two ellipses share one centre, which shows whether one fits inside the other.
    """

    def backdrop(figure: Figure) -> tuple[Axes, ...]:
        shapes, near, far = figure.subplots(1, 3, width_ratios=[5.6, 14, 9])
        shapes.set(xlim=(-2.7, 2.7), ylim=(-6, 2.7), aspect="equal", title="the two ellipses")
        shapes.set_axis_off()
        entries = classes() | {"boundary": {"color": style.INK}}
        key(shapes, entries, loc="lower center", bbox_to_anchor=None, ncols=1, handlelength=2)
        plane(near, "near view: the classes and their regions", None, WINDOW)
        plane(far, "far view", None, FAR).set(xticks=[-40, 0, 40], yticks=[-40, 0, 40], ylabel="")
        (left, right), (bottom, top) = WINDOW
        far.add_artist(Rectangle((left, bottom), right - left, top - bottom, fill=False, color="#555555", zorder=3))
        return shapes, near, far

    def draw(axes: tuple[Axes, ...], **setting: float) -> Markup:
        shapes, near, far = axes
        conic, spreads = _curve(**setting)
        _same_centre(shapes, conic)
        for i in 0, 1:
            for part, name in enumerate(("across", "up")):
                rim_handle(shapes, f"{name}{i}", spreads[i], part, style.CLASS[i], reach=2 * i - 1)
        regions(near, conic, linewidth=2.6)
        regions(far, conic, linewidth=1.5)
        gaussians(near, conic.model)
        handle(near, "mu_across", "mu_up", colour=style.CLASS[1])
        error = conic.model.bayes_error()
        shown = "below 0.1%" if error < 0.001 else f"{error:.1%}"
        return Markup("{}<br> The Bayes error is <b>{}</b>.").format(describe(conic), shown)

    return LiveFigure(
        "The ellipses of two Gaussian classes, their decision regions and the curve between them, from near and far",
        backdrop,
        draw,
        {
            "across1": Slider("σ₁ across", across1, 0.5, 2.5, 0.1),
            "up1": Slider("σ₁ up", up1, 0.5, 2.5, 0.1),
            "rho1": Slider("ρ₁", rho1, -0.9, 0.9, 0.1),
            "across0": Slider("σ₀ across", across0, 0.5, 2.5, 0.1),
            "up0": Slider("σ₀ up", up0, 0.5, 2.5, 0.1),
            "rho0": Slider("ρ₀", rho0, -0.9, 0.9, 0.1),
            "mu_across": Slider("µ₁ across", mu_across, -4, 4, 0.2),
            "mu_up": Slider("µ₁ up", mu_up, -3, 3, 0.2),
            "prior1": Slider("π₁", prior1, 0.05, 0.95, 0.05),
        },
        presets={label: _ROUND | {"prior1": 0.5} | values for label, values in PRESETS.items()},
        ahead=True,
    )


def your_discriminant(function: Any = ..., across1: float = 2.0, rho1: float = -0.5, prior1: float = 0.3) -> LiveFigure:
    """The regions that the student's discriminant gives, beside the right ones."""
    grid = Grid(26, 17, *WINDOW)

    def backdrop(figure: Figure) -> tuple[Axes, Axes]:
        right, yours = figure.subplots(1, 2)
        plane(right, "the reference", None, WINDOW)
        plane(yours, "your function (the reference is dotted)", None, WINDOW).title.set_color(style.YOURS)
        return right, yours

    def draw(axes: tuple[Axes, Axes], across1: float, rho1: float, prior1: float) -> str:
        right, yours = axes
        mean1, shape0, (_, up1, _) = EXAMPLE
        shape1 = across1, up1, rho1
        conic = decision_curve(mean1, shape0, shape1, prior1)
        regions(right, conic)
        gaussians(right, conic.model)
        rim_handle(right, "across1", shape1, 0, style.CLASS[1], reach=2, mean=mean1)
        rim_handle(right, "rho1", shape1, 2, style.CLASS[1], reach=-2, mean=mean1)
        regions(yours, conic, fill=False, linestyle=":", linewidth=1.6)
        (mu0, mu1), (Sigma0, Sigma1) = conic.model.means.copy(), conic.model.covariances.copy()
        result, status = discriminant.attempt(function, grid.points, mu0, Sigma0, mu1, Sigma1, prior1)
        if result is None:
            return status
        g = np.array(result, dtype=float)
        style.area(yours, WINDOW[0], *WINDOW[1], style.tint(style.CLASS[0]), zorder=0.4)
        grid.fill(yours, g, style.CLASS[1])
        grid.outline(yours, g, style.YOURS, linewidth=3.5)
        differs = ((g > 0) != conic.model.predict(grid.points)) | np.isnan(g)
        return f"{status} The decisions differ at {differs.sum()} of the {differs.size} points tried."

    return LiveFigure(
        "The Bayes regions of two Gaussian classes, beside the regions that your own discriminant gives",
        backdrop,
        draw,
        {
            "across1": Slider("σ₁ across", across1, 0.5, 2.5, 0.1),
            "rho1": Slider("ρ₁", rho1, -0.9, 0.9, 0.1),
            "prior1": Slider("π₁", prior1, 0.05, 0.95, 0.05),
        },
    )
