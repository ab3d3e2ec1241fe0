"""The widgets that every lesson uses. Each shows the record, so running a cell again loses nothing.

With no kernel, each leaves its question behind as plain HTML.
"""

import html
import re
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import ipywidgets

from monolab._display import Markup, escape, html_table, listed
from monolab.course.classdata.record import MAX_BYTES, MAX_TEXT, kept
from monolab.course.marking.checker import Verdict
from monolab.course.marking.questions import Choice, Code, Exercise, Prediction, Typed
from monolab.course.wording import as_html
from monolab.drawing.primitives.palette import BLUE, GREEN, GREY, ORANGE, PURPLE
from monolab.errors import TooLargeError
from monolab.widgets.base import Panel, classed, download_link, upload_button

if TYPE_CHECKING:
    from monolab.course.lesson import Lesson

_CSS = """
.ml-card { max-width: 720px; padding: 4px 12px 6px; border-left: 4px solid; }
.ml-card .widget-html-content { font-size: var(--jp-content-font-size1, 14px); }
.ml-card .widget-label { width: auto; }
.ml-card .widget-toggle-buttons { width: auto; height: auto; }
.ml-card .widget-toggle-buttons button { width: auto; min-width: 36px; }
.ml-card .widget-toggle-buttons button.mod-active {
  background: var(--jp-brand-color1, #0072b2); color: var(--jp-ui-inverse-font-color1, #fff);
}
.ml-card .ml-list > div { flex: 1; display: grid; gap: 3px; margin-bottom: 3px; }
.ml-card .ml-list button {
  height: auto; padding: 5px 10px; line-height: 1.35; text-align: left; white-space: normal;
}
.ml-card code { font-family: var(--jp-code-font-family, monospace); font-size: 0.95em; }
.ml-card pre { margin: 0.4em 0; line-height: 1.35; overflow-x: auto; }
"""
_OUTCOMES = {
    "right": "Spot on.",
    "close": "Close.",
    "too high": "Your guess was too high.",
    "too low": "Your guess was too low.",
    "wrong": "Not this time. What led you there?",
}


def note(body: str, colour: str = GREY) -> Markup:
    """HTML of our own in a tinted box, which suits light and dark themes."""
    style = f"max-width:680px;margin:4px 0;padding:5px 10px;background:{colour}26"
    return Markup(f'<div role="status" style="{style};border-radius:4px">{body}</div>')


def as_text(markup: str) -> str:
    """HTML of our own as plain text."""
    lines = re.sub(r"<br>|</(p|div|li|tr|summary|pre)>", "\n", markup).replace("</td>", " ")
    return re.sub(r" *\n\s*", "\n", html.unescape(re.sub("<[^>]*>", "", lines))).strip()


class Feedback:
    """A verdict on an answer, as a cell or a widget shows it."""

    def __init__(self, verdict: Verdict, typed: str = "") -> None:
        self.verdict, self._typed = verdict, typed

    def _repr_html_(self) -> Markup:
        kind, message = self.verdict.kind, self.verdict.message
        if kind == "unreadable":
            return note(escape(message) if self._typed else as_html(message))
        sign, colour = ("✓", GREEN) if self.verdict.correct else ("✗", ORANGE)
        sign = "≈" if kind in ("rounded", "last digit", "percent") else sign
        typed = f" <b>{escape(self._typed)}</b>&ensp;" if self._typed else " "
        return note(f"<b>{sign}</b>{typed}{as_html(message)}", colour)

    def __repr__(self) -> str:
        return as_text(self._repr_html_())


class Callout(Panel):
    """A panel with a coloured edge. Override `picture`, or `still` for HTML in its place."""

    def __init__(self, colour: str = GREY, css: str = "") -> None:
        super().__init__(_CSS + css)
        self.add_class("ml-card")
        self._edge = self.layout.border_left = f"4px solid {colour}"

    def still(self) -> str:
        """What a saved notebook shows in the widget's place."""
        return ""

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        bundle = super()._repr_mimebundle_(**kwargs)
        if not (body := self.still()):
            return bundle
        style = f"max-width:720px;padding:2px 12px;border-left:{self._edge}"
        return bundle | {
            "text/html": f'<div style="{style}">{body}</div>',
            "text/plain": as_text(body),
        }


def _heading(label: str, question: str, level: str = "") -> str:
    level = f" <i>({level})</i>" if level not in ("", "core") else ""
    return f"<p><b>{label}</b>{level}<br>{as_html(question)}</p>"


def _chooser(options: Sequence[str]) -> ipywidgets.Widget:
    """A button for each option. JupyterLab takes the arrow keys that radio buttons would need."""
    buttons = ipywidgets.ToggleButtons(options=[*options], value=None)
    return buttons if _fit_a_line(options) else buttons.add_class("ml-list")


def _fit_a_line(options: Sequence[str]) -> bool:
    return sum(map(len, options)) < 45


def _box(label: str, placeholder: str) -> ipywidgets.Text:
    """A text box that sends its value on Enter, or when the student leaves it."""
    return ipywidgets.Text(description=label, placeholder=placeholder, continuous_update=False)


