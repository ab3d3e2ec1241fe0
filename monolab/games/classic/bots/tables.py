"""What the bots work out once for a set of rules, or once for a sharing of the deeds."""

from functools import lru_cache
from itertools import permutations
from typing import NamedTuple

from monolab.board import HOTEL
from monolab.board.rent import rent_due
from monolab.games.classic.lookups import lookups
from monolab.games.classic.position import Group
from monolab.games.classic.view import plain_odds
from monolab.movement import Token, move
from monolab.rules import Rules, salary_due


class Plan(NamedTuple):
    """A colour group built evenly to one level: the cost, and the rent for each opposing roll."""

    cost: int
    income: float


class Lot(NamedTuple):
    """A seller's deeds in a sold-out group that a buyer has a share of."""

    buyer: int
    seller: int
    deeds: tuple[int, ...]


class Tables:
    """Facts about a board that bots play by.

    - `plans`: for each colour group, a `Plan` for each level from bare to hotels.
    - `extra_rents`: for any other group, by how many are held, the rent above that of one alone.
    - `card_stops`: for each space that draws a card, the deeds that its cards lead straight to.
    - `plain_spaces`: how many spaces nobody can own.
    - `salary_a_roll`: the mean of what a roll earns at Go.
    - `jackpot_odds`: the share of rolls that take the jackpot.
    """

    def __init__(self, rules: Rules) -> None:
        board, known = rules.board, lookups(rules)
        self.rules, self.odds, self.groups = rules, plain_odds(rules), known.groups
        self.plans: dict[Group, list[Plan]] = {}
        self.extra_rents: dict[Group, list[int]] = {}
        for group in board.groups.values():
            space = board.spaces[group[0]]
            if space.kind == "street":
                self.plans[group] = [self._plan(group, level) for level in range(HOTEL + 1)]
            else:
                counts = range(1, len(group) + 1)
                rents = [rent_due(board, space, held, 0, known.mean_roll) for held in counts]
                self.extra_rents[group] = [0, *(rent - rents[0] for rent in rents)]
        self.card_stops = {
            space.index: self._stops(space.index, space.deck)
            for space in board.spaces
            if space.deck
        }
        self.plain_spaces = sum(not space.is_deed for space in board.spaces)
        bonus = salary_due(rules, 0, 1) - board.salary
        self.salary_a_roll = board.salary * known.mean_roll / board.size + bonus * self.odds[0]
        self.jackpot_odds = sum(self.odds[index] for index in known.jackpots)

    def _plan(self, group: Group, level: int) -> Plan:
        board = self.rules.board
        streets = [board.spaces[index] for index in group]
        return Plan(
            level * sum(street.house_cost for street in streets),
            sum(self.odds[s.index] * rent_due(board, s, len(group), level, 0) for s in streets),
        )

    def _stops(self, index: int, deck: str) -> list[int]:
        board = self.rules.board
        stops = [move(self.rules, Token(index), card).stop for card in board.decks[deck]]
        return [stop for stop in stops if stop != board.in_jail and board.spaces[stop].is_deed]


@lru_cache(maxsize=16)
def tables(rules: Rules) -> Tables:
    return Tables(rules)


@lru_cache(maxsize=64)
def lots(known: Tables, owners: tuple[int | None, ...]) -> list[Lot]:
    """Those that would complete a group or, if there are none, those that bring one nearer."""
    completing: list[Lot] = []
    others: list[Lot] = []
    for group in known.plans:
        shares: dict[int, tuple[int, ...]] = {}
        for member in group:
            if (owner := owners[member]) is None:
                break
            shares[owner] = (*shares.get(owner, ()), member)
        else:
            for buyer, seller in permutations(shares, 2):
                (completing if len(shares) == 2 else others).append(
                    Lot(buyer, seller, shares[seller])
                )
    return completing or others
