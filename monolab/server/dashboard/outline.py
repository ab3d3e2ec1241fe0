"""The columns of the teacher's view: a lesson's steps, numbered as its students see them."""

from string import ascii_lowercase

import msgspec

from monolab.classwork.marking.questions import Prediction, Question
from monolab.classwork.markup import as_html, as_text
from monolab.server.dashboard.shelf import Taught

_SHORT = 140


class Column(msgspec.Struct, frozen=True):
    """A step, or one of its questions. One that only the notebook asks has no `step`.

    A step of optional depth has a `label` such as 5a.
    """

    step: int | None
    label: str
    about: str
    is_optional: bool = False
    key: str = ""
    question: str = ""
    """What students call it: Exercise 2."""
    sign: str = ""
    is_prediction: bool = False


def columns_of(taught: Taught) -> list[Column]:
    lesson, columns = taught.lesson, []
    on_path = off_path = 0
    for number, step in enumerate(taught.steps):
        on_path, off_path = (on_path, off_path + 1) if step.is_deeper else (on_path + 1, 0)
        label = f"{on_path}{ascii_lowercase[(off_path - 1) % 26] if off_path else ''}"
        plain = Column(number, label, _words(step.title or lesson.title), step.is_deeper)
        keys = step.keys("predict", "exercise")
        columns += [_asking(plain, taught, q) for q in lesson.questions if q.key in keys] or [plain]
    asked = {column.key for column in columns}
    elsewhere = Column(None, "", "", is_optional=True)
    return columns + [_asking(elsewhere, taught, q) for q in lesson.questions if q.key not in asked]


def _asking(column: Column, taught: Taught, question: Question) -> Column:
    name = taught.lesson.label(question)
    if isinstance(question, Prediction):
        sign = f"P{taught.lesson.predictions.index(question) + 1}"
    else:
        sign = f"E{taught.lesson.exercises.index(question) + 1}"  # type: ignore[arg-type]
    return msgspec.structs.replace(
        column,
        about=_words(question.question),
        key=question.key,
        question=name,
        sign=sign,
        is_prediction=isinstance(question, Prediction),
    )


def _words(markdown: str) -> str:
    text = " ".join(as_text(as_html(markdown)).split())
    return text if len(text) <= _SHORT else f"{text[:_SHORT].rpartition(' ')[0]}…"
