"""The position of a classic game: plain data, which the functions in `rules` change."""

from dataclasses import dataclass, field
from math import inf
from typing import Any, NamedTuple, Self

from monolab.board import Board, Card
from monolab.dice import Roll
from monolab.games.classic.actions import Trade
from monolab.games.classic.lookups import Lookups
from monolab.games.position import GIVEN, BasePosition
from monolab.movement import Token
from monolab.rules import Rules

MAX_PLAYERS = 8

Group = tuple[int, ...]


class Auction(NamedTuple):
    """A deed for sale or, if `building` is "house" or "hotel", one of those that was asked for
    on `space` by `opener`. `bidders` are still in, and the first is to act."""

    space: int
    bidders: tuple[int, ...]
    bid: int = 0
    leader: int | None = None
    building: str | None = None
    opener: int | None = None


class Debt(NamedTuple):
    """A payment that is due. `to` is None for the bank, and `kind` is that of its event."""

    kind: str
    player: int
    to: int | None
    amount: int
    space: int


class Proposal(NamedTuple):
    """A trade that `player` has offered."""

    player: int
    trade: Trade


class JailCard(NamedTuple):
    """A held card that opens the jail, by its deck and its number there."""

    deck: str
    number: int


class Pending(NamedTuple):
    """Something that must happen once the open question is settled. `flow.STEPS` has each kind."""

    step: str
    seat: int
    details: tuple[Any, ...] = ()


@dataclass(slots=True)
class Position(BasePosition):
    """A classic game at one moment. Only `hands`, the three decks and `chance` are secret.

    A list is changed in place. Everything else is replaced, so `is` tells whether it has changed.
    """

    rules: Rules = field(metadata=GIVEN)
    board: Board = field(metadata=GIVEN, repr=False)
    lookups: Lookups = field(metadata=GIVEN, compare=False, repr=False)
    real_decks: bool = field(metadata=GIVEN)

    # By seat.
    cash: list[int]
    tokens: list[Token]
    playing: tuple[bool, ...]
    jail_cards: list[tuple[JailCard, ...]]
    hands: list[tuple[int, ...]]
    shown: list[tuple[int, ...]]
    """The cards of each hand that the whole table knows to be there."""
    offered: list[int]
    """The last turn on which each player offered a trade."""
    not_building: list[int]
    """The last turn on which each player left the auction of a building."""

    # By space.
    owners: tuple[int | None, ...]
    houses: tuple[int, ...]
    mortgaged: frozenset[int]
    landings: list[int]

    # These four follow from the three above, and `estate` keeps them in step.
    deeds: tuple[tuple[int, ...], ...]
    """Each player's deeds."""
    sets: tuple[tuple[Group, ...], ...]
    """Each player's whole colour groups."""
    held: tuple[int, ...]
    """For each deed, how many of its group its owner has."""
    rents: tuple[int, ...]
    """Each deed's rent on the mean roll: 0 if it is unowned or mortgaged."""

    # The bank, and the decks with their top cards first.
    houses_left: int
    hotels_left: int
    decks: dict[str, tuple[int, ...]]
    unseen: dict[str, int]
    """How many cards at the top of each deck have yet to be drawn for the first time."""
    strategy_deck: tuple[int, ...] = ()
    strategy_seen: tuple[bool, ...] = ()
    """For each card of the Strategy Deck, whether the table saw it go under."""
    pot: int = 0
    """The Free Parking jackpot."""

    # The turn in progress.
    roller: int = 0
    dice: tuple[int, int] | None = None
    natural: Roll = Roll(0, False)  # noqa: RUF009
    entered: bool = False
    """Whether real dice made this roll."""
    played: tuple[int, ...] = ()
    waiting: tuple[int, ...] = ()
    """Who may yet be asked for a card on this roll."""
    draws: int = 0
    """How many cards of the Chance kind this roll has drawn."""

    # What the open question is about, and what comes after it, the next step last.
    space: int = 0
    card: Card | None = None
    auction: Auction | None = None
    debt: Debt | None = None
    proposal: Proposal | None = None
    agenda: tuple[Pending, ...] = ()

    def copy(self) -> Self:
        twin = BasePosition.copy(self)
        twin.cash, twin.tokens = self.cash.copy(), self.tokens.copy()
        twin.hands, twin.shown = self.hands.copy(), self.shown.copy()
        twin.jail_cards, twin.landings = self.jail_cards.copy(), self.landings.copy()
        twin.offered, twin.not_building = self.offered.copy(), self.not_building.copy()
        twin.decks, twin.unseen = self.decks.copy(), self.unseen.copy()
        return twin

    def later(self, step: str, seat: int, *details: Any) -> None:
        """Put a step on the agenda, ahead of all that is there."""
        self.agenda += (Pending(step, seat, details),)

    def after(self, seat: int) -> tuple[int, ...]:
        """Everyone still playing, in turn order, from the next seat round to this one."""
        return self.lookups.seats_after[self.playing, seat]

    def others(self, seat: int) -> tuple[int, ...]:
        """The opponents of a player who is still in, in turn order from the next seat."""
        return self.lookups.seats_after[self.playing, seat][:-1]

    def is_jailed(self, seat: int) -> bool:
        return self.tokens[seat].position == self.lookups.in_jail

    def worth(self, seat: int) -> int:
        """Cash, plus deeds at their price (half if mortgaged), plus buildings at cost."""
        total = self.cash[seat]
        for index in self.deeds[seat]:
            space = self.lookups.spaces[index]
            total += space.mortgage if index in self.mortgaged else space.price
            total += self.houses[index] * space.house_cost
        return total

    def can_raise(self, seat: int, enough: float = inf) -> int:
        """The cash that a player would have after selling and mortgaging everything.

        The count stops early if it reaches `enough`.
        """
        total, lookups = self.cash[seat], self.lookups
        for group in self.sets[seat]:
            for index in group:
                total += self.houses[index] * lookups.resale_prices[index]
            if total >= enough:
                return total
        for index in self.deeds[seat]:
            if index not in self.mortgaged:
                total += lookups.mortgages[index]
                if total >= enough:
                    break
        return total
