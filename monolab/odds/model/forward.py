"""Pushing the chance of every token and hand through the first rolls of a game.

A hand with no limit has no last state, so there is no chain to build. In floats the least likely
hands are dropped on the way, and the chance that was dropped bounds the error of every result.
docs/mathematics.md has the proof.
"""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from monolab.board.loops import has_paying_loop
from monolab.movement import Token
from monolab.odds.model import limits
from monolab.odds.model.amounts import Amounts, Term
from monolab.odds.model.hands import distinct, numbering_for
from monolab.odds.model.options import Model
from monolab.odds.model.play_table import PlayTable
from monolab.odds.model.roll_arrays import Weights, arrays_for, as_chances
from monolab.odds.model.sparse_rows import SparseRows
from monolab.odds.model.spread import Spread, added
from monolab.odds.model.stepper import SALARIES_KNOWN, Stepper
from monolab.odds.model.transitions import branches

_BEFORE_DRAWS = 0.5
"""The share of a roll's allowance that goes on hands about to draw. The rest goes at its end."""


class OneRoll(NamedTuple):
    """A roll's stages. In whole numbers, each has weights that add up to a total of its own."""

    before: Spread
    by_play: np.ndarray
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
        passes = Weights(zip(questions.ending[:, 0].tolist(), range(len(questions)), strict=True))
        self._passes = self._matrix(passes, 1, arrays.endings)
        most = max(arrays.arrivals)
        if model.earned and has_paying_loop(model.rules.board):
            most = SALARIES_KNOWN - 1  # Rolls that earn more are dropped.
        unpaid, *paid = (arrays.arrivals.get(n, Weights()) for n in range(most + 1))
        self._unpaid = self._matrix(unpaid, stepper.ends_scale, len(arrays.tokens))
        self._paid_tokens = sorted({token for weights in paid for token, _ in weights})
        self._paid = list(map(self._among_paid_tokens, paid))
        self.numbering = numbering_for(model.deck.kinds)
        kinds = Amounts.of(list(model.deck.chances.values()))
        self._draw = self._chances(list(kinds.numerators), kinds.denominator)
        self.drops = model.earned and not is_exact

    def _chances(self, weights: list[int], scale: int) -> list[Term]:
        return weights if self._is_exact else [weight / scale for weight in weights]

    def _matrix(self, weights: Weights, scale: int, height: int) -> SparseRows:
        if self._is_exact:
            return SparseRows(weights, height, object)
        return as_chances(weights, scale, height)

    def _among_paid_tokens(self, arrivals: Weights) -> SparseRows:
        """Few tokens can follow a salary, so cards are drawn for their rows alone."""
        row = {token: n for n, token in enumerate(self._paid_tokens)}
        weights = Weights({(row[token], ending): w for (token, ending), w in arrivals.items()})
        return self._matrix(weights, self.arrays.stepper.ends_scale, len(row))

    def __iter__(self) -> Iterator[OneRoll]:
        now, rolls = self._start(), self._model.first_rolls or 0
        for done, allowance in enumerate(self._allowances()):
            before = self._supplied(now)
            by_play, kept = self._play(before, rolls - done)
            now = self._move(kept, allowance)
            limits.check_states(now.weights.size, self._model)
            yield OneRoll(before, by_play, now)

    def _allowances(self) -> list[float]:
        """The chance that each roll may drop. Later rolls have more hands, so they get more."""
        shares = np.arange(1.0, (self._model.first_rolls or 0) + 1) ** 2
        return (shares / shares.sum() * (limits.may_drop(self._model) * self.drops)).tolist()

    def _start(self) -> Spread:
        weights = np.zeros((len(self.arrays.tokens), 1), self.dtype)
        weights[self.arrays.tokens.index(Token())] = 1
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
        return Spread(hands, np.outer(now.weights.sum(axis=1), shares))

    def _play(self, now: Spread, rolls_left: int) -> tuple[np.ndarray, Spread]:
        """The weight of each of `deck.plays`; and of each ending, by the hand that is kept."""
        now = now.widened(distinct(list(self.numbering.after_playing(now.hands).T)))
        asked = self._asks @ now.weights
        plays = self.strategy.plays(now.hands, asked, rolls_left)
        cards = self.numbering.values[1:]
        played = [self._taken_out(asked, plays, play) for play in range(1, len(cards) + 1)]
        ended = self._passes @ asked
        by_play = [ended.sum()]
        for card, by_ending in zip(cards, played, strict=True):
            weights = np.array(list(by_ending.values()), self.dtype).reshape(-1, len(now.hands))
            ended[list(by_ending)] += Spread(now.hands - card, weights).of(now.hands)
            by_play.append(weights.sum())
        return np.array(by_play, self.dtype), Spread(now.hands, ended)

    def _taken_out(self, asked: np.ndarray, plays: np.ndarray, play: int) -> dict[int, np.ndarray]:
        """Take from `asked` the weights that go to one play. They come by ending, and by hand."""
        chosen, endings = plays == play, self.strategy.questions.ending[:, play]
        by_ending: dict[int, Term] = defaultdict(int)
        for question in np.flatnonzero(chosen.any(axis=1)).tolist():
            weights = asked[question] * chosen[question]
            asked[question] -= weights
            by_ending[endings[question]] += weights
        return by_ending

    def _move(self, kept: Spread, allowance: float) -> Spread:
        """From endings to tokens, with the cards for each salary, by Horner's rule."""
        paid, scale = Spread.empty(len(self._paid_tokens), self.dtype), 1
        for arrivals in reversed(self._paid):
            paid = added([paid, Spread(kept.hands, arrivals @ kept.weights).times(scale)])
            if self._model.holds_hand:
                paid = paid.without_rarest(allowance * _BEFORE_DRAWS / len(self._paid))
                for _ in range(self._model.deck.per_salary):
                    paid = self._after_draw(paid)
                    scale *= sum(self._draw)
        unpaid = Spread(kept.hands, self._unpaid @ kept.weights).times(scale)
        chances = added([paid.by_hand(), unpaid.by_hand()])
        hands = chances.likely_hands(allowance * (1 - _BEFORE_DRAWS))
        weights = unpaid.of(hands)
        weights[self._paid_tokens] += paid.of(hands)
        return Spread(hands, weights)


def summed(cells: np.ndarray, weights: np.ndarray, shape: tuple[int, ...]) -> np.ndarray:
    """An array in which each weight is added to its cell. Cells are numbered as if it were flat."""
    sums = np.zeros(shape, weights.dtype)
    if weights.dtype == object:
        np.add.at(sums.reshape(-1), cells.ravel(), weights.ravel())
        return sums
    return np.bincount(cells.ravel(), weights.ravel(), sums.size).reshape(shape)
