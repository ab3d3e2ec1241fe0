"""Imports point down the table in docs/code.md, take no private name, and form no circle of
modules or of folders.
"""

import ast
from functools import cache
from pathlib import Path

import networkx as nx
import pytest

ROOT = Path(__file__).parents[1]
LAYERS = [
    "markov",
    "board deck dice rules movement strategy",
    "odds games",
    "coach",
    "drawing",
    "classwork",
    "widgets",
    "course",
    "monolab",  # The public names.
    "site",
    "server",
    "cli",
]
LEVEL = {name: level for level, names in enumerate(LAYERS) for name in names.split()}
WIDGET_LIBRARIES = ("ipywidgets", "ipycanvas", "anywidget")
# A chart sends Vega to its page in a widget that is never shown.
CARRIES_SCRIPTS = ("monolab.drawing.charts.chart", "anywidget")
# Lessons are written as a teacher's would be, with the public names.
PUBLIC = ("monolab", "monolab.course")


def module_of(path):
    return ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")


SOURCES = {module_of(path): path.read_text("utf-8") for path in ROOT.glob("monolab/**/*.py")}


@cache
def imports_in(module, source):
    """Each import as (module, name taken, and "late" or "never" if it is not made on loading)."""
    tree = ast.parse(source)
    functions = [n for n in ast.walk(tree) if isinstance(n, ast.FunctionDef | ast.AsyncFunctionDef)]
    late = {id(node) for function in functions for node in ast.walk(function)}
    typing_only = [n for n in tree.body if isinstance(n, ast.If) and "TYPE_CH" in ast.dump(n.test)]
    unrun = {id(node) for block in typing_only for node in ast.walk(block)}
    when = dict.fromkeys(late, "late") | dict.fromkeys(unrun, "never")
    found = []
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            found += [(alias.name, "", when.get(id(node))) for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, f"{module} has a relative import"
            for alias in node.names:
                inner = f"{node.module}.{alias.name}"
                place = (inner, "") if inner in SOURCES else (node.module, alias.name)
                found.append((*place, when.get(id(node))))
    return found


def level_of(module):
    top, _, rest = module.partition(".")
    if top in WIDGET_LIBRARIES:
        return LEVEL["widgets"]
    if top != "monolab" or rest.startswith(("_", "errors")):
        return -1
    return LEVEL[rest.partition(".")[0] or top]


def faults(sources):
    found, graph, siblings = [], nx.DiGraph(), nx.DiGraph()
    for module, source in sources.items():
        for imported, name, when in imports_in(module, source):
            if (module, imported) == CARRIES_SCRIPTS:
                continue
            if name == "__version__" or (imported in PUBLIC and ".lessons." in module):
                continue
            draws_itself = when and imported.startswith("monolab.drawing")
            if level_of(imported) > level_of(module) and not draws_itself:
                found.append(f"{module} imports {imported}, which is above it")
            if imported in sources and name.startswith("_"):
                found.append(f"{module} takes the private {name} from {imported}")
            if imported in sources and when != "never":
                graph.add_edge(module, imported)
            if imported in sources and not draws_itself:
                pair = branches(module, imported)
                if when != "never" or pair != [module, imported]:
                    siblings.add_edge(*pair)
    return found + circles("modules", graph) + circles("folders", siblings)


def branches(module, imported):
    """Where their paths part: two things in one folder, each a folder or a module."""
    paths = module.split("."), imported.split(".")
    parting = (n for n, (one, other) in enumerate(zip(*paths, strict=False), 1) if one != other)
    depth = next(parting, min(map(len, paths)))
    return [".".join(path[:depth]) for path in paths]


def circles(what, graph):
    parts = [sorted(part) for part in nx.strongly_connected_components(graph) if len(part) > 1]
    return [f"a circle of {what}: {', '.join(part)}" for part in parts]


def test_the_package_keeps_to_its_layers():
    assert not faults(SOURCES)


@pytest.mark.parametrize(
    ("module", "line", "fault"),
    [
        ("movement", "from monolab import widgets", "above it"),
        ("movement", "from monolab import explore", "above it"),
        ("movement", "import math, monolab.widgets.base", "above it"),
        ("movement", "def late():\n    import ipywidgets", "above it"),
        ("movement", "import monolab.drawing.primitives.picture", "above it"),
        ("dice", "def late():\n    from monolab import movement", "a circle"),
        ("odds.model.hands", "from monolab.odds.simulation import tally", "circle of folders"),
        ("classwork.markup", "import ipywidgets", "above it"),
        ("rules", "from monolab._checks import _Option", "private"),
    ],
)
def test_the_check_can_fail(module, line, fault):
    name = f"monolab.{module}"
    added = set(faults(SOURCES | {name: f"{SOURCES[name]}\n{line}\n"})) - set(faults(SOURCES))
    assert any(fault in found for found in added)
