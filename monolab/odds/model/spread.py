"""The chance of every token and hand at one moment of a game, and what drawing cards does to it."""

import math
from collections.abc import Sequence
from functools import reduce
from typing import NamedTuple

import numpy as np

from monolab.odds.model.amounts import Term
from monolab.odds.model.hands import Numbering, WideNumbering, distinct

_BLOCK = 256
"""So many hands are drawn for at once, which keeps the work in the processor's cache."""


class Spread(NamedTuple):
    """`weights[token, n]` is the weight of that token with the hand numbered `hands[n]`.

    The hands are in order. Weights are floats, or Python's whole numbers over a denominator that
    the caller keeps.
    """

    hands: np.ndarray
    weights: np.ndarray

    @classmethod
    def empty(cls, tokens: int, dtype: type) -> "Spread":
        return cls(np.zeros(0, np.int64), np.zeros((tokens, 0), dtype))

    def times(self, factor: Term) -> "Spread":
        return self if factor == 1 else Spread(self.hands, self.weights * factor)

    def of(self, hands: np.ndarray) -> np.ndarray:
        """The weights of these hands. A hand that is not here has none."""
        if not len(self.hands):
            return np.zeros((len(self.weights), len(hands)), self.weights.dtype)
        places, is_here = self._find(hands)
        weights = self.weights[:, places]  # In WebAssembly, `take` is seven times as slow.
        weights[:, ~is_here] = 0
        return weights

    def _find(self, hands: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """A column for each hand, and whether it is that hand's."""
        places = np.searchsorted(self.hands[:-1], hands)
        return places, self.hands[places] == hands

    def widened(self, hands: np.ndarray) -> "Spread":
        """The same spread over these hands, which must include its own."""
        return self if len(hands) == len(self.hands) else Spread(hands, self.of(hands))

    def by_hand(self) -> "Spread":
        """The same with all the tokens taken as one."""
        return Spread(self.hands, self.weights.sum(axis=0, keepdims=True))

    def by_kinds_held(self, numbering: WideNumbering) -> "Spread":
        """The same with hands taken as one if they differ only in how many copies they hold."""
        kinds = numbering.kinds_held(self.hands)
        order = np.argsort(kinds.astype(np.uint8), kind="stable")
        firsts = np.flatnonzero(np.diff(kinds[order], prepend=-1))
        weights = np.add.reduceat(self.weights[:, order], firsts, axis=1)
        return Spread(numbering.unlike[kinds[order[firsts]]], weights)

    def cards_held(self, numbering: Numbering) -> Term:
        """The weighted number of cards in hand."""
        sizes = numbering.sizes_of(self.hands).astype(self.weights.dtype)
        return (self.weights.sum(axis=0) * sizes).sum()

    def after_draw(
        self, numbering: Numbering, kinds: Sequence[Term], limit: int | None
    ) -> "Spread":
        """Every hand that is not full gains a card. `kinds` is the weight of each kind."""
        is_full = numbering.sizes_of(self.hands) >= (limit or math.inf)
        cards, dtype = numbering.values[1:], self.weights.dtype
        grown = distinct([self.hands[~is_full] + card for card in cards])
        places, is_here = self._find(grown - cards[:, None])
        chances = is_here * np.array(kinds, dtype)[:, None]
        by_hand = np.ascontiguousarray(self.weights.T)
        weights = np.empty((len(grown), len(self.weights)), dtype)
        for first in range(0, len(grown), _BLOCK):
            some = slice(first, first + _BLOCK)
            weights[some] = np.einsum("kh,kht->ht", chances[:, some], by_hand[places[:, some]])
        full = Spread(self.hands[is_full], self.weights[:, is_full])
        return added([Spread(grown, weights.T), full.times(sum(kinds))])

    def likely_hands(self, allowance: float) -> np.ndarray:
        """All but the rarest hands, whose chances add up to at most `allowance`."""
        chances = self.weights.sum(axis=0)
        rarest_first = np.sort(chances)
        kept = rarest_first[rarest_first.cumsum() > allowance]
        return self.hands[chances >= kept.min(initial=math.inf)]

    def without_rarest(self, allowance: float) -> "Spread":
        hands = self.likely_hands(allowance)
        return Spread(hands, self.of(hands))


def added(parts: Sequence[Spread]) -> Spread:
    """The sum of spreads that may have different hands."""
    hands = distinct([part.hands for part in parts])
    parts = [part for part in parts if len(part.hands)] or parts
    return Spread(hands, reduce(np.add, (part.widened(hands).weights for part in parts)))
