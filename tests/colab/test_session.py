"""One kernel, which is spoken to as Colab does, and its figures in a browser."""

import subprocess
from base64 import b64encode
from pathlib import Path
from queue import Empty

import pytest
from jupyter_client.manager import run_kernel
from playwright.sync_api import expect

from patrec_helpers.lab.workspace import SETUP_TAG
from tools.browser import Figure, chromium
from tools.refresh_notebooks import LESSONS, WIDGET_VIEW, read

FIGURE = """
from patrec_helpers.live import *

def halves(figure):
    figure.set_layout_engine("none")
    return [figure.add_axes((left, 0, 0.5, 1), xlim=(0, 100), ylim=(0, 10)) for left in (0, 0.5)]

def draw(axes, t, n, kind, flag, ink, seed):
    axes[0].plot([t, t], [0, 10])
    handle(axes[0], x="t")
    pad(axes[1], "ink", "black")
    return f"t={t:g} n={n} {kind} {flag} seed={seed} strokes={len(ink)}"

controls = {
    "t": Slider("threshold", 50, 0, 100, 0.5), "n": Steps("N", 10, [1, 10, 100]), "kind": Choice("kind", "a", "ab"),
    "flag": Toggle("flag", False), "seed": Button("New"), "ink": Pen("Draw", (), lambda path, ink, **_: (*ink, path)),
}
figure = LiveFigure("Lines", halves, draw, controls, ahead=True, presets={"Far": {"t": 90, "n": 1}})
figure = figure.with_steps({"t": 10}, {"t": 20, "n": 100})
figure
"""


class Host:
    """It runs cells, keeps each widget's state, and carries messages between the kernel and a page."""

    def __init__(self, client):
        self.client, self.widgets, self.for_the_page, self.errors = client, {}, [], []

    def run(self, code, cell="any"):
        """Return the contents of the cell's outputs."""
        asked = self.send("execute_request", {"code": code, "silent": False}, {"colab": {"cell_id": cell}})
        outputs = []
        while True:
            message = self.receive(timeout=300)
            if message["parent_header"].get("msg_id") != asked:
                continue
            assert message["msg_type"] != "error", "\n".join(message["content"]["traceback"])
            if message["msg_type"] in ("stream", "display_data", "execute_result"):
                outputs.append(message["content"])
            elif message["content"].get("execution_state") == "idle":
                return outputs

    def value(self, expression):
        return "".join(output["text"] for output in self.run(f"print({expression}, end='')"))

    def send(self, kind, content, metadata=None):
        message = self.client.session.msg(kind, content, metadata=metadata)
        self.client.shell_channel.send(message)
        return message["header"]["msg_id"]

    def receive(self, timeout):
        message = self.client.get_iopub_msg(timeout=timeout)
        if message["msg_type"] == "error" or message["content"].get("name") == "stderr":
            self.errors.append(message["content"])
        comm, data = message["content"].get("comm_id"), message["content"].get("data")
        buffers = [b64encode(buffer).decode() for buffer in message["buffers"]]
        if message["msg_type"] == "comm_open":
            self.widgets[comm] = {"state": data["state"], "paths": data["buffer_paths"], "buffers": buffers}
        elif message["msg_type"] == "comm_close":
            del self.widgets[comm]
        elif message["msg_type"] == "comm_msg":
            self.widgets[comm]["state"] |= data.get("state", {})
            self.for_the_page.append({"id": comm, "data": data, "buffers": buffers})
        return message

    def news(self):
        try:
            while True:
                self.receive(timeout=0)
        except Empty:
            news, self.for_the_page = self.for_the_page, []
            return news


@pytest.fixture
def setup(fork):
    cells = read(fork / "notebooks" / LESSONS[0].name).cells
    return next(cell.source for cell in cells if SETUP_TAG in cell.metadata.get("tags", []))


@pytest.fixture
def host(colab_kernel):
    with run_kernel(kernel_name="python3") as client:
        yield Host(client)


