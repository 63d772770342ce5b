"""From a path to text: the content of a text file, or each sheet of a workbook with tabs between its cells."""

import csv
import io
import os
import re
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, TextIO

from .._maths import checks
from ._errors import DataError, briefly

# In a table of numbers, the few accents are too little to tell the one-byte encodings apart.
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
BLOCK = 2**18
XLSX, XLS = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
SAVE_AS = 'Save it as .xlsx or as "CSV UTF-8".'


@dataclass(frozen=True)
class Source:
    """Text that can be read again and again. `name` and `unit` are how a message calls it and its lines."""

    name: str
    unit: str
    open: Callable[[], TextIO]


def sources(file: str | os.PathLike[str], sheet: str | None) -> list[Source]:
    """One source for a text file. For a workbook, one for each sheet, or only for the sheet that is named."""
    path = Path(os.path.expanduser(file)).absolute()
    content = _excerpt(path)
    with briefly(path.name):
        if content.startswith(XLSX):
            return _sheets(path, sheet)
        if content.startswith(XLS):
            raise DataError(f"This is an old .xls workbook, or one with a password. {SAVE_AS}")
        if sheet is not None:
            raise DataError("This is a text file, which has no sheets. Leave out sheet=...")
        return [Source(path.name, "line", partial(open, path, encoding=_encoding(content), errors="backslashreplace"))]


def _excerpt(path: Path) -> bytes:
    """The start of the file and the first block that is not plain ASCII, which may come megabytes later."""
    try:
        if path.is_dir():
            raise DataError(f"'{path}' is a folder. Name a file in it.")
        with path.open("rb") as file:
            blocks = iter(lambda: file.read(BLOCK) + file.readline(), b"")
            return next(blocks, b"") + next((block for block in blocks if not block.isascii()), b"")
    except FileNotFoundError:
        raise DataError(f"There is no file {path.name!r} in '{path.parent}'. Check the name and the folder.") from None
    except OSError as error:
        raise DataError(f"{path.name}: The file cannot be opened: {error.strerror}.") from None


def _encoding(content: bytes) -> str:
    import chardet

    encoding = chardet.detect(content, max_bytes=len(content) + 1, include_encodings=ENCODINGS)["encoding"]
    if encoding is None:
        raise DataError(f"This is neither a text file nor a workbook. {SAVE_AS}")
    return encoding


def _sheets(path: Path, wanted: str | None) -> list[Source]:
    import openpyxl

    try:
        with warnings.catch_warnings(action="ignore"):  # they concern styles, which are not read
            book = openpyxl.load_workbook(io.BytesIO(path.read_bytes()), read_only=True, data_only=True)
            texts = {sheet.title: _text(sheet) for sheet in book.worksheets if wanted in (None, sheet.title)}
    except Exception:  # a damaged workbook can fail in the zip, XML or spreadsheet layer, each with its own errors
        raise DataError(f"This is not an .xlsx workbook, or it is damaged. {SAVE_AS}") from None
    if not texts:
        raise DataError(f"There is no sheet {wanted!r}. The sheets are {checks.listing(book.sheetnames)}.")
    name = path.name
    return [
        Source(f"{name}, sheet {title!r}" if len(book.worksheets) > 1 else name, "row", partial(io.StringIO, text))
        for title, text in texts.items()
    ]


def _text(sheet: Any) -> str:
    """One line for each row, all of the same width."""
    sheet.reset_dimensions()  # some programs record too small a size, which would hide rows
    rows = [list(map(_written, row)) for row in sheet.rows]
    width = max(map(len, rows), default=0)
    text = io.StringIO()
    csv.writer(text, delimiter="\t", lineterminator="\n").writerows(row + [""] * (width - len(row)) for row in rows)
    return text.getvalue()


def _written(cell: Any) -> str:
    value = cell.value
    if type(value) is int and re.fullmatch("000+", cell.number_format):  # how a workbook keeps an ID's leading zeros
        return str(value).zfill(len(cell.number_format))
    if isinstance(value, float):  # a stored 1.234 becomes 1.2340, which cannot be mistaken for 1,234
        return re.sub(r"\.\d{3}$", r"\g<0>0", repr(value)).removesuffix(".0")
    return "" if value is None else " ".join(str(value).splitlines())
