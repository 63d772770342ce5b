"""Where the website lets a formula break."""

import html
import re

import pytest

from tools.site.formulas import plain, wrapped

LONG = "abcdefghijklm"


def pieces(tex):
    return [html.unescape(piece).replace("{}", "").strip() for piece in re.findall(r"\\\((.*?)\\\)", wrapped(tex))]


@pytest.mark.parametrize(
    "wanted",
    [
        [LONG, f"= {LONG},", rf"\qquad {LONG}"],
        [f"h = {LONG}", f"+ {LONG}"],
        [LONG, f"= -{LONG}"],
        [LONG, f"< {LONG}"],
        [rf"\frac{{{LONG} + {LONG}}}{{2}}"],
        [rf"\bigl[{LONG * 2}", rf"+ {LONG * 2}\bigr]"],
        [rf"P({LONG} = {LONG})"],
        [rf"\left\langle {LONG} + {LONG} \right."],
        [rf"\begin{{cases}} {LONG} = 1 \\ {LONG} = 2 \end{{cases}}"],
    ],
)
def test_a_formula_breaks_only_outside_brackets_and_loses_nothing(wanted):
    assert pieces(" ".join(wanted)) == wanted


def test_aligned_rows_stand_alone_on_a_narrow_screen():
    tex = r"\begin{aligned} a &= b \\[2pt] &= c \end{aligned}"
    assert [re.sub(r"\\,| ", "", piece) for piece in pieces(tex)[1:]] == ["a=b", "=c"]
    assert pieces(tex)[0] == tex


def test_an_excerpt_has_no_latex():
    assert [plain(tex) for tex in (r"\pi_1 = 0.1", r"P(y \mid x)", r"\frac12")] == ["π₁ = 0.1", "P(y | x)", "…"]
