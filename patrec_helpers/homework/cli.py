"""The ``patrec-homework`` command."""

import argparse
import io
import os
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from ..exercises._problems.registry import KINDS, kinds_of
from .folder import Homework
from .gradebook import write_marks
from .making import make
from .marking import mark_all
from .submissions import submissions


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command and return its exit status."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # A name may have letters that the terminal lacks.
    options = _parser().parse_args(arguments)
    try:
        for line in options.run(options):
            print("".join(letter if letter.isprintable() else "?" for letter in line))  # it may quote a student
    except (OSError, ValueError) as error:
        print(f"patrec-homework: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("patrec-homework: stopped. Run it again to finish.", file=sys.stderr)
        return 130
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="patrec-homework", description="From a roster to a gradebook.")
    commands = parser.add_subparsers(required=True, metavar="{make,mark}")

    making = commands.add_parser("make", help="write a notebook and a sheet for everyone on a roster who has none")
    making.set_defaults(run=_make)
    making.add_argument("roster", type=_path, help="a CSV file or a workbook with IDs and names")
    making.add_argument("--out", type=_path, required=True, metavar="FOLDER", help="the homework's folder")
    which = making.add_mutually_exclusive_group()
    which.add_argument("--lessons", nargs="+", metavar="NN", help="set every problem of these lessons, 01 to 08")
    which.add_argument("--problems", nargs="+", choices=KINDS, metavar="KIND", help="or only these: %(choices)s")
    making.add_argument("--id", metavar="COLUMN", help="the column of IDs, if it has an unusual name")
    making.add_argument("--name", nargs="+", metavar="COLUMN", help="the column or columns of names")
    making.add_argument("--sheet", help="the workbook's sheet, if several hold a roster")

    marking = commands.add_parser("mark", help="write the gradebook and each student's feedback")
    marking.set_defaults(run=_mark)
    marking.add_argument("folder", type=_path, help="the homework's folder")
    marking.add_argument("returned", type=_path, nargs="+", help="folders, zips or notebooks: all that was handed in")
    return parser


def _path(name: str) -> Path:
    return Path(os.path.expanduser(name))


def _make(options: argparse.Namespace) -> Iterator[str]:
    kinds = kinds_of(options.lessons) if options.lessons else list(dict.fromkeys(options.problems or ()))
    return make(options.roster, options.out, kinds, options.id, options.name, options.sheet)


def _mark(options: argparse.Namespace) -> Iterator[str]:
    homework = Homework.open(options.folder)
    results, strays = mark_all(homework.sheets(), submissions(options.returned))
    if all(result.status == "missing" for result in results):
        raise ValueError("\n  ".join([f"None of these files is a sheet of {homework.title}.", *map(ascii, strays[:5])]))
    earlier = write_marks(homework, results)
    for result in results:
        if result.status != "marked":
            yield f"{result.sheet.owner}: {result.status}. {' '.join(result.notes)}".rstrip()
    yield from strays
    counts = ", ".join(f"{count} {status}" for status, count in Counter(one.status for one in results).items())
    yield f"Of {len(results)} students: {counts}. Files that belong to nobody: {len(strays)}."
    if close := sum(mark.close for result in results for mark in result.parts):
        yield f"Answers that were close, but earned nothing: {close}. The column “close” names them."
    yield f"Wrote grades.csv, grades.xlsx and feedback/ in {homework.folder}."
    if earlier:
        yield f"The earlier ones, with any changes of yours, are now in {earlier}."
