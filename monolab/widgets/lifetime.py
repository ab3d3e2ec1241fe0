"""When widgets are closed. ipywidgets keeps each one, in kernel and browser, until it is told.

A widget belongs to the panel that was being built, or answering a click, when it was made. A
panel belongs to the run of the notebook cell that made it.
"""

import contextlib
import sys
from collections.abc import Iterator
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any
from weakref import WeakSet

from ipywidgets import Widget

_collection: ContextVar["WeakSet[Widget] | None"] = ContextVar("collection", default=None)


@contextlib.contextmanager
def collecting(widgets: "WeakSet[Widget] | None") -> Iterator[None]:
    """Add each widget made in this block to `widgets`. With None, they belong to nobody."""
    token = _collection.set(widgets)
    try:
        yield
    finally:
        _collection.reset(token)


def collect(widget: Widget) -> None:
    """Give the widget to whoever is collecting."""
    if (widgets := _collection.get()) is not None:
        widgets.add(widget)


def free(widget: Widget) -> None:
    """Close a widget with its children, layout and style."""
    children = getattr(widget, "children", ())
    looks = getattr(widget, "layout", None), getattr(widget, "style", None)
    widget.close()
    for part in (*children, *looks):
        if isinstance(part, Widget) and part.comm is not None:
            free(part)


@dataclass(frozen=True)
class _Run:
    """One execution of one notebook cell."""

    cell: str
    request: str


_made_in: dict[Widget, _Run] = {}
_shown_in: dict[Widget, _Run] = {}


def _shell() -> Any:
    ipython = sys.modules.get("IPython")
    return ipython.get_ipython() if ipython else None


def _current_run() -> _Run | None:
    """None outside a notebook's cell, as in a script or a click's callback."""
    try:
        request = _shell().kernel.get_parent()
        return _Run(request["metadata"]["cellId"], request["header"]["msg_id"])
    except (AttributeError, KeyError, TypeError):
        return None


def tie_to_cell(panel: Widget) -> None:
    """Close what earlier runs of this cell made, and close this panel when it runs again."""
    if _collection.get() is not None or (run := _current_run()) is None:
        return
    _close_earlier_runs()
    _made_in[panel] = run
    events = _shell().events
    if _close_earlier_runs not in events.callbacks["post_run_cell"]:
        events.register("post_run_cell", _close_earlier_runs)


def note_shown(panel: Widget) -> None:
    """A cell that shows its old panel again, and makes no new one, keeps it."""
    if panel in _made_in and (run := _current_run()):
        _shown_in[panel] = run


def untie(panel: Widget) -> None:
    """Forget a panel that has closed."""
    _made_in.pop(panel, None)
    _shown_in.pop(panel, None)


def _close_earlier_runs(_result: object = None) -> None:
    if (run := _current_run()) is None:
        return
    for panel, made in list(_made_in.items()):
        if made.cell == run.cell and run not in (made, _shown_in.get(panel)):
            panel.close()


def _hear_of_new_widgets() -> None:
    """ipywidgets has room for one listener, so any earlier one is still called."""
    earlier = getattr(Widget, "_widget_construction_callback", None)

    def constructed(widget: Widget) -> None:
        collect(widget)
        if earlier:
            earlier(widget)

    Widget.on_widget_constructed(constructed)


_hear_of_new_widgets()
