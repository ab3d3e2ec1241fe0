"""Landings within one roll, in plain fractions, for where sympy is too heavy."""

from fractions import Fraction

from monolab.movement import Token, dice_outcomes, outcomes
from monolab.rules import Rules


def next_landing(rules: Rules, token: Token) -> list[Fraction]:
    """The chance that one roll, with no Strategy Card, leaves the token on each place."""
    chances = [Fraction(0)] * len(rules.board.names)
    for roll, thrown in dice_outcomes(rules.dice):
        for end in outcomes(rules, token, roll):
            chances[end.token.position] += thrown * end.chance
    return chances
