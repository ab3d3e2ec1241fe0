"""A card for each kind of question. With no kernel, each leaves its question behind as HTML."""

import html
from collections.abc import Collection

import ipywidgets

from monolab._display import escape
from monolab.classwork.marking.checker import Verdict
from monolab.classwork.marking.options import MAX_TEXT, find_option, normalized
from monolab.classwork.marking.questions import (
    MAX_WRITTEN,
    Choice,
    Code,
    Exercise,
    Prediction,
    Typed,
    Written,
)
from monolab.classwork.markup import as_html, as_paragraphs
from monolab.classwork.work.progress import Progress
from monolab.classwork.work.record import Work
from monolab.drawing.primitives.palette import BLUE, GREEN, PURPLE
from monolab.errors import TooLargeError
from monolab.widgets.base import classed
from monolab.widgets.lesson.cards import Callout, Feedback, note, show
from monolab.widgets.lesson.inputs import AnswerBox, fit_a_line
from monolab.widgets.lesson.records import SmallDownload

_OUTCOMES = {
    "right": "Spot on.",
    "close": "Close.",
    "too high": "Your guess was too high.",
    "too low": "Your guess was too low.",
    "wrong": "Not this time. What led you there?",
    "unknown": "The question has changed since, so compare them yourself.",
}


def _heading(label: str, question: str, level: str = "") -> str:
    level = f" <i>({level})</i>" if level not in ("", "core") else ""
    return f'<p class="ml-label"><b>{label}</b>{level}</p>{as_paragraphs(question)}'


def _bullets(options: Collection[str]) -> str:
    if fit_a_line(options):
        return f"<p>Options: {' · '.join(map(as_html, options))}</p>" if options else ""
    return f"<ul>{''.join(f'<li>{as_html(option)}</li>' for option in options)}</ul>"


def _guess_html(prediction: Prediction, guess: str) -> str:
    option = find_option(guess, prediction.options)
    said = as_html(option.removesuffix(".")) if option else escape(guess)
    return f"<b>{said}</b>"


class PredictionView(Callout):
    """Takes a guess, and then holds the student to it."""

    def __init__(self, lesson: Progress, prediction: Prediction) -> None:
        super().__init__(PURPLE)
        self._lesson, self._prediction = lesson, prediction
        self._question = _heading(lesson.label(prediction), prediction.question)
        example = "such as 2/5, 0.4 or 40%" if prediction.is_chance else "a number"
        self.answer = AnswerBox(
            "Your guess", self.guard(self._preview), prediction.options, placeholder=example
        )
        self.commit = self.button("Commit", self._commit, button_style="primary")
        self.status = ipywidgets.HTML()
        self._student = lesson.record.student
        row = classed("ml-row", [self.commit, SmallDownload(lesson, self)])
        self.fill(ipywidgets.HTML(self._question), self.answer, self.message, self.status, row)
        lesson.watch(self._refresh)

    def _guess(self) -> str:
        typed = self.answer.value
        if self._prediction.options:
            return self._prediction.read(typed).key
        if len(typed) > MAX_TEXT:
            raise TooLargeError(f"That is too long. Use at most {MAX_TEXT} characters.")
        self._prediction.read(normalized(typed))
        return normalized(typed)

    def _preview(self) -> None:
        self._guess()
        self.status.value = '<p class="ml-muted">Press Commit when you are sure.</p>'
        self.focus_on(self.commit)

    def _commit(self) -> None:
        self._lesson.record.predictions.setdefault(self._prediction.key, self._guess())
        self.focus_on(self.status)
        self._lesson.changed()

    def _refresh(self) -> None:
        record = self._lesson.record
        guess = record.predictions.get(self._prediction.key)
        show(self.answer, guess is None)
        show(self.commit, guess is None)
        if guess is not None:
            said = _guess_html(self._prediction, guess)
            self.status.value = note(f"You predict {said}. You will find out later.", PURPLE)
        elif record.student != self._student:
            self.answer.value = self.status.value = ""
        self._student = record.student

    def static_html(self) -> str:
        return self._question + _bullets(self._prediction.options)


class RevealView(Callout):
    """The prediction beside the result."""

    def __init__(self, lesson: Progress, prediction: Prediction) -> None:
        super().__init__(PURPLE)
        self._lesson, self._prediction = lesson, prediction
        self._label = lesson.label(prediction).lower()
        self._question = _heading(f"Back to {self._label}", prediction.question)
        self.status = ipywidgets.HTML()
        self.fill(ipywidgets.HTML(self._question), self.status)
        lesson.watch(self._refresh)

    def _result(self) -> str:
        answer = as_html(self._prediction.answer_text.removesuffix("."))
        return f"Answer: <b>{answer}</b>. {as_html(self._prediction.result)}"

    def _refresh(self) -> None:
        guess = self._lesson.record.predictions.get(self._prediction.key)
        if guess is None:
            self.status.value = note(f"Go up and commit to {self._label} to see this.")
            return
        outcome, said = self._prediction.outcome(guess), _guess_html(self._prediction, guess)
        self.status.value = note(
            f"You predicted {said}. {_OUTCOMES[outcome]}<br>{self._result()}",
            GREEN if outcome in ("right", "close") else PURPLE,
        )

    def static_html(self) -> str:
        return self._question

    def static_answers_html(self) -> str:
        return f"<p>{self._result()}</p>"


