"""What the bank's questions share: dice, and how numbers are written."""

from fractions import Fraction

from monolab._display import minus
from monolab.classwork.wording import as_decimal, dollars

SIDES = (4, 6, 8, 10, 12)
MANY_SIDES = range(4, 21)
TENTHS = tuple(Fraction(n, 10) for n in range(1, 10))
TWENTIETHS = tuple(Fraction(n, 20) for n in range(1, 20))
HUNDREDTHS = tuple(Fraction(n, 100) for n in range(1, 100))


def ways_to_total(*totals: int, sides: int = 6) -> int:
    """How many throws of two dice make any of these totals."""
    return sum(max(0, sides - abs(total - sides - 1)) for total in set(totals))


def ways_to_reach(least: int, sides: int) -> int:
    """How many throws of two dice make this total or more."""
    return ways_to_total(*range(least, 2 * sides + 1), sides=sides)


def doubles_that_reach(least: int, sides: int) -> int:
    """How many of those are doubles."""
    return sum(2 * face >= least for face in range(1, sides + 1))


def chance_of(*totals: int, sides: int = 6) -> Fraction:
    """The chance that two dice make any of these totals."""
    return Fraction(ways_to_total(*totals, sides=sides), sides**2)


def two_dice(sides: int) -> str:
    return "two ordinary dice" if sides == 6 else f"two fair dice, each numbered 1 to {sides}"


def decimal(number: Fraction | float) -> str:
    return minus(as_decimal(number, 6))


def cash(amount: Fraction | int) -> str:
    """An amount in Markdown, where a bare dollar sign could open a formula."""
    return minus(f"{'-' if amount < 0 else ''}\\{dollars(abs(amount))}")
