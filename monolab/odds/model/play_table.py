"""What a strategy plays, for thousands of hands at once."""

from abc import ABC, abstractmethod

import numpy as np

from monolab.movement import Roll, Token
from monolab.odds.model import hands as numbered
from monolab.odds.model.options import FULL_HAND, PLAYS, Hand, Model
from monolab.odds.model.roll_arrays import Questions, RollArrays
from monolab.rules import Rules
from monolab.strategy import Situation, Steering

_NOT_ASKED = -1


class Plan(ABC):
    """A strategy whose play depends on the rolls that are left.

    A model with `first_rolls` counts them down. Anywhere else the plan is an ordinary strategy.
    """

    @abstractmethod
    def __call__(self, asked: Situation) -> int | None: ...

    @abstractmethod
    def card(self, token: Token, roll: Roll, hand: Hand, rolls_left: int) -> int:
        """The card to play, or 0."""

    @abstractmethod
    def question_numbers(self, rules: Rules) -> np.ndarray:
        """The plan's own number for the question that each token and roll puts."""

    @abstractmethod
    def numbered_plays(self, hands: np.ndarray, rolls_left: int) -> np.ndarray:
        """The number of its play, by its own question and by hand."""


def counts_down(model: Model) -> bool:
    """Whether the model's strategy is told how many rolls are left."""
    return isinstance(model.strategy, Plan) and model.first_rolls is not None


def is_asked(model: Model) -> bool:
    """Whether the strategy must be called for every throw and hand in turn, which is slow."""
    return not isinstance(model.strategy, Steering | Plan | None)


class PlayTable:
    """The plays of a model's strategy. It treats alike the throws of each of `questions`."""

    def __init__(self, arrays: RollArrays) -> None:
        self._arrays, self._model = arrays, arrays.stepper.model
        self._known: dict[int, np.ndarray] = {}
        self._marks = self._throw_marks()
        self.questions = Questions(arrays, self._marks)

    def _throw_marks(self) -> np.ndarray:
        """Numbers for each token and roll, which differ wherever the strategy's plays might."""
        arrays, strategy = self._arrays, self._model.strategy
        if isinstance(strategy, Plan):
            ready = [arrays.tokens.index(self._model.ready(token)) for token in arrays.tokens]
            return strategy.question_numbers(self._model.rules)[ready]
        if is_asked(self._model):
            return np.arange(arrays.ending[..., 0].size, dtype=np.intp)
        # Steering plays the first of its cards that it would play if it held no other.
        alone = [[arrays.stepper.plays(t, (card,)) for card in FULL_HAND] for t in arrays.tokens]
        return np.array(alone, np.intp).transpose(0, 2, 1)

    def plays(self, hands: np.ndarray, wanted: np.ndarray, rolls_left: int) -> np.ndarray:
        """The number of each play, by question and hand. Only the `wanted` ones can be trusted."""
        strategy, questions = self._model.strategy, self.questions
        if isinstance(strategy, Plan):
            own = self._marks[questions.tokens, questions.rolls]
            return strategy.numbered_plays(hands, rolls_left)[own]
        if is_asked(self._model):
            return np.column_stack(list(map(self._column, hands.tolist(), wanted.T)))
        kinds, which = np.unique(numbered.one_of_each_kind(hands), return_inverse=True)
        return np.column_stack([self._column(hand, True) for hand in kinds.tolist()])[:, which]

    def _column(self, number: int, wanted: np.ndarray | bool) -> np.ndarray:
        """One hand's play on each question. The strategy is asked once, and only if need be."""
        arrays, questions = self._arrays, self.questions
        if number not in self._known:
            self._known[number] = np.full(len(questions), _NOT_ASKED, np.int8)
        plays, hand = self._known[number], numbered.hand_of(number)
        missing = np.flatnonzero(wanted & (plays == _NOT_ASKED))
        throws = zip(
            questions.tokens[missing].tolist(), questions.rolls[missing].tolist(), strict=True
        )
        cards = (arrays.stepper.play(arrays.tokens[t], arrays.rolls[r], hand) for t, r in throws)
        plays[missing] = list(map(PLAYS.index, cards))
        return np.maximum(plays, 0)
