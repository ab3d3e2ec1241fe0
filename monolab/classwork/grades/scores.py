"""Scores: what the work earns by itself, with what the teacher has given on top."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from decimal import ROUND_HALF_UP, Decimal
from functools import cached_property
from typing import Literal

from monolab.classwork.grades.class_lists.model import Student, digest
from monolab.classwork.grades.class_log import Piece
from monolab.classwork.grades.decisions import Decisions, HandMark, Level
from monolab.classwork.grades.marks import Heading, Mark, Marked
from monolab.classwork.grades.unit import Task

Status = Literal["marked", "missing", "unmarked", "in doubt", "excused"]


def total(points: Iterable[float | None]) -> float:
    """A sum of marks, which have two decimals at most.

    >>> total([0.1, 0.2, None]), total([1.5, 0.5])
    (0.3, 2)
    """
    found = round(sum(filter(None, points)), 2)
    return int(found) if found == int(found) else found


def rounded(number: float, places: int = 0) -> Decimal:
    """A mean or a percentage of marks. A half rounds up, as at school.

    >>> print(rounded(5 / 4, 1), rounded(100 * 5 / 8), rounded(100 * (29 / 200)))
    1.3 63 15
    """
    return Decimal(f"{number:.9f}").quantize(Decimal(10) ** -places, ROUND_HALF_UP)


class Column:
    """An assignment, and what it is out of. A written question counts once it has a rubric."""

    def __init__(self, task: Task, decisions: Decisions) -> None:
        self.task, self.number, self.title = task, task.number, task.title
        self.headings, self.is_omitted = task.headings, decisions.is_omitted(task.number)
        self.rubrics = [decisions.rubric(task.number, h.key) for h in self.headings]
        self.maxima = [*map(_maximum, self.headings, self.rubrics)]
        self.weights = [
            0 if heading.is_optional or heading.kind == "optional" else most
            for heading, most in zip(self.headings, self.maxima, strict=True)
        ]
        """What each question adds to `out_of`."""
        self.out_of = total(self.weights)


def _maximum(heading: Heading, rubric: Sequence[Level]) -> float:
    if heading.kind == "written":
        return total([max((level.points for level in rubric), default=0)])
    return int(heading.kind != "prediction")


@dataclass(frozen=True)
class Result:
    """One student on one assignment. It `is_provisional` while an answer that counts is waiting."""

    status: Status
    questions: int
    score: float | None = None
    marks: Sequence[Mark] = ()
    notes: Sequence[str] = ()
    pieces: Sequence[Piece] = ()
    places: Sequence[str] = ()
    comments: Sequence[str] = ()
    is_by_hand: bool = False
    is_provisional: bool = False

    @property
    def note(self) -> str:
        plain = {"missing": "Missing.", "excused": "Excused."}.get(self.status, "")
        waiting = "A written answer is still to be marked." if self.is_provisional else ""
        return " ".join(filter(None, [*(self.notes or [plain]), waiting]))


def with_decisions(
    result: Result, marked: Marked, column: Column, row: str, decisions: Decisions
) -> Result:
    """The result with its marks and score.

    What the teacher gives for an optional question makes up for lost marks, as far as full marks.
    """
    holders = [*(piece.author for piece in result.pieces), row]
    if marked.marks:
        marks = [
            _mark(mark, heading, rubric, decisions.mark(column.number, holders, heading.key))
            for mark, heading, rubric in zip(
                marked.marks, column.headings, column.rubrics, strict=True
            )
        ]
        counting = [mark for mark, weight in zip(marks, column.weights, strict=True) if weight]
        extra = [m for m, weight in zip(marks, column.weights, strict=True) if not weight]
        earned = total(mark.score for mark in counting)
        with_extra = total([earned, *(mark.score for mark in extra if mark.is_by_hand)])
        result = replace(
            result,
            status="marked",
            marks=marks,
            score=max(earned, min(with_extra, column.out_of)),
            is_provisional=any(mark.is_waiting for mark in counting),
        )
    if not (given := decisions.mark(column.number, holders)):
        return result
    result = replace(result, comments=given.comments)
    if given.is_excused:
        return replace(result, status="excused", score=None, is_provisional=False)
    if given.points is None:
        return result
    score = total([given.points])
    if score > column.out_of:
        result = replace(result, notes=[*result.notes, "You gave more than full marks."])
    return replace(result, status="marked", score=score, is_by_hand=True, is_provisional=False)


def _mark(mark: Mark, heading: Heading, rubric: Sequence[Level], given: HandMark | None) -> Mark:
    if given:
        level = given.level if given.level is not None and given.level < len(rubric) else None
        points = given.points if level is None else rubric[level].points
        mark = replace(mark, comments=given.comments, level=level)
        if points is not None:
            is_stale = heading.kind == "written" and given.answer != digest(mark.answer)
            return replace(mark, score=total([points]), is_by_hand=True, is_waiting=is_stale)
    if heading.kind != "written":
        return mark
    if mark.answer.strip():
        return replace(mark, is_waiting=True)
    return replace(mark, score=0) if rubric else mark


@dataclass(eq=False)
class Row:
    """A student. `results` has one for each assignment, by its number; `columns` are those set."""

    student: Student
    name: str
    is_listed: bool
    results: dict[int, Result] = field(default_factory=dict)
    columns: Sequence[Column] = ()
    class_name: str = ""

    @property
    def key(self) -> str:
        return self.student.key

    @property
    def id(self) -> str:
        return self.student.identifier

    @cached_property
    def counted(self) -> list[tuple[Column, Result]]:
        """What goes into the total. Missing work counts as nothing."""
        pairs = ((column, self.results[column.number]) for column in self.columns)
        return [(c, r) for c, r in pairs if not c.is_omitted and r.status != "excused"]

    @property
    def score(self) -> float | None:
        scores = [result.score for _, result in self.counted if result.score is not None]
        return total(scores) if scores else None

    @property
    def out_of(self) -> float:
        return total(column.out_of for column, _ in self.counted)

    @property
    def missing(self) -> list[Column]:
        return [column for column, r in self.counted if r.status in ("missing", "unmarked")]

    @property
    def marks(self) -> list[Mark]:
        """One for each of the gradebook's `questions`, or none if there is no work to mark."""
        if not any(result.marks for result in self.results.values()):
            return []
        blanks = ((r.marks, [Mark()] * r.questions) for r in self.results.values())
        return [mark for marks, blank in blanks for mark in marks or blank]

    @property
    def source(self) -> str:
        return "; ".join(dict.fromkeys(p for r in self.results.values() for p in r.places))

    @property
    def note(self) -> str:
        notes = ((column.title, self.results[column.number].note) for column in self.columns)
        several = len(self.results) > 1
        return " ".join(f"{title}: {note}" if several else note for title, note in notes if note)

    def mastery(self) -> dict[str, tuple[float, float]]:
        """For each standard, the points earned and possible in the work that was handed in."""
        found: dict[str, tuple[float, float]] = {}
        for column, result in self.counted:
            for heading, weight, mark in zip(
                column.headings, column.weights, result.marks, strict=False
            ):
                for code in heading.standards if weight and not mark.is_waiting else ():
                    earned, possible = found.get(code, (0, 0))
                    found[code] = earned + (mark.score or 0), possible + weight
        return found
