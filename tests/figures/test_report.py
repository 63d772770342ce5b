import numpy as np
import pandas as pd
import pytest
from documents import ROOT, python_blocks
from figures.driver import drive
from figures.roc_checks import assert_handles, assert_matrix, assert_roc, spot
from figures.seeing import see
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.metrics import brier_score_loss, confusion_matrix, roc_auc_score

import patrec_helpers as ph
from patrec_helpers import style
from patrec_helpers.figures import report as figures
from patrec_helpers.figures.report import STOPS, _stops, report
from patrec_helpers.own_data import DataError, example_csv

TABLE = pd.read_csv(example_csv())
Y, P = (TABLE["label"] == "spam").to_numpy(), TABLE["score"].to_numpy()


def rates(y, score, t):
    return f"TPR {np.mean(score[y] >= t):.1%}, FPR {np.mean(score[~y] >= t):.1%}"


def assert_threshold(square, matrix, score, t):
    assert_roc(square, style.INK, Y, pd.Series(score).rank())
    assert spot(square, style.MODEL) == pytest.approx([np.mean(score[~Y] >= t), np.mean(score[Y] >= t)])
    assert_matrix(matrix, Y, score >= t)


def test_report():
    figure = figures.report("label", "score", data=TABLE, positive="spam")
    count, *sums = (np.histogram(P, np.arange(11) / 10, weights=weights)[0] for weights in (None, P, 1.0 * Y))
    ece = abs(np.histogram(P, np.arange(11) / 10, weights=Y - P)[0]).sum() / len(Y)

    def check(text, t, false_alarm, miss):
        assert f"1,000 records, {Y.sum()} positive ('spam'). AUC {roc_auc_score(Y, P):.3f} (95% interval" in text
        assert f"ECE {ece:.3f}, Brier score {brier_score_loss(Y, P):.3f}" in text
        assert rates(Y, P, t) in text
        for words, called in ("total cost is", t <= P), ("positive, costs", miss * P > false_alarm * (1 - P)):
            _, fp, fn, _ = confusion_matrix(Y, called).ravel()
            assert f"{words} {fp * false_alarm + fn * miss:,}." in text
        square, chart, matrix = see(figure)
        assert_threshold(square, matrix, P, t)
        ruled = miss * P > false_alarm * (1 - P)
        assert spot(square, style.RIVAL) == pytest.approx([ruled[~Y].mean(), ruled[Y].mean()])
        points = np.transpose(sums)[count > 0] / count[count > 0, None]
        assert chart.points(style.INK, marker="o") == pytest.approx(points)
        assert chart.uprights(style.MODEL) == [t]
        assert chart.uprights(style.RIVAL) == pytest.approx([false_alarm / (false_alarm + miss)])
        assert ("outside" in text) == (t > chart.xlim[1])
        assert_handles(figure, "t", (square, *spot(square, style.MODEL)), (chart, min(t, chart.xlim[1]), None))

    drive(figure, check)


def test_the_report_ignores_later_changes_to_its_arrays():
    y, p = Y.copy(), P.copy()
    figure = report(y, p)
    y[:], p[:] = ~y, 0.5
    figure.set(t=0.9)
    assert (figure.text, figure.png()) == (report(Y, P, t=0.9).text, report(Y, P, t=0.9).png())


def test_the_example_file_has_the_cost_that_the_lesson_promises():
    figure = report(Y, P, t=0.9, false_alarm=9)
    assert "Your total cost is 203." in figure.text
    figure.set(t=0.5)
    assert "Your total cost is 393." in figure.text
    figure.set(false_alarm=100)
    assert "above 0.99 positive, costs 372." in figure.text


def test_the_cost_rule_gives_a_tie_to_class_0():
    assert report([0, 0, 1], [0.5, 0.5, 0.8]).text.endswith(
        "Your total cost is 2. The cost rule, which calls scores above 0.5 positive, costs 0."
    )


@pytest.mark.parametrize(
    "score",
    [100 * P, 1e9 + P, -1e-30 * (1 + Y * P), np.where(P > 0.9, np.inf, np.where(P < 0.1, -np.inf, P)), 0 * P + 7],
    ids=["percent", "offset", "tiny", "infinite", "constant"],
)
def test_other_scores_get_the_roc_part_and_a_reason(score):
    def check(text, t):
        assert rates(Y, score, t) in text
        assert f"AUC {roc_auc_score(Y, pd.Series(score).rank()):.3f}" in text
        assert "are not probabilities" in text
        assert "ECE" not in text
        square, matrix = see(figure)
        assert_threshold(square, matrix, score, t)
        assert_handles(figure, "t", (square, *spot(square, style.MODEL)))

    figure = report(Y, score)
    drive(figure, check, combinations=3)


def test_percentages_are_told_the_cure():
    assert "divide by 100" in report(Y, 100 * P).text


def test_a_score_rounded_just_past_one_is_shown_in_full_with_its_cure():
    score = np.array([0.2, 0.4, 1.0000001])
    assert "1.0000001 is not a probability. If that is only rounding, apply .clip" in report([0, 1, 1], score).text
    assert "ECE" in report([0, 1, 1], score.clip(0, 1)).text


