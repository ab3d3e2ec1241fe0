"""Finding every code in a chat, whatever the chat has done to it."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from monolab._checks import shown
from monolab.classwork.grades import earlier_codes
from monolab.classwork.work import codes, symbols
from monolab.classwork.work.log import Entry
from monolab.errors import BadValueError, TooLargeError

MAX_TEXT = 1_000_000
MAX_CODES = 2000

_LONGEST_CODE = 50_000
_DECODERS = {
    codes.LABEL: codes.decode,
    "ROLLS1": earlier_codes.rolls,
    "ANS1": earlier_codes.answers,
    "ANS2": earlier_codes.answers,
    "QUIZ1": earlier_codes.quiz,
}
_LABEL = r"(W[O0]RK|R[O0][LI1]{2}S|ANS|QU[IL1]Z)([0-9IL])"
_LABELS = {"W": "WORK", "R": "ROLLS", "A": "ANS", "Q": "QUIZ"}
_LABELLED = re.compile(_LABEL + r"(?=-|\s?[0-9A-Z]{13}|(?: [0-9A-Z]{5}){3})")
_LOST_LABEL = r"(?<![0-9A-Z])(?:(?:[0-9A-Z]{5}-){3}|[0-9A-Z]{80})"
_START = re.compile(f"{_LABELLED.pattern}|{_LOST_LABEL}")
_NEXT = re.compile(rf"(?<![-0-9A-Z]){_LABEL}-|\bWORK[0-9]")
_TYPO = "This code has a typo or is cut short. Ask for it to be copied again."
_NEWER = "This code is from a newer monolab. Upgrade."


class Code(NamedTuple):
    """A code in a chat: its first and last lines, and its entries or what is wrong with it."""

    line: int
    last_line: int
    entries: Sequence[Entry] = ()
    problem: str = ""


def codes_in(text: str) -> list[Code]:
    """Every code of every kind in any text, in order."""
    if not isinstance(text, str):
        raise BadValueError(f"Give the pasted text, in quotes, not {shown(text)}.")
    if len(text) > MAX_TEXT:
        raise TooLargeError(f"Paste at most {MAX_TEXT:,} characters: only the part with codes.")
    found: list[Code] = []
    for code in _scan(symbols.plain(text)):
        if len(found) == MAX_CODES:
            raise TooLargeError(f"Paste at most {MAX_CODES:,} codes at a time.")
        found.append(code)
    return found


def _scan(text: str) -> Iterator[Code]:
    line, counted, at = 1, 0, 0
    while start := _START.search(text, at):
        line += text.count("\n", counted, start.start())
        counted, at = start.span()
        following = _NEXT.search(text, at, at + _LONGEST_CODE)
        rest = text[at : following.start() if following else at + _LONGEST_CODE]
        label = _label(start)
        try:
            entries, length = _DECODERS[label](label, rest)
        except codes.DAMAGE:
            newest = max((known for known in _DECODERS if known[:-1] == label[:-1]), default=label)
            yield Code(line, line, problem=_NEWER if label > newest else _TYPO)
            at += next(symbols.RUN.finditer(rest)).end()
        else:
            yield Code(line, line + rest.count("\n", 0, length), entries)
            at += length


def _label(start: re.Match[str]) -> str:
    """The label as it was before any look-alike got into it, or nothing if it is lost."""
    return _LABELS[start[1][0]] + start[2].translate(symbols.AS_CROCKFORD) if start[1] else ""
