"""Time the homework command for whole classes, and see what copying earns: python -m benchmarks.homework"""

import json
import re
import subprocess
import sys
import tempfile
import time
import zipfile
from itertools import pairwise
from pathlib import Path
from statistics import fmean

from patrec_helpers.exercises._problems.registry import KINDS, draw
from patrec_helpers.homework.folder import Homework

COMMAND = [sys.executable, "-c", "import sys, patrec_helpers.homework.cli as cli; sys.exit(cli.main())"]


def seconds(*arguments: object) -> float:
    start = time.perf_counter()
    subprocess.run([*COMMAND, *map(str, arguments)], check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - start


def hand_in(folder: Path, archive: Path) -> None:
    """Everybody copies from the next student, so that the checker has many mistakes to look into."""
    sheets = Homework.open(folder).sheets()
    with zipfile.ZipFile(archive, "w") as returned:
        for sheet, neighbour in pairwise([*sheets, sheets[0]]):
            answers = iter([json.dumps(one)[:400].strip('"') for each in neighbour.problems for one in each.answer])
            text = (folder / "students" / f"{sheet.stem}.ipynb").read_text(encoding="utf-8")
            returned.writestr(sheet.code, re.sub(r"= \.\.\.", lambda _: f"= {next(answers)}", text))  # noqa: B023


def main() -> None:
    print("| students | lessons | make | make again | mark |\n|--:|---|--:|--:|--:|")
    for students, lessons in (12, "04 06"), (120, "04 06"), (120, "01 02 03 04 05 06 07 08"), (1200, "04 06"):
        with tempfile.TemporaryDirectory() as scratch:
            roster, folder, archive = (Path(scratch, name) for name in ("roster.csv", "week", "returned.zip"))
            roster.write_text("ID,Name\n" + "".join(f"{n},Student {n}\n" for n in range(students)), encoding="utf-8")
            times = [seconds("make", roster, "--out", folder, "--lessons", *lessons.split()) for _ in range(2)]
            hand_in(folder, archive)
            times.append(seconds("mark", folder, archive))
        print(f"| {students:,} | {lessons} | {' | '.join(f'{one:.1f} s' for one in times)} |", flush=True)

    print("\nThe share of the points that a neighbour's answers earn, over 120 sheets:")
    for kind in KINDS:
        pairs = pairwise(draw(kind, seed) for seed in range(1000, 1121))
        print(f"  {kind}: {fmean(sum(own.mark(other.answer).values()) / own.points for own, other in pairs):.1%}")


if __name__ == "__main__":
    main()
