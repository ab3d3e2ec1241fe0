"""What a strategy plays, for thousands of hands at once."""

from abc import ABC, abstractmethod
from functools import cached_property

import numpy as np

from monolab.movement import Roll, Token
from monolab.odds.model.asking import Answers
from monolab.odds.model.hands import numbering_for
from monolab.odds.model.options import Hand, Model
from monolab.odds.model.roll_arrays import Questions, RollArrays
from monolab.rules import Rules
from monolab.strategy import Situation, Steering


class Plan(ABC):
    """A strategy whose play depends on the rolls that are left.

    A model with `first_rolls` counts them down. A game or a wait has no known end, so there the
    plan counts down its own `rolls`.
    """

    rolls: int

    def rolls_left(self, made: int) -> int:
        """A game that outlasts the plan has no end in sight, so all its rolls are to come again."""
        return self.rolls - made if made < self.rolls else self.rolls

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
        self._numbering = numbering_for(self._model.deck.kinds)
        self._marks = self._throw_marks()
        self.questions = Questions(arrays, self._marks, self._ever_made())

    def _throw_marks(self) -> np.ndarray:
        """Numbers for each token and roll, which differ wherever the strategy's plays might."""
        arrays, strategy = self._arrays, self._model.strategy
        if isinstance(strategy, Plan):
            ready = [arrays.tokens.index(self._model.ready(token)) for token in arrays.tokens]
            return strategy.question_numbers(self._model.rules)[ready]
        if is_asked(self._model):
            return np.arange(arrays.ending[..., 0].size, dtype=np.intp)
        # Steering plays the first of its cards that it would play if it held no other.
        kinds = self._model.deck.kinds
        alone = [[arrays.stepper.plays(t, (card,)) for card in kinds] for t in arrays.tokens]
        return np.array(alone, np.intp).transpose(0, 2, 1)

    def _ever_made(self) -> np.ndarray | bool:
        """Which plays the strategy might make on each token and roll."""
        if isinstance(self._model.strategy, Steering | None):
            return np.insert(self._marks != 0, 0, True, axis=2)
        return True

    def plays(self, hands: np.ndarray, weights: np.ndarray, rolls_left: int) -> np.ndarray:
        """The number of each play, by question and hand. Trust only those that have `weights`."""
        strategy, questions = self._model.strategy, self.questions
        if isinstance(strategy, Plan):
            own = self._marks[questions.tokens, questions.rolls]
            return strategy.numbered_plays(hands, rolls_left)[own]
        if is_asked(self._model):
            wanted = np.ascontiguousarray((weights != 0).T)
            return np.column_stack(list(map(self._answers.plays, hands.tolist(), wanted)))
        return np.ascontiguousarray(self._by_kinds_held[:, self._numbering.kinds_held(hands)])

    @cached_property
    def _throws(self) -> list[tuple[Token, Roll]]:
        """A throw that puts each question."""
        pairs = zip(self.questions.tokens.tolist(), self.questions.rolls.tolist(), strict=True)
        return [(self._arrays.tokens[token], self._arrays.rolls[roll]) for token, roll in pairs]

    @cached_property
    def _answers(self) -> Answers:
        assert self._model.strategy is not None
        return Answers(self._arrays.stepper, self._model.strategy, self._throws)

    @cached_property
    def _by_kinds_held(self) -> np.ndarray:
        """The play of one of our own strategies, by question and by the kinds of card held."""
        alone = self._marks[self.questions.tokens, self.questions.rolls]
        is_held = self._numbering.counts_of(self._numbering.unlike) > 0
        would_play = (alone[:, None] != 0) & is_held
        return np.where(would_play.any(axis=2), would_play.argmax(axis=2) + 1, 0).astype(np.int8)
