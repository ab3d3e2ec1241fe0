"""Questions that a teacher writes with no Python.

Such a question has one answer for everyone. So only the teacher's copy of a quiz holds that.
"""

import zlib
from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from typing import Any, Self

from monolab._checks import fold, shown
from monolab._toml import Table
from monolab.classwork.marking.base import MAX_KEY
from monolab.classwork.marking.checker import Verdict
from monolab.classwork.marking.options import MAX_TEXT, Option, normalized
from monolab.classwork.marking.precision import FIGURES
from monolab.classwork.marking.questions import Choice, Exercise, Typed, Written
from monolab.classwork.marking.working import number_in
from monolab.classwork.markup import as_markdown
from monolab.classwork.quizzes.unkeyed import Unkeyed
from monolab.errors import BadValueError, MonolabError, TooLargeError

KINDS = ("typed", "choice", "written")
MAX_QUESTION = 1000
MAX_OPTIONS = 8
MAX_STANDARD = 30


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class _Rounded(Typed):
    """Its answer was given as a decimal, such as 0.167, so whatever rounds to that is right."""

    decimal: Decimal

    def mark(self, attempt: str) -> Verdict:
        verdict = super().mark(attempt)
        if verdict.kind in ("correct", "unreadable"):
            return verdict
        try:
            (value,) = number_in(attempt).values
        except MonolabError:
            return verdict
        last_place = Fraction(10) ** int(self.decimal.as_tuple().exponent)
        is_right = abs(Fraction(value) - self.answer) <= last_place / 2
        return Verdict("correct", "Correct.") if is_right else verdict


@dataclass(frozen=True)
class OwnQuestion:
    """A question as its teacher typed it: plain text, with LaTeX between dollar signs.

    A `typed` one's `answer` is a number or a calculation, and a `choice`'s is one of its `options`.
    A `written` one is marked by hand, and may have a model. In the students' copy it is empty.
    """

    key: str
    kind: str
    question: str
    answer: str = ""
    options: tuple[str, ...] = ()
    standard: str = ""

    def __post_init__(self) -> None:
        if not self.question.strip():
            raise BadValueError("Write the question.")
        if max(len(self.question), len(self.answer)) > MAX_QUESTION:
            raise TooLargeError(f"A question or an answer has at most {MAX_QUESTION:,} characters.")
        if self.kind == "choice":
            self._check_options()
        elif self.options:
            raise BadValueError('Only a question of the kind "choice" has options.')
        _ = self.exercise

    def _check_options(self) -> None:
        if not 2 <= len(self.options) <= MAX_OPTIONS:
            raise BadValueError(f"Give from 2 to {MAX_OPTIONS} options.")
        if max(len(as_markdown(option)) for option in self.options) > 3 * MAX_TEXT:
            raise TooLargeError("An option is too long. Put more of its words in the question.")
        starts = {normalized(option) for option in self.options}
        if len(starts) < len(self.options) or "" in starts:
            raise BadValueError(
                f"The options must differ in their first {MAX_TEXT} characters, and none may be "
                "empty."
            )
        if self.answer and self.answer not in self.options:
            raise BadValueError(f"The answer {shown(self.answer)} is not one of the options.")

    @cached_property
    def exercise(self) -> Exercise:
        """What is shown and marked."""
        asked: dict[str, Any] = {"key": self.key, "question": as_markdown(self.question)}
        options = tuple(Option(option, as_markdown(option)) for option in self.options)
        if self.kind == "written":
            return Written(**asked, solution=as_markdown(self.answer))
        if not self.answer:
            return Unkeyed(**asked, options=options)
        if options:
            return Choice(**asked, options=options, answer=options[self.options.index(self.answer)])
        return self._typed(asked)

    def _typed(self, asked: dict[str, Any]) -> Typed:
        try:
            number = number_in(self.answer)
        except MonolabError as error:
            raise BadValueError(
                f"The answer {shown(self.answer)} is not a number or a calculation. {error} For an "
                "answer in words, ask a choice or a written question."
            ) from None
        (value,), decimal = number.values, number.decimal
        asked = asked | {"answer": value, "show": lambda _: as_markdown(self.answer)}
        if decimal is not None and value % 1 and len(decimal.as_tuple().digits) >= FIGURES:
            return _Rounded(**asked, decimal=decimal)
        return Typed(**asked)

    def for_students(self) -> Self:
        return replace(self, answer="", standard="")

    def as_data(self) -> dict[str, Any]:
        """Its table in a quiz file."""
        fields = ("key", "kind", "question", "options", "answer", "standard")
        return {name: value for name in fields if (value := getattr(self, name))}

    @classmethod
    def from_table(cls, table: Table) -> Self:
        """With no `key`, work knows it by its wording."""
        table.allow("key", "kind", "question", "options", "answer", "standard")
        question = _text(table, "question", table.value("question"))
        options = table.value("options", [])
        if not isinstance(options, list | tuple):
            table.fail('options must be a list, such as ["Yes", "No"].')
        options = tuple(_text(table, "Each option", option) for option in options)
        answer = _text(table, "answer", table.value("answer", ""))
        alike = [option for option in options if option.casefold() == answer.casefold()]
        kind = table.option("kind", KINDS, "choice" if options else "typed")
        key = table.text("key", "", MAX_KEY) or f"own-{zlib.crc32(fold(question).encode()):08x}"
        standard = table.text("standard", "", MAX_STANDARD)
        with table.located():
            answer = alike[0] if len(alike) == 1 else answer
            return cls(key, kind, question, answer, options, standard)


def tidied(text: str) -> str:
    """Typed text with plain line ends, and no space at either end of a line."""
    return "\n".join(line.strip() for line in text.strip().splitlines())


def _text(table: Table, name: str, value: object) -> str:
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        table.fail(f'{name} must be text in "quotation marks", not {shown(value)}.')
    text = str(value).encode(errors="replace").decode()
    if any(escaped in text for escaped in "\b\f") or "\times" in text or "\text" in text:
        table.fail(
            rf"{name} has lost a backslash. Put LaTeX in single quotation marks, as in "
            r"'$\frac{1}{6}$'."
        )
    return tidied(text)
