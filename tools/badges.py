"""Write a GitHub repository's Binder and Colab badges, and the set-up for Colab: ``make badges REPO=owner/repo``."""

import argparse
import json
import re
from pathlib import Path
from typing import Any
from urllib.parse import quote

from patrec_helpers.lab.cli import FIRST_LESSON
from patrec_helpers.lab.workspace import BADGE, SETUP_TAG, notebook_bytes, own_cells

ROOT = Path(__file__).resolve().parents[1]
REPOSITORY = re.compile(r"[A-Za-z0-9][\w-]*/(?!\.+$)[\w.-]+(?<!\.git)", re.ASCII)
README_SLOT = re.compile(r"(?<=<!-- binder -->)(\r?\n).*?(?=<!-- /binder -->)", re.DOTALL)
COLAB = "https://colab.research.google.com"
SETUP = """\
# @title Set-up for Google Colab. Anywhere else it does nothing.
import sys

if "google.colab" in sys.modules and "patrec_helpers" not in sys.modules:
    from tempfile import mkdtemp

    # The course and a newer chardet go into a folder of their own, so they replace none of Colab's packages.
    sys.path.insert(0, mkdtemp())
    %pip install --quiet --no-deps --target {sys.path[0]} "chardet>=7.4.3" git+https://github.com/REPOSITORY
    for module in [name for name in sys.modules if name.partition(".")[0] == "chardet"]:
        del sys.modules[module]

    from google.colab.output import enable_custom_widget_manager
    from IPython.display import display
    from ipywidgets import SelectionSlider

    from patrec_helpers.live import LiveFigure

    # With that manager, a slider may report its first position as 2.9999999.
    SelectionSlider.index.tag(from_json=lambda index, widget: index and round(index))

    # Colab uses the manager only for what goes through display(), which a cell's last value does not.
    def display_figure(figure):
        data, metadata = figure._repr_mimebundle_()
        display(data, metadata=metadata, raw=True)

    enable_custom_widget_manager()
    get_ipython().display_formatter.ipython_display_formatter.for_type(LiveFigure, display_figure)"""


def badges(repository: str, lesson: str) -> str:
    """Markdown for two badges that open one lesson of the repository."""
    binder = f"https://mybinder.org/v2/gh/{repository}/HEAD?labpath={quote(f'notebooks/{lesson}', safe='')}"
    colab = f"{COLAB}/github/{repository}/blob/main/notebooks/{quote(lesson)}"
    return (
        f"[![Open in Binder](https://mybinder.org/badge_logo.svg)]({binder}) "
        f"[![Open in Colab]({COLAB}/assets/colab-badge.svg)]({colab})"
    )


def setup_cell(repository: str) -> dict[str, Any]:
    """The cell that installs the course on Colab, with its keys in Jupyter's order."""
    metadata = {
        "cellView": "form",  # folded in Colab
        "jupyter": {"source_hidden": True},  # and in Jupyter
        "slideshow": {"slide_type": "skip"},
        "tags": [SETUP_TAG, "skip-execution"],  # the second makes `make notebooks` skip it
    }
    source = SETUP.replace("REPOSITORY", repository).splitlines(keepends=True)
    cell = {"cell_type": "code", "execution_count": None, "id": SETUP_TAG}
    return cell | {"metadata": metadata, "outputs": [], "source": source}


def write_badges(root: Path, repository: str) -> list[Path]:
    """Add or replace every badge under ``root``, and return the files that changed. A refusal changes none."""
    if not REPOSITORY.fullmatch(repository):
        raise ValueError(f"{repository!r} is not of the form owner/repo. Leave out https://github.com/ and .git.")
    wanted = {root / "README.md": _readme(root / "README.md", repository)}
    wanted |= {lesson: _lesson(lesson, repository) for lesson in sorted((root / "notebooks").glob("*.ipynb"))}
    changed = [path for path, content in wanted.items() if path.read_bytes() != content]
    for path in changed:
        path.write_bytes(wanted[path])
    return changed


def _readme(path: Path, repository: str) -> bytes:
    text, slots = README_SLOT.subn(rf"\1{badges(repository, FIRST_LESSON)}\1", path.read_bytes().decode("utf-8"))
    if not slots:
        raise ValueError(f"{path.name} needs the two lines <!-- binder --> and <!-- /binder --> to hold the badge.")
    return text.encode("utf-8")


def _lesson(path: Path, repository: str) -> bytes:
    notebook = json.loads(path.read_bytes())
    cell = next((cell for cell in notebook["cells"] if cell["cell_type"] == "markdown"), None)
    if cell is None:
        raise ValueError(f"{path.name} has no Markdown cell to hold the badge.")
    paragraph = f"\n\n{badges(repository, path.name)}"
    text, replaced = BADGE.subn(paragraph, "".join(cell["source"]))
    cell["source"] = (text if replaced else text + paragraph).splitlines(keepends=True)
    cells = notebook["cells"] = own_cells(notebook)
    first_code = next((place for place, cell in enumerate(cells) if cell["cell_type"] == "code"), len(cells))
    cells.insert(first_code, setup_cell(repository))
    return notebook_bytes(notebook)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.badges", description=__doc__)
    parser.add_argument("repository", metavar="owner/repo", help="the public repository on GitHub")
    try:
        changed = write_badges(ROOT, parser.parse_args().repository)
    except (ValueError, OSError) as error:
        parser.error(str(error))
    print("\n".join(f"wrote {path.relative_to(ROOT)}" for path in changed) or "The badges are already up to date.")


if __name__ == "__main__":
    main()
