"""The grammar of one value, in plain spelling. The text is never run.

    value  = signed {operator signed}
    signed = {"+" | "-"} atom [("C" | "P") atom] {"!" | "%"} ["^" signed]
    atom   = number | letter | "(" value ")" | "sqrt" atom | function "(" value {";" value} ")"

A formula is never expanded. It is worked out at given values of its letters.
"""

import inspect
import math
import operator
import re
from collections.abc import Callable, Collection
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

from monolab._checks import shown
from monolab._display import listed
from monolab.classwork.marking.arithmetic import FUNCTIONS, TOO_LARGE, Number, Point, held, power
from monolab.errors import BadValueError, TooLargeError

MAX_DEPTH = 20

GIVE_ONE = "That is more than one number. Give just one: if you are asked how many, count them."

_NUMBER = re.compile(r"(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?")
_TOKEN = re.compile(rf"{_NUMBER.pattern}|[^\W\d_]+|\S")
_LONE_NUMBER = re.compile(rf"([+-]?) ?({_NUMBER.pattern}) ?(%?)")
_CONSTANTS: dict[str, Number] = {"pi": math.pi, "e": math.e}
# From the loosest to the tightest, so that 1/6 ÷ 1/2 divides two fractions.
_OPERATORS = (
    {"in": operator.truediv},
    {"+": operator.add, "-": operator.sub},
    {"*": operator.mul, "÷": operator.truediv},
    {"/": operator.truediv},
)
# Letters that serve as signs, unless the formula needs them.
_LETTER_SIGNS = {
    "x": (r"(?:(?<=[\d)%!])|(?<=\S ))x(?= ?[\d(.]| \w)", "*"),
    "c": (r"(?<![a-z])c(?= ?[\d(])|(?<=\w )c(?= \w)", " choose "),
    "p": (r"(?<=\d) ?p ?(?=\d)", " perm "),
}
_MISPLACED = {
    "": "That stops too soon. Is something missing at the end?",
    ":": "That looks like odds or a ratio. Write a fraction, with /.",
    ",": GIVE_ONE,
    ";": GIVE_ONE,
}


@dataclass(frozen=True)
class Expression:
    """One value that was typed, worked out at each point.

    `decimal` has the digits as typed, if it is a lone number or percentage, and no calculation.
    """

    text: str
    values: list[Number]
    decimal: Decimal | None

    @property
    def has_decimals(self) -> bool:
        """Whether any number in it has decimal places, and so may have been rounded."""
        return bool(re.search(r"\.\d|\de-", self.text))

    def scaled(self, places: int) -> "Expression":
        """This with its decimal point moved to the right."""
        values: list[Number] = [Fraction(value) * Fraction(10) ** places for value in self.values]
        return Expression(self.text, values, self.decimal and self.decimal.scaleb(places))


def evaluate(text: str, points: list[Point]) -> Expression:
    """Work out plain text. A value is a float once a root or π is in it.

    >>> evaluate("1/6 ÷ 1/2 + 2p", [{"p": Fraction(1)}]).values
    [Fraction(7, 3)]
    """
    if re.search(r"\d\.?e[+-]?\d{5}", text):
        raise TooLargeError(TOO_LARGE)
    tokens = _tokens(text, points[0])
    try:
        values = [_Parser(tokens, point).whole() for point in points]
    except ZeroDivisionError:
        raise BadValueError("That divides by zero. Check what is below the line.") from None
    except OverflowError:
        raise TooLargeError(TOO_LARGE) from None
    lone = _LONE_NUMBER.fullmatch(text)
    decimal = Decimal(lone[1] + lone[2]).scaleb(-2 if lone[3] else 0) if lone else None
    return Expression(text, values, decimal)


def advice(letters: Collection[str]) -> str:
    """What can be typed."""
    if letters:
        return f"Use the letter{'s' if len(letters) > 1 else ''} {listed(sorted(letters))}."
    return "Type a number such as 3/8, 0.375 or 37.5%, or a calculation such as 1 - (1/2)^4."


