"""Look for one small change that makes a wrong function right. A change that does so has found the mistake."""

import ast
import inspect
import itertools
import re
import time
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from .edits import BROAD, IN_LOOPS, KEYWORDS, SHARP, WITH_AN_ARGUMENT
from .limits import memory_limit
from .reading import Definition, Line, definition, outer_values, with_helpers
from .slips import Finding, stray_names, stray_text

SECONDS = 4.0  # The search is over much sooner, unless the function itself is slow.
LARGE = 1000
REPEATS = 6  # A slip is often made twice, once for each class. Pairs are tried among up to so many places.

Node = ast.expr | ast.stmt
Change = tuple[Node, str]  # a piece of the code, and the text to put in its place


class Edit(NamedTuple):
    """The mistake that it undoes, and the changes that do so."""

    mistake: str
    changes: Sequence[Change]


@memory_limit()
def mend(function: Any, is_right: Callable[[Callable[..., Any]], bool]) -> Finding | None:
    """Try edits of the function, and of its helpers in the same cell, until `is_right` accepts the result."""
    cell = getattr(getattr(function, "__code__", None), "co_filename", None)
    own = {each: definition(each) for each in with_helpers(function) if each.__code__.co_filename == cell}
    texts = {each: found for each, found in own.items() if found and not found.tree.decorator_list}
    if function not in texts or any(itertools.starmap(_may_be_large, texts.items())):
        return None
    outer = {"np": np} | function.__globals__ | outer_values(function)
    deadline = time.monotonic() + SECONDS
    for kind, (edited, found) in itertools.product([_sharp, _names, _broad], texts.items()):
        for mistake, changes in kind(edited, found):
            if time.monotonic() > deadline:
                return None
            names = dict(outer)
            try:
                with warnings.catch_warnings(action="ignore"):
                    for each, other in texts.items():
                        exec(_applied(found, changes) if each is edited else other.text, names)
            except Exception:  # not every edit is valid Python
                continue
            if is_right(names[function.__name__]):
                return Finding(mistake, _place(found, changes))
    return None


def _may_be_large(function: Any, found: Definition) -> bool:
    """Whether it names a fine grid or a large sample. An edit could square its size and fill the memory."""
    written = [node.value for node in ast.walk(found.tree) if isinstance(node, ast.Constant)]
    values = [*written, *outer_values(function).values()]
    sizes = [np.size(value) if isinstance(value, np.ndarray) else value for value in values]
    return any(isinstance(size, int | float) and (LARGE < size < np.inf or 1e-7 < size < 0.02) for size in sizes)


def _sharp(function: Any, found: Definition) -> Iterator[Edit]:
    def text(node: Node) -> str:
        return ast.get_source_segment(found.text, node) or ""

    yield from _by_rules(IN_LOOPS, [node.iter for node in ast.walk(found.tree) if hasattr(node, "iter")])
    yield from _by_rules(SHARP, _nodes(found))
    calls = [node for node in _nodes(found) if isinstance(node, ast.Call)]
    for keyword, (mistake, takers, values) in KEYWORDS.items():
        for value in values:
            changes = [(call, _with_keyword(call, keyword, value)) for call in calls if _called(call) in takers]
            yield from _edits(mistake, changes)
    for node in _nodes(found):
        if isinstance(node, ast.If) and not node.orelse:
            yield Edit(
                "Once is not always enough here. Repeat the step with `while`.", [(node, "while" + text(node)[2:])]
            )
    loops = [node for node in _nodes(found) if isinstance(node, ast.For)]
    for start, loop in itertools.product(_nodes(found), loops):
        if isinstance(start, ast.Assign) and ast.unparse(start.value) in ("0", "0.0", "[]", "{}"):
            first = loop.body[0]
            if start.lineno < loop.lineno:
                again = f"{text(start)}\n{' ' * first.col_offset}{text(first)}"
                mistake = "This is set only once, so it keeps what earlier iterations of the loop put in it."
                yield Edit(mistake, [(start, text(start)), (first, again)])
            elif start in loop.body:
                before = f"{text(start)}\n{' ' * loop.col_offset}for"
                mistake = "This is set again in every round (iteration) of the loop, so the earlier values are lost."
                yield Edit(mistake, [(start, "pass"), (_keyword_of(loop), before)])


