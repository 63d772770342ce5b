import json
import re
import shutil
import subprocess
import sys
from importlib.util import find_spec

import nbformat
import pytest
from IPython.core.inputtransformer2 import TransformerManager
from lessons import code_cells, prose
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from patrec_helpers.lab import workspace
from tools.badges import README_SLOT, ROOT, badges, setup_cell, write_badges
from tools.refresh_notebooks import LESSONS, read

LONGEST = f"{'o' * 39}/{'r' * 100}"  # that GitHub allows
README = "# Course µ\n\n<!-- binder -->\nNo address yet.\n<!-- /binder -->\n\nThe rest.\n"


@pytest.fixture
def root(tmp_path):
    (tmp_path / "README.md").write_bytes(README.encode())
    (tmp_path / "notebooks").mkdir()
    for name, title in {"00_start_here": "# Start\n\nπ₀ and $x$", "02_roc": "# ROC\n"}.items():
        code = new_code_cell("print(1e-7)", outputs=[new_output("stream", text="1e-07\n")])
        notebook = new_notebook(cells=[code, new_markdown_cell(title), new_markdown_cell("More")])
        (tmp_path / "notebooks" / f"{name}.ipynb").write_bytes(f"{nbformat.writes(notebook)}\n".encode())
    return tmp_path


def files(root):
    return {path.name: path.read_bytes() for path in root.rglob("*.*")}


def test_a_badge_opens_its_own_lesson(root):
    write_badges(root, "owner/repo")
    cells = nbformat.read(root / "notebooks" / "02_roc.ipynb", 4).cells
    assert "(https://mybinder.org/v2/gh/owner/repo/HEAD?labpath=notebooks%2F02_roc.ipynb) " in cells[2].source
    assert "(https://colab.research.google.com/github/owner/repo/blob/main/notebooks/02_roc.ipynb)" in cells[2].source
    assert files(root)["README.md"].decode() == README.replace(
        "No address yet.", badges("owner/repo", "00_start_here.ipynb")
    )


def test_nothing_else_in_a_lesson_changes(root):
    before = files(root)["00_start_here.ipynb"].decode()
    write_badges(root, "owner/repo")
    added = f'$x$\\n",\n    "\\n",\n    "{badges("owner/repo", "00_start_here.ipynb")}"'
    expected = json.loads(before.replace('$x$"', added))
    expected["cells"].insert(0, setup_cell("owner/repo"))
    assert (
        files(root)["00_start_here.ipynb"].decode() == nbformat.writes(nbformat.reads(json.dumps(expected), 4)) + "\n"
    )


def test_the_colab_badge_joins_a_binder_badge_from_an_earlier_release(root):
    lesson = root / "notebooks" / "02_roc.ipynb"
    notebook = json.loads(lesson.read_bytes())
    stamp = workspace.fingerprint(notebook)
    old = "[![Open in Binder](https://mybinder.org/badge_logo.svg)](https://mybinder.org/v2/gh/old/repo/HEAD)"
    notebook["cells"][1]["source"] += ["\n", "\n", old]
    lesson.write_bytes(workspace.notebook_bytes(notebook))
    assert workspace.fingerprint(notebook) == stamp
    write_badges(root, "owner/repo")
    assert nbformat.read(lesson, 4).cells[2].source == f"# ROC\n\n\n{badges('owner/repo', lesson.name)}"


def test_outside_colab_the_set_up_does_nothing():
    names, path = {}, list(sys.path)
    exec(TransformerManager().transform_cell("".join(setup_cell("owner/repo")["source"])), names)
    assert names.keys() == {"__builtins__", "sys"}
    assert sys.path == path


def test_the_set_up_asks_for_the_chardet_that_the_course_needs():
    (wanted,) = re.findall(r'"chardet.*?"', (ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    assert wanted in "".join(setup_cell("owner/repo")["source"])


def test_real_lessons_with_badges_pass_the_lint_and_refresh_as_before(tmp_path):
    for name in ("README.md", "pyproject.toml"):
        shutil.copy(ROOT / name, tmp_path)
    shutil.copytree(ROOT / "notebooks", tmp_path / "notebooks")
    shutil.copytree(ROOT / "patrec_helpers", tmp_path / "patrec_helpers")  # so that ruff sorts it as our own
    write_badges(tmp_path, LONGEST)
    if find_spec("ruff"):
        for words in (["check", "notebooks"], ["format", "--check", f"notebooks/{LESSONS[0].name}"]):
            subprocess.run([sys.executable, "-m", "ruff", *words], cwd=tmp_path, check=True)
    for lesson in LESSONS:
        badged = tmp_path / "notebooks" / lesson.name
        assert prose(badged) == prose(lesson)
        assert code_cells(read(badged)) == code_cells(read(lesson))
    first = tmp_path / "notebooks" / LESSONS[0].name
    subprocess.run([sys.executable, "-m", "tools.refresh_notebooks", first], cwd=ROOT, check=True)
    assert code_cells(read(first))[0].execution_count == 1
    assert write_badges(tmp_path, LONGEST) == []


def test_a_second_run_changes_nothing_and_a_fork_replaces_the_address(root):
    assert len(write_badges(root, "owner/repo")) == 3
    first = files(root)
    assert write_badges(root, "owner/repo") == []
    write_badges(root, "fork-2/my_course.v2")
    assert files(root) == {name: text.replace(b"owner/repo", b"fork-2/my_course.v2") for name, text in first.items()}


def test_a_badge_is_no_new_version_of_a_lesson(root):
    def fingerprints():
        return [workspace.fingerprint(json.loads(path.read_bytes())) for path in sorted(root.rglob("*.ipynb"))]

    before = fingerprints()
    write_badges(root, "owner/repo")
    assert fingerprints() == before


@pytest.mark.parametrize(
    "repository", ["", "repo", "a/b/c", "https://github.com/a/b", "a/b.git", "a/..", "a/b c", "a/b)", "a/b\n", "é/b"]
)
def test_anything_but_owner_and_repo_is_refused(root, repository):
    with pytest.raises(ValueError, match="owner/repo"):
        write_badges(root, repository)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [("README.md", "# No markers", "<!-- binder -->"), ("notebooks/09_last.ipynb", '{"cells": []}', "no Markdown")],
)
def test_a_file_with_no_room_for_a_badge_stops_every_change(root, name, content, message):
    (root / name).write_text(content, encoding="utf-8")
    before = files(root)
    with pytest.raises(ValueError, match=message):
        write_badges(root, "owner/repo")
    assert files(root) == before


def test_the_real_readme_has_room_for_the_badge():
    assert README_SLOT.search((ROOT / "README.md").read_text(encoding="utf-8"))
