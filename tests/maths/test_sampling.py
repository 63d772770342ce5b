import numpy as np
import pytest
from scipy import stats
from scipy.spatial.distance import cdist

from patrec_helpers.sampling import (
    draw_records,
    drifting_records,
    error_interval,
    expected_counts,
    nearest_in_other_folds,
    running_errors,
    standard_error,
)


def test_records_follow_the_prior_and_the_densities():
    x, y = draw_records(20_000, prior1=0.2)
    assert stats.binomtest(int(y.sum()), len(y), 0.2).pvalue > 0.01
    for label, mean in enumerate((0, 2)):
        assert stats.kstest(x[y == label], stats.norm(mean).cdf).pvalue > 0.01


@pytest.mark.parametrize("drift", [0, 10])
def test_both_classes_drift_alike(drift):
    X, y, month = drifting_records(drift)
    design = np.column_stack([np.linspace(0, 1, len(y)), y, np.ones(len(y))])
    fitted = np.linalg.lstsq(design, X)[0]
    np.testing.assert_allclose(fitted, [[0.8 * drift, 0.6 * drift], [0, 3], [0, 0]], atol=0.3)
    assert month.tolist() == sorted([*range(1, 13)] * 100)


def test_the_standard_error_is_the_binomial_one():
    errors = np.array([0, 0.1, 0.5, 1])
    np.testing.assert_allclose(standard_error(errors, 40), np.sqrt(stats.binom.var(40, errors)) / 40)


def test_neighbours_agree_with_brute_force():
    rng = np.random.default_rng(0)
    X, folds = rng.normal(size=(60, 3)), rng.choice(list("abc"), 60)
    expected = np.where(folds[:, None] == folds, np.inf, cdist(X, X)).argmin(axis=1)
    assert np.array_equal(nearest_in_other_folds(X, folds), expected)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: draw_records(10, prior1=30), "prior1"),
        (lambda: drifting_records(np.nan), "drift"),
        (lambda: standard_error(16, 100), "error"),
        (lambda: nearest_in_other_folds([1, 2], [0, 0]), "two folds"),
    ],
)
def test_bad_input_is_named(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()


def test_expected_counts():
    x = np.array([-1, 0.5, 3])
    exact = [n * (stats.norm.cdf(x + 0.05, mean) - stats.norm.cdf(x - 0.05, mean)) for n, mean in [(800, 0), (200, 2)]]
    assert expected_counts(x, 0.1, 1000, 0.2) == pytest.approx(np.array(exact), rel=0.005)
    with pytest.raises(ValueError, match="width must be greater than 0"):
        expected_counts(x, 0, 1000)


def test_running_errors_settle_at_the_generalization_error():
    errors = running_errors(400, 500, 0.5, prior1=0.2)
    truth = 0.8 * stats.norm.sf(0.5) + 0.2 * stats.norm.cdf(0.5, 2)
    assert set(errors[:, 0]) == {0, 1}
    assert errors[:, -1].mean() == pytest.approx(truth, abs=0.003)
    assert errors[:, [19, 499]].std(axis=0) == pytest.approx(
        np.sqrt(truth * (1 - truth) / np.array([20, 500])), rel=0.1
    )


def test_error_interval():
    assert error_interval(0.2, 100) == pytest.approx((0.12, 0.28))