def test_the_slider_reaches_into_tiny_probabilities():
    thresholds = report(Y, P * 1e-6).controls["t"].values
    assert len({rates(Y, P * 1e-6, t) for t in thresholds}) > len(set(P))


@pytest.mark.parametrize(("low", "high"), [(0, 1), (0.495, 0.505), (0.01, 0.03), (0, 1e-6), (0.999, 1)])
def test_the_handle_reaches_every_part_of_the_curve_however_the_probabilities_crowd(low, high):
    rng = np.random.default_rng(0)
    share, dice = rng.random((2, 5000))
    y, p = dice < share, low + (high - low) * share
    along = [np.mean(p[y] >= t) + np.mean(p[~y] >= t) for t in report(y, p).controls["t"].values]
    assert abs(np.diff([2, *along, 0])).max() < 0.06


@pytest.mark.parametrize("t", [-3, 7])
def test_a_threshold_outside_the_diagram_keeps_its_handle_at_the_edge(t):
    figure = report(Y, P, t=t)
    square, chart, _ = see(figure)
    assert_handles(figure, "t", (square, int(t < 0), int(t < 0)), (chart, chart.xlim[t > 0], None))


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(st.floats(allow_nan=False), min_size=2, max_size=12))
def test_the_slider_stops_once_at_every_point_of_a_short_curve(score):
    curve = ph.roc_curve(np.arange(len(score)) % 2, score)
    called = [sum(s >= t for s in score) for t in _stops(curve)]
    assert called == [n for n in (curve.fp + curve.tp)[::-1] if n or max(score) < np.inf]


def test_a_million_rows_have_a_short_slider_and_exact_counts():
    rng = np.random.default_rng(0)
    y = rng.random(1_000_000) < 0.3
    score = rng.normal(y)
    figure = report(y, score)
    assert len(figure.controls["t"].values) <= STOPS + 1
    figure.set(t=(t := figure.controls["t"].values[70]))
    assert rates(y, score, t) in figure.text
    assert_handles(figure, "t", (see(figure)[0], np.mean(score[~y] >= t), np.mean(score[y] >= t)))


def test_a_reversed_ranking_asks_about_the_positive_label():
    assert "is the right label positive?" in report("label", "score", data=TABLE, positive="mail").text
    assert "right label" not in report(Y, P).text


def test_any_auc_below_one_half_asks_too():
    assert "is the right label positive?" in report([0, 1, 0, 1], [0.9, 0.2, 0.4, 0.6]).text


def test_the_manuals_example_names_its_file():
    (example,) = python_blocks((ROOT / "docs/own-data.md").read_text(encoding="utf-8"))
    *lines, call = example.splitlines()
    exec("\n".join(lines), names := {})
    assert eval(call, names).text == "spam_scores.csv: " + report("label", "score", data=TABLE, positive="spam").text


def test_each_call_shows_the_file_as_it_is_now(tmp_path):
    path = tmp_path / "a&amp;$b$.csv"
    for rows in 2, 3:
        path.write_text("label,score\n" + "1,0.9\n0,0.2\n" * rows, encoding="utf-8")
        figure = report("label", "score", data=path)
        assert figure.readout.startswith(f"a&amp;amp;$b$.csv: {2 * rows} records")
    path.write_text("label,score\n", encoding="utf-8")
    with pytest.raises(DataError, match="no records"):
        report("label", "score", data=path)


def test_a_table_joined_to_itself_counts_twice():
    assert "2,000 records" in report("label", "score", data=pd.concat([TABLE, TABLE]), positive="spam").text


@pytest.mark.parametrize("dtype", ["float32", "Float32"])
def test_float32_scores_give_the_same_report(dtype):
    table = pd.DataFrame({"y": Y, "p": P.round(1)})
    narrow = table.astype({"p": dtype})
    wanted = report("y", "p", data=table, t=0.7)
    for figure in report("y", "p", data=narrow, t=0.7), report(Y, narrow["p"], t=np.float32(0.7)):
        assert (figure.text, figure.controls["t"].values) == (wanted.text, wanted.controls["t"].values)


def test_one_positive_has_an_auc_but_no_interval():
    assert "AUC 0.500 (an interval needs" in report([0, 1, 0], [0.1, 0.2, 0.3]).text


def test_labels_stay_text():
    label = r"<b>$\x$</b>&"
    figure = report([label, "no"] * 2, [0.9, 0.1, 0.4, 0.6], positive=label)
    assert figure.error is None
    assert "<b>" not in figure.readout
    assert "&lt;b&gt;$" in figure.readout


@pytest.mark.parametrize("start", [{"miss": 0}, {"false_alarm": -1}, {"t": "high"}])
def test_bad_starting_values_are_named(start):
    with pytest.raises(DataError, match=f"{next(iter(start))} must be"):
        report(Y, P, **start)


def test_two_series_in_different_orders_are_not_paired_by_position():
    table = pd.DataFrame({"y": [0, 0, 1, 1], "score": [0.1, 0.2, 0.8, 0.9]})
    with pytest.raises(ValueError, match="order"):
        report(table["y"], table["score"].sort_values(ascending=False))
