"""How a lesson asks its questions: predictions are committed, and exercises marked on the spot."""

import ipywidgets

from monolab._display import escape
from monolab.classwork.marking.bars import Bars
from monolab.classwork.marking.checker import Verdict
from monolab.classwork.marking.options import find_option, normalized
from monolab.classwork.marking.questions import Choice, Code, Exercise, Prediction, Written
from monolab.classwork.marking.tree import Tree
from monolab.classwork.markup import as_html
from monolab.classwork.work.answers import answer_to
from monolab.classwork.work.progress import Progress, add_help, add_try, read_guess, scoring_tries
from monolab.classwork.work.work import Work
from monolab.drawing.primitives.palette import GREEN, PURPLE
from monolab.widgets.lesson.cards import Callout, Feedback, note, show
from monolab.widgets.lesson.drawn_inputs import BarsInput, TreeInput
from monolab.widgets.lesson.inputs import AnswerBox
from monolab.widgets.lesson.question_card import (
    QuestionCard,
    code_html,
    question_html,
    solution_html,
)
from monolab.widgets.store import keep

_OUTCOMES = {
    "right": "Spot on.",
    "close": "Close.",
    "too high": "Your guess was too high.",
    "too low": "Your guess was too low.",
    "wrong": "Not this time.",
    "unknown": "The question has changed since, so compare them yourself.",
}


def _guess_html(prediction: Prediction, guess: str) -> str:
    option = find_option(guess, prediction.options)
    said = as_html(option.removesuffix(".")) if option else escape(guess)
    return f"<b>{said}</b>"


class PredictionView(QuestionCard):
    """Takes a guess, and then holds the student to it."""

    question: Prediction

    def __init__(self, lesson: Progress, prediction: Prediction) -> None:
        heading = f"<b>{lesson.label(prediction)}</b>"
        super().__init__(lesson.work, prediction, heading, self._preview, colour=PURPLE)
        self._lesson = lesson
        self.answer.label = "Your guess"
        if isinstance(self.answer, AnswerBox):
            example = "such as 2/5, 0.4 or 40%" if prediction.is_chance else "a number"
            self.answer.placeholder = example
        self.commit = self.button("Commit", self._commit, button_style="primary")
        self.buttons.children = [self.commit]
        lesson.work.watch(self._refresh)

    def _preview(self) -> None:
        read_guess(self.question, self.answer.value)
        self.status.value = '<p class="ml-muted">Press Commit when you are sure.</p>'
        self.focus_on(self.commit)

    def _commit(self) -> None:
        read_guess(self.question, self.answer.value)
        self.focus_on(self.status)
        self._lesson.commit(self.question, self.answer.value)

    def _refresh(self) -> None:
        guess = self._lesson.guess(self.key)
        show(self.answer, guess is None)
        show(self.commit, guess is None)
        self.status.value = ""
        if guess is not None:
            said = _guess_html(self.question, guess)
            self.status.value = note(f"You predict {said}. You will find out later.", PURPLE)


class RevealView(Callout):
    """The prediction beside the result."""

    def __init__(self, lesson: Progress, prediction: Prediction) -> None:
        super().__init__(PURPLE)
        self._lesson, self._prediction = lesson, prediction
        self._label = lesson.label(prediction).lower()
        self._question = question_html(f"<b>Back to {self._label}</b>", prediction)
        self.status = ipywidgets.HTML()
        self.fill(ipywidgets.HTML(self._question), self.status)
        keep(lesson.work, self)
        lesson.work.watch(self._refresh)

    def _result(self) -> str:
        answer = as_html(self._prediction.answer_text.removesuffix("."))
        return f"Answer: <b>{answer}</b>. {as_html(self._prediction.result)}"

    def _refresh(self) -> None:
        guess = self._lesson.guess(self._prediction.key)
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


class BarsView(PredictionView):
    """Takes a guess that is drawn. The bars stay on show once they are committed."""

    def _refresh(self) -> None:
        guess = self._lesson.guess(self.key)
        self.answer.fix(guess)
        show(self.commit, guess is None)
        said = note("That is your prediction. You will find out later.", PURPLE)
        self.status.value = "" if guess is None else said


class BarsRevealView(RevealView):
    """The true bars, laid over the student's."""

    _prediction: Bars

    def __init__(self, lesson: Progress, prediction: Bars) -> None:
        self.chart = BarsInput(prediction)
        super().__init__(lesson, prediction)
        self.fill(ipywidgets.HTML(self._question), self.chart, self.status)

    def _refresh(self) -> None:
        bars, guess = self._prediction, self._lesson.guess(self._prediction.key)
        outcome = "unknown" if guess is None else bars.outcome(guess)
        show(self.chart, outcome != "unknown")
        self.chart.fix(guess, with_truth=True)
        if guess is None or outcome == "unknown":
            super()._refresh()
            return
        verdict = "" if outcome == "wrong" else _OUTCOMES[outcome]
        miss = "" if outcome == "right" else escape(bars.furthest(guess))
        colour = PURPLE if outcome == "wrong" else GREEN
        table = f"<details><summary>The numbers</summary>{bars.comparison_html(guess)}</details>"
        self.status.value = note(f"{verdict} {miss} {as_html(bars.result)}", colour) + table


