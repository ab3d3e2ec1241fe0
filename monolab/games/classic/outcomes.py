"""Every way that an action can turn out. A game picks one of them, and here they are listed."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from typing import TypeVar

from monolab.games.chance import Chance, Throw
from monolab.games.classic.position import Position
from monolab.games.classic.rules import flow
from monolab.games.values import Action

MOST_FORKS = 6
"""Past this many throws and draws in one action, as in a loop of cards, the seed picks them."""

_Choice = TypeVar("_Choice")


def outcomes(position: Position, action: Action) -> list[tuple[Fraction, Position]]:
    """The positions that a legal action can lead to, each with its chance as the table sees it.

    Throws that make the same roll count as one. The cards of a deck that nobody has seen are
    equally likely, and those that have gone round come in their known order. A Strategy Card is
    drawn in secret, so that draw is not listed: it is the position's own.
    """
    found: list[tuple[Fraction, Position]] = []
    routes: list[tuple[int, ...]] = [()]
    while routes:
        after = position.copy()
        after.chance = forks = _Forks(position.chance, routes.pop())
        flow.apply(after, action)
        after.chance = forks.copy()
        found.append((Fraction(forks.ways, forks.out_of), after))
        routes += reversed(forks.not_taken)
    return found


class _Forks(Chance):
    """Chance that takes the branches of a route, then always the first, and notes the others."""

    __slots__ = ("not_taken", "out_of", "route", "taken", "ways")

    def __init__(self, chance: Chance, route: tuple[int, ...]) -> None:
        self.follow(chance)
        self.route, self.ways, self.out_of = route, 1, 1
        self.taken: tuple[int, ...] = ()
        self.not_taken: list[tuple[int, ...]] = []

    def throw(self, throws: Sequence[Throw]) -> Throw:
        return self._fork(_distinct_throws(tuple(throws)), len(throws), super().throw(throws))

    def any_card(self, deck: str, cards: Sequence[object]) -> int:
        branches = [(cards.index(card), copies) for card, copies in Counter(cards).items()]
        return self._fork(branches, len(cards), super().any_card(deck, cards))

    def top_card(self, unseen: Sequence[int]) -> int:
        branches = [(unseen.index(number), 1) for number in sorted(unseen)]
        return self._fork(branches, len(unseen), super().top_card(unseen))

    def _fork(
        self, branches: Sequence[tuple[_Choice, int]], out_of: int, seeded: _Choice
    ) -> _Choice:
        """One of the branches, each of which is a choice and the number of ways that it comes."""
        depth = len(self.taken)
        if depth == MOST_FORKS:
            return seeded
        if depth < len(self.route):
            branch = self.route[depth]
        else:
            branch = 0
            self.not_taken += [(*self.taken, other) for other in range(1, len(branches))]
        choice, ways = branches[branch]
        self.taken += (branch,)
        self.ways, self.out_of = self.ways * ways, self.out_of * out_of
        return choice


@lru_cache(maxsize=16)
def _distinct_throws(throws: tuple[Throw, ...]) -> list[tuple[Throw, int]]:
    """One throw for each roll, with the number of throws that make that roll."""
    example = {throw[2]: throw for throw in throws}
    ways = Counter(roll for _, _, roll in throws)
    return [(example[roll], count) for roll, count in ways.items()]
