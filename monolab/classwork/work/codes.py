"""Class codes: a student's rolls or answers as a short text to paste into a chat.

A code is a label, a version and base-32 symbols in groups of five:

    ROLLS1-<student: 6 symbols><a count for each total from 2 up><checksum: 5 symbols>
    ANS2-<student><lesson><number of results><results><predictions><checksum>

Every version keeps the label and the checksum, so a newer code is never taken for a typo.
Questions and options are known by a fingerprint of their key, so their order and wording may
change. In ANS1, an option's fingerprint is that of its wording.
"""

import base64
import itertools
import json
import re
import secrets
import unicodedata
import zlib
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from monolab._checks import one_of, shown, whole
from monolab.board.loading import MAX_SIDES
from monolab.classwork.marking.working import number_in
from monolab.classwork.work.log import Entry
from monolab.classwork.work.version1 import option_keys
from monolab.errors import BadValueError, TooLargeError

VERSIONS = {"ROLLS": 1, "ANS": 2}
MAX_LESSON = 10**6
MAX_TEXT = 500_000
MAX_CODES = 2000
MAX_ROLLS = 10**6
MAX_QUESTIONS = 40
RESULTS = ("not tried", "wrong", "right later", "right first")

_SYMBOLS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"  # Crockford's: no I, L, O or U.
_FIGURES = "0123456789./%-, e+"  # A short prediction in these is kept as typed.
_MAX_FIGURES = 15
_STUDENT, _CHECKSUM, _PRINT = 6, 5, 3  # Lengths, in symbols.
_MAX_SYMBOLS = 1000
_LOOK_ALIKES = str.maketrans(
    "OILU" + "АВЕКМНОРСТХУІЅЈ" + "ΑΒΕΖΗΙΚΜΝΟΡΤΥΧ" + "‐‑‒–—―−_×",
    "011V" + "ABEKMH0PCTXY1SJ" + "ABEZH1KMN0PTYX" + "--------X",
    "\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufeff\\",
)
_LABELS = {"R011S": "ROLLS", "ANS": "ANS"}
_START = re.compile(r"(R011S|ANS)([0-9])|(?<![0-9A-Z])(?:[0-9A-Z]{5}-){3}")  # Or a lost label.
_GROUP = re.compile(r"[-\s>]{0,12}([0-9A-Z]+)")
_CODE_LIKE = re.compile(r"(?:R011S|ANS)[0-9](?:-|[0-9A-Z]{13}|(?: [0-9A-Z]{5}){3})")
_NEXT = re.compile(r"(?m)(?:R011S|ANS)[0-9]|$")  # Where to look again after a damaged code.
_ROLLS_GO_ELSEWHERE = (
    "rolls, not answers. Paste it on the site's page “The class's dice”, or in lesson 2's box for "
    "the teacher"
)


@dataclass(frozen=True)
class Rolls:
    """One student's count of each total."""

    student: int
    counts: Counter[int]


@dataclass(frozen=True)
class Answers:
    """One student's work on one lesson. Ask about a question by its key."""

    student: int
    lesson: int
    _results: Mapping[int, int]
    _predictions: Mapping[int, tuple[str, int | None]]  # The number, and the fingerprint.
    _version: int

    def result(self, key: str) -> str:
        """One of `RESULTS`. An exercise that the code does not know was not tried."""
        return RESULTS[self._results.get(_fingerprint(key) >> 2, 0)]

    def prediction(self, key: str, options: Collection[Any] = ()) -> str | None:
        """One of the options, or a number as text, or "something else"; None if there is none."""
        if _fingerprint(key) not in self._predictions:
            return None
        number, chosen = self._predictions[_fingerprint(key)]
        chosen = _fingerprint(number) if chosen is None else chosen
        by_name = {str(option): str(option) for option in options}
        by_name |= {option.key: str(option) for option in options if hasattr(option, "key")}
        if self._version == 1:
            released = option_keys(self.lesson, key).items()
            by_name |= {text: by_name[name] for text, name in released if name in by_name}
        found = (
            option for name, option in reversed(by_name.items()) if _fingerprint(name) == chosen
        )
        return next(found, number or "something else")

    @property
    def progress(self) -> int:
        """A number that only grows as the student works, and so tells which code is newer."""
        return len(self._predictions) + sum(self._results.values())


