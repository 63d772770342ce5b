"""A lesson's notebook, run and turned into the notebook from which Sphinx makes its page."""

import ast
import base64
import io
import re
import shutil
from collections.abc import Iterator
from itertools import takewhile
from pathlib import Path
from typing import Any

from IPython.core.inputtransformer2 import TransformerManager
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell
from PIL import Image

from patrec_helpers.exercises._problems.problem import PRECISION
from patrec_helpers.lab.workspace import own_cells

from ..refresh_notebooks import for_readers, read, run, write
from .kernel import NOTEBOOK, PLANNED, note
from .pictures import Album, still

ROOT = Path(__file__).parents[2]
_BADGE = re.compile(r"\[!\[Open in (\w+)\]\([^)]*\)\]\(([^)]*)\)", re.IGNORECASE)
_CHECK = re.compile(r"(?mi)^(.*\.check\(.*|#.*stuck\?.*)$")
_ONLY_SHOWS = re.compile(r"(\w+ = )?(figures\.\w+|playground|practice\.\w+|\w+\.with_steps)\(")
# Such an instruction is often one sentence of a paragraph that the site needs.
_CELL, _REST = r"\s+(?:the\s+next|the|its|that|this)\s+cell\s+", r"(?:again|after)(?:[^.`]|`[^`]*`)*"
_REWORDINGS = {
    rf"\s*Run{_CELL}{_REST}\.|[;,](?:\s+so|\s+and)?\s+run{_CELL}{_REST}": "",
    rf"[^.\n]*\brun{_CELL}{_REST}\.": "",
    rf"Run{_CELL}to\s+see": "The next figure shows",
    r"Change\s+the\s+seed": "In the notebook, change the seed",
}
_OPTION = re.compile(r"<details><summary>([A-E])\. (.*?)</summary>(?=\s*\*\*(Right|Not right)\.)")
_HOW_TO_ANSWER = re.compile(rf"(?m)^Write your answer as `.*?(?={re.escape(PRECISION)}|$)")


def stage(lesson: Path, source: Path, site: Path, frames: int, most: int | None) -> list[Any]:
    """Write the page's notebook into `source` and its files into `site`. Return each figure's cell id and plan."""
    notebook = read(lesson)
    shutil.copy(lesson, site / "notebooks")
    cells = [cell for cell in own_cells(notebook) if cell.source.strip()]
    words = [_around(cells, place) for place, cell in enumerate(cells) if cell.cell_type == "code"]
    setup = (
        f"import sys; sys.path.append({str(ROOT)!r}); from tools.site.kernel import install\n"
        f"install({str(site)!r}, {lesson.stem!r}, {frames}, {most}, {words!r})"
    )
    notebook.cells = [new_code_cell(setup), *cells]
    run(notebook, lesson.parent)
    cells = for_readers(notebook.cells[1:])
    outputs = [(cell.id, output) for cell in cells for output in cell.get("outputs", [])]
    for _, output in outputs:
        if output.output_type == "error":  # an exercise's cell is allowed to raise, so `run` lets it pass
            raise RuntimeError("\n".join([f"{lesson.name} shows an error:", *output.traceback]))

    album = Album(site, f"frames/{lesson.stem}")
    notebook.cells = [shown for cell in cells for shown in _on_the_page(cell, album)]
    _link(notebook.cells, lesson)
    write(notebook, source / lesson.name)
    return [(cell, out.data[PLANNED]["settings"]) for cell, out in outputs if PLANNED in out.get("data", {})]


def _around(cells: list[NotebookNode], place: int) -> str:
    """The text from the code cell before this one to the code cell after it."""
    sides = reversed(cells[:place]), cells[place + 1 :]
    return "\n\n".join(cell.source for side in sides for cell in takewhile(lambda one: one.cell_type != "code", side))


def _on_the_page(cell: NotebookNode, album: Album) -> Iterator[NotebookNode]:
    """Hide the code that only shows a figure or takes an answer. Pictures and Markdown become part of the text."""
    if cell.cell_type != "code":
        text = _OPTION.sub(_as_option, cell.source)
        for pattern, wording in _REWORDINGS.items():
            text = re.sub(pattern, wording, text)
        yield new_markdown_cell(text)
        return
    texts = [(output, _as_text(output, album)) for output in cell.outputs]
    code = _CHECK.sub("", cell.source).strip()
    hidden = all(
        _ONLY_SHOWS.match(ast.unparse(line)) for line in ast.parse(TransformerManager().transform_cell(code)).body
    )
    hidden |= any('<form class="paper"' in text for _, text in texts)
    kept = [output for output, text in texts if not text]
    if kept or not hidden:
        yield new_code_cell(code, outputs=kept, metadata={"tags": ["remove-input"] * hidden})
    yield from (new_markdown_cell(text) for _, text in texts if text)
    if ".latest" in code:
        yield new_markdown_cell(note("On this page, our solution stands in for your function. To use your own"))


def _as_option(fold: re.Match[str]) -> str:
    letter, label, verdict = fold.groups()
    kind = "right" if verdict == "Right" else "wrong"
    return f'<details class="option {kind}"><summary><span class="letter">{letter}</span> {label}</summary>'


def _as_text(output: NotebookNode, album: Album) -> str:
    data = output.get("data", {})
    if "image/png" in data:
        alt = output.metadata.get("image/png", {}).get("alt", "The plot that the code above draws")
        return str(still(album, Image.open(io.BytesIO(base64.b64decode(data["image/png"]))), alt))
    return _HOW_TO_ANSWER.sub("", data.get("text/markdown", ""))


def _link(cells: list[NotebookNode], lesson: Path) -> None:
    """Link to the notebook below the lesson's opening, and wherever a kernel is needed. Badges become such links."""
    texts = [cell for cell in cells if cell.cell_type == "markdown"]
    links = f'<a href="notebooks/{lesson.name}" download>download the notebook</a> ([how to run it](running.md))'
    if badges := _BADGE.findall(texts[0].source):
        links += f", or open it in {' or '.join(f'[{service}]({address})' for service, address in badges)}"
    texts[0].source = _BADGE.sub("", texts[0].source)
    texts[0].source += note("To change and run the code")
    for cell in texts:
        cell.source = cell.source.replace(NOTEBOOK, links)
