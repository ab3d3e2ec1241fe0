"""Cutting one claim into numbers, letters, functions and signs."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

from monolab._checks import shown
from monolab._display import listed
from monolab.classwork.marking.evaluation import EXAMPLES, FUNCTIONS, TOO_LARGE, Token
from monolab.errors import BadValueError, TooLargeError

_WORDS: dict[str, Token] = {
    **{word: word for word in ("in", "pi", "e")},
    **{"of": "*", "to": ":", "π": "pi", "false": Decimal(0), "true": Decimal(1)},
}
_PIECE = re.compile(
    r"(?P<mixed>(?P<whole>\d+)\ (?:and\ )?(?P<top>[1-9]\d*)/(?P<bottom>[1-9]\d*)(?![\d.,^!]))"
    r"|(?P<number>(?:[1-9]\d{0,2}(?:[ '_]\d{3}(?!\d))+|[.,]?\d+)(?:[.,]\d+)*\.?)"
    r"(?P<exponent>e[+-]?\d+)?|(?P<word>[^\W\d_]+)|\S"
)
_STANDARD_FORM = re.compile(r"(-?[\d.,]+) ?[*x·] ?10 ?\^ ?(?:([+-]?\d+)|\(([+-]?\d+)\))")


@dataclass(frozen=True)
class Notation:
    """What the marks mean that differ from country to country."""

    thousands: str  # "," in 1,296 or "." in 1.296
    raised_dot: str  # "*" in 2·3 or "." in 3·14


NOTATIONS = tuple(Notation(thousands, dot) for dot in "*." for thousands in ",.")


def advice(letters: Collection[str]) -> str:
    """What can be typed."""
    if not letters:
        return EXAMPLES
    return f"Use the letter{'s' if len(letters) > 1 else ''} {listed(sorted(letters))}."


def tokens_of(claim: str, letters: Collection[str], notation: Notation) -> tuple[Token, ...]:
    """The tokens of a claim. A letter of the formula is marked with a $.

    >>> tokens_of("2p x 1,296", ["p"], NOTATIONS[0])
    (Decimal('2'), '$p', '*', Decimal('1296'))
    """
    text = re.sub(r"(?<![\d.,])0·(?=\d)", "0.", claim)
    if standard := _STANDARD_FORM.fullmatch(re.sub(r"(?<=\d)·(?=\d+ ?[*x])", ".", text)):
        text = f"{standard[1]}e{standard[2] or standard[3]}"
    text = re.sub(r"(?<=\d)·(?=\d)", notation.raised_dot, text).replace("·", "*")
    tokens: list[Token] = []
    in_arguments = [False]  # For each open bracket: do its commas part a function's arguments?
    for piece in _PIECE.finditer(text):
        if piece["mixed"]:
            tokens += _mixed_number(piece, notation)
        elif number := piece["number"]:
            for part in re.split("(,)", number) if in_arguments[-1] else [number]:
                if part == ",":
                    tokens.append(part)
                elif part:
                    tokens.append(_decimal(part, notation, piece["exponent"] or ""))
        elif piece["word"]:
            tokens += _word(piece, letters)
        else:
            if piece[0] == "(":
                in_arguments.append(bool(tokens) and tokens[-1] in FUNCTIONS and ";" not in text)
            elif piece[0] == ")" and len(in_arguments) > 1:
                in_arguments.pop()
            tokens.append("," if piece[0] == ";" else piece[0])
    return tuple(tokens)


def _mixed_number(piece: re.Match[str], notation: Notation) -> list[Token]:
    """2 1/2 is one number, but in 1 296/216 the space marks thousands."""
    whole, top, bottom = (int(piece[part]) for part in ("whole", "top", "bottom"))
    if top < bottom:
        return [whole + Fraction(top, bottom)]
    return [_decimal(piece[0].partition("/")[0], notation), "/", Decimal(bottom)]


def _word(piece: re.Match[str], letters: Collection[str]) -> list[Token]:
    word = piece[0]
    before, after = piece.string[: piece.start()].strip(), piece.string[piece.end() :].strip()
    between_values = re.search(r"[\w)%!]$", before) and re.match(r"[\w(.]", after)
    by_case = {letter.lower(): "$" + letter for letter in letters}
    if word in by_case:
        return [by_case[word]]
    if word == "x" and between_values:
        return ["*"]
    if word == "c" and (between_values or after.startswith("(")):
        return ["choose"]
    if word == "p" and before[-1:].isdigit() and after[:1].isdigit():
        return ["perm"]
    if word in FUNCTIONS:
        return [word]
    if word in _WORDS and not (word == "e" and letters and not after.startswith("^")):
        return [_WORDS[word]]
    if all(letter in by_case for letter in word):
        return [by_case[letter] for letter in word]
    if letters and len(word) == 1:
        raise BadValueError(f"{advice(letters)} There is no {word} in this question.")
    raise BadValueError(f"I cannot read {shown(word)}. {advice(letters)}")


def _decimal(text: str, notation: Notation, exponent: str = "") -> Decimal:
    """A number with a decimal point or comma, and perhaps its thousands marked."""
    if len(exponent) > 5:
        raise TooLargeError(TOO_LARGE)
    if grouped := re.fullmatch(r"[1-9]\d{0,2}([ '_,.])\d{3}((?:\1\d{3})*(?:(?!\1)[.,]\d*)?)", text):
        mark, rest = grouped.groups()
        if mark not in ",." or rest or (mark == notation.thousands and not exponent):
            text = text.replace(mark, "")
    if not re.fullmatch(r"\d*[.,]?\d*", text):
        raise BadValueError(f"I cannot read {shown(text)} as one number. {EXAMPLES}")
    return Decimal(text.replace(",", ".") + exponent)
