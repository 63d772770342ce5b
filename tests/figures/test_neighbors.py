import re
from collections import defaultdict
from functools import cache
from statistics import multimode

import numpy as np
from figures.driver import drive, stroke
from figures.planes import (
    TINTS,
    assert_cursor,
    assert_records,
    assert_regions,
    assert_same_points,
    assert_whole_or_signed,
    is_tinted_region,
    knn,
)
from figures.seeing import see
from matplotlib.path import Path
from pytest import approx
from scipy.spatial.distance import cdist
from sklearn.neighbors import KNeighborsClassifier

from patrec_helpers import datasets, style
from patrec_helpers._maths.drawing import digit_pixels
from patrec_helpers.exercises import neighbors as ex
from patrec_helpers.figures import neighbors as figures
from patrec_helpers.figures._parts.plane import XLIM, YLIM, Grid, knn_regions

X, y = datasets.mixture().sample()
X_test, y_test = datasets.mixture().sample(5000, seed=1)


def says(figure, words, **values):
    figure.set(**values)
    return words in figure.text


def assert_handles(figure, keys, view, *places):
    found = see(figure).handle(*keys)
    assert [(where.ax, place) for where, *place in found] == [(view.ax, approx(list(place))) for place in places]


def test_recipe():
    hidden, seen = see(figures.recipe())
    assert_records(hidden, (np.vstack(datasets.mixture().centres), np.repeat([0, 1], 10)))
    assert_records(seen, (X, y))
    for view in hidden, seen:
        assert [view.texts(style.CLASS[label])[0][0] for label in (0, 1)] == ["class 0", "class 1"]


def test_nearest():
    for k, votes, said in [(1, "1 blue, 0 orange", 0), (7, "3 blue, 4 orange", 1)]:
        (view,) = see(figures.nearest(k))
        blue, orange = (view.points(colour) for colour in style.CLASS[:2])
        records = np.vstack([blue, orange])
        rows = np.hypot(*records.T).argsort()[:k]
        assert_same_points([link.xy[1] for link in view.marks("line", style.MODEL)], records[rows])
        assert np.hypot(*view.curve(style.INK).xy.T) == approx(np.hypot(*records[rows[-1]]))
        assert f"{np.sum(rows < len(blue))} blue, {np.sum(rows >= len(blue))} orange" == votes
        assert f"votes: {votes}" in [text for text, *_ in view.texts()]
        assert view.texts(style.CLASS[said])[0][0] == f"{k}-NN says class {said}"


def test_three_distances():
    for view, metric in zip(see(figures.three_distances()), ["cityblock", "euclidean", "chebyshev"], strict=True):
        u, v = view.points(style.INK)
        distance = cdist([u], [v], metric).item()
        assert np.hypot(*np.diff(view.curve(style.MODEL).xy, axis=0).T).sum() == approx(distance)
        assert view.ax.get_title().endswith(f"= {distance:g}")


def test_voronoi():
    cells, regions = see(figures.voronoi())
    assert_regions(regions, knn(X[::10], y[::10], 1))
    assert_records(cells, (X[::10], y[::10]))
    middles = np.array([wall.xy.mean(axis=0) for wall in cells.marks("line", style.INK)])
    first, second = np.sort(cdist(middles[np.hypot(*middles.T) < 10], X[::10]))[:, :2].T
    assert len(first) > 30
    assert first == approx(second)


def test_three_rules():
    memorizer, one, fifteen = views = see(figures.three_rules())
    assert_regions(memorizer, lambda Q: 2, [*TINTS[:2], style.tint(style.UNSURE)], share=1)
    assert_regions(one, knn(X, y, 1))
    assert_regions(fifteen, knn(X, y, 15))
    for view in views:
        assert_records(view, (X, y))


