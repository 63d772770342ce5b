import re
from functools import cache

import numpy as np
import pytest
from figures.driver import drive
from figures.planes import (
    assert_cursor,
    assert_records,
    assert_regions,
    assert_same_points,
    assert_whole_or_signed,
    is_tinted_region,
    knn,
    shares,
)
from figures.roc_checks import assert_handles
from figures.seeing import see
from matplotlib.path import Path
from pytest import approx
from sklearn.linear_model import LinearRegression

from patrec_helpers import datasets, style, worlds
from patrec_helpers.exercises import choosing_k as ex
from patrec_helpers.figures import choosing_k as figures
from patrec_helpers.figures.choosing_k.choosing import KS, SIZES
from patrec_helpers.kd_tree import Tree
from patrec_helpers.validation import cross_validate, shuffled_folds

X, y = datasets.mixture().sample()
X_test, y_test = datasets.mixture().sample(5000, seed=1)
WORLDS = {"mixture": datasets.mixture(), "island": worlds.island(), "two Gaussians": worlds.TwoGaussians()}


def errors(X, y, Q, truth):
    return np.mean((shares(X, y, Q, KS) > 0.5) != truth[:, None], axis=0)


def test_wobble():
    def check(text, k, world, sample):
        Q, _ = WORLDS[world].sample(1000, seed=1)
        now, then = (shares(*WORLDS[world].sample(seed=2 * s), Q, [1, k]) > 0.5 for s in (sample, sample + 1))
        left, right = np.mean(now != then, axis=0)
        assert f"for {left:.0%} of the test points on the left, and for {right:.0%} on" in text
        training = WORLDS[world].sample(seed=2 * sample)
        for view, voters in zip(see(figure), (1, k), strict=True):
            assert_regions(view, knn(*training, voters))
            assert_records(view, training)

    def scenery(mark):  # the readout speaks of test points, and a few training points fall outside the frame
        return is_tinted_region(mark) or mark.kind == "points"

    figure = figures.wobble()
    drive(figure, check, combinations=5, scenery=scenery)


def test_only_a_small_vote_finds_the_island():
    found = [shares(*worlds.island().sample(seed=2 * s), [[1.5, 0.6]], [1, 15])[0] > 0.5 for s in range(8)]
    by_1, by_15 = np.sum(found, axis=0)
    assert by_1 >= 7
    assert by_15 <= 1
    assert shares(*worlds.island().sample(), [[1.5, 0.6]], [5, 9])[0] == approx([4 / 5, 4 / 9])


def test_line_and_knn():
    line, fifteen = views = see(figures.line_and_knn())
    assert_regions(line, lambda Q: LinearRegression().fit(X, y).predict(Q) > 0.5)
    assert_regions(fifteen, knn(X, y, 15))
    for view in views:
        assert_records(view, (X, y))


def test_forecast_spread():
    mixture, q = WORLDS["mixture"], [[0.5, 0]]
    forecasts = np.vstack([shares(*mixture.sample(seed=seed), q, [1, 15, 101]) for seed in range(2, 202)])
    for view, values in zip(see(figures.forecast_spread()), forecasts.T, strict=True):
        assert view.uprights(style.INK) == approx(mixture.posterior(q))
        assert view.uprights(style.ERROR) == approx([values.mean()])
        (bars,) = view.marks("area", style.tint(style.MODEL, 0.55))
        for votes in range(16):
            height = 15 * bars.area(xlim=((votes - 0.5) / 15, (votes + 0.5) / 15))
            assert height == approx(np.sum(np.rint(15 * values) == votes), abs=1e-6)


def test_true_boundary():
    (Q, truth), posterior = WORLDS["mixture"].sample(150, seed=1), WORLDS["mixture"].posterior
    wrong = (posterior(Q) > 0.5) != truth
    everything, mistakes = see(figures.true_boundary())
    assert_regions(mistakes, lambda Q: posterior(Q) > 0.5)
    assert_records(everything, (Q, truth))
    assert_records(mistakes, (Q[wrong], truth[wrong]))
    assert f"The {wrong.sum()} on" in mistakes.ax.get_title()
    assert wrong.mean() == approx(WORLDS["mixture"].bayes_error(), abs=0.03)  # a typical sample


def test_rounds():
    (view,) = see(figures.rounds())
    assert {(fold, row): word for word, fold, row in view.texts()} == {
        (fold, row): "validate" if fold == row else "train" for fold in range(5) for row in range(5)
    }
    assert view.shows(style.MODEL, np.arange(5) + 0.4, np.arange(5)).all()


