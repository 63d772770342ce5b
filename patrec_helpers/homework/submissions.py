"""Find the notebooks among what was handed in, in folders and zips, whatever their names."""

import io
import json
import zipfile
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import IO

LARGEST = 20 * 10**6  # bytes of one notebook, or of a zip inside a zip
LARGEST_UNPACKED = 5 * LARGEST  # of a zip inside a zip
CLUTTER = {".ipynb_checkpoints", "__MACOSX", ".DS_Store", "Thumbs.db", "desktop.ini"}


@dataclass(frozen=True)
class Submission:
    """A file, with the text of its cells. If it has a `fault`, the one cell is whatever could be read of it."""

    name: str
    cells: list[str]
    fault: str = ""


def submissions(places: Iterable[Path]) -> Iterator[Submission]:
    for place in places:
        if not place.exists():
            raise ValueError(f"There is no file or folder {place}.")
        for path in sorted(place.rglob("*")) if place.is_dir() else [place]:
            if not path.is_dir() and CLUTTER.isdisjoint(path.relative_to(place).parts):
                yield from _unpack(str(path), partial(_open, path), inner=False)


def _open(path: Path) -> IO[bytes]:
    if not path.is_file():  # reading a pipe would never end
        raise OSError("it is not a regular file")
    return path.open("rb")


def _unpack(name: str, open_file: Callable[[], IO[bytes]], inner: bool, deepest: bool = False) -> Iterator[Submission]:
    """A learning platform's zip may hold students' zips, but those may hold no more."""
    try:
        with open_file() as file:
            if deepest or not name.casefold().endswith(".zip"):
                yield _read(name, file.read(LARGEST + 1))
                return
            with zipfile.ZipFile(io.BytesIO(_whole(file)) if inner else file) as archive:
                members = [one for one in archive.infolist() if not one.is_dir()]
                if inner and sum(member.file_size for member in members) > LARGEST_UNPACKED:
                    raise OSError(f"it holds more than {LARGEST_UNPACKED // 10**6} MB")
                for member in members:
                    if CLUTTER.isdisjoint(Path(member.filename).parts):
                        yield from _unpack(f"{name}/{member.filename}", partial(archive.open, member), True, inner)
    except Exception as error:  # damaged, encrypted or unusual archives each fail in a way of their own
        yield Submission(name, [], f"cannot be opened: {getattr(error, 'strerror', None) or error}"[:200])


def _whole(file: IO[bytes]) -> bytes:
    if len(content := file.read(LARGEST + 1)) > LARGEST:
        raise OSError(f"it is larger than {LARGEST // 10**6} MB")
    return content


def _read(name: str, content: bytes) -> Submission:
    if len(content) > LARGEST:
        fault = f"is larger than {LARGEST // 10**6} MB"
    else:
        try:
            return Submission(name, ["".join(cell["source"]) for cell in json.loads(content)["cells"]])
        except (ValueError, LookupError, TypeError, RecursionError):
            fault = "is not a notebook, or is damaged" if content else "is empty"
    return Submission(name, [content.decode("latin-1")], fault)
