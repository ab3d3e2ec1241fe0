"""The teacher's copy of each quiz that they have shared, kept in their own log."""

from collections.abc import Iterable
from contextlib import suppress

from monolab.classwork.quizzes.plan import QuizPlan
from monolab.classwork.work.log import Entry
from monolab.classwork.work.work import Work
from monolab.errors import MonolabError

LIBRARY = "quiz-maker"
"""The assignment under which the log holds them."""


def save_quiz(library: Work, quiz: QuizPlan) -> None:
    """Keep a quiz, in place of the one with its number."""
    library.revise("quiz", str(quiz.number), quiz.to_toml())


def saved_quizzes(library: Iterable[Entry]) -> list[QuizPlan]:
    """Those that were kept, the newest first."""
    newest: dict[str, QuizPlan] = {}
    for entry in reversed([*library]):
        if entry.kind == "quiz" and entry.key not in newest:
            with suppress(MonolabError):  # It is from a newer monolab.
                newest[entry.key] = QuizPlan.from_file(entry.value.encode(), "The saved quiz")
    return [*newest.values()]