def test_stiffness():
    @cache
    def measured(rule, world):
        Q, _ = WORLDS[world].sample(500, seed=1)
        p, samples = WORLDS[world].posterior(Q), [WORLDS[world].sample(seed=2 * s) for s in range(200)]
        if rule == "line":
            said = np.array([LinearRegression().fit(*sample).predict(Q).clip(0, 1) for sample in samples])
        else:
            said = np.array([shares(*sample, Q, [int(rule[:-3])])[:, 0] for sample in samples])
        variance = said.var(axis=0, ddof=1).mean()
        bias = np.mean((said.mean(axis=0) - p) ** 2) - variance / len(said)
        return max(bias, 0), variance + min(bias, 0), np.mean(abs((said > 0.5) - p))

    def learned(rule, sample, Q):
        if rule == "line":
            return LinearRegression().fit(*sample).predict(Q) > 0.5
        return knn(*sample, int(rule[:-3]))(Q)

    def check(text, rule, world):
        assert "bias {:.4f}, variance {:.4f}, mean generalization error {:.1%}".format(*measured(rule, world)) in text
        left, right = see(figure)
        assert_regions(left, lambda Q: WORLDS[world].posterior(Q) > 0.5)
        assert WORLDS[world].posterior(np.vstack(left.curve(style.INK).pieces)) == approx(0.5, abs=0.02)
        Q, outlines = np.random.default_rng(0).uniform(-2, 3, (200, 2)), left.marks("line", style.MODEL)
        assert len(outlines) == 6
        for s, outline in enumerate(outlines):
            inside = np.sum([Path(piece).contains_points(Q) for piece in outline.pieces], axis=0) % 2
            assert np.mean(inside == learned(rule, WORLDS[world].sample(seed=2 * s), Q)) > 0.98
        (bias, variance, _), place = measured(rule, world), figure.controls["rule"].values.index(rule)
        assert right.ax.get_xticklabels()[place].get_text() == rule
        for colour, ends in (style.ERROR, (0, bias)), (style.tint(style.MODEL, 0.55), (bias, bias + variance)):
            (bar,) = right.marks("area", colour)[place].pieces
            assert (bar[:, 1].min(), bar[:, 1].max()) == approx(ends)
        assert_same_points(right.points(marker="v"), (place, 0.178))
        (stem,) = right.marks("line", style.GUIDE, moving=True)
        assert stem.xy.ravel() == approx([place, bias + variance, place, 0.178])
        assert bias + variance < 0.17
        assert_handles(figure, "rule", (right, place, 0.178))

    figure = figures.stiffness()
    drive(figure, check, combinations=4)
    for world, winner, bias in [("mixture", "15-NN", "0.0451"), ("two Gaussians", "line", "0.0020")]:
        numbers = {}
        for rule in figure.controls["rule"].values:
            figure.set(rule=rule, world=world)
            numbers[rule] = re.findall(r"0\.\d{4}", figure.text)
        assert min(numbers, key=lambda rule: sum(map(float, numbers[rule]))) == winner
        assert numbers.pop("line")[0] == bias
        biases, variances = np.array(list(numbers.values()), dtype=float).T
        assert (np.diff(biases) >= 0).all()
        assert (np.diff(variances) < 0).all()
        assert biases[0] < 0.0002  # the noise of the simulation alone would be 0.0007
        assert biases[-1] > float(bias)


