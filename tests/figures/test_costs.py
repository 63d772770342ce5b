import numpy as np
import pytest
from figures.driver import drive
from figures.readouts import RED, STRIP, arrows, bell_of, check_bells, follow_advice, joints, numbers
from figures.seeing import see
from figures.tracks import check_handles, check_tracks
from matplotlib.path import Path
from numpy.testing import assert_allclose
from pytest import approx
from scipy.special import expit
from scipy.stats import norm
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.metrics import roc_auc_score, roc_curve

from patrec_helpers import datasets, style
from patrec_helpers.exercises import costs as ex
from patrec_helpers.figures import costs
from patrec_helpers.figures.costs.records import MISS_FILL
from patrec_helpers.figures.costs.risks import LOWEST

P = np.linspace(0, 1, 2001)


def check_risks(view, false_alarm, miss, price=np.inf):
    """The lines of the risks, and the mark on the lowest. Return the cheapest decision at each of P."""
    risks = np.array([miss * P, false_alarm * (1 - P), np.full_like(P, price * (1 + 1e-9))])
    for c in (0, 1):
        assert_allclose(view.curve(style.CLASS[c]).at(P), risks[c], atol=1e-12)
    if price < np.inf:
        assert view.curve(style.UNSURE).at([0, 1]) == approx(price)
    assert_allclose(view.curve(LOWEST).at(P), risks.min(axis=0), atol=1e-6)
    assert view.area(RED) == 0  # which a reader would take for the Bayes risk
    return risks.argmin(axis=0)


def check_cost_handles(figure, view, share):
    for c, (key, p) in enumerate([("miss", share), ("false_alarm", 1 - share)]):
        check_handles(figure, key, (view, p, view.curve(style.CLASS[c]).at(p)))


def check_strip(view, y, decisions):
    """The strip at height y has the colour of each decision, but for a cell or so where the decision changes."""
    for decision, colour in enumerate(STRIP):
        shapes = [Path(piece) for mark in view.marks("area", colour) for piece in mark.pieces]
        covered = np.any([0 * P, *(shape.contains_points(np.c_[P, 0 * P + y]) for shape in shapes)], axis=0)
        assert np.mean(covered != (decisions == decision)) < 0.007


def check_stacks(view, alarms, misses):
    """A bar at 0, 1, 2 ...: the false alarms painted over the foot of the total cost."""
    whole, foot = view.marks("area", moving=True)
    for mark, colour, heights in (whole, MISS_FILL, np.add(alarms, misses)), (foot, RED, alarms):
        assert mark.colour == colour.lower()
        assert [mark.area((i - 0.1, i + 0.1)) / 0.2 for i in range(len(heights))] == approx(heights)
        assert max(heights) <= view.ylim[1]


def check_hull(view):
    score, y = datasets.ten_records().to_numpy().T
    assert_allclose(view.points(style.UNSURE).T, roc_curve(y, score, drop_intermediate=False)[:2])
    assert_allclose(view.points(style.INK), [[0, 0], [0, 4 / 6], [0.5, 1], [1, 1]])


