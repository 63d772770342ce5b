import re
from itertools import pairwise

import numpy as np
import pytest
from figures.driver import drive, stroke
from figures.seeing import see
from figures.tracks import check_handles, check_tracks
from maths.test_conics import KINDS, discriminant, oracle
from scipy.spatial.distance import mahalanobis
from scipy.stats import multivariate_normal, ncx2, norm
from sklearn.neighbors import KNeighborsClassifier

from patrec_helpers import GaussianBayes, datasets, style
from patrec_helpers.exercises import surfaces as ex
from patrec_helpers.figures import surfaces as figures
from patrec_helpers.figures._parts.bells import ERROR_FILL
from patrec_helpers.figures.playground import playground
from patrec_helpers.worlds import balanced_sample

WORDS = {
    "none": "No curve: the decision is class",
    "whole plane": "No curve: the classes tie everywhere",
    "point": "single point",
}
TINTS = [style.tint(colour) for colour in style.CLASS]
PINK = style.tint(style.EXCESS, 0.7)
RIGHT, UP = np.eye(2)
AROUND = np.array([(0, 0), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)])


def percentages(text):
    return [float(number) / 100 for number in re.findall(r"([\d.]+)%", text)]


def gaussian(mean, s, t, rho):
    return multivariate_normal(mean, [[s * s, rho * s * t], [rho * s * t, t * t]])


def bayes_error(p0, p1, prior1):
    """The integral of the smaller weighted density, on a grid that follows class 0's ellipses."""
    z = np.mgrid[-6:6:0.04, -6:6:0.04].reshape(2, -1).T + 0.013
    x = p0.mean + z @ np.linalg.cholesky(p0.cov).T
    smaller = np.minimum((1 - prior1) * p0.pdf(x), prior1 * p1.pdf(x))
    return smaller.sum() * 0.04**2 * np.sqrt(np.linalg.det(p0.cov))


def fitted(X, y, shared=False):
    """Each class's maximum-likelihood Gaussian. The classes are equally large."""
    members = [X[y == i] for i in np.unique(y)]
    covariances = np.array([np.cov(rows.T, bias=True) for rows in members])
    return [
        multivariate_normal(rows.mean(0), covariances.mean(0) if shared else own)
        for rows, own in zip(members, covariances, strict=True)
    ]


def likeliest(densities):
    return lambda Q: np.argmax([p.logpdf(Q) for p in densities], axis=0)


def is_endless(mark):
    """Regions and their borders have no end. The checks assert where they run within the frame."""
    return mark.colour in TINTS if mark.kind == "area" else mark.kind == "line"


def shares_of(view, points):
    (left, right), (bottom, top) = view.xlim, view.ylim
    return (points - [left, bottom]) / [right - left, top - bottom]


def decided_around(view, decide, points, reach):
    """The decision at each point, and whether it is the same nearby. `reach` is a share of the axes' size."""
    nearby = points[:, None] + reach * AROUND * [np.ptp(view.xlim), np.ptp(view.ylim)]
    said = np.asarray(decide(nearby.reshape(-1, 2)), dtype=int).reshape(-1, len(AROUND))
    return said[:, 0], np.ptp(said, axis=1) == 0


def assert_regions(view, decide, colours=TINTS, reach=0.015):
    """Away from the borders, the screen has the decided class's colour or a mark, but never another class's colour."""
    spots = np.mgrid[0.03:0.97:17j, 0.03:0.97:13j].reshape(2, -1).T
    points = np.array([view.xlim[0], view.ylim[0]]) + spots * [np.ptp(view.xlim), np.ptp(view.ylim)]
    said, clear = decided_around(view, decide, points, reach)
    shown = np.array([view.shows(colour, *points.T) for colour in colours])[:, clear]
    assert shown.any(axis=0).mean() > 0.6
    assert np.mean(shown.any(axis=0) & (shown.argmax(axis=0) != said[clear])) < 0.01  # a mark's rim may match by chance


