import numpy as np
from exercises.harness import assert_sound
from scipy.stats import sem
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, StandardScaler

from patrec_helpers.exercises import capstone as ex


def test_baselines():
    assert_sound(ex.baselines, (400, 5400, 0.9))


def test_baseline():
    assert_sound(ex.baseline, lambda y, false_alarm, miss: np.array([[0, false_alarm], [miss, 0]])[y].sum(axis=0).min())


def test_leaked():
    assert_sound(ex.leaked, lambda train, test: sum(any(list(a) == list(b) for a in train) for b in test))


def test_prepare():
    def by_pipeline(train, new):
        return make_pipeline(FunctionTransformer(np.log1p), StandardScaler()).fit(train).transform(new)

    assert_sound(ex.prepare, by_pipeline)


def test_bill():
    def by_risks(y, p, costs):
        return sum(costs[true][np.argmin(np.dot([1 - q, q], costs))] for true, q in zip(y, p, strict=True))

    assert_sound(ex.bill, by_risks)


def test_difference_error():
    assert_sound(ex.difference_error, lambda a, b: len(a) * sem(a - b))


def test_knn_pipeline():
    def by_sorting(train, y, new, k):
        logs = np.log1p(train)
        distances = np.linalg.norm((np.log1p(new)[:, None] - logs) / logs.std(axis=0), axis=2)
        return y[distances.argsort(axis=1)[:, :k]].mean(axis=1)

    assert_sound(ex.knn_pipeline, by_sorting)
