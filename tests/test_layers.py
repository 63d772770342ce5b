"""Imports point one way, and importing does no work. Each rule is also tried on a small package that breaks it."""

import ast
import inspect
import pickle
import random
import subprocess
import sys
from graphlib import CycleError, TopologicalSorter
from importlib import import_module
from importlib.util import resolve_name
from pathlib import Path

import numpy as np
import pytest

PACKAGE = "patrec_helpers"
ROOT = Path(__file__).parents[1]
# What each layer may import besides itself. A module that is not named here belongs to the mathematics and data.
BELOW = {
    "homework": {"exercises", "own_data", "lab", "mathematics"},
    "figures": {"exercises", "live", "own_data", "style", "mathematics"},
    "exercises": {"live", "style", "mathematics"},
    "live": {"style", "mathematics"},
    "own_data": {"mathematics"},
    "style": set(),
    "lab": set(),
    "mathematics": set(),
}
ABOVE_THE_PACKAGE = {"notebooks", "tests", "tools", "benchmarks"}
FOR_MATHEMATICS = {PACKAGE, "numpy", "scipy", "pandas", "contourpy", *sys.stdlib_module_names}


def modules(root):
    files = sorted((root / PACKAGE).rglob("*.py"))
    return {".".join(file.relative_to(root).with_suffix("").parts).removesuffix(".__init__"): file for file in files}


def imports(root):
    """Every (importer, imported), also inside functions and under TYPE_CHECKING."""
    files = modules(root)
    for module, file in files.items():
        package = ".".join(file.parent.relative_to(root).parts)
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.Import):
                yield from ((module, alias.name) for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                source = resolve_name("." * node.level + (node.module or ""), package)
                for name in (f"{source}.{alias.name}" for alias in node.names):
                    yield module, name if name in files else source


def part(module, depth):
    return dict(enumerate(module.split("."))).get(depth)


def layer(module):
    return part(module, 1) if part(module, 1) in BELOW else "mathematics"


def upward_imports(root):
    return [
        (a, b)
        for a, b in imports(root)
        if part(b, 0) in ABOVE_THE_PACKAGE or (part(b, 0) == PACKAGE and layer(b) not in {layer(a), *BELOW[layer(a)]})
    ]


def other_libraries_in_the_mathematics(root):
    return [(a, b) for a, b in imports(root) if layer(a) == "mathematics" and part(b, 0) not in FOR_MATHEMATICS]


def figures_from_another_lesson(root):
    inside = f"{PACKAGE}.figures."
    pairs = [(a, b) for a, b in imports(root) if a.startswith(inside) and b.startswith(inside)]
    return [(a, b) for a, b in pairs if part(b, 2) not in {part(a, 2), "_parts"}]


def import_circle(root):
    graph = TopologicalSorter()
    for importer, imported in imports(root):
        graph.add(importer, imported)
    try:
        graph.prepare()
    except CycleError as error:
        return error.args[1]
    return []


def work_at_import(root):
    """A fresh Python runs `print_work_at_import`, because this one has imported the package already."""
    done = subprocess.run([sys.executable, __file__, root], capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    return done.stdout.splitlines()


def print_work_at_import(root):
    def blame(deed):
        """Name the package's module that is being imported, unless a library's own import did the deed."""
        frame = inspect.currentframe()
        while frame.f_code.co_name != "<module>" and "importlib._bootstrap" not in frame.f_code.co_filename:
            frame = frame.f_back
        if part(module := frame.f_globals.get("__name__", ""), 0) == PACKAGE:
            print(f"{module}, line {frame.f_lineno}, {deed}")

    def watched(original):
        def call(*args, **options):
            blame("draws random numbers")
            return original(*args, **options)

        return call

    for library in random, np.random:
        for name in library.__all__:
            original = getattr(library, name)
            if name in {"Random", "RandomState", "Generator"}:
                setattr(library, name, type(name, (original,), {"__init__": watched(original.__init__)}))
            elif not inspect.isclass(original):
                setattr(library, name, watched(original))
    sys.addaudithook(lambda event, args: event == "open" and blame(f"opens {args[0]}"))
    sys.path.insert(0, str(root))
    for module in modules(root):
        before = pickle.dumps(np.random.get_bit_generator())  # SciPy's `rvs` uses it without any of the calls above
        import_module(module)
        if pickle.dumps(np.random.get_bit_generator()) != before:
            print(f"{module} draws random numbers")


RULES = [upward_imports, other_libraries_in_the_mathematics, figures_from_another_lesson, import_circle, work_at_import]


@pytest.mark.parametrize("rule", RULES)
def test_the_package_keeps_the_rule(rule):
    assert rule(ROOT) == []


@pytest.fixture
def small(tmp_path):
    """The root of a package that keeps every rule."""
    sources = {
        "__init__.py": "from ._maths.roc import auc",
        "_maths/roc.py": "import numpy as np\nauc = 0.5",
        "datasets.py": "def sample():\n    import numpy as np\n    return np.random.default_rng(0).random()",
        "data/days.csv": "1",
        "live/panel.py": "",
        "live/figure.py": "from . import panel",
        "exercises/roc.py": "from patrec_helpers import auc",
        "figures/_parts/marks.py": "",
        "figures/iid.py": "from ._parts import marks",
        "figures/roc/__init__.py": "from . import curves",
        "figures/roc/curves.py": "from ...exercises import roc",
    }
    for name, source in sources.items():
        file = tmp_path / PACKAGE / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(source + "\n", encoding="utf-8")
    return tmp_path


def test_the_small_package_keeps_every_rule(small):
    assert [rule(small) for rule in RULES] == [[]] * len(RULES)


@pytest.mark.parametrize(
    ("rule", "file", "source"),
    [
        (upward_imports, "exercises/roc.py", "from ..figures import iid"),
        (upward_imports, "live/panel.py", "import patrec_helpers.exercises.roc"),
        (upward_imports, "_maths/roc.py", "def late():\n    from ..live import panel"),
        (upward_imports, "figures/iid.py", "from tools import slides"),
        (other_libraries_in_the_mathematics, "_maths/roc.py", "import matplotlib.pyplot as plt"),
        (other_libraries_in_the_mathematics, "datasets.py", "def late():\n    from sklearn import metrics"),
        (figures_from_another_lesson, "figures/iid.py", "from . import roc"),
        (figures_from_another_lesson, "figures/_parts/marks.py", "from ..roc.curves import roc"),
        (import_circle, "live/panel.py", "if TYPE_CHECKING:\n    from .figure import LiveFigure"),
        (import_circle, "_maths/roc.py", "from .. import auc"),
        (work_at_import, "figures/iid.py", "from ..datasets import sample\nsample()"),
        (work_at_import, "figures/iid.py", "import random\nrandom.Random(0).random()"),
        (work_at_import, "figures/iid.py", "from scipy.stats import norm\nnorm.rvs()"),
        (work_at_import, "datasets.py", "open(__file__.replace('datasets.py', 'data/days.csv')).close()"),
    ],
)
def test_a_broken_rule_is_found(small, rule, file, source):
    with (small / PACKAGE / file).open("a", encoding="utf-8") as text:
        text.write(source)
    assert f"{PACKAGE}.{file.removesuffix('.py').replace('/', '.')}" in str(rule(small))


if __name__ == "__main__":
    print_work_at_import(Path(sys.argv[1]))
