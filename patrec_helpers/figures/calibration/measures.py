"""Still pictures of what the lesson measures: bins, two loss functions, and the distances in the Brier score."""

import numpy as np
from matplotlib.figure import Figure

from ... import distort, reliability, style
from ...forecasting import diary, simulate_days
from ...live import Picture
from .._parts import diagram


def binning() -> Picture:
    """Sixty days with sixty different forecasts, and the five points that five bins make of them."""
    y, chance = simulate_days(60, seed=2)
    p = distort(chance, 2)
    table = reliability(y, p, bins=5)

    def paint(figure: Figure) -> None:
        days, points = figure.subplots(1, 2, width_ratios=(1.5, 1))
        days.set(xlim=diagram.LIMITS, ylim=(-0.5, 1.5), xticks=diagram.TICKS, xlabel=r"forecast $\hat p$")
        days.set_yticks([0, 1], ["dry", "rain"])
        days.set_title(f"{len(y)} days in five bins")
        style.points(days, np.column_stack([p, y]), y, markersize=8)
        for left, count in zip(diagram.TICKS, table.count, strict=False):
            days.text(left + 0.1, 0.5, f"$n_b$ = {count}", ha="center", va="center")
        diagram.frame(points, "One point for each bin")
        points.set(xlabel=r"mean forecast $\bar p_b$", ylabel="frequency $f_b$")
        diagram.gaps(points, table)
        diagram.curve(points, table.forecast, table.frequency)
        for ax in days, points:
            ax.grid(axis="x", color=style.GUIDE)

    return Picture("Sixty days cut into five bins, and a reliability diagram with a point for each", paint, height=2.7)


def losses() -> Picture:
    """One day's squared error and log loss against the forecast, for each outcome."""
    p = np.linspace(0.001, 0.999, 500)

    def paint(figure: Figure) -> None:
        for y, ax in enumerate(figure.subplots(1, 2)):
            given, edge, side = (p, 0.1, "left") if y else (1 - p, 0.9, "right")
            ax.set(xlim=(0, 1), ylim=(0, 4), xlabel=r"forecast $\hat p$", ylabel="loss on this day", yticks=range(5))
            ax.set_title(("It stays dry", "It rains")[y], color=style.CLASS[y])
            style.line(ax, p, -np.log(given), style.MODEL)
            style.line(ax, p, (p - y) ** 2, style.RIVAL, linestyle="--")
            ax.text(edge, 3.2, "log loss: no limit", color=style.MODEL, ha=side)
            ax.text(0.02 if y else 0.98, 0.1, "squared error", color=style.RIVAL, ha=side)

    return Picture("The squared error and the log loss of one forecast, on a dry day and on a rainy day", paint)


def distances() -> Picture:
    """The diary's points, with their distances from the diagonal and from the base rate."""
    y, p = diary()
    table, base_rate = reliability(y, p, strategy="distinct"), y.mean()

    def paint(figure: Figure) -> None:
        left, right = figure.subplots(1, 2)
        diagram.frame(left, "Miscalibration: should be small")
        diagram.gaps(left, table)
        diagram.frame(right, "Discrimination: should be large")
        right.axhline(base_rate, color=style.GUIDE, linestyle="--", linewidth=1.2)
        right.text(1.04, base_rate - 0.11, "base rate", ha="right", color="#666666")
        diagram.strokes(right, table.forecast, np.full(3, base_rate), table.frequency, style.MODEL, 2.5)
        for ax in left, right:
            diagram.curve(ax, table.forecast, table.frequency, markersize=9, linestyle="none")

    return Picture("The diary's points, with their distances from the diagonal and the base rate", paint, height=3)