@dataclass(frozen=True)
class Problem:
    """A code that was not counted: a "duplicate", "replaced", a "typo", "newer" or "other"."""

    line: int
    kind: str
    message: str


_Entry = TypeVar("_Entry", Rolls, Answers)


@dataclass
class Found(Generic[_Entry]):
    """The codes that count, each with the number of its line, and the ones that do not."""

    entries: list[_Entry] = field(default_factory=list)
    lines: list[int] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)


def code_for(entries: Iterable[Entry]) -> str:
    """The code for a student's work on one assignment. It holds no name and no activity."""
    carried = [e for e in entries if not e.private and e.kind not in ("name", "state")]
    packed = zlib.compress(json.dumps(carried, separators=(",", ":")).encode(), 9)
    return f"WORK3-{base64.b32encode(packed).decode().rstrip('=')}"


def new_student() -> int:
    """A random number that tells one student's codes from another's. It says nothing of them."""
    return secrets.randbelow(32**_STUDENT)


def rolls_code(rolls: Iterable[Any] | Mapping[int, int], student: int | None = None) -> str:
    """The code for some rolls: totals, pairs of dice, or a mapping from total to count.

    Give the same `student` each time, so that a later code replaces an earlier one.

    >>> code = rolls_code([7, 7, (1, 2)], student=2024)
    >>> read_rolls(f"Ada: here you go {code.lower()} thanks").entries[0].counts
    Counter({7: 2, 3: 1})
    """
    if isinstance(rolls, str | bytes) or not isinstance(rolls, Iterable):
        raise BadValueError(f"Give the rolls as a list, such as [7, 4, 11], not {shown(rolls)}.")
    counts: Counter[int] = Counter()
    number = 0
    for roll, count in rolls.items() if isinstance(rolls, Mapping) else ((r, 1) for r in rolls):
        if isinstance(roll, tuple | list) and len(roll) == 2:
            roll = sum(whole("A die", die, 1, MAX_SIDES) for die in roll)
        counts[whole("A total", roll, 2, 2 * MAX_SIDES)] += whole("A count", count)
        number += count
        if number > MAX_ROLLS:
            raise TooLargeError(f"A code holds at most {MAX_ROLLS:,} rolls.")
    if not number:
        raise BadValueError("There are no rolls yet. Roll the dice first.")
    return _code("ROLLS", student, "".join(_open(counts[t]) for t in range(2, max(+counts) + 1)))


def answers_code(
    lesson: int,
    predictions: Mapping[str, object],
    results: Mapping[str, str],
    student: int | None = None,
) -> str:
    """The code for a student's predictions and results, each by its question's key.

    A result is one of `RESULTS`. A prediction is a number, or the key of the option chosen.

    >>> code = answers_code(1, {"most": 7, "fair": "Yes"}, {"seven": "right later"}, student=5)
    >>> (work,) = read_answers(code).entries
    >>> work.prediction("most"), work.prediction("fair", ["No", "Yes"]), work.result("seven")
    ('7', 'Yes', 'right later')
    """
    check_keys(predictions)
    check_keys(results)
    marks = sorted(
        _fingerprint(key) & ~3 | mark
        for key, result in results.items()
        if (mark := RESULTS.index(one_of("A result", result, RESULTS)))
    )
    body = _open(whole("The lesson", lesson, 0, MAX_LESSON)) + _open(len(marks))
    body += "".join(_fixed(mark, _PRINT) for mark in marks)
    for key in sorted(key for key in predictions if predictions[key] is not None):
        text = str(predictions[key]).strip()
        number = _as_figures(text)
        body += _fixed(_fingerprint(key), _PRINT) + _open(2 * len(number) + (number != text))
        body += "".join(_SYMBOLS[_FIGURES.index(figure)] for figure in number)
        if number != text:
            body += _fixed(_fingerprint(text), _PRINT)
    return _code("ANS", student, body)


