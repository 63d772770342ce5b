import re
from itertools import pairwise

import numpy as np
import pytest
from figures.driver import drive
from figures.readouts import RED, bell_of, check_bells, check_cut_off, check_thresholds, follow_advice, joints, numbers
from figures.seeing import see
from figures.tracks import check_handles, check_tracks
from numpy.testing import assert_allclose
from pytest import approx
from scipy.stats import norm
from sklearn.naive_bayes import GaussianNB

from patrec_helpers import datasets, style
from patrec_helpers.exercises import bayes as ex
from patrec_helpers.figures import bayes
from patrec_helpers.figures.bayes.samples import MEASUREMENTS


def log_odds(x, mu0, sigma0, mu1, sigma1, prior1):
    return np.log(prior1 / (1 - prior1)) + norm.logpdf(x, mu1, sigma1) - norm.logpdf(x, mu0, sigma0)


def crossings(mu0, sigma0, mu1, sigma1, prior1):
    """The roots of a parabola fitted to SciPy's log-odds."""
    probes = mu0 + sigma0 * np.array([-1, 0, 1])
    degree = 2 if sigma0 != sigma1 else int(mu0 != mu1)
    roots = np.roots(np.polyfit(probes, log_odds(probes, mu0, sigma0, mu1, sigma1, prior1), degree))
    return np.sort(roots[np.isreal(roots)].real)


def check_cut_off_is_said(text, share):
    said = re.search(r"(\d+)% is beyond", text)
    assert (int(said[1]) / 100 if said else 0) == approx(share, abs=0.011 if share else 0)


def check_rule(text, view, **classes):
    """The readout and the panel of a Bayes rule. Return the panel's scale."""
    roots = crossings(**classes)
    *shown, error = numbers(text)
    assert shown == approx(roots, abs=0.0051)
    _, joint0, joint1 = joints(*(classes[name] for name in ("mu0", "sigma0", "mu1", "sigma1", "prior1")))
    assert error == approx(100 * np.minimum(joint0, joint1).sum(), abs=0.1 if "under" in text else 0.051)
    assert text.count("off the picture") == len(roots) - len(view.uprights(style.INK))
    if len(roots) == 1:
        assert f"decide 1 to the {'right' if log_odds(roots[0] + 1, **classes) > 0 else 'left'}" in text
    else:
        assert f"decide {int(log_odds(roots.mean() if len(roots) else classes['mu0'], **classes) > 1e-12)}" in text
    check_thresholds(view, roots)
    scale, cut_off = check_bells(view, **classes)
    check_cut_off_is_said(text, cut_off)
    return scale


def check_means_and_spreads(figure, view):
    """Each has a dotted line, with a handle where that meets the curve."""
    for c, side in enumerate((-1, 1)):
        mu, sigma, bell = figure.values[f"mu{c}"], figure.values[f"sigma{c}"], bell_of(view, c)
        top, edge = (mu, bell.at(mu)), (mu + side * sigma, bell.at(mu + side * sigma))
        stem, arm = (mark.xy for mark in view.marks("line", style.CLASS[c]) if mark is not bell)
        assert_allclose(
            [*stem, *arm, *view.points(style.CLASS[c])], [(mu, 0), top, (mu, edge[1]), edge, top], atol=0.005
        )
        check_handles(figure, f"mu{c}", (view, *top))
        check_handles(figure, f"sigma{c}", (view, *edge))


def test_parts():
    (view,) = see(bayes.parts())
    for colour, total, alarms in zip(style.CLASS, (900, 100), (180, 80), strict=False):
        assert len(view.points(colour)) == alarms and len(view.points(style.tint(colour))) == total - alarms
        assert [int(text.split()[0]) for text, *_ in view.texts(colour)] == [total, alarms]


def test_densities():
    (view,), x = see(bayes.densities(mu1=4, sigma1=2)), [-1, 0, 4, 7]
    assert view.curve(style.CLASS[0]).at(x) == approx(norm.pdf(x), abs=1e-3)
    assert view.curve(style.CLASS[1]).at(x) == approx(norm.pdf(x, 4, 2), abs=1e-3)
    assert view.ylim[1] > norm.pdf(0)


@pytest.mark.parametrize(("mu1", "sigma1", "error"), [(2, 1, "15.9%"), (0, 3, "25.8%")])
def test_overlap(mu1, sigma1, error):
    picture = bayes.overlap(mu1, sigma1)
    (view,) = see(picture)
    check_bells(view, 0, 1, mu1, sigma1, 0.5)
    check_thresholds(view, crossings(0, 1, mu1, sigma1, 0.5))
    assert error in picture.name


