"""Write the handouts as PDF files, with no network: python -m tools.handouts [NOTEBOOK...]"""

import argparse
import shutil
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

from ..browser import chromium, jupyterlab
from ..refresh_notebooks import LESSONS, read
from .deck import print_deck
from .text import formula_sheet, lesson_text, print_text, with_solutions


def write(lessons: Sequence[Path], folder: Path) -> Iterator[Path]:
    """Yield each file once it is written."""
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch, jupyterlab(Path(scratch)) as lab, chromium() as browser:
        for lesson in lessons:
            cells = with_solutions(lesson)
            texts = {lesson.stem: lesson_text(cells, False), f"{lesson.stem}-answers": lesson_text(cells, True)}
            if formulas := formula_sheet(cells):
                texts["formula_sheet"] = formulas
            for name, text in texts.items():
                yield print_text(browser, text, folder / f"{name}.pdf")
            if any(cell.metadata.get("slideshow", {}).get("slide_type") == "slide" for cell in read(lesson).cells):
                shutil.copy(lesson, scratch)
                with lab.open(browser, lesson.name) as page:
                    yield print_deck(page, folder / f"{lesson.stem}-slides.pdf")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.handouts", description="Write the handouts as PDF files.")
    parser.add_argument("lessons", nargs="*", type=Path, default=LESSONS, metavar="NOTEBOOK", help="default: all")
    parser.add_argument("--out", type=Path, default=Path("build/handouts"), metavar="DIR")
    options = parser.parse_args()
    if missing := [str(lesson) for lesson in options.lessons if not lesson.is_file()]:
        parser.error(f"There is no notebook {', '.join(missing)}.")
    for path in write(options.lessons, options.out):
        print(path, flush=True)


if __name__ == "__main__":
    main()
