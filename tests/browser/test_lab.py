"""The lessons as students and instructors meet them: in JupyterLab, in Chromium."""

import nbformat
from lessons import LECTURES, assert_same_outputs, code_cells, each_lesson
from playwright.sync_api import expect

from tools.browser import Figure, command, run_all
from tools.refresh_notebooks import read
from tools.slides import SCREENS, present, slides

FIRST = "00_start_here.ipynb"


@each_lesson
def test_a_lesson_gives_its_saved_outputs_and_its_slides_fit(lab, browser, lesson):
    saved = read(lesson)
    kinds = [cell.metadata.get("slideshow", {}).get("slide_type") for cell in saved.cells]
    with lab.open(browser, lesson.name) as page:
        command(page, "notebook:clear-all-cell-outputs")  # so that a cell which never ran cannot pass
        run_all(page)
        ran = nbformat.v4.reads(page.evaluate("JSON.stringify(jupyterapp.shell.currentWidget.model.toJSON())"))
        for cell, saved_cell in zip(code_cells(ran), code_cells(saved), strict=True):
            assert_same_outputs(cell, saved_cell)
        assert page.locator("[data-mime-type$='stderr'], mjx-merror").count() == 0
        if lesson not in LECTURES and lesson.name != FIRST:  # the warm-up and the review are for the desk
            return
        figure = Figure(page)
        height = figure.box.bounding_box()["height"]
        figure.move()
        assert figure.box.bounding_box()["height"] == height
        assert figure.name()
        present(page)
        seen = [slide for screen in SCREENS for slide in slides(page, screen)]
    assert len(seen) == len(SCREENS) * kinds.count("slide")
    assert [slide for slide in seen if not slide.fits] == []


def test_a_preset_that_moves_several_sliders_sends_one_picture(lab, browser):
    with lab.run(browser, "from patrec_helpers.figures import bayes\nbayes.error_area()") as page:
        figure = Figure(page)
        pictures = figure.count_pictures()
        figure.button("No threshold").click()
        expect(figure.readout).to_contain_text("No threshold")
        for _ in range(2):  # let the sliders report their new values, and the kernel answer them
            page.evaluate("jupyterapp.shell.currentWidget.sessionContext.session.kernel.requestKernelInfo()")
        assert pictures() == 1


def test_the_play_button_steps_through_the_cuts(lab, browser):
    with lab.run(browser, "from patrec_helpers.figures import roc\nroc.step_through()") as page:
        figure = Figure(page)
        figure.play.click()
        expect(figure.readout).to_contain_text("FPR = 0/4 = 0.00 and TPR = 0/6")


def test_running_again_releases_the_old_figure_and_the_new_one_works(lab, browser):
    count = """async () => {
        const kernel = jupyterapp.shell.currentWidget.sessionContext.session.kernel;
        return Object.keys((await kernel.requestCommInfo({target_name: 'jupyter.widget'})).content.comms).length;
    }"""
    with lab.open(browser, FIRST) as page:
        run_all(page)
        widgets = page.evaluate(count)
        run_all(page)
        assert page.evaluate(count) == widgets > 0
        Figure(page).move()