def test_four_views():
    figure = costs.four_views()

    def check(text, t, miss, prior1, mu1):
        _, joint0, joint1 = joints(0, 1, mu1, 1, prior1)
        best, level = mu1 / 2 + np.log((1 - prior1) / (prior1 * miss)) / mu1, 1 / (1 + miss)
        ts = np.array([t, best, -2, 1, 4])
        fpr, tpr = norm.sf(ts), norm.sf(ts, mu1)
        risk = (1 - prior1) * fpr + prior1 * miss * (1 - tpr)
        p = expit(np.log(prior1 / (1 - prior1)) + norm.logpdf(ts, mu1) - norm.logpdf(ts))
        shown, shown_fpr, shown_tpr, least, *rest = numbers(text)
        assert [shown, least] == approx([risk[0], np.minimum(joint0, miss * joint1).sum()], abs=0.00051)
        assert [shown_fpr, shown_tpr, *rest] == approx([fpr[0], tpr[0], best, p[0], level], abs=0.0051)
        reachable, inside = np.clip(best, -3, 5), bool(-3 <= best <= 5)
        assert ("stay" if abs(t - reachable) <= 0.025 else "left" if t > best else "right") in text
        assert ("agree" in text, "off the picture" in text) == (abs(t - best) <= 0.025, not inside)

        area, posterior, cost, roc = see(figure)
        scale, _ = check_bells(area, 0, 1, mu1, 1, prior1, miss=miss, t=t)
        assert [numbers(words) for words in arrows(area, style.INK)] == [
            [round(best, 2)] * int(side) for side in (best < -3, best > 5)
        ]
        for view, height in (area, (1 - prior1) * norm.pdf(best) / scale), (posterior, level), (cost, risk[1]):
            assert (view.uprights(style.MODEL), view.uprights(style.INK)) == ([t], approx([best] * inside))
            assert view.points(hollow=True).ravel() == approx([best, height] * inside)

        assert_allclose(posterior.points(style.MODEL), [[t, p[0]]])
        assert posterior.curve(dashed=False).at(ts[2:]) == approx(p[2:])
        assert posterior.curve(dashed=True).at([-3, 5]) == approx(level)
        x = np.linspace(t, reachable, 200)
        gap = np.trapezoid(posterior.curve(dashed=False).at(x) - level, x)
        assert posterior.area(style.EXCESS) == approx(abs(gap), abs=0.005)

        top, width = min(risk[0], cost.ylim[1]), min(t + 0.3, 5) - max(t - 0.3, -3)
        too_tall = bool(top < risk[0])
        assert_allclose(cost.points(style.MODEL, marker="^" if too_tall else "o"), [[t, top]])
        assert [words for words, *_ in cost.texts()] == [f"{shown:.3f}"] * too_tall
        assert ("above view 3" in text) == too_tall
        assert [cost.area(RED), cost.area(style.EXCESS)] == approx([width * risk[1], width * (top - risk[1])])
        assert cost.curve().at(ts[2:]) == approx(risk[2:])

        assert_allclose([*roc.points(style.MODEL), *roc.points(hollow=True)], np.c_[fpr, tpr][:2])
        assert roc.curve(style.INK).at(fpr[2:]) == approx(tpr[2:])
        across, up = roc.curve(style.MODEL).xy.T
        assert (1 - prior1) * across + prior1 * miss * (1 - up) == approx(risk[0])
        cheaper = (norm.sf(norm.isf(P) - mu1) - roc.curve(style.MODEL).at(P).clip(0)).clip(0)
        assert roc.area(style.EXCESS) == approx(np.trapezoid(cheaper, P), abs=0.003)

        check_handles(figure, "t", (area, t, 0.45), (posterior, t, p[0]), (cost, t, top), (roc, fpr[0], tpr[0]))
        check_handles(figure, "mu1", (area, mu1, bell_of(area, 1).at(mu1)))

    drive(figure, check, combinations=24)


def test_the_pink_is_in_all_four_views_and_leaves_them_together():
    def pink(figure):
        sight = see(figure)
        matches = (sight.pixels == list(bytes.fromhex(style.EXCESS[1:]))).all(axis=2)[::-1]
        boxes = [view.ax.bbox.extents.astype(int) for view in sight]
        return [matches[bottom:top, left:right].sum() for left, bottom, right, top in boxes]

    figure = costs.four_views()
    assert min(pink(figure)) > 300
    for values in figure.presets.values():
        figure.set(**values)
        assert "agree" in figure.text
        assert max(pink(figure)) < 10


@pytest.mark.parametrize(
    ("miss", "prior1", "mu1"), [(4, 0.5, 2), (1, 0.3, 2), (20, 0.95, 0.5), (0.25, 0.05, 0.5), (3, 0.25, 0.7)]
)
def test_following_the_advice_of_the_four_views_ends_at_the_least_cost(miss, prior1, mu1):
    figure = costs.four_views(miss=miss, prior1=prior1, mu1=mu1)
    best = np.clip(mu1 / 2 + np.log((1 - prior1) / (prior1 * miss)) / mu1, -3, 5)
    for start in np.clip([best - 0.3, best + 0.3], -3, 5).round(1):
        on_the_way = follow_advice(figure, start)
        assert on_the_way == sorted(on_the_way, reverse=True)
        assert figure.values["t"] == approx(best, abs=0.025) and "stay here" in figure.text


