import re

import numpy as np
import pytest
from figures.driver import drive
from figures.roc_checks import assert_handles, assert_histograms, assert_matrix, assert_roc, corners, spot
from figures.seeing import see
from matplotlib.figure import Figure
from pytest import approx
from scipy.special import expit, logit
from scipy.stats import bootstrap, norm
from sklearn.metrics import confusion_matrix, roc_auc_score

import patrec_helpers as ph
from patrec_helpers import datasets, style
from patrec_helpers.figures import roc
from patrec_helpers.figures._parts.labels import stamp
from patrec_helpers.figures._parts.roc import STRETCHES, thinned

SCORE = np.array([0.92, 0.34, 0.56, 0.49, 0.87, 0.54, 0.13, 0.70, 0.60, 0.53])
Y = np.array([1, 0, 0, 1, 1, 1, 0, 1, 1, 0])
TUMOURS = datasets.tumours()


def numbers(text):
    return [float(number.replace(",", "")) for number in re.findall(r"\d[\d,]*(?:\.\d+)?", text)]


def at(figure, **values):
    figure.set(**values)
    return figure.text


def assert_records(view, score, y, **look):
    for c in 0, 1:
        x, height = view.points(style.CLASS[c], marker=style.MARKER[c], **look).T
        assert sorted(x) == approx(sorted(score[y == c]))
        assert ((c <= height) & (height < c + 0.7)).all()
        assert len(set(zip(x, height, strict=True))) == len(x)  # no record hides another


def test_one_threshold():
    figure = roc.one_threshold()

    def check(text, t):
        _, fp, fn, tp = confusion_matrix(Y, t <= SCORE).ravel()
        assert numbers(text) == [t, tp, 6, fp, 4, fp + fn]
        line, matrix = see(figure)
        assert_records(line, SCORE, Y)
        assert line.uprights(style.INK) == [t]
        assert_handles(figure, "t", (line, t, None))
        wrong = [[score, y] for score, y in zip(SCORE, Y, strict=True) if (score >= t) != y]
        assert line.points(style.ERROR, hollow=True).tolist() == sorted(wrong)
        x = np.array([x for x in np.arange(0.025, 1, 0.05) if abs(x - t) > 0.01])
        for c in 0, 1:
            assert (line.shows(style.tint(style.CLASS[c], 0.16), x, 0 * x + 0.5) == ((x > t) == c)).all()
        assert_matrix(matrix, Y, t <= SCORE)

    drive(figure, check, combinations=6)


@pytest.mark.parametrize(
    ("name", "formula", "corners"),
    [
        ("TPR", "TP / (TP + FN) = 4/6 = 0.67", [0, 1, 2, 2]),
        ("recall", "TP / (TP + FN) = 4/6 = 0.67", [0, 1, 2, 2]),
        ("FPR", "FP / (FP + TN) = 1/4 = 0.25", [0, 0, 2, 1]),
        ("precision", "TP / (TP + FP) = 4/5 = 0.80", [1, 0, 2, 2]),
    ],
)
def test_rates(name, formula, corners):
    (view,) = see(roc.rates((name,)))
    assert f"{name} = {formula}" in [words for words, _, _ in view.texts()]
    for (true, called), count in np.ndenumerate(confusion_matrix(Y, SCORE >= 0.55)):
        assert (str(count), called + 0.5, true + 0.55) in view.texts()
    assert view.ax.patches[-1].get_path().get_extents().extents.tolist() == corners


def test_an_unknown_rate_is_refused():
    with pytest.raises(ValueError, match="some of TPR"):
        roc.rates(("F1",))


def test_square():
    (view,) = see(roc.square())
    assert_roc(view, style.INK, Y, SCORE)
    named = {note.get_text().split()[-1]: note.xy for note in view.ax.texts if "guessing" not in note.get_text()}
    assert (named["mistakes"], named["0.55"]) == ((0, 1), (1 / 4, 4 / 6))
    for note in view.ax.texts:
        words, (fpr, tpr) = note.get_text(), note.xy
        assert [fpr, tpr] in view.points(style.MODEL).tolist()
        said = [word in words for word in ("nothing", "everything", "random", "worse")]
        assert said == [fpr == tpr == 0, fpr == tpr == 1, 0 < fpr == tpr < 1, tpr < fpr]


