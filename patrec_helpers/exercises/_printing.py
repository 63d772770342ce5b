"""Problems as pages to print, which need no network. A title is plain text, and an opening is HTML."""

from collections.abc import Iterable, Sequence
from html import escape

from ._checker.verdict import to_html
from ._problems.problem import Problem, in_points

# Three digits pass too, but a student who carries three into the next part often loses that part.
FOUR_DIGITS = "Give whole numbers exactly, and others to four significant digits. Keep at least four while you work."

STYLE = """
@page { margin: 16mm }
body { font: 11pt/1.4 Georgia, serif; color: black; background: white; max-width: 175mm; margin: auto }
h1 { font-size: 16pt }
h2 { font-size: 13pt; border-top: 1px solid; padding-top: 0.5em }
h2 span { float: right; font-size: 11pt; font-weight: normal }
li { margin: 0.2em 0 }
ul { list-style: none; columns: 2; padding: 0 }
ul li { margin: 0; break-inside: avoid }
h3 { font-size: 11pt; margin-bottom: 0 }
section { break-inside: avoid }
table { border-collapse: collapse; margin: 0.6em 0; font: 10pt/1.3 sans-serif }
th, td { border: 1px solid #888; padding: 0.15em 0.5em }
td p { margin: 0 }
code { overflow-wrap: anywhere }
.working { height: 45mm }
"""


def sheet(title: str, opening: str, problems: Sequence[Problem]) -> str:
    sections = [
        question(number, problem) + '<div class="working"></div>' * any(not part.choices for part in problem.questions)
        for number, problem in enumerate(problems, 1)
    ]
    return page(title, f"{opening}</p><p>{_total(problems)} {FOUR_DIGITS}", sections)


def key(title: str, opening: str, problems: Sequence[Problem]) -> str:
    sections = [
        f"{question(number, problem)}<h3>Solution</h3>{to_html(problem.reasoning)}"
        for number, problem in enumerate(problems, 1)
    ]
    return page(title, f"{opening}</p><p>{_total(problems)}", sections)


def question(number: int, problem: Problem) -> str:
    heading = f"<h2>Problem {number}. {escape(problem.title)} <span>{in_points(problem.points)}</span></h2>"
    return heading + str(to_html(problem.statement)).replace(" = ", "&nbsp;=&nbsp;")


def page(title: str, opening: str, sections: Iterable[str]) -> str:
    title = f"Pattern recognition: {escape(title)}"
    body = "".join(f"<section>{section}</section>\n" for section in sections)
    return (
        f'<!doctype html>\n<html lang="en-GB"><head><meta charset="utf-8"><title>{title}</title>'
        f"<style>{STYLE}</style></head>\n<body><h1>{title}</h1><p>{opening}</p>\n{body}</body></html>\n"
    )


def _total(problems: Sequence[Problem]) -> str:
    return f"Total: {in_points(sum(problem.points for problem in problems))}."
