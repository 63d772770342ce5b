import pytest
from exercises.harness import assert_sound

from patrec_helpers.exercises import warm_up as ex


def test_class_mean():
    assert_sound(ex.class_mean, lambda x, y: sum(x * y) / sum(y))


def test_count_between():
    assert_sound(ex.count_between, lambda x, low, high: len([value for value in x if low <= value < high]))


def test_feature_ranges():
    assert_sound(ex.feature_ranges, lambda X: [max(column) - min(column) for column in X.T])


def test_top_classes():
    def by_pairs(score, y, k):
        return [label for _, label in sorted(zip(score, y, strict=True), reverse=True)[:k]]

    assert_sound(ex.top_classes, by_pairs)


def test_row_distances():
    assert_sound(ex.row_distances, lambda X, q: [sum(abs(row[j] - q[j]) for j in range(len(q))) for row in X])


def test_pair_table():
    assert_sound(ex.pair_table, lambda a, b: [[one > other for other in b] for one in a])


def test_count_equal_rows():
    assert_sound(ex.count_equal_rows, lambda X, q: X.tolist().count(q.tolist()))


def with_and(x, low, high):
    return ((low <= x) and (x < high)).sum()


def without_brackets(x, low, high):
    return (low <= x & x < high).sum()


def chained(x, low, high):
    return (low <= x < high).sum()


@pytest.mark.parametrize(
    ("answer", "words"),
    [(with_and, "On arrays use `&`"), (without_brackets, "its brackets"), (chained, "double comparison")],
)
def test_the_errors_that_the_text_warns_of_are_named(answer, words):
    assert words in ex.count_between.judge(answer).mistake
