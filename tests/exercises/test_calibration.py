import numpy as np
import pandas as pd
from exercises.harness import assert_sound
from sklearn.calibration import calibration_curve
from sklearn.metrics import log_loss

import patrec_helpers as ph
from patrec_helpers.exercises import calibration as ex
from patrec_helpers.forecasting import repair_by_counting


def test_count_days():
    assert_sound(ex.count_days, (2 / 8, 3 / 4, 5 / 12), (0.25, 0.75, 0.42))


def test_frequency_after():
    assert_sound(ex.frequency_after, lambda y, p, alpha: list(p[y == 1]).count(alpha) / list(p).count(alpha))


def test_frost():
    assert_sound(ex.frost, (0.15, 40 + 60 + 60))


def test_reliability_table():
    def by_edges(y, p, bins):
        rows = []
        for b in range(bins):
            days = [i for i in range(len(p)) if b / bins <= p[i] < (b + 1) / bins or (p[i] == 1 and b == bins - 1)]
            means = [sum(values[i] for i in days) / len(days) if days else float("nan") for values in (p, y)]
            rows.append((len(days), *means))
        return list(zip(*rows, strict=True))

    def by_helper(y, p, bins):
        table = ph.reliability(y, p, bins=bins)
        return table.count, table.forecast, table.frequency

    assert_sound(ex.reliability_table, by_edges, by_helper)


def test_days_needed():
    assert_sound(ex.days_needed, (0.3 / 6, 900))


def test_three_parts():
    parts = ph.brier_parts(np.repeat([1, 0, 1, 0], [15, 60, 15, 10]), np.repeat([0.1, 1.0], [75, 25]))
    assert_sound(ex.three_parts, (parts.miscalibration, parts.discrimination, parts.uncertainty), (0.0475, 0.03, 0.21))


def test_repair():
    assert_sound(ex.repair, repair_by_counting)


def test_leaky_umbrella():
    assert_sound(ex.leaky_umbrella, (1 / 4, float(ph.distort(1 / 4, bias=np.log(3)))))


def test_sklearn_gaps():
    def in_bins_closed_on_the_right(y, p, bins):
        return pd.Series(y - p).groupby(np.maximum(np.ceil(p * bins), 1)).mean().to_numpy()

    assert_sound(ex.sklearn_gaps, in_bins_closed_on_the_right)


def test_what_the_lesson_says_about_scikit_learn():
    frequency, forecast = calibration_curve([0, 1], [0.1, 0.5], n_bins=2)
    assert (frequency.tolist(), forecast.tolist()) == ([0.5], [0.3])
    assert np.isfinite(log_loss([1, 0], [0.0, 1.0]))


def test_largest_gap():
    def by_pandas(y, P):
        surprise = pd.DataFrame(np.eye(P.shape[1])[y] - P)
        return surprise.groupby(np.array([str(row) for row in P])).mean().abs().max().max()

    assert_sound(ex.largest_gap, by_pandas)
