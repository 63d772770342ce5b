"""Write a printable sheet of paper problems and its worked key: python -m patrec_helpers.exercises.sheet --seed N"""

import argparse
import hashlib
from collections.abc import Sequence
from html import escape
from pathlib import Path

from ._checker.verdict import to_html
from ._problems.problem import PRECISION, in_points
from ._problems.registry import BY_LESSON, draw, kinds_of

STYLE = """
@page { margin: 16mm }
body { font: 11pt/1.4 Georgia, serif; color: black; background: white; max-width: 175mm; margin: auto }
h1 { font-size: 16pt }
h2 { font-size: 13pt; border-top: 1px solid; padding-top: 0.5em }
h2 span { float: right; font-size: 11pt; font-weight: normal }
li { margin: 0.2em 0 }
ul { list-style: none; columns: 2; padding: 0 }
ul li { margin: 0; break-inside: avoid }
h3 { font-size: 11pt; margin-bottom: 0 }
section { break-inside: avoid }
table { border-collapse: collapse; margin: 0.6em 0; font: 10pt/1.3 sans-serif }
th, td { border: 1px solid #888; padding: 0.15em 0.5em }
.working { height: 45mm }
"""


def pages(seed: int, lessons: Sequence[int | str] | None = None) -> dict[str, str]:
    """The HTML of the sheet and of the key, by file name: every kind of these lessons, or else one of each lesson."""
    kinds = [first for first, *_ in BY_LESSON.values()] if lessons is None else kinds_of(lessons)
    problems = [draw(kind, seed) for kind in kinds]
    total = f"Total: {in_points(sum(p.points for p in problems))}."
    questions = [
        f"<h2>Problem {i}. {escape(p.title)} <span>{in_points(p.points)}</span></h2>"
        + str(to_html(p.statement)).replace(" = ", "&nbsp;=&nbsp;")
        for i, p in enumerate(problems, 1)
    ]
    # This code pairs a sheet with its key. The seed would let a student make the key.
    code = hashlib.sha256("".join(questions).encode()).hexdigest()[:6]
    sheet = [
        question if all(form.choices for form in p.forms.values()) else f'{question}<div class="working"></div>'
        for question, p in zip(questions, problems, strict=True)
    ]
    key = [f"{q}<h3>Solution</h3>{to_html(p.reasoning)}" for q, p in zip(questions, problems, strict=True)]
    return {
        f"sheet-{code}.html": _page(f"problem sheet {code}", f"Name: {'_' * 40}</p><p>{total} {PRECISION}", sheet),
        f"key-{code}.html": _page(f"key to sheet {code}", f"Made with seed {seed}. {total}", key),
    }


def _page(title: str, opening: str, sections: list[str]) -> str:
    body = "".join(f"<section>{section}</section>\n" for section in sections)
    return (
        f'<!doctype html>\n<html lang="en-GB"><head><meta charset="utf-8"><title>Pattern recognition: {title}</title>'
        f"<style>{STYLE}</style></head>\n<body><h1>Pattern recognition: {title}</h1><p>{opening}</p>\n"
        f"{body}</body></html>\n"
    )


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
