"""A panel's bridge to the page that shows it: which tab it is in, storage and focus.

The files in scripts/ are its other half. They also mend the keyboard, and say when the kernel
has gone, which Python cannot.
"""

from collections.abc import Callable, Mapping
from importlib.resources import files
from types import MappingProxyType
from typing import Any

import anywidget
import ipywidgets
import traitlets

Callback = Callable[[], object]


def script(*names: str) -> str:
    """These files from scripts/, joined into one JavaScript module."""
    folder = files(__package__) / "scripts"
    return "\n".join((folder / f"{name}.js").read_text("utf-8") for name in names)


class Browser(anywidget.AnyWidget):
    """What the page says about itself. Nothing is known until a page shows the panel."""

    _esm = script("tabs", "storage", "keyboard", "kernel", "browser")
    _prefixes = traitlets.List(traitlets.Unicode()).tag(sync=True)

    def __init__(self, guard: Callable[..., Callable[..., None]]) -> None:
        super().__init__(_dom_classes=["ml-browser"])
        self.tab: str | None = None
        """The tab's id. It survives a reload, and a duplicate of the tab gets another."""
        self.other_tabs: frozenset[str] = frozenset()
        """The other tabs of this browser that have a widget open at this host."""
        self.can_store = True
        """False once the browser has refused to keep something."""
        self._stored: dict[str, str] = {}
        self._unsent: dict[str, str | None] = {}
        self._on_ready: list[Callback] = []
        self._on_change: list[Callback] = []
        hear = guard(self._hear, keep=True)
        self.on_msg(lambda _, message, buffers: hear(message))

    def watch(self, prefix: str, on_ready: Callback, on_change: Callback | None = None) -> None:
        """Follow the stored keys that begin with `prefix`.

        `on_ready()` is called each time a page shows the panel, as after a reload. `on_change()`
        is called when another tab opens, closes or changes those keys, or storing fails.
        """
        self._on_ready.append(on_ready)
        if on_change:
            self._on_change.append(on_change)
        self._prefixes = [*self._prefixes, prefix]

    @property
    def stored(self) -> Mapping[str, str]:
        """The browser's own storage, under the prefixes watched. It outlives tab and kernel."""
        return MappingProxyType(self._stored)

    def store(self, key: str, text: str) -> None:
        """Keep this text in the browser."""
        self._write(key, text)

    def discard(self, key: str) -> None:
        """Remove this key from the browser, if it is there."""
        self._write(key, None)

    def move_focus(self, widget: ipywidgets.DOMWidget, scroll: bool) -> None:
        """See `Panel.focus_on`."""
        if widget.comm is not None:
            name = f"ml-id-{widget.model_id}"
            widget.add_class(name)
            self.send({"do": "focus", "name": name, "scroll": scroll})

    def show_top(self) -> None:
        """Scroll back to the top of the panel, if that is out of sight."""
        self.send({"do": "top"})

    def _write(self, key: str, text: str | None) -> None:
        self._note(key, text)
        if self.tab is None:
            self._unsent[key] = text
        else:
            self.send({"do": "store", "tab": self.tab, "key": key, "text": text})

    def _note(self, key: str, text: str | None) -> None:
        if text is None:
            self._stored.pop(key, None)
        else:
            self._stored[key] = text

    def _hear(self, message: dict[str, Any]) -> None:
        """Where two tabs show one kernel's panel, the one that opened it last is heeded."""
        if message.get("event") == "ready":
            self._ready(message)
        elif self.tab and message.get("tab") == self.tab:
            self._changed(message)

    def _ready(self, message: dict[str, Any]) -> None:
        self.tab, self.other_tabs = message["tab"], frozenset(message["others"])
        self.can_store = message["can_store"]
        self._stored.clear()
        self._stored.update(message["stored"])
        unsent, self._unsent = self._unsent, {}
        for key, text in unsent.items():
            self._write(key, text)
        for callback in self._on_ready:
            callback()

    def _changed(self, message: dict[str, Any]) -> None:
        match message["event"]:
            case "tabs":
                self.other_tabs = frozenset(message["others"])
            case "refused":
                self.can_store = False
            case "stored":
                self._note(message["key"], message["text"])
                if message["here"]:
                    return
        for callback in self._on_change:
            callback()
