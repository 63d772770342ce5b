import numpy as np
from exercises.harness import assert_sound
from scipy.optimize import isotonic_regression
from scipy.special import expit, logit
from sklearn.metrics import confusion_matrix

from patrec_helpers.exercises import costs as ex


def test_total_cost():
    assert_sound(ex.total_cost, lambda y, decided, costs: (confusion_matrix(y, decided, labels=[0, 1]) * costs).sum())


def test_card_payment():
    assert_sound(ex.card_payment, (8, 5, 1))


def test_decide():
    def by_threshold(p, costs):
        (c00, c01), (c10, c11) = costs
        return p > (c01 - c00) / (c01 - c00 + c10 - c11)

    assert_sound(ex.decide, by_threshold)


def test_decide_or_reject():
    def by_matrix(p, costs, price):
        table = np.column_stack([costs, [price, price]])
        return [(0, 1, None)[np.argmin([1 - one, one] @ table)] for one in p]

    assert_sound(ex.decide_or_reject, by_matrix)


def test_detector():
    assert_sound(ex.detector, (0.8, "b", 0.88))


def test_new_prior():
    assert_sound(ex.new_prior, lambda p, old, new: expit(logit(p) - logit(old) + logit(new)))


def test_recalibrate():
    def by_interpolation(score, y, new):
        return np.interp(new, np.sort(score), isotonic_regression(y[score.argsort()]).x)

    assert_sound(ex.recalibrate, by_interpolation)


def test_pool_violators():
    assert_sound(ex.pool_violators, lambda y: isotonic_regression(y).x)
