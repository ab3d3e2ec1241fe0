"""What one player of the classic game can see: the whole table, and one hand."""

from functools import cached_property
from typing import NamedTuple

from monolab import movement
from monolab._display import listed
from monolab.board.cards import deck_title
from monolab.games.base import View
from monolab.games.classic.bots.valuation import Judge
from monolab.games.classic.position import Position
from monolab.games.classic.rules import estate, turns
from monolab.strategy import Situation, situation


class Preview(NamedTuple):
    """Where the roller would stop if `card` were played, or no card if it is None.

    `cost` is the rent, tax and fine due at once, and `salary` is earned on the way. `price` is that
    of a deed for sale there, or 0. It prints as a short phrase.
    """

    card: int | None
    lands_on: int
    cost: int
    salary: int
    price: int
    text: str

    def __str__(self) -> str:
        return self.text


class PlayerView(View[Position]):
    """The game's public attributes, and `me`, `my_cash`, `my_deeds`, `in_jail` and `hand`."""

    _PUBLIC = (
        *("rules", "board", "rounds", "roller", "dice", "played", "to_be_asked", "landings"),
        *("cash", "positions", "tokens", "bankrupt", "hand_sizes", "jail_cards"),
        *("owners", "houses", "mortgaged", "houses_left", "hotels_left", "strategy_cards_left"),
        *("space", "auction", "lowest_bid", "debt", "proposal"),
        *("deeds", "worth", "can_raise", "rent"),
    )

    @cached_property
    def _judge(self) -> Judge:
        return Judge(self._game, self.me)

    @property
    def odds(self) -> tuple[float, ...]:
        """The long-run share of rolls that end on each place, from `landing_odds` with no cards."""
        return self._judge.odds

    @property
    def my_cash(self) -> int:
        return self._game._cash[self.me]

    @property
    def my_deeds(self) -> tuple[int, ...]:
        return self._game._deeds[self.me]

    @property
    def in_jail(self) -> bool:
        return self._game._tokens[self.me].position == self._game._in_jail

    @property
    def hand(self) -> tuple[int, ...]:
        """My Strategy Cards, in order."""
        return self._game._hands[self.me]

    @property
    def situation(self) -> Situation | None:
        """The roll as a strategy sees it, while cards may go on it."""
        game = self._game
        if game.question not in ("card", "counter"):
            return None
        token, mine = game._tokens[game._roller], self.me == game._roller
        return situation(game.rules, token, game._natural, self.hand, game.played, mine)

    @property
    def previews(self) -> tuple[Preview, ...]:
        """While cards may go on a roll: what no card would do, then each that I could play."""
        if self._game.question not in ("card", "counter"):
            return ()
        return tuple(map(self._preview, (None, *turns.playable(self._game, self.me))))

    def _preview(self, card: int | None) -> Preview:
        game, board, money = self._game, self._game.board, self._game.board.money
        played = game.played if card is None else (*game.played, card)
        move = turns.move_with(game, played)
        cost, price, notes = 0, 0, []
        if move.left_jail == "fine":
            cost = board.jail_fine
            notes.append(f"{money(cost)} fine")
        if salary := move.salaries * board.salary:
            notes.append(f"{money(salary)} salary")
        if move.token.position == board.in_jail:
            notes.append("goes to jail" if move.jailed else "stays there")
        elif move.deck:
            notes.append(f"a {deck_title(move.deck)} card")
        elif (space := board.spaces[move.stop]).amount:
            cost += space.amount
            notes.append(f"{money(space.amount)} to pay")
        elif game._owners[move.stop] not in (None, game._roller):
            rent = estate.rent(game, move.stop, movement.with_cards(game._natural, played).total)
            cost += rent
            notes.append(f"{money(rent)} rent" if rent else "no rent")
        elif game._owners[move.stop] is None and (price := space.price):
            notes.append(f"for sale at {money(price)}")
        if move.token.doubles:
            notes.append("another roll")
        text = f"{board.names[move.stop]}: {listed(notes) or 'nothing to pay'}"
        return Preview(card, move.stop, cost, salary, price, text)