def test_tails():
    (view,) = see(bayes.tails())
    check_bells(view, 0, 1, 2, 1, 0.5)
    tips = {note.get_text(): note.xy for note in view.ax.texts}
    assert tips["class 0, decided 1"][0] > 1 > tips["class 1, decided 0"][0]
    assert all(y < min(bell_of(view, c).at(x) for c in (0, 1)) for x, y in tips.values())


def test_bell():
    figure = bayes.bell()

    def check(text, t, mu, sigma):
        z, area, lost = (t - mu) / sigma, norm.cdf(t, mu, sigma), norm.cdf(-6, mu, sigma)
        assert numbers(text) == [approx(z, abs=0.0051), approx(area, abs=5.1e-5)]
        left, right = see(figure)
        assert left.area(style.tint(style.MODEL, 0.4)) == approx(area - lost, abs=2e-4)
        check_cut_off_is_said(text, check_cut_off(left, style.MODEL, [lost, 0], area))
        assert left.uprights(style.MODEL) == [t]
        assert left.curve().at([mu, t]) == approx(norm.pdf([mu, t], mu, sigma))
        assert right.curve().at(z) == approx(area, abs=1e-4)
        marker = "<" if z < -4 else ">" if z > 4 else "o"
        assert_allclose(right.points(marker=marker), [[np.clip(z, -4, 4), area]])
        assert ("off the picture" in text) == (marker != "o")
        check_handles(figure, "t", (left, t, None), (right, *right.points()[0]))
        for key, x in ("mu", mu), ("sigma", mu + sigma):
            check_handles(figure, key, (left, x, left.curve().at(x)))

    drive(figure, check)


def test_three_steps():
    figure = bayes.three_steps()

    def check(text, prior1, x):
        likelihood = norm.pdf(x, [0, 2])
        joint = likelihood * [1 - prior1, prior1]
        *shown, crossing = numbers(text)
        assert shown == approx([x, *likelihood, *joint, *joint / joint.sum()], abs=0.00051)
        assert crossing == approx(1 + np.log((1 - prior1) / prior1) / 2, abs=0.0051)
        for view, heights in zip(see(figure), (likelihood, joint, joint / joint.sum()), strict=True):
            assert view.uprights() == [x]
            for colour, height in zip(style.CLASS, heights, strict=False):
                assert_allclose(view.points(colour), [[x, height]])
                assert view.curve(colour).at(x) == approx(height)
        views = see(figure).views
        check_handles(figure, "x", *((view, x, None) for view in views))
        check_handles(figure, "prior1", (views[1], 2, views[1].curve(style.CLASS[1]).at(2)))

    drive(figure, check)


def test_beat_bayes():
    figure = bayes.beat_bayes()

    def check(text, t, prior1):
        ts = np.array([t, -2, 0, 4])
        errors = (1 - prior1) * norm.sf(ts) + prior1 * norm.cdf(ts, 2)
        x, joint0, joint1 = joints(0, 1, 2, 1, prior1)
        yours, best, gap = errors[0], np.minimum(joint0, joint1).sum(), t - x[np.argmax(joint1 > joint0)]
        assert numbers(text) == approx(100 * np.array([yours, best, yours - best]), abs=0.0051)
        assert ("matched" if yours - best < 0.00005 or abs(gap) < 0.025 else "left" if gap > 0 else "right") in text
        left, right = see(figure)
        check_bells(left, 0, 1, 2, 1, prior1, t=t)
        assert left.uprights(style.MODEL) == [t]
        assert_allclose(right.points(), [[t, yours]])
        check_handles(figure, "t", (left, t, None), (right, t, yours))
        assert right.curve().at(ts) == approx(errors) and errors.max() < right.ylim[1]
        assert right.area(RED) == approx(6 * best)
        assert right.area(style.EXCESS) == approx(np.trapezoid(*right.curve().xy.T[::-1]) - 6 * best)

    drive(figure, check)


def test_following_the_advice_of_beat_bayes_ends_at_the_least_error():
    figure = bayes.beat_bayes()
    for prior1 in figure.controls["prior1"].values:
        figure.set(prior1=prior1)
        best = 1 + np.log((1 - prior1) / prior1) / 2
        for start in round(best - 0.15, 1), round(best + 0.15, 1):
            errors = follow_advice(figure, start)
            assert errors == sorted(errors, reverse=True)
            assert figure.values["t"] == approx(best, abs=0.03) and "matched" in figure.text


def test_two_or_none():
    figure = bayes.two_or_none()

    def check(text, prior1):
        classes = {"mu0": 0, "sigma0": 2, "mu1": 1, "sigma1": 1, "prior1": prior1}
        left, right = see(figure)
        check_rule(text, left, **classes)
        assert right.curve().at([-1, 1, 3]) == approx(log_odds([-1, 1, 3], **classes))
        assert right.points().ravel() == approx(np.outer(crossings(**classes), [1, 0]).ravel())
        check_handles(figure, "prior1", (right, 4 / 3, right.curve().xy[:, 1].max()))
        assert {text: y > 0 for text, _, y in right.texts()} == {"decide 0": False, "decide 1": True}
        for colour, y in zip(style.CLASS, (-1, 1), strict=False):
            assert right.shows(style.tint(colour, 0.12), -2.8, y)

    drive(figure, check)


