"""What the bots work out once for a set of rules, or once for a sharing of the deeds."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import permutations
from operator import itemgetter, mul
from typing import Any

from monolab.board import HOTEL
from monolab.games.classic.lookups import Lookups, lookups
from monolab.games.classic.position import Group
from monolab.games.classic.view import plain_odds
from monolab.movement import Token, move
from monolab.rules import Rules, salary_due

Shift = tuple[Group, float, float]
"""A group, and a player's share of it before and after a trade."""


@dataclass(frozen=True, slots=True)
class Lot:
    """The seller's deeds in a sold-out group that the buyer has a part of too."""

    buyer: int
    seller: int
    group: Group
    deeds: tuple[int, ...]
    buyers_shift: Shift
    sellers_shift: Shift


Lots = dict[int, list[Lot]]
"""For each buyer."""


class Tables:
    """Facts about a board that bots play by.

    - `plans`: for each group, the cost of one more building on every street, and the rent that it
      takes from an opposing roll at each level from bare to hotels. For railroads and utilities
      the cost is 0, and the rent is that of one landing at a rent of 1.
    - `shares`: for each group, by how many of it are held, what multiplies that rent.
    - `holders`: for each colour group of several streets, what picks its part out of `owners`.
    - `lots_in(group, holders)`: each `Lot` of a group that has these owners.
    - `card_stops`: for each space that draws a card, the deeds that its cards lead straight to.
    - `plain_spaces`: how many spaces nobody can own.
    - `salary_a_roll`: the mean of what a roll earns at Go.
    - `jackpot_odds`: the share of rolls that take the jackpot.
    """

    def __init__(self, rules: Rules) -> None:
        board, known = rules.board, lookups(rules)
        self.rules, self.odds, self.groups = rules, plain_odds(rules), known.groups
        self.in_jail, self.mortgages = board.in_jail, known.mortgages
        self.plans: dict[Group, tuple[int, list[float]]] = {}
        self.shares: dict[Group, list[float]] = {}
        for group in board.groups.values():
            if board.spaces[group[0]].kind == "street":
                self._plan_streets(group, known)
            else:
                self._plan_others(group, known)
        self.holders = {
            group: itemgetter(*group)
            for group, (cost, _) in self.plans.items()
            if cost and len(group) > 1
        }
        self.lots_in = lru_cache(maxsize=4096)(self._lots_in)
        self.card_stops = {
            space.index: self._stops(space.index, space.deck)
            for space in board.spaces
            if space.deck
        }
        self.plain_spaces = sum(not space.is_deed for space in board.spaces)
        self._last_rents: tuple[tuple[int, ...], float] = ((), 0)
        bonus = salary_due(rules, 0, 1) - board.salary
        self.salary_a_roll = board.salary * known.mean_roll / board.size + bonus * self.odds[0]
        self.jackpot_odds = sum(self.odds[index] for index in known.jackpots)

    def rent_a_roll(self, rents: tuple[int, ...]) -> float:
        """The rent that a roll would pay if every deed were another's. Players ask in turn."""
        asked, answer = self._last_rents
        if asked is not rents:
            answer = sum(map(mul, self.odds, rents))
            self._last_rents = rents, answer
        return answer

    def _plan_streets(self, group: Group, known: Lookups) -> None:
        size = len(group)
        incomes = [
            sum(self.odds[index] * known.rents[index][size][level] for index in group)
            for level in range(HOTEL + 1)
        ]
        self.plans[group] = sum(known.spaces[index].house_cost for index in group), incomes
        self.shares[group] = [*((held / size) ** 2 / 4 for held in range(size)), 1]

    def _plan_others(self, group: Group, known: Lookups) -> None:
        rents = [by_level[0] for by_level in known.rents[group[0]]]
        self.plans[group] = 0, [self.odds[group[0]]]
        self.shares[group] = [held * (rent - rents[1]) for held, rent in enumerate(rents)]

    def _lots_in(self, group: Group, holders: tuple[Any, ...]) -> list[Lot]:
        if None in holders:
            return []
        parts: dict[int, tuple[int, ...]] = {}
        for member, owner in zip(group, holders, strict=True):
            parts[owner] = (*parts.get(owner, ()), member)
        found, shares = [], self.shares[group]
        for buyer, seller in permutations(parts, 2):
            held, sold = len(parts[buyer]), len(parts[seller])
            shifts = (group, shares[held], shares[held + sold]), (group, shares[sold], shares[0])
            found.append(Lot(buyer, seller, group, parts[seller], *shifts))
        return found

    def _stops(self, index: int, deck: str) -> list[int]:
        board = self.rules.board
        stops = [move(self.rules, Token(index), card).stop for card in board.decks[deck]]
        return [stop for stop in stops if stop != board.in_jail and board.spaces[stop].is_deed]


@lru_cache(maxsize=16)
def tables(rules: Rules) -> Tables:
    return Tables(rules)


@lru_cache(maxsize=64)
def lots(known: Tables, owners: tuple[int | None, ...]) -> Lots:
    """Those that would complete a group or, if there are none, those that bring one nearer."""
    completing: Lots = {}
    others: Lots = {}
    for group, holders_in in known.holders.items():
        in_group = known.lots_in(group, holders_in(owners))
        found = completing if len(in_group) == 2 else others
        for lot in in_group:
            found.setdefault(lot.buyer, []).append(lot)
    return completing or others