def _names(function: Any, found: Definition) -> Iterator[Edit]:
    """Put another variable in the place of a variable or a number."""
    arguments = list(inspect.signature(function).parameters)
    # A list that was appended to itself would have no end, and NumPy cannot be stopped while it reads one.
    appends = [node for node in _nodes(found) if isinstance(node, ast.Call) and _called(node) in ("append", "insert")]
    items = [item for call in appends for given in call.args for item in getattr(given, "elts", [given])]
    names = [node for node in _nodes(found) if isinstance(node, ast.Name) and node not in items]
    stored = [node.id for node in ast.walk(found.tree) if isinstance(node, ast.Name) and _is_stored(node)]
    variables, strays = list(dict.fromkeys(arguments + stored)), stray_names(function)
    places = {name: [node for node in names if node.id == name] for name in strays + variables}

    for name, other in itertools.product(strays, variables):
        yield from _edits(stray_text(name), [(node, other) for node in places[name]])
    numbers = [node for node in _nodes(found) if isinstance(node, ast.Constant) and type(node.value) in (int, float)]
    for value in dict.fromkeys(node.value for node in numbers):
        for name, form in itertools.product(arguments, ["{}", "len({})", "{}.shape[1]"]):
            mistake = f"The number {value!r} is built into your function. It must come from `{name}`."
            yield from _edits(mistake, [(node, form.format(name)) for node in numbers if node.value == value])
    swap = "A 0 and a 1 are mixed up here."
    bits = [(node, str(1 - int(ast.literal_eval(node)))) for node in numbers if node.value in (0, 1)]
    yield from _edits(swap, bits)
    for one, other in itertools.combinations(variables, 2):
        if places[one] and places[other]:
            changes = [(node, other) for node in places[one]] + [(node, one) for node in places[other]]
            yield Edit(f"`{one}` and `{other}` have changed places.", changes)
    for name, other in itertools.permutations(variables, 2):
        yield from _edits(f"`{name}` is the wrong variable here.", [(node, other) for node in places[name]])


def _broad(function: Any, found: Definition) -> Iterator[Edit]:
    nodes = _nodes(found)[::-1]  # the smallest pieces first
    yield from _by_rules(BROAD, nodes)
    # The same slip wherever a variable stands, or its twin: sigma0 and sigma1.
    names = sorted((node for node in nodes if isinstance(node, ast.Name)), key=_stem)
    for _, twins in itertools.groupby(names, key=_stem):
        yield from (edit for edit in _by_rules(BROAD, list(twins)) if len(edit.changes) > 1)
    arguments = inspect.signature(function).parameters
    places = [[node.value] for node in nodes if isinstance(node, ast.Return | ast.Assign) and node.value]
    places += filter(None, ([node for node in names if node.id == name] for name in arguments))
    for group, name, (mistake, step) in itertools.product(places, arguments, WITH_AN_ARGUMENT):
        yield Edit(mistake.format(name), [(node, f"({ast.unparse(node)}) {step.format(name)}") for node in group])


def _by_rules(rules: Mapping[str, list[tuple[str, str]]], nodes: list[Any]) -> Iterator[Edit]:
    for mistake, pairs in rules.items():
        for written, meant in pairs:
            changes = []
            for node in nodes:
                parts: dict[str, ast.AST] = {}
                if _match(_pattern(written), node, parts):
                    changes.append((node, _filled(meant, parts)))
            yield from _edits(mistake, changes)


