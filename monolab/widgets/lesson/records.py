"""The student's record on screen: whose it is, how far it has come, and its file."""

from collections.abc import Callable, Collection, Sequence
from functools import partial
from typing import Any

import ipywidgets

from monolab._checks import fold
from monolab._display import counted, escape, html_table, listed
from monolab.classwork.marking.options import normalized
from monolab.classwork.marking.questions import Exercise, Written
from monolab.classwork.markup import as_html, as_text
from monolab.classwork.work.progress import Progress
from monolab.classwork.work.record import MAX_BYTES, MAX_NAME, Record, Work
from monolab.drawing.primitives.palette import BLUE, GREEN, ORANGE
from monolab.errors import BadValueError
from monolab.widgets.base import Panel, classed, download_link, free, upload_button
from monolab.widgets.lesson.autosave import Autosave, Saved
from monolab.widgets.lesson.cards import Callout, code_html, note, show
from monolab.widgets.lesson.inputs import AnswerBox, Owner

_SMALL_RECORD = 50_000
_RESULTS = {
    "right first": "✓ right first time",
    "right later": "✓ right in the end",
    "wrong": "not yet right",
    "not tried": "not tried",
}
# Jupyter writes "model not found", as bare text, where a widget has outlived its kernel.
_COMING_BACK = """<style>
.jp-OutputArea-output.jupyter-widgets:not(:empty, :has(*)) { font-size: 0; }
.jp-OutputArea-output.jupyter-widgets:not(:empty, :has(*))::after {
  content: "Not running yet. To get this back, with your work, choose Run ▸ Run All Cells.";
  font-size: 14px; padding: 5px 10px; background: #8882; color: var(--jp-content-font-color1);
}</style>
<p>Coming back another day? Choose <b>Run ▸ Run All Cells</b>, then look for your work here.</p>"""


def contents(record: Record) -> str:
    """What a record holds, in a few words.

    >>> contents(Record(2, predictions={"most": "7"}, rolls=[7, 4]))
    '1 prediction and 2 rolls'
    """
    counts = {
        "prediction": len(record.predictions),
        "answer": sum(bool(work.tries) for work in record.answers.values()),
        "roll": len(record.rolls),
    }
    return listed(counted(n, noun) for noun, n in counts.items() if n) or "no answers yet"


def _ago(seconds: float) -> str:
    for unit, length in (("day", 86_400), ("hour", 3600), ("minute", 60)):
        if seconds >= length:
            return f"{counted(int(seconds // length), unit)} ago"
    return "just now"


def record_link(record: Record) -> str:
    """A link that downloads the record. It still works when the kernel has gone."""
    return download_link("Download my record", record.file_name, record.to_json())


class SmallDownload(ipywidgets.HTML):
    """The link at the foot of each question. A pasted chat is too large to put in every one."""

    def __init__(self, lesson: Progress, panel: Panel) -> None:
        super().__init__(_dom_classes=["ml-keep"])
        self._lesson = lesson
        lesson.watch(self._refresh, panel)

    def _refresh(self) -> None:
        record = self._lesson.record
        size = sum(len(activity.state) for activity in record.activities.values())
        self.value = record_link(record) if record.has_work and size < _SMALL_RECORD else ""


