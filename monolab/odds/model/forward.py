"""Pushing the chance of every token and hand through the first rolls of a game.

A hand with no limit has no last state, so there is no chain to build. In floats the least likely
hands are dropped on the way, and the chance that was dropped bounds the error of every result.
docs/mathematics.md has the proof.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from monolab.board.loops import has_paying_loop
from monolab.movement import Token
from monolab.odds.model import limits
from monolab.odds.model.amounts import Amounts, Term
from monolab.odds.model.hands import numbering_for
from monolab.odds.model.options import Model
from monolab.odds.model.play_table import PlayTable
from monolab.odds.model.roll_arrays import Weights, arrays_for, as_chances
from monolab.odds.model.sparse_rows import SparseRows
from monolab.odds.model.spread import Spread, added
from monolab.odds.model.stepper import SALARIES_KNOWN, Stepper
from monolab.odds.model.transitions import branches


class OneRoll(NamedTuple):
    """A roll's stages. In whole numbers, each has weights that add up to a total of its own.

    `kept` has endings in place of tokens, and the hands that are left once a card is played.
    """

    before: Spread
    by_play: np.ndarray
    kept: Spread
    after: Spread


class Forward:
    """The rolls of a model with `first_rolls`, one after another."""

    def __init__(self, model: Model, is_exact: bool, stepper: Stepper) -> None:
        self._model, self._is_exact = model, is_exact
        self.arrays = arrays = arrays_for(stepper)
        self.strategy = PlayTable(arrays)
        self.dtype = object if is_exact else np.float64
        questions = self.strategy.questions
        self._asks = self._matrix(questions.ways, sum(arrays.ways), len(questions))
        most = max(arrays.arrivals)
        if model.earned and has_paying_loop(model.rules.board):
            most = SALARIES_KNOWN - 1  # Rolls that earn more are dropped.
        self._arrivals = [
            self._matrix(arrays.arrivals.get(n, Weights()), stepper.ends_scale, len(arrays.tokens))
            for n in range(most + 1)
        ]
        self.numbering = numbering_for(model.deck.kinds)
        kinds = Amounts.of(list(model.deck.chances.values()))
        self._draw = self._chances(list(kinds.numerators), kinds.denominator)
        self.drops = model.earned and not is_exact
        draws = (model.first_rolls or 0) * len(self._arrivals)
        self._allowance = limits.may_drop(model) / draws if self.drops else 0

    def _chances(self, weights: list[int], scale: int) -> list[Term]:
        return weights if self._is_exact else [weight / scale for weight in weights]

    def _matrix(self, weights: Weights, scale: int, height: int) -> SparseRows:
        if self._is_exact:
            return SparseRows(weights, height, object)
        return as_chances(weights, scale, height)

    def __iter__(self) -> Iterator[OneRoll]:
        now = self._start()
        for rolls_left in range(self._model.first_rolls or 0, 0, -1):
            before = self._supplied(now)
            by_play, kept = self._play(before, rolls_left)
            now = self._move(kept)
            limits.check_states(now.weights.size, self._model)
            yield OneRoll(before, by_play, kept, now)

    def _start(self) -> Spread:
        weights = np.zeros((1, len(self.arrays.tokens)), self.dtype)
        weights[0, self.arrays.tokens.index(Token())] = 1
        now = Spread(np.zeros(1, np.int64), weights)
        for _ in range(self._model.cards_dealt):
            now = self._after_draw(now)
        return now

    def _after_draw(self, now: Spread) -> Spread:
        return now.after_draw(self.numbering, self._draw, self._model.rules.hand_limit)

    def _supplied(self, now: Spread) -> Spread:
        """Under a supply, every roll has a new hand."""
        if self._model.supply is None:
            return now
        cases, total = branches(self._model)
        hands = np.array([self.numbering.number_of(case.hand or ()) for case in cases], np.int64)
        shares = np.array(self._chances([case.share for case in cases], total), self.dtype)
        return Spread(hands, np.outer(shares, now.weights.sum(axis=0)))

    def _play(self, now: Spread, rolls_left: int) -> tuple[np.ndarray, Spread]:
        """The weight of each of `deck.plays`; and of each ending, by the hand that is kept."""
        questions, endings = self.strategy.questions, self.arrays.endings
        asked = self._asks @ np.ascontiguousarray(now.weights.T)
        plays = self.strategy.plays(now.hands, asked != 0, rolls_left)
        kept, rows = np.unique(self.numbering.after_playing(now.hands), return_inverse=True)
        ended = np.zeros((len(kept), endings), self.dtype)
        by_play = np.zeros(len(self._model.deck.plays), self.dtype)
        for play, kept_rows in enumerate(rows.reshape(-1, len(self._model.deck.plays)).T):
            chosen = plays == play
            some = np.flatnonzero(chosen.any(axis=1))
            weights = asked[some] * chosen[some]
            by_play[play] = weights.sum()
            cells = kept_rows * endings + questions.ending[some, play, None]
            ended += summed(cells, weights, ended.shape)
        return by_play, Spread(kept, ended)

    def _move(self, kept: Spread) -> Spread:
        """From endings to tokens, with the cards for each salary, by Horner's rule."""
        by_ending = np.ascontiguousarray(kept.weights.T)
        now, *fewer = (Spread(kept.hands, (part @ by_ending).T) for part in self._arrivals[::-1])
        scale = 1
        for part in fewer:
            if self._model.holds_hand:
                now = now.without_rarest(self._allowance)
                for _ in range(self._model.deck.per_salary):
                    now = self._after_draw(now)
                    scale *= sum(self._draw)
            now = added([now, part.times(scale)])
        return now.without_rarest(self._allowance)


def summed(cells: np.ndarray, weights: np.ndarray, shape: tuple[int, ...]) -> np.ndarray:
    """An array in which each weight is added to its cell. Cells are numbered as if it were flat."""
    sums = np.zeros(shape, weights.dtype)
    if weights.dtype == object:
        np.add.at(sums.reshape(-1), cells.ravel(), weights.ravel())
        return sums
    return np.bincount(cells.ravel(), weights.ravel(), sums.size).reshape(shape)