class ExerciseView(Callout):
    """An exercise, marked on the spot. One button gives each hint in turn, then the solution."""

    def __init__(self, lesson: Progress, exercise: Exercise) -> None:
        super().__init__(BLUE)
        self.lesson, self.exercise = lesson, exercise
        level = "optional" if exercise.optional else exercise.level
        self._question = _heading(lesson.label(exercise), exercise.question, level)
        self.status, self.help = ipywidgets.HTML(), ipywidgets.HTML()
        self.hint = self.button("Hint", self._next_hint)
        verb = "Hand in" if isinstance(exercise, Written) else "Check"
        self.check = self.button(verb, self.hand_in, button_style="primary")
        self.answer = self.make_answer()
        self.answer.observe(self.guard(lambda _: self._edited()), "value")
        self._on_show: object = None
        row = classed("ml-row", [self.check, self.hint, SmallDownload(lesson, self)])
        parts = [ipywidgets.HTML(self._question), self.answer, row, self.message]
        if isinstance(exercise, Typed):
            parts.insert(2, ipywidgets.HTML(f'<p class="ml-muted">{exercise.instruction}</p>'))
        self.fill(*parts, self.status, self.help)
        show(self.answer, not isinstance(exercise, Code))
        show(self.check, not isinstance(exercise, Code))
        lesson.watch(self._refresh)

    def make_answer(self) -> ipywidgets.DOMWidget:
        """The control that takes the answer. Its `value` is text, to read, set and observe."""
        if isinstance(self.exercise, Choice):
            return AnswerBox("Your answer", options=self.exercise.options)
        if isinstance(self.exercise, Written):
            return AnswerBox("Your explanation", rows=4, most=MAX_WRITTEN)
        return AnswerBox("Your answer", self.guard(self.hand_in))

    def hand_in(self) -> None:
        """Mark what stands in the control, and record it if it counts as a try."""
        typed = self.answer.value
        verdict = self._say(typed)
        if verdict.costs_a_try:
            option = find_option(typed, getattr(self.exercise, "options", ()))
            work = self.lesson.record.work(self.exercise.key)
            work.add_try(option.key if option else typed, verdict.correct)
            self._on_show = self.lesson.record.student, work.tries
            self.lesson.changed()

    def _edited(self) -> None:
        work = self.lesson.record.work(self.exercise.key)
        if self.answer.value == _latest(work):  # It was put there from the record.
            return
        if isinstance(self.exercise, Choice | Written):
            self.status.value = ""
        work.text = self.answer.value[:MAX_WRITTEN]
        self.lesson.changed()

    def _say(self, typed: str) -> Verdict:
        verdict = self.exercise.mark(typed)
        quoted = "" if isinstance(self.exercise, Choice | Written) else normalized(typed)
        self.status.value = Feedback(verdict, quoted)._repr_html_()
        return verdict

    def _next_hint(self) -> None:
        work = self.lesson.record.work(self.exercise.key)
        if work.hints < len(self.exercise.hints):
            work.hints += 1
        else:
            work.solution_seen = True
            self.focus_on(self.help)
        self.lesson.changed()

    def _refresh(self) -> None:
        work, hints = self.lesson.record.work(self.exercise.key), self.exercise.hints
        if not isinstance(self.exercise, Code):
            self._follow()
        done, left = work.solved or work.solution_seen, work.hints < len(hints)
        self.hint.description = f"Hint {work.hints + 1} of {len(hints)}" if left else "Solution"
        self.hint.disabled = done
        show(self.hint, not done and (left or not isinstance(self.exercise, Written)))
        if isinstance(self.exercise, Written):  # Once a model is on show, the words are final.
            self.answer.disabled = self.check.disabled = done and bool(self.exercise.solution)
        given = [] if work.solved else hints[: work.hints]
        parts = [f"<p><b>Hint {n}.</b> {as_html(hint)}</p>" for n, hint in enumerate(given, 1)]
        if isinstance(self.exercise, Code) and work.text:
            said = "✓ Your code, which is right" if work.solved else "Your code so far"
            parts.append(f"<p><b>{said}</b></p>{_code_html(work.text)}")
        if done:
            parts.append(self._solution())
        self.help.value = f'<div aria-live="polite">{"".join(parts)}</div>'

    def _follow(self) -> None:
        """Put work that came from elsewhere into the control, with the verdict on its last try."""
        record = self.lesson.record
        work = record.work(self.exercise.key)
        is_new = self._on_show != (record.student, work.tries)
        if is_new or work.text:
            self.answer.value = _latest(work)
        if is_new:
            self._on_show, self.status.value = (record.student, work.tries), ""
            if work.tries:
                last = work.tries[-1]
                self._say(work.text if normalized(work.text) == last else last)

    def _solution(self) -> str:
        exercise = self.exercise
        lead = "One way to put it" if isinstance(exercise, Written) else "Solution"
        working = as_paragraphs(exercise.solution).replace("<p>", f"<p><b>{lead}.</b> ", 1)
        if not (answer := exercise.answer_text):
            return working
        if isinstance(exercise, Code):
            return working + _code_html(answer)
        return f"{working}<p>Answer: <b>{as_html(answer)}</b></p>"

    def static_html(self) -> str:
        return self._question + _bullets(getattr(self.exercise, "options", ()))

    def static_answers_html(self) -> str:
        hints = "".join(f"<li>{as_html(hint)}</li>" for hint in self.exercise.hints)
        return (
            f"<details><summary>Hints</summary><ol>{hints}</ol>"
            f"<details><summary>Solution</summary>{self._solution()}</details></details>"
        )


def _latest(work: Work) -> str:
    """What should stand in the control: the draft, or else the last try."""
    return work.text or "".join(work.tries[-1:])


def _code_html(source: str) -> str:
    return f'<pre tabindex="0">{html.escape(source)}</pre>'
