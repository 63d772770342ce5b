from itertools import product

from exercises.harness import assert_sound
from pytest import approx
from sklearn.metrics import confusion_matrix, recall_score, roc_auc_score, roc_curve

from patrec_helpers import datasets
from patrec_helpers.exercises import roc as ex


def test_one_threshold():
    assert_sound(ex.one_threshold, (4, 2, 0.8, 0.5))


def test_true_positive_rate():
    assert_sound(ex.true_positive_rate, lambda y, score, t: recall_score(y, score >= t))


def test_roc_points():
    def by_cuts(y, score):
        rows = sorted(zip(score, y, strict=True))
        cuts = [i for i in range(len(rows) + 1) if i in (0, len(rows)) or rows[i - 1][0] < rows[i][0]]
        return [[sum(c == label for _, c in rows[i:]) / list(y).count(label) for i in cuts] for label in (0, 1)]

    assert_sound(ex.roc_points, by_cuts)
    borrowed = ex.roc_points.judge(lambda y, score: roc_curve(y, score, drop_intermediate=False)[:2])
    assert "results are right" in borrowed.message


def test_the_first_draft_in_the_lesson_is_told_that_it_splits_ties():
    def draft(y, score):
        classes = y[score.argsort(kind="stable")]
        return tuple([sum(classes[i:] == c) / sum(y == c) for i in range(len(y) + 1)] for c in (0, 1))

    assert "split ties" in ex.roc_points.judge(draft).mistake


def test_area():
    assert_sound(ex.area, 17 / 20)


def test_auc_by_pairs():
    def by_loops(y, score):
        records = list(zip(y, score, strict=True))
        wins = [1 if a > b else 0.5 if a == b else 0 for (i, a), (j, b) in product(records, records) if i > j]
        return sum(wins) / len(wins)

    assert_sound(ex.auc_by_pairs, by_loops)
    assert "results are right" in ex.auc_by_pairs.judge(lambda y, score: roc_auc_score(y, score)).message


def test_fraud_alarm():
    assert_sound(ex.fraud_alarm, 40 / 239, 0.17)


def test_best_tpr():
    def from_the_curve(y, score, budget):
        fpr, tpr, _ = roc_curve(y, score, drop_intermediate=False)
        return tpr[fpr <= budget].max()

    assert_sound(ex.best_tpr, from_the_curve)


def test_coin():
    assert_sound(ex.coin, (0.4, 0.8))


def test_sklearn_measures():
    def by_counts(y, score, t):
        _, fp, fn, tp = confusion_matrix(y, score >= t).ravel()
        return tp / (tp + fp), tp / (tp + fn), 2 * tp / (2 * tp + fp + fn)

    assert_sound(ex.sklearn_measures, by_counts)


def test_what_the_lesson_says_about_scikit_learn():
    y, score = datasets.ten_records()[["y", "score"]].to_numpy().T
    assert len(roc_curve(y, score)[0]) < len(roc_curve(y, score, drop_intermediate=False)[0]) == 11
    assert roc_auc_score(["+" if one else "-" for one in y], score) == approx(3 / 24)
