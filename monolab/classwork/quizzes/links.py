"""A quiz or homework as a code, which follows the # of a link and so goes to no host.

A code is `SET1-` and then what is set, as `symbols.packed` writes it. It holds no answer.
"""

import re
from typing import Any, NamedTuple
from urllib.parse import unquote

from monolab._checks import one_of
from monolab._toml import Table
from monolab.classwork.quizzes.bank.skills import LEVELS
from monolab.classwork.quizzes.homework import Homework
from monolab.classwork.quizzes.plan import QuizPlan
from monolab.classwork.work import symbols
from monolab.errors import BadFileError, MonolabError, TooLargeError

VERSION = 1
MAX_CODE = 8000
"""Characters. A quiz that needs more goes as a file."""
MAX_PASTED = 10 * MAX_CODE

_LABEL = re.compile(f"S{symbols.GAP}*E{symbols.GAP}*T{symbols.GAP}*([0-9]){symbols.GAP}")
# Part of the format: the compression refers to it.
_DICTIONARY = (
    b'What is the probability that you roll two dice? Explain why the chance of "written","choice",'
    b'"options":["{"key":"own-","kind":"typed","question":"{"homework":{"title":"","skills":["],'
    b'"goal":5},"level":"{"quiz":{"solutions":true,"title":"","id":"","questions":["'
)
_CUT = (
    "This link is cut short or has a typo. Copy the whole of your teacher's message, and paste it "
    "here."
)


class Shared(NamedTuple):
    """What a link sets. Only homework has a level."""

    assignment: QuizPlan | Homework
    level: str = ""


def code_of(assignment: QuizPlan | Homework, level: str = "") -> str:
    """The code that sets a quiz, or homework at a level."""
    data: dict[str, Any]
    if isinstance(assignment, Homework):
        data = {"homework": assignment.as_data(), "level": one_of("level", level, LEVELS)}
    else:
        data = {"quiz": assignment.for_students().fields()}
    code = f"SET{VERSION}-{symbols.packed(data, _DICTIONARY)}"
    if len(code) > MAX_CODE:
        raise TooLargeError(
            f"This quiz is too long for a link, which holds {MAX_CODE:,} characters. Give students "
            "its file."
        )
    return code


def read_link(text: str) -> Shared:
    """What is set by the first link or code in some text, which a chat may have wrapped."""
    if len(text) > MAX_PASTED:
        raise TooLargeError("That is too long for a link. Paste just your teacher's message.")
    plain = symbols.plain(unquote(unquote(text)))  # A mail filter may put one link inside another.
    labels = [*_LABEL.finditer(plain)][:20]
    for label in labels:
        try:
            data, _ = symbols.unpacked(plain[label.end() :], symbols.CROCKFORD, _DICTIONARY)
        except (ValueError, RecursionError):
            continue
        if label[1] == str(VERSION):
            return _shared(data)
    if any(int(label[1]) > VERSION and label[0].endswith("-") for label in labels):
        raise BadFileError(
            "This link is from a newer monolab. Ask your teacher to rebuild the site."
        )
    raise BadFileError(_CUT if labels else "There is no quiz or homework link in that.")


def _shared(data: Any) -> Shared:
    try:
        if "homework" in data:
            level = one_of("level", data["level"], LEVELS)
            return Shared(Homework.from_data(data["homework"]), level)
        return Shared(QuizPlan.from_table(Table(data["quiz"], "The link")))
    except (MonolabError, ValueError, TypeError, LookupError) as error:
        raise BadFileError(f"This link does not open here. Tell your teacher: {error}") from None
