import numpy as np
from figures.driver import drive
from figures.planes import assert_records, assert_same_points, assert_whole_or_signed
from figures.seeing import see
from pytest import approx
from scipy.spatial.distance import cdist
from scipy.stats import norm
from sklearn.neighbors import KNeighborsClassifier

from patrec_helpers import datasets, style
from patrec_helpers.figures import iid as figures
from patrec_helpers.sampling import draw_records, drifting_records
from patrec_helpers.validation import shuffled_folds


def test_source():
    def check(text, records, prior1, sample):
        x, y = draw_records(500, prior1, sample)
        assert f"class {y[records - 1]}, and its density gave x = {x[records - 1]:.2f}" in text
        assert f"has {list(y[:records]).count(1)} of {records}," in text
        (left, right), x, y = see(figure), x[:records], y[:records]
        assert_records(right, (np.array([[x[-1], -5]]), y[-1:]))
        for label, prior in enumerate((1 - prior1, prior1)):
            colour, mine = style.CLASS[label], x[y == label]
            assert left.area(colour) == approx(0.7 * len(mine))
            assert left.curve(colour).at(label) == approx(500 * prior)
            (bars,), starts = right.marks("area", colour), np.arange(-5, 7, 0.5)
            counts = [np.sum((start <= mine) & (mine < start + 0.5)) for start in starts]
            assert [2 * bars.area(xlim=(start, start + 0.5)) for start in starts] == approx(counts)
            assert right.curve(colour).at([0, 1, 2]) == approx(250 * prior * norm.pdf([0, 1, 2], 2 * label))
            held = [(view.ax, *place) for view, *place in see(figure).handle("prior1")[label::2]]
            assert held == [
                (left.ax, label, approx(500 * prior)),
                (right.ax, 2 * label, approx(250 * prior * norm.pdf(0))),
            ]

    figure = figures.source()
    drive(figure, check)


def test_a_record_outside_the_frame_has_a_sign():
    sample = next(seed for seed in range(1000) if draw_records(500, seed=seed)[0].max() > 6)
    x, _ = draw_records(500, seed=sample)
    figure = figures.source(records=int(x.argmax()) + 1, sample=sample)
    assert_whole_or_signed(see(figure)[1], [(x.max(), 0)], figure.text)


