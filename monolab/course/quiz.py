"""A quiz, and the two ways to open one for a student."""

import ipywidgets

from monolab._files import FilePath
from monolab._toml import MAX_BYTES
from monolab.classwork.quizzes.plan import QuizPlan
from monolab.errors import BadFileError
from monolab.widgets.base import Panel, classed, upload_button
from monolab.widgets.quiz.cards import QuizCard
from monolab.widgets.quiz.taking import QuizView


class Quiz(QuizPlan):
    """Questions whose numbers are fixed by the quiz's title and the student's name.

    Each question is a key from `question_bank()`, a `Typed`, `Choice` or `Written` question, or a
    function that takes a `random.Random` and returns one. No hint or solution shows until the quiz
    is handed in, and with `solutions=False` not even then.

    >>> quiz = Quiz("Two dice", ["one-total", "mean-wait"])
    >>> quiz.questions_for("Ada")[0].question == quiz.questions_for(" ada ")[0].question
    True
    """

    def start(self) -> QuizView:
        """The widget in which a student takes the quiz."""
        return QuizView(self)


def take_quiz(path: FilePath | None = None) -> Panel:
    """The widget for the quiz in a file. With no path, it asks the student for the file."""
    return _QuizOpener() if path is None else Quiz.load(path).start()


class _QuizOpener(QuizCard):
    def __init__(self) -> None:
        super().__init__("opens a quiz file")
        self.upload = upload_button(self, "Open a quiz file", ".toml,.txt", self._open, MAX_BYTES)
        advice = (
            "<h2>Take a quiz</h2><p>Choose the quiz file that your teacher gave you.</p>"
            '<p class="ml-muted">Had you already started? Choose the same file and type the same '
            "name, and your answers come back.</p>"
        )
        self.fill(ipywidgets.HTML(advice), classed("ml-row", [self.upload]), self.message)

    def _open(self, name: str, content: bytes) -> None:
        try:
            quiz = Quiz.from_file(content, name)
        except BadFileError as error:
            raise BadFileError(
                f"{name} does not open as a quiz. Choose the file from your teacher, whose name "
                f"ends in .toml. If this is that file, tell them: {error}"
            ) from None
        self.quiz = quiz.start()
        self.layout.border_left, self.layout.padding = "0", "0"
        self.fill(self.quiz)
        self.quiz.focus_on(self.quiz.name)
