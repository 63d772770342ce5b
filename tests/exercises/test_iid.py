import pandas as pd
from exercises.harness import assert_sound
from scipy.optimize import brentq

import patrec_helpers as ph
from patrec_helpers.exercises import iid as ex


def test_joint_table():
    assert_sound(ex.joint_table, (180 / 1000, (180 + 200) / 1000, (200 + 20) / 1000))


def test_joint_share():
    assert_sound(ex.joint_share, lambda x, y, t: sum(value > t for value in x[y == 1]) / len(x))


def test_error_bar():
    assert_sound(ex.error_bar, (0.3 / 20, 0.13, 3600))


def test_error_in_order():
    def with_knn(x, y, start):
        said = [ph.KNN(1).fit(x[:i], y[:i]).predict([x[i]])[0] for i in range(start, len(x))]
        return (said != y[start:]).mean()

    assert_sound(ex.error_in_order, with_knn)


def test_triplets():
    assert_sound(ex.triplets, (1 / 16, 1 / 20, 4 / 5))


def test_group_folds():
    assert_sound(ex.group_folds, lambda groups, count: [sorted(set(groups)).index(one) % count for one in groups])


def test_time_split_errors():
    def by_blocks(X, y, count):
        size = len(y) // (count + 1)
        blocks = [slice(start, start + size) for start in range(len(y) - count * size, len(y), size)]
        return [(ph.KNN(1).fit(X[: new.start], y[: new.start]).predict(X[new]) != y[new]).mean() for new in blocks]

    assert_sound(ex.time_split_errors, by_blocks)


def test_grouped_error_bar():
    assert_sound(ex.grouped_error_bar, lambda wrong, groups: pd.Series(wrong).groupby(groups).mean().sem())


def test_prior_drift():
    crossing = brentq(lambda spam: (1 - spam) * (0.02 - 0.1) + spam * (0.3 - 0.06), 0, 1)
    assert_sound(ex.prior_drift, (0.018 + 0.03, 0.008 + 0.18, crossing))
