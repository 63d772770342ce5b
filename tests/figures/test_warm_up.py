import numpy as np
import pytest
from figures.seeing import see

from patrec_helpers import style
from patrec_helpers.figures import warm_up as figures

X = [[1, 10], [4, 30], [2, 50]]


def written(view, colour):
    """The texts of a colour, by their (row, column)."""
    return {(y, x): text for text, x, y in view.texts(colour) if text != view.ax.get_title()}


def test_sums():
    down, across = see(figures.sums(X))
    assert written(down, style.MODEL) == {(3, 0): "↓", (3, 1): "↓", (4, 0): "7", (4, 1): "90"}
    assert [written(across, style.MODEL)[row, 3] for row in range(3)] == ["11", "34", "52"]
    for view, words in (down, "axis=0): one for each column"), (across, "axis=1): one for each row"):
        assert words in view.ax.get_title()
        assert written(view, style.INK) == {place: str(value) for place, value in np.ndenumerate(X)}


def test_broadcasting():
    (view,) = see(figures.broadcasting([[5], [2]], [1, 3]))
    given = {(0, 0): "5", (1, 0): "2", (0, 3): "1", (0, 4): "3", (2, 0.5): "shape (2, 1)", (2, 3.5): "shape (2,)"}
    assert written(view, style.INK) == given | {(0.5, 2): "−", (0.5, 5): "="}
    assert written(view, style.UNSURE) == {(0, 1): "5", (1, 1): "2", (1, 3): "1", (1, 4): "3"}
    assert written(view, style.MODEL) == {(0, 6): "4", (0, 7): "2", (1, 6): "1", (1, 7): "−1", (2, 6.5): "shape (2, 2)"}


@pytest.mark.parametrize("table", [[1, 2], np.ones((6, 2)), np.ones((2, 2, 2))])
def test_a_table_that_does_not_fit_is_refused(table):
    with pytest.raises(ValueError, match="room for a table"):
        figures.sums(table)
