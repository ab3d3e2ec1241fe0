"""Imports made while a module loads point down the table in docs/code.md."""

import ast
from pathlib import Path

PACKAGE = Path(__file__).parents[1] / "monolab"
LAYERS = [
    "markov",
    "board dice rules movement strategy",
    "odds games",
    "drawing",
    "widgets",
    "cli course",
]
LEVEL = {name: level for level, names in enumerate(LAYERS) for name in names.split()}
WIDGET_LIBRARIES = {"ipywidgets": LEVEL["widgets"], "ipycanvas": LEVEL["widgets"]}


def level_of(module):
    top, _, rest = module.partition(".")
    if top == "monolab":
        return LEVEL.get(rest.partition(".")[0], 0)
    return WIDGET_LIBRARIES.get(top, 0)


def test_no_import_points_up():
    upward = []
    for path in PACKAGE.rglob("*.py"):
        module = ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts)
        for node in ast.parse(path.read_text("utf-8")).body:
            if isinstance(node, ast.Import | ast.ImportFrom):
                name = getattr(node, "module", None) or node.names[0].name
                if level_of(name) > level_of(module):
                    upward.append(f"{module} imports {name}")
    assert not upward
