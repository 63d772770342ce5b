"""The NumPy warm-up: what `axis` and broadcasting do to a small table."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle
from numpy.typing import ArrayLike

from .. import style
from .._maths import checks
from ..live import Picture

LARGEST = 5  # rows or columns
WIDE = 1.5  # a cell's width; its height is 1


def sums(X: ArrayLike) -> Picture:
    """A table with its sums along each axis."""
    table = checks.finite(X, "X")
    rows, columns = _size(table)

    def paint(figure: Figure) -> None:
        down, across = figure.subplots(1, 2)
        for axis, ax in enumerate((down, across)):
            _frame(ax, f"X.sum(axis={axis}): one for each {('column', 'row')[axis]}", columns + 2, rows + 2)
            _cells(ax, table, 0, 0, style.INK)
        _cells(down, table.sum(axis=0, keepdims=True), 0, rows + 1, style.MODEL)
        _cells(across, table.sum(axis=1, keepdims=True), columns + 1, 0, style.MODEL)
        for column in range(columns):
            _write(down, column, rows, "↓", style.MODEL)
        for row in range(rows):
            _write(across, columns, row, "→", style.MODEL)

    return Picture("Axis 0 adds down each column, and axis 1 adds along each row", paint, height=2.2)


def broadcasting(a: ArrayLike, b: ArrayLike) -> Picture:
    """The subtraction `a - b`, with the copies that broadcasting makes in white cells."""
    given = [np.atleast_2d(checks.finite(values, name)) for values, name in ((a, "a"), (b, "b"))]
    result = given[0] - given[1]
    rows, columns = _size(result)

    def paint(figure: Figure) -> None:
        ax = figure.subplots()
        _frame(ax, "", 3 * columns + 2, rows + 1)
        for place, (values, shape) in enumerate(zip([*given, result], map(np.shape, (a, b, result)), strict=True)):
            left, colour = place * (columns + 1), style.MODEL if values is result else style.INK
            _cells(ax, np.broadcast_to(values, result.shape), left, 0, colour, real=values.shape)
            _write(ax, left + (columns - 1) / 2, rows, f"shape {shape}", colour)
        for place, sign in enumerate("−="):
            _write(ax, place * (columns + 1) + columns, (rows - 1) / 2, sign, style.INK)

    name = f"Arrays of the shapes {np.shape(a)} and {np.shape(b)} are repeated to fill the shape {result.shape}"
    return Picture(name, paint, height=0.4 * (rows + 1) + 0.1)


def _size(table: np.ndarray) -> tuple[int, ...]:
    if table.ndim != 2 or not 0 < min(table.shape) <= max(table.shape) <= LARGEST:
        raise ValueError(f"The picture has room for a table of 1 to {LARGEST} rows and columns, not {table.shape}.")
    return table.shape


def _frame(ax: Axes, title: str, columns: int, rows: int) -> None:
    """The cell in row i and column j is centred on (j, i)."""
    ax.set(xlim=(-0.6, columns - 0.4), ylim=(rows - 0.4, -0.6), aspect=1 / WIDE, title=title)
    ax.set_axis_off()


def _cells(ax: Axes, table: np.ndarray, left: int, top: int, colour: str, real: tuple[int, ...] = ()) -> None:
    """Entries beyond the shape `real` are copies."""
    rows, columns = real or table.shape
    for (row, column), value in np.ndenumerate(table):
        is_copy, x, y = row >= rows or column >= columns, left + column, top + row
        fill = "white" if is_copy else style.tint(colour, 0.12)
        ax.add_artist(Rectangle((x - 0.5, y - 0.5), 1, 1, facecolor=fill, edgecolor=style.GUIDE))
        _write(ax, x, y, f"{value:zg}".replace("-", "−"), style.UNSURE if is_copy else colour)


def _write(ax: Axes, x: float, y: float, text: str, colour: str) -> None:
    ax.text(x, y, text, color=colour, ha="center", va="center", fontsize=13)
