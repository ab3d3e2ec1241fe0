"""What a heading suggests. It only ever narrows the ways to read a column; the cells decide."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Literal

from monolab._checks import unaccented

Kind = Literal[
    "total",  # The totals rolled, or else the sum of something.
    "result",  # The totals rolled, or else the number of each roll.
    "count",
    "number",  # A count, a total or the number of each roll.
    "die",
    "nth roll",  # One of several rolls, or one of two dice.
    "people",  # Who rolled, or else their counts.
    "label",
    "worked out",
    "unknown",
    "none",
]

_DIE = r"(die|dice|d|wurfel|de|dado|dobbelsteen|cube|number cube)"
_WHICH = r"(first|second|third|1st|2nd|3rd|red|blue|green|white|black|yellow|left|right)"
_PEOPLE = r"(student|pupil|player|group|team|class|table|pair|partner)"
_PATTERNS: dict[Kind, str] = {
    "worked out": r".*(%|\b(expect\w*|theor\w*|predict\w*|guess\w*|percent\w*|prob\w*|share|chance"
    r"|relative|rel|cumulative|cum|running|proportion|fraction|diff\w*|deviation|error|mean|average"
    r"|ways|product|rank|estimate\w*|forecast\w*|ideal|combinations|possibilities|angle"
    r"|erwart\w*|attendus?|esperad\w*|verwacht|highest|lowest)\b).*"
    r"|out of|o e|p|fx|xf|is double|doubles?",
    "die": rf"(.* )?({_DIE} ?([1-9ab]|one|two|three)|{_WHICH} {_DIE})( [a-z]+)*|{_WHICH}|die|a|b",
    "nth roll": rf"(roll|throw|trial|turn|try|r) ?\d+|({_WHICH}|\d+th) (roll|throw)",
    "count": r"(.* )?(counts?|freq\w*|tally|tallies|observed|occurrences)( .*)?|f|how (many|often)"
    r"|((number|no) of |how many )?times( .*)?|(number|no) of (rolls|throws)|anzahl|haufigkeit"
    r"|strichliste|effectifs?|frecuencia|aantal|antal",
    "label": rf"({_PEOPLE} )?(id|name|number|no)(?<!^number)(?<!^no)|(.* )?(names?|date|time|email"
    r"|timestamp|notes?|comments?|age|seat|period|section|year|grade|day|session|lesson|room)"
    r"|index|trial|turn|round|attempt|row|(roll|throw|trial|turn) ?(#|no|number)|total points"
    r"|unnamed 0",
    "people": _PEOPLE,
    "total": r"(.* )?(total|sum)s?( .*)?|(augen)?summe|somme|suma|soma|som|totale",
    "result": r"(dice )?(result|outcome|score|value|roll|throw)s?|dice|x|(number|value) rolled"
    r"|rolled|actual|what (number )?did you (roll|get|throw)",
    "number": r"n|no|nr|num|#|number|amount|qty|quantity",
}
_ADDS_UP = (
    r"(grand |sub ?|class )?(total|sum|all)s?( (of )?(rolls|counts?))?|((number|no) of )?rolls|n"
)
_DESCRIBES = (
    r"count|(mean|average|avg|median|mode|range|minimum|maximum|variance|sd|std ?dev|stdev"
    r"|standard deviation|most common|least common|highest|lowest)( (total|roll|sum|score))?"
    r"|example|e g"
)
_OF_ANOTHER_KIND = (
    r"\b(whole|all|every\w+|combined|overall|altogether|together|pooled|so far|after"
    r"|computer|simul\w*|virtual|online|app|loaded|biased|weighted"
    r"|gesamt|alle|tous|todos)\b|^o$"
    r"|^(class|klasse|classe|clase|klas)( results?| data)?$"
)
_COUNTS_SOMETHING = (
    r"^((number|no|#) of|how many) (?!spots|dots|pips|spaces|squares|steps)"
    r"|\b(twos|threes|fours|fives|sixes|sevens|eights|nines|tens|elevens|twelves|\d+ ?s)\b"
)


def _plain(cell: str) -> str:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", cell[:120])
    bare = unaccented(spaced).lower()
    return " ".join(re.sub(r"\([^%]*\)|[^\w%#]|_", " ", bare).split())


@lru_cache(maxsize=4096)
def kind_of(heading: str) -> Kind:
    """What a heading suggests.

    >>> [kind_of(heading) for heading in ("sumOfDice", "Red die", "Freq.", "Ada")]
    ['total', 'die', 'count', 'unknown']
    """
    if not heading:
        return "none"
    words = _plain(heading)
    kinds = (kind for kind, pattern in _PATTERNS.items() if re.fullmatch(pattern, words))
    return next(kinds, "unknown")


def stands_apart(heading: str) -> bool:
    """Whether these counts may include those beside them, or come from another experiment."""
    return bool(re.search(_OF_ANOTHER_KIND, _plain(heading)))


def is_amount(heading: str) -> bool:
    """Whether this heads what a total is worth, and not how often it came."""
    return bool(re.search(r"\b(points|rents?|prices|prizes?|money|payouts?)\b", _plain(heading)))


def are_alike(headings: Sequence[str]) -> bool:
    """Whether these head one thing over again, as "Wurf 1" and "Wurf 2" do."""
    return len({re.sub(r"\d+|\b\w$", "", _plain(heading)) for heading in headings}) == 1


def counts_something(heading: str) -> bool:
    """Whether this heads how often something happened, as "Number of sevens" does."""
    return bool(re.search(_COUNTS_SOMETHING, _plain(heading)))


@lru_cache(maxsize=4096)
def adds_up(cell: str) -> bool:
    """Whether this labels a line with the sum of those above it."""
    return bool(re.fullmatch(_ADDS_UP, _plain(cell)))


@lru_cache(maxsize=4096)
def is_summary(cell: str) -> bool:
    """Whether this labels a line that is about the others, such as their mean."""
    return adds_up(cell) or bool(re.fullmatch(_DESCRIBES, _plain(cell)))
