"""The side of the screen: the question, its buttons and the log."""

from collections.abc import Callable, Sequence

import ipywidgets

from monolab._display import Markup, escape
from monolab.drawing.board.pieces import Piece
from monolab.drawing.primitives import palette
from monolab.widgets.base import classed
from monolab.widgets.play.screen import Choice, Question
from monolab.widgets.play.seating import Seating

LOG_LINES = 60


def badge(piece: Piece) -> Markup:
    """A player's token, to stand in a line of text."""
    style = f"background:{piece.colour};color:{palette.ink_on(piece.colour)}"
    return Markup(
        f'<span class="ml-badge" aria-hidden="true" style="{style}">{escape(piece.label)}</span>'
    )


class Buttons(ipywidgets.Box):
    """Choices on buttons that are used again and again, so the keyboard's focus stays put."""

    def __init__(self, name: str, press: Callable[[Choice], None]) -> None:
        super().__init__(_dom_classes=[name])
        self.choices: Sequence[Choice] = ()
        self.pressed: ipywidgets.Button | None = None
        self._press = press
        self._pool: list[ipywidgets.Button] = []
        self._looks = {"layout": ipywidgets.Layout(), "style": ipywidgets.ButtonStyle()}

    def show(self, choices: Sequence[Choice]) -> None:
        while len(self._pool) < len(choices):
            self._pool.append(ipywidgets.Button(**self._looks))
            self._pool[-1].on_click(self._clicked)
        self.choices = choices
        for button, choice in zip(self._pool, choices, strict=False):
            with button.hold_sync():
                button.description, button.disabled = choice.label, choice.do is None
                button._dom_classes = ("ml-small",) if choice.small else ()
        self.children = tuple(self._pool[: len(choices)])

    def _clicked(self, button: ipywidgets.Button) -> None:
        if (number := self._pool.index(button)) < len(self.choices):
            self.pressed = button
            self._press(self.choices[number])


class Sidebar:
    """`press(choice)` is called for each click on one of the buttons."""

    def __init__(self, press: Callable[[Choice], None]) -> None:
        self.prompt = ipywidgets.HTML(_dom_classes=["ml-prompt"])
        self.note = ipywidgets.HTML(_dom_classes=["ml-note"])
        self.log = ipywidgets.HTML(_dom_classes=["ml-log"])
        self.controls = classed("ml-form", [])
        self.main, self.others = Buttons("ml-main", press), Buttons("ml-choices", press)
        self.asides = Buttons("ml-row", press)
        self.asides.add_class("ml-asides")

    def show(self, seating: Seating, question: Question, asides: Sequence[Choice]) -> None:
        who = "" if question.seat is None else badge(seating.pieces[question.seat])
        self.prompt.value = f'<div role="status">{who}<span>{escape(question.text)}</span></div>'
        self.main.show(question.choices[:1])
        self.note.value = escape(question.note)
        self.controls.children = tuple(question.controls)
        self.others.show(question.choices[1:])
        self.asides.show(asides)
        self.log.value = _log(seating)

    def keep_focus(self) -> None:
        """If the button just pressed has gone, the keyboard carries on from the main one."""
        for buttons in (self.others, self.asides):
            if buttons.pressed is not None and buttons.pressed not in buttons.children:
                self.main.children[0].focus()
            buttons.pressed = None


def _log(seating: Seating) -> str:
    """The latest events, with those since a person last acted picked out."""
    events = seating.game.events
    first, lines, last = max(0, len(events) - LOG_LINES), [], None
    for number, event in enumerate(events[first:], first):
        seat = event.details.get("player", last)
        edge = "transparent" if seat is None else seating.pieces[seat].colour
        classes = "ml-news " * (number >= seating.news_from) + "ml-next" * (seat != last)
        lines.append(f'<p class="{classes}" style="border-color:{edge}">{escape(event)}</p>')
        last = seat
    body = "".join(lines) or "<p>What happens is written here.</p>"
    return f'<div aria-label="Log" role="region" tabindex="0"><div>{body}</div></div>'
