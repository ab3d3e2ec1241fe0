"""The gradebook as a widget."""

from collections.abc import Callable
from importlib.util import find_spec
from typing import Any

import ipywidgets

from monolab._display import counted, escape
from monolab.classwork.grades.book import Gradebook
from monolab.classwork.grades.class_log import ClassLog
from monolab.classwork.grades.marks import Assignment
from monolab.classwork.grades.roster import Roster, roster_from
from monolab.classwork.quizzes.plan import QuizPlan
from monolab.classwork.tables.spreadsheets import MAX_BYTES
from monolab.classwork.work.work import Work
from monolab.drawing.primitives.palette import ORANGE
from monolab.widgets.base import download_link, upload_button
from monolab.widgets.gradebook.inbox import Inbox
from monolab.widgets.lesson.cards import note, show
from monolab.widgets.quiz.cards import QuizCard, file_stem

_CSS = """
.ml-card.ml-quiz.ml-grades { max-width: 1100px; }
.ml-grades tbody tr:nth-child(odd) { background: #8881; }
.ml-grades ul { margin: 0.2em 0; }
"""
_ADVICE = (
    "<h2>Gradebook</h2><p>Add the files that your students sent, or the zip of them from your "
    "learning platform. They stay in this browser, under your name.</p>"
)


class GradebookView(QuizCard):
    """Takes a class's work and its roster, and shows their `book`, with links to download it.

    `find` gives the lesson or quiz with a number, if it can.
    """

    def __init__(self, find: Callable[[int, ClassLog], Assignment | None]) -> None:
        super().__init__("marks the records and codes that a class hands in", _CSS)
        self.add_class("ml-grades")
        self.book: Gradebook | None = None
        self._find, self._log, self._is_listing = find, ClassLog([]), False
        self._roster, self._chosen = Roster(), 0
        self._quizzes: list[QuizPlan] = []
        work = Work("gradebook", "Gradebook")
        self.inbox = Inbox(work, self, others={".toml": self._add_quiz})
        self.roster = upload_button(
            self, "Add a class list", ".csv,.txt,.xlsx", self._add_roster, MAX_BYTES
        )
        self.quiz = upload_button(self, "Add the quiz file", ".toml", self._add_quiz, MAX_BYTES)
        self.inbox.buttons.children = [self.inbox.upload, self.roster, self.quiz, self.inbox.clear]
        self.which = ipywidgets.Dropdown(description="Marks for")
        self.links, self.results = ipywidgets.HTML(), ipywidgets.HTML()
        advice = ipywidgets.HTML(_ADVICE)
        self.fill(advice, self.inbox, self.message, self.which, self.links, self.results)
        self.which.observe(self.guard(lambda _: self._switch(), keep=True), "value")
        self.inbox.clear.on_click(self.guard(lambda _: self._clear()))
        self._memory = work.memory("settings", self._restore)
        self.inbox.watch(self._receive)

    def _receive(self, log: ClassLog) -> None:
        self._log = log
        self._refresh()

    def _restore(self, state: dict[str, Any] | None) -> None:
        state = state or {"roster": [], "quizzes": [], "chosen": 0}
        self._roster, self._chosen = Roster(state["roster"]), state["chosen"]
        self._quizzes = [QuizPlan.from_file(text.encode(), "The quiz") for text in state["quizzes"]]
        self._refresh()

    def _save(self) -> None:
        self._refresh()
        quizzes = [quiz.to_toml() for quiz in self._quizzes]
        self._memory.save(
            {"roster": self._roster.names, "quizzes": quizzes, "chosen": self._chosen}
        )

    def _add_quiz(self, name: str, content: bytes) -> None:
        self._quizzes.insert(0, QuizPlan.from_file(content, name))
        self._save()

    def _add_roster(self, name: str, content: bytes) -> None:
        self._roster = roster_from(content, name)
        self._save()

    def _switch(self) -> None:
        if not self._is_listing:
            self._chosen = self.which.value
            self._save()

    def _clear(self) -> None:
        self._roster, self._quizzes, self._chosen = Roster(), [], 0
        self._save()

    def _refresh(self) -> None:
        number = self._list_assignments()
        given = next((quiz for quiz in self._quizzes if number in quiz.numbers), None)
        assignment = None if number is None else given or self._find(number, self._log)
        show(self.quiz, number and not assignment)
        self.book = Gradebook(self._log, self._roster, assignment) if assignment else None
        self.links.value = self._links(self.book) if self.book else ""
        self.results.value = self.book._repr_html_() if self.book else self._waiting(number)

    def _list_assignments(self) -> int | None:
        """The lesson or quiz on show. If the work is for several, the teacher may choose."""
        found = self._log.assignments()
        chosen = self._chosen if self._chosen in found else next(iter(found), None)
        self._is_listing = True
        self.which.options = [(self._log.name_of(number), number) for number in found]
        self.which.value, self._is_listing = chosen, False
        show(self.which, found[1:])
        return chosen

    def _links(self, book: Gradebook) -> str:
        kinds = {".csv": "Download CSV"} | (
            {".xlsx": "Download xlsx"} if find_spec("openpyxl") else {}
        )
        name = f"{file_stem(book.title)}-marks"
        links = (
            download_link(text, name + end, book.file_content(end)) for end, text in kinds.items()
        )
        return f'<p class="ml-main">{" ".join(links)}</p>'

    def _waiting(self, number: int | None) -> str:
        parts = [note(escape(line), ORANGE) for line in self._log.unreadable[:10]]
        if number:
            parts.append(
                note(
                    "This work does not say what its questions were. Press <b>Add the quiz "
                    "file</b>. For a notebook of your own, add it to your site and use that site's "
                    "gradebook, or run <code>open_gradebook(lesson)</code> in it."
                )
            )
        if self._roster.names:
            parts.append(note(f"The class list has {counted(len(self._roster.names), 'student')}."))
        return "".join(parts)
