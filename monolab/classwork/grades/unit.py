"""A unit: the assignments that some work is for, and the marks that it earns by itself."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from monolab._display import counted
from monolab.classwork.grades.class_log import ClassLog, Piece
from monolab.classwork.grades.marks import (
    Assignment,
    Heading,
    Marked,
    headings_of,
    mark_work,
    numbers_of,
    title_of,
)
from monolab.classwork.quizzes.attempts import HAND_IN

Find = Callable[[int, ClassLog], Assignment | None]
"""Gives the lesson, quiz or homework with a number, if it can."""


@dataclass(frozen=True, eq=False)
class Task:
    """An assignment, with a title that no other in the unit has."""

    number: int
    title: str
    headings: Sequence[Heading]
    assignment: Assignment


class Unit:
    """Everything in a log that `find` knows or, if some assignments are given, `only` those.

    Work that has not changed since an `earlier` unit with the same answers is not marked again.
    """

    def __init__(
        self,
        log: ClassLog,
        find: Find,
        only: Sequence[Assignment] = (),
        earlier: "Unit | None" = None,
    ) -> None:
        self.log = log
        numbers = sorted(log.assignments(), key=lambda number: (log.date_of(number), number))
        found = only or filter(None, (find(number, log) for number in numbers))
        assignments = {numbers_of(assignment)[0]: assignment for assignment in found}
        titles = {number: title_of(assignment) for number, assignment in assignments.items()}
        self.tasks = [
            Task(number, _unique(number, titles), headings_of(assignment), assignment)
            for number, assignment in assignments.items()
        ]
        self.columns = {n: task.number for task in self.tasks for n in numbers_of(task.assignment)}
        """For each number that work may have, that of its task."""
        others = [number for number in numbers if number not in self.columns]
        self.left_out = [self._why_not(number, bool(only)) for number in others]
        self._marked: dict[tuple[int, tuple[Piece, ...]], Marked] = {}
        self._by_content: dict[Any, Marked] = {}
        self._earlier = earlier._by_content if earlier else {}

    def marked(self, task: Task, pieces: Sequence[Piece]) -> Marked:
        """The marks for one student's pieces of work."""
        key = task.number, (*pieces,)
        if key not in self._marked:
            entries = (entry for piece in pieces for entry in self.log.entries(piece))
            content = *(heading.key for heading in task.headings), *entries
            marked = self._earlier.get(content)
            marked = marked or mark_work(task.assignment, *map(self.log.work, pieces))
            self._marked[key] = self._by_content[content] = marked
        return self._marked[key]

    def _why_not(self, number: int, was_not_asked_for: bool) -> str:
        pieces = [piece for piece in self.log.pieces if piece.number == number]
        work = f"The work of {counted(len(pieces), 'student')} on {self.log.name_of(number)}"
        if was_not_asked_for:
            return f"{work} is left out, as you did not ask for it."
        if any(entry.kind == HAND_IN for piece in pieces for entry in self.log.entries(piece)):
            return (
                f"{work} is not marked, as it does not hold the questions. Add the quiz file with "
                "its answer key, which Make a quiz downloads, or your notebook."
            )
        return (
            f"{work} is not marked, as it does not hold the questions. Use the gradebook of the "
            "site that has your notebook, or give the notebook to open_gradebook() or after --for."
        )


def _unique(number: int, titles: dict[int, str]) -> str:
    """Namesakes are told apart by their numbers, which stay the same as more work comes in."""
    is_shared = [*titles.values()].count(titles[number]) > 1
    return f"{titles[number]} #{number}" if is_shared else titles[number]
