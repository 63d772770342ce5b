"""Tumours scored by one raw measurement, and how much a curve depends on the sample."""

from functools import lru_cache
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from ... import auc, auc_interval, datasets, roc_curve, style
from ..._maths.roc_examples import draw_studies
from ...live import Button, Choice, LiveFigure, Slider, Steps, handle
from .._parts.marks import dot
from .._parts.roc import class_histogram, operating_points, roc_axes, roc_line

MEASUREMENTS = ("worst_perimeter", "mean_radius", "mean_texture", "mean_smoothness", "mean_fractal_dimension")
STUDIES = 20


def tumours(flagged: int = 36, measurement: str = "mean_radius") -> LiveFigure:
    """Call malignant the `flagged` per cent of the tumours that have the largest measurement."""
    table = datasets.tumours()
    y = table["malignant"].to_numpy()
    curves = {name: roc_curve(y, table[name]) for name in MEASUREMENTS}
    intervals = {name: auc_interval(y, table[name]) for name in MEASUREMENTS}
    slider = Slider("called +, %", flagged, 2, 100, 2)
    cuts = {name: np.quantile(table[name], 1 - np.array(slider.values) / 100, method="lower") for name in MEASUREMENTS}
    tracks = {name: operating_points(curves[name], cuts[name]) for name in MEASUREMENTS}

    def backdrop(figure: Figure, measurement: str) -> Any:
        scores, roc = figure.subplots(1, 2, width_ratios=[1.6, 1])
        score = table[measurement].to_numpy()
        edges = np.histogram_bin_edges(score, 30)
        for label, name in enumerate(["benign", "malignant"]):
            class_histogram(scores, score[y == label], edges, label, name)
        scores.set(xlabel=measurement, ylabel="tumours")
        scores.legend(loc="lower center", bbox_to_anchor=(0.5, 0.98), ncols=2)
        roc_axes(roc)
        roc_line(roc, curves[measurement], shade=0.08)
        return scores, roc

    def draw(axes: Any, flagged: int, measurement: str) -> str:
        scores, roc = axes
        t = cuts[measurement][slider.values.index(flagged)]
        curve, (low, high) = curves[measurement], intervals[measurement]
        counts = curve.confusion(t)
        style.vlines(scores, t, style.MODEL, linewidth=2.5)
        dot(roc, counts.fpr, counts.tpr, style.MODEL, markersize=12)
        handle(scores, x=cuts[measurement], control="flagged")
        handle(roc, *tracks[measurement], control="flagged")
        return (
            f"AUC {curve.auc:.3f} (95% interval {low:.3f} to {high:.3f}). A threshold of {t:g} calls about {flagged}% "
            f"positive. It finds {counts.tp} of {counts.tp + counts.fn} malignant tumours, with false alarms on "
            f"{counts.fp} of {counts.tn + counts.fp} benign ones."
        )

    return LiveFigure(
        "Histograms of one measurement for benign and malignant tumours, with a threshold, and the ROC curve",
        backdrop,
        draw,
        {"flagged": slider, "measurement": Choice("score", measurement, MEASUREMENTS)},
        ahead=True,
    )


def samples(n: int = 25, seed: int = 1) -> LiveFigure:
    """Twenty studies of n benign and n malignant tumours each, drawn with replacement and scored by texture."""
    table = datasets.tumours()
    y, score = table["malignant"].to_numpy(), table["mean_texture"].to_numpy()
    truth = auc(y, score)

    @lru_cache(maxsize=16)
    def studies(n: int, seed: int) -> tuple[np.ndarray, np.ndarray]:
        """All the curves as one line with gaps, and the intervals."""
        labels, drawn = draw_studies(y, score, n, STUDIES, seed)
        curves = [roc_curve(labels, row) for row in drawn]
        lines = np.hstack([[np.append(curve.fpr, np.nan), np.append(curve.tpr, np.nan)] for curve in curves])
        return lines, np.array([auc_interval(labels, row) for row in drawn])

    def backdrop(figure: Figure) -> Any:
        roc, ladder = figure.subplots(1, 2, width_ratios=[1, 1.6])
        roc_axes(roc)
        roc_line(roc, roc_curve(y, score), zorder=style.FRONT)
        ladder.set(xlim=(0, 1.01), ylim=(-1, STUDIES), yticks=[], xlabel="95% interval for the AUC", ylabel="study")
        style.vlines(ladder, truth, zorder=style.FRONT)
        ladder.text(truth, STUDIES + 0.3, f"all {len(y)} tumours", ha="center")
        return roc, ladder

    def draw(axes: Any, n: int, seed: int) -> str:
        roc, ladder = axes
        (fpr, tpr), intervals = studies(n, seed)
        style.line(roc, fpr, tpr, style.tint(style.MODEL, 0.55), linewidth=0.8)
        covers = (intervals[:, 0] <= truth) & (truth <= intervals[:, 1])
        ends = np.column_stack([intervals, np.full(STUDIES, np.nan)])
        for chosen, colour, dashes in (covers, style.MODEL, "-"), (~covers, style.ERROR, ":"):
            style.line(ladder, ends[chosen], np.flatnonzero(chosen).repeat(3), colour, linewidth=3, linestyle=dashes)
        return (
            f"{covers.sum()} of {STUDIES} intervals contain the AUC of all the tumours, {truth:.3f}. "
            f"Their mean width is {np.diff(intervals).mean():.2f}."
        )

    return LiveFigure(
        "The ROC curves of twenty small studies around that of all the tumours, and each study's interval for the AUC",
        backdrop,
        draw,
        {"n": Steps("N per class", n, (10, 25, 50, 100, 200)), "seed": Button("New samples", seed)},
        ahead=True,
    )
