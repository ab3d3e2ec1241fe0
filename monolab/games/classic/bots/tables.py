"""What the bots work out once for a set of rules, or once for a sharing of the deeds."""

from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import permutations
from operator import itemgetter

from monolab.board import HOTEL
from monolab.board.rent import landing_cost
from monolab.games.classic.lookups import Lookups
from monolab.games.classic.position import MAX_PLAYERS, Group
from monolab.games.classic.view import plain_odds
from monolab.movement import Token, move
from monolab.rules import salary_due

HORIZON = 25
"""How many more rolls each opponent is expected to make."""
DEVELOPED = 3
"""Rent grows fastest up to this many houses."""


class Plan:
    """What a group adds to its deeds' prices. `Tables.shares` scales it to a part of the group.

    `step` is the cost of one more building on every street, and `incomes` has the rent that it
    takes from an opposing roll at each level from bare to hotels. For railroads and utilities the
    cost is 0, and the rent is that of one landing at a rent of 1.
    """

    __slots__ = ("_full_cost", "_lines", "_savings", "_with_hotels", "step")

    def __init__(self, step: int, incomes: list[float], salary: int) -> None:
        self.step, self._full_cost, self._savings = step, HOTEL * step, 2 * salary
        rolls = [HORIZON * rivals for rivals in range(MAX_PLAYERS)]
        self._lines = [_lines(step, incomes, n) for n in rolls]
        self._with_hotels = [max(n * incomes[0], n * incomes[-1] - HOTEL * step / 2) for n in rolls]

    def value(self, cash: int, rivals: int) -> float:
        """With this much to build, and two salaries more."""
        budget = self._savings + cash if cash > 0 else self._savings
        if budget >= self._full_cost:
            return self._with_hotels[rivals]
        start, slope, unbuilt = self._lines[rivals][budget // self.step]
        value = start + slope * budget
        return value if value > unbuilt else unbuilt


def _lines(step: int, incomes: list[float], rolls: int) -> list[tuple[float, float, float]]:
    """At each level, the rent less half of the outlay, as a straight line in the outlay."""
    unbuilt, lines = rolls * incomes[0], []
    for level in range(HOTEL if step else 0):
        rise = rolls * (incomes[level + 1] - incomes[level])
        lines.append((rolls * incomes[level] - level * rise, rise / step - 1 / 2, unbuilt))
    return lines


Shift = tuple[Plan, float, float]
"""A group's plan, and a player's share of the group before and after a trade."""


@dataclass(frozen=True, slots=True)
class Lot:
    """The seller's deeds in a sold-out group that the buyer has a part of too."""

    buyer: int
    seller: int
    group: Group
    deeds: tuple[int, ...]
    buyers_shift: Shift
    sellers_shift: Shift


class Tables:
    """Facts about a board that bots play by.

    - `plans` and `shares`: for each group, its `Plan` and, by how many of it are held, what
      multiplies that.
    - `paybacks[street][houses]`: the rent that building towards the next good level adds to a
      roll, for each unit of money. `losses`: the same, for selling the top building.
    - `lots_by_holders`: for each colour group of several streets, two functions. One picks its
      holders out of `owners`, and the other gives the group's `Lot`s for those holders.
    - `card_stops`: for each space that draws a card, the deeds that its cards lead straight to.
    - `unowned_costs`: what it costs to land on each space while the bank has it. A deed for sale
      counts as a gain of a quarter of its price.
    - `deeds`: the spaces that can be owned, and `plain_spaces`: how many cannot.
    - `salary_a_roll`: the mean of what a roll earns at Go.
    - `jackpot_odds`: the share of rolls that take the jackpot.
    """

    def __init__(self, known: Lookups) -> None:
        rules, board = known.rules, known.rules.board
        self.rules, self.odds, self.groups = rules, plain_odds(rules), known.groups
        self.in_jail, self.mortgages = board.in_jail, known.mortgages
        self.plans: dict[Group, Plan] = {}
        self.paybacks: dict[int, list[float]] = {}
        self.losses: dict[int, dict[int, float]] = {}
        self.shares: dict[Group, list[float]] = {}
        for group in board.groups.values():
            if board.spaces[group[0]].kind == "street":
                self._plan_streets(group, known)
            else:
                self._plan_others(group, known)
        self.lots_by_holders = [
            (itemgetter(*group), lru_cache(maxsize=1024)(partial(self._lots_in, group)))
            for group, plan in self.plans.items()
            if plan.step and len(group) > 1
        ]
        self.card_stops = {
            space.index: self._stops(space.index, space.deck)
            for space in board.spaces
            if space.deck
        }
        self.unowned_costs = [
            -space.price / 4 if space.price else landing_cost(board, space)
            for space in board.spaces
        ]
        self.deeds = frozenset(space.index for space in board.spaces if space.is_deed)
        self.plain_spaces = board.size - len(self.deeds)
        bonus = salary_due(rules, 0, 1) - board.salary
        self.salary_a_roll = board.salary * known.mean_roll / board.size + bonus * self.odds[0]
        self.jackpot_odds = sum(self.odds[index] for index in known.jackpots)

    def _plan_streets(self, group: Group, known: Lookups) -> None:
        size = len(group)
        incomes = [
            sum(self.odds[index] * known.rents[index][size][level] for index in group)
            for level in range(HOTEL + 1)
        ]
        step = sum(known.spaces[index].house_cost for index in group)
        self.plans[group] = Plan(step, incomes, self.rules.board.salary)
        self.shares[group] = [*((held / size) ** 2 / 4 for held in range(size)), 1]
        for index in group:
            space, rents, odds = known.spaces[index], known.rents[index][size], self.odds[index]
            goals = [max(DEVELOPED, level + 1) for level in range(HOTEL)]
            self.paybacks[index] = [
                odds * (rents[goal] - rents[level]) / ((goal - level) * space.house_cost)
                for level, goal in enumerate(goals)
            ]
            self.losses[index] = {
                level: odds * (rents[level] - space.rent[level - 1]) / space.house_cost
                for level in range(1, HOTEL + 1)
            }

    def _plan_others(self, group: Group, known: Lookups) -> None:
        rents = [by_level[0] for by_level in known.rents[group[0]]]
        self.plans[group] = Plan(0, [self.odds[group[0]]], self.rules.board.salary)
        self.shares[group] = [held * (rent - rents[1]) for held, rent in enumerate(rents)]

    def _lots_in(self, group: Group, *holders: int) -> list[Lot]:
        parts: dict[int, tuple[int, ...]] = {}
        for member, owner in zip(group, holders, strict=True):
            parts[owner] = (*parts.get(owner, ()), member)
        found, plan, shares = [], self.plans[group], self.shares[group]
        for buyer, seller in permutations(parts, 2):
            held, sold = len(parts[buyer]), len(parts[seller])
            shifts = (plan, shares[held], shares[held + sold]), (plan, shares[sold], shares[0])
            found.append(Lot(buyer, seller, group, parts[seller], *shifts))
        return found

    def _stops(self, index: int, deck: str) -> list[int]:
        board = self.rules.board
        stops = [move(self.rules, Token(index), card).stop for card in board.decks[deck]]
        return [stop for stop in stops if stop != board.in_jail and board.spaces[stop].is_deed]


@lru_cache(maxsize=16)
def tables(known: Lookups) -> Tables:
    return Tables(known)


@lru_cache(maxsize=64)
def lots(known: Tables, owners: tuple[int | None, ...]) -> list[Lot]:
    """Those that would complete a group or, if there are none, those that bring one nearer."""
    completing: list[Lot] = []
    others: list[Lot] = []
    for holders_in, lots_of in known.lots_by_holders:
        if None in (holders := holders_in(owners)):
            continue
        in_group = lots_of(*holders)
        if len(in_group) == 2:
            completing += in_group
        else:
            others += in_group
    return completing or others
