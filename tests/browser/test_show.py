"""The slide show, by a clicker's keys and by careless hands."""

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from playwright.sync_api import expect

from tools.browser import command, evaluate, run_all
from tools.refresh_notebooks import METADATA, write
from tools.slides import SCREENS, SLIDE, place, present, settle, slides

PREDICT = """**Predict.** Is $1 > 2$?

<details><summary>A. Yes</summary>

**Not right.** It is less.

</details>
<details><summary>B. No</summary>

**Right.** It is not.

</details>"""
FIGURE = """from patrec_helpers.live import *
controls = {"t": Slider("t", 50, 0, 100), "kind": Choice("kind", "a", "ab"), "seed": Button("New")}
lines = LiveFigure("Lines", lambda figure: figure.subplots(), lambda ax, **values: str(values), controls, ahead=True)"""
CELLS = [
    ("slide", "# Title\n\n[A link](00_start_here.ipynb)"),
    ("fragment", "Later"),
    ("notes", "For the desk"),
    ("skip", new_code_cell(FIGURE)),
    ("slide", f"## Question\n\n{PREDICT}"),
    ("slide", "## Figure"),
    (None, new_code_cell('lines.with_steps(\n    {"t": 90},\n    ("New", {"t": 0, "kind": "b"}),\n)')),
    ("notes", "**Try this**\n\n1. Go\n   right.\n2. Go left.\n\nAfterwards."),
    ("skip", "\n\n".join(["A long exercise."] * 40)),
    ("slide", "## The end"),
    (None, new_code_cell("print(6 * 7)")),
]
SAVED = "JSON.stringify(jupyterapp.shell.currentWidget.model.toJSON())"


def notebook(cells):
    made = [new_markdown_cell(cell) if isinstance(cell, str) else cell for _, cell in cells]
    for (kind, _), cell in zip(cells, made, strict=True):
        cell.metadata = {"slideshow": {"slide_type": kind}} if kind else {}
    return new_notebook(cells=made, metadata=METADATA)


@pytest.fixture
def page(lab, browser):
    write(notebook(CELLS), lab.folder / "deck.ipynb")
    with lab.open(browser, "deck.ipynb") as page:
        errors = []
        page.on("pageerror", lambda error: errors.append(error))
        run_all(page)
        yield page
        assert errors == []


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)
        settle(page)


def shows(page, t, kind="a", seed=0):
    expect(page.locator(f"{SLIDE} .patrec-readout")).to_have_text(str({"t": t, "kind": kind, "seed": seed}))


def test_a_clicker_alone_reveals_unfolds_plays_and_goes_back(page):
    slide, words = page.locator(SLIDE), page.locator(f"{SLIDE} li[aria-current=true]")
    page.locator(".jp-RenderedMarkdown", has_text="For the desk").click()
    page.get_by_role("button", name="Present", exact=True).click()
    settle(page)
    assert place(page) == (1, 4)
    assert "For the desk" not in slide.inner_text()
    for forward, back in (
        ("PageDown", "PageUp"),
        ("ArrowRight", "ArrowLeft"),
        ("ArrowDown", "ArrowUp"),
        ("Space",) * 2,
    ):
        back = "Shift+Space" if back == "Space" else back
        expect(slide.locator(".patrec-fragment")).to_have_css("opacity", "0")
        press(page, forward)
        expect(slide.locator(".patrec-fragment")).to_have_css("opacity", "1")
        press(page, forward)
        expect(slide.locator("details[open]")).to_have_count(0)
        press(page, forward)
        expect(slide.locator("details[open] summary")).to_have_text("B. No")
        press(page, forward)
        assert "with_steps" not in slide.inner_text()
        press(page, forward)
        shows(page, 90)
        expect(words).to_have_text("Go right.")
        press(page, forward)
        shows(page, 0, "b", 1)
        press(page, forward, forward)
        assert place(page) == (4, 4)
        expect(slide).to_contain_text("print(6 * 7)42")
        press(page, back, back)
        shows(page, 90)
        press(page, back)
        shows(page, 50)
        expect(words).to_have_count(0)
        press(page, back, back, back, back, back)
        assert place(page) == (1, 4)


