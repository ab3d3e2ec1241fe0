"""The browser's part, played in Python, for tests of what panels do with students and the store."""

import json

from monolab.classwork.work.log import new_id
from monolab.classwork.work.work import PROFILE
from monolab.widgets import store


def key_of(entry):
    return entry["student"], entry["assignment"], entry["writer"], entry["time"]


class Computer:
    """One browser's storage. `stored` has each entry as JSON, as scripts/storage.js keeps it."""

    def __init__(self):
        self.stored, self.tabs = {}, []

    def enrol(self, name):
        """A new student's ID."""
        student = new_id()
        fields = {"assignment": PROFILE, "kind": "name", "key": "", "value": name}
        self.save([{"time": 1, "writer": new_id(), "student": student, **fields}])
        return student

    def entries(self, student):
        return [entry for entry in self.stored.values() if entry["student"] == student]

    def save(self, added, obsolete=()):
        for entry in json.loads(json.dumps(added)):
            self.stored.setdefault(key_of(entry), entry)
        for entry in obsolete:
            self.stored.pop(key_of(entry), None)
        for tab in self.tabs:
            tab.unheard += added


class Page:
    """One tab. `sit` says who is working there, and `update` delivers what is newly stored."""

    def __init__(self, computer=None, name="Ada"):
        self.computer = computer or Computer()
        self.student = None if computer else self.computer.enrol(name)
        self.computer.tabs.append(self)
        self.unheard, self.downloads, self._stores = [], [], []
        self.focused = None
        """The widget that was last given the focus."""

    def open(self, panel):
        """Show the panel, as on its first display or after a reload."""
        panel.browser.send = lambda message: self._move_focus(panel, message)
        for bridge in [*store._stores.values()]:
            if any(_find(panel, lambda part, p=p: part is p) for p in bridge._panels):
                self._stores = [*(s for s in self._stores if s is not bridge), bridge]
                bridge.send = self._obey
                self._announce(bridge)
        return panel

    def sit(self, student):
        """Take up this student's ID or, with None, leave."""
        before, self.student = self.student, student
        for bridge in self._stores:
            if before:
                _tell(bridge, "close", student=before)
            self._announce(bridge)

    def update(self):
        entries, self.unheard = self.unheard, []
        for bridge in self._stores:
            _tell(bridge, "entries", entries=entries)

    def _announce(self, bridge):
        if self.student:
            entries = self.computer.entries(self.student)
            _tell(bridge, "open", student=self.student, entries=entries)

    def _obey(self, message):
        if message["do"] == "save":
            self.computer.save(message["added"], message["obsolete"])
        elif message["do"] == "download":
            self.downloads.append((message["name"], message["text"]))

    def _move_focus(self, panel, message):
        if message["do"] == "focus":
            self.focused = _find(panel, lambda part: message["name"] in part._dom_classes)


def _tell(bridge, event, **news):
    if bridge.comm is not None:
        bridge._handle_custom_msg({"event": event, **news}, [])


def _find(widget, is_wanted):
    if is_wanted(widget):
        return widget
    found = (_find(child, is_wanted) for child in getattr(widget, "children", ()))
    return next((child for child in found if child is not None), None)
