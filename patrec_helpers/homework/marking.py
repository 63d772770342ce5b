"""Match what was handed in with the sheets, and give each part its points."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from ..exercises._checker.paper import ALMOST
from ..exercises._checker.rounding import Fit
from ..exercises._problems.problem import Part, Problem
from .answers import Answer, answer_cells, read
from .folder import Sheet
from .form_check import wrong_length
from .misplaced import other_text
from .submissions import Submission

CODE = re.compile(r'(?:%%answers +|expect_answers\(\\?["\'])([0-9a-f]{16})')
CLOSE = 0.02  # the relative error that rounding too early may well cause


@dataclass(frozen=True)
class Mark:
    """One part's points, which are None if its answer cannot be read, and what to tell the student in Markdown."""

    number: str
    part: Part
    answer: Answer
    points: int | None
    remark: str = ""
    close: bool = False


@dataclass
class Result:
    """`marks` has a list for each problem, or is empty if nothing could be marked. `notes` are for the instructor."""

    sheet: Sheet
    file: str = ""
    marks: list[list[Mark]] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    @property
    def parts(self) -> list[Mark]:
        return [mark for marks in self.marks for mark in marks]

    @property
    def points(self) -> int | None:
        return sum(mark.points or 0 for mark in self.parts) if self.marks else None

    @property
    def status(self) -> str:
        return "check by hand" if self.notes else "marked" if self.marks else "missing"


def mark_all(sheets: list[Sheet], handed_in: Iterable[Submission]) -> tuple[list[Result], list[str]]:
    """A result for every sheet, and a line for each file that belongs to none."""
    by_code = {sheet.code: sheet for sheet in sheets}
    attempts: dict[str, list[Result]] = defaultdict(list)
    strays = []
    for file in handed_in:
        owners = sorted({code for cell in file.cells for code in CODE.findall(cell)} & by_code.keys())
        fault = file.fault
        if len(owners) > 1:
            fault = f"holds cells from the sheets of {' and '.join(by_code[code].student for code in owners)}"
        if not owners:  # a scan or an empty file may still have the sheet's name
            owners = [sheet.code for sheet in sheets if sheet.stem in file.name]
            fault = fault or "is not a sheet of this homework"
        if not owners:
            strays.append(f"{file.name} {fault}.")
        for code in owners:
            sheet = by_code[code]
            attempts[code].append(Result(sheet, notes=[f"{file.name} {fault}."]) if fault else _mark(sheet, file))
    return [_settle(sheet, attempts[sheet.code]) for sheet in sheets], strays


def _settle(sheet: Sheet, attempts: list[Result]) -> Result:
    """Choose no file among several with different answers: one may be another student's copy."""
    notes = [note for attempt in attempts if not attempt.marks for note in attempt.notes]
    marked = [attempt for attempt in attempts if attempt.marks]
    filled = [attempt for attempt in marked if any(mark.answer.text for mark in attempt.parts)] or marked[:1]
    if len({tuple(mark.answer.text for mark in attempt.parts) for attempt in filled}) > 1:
        listed = ", ".join(f"{attempt.file} ({attempt.points} points)" for attempt in filled)
        return Result(sheet, notes=[*notes, f"Different answers are in {listed}. Keep one file, and mark again."])
    result = filled[0] if filled else Result(sheet)
    if len(marked) > 1:
        others = ", ".join(attempt.file for attempt in marked if attempt is not result)
        notes.append(f"The sheet came more than once. The same answers, or none, are in {others}.")
    result.notes += notes
    return result


def _mark(sheet: Sheet, file: Submission) -> Result:
    texts: dict[int, str] = defaultdict(str)
    for code, number, text in (entry for cell in file.cells for entry in answer_cells(cell)):
        texts[number] += text if code == sheet.code else ""
    result = Result(sheet, file.name)
    for number, problem in enumerate(sheet.problems, 1):
        marks = _mark_problem(number, problem, read(texts[number], problem.forms))
        result.marks.append(marks)
        if not texts[number]:
            result.notes.append(f"Problem {number} has no answer cell.")
        else:
            result.notes += [_unread(mark) for mark in marks if mark.points is None]
    blank = [mark.number for mark in result.parts if not (mark.answer.text or mark.answer.fault)]
    if blank and (other := " | ".join(other_text(sheet, file.cells))):
        listed = ", ".join(blank[:5]) + f" and {len(blank) - 5} more" * (len(blank) > 5)
        result.notes.append(f"Left blank: {listed}. Look for answers in the other text: “{other[:120]}”.")
    elif not any(mark.answer.text for mark in result.parts):
        result.notes.append("No answer is filled in. The notebook may not have been saved.")
    return result


def _unread(mark: Mark) -> str:
    if not mark.answer.text:
        return f"{mark.number} has lost its line “{mark.part.key} = …”."
    return f"{mark.number} cannot be read: “{mark.answer.text[:60]}”."


def _mark_problem(number: int, problem: Problem, answers: dict[str, Answer]) -> list[Mark]:
    values = {key: answer.value for key, answer in answers.items()}
    overall = problem.judge(values).mistake
    verdicts = {key: problem.judge_part(key, value) for key, value in values.items()}
    if overall in [verdict.mistake for verdict in verdicts.values()]:
        overall = None
    marks = []
    for place, (part, right) in enumerate(zip(problem.questions, problem.answer, strict=True), 1):
        answer, verdict = answers[part.key], verdicts[part.key]
        close = verdict.status == "almost"
        remark = answer.fault or (verdict.message if close else verdict.mistake)
        if verdict.status == "wrong" and not part.choices and _is_close(answer.value, right):
            close, remark = True, remark or ALMOST[Fit.LAST_DIGITS_OFF]
        if verdict.status == "wrong" and not remark:  # a mistake may show only in several parts together
            remark, overall = wrong_length(answer, problem.forms[part.key]) or overall, None
        points = None if answer.fault else part.earned(verdict)
        marks.append(Mark(f"{number}.{place}", part, answer, points, remark or "", close))
    return marks


def _is_close(value: Any, right: Any) -> bool:
    return np.shape(value) == np.shape(right) and np.allclose(value, right, rtol=CLOSE, atol=0)
