"""Which lesson or quiz a pile of work is for."""

import contextlib
import os
from collections import Counter
from pathlib import Path

from monolab._checks import shown
from monolab._files import FilePath
from monolab._toml import Table
from monolab.classwork.grades.marks import Assignment
from monolab.classwork.grades.submissions import Pile
from monolab.classwork.quizzes.plan import QuizPlan
from monolab.course.guided import assignment_in
from monolab.course.lesson import Lesson
from monolab.course.lessons import numbers, open_lesson
from monolab.errors import BadFileError, BadValueError, MonolabError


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
        return QuizPlan.load(path)
    if path.suffix.lower() == ".ipynb":
        with contextlib.chdir(path.parent if path.parent.is_dir() else "."):
            return assignment_in(path)
    raise BadValueError(
        f"Give a lesson's number, a quiz file (.toml) or a notebook (.ipynb), not {shown(given)}."
    )


def name_of(number: int, pile: Pile) -> str:
    """What to call the lesson or quiz with this number."""
    if number in numbers():
        return f"lesson {number}"
    return f"“{pile.titles[number]}”" if pile.titles.get(number) else "a quiz or lesson of your own"


def assignments_in(pile: Pile) -> list[int]:
    """The number of each lesson or quiz in the pile, the commonest first."""
    return [number for number, _ in Counter(s.number for s in pile.submissions).most_common()]


def known_assignment(number: int, pile: Pile) -> Assignment | None:
    """A lesson of the course, or the quiz that the records describe if it has this number."""
    if number in numbers():
        return open_lesson(number)
    for submission in pile.submissions:
        if submission.number == number and (plan := getattr(submission.work, "plan", None)):
            with contextlib.suppress(MonolabError):
                quiz = QuizPlan.from_table(Table(plan, submission.source))
                if quiz.number == number:
                    return quiz
    return None


def likeliest_assignment(pile: Pile) -> Assignment:
    """The one that most of the pile is for."""
    if not pile.submissions:
        why = f" {pile.unreadable[0]}" if pile.unreadable else ""
        raise BadFileError(f"There is no record or class code there.{why}")
    number = assignments_in(pile)[0]
    if assignment := known_assignment(number, pile):
        return assignment
    raise BadFileError(
        f"This work is for {name_of(number, pile)}, whose questions it does not hold. Give the "
        "quiz file or your notebook too: as assignment= in Python, or after --for in the command."
    )
