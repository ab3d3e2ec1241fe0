"""Ask the coach: the open decision's choices, ranked, in the middle of the board."""

from functools import partial

import ipywidgets

from monolab._display import escape
from monolab.coach import Advice, advice_steps
from monolab.games.classic import Pass, PlayCard
from monolab.widgets.base import classed
from monolab.widgets.play.classic import notes
from monolab.widgets.play.classic.hands import Hands
from monolab.widgets.play.jobs import to_the_last
from monolab.widgets.play.screen import Choice, Screen

_MOST_CHOICES = 4
_UNITS = '<p class="ml-assumed">Points are percentage points of the chance of winning.</p>'


class AdviceCard:
    """Advice may name the player's cards, so it is on show only while their hand is."""

    def __init__(self, screen: Screen, hands: Hands) -> None:
        self._screen, self._hands, self._worker = screen, hands, screen.new_worker()
        self._advice: Advice | None = None
        self.is_open, self._advised = False, 0
        self.text = ipywidgets.HTML(_dom_classes=["ml-scrolling"])
        self.box = classed("ml-card", [self._worker.bar, self.text])

    def buttons(self) -> list[Choice]:
        screen = self._screen
        if not screen.shell.coach or screen.table.is_waiting:
            return []
        if self.is_open:
            return [Choice("Close the coach", self.close, key="coach"), *self._follow()]
        asker = self._asker()
        name = screen.view.players[asker]
        warning = f" (shows {name}'s cards)" if self._would_tell(asker) else ""
        return [Choice(f"Ask the coach{warning}", self._ask, key="coach")]

    def _follow(self) -> list[Choice]:
        """A button for the best choice, which may be a bid or a trade that is slow to enter."""
        if self._advice is None:
            return []
        action, label = self._advice.choices[0].action, "Do as the coach says"
        if self._advised == self._screen.view.to_act:
            return [self._screen.choice(action, label)]
        if isinstance(action, PlayCard):
            return [Choice(label, partial(self._hands.answer, self._advised, action.card))]
        return []  # The others have yet to say that they pass too.

    def guard_secrets(self) -> None:
        if self.is_open and self._would_tell(self._advised):
            self.close()

    def close(self) -> None:
        self._worker.cancel()
        self.is_open, self._advice, self.text.value = False, None, ""

    def _asker(self) -> int:
        """Of those who are asked about cards all at once, it is the one who is peeking."""
        peeking = self._hands.peeking
        if peeking is not None and peeking in self._hands.asked():
            return peeking
        return int(self._screen.view.to_act)

    def _would_tell(self, seat: int) -> bool:
        """Whether this player has a hand that is hidden from the others at the screen."""
        hands = self._hands
        return hands.shared and self._screen.view.hand_sizes[seat] > 0 and hands.peeking != seat

    def _ask(self) -> None:
        self._advised = seat = self._asker()
        game = self._screen.table.view(seat).sample(0)
        while game.to_act != seat:
            game.play(Pass())
        steps = advice_steps(game)
        self._hands.hide(unless=seat)
        if self._would_tell(seat):
            self._hands.peeking = seat
        self.is_open = True
        self._write(notes.paragraph("Playing out each choice on the same dice…"))
        self._worker.start(lambda: to_the_last(steps), self._show, failed=self._give_up)

    def _give_up(self) -> None:
        self.close()
        self._screen.shell.refresh()

    def _show(self, advice: Advice) -> None:
        self._advice, rows = advice, []
        # Doing nothing is what the rest are weighed against, so it shows however low it ranks.
        passing = [c for c in advice.choices[_MOST_CHOICES:] if isinstance(c.action, Pass)]
        shown = [*advice.choices[: _MOST_CHOICES - len(passing)], *passing]
        for choice in shown:
            figure = escape(advice.standing(choice))
            rows.append(
                f"<li><div><b>{escape(choice.action)}</b><span>{figure}</span></div>"
                f"{escape(choice.reason)}</li>"
            )
        has_figures = any(choice is not advice.best and not choice.too_close for choice in shown)
        self._write(
            f'<p class="ml-verdict">{escape(advice.verdict)}</p><ol>{"".join(rows)}</ol>'
            + (_UNITS if has_figures else "")
            + notes.small_print(advice.assumptions)
        )
        self._screen.shell.refresh()

    def _write(self, body: str) -> None:
        heading = f"The coach, for {self._screen.view.players[self._advised]}"
        self.text.value = notes.region(
            heading, f'<h3>{escape(heading)}</h3><div role="status">{body}</div>'
        )