def _bullets(options: Sequence[str]) -> str:
    if _fit_a_line(options):
        return f"<p>Options: {escape(' · '.join(options))}</p>" if options else ""
    return f"<ul>{''.join(f'<li>{escape(option)}</li>' for option in options)}</ul>"


def _show(widget: ipywidgets.Widget, visible: bool) -> None:
    widget.layout.display = None if visible else "none"


class PredictionView(Callout):
    """Takes a guess, and then holds the student to it."""

    def __init__(self, lesson: "Lesson", prediction: Prediction) -> None:
        super().__init__(PURPLE)
        self._lesson, self._prediction = lesson, prediction
        self._question = _heading(lesson._label(prediction), prediction.question)
        example = "such as 2/5, 0.4 or 40%" if prediction.probability else "a number"
        options = prediction.options
        self.answer = _chooser(options) if options else _box("Your guess", example)
        self.commit = self.button("Commit", self._commit, button_style="primary")
        self.status = ipywidgets.HTML()
        self.answer.observe(self.guard(lambda _: self._preview()), "value")
        row = classed("ml-row", [self.commit] if options else [self.answer, self.commit])
        self._controls = ipywidgets.VBox([self.answer, row] if options else [row])
        self.fill(ipywidgets.HTML(self._question), self._controls, self.status)
        lesson._watch(self._refresh)

    def _guess(self) -> str:
        guess = self.answer.value or ""
        if not self._prediction.options and len(guess) > MAX_TEXT:
            raise TooLargeError(f"That is too long. Use at most {MAX_TEXT} characters.")
        self._prediction.read(kept(guess))
        return kept(guess)

    def _preview(self) -> None:
        if self.answer.value and not self._prediction.options:
            self._guess()
            self.status.value = '<p class="ml-muted">Press Commit when you are sure.</p>'

    def _commit(self) -> None:
        self._lesson.record.predictions.setdefault(self._prediction.key, self._guess())
        self._lesson._changed()

    def _refresh(self) -> None:
        guess = self._lesson.record.predictions.get(self._prediction.key)
        _show(self._controls, guess is None)
        if guess is not None:
            said = f"Committed: <b>{escape(guess)}</b>. The result comes later in the lesson."
            self.status.value = note(said, PURPLE)

    def still(self) -> str:
        return self._question + _bullets(self._prediction.options)


class RevealView(Callout):
    """The prediction beside the result."""

    def __init__(self, lesson: "Lesson", prediction: Prediction) -> None:
        super().__init__(PURPLE)
        self._lesson, self._prediction = lesson, prediction
        self._label = lesson._label(prediction)
        self._question = _heading(f"Back to {self._label.lower()}", prediction.question)
        answer = escape(prediction.answer_text)
        self._result = f"Answer: <b>{answer}</b>. {as_html(prediction.result)}"
        self.status = ipywidgets.HTML()
        self.fill(ipywidgets.HTML(self._question), self.status)
        lesson._watch(self._refresh)

    def _refresh(self) -> None:
        guess = self._lesson.record.predictions.get(self._prediction.key)
        if guess is None:
            self.status.value = note(f"Go up and commit to {self._label.lower()} to see this.")
            return
        outcome = self._prediction.outcome(guess)
        self.status.value = note(
            f"You predicted <b>{escape(guess)}</b>. {_OUTCOMES[outcome]}<br>{self._result}",
            GREEN if outcome in ("right", "close") else PURPLE,
        )

    def still(self) -> str:
        return f"{self._question}<p>{self._result}</p>"


