import pytest
from figures.seeing import see

from patrec_helpers import style
from patrec_helpers.figures._parts.marks import cursor
from patrec_helpers.live import Picture


@pytest.mark.parametrize(("height", "marker", "edge"), [(5, "^", 4), (-1, "v", 0)])
def test_a_cursor_points_to_a_dot_beyond_the_frame(height, marker, edge):
    def paint(figure):
        cursor(figure.add_subplot(xlim=(0, 4), ylim=(0, 4)), 1, (height, style.ERROR), (2, style.MODEL))

    (view,) = see(Picture("A cursor", paint))
    assert view.points(style.INK).tolist() == view.points(marker=marker).tolist() == [[1, edge]]
    assert view.points(style.MODEL).tolist() == [[1, 2]]