def test_risk_lines():
    figure = costs.risk_lines()

    def check(text, miss, false_alarm):
        x, joint0, joint1 = joints(0, 1, 2, 1, 0.5)
        alarm = miss * joint1 > false_alarm * joint0
        level, t, cost, error = numbers(text)
        assert level == approx(false_alarm / (false_alarm + miss), abs=0.00051)
        assert t == approx(x[alarm][0], abs=0.006)
        assert cost == approx(np.where(alarm, false_alarm * joint0, miss * joint1).sum(), abs=0.00051)
        assert error == approx(100 * np.where(alarm, joint0, joint1).sum(), abs=0.06)
        left, right = see(figure)
        check_risks(left, false_alarm, miss)
        check_cost_handles(figure, left, 0.9)
        ((name, place, _),) = left.texts()
        assert name == "$p^*$" and abs(place - level) < 0.06
        assert left.uprights() == approx([level], abs=0.00051) and max(miss, false_alarm) < left.ylim[1]
        assert_allclose(right.points(), [[t, level]], atol=0.0051)
        assert_allclose(right.curve(moving=True).xy, [[-2, level], [t, level], [t, 0]], atol=0.0051)
        assert right.marks("line")[0].at([0, 1, 3]) == approx(expit([-2, 0, 4]))
        for c, side in enumerate((-0.1, 0.1)):
            assert right.shows(style.tint(style.CLASS[c], 0.15), t + side, 0.99)
        assert {words: x > t for words, x, _ in right.texts()} == {"decide 0": False, "decide 1": True}

    drive(figure, check)


def test_reject_band():
    figure = costs.reject_band()

    def check(text, price, mu1):
        x, joint0, joint1 = joints(0, 1, mu1, 1, 0.5)
        lower, evidence = np.minimum(joint0, joint1), joint0 + joint1
        rejected = price * evidence * (1 + 1e-9) < lower
        share, wrong = evidence[rejected].sum(), lower[~rejected].sum()
        *band, of_all, of_decided, cost = numbers(text)
        assert [of_all, of_decided] == approx([100 * wrong, 100 * wrong / (1 - share)], abs=0.1)
        assert cost == approx(wrong + price * share, abs=0.00051)
        assert band[:2] == approx(x[rejected][[0, -1]] if rejected.any() else [], abs=0.006)
        assert band[2:] == approx([100 * share] if rejected.any() else [], abs=0.1)
        risks, densities, curve = see(figure)
        decisions = check_risks(risks, 1, 1, price)
        check_strip(risks, -0.06, decisions)
        assert all(name == "01?"[decisions[round(2000 * p)]] for name, p, _ in risks.texts()) and risks.texts()
        check_bells(densities, 0, 1, mu1, 1, 0.5, price=price)
        assert densities.uprights() == approx(band[:2] or [mu1 / 2], abs=0.0051)
        assert_allclose(curve.points(), [[share, wrong]], atol=3e-4)
        assert curve.curve().at([0, share, 1]) == approx([lower.sum(), wrong, 0], abs=0.003)
        edges = [(densities, densities.uprights()[i], y) for i, y in ((0, 0.65), (-1, 0.35))]
        check_handles(figure, "price", (risks, None, price), *edges, (curve, share, wrong))
        check_handles(figure, "mu1", (densities, mu1, bell_of(densities, 1).at(mu1)))

    drive(figure, check)


def test_your_rule():
    figure = costs.your_rule(ex.decide_or_reject.solve)

    def check(text, **values):
        assert "agrees" in text and "200 of 200" in text
        (view,) = see(figure)
        decisions = check_risks(view, **values)
        for y in -0.22, -0.58:
            check_strip(view, y, decisions)
        check_cost_handles(figure, view, 0.6)
        check_handles(figure, "price", (view, None, values["price"]))

    drive(figure, check, runs_students_code=True)


