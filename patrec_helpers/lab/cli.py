"""The ``patrec`` command: put the lessons in a working folder and open JupyterLab there."""

import argparse
import contextlib
import io
import itertools
import os
import signal
import stat
import subprocess
import sys
from pathlib import Path
from typing import Any

from jupyter_client.kernelspec import KernelSpecManager

from patrec_helpers.lab import workspace

LAB_SETTINGS = Path(__file__).resolve().parent
FIRST_LESSON = "00_start_here.ipynb"
DEFAULT_FOLDER = "my-lessons"


class ThisPythonOnly(KernelSpecManager):
    """Offers just the Python that runs JupyterLab. A "python3" kernel registered elsewhere would lack the course."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**options, kernel_dirs=[])


def lab_command(folder: Path, *extra: str) -> list[str]:
    """The command that opens the first lesson in ``folder`` with the course's settings and this Python as kernel."""
    return [
        sys.executable,
        "-m",
        "jupyterlab",
        f"--ServerApp.root_dir={folder.resolve()}",
        f"--ServerApp.kernel_spec_manager_class=patrec_helpers.lab.cli.{ThisPythonOnly.__name__}",
        f"--LabApp.app_settings_dir={LAB_SETTINGS}",
        f"--LabApp.default_url=/lab/tree/{FIRST_LESSON}",
        *extra,
    ]


def main(argv: list[str] | None = None) -> int:
    """Run the command and return its exit status."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # A folder's name may have letters that the terminal lacks.
    try:
        options, lab_options = _parse(sys.argv[1:] if argv is None else argv)
        folder = _folder(DEFAULT_FOLDER if options.folder is None else options.folder)
        _prepare(folder, options.fresh)
    except OSError as error:
        print(f"patrec: cannot copy the lessons. {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("patrec: stopped. Run it again to copy the remaining lessons.", file=sys.stderr)
        return 130
    return 0 if options.no_launch else _launch(lab_command(folder, *lab_options))


def _parse(argv: list[str]) -> tuple[argparse.Namespace, list[str]]:
    parser = argparse.ArgumentParser(
        prog="patrec",
        description="Copy the lessons into a folder and open JupyterLab there. Your work is never overwritten.",
        epilog="Any other option goes to JupyterLab, as in: patrec --port=8890 --no-browser",
        allow_abbrev=False,
    )
    parser.add_argument("folder", nargs="?", metavar="FOLDER", help=f"your working folder (default: {DEFAULT_FOLDER})")
    parser.add_argument("--no-launch", action="store_true", help="only copy; do not open JupyterLab")
    parser.add_argument(
        "--fresh",
        action="append",
        default=[],
        type=_lesson,
        metavar="LESSON",
        help="put a new copy of a lesson, such as 02 or 02_roc, beside yours; may be repeated",
    )
    options, lab_options = parser.parse_known_args(argv)
    if lab_options and (options.no_launch or not lab_options[0].startswith("-")):
        parser.error(f"unrecognised arguments: {' '.join(lab_options)}")
    for before, word in itertools.pairwise(argv):
        if word == options.folder and before in lab_options and "=" not in before:
            parser.error(
                f"is {word} the folder or the value of {before}? Put the folder first, or write {before}={word}"
            )
    return options, lab_options


def _lesson(name: str) -> Path:
    lessons = workspace.lessons()
    for lesson in lessons:
        number = lesson.stem.partition("_")[0]
        if name in (lesson.name, lesson.stem, number, number.removeprefix("0")):
            return lesson
    raise argparse.ArgumentTypeError(f"no lesson is called {name!r}. Choose from {', '.join(p.stem for p in lessons)}")


def _folder(name: str) -> Path:
    """The full path of the working folder, which need not exist yet."""
    if not name.strip():
        raise NotADirectoryError(f"The folder's name is empty. Name a folder, or give no name to use {DEFAULT_FOLDER}.")
    try:
        folder = Path(os.path.realpath(Path(name).expanduser()))
    except RuntimeError:
        raise NotADirectoryError(
            f"{Path(name).parts[0]} stands for a user's home folder, and none was found. "
            f"Write ~/NAME for a folder in your own home, or ./{name} for one here."
        ) from None
    with contextlib.suppress(FileNotFoundError):
        if not stat.S_ISDIR(folder.stat().st_mode):  # Unlike is_dir(), this reports a loop of links as what it is.
            raise NotADirectoryError(f"{folder} is a file; name a folder instead.")
    return folder


def _prepare(folder: Path, fresh: list[Path]) -> None:
    """Add what is missing or asked for, and tell the student how their copies stand."""
    if folder.exists() and folder.samefile(workspace.lessons_folder()):
        print(f"{folder} holds the originals, so nothing is copied: what you save there changes the course itself.")
        return
    try:
        added = workspace.add_missing(folder) + [workspace.add_fresh(folder, lesson) for lesson in fresh]
    except OSError as error:
        raise OSError(f"{folder}: {error.strerror or error}") from error  # The student knows the folder, not our draft.
    print(f"Your lessons are in {folder}")
    for copy in added:
        print(f"  added {copy.name}")
    behind = [lesson for lesson in workspace.lessons() if not workspace.has_current_copy(folder, lesson)]
    for lesson in behind:
        if workspace.stamp(folder / lesson.name) is None:
            print(f"  {lesson.name} is unreadable or was not copied by patrec; it is left alone")
        else:
            print(f"  {lesson.name} has a newer version; yours is left alone")
    if behind:
        wanted = " ".join(f"--fresh {lesson.stem}" for lesson in behind)
        print(f'For a fresh copy beside yours, run:\n  patrec "{folder}" {wanted}')
        print(f'or, if you use make:\n  make lab ARGS="{wanted}"')


def _launch(command: list[str]) -> int:
    sys.stdout.flush()
    lab = subprocess.Popen(command)
    # Ctrl+C reaches JupyterLab too, which asks before it stops. Stay until it has.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, lambda *_: lab.terminate())
    return lab.wait()
