"""The side of the screen: the question, its buttons, the players' money and the log."""

from collections.abc import Callable, Sequence

import ipywidgets

from monolab._display import Markup, escape, estimated
from monolab.drawing.board.pieces import Piece
from monolab.drawing.primitives import palette
from monolab.widgets.base import classed
from monolab.widgets.play.screen import Choice, Question, Screen

LOG_LINES = 60


def badge(piece: Piece, style: str = "") -> Markup:
    """A player's token, to stand in a line of text."""
    style += f"background:{piece.colour};color:{palette.ink_on(piece.colour)}"
    return Markup(
        f'<span class="ml-badge" aria-hidden="true" style="{style}">{escape(piece.label)}</span>'
    )


def name_tag(name: str) -> Markup:
    """A name that is cut short before it can crowd out the figures beside it."""
    return Markup(f'<span class="ml-name">{escape(name)}</span>')


class Buttons(ipywidgets.Box):
    """Choices on buttons that are used again and again, since making a widget is slow."""

    def __init__(self, name: str, press: Callable[[Choice], None]) -> None:
        super().__init__(_dom_classes=[name])
        self.choices: Sequence[Choice] = ()
        self._press = press
        self._pool: list[ipywidgets.Button] = []
        self._looks = {"layout": ipywidgets.Layout(), "style": ipywidgets.ButtonStyle()}

    def show(self, choices: Sequence[Choice]) -> None:
        while len(self._pool) < len(choices):
            self._add_button()
        self.choices = choices
        for button, choice in zip(self._pool, choices, strict=False):
            with button.hold_sync():
                button.description, button.disabled = choice.label, choice.do is None
                if choice.small:
                    button.add_class("ml-small")
                else:
                    button.remove_class("ml-small")
        self.children = tuple(self._pool[: len(choices)])

    def with_key(self, key: str) -> ipywidgets.Button | None:
        keys = [choice.key for choice in self.choices]
        return self._pool[keys.index(key)] if key and key in keys else None

    def _add_button(self) -> None:
        self._pool.append(ipywidgets.Button(**self._looks))
        self._pool[-1].on_click(self._clicked)

    def _clicked(self, button: ipywidgets.Button) -> None:
        if (number := self._pool.index(button)) < len(self.choices):
            self._press(self.choices[number])


class SideButtons(Buttons):
    """A button that is pressed leaves the screen, so a late second press cannot mean anything new.

    It still has the keyboard when the next question comes, and "Ada peeks" must not turn into
    "Play +1" under a finger that is about to press Enter again.
    """

    def __init__(self, name: str, press: Callable[[Choice], None]) -> None:
        super().__init__(name, press)
        self._pressed: tuple[ipywidgets.Button, Choice] | None = None

    def show(self, choices: Sequence[Choice]) -> None:
        if self._pressed:
            (button, was), self._pressed = self._pressed, None
            number = self._pool.index(button)
            same = was.key and number < len(choices) and choices[number].key == was.key
            if not same:
                self._pool.remove(button)
                while len(self._pool) < len(choices):
                    self._add_button()
                self._pool.append(button)
        super().show(choices)

    def _clicked(self, button: ipywidgets.Button) -> None:
        if (number := self._pool.index(button)) < len(self.choices):
            self._pressed = button, self.choices[number]
        super()._clicked(button)
        self._pressed = None


class Sidebar:
    """`press(choice)` is called for each click on one of the buttons."""

    def __init__(self, press: Callable[[Choice], None]) -> None:
        self.prompt = ipywidgets.HTML(_dom_classes=["ml-prompt"])
        self.note = ipywidgets.HTML(_dom_classes=["ml-note"])
        self.standings = ipywidgets.HTML(_dom_classes=["ml-standings"])
        self.log = ipywidgets.HTML(_dom_classes=["ml-log"])
        self.controls = classed("ml-form", [])
        self.main, self.others = Buttons("ml-main", press), SideButtons("ml-choices", press)
        self.asides = SideButtons("ml-row", press)
        self.asides.add_class("ml-asides")
        self._question = Question("", [])

    def show(self, screen: Screen, question: Question, asides: Sequence[Choice]) -> None:
        self._question = question
        who = "" if question.seat is None else badge(screen.pieces[question.seat])
        self.prompt.value = f'<div role="status">{who}<span>{escape(question.text)}</span></div>'
        self.main.show(question.choices[:1])
        self.note.value = escape(question.note)
        self.controls.children = tuple(question.controls)
        self.others.show(question.choices[1:])
        self.asides.show(asides)
        self.standings.value = _standings(screen)
        self.log.value = _log(screen)

    def next_focus(self, key: str = "") -> ipywidgets.Widget:
        """Where the keyboard carries on, after a choice with this key was pressed."""
        question = self._question
        if same := self.others.with_key(key) or self.asides.with_key(key):
            return same
        if question.choices[0].do:
            return self.main.children[0]
        return question.focus or (self.controls if question.controls else self.prompt)


def _standings(screen: Screen) -> str:
    """Each player's money as text, for when the board is too small to read or is covered."""
    view, items = screen.on_show, []
    for seat, (score, detail) in enumerate(screen.standings(view)):
        if screen.chances:
            detail = ", ".join(filter(None, [detail, f"{estimated(screen.chances[seat])} to win"]))
        items.append(
            f"<li>{badge(screen.pieces[seat])}<span>{name_tag(view.players[seat])} "
            f"<b>{escape(score)}</b><small>{escape(detail)}</small></span></li>"
        )
    return f'<ul aria-label="Players">{"".join(items)}</ul>'


def _log(screen: Screen) -> str:
    """The latest events, with those since a person last acted picked out."""
    events = screen.on_show.events
    first, lines, last = max(0, len(events) - LOG_LINES), [], None
    for number, event in enumerate(events[first:], first):
        seat = event.details.get("player", last)
        edge = "transparent" if seat is None else screen.pieces[seat].colour
        news = "ml-news" if number >= screen.table.news_from else ""
        gap = "ml-next" if seat != last else ""
        lines.append(f'<p class="{news} {gap}" style="border-color:{edge}">{escape(event)}</p>')
        last = seat
    body = "".join(lines) or "<p>What happens is written here.</p>"
    return f'<div aria-label="Log" role="region" tabindex="0"><div>{body}</div></div>'
