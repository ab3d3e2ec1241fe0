"""Where a student opens a quiz or homework: by its link, or from a file."""

import re
from contextlib import suppress

import ipywidgets

from monolab._display import escape
from monolab._files import FilePath
from monolab._toml import MAX_BYTES
from monolab.classwork.quizzes.homework import Homework
from monolab.classwork.quizzes.links import MAX_PASTED, Shared, code_of, read_link
from monolab.classwork.quizzes.plan import QuizPlan
from monolab.errors import BadFileError, TooLargeError
from monolab.widgets.base import Panel, classed, upload_button
from monolab.widgets.lesson.cards import show
from monolab.widgets.lesson.inputs import AnswerBox
from monolab.widgets.quiz.cards import QuizCard, refill
from monolab.widgets.quiz.links import Address
from monolab.widgets.quiz.paper_view import PaperView
from monolab.widgets.quiz.practice import HomeworkView
from monolab.widgets.quiz.taking import Quiz, QuizView

_ADVICE = (
    "<p>Open the link that your teacher gave you, or paste their message here.</p>"
    '<p class="ml-muted">Had you already started on this computer? Open the same link or file, and '
    "your answers come back.</p>"
)


def take_quiz(path: FilePath | None = None) -> Panel:
    """The widget for the quiz in a file. With no path, it asks the student for a link or a file."""
    return Opener("Take a quiz") if path is None else Quiz.load(path).start()


class Opener(QuizCard):
    """Asks for a link or a file, and then shows what that sets, as `opened`."""

    def __init__(self, heading: str) -> None:
        super().__init__("opens a quiz or homework")
        self.address = Address(self.guard(self._follow))
        self.pasted = AnswerBox("Your teacher's link", rows=3, most=MAX_PASTED)
        self.open = self.button("Open", self._open_pasted, button_style="primary")
        self.upload = upload_button(self, "Open a quiz file", ".toml,.txt", self._load, MAX_BYTES)
        advice = ipywidgets.HTML(f"<h2>{escape(heading)}</h2>{_ADVICE}")
        buttons = classed("ml-row", [self.open, self.upload])
        self.form = ipywidgets.VBox([advice, self.message, self.pasted, buttons])
        self._holder = ipywidgets.VBox()
        self.fill(self.address, self.form, self._holder)

    def _follow(self, fragment: str) -> None:
        self._put(None)
        if counted := re.fullmatch(r"class-([0-9]{1,6})", fragment):
            self._put(PaperView(int(counted[1])))
        elif fragment:
            self._show(read_link(fragment))

    def _open_pasted(self) -> None:
        self._show(read_link(self.pasted.value))

    def _load(self, name: str, content: bytes) -> None:
        try:
            quiz = QuizPlan.from_file(content, name)
        except BadFileError as error:
            raise BadFileError(
                f"{name} does not open as a quiz. Choose the file from your teacher, whose name "
                f"ends in .toml. If this is that file, tell them: {error}"
            ) from None
        self._show(Shared(quiz))

    def _show(self, shared: Shared) -> None:
        with suppress(TooLargeError):  # After a reload, so long a quiz needs its file again.
            self.address.show(code_of(*shared))
        assignment, level = shared
        if isinstance(assignment, Homework):
            self._put(HomeworkView(assignment, level))
        else:
            self._put(view := QuizView(assignment.for_students()))
            view.focus_on(view.start)

    def _put(self, view: Panel | None) -> None:
        self.opened, self.layout.padding = view, "0" if view else None
        show(self.form, not view)
        refill(self._holder, [view] if view else [])
