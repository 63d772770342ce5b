"""Is a forecaster calibrated, and is it any good?"""

from collections.abc import Callable
from functools import cache, lru_cache
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ... import brier, brier_parts, distort, reliability, style
from ...exercises.calibration import reliability_table
from ...forecasting import diary, simulate_days, two_forecasts
from ...live import Button, LiveFigure, Slider, Steps, handle
from .._parts import diagram
from .._parts.labels import key
from .._parts.marks import dot, point_outside

Pair = tuple[Axes, Axes]


def counting(days: int = 25) -> LiveFigure:
    """The diary's days, sorted into one row for each forecast and counted one at a time."""
    y, p = diary()
    places = np.column_stack([np.arange(1, len(y) + 1), p])

    def backdrop(figure: Figure) -> Pair:
        left, right = figure.subplots(1, 2, width_ratios=(1.7, 1))
        left.set(xlim=(0, 26), ylim=(0.05, 1.15), xticks=[1, 5, 10, 15, 20, 25], yticks=np.unique(p))
        left.set(xlabel="day", ylabel=r"forecast $\hat p$")
        left.grid(axis="y", color="#E6E6E6")
        left.plot(*places.T, ".", color=style.GUIDE)
        left.text(16, 1.06, "▲ rain", color=style.CLASS[1])
        left.text(20, 1.06, "● dry", color=style.CLASS[0])
        diagram.frame(right)
        return left, right

    def draw(axes: Pair, days: int) -> str:
        left, right = axes
        table = reliability(y[:days], p[:days], strategy="distinct")
        style.vlines(left, [days + 0.5])
        handle(left, lambda days: days + 0.5, control="days", colour=style.INK)
        style.points(left, places[:days], y[:days], markersize=13)
        diagram.gaps(right, table)
        diagram.curve(right, table.forecast, table.frequency, markersize=9)
        rows = zip(table.forecast, table.count, table.frequency, strict=True)
        return " ".join(f"Said {said:.0%}: rain on {n * f:.0f} of {n}, frequency {f:.2f}." for said, n, f in rows)

    return LiveFigure(
        "Twenty-five days in three rows, one for each forecast, beside the reliability diagram that counting gives",
        backdrop,
        draw,
        {"days": Slider("days counted", days, 1, len(y), play=True)},
        ahead=True,
    )


def your_table(function: Callable[..., Any] | None = None, bins: int = 5, confidence: float = 2.0) -> LiveFigure:
    """The student's reliability table, drawn over the right one."""
    y, chance = simulate_days(300, seed=1)

    def backdrop(figure: Figure) -> Pair:
        left, right = figure.subplots(1, 2)
        diagram.frame(left)
        right.set(xlim=diagram.LIMITS, ylim=(0, 240), xlabel=r"forecast $\hat p$", ylabel="days in the bin")
        key(right, {"reference": {"color": style.MODEL, "marker": "o"}, "yours": {"color": style.YOURS, **yours}})
        return left, right

    def draw(axes: Pair, bins: int, confidence: float) -> str:
        left, right = axes
        p = distort(chance, confidence)
        table, edges = reliability(y, p, bins=bins), np.linspace(0, 1, bins + 1)
        diagram.curve(left, table.forecast, table.frequency)
        style.bars(right, edges, table.count, style.tint(style.MODEL, 0.5))
        result, status = reliability_table.attempt(function, y, p, bins)
        if result is not None:
            count, forecast, frequency = np.array(result, dtype=float)
            middles = edges[:-1] + 0.5 / bins
            diagram.curve(left, forecast, frequency, style.YOURS, **yours)
            diagram.curve(right, middles, count, style.YOURS, **yours)
            status += max(point_outside(left, np.c_[forecast, frequency]), point_outside(right, np.c_[middles, count]))
        return f"{len(y)} days in {bins} bins, of which the fullest holds {table.count.max()}. {status}"

    yours: dict[str, Any] = {"marker": "s", "markersize": 13, "fillstyle": "none", "mew": 2, "linestyle": "none"}
    return LiveFigure(
        "A reliability diagram and its bin counts, with the results of your function as squares on top",
        backdrop,
        draw,
        {"bins": Slider("bins", bins, 2, 12), "confidence": Slider("confidence", confidence, 0.3, 3, 0.1)},
    )


