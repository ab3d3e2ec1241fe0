"""A small grammar for the numbers and formulas that students type. The text is never run.

    answer  = sum [("in" | "out of") sum]
    sum     = product {("+" | "-") product}
    product = signed {["*" | "/"] signed}
    signed  = {"+" | "-"} atom ["C" atom] {"!" | "%"} ["^" signed]
    atom    = number | letter | "(" sum ")" | "sqrt" atom | "C" "(" sum "," sum ")"

A formula is never expanded. It is worked out at given values of its letters, in fractions where
possible, and every step is held to the limits below.
"""

import math
import operator
import re
import unicodedata
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

from monolab._checks import shown
from monolab.errors import BadValueError, TooLargeError

MAX_LENGTH = 1000
MAX_DEPTH = 20
MAX_POWER = 1000  # Also the largest n in n! and C(n, k).
MAX_BITS = 20_000  # About 6,000 digits, above or below the line.

Number = Fraction | float
_Token = str | Decimal | Fraction

_EXAMPLES = "Type a number such as 3/8, 0.375 or 37.5%, or a calculation such as 1 - (1/2)^4."
_TOO_LARGE = "That is too large to work out. Check your powers and factorials."
_SIGNS = str.maketrans("−–—‐‑×·⋅∙∗÷⁄∕[{]}≈~٫٪", "-----*****///(())==.%")
_RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹"
_COUNTING = "zero|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve"
_WORDS: dict[str, _Token] = {
    **{word: Decimal(n) for n, word in enumerate(_COUNTING.split("|"))},
    **dict.fromkeys(["c", "ncr", "comb", "binom", "binomial", "choose"], "choose"),
    **{
        "half": Fraction(1, 2),
        "x": "*",
        "of": "*",
        "over": "/",
        "to": ":",
        "percent": "%",
        "π": "pi",
    },
    **{word: word for word in ("in", "sqrt", "factorial", "pi", "e")},
}
_PADDING = re.compile(
    r"^(?:(?:about|around|roughly|approx(?:imately|\.)?|it'?s|it is|a(?= half| \d)|one(?= half))"
    r"\s*)+|(?:(?<![a-z])(?:(?:roll|throw|turn|time|way|outcome|pair|double|card|space|square|game"
    r"|step|lap|round|attempt|landing|dollar|pound|euro|student|player|point)s?|tries|try|chance"
    r"|usd|gbp|eur|per|each|on average)\b\s*)+$"
)
_PIECE = re.compile(
    r"(?P<mixed>(?P<whole>\d+)\ (?:and\ )?(?P<top>[1-9]\d*)/(?P<bottom>[1-9]\d*)(?![\d.,^!]))"
    r"|(?P<number>(?:[1-9]\d{0,2}(?:[ '’]\d{3}(?!\d))+|[.,]?\d+)(?:[.,]\d+)*\.?)"
    r"(?P<exponent>e[+-]?\d+)?|(?P<word>[^\W\d_]+)|\S"
)


@dataclass(frozen=True)
class Expression:
    """One way to read what was typed.

    >>> readings("1 - (5/6)³")[0].value({})
    Fraction(91, 216)
    """

    tokens: tuple[_Token, ...]

    def value(self, letters: Mapping[str, Fraction]) -> Number:
        """The value, given the value of each letter. It is a float once a root or π is in it."""
        try:
            return _Reader(self.tokens, letters).answer()
        except ZeroDivisionError:
            raise BadValueError("That divides by zero. Check what is below the line.") from None
        except OverflowError:
            raise TooLargeError(_TOO_LARGE) from None

    @property
    def decimal(self) -> Decimal | None:
        """The number with its digits as typed, if it is a lone decimal or percentage."""
        match self.tokens[1:] if self.tokens[0] in ("+", "-") else self.tokens:
            case (Decimal() as number,) | (Decimal() as number, "%"):
                _, digits, place = number.as_tuple()
                shift = 2 if self.tokens[-1] == "%" else 0
                return Decimal((self.tokens[0] == "-", digits, int(place) - shift))
        return None

    @property
    def has_decimals(self) -> bool:
        """Whether any number in it has a decimal point, and so may have been rounded."""
        return any(isinstance(t, Decimal) and int(t.as_tuple().exponent) < 0 for t in self.tokens)


