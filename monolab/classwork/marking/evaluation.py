"""The grammar of a claim, and its value. The text is never run.

    claim   = sum ["in" sum]
    sum     = product {("+" | "-") product}
    product = signed {["*" | "/"] signed}
    signed  = {"+" | "-"} atom [("C" | "P") atom] {"!" | "%"} ["^" signed]
    atom    = number | letter | "(" sum ")" | "sqrt" atom | function "(" sum {"," sum} ")"

A formula is never expanded. It is worked out at given values of its letters, in fractions where
possible, and every step is held to the limits below.
"""

import inspect
import math
import operator
from collections.abc import Callable, Mapping
from decimal import Decimal
from fractions import Fraction

from monolab._checks import shown
from monolab.errors import BadValueError, TooLargeError

MAX_DEPTH = 20
MAX_POWER = 1000  # Also the largest n in n! and C(n, k).
MAX_BITS = 20_000  # About 6,000 digits, above or below the line.

EXAMPLES = "Type a number such as 3/8, 0.375 or 37.5%, or a calculation such as 1 - (1/2)^4."
TOO_LARGE = "That is too large to work out. Check your powers and factorials."

Number = Fraction | float
Token = str | Decimal | Fraction


def evaluate(tokens: tuple[Token, ...], letters: Mapping[str, Fraction]) -> Number:
    """The value, given the value of each letter. It is a float once a root or π is in it."""
    try:
        return _Reader(tokens, letters).claim()
    except ZeroDivisionError:
        raise BadValueError("That divides by zero. Check what is below the line.") from None
    except OverflowError:
        raise TooLargeError(TOO_LARGE) from None


def _bits(number: Number) -> int:
    if isinstance(number, float):
        return 0 if math.isfinite(number) else MAX_BITS + 1
    return max(number.numerator.bit_length(), number.denominator.bit_length())


def _held(number: Number) -> Number:
    if _bits(number) > MAX_BITS:
        raise TooLargeError(TOO_LARGE)
    return number


def _power(base: Number, exponent: Number) -> Number:
    size = math.fabs(exponent)
    if size > MAX_POWER or _bits(base) * size > MAX_BITS:
        raise TooLargeError(TOO_LARGE)
    if base < 0 and exponent != int(exponent):
        raise BadValueError("A negative number has no such root. Check the signs.")
    return _held(base**exponent)


def _count(number: Number) -> int:
    if number > MAX_POWER:
        raise TooLargeError(TOO_LARGE)
    if number < 0 or number != int(number):
        raise BadValueError("Factorials, C(n, k) and counts need whole numbers, 0 or more.")
    return int(number)


def _chance(number: Number) -> Number:
    if not 0 <= number <= 1:
        raise BadValueError(
            "The chance in that function must lie between 0 and 1. Check the order."
        )
    return number


def _choose(n: Number, k: Number) -> Number:
    return Fraction(math.comb(_count(n), _count(k)))


def _arrange(n: Number, k: Number) -> Number:
    return Fraction(math.perm(_count(n), _count(k)))


def _factorial(n: Number) -> Number:
    return Fraction(math.factorial(_count(n)))


def _logarithm(x: Number) -> Number:
    if float(x) <= 0:
        raise BadValueError("Only a number above 0 has a logarithm.")
    return math.log(x)


def _exactly(n: Number, p: Number, k: Number) -> Number:
    """The chance of exactly k successes in n tries."""
    return _choose(n, k) * _power(_chance(p), k) * _power(1 - p, max(n - k, 0))


def _at_most(n: Number, p: Number, k: Number) -> Number:
    """The chance of at most k successes in n tries, summed in whole numbers."""
    tries, most = _count(n), _count(k)
    hits, outcomes = _chance(p).as_integer_ratio()
    everything = _power(Fraction(outcomes), n)
    if most >= tries or hits == outcomes:
        return Fraction(most >= tries)
    total = ways = (outcomes - hits) ** tries
    for successes in range(most):
        ways = ways * (tries - successes) * hits // ((successes + 1) * (outcomes - hits))
        total += ways
    return total / everything


