"""A question about a file that only its owner can answer."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from monolab.errors import BadFileError


class Answer(NamedTuple):
    """One way to settle the question: in words, and as arguments of `read_tally`."""

    words: str
    arguments: Mapping[str, Any]


class AmbiguousFileError(BadFileError):
    """A file that can be read once a question is answered. A widget offers the `answers`."""

    def __init__(self, question: str, answers: Sequence[Answer] = ()) -> None:
        self.question = question
        self.answers = answers
        lines = [question]
        for words, arguments in answers:
            spelt = ", ".join(f"{name}={value!r}" for name, value in arguments.items())
            lines.append(f"  {words}: pass {spelt}")
        super().__init__("\n".join(lines))