def test_one_strip():
    (view,) = see(roc.one_strip())
    assert_roc(view, style.INK, Y, SCORE)
    (strip,), wins = view.marks("area"), np.sum(SCORE[Y == 1] > 0.53)
    assert strip.area() == strip.area((1 / 4, 2 / 4)) == approx(wins / 24)
    assert re.search(rf"(?s)score 0\.53.*= 1/4.*= {wins}/6", view.texts(style.MODEL)[0][0])


def test_step_through():
    figure, y = roc.step_through(), Y[np.argsort(SCORE)]

    def check(text, i):
        tp = y[i - 1 :].sum()
        fp = 11 - i - tp
        assert f"FPR = {fp}/4 = {fp / 4:.2f} and TPR = {tp}/6 = {tp / 6:.2f}" in text
        if i > 1:
            assert f"row {i - 1}," in text
            assert ("down" in text) == y[i - 2]
        table, matrix, square, rates = see(figure)
        assert table.curve(style.INK).at(2) == i - 0.5
        for row in range(1, 11):
            called, right = row >= i, (row >= i) == y[row - 1]
            result = ("FT"[int(right)] + "NP"[called], 4.45, row)
            assert result in table.texts(style.INK if right else style.ERROR)
            assert (f"{np.sort(SCORE)[row - 1]:.2f}", 2.3, row) in table.texts()
            assert ("−+"[y[row - 1]], 3.35, row) in table.texts(style.CLASS[y[row - 1]])
            assert table.shows(style.tint(style.CLASS[called], 0.16), 3.85, row)
        assert_matrix(matrix, y, np.arange(1, 11) >= i)
        from_the_top = [words for words, _, _ in sorted(rates.texts(moving=True), key=lambda text: -text[2])]
        assert from_the_top[:3] == [f"{fp}", f"= {fp / 4:.2f}", f"{4 - fp}+{fp}"]
        assert from_the_top[3:] == [f"{tp}", f"= {tp / 6:.2f}", f"{tp}+{6 - tp}"]
        assert square.points(style.INK) == approx(corners(Y, SCORE)[::-1][:i])
        assert spot(square, style.MODEL) == approx([fp / 4, tp / 6])
        assert_handles(figure, "i", (table, *table.curve(style.INK).xy[-1]), (square, fp / 4, tp / 6))

    drive(figure, check, combinations=0)
    for i in range(1, 12):
        check(at(figure, i=i), i)


def test_ties():
    rounded = SCORE.round(1)
    ways = (style.ERROR, rounded + Y / 100), (style.ERROR, rounded - Y / 100), (style.INK, rounded)
    for view, (colour, score), title in zip(see(roc.ties()), ways, ("+ ranked", "− ranked", "together"), strict=True):
        assert title in view.ax.get_title()
        assert view.points(colour) == approx(corners(Y, score))
        assert_roc(view, style.GUIDE, Y, rounded, dashed=False)


def test_strips():
    squares = [4, 5, 6, 6], [3.5, 5, 6, 6]
    for view, score, counts in zip(see(roc.strips()), (SCORE, SCORE.round(1)), squares, strict=True):
        assert_roc(view, style.INK, Y, score)
        assert f"AUC {sum(counts) / 24:.3f}" in view.ax.get_title()
        for j, (strip, count) in enumerate(zip(view.marks("area"), counts, strict=True)):
            assert strip.area() == strip.area((j / 4, (j + 1) / 4)) == approx(count / 24)
            assert (f"{count / 24:.3f}", (j + 0.5) / 4, 0.25) in view.texts()


def right_roc(y, score):
    return [[np.mean(score[y == c] >= t) for t in [*sorted(set(score)), np.inf]] for c in (0, 1)]


def tie_splitter(y, score):
    ranked = y[np.argsort(score)]
    return [[np.sum(ranked[i:] == c) / np.sum(y == c) for i in range(len(y) + 1)] for c in (0, 1)]


def counter(y, score):
    return np.multiply(right_roc(y, score), [[4], [6]]).tolist()


