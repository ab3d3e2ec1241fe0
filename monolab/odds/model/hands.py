"""Many hands at once. A hand is one number, whose digits count its cards of each kind."""

from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from itertools import combinations_with_replacement

import numpy as np

from monolab.odds.model.options import Hand


class Numbering:
    """The numbers, in some base, of the hands that these kinds of card make.

    `values` has what each play takes from a hand's number: first no card, and then each kind.

    >>> hands = Numbering((1, -1, 2), base=10)
    >>> hands.number_of([2, -1, 2]), hands.hand_of(210)
    (210, (-1, 2, 2))
    """

    def __init__(self, kinds: tuple[int, ...], base: int) -> None:
        self.kinds, self.base = kinds, base
        self.values = np.array([0, *(base**kind for kind in range(len(kinds)))], np.int64)

    def number_of(self, hand: Iterable[int]) -> int:
        return sum(self.base ** self.kinds.index(card) for card in hand)

    def hand_of(self, number: int) -> Hand:
        return _hand_of(self, number)

    def counts_of(self, hands: np.ndarray | np.int64) -> np.ndarray:
        """How many cards of each kind the hands hold, along one more axis."""
        return np.asarray(hands)[..., None] // self.values[1:] % self.base

    def with_counts(self, counts: np.ndarray) -> np.ndarray:
        """The reverse of `counts_of`."""
        return counts @ self.values[1:]

    def sizes_of(self, hands: np.ndarray) -> np.ndarray:
        """The sum of the digits, by casting out nines. So it must be below `base - 1`."""
        return hands % (self.base - 1)

    def one_of_each_kind(self, hands: np.ndarray) -> np.ndarray:
        """The hands without their second and further copies of a card."""
        return self.with_counts(np.minimum(self.counts_of(hands), 1))

    def can_play(self, hands: np.ndarray) -> np.ndarray:
        """Whether each hand can make each play."""
        return np.column_stack([np.ones(len(hands), np.bool_), self.counts_of(hands) > 0])

    def after_playing(self, hands: np.ndarray) -> np.ndarray:
        """What each play leaves of each hand. A play that it cannot make leaves it whole."""
        return hands[:, None] - np.where(self.can_play(hands), self.values, 0)

    def hands_within(self, most: Sequence[int]) -> np.ndarray:
        """All the hands with at most so many cards of each kind, in the order of their numbers."""
        counts = np.indices([n + 1 for n in most], np.int64).reshape(len(most), -1).T
        return np.sort(self.with_counts(counts))

    def every_hand(self, most: int) -> np.ndarray:
        """All the hands of at most so many cards, in the order of their numbers."""
        hands = combinations_with_replacement(self.values.tolist(), most)
        return np.array(sorted(map(sum, hands)), np.int64)

    @cached_property
    def unlike(self) -> np.ndarray:
        """Every hand that has no two cards alike."""
        return self.hands_within([1] * len(self.kinds))

    def cut_down(self, hands: np.ndarray, most: int) -> np.ndarray:
        """The hands with at most so many cards: the commonest kind gives up one until they fit."""
        counts = np.minimum(self.counts_of(hands), most)
        while len(large := np.flatnonzero(counts.sum(axis=1) > most)):
            counts[large, counts[large].argmax(axis=1)] -= 1
        return self.with_counts(counts)


@lru_cache(maxsize=2**15)
def _hand_of(numbering: Numbering, number: int) -> Hand:
    copies = zip(numbering.kinds, numbering.counts_of(np.int64(number)).tolist(), strict=True)
    return tuple(sorted(card for card, n in copies for _ in range(n)))


class WideNumbering(Numbering):
    """The kinds share out the bits of a machine word, which leaves room for any real hand."""

    def __init__(self, kinds: tuple[int, ...]) -> None:
        self._bits = min(15, 60 // len(kinds))
        super().__init__(kinds, 2**self._bits)
        self._ones = int(self.values.sum())
        self._gather = int(self.with_counts(2 ** np.arange(len(kinds), dtype=np.int64)[::-1]))

    def kinds_held(self, hands: np.ndarray) -> np.ndarray:
        """Each hand's place in `unlike`: a bit for each kind. No count may pass half the base.

        >>> hands = WideNumbering((1, -1, 2))
        >>> bin(hands.kinds_held(np.array([hands.number_of([2, -1, 2])], np.int64))[0])
        '0b110'
        """
        half, kinds = self.base // 2, len(self.kinds)
        held = hands + (half - 1) * self._ones  # A count above 0 carries into its digit's top bit.
        held >>= self._bits - 1
        held &= self._ones
        held *= self._gather  # The highest digit of the product collects those bits.
        held >>= self._bits * (kinds - 1)
        held &= 2**kinds - 1
        return held


def distinct(lists: Sequence[np.ndarray]) -> np.ndarray:
    """The hands in any of these lists, in order. It merges ordered lists, as `np.unique` cannot."""
    hands = np.sort(np.concatenate(lists), kind="stable")
    return np.delete(hands, np.flatnonzero(hands[1:] == hands[:-1]))


numbering_for = lru_cache(maxsize=16)(WideNumbering)
