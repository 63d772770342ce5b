"""Every kind of control on the website, in a small lesson that is built in full."""

import io
import re

import numpy as np
import pytest
from browser.built_site import DESK, PHONE, SiteFigure, reader, served
from nbclient.exceptions import CellExecutionError
from nbformat import from_dict
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from PIL import Image
from playwright.sync_api import expect

from tools.badges import badges, setup_cell
from tools.build_site import build
from tools.refresh_notebooks import METADATA, write

FIGURES = """
from patrec_helpers.exercises import start as ex
from patrec_helpers.live import Button, Choice, LiveFigure, Pen, Slider, Toggle, handle, pad


def backdrop(figure):
    return figure.subplots(1, 2, subplot_kw={"xlim": (0, 1), "ylim": (0, 1)})


def draw(axes, x, y, n, shape, big, seed):
    axes[0].plot(x, y, shape, markersize=10 + 10 * big)
    axes[1].plot(n / 4, seed / 6, "o")
    handle(axes[0], "x", "y")
    handle(axes[1], lambda n: n / 4, seed / 6, control="n")
    return f"x={x:.2f} y={y:.2f} n={n} shape={shape} big={big} seed={seed}"


def sketch(axes, ink):
    axes[0].plot(ink, ink, "o")
    pad(axes[0], "ink")
    return f"{len(ink)} dots"


dot = LiveFigure(
    "A dot",
    backdrop,
    draw,
    {
        "x": Slider("x", 0.5, 0, 1, 0.01),
        "y": Slider("y", 0.5, 0, 1, 0.01),
        "n": Slider("n", 1, 1, 3, play=True),
        "shape": Choice("shape", "o", ["o", "s"]),
        "big": Toggle("big"),
        "seed": Button("New sample"),
    },
    presets={"Corner": {"x": 0.93, "y": 0.07}},
    actions={"Mirror": lambda x, **_: {"x": round(1 - x, 2)}},
    height=2.5,
)
dots = LiveFigure(
    "Dots",
    backdrop,
    sketch,
    {"ink": Pen("Draw", (0.5,), lambda path, ink: ink)},
    actions={"Three": lambda ink: {"ink": (0.1, 0.2, 0.3)}, "More": lambda ink: {"ink": (*ink, 0.9)}},
)
"""
START = "x=0.50 y=0.50 n=1 shape=o big=False seed=0"


def lesson_of(folder, *cells):
    path = folder / "01_sample.ipynb"
    write(new_notebook(cells=list(cells), metadata=from_dict(METADATA)), path)
    return path


@pytest.fixture(scope="module")
def site(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("sample")
    lesson = lesson_of(
        folder,
        new_markdown_cell(
            f"# A sample\n\nSee [below](01_sample.ipynb#2-·-On-paper).\n\n{badges('a/b', '01_sample.ipynb')}"
        ),
        from_dict(setup_cell("a/b") | {"source": "raise SystemExit('Set-up for Colab')"}),
        new_markdown_cell("Press the button above.", metadata={"tags": ["notebook-only"]}),
        new_code_cell(FIGURES),
        new_code_cell('dot.with_steps({"x": 0.9}, ({"y": 0.2, "shape": "s"}, "New sample"))'),
        new_markdown_cell("**Try this**\n\n1. Go right.\n2. Go down.\n\nThen try 0.34, or 61%."),
        new_code_cell("dots"),
        new_markdown_cell("## 2 · On paper\n\nIt is easy; run the cell again after each change."),
        new_code_cell("answer = ...\n\nex.rain_share.check(answer)"),
    )
    build(folder / "course", [lesson], frames=60)
    return folder / "course"


@pytest.fixture(scope="module")
def address(site):
    with served(site) as address:
        yield f"{address}/01_sample.html"


@pytest.fixture
def page(browser, address):
    with reader(browser, DESK) as page:
        page.goto(address)
        yield page


@pytest.fixture
def dot(page):
    return SiteFigure(page.get_by_role("group", name="A dot"))


def agreed(figure):
    """The setting that the readout states, which the controls must show too."""
    figure.settle()
    said = dict(re.findall(r"(\w+)=(\S+)", figure.readout.inner_text()))
    x, y, n, shape, big = figure.places().values()
    shown = [f"{x / 100:.2f}", f"{y / 100:.2f}", str(n + 1), "os"[shape], str(bool(big))]
    assert list(said.values())[:5] == shown
    assert figure.root.locator(".value").all_inner_texts() == shown[:3]
    return said


def drag(page, knob, across, down):
    knob.scroll_into_view_if_needed()
    knob.hover()
    box = knob.bounding_box()
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] / 2 + across, box["y"] + box["height"] / 2 + down, steps=6)
    page.mouse.up()


