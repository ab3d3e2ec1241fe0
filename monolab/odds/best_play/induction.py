"""Backward induction: the best play with one roll left, then with two, and so on."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from monolab.deck import StrategyDeck
from monolab.dice import throws
from monolab.odds.best_play.choices import Choices
from monolab.odds.model.hands import numbering_for
from monolab.odds.model.options import Model
from monolab.odds.model.roll_arrays import Weights, as_chances
from monolab.rules import starting_cards

_TIE = 1e-10  # As a share of the largest reward.
_USUAL_SALARIES = 7
_FEWEST_COUNTED, _MOST_HANDS = 3, 4_096


class HandTable:
    """The hands that are told apart. A larger hand stands for the nearest of them."""

    def __init__(self, model: Model) -> None:
        self._limit = model.rules.hand_limit
        self.numbering = numbering_for(model.deck.kinds)
        self.counted = most_counted(model)
        if self._limit:
            self.hands = self.numbering.every_hand(self._limit)
        else:
            self.hands = self.numbering.hands_within(self.counted)
        self.sizes = self.numbering.sizes_of(self.hands)

    def find(self, hands: np.ndarray) -> np.ndarray:
        """The row of each numbered hand."""
        if self._limit:
            return np.searchsorted(self.hands, self.numbering.cut_down(hands, self._limit))
        counts = np.minimum(self.numbering.counts_of(hands), self.counted)
        return np.searchsorted(self.hands, self.numbering.with_counts(counts))

    def row(self, hand: tuple[int, ...]) -> int:
        return int(self.find(np.array([self.numbering.number_of(hand)], np.int64))[0])

    def after_draws(self) -> list[np.ndarray]:
        """For each kind of card, the row that drawing it leads to from each row."""
        is_full = self.sizes == self._limit
        cards = self.numbering.values[1:]
        return [self.find(np.where(is_full, self.hands, self.hands + card)) for card in cards]

    def after_plays(self, generous: bool) -> np.ndarray:
        """The row that each play leaves. If `generous`, the most that are counted never run out."""
        kept = self.numbering.after_playing(self.hands)
        if generous:
            is_most = self.numbering.counts_of(self.hands) == self.counted
            kept[:, 1:] = np.where(is_most, self.hands[:, None], kept[:, 1:])
        return self.find(kept.ravel()).reshape(kept.shape).T


def cards_counted(deck: StrategyDeck) -> dict[int, int]:
    """With earned cards, the most of each kind that are counted. Any more are left unused.

    That is well above what a usual game draws, or as near to it as the table has room for.
    `error_bound` allows for the rest.

    >>> cards_counted(StrategyDeck({+1: 18, -1: 18, +2: 6, -2: 6}))
    {1: 8, -1: 8, 2: 5, -2: 5}
    """
    draws = deck.dealt + _USUAL_SALARIES * deck.per_salary
    means = {card: float(draws * chance) for card, chance in deck.chances.items()}
    counted = {
        card: max(_FEWEST_COUNTED, int(mean + 2 * math.sqrt(mean)) + 2)
        for card, mean in means.items()
    }
    while math.prod(most + 1 for most in counted.values()) > _MOST_HANDS:
        spare = {card: n - means[card] for card, n in counted.items() if n > _FEWEST_COUNTED}
        counted[max(spare, key=spare.__getitem__)] -= 1
    return counted


def most_counted(model: Model) -> list[int]:
    """How many cards of each kind matter, with no hand limit. Each roll takes at most one."""
    rolls = (model.first_rolls or 0) if model.earned else 1
    return [min(most, rolls) for most in cards_counted(model.deck).values()]


def hands_counted(model: Model) -> int:
    """The size of the model's `HandTable`."""
    if limit := model.rules.hand_limit:
        return math.comb(limit + len(model.deck.kinds), limit)
    return math.prod(most + 1 for most in most_counted(model))


class Stage(NamedTuple):
    """With some number of rolls left: `values[token, hand]` and `plays[question, hand]`."""

    values: np.ndarray
    plays: np.ndarray


class Induction:
    """The stages of a model with `first_rolls`, given the reward of each question and play."""

    def __init__(self, choices: Choices, rewards: np.ndarray) -> None:
        self._model, self._questions = choices.model, choices.questions
        self.table = HandTable(self._model)
        self.tie = _TIE * float(np.abs(rewards).max())
        self._rewards = np.where(self._questions.allowed, rewards, -np.inf)
        self._tokens, ways = len(choices.tokens), len(throws(self._model.rules.dice))
        self._asks = as_chances(self._questions.ways, ways, self._tokens, transposed=True)
        self._arrivals = [
            as_chances(choices.arrivals.get(n, Weights()), choices.scale, choices.endings, True)
            for n in range(max(choices.arrivals) + 1)
        ]
        self._drawn = self.table.after_draws()
        self._holds = self.table.numbering.can_play(self.table.hands).T

    def stages(self, generous: bool = False) -> Iterator[Stage]:
        """The stages from one roll left to all of them. `generous` ones are an upper bound."""
        kept = self.table.after_plays(generous)
        values = np.zeros((self._tokens, len(self.table.hands)), np.float64)
        for _ in range(self._model.first_rolls or 0):
            best, plays = self._best(self._of_endings(values), kept)
            values = self._asks @ best
            yield Stage(values, plays)

    def at_start(self, values: np.ndarray) -> float:
        """The value of a game that starts on Go, before the first hand is known."""
        if self._model.supply is not None:
            return float(self._supplied(values)[0])
        deck, dealt = self._model.deck, starting_cards(self._model.rules)
        hands, out_of = deck.hands_after((), dealt).items(), deck.size**dealt
        return float(sum(ways / out_of * values[0, self.table.row(hand)] for hand, ways in hands))

    def _supplied(self, values: np.ndarray) -> np.ndarray:
        supply = float(self._model.supply or 0)
        none, full = (values[:, self.table.row(hand)] for hand in ((), self._model.deck.full_hand))
        return (1 - supply) * none + supply * full

    def _of_endings(self, values: np.ndarray) -> np.ndarray:
        """The value to come, by ending and hand kept: cards are drawn for each salary."""
        if self._model.supply is not None:
            values = np.outer(self._supplied(values), np.ones(values.shape[1], np.float64))
        total = self._arrivals[0] @ values
        for arrivals in self._arrivals[1:]:
            for _ in range(self._model.deck.per_salary):
                values = self._before_draw(values)
            total += arrivals @ values
        return total

    def _before_draw(self, values: np.ndarray) -> np.ndarray:
        draws = zip(self._model.deck.chances.values(), self._drawn, strict=True)
        return np.sum([float(c) * values.take(rows, axis=1) for c, rows in draws], axis=0)

    def _best(self, to_come: np.ndarray, kept: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The merit of the best play, and its number. A later play must beat an earlier one."""
        best = np.full((len(self._questions), to_come.shape[1]), -np.inf)
        plays = np.zeros(best.shape, np.int8)
        for play in range(len(self._model.deck.plays)):
            with_card = np.where(self._holds[play], to_come.take(kept[play], axis=1), -np.inf)
            merits = with_card[self._questions.ending[:, play]]
            merits += self._rewards[:, play, None]
            is_better = merits > best + self.tie
            np.copyto(best, merits, where=is_better)
            plays[is_better] = play
        return best, plays
