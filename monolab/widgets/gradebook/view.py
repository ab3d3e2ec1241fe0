"""The gradebook as a widget. Its page is in page/, and this carries the page's requests."""

from collections.abc import Callable
from itertools import accumulate, pairwise
from typing import Any

from monolab.classwork.grades.decisions import GRADEBOOK
from monolab.classwork.grades.desk.desk import Desk, Files
from monolab.classwork.grades.gradebook import Gradebook
from monolab.classwork.grades.unit import Find
from monolab.classwork.quizzes.library import LIBRARY
from monolab.classwork.work.work import Work
from monolab.errors import MonolabError
from monolab.widgets.gradebook import page
from monolab.widgets.lesson.cards import Callout
from monolab.widgets.scripted import Scripted
from monolab.widgets.store import keep

_CSS = (
    ".ml-card.ml-grades { max-width: none; width: 100%; margin: 0; padding: 0; background: none; }"
)


class GradebookView(Callout):
    """Takes a unit's work and the class lists, and shows their `book`."""

    def __init__(self, find: Find) -> None:
        super().__init__(css=_CSS)
        self.add_class("ml-grades")
        self.layout.border_left = "0"
        work, library = Work(GRADEBOOK, "Gradebook"), Work(LIBRARY)
        self._desk, self._is_answering = Desk(work, find, library=library), False
        self._page = _Page(self.guard(self._answer))
        self.fill(self._page)
        for log in work, library:
            keep(log, self)
            log.watch(self._changed)

    @property
    def book(self) -> Gradebook | None:
        """The result, once there is work to mark."""
        book = self._desk.book
        return book if book.columns else None

    def ask(self, request: dict[str, Any], files: Files = ()) -> dict[str, Any]:
        """The reply to a request of the page's."""
        self._is_answering = True
        try:
            return self._desk.handle(request, files)
        except MonolabError as error:
            return {"error": str(error)}
        finally:
            self._is_answering = False

    def _answer(self, number: str, request: dict[str, Any], files: Files) -> None:
        """The page waits for a reply, even after a fault."""
        reply = {"error": "That did not work."}
        try:
            reply = self.ask(request, files)
        finally:
            self._page.send({"number": number, "reply": reply})

    def _changed(self) -> None:
        if not self._is_answering:
            self._page.send({"teacher": self._desk.work.student})

    def static_html(self) -> str:
        return "<p>When this cell is running, it marks the work that a class hands in.</p>"


class _Page(Scripted):
    """Files come first, in pieces, as Jupyter's server drops a message over 10 MiB."""

    module = page.script("widget")

    def __init__(self, answer: Callable[[str, dict[str, Any], Files], None]) -> None:
        super().__init__()
        self._answer = answer
        self._pieces: dict[str, list[bytes]] = {}
        self.on_msg(self._hear)

    def _hear(self, _: object, message: dict[str, Any], buffers: list[memoryview]) -> None:
        if "request" not in message:
            self._pieces.setdefault(message["number"], []).append(bytes(buffers[0]))
            return
        content = b"".join(self._pieces.pop(message["number"], ()))
        edges = pairwise([0, *accumulate(size for _, size in message["files"])])
        files = [
            (path, content[a:b]) for (path, _), (a, b) in zip(message["files"], edges, strict=True)
        ]
        self._answer(message["number"], message["request"], files)
