"""What everyone at the table can see, as a value that is cheap to try changes on."""

from typing import NamedTuple, Self

from monolab.coach.estimate.traffic import Traffic, traffic
from monolab.games.classic.actions import Trade
from monolab.games.classic.open_table import ClassicOpenTable
from monolab.movement import Move, Token
from monolab.rules import cards_drawn, salary_due

LONG_GAME = 200
"""A game with more rounds left than this, or with no limit, is judged as if it had this many."""


class PublicState(NamedTuple):
    """A game between two rolls. It holds no hand and no deck, so no estimate can use one.

    `cards` and `jail_cards` are counts. `rounds_left` is the whole rounds after this one.
    """

    traffic: Traffic
    seats: tuple[int, ...]
    roller: int
    rounds_left: int
    cash: tuple[int, ...]
    tokens: tuple[Token, ...]
    cards: tuple[int, ...]
    jail_cards: tuple[int, ...]
    owners: tuple[int | None, ...]
    houses: tuple[int, ...]
    mortgaged: frozenset[int]

    @classmethod
    def seen_in(cls, view: ClassicOpenTable) -> Self:
        """The state of a game, or of any view of one."""
        return cls(
            traffic(view.rules),
            tuple([seat for seat, playing in enumerate(view.playing) if playing]),
            int(view.roller),
            rounds_left(view),
            view.cash,
            view.tokens,
            view.hand_sizes,
            view.jail_cards,
            view.owners,
            view.houses,
            view.mortgaged,
        )

    def turns_left(self, seat: int) -> int:
        """The turns that this player has still to take, counting one that is under way."""
        return self.rounds_left + (1 if seat >= self.roller else 0)

    def turn_over(self) -> Self:
        """The state once the roller's move is dealt with. After doubles, they roll again."""
        return self if self.tokens[self.roller].doubles else self._replace(roller=self.roller + 1)

    def moving(self, move: Move) -> Self:
        """The state after the roller walks and is paid any salary, before the space acts."""
        seat, rules = self.roller, self.traffic.rules
        earned = cards_drawn(rules, self.cards[seat], move.salaries)
        return self._replace(
            tokens=(*self.tokens[:seat], move.token, *self.tokens[seat + 1 :]),
            cash=_moved(self.cash, -salary_due(rules, move.stop, move.salaries), seat, None),
            cards=_moved(self.cards, -earned, seat, None),
        )

    def playing_card(self, seat: int) -> Self:
        """The state after this player parts with a Strategy Card."""
        return self._replace(cards=_moved(self.cards, 1, seat, None))

    def paying(self, seat: int, amount: int, to: int | None = None) -> Self:
        """The state after a payment, to a player or the bank. Cash may go below zero."""
        return self._replace(cash=_moved(self.cash, amount, seat, to))

    def selling(self, deed: int, seat: int, price: int) -> Self:
        """The state after the bank sells a deed to this player."""
        owners = (*self.owners[:deed], seat, *self.owners[deed + 1 :])
        return self._replace(owners=owners, cash=_moved(self.cash, price, seat, None))

    def trading(self, proposer: int, trade: Trade) -> Self:
        """The state after a trade, but for the interest on mortgaged deeds."""
        owners, other = list(self.owners), trade.to
        for deed in trade.give:
            owners[deed] = other
        for deed in trade.get:
            owners[deed] = proposer
        cards = len(trade.give_cards) - len(trade.get_cards)
        jail_cards = trade.give_jail_cards - trade.get_jail_cards
        return self._replace(
            owners=tuple(owners),
            cash=_moved(self.cash, trade.give_cash - trade.get_cash, proposer, other),
            cards=_moved(self.cards, cards, proposer, other),
            jail_cards=_moved(self.jail_cards, jail_cards, proposer, other),
        )


def rounds_left(view: ClassicOpenTable) -> int:
    """The whole rounds after this one, up to `LONG_GAME`."""
    return LONG_GAME if view.rounds is None else min(LONG_GAME, view.rounds - view.round)


def _moved(amounts: tuple[int, ...], amount: int, giver: int, taker: int | None) -> tuple[int, ...]:
    after = list(amounts)
    after[giver] -= amount
    if taker is not None:
        after[taker] += amount
    return tuple(after)