def check_keys(keys: Collection[str]) -> None:
    """Refuse predictions, or exercises, that one class code cannot tell apart."""
    whole("The number of predictions, or of exercises,", len(keys), 0, MAX_QUESTIONS)
    seen: dict[int, str] = {}
    for key in keys:
        if (twin := seen.setdefault(_fingerprint(key) >> 2, key)) != key:
            raise BadValueError(
                f"By chance, the keys {twin!r} and {key!r} share a fingerprint in class codes. "
                "Rename one."
            )


def read_rolls(text: str) -> Found[Rolls]:
    """The rolls codes in any text. Of one student's codes, the last to appear counts."""
    return _read(text, "ROLLS", _rolls, lambda rolls: (rolls.student, 0))


def read_answers(text: str) -> Found[Answers]:
    """The answers codes in any text. Of a student's codes for a lesson, the furthest on counts."""
    return _read(text, "ANS", _answers, lambda work: ((work.student, work.lesson), work.progress))


def _as_figures(text: str) -> str:
    """A typed number, such as "1 in 6" or "$200", in the few signs that a code holds; or ""."""
    if len(text) <= _MAX_FIGURES and set(text) <= set(_FIGURES):
        return text
    try:
        number = number_in(text)
        (value,) = number.values
        exact = not number.has_decimals and len(str(value)) <= _MAX_FIGURES
        return str(value) if exact else f"{float(value):.7g}"
    except (ValueError, OverflowError):
        return ""


def _fingerprint(text: str) -> int:
    return zlib.crc32(text.strip().casefold().encode(errors="replace")) % 32**_PRINT


def _fixed(number: int, length: int) -> str:
    return "".join(_SYMBOLS[number >> 5 * place & 31] for place in range(length))


def _open(number: int) -> str:
    """A number of any size: four bits to a symbol, and the fifth set if more follow."""
    return _SYMBOLS[number] if number < 16 else _SYMBOLS[16 | number & 15] + _open(number >> 4)


def _checksum(head: str, body: str) -> str:
    return _fixed(zlib.crc32(f"{head}{body}".encode()), _CHECKSUM)


def _code(label: str, student: int | None, body: str) -> str:
    student = new_student() if student is None else whole("student", student)
    head, body = f"{label}{VERSIONS[label]}", _fixed(student, _STUDENT) + body
    return "-".join([head, *re.findall(".{1,5}", body + _checksum(head, body))])


class _Body:
    """Reads back what `_fixed` and `_open` wrote. Past the end it raises IndexError."""

    def __init__(self, symbols: str) -> None:
        self.rest = [_SYMBOLS.index(symbol) for symbol in reversed(symbols)]

    def fixed(self, length: int) -> int:
        return sum(self.rest.pop() << 5 * place for place in range(length))

    def open(self) -> int:
        number = 0
        for shift in range(0, 20, 4):
            symbol = self.rest.pop()
            number |= (symbol & 15) << shift
            if symbol < 16:
                return number
        raise IndexError


def _rolls(body: _Body, version: int) -> Rolls:
    student = body.fixed(_STUDENT)
    counts = +Counter({total: body.open() for total in range(2, 2 * MAX_SIDES + 1) if body.rest})
    if body.rest or not 0 < counts.total() <= MAX_ROLLS:
        raise IndexError
    return Rolls(student, counts)


