"""Copy the lessons into a student's folder, without ever overwriting the student's work.

Each copy carries a stamp in its notebook metadata: ``"patrec": {"sources": "<fingerprint>"}``. The fingerprint is
that of the lesson as it was shipped, so nothing that the student does to the cells affects it. Students keep their
copies across releases: every later release must read this stamp and compute `fingerprint` in the same way.
"""

import contextlib
import hashlib
import itertools
import json
import os
import re
import stat
import uuid
from pathlib import Path
from typing import Any

Notebook = dict[str, Any]

_LINKED_IMAGE = r"\[!\[Open in {}\]\([^)\n]*\)\]\([^)\n]*\)"
BADGE = re.compile(rf"\n\n{_LINKED_IMAGE.format('Binder')}( {_LINKED_IMAGE.format('Colab')})?")
"""The paragraph that ``make badges`` adds to a lesson. Earlier releases wrote only the Binder badge."""
SETUP_TAG = "colab-setup"
"""The tag of the cell that ``make badges`` adds to a lesson."""
DRAFT = ".patrec-{}.part"
"""The hidden name under which a copy is written. It gets its real name only once it is whole."""


def lessons_folder() -> Path:
    """Where the originals are: inside the package when it came from a wheel, beside it in a checkout."""
    package = Path(__file__).resolve().parents[1]
    return package / "notebooks" if (package / "notebooks").is_dir() else package.parent / "notebooks"


def lessons() -> list[Path]:
    """The original lessons, in teaching order."""
    found = sorted(lessons_folder().glob("*.ipynb"))
    if not found:
        raise FileNotFoundError(f"There are no lessons in {lessons_folder()}. Install the course again.")
    return found


def notebook_bytes(notebook: Notebook) -> bytes:
    """A notebook in the layout in which Jupyter saves it."""
    return (json.dumps(notebook, indent=1, ensure_ascii=False) + "\n").encode("utf-8")


def own_cells(notebook: Notebook) -> list[Any]:
    """A lesson's cells without the set-up for Colab."""
    return [cell for cell in notebook["cells"] if SETUP_TAG not in cell.get("metadata", {}).get("tags", [])]


def fingerprint(notebook: Notebook) -> str:
    """A digest of the cells' types and text. Outputs, metadata and what ``make badges`` adds do not count."""
    cells = [[cell["cell_type"], BADGE.sub("", "".join(cell["source"]))] for cell in own_cells(notebook)]
    return hashlib.sha256(json.dumps(cells).encode("ascii")).hexdigest()


def add_missing(folder: Path) -> list[Path]:
    """Copy in the lessons that the folder lacks, and return the new files."""
    for draft in folder.glob(DRAFT.format("*")):  # left by a run that was killed
        with contextlib.suppress(OSError):
            draft.unlink()
    return [folder / lesson.name for lesson in lessons() if _copy(lesson, folder / lesson.name)]


def add_fresh(folder: Path, lesson: Path) -> Path:
    """Copy one lesson in under an unused name, such as ``02_roc_fresh.ipynb``, and return the new file."""
    endings = itertools.chain([""], itertools.count(2))
    names = (folder / f"{lesson.stem}_fresh{ending}.ipynb" for ending in endings)
    return next(name for name in names if _copy(lesson, name))


def has_current_copy(folder: Path, lesson: Path) -> bool:
    """Whether the student's copy, or a fresh one beside it, was made from today's version of the lesson."""
    current = fingerprint(_original(lesson))
    return any(stamp(copy) == current for copy in sorted(folder.glob(f"{lesson.stem}*.ipynb")))


def stamp(copy: Path) -> str | None:
    """The fingerprint that a copy was stamped with; None if the file is unreadable or is not one of our copies."""
    try:
        return json.loads(copy.read_bytes())["metadata"]["patrec"]["sources"]
    except (OSError, ValueError, KeyError, TypeError):
        return None


def _original(lesson: Path) -> Notebook:
    try:
        return json.loads(lesson.read_bytes())
    except ValueError:
        raise OSError(f"The original, {lesson}, is damaged. Restore it, or install the course again.") from None


def _is_free(name: Path) -> bool:
    """Whether no work is stored under this name: there is no file, or an empty one."""
    try:
        found = name.lstat()
    except FileNotFoundError:
        return True
    # Jupyter empties a notebook to save it. Until it has finished, it keeps a backup, which it restores after a crash.
    being_saved = name.with_name(f".~{name.name}").exists()
    return stat.S_ISREG(found.st_mode) and found.st_size == 0 and not being_saved


def _copy(lesson: Path, target: Path) -> bool:
    if not _is_free(target):
        return False
    notebook = _original(lesson)
    notebook["metadata"]["patrec"] = {"sources": fingerprint(notebook)}
    return write_new(target, notebook_bytes(notebook))


def write_new(target: Path, content: bytes) -> bool:
    """Put a whole file at `target` if that name is free, and say whether it was."""
    while _is_free(target):
        target.parent.mkdir(parents=True, exist_ok=True)
        draft = target.with_name(DRAFT.format(uuid.uuid4().hex))
        try:
            with draft.open("xb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())  # A network share may report a full disk only now.
            with contextlib.suppress(FileNotFoundError):  # Another run cleared our draft away, so write it again.
                return _publish(draft, target)
        finally:
            draft.unlink(missing_ok=True)
    return False


def _publish(draft: Path, target: Path) -> bool:
    """Give the draft its real name in one step, unless that name has been taken meanwhile."""
    try:
        os.link(draft, target)  # Unlike a rename, this refuses a file that appeared a moment ago.
    except OSError:  # The name exists, or the file system has no hard links.
        if not _is_free(target):
            return False
        draft.replace(target)
    return True
