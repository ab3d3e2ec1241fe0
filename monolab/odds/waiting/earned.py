"""A wait that has no finite chain to solve, and is followed roll by roll, in floats, to a horizon.

That is so with earned cards, whose hand has no limit, and for a strategy that counts its rolls.
"""

from collections import defaultdict
from collections.abc import Collection
from typing import NoReturn

import numpy as np

from monolab.errors import TooLargeError
from monolab.movement import Token
from monolab.odds.model import limits
from monolab.odds.model.forward import Forward
from monolab.odds.model.options import GAME_ROLLS, Model
from monolab.odds.model.play_table import Plan
from monolab.odds.model.spread import Spread, added
from monolab.odds.model.stepper import stepper_for
from monolab.rules import DOUBLES_TO_JAIL


def horizon_of(model: Model) -> int:
    """The longest wait that is followed, in rolls or turns. Short laps earn hands too quickly."""
    horizon = min(GAME_ROLLS, limits.most_rolls(model)) if model.earned else GAME_ROLLS
    if not horizon:
        raise TooLargeError(f"One roll can earn too many cards here. {_instead(model)}")
    return horizon


def _instead(model: Model) -> str:
    cards = "a hand limit, as in ml.Rules(hand_limit=3), or a supply, such as supply=1"
    if isinstance(model.strategy, Plan):
        return f"For the whole wait, give both this call and ml.best_strategy {cards}."
    return f"For the whole wait, give {cards}."


class EarnedPassage(Forward):
    """The chance that a roll has ended on one of `places`, by each roll or turn."""

    def __init__(self, model: Model, origin: Token, places: Collection[int], parts: int) -> None:
        """This is one of so many `parts` of a sum, which share the error that is allowed."""
        super().__init__(model, False, stepper_for(model))
        self._parts, self._horizon = parts, model.first_rolls or 0
        self._plan = model.strategy if isinstance(model.strategy, Plan) else None
        moves = parts * self._horizon * DOUBLES_TO_JAIL * (self._horizon if self._plan else 1)
        self._allowance = limits.may_drop(model) / moves if self.drops else 0
        tokens, dealt = self.arrays.tokens, self._start()
        self._is_goal = np.isin(self.arrays.places, list(places))
        self._is_midway = np.array([model.per == "turn" and t.doubles > 0 for t in tokens])
        at_origin = np.array([token == origin for token in tokens], np.float64)
        self._waiting = {0: Spread(dealt.hands, np.outer(at_origin, dealt.weights.sum(axis=0)))}
        """Those who still wait, by the rolls that a plan has counted. Turns differ in rolls."""
        self._arrived = [0.0]

    def within(self, time: int) -> float:
        if time > self._horizon:
            self._no_end()
        while time >= len(self._arrived):
            self._take_one_unit()
        return self._arrived[time]

    def _take_one_unit(self) -> None:
        arrived, advice = self._arrived[-1], _instead(self._model)
        moving = defaultdict(list, {made: [part] for made, part in self._waiting.items()})
        resting = defaultdict(list)
        while moving:
            made = min(moving)
            now = added(moving.pop(made)).without_rarest(0)
            if not len(now.hands):
                continue
            left = self._plan.rolls_left(made) if self._plan else 1
            hands, weights = self._move(self._play(self._supplied(now), left)[1], self._allowance)
            limits.check_states(weights.size, self._model, advice)
            arrived += float(weights[self._is_goal].sum())
            missed = weights * ~self._is_goal[:, None]
            made = min(made + 1, self._plan.rolls) if self._plan else 0
            resting[made].append(Spread(hands, missed * ~self._is_midway[:, None]))
            moving[made].append(Spread(hands, missed * self._is_midway[:, None]))
        waiting = {made: added(parts) for made, parts in resting.items()}
        lost = 1 - arrived - sum(part.weights.sum() for part in waiting.values())
        limits.check_error(self._parts * abs(lost), advice)
        self._waiting = waiting
        self._arrived.append(arrived)

    def _no_end(self) -> NoReturn:
        why = "this strategy counts its rolls" if self._plan else "earned cards pile up for ever"
        raise TooLargeError(
            f"Only the first {self._horizon} {self._model.per}s of this wait are known, because "
            f"{why}: ask for within(n), up to that. {_instead(self._model)}"
        )

    ever = mean = mean_square = property(_no_end)
