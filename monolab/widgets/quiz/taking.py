"""A quiz, and the widgets in which a student opens and takes one."""

from functools import partial

import ipywidgets

from monolab._display import counted, escape, listed
from monolab._files import FilePath
from monolab._toml import MAX_BYTES
from monolab.classwork.marking.checker import Verdict
from monolab.classwork.marking.questions import Exercise, Typed, Written
from monolab.classwork.quizzes.attempts import Attempt
from monolab.classwork.quizzes.plan import QuizPlan
from monolab.classwork.quizzes.sitting import Sitting
from monolab.drawing.primitives.palette import GREEN, ORANGE
from monolab.errors import BadFileError
from monolab.widgets.base import Panel, classed, upload_button
from monolab.widgets.lesson.cards import Feedback, note, show
from monolab.widgets.lesson.hand_in import HandIn
from monolab.widgets.lesson.question_card import QuestionCard, solution_html
from monolab.widgets.quiz.cards import QuizCard, refill
from monolab.widgets.store import keep

MAX_SOLVED = 3
"""Solutions shown for one template, so that a home-made quiz is no list of all its answers."""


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


class QuizView(QuizCard):
    """A student's questions. Until they hand in, it says only whether an answer can be read."""

    def __init__(self, quiz: QuizPlan) -> None:
        super().__init__(f"is the quiz “{escape(quiz.title)}”")
        self._quiz, self.work = quiz, Sitting(quiz)
        keep(self.work, self)
        self.head, self.warning = ipywidgets.HTML(), ipywidgets.HTML()
        self.questions = ipywidgets.VBox()
        self.start = self.button("Start", self._start, button_style="primary")
        self.hand_in = self.button("Hand in", self._check_and_hand_in, button_style="primary")
        self.anyway = self.button("Hand in anyway", self._hand_in)
        self.sending = HandIn(self.work, self, "Get my file and code")
        self.fill(
            *(ipywidgets.HTML(f"<h2>{escape(quiz.title)}</h2>"), self.head, self.sending),
            *(self.questions, self.warning, self.message),
            classed("ml-row", [self.start, self.hand_in.add_class("ml-once"), self.anyway]),
        )
        self._on_show: object = None
        self.work.watch(self.guard(self._refresh, keep=True), self)

    def _start(self) -> None:
        self.work.start()
        self.focus_on(self.questions)

    def _refresh(self) -> None:
        self.work.carry_over()
        self._warn("")
        seed, attempt = self.work.seed, self.work.handed_in
        if self._on_show == (stage := (self.work.student, seed, attempt)):
            return
        self._on_show = stage
        show(self.start, seed is None and not attempt)
        show(self.hand_in, seed is not None)
        show(self.sending, attempt)
        refill(self.questions, [])
        self.head.value = (
            f"<p>{counted(len(self._quiz.keys), 'question')}, with numbers of your own. Your "
            "answers stay on this computer until you hand in. Handing in is final.</p>"
        )
        if attempt:
            self._show_handed_in(attempt)
        else:
            pairs = enumerate(zip(self.work.questions, self.work.draft_keys, strict=False), 1)
            self.questions.children = [self._card(n, question, key) for n, (question, key) in pairs]

    def _card(self, number: int, question: Exercise, key: str, typed: str = "") -> QuestionCard:
        heading, on_enter = f"<b>Question {number}</b>", partial(self._move_on, number)
        card = QuestionCard(
            self.work, question, heading, on_enter, key=key, otherwise=lambda: typed, private=True
        )
        card.answer.label = f"Answer {number}"
        card.answer.observe(lambda _: setattr(card.status, "value", ""), "value")
        return card

    def _move_on(self, number: int) -> None:
        """Enter goes to the next question, unless there is a query about this answer."""
        cards = self.questions.children
        if self.work.seed is not None and not _complain(cards[number - 1]) and cards[number:]:
            self.focus_on(cards[number].answer, scroll=True)

    def _check_and_hand_in(self) -> None:
        cards = enumerate(self.questions.children, 1)
        unready = [str(n) for n, card in cards if _complain(card) or not card.answer.value.strip()]
        if not unready:
            self._hand_in()
        elif unready[1:]:
            self._warn(f"Answers {listed(unready)} need another look.")
        else:
            self._warn(f"Answer {unready[0]} needs another look.")

    def _warn(self, words: str) -> None:
        self.warning.value = words and note(f"{words} Handing in is final.", ORANGE)
        show(self.anyway, words)

    def _hand_in(self) -> None:
        self.work.hand_in()
        if self.work.handed_in:
            self.sending.press()
            self.focus_on(self.head, scroll=True)

    def _show_handed_in(self, attempt: Attempt) -> None:
        self.head.value = note("<b>You have finished.</b> Your teacher will mark it.", GREEN)
        cards, marks = [], []
        for number, (question, typed) in enumerate(attempt.answers_to(self._quiz), 1):
            cards.append(card := self._card(number, question, f"handed in/{number}", typed))
            card.answer.disabled = True
            if not self._quiz.solutions:
                continue
            if not isinstance(question, Written):
                marks.append((verdict := question.mark(typed)).correct)
                card.status.value = _final_html(verdict)
            if self._quiz.keys[:number].count(question.key) <= MAX_SOLVED:
                card.help.value = solution_html(question)
        self.questions.children = cards
        if marks:
            score = f"You got {sum(marks)} out of {len(marks)}."
            self.head.value = note(f"<b>You have finished.</b> {score}", GREEN)


def _complain(card: QuestionCard) -> bool:
    """Query what cannot be read, or may be rounded too far. That says nothing of being right."""
    question, typed, query = card.question, card.answer.value, ""
    verdict = question.mark(typed)  # type: ignore[attr-defined]
    if verdict.kind == "unreadable" and not verdict.is_blank:
        query = verdict.message
    elif isinstance(question, Typed) and question.is_short(typed):
        query = f"Is that exact? If it is rounded, give {question.figures} significant figures."
    card.status.value = query and note(escape(query), ORANGE)
    return bool(query)


def _final_html(verdict: Verdict) -> str:
    """A verdict, without the words that invite another try."""
    if verdict.kind in ("wrong", "unreadable"):
        verdict = Verdict("wrong", "Not answered." if verdict.is_blank else "Not right.")
    elif not verdict.costs_a_try:
        verdict = Verdict("wrong", verdict.message)
    return Feedback(verdict)._repr_html_()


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
