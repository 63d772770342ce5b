"""The ways of installing the course agree with each other and carry all of it."""

import ast
import os
import re
import shutil
import subprocess
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest
import yaml
from lessons import module_name
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tools.refresh_notebooks import LESSONS

ROOT = Path(__file__).resolve().parents[1]
EXTENSION = "patrec_helpers/lab/extension"
DEPENDENCIES = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]["dependencies"]


def bounds(requirements):
    """Name -> version bound, with conda's Qt-free matplotlib under its usual name."""
    parsed = [Requirement(line.replace("matplotlib-base", "matplotlib")) for line in requirements]
    return {canonicalize_name(requirement.name): str(requirement.specifier) for requirement in parsed}


def conda_list(file):
    return yaml.safe_load((ROOT / file).read_text(encoding="utf-8"))["dependencies"]


def test_every_dependency_has_a_lower_bound():
    assert [name for name, bound in bounds(DEPENDENCIES).items() if ">=" not in bound] == []


def test_conda_and_binder_install_what_pip_does():
    conda = conda_list("binder/environment.yml")
    python, *libraries, installer = conda
    assert re.fullmatch(r"python=3\.\d+", python), "repo2docker understands only python=3.N"
    assert installer == "pip"
    assert bounds(libraries) == bounds(DEPENDENCIES)
    assert conda_list("environment.yml") == [*conda, {"pip": ["-e ."]}]


def test_whatever_the_package_imports_is_a_dependency():
    imported = set()
    for module in (ROOT / "patrec_helpers").rglob("*.py"):
        for node in ast.walk(ast.parse(module.read_bytes())):
            if isinstance(node, ast.Import):
                imported |= {alias.name.partition(".")[0] for alias in node.names}
            elif isinstance(node, ast.ImportFrom) and node.level == 0:
                imported.add(node.module.partition(".")[0])
    providers = packages_distributions()
    third_party = imported - sys.stdlib_module_names - {"patrec_helpers"}
    assert {canonicalize_name(providers[name][0]) for name in third_party} - bounds(DEPENDENCIES).keys() == set()


def test_a_wheel_built_from_the_sdist_carries_the_whole_course(tmp_path):
    pytest.importorskip("hatchling")

    def python(*arguments, cwd):
        subprocess.run([sys.executable, *arguments], cwd=cwd, check=True)

    python("-m", "hatchling", "build", "--target", "sdist", "--directory", tmp_path, cwd=ROOT)
    python("-m", "tarfile", "--extract", *tmp_path.glob("*.tar.gz"), "source", cwd=tmp_path)
    python(
        "-m", "hatchling", "build", "--target", "wheel", "--directory", tmp_path, cwd=next(tmp_path.glob("source/*"))
    )
    installed = tmp_path / "installed"
    shutil.unpack_archive(next(tmp_path.glob("*.whl")), installed, "zip")

    def names(folder, pattern):
        return sorted(path.relative_to(folder) for path in folder.glob(pattern))

    for pattern in ("**/*.py", "**/*.csv", "lab/overrides.json"):
        assert names(installed / "patrec_helpers", pattern) == names(ROOT / "patrec_helpers", pattern)
    assert list(installed.glob("*.data/data/share/jupyter/labextensions/patrec/package.json"))
    assert names(installed / "patrec_helpers" / "notebooks", "**/*") == names(ROOT / "notebooks", "*.ipynb")

    # The working directory comes first on the path, so this is the wheel's package and not the checkout's.
    run = "from patrec_helpers.lab import cli; assert 'installed' in cli.__file__; cli.main(['../work', '--no-launch'])"
    python("-c", run, cwd=installed)
    assert names(tmp_path / "work", "*") == names(ROOT / "notebooks", "*.ipynb")


@pytest.fixture
def make(tmp_path):
    """Run make in a copy of the files that it looks at."""
    if os.name != "posix" or not shutil.which("make"):
        pytest.skip("needs make and a POSIX shell")
    for name in ("Makefile", "pyproject.toml"):
        shutil.copy(ROOT / name, tmp_path)
    for name in ("notebooks", EXTENSION):
        shutil.copytree(ROOT / name, tmp_path / name)
    environment = {"PATH": os.environ["PATH"], "PYTHONPATH": str(tmp_path)}  # without the options of an outer make
    return lambda *words: subprocess.run(
        ["make", *words], cwd=tmp_path, env=environment, capture_output=True, text=True
    )


def test_make_names_a_python_that_is_too_old(make, tmp_path):
    (tmp_path / "sitecustomize.py").write_text("import sys; sys.version_info = (3, 10, 0)", encoding="utf-8")
    made = make("lab", f"PYTHON={sys.executable}")
    assert made.returncode != 0
    assert "needs Python 3.11 or later" in made.stderr
    assert not (tmp_path / ".venv").exists()


def test_make_installs_again_after_any_file_of_the_extension_changed(make, tmp_path):
    (tmp_path / ".venv").mkdir()
    make("--touch", ".venv/has-course")
    installed = (tmp_path / ".venv/has-course").stat().st_mtime
    files = [path for path in (tmp_path / EXTENSION).rglob("*") if path.is_file()]
    assert files
    for path in files:
        assert "pip install" not in make("--dry-run", "lab").stdout
        os.utime(path, (installed + 5, installed + 5))
        assert "pip install" in make("--dry-run", "lab").stdout, path
        os.utime(path, (installed - 5, installed - 5))


def test_make_lesson_finds_each_lessons_notebook_and_tests(make, tmp_path):
    shutil.copytree(ROOT / "tests", tmp_path / "tests")
    for lesson in LESSONS:
        module = module_name(lesson)
        own = {f"tests/{part}/test_{module}.py" for part in ("figures", "exercises")}
        own = own if module else {"tests/test_review.py"}
        number = lesson.stem.partition("_")[0]
        for name in (number.removeprefix("0"), number, lesson.stem):
            words = make("--dry-run", "lesson", f"N={name}").stdout.split()
            assert {word for word in words if word.endswith(".ipynb")} == {f"notebooks/{lesson.name}"}
            assert own <= set(words)
            assert [word for word in words if word.startswith("tests/") and not (ROOT / word).exists()] == []


@pytest.mark.parametrize("name", ["", "42", "006", "bayes", "06 07", "06 x", "*", "%"])
def test_make_lesson_lists_the_lessons_before_it_installs_anything(make, tmp_path, name):
    made = make("lesson", f"N={name}")
    assert made.returncode != 0
    assert "N must name one lesson" in made.stderr
    assert all(lesson.stem in made.stderr for lesson in LESSONS)
    assert not (tmp_path / ".venv").exists()