def test_rounding():
    @cache
    def answers(width):
        """A function that gives each point its cell's class, or 2 for "don't know"."""
        cells = defaultdict(list)
        for cell, label in zip(np.round(X / width).tolist(), y, strict=True):
            cells[tuple(cell)].append(label)
        winners = {cell: modes[0] for cell, labels in cells.items() if len(modes := multimode(labels)) == 1}
        return lambda Q: np.array([winners.get(tuple(cell), 2) for cell in np.round(Q / width).tolist()])

    def check(text, width):
        said = answers(width)(X_test)
        coverage, error = np.mean(said != 2), np.mean((said != y_test)[said != 2])
        assert f"answers for {coverage:.1%}" in text
        assert f"{error:.1%} are wrong" in text
        left, right = see(figure)
        tints = [style.tint(style.CLASS[0], 0.35), style.tint(style.CLASS[1], 0.35), style.tint(style.UNSURE)]
        assert_regions(left, answers(width), tints)
        assert_records(left, (X, y))
        assert_cursor(right, width, {style.INK: coverage, style.ERROR: error})
        assert_handles(figure, ["width"], right, (width, coverage))
        assert right.curve(style.INK).at(width) == approx(coverage)
        assert right.curve(style.ERROR, dashed=width < 0.05).at(width) == approx(error)

    figure = figures.rounding()
    drive(figure, check, combinations=6, scenery=lambda mark: mark.kind == "area")  # cells that cross the frame
    for width, quoted in [(0.02, "for 0.6%"), (0.75, "for 85.9%"), (0.75, "22.8% are"), (4, "43.6% are")]:
        assert says(figure, quoted, width=width)


def test_proximity():
    records = {"A": (6, 0, 0), "B": (-5, 2, 1), "C": (-4, -4, 0), "D": (1, 7, 1), "E": (7, -6, 1), "F": (-10, 6, 0)}

    table = np.array(list(records.values()))
    places, labels = table[:, :2], table[:, 2]

    def check_panel(view, scale, power):
        def length(xy):
            return np.linalg.norm(xy * [1, scale], power, axis=-1)

        first, second, *_ = length(places).argsort()
        radius = length(places[first])
        assert radius < length(places[second])
        assert_regions(view, lambda Q: labels[length(Q[:, None] - places).argmin(axis=1)])
        assert_records(view, (places, labels))
        circle, link = view.marks("line", style.MODEL)
        assert length(circle.xy) == approx(radius)
        assert circle.area() == approx({1: 2, 2: np.pi, np.inf: 4}[power] * radius**2 / scale, rel=1e-3)
        assert_same_points(link.xy, [(0, 0), places[first]])
        assert_same_points(view.points(marker="*"), (0, 0))
        for name, *place in view.texts():
            assert name not in records or np.hypot(*np.subtract(place, records[name][:2])) < 1.5
        return f"is {list(records)[first]}, at distance {radius:.2f}, so 1-NN says class {labels[first]}", circle

    def check(text, scale, distance):
        _, chosen = see(figure)
        words, circle = check_panel(chosen, scale, {"Manhattan": 1, "Euclidean": 2, "Chebyshev": np.inf}[distance])
        assert words in text
        assert_whole_or_signed(chosen, circle.xy, text)

    figure = figures.proximity()
    check_panel(see(figure)[0], 1, 2)
    drive(figure, check)
    for distance, name in [("Manhattan", "A"), ("Euclidean", "B"), ("Chebyshev", "C")]:
        assert says(figure, f"is {name},", distance=distance, scale=1)
    assert says(figure, "is A,", distance="Euclidean", scale=10)
    assert says(figure, "is D,", scale=0.1)


def test_vote():
    def check(text, x1, x2, k, min_share):
        far = np.hypot(*(X - (x1, x2)).T)
        rows = far.argsort()[:k]
        ones, radius = y[rows].sum(), far[rows[-1]]
        forced, clear = int(2 * ones > k), 2 * ones != k and max(ones, k - ones) / k >= min_share
        assert f"{k - ones} for class 0, {ones} for class 1. Forced choice: class {forced}." in text
        assert (f"%: class {forced}." if clear else "%: don't know.") in text
        assert f"{(k - ones) / k:.2f} and {ones / k:.2f}" in text
        left, lens, right = see(figure)
        assert_same_points(left.points(marker="*"), (x1, x2))
        assert np.hypot(*(left.curve().xy - (x1, x2)).T) == approx(radius)
        assert_records(left, (X, y), (X[rows], y[rows]))
        assert_records(lens, ((X[rows] - (x1, x2)) / radius, y[rows]))
        assert [(mark.text, mark.colour.upper()) for mark in right.marks("text", moving=True)] == [
            (f"class {forced}", style.CLASS[forced]),
            (f"class {forced}", style.CLASS[forced]) if clear else ("don't know", style.UNSURE),
        ]
        for colour, ends in zip(style.CLASS, [(0, 1 - ones / k), (1 - ones / k, 1)], strict=False):
            across = right.marks("area", colour)[0].pieces[0][:, 0]
            assert (across.min(), across.max()) == approx(ends)
        assert right.uprights(style.INK) == approx([1 - min_share, min_share])
        assert_handles(figure, ["x1", "x2"], left, (x1, x2))
        assert_handles(figure, ["min_share"], right, (min_share, 2.3), (1 - min_share, 2.3))

    figure = figures.vote()
    drive(figure, check)
    for preset, quoted in [
        ("Clear winner", "7 for class 0, 0"),
        ("Tied", "3 for class 0, 3"),
        ("Far away", "7 for class 0, 0"),
    ]:
        assert says(figure, quoted, **figure.presets[preset])