@pytest.mark.parametrize("function", [None, right_roc, tie_splitter, counter, lambda y, score: 1 / 0])
def test_your_roc(function):
    figure = roc.your_roc(function)

    def check(text, unit):
        score = np.array([round(score / unit) * unit for score in SCORE])
        distinct = len(set(score))
        assert numbers(text)[:2] == [distinct, distinct + 1]
        verdicts = {None: "not attempted", right_roc: "agrees", tie_splitter: "differs" if distinct < 10 else "agrees"}
        assert (verdicts | {counter: "outside"}).get(function, "ZeroDivisionError") in text
        line, square = see(figure)
        assert_records(line, score, Y)
        assert square.points(style.INK, marker="o") == approx(corners(Y, score))
        yours = np.transpose(function(Y, score)) if function in (right_roc, tie_splitter, counter) else []
        assert np.ravel(sorted(square.points(style.YOURS).tolist())) == approx(np.ravel(sorted(map(list, yours))))

    drive(figure, check, combinations=2, runs_students_code=True)


def test_pairs():
    figure = roc.pairs()

    def check(text, score4):
        score = np.where(np.arange(10) == 3, score4, SCORE)
        area = roc_auc_score(Y, score)
        assert f"in {int(area * 24 + 0.01)} of" in text
        assert f"{area * 24:g}/24 = {area:.3f}" in text
        line, grid = see(figure)
        assert_records(line, score, Y)
        assert line.uprights(style.GUIDE) == [score4]
        assert line.texts(style.CLASS[1], moving=True) == [("record 4", approx(score4, abs=0.15), 1.3)]
        assert_handles(figure, "score4", (line, *line.points(style.CLASS[1], moving=True)[0]))
        assert_roc(grid, style.INK, Y, score)
        won, lost = style.tint(style.GUIDE, 0.6), style.tint(style.ERROR, 0.35)
        assert grid.area(won) == approx(area)
        digits = []
        for k, positive in enumerate(sorted(score[Y == 1], reverse=True)):
            assert (f"{positive:.2f}", -0.11, (k + 0.5) / 6) in grid.texts(style.CLASS[1])
            for j, negative in enumerate([0.56, 0.53, 0.34, 0.13]):
                if positive != negative:
                    digits.append((str(int(positive > negative)), (j + 0.5) / 4, (k + 0.5) / 6))
                    assert grid.shows(won if positive > negative else lost, (j + 0.2) / 4, (k + 0.5) / 6)
        assert grid.texts(style.INK, moving=True) == digits

    drive(figure, check, combinations=6)
    assert " 21/24" in at(figure, score4=0.35)
    assert " 20.5/24" in at(figure, score4=0.34)
    check(figure.text, 0.34)


def test_two_classifiers():
    def check(text, mean, spread):
        area_a, area_b, *rates = numbers(text)
        assert [area_a, area_b] == pytest.approx(norm.cdf([1.2 / 2**0.5, mean / np.hypot(1, spread)]), abs=0.0051)
        for fpr, a, b in rates[:3], rates[3:]:
            assert [a, b] == pytest.approx(100 * norm.sf(norm.isf(fpr / 100), [1.2, mean], [1, spread]), abs=0.51)
        top, square, bottom = see(figure)
        x, fpr = np.arange(-4, 8), np.array([0.01, 0.05, 0.3, 0.6, 0.9])
        for view, colour, positives in (top, style.RIVAL, norm(1.2)), (bottom, style.MODEL, norm(mean, spread)):
            assert view.curve(style.CLASS[0]).at(x) == approx(norm.pdf(x), abs=1e-9)
            assert view.curve(style.CLASS[1]).at(x) == approx(positives.pdf(x), abs=1e-9)
            assert view.curve(style.CLASS[1]).xy[:, 1].max() < view.ylim[1]
            hidden = {"← {:.0%} lower": positives.cdf(-4), "{:.0%} higher →": positives.sf(7)}
            signs = [words.format(share) for words, share in hidden.items() if share >= 0.01]
            assert [words for words, _, _ in view.texts() if "%" in words] == signs
            assert square.curve(colour).at(fpr) == approx(positives.sf(norm.isf(fpr)), abs=0.002)
        assert [square.area(style.RIVAL), square.area(style.MODEL)] == approx([area_a, area_b], abs=0.0055)
        shoulder = mean + spread if mean <= 4 else mean - spread
        assert bottom.xlim[0] <= shoulder <= bottom.xlim[1]
        for key, x in ("mean", mean), ("spread", shoulder):
            assert_handles(figure, key, (bottom, x, norm.pdf(x, mean, spread)))

    figure = roc.two_classifiers()
    drive(figure, check)
    assert numbers(at(figure, **figure.presets["Crossing"])) == [0.8, 0.8, 5, 33, 55, 60, 93, 86]
    assert "B: 0.08" in at(figure, **figure.presets["Backwards"])


