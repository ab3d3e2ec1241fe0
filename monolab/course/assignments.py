"""Which lesson or quiz some work is for."""

import contextlib
import os
from collections.abc import Iterable
from pathlib import Path

from monolab._checks import shown
from monolab._files import FilePath
from monolab.classwork.grades.class_log import ClassLog
from monolab.classwork.grades.marks import Assignment, numbers_of
from monolab.classwork.quizzes.plan import QuizPlan
from monolab.course.guided import assignment_in
from monolab.course.lesson import Lesson
from monolab.course.lessons import numbers, open_lesson
from monolab.errors import BadValueError, MonolabError


def open_assignment(given: Assignment | int | FilePath) -> Lesson | QuizPlan:
    """A lesson or quiz, from itself, a lesson's number, a quiz file or the teacher's notebook.

    A notebook's code is run as far as its first lesson or quiz.
    """
    if isinstance(given, Lesson | QuizPlan):
        return given
    if isinstance(given, int) or (isinstance(given, str) and given.isdecimal() and len(given) < 9):
        return open_lesson(int(given))
    path = Path(given).expanduser().resolve() if isinstance(given, str | os.PathLike) else Path()
    if path.suffix.lower() == ".toml":
        return QuizPlan.load(path).require_answers()
    if path.suffix.lower() == ".ipynb":
        with contextlib.chdir(path.parent if path.parent.is_dir() else "."):
            return assignment_in(path)
    raise BadValueError(
        f"Give a lesson's number, a quiz file (.toml) or a notebook (.ipynb), not {shown(given)}."
    )


class Assignments:
    """The course's lessons, those that are `given`, and those in the teacher's `notebooks`.

    A notebook is opened only when some work has questions that nothing else holds.
    """

    def __init__(
        self, given: Iterable[Assignment] = (), notebooks: Iterable[FilePath] = ()
    ) -> None:
        self._known, self._unopened = [*given], [*notebooks]

    def find(self, number: int, log: ClassLog) -> Assignment | None:
        """The one with this number. Failing the teacher's own copy, a quiz is as the log has it."""
        if number in numbers():
            return self._own(number) or open_lesson(number)
        found = self._own(number) or log.homework(number) or log.quiz(number)
        while found is None and self._unopened:
            with contextlib.suppress(MonolabError):  # It makes no lesson or quiz.
                self._known.append(open_assignment(self._unopened.pop()))
            found = self._own(number)
        return found

    def _own(self, number: int) -> Assignment | None:
        return next((known for known in self._known if number in numbers_of(known)), None)