def _answers(body: _Body, version: int) -> Answers:
    student, lesson = body.fixed(_STUDENT), body.open()
    results = dict(divmod(body.fixed(_PRINT), 4) for _ in range(body.open()))
    predictions: dict[int, tuple[str, int | None]] = {}
    while body.rest:
        key, (length, worded) = body.fixed(_PRINT), divmod(body.open(), 2)
        number = "".join(_FIGURES[body.fixed(1)] for _ in range(length))
        predictions[key] = number, body.fixed(_PRINT) if worded else None
    return Answers(student, lesson, results, predictions, version)


def _verified(head: str, text: str) -> tuple[str | None, int]:
    """The body that starts `text` and passes its checksum, and where it ends.

    A chat may wrap a code or put spaces in it, so the checksum decides where the code stops.
    """
    symbols, end = "", 0
    while len(symbols) < _MAX_SYMBOLS and (group := _GROUP.match(text, end)):
        symbols, end = symbols + group[1], group.end()
        if symbols[-_CHECKSUM:] == _checksum(head, symbols[:-_CHECKSUM]):
            return symbols[:-_CHECKSUM], end
    return None, 0


def _scan(text: str) -> Iterator[tuple[int, str, str | None]]:
    """Each code's line, its label with its version, and its body, or None if it is damaged."""
    plain = unicodedata.normalize("NFKC", "\n".join(text.splitlines())).upper()
    plain = plain.translate(_LOOK_ALIKES)
    line, counted, at = 1, 0, 0
    for tried in itertools.count():
        if not (start := _START.search(plain, at)):
            return
        if tried == MAX_CODES:
            raise TooLargeError(f"Paste at most {MAX_CODES:,} codes at a time.")
        line += plain.count("\n", counted, start.start())
        counted, at = start.start(), start.end()
        head = _LABELS[start[1]] + start[2] if start[1] else ""
        body, end = _verified(head, plain[at : at + 2 * _MAX_SYMBOLS]) if head else (None, 0)
        if body is not None:
            yield line, head, body
            at += end
        elif not head or _CODE_LIKE.match(plain, counted):
            yield line, head, None
            at = next(_NEXT.finditer(plain, at)).start()


def _read(
    text: str,
    label: str,
    unpack: Callable[[_Body, int], _Entry],
    owner_and_age: Callable[[_Entry], tuple[object, int]],
) -> Found[_Entry]:
    if not isinstance(text, str):
        raise BadValueError(f"Give the pasted text, in quotes, not {shown(text)}.")
    if len(text) > MAX_TEXT:
        raise TooLargeError(f"Paste at most {MAX_TEXT:,} characters: only the part with codes.")
    problems = []
    first_seen: dict[str, int] = {}
    by_owner: dict[object, list[tuple[int, int, _Entry]]] = {}
    typo = "This code has a typo or is cut short. Ask for it to be copied again."
    for line, head, body in _scan(text):
        if body is None:
            problems.append(Problem(line, "typo", typo))
        elif not head.startswith(label):
            holds = "answers, not rolls" if label == "ROLLS" else _ROLLS_GO_ELSEWHERE
            problems.append(Problem(line, "other", f"This code holds {holds}."))
        elif not 1 <= int(head[-1]) <= VERSIONS[label]:
            problems.append(Problem(line, "newer", "This code is from a newer monolab. Upgrade."))
        elif body in first_seen:
            message = f"The same code as on line {first_seen[body]}."
            problems.append(Problem(line, "duplicate", message))
        else:
            try:
                entry = unpack(_Body(body), int(head[-1]))
            except IndexError:
                problems.append(Problem(line, "typo", typo))
                continue
            first_seen[body] = line
            owner, age = owner_and_age(entry)
            by_owner.setdefault(owner, []).append((age, line, entry))
    found: Found[_Entry] = Found()
    for sent in by_owner.values():
        *older, (_, line, entry) = sorted(sent, key=lambda code: code[0])
        found.entries.append(entry)
        found.lines.append(line)
        message = f"Replaced by the same student's newer code on line {line}."
        problems += [Problem(old_line, "replaced", message) for _, old_line, _ in older]
    found.problems = sorted(problems, key=lambda problem: problem.line)
    return found
