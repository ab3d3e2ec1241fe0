"""A model of the first rolls that is solved a roll at a time, and the totals over its rolls."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property

import numpy as np

from monolab.errors import BadValueError
from monolab.odds.model import limits
from monolab.odds.model.amounts import Amounts, Term
from monolab.odds.model.forward import Forward, OneRoll, summed
from monolab.odds.model.options import Model, ModelState
from monolab.odds.model.play_table import counts_down, is_asked
from monolab.odds.model.spread import Spread, added
from monolab.odds.model.stepper import Play, Stepper, stepper_for
from monolab.odds.steps import Steps
from monolab.rules import cards_drawn

_ROUNDING = 1e-12
"""The most that rounding adds to an error in one roll. No sum is of numbers of opposite signs."""


class RollByRoll:
    """A model that is solved once `rolls()` has been run through.

    `landed[n]` shares out the places where roll n + 1 ends, and `hand_sizes[n]` is the mean number
    of cards held before it. Both are floats. No odds are off by more than `error_bound`.
    """

    knows_whole_hands = False

    def __init__(self, model: Model, is_exact: bool, stepper: Stepper | None = None) -> None:
        self.model, self.is_exact = model, is_exact
        self.stepper = stepper or stepper_for(model)
        self._forward = Forward(model, is_exact, self.stepper)
        self._arrays, self._numbering = self._forward.arrays, self._forward.numbering
        self.landed: list[list[float]] = []
        self.hand_sizes: list[float] = []
        self.error_bound = 0.0

    def rolls(self) -> Steps[None]:
        """Add up the starts, plays, ends and draws of the rolls, one roll at each step."""
        dtype, count = self._forward.dtype, self.model.first_rolls or 0
        self._started = Spread.empty(len(self._arrays.tokens), dtype)
        self._by_play: Term = 0
        self._ended: Term = 0
        self._drawn: Term = 0
        for roll, old, new in self._weighted():
            before, by_play, after = roll
            ended = after.weights.sum(axis=1)
            seen = before if is_asked(self.model) else before.by_kinds_held(self._numbering)
            total, started = ended.sum(), seen.weights.sum()
            held, played = before.cards_held(self._numbering), by_play[1:].sum()
            self.hand_sizes.append(float(held / started))
            self.landed.append(self._amounts(self._by_place(ended), total).floats())
            kept = held * self._ratio(total, started)
            kept -= played * self._ratio(total, by_play.sum())
            drawn = after.cards_held(self._numbering) - kept
            self._started = added([self._started.times(old), seen.times(new)])
            self._by_play = self._by_play * old + by_play * new
            self._ended = self._ended * old + ended * new
            self._drawn = self._drawn * old + drawn * new
            yield len(self.landed) / count
        if self._forward.drops:
            self.error_bound = float(abs(1 - total)) + _ROUNDING * count
            limits.check_error(self.error_bound)

    def _ratio(self, total: Term, earlier: Term) -> Term:
        return total // earlier if self.is_exact else total / earlier

    def _weighted(self) -> Iterator[tuple[OneRoll, Term, Term]]:
        """Each roll, with factors for the sums so far and for itself that make all count the same.

        In whole numbers, each roll multiplies the total weight by a constant. In floats, what has
        been dropped is shared out among the rest.
        """
        last = None
        for roll in self._forward:
            total = roll.after.weights.sum()
            yield (roll, total // (last or total), 1) if self.is_exact else (roll, 1, 1 / total)
            last = total

    def _by_place(self, by_token: np.ndarray) -> list[Term]:
        places = len(self.model.rules.board.names)
        return summed(self._arrays.places, by_token, (places,)).tolist()

    def _amounts(self, numerators: list[Term], total: Term) -> Amounts:
        if self.is_exact:
            return Amounts(numerators, total)
        return Amounts(list(map(float, numerators)), float(total), self.error_bound)

    def landings(self) -> Amounts:
        """The share of rolls that end on each place."""
        return self._amounts(self._by_place(self._ended), self._ended.sum())

    def rolls_per_turn(self) -> Amounts:
        turns = self._ended[[not token.doubles for token in self._arrays.tokens]].sum()
        if not turns:
            raise BadValueError("No turn ends within so few rolls. Raise first_rolls.")
        return self._amounts([self._ended.sum()], turns)

    def card_rates(self) -> tuple[Amounts, Amounts]:
        """Strategy Cards played per roll, and earned per roll, in the order of `deck.kinds`."""
        drawn, total = self._drawn, self._ended.sum()
        if not self.model.holds_hand:
            drawn = cards_drawn(self.model.rules, 0, 1) * self._salaries()
            total = self.plays_total * self.stepper.ends_scale
        kinds = Amounts.of(list(self.model.deck.chances.values()))
        earned = [drawn * weight for weight in kinds.numerators]
        return (
            self._amounts(self._by_play[1:].tolist(), self._by_play.sum()),
            self._amounts(earned, total * kinds.denominator),
        )

    def _salaries(self) -> Term:
        return sum(
            share * weight * salaries
            for (token, _, roll, card), share in self.plays(with_hands=False).items()
            for _, salaries, weight in self.stepper.ends(token, roll, card)
        )

    @cached_property
    def _played(self) -> np.ndarray:
        """The weight of each play, by the kinds of card held, the token and the roll."""
        if not counts_down(self.model):  # Then all the rolls can be taken together.
            return self._plays_from(self._started, rolls_left=1)
        played: Term = 0
        for done, (roll, old, new) in enumerate(self._weighted()):
            rolls_left = len(self.landed) - done
            played = played * old + self._plays_from(roll.before, rolls_left) * new
        return played

    def _plays_from(self, start: Spread, rolls_left: int) -> np.ndarray:
        arrays, strategy = self._arrays, self._forward.strategy
        questions = strategy.questions
        plays = strategy.plays(start.hands, start.weights[questions.tokens], rolls_left)
        kinds = self._numbering.kinds_held(start.hands)
        shape = len(self._numbering.unlike), len(arrays.tokens), len(self.model.deck.plays)
        firsts = np.ravel_multi_index((kinds, np.arange(shape[1])[:, None], 0), shape)
        by_roll = [
            summed(firsts + plays[asked], start.weights, shape) * ways
            for asked, ways in zip(questions.of_throw.T, arrays.ways, strict=True)
        ]
        return np.stack(by_roll, axis=2)

    @cached_property
    def plays_total(self) -> Term:
        return self._played.sum() if self.is_exact else float(self._played.sum())

    def plays(self, with_hands: bool) -> dict[Play, Term]:
        """How often each play is made, out of `plays_total`. A hand has one of each kind held."""
        arrays, hands = (
            self._arrays,
            list(map(self._numbering.hand_of, self._numbering.unlike.tolist())),
        )
        played = self._played if with_hands else self._played.sum(axis=0, keepdims=True)
        cells = played.nonzero()
        return {
            Play(
                arrays.tokens[token], hands[kinds], arrays.rolls[roll], self.model.deck.plays[play]
            ): share
            for kinds, token, roll, play, share in zip(*cells, played[cells].tolist(), strict=True)
        }

    def starts(self, with_hands: bool) -> dict[ModelState, Term]:
        """The weight of each state in which rolls start."""
        starts: dict[ModelState, Term] = defaultdict(int)
        for play, share in self.plays(with_hands).items():
            starts[ModelState(*play.token, play.hand)] += share
        return starts
