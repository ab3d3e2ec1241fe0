"""The codes of earlier releases, as entries. Their student's number is that of their record.

    ROLLS1-<student: 6 symbols><a count for each total from 2 up><checksum: 5 symbols>
    ANS2-<student><lesson><number of results><results><predictions><checksum>
    QUIZ1-<compressed JSON: quiz, student, variant, fingerprint, answers>

An ANS code held no tries, and knew questions and options by a fingerprint of their key (in ANS1,
of an option's wording). So its entries have kinds of their own, for `result_in` and `guess_in`.
"""

import re
import zlib
from collections.abc import Iterable

from monolab.classwork.marking.options import Option
from monolab.classwork.quizzes.attempts import entries_of_code
from monolab.classwork.work import symbols
from monolab.classwork.work.answers import MAX_ROLLS, ROLLS
from monolab.classwork.work.earlier_records import entry
from monolab.classwork.work.log import Entry
from monolab.classwork.work.version1 import option_keys
from monolab.classwork.work.work import Work

RESULTS = ("not tried", "wrong", "right later", "right first")

_FIGURES = "0123456789./%-, e+"
_STUDENT, _CHECKSUM, _PRINT = 6, 5, 3  # Lengths, in symbols.
_GROUP = re.compile(symbols.GAP + "{0,12}([0-9A-Z]+)")
_LONGEST = 2000
_DICE_LESSON = "2"


def rolls(label: str, text: str) -> tuple[list[Entry], int]:
    """Its time is the number of rolls, as in a record, so that the longest series counts."""
    body = _Body(label, text)
    student = str(body.fixed(_STUDENT))
    counts = {total: body.open() for total in range(2, 13) if body.rest}
    number = sum(counts.values())
    if body.rest or not 0 < number <= MAX_ROLLS:
        raise ValueError
    totals = "".join(f"{total} " * count for total, count in counts.items())
    return [entry(student, _DICE_LESSON, number, "draft", ROLLS, totals)], body.end


def answers(label: str, text: str) -> tuple[list[Entry], int]:
    """A result's time is its rank, so that the furthest is the latest."""
    body = _Body(label, text)
    whose = str(body.fixed(_STUDENT)), str(body.open())
    entries = [entry(*whose, 0, "coded", "", "")]
    for _ in range(body.open()):
        key, rank = divmod(body.fixed(_PRINT), 4)
        entries.append(entry(*whose, rank, "coded result", str(key), RESULTS[rank]))
    while body.rest:
        key, (length, is_worded) = body.fixed(_PRINT), divmod(body.open(), 2)
        number = "".join(_FIGURES[body.fixed(1)] for _ in range(length))
        chosen = body.fixed(_PRINT) if is_worded else _fingerprint(number)
        entries.append(entry(*whose, 1, "coded prediction", str(key), f"{chosen}:{number}"))
    return entries, body.end


def quiz(label: str, text: str) -> tuple[list[Entry], int]:
    content, end = symbols.unpacked(text, symbols.RFC_4648)
    return entries_of_code(content), end


def result_in(work: Work, key: str) -> str | None:
    """Which of `RESULTS` an ANS code gave an exercise, if it gave one."""
    return work.latest("coded result", str(_fingerprint(key) >> 2))


def guess_in(work: Work, key: str, options: Iterable[Option]) -> str | None:
    """The option or the number that an ANS code gave as a prediction, if it gave one."""
    coded = work.latest("coded prediction", str(_fingerprint(key)))
    if coded is None:
        return None
    chosen, _, number = coded.partition(":")
    by_name = {name: option for option in options for name in (str(option), option.key)}
    released = option_keys(int(work.assignment), key).items()
    by_name |= {wording: by_name[name] for wording, name in released if name in by_name}
    found = (option for name, option in by_name.items() if str(_fingerprint(name)) == chosen)
    return next(found, number or "something else")


def _fingerprint(text: str) -> int:
    return zlib.crc32(text.strip().casefold().encode(errors="replace")) % 32**_PRINT


class _Body:
    """The symbols that start some text, as far as their checksum. Damage raises an error."""

    def __init__(self, label: str, text: str) -> None:
        text, found, self.end = text[:_LONGEST].translate(symbols.AS_CROCKFORD), "", 0
        while group := _GROUP.match(text, self.end):
            found, self.end = found + group[1], group.end()
            body = found[:-_CHECKSUM]
            self._load(found[-_CHECKSUM:])
            if body and self.fixed(_CHECKSUM) == zlib.crc32(f"{label}{body}".encode()) % 2**25:
                self._load(body)
                return
        raise ValueError

    def _load(self, text: str) -> None:
        self.rest = [symbols.CROCKFORD.index(symbol) for symbol in reversed(text)]

    def fixed(self, length: int) -> int:
        """A number of so many symbols, the lowest first."""
        return sum(self.rest.pop() << 5 * place for place in range(length))

    def open(self) -> int:
        """A number of any size: four bits to a symbol, and the fifth set if more follow."""
        symbol = self.rest.pop()
        return symbol if symbol < 16 else symbol & 15 | self.open() << 4
