"""Keeps a student's log in their browser, where no other user of a server can reach it.

scripts/storage.js has the layout, and scripts/students.js decides who is working.
"""

import json
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any

import traitlets

from monolab.classwork.work.files import entries_from, entry_data
from monolab.classwork.work.log import Entry
from monolab.classwork.work.work import Work
from monolab.errors import BadFileError
from monolab.widgets import lifetime
from monolab.widgets.panel import Panel
from monolab.widgets.scripted import SCRIPTS, Scripted, script

_OFFERED = (
    "addEntries announce askOnce download entriesOf isKnown offerEarlier removeEveryone revise "
    "revisions save saveDraft showName sit working"
)


def students_script(more: str = "", style: str = "", offered: Iterable[str] = ()) -> str:
    """Makes `window.monolab`, once on each page. A class server adds to it."""
    style = (SCRIPTS / "who.css").read_text("utf-8") + style
    return f"""window.monolab ??= (() => {{
{script("storage", "students", "work_files", "who")}
{more}
document.head.append(element("style", {{}}, {json.dumps(style)}));
return {{ {", ".join([*_OFFERED.split(), *offered])} }};
}})();
"""


STUDENTS_SCRIPT = students_script()
"""A site's pages load it before Python has started."""

_stores: dict[Work, "Store"] = {}


def keep(work: Work, panel: Panel, shows_name: bool = False) -> "Store":
    """Make this the work of whoever is at the browser, for as long as a panel shows it.

    The panel is hidden from anyone else. With `shows_name` it says who is working, as the first
    panel of a piece of work always does.
    """
    if work not in _stores:
        with lifetime.collecting(None):
            _stores[work] = Store(work)
    panel.browser.shows_name |= shows_name
    _stores[work].serve(panel)
    return _stores[work]


class Store(Scripted):
    """The bridge between one `Work` and the browser. It is not itself shown."""

    module = STUDENTS_SCRIPT + script("store")
    _assignments = traitlets.List(traitlets.Unicode()).tag(sync=True)

    def __init__(self, work: Work) -> None:
        super().__init__(_assignments=list(work.assignments))
        self.work, work.save = work, self._save
        self._panels: list[Panel] = []
        self.on_msg(lambda _, message, buffers: self._guarded(message))

    def serve(self, panel: Panel) -> None:
        """Stay open while this panel is, and tell it whose work it shows."""
        if panel not in self._panels:
            self._panels.append(panel)
            panel.on_close(lambda: self._release(panel))
        self._label()

    def download(self, name: str, text: str) -> None:
        """Save a file on the student's computer."""
        self.send({"do": "download", "student": self.work.student, "name": name, "text": text})

    def _release(self, panel: Panel) -> None:
        self._panels.remove(panel)
        self._label()
        if not self._panels:
            del _stores[self.work]
            self.work.save = lambda added, obsolete: None
            lifetime.free(self)

    def _save(self, added: list[Entry], obsolete: list[Entry]) -> None:
        message = {"do": "save", "student": self.work.student}
        gone = [entry_data(entry._replace(value="")) for entry in obsolete]
        self.send(message | {"added": [*map(entry_data, added)], "obsolete": gone})

    def _guarded(self, message: dict[str, Any]) -> None:
        if self._panels:
            self._panels[0].guard(self._hear, keep=True)(message)

    def _hear(self, message: dict[str, Any]) -> None:
        match message["event"]:
            case "open":
                self.work.open(message["student"], readable(message["entries"]))
            case "entries":
                self.work.merge(readable(message["entries"]), are_saved=True)
            case "close" if message["student"] == self.work.student:
                self.work.close()
                self.send({"do": "closed"})
        self._label()

    def _label(self) -> None:
        for panel in self._panels:
            panel.browser.student = self.work.student if self.work.is_open else ""
            panel.browser.shows_name |= panel is self._panels[0]


def readable(stored: Iterable[Any]) -> Iterator[Entry]:
    """The entries in what the browser sent. A damaged one stays there, and costs no other."""
    for data in stored:
        with suppress(BadFileError):
            yield from entries_from(data, "The saved work")
