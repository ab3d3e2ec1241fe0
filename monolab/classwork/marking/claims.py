"""The values that an answer states, apart from the words around them.

"P(8) = 5/36, about 14% of rolls" makes two claims, 5/36 and 14%. Labels and units are dropped,
but never a word that changes the meaning, such as "not" or "less".
"""

import re
from collections.abc import Collection

from monolab.classwork.marking.evaluation import FUNCTIONS
from monolab.classwork.marking.tokens import advice
from monolab.errors import BadValueError

MAX_CLAIMS = 10

_SEPARATOR = re.compile(
    r"(?<![<>])=+|[;:]|[,.] (?=\D|$)|, |\b(?:or|is|equals?|so|i\.e\.?|ou|oder)(?![a-z'])"
)
_BOUND = re.compile(r"[<>≤≥≠⩽⩾]|\\[lgn]eq?\b|(?<![\w)])!=|/=")
_LEADING = re.compile(
    r"^(?:(?:about|around|roughly|approx(?:imately)?|exactly|circa|ca|environ|etwa|maybe|probably"
    r"|it'?s?|that'?s?|which|i|think|got|get|guess|say|the|my|an?|answer|ans|chance|probability"
    r"|prob|of|to|usd|gbp|eur|on|average)\b\.? ?(?![(^*/+])|± ?)+"
)
_WORD = r"[^\W\d_]+"
_UNITS = re.compile(rf"(?: (?:{_WORD}|\({_WORD}(?: {_WORD})*\.?\))|[/'-]{_WORD})+$")
_CHANGES_MEANING = re.compile(
    r"\b(?:not?|never|\w+n't|isnt|less|fewer|more|greater|bigger|smaller|higher|lower|least|most"
    r"|than|under|below|above|over|max\w*|min|minimum|wrong|false|incorrect|against|twice|doubled"
    r"|halved|plus|minus|negative|root|recurring|repeating|dozens?|hundreds?|thousands?|\w+illions?"
    r"|cents?|pence|pennies|mille|pi|nicht|pas|halves|[a-z]+ths)\b"
)
_NAMED_BRACKET = re.compile(rf"({_WORD})\(")
_LONE_DECIMAL = re.compile(r"-?\d*[.,]\d+ ?%?|-?\d+ ?%")
_EXCLAIMED = re.compile(r"(?:\d+/(?:[2-9]\d|\d{3,})|-?\d*[.,]\d+|[\d.,]+ ?%)!+")  # No factorial.
_REPEATS = 15
_NOT_A_BOUND = "Give the value itself, not a bound on it or what it is not."


def claims(text: str, letters: Collection[str]) -> list[list[str]]:
    """Each way to read plain text as a list of claims, the likeliest first.

    >>> claims("p(8) = 5/36, about 14% of rolls", [])
    [['5/36', '14%']]
    >>> claims("1/6 (5/6)", [])
    [['1/6 (5/6)'], ['1/6', '5/6']]
    """
    if _BOUND.search(_outside_brackets(text)):
        raise BadValueError(_NOT_A_BOUND)
    small = {letter.lower() for letter in letters}
    parts = _parts(text, small)
    if not parts:
        raise BadValueError(f"There is no number in that. {advice(letters)}")
    if len(parts) > MAX_CLAIMS:
        raise BadValueError(f"That states more than {MAX_CLAIMS} values. Give just the answer.")
    *earlier, last = parts
    before = [claim for part in earlier for claim in _meanings(part, small)[0]]
    return [before + meaning for meaning in _meanings(last, small)]


def _outside_brackets(text: str) -> str:
    """The text with all that is inside brackets blanked out, at the same length."""
    depth, kept = 0, []
    for character in text:
        if character == ")":
            depth = max(depth - 1, 0)
        kept.append("_" if depth else character)
        if character == "(":
            depth += 1
    return "".join(kept)


def _parts(text: str, letters: set[str]) -> list[str]:
    """What stands between the signs and words that part one value from the next, less labels."""
    parts: list[str] = []
    start = 0
    for separator in _SEPARATOR.finditer(_outside_brackets(text)):
        part = text[start : separator.start()].strip()
        names_next = separator[0] in ("=", "==", ":", "is", "equals")
        if names_next and not parts and _is_title(part, letters):
            part = ""
        elif separator[0] == ":":
            continue  # A ratio, which the grammar explains.
        parts += [part] if part and not _is_label(part, letters) else []
        start = separator.end()
    last = text[start:].strip().rstrip(" .?")
    return [*parts, last] if last and not _is_label(last, letters) else parts


