"""Where tokens go and what the bank pays them, from the exact model of movement, as floats."""

from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

from monolab import movement
from monolab.games.classic.view import plain_odds
from monolab.movement import Token
from monolab.rules import DOUBLES_TO_JAIL, Rules, salary_due


class NextRoll(NamedTuple):
    """The chance of stopping on each deed, and the salary and tax to expect, on one roll."""

    deeds: tuple[tuple[int, float], ...]
    salary: float
    tax: float


class Traffic:
    """The flow of tokens round one board.

    - `visits`: how often a turn ends a move on each place, in the long run.
    - `pace`: the spaces that a turn covers, and `tax` the taxes that it costs.
    - `unit`: the mean price of a deed. Other sums are measured in it, so any currency will do.
    """

    def __init__(self, rules: Rules) -> None:
        self.rules, self.board = rules, rules.board
        dice, spaces = movement.dice_outcomes(rules.dice), rules.board.spaces
        doubles = float(sum(chance for roll, chance in dice if roll.doubles))
        self.rolls_per_turn = sum(doubles**run for run in range(DOUBLES_TO_JAIL))
        self.mean_roll = round(sum(roll.total * chance for roll, chance in dice))
        self.pace = self.mean_roll * self.rolls_per_turn
        self.visits = tuple(share * self.rolls_per_turn for share in plain_odds(rules))
        self.tax = sum(self.visits[space.index] * space.amount for space in spaces)
        self.salary = self.board.salary * self.pace / self.board.size
        prices = [space.price for space in spaces if space.is_deed] or [self.board.salary]
        self.all_deeds = max(1, sum(prices))
        self.unit = self.all_deeds / len(prices)
        self._next_rolls: dict[Token, NextRoll] = {}

    def next_roll(self, token: Token) -> NextRoll:
        """What this token's next roll brings, if no Strategy Card is played on it."""
        if token not in self._next_rolls:
            self._next_rolls[token] = self._work_out(token)
        return self._next_rolls[token]

    def _work_out(self, token: Token) -> NextRoll:
        deeds: dict[int, float] = defaultdict(float)
        salary = tax = 0.0
        for roll, chance_of_roll in movement.dice_outcomes(self.rules.dice):
            for end in movement.outcomes(self.rules, token, roll):
                chance, place = float(chance_of_roll) * float(end.chance), end.token.position
                salary += chance * salary_due(self.rules, place, end.salaries)
                if place != self.board.in_jail:
                    tax += chance * self.board.spaces[place].amount
                    if self.board.spaces[place].is_deed:
                        deeds[place] += chance
        return NextRoll(tuple(deeds.items()), salary, tax)


@lru_cache(maxsize=16)
def traffic(rules: Rules) -> Traffic:
    return Traffic(rules)
