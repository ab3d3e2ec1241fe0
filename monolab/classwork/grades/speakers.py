"""Who sent each code in a chat."""

import re
from collections.abc import Sequence

from monolab.classwork.grades.scanner import Code

_ANY_CODE = re.compile(r"(?:WORK|ANS|ROLLS|QUIZ)\d\W.*|^[> ]*[-0-9A-Z]{12,}$", re.IGNORECASE)
_TIME = r"\d{1,2}:\d\d(:\d\d)?(\.\d+)?( ?[AP]M)?"
_CLUTTER = re.compile(
    rf"\d{{1,4}}[./-]\d{{1,2}}[./-]\d{{1,4}}|{_TIME}|\bFrom\b|\bto\b.*"
    r"|\(Direct Message\)|\b(Today|Yesterday)( at)?|[\[\]<>]|^\W+"
)
_HEADS_A_MESSAGE = re.compile(rf"{_TIME}|:\s*$")
_NEAR = 2  # Lines between a name and its code.


def speakers_of(codes: Sequence[Code], text: str) -> list[list[str]]:
    """For each code, the name on its line, or else the one above or below it.

    Which side that is shows at the two ends of the chat. If it does not, both are given.
    """
    lines = [line.strip()[:300] for line in text.splitlines()]
    beside = [_name_on(lines[code.line - 1]) for code in codes]
    bare = [code for code, name in zip(codes, beside, strict=True) if not name]
    above = {code.line: _near(lines, code.line - 2, -1) for code in bare}
    below = {code.line: _near(lines, code.last_line, +1) for code in bare}
    if not bare or not _first_name(below[bare[-1].line]):
        sides = [above]
    elif not _first_name(above[bare[0].line]):
        sides = [below]
    else:
        are_headed = all(any(map(_HEADS_A_MESSAGE.search, near)) for near in above.values())
        sides = [above] if are_headed else [above, below]
    names = (
        [name] if name else [_first_name(side[code.line]) for side in sides]
        for code, name in zip(codes, beside, strict=True)
    )
    return [found if any(found) else [] for found in names]


def _near(lines: Sequence[str], place: int, step: int) -> list[str]:
    """The lines next to a code on one side, short of another code."""
    near: list[str] = []
    while 0 <= place < len(lines) and len(near) < _NEAR and not _ANY_CODE.search(lines[place]):
        near += [lines[place]] if lines[place] else []
        place += step
    return near


def _first_name(lines: Sequence[str]) -> str:
    return next(filter(None, map(_name_on, lines)), "")


def _name_on(line: str) -> str:
    words = _CLUTTER.sub(" ", _ANY_CODE.sub("", line).replace(" : ", ": ")).partition(":")[0]
    return " ".join(words.split()).strip(" ,-—")[:60]
