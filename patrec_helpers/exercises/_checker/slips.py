"""Slips that show in the text of a wrong function, although Python runs it without complaint."""

import ast
import re
from collections.abc import Iterator
from numbers import Number
from typing import Any, NamedTuple

import numpy as np

from .errors import NOT_A_POWER
from .reading import Line, definition, outer_values, with_helpers

RETURN_A_COPY = re.compile(r"(np\.(append|sort|delete|clip|unique)|sorted|.*\.(astype|reshape))\(")


class Finding(NamedTuple):
    """A mistake in our own words, as Markdown, and the place in the student's code if that is known."""

    text: str
    line: Line | None = None


def slips(function: Any) -> Iterator[Finding]:
    """Code that cannot mean what its author meant."""
    for found in filter(None, map(definition, with_helpers(function))):
        for node in ast.walk(found.tree):
            if isinstance(node, ast.BinOp) and isinstance(node.op, ast.BitXor):
                if re.match(r"\(*(?!1\b)\d", ast.unparse(node.right)):
                    yield Finding(NOT_A_POWER, found.line(node))
            elif isinstance(node, ast.For) and _always_returns(node.body):
                text = "Your `return` is inside the loop, so only the first iteration runs. Return after the loop."
                yield Finding(text, found.line(node.body[-1]))
            elif isinstance(node, ast.Expr) and RETURN_A_COPY.match(ast.unparse(node).partition("(")[0] + "("):
                text = "That call leaves its argument as it was and returns a new array. Assign the result to a name."
                yield Finding(text, found.line(node))


def _always_returns(body: list[ast.stmt]) -> bool:
    if any(isinstance(node, ast.Continue) for statement in body for node in ast.walk(statement)):
        return False
    last = body[-1]
    if isinstance(last, ast.If) and last.orelse:
        return _always_returns(last.body) and _always_returns(last.orelse)
    return isinstance(last, ast.Return)


def stray_names(function: Any) -> list[str]:
    """The notebook's variables that a function reads. A number named in capitals is taken for a constant."""
    strays = []
    for each in with_helpers(function)[:1]:
        for name, value in outer_values(each).items():
            is_constant = name.isupper() and len(name) > 1 and np.isscalar(value)
            if isinstance(value, Number | list | tuple | dict | np.ndarray) and not is_constant:
                strays.append(name)
    return strays


def stray_text(name: str) -> str:
    return f"`{name}` is a variable of the notebook, and not one of your function's arguments. Use the arguments only."
