"""Seeded chance that is the same on every machine and every version of Python."""

import hashlib
import random
import secrets
from collections.abc import Iterable, Mapping, Sequence
from itertools import repeat, starmap
from math import floor
from threading import Lock
from typing import Any, TypeVar

from monolab._seeds import as_seed
from monolab.dice import Roll

_Item = TypeVar("_Item")
Throw = tuple[int, int, Roll]
_BLOCK = 64
_DICE = "dice"
_GROWING = Lock()

_SECRET_SEEDS = range(2**128, 2**129)
"""Too many to search. Each number of such a game is a hash, so it says nothing of any other."""


def secret_seed() -> int:
    """A new seed for a game whose dice and cards nobody can work out from those so far."""
    return _SECRET_SEEDS.start + secrets.randbits(128)


def game_seed(seed: object) -> int:
    """The `seed` argument of a game, checked."""
    return seed if type(seed) is int and seed in _SECRET_SEEDS else as_seed(seed)


class Chance:
    """The luck of one game: a fixed series of random numbers for each purpose, and a bookmark.

    With a series for each purpose, one choice never shifts another's dice, and going back rerolls
    nothing. Only `Random.random` is used, the one method whose results Python never changes.

    >>> chance = Chance(1)
    >>> twin = chance.copy()
    >>> [chance.die("luck", 6) for _ in range(5)] == [twin.die("luck", 6) for _ in range(5)]
    True
    """

    __slots__ = ("_dice", "_series", "_sources", "seed", "thrown", "used")

    def __init__(self, seed: int, used: Mapping[str, int] | None = None) -> None:
        self.seed, self.used = seed, dict(used or {})
        self.thrown = self.used.pop(_DICE, 0)  # Kept apart, because every roll reads it.
        # The numbers follow from the seed alone, so every copy shares those made so far.
        self._dice: list[float] = []
        self._series = {_DICE: self._dice}
        self._sources: dict[str, random.Random] = {}

    def copy(self) -> "Chance":
        twin = Chance.__new__(Chance)
        twin.follow(self)
        return twin

    def follow(self, other: "Chance") -> None:
        """From here on, give the numbers that `other` would."""
        self.seed, self.used = other.seed, other.used.copy()
        self.thrown, self._dice = other.thrown, other._dice
        self._series, self._sources = other._series, other._sources

    @property
    def bookmarks(self) -> dict[str, int]:
        """How many numbers of each series have been used."""
        return dict(sorted({**self.used, _DICE: self.thrown}.items()))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Chance) and repr(self) == repr(other)

    def __repr__(self) -> str:
        return f"Chance({self.seed}, {self.bookmarks})"

    def __reduce__(self) -> tuple[Any, ...]:
        return Chance, (self.seed, self.bookmarks)

    def below(self, purpose: str, count: int) -> int:
        """One of 0 to `count` − 1, each equally likely."""
        used = self.used.get(purpose, 0)
        self.used[purpose] = used + 1
        try:
            return floor(self._series[purpose][used] * count)
        except LookupError:
            return floor(self._grown(purpose, used)[used] * count)

    def die(self, purpose: str, sides: int) -> int:
        return self.below(purpose, sides) + 1

    def shuffled(self, purpose: str, items: Iterable[_Item]) -> list[_Item]:
        pile = list(items)
        if len(pile) > 1:
            used = self.used.get(purpose, 0)
            self.used[purpose] = end = used + len(pile) - 1
            numbers = self._grown(purpose, end)[used:end]
            for last, number in zip(range(len(pile) - 1, 0, -1), numbers, strict=True):
                other = floor(number * (last + 1))
                pile[last], pile[other] = pile[other], pile[last]
        return pile

    # The chance steps that a whole table watches. To list their outcomes, override these three.

    def throw(self, throws: Sequence[Throw]) -> Throw:
        """One of these equally likely throws of the dice."""
        thrown = self.thrown
        self.thrown = thrown + 1
        try:
            return throws[floor(self._dice[thrown] * len(throws))]
        except IndexError:
            return throws[floor(self._grown(_DICE, thrown)[thrown] * len(throws))]

    def any_card(self, deck: str, cards: Sequence[object]) -> int:
        """The number of a card picked at random from a full deck."""
        return self.below(f"deck {deck}", len(cards))

    def top_card(self, unseen: Sequence[int]) -> int:
        """Which of the shuffled cards that nobody has seen is drawn next: the first."""
        return 0

    def _grown(self, purpose: str, index: int) -> list[float]:
        """The series, long enough to have this index."""
        with _GROWING:
            series = self._series.setdefault(purpose, [])
            if len(series) <= index and self.seed in _SECRET_SEEDS:
                new = range(len(series), index + _BLOCK)
                series += [derived_seed(self.seed, purpose, number) / 2**53 for number in new]
            elif len(series) <= index:
                # The source is put back only when whole, so an interruption loses no number.
                source = self._sources.pop(purpose, None) or self._source(purpose, len(series))
                series += starmap(source.random, repeat((), index - len(series) + _BLOCK))
                self._sources[purpose] = source
            return series

    def _source(self, purpose: str, skipped: int) -> random.Random:
        source = random.Random(derived_seed(self.seed, purpose))
        for _ in range(skipped):
            source.random()
        return source


def derived_seed(*parts: int | str) -> int:
    """A number below 2**53 that depends on every part, and looks unrelated to any of them."""
    return _as_number(hashlib.sha256(" ".join(map(str, parts)).encode()).digest())


class BotChance:
    """A bot's random numbers. It keeps a hash that has been fed the seed, and not the seed.

    >>> BotChance(7).random(12, 1) == derived_seed(7, "bot", 12, 1) / 2**53
    True
    """

    __slots__ = ("_hash",)

    def __init__(self, seed: int) -> None:
        self._hash = hashlib.sha256(b"%d bot " % seed)

    def random(self, played: int, draw: int) -> float:
        """The number for one draw, after so many actions."""
        hashed = self._hash.copy()
        hashed.update(b"%d %d" % (played, draw))
        return _as_number(hashed.digest()) / 2**53

    def __reduce__(self) -> tuple[Any, ...]:
        """A hash cannot be pickled, so a copy has numbers that owe nothing to the game."""
        return BotChance, (0,)


def _as_number(digest: bytes) -> int:
    return int.from_bytes(digest[:8], "big") >> 11
