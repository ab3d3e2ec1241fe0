"""What the words in a tally mean. Any that are not listed here lead to a question."""

import re
from functools import lru_cache
from typing import Literal

from monolab._checks import unaccented

Kind = Literal["derived", "die", "count", "label", "people", "total", "roll", "score", "unknown"]

_DIE = r"(die|dice|d|wurfel|de|dado|dobbelsteen|cube)"
_WHICH = r"(first|second|third|1st|2nd|3rd|red|blue|green|white|black|yellow|left|right)"
_PEOPLE = r"(student|pupil|player|group|team|class|table|pair|partner)"
_KINDS: dict[Kind, str] = {
    "derived": r".*(%|\b(expect\w*|theor\w*|predict\w*|guess\w*|percent\w*|prob\w*|share|chance"
    r"|relative|rel|cumulative|cum|running|so far|proportion|fraction|diff\w*|deviation|error|mean"
    r"|average|ways|product|rank|estimate\w*|forecast\w*|ideal|combinations|possibilities|angle"
    r"|erwart\w*|attendus?|esperad\w*|verwacht|highest|lowest)\b).*|out of.*|o e|p|fx|xf|doubles?",
    "die": rf"(.* )?({_DIE} ?([1-9ab]|one|two|three)|{_WHICH} {_DIE})( [a-z]+)*|die",
    "count": r"(.* )?(counts?|freq\w*|tally|tallies|observed|occurrences)( .*)?|f|how (many|often)"
    r"|((number|no) of |how many )?times( .*)?|(number|no) of (rolls|throws)|anzahl|haufigkeit"
    r"|strichliste|effectifs?|frecuencia|aantal|antal",
    "label": rf"(.* )?(id|names?|date|time|email|timestamp|notes?|comments?|age|seat|period|section"
    rf"|year|grade|day|session|lesson|room)|({_PEOPLE}|roll|throw|trial|turn) ?(#|no|number)"
    r"|index|trial|turn|round|attempt|row|total points|unnamed 0",
    "people": _PEOPLE,
    "total": r"(.* )?(total|sum)s?( .*)?|(augen)?summe|somme|suma|soma|som|totale",
    "roll": r"(dice |your |my |\w+(st|nd|rd|th) )?(roll|throw|wurf)s?|dice|(number |value )?rolled"
    r"|(roll|throw|wurf|trial|turn|try) ?\d+|what (number )?did you (roll|get|throw)",
    "score": r"(dice )?(result|outcome|score|value)s?|x|ergebnis",  # Or else a mark in a test.
}
_SUM = r"(grand |sub ?|class )?(total|sum|all)s?( (of )?(rolls|counts?))?|((number|no) of )?rolls|n"
_STATISTIC = (
    r"(mean|average|avg|median|mode|range|minimum|maximum|variance|sd|std ?dev|stdev"
    r"|standard deviation|most common|least common|highest|lowest)( (total|roll|sum|score))?"
    r"|count|example|e g"
)
_NO_STUDENT = (
    r"\b(whole|all|every\w+|combined|overall|altogether|together|pooled|after|gesamt|alle|tous"
    r"|todos|computer|simul\w*|virtual|online|app|loaded|biased|weighted"
    r"|points|rents?|prices|prizes?|money|payouts?|marks?)\b"
    r"|^(o|class|klasse|classe|clase|klas)( results?| data)?$"
)


def _plain(cell: str) -> str:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", cell[:120])
    return " ".join(re.sub(r"\([^%]*\)|[^\w%#]|_", " ", unaccented(spaced).lower()).split())


@lru_cache(maxsize=4096)
def kind_of(heading: str) -> Kind:
    """What a heading suggests.

    >>> [kind_of(heading) for heading in ("sumOfDice", "Red die", "Freq.", "Ada")]
    ['total', 'die', 'count', 'unknown']
    """
    words = _plain(heading)
    kinds = (kind for kind, pattern in _KINDS.items() if re.fullmatch(pattern, words))
    return next(kinds, "unknown")


def could_be_a_student(heading: str) -> bool:
    """False for the whole class, another experiment or an amount, which are not to be pooled."""
    return kind_of(heading) == "unknown" and not re.search(_NO_STUDENT, _plain(heading))


def is_sum(cell: str) -> bool:
    """Whether this labels a line with the sum of those above it."""
    return bool(re.fullmatch(_SUM, _plain(cell)))


@lru_cache(maxsize=4096)
def is_summary(cell: str) -> bool:
    """Whether this labels a line that is about the others, such as their sum or their mean."""
    return is_sum(cell) or bool(re.fullmatch(_STATISTIC, _plain(cell)))
