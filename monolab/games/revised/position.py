"""The position of Monopoly Revised. Each of its parts is a value that play replaces."""

from dataclasses import dataclass, field
from typing import NamedTuple

from monolab.games.position import GIVEN, BasePosition
from monolab.games.revised.arithmetic import (
    FIRST_PRICE_LEVEL,
    MAX_OFFERS,
    Holding,
    over_limit,
    points,
)
from monolab.games.revised.settings import Effect, Settings


class Throw(NamedTuple):
    """One property's income die, and what it paid."""

    name: str
    die: int
    paid: int


class Account(NamedTuple):
    """What one player owns and owes.

    - `sentence`: the turn at whose end a Go To Jail card runs out, or 0.
    - `excused`: a Get Out of Jail Free card keeps this debtor out until their next turn starts.
    - `throws`: the income dice of their latest turn.
    """

    holdings: tuple[Holding, ...]
    limit: int
    debt: int = 0
    jail_cards: int = 0
    sentence: int = 0
    excused: bool = False
    throws: tuple[Throw, ...] = ()

    @property
    def jailed_for_debt(self) -> bool:
        return over_limit(self.debt, self.limit) and not self.excused

    @property
    def jailed(self) -> bool:
        return self.sentence > 0 or self.jailed_for_debt

    def holding(self, name: str) -> Holding | None:
        """The property of this name, if the player owns it."""
        for holding in self.holdings:
            if holding.name == name:
                return holding
        return None

    def without(self, name: str) -> tuple[Holding, ...]:
        return tuple([holding for holding in self.holdings if holding.name != name])


class Auction(NamedTuple):
    """`bidders` are the seats still in, the one to speak first. `bid` is 0 until somebody bids."""

    deed: int
    bidders: tuple[int, ...]
    bid: int = 0
    leader: int | None = None


class Trade(NamedTuple):
    """A sale that has been offered. `price` is the debt that goes with the property."""

    seller: int
    buyer: int
    deed: int
    price: int


class Change(NamedTuple):
    """A rule change, in force up to and including `last_turn`."""

    effect: Effect
    last_turn: int


class Draw(NamedTuple):
    """A throw for an effect: who threw, the dice, the card if one was drawn, and its charge."""

    player: int
    dice: tuple[int, int]
    effect: Effect | None = None
    charge: int = 0


@dataclass(slots=True)
class Position(BasePosition):
    """A game of Monopoly Revised at one moment. Only `chance` is secret.

    `level` is the price level, as a percentage. `RevisedGame` describes the other fields.
    """

    rules: Settings = field(metadata=GIVEN)
    full_bank: int = field(metadata=GIVEN)
    bank: int
    accounts: tuple[Account, ...]
    unsold: tuple[int, ...]
    level: int = FIRST_PRICE_LEVEL
    changes: tuple[Change, ...] = ()
    draw: Draw | None = None
    auction: Auction | None = None
    trade: Trade | None = None
    whose_turn: int = 0
    auction_held: bool = False
    offers_left: int = MAX_OFFERS

    @property
    def points(self) -> tuple[int, ...]:
        """Each player's score if the game ended now."""
        return tuple(points(self.rules, a.holdings, a.debt, a.jailed) for a in self.accounts)

    def holding(self, seat: int, deed: int) -> Holding:
        """A property that this player owns, by its number."""
        holding = self.accounts[seat].holding(self.rules.deeds[deed].name)
        assert holding
        return holding
