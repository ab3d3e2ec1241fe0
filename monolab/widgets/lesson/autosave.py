"""Keeping a record in the student's own browser, where no other user of a server can reach it.

Work comes back by itself only to the tab that did it, and only within the hour. Otherwise the
next student at that computer would get it, so it is offered and must be claimed.

    lesson/NUMBER/record/STUDENT    the record, as in its file
    lesson/NUMBER/seen/STUDENT      the tab that last saved it, and when
"""

import copy
import time
from contextlib import suppress
from dataclasses import dataclass

from monolab.classwork.work.progress import Progress
from monolab.classwork.work.record import Record
from monolab.errors import MonolabError
from monolab.widgets.base import Panel

SAME_SITTING = 3600
"""Seconds for which a tab is taken to have the same student."""

_NO_TAB = "-"
_latest: dict[tuple[int, str], Progress] = {}
"""By lesson and tab. A teacher's notebook makes its lesson anew each time that cell is run."""


@dataclass(frozen=True)
class Saved:
    """A record in the browser, the tab that saved it, and how many seconds ago."""

    record: Record
    tab: str
    age: float


class Autosave:
    """Saves a lesson's record after every change, through any panel that is attached to it."""

    def __init__(self, progress: Progress) -> None:
        self.tab: str | None = None
        """The tab whose student the record belongs to."""
        self.claimed = False
        """Whether the student has said, or the tab has shown, which saved work is theirs."""
        self._progress, self._prefix = progress, f"lesson/{progress.number}/"
        self._panels: list[Panel] = []
        self._set_aside: dict[str, Record] = {}
        self._written = ""
        progress.watch(self._save)

    @property
    def is_attached(self) -> bool:
        return bool(self._panels)

    @property
    def is_refused(self) -> bool:
        """Whether the browser's storage is blocked or full."""
        return any(not panel.browser.can_store for panel in self._panels)

    def attach(self, panel: Panel) -> None:
        """Reach the browser through this panel, for as long as it is open."""
        self._panels.append(panel)
        panel.on_close(lambda: self._panels.remove(panel))
        panel.browser.watch(self._prefix, lambda: self._shown(panel), self._stored_elsewhere)

    def saved(self) -> list[Saved]:
        """This lesson's readable records in the browser, the latest first."""
        panel = self._panel()
        stored = panel.browser.stored if panel else {}
        found = []
        for key, text in stored.items():
            if key.startswith(f"{self._prefix}record/"):
                with suppress(MonolabError, ValueError):
                    record = self._progress.read_record(text.encode(), "The saved work")
                    tab, when = stored.get(self._key("seen", record), "- 0").split()
                    found.append(Saved(record, tab, time.time() - int(when)))
        return sorted(found, key=lambda saved: saved.age)

    def take_in(self, earlier: Record) -> None:
        """Add the student's earlier work, and keep the whole under its number."""
        before, self.claimed = copy.copy(self._progress.record), True
        for saved in self.saved():
            if saved.record.student == earlier.student != before.student:
                saved.record.take_in(earlier)
                earlier = saved.record
        self._progress.take_in(earlier)
        if before.student != earlier.student and not self.is_refused:
            self._discard(before)

    def switch_to(self, other: Record) -> None:
        """Show another student's work. This student's stays in the browser, to be claimed."""
        record = self._progress.record
        if (panel := self._panel()) and self._key("record", record) in panel.browser.stored:
            panel.browser.store(self._key("seen", record), f"{_NO_TAB} {time.time():.0f}")
        self._progress.switch_to(self._progress.new_record())
        if other.has_work or other.name:
            self.take_in(other)
        else:
            self.claimed = False
            self._progress.changed()

    def forget(self) -> None:
        """Remove this student's work from the browser and the screen."""
        self._discard(self._progress.record)
        self.switch_to(self._progress.new_record())

    def _key(self, kind: str, record: Record) -> str:
        return f"{self._prefix}{kind}/{record.student}"

    def _panel(self) -> Panel | None:
        return next((p for p in self._panels if self.tab and p.browser.tab == self.tab), None)

    def _discard(self, record: Record) -> None:
        if panel := self._panel():
            panel.browser.discard(self._key("record", record))
            panel.browser.discard(self._key("seen", record))

    def _save(self) -> None:
        record, panel = self._progress.record, self._panel()
        if panel and (record.has_work or record.name) and record.to_json() != self._written:
            self._written = record.to_json()
            panel.browser.store(self._key("record", record), self._written)
            panel.browser.store(self._key("seen", record), f"{self.tab} {time.time():.0f}")

    def _shown(self, panel: Panel) -> None:
        """A page shows the lesson: for the first time, after a reload, or in another tab."""
        progress, tab = self._progress, panel.browser.tab
        assert tab
        if tab != self.tab:
            if self.tab:  # Two windows share one kernel. Each keeps its own work.
                self._set_aside[self.tab] = copy.copy(progress.record)
                progress.record.become(self._set_aside.pop(tab, progress.new_record()))
            self.tab, self.claimed = tab, False
            self._bring_back(tab)
        self._written = ""
        progress.changed()

    def _bring_back(self, tab: str) -> None:
        progress = self._progress
        earlier = _latest.get((progress.number, tab), progress)
        _latest[progress.number, tab] = progress
        if earlier.record is not progress.record and earlier.is_on_show:
            progress.share_with(earlier)
            self.claimed = progress.record.has_work
        for saved in self.saved():
            if saved.tab == tab and saved.age < SAME_SITTING:
                progress.record.take_in(saved.record)
                self.claimed = True
                break

    def _stored_elsewhere(self) -> None:
        """The same student may be at work in two tabs. Neither may undo the other's."""
        record = self._progress.record
        for saved in self.saved():
            if saved.record.student == record.student:
                record.take_in(saved.record)
                self._written = record.to_json()
        self._progress.changed()
