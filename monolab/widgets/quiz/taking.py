"""The widget in which a student takes a quiz."""

import re
from functools import partial
from typing import Any

import ipywidgets

from monolab._display import counted, escape, listed
from monolab.classwork.marking.checker import Verdict
from monolab.classwork.marking.options import normalized
from monolab.classwork.marking.questions import MAX_WRITTEN, Choice, Exercise, Typed, Written
from monolab.classwork.markup import as_paragraphs
from monolab.classwork.quizzes.attempts import ACTIVITY, Attempt, attempt_in, plan_state
from monolab.classwork.quizzes.names import variant_of
from monolab.classwork.quizzes.plan import QuizPlan, fingerprint
from monolab.classwork.work.progress import Progress
from monolab.classwork.work.record import MAX_BYTES, MAX_NAME, Record
from monolab.drawing.primitives.palette import GREEN, ORANGE
from monolab.widgets.base import classed, free, upload_button
from monolab.widgets.lesson.autosave import Autosave
from monolab.widgets.lesson.cards import Feedback, code_html, note, show
from monolab.widgets.lesson.inputs import AnswerBox
from monolab.widgets.lesson.records import record_link
from monolab.widgets.quiz.cards import QuizCard, solution_html

_DECIMAL = re.compile(r"[-−]?(\d*[.,]\d+ *%?|\d+ *%)")


class _Asked(ipywidgets.VBox):
    """One question with its box. Until it is handed in, it says only whether it can be read."""

    def __init__(self, number: int, question: Exercise, view: "QuizView") -> None:
        super().__init__(_dom_classes=["ml-asked"])
        self.question = question
        label, on_enter = f"Answer {number}", view.guard(partial(view.move_on, number))
        if isinstance(question, Written):
            self.box = AnswerBox(label, rows=4, most=MAX_WRITTEN)
        else:
            options = question.options if isinstance(question, Choice) else ()
            self.box = AnswerBox(label, on_enter, options)
        self.status = ipywidgets.HTML()
        text = as_paragraphs(question.question).replace("<p>", f"<p><b>{number}.</b> ", 1)
        self.children = [ipywidgets.HTML(text), self.box, self.status]

    @property
    def complaint(self) -> str:
        """Why what is in the box cannot be read, if it cannot."""
        verdict = self.question.mark(self.box.value)
        return verdict.message if verdict.kind == "unreadable" else ""

    @property
    def wanted(self) -> str:
        """The precision to give. Any short decimal is queried, right or wrong, so none is told."""
        question, typed = self.question, self.box.value.strip()
        if not isinstance(question, Typed):
            return ""
        figures = len(re.sub(r"\D", "", typed).lstrip("0"))
        if _DECIMAL.fullmatch(typed) and figures < question.figures:
            return f"<b>Is that exact? If not, give {question.figures} significant figures.</b>"
        return question.instruction

    def ask(self, warn: bool = False) -> None:
        complaint = warn and self.box.value.strip() and self.complaint
        self.box.disabled = False
        reminder = f'<p class="ml-muted">{self.wanted}</p>'
        self.status.value = note(escape(complaint), ORANGE) if complaint else reminder

    def close_box(self, with_solution: bool) -> None:
        self.box.disabled, self.status.value = True, ""
        if with_solution:
            verdict = self.question.mark(self.box.value)
            words = "Not answered." if not self.box.value.strip() else verdict.message
            words = words.replace("Not yet.", "Not right.")
            kind = "wrong" if not verdict.costs_a_try else verdict.kind
            marked = Feedback(Verdict(kind, words))._repr_html_()
            self.status.value = marked + solution_html(self.question)


