"""The course on Colab's package versions, installed by its own set-up cell. This is not Colab itself.

`make colab` builds the environment in build/colab. PATREC_COLAB may name another folder that was built in that way.
"""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest
from documents import ROOT

from tools.badges import write_badges

HERE = Path(__file__).parent
REPOSITORY = "owner/course"


@pytest.fixture(scope="session")
def environment():
    folder = Path(os.environ.get("PATREC_COLAB", ROOT / "build/colab")).absolute()
    if not (folder / "node_modules").is_dir():
        pytest.exit(f"{folder} does not hold Colab's packages. Run: make colab", 1)
    return folder


@pytest.fixture(scope="session")
def fork(tmp_path_factory):
    """A git repository of the course as it is now, after `make badges`."""
    folder = tmp_path_factory.mktemp("fork")
    for name in ("patrec_helpers", "notebooks"):
        shutil.copytree(ROOT / name, folder / name)
    for name in (".gitignore", "LICENSE", "README.md", "pyproject.toml"):
        shutil.copy(ROOT / name, folder)
    write_badges(folder, REPOSITORY)
    for words in ("init", "add .", "-c user.name=test -c user.email= commit --no-gpg-sign -m Fork"):
        subprocess.run(["git", *words.split()], cwd=folder, check=True, capture_output=True)
    return folder


@pytest.fixture(autouse=True)
def colab_kernel(environment, fork, tmp_path, monkeypatch):
    """Make `python3` a kernel of that environment, in an empty folder, for which GitHub's address leads to the fork."""
    start = "import google.colab, ipykernel.kernelapp as app; app.launch_new_instance()"
    spec = {
        "argv": [str(environment / "bin/python"), "-c", start, "-f", "{connection_file}"],
        "display_name": "Colab's versions",
        "language": "python",
        "env": {
            "PYTHONPATH": str(HERE / "stand_in"),
            "IPYTHONDIR": str(tmp_path / "ipython"),
            "TMPDIR": str(tmp_path),
            "GIT_CONFIG_COUNT": "1",
            "GIT_CONFIG_KEY_0": f"url.{fork.as_uri()}.insteadOf",
            "GIT_CONFIG_VALUE_0": f"https://github.com/{REPOSITORY}",
        },
    }
    folder = tmp_path / "kernels/python3"
    folder.mkdir(parents=True)
    (folder / "kernel.json").write_text(json.dumps(spec), encoding="utf-8")
    monkeypatch.setenv("JUPYTER_PATH", str(tmp_path))
    monkeypatch.chdir(tmp_path)