def test_nothing_loads_until_it_is_wanted_and_a_frame_is_the_figures_own(browser, address):
    with reader(browser, DESK) as page:
        requests = []
        page.on("request", lambda request: requests.append(request.url))
        page.goto(address)
        dot = SiteFigure(page.get_by_role("group", name="A dot"))
        dot.image.scroll_into_view_if_needed()
        expect(dot.image).to_have_js_property("naturalWidth", 1280)
        assert len({url for url in requests if "/frames/" in url}) <= 2  # the first picture of each figure
        dot.control("x").press("End")
        assert agreed(dot)["x"] == "1.00"
        assert len({url for url in requests if "/frames/" in url}) <= 10
        shown = page.request.get(dot.image.evaluate("image => image.src")).body()

    def pixels(picture):
        return np.asarray(Image.open(io.BytesIO(picture)).convert("RGB"), dtype=float)

    exec(FIGURES, own := {})
    differences = {}
    for x in 0.5, 0.99, 1:
        own["dot"].set(x=x)
        differences[x] = abs(pixels(shown) - pixels(own["dot"].png())).mean()
    assert min(differences, key=differences.get) == 1
    assert differences[1] < 2  # of 255; the website's compression loses a little


def test_a_step_glides_and_stays_lit_until_the_reader_moves_on(dot):
    dot.readout.evaluate("""node => {
        window.seen = [];
        new MutationObserver(() => seen.push(node.textContent)).observe(node, {childList: true});
    }""")
    dot.press("Step 1")
    expect(dot.readout).to_have_text(START.replace("x=0.50", "x=0.90"))
    way = [float(text[2:6]) for text in dot.root.page.evaluate("seen")]
    assert way == sorted(way)
    assert len(set(way)) > 2
    dot.press("Step 2")
    assert agreed(dot) == {"x": "0.50", "y": "0.20", "n": "1", "shape": "s", "big": "False", "seed": "1"}
    expect(dot.root.locator("[aria-pressed=true]")).to_have_text("2")
    dot.control("x").press("Home")
    assert agreed(dot) == {"x": "0.00", "y": "0.20", "n": "1", "shape": "s", "big": "False", "seed": "1"}
    expect(dot.root.locator("[aria-pressed=true]")).to_have_count(0)


def test_the_arrow_keys_reach_each_value_that_the_text_names(dot):
    dot.control("y").press("Home")
    met = [agreed(dot)["y"]]
    while met[-1] != "1.00":
        dot.control("y").press("ArrowRight")
        met.append(agreed(dot)["y"])
        assert met[-1] > met[-2]
    assert {"0.20", "0.34", "0.61"} < set(met)
    assert len(met) < 101
    expect(dot.remark).to_be_empty()


def test_lists_boxes_and_buttons(dot):
    for act, change in [
        (lambda: dot.control("shape").select_option("s"), ("shape=o", "shape=s")),
        (lambda: dot.control("big").check(), ("big=False", "big=True")),
        (lambda: dot.press("New sample"), ("seed=0", "seed=1")),
        (lambda: dot.press("Corner"), ("x=0.50 y=0.50", "x=0.93 y=0.07")),
        (lambda: (dot.press("Step 1"), dot.press("Mirror")), ("x=0.50", "x=0.10")),
    ]:
        act()
        expect(dot.readout).to_have_text(START.replace(*change))
        agreed(dot)
        dot.press("Reset")
        expect(dot.readout).to_have_text(START)
    seeds = [(dot.press("New sample"), agreed(dot)["seed"])[1] for _ in range(7)]
    assert "".join(seeds) == "1234501"


def test_play_runs_to_the_end_and_any_other_button_stops_it(dot):
    dot.press("Play")
    expect(dot.readout).to_contain_text("n=3")
    dot.press("Play")
    dot.press("Reset")
    expect(dot.root.locator("[data-play]")).to_have_text("Play")
    dot.root.page.wait_for_timeout(1200)
    expect(dot.readout).to_have_text(START)


def test_where_a_combination_was_not_drawn_the_controls_move_and_say_so(dot):
    dot.control("y").press("ArrowRight")
    moved = agreed(dot)["y"]
    dot.control("n").press("End")
    assert agreed(dot)["n"] == "3"
    assert agreed(dot)["y"] == "0.50" != moved
    expect(dot.remark).to_contain_text("y is now 0.50")


def test_whatever_the_reader_does_the_controls_agree_with_the_readout(dot):
    rng, page = np.random.default_rng(0), dot.root.page
    moves = [
        lambda: dot.control("x").click(position={"x": int(rng.integers(5, 90)), "y": 15}),
        lambda: dot.control("y").press("PageUp"),
        lambda: dot.control("big").click(),
        lambda: dot.control("shape").select_option(index=int(rng.integers(2))),
        lambda: page.get_by_role("button", name=str(rng.choice(["Step 2", "Mirror", "Corner", "New sample"]))).click(),
    ]
    for _ in range(12):
        for move in rng.integers(len(moves), size=3):
            moves[move]()
        agreed(dot)