def test_your_knn():
    def by(metric):
        return lambda X, y, Q, k: KNeighborsClassifier(k, metric=metric).fit(X, y).predict(Q)

    def check(text, k):
        right, wrong = (by(metric)(X[::5], y[::5], Grid(36, 28).points, k) for metric in ("euclidean", "manhattan"))
        assert "differs from the reference" in text
        assert f"differ at {np.sum(right != wrong)} of 1,008" in text
        yours, reference = views = see(figure)
        assert_same_points(yours.points(style.ERROR), Grid(36, 28).points[right != wrong])
        assert_regions(yours, lambda Q: by("manhattan")(X[::5], y[::5], Q, k), share=0.96)  # a coarse grid
        assert_regions(reference, knn(X[::5], y[::5], k))
        for view in views:
            assert_records(view, (X[::5], y[::5]))

    figure = figures.your_knn(by("manhattan"))
    drive(figure, check, combinations=3, scenery=is_tinted_region, runs_students_code=True)
    assert "agrees with the reference. With k = 3, the two differ at 0 of" in figures.your_knn(by("euclidean")).text
    assert "not attempted" in figures.your_knn(lambda X, y, Q, k: ...).text
    assert "ZeroDivisionError" in figures.your_knn(lambda X, y, Q, k: 1 / 0).text


def test_your_knn_draws_every_known_mistake():
    for diagnosis, mistake in ex.knn.mistakes.items():
        figure = figures.your_knn(mistake, k=4)
        assert figure.error is None
        shows_in_the_plane = "first two features" not in diagnosis
        assert ("differs from the reference" in figure.text) == shows_in_the_plane


def test_slide_k():
    def running_votes(Q):
        return y[np.argsort(np.linalg.norm(Q[:, None] - X, axis=2), axis=1)].cumsum(axis=1)

    on_training, on_test = running_votes(X), running_votes(X_test)

    def check(text, k):
        training, test = np.mean((2 * on_training[:, k - 1] > k) != y), np.mean((2 * on_test[:, k - 1] > k) != y_test)
        assert f"training error {training:.1%}, test error {test:.1%}" in text
        left, right = see(figure)
        assert_regions(left, knn(X, y, k))
        assert_records(left, (X, y))
        assert_cursor(right, k, {style.RIVAL: training, style.ERROR: test})
        assert_handles(figure, ["k"], right, (k, test))
        assert [right.curve(colour).at(k) for colour in (style.RIVAL, style.ERROR)] == approx([training, test])

    figure = figures.slide_k()
    assert figure.controls["k"].values == tuple(range(1, 201))
    drive(figure, check, scenery=is_tinted_region)
    assert says(figure, "test error 31.6%", k=2)
    assert says(figure, "test error 24.4%", k=101)


def test_regions_are_those_of_knn():
    Q, ks = Grid(70, 50).points, [1, 2, 15, 101, 199, 200]
    for k, region in zip(ks, knn_regions(X, y, ks), strict=True):
        rings = [Path(ring).contains_points(Q) for ring in region.to_polygons()]  # a hole is a ring within a ring
        assert np.mean(np.sum(rings, axis=0) % 2 != KNeighborsClassifier(k).fit(X, y).predict(Q)) < 0.001


