"""A quiz, and the widgets in which a student opens and takes one."""

import ipywidgets

from monolab._display import counted
from monolab._files import FilePath
from monolab._toml import MAX_BYTES
from monolab.classwork.quizzes.paper import results_of
from monolab.classwork.quizzes.plan import QuizPlan
from monolab.classwork.quizzes.sitting import Sitting
from monolab.errors import BadFileError
from monolab.widgets.base import Panel, classed, upload_button
from monolab.widgets.lesson.cards import show
from monolab.widgets.lesson.hand_in import HandIn
from monolab.widgets.quiz.cards import QuizCard
from monolab.widgets.quiz.screen import QuizScreen


class Quiz(QuizPlan):
    """Questions whose numbers are drawn afresh for each attempt.

    Each question is a key from `question_bank()`, a `Typed`, `Choice` or `Written` question, or a
    function that takes a `random.Random` and returns one. No hint or solution shows until the quiz
    is handed in, and with `solutions=False` not even then.

    >>> len(Quiz("Two dice", ["one-total", "mean-wait"]).questions_for("Ada"))
    2
    """

    def start(self) -> "QuizView":
        """The widget in which a student takes the quiz."""
        return QuizView(self)


def take_quiz(path: FilePath | None = None) -> Panel:
    """The widget for the quiz in a file. With no path, it asks the student for the file."""
    return _QuizOpener() if path is None else Quiz.load(path).start()


class QuizView(QuizScreen):
    """A quiz that is drawn and marked in the student's own Python."""

    work: Sitting

    def __init__(self, quiz: QuizPlan) -> None:
        super().__init__(quiz.title, Sitting(quiz), private=True)
        self._quiz, self.sending = quiz, HandIn(self.work, self, "Get my file and code")
        self.top.children += (self.sending,)
        self._on_show: object = None
        self.work.watch(self.guard(self._refresh, keep=True), self)

    def begin(self) -> None:
        self.work.start()
        self.focus_on(self.questions)

    def finish(self) -> None:
        self.work.hand_in()
        if self.work.handed_in:
            self.sending.press()
            self.focus_on(self.head, scroll=True)

    def _refresh(self) -> None:
        self.work.carry_over()
        quiz, seed, attempt = self._quiz, self.work.seed, self.work.handed_in
        if self._on_show == (stage := (self.work.student, seed, attempt)):
            return
        self._on_show = stage
        show(self.sending, attempt)
        head = (
            f"<p>{counted(len(quiz.keys), 'question')}, with numbers of your own. Your "
            "answers stay on this computer until you hand in. Handing in is final.</p>"
        )
        self.show_start(head, may_start=not attempt)
        if attempt:
            results = results_of(quiz, attempt) if quiz.solutions else ()
            self.show_answers(attempt.answers_to(quiz), results, "Your teacher will mark it.")
        elif seed is not None:
            self.ask(head, self.work.questions, self.work.draft_keys)


class _QuizOpener(QuizCard):
    def __init__(self) -> None:
        super().__init__("opens a quiz file")
        self.upload = upload_button(self, "Open a quiz file", ".toml,.txt", self._open, MAX_BYTES)
        advice = (
            "<h2>Take a quiz</h2><p>Choose the quiz file that your teacher gave you.</p>"
            '<p class="ml-muted">Had you already started on this computer? Choose the same file, '
            "and your answers come back.</p>"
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
        self.layout.padding = "0"
        self.fill(self.quiz)
        self.quiz.focus_on(self.quiz.start)
