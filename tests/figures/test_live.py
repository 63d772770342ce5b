import io
from base64 import b64decode

import ipywidgets
import matplotlib as mpl
import numpy as np
import pytest
from documents import ROOT, python_blocks
from figures.driver import drive
from markupsafe import Markup
from PIL import Image

from patrec_helpers import style
from patrec_helpers.live import Button, Choice, LiveFigure, Picture, Slider, Steps, Toggle


def plain_axes(figure):
    return figure.add_subplot(xlim=(0, 1), ylim=(0, 1))


def make(calls=None, a=0.5):
    def draw(ax, a, n, kind, flag, seed):
        if calls is not None:
            calls.append(a)
        ax.plot([0, a, 1], [n / 100, flag, np.random.default_rng(seed).random()], kind)
        ax.bar([0.5], [a / 2], width=0.1)
        return f"{a} {n} {kind} {flag} {seed}"

    controls = {
        "a": Slider("a", a, 0, 1, 0.1),
        "n": Steps("N", 10, [1, 10, 100]),
        "kind": Choice("kind", "-", ["-", ":"]),
        "flag": Toggle("flag"),
        "seed": Button("New sample"),
    }
    return LiveFigure(
        "A line", plain_axes, draw, controls, ahead=True, presets={"Far": {"a": 1, "n": 100, "flag": True}}
    )


def pixels(png):
    return np.asarray(Image.open(io.BytesIO(png)), dtype=int)


def test_every_kind_of_control_reaches_the_drawing_function():
    def check(text, **values):
        assert text == " ".join(map(str, values.values()))

    drive(make(), check)


def test_a_preset_a_reset_and_a_click_cost_one_redraw_each():
    calls = []
    panel = make(calls).open_panel()
    for label in ("Far", "Reset", "New sample"):
        calls.clear()
        panel.buttons[label].click()
        assert len(calls) == 1


def test_the_browsers_rounding_is_removed_and_not_sent_back():
    figure = make()
    panel = figure.open_panel()
    panel.inputs["a"].value = 0.1 * 3
    assert figure.values["a"] == 0.3
    assert panel.inputs["a"].value == 0.1 * 3 != 0.3


def test_a_typed_number_between_two_steps_goes_to_the_nearer():
    figure = make()
    panel = figure.open_panel()
    panel.inputs["a"].value = 0.27
    assert figure.values["a"] == panel.inputs["a"].value == 0.3


def test_twins_keep_their_own_state_and_two_panels_of_one_figure_agree():
    one, twin = make(), make()
    first, second, other = one.open_panel(), one.open_panel(), twin.open_panel()
    first.inputs["a"].value = 0.9
    assert (second.inputs["a"].value, other.inputs["a"].value) == (0.9, 0.5)
    assert (one.values["a"], twin.values["a"]) == (0.9, 0.5)


def test_a_button_stops_the_play_button():
    panel = LiveFigure("Steps", plain_axes, lambda ax, i: "", {"i": Slider("i", 1, 1, 5, play=True)}).open_panel()
    panel._plays[0].playing = True
    panel.buttons["Reset"].click()
    assert not panel._plays[0].playing


@pytest.mark.parametrize(
    "change",
    [
        lambda ax: ax.figure.colorbar(ax.imshow([[0, 1]], extent=(0, 1, 0, 1), aspect="auto")),
        lambda ax: ax.set_xlim(0, 2),
        lambda ax: ax.set_title("New"),
        lambda ax: ax.figure.text(0.5, 0.5, "Over it all"),
        lambda ax: ax.twinx(),
    ],
)
def test_a_frame_that_changes_the_backdrop_is_shown_whole_and_leaves_no_trace(change):
    def draw(ax, a):
        ax.plot([0, 1], [0, 1])
        if a:
            change(ax)

    figure = LiveFigure("Changing", plain_axes, draw, {"a": Slider("a", 0, 0, 2)})
    start = figure.png()
    for a in (1, 2):
        figure.set(a=a)
        whole = Picture("Whole", lambda page: draw(plain_axes(page), 1))
        assert figure.error is None
        assert np.mean(pixels(figure.png()) != pixels(whole.png())) < 0.02
        assert figure.png() != start
    figure.reset()
    assert figure.png() == start


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"a": 2}, "from 0.0 to 1.0"),
        ({"a": float("nan")}, "from 0.0 to 1.0"),
        ({"a": "0.5"}, "must be a number"),
        ({"a": 0.26}, "Try 0.3"),
        ({"n": 5}, "one of 1, 10, 100"),
        ({"seed": -1}, "0 or more"),
        ({"a": 0.1, "b": 1}, "no control 'b'"),
    ],
)
def test_a_bad_value_is_explained_and_changes_nothing(values, message):
    figure = make()
    before = figure.values
    with pytest.raises(ValueError, match=message):
        figure.set(**values)
    assert figure.values == before


def test_an_error_shows_under_the_picture_as_text_and_the_figure_recovers():
    def draw(ax, a):
        ax.plot([0, 1], [a, a])
        if a == 1:
            raise ZeroDivisionError("<b>oops</b>")
        return "<i>fine</i>"

    figure = LiveFigure("A level", plain_axes, draw, {"a": Slider("a", 0.5, 0, 1, 0.5)})
    panel, start = figure.open_panel(), figure.png()
    panel.inputs["a"].value = 1
    assert "ZeroDivisionError: &lt;b&gt;oops" in figure.readout
    assert figure.png() == Picture("Empty", plain_axes).png()
    figure.reset()
    assert (figure.error, figure.png()) == (None, start)
    assert "&lt;i&gt;fine" in figure.readout


