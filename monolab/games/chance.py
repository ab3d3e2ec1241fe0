"""Seeded chance that is the same on every machine and every version of Python."""

import hashlib
import random
from collections.abc import Iterable
from typing import TypeVar

_Item = TypeVar("_Item")


class Chance:
    """A fixed series of random numbers and a bookmark in it, so going back rerolls nothing.

    Only `Random.random` is used, the one method whose results Python promises never to change.

    >>> dice = Chance(1, "dice")
    >>> throws = [dice.die(6) for _ in range(5)]
    >>> dice.used = 0
    >>> throws == [dice.die(6) for _ in range(5)]
    True
    """

    __slots__ = ("_series", "_source", "used")

    def __init__(self, seed: int, purpose: str) -> None:
        self._source = random.Random(derived_seed(seed, purpose))
        self._series: list[float] = []
        self.used = 0

    def below(self, count: int) -> int:
        """One of 0 to `count` − 1, each equally likely."""
        used, series = self.used, self._series
        if used == len(series):
            draw = self._source.random
            series += [draw() for _ in range(64)]
        self.used = used + 1
        return int(series[used] * count)

    def die(self, sides: int) -> int:
        return self.below(sides) + 1

    def shuffled(self, items: Iterable[_Item]) -> list[_Item]:
        pile = list(items)
        for last in range(len(pile) - 1, 0, -1):
            other = self.below(last + 1)
            pile[last], pile[other] = pile[other], pile[last]
        return pile


def derived_seed(*parts: int | str) -> int:
    """A number below 2**53 that depends on every part, and looks unrelated to any of them."""
    digest = hashlib.sha256(" ".join(map(str, parts)).encode()).digest()
    return int.from_bytes(digest[:8], "big") >> 11
