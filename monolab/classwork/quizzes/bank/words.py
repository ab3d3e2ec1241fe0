"""What the bank's questions share: dice, and how numbers are written."""

from collections.abc import Callable
from fractions import Fraction
from itertools import product

from monolab._display import minus
from monolab.classwork.wording import as_decimal, dollars

SIDES = (4, 6, 8, 10, 12)
MANY_SIDES = range(4, 21)
TENTHS = tuple(Fraction(n, 10) for n in range(1, 10))
TWENTIETHS = tuple(Fraction(n, 20) for n in range(1, 20))
HUNDREDTHS = tuple(Fraction(n, 100) for n in range(1, 100))


def ways(event: Callable[[int, int], object], sides: int = 6) -> int:
    """How many throws of two dice are in an event."""
    return sum(bool(event(*throw)) for throw in product(range(1, sides + 1), repeat=2))


def ways_to_total(*totals: int, sides: int = 6) -> int:
    """How many throws of two dice make any of these totals."""
    return sum(max(0, sides - abs(total - sides - 1)) for total in set(totals))


def chance_of(*totals: int, sides: int = 6) -> Fraction:
    """The chance that two dice make any of these totals."""
    return Fraction(ways_to_total(*totals, sides=sides), sides**2)


def two_dice(sides: int) -> str:
    return "two ordinary dice" if sides == 6 else f"two fair dice, each numbered 1 to {sides}"


def decimal(number: Fraction | float) -> str:
    return minus(as_decimal(number, 5))


def cash(amount: Fraction | int) -> str:
    """An amount in Markdown, where a bare dollar sign could open a formula."""
    return minus(f"{'-' if amount < 0 else ''}\\{dollars(abs(amount))}")
