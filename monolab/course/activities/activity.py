"""What every activity shares: its state is plain data, which the student's log keeps."""

import json
from collections.abc import Callable, Sequence
from dataclasses import asdict, replace
from functools import partial
from typing import Any, ClassVar, Generic, TypeVar

import ipywidgets

from monolab.course.activities.dice import new_dice
from monolab.course.lesson import Lesson
from monolab.drawing.primitives import palette
from monolab.widgets.base import classed
from monolab.widgets.lesson.cards import Callout
from monolab.widgets.store import keep

State = TypeVar("State")
"""A dataclass of whole numbers and lists of them. It holds no text, so it can forge no HTML."""


class Activity(Callout, Generic[State]):
    """A widget that shows `state`. A subclass writes `blank` and `show`.

    It builds its parts and then calls `keep_in`. Its callbacks change `state`, and are made with
    `action` or `follow`, which show and save the result.
    """

    state: State

    def __init__(self, css: str = "") -> None:
        super().__init__(palette.GREEN, css)
        self.dice = new_dice()
        self._showing = False

    def blank(self) -> State:
        """The state before the student has done anything."""
        raise NotImplementedError

    def show(self) -> None:
        """Make every part agree with `state`."""
        raise NotImplementedError

    def keep_in(self, lesson: Lesson, name: str) -> None:
        """Take up the state that the student's log has under this name, and save it there."""
        keep(lesson.work, self)
        self._memory = lesson.work.memory(name, self._restore)

    def action(self, text: str, change: Callable[[], object], **options: Any) -> ipywidgets.Button:
        """A button that changes the state."""
        return self.button(text, partial(self.apply, change), **options)

    def follow(self, control: ipywidgets.Widget, change: Callable[[], object]) -> None:
        """Change the state when the student changes a control's value."""

        def moved(_: object) -> None:
            if not self._showing:
                self.apply(change)

        control.observe(self.guard(moved), "value")

    def apply(self, change: Callable[[], object]) -> None:
        """Make a change to the state, show it and save it."""
        change()
        self._show()
        state: Any = self.state
        self._memory.save(asdict(state))

    def pass_focus(self, button: ipywidgets.Button) -> None:
        """Hand the keyboard to this button, because the one that was pressed is to be disabled."""
        button.disabled = False
        self.focus_on(button)

    def _restore(self, saved: Any) -> None:
        self.state = _restored(self.blank(), saved)
        self._show()

    def _show(self) -> None:
        self._showing = True
        try:
            self.show()
        finally:
            self._showing = False


def saved_state(lesson: Lesson, name: str, blank: State) -> State:
    """What the student did in the activity of this name, for a later step."""
    try:
        return _restored(blank, json.loads(lesson.work.latest("state", name) or "null"))
    except (TypeError, ValueError, AttributeError):
        return blank


def _restored(blank: Any, saved: Any) -> Any:
    for name, value in (saved or {}).items():
        if type(value) is not type(getattr(blank, name)) or not _only_numbers(value):
            raise ValueError(f"The saved {name} is damaged.")
    return replace(blank, **(saved or {}))


def _only_numbers(data: object) -> bool:
    if isinstance(data, list | tuple):
        return all(map(_only_numbers, data))
    return isinstance(data, int) and abs(data) < 10**12


class Experiment(Activity[State]):
    """Buttons that repeat a trial. A subclass writes `blank`, `run` and `draw`."""

    repeats: ClassVar[Sequence[tuple[str, int]]]
    """Each button's label, and the number of trials that it runs."""
    example: ClassVar[int] = 20
    """The number of trials that a saved notebook shows in the widget's place."""

    def __init__(self, lesson: Lesson, name: str) -> None:
        super().__init__()
        self.view = ipywidgets.HTML()
        self.buttons = [
            self.action(text, partial(self._repeat, times)) for text, times in self.repeats
        ]
        self.buttons[0].button_style = "primary"
        self.again = self.action("Start again", self.start_again)
        self.fill(*self.arranged(classed("ml-row", [*self.buttons, self.again])))
        self.keep_in(lesson, name)

    def run(self, state: State, times: int) -> None:
        """Add this many trials to a state."""
        raise NotImplementedError

    def draw(self, state: State) -> str:
        """A state as HTML."""
        raise NotImplementedError

    def arranged(self, buttons: ipywidgets.Widget) -> list[ipywidgets.Widget]:
        """The widget's parts, from the top. Override it to add controls."""
        return [buttons, self.view]

    def start_again(self) -> None:
        self.state = self.blank()

    def _repeat(self, times: int) -> None:
        self.run(self.state, times)

    def show(self) -> None:
        self.view.value = self.draw(self.state)

    def static_html(self) -> str:
        state = self.blank()
        self.run(state, self.example)
        return f"<p><b>An example.</b> Your dice will differ.</p>{self.draw(state)}"
