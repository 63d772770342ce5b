"""Write a printable sheet of paper problems and its worked key: python -m patrec_helpers.exercises.sheet --seed N"""

import argparse
import hashlib
from collections.abc import Sequence
from pathlib import Path

from . import _printing
from ._problems.registry import BY_LESSON, draw, kinds_of


def pages(seed: int, lessons: Sequence[int | str] | None = None) -> dict[str, str]:
    """The HTML of the sheet and of the key, by file name: every kind of these lessons, or else one of each lesson."""
    kinds = [first for first, *_ in BY_LESSON.values()] if lessons is None else kinds_of(lessons)
    problems = [draw(kind, seed) for kind in kinds]
    # This code pairs a sheet with its key. The seed would let a student make the key.
    code = hashlib.sha256("".join(problem.statement for problem in problems).encode()).hexdigest()[:6]
    return {
        f"sheet-{code}.html": _printing.sheet(f"problem sheet {code}", f"Name: {'_' * 40}", problems),
        f"key-{code}.html": _printing.key(f"key to sheet {code}", f"Made with seed {seed}.", problems),
    }


def write(seed: int, folder: Path, lessons: Sequence[int | str] | None = None) -> list[Path]:
    """Write both pages, or neither if that would replace a different file."""
    files = {folder / name: html.encode("utf-8") for name, html in pages(seed, lessons).items()}
    for path, content in files.items():
        if path.exists() and path.read_bytes() != content:
            raise FileExistsError(f"{path} exists and differs. Move it away, or choose another folder with --out.")
    folder.mkdir(parents=True, exist_ok=True)
    for path, content in files.items():
        path.write_bytes(content)
    return list(files)


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        prog="python -m patrec_helpers.exercises.sheet", description="Write a problem sheet and its worked key."
    )
    parser.add_argument("--seed", type=int, required=True, help="anyone who knows or guesses it can make the key")
    parser.add_argument(
        "--lessons", nargs="+", metavar="NN", help="set every problem of these lessons (default: one of each lesson)"
    )
    parser.add_argument("--out", type=Path, default=Path(), metavar="DIR", help="where to write (default: here)")
    options = parser.parse_args(arguments)
    try:
        print(*write(options.seed, options.out, options.lessons), sep="\n")
    except (OSError, ValueError) as error:
        parser.error(str(error))


if __name__ == "__main__":
    main()
