"""One student's log on one assignment. Screens add entries to it, and show what follows."""

import json
import time
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from monolab.classwork.work.log import Entry, Log, new_id, version_vector
from monolab.errors import TooLargeError

PROFILE = "student"
"""In place of an assignment, on the entries that give a student's name."""
MAX_VALUE = 1_000_000
"""Characters in one entry."""

_DAMAGE = (TypeError, ValueError, LookupError, AttributeError, ArithmeticError, RecursionError)

Save = Callable[[list[Entry], list[Entry]], object]
"""Takes the entries to keep, and those that they have made obsolete."""


class Work:
    """The work of whoever is at the screen. `title` is what a teacher calls the assignment.

    Until `open` says who that is, it has a new ID of its own, as in a script.

    >>> work = Work("practice")
    >>> work.revise("draft", "seven", "1/")
    >>> work.revise("draft", "seven", "1/6")
    >>> work.append("right", "seven", "1/6")
    >>> [(entry.kind, entry.value) for entry in work]
    [('draft', '1/6'), ('right', '1/6')]
    """

    student: str
    is_open: bool
    _log: Log

    def __init__(self, assignment: str, title: str = "") -> None:
        self.assignment, self.title = assignment, title
        self.save: Save = lambda added, obsolete: None
        self._watchers: list[Callable[[], object]] = []
        self.close()

    def __iter__(self) -> Iterator[Entry]:
        return iter(self._log)

    @property
    def name(self) -> str:
        """What the student calls themselves, which tells nobody apart."""
        names = self._log.at((self.student, PROFILE, "name", ""))
        return names[-1].value if names else ""

    def at(self, kind: str, key: str = "") -> list[Entry]:
        """The entries of one kind on one key, the oldest first."""
        return self._log.at((self.student, self.assignment, kind, key))

    def latest(self, kind: str, key: str = "") -> str | None:
        """The value of the newest of those."""
        entries = self.at(kind, key)
        return entries[-1].value if entries else None

    def append(self, kind: str, key: str, value: str = "", private: bool = False) -> None:
        """Add an entry that is kept for good."""
        self._write(self._entry(kind, key, value, private))

    def revise(self, kind: str, key: str, value: str, private: bool = False) -> None:
        """Add an entry in place of the latest, unless that says the same."""
        if value != self.latest(kind, key):
            self._own[kind, key] = [self.revision(kind, key, value, private)]
            self._write(*self._own[kind, key])

    def revision(self, kind: str, key: str, value: str, private: bool = False) -> Entry:
        """The entry that `revise` would add."""
        seen = version_vector([*self._own.get((kind, key), ()), *self.at(kind, key)[-1:]])
        return self._entry(kind, key, value, private)._replace(is_revision=True, replaces=seen)

    def merge(self, entries: Iterable[Entry], are_saved: bool = False) -> None:
        """Take in those of the entries that are this student's, on this assignment."""
        if self._add(entries, are_saved):
            self._changed()

    def open(self, student: str, saved: Iterable[Entry] = ()) -> None:
        """Show this student's work. What code did before anyone had come becomes theirs."""
        if self.is_open and student != self.student:
            self.close()
        carried = list(self._log)
        self.student, self.is_open, self._log = student, True, Log()
        self._add(saved, are_saved=True)
        self._add((entry._replace(student=student) for entry in carried), are_saved=False)
        self._changed()

    def close(self) -> None:
        """The student has left, and nothing of theirs stays."""
        self.student, self.is_open = new_id(), False
        self._log, self._writer = Log(), new_id()
        self._own: dict[tuple[str, str], list[Entry]] = {}
        self._changed()

    def watch(self, refresh: Callable[[], object], panel: Any = None) -> None:
        """Call `refresh` now, and at each change, until its panel closes.

        If `refresh` is a method of the panel, there is no need to name that.
        """
        self._watchers.append(refresh)
        panel = panel or getattr(refresh, "__self__", None)
        if hasattr(panel, "on_close"):
            panel.on_close(lambda: self._watchers.remove(refresh))
        refresh()

    def memory(self, name: str, restore: Callable[[Any], object]) -> "Memory":
        """A place in the log for a screen's state. Call `save(state)` on it at each change.

        `restore(state)` is called now, and whenever other work comes in. With no saved state, or
        one on which it fails, it is called with None.
        """
        return Memory(self, name, restore)

    def _entry(self, kind: str, key: str, value: str, private: bool) -> Entry:
        if len(value) > MAX_VALUE:
            raise TooLargeError("That is too much to keep in this browser. It will not come back.")
        now = max(time.time_ns() // 10**6, self._log.latest_time + 1)
        return Entry(
            now, self._writer, self.student, self.assignment, kind, key, value, private=private
        )

    def _write(self, entry: Entry) -> None:
        self._add([entry], are_saved=False)
        if self.title and self.latest("title") != self.title:
            self._add([self._entry("title", "", self.title, private=False)], are_saved=False)
        self._changed()

    def _add(self, entries: Iterable[Entry], are_saved: bool) -> bool:
        """Whether any was new."""
        added, obsolete = [], []
        for entry in entries:
            is_ours = entry.student == self.student and entry.assignment in self.assignments
            if is_ours and entry not in self._log:
                obsolete += self._log.add(entry)
                added.append(entry)
        added = [entry for entry in added if entry in self._log]
        unsaved = [] if are_saved else added
        if self.is_open and (unsaved or obsolete):
            self.save(unsaved, obsolete)
        return bool(added)

    @property
    def assignments(self) -> tuple[str, ...]:
        """Those whose entries it holds."""
        return self.assignment, PROFILE

    def _changed(self) -> None:
        for refresh in [*self._watchers]:
            if refresh in self._watchers:
                refresh()


class Memory:
    """One screen's state in the log. `Work.memory` makes it."""

    def __init__(self, work: Work, name: str, restore: Callable[[Any], object]) -> None:
        self._work, self._name, self._restore = work, name, restore
        self._on_show: object = None
        self._restoring = False
        work.watch(self._follow, getattr(restore, "__self__", None))

    def save(self, state: Any) -> None:
        """Keep this state, which is data that JSON can hold."""
        before = self._on_show
        if self._restoring or self._in_log() != before:
            return  # Other work is coming in, and this state is from before it.
        text = json.dumps(state, separators=(",", ":"))
        self._on_show = self._work.student, text
        try:
            self._work.revise("state", self._name, text)
        except TooLargeError:
            self._on_show = before
            raise

    def _in_log(self) -> tuple[str, str | None]:
        return self._work.student, self._work.latest("state", self._name)

    def _follow(self) -> None:
        if self._in_log() == self._on_show:
            return
        _, text = self._on_show = self._in_log()
        self._restoring = True
        try:
            self._restore(json.loads(text) if text else None)
        except _DAMAGE:
            self._restore(None)
        finally:
            self._restoring = False
