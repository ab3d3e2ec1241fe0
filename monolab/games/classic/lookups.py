"""Answers that follow from the rules alone, kept because games ask for them again and again."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, TypeVar

from monolab import movement
from monolab.dice import Roll, throws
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
    - `jackpots`: the spaces that pay the pot.
    """

    def __init__(self, rules: Rules) -> None:
        board = rules.board
        self.rules, self.spaces, self.in_jail = rules, board.spaces, board.in_jail
        self.throws = throws(rules.dice)
        self.mean_roll = (sum(rules.dice) + 2) // 2
        self.groups = tuple(board.groups.get(space.group or "", ()) for space in board.spaces)
        self.jackpots = free_parking(board) if rules.free_parking_jackpot else ()
        self.by_roll = Remembered(self._by_roll)
        self.by_card = Remembered(self._by_card)
        self.seats_after = Remembered(_seats_after)

    def _by_roll(self, token: Token, roll: Roll, *played: int) -> Move:
        return movement.move(self.rules, token, movement.with_cards(roll, played))

    def _by_card(self, token: Token, deck: str, number: int) -> Move:
        return movement.move(self.rules, token, self.rules.board.decks[deck][number])

    def __reduce__(self) -> tuple[Any, ...]:
        return lookups, (self.rules,)


def _seats_after(playing: tuple[bool, ...], seat: int) -> tuple[int, ...]:
    order = (*range(seat + 1, len(playing)), *range(seat + 1))
    return tuple(other for other in order if playing[other])


@lru_cache(maxsize=16)
def lookups(rules: Rules) -> Lookups:
    return Lookups(rules)
