"""A class list, and the students who are its rows."""

import hashlib
import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Self

import msgspec

from monolab._checks import shown
from monolab._display import counted, listed
from monolab.classwork.grades.class_lists.names import exact
from monolab.errors import BadValueError, TooLargeError

MAX_STUDENTS = 5000

ROLES = {
    "name": "Full name",
    "first": "First name",
    "last": "Last name",
    "preferred": "Preferred first name",
    "id": "ID",
    "email": "Email",
    "username": "Username",
    "section": "Class or section",
    "platform_id": "Platform's ID",
}
"""What a column can hold."""
NAMES = ("name", "first", "last", "preferred")
IDENTIFIERS = ("platform_id", "email", "id", "username")
CANVAS, MOODLE = "Canvas", "Moodle"
OWN_COLUMN = re.compile(r".* \(monolab\b.*")
"""The heading of a column that came from this gradebook."""


@dataclass(frozen=True)
class Student:
    """A row of a class list. `key` is theirs alone, and is the same in next week's export.

    `spellings` are the ways in which the list gives their whole name.
    """

    key: str
    name: str
    id: str = ""
    email: str = ""
    username: str = ""
    section: str = ""
    platform_id: str = ""
    spellings: tuple[str, ...] = ()
    cells: tuple[str, ...] = ()

    @property
    def identifier(self) -> str:
        """What tells them from a namesake, on a page or a sheet."""
        return self.id or self.platform_id or self.username or self.email


@dataclass(frozen=True)
class ClassList:
    """The columns of a file that say who its students are. The teacher's other marks are not kept.

    `columns` gives the place in `header` of each of `ROLES` that it has. `left_out` names the rows
    that are no student.
    """

    key: str
    name: str
    header: list[str]
    rows: list[list[str]]
    columns: dict[str, int]
    platform: str = ""
    left_out: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        if len(self.rows) > MAX_STUDENTS:
            raise TooLargeError(f"A class list has at most {MAX_STUDENTS:,} students.")
        is_even = all(len(row) == len(self.header) for row in self.rows)
        if not is_even or not set(self.columns.values()) <= set(range(len(self.header))):
            raise ValueError("Its columns do not fit its rows.")

    @classmethod
    def of_names(cls, names: Iterable[str], name: str = "Class") -> Self:
        names = [*names]
        if not all(isinstance(given, str) and exact(given) for given in names):
            raise BadValueError(f"A class list is a file or a list of names, not {shown(names)}.")
        return cls(digest(name, *names), name, ["Name"], [[given] for given in names], {"name": 0})

    @classmethod
    def from_json(cls, text: str) -> Self:
        return msgspec.json.decode(text, type=cls)

    def to_json(self) -> str:
        fields = {name: getattr(self, name) for name in self.__dataclass_fields__}
        return msgspec.json.encode(fields).decode()

    @cached_property
    def students(self) -> list[Student]:
        """In the list's order. A student whose ID and name are on several rows is there once."""
        found: dict[str, Student] = {}
        namesakes: Counter[str] = Counter()
        for row in self.rows:
            cells = {role: row[place] for role, place in self.columns.items()}
            spellings = _spellings(cells)
            name = exact(spellings[0])
            identifier = next(filter(None, map(cells.get, IDENTIFIERS)), "")
            namesakes[name] += 1
            # A teacher's own numbers may well start again in each class.
            is_school_wide = identifier and (self.platform or cells.get("email"))
            scope = ("",) if is_school_wide else (self.key, cells.get("section", ""))
            key = "row-" + digest(*scope, name, identifier or str(namesakes[name]))
            details = {role: cells.get(role, "") for role in (*IDENTIFIERS, "section")}
            student = Student(key, spellings[0], spellings=spellings, cells=(*row,), **details)
            found.setdefault(key, student)
        return [*found.values()]

    @property
    def account(self) -> str:
        """How it was read."""
        kind = f"a {self.platform} export" if self.platform else "a plain list"
        columns = (f"{ROLES[role]}: “{self.header[at]}”" for role, at in self.columns.items())
        read = f"{counted(len(self.students), 'student')}, read as {kind}. {'; '.join(columns)}."
        rows = listed(f"“{row}”" for row in self.left_out[:10]) if self.left_out else ""
        return f"{read} Not students: {rows}." if rows else read

    def is_update_of(self, earlier: "ClassList") -> bool:
        """Whether it is that class again, as it has most of that list's students."""
        own, others = ({exact(s.name) for s in found.students} for found in (self, earlier))
        return len(own & others) > len(others) / 2


def digest(*parts: str) -> str:
    """A short name for some texts, which says nothing of them."""
    return hashlib.sha256("\n".join(parts).encode(errors="replace")).hexdigest()[:12]


def _spellings(cells: dict[str, str]) -> tuple[str, ...]:
    """The one to show comes first."""
    name, first, last, preferred = (cells.get(role, "") for role in NAMES)
    given = [found for found in (preferred, first) if found]
    in_parts = [f"{found} {last}" for found in given] if last else []
    whole = [name, *in_parts] if name else in_parts or [*given, last]
    spellings = tuple(dict.fromkeys(" ".join(found.split()) for found in whole if found))
    return spellings or (next(filter(None, map(cells.get, IDENTIFIERS)), ""),)
