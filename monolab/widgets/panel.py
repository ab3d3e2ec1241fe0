"""The outside of every widget: it shows errors, talks to the page, and closes its parts."""

import os
import threading
import traceback
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from functools import wraps
from importlib.resources import files
from typing import Any, ParamSpec
from weakref import WeakSet

import ipywidgets
from traitlets import MetaHasTraits

from monolab._display import escape, is_served
from monolab.drawing.primitives.picture import Picture, needs_png
from monolab.errors import MonolabError
from monolab.widgets import lifetime
from monolab.widgets.browser import Browser

_P = ParamSpec("_P")

FAULTS: deque[Exception] = deque(maxlen=20)
"""The latest exceptions, other than MonolabErrors, that any guard caught. Tests fail on them."""


class _Collecting(MetaHasTraits):
    """Runs the whole of a panel's `__init__`, a subclass's included, with the panel as owner."""

    def __call__(cls: Any, *args: Any, **kwargs: Any) -> Any:
        panel = cls.__new__(cls, *args, **kwargs)
        panel._parts, panel._on_close = WeakSet(), []
        lifetime.tie_to_cell(panel)
        lifetime.collect(panel)
        try:
            with panel.lock, lifetime.collecting(panel._parts):
                panel.__init__(*args, **kwargs)
        except BaseException:
            Panel.close(panel)
            raise
        return panel


class Panel(ipywidgets.VBox, metaclass=_Collecting):
    """The outside of a widget: style sheet, a line for errors, and a picture for saved notebooks.

    Subclass it, call `super().__init__()`, build the parts and pass them to `fill`. Wrap every
    callback in `guard`, and override `picture`. `css` adds rules of your own.

    Closing it, or running its cell again, stops its jobs and closes every widget that it holds or
    that was made in its `__init__` or its guarded callbacks.

    >>> panel = Panel()
    >>> def refuse(): raise MonolabError("Not now.")
    >>> panel.guard(refuse)()
    >>> panel.error
    MonolabError('Not now.')
    """

    lock = threading.RLock()
    """Held during every guarded call, since callbacks may come on any thread.

    All panels share it, as those that watch one student's work call each other.
    """
    closed = False
    _parts: "WeakSet[ipywidgets.Widget]"
    _on_close: list[Callable[[], object]]

    def __init__(self, css: str = "") -> None:
        self.error: Exception | None = None
        """What the last guarded call raised, if anything."""
        self.browser = Browser()
        """The page that shows the panel."""
        self.message = ipywidgets.HTML(layout={"display": "none"})
        """The line for errors."""
        self._depth = 0
        sheet = files(__package__).joinpath("style.css").read_text("utf-8")
        style = ipywidgets.HTML(f"<style>{sheet}{css}</style>", layout={"display": "none"})
        self._sheet = classed("ml-head", [style, self.browser])
        super().__init__()
        self.add_class("ml-panel")

    def fill(self, *parts: ipywidgets.Widget) -> None:
        """Set what the panel shows. Its `message` goes on top, unless it is among the parts."""
        placed = self.message in _descendants(parts)
        self.children = [self._sheet, *([] if placed else [self.message]), *parts]

    def guard(self, callback: Callable[_P, object], keep: bool = False) -> Callable[_P, None]:
        """The callback, made to run one at a time and to show any error in the panel.

        A MonolabError shows as its sentence. Anything else is a fault: it shows with its
        traceback and is added to `FAULTS`. The next guarded call clears the line, unless `keep`.
        """

        @wraps(callback)
        def guarded(*args: _P.args, **kwargs: _P.kwargs) -> None:
            with self.lock, lifetime.collecting(self._parts):
                if self.closed:
                    return
                if not (self._depth or keep):
                    self._report(None)
                self._depth += 1
                try:
                    callback(*args, **kwargs)
                except Exception as error:
                    self._report(error)
                finally:
                    self._depth -= 1

        return guarded

    def button(self, text: str, action: Callable[[], object], **options: Any) -> ipywidgets.Button:
        """A button that calls `action()` under the guard."""
        button = ipywidgets.Button(description=text, **options)
        button.on_click(self.guard(lambda _: action()))
        return button

    def focus_on(self, widget: ipywidgets.DOMWidget, scroll: bool = False) -> None:
        """Give the keyboard to this widget or its first control, as soon as it is drawn.

        Someone who is typing elsewhere on the page is left alone.
        """
        self.browser.move_focus(widget, scroll)

    def on_close(self, callback: Callable[[], object]) -> None:
        """Call this when the panel closes."""
        self._on_close.append(callback)

    def close(self) -> None:
        """Stop the panel's jobs, and free it and all its parts."""
        if self.closed:  # The garbage collector calls this too, on any thread, and must not wait.
            return
        with self.lock:
            if self.closed:
                return
            self.closed = True
            lifetime.untie(self)
            while self._on_close:
                self._on_close.pop()()
            super().close()
            for part in (*self.children, *self._parts):
                lifetime.free(part)

    def picture(self) -> Picture | None:
        """What a saved notebook shows in the widget's place. Called only on display."""
        return None

    def _report(self, error: Exception | None) -> None:
        self.error = error
        self.message.layout.display = "none" if error is None else None
        if error is None:
            self.message.value = ""
        elif isinstance(error, MonolabError):
            self.message.value = f'<div class="ml-message" role="alert">{escape(error)}</div>'
        else:
            FAULTS.append(error)
            self.message.value = _fault_message(error)

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        lifetime.note_shown(self)
        data = super()._repr_mimebundle_(**kwargs)
        with self.lock:
            picture = self.picture() if needs_png() else None
        if picture is None:
            return data
        still, metadata = picture._repr_mimebundle_()
        return data | still, metadata

    def __repr__(self) -> str:
        return f"<{'closed ' if self.closed else ''}{type(self).__name__} widget>"


def classed(name: str, children: Iterable[ipywidgets.Widget], **layout: str) -> ipywidgets.Box:
    """A box with a class from the style sheet, such as "ml-row" or "ml-columns"."""
    return ipywidgets.Box(list(children), layout=layout, _dom_classes=[name])


def _fault_message(error: Exception) -> str:
    """A traceback names the server's files, so under Voilà it goes only to the server's log."""
    trace = "".join(traceback.format_exception(error))
    details = f"<details><summary>Details</summary><pre>{escape(trace)}</pre></details>"
    if is_served():
        os.write(2, trace.encode())
        details = ""
    return (
        '<div class="ml-message ml-fault" role="alert">Something went wrong '
        f"({escape(type(error).__name__)}). If it happens again, reload the page.{details}</div>"
    )


def _descendants(widgets: Iterable[ipywidgets.Widget]) -> Iterator[ipywidgets.Widget]:
    """These widgets and all that they hold, short of what other panels hold."""
    for widget in widgets:
        yield widget
        if not isinstance(widget, Panel):
            yield from _descendants(getattr(widget, "children", ()))
