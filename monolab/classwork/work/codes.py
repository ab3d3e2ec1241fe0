"""A student's work as a code to paste into a chat. grades/scanner.py finds it there.

A code is `WORK3-` and then the entries' `columns`, as `symbols.packed` writes them.
"""

from collections.abc import Iterable
from itertools import accumulate, pairwise
from typing import Any

from monolab.classwork.work import symbols
from monolab.classwork.work.files import VERSION, entries_from
from monolab.classwork.work.log import Entry
from monolab.errors import BadFileError

LABEL = f"WORK{VERSION}"
CHAT = "pasted chat"
"""The key of the draft that holds what a teacher has pasted."""
DAMAGE = (ValueError, TypeError, LookupError, RecursionError, BadFileError)
"""What reading data of the wrong shape may raise."""

_NAMES = ("writer", "student", "assignment", "kind", "key")
_LONGEST_NAME = 200
# Part of the format: the compression refers to it.
_DICTIONARY = (
    b' because the chance is more likely than that of a roll and there are ways to "my rolls",'
    b'"solution","hint","draft","wrong","right","prediction","title","Lesson ",null,null,null,[[['
)


def code_for(entries: Iterable[Entry]) -> str:
    """The code for a student's work on one assignment. It holds no name and no activity."""
    carried = [entry for entry in for_marking(entries) if entry.kind != "name"]
    return f"{LABEL}-{symbols.packed(columns(carried), _DICTIONARY)}"


def for_marking(entries: Iterable[Entry]) -> list[Entry]:
    """The entries that a teacher needs: no screen's state, and no draft that became a try."""
    entries = [entry for entry in entries if not entry.private]
    tried = {
        (e.assignment, e.key, e.value): e.time for e in entries if e.kind in ("right", "wrong")
    }

    def is_needed(entry: Entry) -> bool:
        if entry.kind == "draft":
            tried_at = tried.get((entry.assignment, entry.key, entry.value), -1)
            return entry.key != CHAT and tried_at < entry.time
        return entry.kind != "state" or entry.key in ("quiz", "quiz name")  # An earlier attempt.

    return [*filter(is_needed, entries)]


def columns(entries: Iterable[Entry]) -> list[Any]:
    """Entries in a form that compresses well.

    The columns are the distinct names, the steps in time, each of `_NAMES` by its place among the
    names, the values, and what each revision replaces.
    """
    entries = sorted(entries)
    places: dict[str, int] = {}

    def place(name: str) -> int:
        return places.setdefault(name, len(places))

    steps = [b - a for a, b in pairwise([0, *(entry.time for entry in entries)])]
    named = [[place(getattr(entry, field)) for entry in entries] for field in _NAMES]
    replaces = [
        [[place(writer), e.time - time] for writer, time in e.replaces] if e.is_revision else None
        for e in entries
    ]
    return [[*places], steps, *named, [entry.value for entry in entries], replaces]


def from_columns(data: Any) -> list[Entry]:
    """The entries that `columns` was given. Other data raises one of `DAMAGE`."""
    names, steps, *others = data
    if any(len(name) > _LONGEST_NAME for name in names) or {*map(type, steps)} - {int}:
        raise ValueError
    entries = []
    for time, *named, value, replaces in zip(accumulate(steps), *others, strict=True):
        fields = {field: names[place] for field, place in zip(_NAMES, named, strict=True)}
        if replaces is not None:
            fields["replaces"] = {names[writer]: time - age for writer, age in replaces}
        entries += entries_from(fields | {"time": time, "value": value}, "The code")
    return entries


def decode(label: str, text: str) -> tuple[list[Entry], int]:
    """The entries of the code whose symbols start some plain text, and where it ends."""
    data, end = symbols.unpacked(text, symbols.CROCKFORD, _DICTIONARY)
    if len(data[1]) > end:  # An honest entry takes many symbols.
        raise ValueError
    return from_columns(data), end