def test_your_rule_shows_a_wrong_function_and_survives_a_blank_one():
    never_rejects = costs.your_rule(lambda p, costs, price: ex.decide(p, costs))
    blank = costs.your_rule(lambda *arguments: ...)
    assert "110 of 200" in never_rejects.text  # the band runs from 0.6 / 4 to 1 − 0.6 / 1.5
    assert "not attempted" in blank.text
    check_strip(see(never_rejects)[0], -0.22, np.select([P < 0.15, P > 0.6], [0, 1], 2))
    check_strip(see(never_rejects)[0], -0.58, P > 1.5 / 5.5)
    check_strip(see(blank)[0], -0.58, np.full_like(P, -1))


def test_new_prior():
    figure = costs.new_prior()

    def check(text, prior1):
        _, joint0, joint1 = joints(0, 1, 2, 1, prior1)
        t = 1 - np.log(4) / 2
        stale = (1 - prior1) * norm.sf(t) + 4 * prior1 * norm.cdf(t, 2)
        corrected = np.minimum(joint0, 4 * joint1).sum()
        assert numbers(text) == approx([0.5, prior1, stale, corrected], abs=0.00051)
        left, right = see(figure)
        assert_allclose(left.points(), [[0.5, prior1]])
        check_handles(figure, "prior1", (left, 0.5, prior1), (right, prior1, stale))
        odds = np.array([1 / 4, 1, 4]) * prior1 / (1 - prior1)
        assert left.curve(style.MODEL).at([0.2, 0.5, 0.8]) == approx(odds / (1 + odds))
        for colour, cost, name in (style.MODEL, stale, "old"), (style.INK, corrected, "corrected"):
            assert_allclose(right.points(colour), [[prior1, cost]], atol=1e-6)
            assert right.curve(colour).at(prior1) == approx(cost, abs=1e-6)
            assert right.texts(colour)[0][0].startswith(name)
        gap = right.curve(style.MODEL).at(P) - right.curve(style.INK).at(P)
        assert right.area(style.EXCESS) == approx(np.trapezoid(gap, P))

    drive(figure, check)


def check_running_example(densities, roc):
    for c, mean in enumerate((0, 2)):
        assert densities.curve(style.CLASS[c]).at([-1, 0.5, 3]) == approx(norm.pdf([-1, 0.5, 3], mean))
    assert roc.curve(style.INK).at(norm.sf([0, 1, 2])) == approx(norm.sf([0, 1, 2], 2))


def test_equal_cost_lines():
    (view,) = see(costs.equal_cost_lines())
    tpr = norm.sf(norm.isf(P) - 2)
    risks = 0.5 * P + 2 * (1 - tpr)
    assert view.curve(style.INK).at(P[100:]) == approx(tpr[100:], abs=0.001)
    assert_allclose(view.points(hollow=True), [[P[risks.argmin()], tpr[risks.argmin()]]], atol=0.001)
    labels = view.texts(style.MODEL)
    assert "Bayes risk" in labels[0][0] and numbers(labels[0][0]) == approx([risks.min()], abs=0.005)
    for line, (words, _, height) in zip(view.marks("line", style.MODEL), labels, strict=True):
        across, up = line.xy.T
        assert 0.5 * across + 2 * (1 - up) == approx(numbers(words)[0], abs=0.005)
        assert height == approx(up[-1])


def test_minimax():
    (view,) = see(costs.minimax())
    t = np.linspace(-3, 5, 8001)
    ends = np.array([norm.sf(t), 4 * norm.cdf(t, 2)])  # each threshold's cost at the priors 0 and 1
    assert view.curve(style.MODEL).at([0, 1]) == approx([ends.max(axis=0).min()] * 2, abs=0.002)
    assert view.curve(style.RIVAL).at([0, 1]) == approx(ends[:, ([0.3, 0.7] @ ends).argmin()], abs=0.001)
    assert view.curve(style.INK).at(0.2) == approx(([0.8, 0.2] @ ends).min(), abs=0.001)