def readings(typed: str, letters: Collection[str] = ()) -> list[Expression]:
    """The ways to read the text. There are two when, as in 1,296, a comma has two meanings."""
    if len(typed) > MAX_LENGTH:
        raise TooLargeError(f"That is too long. An answer has at most {MAX_LENGTH:,} characters.")
    text = _tidy(typed)
    if not text:
        raise BadValueError(f"There is no number in that. {_EXAMPLES}")
    first, second = (Expression(_tokens(text, letters, commas)) for commas in (True, False))
    return [first] if first == second else [first, second]


def _tidy(typed: str) -> str:
    """The text in plain signs, without "p =", "about", currency signs and units."""
    text = re.sub(f"([{_RAISED}]+)[⁄/]([₀-₉]+)", lambda m: f" {_plain(m[0])}", typed)
    text = re.sub(f"[⁺⁻]?[{_RAISED}ⁿᵏ][{_RAISED}ⁿᵏ⁺⁻]*", lambda m: f"^({m[0]})", text)
    text = _plain(re.sub("[¼-¾⅐-⅞]", r" \g<0> ", text)).translate(_SIGNS).lower()
    text = "".join(
        str(unicodedata.decimal(c, c)) for c in text if unicodedata.category(c) not in ("Sc", "Cf")
    )
    text = " ".join(text.rstrip("= ").rpartition("=")[2].split())
    text = re.sub(r"^(\d+/\d+)(?:ths?|rds?| \([\d.,]+ ?%\))$", r"\1", text)  # 1/6th, 1/6 (16.7%)
    text = re.sub(r"([.,]\d*(\d)\2)\.\.\.", lambda m: m[1] + m[2] * 12, text, count=1)
    text = text.replace("...", "").rstrip(".? ")
    for spelt, sign in ("**", "^"), ("out of", " in "), ("per cent", "%"), ("√", " sqrt "):
        text = text.replace(spelt, sign)
    return _PADDING.sub("", re.sub(r"\bchances? in\b", "in", text)).strip()


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text)


def _tokens(text: str, letters: Collection[str], thousands: bool) -> tuple[_Token, ...]:
    by_case = {letter.lower(): "$" + letter for letter in letters}
    tokens: list[_Token] = []
    in_choose = [False]  # For each open bracket: do commas in it part the n and k of C(n, k)?
    for piece in _PIECE.finditer(text):
        if piece["mixed"]:
            whole, top, bottom = (int(piece[part]) for part in ("whole", "top", "bottom"))
            if top < bottom:
                tokens.append(whole + Fraction(top, bottom))
            else:
                tokens += [_decimal(piece[0].partition("/")[0], thousands), "/", Decimal(bottom)]
        elif number := piece["number"]:
            for part in re.split("(,)", number) if in_choose[-1] else [number]:
                if part:
                    exponent = piece["exponent"] or ""
                    tokens.append(part if part == "," else _decimal(part, thousands, exponent))
        elif word := piece["word"]:
            if word in by_case or word in _WORDS:
                tokens.append(by_case.get(word) or _WORDS[word])
            elif all(letter in by_case for letter in word):
                tokens += [by_case[letter] for letter in word]
            else:
                advice = f"The formula may use {', '.join(sorted(letters))}." if letters else ""
                raise BadValueError(f"I cannot read {shown(word)}. {advice or _EXAMPLES}")
        else:
            if piece[0] == "(":
                in_choose.append(tokens[-1:] == ["choose"])
            elif piece[0] == ")" and len(in_choose) > 1:
                in_choose.pop()
            tokens.append(piece[0])
    return tuple(tokens)