def test_the_border_of_1nn_lies_on_the_bisectors():
    (region,) = knn_regions(X, y, [1])
    x1, x2 = region.vertices.T
    border = region.vertices[(XLIM[0] < x1) & (x1 < XLIM[1]) & (YLIM[0] < x2) & (x2 < YLIM[1])]
    gap = abs(cdist(border, X[y == 0]).min(axis=1) - cdist(border, X[y == 1]).min(axis=1))
    assert np.mean(gap < 1e-6) > 0.8  # the others are beside a corner
    assert gap.max() < 0.015  # about a pixel


def shared_votes(X, y, q):
    """The winner of five votes, by brute force, with records at the fifth distance sharing what is left."""
    far = np.sqrt(((X - q) ** 2).sum(axis=1))
    inside, edge = far < np.sort(far)[4], far == np.sort(far)[4]
    return np.bincount(y, inside * edge.sum() + edge * (5 - inside.sum())).argmax()


def test_penguin_units():
    birds = datasets.penguins()
    sizes, species = birds[["bill_length_mm", "body_mass_g"]].to_numpy(), birds["species"].factorize(sort=True)[0]
    test = np.random.default_rng(0).permutation(342) < 114

    def check(text, grams):
        scaled = sizes / [1, grams]

        def rule(Q):
            return np.array([shared_votes(scaled[~test], species[~test], q) for q in Q / [1, grams]])

        wrong = rule(sizes[test]) != species[test]
        assert f"gets {wrong.sum()} of the 114" in text
        left, right = see(figure)
        assert_regions(left, rule, share=0.97)  # in grams, some stripes are thinner than the grid
        assert_records(left, (sizes[test], species[test]))
        assert_same_points(left.points(style.ERROR, hollow=True), sizes[test][wrong])
        assert_cursor(right, grams, {style.ERROR: wrong.mean()})
        assert_handles(figure, ["grams"], right, (grams, wrong.mean()))
        assert right.curve(style.ERROR).at(grams) == approx(wrong.mean())

    figure = figures.penguin_units()
    drive(figure, check, combinations=6)
    legend = see(figure)[0].ax.get_legend()
    named = zip(legend.get_texts(), legend.legend_handles, strict=True)
    assert {text.get_text(): line.get_color() for text, line in named} == dict(
        zip(("Adelie", "Chinstrap", "Gentoo"), style.CLASS, strict=True)
    )
    bill, mass = sizes[~test].std(axis=0)
    assert figure.presets["Standardized"] == {"grams": round(mass / bill)}
    for grams, wrong in [(139, 5), (70, 3), (10_000, 31)]:
        assert says(figure, f"gets {wrong} of", grams=grams)


def ink(view, left, bottom):
    """Read an image back from the screen, row by row from the top."""
    across, up = np.meshgrid(left + np.arange(8) + 0.5, bottom + 7.5 - np.arange(8))
    columns, rows = view.ax.transData.transform(np.column_stack([across.ravel(), up.ravel()])).astype(int).T
    return np.rint(16 * (1 - view.sight.pixels[-1 - rows, columns, 0] / 255))


def test_ten_digits():
    (view,), table = see(figures.ten_digits()), datasets.digits().to_numpy()
    assert [text for text, *_ in view.texts()] == list("0123456789")
    for label, middle, _ in view.texts():
        assert [*ink(view, middle - 4, 0), int(label)] in table.tolist()


def test_digit_mistakes():
    table = datasets.digits().to_numpy()
    test = np.random.default_rng(0).permutation(1797) < 599
    pixels, digit = table[~test, :64], table[~test, 64]
    missed = [(row, said) for row in table[test] if (said := shared_votes(pixels, digit, row[:64])) != row[64]]
    voters = [digit[np.linalg.norm(pixels - row[:64], axis=1).argsort(kind="stable")[:5]] for row, _ in missed]

    def check(text, mistake):
        row, said = missed[mistake - 1]
        assert f"of {len(missed)}: the label is {row[64]}," in text
        far = np.sort(np.linalg.norm(pixels - row[:64], axis=1))[:5]
        shown = list(map(int, re.search(rf"vote (.*), and 5-NN says {said}\.", text)[1].split(", ")))
        # Records at the same distance may come in either order.
        assert sorted(zip(far, shown, strict=True)) == sorted(zip(far, voters[mistake - 1], strict=True))
        assert f"distance {far[0]:.1f}" in text
        (view,) = see(figure)
        labels = sorted(view.marks("text", moving=True), key=lambda mark: mark.xy[0, 0])
        assert [int(mark.text) for mark in labels] == [row[64], *shown]
        assert [mark.colour.upper() == style.ERROR for mark in labels[1:]] == [vote != row[64] for vote in shown]
        asked, *found = (ink(view, left, 0) for left in (0, 12, 21, 30, 39, 48))
        assert asked.tolist() == row[:64].tolist()
        assert np.linalg.norm(found - asked, axis=1) == approx(far)
        assert digit[cdist(found, pixels).argmin(axis=1)].tolist() == shown

    figure = figures.digit_mistakes()
    drive(figure, check)
    assert [i + 1 for i, (row, said) in enumerate(missed) if (row[64], said) == (8, 1)] == [3, 6]
    assert [i + 1 for i, (row, _) in enumerate(missed) if voters[i][0] == row[64]] == [2, 5, 7, 9]
    assert sum(len(set(votes)) == 1 for votes in voters) == 4


