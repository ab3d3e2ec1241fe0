"""Many hands at once. A hand is one number, whose digits count its cards of each kind."""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache

import numpy as np

from monolab.odds.model.options import CARD_CHANCES, PLAYS, Hand

_BASE = 2**15
MOST_CARDS = _BASE - 1
CARD_VALUES = np.array([0, *(_BASE**kind for kind in range(len(CARD_CHANCES)))], np.int64)
"""What each of `PLAYS` takes from a hand's number."""

DRAW_SCALE = math.lcm(*(chance.denominator for chance in CARD_CHANCES.values()))
DRAW_WEIGHTS = [int(chance * DRAW_SCALE) for chance in CARD_CHANCES.values()]
"""The chance to draw each kind of card, out of `DRAW_SCALE`."""


def number_of(hand: Iterable[int]) -> int:
    return sum(int(CARD_VALUES[PLAYS.index(card)]) for card in hand)


@lru_cache(maxsize=2**15)
def hand_of(number: int) -> Hand:
    """The cards of a numbered hand.

    >>> hand_of(number_of([2, -1, 2]))
    (-1, 2, 2)
    """
    copies = counts_of(np.int64(number)).tolist()
    return tuple(sorted(card for card, n in zip(PLAYS[1:], copies, strict=True) for _ in range(n)))


def counts_of(hands: np.ndarray | np.int64) -> np.ndarray:
    """How many cards of each kind the hands hold, along one more axis."""
    return np.asarray(hands)[..., None] // CARD_VALUES[1:] % _BASE


def sizes_of(hands: np.ndarray) -> np.ndarray:
    return counts_of(hands).sum(axis=-1)


def one_of_each_kind(hands: np.ndarray) -> np.ndarray:
    """The hands without their second and further copies of a card."""
    return np.minimum(counts_of(hands), 1) @ CARD_VALUES[1:]


def can_play(hands: np.ndarray) -> np.ndarray:
    """Whether each hand can make each of `PLAYS`."""
    return np.column_stack([np.ones(len(hands), np.bool_), counts_of(hands) > 0])


def after_playing(hands: np.ndarray) -> np.ndarray:
    """What each of `PLAYS` leaves of each hand. A play that it cannot make leaves it whole."""
    return hands[:, None] - np.where(can_play(hands), CARD_VALUES, 0)


def hands_within(most: Sequence[int]) -> np.ndarray:
    """All the hands with at most so many cards of each kind, in the order of their numbers."""
    counts = np.indices([n + 1 for n in most], np.int64).reshape(len(most), -1).T
    return np.sort(counts @ CARD_VALUES[1:])


def every_hand(most: int) -> np.ndarray:
    """All the hands of at most so many cards, in the order of their numbers."""
    hands = hands_within([most] * len(CARD_CHANCES))
    return hands[sizes_of(hands) <= most]


KINDS = hands_within([1] * len(CARD_CHANCES))
"""Every hand that has no two cards alike."""


def cut_down(hands: np.ndarray, most: int) -> np.ndarray:
    """The hands with at most so many cards: the commonest kind gives up a card until they fit."""
    counts = np.minimum(counts_of(hands), most)
    while len(large := np.flatnonzero(counts.sum(axis=1) > most)):
        counts[large, counts[large].argmax(axis=1)] -= 1
    return counts @ CARD_VALUES[1:]
