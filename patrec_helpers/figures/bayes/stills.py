"""Still pictures that stand beside the lesson's definitions."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ... import BayesRule, bayes_rule, gaussian_density, style
from ..._maths.risks import weighted_densities
from ...live import Picture
from .._parts import bells
from .._parts.labels import key
from .._parts.marks import marks
from .._parts.words import percent

BESIDE_TEXT = 2.6  # the height of a picture that shares its slide


def parts() -> Picture:
    """The factory's 1,000 parts. Widths are the priors, and heights the likelihoods of an alarm."""
    rows, classes = 20, (("good", range(45), 4), ("cracked", range(46, 51), 16))

    def paint(figure: Figure) -> None:
        ax = figure.add_subplot(xlim=(-10, 60), ylim=(-1, rows + 2))
        ax.set_axis_off()
        for c, (name, columns, alarm_rows) in enumerate(classes):
            places = np.array([(column, row) for column in columns for row in range(rows)])
            alarm, colour = places[:, 1] < alarm_rows, style.CLASS[c]
            marks(ax, places[alarm], colour, style.MARKER[c], 8)
            marks(ax, places[~alarm], style.tint(colour), style.MARKER[c], 8)
            ax.text(
                columns[len(columns) // 2],
                rows + 0.3,
                f"{len(places)} {name} (class {c})",
                color=colour,
                ha="center",
                size=14,
            )
            beside, align = (columns[-1] + 1, "left") if c else (-1, "right")
            ax.text(beside, alarm_rows / 2 - 1, f"{alarm.sum()} alarms", color=colour, ha=align, size=14, weight="bold")

    return Picture("A grid of 900 good and 100 cracked parts, of which 180 and 80 get an alarm", paint)


def densities(mu1: float = 2.0, sigma1: float = 1.0) -> Picture:
    """The standard Gaussian of class 0, and another Gaussian for class 1."""
    x, classes = np.linspace(*_view(mu1, sigma1), 241), ((0, 1), (mu1, sigma1))

    def paint(figure: Figure) -> None:
        ax = figure.add_subplot(xlim=(x[0], x[-1]), xlabel="$x$", ylabel=r"$p(x \mid y)$")
        curves = np.array([gaussian_density(x, mu, sigma) for mu, sigma in classes])
        ax.set_ylim(0, 1.08 * curves.max())
        bells.draw_curves(ax, x, curves)
        key(ax, bells.named_curves(*(f"class {c}: µ = {mu:g}, σ = {sigma:g}" for c, (mu, sigma) in enumerate(classes))))

    name = f"Two Gaussian densities, with means 0 and {mu1:g} and standard deviations 1 and {sigma1:g}"
    return Picture(name, paint, height=BESIDE_TEXT)


def overlap(mu1: float = 2.0, sigma1: float = 1.0, height: float = BESIDE_TEXT) -> Picture:
    """The Bayes classifier and its error, for equal priors and a standard Gaussian as class 0."""
    rule = bayes_rule(0, 1, mu1, sigma1)
    name = f"Two weighted densities. The area under the lower one is the Bayes error, {percent(rule.error)}"
    return Picture(name, lambda figure: _error_panel(figure, rule), height=height)


def tails() -> Picture:
    """The running example's Bayes error, as a tail of each class."""
    rule = bayes_rule(0, 1, 2, 1)

    def paint(figure: Figure) -> None:
        ax = _error_panel(figure, rule)
        for c, (tail, label) in enumerate(((1.35, 4.9), (0.65, -2.9))):
            inside = tail, weighted_densities(rule, tail)[c] / bells.USUAL_PEAK / 2
            arrow = {"arrowstyle": "->", "color": style.INK}
            words = f"class {c}, decided {1 - c}"
            ax.annotate(words, inside, (label, 0.6), color=style.CLASS[c], ha="center", size=13, arrowprops=arrow)

    return Picture(
        "The threshold cuts the error area into two equal tails, one of each class", paint, height=BESIDE_TEXT
    )


def _view(mu1: float, sigma1: float) -> tuple[float, float]:
    return min(-4, mu1 - 4 * sigma1), max(4, mu1 + 4 * sigma1)


def _error_panel(figure: Figure, rule: BayesRule) -> Axes:
    ax = figure.subplots()
    bells.density_axes(ax, *_view(rule.mu1, rule.sigma1))
    ax.set(xlabel="$x$")
    key(ax, bells.named_curves(*bells.WEIGHTED) | {f"Bayes error, {percent(rule.error)}": bells.ERROR_FILL})
    bells.draw_rule(ax, rule)
    figure.draw_without_rendering()  # the names are placed in pixels, so the layout must be final
    bells.name_decisions(ax, rule)
    return ax
