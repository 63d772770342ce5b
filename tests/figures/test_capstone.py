from copy import deepcopy

import nbformat
import numpy as np
import pandas as pd
import pytest
from documents import ROOT
from figures.driver import drive
from figures.roc_checks import assert_handles, assert_histograms, assert_roc, spot
from figures.seeing import see
from pytest import approx
from scipy.special import expit
from scipy.stats import binom
from sklearn.metrics import brier_score_loss, roc_curve

from patrec_helpers import datasets, style
from patrec_helpers._maths import shapes
from patrec_helpers.figures import capstone
from patrec_helpers.figures._parts.diagram import BAND
from patrec_helpers.figures.playground import playground
from patrec_helpers.own_data import example_csv

RNG = np.random.default_rng(0)
Y = RNG.permutation(np.repeat([0, 1], [600, 400]))
SCORES = {"LDA": RNG.normal(3 * Y - 1.5), "QDA": RNG.normal(2 * Y - 1)}
RAW = {name: expit(6 * score) for name, score in SCORES.items()}
REPAIRED = {name: expit(2 * score) for name, score in SCORES.items()}


@pytest.mark.parametrize("feature", ["capital_run_length_total", "word_freq_free"])
def test_long_tail(feature):
    emails = datasets.spambase()
    before, after = see(capstone.long_tail(emails.drop(columns="spam"), 2 * emails["spam"] - 1, feature))
    assert_histograms(before, emails["spam"], emails[feature])
    assert_histograms(after, emails["spam"], np.log1p(emails[feature]))


def test_curves():
    scores = SCORES | {r"$\tied$": SCORES["LDA"].round(), "fourth": SCORES["LDA"] + SCORES["QDA"]}
    figure, colours = capstone.curves(Y, scores), (style.MODEL, style.RIVAL, style.INK, capstone.BROWN)

    def check(text, budget):
        whole, strip = see(figure)
        assert whole.area(style.tint(style.GUIDE, 0.4)) == approx(0.1) == round(strip.xlim[1], 2)
        assert strip.uprights(style.GUIDE) == [budget / 100]
        assert_handles(figure, "budget", (strip, budget / 100, None))
        assert [entry.get_text() for entry in strip.ax.get_legend().get_texts()] == list(scores)
        assert tuple(entry.get_color() for entry in strip.ax.get_legend().get_lines()) == colours
        for (name, score), colour in zip(scores.items(), colours, strict=True):
            fpr, tpr, _ = roc_curve(Y, score, drop_intermediate=False)
            allowed = fpr <= budget / 100 + 1e-12
            assert f"{name} {tpr[allowed].max():.0%}" in text
            assert spot(strip, colour) == approx([fpr[allowed].max(), tpr[allowed].max()])
            for view in whole, strip:
                assert_roc(view, colour, Y, score)

    drive(figure, check, combinations=4)


