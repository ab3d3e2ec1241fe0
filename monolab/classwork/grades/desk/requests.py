"""What the page may ask. Each request says which `view` it wants back."""

from typing import Annotated, Literal

import msgspec

from monolab.classwork.grades.class_lists.reading import Layout
from monolab.classwork.grades.decisions import HandMark, Rubric


class View(msgspec.Struct):
    """`group` is the key of a class, or empty for all. With none, it is the first class."""

    page: str = "marks"
    group: str | None = None
    number: int = 0
    question: str = ""
    student: str = ""


class Base(msgspec.Struct, tag_field="do", tag=str.lower, kw_only=True):
    view: View = msgspec.field(default_factory=View)


class Show(Base):
    pass


class Add(Base):
    """Any files: work, class lists and quizzes."""


class Reading(msgspec.Struct):
    sheet: str | None = None
    layout: Layout | None = None


class Lists(Base):
    """Files that are class lists, and how to read them if that has been asked."""

    readings: list[Reading] = msgspec.field(default_factory=lambda: [Reading()])
    ask: bool = False
    replaces: str = ""


class Paste(Base):
    text: str


class Open(Base):
    """A file that the gradebook saved."""


class Gift(msgspec.Struct):
    """With no `student`, each piece of work stays apart, on no list. None undoes any gift."""

    pieces: list[tuple[str, int]]
    student: str | None = ""


class Give(Base):
    gifts: list[Gift]


class Mark(Base):
    """With no `question`, it is for the whole assignment. With no `mark`, it takes one back."""

    number: int
    student: str
    question: str = ""
    mark: HandMark | None = None


class Levels(Base):
    number: int
    question: str
    levels: Rubric


class Omit(Base):
    number: int
    is_omitted: bool


class Unlist(Base):
    key: str


class Dismiss(Base):
    problems: list[Annotated[str, msgspec.Meta(max_length=20)]]


class Clear(Base):
    pass


class Download(Base):
    kind: Literal["marks", "scores", "questions", "xlsx", "feedback", "saved"]
    student: str = ""


Request = (
    Show
    | Add
    | Lists
    | Paste
    | Open
    | Give
    | Mark
    | Levels
    | Omit
    | Unlist
    | Dismiss
    | Clear
    | Download
)
