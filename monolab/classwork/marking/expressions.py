"""From what a student typed to the expressions that it may mean.

The text is brought to plain `spelling`, parted into `claims`, cut into `tokens` and then given
to `evaluation`.
"""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from itertools import combinations

from monolab.classwork.marking.claims import claims
from monolab.classwork.marking.evaluation import Number, Token, evaluate
from monolab.classwork.marking.spelling import plain
from monolab.classwork.marking.tokens import NOTATIONS, tokens_of
from monolab.errors import BadValueError, TooLargeError

MAX_LENGTH = 1000
_MOST_TOKENS_TO_BRACKET = 16


@dataclass(frozen=True)
class Expression:
    """One way to read one value that was typed.

    >>> readings("1 - (5/6)³")[0].value({})
    Fraction(91, 216)
    """

    tokens: tuple[Token, ...]

    def value(self, letters: Mapping[str, Fraction]) -> Number:
        """The value, given the value of each letter. It is a float once a root or π is in it."""
        return evaluate(self.tokens, letters)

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

    def with_brackets(self) -> Iterator["Expression"]:
        """A short expression with one more pair of brackets, in every place."""
        tokens = self.tokens
        if len(tokens) <= _MOST_TOKENS_TO_BRACKET:
            for start, end in combinations(range(len(tokens) + 1), 2):
                yield Expression((*tokens[:start], "(", *tokens[start:end], ")", *tokens[end:]))


Statement = tuple[Expression, ...]
"""One way to read a whole answer: each value that it states."""


def statements(typed: str, letters: Collection[str] = ()) -> list[Statement]:
    """The ways to read an answer, the likeliest first. In 1,296 the comma has two meanings."""
    if len(typed) > MAX_LENGTH:
        raise TooLargeError(f"That is too long. An answer has at most {MAX_LENGTH:,} characters.")
    found: list[Statement] = []
    refusals: list[BadValueError] = []
    for stated in claims(plain(typed), letters):
        for notation in NOTATIONS:
            try:
                found.append(tuple(Expression(tokens_of(c, letters, notation)) for c in stated))
            except BadValueError as refusal:
                refusals.append(refusal)
    if not found:
        raise refusals[0]
    return list({repr(statement): statement for statement in found}.values())


def readings(typed: str) -> list[Expression]:
    """The numbers that a guess may mean, the likeliest first. Each has a value."""
    usable: list[Expression] = []
    refusals: list[Exception] = []
    for statement in statements(typed):
        try:
            first, *others = (expression.value({}) for expression in statement)
        except (BadValueError, TooLargeError) as refusal:
            refusals.append(refusal)
            continue
        if all(
            abs(Fraction(other) - Fraction(first)) <= abs(Fraction(first)) / 10 for other in others
        ):
            usable.append(statement[0])
        else:
            refusals.append(BadValueError("That states different numbers. Give just one."))
    if not usable:
        raise refusals[0]
    return usable
