"""The answer that a line of working comes to, apart from the words around it.

    working   = statement {("so" | "or" | "and" | ",") statement}
    statement = part {("=" | "is") part}
    part      = label | [hedge] value [unit] ["(" value ")"]

The answer is the last value. Nothing here knows the right one, so a refusal gives nothing away.
"""

import re
from itertools import pairwise
from typing import NamedTuple

from monolab._display import minus
from monolab.classwork.marking.arithmetic import FUNCTIONS, Point
from monolab.classwork.marking.expressions import GIVE_ONE, Expression, advice, evaluate
from monolab.classwork.marking.precision import is_rounding
from monolab.classwork.marking.spelling import plain, usual_reading
from monolab.errors import BadValueError, TooLargeError

MAX_STEPS = 20

_SO = re.compile(r"\b(?:so|therefore|hence|thus|then)\b")
_OR = re.compile(r"\b(?:or|ou|oder)\b")
_AND = re.compile(rf"[,;]|\. |\band\b|{_OR.pattern}")
_EQUALS = re.compile(r"=+|\b(?:is|are|equals?)\b")
_WORD = r"[^\W\d_]+"
# "y", "p1", "P(t)" or "the chance of a 7", which name what comes next although they can be read.
_TITLE = re.compile(r"^(?:[a-z]\d?|pi|[a-z]\([^-+*/^();]*\)|an? \d+)$|^\D*\b(?:chance|prob)")
_HEDGE = re.compile(
    r"^(?:(?:about|around|roughly|approx(?:imately)?|exactly|only|just|still|circa|ca|environ|etwa"
    r"|maybe|probably|it'?s?|that'?s?|there'?s|which|i|you|we|think|got|get|need|expect|guess|say"
    r"|the|my|an?|answer|ans|chance|probability|prob|of|to|on|average|after|usd|gbp|eur)"
    r"\b\.? ?(?![(^*/+])|\+/- )+"
)
_UNIT = re.compile(rf"(?<=[\w)%!])(?: (?:{_WORD}|\({_WORD}(?: {_WORD})*\.?\))|[/'-]{_WORD})+$")
_CHANGES_MEANING = re.compile(
    r"\b(?:not?|never|\w+n't|isnt|less|fewer|more|greater|bigger|smaller|higher|lower|least|most"
    r"|than|under|below|above|over|max\w*|min|minimum|wrong|false|incorrect|against|twice|doubled"
    r"|halved|plus|minus|negative|root|recurring|repeating|dozens?|hundreds?|thousands?|\w+illions?"
    r"|cents?|pence|pennies|mille|pi$|nicht|pas|halves|[a-z]+ths|loss|lost|worse|down)\b"
)
_NOT_A_BOUND = "Give the value itself, not a bound on it or what it is not."
# What has no one value, outside brackets, and what to say to it.
_REFUSED = {
    r"[<>≤≥≠⩽⩾]|\\[lgn]eq?\b|(?<!\d)!=|/=": _NOT_A_BOUND,
    r"[\d%] (?:to|\+/-) \.?\d|^between ": "That is a range. Which one number is asked for?",
    r"^\D*\d+ ?!+$": "Is the ! a factorial? Type just the number that you mean.",
    r"/ ?\d+ ?/ ?(\d+) ?/ ?(?!\1\b)\d": "What is divided by what? Add brackets: (1/6)/(1/2).",
}


def number_in(typed: str) -> Expression:
    """The number that a guess or a teacher's answer states, as it is usually read."""
    return final_values(plain(typed), [{}])[0]


def final_values(text: str, points: list[Point], *, in_points: bool = False) -> list[Expression]:
    """The last value in plain text, after any earlier ones that say the same.

    With `in_points`, a step may turn a share into percentage points.

    >>> [typed.text for typed in final_values("5+5+4 = 14 so p = 14/36, about 39%", [{}])]
    ['14/36', '39%']
    """
    text = usual_reading(text)
    outside = _outside_brackets(text)
    for pattern, refusal in _REFUSED.items():
        if re.search(pattern, outside):
            raise BadValueError(refusal)
    if sum(len(joint.findall(outside)) for joint in (_SO, _AND, _EQUALS)) > MAX_STEPS:
        raise TooLargeError("That has too many steps. Give just the answer.")
    passages = [found for passage in _split(text, _SO) if (found := _statements(passage, points))]
    if not passages:
        raise BadValueError(f"There is no number in that. {advice(points[0])}")
    statements = [statement for passage in passages for statement in passage]
    for statement in statements:
        _check_steps(statement.values, in_points)
    values = [value for statement in statements for value in statement.values]
    if _is_list(passages[-1], values[-1]):
        raise BadValueError(GIVE_ONE)
    return [value for value in values if _agree(value, values[-1])]