def test_handles_move_one_slider_or_two(dot, page):
    drag(page, dot.root.locator(".patrec-grip").nth(1), 300, 0)
    assert agreed(dot)["n"] == "3"
    drag(page, dot.root.locator(".patrec-grip").nth(0), -300, -200)
    assert [agreed(dot)[key] for key in "xy"] == ["0.00", "1.00"]


@pytest.mark.parametrize("lost", ["**/frames/**/*.js", "**/frames/**/*.webp"])
def test_a_slider_recovers_after_a_network_drop(dot, page, lost):
    page.route(lost, lambda route: route.abort())
    dot.control("x").press("End")
    expect(dot.remark).to_contain_text("did not load")
    assert agreed(dot)["x"] == "0.50"
    page.unroute(lost)
    dot.control("x").press("End")
    assert agreed(dot)["x"] == "1.00"
    expect(dot.remark).to_be_empty()


def test_on_a_slow_line_no_key_is_lost_and_the_old_picture_fades(dot, page):
    keys = ["Home", "ArrowRight", "ArrowRight"]
    for key in [*keys, "ArrowRight"]:
        dot.control("x").press(key)
        wanted = agreed(dot)
    page.reload()
    held = []
    page.route("**/frames/**/*.webp", lambda route: held.append(route))
    with page.expect_request("**/frames/**/*.webp"):
        dot.control("x").press(keys[0])
    for key in keys[1:]:
        dot.control("x").press(key)
    expect(dot.readout).to_have_css("opacity", "0.45")
    held.pop(0).continue_()
    expect(dot.readout).to_contain_text("x=0.00")
    dot.control("x").press("ArrowRight")
    page.route("**/frames/**/*.webp", lambda route: route.continue_())
    for route in held:
        route.continue_()
    assert agreed(dot) == wanted


def test_what_needs_a_kernel_says_so(page):
    dots = SiteFigure(page.get_by_role("group", name="Dots"))
    dots.press("Three")
    expect(dots.readout).to_have_text("3 dots")
    expect(dots.root.get_by_role("button", name="More")).to_be_disabled()
    note = page.locator(".in-notebook", has_text="To draw in the picture, or to use More")
    assert note.get_by_role("link").all_inner_texts() == ["download the notebook", "how to run it", "Binder", "Colab"]
    text = page.locator("article").inner_text()
    assert "It is easy." in text
    assert re.findall(r"button above|Set-up for|\.check\(", text) == []
    page.get_by_role("link", name="below").click()
    expect(page.locator(":target h2")).to_contain_text("On paper")


def test_a_paper_answer_is_checked(page):
    form = page.locator("form.paper")
    for typed, words in [
        ("3/12", "Correct"),
        ("25%", "looks like a percentage"),
        ("3 / 9", "Not right yet"),
        ("0,25", "decimals with a point"),
        ("<img src=x onerror=fail()>", "Write a number"),
        ("", "Not attempted"),
    ]:
        form.get_by_role("textbox").fill(typed)
        assert form.get_by_role("status").inner_text().strip() == ""
        form.get_by_role("textbox").press("Enter")
        expect(form.get_by_role("status")).to_contain_text(words, use_inner_text=True)


def test_it_works_from_a_folder_on_a_dark_phone(browser, site):
    with reader(browser, PHONE, color_scheme="dark", has_touch=True) as page:
        page.goto((site / "01_sample.html").as_uri())
        dot = SiteFigure(page.get_by_role("group", name="A dot"))
        dot.root.get_by_label("Step 1").tap()
        expect(dot.readout).to_contain_text("x=0.90")
        upper, lower = (window.bounding_box() for window in dot.root.locator(".window").all())
        assert lower["y"] >= upper["y"] + upper["height"]
        assert len(set(dot.root.locator("img").evaluate_all("all => all.map(image => image.src)"))) == 1
        expect(dot.image).to_have_css("filter", "none")
        assert dot.root.evaluate("node => !node.closest('.cell_output')")  # the theme gives those a grey slab


def test_a_setting_that_cannot_be_drawn_fails_the_build(tmp_path):
    figure = 'LiveFigure("Broken", backdrop, lambda axes, n: str(1 / n), {"n": Slider("n", 1, 0, 1)})'
    lesson = lesson_of(tmp_path, new_markdown_cell("# Broken"), new_code_cell(FIGURES), new_code_cell(figure))
    with pytest.raises(CellExecutionError, match=re.escape("Broken cannot be drawn at {'n': 0}")):
        build(tmp_path / "course", [lesson])
