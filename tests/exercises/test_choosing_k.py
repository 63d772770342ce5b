import math

import numpy as np
from exercises.harness import assert_sound
from pytest import approx
from sklearn.model_selection import GridSearchCV, KFold, LeaveOneOut, PredefinedSplit, check_cv, cross_val_predict
from sklearn.neighbors import KNeighborsClassifier

from patrec_helpers import datasets
from patrec_helpers.exercises import choosing_k as ex
from patrec_helpers.validation import cross_validate


def error(X, y, k, cv):
    return np.mean(cross_val_predict(KNeighborsClassifier(k), X, y, cv=cv) != y)


def test_disagreement():
    def by_counting(first, second):
        return sum(min(pair) <= 0.5 < max(pair) for pair in zip(first, second, strict=True)) / len(first)

    assert_sound(ex.disagreement, by_counting)


def test_one_point():
    assert_sound(ex.one_point, (0.04, 0.05, 0.09))


def test_by_hand():
    X, y = np.c_[ex.by_hand.givens["x"]], ex.by_hand.givens["y"]
    assert_sound(ex.by_hand, (2, 1), [round(6 * error(X, y, k, LeaveOneOut())) for k in (1, 3)])


def test_cross_validation():
    assert_sound(
        ex.cross_validation,
        lambda X, y, k, folds: error(X, y, k, PredefinedSplit(folds)),
        lambda X, y, k, folds: cross_validate(X, y, [k], folds)[0],
    )


def test_in_time():
    assert_sound(ex.in_time, (0.2, 400_000), (1 / 5, 4e5))


def test_mean_fold_error():
    def by_rounds(X, y, k, n_folds):
        rates = []
        for train, test in KFold(n_folds, shuffle=True, random_state=0).split(X):
            votes = y[train][np.linalg.norm(X[test, None] - X[train], axis=2).argsort()[:, :k]]
            rates.append(np.mean((votes.mean(axis=1) > 0.5) != y[test]))
        return np.mean(rates)

    assert_sound(ex.mean_fold_error, by_rounds)


def test_scikit_learn_differs_as_the_lesson_says():
    X, y = datasets.mixture().sample()
    assert next(KFold(5).split(X))[1].tolist() == list(range(40))
    assert next(check_cv(5, y, classifier=True).split(X, y))[1].tolist() == [*range(20), *range(100, 120)]
    folds = np.arange(200) % 10 > 0  # of 20 and of 180 records
    grid = GridSearchCV(KNeighborsClassifier(), {"n_neighbors": [15]}, cv=PredefinedSplit(folds)).fit(X, y)
    small, large = (1 - grid.cv_results_[f"split{fold}_test_score"][0] for fold in (0, 1))
    assert small != approx(large)
    assert 1 - grid.best_score_ == approx((small + large) / 2)
    assert cross_validate(X, y, [15], folds)[0] == approx(0.1 * small + 0.9 * large)


def test_cell_distance():
    def by_gaps(q, low, high):
        return math.hypot(*(max(a - x, 0, x - b) for x, a, b in zip(q, low, high, strict=True)))

    assert_sound(ex.cell_distance, by_gaps)


def test_leave_one_out():
    def by_neighbours(X, y):
        votes = y[KNeighborsClassifier(len(y) - 1).fit(X, y).kneighbors(return_distance=False)]
        return [np.mean((2 * votes[:, :k].sum(axis=1) > k) != y) for k in range(1, len(y))]

    assert_sound(ex.leave_one_out, by_neighbours)