class _Statement(NamedTuple):
    """Values that are said to be equal. An equation may be a step on the way to the answer."""

    values: list[Expression]
    may_be_step: bool


def _statements(passage: str, points: list[Point]) -> list[_Statement]:
    is_choice = _OR.search(_outside_brackets(passage))
    statements = []
    for statement in _split(passage, _AND):
        parts = _split(statement, _EQUALS)
        if values := _values(parts, points):
            statements.append(_Statement(values, may_be_step=len(parts) > 1 and not is_choice))
    return statements


def _is_list(statements: list[_Statement], last: Expression) -> bool:
    """Whether these offer different answers, or list the ways to make one total."""
    others = [values[-1] for values, may_be_step in statements if not may_be_step]
    sums = [values[0] for values, _ in statements if "+" in values[0].text]
    ways = sum(_agree(total, last) for total in sums)
    return ways > 1 or not all(_agree(other, last) for other in others)


def _outside_brackets(text: str) -> str:
    """The text with all that is inside brackets blanked out, at the same length."""
    depth, outside = 0, ""
    for character in text:
        depth -= character == ")"
        outside += "_" if depth > 0 else character
        depth += character == "("
    return outside


def _split(text: str, separator: re.Pattern[str]) -> list[str]:
    """What stands between the separators that are outside brackets."""
    cuts = [0, *(n for at in separator.finditer(_outside_brackets(text)) for n in at.span()), None]
    parts = (text[start:end] for start, end in zip(cuts[::2], cuts[1::2], strict=True))
    return [stripped for part in parts if (stripped := part.strip().rstrip(" .?"))]


def _values(parts: list[str], points: list[Point]) -> list[Expression]:
    """The values of one statement, without its labels."""
    values: list[Expression] = []
    for place, part in reversed(list(enumerate(parts))):
        if values and place == 0 and _TITLE.search(part):
            continue
        try:
            values = _restated(part, points) + values
        except BadValueError:
            if not _is_label(part, names_a_value=bool(values)):
                raise
    return values


def _is_label(part: str, names_a_value: bool) -> bool:
    """Whether a part that has no value may be passed over, as "χ²" and "I think" may."""
    outside = _outside_brackets(part)
    words = re.findall(_WORD, outside) or re.findall(_WORD, part)
    if not words:
        return False
    if names_a_value:
        is_multiple = re.fullmatch(r"\d+[a-z]|[a-z]/\d+", part)  # 3k = 2j does not give k.
        return not is_multiple and not _CHANGES_MEANING.fullmatch(words[-1])
    is_words = re.fullmatch(r"[^\d(+*/^-]+(?:\(_*\))?", outside) and words[0] not in FUNCTIONS
    return bool(is_words) and not _CHANGES_MEANING.search(outside)


def _restated(part: str, points: list[Point]) -> list[Expression]:
    """A bracket at the end is a factor, unless it says the same again, as in 5/36 (0.139)."""
    opening = _outside_brackets(part).rfind("(")
    main, aside = part[:opening], part[opening + 1 : -1].lstrip("= ")
    is_set_apart = main.endswith(" ") or (main[-1:].isdigit() and not re.search("[-+*]", aside))
    if opening > 0 and part.endswith(")") and is_set_apart and main.strip() != aside:
        try:
            both = [_value(main.strip(), points), _value(aside, points)]
            if _agree(*both):
                return both
        except BadValueError:
            pass
    return [_value(part, points)]


def _value(part: str, points: list[Point]) -> Expression:
    """A value, without the hedge before it and the unit after it if it needs that to be read."""
    try:
        return evaluate(part, points)
    except BadValueError:
        bare = _HEDGE.sub("", part)
    if _CHANGES_MEANING.search(bare):
        raise BadValueError(_NOT_A_BOUND)
    unit = _UNIT.search(bare)
    words = set(re.findall(_WORD, unit[0] if unit else "")) - {"a"}
    if unit and any(len(word) > 2 for word in words) and words.isdisjoint({*FUNCTIONS, *points[0]}):
        bare = bare[: unit.start()]
    return evaluate(bare, points)


def _agree(first: Expression, second: Expression) -> bool:
    """Whether two values are the same, but for rounding."""
    return first is second or is_rounding(first, second.values) or is_rounding(second, first.values)


def _check_steps(values: list[Expression], in_points: bool) -> None:
    """Refuse a false step. One that turns a share into a percentage may be loosely written."""
    for first, second in pairwise(values):
        if not _agree(first, second) and not any(
            (in_points or "%" in share.text) and _agree(share.scaled(2), percentage)
            for share, percentage in ((first, second), (second, first))
        ):
            step = minus(f"{first.text} is not equal to {second.text}")
            raise BadValueError(f"Check your working: {step}.")