@pytest.fixture
def show(host, setup, environment, tmp_path):
    """Run a cell and show its figure in a page of its own, as Colab does in a frame."""
    modules = environment / "node_modules"
    bundle = [modules / ".bin/esbuild", Path(__file__).with_name("manager.js"), "--bundle", f"--outdir={tmp_path}"]
    subprocess.run(["env", f"NODE_PATH={modules}", *bundle, "--log-level=error"], check=True)
    (anywidget,) = environment.glob("share/jupyter/nbextensions/anywidget/index.js")
    (tmp_path / "frame.html").write_text("<!doctype html><link rel=stylesheet href=manager.css>", encoding="utf-8")
    host.run(setup)
    host.errors.clear()  # pip may have warned

    def show(code):
        (output,) = host.run(code)
        assert "custom_widget_manager" in output["metadata"][WIDGET_VIEW]["colab"], "Colab would not load anywidget."
        host.news()
        page.goto((tmp_path / "frame.html").as_uri())
        for script in (tmp_path / "manager.js", anywidget):
            page.add_script_tag(path=script)
        page.evaluate("id => showWidget(id)", output["data"][WIDGET_VIEW]["model_id"])
        return Figure(page, within=page.locator("body"))

    with chromium() as browser:
        page = browser.new_page(viewport={"width": 1100, "height": 720})
        page.on("pageerror", lambda error: host.errors.append(error.stack))
        page.expose_function("stateOf", lambda comm: host.widgets[comm])
        page.expose_function("toKernel", lambda comm, data: host.send("comm_msg", {"comm_id": comm, "data": data}))
        page.expose_function("fromKernel", lambda: host.news())
        expect.set_options(timeout=30_000)
        yield show
        page.close()
    assert host.errors == []


def test_the_set_up_replaces_no_package_and_can_run_twice(host, setup, environment):
    def installed():
        return subprocess.run([environment / "bin/pip", "freeze"], check=True, capture_output=True).stdout

    before = installed()
    host.run(setup)
    assert installed() == before
    assert host.run(setup) == []
    assert len(host.run(FIGURE)) == 1


def test_a_students_file_is_read_although_colabs_chardet_is_too_old(host, setup):
    Path("mine.csv").write_text("label;score\nbénin;0,25\nmalin;0,75\n", encoding="cp1252")
    assert host.value("__import__('chardet').__version__").startswith("5.")
    host.run(f"{setup}\nfrom patrec_helpers.own_data import records")
    assert host.value("records('label', 'score', data='mine.csv', positive='bénin').y.astype(int).tolist()") == "[1, 0]"


def test_running_a_cell_again_releases_its_old_figure_and_no_other(host, setup):
    host.run(setup)
    counts = []
    for cell in "aab":
        host.run(FIGURE, cell)
        counts.append(len(host.widgets))
    assert counts[0] > 0
    assert counts[1:] == [counts[0], 2 * counts[0]]


def test_every_kind_of_control_moves_the_figure(show, host):
    figure = show(FIGURE)

    def says(text):
        expect(figure.readout).to_contain_text(text)
        expect(figure.box.locator("[aria-busy=true]")).to_have_count(0)

    says("t=50 n=10 a False seed=0 strokes=0")
    first = figure.picture()
    figure.slider.press("ArrowRight")
    says("t=50.5 ")
    figure.drag(0.2525, 0.35)
    says("t=70 ")
    assert figure.picture() != first
    figure.box.locator(Figure.SLIDER).nth(1).press("ArrowRight")
    figure.box.locator("select").select_option("b")
    figure.box.locator("[type=checkbox]").check()
    figure.button("New").click()
    figure.drag(0.6, 0.9)
    says("t=70 n=100 b True seed=1 strokes=1")
    figure.button("Far").click()
    says("t=90 n=1 ")
    figure.button("2").click()
    says("t=20 n=100 ")
    assert host.value("figure.text").startswith("t=20 n=100 ")
    host.run("figure.set(t=33);")
    says("t=33 ")
    figure.button("Reset").click()
    says("t=50 n=10 a False seed=0 strokes=0")


def test_a_slider_over_listed_steps_starts_and_moves_on_them(show, host):
    """With ten steps, this slider's own arithmetic gives places that are not whole numbers."""
    figure = show(FIGURE.replace("10, [1, 10, 100]", "7, [*range(1, 10), 100]"))
    steps = figure.box.locator(".patrec-control-1")
    for n in range(7, 0, -1):
        expect(figure.readout).to_contain_text(f"n={n} ")
        expect(steps.locator(".widget-readout")).to_have_text(str(n))
        assert host.value("figure.values['n']") == str(n)
        steps.locator(Figure.SLIDER).press("ArrowLeft")


def test_a_lessons_figure_answers(show):
    figure = show("from patrec_helpers.figures import bayes\nbayes.error_area()")
    figure.move()


def test_the_play_button_moves_its_slider(show):
    figure = show("from patrec_helpers.figures import roc\nroc.step_through()")
    figure.play.click()
    expect(figure.readout).to_contain_text("FPR = 0/4 = 0.00 and TPR = 0/6")
