"""One student's attempt at a quiz, as their record and their class code hold it.

Both hold what was typed and no marks. A code is `QUIZ1-` and then, in base 32, the compressed
JSON list [quiz, student, variant, fingerprint, answers], whose compression has a checksum.
"""

import base64
import json
import re
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from monolab._toml import Table
from monolab.classwork.marking.questions import MAX_WRITTEN
from monolab.classwork.quizzes.names import variant_of
from monolab.classwork.quizzes.plan import MAX_QUESTIONS, QuizPlan
from monolab.classwork.work.record import Record
from monolab.errors import BadFileError

VERSION = 1
ACTIVITY = "quiz"
CODE = re.compile(r"QUIZ(\d)-([A-Z2-7]+(?:\s+[A-Z2-7]+\b(?!-))*)", re.IGNORECASE)
_MOST_PIECES = 40


@dataclass
class Attempt:
    """What a student has typed. `variant` fixes their numbers."""

    quiz: int
    student: int
    variant: int
    fingerprint: int
    answers: list[str]
    handed_in: bool = True
    plan: dict[str, Any] = field(default_factory=dict)
    """The title and the keys, if all are the bank's. The teacher then needs no quiz file."""

    def state(self) -> dict[str, Any]:
        """What a record keeps. It has the quiz's number and the student's name already."""
        return {
            "version": VERSION,
            "plan": self.plan,
            "fingerprint": self.fingerprint,
            "answers": self.answers,
            "handed_in": self.handed_in,
        }

    @property
    def code(self) -> str:
        """The class code, which holds no name."""
        data = [self.quiz, self.student, self.variant, self.fingerprint, self.answers]
        packed = zlib.compress(json.dumps(data, separators=(",", ":")).encode(), 9)
        return f"QUIZ{VERSION}-{base64.b32encode(packed).decode().rstrip('=')}"


def plan_state(quiz: QuizPlan) -> dict[str, Any]:
    return {"title": quiz.title, "questions": quiz.keys} if quiz.is_from_bank else {}


def attempt_in(record: Record, source: str) -> Attempt | None:
    """The attempt in a record, or None if it is a lesson's."""
    if ACTIVITY not in record.activities:
        return None
    try:
        table = Table(json.loads(record.activities[ACTIVITY].state), source)
    except (ValueError, RecursionError):
        raise BadFileError(f"{source} is damaged. Ask for it to be downloaded again.") from None
    table.version(VERSION)
    answers, plan = table.value("answers"), table.value("plan")
    if not _are_answers(answers) or not isinstance(plan, dict):
        table.fail("its answers are damaged. Ask for it to be downloaded again.")
    check, handed_in = table.number("fingerprint", most=2**32), table.value("handed_in") is True
    variant = variant_of(record.name)
    return Attempt(record.lesson, record.student, variant, check, answers, handed_in, plan)


def attempts_in(text: str) -> Iterator[tuple[int, Attempt | str]]:
    """Each quiz code in a chat, with its line: the attempt, or what is wrong with the code."""
    line, counted = 1, 0
    for found in CODE.finditer(text):
        line, counted = line + text.count("\n", counted, found.start()), found.start()
        if int(found[1]) > VERSION:
            yield line, "This code is from a newer monolab. Upgrade."
            continue
        pieces = found[2].upper().split()[:_MOST_PIECES]  # A chat may wrap a long code.
        tries = (_unpacked("".join(pieces[:end])) for end in range(1, len(pieces) + 1))
        typo = "This code has a typo or is cut short. Ask for it to be copied again."
        yield line, next(filter(None, tries), typo)


def _unpacked(symbols: str) -> Attempt | None:
    try:
        packed = base64.b32decode(symbols + "=" * (-len(symbols) % 8))
        unpacker = zlib.decompressobj()
        text = unpacker.decompress(packed, MAX_QUESTIONS * MAX_WRITTEN)
        *numbers, answers = json.loads(text)
    except (ValueError, TypeError, RecursionError, zlib.error):
        return None
    is_whole = unpacker.eof and [type(number) for number in numbers] == [int] * 4
    if not is_whole or not _are_answers(answers):
        return None
    quiz, student, variant, check = numbers
    return Attempt(quiz, student, variant, check, answers)


def _are_answers(answers: object) -> bool:
    if not isinstance(answers, list) or len(answers) > MAX_QUESTIONS:
        return False
    return all(isinstance(typed, str) and len(typed) <= MAX_WRITTEN for typed in answers)
