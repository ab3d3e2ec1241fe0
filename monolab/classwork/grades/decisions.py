"""What the teacher has decided, as revisions in their own log. Each value is JSON.

| Kind      | Key                           | Value                                      |
|-----------|-------------------------------|--------------------------------------------|
| `list`    | The list's                    | A `ClassList`                              |
| `quiz`    | Its number                    | Its file, as TOML                          |
| `owner`   | number/author                 | The key of the row that the work goes to   |
| `rubric`  | number/question               | Its `Level`s                               |
| `mark`    | number/author or row/question | A `HandMark`. With no question, the score. |
| `omitted` | number                        | Whether it is left out of the totals       |
| `seen`    | A digest of a problem         | Whether it has been dismissed              |

A decision that is taken back is `null`. Clearing the gradebook empties every value.
"""

import json
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from typing import Annotated, Any, NamedTuple

import msgspec

from monolab.classwork.grades.class_lists.model import ClassList
from monolab.classwork.grades.class_log import Piece
from monolab.classwork.work.log import Entry
from monolab.classwork.work.work import Work
from monolab.errors import MonolabError

GRADEBOOK = "gradebook"
"""The assignment under which the teacher's log holds them."""
MAX_POINTS, MAX_LEVELS, MAX_COMMENT = 1000, 10, 1000

Points = Annotated[float, msgspec.Meta(ge=0, le=MAX_POINTS)]
Words = Annotated[str, msgspec.Meta(max_length=MAX_COMMENT)]


class Level(msgspec.Struct, frozen=True):
    """A line of a rubric."""

    points: Points
    text: Words


Rubric = Annotated[tuple[Level, ...], msgspec.Meta(min_length=2, max_length=MAX_LEVELS)]
FIRST_RUBRIC = (Level(0, "Not yet"), Level(1, "Partly there"), Level(2, "Right, and explained"))


class HandMark(msgspec.Struct, frozen=True, omit_defaults=True):
    """With a `level`, it follows the rubric's points. `answer` is a digest of what was marked."""

    points: Points | None = None
    level: Annotated[int, msgspec.Meta(ge=0)] | None = None
    comments: tuple[Words, ...] = ()
    is_excused: bool = False
    answer: str = ""


class Owner(NamedTuple):
    key: str
    is_before_a_list: bool


_SHAPES: dict[str, Any] = {
    "list": ClassList,
    "owner": str,
    "rubric": Rubric,
    "mark": HandMark,
    "omitted": bool,
    "seen": bool,
}
KINDS = (*_SHAPES, "quiz")


class Decisions:
    """The decisions in some entries, as they stand. A damaged one costs no other."""

    def __init__(self, entries: Iterable[Entry] = ()) -> None:
        self.entries = sorted(entry for entry in entries if entry.kind in KINDS)
        self._latest: dict[str, dict[str, Entry]] = {kind: {} for kind in KINDS}
        for entry in self.entries:
            self._latest[entry.kind][entry.key] = entry
        self.lists: list[ClassList] = [found for _, found in self._each("list")]
        self.lists.sort(key=lambda found: (found.name.casefold(), found.key))

    def _each(self, kind: str) -> Iterator[tuple[Entry, Any]]:
        for entry in self._latest[kind].values():
            if (value := _decoded(kind, entry.value)) is not None:
                yield entry, value

    def _at(self, kind: str, *keys: str) -> Any:
        entries = [self._latest[kind][key] for key in keys if key in self._latest[kind]]
        return _decoded(kind, max(entries).value) if entries else None

    @property
    def owners(self) -> dict[Piece, Owner]:
        newest_list = max((entry.time for entry, _ in self._each("list")), default=0)
        owners = {}
        for entry, key in self._each("owner"):
            number, _, author = entry.key.partition("/")
            with suppress(ValueError):
                owners[Piece(author, int(number))] = Owner(key, entry.time < newest_list)
        return owners

    def rubric(self, number: int, question: str) -> tuple[Level, ...]:
        """It is empty until the teacher begins to mark the question."""
        return self._at("rubric", f"{number}/{question}") or ()

    def mark(self, number: int, holders: Iterable[str], question: str = "") -> HandMark | None:
        """A mark is held by the work's author, so that it moves with the work, or else by a row."""
        return self._at("mark", *(f"{number}/{holder}/{question}" for holder in holders))

    def is_omitted(self, number: int) -> bool:
        return bool(self._at("omitted", str(number)))

    def is_seen(self, problem: str) -> bool:
        return bool(self._at("seen", problem))


def decide(work: Work, kind: str, key: str, value: object) -> None:
    """Add a decision to the teacher's log."""
    work.revise(kind, key, json.dumps(msgspec.to_builtins(value), separators=(",", ":")))


def add_list(work: Work, new: ClassList, others: Iterable[ClassList] = ()) -> ClassList:
    """A later export of a class takes the earlier one's place, and so keeps its students' keys.

    `others` came with it, so it replaces none of those.
    """
    beside = [found.key for found in others if found is not new]
    earlier = [
        old for old in Decisions(work).lists if old.key not in beside and new.is_update_of(old)
    ]
    kept = replace(new, key=earlier[0].key) if earlier else new
    for other in earlier[1:]:
        decide(work, "list", other.key, None)
    work.revise("list", kept.key, kept.to_json())
    return kept


@lru_cache(maxsize=50_000)
def _decoded(kind: str, value: str) -> Any:
    try:
        return msgspec.json.decode(value, type=_SHAPES[kind])
    except (msgspec.DecodeError, MonolabError, RecursionError):
        return None
