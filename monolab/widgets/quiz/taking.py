"""A quiz, and the widget in which a student takes one."""

from monolab._display import counted
from monolab.classwork.quizzes.paper import results_of
from monolab.classwork.quizzes.plan import QuizPlan
from monolab.classwork.quizzes.sitting import Sitting
from monolab.widgets.lesson.cards import show
from monolab.widgets.lesson.hand_in import HandIn
from monolab.widgets.quiz.screen import QuizScreen


class Quiz(QuizPlan):
    """Questions whose numbers are drawn afresh for each attempt.

    Each question is a key from `question_bank()`, a `Typed`, `Choice` or `Written` question, or a
    function that takes a `random.Random` and returns one. No hint or solution shows until the quiz
    is handed in, and with `solutions=False` not even then. A question that is the same for everyone
    is marked only by the teacher, as one blank hand-in would give its answer to the whole class.

    >>> len(Quiz("Two dice", ["one-total", "mean-wait"]).questions_for("Ada"))
    2
    """

    def start(self) -> "QuizView":
        """The widget in which a student takes the quiz."""
        return QuizView(self.for_students())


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
        own = ", with numbers of your own" if quiz.is_from_bank else ""
        head = (
            f"<p>{counted(len(quiz.keys), 'question')}{own}. Your "
            "answers stay on this computer until you hand in. Handing in is final.</p>"
        )
        self.show_start(head, may_start=not attempt)
        if attempt:
            results = results_of(quiz, attempt) if quiz.solutions else ()
            self.show_answers(attempt.answers_to(quiz), results, "Your teacher will mark it.")
        elif seed is not None:
            self.ask(head, self.work.questions, self.work.draft_keys)
