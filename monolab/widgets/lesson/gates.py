"""Gates: what would give an answer away is not even made until the student has earned it."""

import re
from collections.abc import Callable, Sequence
from typing import Any

import ipywidgets
from IPython import get_ipython

from monolab._display import listed
from monolab.classwork.glossary import with_glossary
from monolab.classwork.marking.questions import Question
from monolab.classwork.markup import cell_html
from monolab.classwork.publishing.running import parse, run
from monolab.classwork.work.progress import Progress
from monolab.errors import BadValueError
from monolab.widgets.base import Panel, classed, free
from monolab.widgets.lesson.cards import CSS, Callout, note
from monolab.widgets.lesson.outputs import shown_by
from monolab.widgets.store import keep

Maker = Callable[[], Sequence[ipywidgets.Widget]]
_HELD = "This part would give an answer away. It shows here once you {tasks}."
_FORMULA_AND_STOP = re.compile(r'<math [^>]*display="inline"(?:(?!</math>).)*</math>[.,;:?]')
"""A browser would break the line between the two."""
BUSY = '<p class="ml-busy ml-muted" role="status">Working it out…</p>'


def prose(markdown: str) -> ipywidgets.HTML:
    """A notebook's text as a widget."""
    text = with_glossary(cell_html(markdown))
    joined = _FORMULA_AND_STOP.sub(r'<span class="ml-unbroken">\g<0></span>', text)
    return ipywidgets.HTML(joined, _dom_classes=["ml-prose"])


def to_do(lesson: Progress, questions: Sequence[Question]) -> str:
    """What these questions ask of a student, as in "finish exercises 6 and 7"."""
    tasks = []
    for verb, noun, among in (
        ("commit to", "prediction", lesson.predictions),
        ("finish", "exercise", lesson.exercises),
    ):
        numbers = [str(n) for n, question in enumerate(among, 1) if question in questions]
        if numbers:
            tasks.append(f"{verb} {noun}{'s' if len(numbers) > 1 else ''} {listed(numbers)}")
    return ", and ".join(tasks)


class Gate(ipywidgets.VBox):
    """Says what is still to do, and then shows what `make` gives. `go` leads to a question."""

    children: Sequence[ipywidgets.Widget]

    def __init__(
        self,
        lesson: Progress,
        keys: Sequence[str],
        make: Maker,
        panel: Panel,
        go: Callable[[Question], object] | None = None,
    ) -> None:
        super().__init__(_dom_classes=["ml-gate"])
        self._lesson, self._keys, self._make, self._panel, self._go = lesson, keys, make, panel, go
        self._waiting: list[Question] | None = None
        lesson.waiting_for(*keys)  # An unknown key is refused here.
        lesson.work.watch(panel.guard(self._refresh, keep=True), panel)

    def remake(self) -> None:
        """Make what it shows again."""
        self._waiting = None
        self._refresh()

    def _refresh(self) -> None:
        waiting = self._lesson.waiting_for(*self._keys)
        if waiting == self._waiting or self.comm is None:
            return
        self._waiting = waiting
        (self.add_class if waiting else self.remove_class)("ml-closed")
        if waiting:
            words = _HELD.format(tasks=to_do(self._lesson, waiting))
            self._show(ipywidgets.HTML(note(words)), *self._way(waiting[0]))
            return
        self._show(ipywidgets.HTML(BUSY))
        made: Sequence[ipywidgets.Widget] = []
        try:
            made = self._make()
        finally:
            self._show(*made)

    def _way(self, question: Question) -> list[ipywidgets.Widget]:
        if (go := self._go) is None:
            return []
        text = f"Go to {self._lesson.label(question).lower()}"
        return [classed("ml-row", [self._panel.button(text, lambda: go(question))])]

    def _show(self, *widgets: ipywidgets.Widget) -> None:
        old = self.children
        self.children = widgets
        for widget in old:
            free(widget)


class GateView(Callout):
    """A gate as the output of a notebook's cell."""

    def __init__(self, lesson: Progress, keys: Sequence[str], make: Maker) -> None:
        Panel.__init__(self, CSS)
        self._edge = "none"
        self.add_class("ml-held")
        self.gate = Gate(lesson, keys, make, self)
        self.fill(self.gate)
        keep(lesson.work, self)

    def static_html(self) -> str:
        return "<p>Run this cell to see this part of the lesson.</p>"


def offer_after_magic() -> None:
    """Teach IPython `%%after KEY, KEY`, with which a student edition makes a cell wait."""
    if shell := get_ipython():
        shell.register_magic_function(_after, "cell", "after")


def _after(line: str, cell: str) -> Any:
    """Run this cell, once the student has earned the answers to the questions with these keys."""
    names, keys = get_ipython().user_ns, [key.strip() for key in line.split(",")]
    candidates = (names.get("lesson"), *names.values())
    lesson = next((value for value in candidates if isinstance(value, Progress)), None)
    if lesson is None:
        raise BadValueError("The lesson has not started. Run the first cell, and then this one.")
    if lesson.earned(*keys):
        return run(cell, names)
    return GateView(lesson, keys, lambda: shown_by(cell, parse(cell).body, names))