def forecaster(confidence: float = 2.0, bias: float = 0.0) -> LiveFigure:
    """A forecaster who knows each day's true chance, and distorts it."""
    y, chance = simulate_days(20_000)
    sliders = {
        "confidence": Slider("confidence", confidence, 0.3, 3, 0.1),
        "bias": Slider("bias", bias, -1.5, 1.5, 0.1),
    }
    held = {"confidence": 0.7, "bias": 0.5}  # the true chance by which each is dragged; confidence leaves 0.5 alone

    @cache
    def announced(true_chance: float, confidence: float, bias: float) -> float:
        return float(distort(true_chance, confidence, bias))

    def backdrop(figure: Figure) -> Pair:
        left, right = figure.subplots(1, 2)
        diagram.frame(left, "Reliability diagram (◆ true chances {bias}, {confidence})".format(**held))
        right.set(xlim=diagram.LIMITS, ylim=(0, 0.75), xlabel=r"forecast $\hat p$", ylabel="share of the days")
        right.set_title("How often each forecast is given")
        truth = reliability(y, chance)
        right.stairs(truth.count / len(y), truth.edges, color=style.INK, linewidth=1.3, zorder=style.FRONT)
        key(right, {"true chances": {"color": style.INK, "linewidth": 1.3}}, loc="upper right", bbox_to_anchor=(1, 1))
        return left, right

    def draw(axes: Pair, confidence: float, bias: float) -> str:
        left, right = axes
        p = distort(chance, confidence, bias)
        table = reliability(y, p)
        diagram.gaps(left, table)
        diagram.curve(left, table.forecast, table.frequency)
        style.bars(right, np.linspace(0, 1, 11), table.count / len(y), style.tint(style.MODEL, 0.5))
        setting = {"confidence": confidence, "bias": bias}
        for name, q in held.items():
            track = [announced(q, **setting | {name: value}) for value in sliders[name].values]
            dot(left, announced(q, **setting), q, style.INK, marker="D", markersize=7)
            handle(left, track, q, control=name, colour=style.INK)
        faults = {
            "overconfident": confidence > 1,
            "underconfident": confidence < 1,
            "biased towards rain": bias > 0,
            "biased towards dry": bias < 0,
        }
        verdict = " and ".join(name for name, present in faults.items() if present) or "calibrated"
        return (
            f"This forecaster is {verdict}. ECE {table.ece:.3f}, Brier score {brier(y, p):.3f}. "
            f"The mean forecast is {p.mean():.2f} and the base rate {y.mean():.2f}."
        )

    return LiveFigure(
        "The reliability diagram and the histogram of a forecaster whose confidence and bias can be set",
        backdrop,
        draw,
        sliders,
        presets={
            "Calibrated": {"confidence": 1, "bias": 0},
            "Overconfident": {"confidence": 2.5, "bias": 0},
            "Underconfident": {"confidence": 0.4, "bias": 0},
            "Biased": {"confidence": 1, "bias": 1},
        },
        ahead=True,
    )


