"""Real JupyterLab in real Chromium, for the browser tests, the slider benchmark and screenshots."""

import os
import secrets
import shutil
import socket
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from nbformat import from_dict
from nbformat.v4 import new_code_cell, new_notebook
from playwright.sync_api import Browser, Locator, Page, expect, sync_playwright

from patrec_helpers.lab.cli import lab_command

from .refresh_notebooks import METADATA, WIDGET_VIEW, write

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
_QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
_FOR_TESTS = ["--LabApp.extension_manager=readonly", "--JupyterNotebookApp.expose_app_in_browser=True"]


@contextmanager
def chromium() -> Iterator[Browser]:
    if CHROMIUM is None:
        raise SystemExit("This needs Chromium, and there is no `chromium` on PATH.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=_QUIET)


@dataclass
class Lab:
    """Where a running JupyterLab listens, what it serves, and where it keeps its user's settings."""

    folder: Path
    settings: Path
    port: int
    token: str
    server: subprocess.Popen

    def visit(self, browser: Browser, notebook: str, notebook7: bool = False) -> Page:
        """Show a notebook at 1280 × 720 with its kernel ready, in JupyterLab or in Jupyter Notebook 7."""
        shutil.rmtree(self.settings, ignore_errors=True)  # JupyterLab would remember that it was presenting
        page = browser.new_page(viewport={"width": 1280, "height": 720})
        page.set_default_timeout(90_000)
        app = "notebooks" if notebook7 else f"lab/workspaces/{secrets.token_hex(4)}/tree"
        page.goto(f"http://127.0.0.1:{self.port}/{app}/{notebook}?token={self.token}")
        session = "window.jupyterapp?.shell.currentWidget?.sessionContext"
        page.wait_for_function(f"{session}?.session?.kernel?.status === 'idle'")
        page.wait_for_selector("#jupyterlab-splash", state="detached")
        return page

    @contextmanager
    def open(self, browser: Browser, notebook: str, notebook7: bool = False) -> Iterator[Page]:
        """Visit a notebook, and stop its kernel afterwards."""
        page = self.visit(browser, notebook, notebook7)
        try:
            yield page
        finally:
            page.evaluate("jupyterapp.serviceManager.sessions.shutdownAll()")
            page.close()

    @contextmanager
    def run(self, browser: Browser, *cells: str, notebook7: bool = False) -> Iterator[Page]:
        """Open a new notebook of these code cells, and run it."""
        notebook = new_notebook(cells=list(map(new_code_cell, cells)), metadata=from_dict(METADATA))
        write(notebook, self.folder / "scratch.ipynb")
        with self.open(browser, "scratch.ipynb", notebook7) as page:
            run_all(page)
            yield page


@contextmanager
def jupyterlab(folder: Path, again: Lab | None = None) -> Iterator[Lab]:
    """Serve `folder` as `patrec` does, for a user with no settings of their own; or `again` at a former address."""
    with socket.socket() as spare:
        spare.bind(("127.0.0.1", 0))
        port, token = (again.port, again.token) if again else (spare.getsockname()[1], secrets.token_hex(16))
    options = ["--no-browser", "--allow-root", "--expose-app-in-browser", "--ip=127.0.0.1", f"--port={port}"]
    with tempfile.TemporaryDirectory() as home, open(Path(home, "log"), "w+", encoding="utf-8") as log:
        names = "JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTERLAB_SETTINGS_DIR", "IPYTHONDIR"
        folders = {name: str(Path(home, name)) for name in names}
        server = subprocess.Popen(
            lab_command(folder, *options, *_FOR_TESTS),
            env=os.environ | folders | {"JUPYTERLAB_WORKSPACES_DIR": str(folder / ".tabs"), "JUPYTER_TOKEN": token},
            stdout=log,
            stderr=log,
        )
        lab = Lab(folder, Path(folders["JUPYTERLAB_SETTINGS_DIR"]), port, token, server)
        try:
            deadline = time.monotonic() + 90
            while not _listening(lab.port):
                if server.poll() is not None or time.monotonic() > deadline:
                    log.seek(0)
                    raise RuntimeError(f"JupyterLab did not start:\n{log.read()}")
                time.sleep(0.1)
            yield lab
        finally:
            server.terminate()
            server.wait(60)


def _listening(port: int) -> bool:
    with socket.socket() as caller:
        return caller.connect_ex(("127.0.0.1", port)) == 0


def command(page: Page, name: str, **arguments: Any) -> None:
    """Run one of JupyterLab's commands, as its menus do, and wait for it."""
    page.evaluate("async ([name, args]) => { await jupyterapp.commands.execute(name, args) }", [name, arguments])


def in_front(page: Page) -> Locator:
    """The notebook whose tab is chosen."""
    chosen = page.wait_for_function(
        "window.jupyterapp?.shell.currentWidget?.context && jupyterapp.shell.currentWidget.id"
    )
    return page.locator(f"[id='{chosen.json_value()}']")


def evaluate(page: Page, expression: str) -> str:
    """What a Python expression gives in the notebook's kernel, as it prints."""
    return page.evaluate(
        """async code => {
            const kernel = jupyterapp.shell.currentWidget.sessionContext.session.kernel;
            const request = kernel.requestExecute({code: `print((${code}), end="")`, store_history: false});
            let text = "";
            request.onIOPub = ({content}) => { text += content.text ?? content.evalue ?? "" };
            await request.done;
            return text;
        }""",
        expression,
    )


def run_all(page: Page) -> None:
    """Run every cell, and wait until each live figure has its picture."""
    command(page, "notebook:run-all-cells")
    page.wait_for_function(
        """view => jupyterapp.shell.currentWidget.content.widgets.every(({model, node}) =>
            !Array.from({length: model.outputs?.length ?? 0}, (_, index) => model.outputs.get(index))
                .some(output => output.data[view])
            || node.querySelector('.widget-slider, .widget-button')
        """
        f"&& [...node.querySelectorAll('{Figure.BOX}')].every({Figure.HAS_PICTURE}))",
        arg=WIDGET_VIEW,
    )


class Figure:
    """A page's first live figure that has a slider. The tests and tools know a figure's HTML only through this."""

    BOX, READOUT, SLIDER = ".patrec-live", ".patrec-readout", ".noUi-handle"
    HAS_PICTURE = "box => box.querySelector('img')?.naturalWidth"
    PIXELS = "async image => (await fetch(image.src)).text()"

    def __init__(self, page: Page, within: Locator | None = None) -> None:
        self.box = (within or in_front(page)).locator(f"{self.BOX}:has({self.SLIDER})").first
        self.readout = self.box.locator(self.READOUT)
        self.slider = self.box.locator(self.SLIDER).first
        self.play = self.box.locator(".widget-play button").first
        self.image = self.box.locator("img")

    def button(self, label: str) -> Locator:
        return self.box.locator("button", has_text=label)

    def name(self) -> str | None:
        """What a screen reader calls the picture."""
        return self.image.get_attribute("alt")

    def picture(self) -> str:
        """Something that differs whenever the picture does."""
        return self.image.evaluate(self.PIXELS)

    def count_pictures(self) -> Callable[[], int]:
        """Return a function that says how many pictures have been shown since now."""
        self.image.evaluate("""image => {
            image.shown = 0;
            new MutationObserver(seen => { image.shown += seen.length }).observe(image, {attributeFilter: ['src']});
        }""")
        return lambda: self.image.evaluate("image => image.shown")

    def wait_for_frames(self, count: int) -> None:
        """Wait until the page keeps so many frames."""
        self.box.page.wait_for_function("count => patrec.kept.size >= count", arg=count)

    def drag(self, start: float, end: float) -> None:
        """Drag across the middle of the picture, between two shares of its width."""
        self.image.scroll_into_view_if_needed()
        mouse, box = self.box.page.mouse, self.image.bounding_box()
        assert box, "The picture is not shown."
        mouse.move(box["x"] + start * box["width"], height := box["y"] + box["height"] / 2)
        mouse.down()
        mouse.move(box["x"] + end * box["width"], height, steps=12)
        mouse.up()

    def move(self) -> None:
        """Send the first slider to its further end, and wait for a new readout and picture."""
        expect(self.readout).not_to_be_empty()
        picture, text = self.picture(), self.readout.text_content() or ""
        low, now, high = (float(self.slider.get_attribute(f"aria-value{end}") or "") for end in ("min", "now", "max"))
        self.slider.press("End" if now - low < high - now else "Home")
        expect(self.readout).not_to_have_text(text)
        expect(self.box.locator("[aria-busy=true]")).to_have_count(0)
        assert self.picture() != picture, "The readout changed, but the picture did not."
