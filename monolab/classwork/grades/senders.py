"""Whom a file's path names. Each platform files its students' work in its own way."""

import re
from functools import lru_cache
from typing import NamedTuple

_CANVAS = re.compile(r"(?:^|/)([^\W_A-Z][^\s_/]*)_(?:LATE_|late_)?(\d+)_(?:\d+_|text|link)[^/]*$")
_MOODLE = re.compile(r"(?:^|/)([^/]+?)_(\d+)_assignsubmission_")
_BLACKBOARD = re.compile(r"([^/]+)_attempt_\d{4}(?:-\d\d){5}")
_RECEIPT = re.compile(_BLACKBOARD.pattern + r"\.txt$")
_TEAMS = re.compile(r"(?:^|/)Submitted files/([^/]+)/")
_CLUTTER = re.compile(r"\.(json|txt|html?)$|\(\d+\)|monolab\S*|^version \d+$", re.IGNORECASE)


class Sender(NamedTuple):
    """What a path says. A platform has signed its student in, so what it says can be trusted.

    Canvas runs a `name` together, surname first. Moodle's `participant` number is no user's ID.
    """

    is_platforms: bool = False
    name: str = ""
    canvas_id: str = ""
    participant: str = ""
    usernames: tuple[str, ...] = ()
    parts: tuple[str, ...] = ()
    """Of any other path, whatever might be a name, the innermost first."""

    @property
    def label(self) -> str:
        return self.name or next(iter(self.usernames or self.parts), "")


@lru_cache(maxsize=20_000)
def sender_in(path: str) -> Sender:
    """
    >>> sender_in("Ada Lovelace_1234_assignsubmission_file_/monolab-lesson-01.json").name
    'Ada Lovelace'
    >>> sender_in("lovelaceada_LATE_12_345_monolab-lesson-01 (2).json").canvas_id
    '12'
    >>> sender_in("week 2/monolab-Dice - Ada Lovelace.json").parts
    ('Ada Lovelace', 'week 2')
    """
    path = path[-500:]
    if found := _MOODLE.search(path):
        return Sender(True, found[1], participant=found[2])
    if found := _BLACKBOARD.search(path):  # Both the title and the username may hold a "_".
        words = found[1].split("_")
        endings = ("_".join(words[start:]) for start in range(len(words) - 1, 0, -1))
        return Sender(True, usernames=(*endings,))
    if found := _CANVAS.search(path):
        return Sender(True, found[1], canvas_id=found[2])
    if found := _TEAMS.search(path):
        return Sender(True, found[1])
    cleaned = (_CLUTTER.sub(" ", part).strip(" -_") for part in re.split("/| - ", path))
    parts = [part if "@" in part else part.replace("_", " ") for part in cleaned if part]
    return Sender(parts=(*reversed(parts),))


def is_receipt(path: str) -> bool:
    """Whether this is the note that Blackboard puts beside each student's file."""
    return bool(_RECEIPT.search(path[-500:]))
