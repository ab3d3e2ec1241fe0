"""Two dice, and the roll that their faces make."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from monolab._checks import shown, whole
from monolab.errors import BadValueError, TooLargeError

MAX_SIDES = 100
"""The most faces that a die has, and the highest number on one."""
_SPELT_OUT = 6

Die = int | tuple[int, ...]
"""A die's equally likely faces, in order; or, if they are 1, 2, 3 and so on, how many there are."""
Dice = tuple[Die, Die]
GivenDice = Sequence[int | Sequence[int]]


class Roll(NamedTuple):
    """A total, and whether it counts as doubles."""

    total: int
    doubles: bool


def roll_of(first: int, second: int) -> Roll:
    """The natural roll that two faces make.

    >>> roll_of(3, 3)
    Roll(total=6, doubles=True)
    """
    return Roll(first + second, first == second)


def checked_dice(dice: object) -> Dice:
    """An argument that must be two dice. Dice with the same faces come out equal.

    >>> checked_dice([[3, 1, 2], [2, 0, 2]])
    (3, (0, 2, 2))
    """
    if not isinstance(dice, tuple | list) or len(dice) != 2:
        raise BadValueError(
            "dice must be two dice, each given by its number of sides, as [6, 6], or by its faces, "
            f"as [[1, 2, 3], [0, 2, 2]], not {shown(dice)}."
        )
    return checked_die(dice[0]), checked_die(dice[1])


def checked_die(die: object) -> Die:
    if not isinstance(die, tuple | list | range):
        return whole("The number of sides of a die", die, 1, MAX_SIDES)
    if not die:
        raise BadValueError("A die needs at least one face.")
    if die[MAX_SIDES:]:
        raise TooLargeError(f"A die has at most {MAX_SIDES} faces.")
    shows = tuple(sorted(whole("A die's face", face, 0, MAX_SIDES) for face in die))
    return len(shows) if shows == faces(len(shows)) else shows


def faces(die: Die) -> tuple[int, ...]:
    """What each side of a die shows, the lowest first."""
    return tuple(range(1, die + 1)) if isinstance(die, int) else die


def mean_total(dice: Dice) -> Fraction:
    first, second = (Fraction(sum(shows), len(shows)) for shows in map(faces, dice))
    return first + second


def highest_total(dice: Dice) -> int:
    return sum(faces(die)[-1] for die in dice)


def in_runs(shows: Sequence[int], through: str) -> list[str]:
    """A word for each face, but one for a long run of them, with `through` between its ends."""
    words = []
    for _, pairs in groupby(enumerate(shows), lambda pair: pair[1] - pair[0]):
        run = [str(face) for _, face in pairs]
        words += [run[0] + through + run[-1]] if len(run) > _SPELT_OUT else run
    return words


def described(dice: Dice) -> str:
    """What follows "dice of" in a sentence.

    >>> described((4, 8)), described(((0, 2, 2), 8))
    ('4 and 8 sides', 'faces (0, 2, 2) and (1 to 8)')
    """
    if all(isinstance(die, int) for die in dice):
        return f"{dice[0]} and {dice[1]} sides"
    first, second = (", ".join(in_runs(faces(die), " to ")) for die in dice)
    return f"faces ({first}) and ({second})"


@lru_cache(maxsize=32)
def throws(dice: Dice) -> tuple[tuple[int, int, Roll], ...]:
    """Every equally likely throw of these dice: its two faces, and its roll.

    The second die changes fastest. Seeded games depend on that order.
    """
    first, second = map(faces, dice)
    return tuple((a, b, roll_of(a, b)) for a in first for b in second)


def total_odds(dice: Dice) -> dict[int, Fraction]:
    """The chance of each total, from the lowest to the highest."""
    ways = Counter(roll.total for _, _, roll in throws(dice))
    return {total: Fraction(ways[total], ways.total()) for total in sorted(ways)}
