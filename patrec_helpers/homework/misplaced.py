"""Find what a student has written where the marker does not look: in a comment, a statement or a cell of their own."""

from collections.abc import Iterable, Iterator

from .answers import HEADING, KEY, answer_cells, prompt
from .folder import Sheet

# How the two cells above the problems start. Their wording may differ between releases, so it cannot be compared.
OPENINGS = ("# Pattern recognition: homework", "# Run this cell first")


def other_text(sheet: Sheet, cells: Iterable[str]) -> Iterator[str]:
    """Each line that holds more than the sheet's own text and an answer in its place."""
    printed = {line.strip() for problem in sheet.problems for line in problem.statement.splitlines()}
    printed |= set(sheet.headings)
    problems = dict(enumerate(sheet.problems, 1))
    keys = {key for problem in sheet.problems for key in problem.parts}
    for cell in cells:
        if cell.startswith(OPENINGS):
            yield from (line for line in _lines(cell) if (found := KEY.match(line)) and found[1] in keys)
            continue
        yield from (line for line in _lines(HEADING.split(cell)[0]) if line not in printed)
        for _, number, text in answer_cells(cell):
            problem = problems.get(number)
            prompts = {part.key: prompt(part, problem.forms[part.key]) for part in problem.questions} if problem else {}
            for line in _lines(text):
                found = KEY.match(line)
                comment = line.partition("#")[2].strip()
                if not (found and found[1] in prompts and comment in ("", prompts[found[1]])):
                    yield line


def _lines(text: str) -> Iterator[str]:
    return filter(None, map(str.strip, text.splitlines()))
