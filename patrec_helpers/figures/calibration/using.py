"""Acting on forecasts, recalibrating them, and making them from real weather."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ... import brier, distort, reliability, style
from ...forecasting import repair_by_counting, simulate_days, umbrella_bill
from ...live import Button, Choice, LiveFigure, Slider, Steps, handle
from .._parts import diagram
from .._parts.labels import key
from .._parts.marks import dot
from ._seattle import later_years

USERS = {"walker": (2, 10), "cyclist": (2, 5), "seller": (70, 100)}  # cost and loss, in euros
FORECASTERS = {"calibrated": (1, 0), "biased towards rain": (1, 1.5), "underconfident": (0.3, 0)}  # confidence, bias


def umbrellas(threshold: float = 0.5, forecaster: str = "calibrated") -> LiveFigure:
    """Three people's mean costs for every threshold, on the same forecasts."""
    y, chance = simulate_days(100_000)
    slider = Slider("threshold", threshold, 0, 1, 0.05)
    thresholds = slider.values
    rained, forecasts = y == 1, {name: distort(chance, *faults) for name, faults in FORECASTERS.items()}
    payments = {
        name: np.array([[umbrella_bill(rained, p, *prices, t) for t in thresholds] for prices in USERS.values()])
        for name, p in forecasts.items()
    }

    def backdrop(figure: Figure) -> np.ndarray:
        axes = figure.subplots(1, len(USERS))
        for ax, (name, (cost, loss)), amount in zip(axes, USERS.items(), payments["calibrated"], strict=True):
            ends = amount[[0, -1]]  # always and never, the same for every forecaster
            ax.set(xlim=diagram.LIMITS, ylim=(0.52 * ends.min(), 1.08 * ends.max()), xticks=diagram.TICKS)
            ax.set(xlabel="threshold", title=f"{name}: C = €{cost}, L = €{loss}")
            ax.axvline(cost / loss, ymin=0.11, color=style.GUIDE, linestyle="--", linewidth=1.5)
            ax.text(cost / loss + 0.02, 0.93, "C/L", color="#666666", transform=ax.get_xaxis_transform())
            ax.text(0.98, 0.03, "★ cheapest", color=style.ERROR, ha="right", transform=ax.transAxes)
        axes[0].set_ylabel("mean daily cost (€)")
        return axes

    def draw(axes: np.ndarray, threshold: float, forecaster: str) -> str:
        table = payments[forecaster]
        paid = table[:, thresholds.index(threshold)]
        for ax, curve, amount in zip(axes, table, paid, strict=True):
            style.line(ax, thresholds, curve, style.ERROR, marker="*", markersize=18, markevery=[int(curve.argmin())])
            dot(ax, threshold, amount, style.INK)
            handle(ax, "threshold", curve, colour=style.INK)
        own = [row[thresholds.index(cost / loss)] for row, (cost, loss) in zip(table, USERS.values(), strict=True)]
        return (
            f"With the threshold {threshold:.2f} (black dots) the three pay {_euros(paid)} a day. "
            f"Each using their own C/L, they pay {_euros(np.array(own))}."
        )

    return LiveFigure(
        "The mean daily cost of a walker, a cyclist and a seller against the threshold at which they protect",
        backdrop,
        draw,
        {"threshold": slider, "forecaster": Choice("forecaster", forecaster, FORECASTERS)},
        ahead=True,
    )


def _euros(amounts: np.ndarray) -> str:
    return "€{:.2f}, €{:.2f} and €{:.2f}".format(*amounts)


