from figures.driver import drive
from figures.seeing import see
from pytest import approx
from scipy.stats import norm

from patrec_helpers import style
from patrec_helpers.figures import start


def test_overlap():
    figure = start.overlap()

    def check(text, mu1):
        assert f"wrong {norm.cdf(-mu1 / 2):.1%}" in text
        assert (f"x = {mu1 / 2:.2f}" in text) == (mu1 > 0)
        (view,) = see(figure)
        assert view.area(style.ERROR) == approx(norm.cdf(-mu1 / 2), abs=1e-4)
        assert view.uprights(style.INK) == approx([mu1 / 2] if mu1 else [])
        assert ("threshold" in [mark.text for mark in view.marks("text")]) == (mu1 > 0)
        assert [place for _, *place in see(figure).handle("mu1")] == [approx([mu1, norm.pdf(0) / 2])]
        for colour, mean in zip(style.CLASS, (0, mu1), strict=False):
            assert view.curve(colour).at([mean - 1, mean]) == approx(norm.pdf([-1, 0]) / 2, abs=1e-4)

    drive(figure, check)
