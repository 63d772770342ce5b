"""Run lessons and store their outputs in the form that is committed: python -m tools.refresh_notebooks [NOTEBOOK...]"""

import sys
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from traitlets.config import Config

LESSONS = sorted((Path(__file__).parents[1] / "notebooks").glob("*.ipynb"))
WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
METADATA = {
    "kernelspec": {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"},
    "language_info": {"file_extension": ".py", "name": "python", "pygments_lexer": "ipython3"},
}


def read(path: Path) -> nbformat.NotebookNode:
    return nbformat.read(path, as_version=4)


def write(notebook: nbformat.NotebookNode, path: Path) -> None:
    path.write_text(nbformat.writes(notebook) + "\n", encoding="utf-8", newline="\n")


def run(notebook: nbformat.NotebookNode, folder: Path) -> None:
    """Run every cell in `folder`. Keep the pictures, and drop the widgets, which mean nothing without their kernel."""
    NotebookClient(
        notebook,
        kernel_name="python3",
        config=Config(KernelManager={"transport_encryption": "auto"}),
        resources={"metadata": {"path": folder}},
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,
    ).execute()
    notebook.metadata = nbformat.from_dict(METADATA)
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            output.get("data", {}).pop(WIDGET_VIEW, None)


def for_readers(cells: list[nbformat.NotebookNode]) -> list[nbformat.NotebookNode]:
    """Without what makes sense only in a notebook: cells with that tag, and the table of solved exercises."""
    return [
        cell
        for cell in cells
        if "notebook-only" not in cell.metadata.get("tags", [])
        and cell.source.partition("\n")[0] not in ("progress(ex)", "## Your exercises")
    ]


def main() -> None:
    for path in map(Path, sys.argv[1:] or LESSONS):
        notebook = read(path)
        run(notebook, path.parent)
        write(notebook, path)
        print(f"{path.name}: {path.stat().st_size / 1e6:.2f} MB")


if __name__ == "__main__":
    main()
