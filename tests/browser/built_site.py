"""Serve a built website from a sub-folder, as GitHub Pages does, and handle one of its figures."""

import functools
import json
import threading
from contextlib import contextmanager
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from playwright.sync_api import expect

PHONE, DESK = {"width": 390, "height": 844}, {"width": 1280, "height": 900}


@contextmanager
def served(site):
    handler = functools.partial(SimpleHTTPRequestHandler, directory=site.parent)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/{site.name}"
        server.shutdown()


@contextmanager
def reader(browser, viewport, **options):
    """A page on which no script may fail."""
    with browser.new_page(viewport=viewport, **options) as page:
        errors = []
        page.on("pageerror", lambda error: errors.append(error))
        yield page
        assert errors == []


class SiteFigure:
    def __init__(self, root):
        self.root, self.data = root, json.loads(root.get_attribute("data-figure"))
        self.readout, self.remark = root.locator(".patrec-readout"), root.locator(".remark")
        self.image = root.locator("img").first

    def control(self, label):
        return self.root.get_by_label(label, exact=True)

    def press(self, label):
        self.root.get_by_role("button", name=label, exact=True).click()
        self.settle()

    def settle(self):
        expect(self.root).not_to_have_attribute("aria-busy", "true")

    def places(self):
        """Where the visible controls stand, by slot."""
        read = "all => all.map(one => [+one.dataset.slot, +(one.type === 'checkbox' ? one.checked : one.value)])"
        return dict(self.root.locator("[data-slot]").evaluate_all(read))