def test_error_curves():
    @cache
    def curves(n):
        sample = datasets.mixture().sample(n // 2)
        return errors(*sample, *sample), errors(*sample, X_test, y_test)

    def good(n):
        test = curves(n)[1]
        return [k for k, error in zip(KS, test, strict=True) if error - test.min() < 0.01]

    def check(text, k, n):
        (training, test), i = curves(n), KS.index(k)
        assert f"N/k = {n / k:,.1f}: training error {training[i]:.1%}, test error {test[i]:.1%}" in text
        assert f"{good(n)[0]} to {good(n)[-1]} are within one percentage point" in text
        assert f"lowest test error, {test.min():.1%}. The Bayes error is 20.5%" in text
        for view, across in zip(see(figure), (np.array(KS), n / np.array(KS)), strict=True):
            assert_cursor(view, across[i], {style.RIVAL: training[i], style.ERROR: test[i]})
            for colour, heights in (style.RIVAL, training), (style.ERROR, test):
                assert_same_points(view.curve(colour).xy, np.column_stack([across, heights]))
                assert_whole_or_signed(view, view.curve(colour).xy, text)
            assert view.curve(style.INK).at(10) == approx(0.205, abs=5e-4)
        left, right = see(figure)
        assert_handles(figure, "k", (left, k, test[i]), (right, n / k, test[i]))

    figure = figures.error_curves()
    drive(figure, check)
    assert all(good(n) == [k for k in KS if good(n)[0] <= k <= good(n)[-1]] for n in SIZES)  # no gaps
    assert [(good(n)[0], good(n)[-1]) for n in SIZES] == [(9, 61), (15, 61), (15, 151), (21, 151)]


def test_folds():
    test = errors(X, y, X_test, y_test)

    def check(text, fold, k, shuffle):
        parts = [shuffled_folds(200, seed=shuffle) == i for i in range(5)]
        wrong = np.rint([40 * errors(X[~held], y[~held], X[held], y[held]) for held in parts])
        total, i = wrong.sum(axis=0), KS.index(k)
        assert f"gets {wrong[fold, i]:.0f} of these 40 wrong. All five folds: {total[i] / 200:.1%}" in text
        assert f"choose {KS[total.argmin()]}-NN, whose test error is {test[total.argmin()]:.1%}" in text
        (left, right), held = see(figure), parts[fold]
        rule = knn(X[~held], y[~held], k)
        assert_regions(left, rule)
        assert_records(left, (X[~held], y[~held]), (X[held], y[held]))
        assert_same_points(left.marks("points", style.CLASS[1])[-1].xy, X[held & (y == 1)])
        assert_same_points(left.points(style.ERROR, hollow=True), X[held & (rule(X) != y)])
        assert_cursor(right, k, {style.MODEL: total[i] / 200})
        assert_handles(figure, "k", (right, k, total[i] / 200))
        assert right.curve(style.MODEL).at(KS) == approx(total / 200)
        assert right.curve(style.ERROR).at(KS) == approx(test)
        assert_whole_or_signed(right, right.curve(style.MODEL).xy, text)

    figure = figures.folds()
    drive(figure, check, combinations=4, scenery=is_tinted_region)
    too_high = next(s for s in range(200) if cross_validate(X, y, [151], shuffled_folds(200, seed=s))[0] > 0.57)
    figure.set(k=151, shuffle=too_high)
    check(figure.text, **figure.values)
    assert "arrowheads" in figure.text
    for fold, wrong in enumerate([7, 8, 10, 8, 9]):
        figure.set(fold=fold, k=15, shuffle=0)
        assert f"gets {wrong} of" in figure.text
    for shuffle, chosen in enumerate([15, 31, 15, 15, 5], start=1):
        figure.set(shuffle=shuffle)
        assert f"choose {chosen}-NN," in figure.text
    assert "test error is 23.8%" in figure.text


def test_leaving_one_out_of_a_balanced_set_is_always_wrong():
    assert ex.leave_one_out(X, y)[-1] == 1


@pytest.mark.parametrize(
    ("function", "status"),
    [
        (lambda X, y, k, folds: cross_validate(X, y, [k], folds)[0], "agrees"),
        (lambda X, y, k, folds: cross_validate(X, y, [1], folds)[0], "differs"),
        (lambda X, y, k, folds: 200 * cross_validate(X, y, [k], folds)[0], "differs"),
        (lambda X, y, k, folds: ..., "not attempted"),
        (lambda X, y, k, folds: "a lot", "Your function"),
        (lambda X, y, k, folds: {}[r"$\nonsense$"], "raised KeyError"),
        (lambda X, y, k, folds: float("one two three four five six seven eight"), "seven eight"),
    ],
)
def test_the_title_has_the_whole_status(function, status):
    figure = figures.your_cross_validation(function)
    assert status in figure.name
    assert figure.name.endswith("reference. " + " ".join(see(figure)[0].ax.get_title().split()))


@pytest.mark.parametrize("slope", [0.01, 1, -0.01])
def test_your_cross_validation(slope):
    (view,), ks = see(figures.your_cross_validation(lambda X, y, k, folds: slope * k)), [1, 3, 5, 9, 15, 25, 39]
    parts = [shuffled_folds(200) == i for i in range(5)]
    reference = [np.mean([knn(X[~held], y[~held], k)(X[held]) != y[held] for held in parts]) for k in ks]
    assert view.curve(style.MODEL).at(ks) == approx(reference)
    assert view.curve(style.RIVAL).at(ks) == approx([np.mean(knn(X, y, k)(X) != y) for k in ks])
    assert_same_points(view.points(style.YOURS), [(k, slope * k) for k in ks])
    assert 39 * slope < view.ylim[1]
    assert len(view.points(style.INK, marker="v")) == sum(slope * k < view.ylim[0] for k in ks)
    assert ("arrowheads" in view.ax.get_title()) == (slope < 0)


def test_tree_cuts():
    for view, cells in zip(see(figures.tree_cuts()), (2, 4, 8), strict=True):
        (walls,) = view.marks("line", style.INK)
        assert [Path(cell).contains_points(X).sum() for cell in walls.pieces] == [200 // cells] * cells
        assert view.ax.get_title() == f"{cells} cells of {200 // cells} records"
        assert_records(view, (X, y))


def test_beyond_the_cut():
    (view,) = see(figures.beyond_the_cut())
    (q,), (best, *skipped) = view.points(marker="*"), view.points(style.INK, marker="o")
    cut, circle = view.marks("line", style.INK)
    c, r = cut.xy[0, 0], np.hypot(*(best - q))
    assert np.hypot(*(circle.xy - q).T) == approx(r)
    assert_same_points(view.curve(style.MODEL).xy, [best, q, (c, q[1])])
    assert q[0] + r < c < np.min(skipped, axis=0)[0]


def test_tree_search():
    def check(text, x1, x2, leaf_size):
        opened, cells, measured = map(int, re.search(r"opens (\d+) of (\d+) .* computes (\d+) of 200", text).groups())
        assert cells == 2 ** np.ceil(np.log2(200 / leaf_size))
        assert opened * (200 // cells) <= measured <= opened * leaf_size
        far = np.hypot(*(X - (x1, x2)).T)
        assert f"is {far.min():.2f} away" in text
        left, right = see(figure)
        (shaded,), (walls,) = left.marks("area", style.MODEL), left.marks("line", "#555555")
        assert (len(shaded.pieces), len(walls.pieces)) == (opened, cells)
        inside = np.any([Path(cell).contains_points([*X, (x1, x2)]) for cell in shaded.pieces], axis=0)
        assert inside[[far.argmin(), -1]].all()
        assert inside[:-1].sum() == measured
        assert_records(left, (X[inside[:-1]], y[inside[:-1]]), moving=True)
        assert_same_points(left.points(marker="*"), (x1, x2))
        assert [(view.ax, *place) for view, *place in see(figure).handle("x1", "x2")] == [(left.ax, x1, x2)]
        assert np.hypot(*(left.curve(style.INK).xy - (x1, x2)).T) == approx(far.min())
        assert_whole_or_signed(left, left.curve(style.INK).xy, text)
        assert right.area(style.MODEL) / right.area(style.GUIDE) == approx(measured / 200)

    figure = figures.tree_search()
    drive(figure, check)
    assert len(Tree(X, 7).nearest((2.5, 0.3)).opened) == 1
    assert len(Tree(X, 50).nearest((2, 0.3)).opened) == 2
    q = np.array([2, 0.3])
    found = Tree(X, 2).nearest(q)
    gaps = [np.linalg.norm(q - q.clip(cell.low, cell.high)) for cell in found.opened]
    assert len(gaps) == 7
    assert max(gaps) > found.distance + 0.05
    farthest = found.opened[np.argmax(gaps)]
    assert farthest.high[0] < q[0]
    assert farthest.low[1] > q[1]


def test_distance_counts():
    @cache
    def count(n, d):
        rng = np.random.default_rng(0)
        tree = Tree(rng.random((n, d)))
        return np.mean([8 * len(tree.nearest(q).opened) for q in rng.random((20, d))])  # every leaf is full

    def check(text, d):
        assert f"computes {count(64, d):.0f} distances among 64 records, and {count(4096, d):,.0f} among" in text
        left, right = see(figure)
        assert_same_points(left.points(style.MODEL), [(n, count(n, d)) for n in (64, 256, 1024, 4096)])
        assert left.curve(style.GUIDE).at([64, 4096]) == approx([64, 4096])
        assert_cursor(right, d, {style.MODEL: count(4096, d) / 4096})
        assert_handles(figure, "d", (right, d, count(4096, d) / 4096))
        assert right.curve(style.MODEL).at(d) == approx(count(4096, d) / 4096)

    figure = figures.distance_counts()
    drive(figure, check, combinations=4)
    assert count(4096, 8) < 0.25 * 4096
    assert count(64, 8) > 0.85 * 64
    assert count(4096, 16) > 0.95 * 4096


def test_timings():
    by_size, by_features = see(
        figures.timings({100: (1e-4, 3e-6), 10: (1e-5, 2e-6)}, {2: (4e-5, 5e-6), 8: (6e-5, 7e-3)})
    )
    for view, scan, tree in [
        (by_size, [10, 10, 100, 100], [10, 2, 100, 3]),
        (by_features, [2, 40, 8, 60], [2, 5, 8, 7000]),
    ]:
        for colour, expected in (style.UNSURE, scan), (style.MODEL, tree):
            assert view.curve(colour).xy.ravel() == approx(expected)
            assert_whole_or_signed(view, view.curve(colour).xy, "")
