"""Read the answers that a student has typed, as text. Nothing here runs it.

An answer cell starts with ``%%answers CODE NUMBER``, for a sheet and one of its problems. Each part has a line
``key = answer``. Students' notebooks store this form, so every later release must read it.
"""

import ast
import math
import operator
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from ..exercises._problems.problem import Form, Part

HEADING = re.compile(r"^[ \t]*%%answers +(\w+) +(\d{1,3})\b.*", re.MULTILINE)
KEY = re.compile(r"^[ \t]*(\w+)[ \t]*[=:]", re.MULTILINE)
LONGEST = 500  # characters in one answer
SIGNS = str.maketrans({"−": "-", "–": "-", "×": "*", "·": "*", "÷": "/", "^": "**", "’": "'", "“": '"', "”": '"'})
ITEM = r"-?[\d.][\d./]*%?"
OPERATIONS: dict[Any, Callable[..., float]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: math.pow,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
    "sqrt": math.sqrt,
    "exp": math.exp,
    "ln": math.log,
}
DECIMAL_COMMA = "Write numbers with a point and no comma, as in 0.5 and 1200. In a list, put a space after each comma."
NOT_ARITHMETIC = "Use only numbers, + - * / ^, brackets, sqrt, exp and ln. Variables, units and words cannot be read."


@dataclass(frozen=True)
class Answer:
    """What was typed for one part, and either its value (`...` if it is blank) or why it cannot be read."""

    text: str
    value: Any = ...
    fault: str = ""


def prompt(part: Part, form: Form) -> str:
    """The comment on a part's line."""
    return f"{part.label}: {form.in_words}"


def answer_cells(source: str) -> Iterator[tuple[str, int, str]]:
    """The sheet's code, the problem's number and the text below, for each heading in a cell."""
    pieces = HEADING.split(source)
    yield from zip(pieces[1::3], map(int, pieces[2::3]), pieces[3::3], strict=True)


def read(text: str, forms: Mapping[str, Form]) -> dict[str, Answer]:
    """The answer to each part, from the lines below a heading."""
    pieces = KEY.split(re.sub("#.*", "", text))
    entries = [(key, " ".join(typed.split())) for key, typed in zip(pieces[1::2], pieces[2::2], strict=True)]
    return {key: _answer(key, {typed for name, typed in entries if name == key}, form) for key, form in forms.items()}


def _answer(key: str, texts: set[str], form: Form) -> Answer:
    if not texts:
        return Answer("", fault=f"There is no line “{key} = …”.")
    filled = sorted(texts - {"", "...", "…"})
    text = " | ".join(filled)[: LONGEST + 1]
    if len(filled) > 1:
        return Answer(text, fault="There are different answers to this part. Keep one.")
    try:
        return Answer(text, _value(text, form) if text else ...)
    except ValueError as error:
        return Answer(text, fault=str(error))


def _value(text: str, form: Form) -> Any:
    if len(text) > LONGEST:
        raise ValueError(f"An answer may have at most {LONGEST} characters.")
    if re.search(r"(?<![\d.])\d+·\d+(?![\d.])", text):
        raise ValueError("A raised dot could be a decimal point or a product. Write 2.5 or 2*5.")
    text = re.sub(r"√ ?([\d.]+)", r"√(\1)", text.translate(SIGNS).rstrip(",;")).replace("√", "sqrt")
    if form.choices:
        return _choice(text, form)
    if form.length and re.fullmatch(rf"[\[(]? ?{ITEM}( {ITEM})+ ?[\])]?", text):  # as NumPy prints a list
        text = re.sub(r"(?<=[\d.%]) (?=[-\d.])", ", ", text)
    elif not form.length and re.fullmatch(r"-?(0,\d+|\d+,(\d\d?|\d{4,})) ?%?", text):  # not 1,200, which is in doubt
        text = text.replace(",", ".")
    # In a list, a comma between two digits may also part two items. Then the list has its right length.
    if re.search(r"\d,\d", text) and (";" in text or text.count(",") + 1 != form.length):
        raise ValueError(DECIMAL_COMMA)
    try:
        tree = ast.parse(re.sub(r"([\d.]+) ?%(?! ?[\d(])", r"(\1/100)", text), mode="eval").body
        value = list(map(_number, tree.elts)) if isinstance(tree, ast.List | ast.Tuple) else _number(tree)
    except (SyntaxError, KeyError):
        raise ValueError(NOT_ARITHMETIC) from None
    except (ArithmeticError, ValueError):
        raise ValueError("This calculation gives no finite number.") from None
    if isinstance(value, list) != bool(form.length) or (isinstance(value, list) and len(value) < 2):  # as [0.2 - 0.7]
        raise ValueError(f"Give {form}, as in [0.1, 2/3]." if form.length else "Give one number, not a list.")
    return value


def _choice(text: str, form: Form) -> Any:
    spellings = {str(choice).casefold(): choice for choice in form.choices}
    if None in form.choices:
        spellings["don't know"] = None
    try:
        return spellings[text.strip("\"'(). ").casefold().removeprefix("class ").removesuffix(".0")]
    except KeyError:
        raise ValueError(f"Give {form.in_words}.") from None


def _number(node: ast.expr) -> float:
    """Floats throughout, so that no power can take long. Anything but arithmetic is a KeyError."""
    match node:
        case ast.Constant(int() | float() as number) if not isinstance(number, bool):
            value = float(number)
        case ast.UnaryOp(sign, operand):
            value = OPERATIONS[type(sign)](_number(operand))
        case ast.BinOp(left, sign, right):
            value = OPERATIONS[type(sign)](_number(left), _number(right))
        case ast.Call(ast.Name(name), [argument], []):
            value = OPERATIONS[name](_number(argument))
        case _:
            raise KeyError(node)
    if not math.isfinite(value):
        raise OverflowError
    return value