def test_a_show_that_starts_in_the_middle_goes_back_to_whole_slides(page):
    present(page, cell=4)
    press(page, "PageUp")
    expect(page.locator(f"{SLIDE} .patrec-fragment")).to_have_css("opacity", "1")


def test_a_control_keeps_its_own_keys_but_never_the_clickers(page):
    present(page, cell=7)
    slide = page.locator(SLIDE)
    slide.locator(".noUi-handle").focus()
    press(page, "ArrowRight", "ArrowUp")
    shows(page, 52)
    slide.locator("select").focus()
    press(page, "b")
    shows(page, 52, "b")
    slide.get_by_role("button", name="New").click()
    shows(page, 52, "b", 1)
    press(page, "Space")  # goes on, though the mouse has just pressed a button
    shows(page, 90)
    slide.get_by_role("button", name="Step 2").click()
    shows(page, 0, "b", 1)
    slide.locator(".noUi-handle").focus()
    press(page, "PageDown")
    assert place(page) == (4, 4)


def test_b_blanks_the_screen_and_the_next_key_only_brings_it_back(page):
    present(page, cell=9)
    before = page.screenshot()
    press(page, "b")
    assert page.screenshot() != before
    assert page.evaluate("getComputedStyle(document.querySelector('.patrec-show'), '::after').background").startswith(
        "rgb(0, 0, 0)"
    )
    press(page, "PageUp")
    assert page.screenshot() == before


def test_nothing_in_a_show_changes_the_notebook_or_outlasts_it(page, lab):
    figure = page.locator(".jp-Notebook .patrec-live")
    figure.locator(".noUi-handle").press("ArrowLeft")
    expect(figure.locator(".patrec-readout")).to_contain_text("'t': 49")
    command(page, "docmanager:save")
    before, settings = page.evaluate(SAVED), sorted(lab.settings.rglob("*"))
    present(page)
    page.locator(f"{SLIDE} a[href*='00_start']").click(force=True)
    page.locator(f"{SLIDE} h1").dblclick()
    page.locator(f"{SLIDE} h1").click(button="right")
    press(page, *"abbmydd1xvz00", "Enter", "Shift+Enter", "Control+Enter", "Delete", "ArrowLeft", "F5")
    assert place(page) == (1, 4)
    press(page, *["PageDown"] * 6)
    shows(page, 0, "b", 1)
    page.locator(f"{SLIDE} .noUi-handle").focus()
    press(page, "m", "Shift+Enter", "Control+Shift+Minus", "Control+z")
    assert page.evaluate(SAVED) == before  # or an automatic save would store it
    page.keyboard.press("Escape")
    expect(page.locator(".patrec-show")).to_have_count(0)
    expect(page.locator(".jp-Notebook .jp-mod-active h2")).to_contain_text("Figure")
    expect(page.locator(".jp-Notebook .jp-mod-active h2")).to_be_in_viewport()
    assert evaluate(page, "lines.text") == "{'t': 49, 'kind': 'a', 'seed': 0}"
    expect(figure.locator(".noUi-handle")).to_have_attribute("aria-valuetext", "49")
    assert page.evaluate(SAVED) == before
    assert not page.evaluate("jupyterapp.shell.currentWidget.model.dirty")
    assert sorted(lab.settings.rglob("*")) == settings
    figure.locator(".noUi-handle").press("End")
    expect(figure.locator(".patrec-readout")).to_contain_text("'t': 100")

    present(page, cell=4)
    expect(page.locator("details[open]")).to_have_count(0)
    page.reload()
    expect(page.get_by_role("button", name="Present", exact=True)).to_be_visible()
    expect(page.locator(".patrec-show")).to_have_count(0)


