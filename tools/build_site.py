"""Build the course's website, whose figures and paper exercises need no kernel: python -m tools.build_site"""

import argparse
import re
import shutil
import tempfile
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

from sphinx.cmd.build import build_main

from .refresh_notebooks import LESSONS
from .site.pages import ROOT, stage

FRAMES = 350  # for each figure
LARGEST = 400_000_000  # bytes
ENGINE = ROOT / "patrec_helpers/live/browser"


def build(
    site: Path, lessons: Sequence[Path] = LESSONS, frames: int = FRAMES, most: int | None = None
) -> dict[str, Any]:
    """Make the new folder `site`, and return each lesson's planned settings. Any warning is a failure.

    About `frames` settings are planned for each figure. A draft draws only the first `most`, and the steps and presets.
    """
    (site / "notebooks").mkdir(parents=True)
    with tempfile.TemporaryDirectory() as scratch:
        source = Path(shutil.copytree(ROOT / "tools/site/source", Path(scratch, "source")))
        shutil.copy(ROOT / "patrec_helpers/data/README.md", source / "data.md")
        shutil.copy(ENGINE / "viewer.css", source / "static")
        (source / "static/site.js").write_text(script(), encoding="utf-8")
        with ProcessPoolExecutor(2) as pool:
            plans = list(pool.map(partial(stage, source=source, site=site, frames=frames, most=most), lessons))
        # Some of the lessons would link to the others in vain.
        partial_site = [] if set(LESSONS) <= set(lessons) else ["-D", "suppress_warnings=myst.xref_missing"]
        options = ["-q", "--fail-on-warning", "--doctree-dir", f"{scratch}/doctrees", *partial_site]
        if build_main([*options, str(source), str(site)]):
            raise SystemExit("The website was not built: see the messages above.")
    for bundle in set(site.glob("_static/mathjax/*.js")) - {site / "_static/mathjax/tex-chtml.js"}:
        bundle.unlink()  # other builds of MathJax, which take the room of hundreds of frames
    check_size(site)
    return {lesson.stem: plan for lesson, plan in zip(lessons, plans, strict=True)}


def script() -> str:
    """The browser's modules as one plain script, since modules do not load from a folder."""
    modules = [ENGINE / "grips.js", *sorted((ROOT / "tools/site/browser").glob("*.js"))]
    text = "".join(module.read_text(encoding="utf-8") for module in modules)
    return '"use strict";\n{\n' + re.sub(r"(?m)^(import .*|export )", "", text) + "}\n"


def size(site: Path) -> int:
    return sum(file.stat().st_size for file in site.rglob("*") if file.is_file())


def check_size(site: Path, largest: int = LARGEST) -> None:
    if (found := size(site)) > largest:
        raise SystemExit(f"The website has {found / 1e6:.0f} MB, and may have {largest / 1e6:.0f} MB. Lower --frames.")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.build_site", description="Build the website in build/site/.")
    parser.add_argument("lessons", nargs="*", type=Path, default=LESSONS, metavar="NOTEBOOK", help="default: all")
    parser.add_argument("--frames", type=int, default=FRAMES, help="about how many to draw for each figure")
    parser.add_argument("--draft", action="store_true", help="draw only each figure's start, steps and presets")
    options = parser.parse_args()
    if missing := [str(lesson) for lesson in options.lessons if not lesson.is_file()]:
        parser.error(f"There is no notebook {', '.join(missing)}.")
    site = ROOT / "build/site"
    shutil.rmtree(site, ignore_errors=True)
    build(site, [lesson.resolve() for lesson in options.lessons], options.frames, 0 if options.draft else None)
    print(f"Open {site / 'index.html'} ({size(site) / 1e6:.0f} MB in all)")


if __name__ == "__main__":
    main()
