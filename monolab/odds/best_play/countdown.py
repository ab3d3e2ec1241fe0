"""Best play in a game of a set length, where it matters how many rolls are left."""

from collections import deque
from functools import cached_property
from itertools import islice

import numpy as np

from monolab._display import signed
from monolab.errors import TooLargeError
from monolab.movement import Roll, Token
from monolab.odds.best_play.choices import Choices
from monolab.odds.best_play.induction import Induction, cards_counted, hands_counted
from monolab.odds.best_play.policy import BestStrategy
from monolab.odds.best_play.rewards import Goal
from monolab.odds.model.limits import size_of
from monolab.odds.model.options import Hand, Model
from monolab.odds.model.play_table import Plan
from monolab.odds.steps import Steps
from monolab.rules import Rules
from monolab.strategy import Situation

MAX_STATES_TIMES_ROLLS = 42_000_000


def check_length(model: Model) -> None:
    """Refuse a game that is too long to work backwards through."""
    size = size_of(model, cards=0) * hands_counted(model)
    if size * (model.first_rolls or 0) > MAX_STATES_TIMES_ROLLS:
        most = MAX_STATES_TIMES_ROLLS // size
        shorter = f"lower first_rolls to {most:,}, or " if most else ""
        raise TooLargeError(
            f"Best play for this game is too large to work out. Instead, {shorter}ask about an "
            "endless game: ml.Rules(hand_limit=3), with no first_rolls."
        )


class CountdownStrategy(BestStrategy, Plan):
    """It is ready once `work_backwards()` has been run through.

    The values of hands larger than `small_hand` are not kept, and are worked out again on request.
    """

    def __init__(self, choices: Choices, goal: Goal, small_hand: int = 4) -> None:
        super().__init__(choices, goal)
        self._induction = Induction(choices, choices.rewards(goal.rewards))
        self._table, self.rolls = self._induction.table, choices.model.first_rolls or 0
        self._token_shares = choices.starts_without_cards
        self._small = np.flatnonzero(self._table.sizes <= small_hand).tolist()
        self._plays: list[np.ndarray] = []
        self._small_values: list[np.ndarray] = []
        self._rows: dict[Hand, int] = {}

    def work_backwards(self) -> Steps["CountdownStrategy"]:
        for values, plays in self._induction.stages():
            self._plays.append(plays)
            self._small_values.append(values[:, self._small])
            yield len(self._plays) / self.rolls
        self._latest = self.rolls, values
        self.reward_per_roll = self._induction.at_start(values) / self.rolls
        return self

    @cached_property
    def error_bound(self) -> float:
        ties = 10 * self._induction.tie
        if not self._model.earned:
            return ties
        (last,) = deque(self._induction.stages(generous=True), maxlen=1)
        most = self._induction.at_start(last.values) / self.rolls
        return ties + max(0.0, most - self.reward_per_roll)

    def _row(self, hand: Hand) -> int:
        if hand not in self._rows:
            self._rows[hand] = self._table.row(hand)
        return self._rows[hand]

    def _stage(self, rolls_left: int) -> int:
        return min(rolls_left, self.rolls) - 1

    def _picks(self, hand: Hand, rolls_left: int | None, asked: Situation | None) -> np.ndarray:
        if rolls_left is None:
            rolls_left = self.rolls_left(asked.rolls_so_far if asked else 0)
        return self._plays[self._stage(rolls_left)][:, self._row(hand)]

    def card(self, token: Token, roll: Roll, hand: Hand, rolls_left: int) -> int:
        question = self._question[self._throws.tokens[token], self._throws.rolls[roll]]
        return self.rules.deck.plays[self._picks(hand, rolls_left, None)[question]]

    def question_numbers(self, rules: Rules) -> np.ndarray:
        self._throws.check(rules)
        return self._question

    def numbered_plays(self, hands: np.ndarray, rolls_left: int) -> np.ndarray:
        return self._plays[self._stage(rolls_left)].take(self._table.find(hands), axis=1)

    def value(self, token: Token, hand: Hand, rolls_left: int) -> float:
        """The reward that best play expects from the rolls that are left."""
        if not rolls_left:
            return 0.0
        return float(self._values(hand, rolls_left)[self._throws.tokens[self._model.ready(token)]])

    def _values(self, hand: Hand, rolls_left: int) -> np.ndarray:
        """The reward to come with this hand, by token."""
        row = self._row(hand)
        if row in self._small:
            return self._small_values[rolls_left - 1][:, self._small.index(row)]
        rolls, values = self._latest
        if rolls != rolls_left:
            ((values, _),) = islice(self._induction.stages(), rolls_left - 1, rolls_left)
            self._latest = rolls_left, values
        return values[:, row]

    def _worth(self, held: Hand, more: Hand, token: int | None, rolls_left: int | None) -> float:
        rolls_left = rolls_left or self.rolls
        for card, most in cards_counted(self.rules.deck).items():
            if self._model.earned and most < min(more.count(card), rolls_left):
                raise TooLargeError(
                    f"Best play counts at most {most} {signed(card)} cards. Give a smaller hand."
                )
        added = self._values(more, rolls_left) - self._values(held, rolls_left)
        return float(self._token_shares @ added if token is None else added[token])
