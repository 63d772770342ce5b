"""The numbers that a "Try this" step quotes, and those that its figure shows there."""

import re

import pytest
from figures.seeing import record_frames, see

from patrec_helpers.live import LiveFigure
from patrec_helpers.live.controls import Listed

NUMBER = re.compile(r"(?P<before>\b[Ff]rom [€$]*)?(?<![\w.])(?P<digits>-?\d+(?:,\d{3})*(?:\.\d+)?)(?P<percent>\\?%)?")
# Numbers that name something rather than measure it: "class 1", "lesson 04", "1-NN", a subscript, a link's address.
NAME = re.compile(
    r"\b(class(es)?|lessons?|sections?|steps?|exercises?|decides?|records?) \d+(\.\d+)?( (and|or) \d+\b(?![.,]\d|%))?"
    r"|\b\d+-(NN|D)\b|[_^](\d|\{[^}]*\})|\\mid \d|\]\([^)]*\)",
    re.IGNORECASE,
)


def steps_of(markdown):
    """The items of the numbered list under "Try this"."""
    return re.findall(r"^\d+\. (.*(?:\n +.*)*)", markdown.partition("**Try this**")[2], re.MULTILINE)


def _numbers(text):
    return NUMBER.finditer(text.replace("−", "-").replace("{,}", ","))


def _value(number):
    return float(number["digits"].replace(",", "")) / (100 if number["percent"] else 1)


def unsupported(step, here, earlier):
    """The numbers of a step that the text `here` lacks, up to rounding. One after "from" may be in `earlier`."""
    missing = []
    for number in _numbers(NAME.sub(" ", step)):
        unit = 10.0 ** -(len(number["digits"].partition(".")[2]) + 2 * bool(number["percent"]))
        slack = 0.5001 * unit if unit < 1 else 0  # a whole number is a count or a setting, and is exact
        shown = _numbers(f"{here} {earlier}" if number["before"] else here)
        if not any(abs(_value(one) - _value(number)) <= slack for one in shown):
            missing.append(number["digits"])
    return missing


def shown_at_steps(results):
    """For each live figure among a kernel's `results`, all that it writes at its start and at each of its steps."""
    with pytest.MonkeyPatch.context() as patch:
        record_frames(patch)
        return {
            count: [_written(figure, setting) for setting in (figure.start, *figure.steps)]
            for count, figure in results.items()
            if isinstance(figure, LiveFigure)
        }


def _written(figure, setting):
    figure.watchers.clear()
    figure.set(**setting)
    figure._drawn = None  # it may have been drawn before frames were recorded
    assert figure.error is None, figure.text
    controls = [one.text(setting[key]) for key, one in figure.controls.items() if isinstance(one, Listed)]
    views = see(figure).views
    labels = [mark.text for view in views for mark in view.marks("text")]
    return " | ".join([figure.text, *controls, *labels, *(view.ax.get_title() for view in views)])
