"""What an ROC curve shows, and what it does not: calibration and prevalence."""

from typing import Any

import numpy as np
from matplotlib.figure import Figure

from ... import distort, gaussian_density, reliability, roc_curve, style
from ..._maths.roc_examples import Binormal, uniform_forecasts
from ...live import LiveFigure, Slider, Steps, handle
from .._parts import diagram
from .._parts.labels import key, stamp
from .._parts.marks import dot
from .._parts.roc import operating_points, roc_axes, roc_line

POPULATION = 100_000
LOWEST, HIGHEST = -4, 7  # the scores that `two_classifiers` shows
WIDEST = 3  # its largest spread
BENT_AT = 0.7  # the forecast at which the reader takes hold of the confidence


def _show_classifier(scores: Any, roc: Any, model: Binormal, colour: str, dashes: str) -> None:
    """The density of the positives' scores, with the share that lies past each edge, and the shaded ROC curve."""
    x = np.linspace(LOWEST, HIGHEST, 221)
    density = gaussian_density(x, model.mean, model.spread)
    style.area(scores, x, 0, density, style.CLASS[1], alpha=0.2)
    style.line(scores, x, density, style.CLASS[1], linestyle=(0, (5, 1.2)))
    shown, above = model.positives_above([LOWEST, HIGHEST])
    for place, words, share in (LOWEST + 1.5, "← {:.0%} lower", 1 - shown), (HIGHEST - 1.5, "{:.0%} higher →", above):
        if share >= 0.01:
            stamp(scores, [(place, 0.62, words.format(share))], style.CLASS[1], 12)
    fpr, tpr = model.curve()
    style.area(roc, fpr, 0, tpr, colour, alpha=0.15)
    style.line(roc, fpr, tpr, colour, linestyle=dashes)


def two_classifiers(mean: float = 2.0, spread: float = 1.0) -> LiveFigure:
    """A fixed classifier A, and a classifier B whose positives' scores can be shifted and spread."""
    x, a = np.linspace(LOWEST, HIGHEST, 221), Binormal(1.2)
    looks = {"A": (style.RIVAL, "--"), "B": (style.MODEL, "-")}

    def backdrop(figure: Figure) -> Any:
        axes = figure.subplot_mosaic("AR;BR", width_ratios=[1.5, 1])
        for name, (colour, _) in looks.items():
            axes[name].set(xlim=(LOWEST, HIGHEST), ylim=(0, 0.82), yticks=[])
            axes[name].set_ylabel(name, color=colour, weight="bold", size=16, rotation=0, labelpad=14)
            axes[name].plot(x, gaussian_density(x, 0, 1), color=style.CLASS[0])
        entries = {name: {"color": colour, "linestyle": dashes} for name, (colour, dashes) in looks.items()}
        key(axes["R"], entries, loc="upper left", bbox_to_anchor=(1.03, 1), ncols=1, fontsize=13)
        axes["A"].text(-0.6, 0.45, "negatives", color=style.CLASS[0], ha="right")
        axes["A"].text(1.8, 0.45, "positives", color=style.CLASS[1])
        axes["A"].tick_params(labelbottom=False)
        axes["B"].set_xlabel("score")
        roc_axes(axes["R"])
        _show_classifier(axes["A"], axes["R"], a, *looks["A"])
        return axes

    def draw(axes: Any, mean: float, spread: float) -> str:
        b = Binormal(mean, spread)
        _show_classifier(axes["B"], axes["R"], b, *looks["B"])
        peak, shoulder = gaussian_density([0, 1], 0, 1)
        side = 1 if mean + WIDEST <= HIGHEST else -1  # the one with room for every spread
        handle(axes["B"], "mean", peak / spread, colour=style.CLASS[1])
        handle(axes["B"], lambda s: mean + side * s, lambda s: shoulder / s, control="spread", colour=style.CLASS[1])
        rates = (f"At FPR {fpr:.0%}, A finds {a.tpr(fpr):.0%} and B {b.tpr(fpr):.0%}." for fpr in (0.05, 0.6))
        return f"AUC of A: {a.auc:.2f}. AUC of B: {b.auc:.2f}. {' '.join(rates)}"

    return LiveFigure(
        "The scores of two classifiers in each class, and their ROC curves with the areas under them shaded",
        backdrop,
        draw,
        {
            "mean": Slider("B: mean of +", mean, -2, 5, 0.1),
            "spread": Slider("B: spread of +", spread, 0.5, WIDEST, 0.1),
        },
        presets={
            "Crossing": {"mean": 1.9, "spread": 2},
            "Useless": {"mean": 0, "spread": 1},
            "Backwards": {"mean": -2, "spread": 1},
        },
        ahead=True,
    )


