"""The PDF handouts, read back as text."""

from unicodedata import normalize

import pytest
from lessons import REVIEW
from pypdf import PdfReader

from tools.handouts.deck import print_deck
from tools.handouts.text import formula_sheet, lesson_text, print_text, with_solutions
from tools.refresh_notebooks import LESSONS, read


def pages(path):
    """With ligatures such as "fi" taken apart."""
    return [" ".join(normalize("NFKC", page.extract_text()).split()) for page in PdfReader(path).pages]


@pytest.fixture(scope="module")
def first():
    return with_solutions(LESSONS[0])


@pytest.mark.parametrize("answers", [False, True])
def test_a_lesson_has_its_answers_only_when_asked(browser, first, tmp_path, answers):
    path = print_text(browser, lesson_text(first, answers), tmp_path / "lesson.pdf")
    text = " ".join(pages(path))
    for answer in "Not right.", "Solution: The error rate", "np.mean(y != decided)":
        assert (answer in text) == answers
    assert ("return ..." in text) != answers
    assert "B. " in text
    assert "Exercise 0.2" in text
    assert not any(leftover in text for leftover in ("$", "\\mu", ".check(answer) #", "<details", "with_steps"))
    assert any(page.images for page in PdfReader(path).pages)


def test_the_formula_sheet_is_short_and_holds_nothing_else(browser, tmp_path):
    sheet = pages(print_text(browser, formula_sheet(read(REVIEW).cells), tmp_path / "formulas.pdf"))
    assert len(sheet) <= 2
    assert "Prior shift" in sheet[-1]
    assert "Glossary" not in sheet[-1]
    assert formula_sheet(read(LESSONS[0]).cells) == ""


def test_a_deck_has_a_page_for_each_slide(lab, browser, tmp_path):
    count = sum(cell.metadata.get("slideshow", {}).get("slide_type") == "slide" for cell in read(LESSONS[0]).cells)
    with lab.open(browser, LESSONS[0].name) as page:
        deck = pages(print_deck(page, tmp_path / "deck.pdf"))
    assert [f"{number} / {count}" in text for number, text in enumerate(deck, 1)] == [True] * count
    assert any("The best classifier" in text for text in deck)
