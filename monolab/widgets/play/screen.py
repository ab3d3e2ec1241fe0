"""What a game supplies to be played in the shell.

The shell owns the set-up screen, the buttons, the log, the bots, undo and saves. To plug a game in,
write `monolab/widgets/play/<kind>.py` with a subclass of `Screen` named as `SCREENS` says, and list
its bots in `seating.BOTS`. The subclass must:

1. set `box`, the widget on the left, and keep it up to date in `draw`;
2. write `title`, `standings`, `picture` and `scores`.

That is already playable, with a button for each of `view.actions`. For more, override `ask`, which
returns a `Question`. Its `Choice`s become buttons that no double click can press twice, so make
no button of your own that acts. For a step that is not yet an action, such as a warning or a
form, give a choice that sets an attribute, let `ask` look at it, and clear it in `moved`. The shell
redraws after every choice, and after each change to a control that has been through `watch`.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from importlib import import_module
from typing import Any, NamedTuple

import ipywidgets

from monolab._display import html_table
from monolab.drawing.board.pieces import Piece
from monolab.drawing.primitives import palette
from monolab.drawing.primitives.picture import Picture
from monolab.games.values import Action
from monolab.widgets.base import Panel, Worker
from monolab.widgets.play.table import Table

SCREENS = {"classic": "ClassicScreen", "revised": "RevisedScreen"}
_LARGEST = 10**15


class Choice(NamedTuple):
    """A button. With no `do` it is greyed out. A `small` one shares its line with others.

    After a press the keyboard goes back to the main button, unless the choice has a `key` and one
    with the same key is still on offer. Give a key only to what is safe to press twice.
    """

    label: str
    do: Callable[[], object] | None
    small: bool = False
    key: str = ""
    is_roll: bool = False


class Question(NamedTuple):
    """What the table is asked.

    The first choice goes on the main button, which never moves. People press it without reading,
    so it must never spend a card, give up a deed or leave an auction. Under it come `note` (text,
    or `Markup`), the `controls` and the other choices. `seat` is who is asked, or None for
    everyone. If the main button is grey, the keyboard goes to `focus`, or else to the controls.
    """

    text: str
    choices: Sequence[Choice]
    seat: int | None = None
    note: str = ""
    controls: Sequence[ipywidgets.Widget] = ()
    focus: ipywidgets.Widget | None = None


class Standing(NamedTuple):
    """How one player is doing: the figure that matters most, such as cash, and a few words."""

    score: str
    detail: str = ""


class Shell(NamedTuple):
    """What a screen may use of the widget round it.

    `refresh()` redraws everything, under the error guard. `start(table)` changes to another
    game, and `set_up()` to the set-up screen. Without the `coach`, no help is given during play.
    """

    panel: Panel
    refresh: Callable[[], None]
    start: Callable[[Table], None]
    set_up: Callable[[], None]
    coach: bool


class Screen(ABC):
    """One game's picture and questions. It has no game, only its `table` and a `view`."""

    css = ""
    """Style rules of its own."""
    box: ipywidgets.Widget
    tools: Sequence[ipywidgets.Widget] = ()
    """Controls that stay on show, under the log."""
    chances: Sequence[float] = ()
    """Each player's chance of winning, while those are on show."""

    def __init__(self, table: Table, shell: Shell) -> None:
        self.table, self.shell = table, shell
        self.pieces = pieces_for(self.look().players)
        self.workers: list[Worker] = []

    def look(self) -> Any:
        """Renew `view`: that of the player to act if they are here, or else an onlooker's."""
        self.view: Any = self.table.view()
        if self.view.to_act in self.table.people:
            self.view = self.table.view(self.view.to_act)
        return self.view

    @staticmethod
    @abstractmethod
    def title(view: Any) -> str:
        """Which game this is."""

    @staticmethod
    @abstractmethod
    def standings(view: Any) -> Sequence[Standing]:
        """How each player is doing, by seat, for where the picture cannot be read."""

    @staticmethod
    @abstractmethod
    def picture(view: Any) -> Picture:
        """What a saved notebook shows."""

    @abstractmethod
    def draw(self) -> None:
        """Bring `box` up to date. `pieces` has each player's colour and letter."""

    @abstractmethod
    def scores(self) -> tuple[Sequence[str], Sequence[Sequence[object]]]:
        """The heading and the rows of the final scores, best first, each starting with a name."""

    @property
    def on_show(self) -> Any:
        """The view that is drawn, which in a review is of an earlier moment."""
        return self.view

    def ask(self) -> Question | None:
        """The open question, or None to let the bots move. Not called once the game is over."""
        if self.table.is_waiting:
            return None
        return Question(self.view.prompt, [*map(self.choice, self.view.actions)], self.view.to_act)

    def while_waiting(self) -> str:
        """The note under the main button while the decision is not made at this screen."""
        return ""

    def ending(self) -> Question:
        """What is asked once the game is over."""
        winners, again = self.view.winners, Choice("Set up another game", self.shell.set_up)
        seat = winners[0] if len(winners) == 1 else None
        return Question(f"Game over. {self.view.prompt}", [again], seat, html_table(*self.scores()))

    def asides(self) -> Sequence[Choice]:
        """What may be done unasked, even while the bots move. Shown in a row after the choices."""
        return ()

    def moved(self) -> None:  # noqa: B027
        """Called before `ask` whenever the position has changed, by undo too."""

    def leave(self) -> None:
        """Called when something else takes the screen's place, for a while or for good."""
        for worker in self.workers:
            worker.cancel()

    def choice(self, action: Action, label: str = "", small: bool = False) -> Choice:
        """A choice that plays an action. The label is by default the action's own sentence."""
        label = label or str(action).removesuffix(".")
        return Choice(label, lambda: self.play(action), small, is_roll=action.kind == "roll")

    def play(self, action: Action) -> None:
        """Play a person's action."""
        self.table.send(action)

    def watch(self, control: Any) -> Any:
        """The control, made to redraw everything whenever the user changes its value."""
        control.observe(lambda _: self.shell.refresh(), "value")
        return control

    def watch_amount(self, box: ipywidgets.IntText) -> ipywidgets.IntText:
        """`watch`, and Enter in the box presses the main button.

        The page waits for the class that names the number, so the button is never out of date.
        """

        def mark(_: object = None) -> None:
            box._dom_classes = ("ml-enter", f"ml-is-{box.value}")

        self.watch(box).observe(mark, "value")
        mark()
        return box

    def new_worker(self) -> Worker:
        """A worker that stops when the screen is left."""
        self.workers.append(Worker(self.shell.panel))
        return self.workers[-1]


def typed(box: ipywidgets.IntText) -> int:
    """The number in a box, cut down to one that an action can hold and the game can judge."""
    return max(-_LARGEST, min(box.value, _LARGEST))


def screen_class(kind: str) -> type[Screen]:
    return getattr(import_module(f"{__package__}.{kind}"), SCREENS[kind])


def pieces_for(names: Sequence[str]) -> list[Piece]:
    """A colour and an initial for each player. Players who share an initial get numbers too.

    >>> [piece.label for piece in pieces_for(["Ada", "amy", "<b>"])]
    ['A1', 'A2', 'B']
    """
    initials = [next(filter(str.isalnum, name), name[0]).upper()[0] for name in names]
    return [
        Piece(colour, f"{letter}{seat + 1}" if initials.count(letter) > 1 else letter)
        for seat, (letter, colour) in enumerate(zip(initials, palette.SERIES, strict=False))
    ]
