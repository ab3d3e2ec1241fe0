"""Landings within one roll or one turn, in plain fractions, for where sympy is too heavy."""

from fractions import Fraction
from functools import lru_cache

from monolab.movement import Token, dice_outcomes, outcomes
from monolab.rules import Rules


@lru_cache(maxsize=1024)
def chance_this_turn(rules: Rules, token: Token, place: int) -> Fraction:
    """The chance that a roll of this turn ends on `place`, if no Strategy Card is played.

    A token in jail tries for doubles. For one that pays first, pass `released(rules, token)`.

    >>> round(float(chance_this_turn(Rules(), Token(0), 39)), 6)
    0.010986
    """
    chance = Fraction(0)
    for roll, thrown in dice_outcomes(rules.dice):
        for end in outcomes(rules, token, roll):
            if end.token.position == place:
                chance += thrown * end.chance
            elif end.token.doubles:
                chance += thrown * end.chance * chance_this_turn(rules, end.token, place)
    return chance


def next_landing(rules: Rules, token: Token) -> list[Fraction]:
    """The chance that one roll, with no Strategy Card, leaves the token on each place."""
    chances = [Fraction(0)] * len(rules.board.names)
    for roll, thrown in dice_outcomes(rules.dice):
        for end in outcomes(rules, token, roll):
            chances[end.token.position] += thrown * end.chance
    return chances