class QuizView(QuizCard):
    """Takes a name, asks that student's questions, and gives them a record to hand in."""

    def __init__(self, quiz: QuizPlan) -> None:
        super().__init__(f"is the quiz “{escape(quiz.title)}”")
        self._quiz, self._progress = quiz, Progress(quiz.number, quiz.title, ())
        self._attempt: Attempt | None = None
        self._following = False
        self._autosave = Autosave(self._progress)
        self.name = AnswerBox("Your name", self.guard(self._begin), most=MAX_NAME)
        self.start = self.button("Start", self._begin, button_style="primary")
        self.upload = upload_button(self, "Load my record", ".json", self._load, MAX_BYTES)
        advice = ipywidgets.HTML(
            f"<p>{counted(len(quiz.keys), 'question')}. Type your full name, as on the class list. "
            "It decides which numbers you get, and brings back your work on this computer.</p>"
        )
        self._door = ipywidgets.VBox(
            [advice, self.name, classed("ml-row", [self.start, self.upload])]
        )
        self.head, self.warning, self.download = (ipywidgets.HTML() for _ in range(3))
        self.questions = ipywidgets.VBox()
        self.hand_in = self.button("Hand in", self._check_and_hand_in, button_style="primary")
        self.anyway = self.button("Hand in anyway", self._hand_in)
        self.leave = self.button("Start as someone else", self._leave)
        self._foot = classed("ml-row", [self.hand_in, self.anyway, self.download, self.leave])
        title = ipywidgets.HTML(f"<h2>{escape(quiz.title)}</h2>")
        self.fill(
            title, self._door, self.head, self.questions, self.warning, self.message, self._foot
        )
        self._autosave.attach(self)
        self._memory = self._progress.memory(ACTIVITY, self._restore)
        self._progress.watch(self._refresh_links)

    @property
    def record(self) -> Record:
        return self._progress.record

    def move_on(self, number: int) -> None:
        """Enter goes to the next question, unless this answer cannot be read."""
        asked = self.questions.children
        asked[number - 1].ask(warn=True)
        is_stuck = asked[number - 1].box.value.strip() and asked[number - 1].complaint
        if number < len(asked) and not is_stuck:
            self.focus_on(asked[number].box, scroll=True)

    def _begin(self) -> None:
        name = normalized(self.name.value)[:MAX_NAME]
        questions = self._quiz.questions_for(name)
        record = self._progress.new_record()
        record.name = name
        self._open(record)
        if self._attempt is None:
            self._restore_attempt(self._blank_attempt(questions))
            self._save()
        self.focus_on(self.head)

    def _blank_attempt(self, questions: list[Exercise]) -> Attempt:
        record, blanks = self.record, [""] * len(questions)
        variant, check = variant_of(record.name), fingerprint(questions)
        return Attempt(
            record.lesson, record.student, variant, check, blanks, False, plan_state(self._quiz)
        )

    def _load(self, name: str, content: bytes) -> None:
        record = self._progress.read_record(content, name)
        attempt_in(record, name)
        self._open(record)

    def _open(self, record: Record) -> None:
        """Carry on with this record, unless the browser has later work under the same name."""
        saved = (found.record for found in self._autosave.saved())
        same = [other for other in saved if variant_of(other.name) == variant_of(record.name)]

        def how_far(candidate: Record) -> tuple[bool, int]:
            attempt, activity = (
                attempt_in(candidate, "The saved work"),
                candidate.activities.get(ACTIVITY),
            )
            return bool(attempt and attempt.handed_in), activity.changes if activity else 0

        self._autosave.switch_to(max([*same, record], key=how_far))

    def _leave(self) -> None:
        self._autosave.switch_to(self._progress.new_record())
        self.name.value = ""
        self.focus_on(self.name)

    def _restore(self, state: Any) -> None:
        attempt = attempt_in(self.record, "The saved work") if state else None
        fits = attempt and len(attempt.answers) == len(self._quiz.keys)
        self._restore_attempt(attempt if fits else None)

    def _restore_attempt(self, attempt: Attempt | None) -> None:
        before, self._attempt = self._attempt, attempt
        if attempt is None or before is None or before.variant != attempt.variant:
            self._lay_out(self._quiz.questions_of(attempt.variant) if attempt else [])
        self._following = True
        for asked, typed in zip(
            self.questions.children, attempt.answers if attempt else (), strict=True
        ):
            asked.box.value = typed
        self._following = False
        self._show_stage()

    def _lay_out(self, questions: list[Exercise]) -> None:
        old = self.questions.children
        self.questions.children = [_Asked(n, q, self) for n, q in enumerate(questions, 1)]
        for place, asked in enumerate(self.questions.children):
            asked.box.observe(self.guard(lambda _, place=place: self._edited(place)), "value")
        for asked in old:
            free(asked)

    def _edited(self, place: int) -> None:
        attempt, asked = self._attempt, self.questions.children[place]
        if attempt and not attempt.handed_in and not self._following:
            attempt.answers[place] = asked.box.value[:MAX_WRITTEN]
            asked.ask()
            self._warn("")
            self._save()

    def _save(self) -> None:
        assert self._attempt
        self._memory.save(self._attempt.state())

    def _check_and_hand_in(self) -> None:
        unready = [n for n, asked in enumerate(self.questions.children, 1) if asked.complaint]
        if not unready:
            self._hand_in()
            return
        for asked in self.questions.children:
            asked.ask(warn=True)
        which = (
            f"Answers {listed(map(str, unready))} are" if unready[1:] else f"Answer {unready[0]} is"
        )
        self._warn(f"{which} blank or cannot be read. Once you hand in, you cannot change them.")

    def _warn(self, words: str) -> None:
        self.warning.value = words and note(words, ORANGE)
        show(self.anyway, words)

    def _hand_in(self) -> None:
        assert self._attempt
        self._attempt.handed_in = True
        self._save()
        self._show_stage()
        self.focus_on(self.head, scroll=True)

    def _show_stage(self) -> None:
        attempt = self._attempt
        show(self._door, attempt is None)
        show(self._foot, attempt)
        show(self.hand_in, attempt and not attempt.handed_in)
        self._warn("")
        for asked in self.questions.children:
            if attempt and attempt.handed_in:
                asked.close_box(self._quiz.solutions)
            else:
                asked.ask()
        self._refresh_links()

    def _refresh_links(self) -> None:
        attempt, name = self._attempt, escape(self.record.name)
        self.download.value = record_link(self.record) if attempt else ""
        if attempt is None:
            self.head.value = ""
        elif not attempt.handed_in:
            safe = "Your answers are kept in this browser as you type."
            if self._autosave.is_refused:
                safe = "This browser cannot keep your work, so do not close or reload this page."
            self.head.value = f"<p><b>{name}</b>. {safe}</p>"
        else:
            self.head.value = (
                note(f"<b>{name}: handed in.</b> {self._score(attempt)}", GREEN)
                + "<p><b>One more step.</b> Your teacher has nothing yet. Send them your record, "
                f'or the code below it.</p><p class="ml-main">{record_link(self.record)}</p>'
                + code_html("Your quiz code", attempt.code)
            )

    def _score(self, attempt: Attempt) -> str:
        pairs = zip(self.questions.children, attempt.answers, strict=True)
        marks = [
            a.question.mark(typed).correct
            for a, typed in pairs
            if not isinstance(a.question, Written)
        ]
        if not self._quiz.solutions or not marks:
            return "Your teacher will mark it."
        return f"You got {sum(marks)} out of {len(marks)}."