def _decimal(text: str, thousands: bool, exponent: str = "") -> Decimal:
    """A number with a decimal point or comma, and perhaps its thousands marked."""
    if len(exponent) > 5:
        raise TooLargeError(_TOO_LARGE)
    if re.fullmatch(r"[1-9]\d{0,2}([ '’]\d{3})+([.,]\d*)?", text):
        text = re.sub("[ '’]", "", text)
    elif re.fullmatch(r"[1-9]\d{0,2}(,\d{3})+(\.\d*)?", text):
        if thousands or text.count(",") > 1 or "." in text:
            text = text.replace(",", "")
    elif re.fullmatch(r"[1-9]\d{0,2}(\.\d{3})+(\.\d{3}|,\d+)", text):
        text = text.replace(".", "")
    if not re.fullmatch(r"\d*[.,]?\d*", text):
        raise BadValueError(f"I cannot read {shown(text)} as one number. {_EXAMPLES}")
    return Decimal(text.replace(",", ".") + exponent)


def _bits(number: Number) -> int:
    if isinstance(number, float):
        return 0 if math.isfinite(number) else MAX_BITS + 1
    return max(number.numerator.bit_length(), number.denominator.bit_length())


def _held(number: Number) -> Number:
    if _bits(number) > MAX_BITS:
        raise TooLargeError(_TOO_LARGE)
    return number


def _power(base: Number, exponent: Number) -> Number:
    size = math.fabs(exponent)
    if size > MAX_POWER or _bits(base) * size > MAX_BITS:
        raise TooLargeError(_TOO_LARGE)
    if base < 0 and exponent != int(exponent):
        raise BadValueError("A negative number has no such root. Check the signs.")
    return _held(base**exponent)


def _count(number: Number) -> int:
    if number > MAX_POWER:
        raise TooLargeError(_TOO_LARGE)
    if number < 0 or number != int(number):
        raise BadValueError("Factorials and C(n, k) need whole numbers, 0 or more.")
    return int(number)


def _choose(n: Number, k: Number) -> Number:
    return Fraction(math.comb(_count(n), _count(k)))


def _factorial(n: Number) -> Number:
    return Fraction(math.factorial(_count(n)))


_OPERATIONS: dict[object, Callable[[Number, Number], Number]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
}


class _Reader:
    """Works out the tokens by recursive descent, a method for each line of the grammar."""

    def __init__(self, tokens: tuple[_Token, ...], letters: Mapping[str, Fraction]) -> None:
        self.rest: list[_Token] = ["", *reversed(tokens)]
        self.names: dict[object, Number] = {"pi": math.pi, "e": math.e}
        self.names |= {"$" + letter: value for letter, value in letters.items()}
        self.depth = 0
        self.last: _Token = ""

    def next(self) -> _Token:
        self.last = self.rest.pop()
        return self.last

    def take(self, *wanted: str) -> _Token | None:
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
        return BadValueError(f"I did not expect {shown(str(found))} there. {_EXAMPLES}")

    def deeper(self, part: Callable[[], Number]) -> Number:
        self.depth += 1
        if self.depth > MAX_DEPTH:
            raise TooLargeError(f"Brackets and powers may go at most {MAX_DEPTH} deep.")
        value = part()
        self.depth -= 1
        return value

    def answer(self) -> Number:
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
            implied = self.rest[-1] in ("(", "sqrt", "factorial", "choose", *self.names)
            if isinstance(self.last, str) and not isinstance(self.rest[-1], str):
                implied = True  # As in 2!4!, but two numbers side by side are a slip.
            if not sign and not implied:
                return value
            value = _held(_OPERATIONS[sign or "*"](value, self.signed()))

    def signed(self) -> Number:
        negative = False
        while sign := self.take("+", "-"):
            negative ^= sign == "-"
        value = self.atom()
        if self.rest[-1] == "choose" and self.rest[-2] != "(":
            self.next()
            value = _choose(value, self.atom())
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
        if self.take("sqrt"):
            return _power(self.deeper(self.atom), Fraction(1, 2))
        if self.take("factorial"):
            return _factorial(self.deeper(self.atom))
        choosing = self.take("choose")
        self.need("(")
        value = self.deeper(self.sum)
        if choosing:
            self.need(",")
            value = _choose(value, self.deeper(self.sum))
        self.need(")")
        return value
