"""A lesson's slides on paper: a page for each, as the show has it at the clicker's last press."""

from pathlib import Path

from playwright.sync_api import Page

from ..browser import run_all
from ..slides import SLIDE, present, slides

SCREEN = (1366, 768)

# Copies of the slides stand one below the other, so that one call prints them all with the same fonts.
_KEEP = """slide => {
  const copy = Object.assign(document.createElement('div'), {className: 'patrec-show patrec-lesson'});
  copy.style.cssText = `position: relative; break-after: page; width: ${innerWidth}px; height: ${innerHeight}px`;
  copy.append(slide.cloneNode(true), slide.parentNode.querySelector('nav').cloneNode(true));
  copy.querySelectorAll('nav button, .patrec-grip').forEach(node => node.remove());
  slide.querySelectorAll('select').forEach((list, n) => { copy.querySelectorAll('select')[n].value = list.value });
  (window.printed ??= []).push(copy);
}"""
_LAY_OUT = """() => {
  const style = document.createElement('style');
  style.textContent = `html, body { position: static !important; height: auto !important; overflow: visible !important }
    body > :not(div.patrec-show), body > dialog.patrec-show { display: none !important }`;
  document.querySelector('dialog.patrec-show').remove();
  document.body.append(style, ...printed);
}"""


def print_deck(page: Page, path: Path) -> Path:
    run_all(page)
    present(page)
    for _ in slides(page, SCREEN):
        page.locator(SLIDE).evaluate(_KEEP)
    page.evaluate(_LAY_OUT)
    page.emulate_media(media="screen")
    page.pdf(path=path, width=f"{SCREEN[0]}px", height=f"{SCREEN[1]}px", print_background=True)
    return path
