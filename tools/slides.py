"""Go through a lesson's slides with a clicker, and photograph each: python -m tools.slides NOTEBOOK FOLDER"""

import argparse
import io
import shutil
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from textwrap import shorten

from PIL import Image
from playwright.sync_api import Page

from .browser import chromium, command, jupyterlab, run_all

SCREENS = ((1024, 768), (1366, 768), (1920, 1080))
LEAST_TYPE = 0.021  # of the screen's height, for any text: 16 pixels in 768
SLIDE = ".patrec-slide:not([inert])"

_STILL_TO_COME = """.patrec-fragment[inert], :has(> details):not(:has(> [open])),
  .patrec-step:last-child:not([aria-pressed=true])"""
_SETTLED = """slide => slide.dataset.fitted === '' && document.fonts.status === 'loaded'
  && ![...slide.querySelectorAll('.jp-RenderedMarkdown')].some(text => !text.innerHTML)
  && ![...slide.querySelectorAll('.jp-OutputArea-output')].some(output => /^Loading widget/.test(output.innerText))
  && [...slide.querySelectorAll('.patrec-live')].every(box => box.querySelector('[aria-busy=false] img')?.naturalWidth)
"""
_MEASURE = """async slide => {
  for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
  const inside = selector => [...slide.querySelectorAll(selector)].filter(node => node.checkVisibility());
  const texts = inside('p, li, td, pre, h1, h2, h3, .widget-label, .widget-readout, button, .patrec-readout');
  const parts = inside('.jp-RenderedMarkdown, .jp-OutputArea-output, pre, mjx-container[display], .widget-label');
  return {
    title: slide.querySelector('.jp-RenderedMarkdown')?.innerText ?? '',
    least_type: Math.min(...texts.map(node => parseFloat(getComputedStyle(node).fontSize))) / innerHeight,
    hidden: Math.max(slide.scrollHeight - slide.clientHeight, ...parts.map(one => one.scrollWidth - one.clientWidth)),
    filled: slide.firstChild.offsetHeight / slide.clientHeight,
  };
}"""


@dataclass(frozen=True)
class Slide:
    """A slide on one screen: its smallest type and its height, as shares of the screen's, and the pixels cut off."""

    number: int
    screen: tuple[int, int]
    title: str
    least_type: float
    hidden: int
    filled: float

    @property
    def fits(self) -> bool:
        return self.hidden <= 1 and self.least_type >= LEAST_TYPE


def present(page: Page, cell: int = 0) -> None:
    """Start the show at the slide of a cell."""
    page.evaluate("cell => { jupyterapp.shell.currentWidget.content.activeCellIndex = cell }", cell)
    command(page, "patrec:present")
    settle(page)


def settle(page: Page) -> None:
    """Wait until the slide in view has its text and its pictures."""
    page.wait_for_function(f"({_SETTLED})(document.querySelector('{SLIDE}'))")


def place(page: Page) -> tuple[int, int]:
    """The number of the slide in view, and how many there are."""
    number, count = page.locator(".patrec-number").inner_text().split(" / ")
    return int(number), int(count)


def slides(page: Page, screen: tuple[int, int]) -> Iterator[Slide]:
    """From the first slide on, yield each with its fragments and answers in view, and its figure at the last step."""
    page.emulate_media(reduced_motion="reduce")
    page.set_viewport_size({"width": screen[0], "height": screen[1]})
    page.keyboard.press("Home")
    for number in range(1, place(page)[1] + 1):
        settle(page)
        while page.locator(SLIDE).locator(_STILL_TO_COME).count():
            page.keyboard.press("PageDown")
            assert place(page)[0] == number, f"The clicker left slide {number} before it had shown everything."
            settle(page)
        yield Slide(number, screen, **page.locator(SLIDE).evaluate(_MEASURE))
        page.keyboard.press("Shift+PageDown")


def _contact_sheets(shots: Sequence[Image.Image], stem: Path) -> None:
    """Twelve slides to a picture, each 640 pixels wide."""
    width, height = 640, 640 * shots[0].height // shots[0].width
    for first in range(0, len(shots), 12):
        sheet = Image.new("RGB", (3 * (width + 6), 4 * (height + 6)), "gray")
        for n, shot in enumerate(shots[first : first + 12]):
            sheet.paste(shot.resize((width, height)), (n % 3 * (width + 6) + 3, n // 3 * (height + 6) + 3))
        sheet.save(f"{stem}-sheet-{first // 12 + 1}.png")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("notebook", type=Path)
    parser.add_argument("folder", type=Path, help="where the screenshots and their contact sheets go")
    parser.add_argument("--dark", action="store_true", help="use JupyterLab's dark theme")
    parser.add_argument("--width", type=int, choices=dict(SCREENS), default=1024, help="the screen to photograph")
    args = parser.parse_args()
    args.folder.mkdir(parents=True, exist_ok=True)
    stem, shots = args.folder / f"{args.notebook.stem}-{args.width}", []
    with tempfile.TemporaryDirectory() as scratch:
        shutil.copy(args.notebook, scratch)
        with jupyterlab(Path(scratch)) as lab, chromium() as browser, lab.open(browser, args.notebook.name) as page:
            if args.dark:
                command(page, "apputils:change-theme", theme="JupyterLab Dark")
            run_all(page)
            present(page)
            for slide in (slide for screen in SCREENS for slide in slides(page, screen)):
                if slide.screen[0] == args.width:
                    shots.append(Image.open(io.BytesIO(page.screenshot(path=f"{stem}-{slide.number:02}.png"))))
                if not slide.fits:
                    fault = f"type of {slide.least_type * slide.screen[1]:.1f} px, {slide.hidden} px cut off"
                    print(f"Slide {slide.number} is too full at {slide.screen}: {fault}. {shorten(slide.title, 60)}")
    _contact_sheets(shots, stem)
    print(f"{len(shots)} slides are in {args.folder}")


if __name__ == "__main__":
    main()