class RecordBar(ipywidgets.VBox):
    """Says whose work this is, offers saved work, and moves the record to and from a file."""

    def __init__(self, lesson: Progress, autosave: Autosave, panel: Panel) -> None:
        super().__init__(_dom_classes=["ml-record"])
        self._lesson, self._autosave, self._panel = lesson, autosave, panel
        self.name = AnswerBox("Your name", most=MAX_NAME, placeholder="if you like")
        self.name.observe(panel.guard(lambda _: self._named(), keep=True), "value")
        self.download, self.status, self.warning = (ipywidgets.HTML() for _ in range(3))
        self.upload = upload_button(panel, "Load my record", ".json", self._load, MAX_BYTES)
        self.someone_else = panel.button("Start as someone else", self._start_afresh)
        self.remove = panel.button("Remove my work", self._ask_to_remove)
        self.offers, self.choices = ipywidgets.VBox(), classed("ml-row", [])
        self._offered: list[str] = []
        self._owner = Owner(layout={"display": "none"})
        buttons = classed("ml-row", [self.download, self.upload, self.someone_else, self.remove])
        self.children = [
            *(self.offers, self.name, buttons),
            *(self.warning, self.status, self.choices, self._owner),
        ]
        autosave.attach(panel)
        lesson.watch(self._refresh, panel)

    def _named(self) -> None:
        if (name := normalized(self.name.value)[:MAX_NAME]) != self._lesson.record.name:
            self._lesson.record.name = name
            self._lesson.changed()

    def _refresh(self) -> None:
        record = self._lesson.record
        if normalized(self.name.value)[:MAX_NAME] != record.name:
            self.name.value = record.name
        self.download.value = record_link(record)
        self._owner.tab = self._autosave.tab or ""
        for control in (self.download, self.someone_else, self.remove):
            show(control, record.has_work)
        refused = "This browser cannot keep your work. Download your record before you leave."
        self.warning.value = note(refused, ORANGE) if self._autosave.is_refused else ""
        self._offer([] if self._autosave.claimed else self._autosave.saved())

    def _offer(self, found: list[Saved]) -> None:
        """Other work in this browser, unless it has a name that is not this student's."""
        mine, buttons = self._lesson.record, {}
        for saved in found:
            record = saved.record
            is_other = (
                mine.name and record.name and not fold(record.name).startswith(fold(mine.name))
            )
            if record.student != mine.student and record.has_work and not is_other:
                whose = f"I am {record.name}" if record.name else "This is mine"
                text = f"{whose}: {contents(record)}, {_ago(saved.age)}"
                buttons[record.student] = text, partial(self._claim, record.student)
        if (texts := [text for text, _ in buttons.values()]) == self._offered:
            return
        self._offered, old = texts, self.offers.children
        lead = "<b>Coming back?</b> This browser has earlier work. Take it only if it is yours."
        row = [self._panel.button(*button) for button in buttons.values()]
        self.offers.children = row and [ipywidgets.HTML(note(lead, BLUE)), classed("ml-row", row)]
        for widget in old:
            free(widget)

    def _claim(self, student: int) -> None:
        for saved in self._autosave.saved():
            if saved.record.student == student:
                self._take_in(saved.record, "Welcome back")

    def _load(self, name: str, content: bytes) -> None:
        self._say("")
        mine, record = self._lesson.record, self._lesson.read_record(content, name)
        signs = self._lesson.clashes(record)
        if not signs and (record.student == mine.student or not mine.has_work):
            self._take_in(record, f"Loaded {name}")
            return
        stands = " If you add it, its predictions stand." if record.predictions else ""
        self._say(
            f"<b>Is {escape(name)} yours?</b> It was not begun here, and holds "
            f"{contents(record)}. {escape(' '.join(signs))}{stands}",
            ORANGE,
            {
                "Cancel": lambda: self._say(""),
                "It is mine: add it": partial(self._take_in, record, f"Added {name}"),
                "It is not mine: open it instead": partial(self._open, record),
            },
        )

    def _take_in(self, record: Record, lead: str) -> None:
        self._autosave.take_in(record)
        self._say(f"{escape(lead)}. Your record has {contents(self._lesson.record)}.", GREEN)

    def _open(self, record: Record) -> None:
        self._switch_to(record)
        self._say(
            f"This is the work of {escape(record.name or 'someone else')}. To get yours back, "
            "press <b>Start as someone else</b>."
        )

    def _start_afresh(self) -> None:
        self._switch_to(self._lesson.new_record())
        self._say("")
        self._panel.focus_on(self.name)

    def _switch_to(self, record: Record) -> None:
        if self._autosave.is_refused and self._lesson.record.has_work:
            raise BadValueError(
                "This browser cannot keep the work that is here. Download it, then press Remove "
                "my work."
            )
        self._autosave.switch_to(record)

    def _ask_to_remove(self) -> None:
        def remove() -> None:
            self._autosave.forget()
            self._say("Your work on this lesson has been removed from this browser.")

        self._say(
            "<b>Remove your work on this lesson from this browser?</b> Only a record that you "
            "have downloaded can bring it back.",
            ORANGE,
            {"Keep it": lambda: self._say(""), "Remove it": remove},
        )

    def _say(
        self, body: str, colour: str = BLUE, choices: dict[str, Callable[[], object]] | None = None
    ) -> None:
        self.status.value, old = body and note(body, colour), self.choices.children
        self.choices.children = [self._panel.button(*choice) for choice in (choices or {}).items()]
        for button in old:
            free(button)
        if body:
            self._panel.focus_on(self.choices if choices else self.status)