def test_markup_is_kept_in_the_readout_and_dropped_from_the_text():
    table = Markup("<table><tr><td>1</td><td>{}</td></tr></table>").format("x < 2")
    figure = LiveFigure("A table", plain_axes, lambda ax: table, {})
    assert "<td>x &lt; 2</td>" in figure.readout
    assert figure.text == "1 x < 2"


def test_a_frame_equals_the_same_picture_drawn_in_one_go():
    def backdrop(figure):
        ax = plain_axes(figure)
        ax.text(0.3, 0.5, "in front")
        style.points(ax, [[0.4, 0.4], [0.6, 0.6]], [0, 1])
        return ax

    def draw(ax):
        style.area(ax, [0.2, 0.8], 0.2, 0.8, style.EXCESS)
        style.line(ax, [0.3, 0.5], [0.52, 0.52], zorder=4)

    with mpl.rc_context(style.SETTINGS):
        whole = mpl.figure.Figure(figsize=(10, 3.6), dpi=128, layout="constrained")
        draw(backdrop(whole))
        whole.savefig(expected := io.BytesIO())
    frame = pixels(LiveFigure("Layers", backdrop, draw, {}).png())
    assert np.abs(frame - pixels(expected.getvalue())[..., :3]).max() <= 3


def test_a_backdrop_is_drawn_again_only_for_the_controls_that_it_names():
    drawn = []

    def backdrop(figure, title):
        drawn.append(title)
        return plain_axes(figure)

    controls = {"a": Slider("a", 0, 0, 3), "title": Choice("title", "x", "xy")}
    figure = LiveFigure("Titles", backdrop, lambda ax, a, title: "", controls)
    figure.set(a=2)
    figure.set(title="y")
    assert drawn == ["x", "y"]


def test_frames_leave_nothing_behind():
    settings = dict(mpl.rcParams.copy())
    figure = make()
    (ax,) = figure.canvas.figure.axes
    before = len(ax.get_children())
    for a in (0, 0.3, 1):
        figure.set(a=a)
    assert (len(ax.get_children()), ax.containers) == (before, [])
    assert all(mpl.rcParams[key] == settings[key] for key in style.SETTINGS)


def test_closing_a_panel_closes_all_its_widgets():
    made = []
    ipywidgets.Widget.on_widget_constructed(made.append)
    try:
        panel = LiveFigure("Steps", plain_axes, lambda ax, i: "", {"i": Slider("i", 1, 1, 5, play=True)}).open_panel()
    finally:
        ipywidgets.Widget.on_widget_constructed(None)
    panel.close()
    assert len(made) > 10
    assert [widget for widget in made if widget.comm] == []


def test_one_bundle_holds_the_widget_the_picture_and_the_readout():
    figure = make(a=0.2)
    data, metadata = figure._repr_mimebundle_()
    panel = figure.watchers[0].__self__
    assert data["application/vnd.jupyter.widget-view+json"]["model_id"] == panel.box.model_id
    assert b64decode(data["image/png"]) == figure.png()
    assert data["text/plain"] == "A line\n0.2 10 - False 0"
    assert metadata["image/png"]["alt"] == panel.viewer.plan["name"] == "A line"


def test_the_documented_example_works():
    example, *_ = python_blocks((ROOT / "docs/live-figures.md").read_text(encoding="utf-8"))
    *setup, last = example.splitlines()
    exec("\n".join(setup), names := {})

    def check(text, slope):
        assert text.endswith(f"{0.5 + np.tanh(slope / 2) / 2:.2f}.")

    drive(eval(last, names), check)


def stepped():
    controls = {"t": Slider("t", 1, 0, 9), "u": Slider("u", 2, 0, 9), "seed": Button("New")}
    options = {"presets": {"Far": {"t": 8}}, "actions": {"Copy": lambda t, **others: {"u": t}}}
    return LiveFigure("", lambda figure: figure.subplots(), lambda ax, **values: "", controls, **options)


def test_each_step_sets_out_from_the_start_and_has_a_numbered_button():
    figure = stepped().with_steps({"u": 5}, "Far", ("Far", "Copy", "New", "New", {"t": 3}))
    assert figure.values == figure.start
    buttons, reached = figure.open_panel().buttons, []
    for label in "3", "1", "2":
        buttons[label].click()
        reached.append(list(figure.values.values()))
    assert reached == [[3, 8, 2], [1, 5, 0], [8, 2, 0]]


@pytest.mark.parametrize(
    ("step", "message"),
    [
        ("Near", "no button 'Near'. It has New, Copy, Far, Reset"),
        ({"v": 1}, "no control 'v'"),
        ({"t": 10}, "from 0 to 9"),
        ([{"t": 1}], "A step is a dict of values or the label of a button"),
    ],
)
def test_a_step_that_the_figure_cannot_take_is_explained(step, message):
    with pytest.raises(ValueError, match=message):
        stepped().with_steps(step)


def test_setting_a_figure_stops_its_play_button_and_playing_does_not():
    figure = LiveFigure("", lambda figure: figure.subplots(), lambda ax, t: "", {"t": Slider("t", 1, 0, 9, play=True)})
    (play,) = figure.open_panel()._plays
    play.playing = True
    figure.follow(t=2)
    assert play.playing
    figure.set(t=1)
    assert not play.playing
