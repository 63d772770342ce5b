"""The checker's cards and its table of solved exercises, in JupyterLab."""

from playwright.sync_api import expect

from tools.browser import command, in_front

LESSON = r"""
from types import ModuleType
from patrec_helpers.exercises import Verdict, paper_exercise, progress

ex = ModuleType("ex")
mistakes = {"Divide by $\\sqrt n$, *not* by $n$, as `np.sqrt` does.": lambda: 0.25}
ex.root = paper_exercise("Root", hints=["Halve."], reasoning="Half.", mistakes=mistakes)(lambda: 0.5)
"""
TYPED = "<b>$x$</b> `a` *b* \\(c\\) &amp;\n\n    # d $$y$$ </div>"


def test_a_card_typesets_our_mathematics_and_nothing_of_the_students(lab, browser):
    cards = [f"Verdict('Root', 'wrong', {message!r}, (('Yours', {TYPED!r}),))" for message in ("Use $n$.", "Use n.")]
    with lab.run(browser, LESSON, "ex.root.check(0.25)", *cards) as page:
        shown = in_front(page).locator(".jp-OutputArea-output > [role=status]")
        diagnosis, markdown, html = (shown.nth(n) for n in range(3))
        expect(diagnosis.locator("mjx-container")).to_have_count(2)
        expect(diagnosis.locator("em")).to_have_text("not")
        expect(markdown.locator("mjx-container")).to_have_count(1)
        for card in markdown, html:
            assert card.locator("code").text_content() == TYPED
            expect(card).to_have_css("border-left-color", "rgb(218, 70, 90)")
            expect(card.locator("div")).to_have_css("display", "grid")


def test_the_table_follows_a_later_check(lab, browser):
    with lab.run(browser, LESSON, "ex.root.check(...)", "progress(ex)") as page:
        cells = in_front(page).locator(".jp-CodeCell")
        table = cells.nth(2).locator(".jp-OutputArea-output")
        expect(table).to_contain_text("You have solved 0 of 1.")
        cells.nth(1).locator(".cm-content").fill("ex.root.check(0.5)")
        command(page, "notebook:run-cell")
        expect(table).to_contain_text("You have solved 1 of 1.")
        expect(table.locator("td")).to_have_text(["Root", "✓ Correct"])
        expect(cells.nth(1).locator(".jp-OutputArea-output")).to_have_count(1)