def assert_border(view, colour, decide, reach=0.015, **look):
    """The decision changes all along the lines of this colour. Return whether the frame holds any of them."""
    pieces = [piece for mark in view.marks("line", colour, **look) for piece in mark.pieces]
    steps = [np.linspace(piece[:-1], piece[1:], 2 + 400 // len(piece)).reshape(-1, 2) for piece in pieces]
    points = np.vstack([np.empty((0, 2)), *steps])
    points = points[(abs(shares_of(view, points) - 0.5) < 0.5).all(axis=1)]
    if len(points):
        assert decided_around(view, decide, points[:: 1 + len(points) // 60], reach)[1].mean() < 0.1
    return len(points) > 0


def assert_ellipses(view, colour, p, radii):
    """Each is whole, and at one Mahalanobis distance from the mean of p."""
    for ellipse, radius in zip(view.curve(colour).pieces, radii, strict=True):
        offsets = ellipse - p.mean
        assert np.sum(offsets @ np.linalg.inv(p.cov) * offsets, axis=1) == pytest.approx(radius**2)
        assert np.ptp(ellipse, axis=0) == pytest.approx(2 * radius * np.sqrt(p.cov.diagonal()), rel=0.002)


def assert_gaussians(view, *densities):
    for colour, p in zip(style.CLASS, densities, strict=False):
        assert_ellipses(view, colour, p, (1, 2))
        assert view.points(colour) == pytest.approx(np.array([p.mean]))


def assert_bars(view, best, error):
    """Both bars are 0.7 wide. The rule's bar has the Bayes error below, and its excess above."""
    (dark,), (pale,) = view.marks("area", ERROR_FILL), view.marks("area", style.EXCESS)
    heights = np.array([dark.area((-0.5, 0.5)), dark.area((0.5, 1.5)), pale.area((0.5, 1.5))]) / 0.7
    assert heights == pytest.approx([best, best, error], abs=2e-4)
    assert view.shows(ERROR_FILL, 1, best / 2) or best < 0.005


def end_of(view, colour, ellipse, direction):
    """The view, and the point of one of its ellipses that lies farthest in a direction."""
    rim = view.curve(colour).pieces[ellipse][:-1]
    offsets = rim - rim.mean(axis=0)
    Sigma = 2 * offsets.T @ offsets / len(rim)  # of the Gaussian that has this ellipse at distance 1
    return view, *(rim.mean(axis=0) + Sigma @ direction / np.sqrt(direction @ Sigma @ direction))


def key_of(legend):
    return {text.get_text(): line.get_color() for text, line in zip(legend.texts, legend.legend_handles, strict=True)}


def running_example():
    return gaussian((0, 0), 1, 1, 0.5), gaussian((2, 1), 2, 1, -0.5)


def test_two_regions():
    (view,), bayes = see(figures.two_regions()), likeliest(running_example())
    assert assert_border(view, style.INK, bayes)
    assert_regions(view, bayes)
    places = {text: place for text, *place in view.texts()}
    assert bayes([places["$L_0$"], places["$L_1$"]]).tolist() == [0, 1]
    points = [view.points(colour) for colour in style.CLASS[:2]]
    wrong = np.vstack([mine[bayes(mine) != i] for i, mine in enumerate(points)])
    assert len(wrong) > 2
    assert sorted(view.points(style.ERROR).tolist()) == sorted(wrong.tolist())


def test_h_contours():
    p0, p1 = running_example()
    for view, prior1 in zip(see(figures.h_contours()), (0.1, 0.5, 0.9), strict=True):

        def bayes(Q, prior1=prior1):
            return prior1 * p1.pdf(Q) > (1 - prior1) * p0.pdf(Q)

        assert view.ax.get_title() == f"π₁ = {prior1}: h(x) = {np.log(1 / prior1 - 1):.1f}".replace("-", "−")
        assert_regions(view, bayes)
        assert assert_border(view, style.INK, bayes)


def test_correlations():
    for view, rho in zip(see(figures.correlations()), (-0.8, 0, 0.8), strict=True):
        assert view.ax.get_title() == f"ρ = {rho}".replace("-", "−")
        assert np.corrcoef(view.points().T)[0, 1] == pytest.approx(rho, abs=0.07)


def test_principal_axes():
    (view,), p = see(figures.principal_axes()), gaussian((0, 0), 2, 1, 0.7)
    assert_ellipses(view, style.CLASS[0], p, (1,))
    short, long = (line.xy[1] for line in view.marks("line", style.MODEL))
    assert short @ long == pytest.approx(0)
    for axis in short, long:
        assert p.cov @ axis == pytest.approx(axis @ axis * axis)


def test_two_gaussians():
    assert_gaussians(see(figures.two_gaussians(GaussianBayes(*moments(running_example()))))[0], *running_example())
    with pytest.raises(ValueError, match="two classes and two features"):
        figures.two_gaussians(GaussianBayes([0, 1], [1, 1]))


def moments(densities):
    return [p.mean for p in densities], [p.cov for p in densities]


def test_covariance_models():
    views = see(figures.covariance_models()).views
    X = np.vstack([views[0].points(colour) for colour in style.CLASS[:2]])
    y = np.repeat([0, 1], len(X) // 2)
    naive = [multivariate_normal(X[y == i].mean(axis=0), X[y == i].var(axis=0)) for i in (0, 1)]
    expected = {"QDA": fitted(X, y), "LDA": fitted(X, y, shared=True), "naive Bayes": naive}
    for view, (name, densities) in zip(views, expected.items(), strict=True):
        assert view.ax.get_title() == name
        assert assert_border(view, style.INK, likeliest(densities))
        for colour, p in zip(style.CLASS, densities, strict=False):
            assert_ellipses(view, colour, p, (2,))


def test_logistic_curve():
    (view,) = see(figures.logistic_curve())
    assert view.curve(style.MODEL).at([-np.log(9), 0, np.log(3)]) == pytest.approx([0.1, 0.5, 0.75], abs=1e-3)
    X, y = balanced_sample(GaussianBayes([0, 2], [1, 1]), 60, seed=0)
    records = np.column_stack([norm.logpdf(X, 2) - norm.logpdf(X), y])
    for i in 0, 1:
        assert view.points(style.CLASS[i]) == pytest.approx(records[y == i])


def test_gallery():
    shown = {
        "parabola": ((3, 0), (1, 1, 0), (1, 2, 0), 0.5),
        "crossing lines": ((0, 0), (2, 1, 0), (1, 2, 0), 0.5),
        "none": ((0.6, 0), (1, 1, 0), (1.5, 1.5, 0), 0.85),
    }
    for view, (kind, setting) in zip(see(figures.gallery("Parabola", "Crossing", "None")), shown.items(), strict=True):
        assert view.ax.get_title() == kind
        assert_regions(view, lambda Q, setting=setting: discriminant(setting, Q) > 0)
        assert_ellipses(view, style.CLASS[1], gaussian(setting[0], *setting[2]), (1,))
    shapes, view = see(figures.gallery("Parabola", same_centre=True))
    assert view.ax.get_title() == "parabola"
    for colour, shape in zip(style.CLASS, shown["parabola"][1:3], strict=False):
        assert_ellipses(shapes, colour, gaussian((0, 0), *shape), (1,))
    with pytest.raises(ValueError, match="Name one or more of Line"):
        figures.gallery("Square")


def test_straight_cut():
    p0, p1 = running_example()
    best, bayes, figure = bayes_error(p0, p1, 0.5), likeliest([p0, p1]), figures.straight_cut()

    def check(text, position, angle):
        w = np.array([np.cos(np.radians(angle)), np.sin(np.radians(angle))])
        along0, along1 = (norm(w @ p.mean, np.sqrt(w @ p.cov @ w)) for p in (p0, p1))
        error = (along0.sf(position) + along1.cdf(position)) / 2
        assert percentages(text) == pytest.approx([error, best, error - best], abs=6e-4)
        view, bars = see(figure)
        assert_regions(view, lambda Q: (Q @ w > position) != bayes(Q), ["white", PINK])
        assert assert_border(view, style.MODEL, lambda Q: Q @ w > position, reach=1e-6)
        assert assert_border(view, style.INK, bayes)
        for colour, p in zip(style.CLASS, (p0, p1), strict=False):
            assert view.points(colour).mean(axis=0) == pytest.approx(p.mean, abs=0.35)
        assert_bars(bars, best, error)
        foot, lever = view.points(style.MODEL)
        assert [*foot, lever @ w, np.hypot(*(lever - foot))] == pytest.approx([*position * w, position, 2.5])
        check_handles(figure, "position", (view, *foot))
        check_handles(figure, "angle", (view, *lever))

    drive(figure, check, scenery=is_endless)


def test_one_gaussian():
    figure, dots = figures.one_gaussian(), style.tint(style.CLASS[0], 0.55)

    def check(text, rho, across, up, x1, x2):
        p = gaussian((0, 0), across, up, rho)
        shown = [float(number) for number in re.findall(r"-?\d+\.\d+", text)]
        distances = [np.hypot(x1, x2), mahalanobis([x1, x2], [0, 0], np.linalg.inv(p.cov))]
        assert shown == pytest.approx([*p.cov.ravel(), (across * up) ** 2 * (1 - rho**2), *distances], abs=0.0051)

        def undo(a, b):
            return np.column_stack([a / across, (b / up - rho * a / across) / np.sqrt(1 - rho**2)])

        (view, undone), z = see(figure), undo(x1, x2)
        assert_ellipses(view, style.CLASS[0], p, (1, 2, 3))
        assert_ellipses(undone, style.CLASS[0], gaussian((0, 0), 1, 1, 0), (1, 2, 3))
        assert undone.points(dots) == pytest.approx(undo(*view.points(dots).T))
        assert np.cov(undone.points(dots).T) == pytest.approx(np.eye(2), abs=0.15)
        assert view.points(style.INK, marker="*") == pytest.approx(np.array([[x1, x2]]))
        (end,) = undone.marks("points", style.INK)
        assert ("outside" in text) == (abs(z).max() > 5) == (end.marker != "*")
        if "outside" in text:
            axis = abs(end.xy[0]).argmax()
            assert end.marker == ["<>", "v^"][axis][int(z[0, axis] > 0)]
            z *= 4.75 / abs(z).max()
        assert end.xy == pytest.approx(z)
        for panel in view, undone:
            (line,) = panel.marks("line", style.INK)
            assert line.xy == pytest.approx(np.vstack([(0, 0), panel.points(style.INK)]))
        check_handles(figure, "x1 x2", (view, x1, x2))
        for key, ellipse, direction in ("across", 1, -RIGHT), ("up", 0, UP), ("rho", 1, RIGHT):
            check_handles(figure, key, end_of(view, style.CLASS[0], ellipse, direction))

    drive(figure, check, scenery=lambda mark: mark.colour == dots)


def test_shared_covariance():
    figure = figures.shared_covariance()

    def check(text, rho, prior1):
        p0, p1 = gaussian((0, 0), 1, 1, rho), gaussian((2, 0), 1, 1, rho)
        best = bayes_error(p0, p1, prior1)
        assert percentages(text) == pytest.approx([best, norm.cdf(-1)], abs=6e-4)

        def bayes(Q):
            return prior1 * p1.pdf(Q) > (1 - prior1) * p0.pdf(Q)

        view, bars = see(figure)
        assert_regions(view, bayes)
        assert assert_border(view, style.INK, bayes, reach=1e-6)
        assert view.uprights(style.MODEL) == pytest.approx([1])
        assert_gaussians(view, p0, p1)
        assert_bars(bars, best, norm.cdf(-1))
        check_handles(figure, "rho", end_of(view, style.CLASS[1], 1, RIGHT))
        ((_, *place),) = see(figure).handle("prior1")
        assert prior1 * p1.pdf(place) == pytest.approx((1 - prior1) * p0.pdf(place), rel=1e-6, abs=0)
        check_handles(figure, "prior1", (view, place[0], -2))

    drive(figure, check, combinations=6, scenery=is_endless)


def test_surfaces():
    seen = set()
    window = np.mgrid[-6.5:7.5:141j, -4.5:4.5:91j].reshape(2, -1).T

    def check(text, across1, up1, rho1, across0, up0, rho0, mu_across, mu_up, prior1):
        setting = mean, shape0, shape1, _ = (mu_across, mu_up), (across0, up0, rho0), (across1, up1, rho1), prior1
        kind = oracle(*setting)
        seen.add(kind)
        assert WORDS.get(kind, "straight line" if kind == "line" else kind) in text
        p0, p1 = gaussian((0, 0), *shape0), gaussian(mean, *shape1)
        error = bayes_error(p0, p1, prior1)
        assert error < 0.00101 if "below" in text else percentages(text) == pytest.approx([error], abs=7e-4)
        if kind not in {*WORDS, "double line"}:
            assert ("It lies outside" in text) == (len(set(discriminant(setting, window) > 0)) == 1)

        def bayes(Q):
            return discriminant(setting, Q) > 1e-9

        shapes, near, far = see(figure)
        for colour, shape in zip(style.CLASS, (shape0, shape1), strict=False):
            assert_ellipses(shapes, colour, gaussian((0, 0), *shape), (1,))
        assert_gaussians(near, p0, p1)
        check_handles(figure, "mu_across mu_up", (near, *mean))
        for i, side in enumerate((-1, 1)):
            for name, direction in ("across", RIGHT), ("up", UP):
                check_handles(figure, f"{name}{i}", end_of(shapes, style.CLASS[i], 0, side * direction))
        for view, hidden in (near, "It lies outside"), (far, "It lies outside even"):
            assert_regions(view, bayes)
            assert view.points(style.INK).tolist() == [[0, 0]] * (kind == "point")
            if kind == "double line":
                (line,) = view.marks("line", style.INK, dashed=True)
                assert discriminant(setting, line.xy) == pytest.approx(0, abs=1e-6)
            else:
                assert assert_border(view, style.INK, bayes, reach=0.003) == (kind not in WORDS and hidden not in text)

    figure = figures.surfaces()
    drive(figure, check, combinations=6, scenery=is_endless)
    kinds = []
    for preset in figure.presets.values():
        seen.clear()
        figure.set(**preset)
        check(figure.text, **preset)
        kinds.extend(seen)
    assert sorted(kinds) == sorted(KINDS - {"whole plane"})

    alike = figure.presets["Point"] | {"across1": 1, "up1": 1}
    for change, words in [
        ({"prior1": 0.5}, "a tie goes to class 0"),
        ({"mu_across": 0.2, "prior1": 0.95}, "It lies outside the near view"),
        ({"mu_across": 0.2, "prior1": 0.95, "across0": 2.5, "across1": 2.5}, "It lies outside even the far view"),
    ]:
        figure.set(**alike | change)
        check(figure.text, **figure.values)
        assert words in figure.text


def test_your_discriminant():
    def without_prior(X, mu0, Sigma0, mu1, Sigma1, prior1):
        return ex.discriminant(X, mu0, Sigma0, mu1, Sigma1, 0.5)

    def check(text, across1, rho1, prior1):
        def rule(prior):
            return lambda Q: discriminant(((2, 1), (1, 1, 0.5), (across1, 1, rho1), prior), Q) > 0

        used = 0.5 if function is without_prior else prior1
        bayes, theirs, points = rule(prior1), rule(used), np.mgrid[-6.5:7.5:26j, -4.5:4.5:17j].reshape(2, -1).T
        assert f"at {np.sum(bayes(points) != theirs(points))} of the 442" in text
        assert ("agrees" if used == prior1 else "differs") in text
        right, yours = see(figure)
        assert_gaussians(right, gaussian((0, 0), 1, 1, 0.5), gaussian((2, 1), across1, 1, rho1))
        assert_regions(right, bayes)
        for key, direction in ("across1", RIGHT), ("rho1", -RIGHT):
            check_handles(figure, key, end_of(right, style.CLASS[1], 1, direction))
        assert_regions(yours, theirs, reach=0.03)
        assert assert_border(right, style.INK, bayes)
        assert assert_border(yours, style.INK, bayes, dashed=True)
        assert assert_border(yours, style.YOURS, theirs, reach=0.03)

    for function in ex.discriminant.solve, without_prior:
        figure = figures.your_discriminant(function)
        drive(figure, check, combinations=2, scenery=is_endless, runs_students_code=True)
    assert "not attempted" in figures.your_discriminant().text
    assert "ZeroDivisionError" in figures.your_discriminant(lambda *args: 1 / 0).text
    for value in np.nan, np.inf:
        assert figures.your_discriminant(lambda X, *args, value=value: np.full(len(X), value)).error is None


def test_h_histogram():
    figure = figures.h_histogram()

    def check(text, d, sigma1, prior1):
        level = np.log((1 - prior1) / prior1)
        if sigma1 == 1:
            gap = np.sqrt(d) / 2
            error = (1 - prior1) * norm.sf(level / gap + gap / 2) + prior1 * norm.cdf(level / gap - gap / 2)
        else:  # the surface is a sphere, and a squared distance from its centre is non-central chi-squared
            v = sigma1**2
            centre = 0.5 / (1 - v)
            squared_radius = (2 * level + d * np.log(v) + d * 0.25 / (v - 1)) / (1 - 1 / v)
            in0 = ncx2.cdf(squared_radius, d, d * centre**2)
            in1 = ncx2.cdf(squared_radius / v, d, d * (centre - 0.5) ** 2 / v)
            error = (1 - prior1) * (1 - in0) + prior1 * in1
            error = error if v > 1 else 1 - error
        simulated, exact, *_ = percentages(text)
        assert f"= {level:.2f}." in text
        assert exact == pytest.approx(error, abs=6e-4)
        assert simulated == pytest.approx(error, abs=0.015)

        (view,) = see(figure)
        assert view.uprights(style.INK) == pytest.approx([level])
        check_handles(figure, "prior1", (view, level, None))
        noise, totals = np.random.default_rng(0).standard_normal((d, 5000)), []
        for i, (x, prior) in enumerate([(noise, 1 - prior1), (0.5 + sigma1 * noise, prior1)]):
            h = np.sum(norm.logpdf(x, 0.5, sigma1) - norm.logpdf(x), axis=0)
            (bars,) = view.marks("area", style.tint(style.CLASS[i], 0.2))
            cuts = level + np.array([-8, -2, -0.4, 0, 0.4, 2, 8])
            shares = prior * np.histogram(h, cuts)[0] / len(h)
            areas = np.array([bars.area(pair) for pair in pairwise(cuts)])
            totals.append(areas.sum() / shares.sum())  # the area that stands for all records
            assert areas / totals[0] == pytest.approx(shares)
            assert np.trapezoid(*view.curve(style.CLASS[i]).xy.T[::-1]) == pytest.approx(bars.area())
            labels = {label: place for label, place, _ in view.texts(style.CLASS[i])}
            assert (labels.pop(f"decide class {i}") > level) == i
            lost = np.mean((h < view.xlim[0]) | (h > view.xlim[1]))
            assert len(labels) == (lost > 0) == (f"% of class {i}" in text)
            for label, place in labels.items():
                assert ("←→"[i] in label, place > 0, label.strip("← →") in text) == (True, i, True)
                assert percentages(label) == pytest.approx([lost], abs=1e-3)
        assert view.area(ERROR_FILL) / totals[0] == pytest.approx(simulated, abs=5.1e-4)

    drive(figure, check)
    for sigma1, words in (0.7, "24.9% of class 0"), (1.4, "8.3% of class 1"):
        figure.set(d=20, sigma1=sigma1)
        check(figure.text, **figure.values)
        assert words in figure.text


def test_learning():
    upwards, downwards, means = [[1, 0.5], [0.5, 1]], [[4, -1], [-1, 1]], [(0, 0), (2, 1)]
    sources = {
        "unequal Σ": GaussianBayes(means, [upwards, downwards]),
        "equal Σ": GaussianBayes(means, [downwards, downwards]),
        "the mixture": datasets.mixture(),
    }
    figure = figures.learning()

    def check(text, n, truth, seed):
        source = sources[truth]
        X, y = (part[:n] for part in balanced_sample(source, 640, seed))
        Q = balanced_sample(source, 5000, seed=12345)[0]
        p, k = source.posterior(Q), int(re.search(r"(\d+)-NN", text)[1])
        rules = [
            likeliest(fitted(X, y, shared=True)),
            likeliest(fitted(X, y)),
            KNeighborsClassifier(k).fit(X, y).predict,
        ]
        decisions = [*(rule(Q) for rule in rules), p > 0.5]
        assert abs(k - np.sqrt(n)) <= 1
        assert percentages(text) == pytest.approx([np.where(d, 1 - p, p).mean() for d in decisions], abs=0.015)
        for view, rule in zip(see(figure), rules, strict=True):
            assert_regions(view, rule)
            assert assert_border(view, style.MODEL, rule)
            assert assert_border(view, style.INK, lambda Q: source.posterior(Q) > 0.5, dashed=True)
            for i in 0, 1:
                assert view.points(style.CLASS[i]) == pytest.approx(X[y == i])

    drive(figure, check, combinations=2, scenery=lambda mark: mark.kind == "points")  # a few far training records


def test_penguin_species():
    table, species = datasets.penguins().sample(frac=1, random_state=0), ["Adelie", "Chinstrap", "Gentoo"]
    X, y = table[["bill_length_mm", "bill_depth_mm"]].to_numpy(), table["species"].map(species.index).to_numpy()
    test = np.concatenate([np.flatnonzero(y == i)[40:] for i in range(3)])
    figure = figures.penguin_species()

    def check(text, birds):
        train = np.concatenate([np.flatnonzero(y == i)[:birds] for i in range(3)])
        for view, name in zip(see(figure), ["LDA", "QDA"], strict=True):
            assert key_of(*view.ax.figure.legends) == dict(zip(species, style.CLASS, strict=True))
            (title,) = view.texts()  # The regions move, so a name among them could land on the wrong one.
            assert title[0] == name
            for i, colour in enumerate(style.CLASS):
                assert view.points(colour) == pytest.approx(X[y == i][:birds])
            if (birds, name) == (2, "QDA"):
                assert "singular" in text
                assert_regions(view, lambda Q: np.zeros(len(Q)), ["white", *TINTS])
                continue
            densities = fitted(X[train], y[train], shared=name == "LDA")
            assert f"{name}: {np.sum(likeliest(densities)(X[test]) != y[test])} wrong" in text
            assert_regions(view, likeliest(densities))
            for colour, p in zip(style.CLASS, densities, strict=True):
                assert_ellipses(view, colour, p, (2,))

    drive(figure, check, combinations=6, scenery=lambda mark: mark.colour in TINTS)
    figure.set(birds=3)
    check(figure.text, birds=3)


@pytest.mark.parametrize(
    "figure",
    [
        figures.straight_cut,
        figures.one_gaussian,
        figures.shared_covariance,
        figures.surfaces,
        figures.your_discriminant,
        figures.h_histogram,
    ],
)
def test_handles_follow_the_hand(figure):
    check_tracks(figure())


@pytest.mark.parametrize(("across1", "words"), [(1.1, "An ellipse"), (1.0, "A parabola"), (0.9, "A hyperbola")])
def test_the_parabola_lies_between_ellipse_and_hyperbola(across1, words):
    assert words in figures.surfaces(across1=across1).text


def test_what_the_lesson_says_of_the_playground():
    figure = playground(model=["LDA", "QDA"])

    def press(button):
        figure.set(**figure.actions[button](**figure.values))

    def click(tool, *points):
        figure.set(tool=tool)
        for point in points:
            stroke(figure, "points", [point])

    def both(read):
        return [figure.set(model=model) or read() for model in ("LDA", "QDA")]

    def tinted():
        return see(figure)[0].shows(TINTS[1], *np.mgrid[-3:3.5:30j, -2:3:30j])

    press("Rings")
    lda, qda = both(lambda: percentages(figure.text)[0])
    assert 0.4 < lda < 0.6 and qda < 0.15

    press("Outlier")
    before = both(tinted)
    click("erase", figure.X[-1])
    assert (np.not_equal(before, both(tinted)).mean(axis=1) > 0.1).all()

    press("Clear")
    click("add class 0", (-2, 0), (-1, 1), (-1.5, 2))
    click("add class 1", (1, 0), (2, 2), (2.5, 0.5))
    assert both(lambda: "cannot estimate" in figure.text) == [False, True]
    click("add class 0", (-0.5, 0))
    click("add class 1", (1, 1.5))
    assert both(lambda: "cannot estimate" in figure.text) == [False, False]