def test_roc_slope():
    upper, roc, lower = see(costs.roc_slope())
    assert roc.curve(style.INK).at(norm.sf([0, 1, 2])) == approx(norm.sf([0, 1, 2], 2))
    run, rise = (roc.marks("line", colour)[0].xy for colour in style.CLASS[:2])
    assert run[1] == approx(rise[0])
    assert roc.curve(style.INK).at(run[:, 0]) == approx(rise[:, 1])
    for c, (density, side) in enumerate([(upper, run), (lower, rise)]):
        assert density.curve(style.CLASS[c]).at([-1, 0.5, 3]) == approx(norm.pdf([-1, 0.5, 3], 2 * c))
        assert density.area(style.CLASS[c]) == approx(np.ptp(side[:, c]), abs=1e-4)
        assert rf"\mid {c}" in roc.texts(style.CLASS[c])[0][0]


def test_neyman_pearson():
    figure = costs.neyman_pearson()

    def check(text, alpha):
        t = norm.isf(alpha)
        tpr = norm.sf(t, 2)
        assert numbers(text)[:2] == approx([100 * alpha, 100 * tpr], abs=0.051)
        assert numbers(text)[2:] == approx([t, np.exp(2 * t - 2)], abs=0.0051)
        densities, roc = see(figure)
        check_running_example(densities, roc)
        assert densities.uprights(style.MODEL) == approx([t])
        assert [densities.area(RED), densities.area(style.tint(style.CLASS[1]))] == approx([alpha, tpr], abs=0.001)
        assert roc.area(style.MODEL) == approx(alpha)
        assert_allclose(roc.points(style.MODEL), [[alpha, tpr]])
        check_handles(figure, "alpha", (roc, alpha, None))

    drive(figure, check)


def test_ten_records():
    (score, y), figure = datasets.ten_records().to_numpy().T, costs.ten_records()
    thresholds = np.append(np.sort(score), np.inf)
    called = score >= thresholds[:, None]
    fp, fn = called @ (1 - y), ~called @ y

    def check(text, miss):
        bills, slope = (fp + miss * fn).round(9), 4 / (6 * miss)
        best = bills == bills.min()
        assert numbers(text) == approx([slope, bills.min(), *thresholds[best]], abs=0.0051)
        left, right = see(figure)
        check_hull(left)
        labels = {numbers(words)[0]: place for words, *place in left.texts()}
        assert labels == {0.49: approx([0.5, 1], abs=0.06), 0.6: approx([0, 4 / 6], abs=0.06)}
        assert_allclose(left.points(style.MODEL), np.c_[fp / 4, 1 - fn / 6][best])
        across, up = left.curve(style.MODEL).xy.T
        assert 4 * across + 6 * miss * (1 - up) == approx(bills.min())
        check_handles(figure, "miss", (left, np.interp(1.09, up, across), 1.09))
        check_stacks(right, fp, miss * fn)
        assert right.points()[:, 0].tolist() == np.flatnonzero(best).tolist()
        ticks = dict(
            zip(right.ax.get_xticks(), (label.get_text() for label in right.ax.get_xticklabels()), strict=True)
        )
        assert [float(ticks[i].replace("∞", "inf")) for i in range(11)] == approx(thresholds)

    drive(figure, check)


def test_hull_bins():
    records = datasets.ten_records()
    left, right = see(costs.hull_bins())
    check_hull(left)
    for c in (0, 1):
        assert_allclose(right.points(style.CLASS[c]), records.loc[records.y == c, ["score", "y"]])
    steps = right.curve(style.INK)
    assert steps.at([0.1, 0.48, 0.5, 0.59, 0.61, 0.99]) == approx([0, 0, 0.5, 0.5, 1, 1])
    assert {name: steps.at(x) for name, x, _ in right.texts()} == {"A": 1, "B": 0.5, "C": 0}
    middles = np.array([[0, 1 / 3], [0.25, 5 / 6], [0.75, 1]])  # of the hull's segments
    assert ["ABC"[np.hypot(*(middles - place).T).argmin()] for _, *place in left.texts()] == [
        name for name, *_ in left.texts()
    ]


