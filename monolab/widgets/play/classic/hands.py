"""Strategy Cards on the screen: whose hand is face up, and the question about a roll."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import takewhile

from monolab._display import Markup, listed, signed
from monolab.games import classic as do
from monolab.games.classic.view import PlayerView, Preview
from monolab.games.position import Entry
from monolab.movement import restoring_card
from monolab.widgets.play.classic import notes
from monolab.widgets.play.screen import Choice, Question, Screen


class Hands:
    """At most one hand is face up: that of the seat `peeking`. `answer` is `Table.answer_roll`."""

    def __init__(self, screen: Screen, answer: Callable[[int | None, int | None], None]) -> None:
        self._screen, self._table, self.answer = screen, screen.table, answer
        people = self._table.people
        alone = people[0] if len(people) == 1 else self._table.own_seat
        self.peeking = alone if screen.view.rules.strategy_deck else None

    @property
    def _view(self) -> PlayerView:
        return self._screen.view

    @property
    def face_up(self) -> PlayerView | None:
        """The view of the player who is peeking."""
        return None if self.peeking is None else self._table.view(self.peeking)

    @property
    def shared(self) -> bool:
        """Whether anyone at the screen has something to hide from anyone else."""
        return len(self._table.people) > 1

    def hide(self, unless: int | None = None) -> None:
        """The screen is for someone else, or for everyone, `unless` it is this seat's hand."""
        if self.shared and self.peeking != unless:
            self.peeking = None

    def peeks(self, seats: Iterable[int | None]) -> list[Choice]:
        """A button for each of these players that has a hand to look at."""

        def button(seat: int) -> Choice:
            shown = seat == self.peeking
            is_own = seat == self._table.own_seat
            show = "Show my cards" if is_own else f"{self._view.players[seat]} peeks"
            label = "Hide the cards" if shown else show
            turn_over = partial(setattr, self, "peeking", None if shown else seat)
            return Choice(label, turn_over, small=True, key=f"hand {seat}")

        return [button(seat) for seat in seats if seat is not None and self._view.hand_sizes[seat]]

    def in_words(self) -> Markup:
        """The hand that is face up, if there is one."""
        if self.peeking is None:
            return Markup()
        hand = self._table.view(self.peeking).hand
        if self.peeking == self._table.own_seat:
            return notes.own_hand(hand)
        cards = listed(map(signed, hand)) or "no card"
        return notes.paragraph(f"{self._view.players[self.peeking]} holds {cards}.")

    def question(self) -> Question:
        """The roller's own question, or the one to the whole table. Neither depends on a hand."""
        view = self._view
        as_it_stands = view.previews[0]
        if self._roller_alone() or self._table.own_seat is not None:
            text, seat = view.prompt, view.to_act
            first = self._screen.choice(do.Pass(), "Play no card")
        else:
            stop = view.board.names[as_it_stands.lands_on]
            text = f"{view.roller} is heading for {stop}. Does anyone answer with a card?"
            seat, first = None, Choice("Nobody answers", partial(self.answer, None, None))
        plays = [
            Choice(
                f"Play {signed(p.card)} → {p}{self._payment(p)}{self._threat_to(p.card)}",
                partial(self.answer, self.peeking, p.card),
            )
            for p in self.previews()
            if p.card is not None
        ]
        note = notes.paragraph(" ".join([f"As it stands: {as_it_stands}.", *self._talk()]))
        peeks = self.peeks(self.asked())
        others = [*peeks, *plays] if self.shared else [*plays, *peeks]
        return Question(text, [first, *others], seat, note)

    def _since_the_throw(self) -> list[Entry]:
        return [*takewhile(lambda entry: entry[0] != "rolled", reversed(self._view.log))][::-1]

    def _talk(self) -> Iterator[str]:
        """What those who are asked should know of this roll's threats and payments."""
        view, names = self._view, self._view.players
        if any(self._threat_to(p.card) for p in self.previews() if p.card is not None):
            yield "A threat may be a bluff: nobody has to hold the card that they claim."
        for kind, *details in self._since_the_throw():
            if kind == "offer" and details[1] in self.asked():
                payer, paid, amount, card = details
                wish = "no card" if card is None else signed(card)
                yield (
                    f"{names[payer]} has paid {view.board.money(amount)}, and asks {names[paid]} "
                    f"to play {wish}. {names[paid]} keeps the money either way."
                )

    def _payment(self, preview: Preview) -> str:
        """Who would pay the rent to whom, on someone else's roll."""
        view = self._view
        if preview.landlord is None or self.peeking == int(view.roller):
            return ""
        return f" ({view.roller} pays {view.players[preview.landlord]})"

    def _threat_to(self, card: int) -> str:
        """Who has claimed, on this roll, the card that would undo the roller's."""
        view, answer = self._view, restoring_card(card)
        if not (view.rules.extension and self._roller_alone()):
            return ""
        said = self._since_the_throw()
        names = [
            name
            for seat, name in enumerate(view.players)
            if seat != self.peeking and ("claimed", seat, answer) in said
        ]
        return f" (threat from {listed(names)}: {signed(answer)} would undo it)" if names else ""

    def previews(self) -> Sequence[Preview]:
        """Where each card of the hand that is face up would lead, if one may be played."""
        return self._table.view(self.peeking).previews if self.peeking in self.asked() else ()

    def _roller_alone(self) -> bool:
        return self._view.question == "card" and not self._view.played

    def asked(self) -> list[int]:
        """The people to whom the open question about cards is put."""
        seats = self._view.to_be_asked[:1] if self._roller_alone() else self._view.to_be_asked
        return [seat for seat in seats if seat in self._table.people]