def wobble(days: int = 100, bins: int = 10, sample: int = 1) -> LiveFigure:
    """A perfectly calibrated forecaster, judged on a finite number of days."""
    sizes = (30, 50, 100, 200, 500, 1000, 2000, 5000, 10_000)
    run = lru_cache(maxsize=1)(lambda sample: simulate_days(sizes[-1], seed=sample))

    @lru_cache(maxsize=1)
    def eces(bins: int, sample: int) -> list[float]:
        y, chance = run(sample)
        return [reliability(y[:n], chance[:n], bins=bins).ece for n in sizes]

    def backdrop(figure: Figure) -> Pair:
        left, right = figure.subplots(1, 2, width_ratios=(1.25, 1))
        diagram.frame(left, "Grey: the 90% band of each bin")
        right.set(xscale="log", xlim=(24, 13_000), ylim=(0, 0.5), xlabel="days", ylabel="measured ECE")
        right.set_xticks([30, 100, 1000, 10_000], ["30", "100", "1,000", "10,000"])
        right.set_title("The true ECE is 0")
        return left, right

    def draw(axes: Pair, days: int, bins: int, sample: int) -> str:
        left, right = axes
        y, chance = run(sample)
        table = reliability(y[:days], chance[:days], bins=bins)
        verdict = diagram.band(left, table, min(14, 170 / bins))
        diagram.curve(left, table.forecast, table.frequency, linewidth=1.2)
        style.line(right, sizes, eces(bins, sample), style.ERROR, linewidth=1.6)
        dot(right, days, table.ece, style.ERROR, markersize=11, clip_on=True)
        handle(right, "days", eces(bins, sample), colour=style.ERROR)
        verdict += point_outside(right, [days, table.ece])
        return f"A perfectly calibrated forecaster, judged on {days:,} days, shows an ECE of {table.ece:.3f}. {verdict}"

    return LiveFigure(
        "A calibrated forecaster's reliability diagram with its bands, beside its measured ECE against the days",
        backdrop,
        draw,
        {
            "days": Steps("days", days, sizes),
            "bins": Slider("bins", bins, 2, 20),
            "sample": Button("New sample", sample),
        },
        ahead=True,
    )


def skill(insight: float = 0.5, bias: float = 0.0) -> LiveFigure:
    """From the base rate to a perfect forecast, with the three parts of the Brier score."""
    names = ("uncertainty", "− discrimination", "+ miscalibration", "= Brier score")
    colours = (style.GUIDE, style.MODEL, style.ERROR, style.INK)
    insights, biases = Slider("insight", insight, 0, 1, 0.05), Slider("bias", bias, -1.5, 1.5, 0.1)

    @cache
    def places(insight: float, bias: float) -> np.ndarray:
        """The diagram's lower point and its upper one, which are the same if there is no insight."""
        table = reliability(*two_forecasts(insight, bias), strategy="distinct")
        return np.column_stack([table.forecast, table.frequency])[[0, -1]]

    def backdrop(figure: Figure) -> Pair:
        left, right = figure.subplots(1, 2, width_ratios=(1, 1.2), gridspec_kw={"wspace": 0.1})
        diagram.frame(left)
        left.axhline(0.4, color=style.GUIDE, linestyle="--", linewidth=1.2)
        left.text(1.04, 0.32, "base rate", ha="right", color="#666666")
        right.set(xlim=(0, 0.38), ylim=(3.6, -0.6), xlabel="squared error")
        right.set_yticks(range(4), names, fontsize=12)
        return left, right

    def draw(axes: Pair, insight: float, bias: float) -> str:
        left, right = axes
        y, p = two_forecasts(insight, bias)
        table, parts, score = reliability(y, p, strategy="distinct"), brier_parts(y, p), brier(y, p)
        diagram.gaps(left, table)
        diagram.curve(left, table.forecast, table.frequency, markersize=11, linestyle="none")
        handle(left, *np.transpose([places(insight, value)[0] for value in biases.values]), control="bias")
        handle(left, *np.transpose([places(value, bias)[1] for value in insights.values]), control="insight")
        stops = [0, parts.uncertainty, parts.uncertainty - parts.discrimination, score, 0]
        for row, colour in enumerate(colours):
            style.area(right, stops[row : row + 2], row - 0.32, row + 0.32, colour)
        diagram.strokes(right, stops[1:4], np.arange(3) - 0.32, np.arange(3) + 1.32, style.INK, 0.8)
        return (
            f"Uncertainty {parts.uncertainty:.3f} − discrimination {parts.discrimination:.3f} "
            f"+ miscalibration {parts.miscalibration:.3f} = Brier score {score:.3f}. The ECE is {table.ece:.3f}."
        )

    return LiveFigure(
        "The reliability diagram of a forecaster with two forecasts, beside the three parts of its Brier score",
        backdrop,
        draw,
        {"insight": insights, "bias": biases},
        presets={
            "Base rate": {"insight": 0, "bias": 0},
            "Perfect": {"insight": 1, "bias": 0},
            "Informed but biased": {"insight": 0.7, "bias": 1},
        },
        ahead=True,
    )