class ExerciseView(Callout):
    """An exercise, marked on the spot. One button gives each hint in turn, then the solution."""

    def __init__(self, lesson: "Lesson", exercise: Exercise) -> None:
        super().__init__(BLUE)
        self._lesson, self._exercise = lesson, exercise
        level = "optional" if exercise.optional else exercise.level
        self._question = _heading(lesson._label(exercise), exercise.question, level)
        self.status, self.help = ipywidgets.HTML(), ipywidgets.HTML()
        self.hint = self.button("Hint", self._next_hint)
        self.check = self.button("Check", self._check, button_style="primary")
        controls = [classed("ml-row", [self.hint])]
        if isinstance(exercise, Choice):
            self.answer = _chooser([*exercise.options])
            self.answer.observe(lambda _: self.status.set_trait("value", ""), "value")
            controls = [self.answer, classed("ml-row", [self.check, self.hint])]
        elif isinstance(exercise, Typed):
            formula = exercise.letters and f"a formula in {listed(exercise.letters)}"
            self.answer = _box("Your answer", formula or "a number or a calculation")
            self.answer.observe(
                self.guard(lambda change: self._check() if change.new else None), "value"
            )
            controls = [classed("ml-row", [self.answer, self.check, self.hint])]
        self._tries_shown: list[str] = []
        self.fill(ipywidgets.HTML(self._question), *controls, self.status, self.help)
        lesson._watch(self._refresh)

    def _check(self) -> None:
        typed = self.answer.value or ""
        verdict = self._say(typed)
        if verdict.kind != "unreadable":
            work = self._lesson.record.work(self._exercise.key)
            work.add_try(typed, verdict.correct)
            self._tries_shown = work.tries
            self._lesson._changed()

    def _say(self, typed: str) -> Verdict:
        verdict = self._exercise.mark(typed)
        if isinstance(self._exercise, Choice) and typed in self._exercise.options:
            self.answer.value, typed = typed, ""
        self.status.value = Feedback(verdict, kept(typed))._repr_html_()
        return verdict

    def _next_hint(self) -> None:
        work = self._lesson.record.work(self._exercise.key)
        work.solution_seen = work.hints >= len(self._exercise.hints)
        work.hints += not work.solution_seen
        self._lesson._changed()

    def _refresh(self) -> None:
        work, hints = self._lesson.record.work(self._exercise.key), self._exercise.hints
        if work.tries != self._tries_shown and not isinstance(self._exercise, Code):
            self._tries_shown = work.tries
            self._say(work.tries[-1])
        done = work.solved or work.solution_seen
        left = work.hints < len(hints)
        self.hint.description = f"Hint {work.hints + 1} of {len(hints)}" if left else "Solution"
        self.hint.disabled = done
        given = [] if work.solved else hints[: work.hints]
        self.help.value = "".join(
            f"<p><b>Hint {n}.</b> {as_html(hint)}</p>" for n, hint in enumerate(given, 1)
        ) + (self._solution("<b>Solution.</b> ") if done else "")

    def _solution(self, lead: str = "") -> str:
        working, answer = as_html(self._exercise.solution), self._exercise.answer_text
        if isinstance(self._exercise, Code):
            return f"<p>{lead}{working}</p><pre>{html.escape(answer)}</pre>"
        return f"<p>{lead}{working}<br>Answer: <b>{escape(answer)}</b></p>"

    def still(self) -> str:
        options = [*self._exercise.options] if isinstance(self._exercise, Choice) else []
        hints = "".join(f"<li>{as_html(hint)}</li>" for hint in self._exercise.hints)
        return (
            f"{self._question}{_bullets(options)}<details><summary>Hints</summary><ol>{hints}</ol>"
            f"<details><summary>Solution</summary>{self._solution()}</details></details>"
        )


class _Loader(Callout):
    """A card with a button that loads a record."""

    def __init__(self, lesson: "Lesson") -> None:
        super().__init__()
        self._lesson = lesson
        self.status = ipywidgets.HTML()
        self.upload = upload_button(self, "Load my record", ".json", self._load, MAX_BYTES)

    def _load(self, name: str, content: bytes) -> None:
        self.status.value = ""
        self._lesson._load(content, name)
        self.status.value = note(f"Loaded {escape(name)}. Your answers are back in place.", GREEN)


class StartView(_Loader):
    def __init__(self, lesson: "Lesson") -> None:
        super().__init__(lesson)
        ready = ipywidgets.HTML(f"<b>Lesson {lesson.number} is ready.</b> Coming back to it?")
        self.fill(classed("ml-row", [ready, self.upload]), self.status)

    def still(self) -> str:
        return (
            "<p><b>You are looking at saved results.</b> In Jupyter, run each cell, starting with "
            "this one, to get your own dice and working buttons.</p>"
        )


class RecordView(_Loader):
    """The student's progress, their class code, and their record as a file."""

    def __init__(self, lesson: "Lesson") -> None:
        super().__init__(lesson)
        self.summary, self.download = ipywidgets.HTML(), ipywidgets.HTML()
        self.fill(self.summary, classed("ml-row", [self.download, self.upload]), self.status)
        lesson._watch(self._refresh)

    def _refresh(self) -> None:
        lesson, record = self._lesson, self._lesson.record
        rows = [
            [lesson._label(prediction), record.predictions.get(prediction.key, "not made")]
            for prediction in lesson.predictions
        ]
        for exercise in lesson.exercises:
            work = record.work(exercise.key)
            result = {
                "right first": "✓ right first time",
                "right later": "✓ right in the end",
                "wrong": "not yet right",
            }.get(work.result, work.result)
            rows.append([lesson._label(exercise), result + ", solution seen" * work.solution_seen])
        self.summary.value = html_table(["Your record", ""], rows, left=(0, 1)) + code_html(
            "Your class code", record.code
        )
        name = f"monolab-lesson-{lesson.number:02}.json"
        self.download.value = download_link("Download my record", name, record.to_json())

    def still(self) -> str:
        return (
            "<p><b>Your record</b><br>When the lesson is running, this shows your results, a class "
            "code for your teacher, and a button to download your work.</p>"
        )


def code_html(label: str, code: str) -> Markup:
    """A class code that one click selects."""
    return note(
        f"<b>{label}.</b> Click it, copy it and send it to your teacher.<br>"
        f'<code tabindex="0" style="user-select:all;-webkit-user-select:all">{code}</code>'
    )