def test_bills():
    tumours = datasets.tumours()
    X, y = tumours[["mean_radius"]].to_numpy(), tumours.malignant.to_numpy()
    model = LinearDiscriminantAnalysis().fit(X[::2], y[::2])
    y, score = y[1::2], model.decision_function(X[1::2])
    figure, area = costs.bills(y, expit(score)), roc_auc_score(y, score)

    def check(text, confidence, miss):
        (roc, calibration, bill), counts = see(figure), []
        for name, factor, colour in ("A", 1, style.RIVAL), ("B", confidence, style.MODEL):
            alarm = factor * score > -np.log(miss)
            fp, fn = np.sum(alarm & (y == 0)), np.sum(~alarm & (y == 1))
            assert f"{name}: AUC {area:.3f}; false alarms {fp}, misses {fn}, total cost {fp + miss * fn}." in text
            assert_allclose(roc.points(colour), [[alarm[y == 0].mean(), alarm[y == 1].mean()]])
            assert roc.texts(colour)[0][0].endswith(name)
            bins = [[expit(factor * score[part]).mean(), y[part].mean()] for part in np.array_split(score.argsort(), 5)]
            assert_allclose(calibration.points(colour) ** 2, bins, atol=0.02)
            counts.append((fp, miss * fn))
        assert np.trapezoid(*roc.curve(style.INK).xy.T[::-1]) == approx(area, abs=0.002)
        assert calibration.uprights() == approx([(1 + miss) ** -0.5])
        check_handles(figure, "miss", (calibration, *calibration.uprights(), None))
        check_stacks(bill, *np.transpose(counts))
        assert [(int(total), x) for total, x, _ in bill.texts()] == [(sum(own), i) for i, own in enumerate(counts)]

    drive(figure, check)


def test_bills_keeps_its_own_copy_of_the_records():
    y, p = np.array([0, 0, 1, 0, 1, 1]), np.array([0.05, 0.2, 0.3, 0.6, 0.7, 0.9])
    figure = costs.bills(y, p)
    before = figure.text, figure.png()
    y[:], p[:] = 1 - y, p / 2
    figure.set(miss=1)
    figure.reset()
    assert (figure.text, figure.png()) == before


def test_the_bills_of_a_perfect_model_still_have_an_axis():
    assert see(costs.bills([0, 0, 1, 1], [0, 0, 1, 1]))[2].ylim == (0, 1.2)


def test_repairs():
    y, score = [0, 0, 0, 1, 0, 1, 1], [-40, -30, -8, -3, 2, 9, 26]
    (view,) = see(costs.repairs(y, score, lambda s: expit(s / 4), lambda s: (s > 1) / 2))
    assert view.points(style.CLASS[0]).tolist() == [[-8, -0.07], [2, -0.07]]
    assert view.points(style.CLASS[1]).tolist() == [[-3, 1.07], [9, 1.07]]
    assert [arrows(view, colour) for colour in style.CLASS[:2]] == [[" ← 2 more", ""], ["", "1 more →"]]
    for colour, heights in (style.MODEL, expit([-4, 2])), (style.INK, expit([-1, 0.5])), (style.RIVAL, [0, 0.5]):
        assert view.curve(colour).at([-4, 2]) == approx(heights)


@pytest.mark.parametrize(
    "figure", [costs.four_views, costs.risk_lines, costs.reject_band, costs.new_prior, costs.ten_records]
)
def test_handles_follow_the_hand(figure):
    check_tracks(figure())


@pytest.mark.parametrize(
    ("figure", "values", "quoted"),
    [
        (costs.reject_band, {"price": 0.5}, "nothing is rejected. Wrong: 15.9%"),
        (costs.reject_band, {"price": 0.02}, "82.6% of the records. Wrong: 0.2% of all records, 0.9%"),
        (costs.ten_records, {"miss": 1}, "t = 0.49 or 0.54 or 0.60."),
        (costs.ten_records, {"miss": 0.9}, "t = 0.60."),
    ],
)
def test_numbers_that_the_lesson_quotes(figure, values, quoted):
    assert quoted in figure(**values).text