def test_distortion():
    p, dice = np.random.default_rng(0).uniform(size=(2, 10_000))
    y = dice < p
    honest = roc_auc_score(y, p)

    def check(text, confidence, bias):
        q = expit(confidence * logit(p) + bias)
        ece = abs(np.histogram(q, np.arange(11) / 10, weights=y - q)[0]).sum() / len(y)
        area = 0.5 + np.sign(confidence) * (honest - 0.5)
        assert numbers(text)[:3] == pytest.approx([ece, area, honest], abs=0.00051)
        assert f"FPR {np.mean(q[~y] >= 0.5):.2f} and TPR {np.mean(q[y] >= 0.5):.2f}" in text
        bend, chart, square = see(figure)
        x = np.array([0.1, 0.3, 0.5, 0.8])
        assert bend.curve(style.MODEL).at(x) == approx(expit(confidence * logit(x) + bias), abs=0.002)
        count, *sums = (np.histogram(q, np.arange(11) / 10, weights=weights)[0] for weights in (None, q, 1.0 * y))
        assert chart.points(style.MODEL) == approx(np.transpose(sums)[count > 0] / count[count > 0, None])
        assert_roc(square, style.MODEL, y, q)
        assert_roc(square, style.GUIDE, y, p, dashed=False)
        assert spot(square, style.INK) == approx([np.mean(q[~y] >= 0.5), np.mean(q[y] >= 0.5)])
        assert_handles(figure, "bias", (bend, 0.5, expit(bias)), (square, *spot(square, style.INK)))
        assert_handles(figure, "confidence", (bend, 0.7, bend.curve(style.MODEL).at(0.7)), slack=0.002)

    figure = roc.distortion()
    drive(figure, check, combinations=6)
    check(at(figure, confidence=0, bias=0), 0, 0)


def test_prevalence():
    def check(text, percent, fpr_percent):
        tpr = norm.sf(norm.isf(fpr_percent / 100), 2 * norm.isf(0.1))
        ill = 1000 * percent
        tp, fp = round(ill * tpr), round((100_000 - ill) * fpr_percent / 100)
        assert numbers(text)[:-1] == [100_000, ill, percent, round(100 * tpr), fpr_percent, tp, fp]
        assert f"Precision: {tp / (tp + fp):.1%}" in text
        square, crowd, precision = see(figure)
        assert spot(square, style.MODEL) == approx([fpr_percent / 100, tpr])
        assert square.curve(style.INK).at([fpr_percent / 100, 0.1]) == approx([tpr, 0.9], abs=0.002)
        true_alarms = round(100 * tp / (tp + fp))
        assert [len(crowd.points(colour)) for colour in style.CLASS[:2]] == [100 - true_alarms, true_alarms]
        assert len(np.unique(crowd.points(), axis=0)) == 100
        assert spot(precision, style.MODEL) == approx([tpr, tp / (tp + fp)])
        assert precision.curve(style.INK).at([tpr, 1]) == approx([tp / (tp + fp), percent / 100], abs=0.005)
        dots = [(view, *spot(view, style.MODEL)) for view in (square, precision)]
        assert_handles(figure, "fpr_percent", *dots, slack=0.005)  # the dot counts whole people
        assert spot(precision, style.INK) == approx([1, percent / 100])
        assert_handles(figure, "percent", (precision, 1, percent / 100))

    figure = roc.prevalence()
    drive(figure, check)
    assert "8.3%" in at(figure, percent=1, fpr_percent=10)
    assert numbers(at(figure, fpr_percent=0.5))[-1] < 51 < numbers(at(figure, fpr_percent=0.2))[-1]
    assert "TPR 38%" in figure.text