# As they are spelled in Python, R and spreadsheets, and on calculators.
FUNCTIONS: dict[object, Callable[..., Number]] = {
    **dict.fromkeys(["choose", "ncr", "comb", "combin", "binom", "binomial"], _choose),
    **dict.fromkeys(["perm", "npr", "permut"], _arrange),
    **dict.fromkeys(["factorial", "fact"], _factorial),
    **dict.fromkeys(["fraction", "rational"], lambda top, bottom: top / bottom),
    **dict.fromkeys(["pow", "power"], _power),
    "sqrt": lambda x: _power(x, Fraction(1, 2)),
    "exp": lambda x: _power(math.e, x),
    "ln": _logarithm,
    "binompdf": _exactly,
    "binomcdf": lambda n, p, k: _at_most(k=n, n=p, p=k) if p > 1 else _at_most(n, p, k),
    **dict.fromkeys(["binompmf", "dbinom"], lambda k, n, p: _exactly(n, p, k)),
    "pbinom": lambda k, n, p: _at_most(n, p, k),
    "binomdist": lambda k, n, p, cumulative: (_at_most if cumulative else _exactly)(n, p, k),
    "geometpdf": lambda p, k: _power(1 - _chance(p), k - 1) * p,
    "geometcdf": lambda p, k: 1 - _power(1 - _chance(p), k),
}
_OPERATIONS: dict[object, Callable[[Number, Number], Number]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
}


class _Reader:
    """Works out the tokens by recursive descent, a method for each line of the grammar."""

    def __init__(self, tokens: tuple[Token, ...], letters: Mapping[str, Fraction]) -> None:
        self.rest: list[Token] = ["", *reversed(tokens)]
        self.names: dict[object, Number] = {"pi": math.pi, "e": math.e}
        self.names |= {"$" + letter: value for letter, value in letters.items()}
        self.depth = 0
        self.last: Token = ""

    def next(self) -> Token:
        self.last = self.rest.pop()
        return self.last

    def take(self, *wanted: str) -> Token | None:
        return self.next() if self.rest[-1] in wanted else None

    def need(self, wanted: str) -> None:
        if self.take(wanted) is None:
            raise self.stuck(wanted)

    def stuck(self, wanted: str) -> BadValueError:
        found = self.rest[-1]
        if (wanted, found) in ((")", ""), ("", ")")):
            return BadValueError("The brackets do not match. Each ( needs one ).")
        if found == ":":
            return BadValueError("That looks like odds or a ratio. Write a fraction, with /.")
        if found == "":
            return BadValueError("That stops too soon. Is something missing at the end?")
        return BadValueError(f"I did not expect {shown(str(found))} there. {EXAMPLES}")

    def deeper(self, part: Callable[[], Number]) -> Number:
        self.depth += 1
        if self.depth > MAX_DEPTH:
            raise TooLargeError(f"Brackets and powers may go at most {MAX_DEPTH} deep.")
        value = part()
        self.depth -= 1
        return value

    def claim(self) -> Number:
        value = self.sum()
        if self.take("in"):
            value = _held(value / self.sum())
        self.need("")
        return value

    def sum(self) -> Number:
        value = self.product()
        while sign := self.take("+", "-"):
            value = _held(_OPERATIONS[sign](value, self.product()))
        return value

    def product(self) -> Number:
        value = self.signed()
        while True:
            sign = self.take("*", "/")
            coming = self.rest[-1]
            implied = coming == "(" or coming in FUNCTIONS or coming in self.names
            if isinstance(self.last, str) and not isinstance(coming, str):
                implied = True  # As in 2!4!, but two numbers side by side are a slip.
            if not sign and not implied:
                return value
            value = _held(_OPERATIONS[sign or "*"](value, self.signed()))

    def signed(self) -> Number:
        negative = False
        while sign := self.take("+", "-"):
            negative ^= sign == "-"
        value = self.atom()
        if self.rest[-1] in ("choose", "ncr", "perm", "npr") and self.rest[-2] != "(":
            value = FUNCTIONS[self.next()](value, self.atom())
        while mark := self.take("!", "%"):
            value = _factorial(value) if mark == "!" else value / 100
        if self.take("^"):
            value = _power(value, self.deeper(self.signed))
        return -value if negative else value

    def atom(self) -> Number:
        token = self.rest[-1]
        if not isinstance(token, str):
            return _held(Fraction(self.next()))
        if token in self.names:
            return self.names[self.next()]
        if token == "sqrt":
            return FUNCTIONS[self.next()](self.deeper(self.atom))
        if token in FUNCTIONS:
            return self.call(str(self.next()))
        self.need("(")
        value = self.deeper(self.sum)
        self.need(")")
        return value

    def call(self, name: str) -> Number:
        self.need("(")
        arguments = [self.deeper(self.sum)]
        while self.take(","):
            arguments.append(self.deeper(self.sum))
        self.need(")")
        wanted = list(inspect.signature(FUNCTIONS[name]).parameters)
        if len(arguments) != len(wanted):
            raise BadValueError(f"Write it as {name}({', '.join(wanted)}).")
        return _held(FUNCTIONS[name](*arguments))