def distortion(confidence: float = 2.5, bias: float = 0.0) -> LiveFigure:
    """A calibrated forecast is distorted. Its reliability diagram moves, and its ROC curve does not."""
    y, p = uniform_forecasts(10_000)
    honest, grid = roc_curve(y, p), np.linspace(0.001, 0.999, 200)
    controls = {"confidence": Slider("confidence", confidence, -1, 3, 0.25), "bias": Slider("bias", bias, -3, 3, 0.25)}
    confidences, biases = (control.values for control in controls.values())
    # The handles' places by confidence and bias: two heights of the distortion, and the ROC point of t = 0.5.
    heights = np.array([[distort([0.5, BENT_AT], c, b) for b in biases] for c in confidences])
    halves = [np.hstack([operating_points(roc_curve(y, distort(p, c, b)), [0.5]) for b in biases]) for c in confidences]

    def backdrop(figure: Figure) -> Any:
        bend, chart, roc = axes = figure.subplots(1, 3)
        for ax in axes:
            roc_axes(ax)
        bend.set(title="The distortion", xlabel="calibrated forecast", ylabel="distorted forecast")
        chart.set(title="Reliability", xlabel="distorted forecast", ylabel="observed frequency")
        roc.set_title("ROC")
        roc_line(roc, honest, style.GUIDE, linewidth=7)
        return axes

    def draw(axes: Any, confidence: float, bias: float) -> str:
        bend, chart, roc = axes
        distorted = distort(p, confidence, bias)
        table, curve = reliability(y, distorted), roc_curve(y, distorted)
        half = curve.confusion(0.5)
        style.line(bend, grid, distort(grid, confidence, bias), style.MODEL)
        diagram.curve(chart, table.forecast, table.frequency)
        roc_line(roc, curve, style.MODEL)
        dot(roc, half.fpr, half.tpr, style.INK, markersize=12)
        row, column = confidences.index(confidence), biases.index(bias)
        handle(bend, 0.5, heights[row, :, 0], control="bias")
        handle(bend, BENT_AT, heights[:, column, 1], control="confidence")
        handle(roc, *halves[row], control="bias", colour=style.INK)
        return (
            f"ECE: {table.ece:.3f}. AUC: {curve.auc:.3f}; before the distortion, in grey, {honest.auc:.3f}. "
            f"The dot is t = 0.5, with FPR {half.fpr:.2f} and TPR {half.tpr:.2f}."
        )

    return LiveFigure(
        "A distortion of forecasts, the reliability diagram that it bends, and the ROC curve that stays the same",
        backdrop,
        draw,
        controls,
        presets={"Undistorted": {"confidence": 1, "bias": 0}},
        ahead=True,
    )


def prevalence(percent: float = 50, fpr_percent: float = 10) -> LiveFigure:
    """One test in populations with fewer and fewer positives. At an FPR of 10% its TPR is 90%."""
    test = Binormal.through(0.1, 0.9)
    fprs, tprs = test.curve()
    seats = np.column_stack(np.divmod(np.arange(100), 10)[::-1])
    shares = (0.1, 0.2, 0.5, 1, 2, 5, 10, 20, 30, 50)
    stops = np.array(shares) / 100

    def backdrop(figure: Figure) -> Any:
        roc, crowd, precision = axes = figure.subplots(1, 3)
        roc_axes(roc)
        roc.set_title("ROC")
        style.line(roc, fprs, tprs)
        crowd.set(xlim=(-0.6, 9.6), ylim=(-0.6, 9.6), aspect="equal", title="Of 100 called positive")
        crowd.set_axis_off()
        crowd.text(0, -1.7, "▲ positive", color=style.CLASS[1])
        crowd.text(9, -1.7, "● negative", color=style.CLASS[0], ha="right")
        precision.set(xlim=(-0.03, 1.03), ylim=(-0.03, 1.03), aspect="equal", title="Precision–recall")
        precision.set(xlabel="recall (TPR)", ylabel="precision", xticks=[0, 0.5, 1], yticks=[0, 0.5, 1])
        return axes

    def draw(axes: Any, percent: float, fpr_percent: float) -> str:
        roc, crowd, precision = axes
        share, fpr = percent / 100, fpr_percent / 100
        tpr, counts = test.tpr(fpr), test.confusion(fpr, share, POPULATION)
        n1, tp, fp = counts.tp + counts.fn, counts.tp, counts.fp
        dot(roc, fpr, tpr, style.MODEL, markersize=12)
        style.points(crowd, seats, np.arange(100) < round(100 * counts.precision), markersize=13)
        style.line(precision, tprs, test.precision(fprs, share))
        dot(precision, tpr, counts.precision, style.MODEL, markersize=12)
        dot(precision, 1, share, style.INK, markersize=8)
        handle(roc, stops, test.tpr(stops), control="fpr_percent")
        handle(precision, test.tpr(stops), test.precision(stops, share), control="fpr_percent")
        handle(precision, 1, stops, control="percent", colour=style.INK)
        return (
            f"Of {POPULATION:,} people, {n1:,} ({percent:g}%) are positive. With TPR {tpr:.0%} and "
            f"FPR {fpr_percent:g}%, the test finds {tp:,} of them, with {fp:,} false alarms. "
            f"Precision: {counts.precision:.1%}."
        )

    return LiveFigure(
        "A fixed ROC curve, the true classes of a hundred people called positive, and precision against recall",
        backdrop,
        draw,
        {"percent": Steps("prevalence, %", percent, shares), "fpr_percent": Steps("FPR, %", fpr_percent, shares)},
        ahead=True,
    )
