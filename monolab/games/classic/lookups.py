"""Answers that follow from the rules alone, kept because games ask for them again and again."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any, TypeVar

from monolab import movement
from monolab.board import HOTEL, Card, Space
from monolab.board.rent import rent_due
from monolab.dice import Roll, mean_total, throws
from monolab.movement import Move, Token
from monolab.rules import Rules, free_parking

_Result = TypeVar("_Result")


class Remembered(dict[Any, _Result]):
    """The results of a pure function, by its arguments."""

    def __init__(self, function: Callable[..., _Result]) -> None:
        self.function = function

    def __missing__(self, arguments: tuple[Any, ...]) -> _Result:
        self[arguments] = result = self.function(*arguments)
        return result


class Lookups:
    """Tables for one set of rules, which all of its games share.

    - `groups[space]`: the deeds of that space's group.
    - `by_roll[token, roll, *cards]` and `by_card[token, deck, number]`: the `Move` that is made.
    - `seats_after[playing, seat]`: those playing, from the next seat round to this one.
    - `mortgages[space]`: the loan on a deed.
    - `resale_prices[space]`: what the bank pays for a building there.
    - `house_costs[space]`: what a building costs there.
    - `cheapest[space]`: the least that one costs in its group, and `cheapest_building` in any.
    - `has_mixed_costs`: whether the streets of any group differ in that.
    - `rents[space][held][houses]`: a deed's rent on the mean roll.
    - `building_costs(...)`: `_building_costs`, remembered.
    - `playable(hand, played, is_roller)`: `movement.playable_cards`, remembered.
    - `utilities`: the deeds whose rent goes by the roll.
    - `jackpots`: the spaces that pay the pot.
    """

    def __init__(self, rules: Rules) -> None:
        board = rules.board
        self.rules, self.spaces, self.in_jail = rules, board.spaces, board.in_jail
        self.throws = throws(rules.dice)
        self.mean_roll = int(mean_total(rules.dice))
        self.groups = tuple(board.groups.get(space.group or "", ()) for space in board.spaces)
        self.mortgages = tuple(space.mortgage for space in board.spaces)
        self.resale_prices = tuple(space.house_cost // 2 for space in board.spaces)
        self.house_costs = costs = tuple(space.house_cost for space in board.spaces)
        self.cheapest = tuple(min((costs[i] for i in group), default=0) for group in self.groups)
        self.cheapest_building = min(filter(None, self.cheapest), default=0)
        self.has_mixed_costs = self.cheapest != costs
        self.rents = tuple(self._rents(space) for space in board.spaces)
        self.building_costs = lru_cache(maxsize=4096)(self._building_costs)
        self.playable = lru_cache(maxsize=4096)(partial(movement.playable_cards, rules))
        self.utilities = {space.index for space in board.spaces if space.kind == "utility"}
        self.jackpots = free_parking(board) if rules.free_parking_jackpot else ()
        self._tokens: dict[Token, Token] = {}
        self.by_roll = Remembered(self._by_roll)
        self.by_card = Remembered(self._by_card)
        self.seats_after = Remembered(_seats_after)

    def _rents(self, space: Space) -> list[list[int]]:
        board, levels = self.rules.board, range(HOTEL + 1 if space.kind == "street" else 1)
        counts = range(1, len(self.groups[space.index]) + 1)
        owned = [
            [rent_due(board, space, held, n, self.mean_roll) for n in levels] for held in counts
        ]
        return [[0], *owned]

    def _building_costs(
        self, group: tuple[int, ...], houses: tuple[int, ...], building: str
    ) -> list[int]:
        """The cost of each building of a kind that a group has room for, in the order of building.

        `houses` has what stands on each space from the group's first street to its last.
        """
        levels = {index: houses[index - group[0]] for index in group}
        if building == "house":
            rooms = [(n, index) for index in group for n in range(levels[index], HOTEL - 1)]
        elif min(levels.values()) == HOTEL - 1:
            rooms = [(HOTEL, index) for index in group if levels[index] < HOTEL]
        else:
            rooms = []
        return [cost for _, cost in sorted((n, self.spaces[i].house_cost) for n, i in rooms)]

    def _by_roll(self, token: Token, roll: Roll, *played: int) -> Move:
        return self._move(token, movement.with_cards(roll, played))

    def _by_card(self, token: Token, deck: str, number: int) -> Move:
        return self._move(token, self.rules.board.decks[deck][number])

    def _move(self, token: Token, cause: Roll | Card) -> Move:
        """Equal tokens are made one object, which is quicker to look up."""
        move = movement.move(self.rules, token, cause)
        return move._replace(token=self._tokens.setdefault(move.token, move.token))

    def __reduce__(self) -> tuple[Any, ...]:
        return lookups, (self.rules,)


def _seats_after(playing: tuple[bool, ...], seat: int) -> tuple[int, ...]:
    order = (*range(seat + 1, len(playing)), *range(seat + 1))
    return tuple(other for other in order if playing[other])


@lru_cache(maxsize=16)
def lookups(rules: Rules) -> Lookups:
    return Lookups(rules)