def test_repair():
    figure = capstone.repair(Y, RAW, REPAIRED)

    def check(text, bins, model):
        assert text.startswith(f"Filter: {model}.")
        stages = ("Raw", RAW[model], style.INK), ("Recalibrated", REPAIRED[model], style.MODEL)
        for view, (stage, p, colour) in zip(see(figure), stages, strict=True):
            groups = np.split(np.argsort(p), np.arange(1, bins) * len(Y) // bins)
            n, spam, forecast = np.transpose([(len(rows), Y[rows].sum(), p[rows].mean()) for rows in groups])
            ece = abs(spam - n * forecast).sum() / len(Y)
            assert f"{stage}: ECE {ece:.3f}, Brier score {brier_score_loss(Y, p):.3f}." in text
            assert view.ax.get_title() == stage.lower()
            assert view.points(colour) == approx(points := np.c_[forecast, spam / n])
            low, high = binom.interval(0.9, n, forecast)
            assert np.array(view.marks("line", BAND)[0].pieces)[:, :, 1] == approx(np.c_[low / n, high / n])
            assert view.points(style.ERROR, hollow=True) == approx(points[(spam < low) | (spam > high)])

    drive(figure, check, combinations=6)


def test_bills():
    forecasts = {name: p.round(1) for name, p in REPAIRED.items()}  # so that many are exactly on the threshold
    figure = capstone.bills(2 * Y - 1, RAW, forecasts)

    def check(text, false_alarm, model):
        def bill(p, t):
            return np.where(p > t, false_alarm * (1 - Y), Y).sum()

        t, grid = false_alarm / (false_alarm + 1), np.arange(9) / 8
        assert text.startswith(f"Filter: {model}.")
        assert f"above {t:.3f}. Its total cost is {bill(RAW[model], t):,} with the raw" in text
        assert text.endswith(f"{bill(forecasts[model], t):,} with the recalibrated ones. No filter: 400.")
        (view,) = see(figure)
        assert view.uprights(style.RIVAL) == approx([t])
        assert_handles(figure, "false_alarm", (view, t, None))
        assert view.curve(style.GUIDE).at(0.5) == approx(400)
        for colour, p in (style.INK, RAW[model]), (style.MODEL, forecasts[model]):
            assert spot(view, colour) == approx([t, bill(p, t)])
            assert view.curve(colour).at(grid) == approx([bill(p, x) for x in grid])

    drive(figure, check, combinations=6)


def test_bills_beyond_the_axis_get_arrowheads():
    figure = capstone.bills(Y, {"filter": 1.0 - Y}, {"filter": 1.0 * Y}, false_alarm=30)
    assert "is 18,400 with the raw forecasts and 0 with" in figure.text
    assert "outside" in figure.text
    (view,) = see(figure)
    assert (view.points(marker="v")[0, 1], view.points(marker="^")[0, 1]) == view.ylim


@pytest.mark.parametrize("figure", [capstone.repair, capstone.bills])
@pytest.mark.parametrize("names", [("LDA", "QDA"), ("shared", "separate")])
def test_a_figure_starts_at_the_filter_named_or_else_at_the_last(figure, names):
    raw, repaired = (dict(zip(names, forecasts.values(), strict=True)) for forecasts in (RAW, REPAIRED))
    assert figure(Y, raw, repaired).values["model"] == names[-1]
    assert figure(Y, raw, repaired, model=names[0]).values["model"] == names[0]


@pytest.mark.parametrize("figure", [capstone.repair, capstone.bills])
def test_a_figure_ignores_later_changes_to_its_arrays(figure):
    y, raw, repaired = deepcopy((Y, RAW, REPAIRED))
    live = figure(y, raw, repaired)
    y[:], raw["LDA"][:], repaired["LDA"][:] = 1 - y, 0.5, 0.5
    raw.clear()
    live.set(model="LDA")
    untouched = figure(Y, RAW, REPAIRED, model="LDA")
    assert (live.text, live.png()) == (untouched.text, untouched.png())


def test_the_roc_curves_ignore_later_changes_to_their_arrays():
    y, scores = deepcopy((Y, SCORES))
    live = capstone.curves(y, scores)
    y[:], scores["LDA"][:] = 1 - y, 0.5
    live.set(budget=5)
    assert live.png() == capstone.curves(Y, SCORES, budget=5).png()


def test_the_example_file_holds_the_forecasts_of_the_lessons_filter():
    names = {}
    for cell in nbformat.read(ROOT / "notebooks/09_capstone.ipynb", 4).cells:
        if cell.cell_type == "code" and "p_test" not in names and not cell.source.startswith("figures."):
            exec("" if ".check(" in cell.source else cell.source, names)
    saved = pd.read_csv(example_csv())
    assert ((saved["label"] == "spam") == names["y"][names["test"]]).all()
    assert saved["score"].to_numpy() == approx(names["p_test"], abs=0.0000501)


def views(figure, **values):
    """A playground's orange area, ROC curve, operating point, reliability points, and its two costs."""
    figure.set(**values)
    plane, square, chart, bars = see(figure)
    (line,) = square.marks("line", style.MODEL)
    costs = [float(text) for text, _, _ in bars.texts(moving=True)]
    return plane.area(style.tint(style.CLASS[1])), line.xy, spot(square, style.INK), chart.points(style.MODEL), costs


@pytest.mark.parametrize("seed", [None, 2, 3, 4])
def test_what_the_lesson_says_of_the_playgrounds_mixture(seed):
    figure = playground() if seed is None else playground(*datasets.mixture().sample(150, seed=seed))
    area, curve, point, table, _ = views(figure)
    new_area, new_curve, new_point, new_table, _ = views(figure, miss=5)
    assert new_area > area
    assert (new_point > point).all()
    assert (new_curve.tolist(), new_table.tolist()) == (curve.tolist(), table.tolist())
    _, curve, _, table, (cost, one_class) = views(figure, k=1)
    assert (len(curve), table[:, 0].tolist()) == (3, [0, 1])
    assert cost > one_class


@pytest.mark.parametrize("seed", [None, 1, 2, 3])
def test_what_the_lesson_says_of_the_playgrounds_rings(seed):
    figure = playground() if seed is None else playground(*shapes.rings(seed=seed))
    if seed is None:
        figure.set(**figure.actions["Rings"](**figure.values))
    *_, table, (cost, one_class) = views(figure, model="LDA")
    assert table[:, 0] == approx(0.5, abs=0.15)
    assert cost == approx(one_class, abs=0.15)
    _, curve, _, table, (new_cost, _) = views(figure, model="QDA")
    assert np.trapezoid(curve[:, 1], curve[:, 0]) > 0.95
    assert new_cost < cost / 2
    assert np.polyfit(*table.T, 1)[0] > 1.2  # steeper than the diagonal
