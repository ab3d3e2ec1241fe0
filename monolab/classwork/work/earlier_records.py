"""Records of versions 1 and 2, as entries. They kept where the work stood, and not its history.

The same work always gives the same entries, so copies of one record merge. Their times are small
numbers that keep their order, and put them before all later work.
"""

import hashlib
from collections.abc import Iterator
from typing import Any

from monolab.classwork.work.answers import ROLLS
from monolab.classwork.work.log import Entry
from monolab.classwork.work.version1 import option_keys
from monolab.classwork.work.work import PROFILE
from monolab.errors import BadFileError

_REVISED = ("draft", "state")
_EARLIER_TIMES = 10**9  # No clock still says that it is January 1970.
_Event = tuple[int, str, str, str]
"""A time, a kind, a key and a value."""


def entries(record: dict[str, Any], source: str, owner: str | None = None) -> list[Entry]:
    """The record's entries. With no `owner`, its random number and its name are its student's."""
    try:
        student, lesson = owner or f"{record['student']:d}", f"{record['lesson']:d}"
        events = _with_option_keys(record) if record["version"] == 1 else _events(record)
        found = [entry(student, lesson, *event) for event in events]
        if record.get("name"):
            found.append(entry(student, PROFILE, 0, "name", "", record["name"]))
    except (AttributeError, LookupError, TypeError, ValueError):
        raise BadFileError(f"{source} is damaged. Download it from the lesson again.") from None
    return found


def is_earlier(made: Entry) -> bool:
    """Whether an earlier release's record or code gave this entry."""
    return made.time < _EARLIER_TIMES


def entry(student: str, assignment: str, time: int, kind: str, key: str, value: str) -> Entry:
    """An entry whose ID follows from what it says."""
    key, value = (text.encode(errors="replace").decode() for text in (key, value))
    writer = hashlib.sha256(f"{kind}/{key}/{value}".encode()).hexdigest()[:12]
    return Entry(int(time), writer, student, assignment, kind, key, value, kind in _REVISED)


def _events(record: dict[str, Any]) -> Iterator[_Event]:
    if record.get("title"):
        yield 0, "title", "", record["title"]
    for made in record["predictions"]:
        yield 1, "prediction", made["question"], made["guess"]
    for answer in record["answers"]:
        yield from _answer_events(answer)
    if rolls := record["rolls"]:
        yield len(rolls), "draft", ROLLS, "".join(f"{total:d} " for total in rolls)
    for activity in record.get("activities", ()):
        yield activity["changes"], "state", activity["activity"], activity["state"]
        if activity["activity"] == "quiz":  # Its numbers were drawn from the record's name.
            yield activity["changes"], "state", "quiz name", record["name"]


def _answer_events(answer: dict[str, Any]) -> Iterator[_Event]:
    """No hint or solution was on offer once an exercise was solved, so those came first."""
    key, tries = answer["question"], answer["tries"]
    if [*map(type, (tries, answer["solved"], answer["solution_seen"]))] != [list, bool, bool]:
        raise TypeError
    for number in range(1, min(answer["hints"], 99) + 1):
        yield 0, "hint", key, str(number)
    if answer["solution_seen"]:
        yield 0, "solution", key, ""
    for number, typed in enumerate(tries, 1):
        is_right = answer["solved"] and number == len(tries)
        yield number, "right" if is_right else "wrong", key, typed
    if text := answer.get("text"):
        yield len(tries) * 10_000 + len(text), "draft", key, text


def _with_option_keys(record: dict[str, Any]) -> Iterator[_Event]:
    for time, kind, key, value in _events(record):
        wordings = option_keys(record["lesson"], key.lower())
        keys = {" ".join(wording[:100].split()): option for wording, option in wordings.items()}
        yield time, kind, key.lower(), keys.get(value, value)
