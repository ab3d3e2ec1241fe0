"""The chance of every token and hand at one moment of a game, and what drawing cards does to it."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from monolab.odds.model.amounts import Term
from monolab.odds.model.hands import Numbering


class Spread(NamedTuple):
    """`weights[n, token]` is the weight of that token with the hand numbered `hands[n]`.

    Weights are floats, or Python's whole numbers over a denominator that the caller keeps.
    """

    hands: np.ndarray
    weights: np.ndarray

    def times(self, factor: Term) -> "Spread":
        return self if factor == 1 else Spread(self.hands, self.weights * factor)

    def where(self, chosen: np.ndarray) -> "Spread":
        return Spread(self.hands[chosen], self.weights[chosen])

    def cards_held(self, numbering: Numbering) -> Term:
        """The weighted number of cards in hand."""
        sizes = numbering.sizes_of(self.hands).astype(self.weights.dtype)
        return (self.weights.sum(axis=1) * sizes).sum()

    def after_draw(
        self, numbering: Numbering, kinds: Sequence[Term], limit: int | None
    ) -> "Spread":
        """Every hand that is not full gains a card. `kinds` is the weight of each kind."""
        is_full = numbering.sizes_of(self.hands) >= (limit or math.inf)
        hands, weights = self.where(~is_full)
        grown = [
            Spread(hands + card, weights * kind)
            for card, kind in zip(numbering.values[1:], kinds, strict=True)
        ]
        return added([*grown, self.where(is_full).times(sum(kinds))])

    def without_rarest(self, allowance: float) -> "Spread":
        """The spread without its rarest hands, whose chances add up to at most `allowance`."""
        chances = self.weights.sum(axis=1)
        if not allowance:
            return self.where(chances != 0)
        rarest_first = np.argsort(chances, kind="stable")
        dropped = np.searchsorted(chances[rarest_first].cumsum(), allowance, side="right")
        return self.where(np.sort(rarest_first[dropped:]))


def added(parts: Sequence[Spread]) -> Spread:
    """The sum of spreads that may have different hands."""
    hands = np.unique(np.concatenate([part.hands for part in parts]))
    weights = np.zeros((len(hands), parts[0].weights.shape[1]), parts[0].weights.dtype)
    for part in parts:
        weights[np.searchsorted(hands, part.hands)] += part.weights
    return Spread(hands, weights)