def test_draw_a_digit():
    table = datasets.digits().to_numpy()
    pixels, digit = table[:, :64], table[:, 64]

    def check(text, k, **values):
        paper, picture, nearest, votes = see(figure)
        strokes = values["ink"]
        if not strokes:
            assert "The pad is empty" in text
            assert not any(view.moving for view in (paper, picture, nearest, votes))
            assert not ink(picture, 0, 0).any()
            return
        (line,) = paper.marks("line", moving=True)
        assert [piece.tolist() for piece in line.pieces] == [np.array(points).tolist() for points in strokes]
        asked = ink(picture, 0, 0)
        assert asked.tolist() == digit_pixels(strokes).tolist()
        far = np.linalg.norm(pixels - asked, axis=1)
        rows = far.argsort(kind="stable")[:k]
        labels = sorted(nearest.texts(moving=True), key=lambda label: (-label[2], label[1]))
        assert [int(label) for label, *_ in labels] == digit[rows].tolist()
        assert [ink(nearest, x - 4, y + 2.2).tolist() for _, x, y in labels] == pixels[rows].tolist()
        inside, edge = far < far[rows[-1]], far == far[rows[-1]]
        shares = np.bincount(digit, inside + edge * (k - inside.sum()) / edge.sum()) / k
        said = shares.argmax()
        assert f"{k}-NN says {said}, with {shares[said]:.0%} of" in text
        assert f"distance {far.min():.1f}." in text
        assert ("is tied" in text) == (np.sum(shares == shares.max()) > 1)
        assert ("last place" in text) == (edge.sum() > k - inside.sum() and len(set(digit[edge])) > 1)
        assert picture.texts(moving=True)[0][0] == f"{k}-NN says {said}"
        assert [bar[:, 0].max() for bar in votes.marks("area", style.INK)[0].pieces] == approx(shares)
        assert votes.shows(style.MODEL, shares[said] / 2, said).all()

    figure = figures.draw_a_digit()
    drive(figure, check)
    assert "5-NN says 5," in figure.text

    said = {}
    for label in ("Small 3", "Large 3", "Letter M"):
        figure.set(**figure.presets[label])
        said[label] = figure.text, ink(see(figure)[1], 0, 0).tolist()
    assert said["Small 3"] == said["Large 3"]
    assert "5-NN says 3," in said["Large 3"][0]
    three, letter = (float(said[label][0].split()[-1][:-1]) for label in ("Large 3", "Letter M"))
    assert letter > 1.3 * three

    figure.reset()
    stroke(figure, "ink", [(0.1, 0.9), (0.4, 0.9), (0.2, 0.5)])  # takes the place of the example
    stroke(figure, "ink", [(0.15, 0.7), (0.42, 0.7)])
    assert len(figure.values["ink"]) == 2
    assert "5-NN says 7," in figure.text

    texts = []
    for scribble in np.random.default_rng(0).random((4, 5, 2)):
        figure.set(ink=(tuple(map(tuple, scribble)),))
        for k in range(1, 16):
            figure.set(k=k)
            check(figure.text, **figure.values)
            texts.append(figure.text)
    assert any("is tied" in text for text in texts)

    figure.set(**figure.presets["Clear"])
    stroke(figure, "ink", [(0.5, 0.5)])
    assert figure.text == "A dot is too small to read. Draw a line."
    assert_same_points(see(figure)[0].points(), (0.5, 0.5))
