"""A Sphinx extension that lets a long formula run on to a new line, which MathJax 3 cannot do by itself."""

import math
import re
from collections.abc import Iterator
from html import escape
from typing import Any

from docutils import nodes
from IPython.core.latex_symbols import latex_symbols
from sphinx.application import Sphinx

_TOKEN = re.compile(r"\\[A-Za-z]+|\\.|.", re.DOTALL)
_BRACKETS, _TERMS = {"(", "[", r"\{"}, {"+", "-"}
_GAPS = {r"\quad", r"\qquad"}
_RELATIONS = {"=", "<", ">", r"\approx", r"\le", r"\ge", r"\iff", r"\implies", r"\Longleftrightarrow"}
# The best places to break first: at which marks, inside how many brackets, and above how many tokens.
_BREAKS = (_GAPS, 0, 24), (_RELATIONS, 0, 24), (_TERMS, 0, 24), (_TERMS, 1, 44)
_ALONE = 4  # tokens that are too few for a line of their own, as in "q(x)"


def wrapped(tex: str, style: str = "") -> str:
    """HTML with nested boxes, so that a line breaks at a gap if it can, else at a relation, else at a + or −."""
    if aligned := re.fullmatch(r"(?s)\s*\\begin\{aligned\}(.*)\\end\{aligned\}([\s.,]*)", tex):
        rows = _cut(_TOKEN.findall(aligned[1] + aligned[2]), {r"\\"})
        narrow = "".join(f"<span>{_boxes(_unaligned(row), style)}</span>" for row in rows)
        return f'<span class="if-wide">{_typeset([tex], style)}</span><span class="if-narrow">{narrow}</span>'
    tokens = _TOKEN.findall(re.sub(r"\\tag\{(\w+)\}", r"\\qquad (\1)", tex))
    return _typeset(tokens, style) if {r"\over", r"\color"} & {*tokens} else _boxes(tokens, style)


def _unaligned(row: list[str]) -> list[str]:
    text = re.sub(r"^\\\\(\[\w+\])?", "", "".join(row))
    parts = _cut(_TOKEN.findall(text), {"&"})
    return _TOKEN.findall(r"\,".join("".join(part).lstrip("& \n") for part in parts))


def _boxes(tokens: list[str], style: str) -> str:
    for marks, depth, longest in _BREAKS:
        if len(tokens) > longest and len(parts := list(_cut(tokens, marks, depth))) > 1:
            parts[1:] = [["{}", *part] for part in parts[1:]]  # keeps the room before a leading operator
            return "".join(f'<span class="piece">{_boxes(part, style)}</span>' for part in parts)
    return _typeset(tokens, style)


def _cut(tokens: list[str], marks: set[str], depth: float = math.inf) -> Iterator[list[str]]:
    """Start a new part at each mark that is in no group, and in at most `depth` brackets. A sign is no mark."""
    part: list[str] = []
    brackets, groups, last = 0, 0, ""
    for token in tokens:
        is_sign = token in _TERMS and last in _RELATIONS | _GAPS | _TERMS | _BRACKETS | {"", ",", "^", "_"}
        is_free = brackets <= depth and not groups and not is_sign
        if token in marks and is_free and _ink(part) > _ALONE * (token in _RELATIONS):
            yield part
            part = []
        part.append(token)
        brackets += (token in _BRACKETS) - (token in {")", "]", r"\}"})
        groups += (token in {"{", r"\left", r"\begin"}) - (token in {"}", r"\right", r"\end"})
        last = last if _is_space(token) else token
    yield part


def _is_space(token: str) -> bool:
    return token.isspace() or token in {r"\,", r"\;", r"\!", r"\ "}


def _ink(part: list[str]) -> int:
    return sum(not (_is_space(token) or token in _GAPS | {"{}"}) for token in part)


def _typeset(tokens: list[str], style: str) -> str:
    return escape(rf"\({style}{''.join(tokens)}\)")


def plain(tex: str) -> str:
    """For the excerpts of a search: a simple formula in Unicode, or else an ellipsis."""
    text = re.sub(r"\\[A-Za-z]+", lambda name: (latex_symbols | {r"\mid": "|"}).get(name[0], name[0]), tex)
    text = re.sub(r"_(\d)", lambda digit: chr(ord("₀") + int(digit[1])), text).replace("^2", "²")
    return "…" if re.search(r"[\\{}_^]", text) else text


def _visit(self: Any, node: nodes.Element) -> None:
    tex, block = node.astext(), isinstance(node, nodes.math_block)
    html = wrapped(tex, r"\displaystyle " if block else "")
    tag = "div" if block else "span"
    self.body.append(f'<{tag} class="math notranslate" data-plain="{escape(plain(tex))}">{html}</{tag}>')
    raise nodes.SkipNode


def _take_over(app: Sphinx) -> None:
    """Sphinx's own renderer stays in charge of loading MathJax."""
    app.registry.html_inline_math_renderers["mathjax"] = (_visit, None)
    app.registry.html_block_math_renderers["mathjax"] = (_visit, None)


def setup(app: Sphinx) -> None:
    app.connect("builder-inited", _take_over)
