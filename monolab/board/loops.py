"""Cards that lead to more cards, and perhaps round in a loop."""

import math
from collections.abc import Collection, Hashable, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple, TypeVar

from monolab.board.cards import card_steps
from monolab.board.model import Board

DRAWS_BEFORE_SHUFFLE = 100
"""Real decks come round in a fixed order, which could keep a token in a loop for ever. So after
this many draws in one roll, each card is taken at random."""

_End = TypeVar("_End", bound=Hashable)
_Visits = Mapping[int, Fraction]


def _walks(board: Board) -> dict[int, list[tuple[int, int]]]:
    """For each card space, the stop and the steps of each card there that walks the token."""
    walks: dict[int, list[tuple[int, int]]] = {}
    for space in board.spaces:
        if space.deck:
            every = (card_steps(board, space.index, card) for card in board.decks[space.deck])
            walks[space.index] = [((space.index + n) % board.size, n) for n in every if n]
    return walks


@lru_cache(maxsize=32)
def _reach(board: Board) -> Mapping[int, Collection[int]]:
    """For each card space, the stops that one or more cards can lead to from there."""
    walks, reach = _walks(board), {}
    for start in walks:
        found: set[int] = set()
        waiting = [start]
        while waiting:
            new = {stop for stop, _ in walks.get(waiting.pop(), ())} - found
            found |= new
            waiting += new
        reach[start] = found
    return reach


@lru_cache(maxsize=32)
def has_loop(board: Board) -> bool:
    """Whether cards can bring a token back to the space where it drew."""
    return any(start in found for start, found in _reach(board).items())


@lru_cache(maxsize=32)
def has_paying_loop(board: Board) -> bool:
    """Whether such a loop passes Go, so that one roll can earn any number of salaries."""
    reach = _reach(board)
    return any(
        start + steps >= board.size and start in reach.get(stop, ())
        for start, walks in _walks(board).items()
        for stop, steps in walks
    )


def endless_loop(board: Board) -> list[int]:
    """Some card spaces that no card ever leads out of. A board that can be played has none."""
    walks, reach = _walks(board), _reach(board)
    always_on = {
        start
        for start, each in walks.items()
        if len(each) == len(board.decks[str(board.spaces[start].deck)])
    }
    traps = [sorted(reach[start]) for start in sorted(always_on) if always_on >= {*reach[start]}]
    return min(traps, key=len, default=[])


class Link(NamedTuple):
    """A card that walks the token from one card space to another."""

    start: int
    stop: int
    salaries: int
    chance: Fraction


class Loops:
    """The draws of one roll, as an absorbing Markov chain on the card spaces.

    With Q the chances of its links, (I − Q)⁻¹ gives the expected draws on each space.
    """

    def __init__(self, spaces: Sequence[int], links: Sequence[Link]) -> None:
        self._paid = [link for link in links if link.salaries]
        self._by_any = _fundamental_matrix(spaces, links)
        self._unpaid = _fundamental_matrix(spaces, [link for link in links if not link.salaries])

    def ends(
        self, start: int, exits: Mapping[int, Mapping[tuple[_End, int], Fraction]], known: float
    ) -> dict[tuple[_End, int], Fraction]:
        """The chance of each end and count of salaries. `exits` has them for one draw on a space.

        Counts below `known` have their true chances. For each end, all the greater ones are merged
        into the two whole numbers nearest to their mean, which keeps that mean.
        """
        ends: dict[tuple[_End, int], Fraction] = {}
        entering: dict[int, dict[int, Fraction]] = {0: {start: Fraction(1)}}
        while entering and (earned := min(entering)) < known:
            draws = _times(entering.pop(earned), self._unpaid)
            for space, count in draws.items():
                for (end, salaries), chance in exits[space].items():
                    _add(ends, (end, earned + salaries), count * chance)
            for link in self._paid:
                if link.start in draws:
                    later = entering.setdefault(earned + link.salaries, {})
                    _add(later, link.stop, draws[link.start] * link.chance)
        for end, (chance, mean) in self._rest(entering, exits).items():
            below = math.floor(mean)
            _add(ends, (end, below), chance * (below + 1 - mean))
            _add(ends, (end, below + 1), chance * (mean - below))
        return ends

    def _rest(
        self,
        entering: Mapping[int, _Visits],
        exits: Mapping[int, Mapping[tuple[_End, int], Fraction]],
    ) -> dict[_End, tuple[Fraction, Fraction]]:
        """The chance and the mean salaries of each end, from what enters with each count."""
        inflow: dict[int, Fraction] = {}
        carried: dict[int, Fraction] = {}
        for earned, chances in entering.items():
            for space, chance in chances.items():
                _add(inflow, space, chance)
                _add(carried, space, chance * earned)
        draws = _times(inflow, self._by_any)
        for link in self._paid:
            _add(carried, link.stop, draws.get(link.start, 0) * link.chance * link.salaries)
        carried = _times(carried, self._by_any)
        totals: dict[_End, Fraction] = {}
        moments: dict[_End, Fraction] = {}
        for space, count in draws.items():
            for (end, salaries), chance in exits[space].items():
                _add(totals, end, count * chance)
                _add(moments, end, (carried[space] + count * salaries) * chance)
        return {end: (chance, moments[end] / chance) for end, chance in totals.items()}


def _fundamental_matrix(spaces: Sequence[int], links: Sequence[Link]) -> dict[int, _Visits]:
    from sympy import QQ
    from sympy.polys.matrices import DomainMatrix

    cells = {(i, j): Fraction(i == j) for i in spaces for j in spaces}
    for link in links:
        cells[link.start, link.stop] -= link.chance
    rows = [[QQ(*cells[i, j].as_integer_ratio()) for j in spaces] for i in spaces]
    inverse = DomainMatrix(rows, (len(spaces), len(spaces)), QQ).inv().to_list()
    visits: dict[int, _Visits] = {}
    for start, row in zip(spaces, inverse, strict=True):
        entries = (Fraction(int(x.numerator), int(x.denominator)) for x in row)
        visits[start] = dict(zip(spaces, entries, strict=True))
    return visits


def _times(vector: _Visits, matrix: Mapping[int, _Visits]) -> dict[int, Fraction]:
    product: dict[int, Fraction] = {}
    for i, factor in vector.items():
        for j, entry in matrix[i].items():
            _add(product, j, factor * entry)
    return product


def _add(sums: dict[_End, Fraction], key: _End, amount: Fraction) -> None:
    if amount:
        sums[key] = sums.get(key, 0) + amount
