"""Buttons in place of "change this number and run the cell again".

A comment such as `# Try: rolls = 100, 1_000` names a keyword argument or a variable of its cell,
and the values to offer. `# Try: again` asks for a button that runs the cell again.
"""

import ast
import copy
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import ipywidgets

from monolab._display import escape, minus
from monolab.classwork.marking.options import Option
from monolab.errors import BadValueError
from monolab.widgets.base import Panel, classed, free
from monolab.widgets.lesson.inputs import AnswerBox

_TRY = re.compile(r"(?mi)#\s*try:\s*(?:again\s*$|(\w+)\s*=\s*(.+))")


@dataclass(frozen=True)
class Control:
    """A name in a cell's code, and the values that it may take, by their labels."""

    name: str
    values: dict[str, ast.expr]


def has_controls(source: str) -> bool:
    return bool(_TRY.search(source))


def controls_in(source: str) -> Iterator[Control]:
    """The controls that a cell's comments ask for.

    >>> [list(control.values) for control in controls_in("# Try: rolls = 100, 10_000")]
    [['100', '10,000']]
    """
    for name, listing in _TRY.findall(source):
        try:
            values = ast.parse(listing.strip(), mode="eval").body
        except SyntaxError:
            continue  # Only words.
        if isinstance(values, ast.Dict):
            labels = (_label(key) for key in values.keys if key)
            yield Control(name, dict(zip(labels, values.values, strict=False)))
        else:
            items = values.elts if isinstance(values, ast.Tuple) else [values]
            yield Control(name, {_label(item): item for item in items})


def check_controls(source: str, statements: Sequence[ast.stmt]) -> None:
    """Refuse a cell that asks for a control with nothing to set."""
    for control in controls_in(source):
        _places(statements, control.name)


def _label(node: ast.expr) -> str:
    value = getattr(node, "value", None)
    if isinstance(value, bool):
        return "Yes" if value else "No"
    if isinstance(value, int):
        return f"{value:,}"
    return value if isinstance(value, str) else minus(ast.unparse(node).strip("[]"))


def _places(statements: Sequence[ast.stmt], name: str) -> list[Any]:
    """Where the name is given its value: each has that as its `value`."""
    assigned = [
        statement
        for statement in statements
        if isinstance(statement, ast.Assign) and ast.unparse(statement.targets[0]) == name
    ]
    nodes = (node for statement in statements for node in ast.walk(statement))
    keywords = [node for node in nodes if isinstance(node, ast.keyword) and node.arg == name]
    places: list[Any] = [*assigned[:1]] or [*keywords]
    if not places:
        raise BadValueError(f"A cell says to try {name}, but its code has no {name}=. Add that.")
    return places


class Controlled(ipywidgets.VBox):
    """What a cell shows, under buttons that run it again with other values."""

    def __init__(
        self,
        source: str,
        statements: list[ast.stmt],
        show: Callable[[list[ast.stmt]], Sequence[ipywidgets.Widget]],
        panel: Panel,
    ) -> None:
        super().__init__()
        self._statements, self._show = copy.deepcopy(statements), show
        self.boxes: dict[str, AnswerBox] = {}
        self.result = ipywidgets.VBox()
        self.again = panel.button("Run again", self._run, button_style="primary")
        rows = [self._row(control, panel) for control in controls_in(source)]
        show_again = any(not name for name, _ in _TRY.findall(source))
        self.again.layout.display = None if show_again else "none"
        self.children = [classed("ml-row", [*rows, self.again]).add_class("ml-try"), self.result]
        self._run()

    def _row(self, control: Control, panel: Panel) -> ipywidgets.Box:
        places, values = _places(self._statements, control.name), [*control.values.values()]
        now = [n for n, value in enumerate(values) if ast.dump(value) == ast.dump(places[0].value)]
        options = [Option(str(n), label) for n, label in enumerate(control.values)]
        label = control.name.replace("_", " ").capitalize()
        box = AnswerBox(label, options=options, value=str(now[0]) if now else "")

        def chosen(change: Any) -> None:
            for place in places:
                place.value = values[int(change.new)]
            self._run()

        box.observe(panel.guard(chosen), "value")
        self.boxes[control.name] = box
        return classed("ml-row", [ipywidgets.HTML(f"<b>{escape(label)}</b>"), box])

    def _run(self) -> None:
        old = self.result.children
        self.result.add_class("ml-stale")
        try:
            self.result.children = tuple(self._show(self._statements))
        finally:
            self.result.remove_class("ml-stale")
        for widget in {*old} - {*self.result.children}:
            free(widget)
