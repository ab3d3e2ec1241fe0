"""Work is a log: a set of entries that only grows, so that merging two logs is their union.

A draft is revised too often to keep every version. So an entry may say which earlier entries it
replaces, and a log forgets those. Two revisions made apart replace neither, and both stay. That is
a multi-value register with version vectors: the result never depends on the order of merging.
"""

import secrets
from collections.abc import Iterable, Iterator
from typing import NamedTuple

Slot = tuple[str, str, str, str]
"""A student, an assignment, a kind and a key."""
VersionVector = tuple[tuple[str, int], ...]
"""For each of some writers, the time of the last entry of theirs that is meant."""


def new_id() -> str:
    """A random name for a student or a writer. It says nothing of them."""
    return secrets.token_hex(6)


class Entry(NamedTuple):
    """One thing that a student did. Its `writer` and `time` are its ID, and entries sort by time.

    A writer is one screen, for as long as it is open. `time` is in milliseconds, and is later than
    all that the writer had seen, whatever its clock says.
    """

    time: int
    writer: str
    student: str
    assignment: str
    kind: str
    key: str
    value: str
    is_revision: bool = False
    replaces: VersionVector = ()
    private: bool = False
    """Whether it stays in the browser, and goes into no file or code."""

    @property
    def slot(self) -> Slot:
        return self.student, self.assignment, self.kind, self.key

    def supersedes(self, other: "Entry") -> bool:
        """Whether this revision was made from the other, which is in the same slot."""
        if not (self.is_revision and other.is_revision and other.time < self.time):
            return False
        seen = dict(self.replaces).get(other.writer, -1)
        return other.writer == self.writer or other.time <= seen


def version_vector(revisions: Iterable[Entry]) -> VersionVector:
    """What a new revision must say, to replace these and all that they replaced."""
    seen = (pair for entry in revisions for pair in (*entry.replaces, (entry.writer, entry.time)))
    return tuple(dict(sorted(seen)).items())


class Log:
    """A set of entries, of any students and assignments."""

    def __init__(self, entries: Iterable[Entry] = ()) -> None:
        self._slots: dict[Slot, list[Entry]] = {}
        self.latest_time = 0
        for entry in entries:
            self.add(entry)

    def __iter__(self) -> Iterator[Entry]:
        return iter(sorted(entry for entries in self._slots.values() for entry in entries))

    def __contains__(self, entry: Entry) -> bool:
        return entry in self.at(entry.slot)

    def at(self, slot: Slot) -> list[Entry]:
        """The entries in one slot, the oldest first."""
        return self._slots.get(slot, [])

    def add(self, entry: Entry) -> list[Entry]:
        """Add an entry. Returns those that need no longer be kept, which may be the entry."""
        present = self.at(entry.slot)
        if entry in present:
            return []
        if any(other.supersedes(entry) for other in present):
            return [entry]
        obsolete = [other for other in present if entry.supersedes(other)]
        remaining = [other for other in present if other not in obsolete]
        self._slots[entry.slot] = sorted([*remaining, entry])
        self.latest_time = max(self.latest_time, entry.time)
        return obsolete
