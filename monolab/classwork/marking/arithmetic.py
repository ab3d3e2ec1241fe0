"""The functions that an answer may use. They are exact where possible, and held to limits."""

import math
from collections.abc import Callable
from fractions import Fraction

from monolab.errors import BadValueError, TooLargeError

MAX_POWER = 1000  # Also the largest n in n! and C(n, k).
MAX_BITS = 20_000  # About 6,000 digits, above or below the line.

TOO_LARGE = "That is too large to work out. Check your powers and factorials."

Number = Fraction | float
Point = dict[str, Fraction]
"""A value for each letter. Answers are read in small letters."""


def _bits(number: Number) -> int:
    if isinstance(number, float):
        return 0 if math.isfinite(number) else MAX_BITS + 1
    return max(number.numerator.bit_length(), number.denominator.bit_length())


def held(number: Number) -> Number:
    """The number, if it is within the limit."""
    if _bits(number) > MAX_BITS:
        raise TooLargeError(TOO_LARGE)
    return number


def power(base: Number, exponent: Number) -> Number:
    size = math.fabs(exponent)
    if size > MAX_POWER or _bits(base) * size > MAX_BITS:
        raise TooLargeError(TOO_LARGE)
    if base < 0 and exponent != int(exponent):
        raise BadValueError("A negative number has no such root. Check the signs.")
    return held(base**exponent)


def _count(number: Number) -> int:
    if number > MAX_POWER:
        raise TooLargeError(TOO_LARGE)
    if number < 0 or number != int(number):
        raise BadValueError("Factorials, C(n, k) and counts need whole numbers, 0 or more.")
    return int(number)


def _chance(number: Number) -> Number:
    if not 0 <= number <= 1:
        raise BadValueError("A chance lies between 0 and 1. Check the order in the brackets.")
    return number


def _choose(n: Number, k: Number) -> Number:
    return Fraction(math.comb(_count(n), _count(k)))


def _logarithm(x: Number) -> Number:
    if float(x) <= 0:
        raise BadValueError("Only a number above 0 has a logarithm.")
    return math.log(x)


def _exactly(n: Number, p: Number, k: Number) -> Number:
    """The chance of exactly k successes in n tries."""
    return _choose(n, k) * power(_chance(p), k) * power(1 - p, max(n - k, 0))


def _at_most(n: Number, p: Number, k: Number) -> Number:
    """The chance of at most k successes in n tries, summed in whole numbers."""
    tries, most = _count(n), _count(k)
    hits, outcomes = _chance(p).as_integer_ratio()
    everything = power(Fraction(outcomes), n)
    if most >= tries or hits == outcomes:
        return Fraction(most >= tries)
    total = ways = (outcomes - hits) ** tries
    for successes in range(most):
        ways = ways * (tries - successes) * hits // ((successes + 1) * (outcomes - hits))
        total += ways
    return total / everything


# As they are spelled in Python, R and spreadsheets, and on calculators.
FUNCTIONS: dict[str, Callable[..., Number]] = {
    **dict.fromkeys(["choose", "ncr", "comb", "combin", "binom", "binomial"], _choose),
    **dict.fromkeys(
        ["perm", "npr", "permut"], lambda n, k: Fraction(math.perm(_count(n), _count(k)))
    ),
    **dict.fromkeys(["factorial", "fact"], lambda n: Fraction(math.factorial(_count(n)))),
    **dict.fromkeys(["fraction", "rational"], lambda top, bottom: top / bottom),
    **dict.fromkeys(["pow", "power"], power),
    "sqrt": lambda x: power(x, Fraction(1, 2)),
    "exp": lambda x: power(math.e, x),
    "ln": _logarithm,
    "binompdf": _exactly,
    "binomcdf": lambda n, p, k: _at_most(k=n, n=p, p=k) if p > 1 else _at_most(n, p, k),
    **dict.fromkeys(["binompmf", "dbinom"], lambda k, n, p: _exactly(n, p, k)),
    "pbinom": lambda k, n, p: _at_most(n, p, k),
    "binomdist": lambda k, n, p, cumulative: (_at_most if cumulative else _exactly)(n, p, k),
    "geometpdf": lambda p, k: power(1 - _chance(p), k - 1) * p,
    "geometcdf": lambda p, k: 1 - power(1 - _chance(p), k),
}