def _edits(mistake: str, changes: Sequence[Change]) -> Iterator[Edit]:
    """Each change alone, then in pairs, then all at once."""
    sizes = sorted({1, 2, len(changes)} - {0}) if len(changes) <= REPEATS else [1, len(changes)]
    for size in sizes:
        for group in itertools.combinations(sorted(changes, key=lambda change: _span(change[0])[::-1]), size):
            spans = sorted(_span(node) for node, _ in group)
            if all(before[1] <= after[0] for before, after in itertools.pairwise(spans)):
                yield Edit(mistake, group)


def _nodes(found: Definition) -> list[Any]:
    """The statements, and the expressions that are read rather than assigned to."""
    every = (node for statement in found.tree.body for node in ast.walk(statement))
    return [node for node in every if isinstance(node, Node) and not _is_stored(node)]


def _is_stored(node: ast.AST) -> bool:
    return isinstance(getattr(node, "ctx", None), ast.Store)


@cache
def _pattern(text: str) -> ast.AST:
    statement = ast.parse(text).body[0]
    return statement.value if isinstance(statement, ast.Expr) else statement


def _match(pattern: Any, node: Any, parts: dict[str, ast.AST]) -> bool:
    """Whether the node has the pattern's form. `parts` receives what the capital letters stand for."""
    if isinstance(pattern, ast.Name) and re.fullmatch("[A-Z]", pattern.id):
        parts[pattern.id] = node
        return isinstance(node, ast.Name if pattern.id == "N" else ast.expr)
    if type(pattern) is not type(node):
        return False
    if isinstance(pattern, list):
        return len(pattern) == len(node) and all(_match(*pair, parts) for pair in zip(pattern, node, strict=True))
    if isinstance(pattern, ast.AST):
        return all(_match(value, getattr(node, field), parts) for field, value in ast.iter_fields(pattern))
    return bool(pattern == node)


def _filled(template: str, parts: Mapping[str, ast.AST]) -> str:
    return re.sub(r"(?<![.\w])[A-Z]\b", lambda letter: f"({ast.unparse(parts[letter[0]])})", template)


def _called(call: ast.Call) -> str:
    return ast.unparse(call.func).rpartition(".")[2]


def _keyword_of(loop: ast.For) -> ast.stmt:
    """A stand-in for the word `for`."""
    return ast.Pass(
        lineno=loop.lineno, col_offset=loop.col_offset, end_lineno=loop.lineno, end_col_offset=loop.col_offset + 3
    )


def _stem(node: ast.Name) -> str:
    return node.id.rstrip("01")


def _with_keyword(call: ast.Call, name: str, value: Any) -> str:
    kept = [ast.unparse(part) for part in [*call.args, *(given for given in call.keywords if given.arg != name)]]
    return f"{ast.unparse(call.func)}({', '.join(kept if value is None else [*kept, f'{name}={value}'])})"


def _span(node: Node) -> tuple[tuple[int, int], tuple[int, int]]:
    return (node.lineno, node.col_offset), (node.end_lineno or 0, node.end_col_offset or 0)


def _applied(found: Definition, changes: Iterable[Change]) -> bytes:
    code = found.text.encode()  # the tree counts its columns in bytes
    starts = [0, 0, *(match.end() for match in re.finditer(b"\n", code))]
    for node, text in sorted(changes, key=lambda change: _span(change[0]), reverse=True):
        start, end = (starts[line] + column for line, column in _span(node))
        code = code[:start] + (f"({text})" if isinstance(node, ast.expr) else text).encode() + code[end:]
    return code


def _place(found: Definition, changes: Sequence[Change]) -> Line:
    """The line of the first change, with the piece that matters underlined."""
    node = changes[0][0]
    line = found.text.split("\n")[node.lineno - 1].encode()
    end = node.end_col_offset if node.end_lineno == node.lineno else len(line)
    before, piece = line[: node.col_offset].decode().lstrip(), line[node.col_offset : end].decode()
    return Line(node.lineno, f"{found.line(node).text}\n{' ' * len(before)}{'^' * len(piece)}")