def _tokens(text: str, letters: Collection[str]) -> list[str]:
    for letter, (pattern, sign) in _LETTER_SIGNS.items():
        if letter not in letters:
            text = re.sub(pattern, sign, text)
    tokens = []
    for token in _TOKEN.findall(text):
        if not token.isalpha() or token in (*letters, *FUNCTIONS, *_CONSTANTS, "in"):
            tokens.append(token)
        elif set(token) <= set(letters):
            tokens.extend(token)
        else:
            raise BadValueError(f"I cannot read {shown(token)}. {advice(letters)}")
    return tokens


class _Parser:
    """Works out the tokens by recursive descent, a method for each line of the grammar."""

    def __init__(self, tokens: list[str], point: Point) -> None:
        self.rest = ["", *reversed(tokens)]
        self.letters, self.names = point, _CONSTANTS | point
        self.depth = 0
        self.last = ""

    def next(self) -> str:
        self.last = self.rest.pop()
        return self.last

    def take(self, *wanted: str) -> str | None:
        return self.next() if self.rest[-1] in wanted else None

    def need(self, wanted: str) -> None:
        if self.take(wanted) is not None:
            return
        found = self.rest[-1]
        if {wanted, found} == {")", ""}:
            raise BadValueError("The brackets do not match. Each ( needs one ).")
        unexpected = f"I did not expect “{found[:20]}” there. {advice(self.letters)}"
        raise BadValueError(_MISPLACED.get(found, unexpected))

    def deeper(self, part: Callable[[], Number]) -> Number:
        self.depth += 1
        if self.depth > MAX_DEPTH:
            raise TooLargeError(f"Brackets and powers may go at most {MAX_DEPTH} deep.")
        value = part()
        self.depth -= 1
        return value

    def whole(self) -> Number:
        value = self.value()
        self.need("")
        return value

    def value(self, level: int = 0) -> Number:
        if level == len(_OPERATORS):
            return self.signed()
        operators, value = _OPERATORS[level], self.value(level + 1)
        while (sign := self.take(*operators)) or ("*" in operators and self.is_factor_next()):
            value = held(operators[sign or "*"](value, self.value(level + 1)))
        return value

    def is_factor_next(self) -> bool:
        """As in 2p and 2!4!. Two numbers side by side are a slip."""
        coming = self.rest[-1]
        if _NUMBER.match(coming):
            return not _NUMBER.match(self.last)
        return coming == "(" or coming in FUNCTIONS or coming in self.names

    def signed(self) -> Number:
        negative = False
        while sign := self.take("+", "-"):
            negative ^= sign == "-"
        value = self.atom()
        if self.rest[-1] in ("choose", "ncr", "perm", "npr") and self.rest[-2] != "(":
            value = FUNCTIONS[self.next()](value, self.atom())
        while mark := self.take("!", "%"):
            value = FUNCTIONS["factorial"](value) if mark == "!" else value / 100
        if self.take("^"):
            value = power(value, self.deeper(self.signed))
        return -value if negative else value

    def atom(self) -> Number:
        token = self.rest[-1]
        if _NUMBER.match(token):
            return held(Fraction(Decimal(self.next())))
        if token in self.names:
            return self.names[self.next()]
        if token == "sqrt":
            return FUNCTIONS[self.next()](self.deeper(self.atom))
        if token in FUNCTIONS:
            return self.call(self.next())
        self.need("(")
        value = self.deeper(self.value)
        self.need(")")
        return value

    def call(self, name: str) -> Number:
        self.need("(")
        arguments = [self.deeper(self.value)]
        while self.take(";"):
            arguments.append(self.deeper(self.value))
        self.need(")")
        wanted = list(inspect.signature(FUNCTIONS[name]).parameters)
        if len(arguments) != len(wanted):
            raise BadValueError(f"Write it as {name}({', '.join(wanted)}).")
        return held(FUNCTIONS[name](*arguments))
