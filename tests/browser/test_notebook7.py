"""The figures in Jupyter Notebook 7, which the same server offers beside JupyterLab."""

from playwright.sync_api import expect

from tools.browser import Figure, evaluate
from tools.refresh_notebooks import LESSONS

CELL = """
from patrec_helpers.live import *

def whole(figure):
    figure.set_layout_engine("none")
    return figure.add_axes((0, 0, 1, 1), xlim=(0, 100), ylim=(0, 1))

def draw(axes, t):
    axes.plot([t, t], [0, 1])
    handle(axes, x="t")
    return f"t={t}."

figure = LiveFigure("A line", whole, draw, {"t": Slider("threshold", 50, 0, 100)}, ahead=True)
figure = figure.with_steps({"t": 10}, {"t": 90})
figure
"""


def test_keys_a_drag_and_a_step_move_the_figure(lab, browser):
    with lab.run(browser, CELL, "1", notebook7=True) as page:
        assert page.evaluate("jupyterapp.name") == "Jupyter Notebook"
        figure = Figure(page)
        figure.slider.focus()
        for key, value in ("ArrowRight", 51), ("ArrowUp", 52), ("ArrowDown", 51), ("m", 51), ("ArrowLeft", 50):
            page.keyboard.press(key)
            expect(figure.readout).to_have_text(f"t={value}.")
            expect(figure.slider).to_be_focused()
        figure.drag(0.5, 0.7)
        expect(figure.readout).to_have_text("t=70.")
        figure.button("2").click()
        expect(figure.readout).to_have_text("t=90.")
        expect(figure.button("2")).to_have_attribute("aria-pressed", "true")
        assert evaluate(page, "figure.values['t']") == "90"


def test_the_banner_runs_a_lesson(lab, browser):
    with lab.open(browser, LESSONS[0].name, notebook7=True) as page:
        banner = page.get_by_role("button", name="Run this lesson")
        expect(banner).to_be_in_viewport()
        banner.click()
        Figure(page).move()
        expect(banner).to_be_hidden()
