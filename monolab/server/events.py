"""What a feature can listen for. Each comes after the change is on the disk."""

from dataclasses import dataclass

from monolab.classwork.work.log import Entry
from monolab.server.school import Classroom, School, Student, Tab


@dataclass(frozen=True)
class Started:
    """The classes are loaded. No message is read until every listener has finished."""

    school: School


@dataclass(frozen=True)
class EntriesAdded:
    """`added` are new to the server, and have made the `obsolete` ones so."""

    student: Student
    added: list[Entry]
    obsolete: list[Entry]


@dataclass(frozen=True)
class PresenceChanged:
    """A student's first tab has come, or their last has gone."""

    student: Student


@dataclass(frozen=True)
class TabLeft:
    """A tab has closed, or is no longer who it was."""

    school: School
    tab: Tab


@dataclass(frozen=True)
class ClassChanged:
    """Its name, code or lock has changed, or its students or their names."""

    classroom: Classroom


@dataclass(frozen=True)
class PauseChanged:
    """The teacher has paused it, or let it go on: `classroom.is_paused` says which."""

    classroom: Classroom


@dataclass(frozen=True)
class StudentRemoved:
    """They are gone, with every row that refers to them."""

    student: Student


@dataclass(frozen=True)
class StudentRenumbered:
    """They have taken the ID of their earlier work. Rows that refer to them have followed."""

    student: Student
    old_id: str


@dataclass(frozen=True)
class ClassDeleted:
    """It is gone, with every row that refers to it or its students."""

    classroom: Classroom


@dataclass(frozen=True)
class Exporting:
    """Listeners add to `files`, by their paths in the archive."""

    classroom: Classroom
    files: dict[str, bytes]