def _is_title(part: str, letters: set[str]) -> bool:
    """Whether this names what comes next, as "y", "p1" and "chance of at least 1 six" do."""
    if re.fullmatch(rf"{_WORD}_\w+|[^\W\d_]\d?", part):
        return True
    phrase = re.fullmatch(rf"{_WORD}(?:[ '-]\w+)+", _LEADING.sub("a ", part))
    value = re.fullmatch(r"[\d ]+(?:in [\d ]+)?", _LEADING.sub("", part))
    asks = re.search(r"\b(?:chance|probability|prob|odds)\b", part)
    if phrase and (asks or not value) and not _is_formula(part, letters):
        return not _CHANGES_MEANING.fullmatch(part.split()[-1]) and part.split()[0] != "not"
    return _is_label(part, letters)


def _is_label(part: str, letters: set[str]) -> bool:
    """Whether this states no value: it is mere words, or is about something like P(X = 7)."""
    if part.endswith("!") and not _is_formula(part, letters):
        return False
    if re.fullmatch(r"[^\d()]*", part):
        if _CHANGES_MEANING.search(part) and not _is_formula(part, letters):
            raise BadValueError(_NOT_A_BOUND)
        return not _is_formula(part, letters)
    outside = _outside_brackets(part)
    names = [name for name in _NAMED_BRACKET.findall(outside) if name not in (*FUNCTIONS, "c", "x")]
    if not names or re.match(r"(?!1 ?- ?p)[\d(]", part):
        return False
    if all(set(name) <= letters for name in names):  # P(7) is a label, but p(2 - p) is a product.
        return bool(re.fullmatch(r"\w\([^-+*/^()]*\)", part))
    return not re.search(r"\) ?[\d.]", outside)


def _is_formula(part: str, letters: set[str]) -> bool:
    words = re.findall(_WORD, part)
    return bool(words) and all(
        word in FUNCTIONS or word in ("pi", "π", "e") or set(word) <= letters for word in words
    )


def _meanings(part: str, letters: set[str]) -> list[list[str]]:
    """A bracket at the end may be a factor or an aside, and "5 ways in 36" may be 5 or 5/36."""
    claim = _bare(part, letters)
    if recurring := _recurring(claim):
        return [[meaning] for meaning in recurring]
    if _EXCLAIMED.fullmatch(claim):
        return [[claim.rstrip("!")], [claim]]
    if counted := re.fullmatch(rf"(\d+)( {_WORD})+ (?:in|of)( the)? (\d+)", claim):
        count = _bare(claim[: counted.end(2)], letters)
        return [[f"{count} in {counted[4]}"], [count]]
    opening = _outside_brackets(claim).rfind("(")
    main, aside = claim[: max(opening, 0)], claim[opening + 1 : -1]
    if not claim.endswith(")") or not re.search(rf"(?:[\d%)] ?| {_WORD} )$", main):
        return [[claim]]
    if main.endswith(")") or main.strip() == aside:
        return [[claim]]
    both = [_bare(main, letters), _bare(aside.lstrip("= "), letters)]
    if both[1] != aside or (main.endswith(" ") and _LONE_DECIMAL.fullmatch(aside)):
        return [both]
    return [[claim], both]


def _recurring(claim: str) -> list[str]:
    """What 0.1(6) or "0.16 recurring" may be, written out. The first may also be a product."""
    if found := re.fullmatch(r"(-?\d+[.,]\d*)\((\d{1,9})\)( ?%)?", claim):
        return [found[1] + found[2] * _REPEATS + (found[3] or ""), claim]
    if found := re.fullmatch(r"(-?\d*[.,](\d{1,9}))( ?%)? ?(?:recurring|repeating|rec|r)", claim):
        periods = [found[2][-length:] for length in range(1, len(found[2]) + 1)]
        return [found[1] + period * _REPEATS + (found[3] or "") for period in periods]
    return []


def _bare(part: str, letters: set[str]) -> str:
    """A value without the words before it and the units after it."""
    claim = part.strip().rstrip(" .?")
    if not _is_formula(claim, letters):
        claim = _LEADING.sub("", claim)
    claim = claim.lstrip("± ")
    units = _UNITS.search(claim)
    if units and re.search(r"[\w)%!]$", claim[: units.start()]):
        words = re.findall(_WORD, units[0])
        worded = max(map(len, words)) > 2 and not _is_formula(words[0], letters - {"a"})
        if worded and not _CHANGES_MEANING.search(units[0]):
            claim = claim[: units.start()]
    claim = re.sub(r"^% ?([\d.,]+)$", r"\1%", claim)
    return re.sub(r"^(\d+) of (?:the |every )?(?=\d+$)", r"\1 in ", claim)
