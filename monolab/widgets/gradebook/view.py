"""The gradebook as a widget."""

import contextlib
import copy
from collections.abc import Iterable
from importlib.util import find_spec

import ipywidgets

from monolab._display import counted, escape
from monolab._files import FilePath
from monolab.classwork.grades.book import Gradebook
from monolab.classwork.grades.marks import Assignment
from monolab.classwork.grades.roster import Roster, roster_from
from monolab.classwork.grades.submissions import MAX_ZIP, Pile
from monolab.classwork.quizzes.plan import QuizPlan
from monolab.classwork.tables.spreadsheets import MAX_BYTES
from monolab.classwork.work.codes import MAX_TEXT
from monolab.course import assignments
from monolab.drawing.primitives.palette import ORANGE
from monolab.errors import MonolabError
from monolab.widgets.base import classed, download_link, upload_button
from monolab.widgets.lesson.cards import note, show
from monolab.widgets.lesson.inputs import AnswerBox
from monolab.widgets.quiz.cards import QuizCard, file_stem

_CHAT = "gradebook-chat"
_CSS = """
.ml-card.ml-quiz.ml-grades { max-width: 1100px; }
.ml-grades tbody tr:nth-child(odd) { background: #8881; }
.ml-grades ul { margin: 0.2em 0; }
"""
_ADVICE = (
    "<h2>Gradebook</h2><p>Add the records that your students sent, or the zip of them from your "
    "learning platform. Nothing is sent on from here.</p>"
)


def open_gradebook(assignment: Assignment | int | FilePath | None = None) -> "GradebookView":
    """A widget that marks uploaded records and pasted codes. Its `book` is the result.

    Pass a lesson or a quiz that has questions of your own, since records do not hold those.
    """
    return GradebookView(None if assignment is None else assignments.open_assignment(assignment))


class GradebookView(QuizCard):
    """Takes records, a roster and a chat, and shows their gradebook with links to download it.

    The teacher's `notebooks` are opened only when some work has questions that it does not know.
    """

    def __init__(self, assignment: Assignment | None, notebooks: Iterable[FilePath] = ()) -> None:
        super().__init__("marks the records and codes that a class hands in", _CSS)
        self.add_class("ml-grades")
        self.book: Gradebook | None = None
        self._given = {assignment.number: assignment} if assignment else {}
        self._unopened = list(notebooks)
        self._files, self._roster = Pile(), Roster()
        self._is_listing = False
        endings = ".json,.zip,.txt,.toml"
        self.upload = upload_button(self, "Add records", endings, self._add, MAX_ZIP, multiple=True)
        self.roster = upload_button(
            self, "Add a class list", ".csv,.txt,.xlsx", self._list, MAX_BYTES
        )
        self.quiz = upload_button(self, "Add the quiz file", ".toml", self._add, MAX_BYTES)
        self.clear = self.button("Start again", self._clear)
        self.chat = AnswerBox("Or paste a chat with their codes in it", rows=2, most=MAX_TEXT)
        self.which = ipywidgets.Dropdown(description="Marks for")
        self.links, self.results = ipywidgets.HTML(), ipywidgets.HTML()
        buttons = classed("ml-row", [self.upload, self.roster, self.quiz, self.clear])
        self.fill(
            *(ipywidgets.HTML(_ADVICE), buttons, self.chat, self.message),
            *(self.which, self.links, self.results),
        )
        self.chat.observe(self.guard(lambda _: self._pasted()), "value")
        self.which.observe(self.guard(lambda _: self._switched()), "value")
        self.browser.watch(_CHAT, self._bring_back)
        self._refresh()

    def _add(self, name: str, content: bytes) -> None:
        if name.lower().endswith(".toml"):
            quiz = QuizPlan.from_file(content, name)
            self._given[quiz.number] = quiz
        else:
            self._files.add_file(name, content)
        self._refresh()

    def _list(self, name: str, content: bytes) -> None:
        self._roster = roster_from(content, name)
        self._refresh()

    def _clear(self) -> None:
        self._files, self._roster, self.chat.value = Pile(), Roster(), ""
        self._refresh()
        self.focus_on(self.upload)

    def _switched(self) -> None:
        if not self._is_listing:
            self._refresh()

    def _pasted(self) -> None:
        """The chat is kept for this tab alone, so that a reload does not lose it."""
        if self.chat.value:
            self.browser.store(_CHAT, f"{self.browser.tab}\n{self.chat.value}")
        else:
            self.browser.discard(_CHAT)
        self._refresh()

    def _bring_back(self) -> None:
        tab, _, chat = self.browser.stored.get(_CHAT, "").partition("\n")
        if tab == self.browser.tab and not self.chat.value:
            self.chat.value = chat

    def _refresh(self) -> None:
        pile = Pile(*map(copy.copy, vars(self._files).values()))
        pile.titles |= {number: given.title for number, given in self._given.items()}
        pile.add_chat(self.chat.value)
        number = self._chosen(pile)
        assignment = self._assignment(number, pile) if number else None
        show(self.clear, pile.submissions or pile.unreadable or self._roster.names)
        show(self.quiz, number and not assignment)
        self.book = Gradebook(pile, self._roster, assignment) if assignment else None
        self.links.value = self._links(self.book) if self.book else ""
        self.results.value = self.book._repr_html_() if self.book else self._waiting(pile, number)

    def _assignment(self, number: int, pile: Pile) -> Assignment | None:
        found = self._given.get(number) or assignments.known_assignment(number, pile)
        while found is None and self._unopened:
            with contextlib.suppress(MonolabError):  # It makes no lesson or quiz.
                own = assignments.open_assignment(self._unopened.pop())
                self._given.setdefault(own.number, own)
            found = self._given.get(number)
        return found

    def _chosen(self, pile: Pile) -> int | None:
        """The lesson or quiz on show. If the work is for several, the teacher may choose."""
        found = assignments.assignments_in(pile)
        chosen = self.which.value if self.which.value in found else next(iter(found), None)
        self._is_listing = True
        self.which.options = [(assignments.name_of(number, pile), number) for number in found]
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

    def _waiting(self, pile: Pile, number: int | None) -> str:
        parts = [note(escape(line), ORANGE) for line in pile.unreadable[:10]]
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
