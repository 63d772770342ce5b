"""A draft of the whole website: every page and every step, but few other frames."""

import json
import re
from html.parser import HTMLParser
from itertools import takewhile
from urllib.parse import unquote, urlsplit

import pytest
from browser.built_site import DESK, PHONE, SiteFigure, reader, served
from lessons import each_lesson
from playwright.sync_api import expect
from steps import _numbers, _value, steps_of

from tools.build_site import build, check_size, size
from tools.refresh_notebooks import LESSONS, read

NOTEBOOK_ONLY = re.compile(
    r"(?i)run (?:the next|this|that|its) cell|run all cells|progress\(ex\)|ex\.(?!name)\w+\.check\("
)


@pytest.fixture(scope="module")
def draft(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("pages") / "course"
    return folder, build(folder, most=0)


@pytest.fixture(scope="module")
def address(draft):
    with served(draft[0]) as address:
        yield address


@pytest.fixture
def phone(browser):
    with reader(browser, PHONE, reduced_motion="reduce") as page:
        yield page


class Tags(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.found = []
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attributes):
        self.found.append((tag, dict(attributes)))


def is_shown(cell):
    return not {"notebook-only", "colab-setup"} & {*cell.metadata.get("tags", [])}


def test_no_internal_link_is_broken_and_nothing_loads_from_elsewhere(draft):
    site, _ = draft
    pages = {path: Tags(path).found for path in site.glob("*.html")}
    ids = {path: {attributes.get("id") for _, attributes in tags} for path, tags in pages.items()}
    assert len(pages) > len(LESSONS)
    for path, tags in pages.items():
        for tag, attributes in tags:
            link = urlsplit(attributes.get("href") or attributes.get("src") or "")
            if link.netloc:
                assert tag == "a", (path.name, link)
                continue
            target = site / unquote(link.path) if link.path else path
            assert target.is_file(), (path.name, link)
            if link.fragment:
                assert unquote(link.fragment) in ids[target], (path.name, link)


@each_lesson
def test_each_step_and_each_named_value_is_planned(draft, lesson):
    site, plans = draft
    cells = read(lesson).cells
    figures = [
        json.loads(tag["data-figure"]) for _, tag in Tags(site / f"{lesson.stem}.html").found if "data-figure" in tag
    ]
    assert sum(len(figure["steps"]) for figure in figures) == sum(len(steps_of(c.source)) for c in cells if is_shown(c))
    for figure, (cell, settings) in zip(figures, plans[lesson.stem], strict=True):
        place, planned = [one.id for one in cells].index(cell), set(map(tuple, settings))
        sides = cells[place + 1 :], cells[place - 1 :: -1]
        words = "\n".join(c.source for side in sides for c in takewhile(lambda c: c.cell_type == "markdown", side))
        named = {round(_value(number), 9) for number in _numbers(re.sub(r"(?m)^\d+\. |\]\(.*?\)|\^\d", "", words))}
        for home in figure["first"]["at"], *figure["steps"]:
            assert tuple(home) in planned
            for slot, dial in enumerate(figure["dials"][:-1]):
                for n, text in enumerate(dial["texts"]):
                    is_named = any(_value(number) in named for number in _numbers(text))
                    if dial["kind"] != "slider" or is_named or n in (0, len(dial["texts"]) - 1):
                        assert (*home[:slot], n, *home[slot + 1 :]) in planned, (cell, dial["label"], text)


@each_lesson
def test_a_page_is_whole_and_works_on_a_phone(phone, address, lesson):
    cells = list(filter(is_shown, read(lesson).cells))
    pictures = sum("image/png" in output.get("data", {}) for cell in cells for output in cell.get("outputs", []))
    checks = sum(cell.source.count(".check(") for cell in cells if cell.cell_type == "code")
    phone.goto(f"{address}/{lesson.stem}.html")
    phone.evaluate("window.MathJax?.startup.promise")
    assert phone.locator("article img[alt]:not([alt=''])").count() == phone.locator(".picture").count() == pictures
    assert phone.locator("details:not([open]) > summary:text-is('Solution')").count() == checks
    assert phone.locator("form.paper, .in-notebook:has-text('have it checked')").count() == checks
    assert phone.locator("details.option").count() == sum(
        len(re.findall(r"<summary>[A-E]\. ", c.source)) for c in cells
    )
    assert (
        phone.request.get(f"{address}/{phone.locator('a[download]').first.get_attribute('href')}").body()
        == lesson.read_bytes()
    )

    for figure in map(SiteFigure, phone.locator(".patrec-live").all()):
        for number, setting in enumerate(figure.data["steps"], start=1):
            button = figure.root.locator(f"[aria-label='Step {number}']")
            button.dispatch_event("click")
            expect(button).to_have_attribute("aria-pressed", "true")
            assert figure.places().items() <= dict(enumerate(setting)).items()

    phone.evaluate("document.querySelectorAll('article details').forEach(details => { details.open = true })")
    text = phone.locator("article").inner_text()
    assert NOTEBOOK_ONLY.findall(text) == []
    assert re.findall(r"\$\$|\\\(|\*\*\w[\w ]*\.\*\*", text) == []
    assert phone.locator("mjx-merror").count() == 0
    assert phone.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    cut_off = "all => all.filter(one => one.scrollWidth > one.clientWidth + 1).map(one => one.textContent)"
    assert phone.locator("div.math").evaluate_all(cut_off) == []
    # A figure's labels are about 1/60 of its width, and should have 9 pixels.
    widths = "all => all.map(one => one.offsetWidth)"
    assert all(width > 540 for width in phone.locator(".picture:not(.fits) .patrec-stage").evaluate_all(widths))


def test_the_menu_and_the_contents_open_on_a_phone(phone, address):
    phone.goto(f"{address}/00_start_here.html")
    phone.locator(".secondary-toggle").click()
    expect(phone.locator("dialog[open]").get_by_role("link", name="Notation, the same")).to_be_visible()
    phone.keyboard.press("Escape")
    phone.locator(".primary-toggle").click()
    phone.locator("dialog[open]").get_by_role("link", name="Data and credits").click()
    expect(phone).to_have_url(f"{address}/data.html")


def test_there_is_one_search_and_it_quotes_prose(browser, address):
    with reader(browser, DESK) as page:
        page.goto(address)
        expect(page.locator(".search-button__button:visible")).to_have_count(1)
        page.locator(".search-button__button:visible").click()
        page.keyboard.type("posterior\n")
        expect(page.locator("#search-results a[href^='06_bayes_thresholds.html']").first).to_be_visible()
        expect(page.locator(".search-summary")).to_contain_text("finished")
        expect(page.locator(".context")).to_have_count(page.locator("#search-results li").count())
        assert re.findall(r"\\|\$|Contents|download the notebook", page.locator("#search-results").inner_text()) == []


def test_a_site_that_is_too_large_is_refused(draft):
    site, _ = draft
    check_size(site, size(site))
    with pytest.raises(SystemExit, match="Lower --frames"):
        check_size(site, size(site) - 1)