def test_many_tests():
    truth = norm.cdf(-1)

    def check(text, n, copies, sample):
        x, y = (
            column.reshape(100, -1)[:, : n // copies].repeat(copies, 1) for column in draw_records(500_000, seed=sample)
        )
        wrong = np.where(y == 1, x <= 1, x > 1)
        errors = wrong.mean(axis=1)
        reach = 2 * wrong.std(axis=1) / np.sqrt(n)
        covers = abs(errors - truth) <= reach
        assert f"deviation of {errors.std():.1%}, and the formula says {np.sqrt(truth * (1 - truth) / n):.1%}" in text
        assert f" {covers.sum()} of the 100 intervals contain the generalization error, {truth:.1%}" in text
        (view,), dots = see(figure), np.column_stack([np.arange(1, 101), errors])
        ends = dots[:, None] + reach[:, None, None] * [[0, -1], [0, 1]]
        assert view.curve(style.INK).at(50) == approx(truth)
        for colour, chosen in (style.tint(style.MODEL, 0.6), covers), (style.ERROR, ~covers):
            assert_same_points(view.points(colour), dots[chosen])
            assert_same_points([piece for mark in view.marks("line", colour) for piece in mark.pieces], ends[chosen])
        assert_whole_or_signed(view, np.vstack(ends), text)

    figure = figures.many_tests()
    drive(figure, check, combinations=6)
    figure.set(n=100, copies=10, sample=0)
    check(figure.text, **figure.values)
    assert "arrowheads" in figure.text


def test_drifting():
    def check(text, drift, retrain):
        X, y, month = drifting_records(drift)

        def mistakes(train, test):
            return X[test][KNeighborsClassifier(15).fit(X[train], y[train]).predict(X[test]) != y[test]]

        half = shuffled_folds(1200, 2) == 0
        shuffled = mistakes(half, ~half)
        monthly = [mistakes(month < (now if retrain else 7), month == now) for now in range(7, 13)]
        assert f"estimates an error of {len(shuffled) / 600:.1%}" in text
        assert f"has an error of {len(np.vstack(monthly)) / 600:.1%}" in text
        left, middle, right = see(figure)
        for view, train, wrong in (left, half, shuffled), (middle, month < (12 if retrain else 7), np.vstack(monthly)):
            assert_records(view, (X[train], y[train]))
            assert_same_points(view.points(style.ERROR), wrong)
            assert_same_points(view.points(style.INK), X[month == 12].mean(axis=0))
        assert_same_points(right.points(style.ERROR), [(now, len(wrong) / 100) for now, wrong in enumerate(monthly, 7)])
        assert right.curve(style.INK).at([7, 12]) == approx(len(shuffled) / 600)
        held = [(view.ax, place) for view, *place in see(figure).handle("drift")]
        assert held == [(view.ax, approx(view.points(style.INK)[0])) for view in (left, middle)]

    figure = figures.drifting()
    drive(figure, check, combinations=6)


def test_speakers():
    vowels = datasets.vowels()
    X, y, who = vowels.filter(like="feature"), vowels.vowel.to_numpy(), vowels.speaker.to_numpy()
    schemes = {"Shuffled folds": shuffled_folds(990, seed=1), "Folds by speaker": who % 5}
    nearest = {name: np.where(f[:, None] == f, np.inf, cdist(X, X)).argmin(axis=1) for name, f in schemes.items()}

    def check(text, speaker):
        (*panels, bars), mine, plane = see(figure), who == speaker, X.to_numpy()[:, :2]
        colours = style.INK, style.tint(style.ERROR, 0.55)
        for view, (name, rows), bar_colour in zip(panels, nearest.items(), colours, strict=True):
            own, wrong = np.sum(who[rows][mine] == speaker), y[rows] != y
            assert f"{name}: {own} of 66 neighbours are from this speaker; {wrong[mine].sum()} wrong." in text
            assert view.ax.get_title() == name
            for colour, chosen in (style.MODEL, mine & ~wrong), (style.ERROR, mine & wrong):
                assert_same_points(view.points(colour), plane[chosen])
                links = [piece for mark in view.marks("line", colour) for piece in mark.pieces]
                assert np.ravel(links) == approx(np.hstack([plane[chosen], plane[rows[chosen]]]).ravel())
            assert bars.marks("area", bar_colour)[speaker].area(ylim=bars.ylim) == approx(0.8 * wrong[mine].mean())
        ((view, *held),) = see(figure).handle("speaker")
        assert view.ax is bars.ax
        assert_same_points(bars.points(style.MODEL), held)
        assert bars.marks("line", style.MODEL)[0].xy == approx(np.array([(speaker, wrong[mine].mean()), held]))

    figure = figures.speakers()
    drive(figure, check)


def test_shifts():
    x = np.linspace(-3.5, 5.5, 181)
    before = norm.pdf(x, [[0], [2]]) / 2
    views = see(figures.shifts())
    covariate, prior, concept = after = [
        np.array([view.curve(colour).at(x) for colour in style.CLASS[:2]]) for view in views
    ]
    for view, joint in zip(views, after, strict=True):
        assert view.uprights(style.INK) == approx([x[np.argmax(joint[1] > joint[0])]], abs=0.051)
        assert np.trapezoid(joint.sum(axis=0), x) == approx(1, abs=0.001)
        assert abs(joint - before).max() > 0.1
    assert covariate / covariate.sum(axis=0) == approx(before / before.sum(axis=0))
    assert prior / prior.sum(axis=1, keepdims=True) == approx(before / before.sum(axis=1, keepdims=True))
    assert concept.sum(axis=0) == approx(before.sum(axis=0))


def coloured(picture, colour, places):
    """For each of the two rows, which of the boxes at these places have the colour."""
    (view,) = see(picture)
    lefts = [np.array([piece[:, 0].min() for piece in mark.pieces]) for mark in view.marks("area", colour)]
    return [np.isin(np.arange(len(places)), np.searchsorted(places, row)) for row in lefts]


def test_rain_in_order():
    in_order, shuffled = coloured(figures.rain_in_order(), style.CLASS[1], np.arange(366) + 0.5)
    assert list(in_order) == list(datasets.seattle_weather().precipitation[:366] > 0)
    assert shuffled.sum() == in_order.sum()
    assert np.diff(shuffled).sum() > 1.5 * np.diff(in_order).sum()


def test_two_splits():
    months = np.linspace(0.6, 12.4, 60)
    shuffled, in_order = coloured(figures.two_splits(), style.MODEL, months)
    assert list(in_order) == list(months > 6.5)
    assert shuffled.sum() == 30 and 10 <= shuffled[months < 6.5].sum() <= 20


def test_duplicates():
    places = np.add.outer(np.arange(1, 16), [-0.2, 0.2]).ravel()
    shuffled, grouped = (row.reshape(15, 2).sum(axis=1) for row in coloured(figures.duplicates(), style.MODEL, places))
    assert shuffled.sum() == grouped.sum() == 6
    assert set(grouped) == {0, 2} and np.sum(shuffled == 1) >= 4