def test_a_figure_whose_kernel_goes_says_so_and_the_show_goes_on(page):
    present(page, cell=5)
    press(page, "PageDown")
    page.evaluate("jupyterapp.serviceManager.sessions.shutdownAll()")
    expect(page.locator(SLIDE)).to_contain_text("This figure has stopped")
    press(page, "PageDown")
    assert place(page) == (4, 4)


def test_type_grows_to_fill_each_screen_and_a_slide_that_is_too_full_is_noticed(lab, browser):
    cells = [("slide", "\n\n".join(["A line of a slide."] * count)) for count in (14, 18, 40)]
    write(notebook([*cells, ("slide", f"$${' + '.join(['x'] * 90)}$$")]), lab.folder / "deck.ipynb")
    with lab.open(browser, "deck.ipynb") as page:
        present(page)
        for screen in SCREENS:
            seen = list(slides(page, screen))
            assert [slide.fits for slide in seen] == [True, True, False, False]
            assert seen[0].least_type > 1.2 * seen[1].least_type
            assert 0.95 < seen[0].filled <= 1


def test_a_step_glides_until_the_reader_takes_hold(page):
    figure = page.locator(".patrec-live")
    figure.scroll_into_view_if_needed()
    slider, step = figure.locator(".noUi-handle"), figure.get_by_role("button", name="Step 1")
    slider.evaluate("""knob => {
        window.passed = new Set();
        new MutationObserver(() => passed.add(Number(knob.ariaValueNow))).observe(knob, {attributes: true});
    }""")
    step.click()
    expect(figure.locator(".patrec-readout")).to_contain_text("'t': 90")
    passed = page.evaluate("[...passed]")
    assert len(passed) > 10
    assert passed == sorted(passed)
    expect(step).to_have_attribute("aria-pressed", "true")
    figure.get_by_role("button", name="Step 2").evaluate(
        "step => { step.click(); step.dispatchEvent(new PointerEvent('pointerdown')) }"
    )
    page.wait_for_timeout(1000)
    expect(slider).to_have_attribute("aria-valuetext", "86")
    expect(figure.locator("[aria-pressed=true]")).to_have_count(0)
    assert evaluate(page, "lines.values['seed']") == "0"


def test_at_the_desk_an_option_shows_only_its_own_reason_and_needs_no_kernel(page):
    page.evaluate("jupyterapp.serviceManager.sessions.shutdownAll()")
    option = page.locator("summary", has_text="A. Yes")
    option.dblclick()
    option.click()
    expect(page.locator("details[open] p")).to_have_text("Not right. It is less.")
    expect(page.get_by_text("It is not.").locator("visible=true")).to_have_count(0)


def test_the_clicker_plays_a_step_that_moves_no_slider(page):
    page.emulate_media(reduced_motion="reduce")  # every step is then a single move
    present(page, cell=5)
    press(page, "PageDown", "PageDown")
    assert page.locator(f"{SLIDE} .patrec-readout").inner_text() == "{'t': 0, 'kind': 'b', 'seed': 1}"


def test_a_slide_fits_with_any_of_its_options_open_and_keeps_its_type(lab, browser):
    """Which reason takes the most lines depends on the size of the type."""
    reasons = [("word " * count, "word " * (count - 3)) for count in range(24, 44, 2)]
    plain = PREDICT.replace("$", "")
    texts = [plain.replace("It is less.", longer).replace("It is not.", shorter) for longer, shorter in reasons]
    write(notebook([("slide", "A line.\n\n" * 5 + text) for text in texts]), lab.folder / "deck.ipynb")
    look = """async slide => {
        const looks = new Set();
        for (const option of slide.querySelectorAll('details')) {
            option.open = true;
            for (let frame = 0; frame < 5; frame++) {
                await new Promise(requestAnimationFrame);
                looks.add(slide.style.fontSize).add(slide.scrollHeight <= slide.clientHeight + 1);
            }
        }
        return [...looks].slice(1);
    }"""
    with lab.open(browser, "deck.ipynb") as page:
        present(page)
        assert [page.locator(SLIDE).evaluate(look) for _ in slides(page, SCREENS[0])] == [[True]] * len(texts)