def test_tumours():
    y = TUMOURS["malignant"]

    def check(text, flagged, measurement):
        area, _, low, high, t, share, tp, _, fp, _ = numbers(text)
        assert share == flagged
        called = TUMOURS[measurement] >= t
        assert area == pytest.approx(roc_auc_score(y, TUMOURS[measurement]), abs=0.00051)
        assert low < area < high
        assert (tp, fp) == (called[y == 1].sum(), called[y == 0].sum())
        assert called.mean() == pytest.approx(flagged / 100, abs=0.01)
        scores, square = see(figure)
        assert_histograms(scores, y, TUMOURS[measurement])
        assert scores.uprights(style.MODEL) == approx([t])
        assert_roc(square, style.INK, y, TUMOURS[measurement])
        assert square.area(style.INK) == approx(area, abs=0.002)
        assert spot(square, style.MODEL) == approx([fp / 357, tp / 212])
        assert_handles(figure, "flagged", (scores, t, None), (square, fp / 357, tp / 212))

    figure = roc.tumours()
    drive(figure, check, combinations=4)
    assert "finds 212" not in at(figure, flagged=84, measurement="mean_radius")
    assert "finds 212 of 212 malignant tumours, with false alarms on 278 of" in at(figure, flagged=86)


def test_samples():
    y, score = TUMOURS["malignant"].to_numpy(), TUMOURS["mean_texture"].to_numpy()
    classes = score[y == 0], score[y == 1]

    def area(negatives, positives):
        return np.mean(np.sign(positives[:, None] - negatives)) / 2 + 0.5

    # The intervals should be about 2 × 1.96 standard deviations of the AUC wide, and shrink like 1/√n.
    fair = [group[np.random.default_rng(0).permutation(len(group))][:200] for group in classes]
    spread = bootstrap(fair, area, n_resamples=300, method="percentile", random_state=0).standard_error

    def check(text, n, seed):
        covering, _, truth, width = numbers(text)
        assert truth == pytest.approx(area(*classes), abs=0.00051)
        assert 15 <= covering <= 20
        assert width == pytest.approx(3.92 * spread * (200 / n) ** 0.5, rel=0.25)
        square, ladder = see(figure)
        assert_roc(square, style.INK, y, score)
        assert ladder.uprights(style.INK) == approx([area(*classes)])
        curves = square.curve(style.tint(style.MODEL, 0.55)).pieces
        rungs = [(mark.colour, *piece.T) for mark in ladder.marks("line", moving=True) for piece in mark.pieces]
        assert sorted(rows[0] for _, _, rows in rungs) == list(range(len(curves))) == list(range(20))
        for colour, (low, high), (row, _) in rungs:
            assert colour.upper() == (style.MODEL if low <= area(*classes) <= high else style.ERROR)
            fpr, tpr = curves[int(row)].T
            assert low < np.trapezoid(tpr, fpr) <= high + 1e-9
        assert sum(colour.upper() == style.MODEL for colour, _, _ in rungs) == covering
        assert np.mean([high - low for _, (low, high), _ in rungs]) == approx(width, abs=0.0051)

    figure = roc.samples()
    drive(figure, check, combinations=6)
    check(at(figure, n=200, seed=3), 200, 3)
    assert see(figure)[1].marks("line", style.ERROR)


def test_thinning_stays_on_the_curve_and_keeps_long_segments():
    rng = np.random.default_rng(0)
    y = rng.integers(2, size=50_000)
    score = rng.normal(y)
    score[abs(score) < 0.5] = 0
    curve = ph.roc_curve(y, score)
    fpr, tpr = thinned(curve)
    assert len(fpr) <= 2 * STRETCHES + 1
    assert (fpr[0], tpr[0], fpr[-1], tpr[-1]) == (0, 0, 1, 1)
    assert abs(np.interp(curve.fpr + curve.tpr, fpr + tpr, tpr) - curve.tpr).max() <= 2 / STRETCHES


def test_a_stamp_is_centred_and_as_wide_as_ordinary_text():
    ax = Figure().subplots()
    stamp(ax, [(0.3, 0.6, "1,234 = 5")], size=30)
    stamped = ax.patches[0].get_window_extent()
    ordinary = ax.text(0.3, 0.6, "1,234 = 5", size=30, ha="center").get_window_extent()
    assert stamped.intervalx == pytest.approx(ordinary.intervalx, abs=6)