def repair(days: int = 1000, bins: int = 10, sample: int = 0) -> LiveFigure:
    """An overconfident forecaster, recalibrated by histogram binning on past days and judged on later ones."""
    sizes = (30, 50, 100, 200, 500, 1000, 2000, 5000)

    def overconfident(n: int, seed: int) -> tuple[np.ndarray, np.ndarray]:
        y, chance = simulate_days(n, seed)
        return y == 1, distort(chance, 3)

    y_later, p_later = overconfident(10_000, 0)
    before, brier_before = reliability(y_later, p_later), brier(y_later, p_later)
    raw: dict[str, Any] = {"color": style.MODEL, "marker": "o", "markersize": 5, "linewidth": 1.4, "linestyle": "--"}

    def backdrop(figure: Figure) -> tuple[Axes, Axes]:
        left, right = figure.subplots(1, 2)
        diagram.frame(left, "Past days: count in each bin")
        left.set_ylabel("frequency = new forecast")
        diagram.frame(right, "10,000 later days: judge the result")
        right.plot(before.forecast, before.frequency, **raw)
        recalibrated = {"color": style.RIVAL, "marker": "D", "linestyle": "none"}
        key(right, {"raw": raw, "recalibrated": recalibrated}, loc="upper left", bbox_to_anchor=(0.03, 1), ncols=1)
        return left, right

    def draw(axes: tuple[Axes, Axes], days: int, bins: int, sample: int) -> str:
        left, right = axes
        y, p = overconfident(days, sample + 1)
        past = reliability(y, p, bins=bins)
        style.line(left, np.repeat(np.linspace(0, 1, bins + 1), 2)[1:-1], np.repeat(past.frequency, 2), style.RIVAL)
        diagram.curve(left, past.forecast, past.frequency, linestyle="none")
        recalibrated_past, recalibrated = np.split(repair_by_counting(y, p, np.append(p, p_later), bins), [days])
        after = reliability(y_later, recalibrated)
        diagram.curve(right, after.forecast, after.frequency, style.RIVAL, marker="D", linestyle="none")
        return (
            f"On the {days:,} past days the recalibrated ECE is {reliability(y, recalibrated_past).ece:.3f}. "
            f"On the later days recalibration takes the ECE from {before.ece:.3f} to {after.ece:.3f}, "
            f"and the Brier score from {brier_before:.3f} to {brier(y_later, recalibrated):.3f}."
        )

    return LiveFigure(
        "The steps that histogram binning fits to past days, beside the raw and recalibrated diagrams on later days",
        backdrop,
        draw,
        {
            "days": Steps("past days", days, sizes),
            "bins": Slider("bins", bins, 1, 20),
            "sample": Button("New sample", sample),
        },
        ahead=True,
    )


def seattle(cost: float = 3.0, knows: str = "today") -> LiveFigure:
    """Forecasts of tomorrow's rain, counted on 2012 and 2013 and used in 2014 and 2015."""
    (_, y, forecasts), loss = later_years(), 10
    slider = Slider("cost C (€)", cost, 0.5, 9.5, 0.25)
    payments = {
        name: np.array([umbrella_bill(y, p, c, loss, c / loss) for c in slider.values]) for name, p in forecasts.items()
    }

    def backdrop(figure: Figure) -> tuple[Axes, Axes]:
        left, right = figure.subplots(1, 2)
        diagram.frame(left, "2014 and 2015, with 90% bands")
        right.set(xlim=(0, loss), ylim=(-0.4, 1.7), xlabel="cost C (€), with L = €10", ylabel="daily saving (€)")
        right.set_title("Saving over the base-rate forecast")
        right.axhline(0, color=style.GUIDE, linewidth=1.5)
        return left, right

    def draw(axes: tuple[Axes, Axes], cost: float, knows: str) -> str:
        left, right = axes
        table = reliability(y, forecasts[knows])
        diagram.band(left, table, 12)
        diagram.curve(left, table.forecast, table.frequency, linewidth=1.2)
        style.line(right, slider.values, payments["nothing"] - payments[knows], style.MODEL)
        paid, plain = (payments[name][slider.values.index(cost)] for name in (knows, "nothing"))
        style.vlines(right, [cost], linewidth=1)
        dot(right, cost, plain - paid, style.INK)
        handle(right, x="cost", colour=style.INK)
        return (
            f"ECE {table.ece:.3f}, Brier score {brier(y, forecasts[knows]):.3f}. With C = €{cost:.2f} you pay "
            f"€{paid:.2f} a day on these forecasts, and €{plain:.2f} on the base rate alone."
        )

    return LiveFigure(
        "The reliability diagram of our Seattle forecasts, beside the money that they save at each umbrella cost",
        backdrop,
        draw,
        {"cost": slider, "knows": Choice("we know", knows, forecasts)},
        ahead=True,
    )