class StartView(Callout):
    """The head of a lesson's notebook."""

    def __init__(self, lesson: Progress, autosave: Autosave) -> None:
        super().__init__()
        self.bar = RecordBar(lesson, autosave, self)
        self.upload, self.status = self.bar.upload, self.bar.status
        ready = f"<b>{escape(lesson.name)} is ready.</b> Your work is kept in this browser."
        self.fill(ipywidgets.HTML(ready), self.bar, self.message)

    def static_html(self) -> str:
        return (
            "<p><b>You are looking at saved results.</b> In Jupyter, run each cell, starting with "
            "this one, to get your own dice and working buttons.</p>"
        )

    def _ipython_display_(self, **_: Any) -> None:
        """The advice is an output of its own, so that it shows when the widget cannot."""
        from IPython.display import display

        display(self._repr_mimebundle_(), raw=True)
        advice = as_text(_COMING_BACK.partition("</style>")[2])
        display({"text/html": _COMING_BACK, "text/plain": advice}, raw=True)


class Summary(ipywidgets.HTML):
    """The student's results so far, and their class code."""

    def __init__(self, lesson: Progress, panel: Panel) -> None:
        super().__init__()
        self._lesson = lesson
        self._left_out: Collection[str] = ()
        lesson.watch(self._refresh, panel)

    def leave_out(self, keys: Collection[str]) -> None:
        """List the exercises with these keys only if the record has work on them."""
        self._left_out = keys
        self._refresh()

    def _refresh(self) -> None:
        lesson, record = self._lesson, self._lesson.record
        rows = []
        for prediction in lesson.predictions:
            guess = prediction.wording(record.predictions.get(prediction.key, "not made"))
            is_option = guess in prediction.options
            rows.append([lesson.label(prediction), as_html(guess) if is_option else guess])
        for exercise in lesson.exercises:
            if exercise.key not in self._left_out or record.work(exercise.key) != Work():
                rows.append([lesson.label(exercise), self._result(exercise)])
        table = html_table(["Your record", "So far"], rows, left=(0, 1))
        self.value = table + code_html("Your class code", record.code)

    def _result(self, exercise: Exercise) -> str:
        work = self._lesson.record.work(exercise.key)
        if isinstance(exercise, Written):
            return "✓ handed in" if work.solved else "not handed in"
        result = _RESULTS[work.result]
        if work.tries:
            return f"{result}, solution seen" if work.solution_seen else result
        if work.solution_seen:
            return "solution seen"
        if work.hints or work.text.strip():  # An answer that was rounded too far is no try.
            return "started, not finished"
        return "optional" if exercise.optional else result


class Ending(ipywidgets.HTML):
    """Says that a guided page is over, and which of its exercises are still to finish."""

    def __init__(self, lesson: Progress, panel: Panel, exercises: Sequence[Exercise]) -> None:
        super().__init__()
        self._lesson = lesson
        self._keys = [exercise.key for exercise in exercises if not exercise.optional]
        lesson.watch(self._refresh, panel)

    def _refresh(self) -> None:
        waiting = self._lesson.waiting_for(*self._keys)
        numbers = [str(n) for n, each in enumerate(self._lesson.exercises, 1) if each in waiting]
        if not numbers:
            self.value = note("<b>You have finished the lesson.</b> Well done.", GREEN)
            return
        which = f"exercise{'s' if numbers[1:] else ''} {listed(numbers)}"
        self.value = note(
            f"<b>This is the end of the lesson.</b> You can still go back and finish {which}.", BLUE
        )


class RecordView(Callout):
    """The foot of a lesson: the student's progress, and their record as a file."""

    def __init__(self, lesson: Progress, autosave: Autosave) -> None:
        super().__init__()
        self.summary, self.bar = Summary(lesson, self), RecordBar(lesson, autosave, self)
        self.upload, self.download = self.bar.upload, self.bar.download
        self.fill(self.summary, self.bar, self.message)

    def static_html(self) -> str:
        return (
            "<p><b>Your record</b><br>When the lesson is running, this shows your results, a class "
            "code for your teacher, and a button to download your work.</p>"
        )
