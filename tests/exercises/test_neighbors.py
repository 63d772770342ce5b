import math
from itertools import combinations
from statistics import fmean, multimode, pstdev

import pytest
from exercises.harness import assert_sound
from sklearn.neighbors import KNeighborsClassifier
from sklearn.preprocessing import StandardScaler

from patrec_helpers import KNN, Memorizer
from patrec_helpers.exercises import neighbors as ex


def test_cautious_rule():
    assert_sound(ex.cautious_rule, (0.8, 0.125, 1.4))


def test_error_rate():
    assert_sound(ex.error_rate, lambda y, predicted: sum(a != b for a, b in zip(y, predicted, strict=True)) / len(y))


def test_memorizer():
    def by_modes(X, y, q):
        modes = multimode(label for x, label in zip(X, y, strict=True) if list(x) == list(q))
        return modes[0] if len(modes) == 1 else None

    assert_sound(ex.memorizer, by_modes, lambda X, y, q: Memorizer().fit(X, y).predict(q)[0])


def test_three_distances():
    assert_sound(ex.three_distances, (8, 6.32, 6, ["R", "S", "P"]), (8, 40**0.5, 6, ("r", "s", "p")))


def test_knn():
    def by_loops(X, y, Q, k):
        ranked = [sorted((math.dist(x, q), label) for x, label in zip(X, y, strict=True)) for q in Q]
        return [2 * sum(label for _, label in pairs[:k]) > k for pairs in ranked]

    assert_sound(ex.knn, by_loops)
    assert "results are right" in ex.knn.judge(lambda X, y, Q, k: KNeighborsClassifier(k).fit(X, y).predict(Q)).message


def test_standardize():
    def by_columns(X, Q):
        columns = X.T.tolist()
        return [[(value - fmean(c)) / pstdev(c) for value, c in zip(q, columns, strict=True)] for q in Q]

    assert_sound(ex.standardize, by_columns, lambda X, Q: StandardScaler().fit(X).transform(Q))


def test_pipeline():
    def by_sorting(X, y, Q, k):
        return [y[(abs(X - q) / X.std(axis=0)).sum(axis=1).argsort()[:k]].mean() for q in Q]

    assert_sound(ex.pipeline, by_sorting)


def test_scikit_learn_differs_as_the_lesson_says():
    with pytest.raises(ValueError, match="2D array"):
        KNeighborsClassifier(1).fit([1, 2], [0, 1])
    X, orders = [[1], [2], [2], [2]], ([1, 0, 0, 1], [1, 0, 1, 0], [1, 1, 0, 0])
    assert {KNeighborsClassifier(2).fit(X, y).predict_proba([[0]])[0, 1] for y in orders} == {0.5, 1}
    assert [KNN(2).fit(X, y).predict_proba([[0]])[0, 1] for y in orders] == pytest.approx([2 / 3] * 3)


def test_clear_winner():
    def by_modes(labels, min_share):
        first, *others = multimode(labels)
        return first if not others and list(labels).count(first) >= min_share * len(labels) else None

    assert_sound(ex.clear_winner, by_modes)


def test_shared_vote():
    def over_all_nearest_sets(distances, y, k):
        least = sorted(distances)[:k]
        voters = [rows for rows in map(list, combinations(range(len(y)), k)) if sorted(distances[rows]) == least]
        return fmean(fmean(y[rows]) for rows in voters)

    assert_sound(ex.shared_vote, over_all_nearest_sets)