def test_error_area():
    figure = bayes.error_area()

    def check(text, **classes):
        (view,) = see(figure)
        check_means_and_spreads(figure, view)
        check_rule(text, view, **classes)
        assert [numbers(label) for label, *_ in view.texts() if label.startswith("R =")] == [numbers(text)[-1:]]

    drive(figure, check, combinations=24)
    figure.set(mu0=5, mu1=5, sigma0=3, sigma1=3, prior1=0.5)
    check(figure.text, **figure.values)
    assert "16% is beyond" in figure.text


def test_the_presets_reach_the_cases_that_they_name():
    figure, seen = bayes.error_area(), {}
    for label, values in figure.presets.items():
        figure.set(**values)
        seen[label] = numbers(figure.text)[:-1]
    assert [len(thresholds) for thresholds in seen.values()] == [1, 1, 1, 2, 2, 0]
    assert seen["Past the mean"][0] > figure.presets["Past the mean"]["mu1"]


def test_your_thresholds():
    figure = bayes.your_thresholds(ex.thresholds.solve)

    def check(text, **classes):
        (view,), roots = see(figure), crossings(**classes)
        assert "agrees" in text
        assert numbers(text) == approx([*roots, *roots], abs=0.0051)
        assert text.count("off the picture") == 2 * (len(roots) - len(view.uprights(style.INK)))
        check_bells(view, **classes)
        for colour in style.INK, style.YOURS:
            check_thresholds(view, roots, colour)
        check_means_and_spreads(figure, view)

    drive(figure, check, combinations=6, runs_students_code=True)


def test_your_thresholds_shows_a_wrong_function_and_survives_a_blank_one():
    wrong = bayes.your_thresholds(lambda mu0, sigma0, mu1, sigma1, prior1: [(mu0 + mu1) / 2, 40])
    blank = bayes.your_thresholds(lambda *arguments: ...)
    assert "differs" in wrong.text and "gold: 0.75 and 40.00 (off the picture)" in wrong.text
    assert "not attempted" in blank.text
    check_thresholds(see(wrong)[0], [0.75, 40], style.YOURS)
    check_thresholds(see(blank)[0], [], style.YOURS)


def test_knn_limits():
    sizes, one, growing = [10, 100, 1000], [0.35, 0.3, 0.28], [0.3, 0.22, 0.15]
    (view,) = see(bayes.knn_limits(sizes, one, growing, 0.2))
    for colour, errors, name in (style.MODEL, one, "1-NN"), (style.RIVAL, growing, "sqrt"):
        assert_allclose(view.points(colour), np.c_[sizes, errors])
        assert name in view.texts(colour)[0][0]
    for colour, level, name in (style.ERROR, 0.2, "Bayes"), (style.UNSURE, 0.32, "2R"):
        assert view.curve(colour).xy[:, 1] == approx(level)
        assert name in view.texts(colour)[0][0]
    assert view.ylim[0] < 0.15 and view.ylim[1] > 0.35


def test_penguins():
    birds = datasets.penguins().query("species != 'Gentoo'")
    y, figure = (birds.species == "Chinstrap").to_numpy(), bayes.penguins()

    def check(text, prior1, measurement):
        X = birds[[MEASUREMENTS[measurement]]].to_numpy()
        model = GaussianNB(priors=[1 - prior1, prior1], var_smoothing=0).fit(X, y)
        (mu0, mu1), (sigma0, sigma1) = model.theta_.ravel(), np.sqrt(model.var_.ravel())
        (view,) = see(figure)
        scale = check_rule(text, view, mu0=mu0, sigma0=sigma0, mu1=mu1, sigma1=sigma1, prior1=prior1)
        for c, prior in enumerate((1 - prior1, prior1)):
            (bars,) = view.marks("area", style.CLASS[c])
            edges = np.linspace(X.min(), X.max(), 20)
            shares = np.histogram(X[y == c], edges)[0] / np.sum(y == c)
            assert [scale * bars.area(ends) for ends in pairwise(edges)] == approx(prior * shares)
        wrong = model.predict(X) != y
        assert f"{wrong[~y].sum()} of 151 Adelies and {wrong[y].sum()} of 68" in text

    drive(figure, check, combinations=6)


@pytest.mark.parametrize(
    "figure", [bayes.bell, bayes.three_steps, bayes.beat_bayes, bayes.two_or_none, bayes.error_area]
)
def test_handles_follow_the_hand(figure):
    check_tracks(figure())
