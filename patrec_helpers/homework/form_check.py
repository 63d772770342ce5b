"""In a student's notebook: say how the marker will read each answer, but not whether it is right."""

from collections.abc import Mapping
from typing import Any

from IPython.core.error import UsageError
from IPython.core.getipython import get_ipython
from IPython.display import display

from ..exercises._checker.values import show
from ..exercises._checker.verdict import Status, Verdict
from ..exercises._problems.problem import Form
from .answers import Answer, answer_cells, read

MESSAGES = {
    "unreadable": "Change what is marked ✗, and run this cell again.",
    "not attempted": "Put an answer in place of each `...` that is left, and run this cell again.",
    "readable": "This checks only their form, not whether they are right. Save the notebook before you hand it in.",
}


def expect_answers(code: str, problems: Mapping[int, Mapping[str, Mapping[str, Any]]]) -> None:
    """Make the `%%answers` cells of one sheet run. `problems` has the fields of each part's `Form`."""

    def answers(line: str, cell: str) -> None:
        found = [entry for entry in answer_cells(f"%%answers {line}\n{cell}") if entry[0] == code]
        if not found or not all(number in problems for _, number, _ in found):
            raise UsageError(f"The first line must be “%%answers {code} N”, where N is the number of the problem.")
        for _, number, text in found:
            display(check_form(number, text, {key: Form(**form) for key, form in problems[number].items()}))

    shell: Any = get_ipython()
    shell.register_magic_function(answers, "cell")


def check_form(number: int, text: str, forms: Mapping[str, Form]) -> Verdict:
    answers = read(text, forms)
    faults = {key: answer.fault or wrong_length(answer, forms[key]) for key, answer in answers.items()}
    is_blank = any(answer.value is ... for answer in answers.values())
    status: Status = "unreadable" if any(faults.values()) else "not attempted" if is_blank else "readable"
    details = [
        (key, f"{answer.text}  ✗ {faults[key]}".strip() if faults[key] else show(answer.value))
        for key, answer in answers.items()
    ]
    return Verdict(f"Problem {number}", status, MESSAGES[status], tuple(details))


def wrong_length(answer: Answer, form: Form) -> str:
    """Such a list can be read, and is marked as it stands."""
    if isinstance(answer.value, list) and len(answer.value) != form.length:
        return f"Give {form}, not {len(answer.value)}."
    return ""
