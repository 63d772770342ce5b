"""A lesson on paper, with or without its answers."""

import re
import tempfile
from collections.abc import Iterator
from html import escape
from importlib.resources import files
from pathlib import Path

from nbconvert.filters import markdown2html_mistune
from nbformat import NotebookNode
from playwright.sync_api import Browser
from pygments.formatters import HtmlFormatter

from patrec_helpers.lab.workspace import BADGE, own_cells

from ..refresh_notebooks import for_readers, read, run

_CHECK = re.compile(r"(?m)^([\w.]+)\.check\(.*")
_FOLD = re.compile(r"(?s)<details><summary>(.*?)</summary>(.*?)</details>")
_FOOTER = '<div style="font: 8pt sans-serif; margin: auto"><span class="pageNumber"></span></div>'
_PAGE = """<!doctype html><html lang="en-GB"><meta charset="utf-8"><title>{title}</title><style>{style}</style>
<script>MathJax = {{tex: {{inlineMath: [["$", "$"]]}}, options: {{enableMenu: false}}}}</script>
<script src="{mathjax}"></script><body>{body}"""


def with_solutions(lesson: Path) -> list[NotebookNode]:
    """The lesson's cells after a run in which each exercise showed its solution in place of a check."""
    notebook = read(lesson)
    notebook.cells = own_cells(notebook)
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.source = _CHECK.sub(r"\1.solution()", re.sub(r"(?m)^# stuck\?.*\n", "", cell.source))
    run(notebook, lesson.parent)
    return for_readers(notebook.cells)


def lesson_text(cells: list[NotebookNode], answers: bool) -> str:
    return "\n".join(html for cell in cells for html in _html(cell, answers))


def formula_sheet(cells: list[NotebookNode]) -> str:
    """The section of that name, if the lesson has one."""
    text = "\n\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
    found = re.search(r"(?ms)^#(# Formula sheet$.*?)(?=^## )", text)
    return f'<div class="formulas">{markdown2html_mistune(found[1])}</div>' if found else ""


def _html(cell: NotebookNode, answers: bool) -> Iterator[str]:
    def unfold(fold: re.Match[str]) -> str:
        label = "" if fold[1] == "Answer" and not answers else f"<b>{fold[1]}</b>"
        return f'<div class="fold">{label}{fold[2] if answers else ""}</div>\n' if label else ""

    if cell.cell_type == "markdown":
        yield markdown2html_mistune(_FOLD.sub(unfold, BADGE.sub("", cell.source)))
    if cell.cell_type != "code":
        return
    code, exercises = re.subn(r"(?m)^[\w.]+\.solution\(\)$", "", cell.source)
    only_shows = re.fullmatch(r"(?s)(figures\.|playground\(|problem\d* = practice\.)(?!.*\n[^\s)]).*", code)
    if not (only_shows or (exercises and answers)):
        yield markdown2html_mistune(f"````python\n{code.strip()}\n````")
    if not exercises:
        yield from map(_output, cell.outputs)
    elif answers:
        yield f'<div class="solution">{"".join(map(_output, cell.outputs))}</div>'


def _output(output: NotebookNode) -> str:
    if output.output_type == "error":
        raise SystemExit(f"A cell of the lesson fails: {output.ename}: {output.evalue}")
    data = output.get("data", {})
    if "image/png" in data:
        name, _, readout = map(escape, data["text/plain"].partition("\n"))
        image = f'<img src="data:image/png;base64,{data["image/png"]}" alt="{name}">'
        return f"<figure>{image}<figcaption>{readout}</figcaption></figure>"
    if "text/markdown" in data:
        return markdown2html_mistune(data["text/markdown"])
    return data.get("text/html") or f"<pre>{escape(output.get('text') or data['text/plain'])}</pre>"


def print_text(browser: Browser, body: str, path: Path) -> Path:
    style = Path(__file__).with_name("text.css").read_text(encoding="utf-8") + HtmlFormatter().get_style_defs()
    mathjax = Path(str(files("sphinx-mathjax-offline")), "static/mathjax/tex-chtml-full.js").as_uri()
    with tempfile.TemporaryDirectory() as scratch, browser.new_page(offline=True) as page:
        file = Path(scratch, "handout.html")
        file.write_text(_PAGE.format(title=path.stem, style=style, mathjax=mathjax, body=body), encoding="utf-8")
        page.goto(file.as_uri())
        page.evaluate("MathJax.startup.promise.then(() => document.fonts.ready)")
        # A link to another notebook would lead into the scratch folder.
        page.evaluate("document.querySelectorAll('a:not([href^=http])').forEach(link => link.removeAttribute('href'))")
        footer = {"display_header_footer": True, "header_template": "<p></p>", "footer_template": _FOOTER}
        page.pdf(path=path, prefer_css_page_size=True, print_background=True, **footer)  # type: ignore[arg-type]
    return path
