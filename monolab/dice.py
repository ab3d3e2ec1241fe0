"""Two dice, and the roll that their faces make."""

from functools import lru_cache
from typing import NamedTuple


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


@lru_cache(maxsize=32)
def throws(dice: tuple[int, int]) -> tuple[tuple[int, int, Roll], ...]:
    """Every equally likely throw of dice with these sides: its two faces, and its roll.

    The second die changes fastest. Seeded games depend on that order.
    """
    first, second = (range(1, sides + 1) for sides in dice)
    return tuple((a, b, roll_of(a, b)) for a in first for b in second)