class ExerciseView(QuestionCard):
    """An exercise, marked on the spot. One button gives each hint in turn, then the solution."""

    question: Exercise

    def __init__(self, work: Work, exercise: Exercise, label: str) -> None:
        level = "optional" if exercise.optional else exercise.level
        heading = f"<b>{label}</b>" if level == "core" else f"<b>{label}</b> <i>({level})</i>"
        if most := scoring_tries(exercise):
            scoring = (
                "Only your first try scores." if most == 1 else f"Your first {most} tries score."
            )
            heading += f' <span class="ml-muted">{scoring}</span>'
        super().__init__(work, exercise, heading, self.submit, otherwise=self._last_try)
        self.hint = self.button("Hint", self._help).add_class("ml-once")
        verb = "Done" if isinstance(exercise, Written) else "Check"
        self.check = self.button(verb, self.submit, button_style="primary")
        self.buttons.children = [self.check, self.hint]
        show(self.check, not isinstance(exercise, Code))
        if isinstance(exercise, Choice | Written):
            self.answer.observe(lambda _: setattr(self.status, "value", ""), "value")
        self._on_show: object = None
        work.watch(self._refresh)

    def submit(self) -> None:
        """Mark what stands in the control, and log it if it counts as a try."""
        typed = self.answer.value
        add_try(self.work, self.question, typed, self._say(typed))

    def _last_try(self) -> str:
        return "".join(answer_to(self.work, self.key).tries[-1:])

    def _say(self, typed: str) -> Verdict:
        verdict = self.question.mark(typed)
        quoted = "" if isinstance(self.question, Choice | Written | Tree) else normalized(typed)
        if isinstance(self.answer, TreeInput):
            self.answer.mark(typed)
        self.status.value = Feedback(verdict, quoted)._repr_html_()
        return verdict

    def _help(self) -> None:
        add_help(self.work, self.question)
        if answer_to(self.work, self.key).solution_seen:
            self.focus_on(self.help)

    def _refresh(self) -> None:
        exercise, answer = self.question, answer_to(self.work, self.key)
        if self._on_show != (self.work.student, answer.tries):
            self._on_show, self.status.value = (self.work.student, answer.tries), ""
            if answer.tries and not isinstance(exercise, Code):
                self._say(answer.tries[-1])
            elif isinstance(self.answer, TreeInput):
                self.answer.mark("")
        hints, has_hint = exercise.hints, answer.hints < len(exercise.hints)
        next_hint = f"Hint {answer.hints + 1} of {len(hints)}"
        self.hint.description = next_hint if has_hint else "Solution"
        self.hint.disabled = answer.is_done
        show(self.hint, not answer.is_done and (has_hint or not isinstance(exercise, Written)))
        if isinstance(exercise, Written):  # Once a model is on show, the words are final.
            self.answer.disabled = self.check.disabled = answer.is_done and bool(exercise.solution)
        if isinstance(self.answer, TreeInput):
            self.answer.finish(answer.is_done)
            show(self.check, not answer.is_done)
            show(self.instruction, not answer.is_done)
            show(self.status, answer.solved or not answer.is_done)
        given = [] if answer.solved else hints[: answer.hints]
        parts = [f"<p><b>Hint {n}.</b> {as_html(hint)}</p>" for n, hint in enumerate(given, 1)]
        if isinstance(exercise, Code) and answer.text:
            said = "✓ Your code, which is right" if answer.solved else "Your code so far"
            parts.append(f"<p><b>{said}</b></p>{code_html(answer.text)}")
        if answer.is_done:
            parts.append(self.worked_html(answer.solved))
        self.help.value = f'<div aria-live="polite">{"".join(parts)}</div>'

    def worked_html(self, is_solved: bool) -> str:
        """What follows an exercise that is done. A finished tree is its own answer."""
        return solution_html(self.question, with_answer=not isinstance(self.question, Tree))

    def static_answers_html(self) -> str:
        hints = "".join(f"<li>{as_html(hint)}</li>" for hint in self.question.hints)
        return (
            f"<details><summary>Hints</summary><ol>{hints}</ol><details><summary>Solution</summary>"
            f"{solution_html(self.question)}</details></details>"
        )
