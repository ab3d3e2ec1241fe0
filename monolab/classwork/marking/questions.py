"""What a lesson asks: predictions, and exercises answered by a number, a choice or in words.

Texts are Markdown, with LaTeX between dollar signs. A field marked `Lazy` may be given as a
function of no arguments, which is called when the field is first needed.
"""

import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Literal

from monolab._checks import whole
from monolab.classwork.marking.base import Exercise, Question
from monolab.classwork.marking.checker import Verdict, check
from monolab.classwork.marking.code import Code, calls
from monolab.classwork.marking.lazy import Lazy
from monolab.classwork.marking.options import Option, as_options, find_option, right_option
from monolab.classwork.marking.precision import FIGURES, Precision
from monolab.classwork.marking.spelling import DECIMAL_COMMA
from monolab.classwork.marking.targets import letters_in
from monolab.classwork.marking.working import number_in
from monolab.classwork.wording import said
from monolab.errors import BadValueError, MonolabError

__all__ = [
    "Choice",
    "Code",
    "Exercise",
    "Option",
    "Prediction",
    "Question",
    "Typed",
    "Written",
    "calls",
]

Outcome = Literal["right", "close", "too high", "too low", "wrong", "unknown"]

MAX_WRITTEN = 5000
_CLOSE = 0.1
_CHOOSE = "Choose one of the options first."


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Prediction(Question):
    """A guess that the student commits to before the lesson works it out.

    With `options`, `answer` is the right one, or a tuple of them. Without, it is a number, which
    `show` puts into words. `result` explains it in a sentence or two. Set `probability=False`
    when an answer from 0 to 1 is not a chance.
    """

    answer: Lazy[Any] = Lazy()
    result: Lazy[str] = Lazy("")
    options: Sequence[Any] = ()
    probability: bool = True
    show: Callable[[Any], str] = said

    def __post_init__(self) -> None:
        super().__post_init__()
        self._convert("options", lambda given: as_options(given, self.key))
        self._convert("answer", self._as_right_options if self.options else self._as_value)

    def _as_right_options(self, given: Any) -> Option | tuple[Option, ...]:
        if isinstance(given, tuple | list | set):
            return tuple(right_option(name, self.options, self.key) for name in given)
        return right_option(given, self.options, self.key)

    @property
    def right_options(self) -> tuple[Option, ...]:
        return self.answer if isinstance(self.answer, tuple) else (self.answer,)

    @property
    def is_chance(self) -> bool:
        """Whether a guess must lie between 0 and 1."""
        return self.probability and not self.options and bool(0 <= self.answer <= 1)

    @property
    def answer_text(self) -> str:
        return " or ".join(self.right_options) if self.options else self.show(self.answer)

    def read(self, typed: str) -> Any:
        """The option or the number that was given. Anything else is refused with advice."""
        if self.options:
            if option := find_option(typed, self.options):
                return option
            raise BadValueError(_CHOOSE)
        if not typed.strip():
            raise BadValueError("Type a number first. A guess is fine.")
        for reading in (typed, re.sub(*DECIMAL_COMMA, typed)):
            (value,) = number_in(reading).values
            if not self.is_chance or 0 <= value <= 1:
                return value
        raise BadValueError("A chance lies between 0 and 1. For a percentage, add the % sign.")

    def wording(self, guess: str) -> str:
        """A stored guess as the student should see it."""
        return find_option(guess, self.options) or guess

    def outcome(self, typed: str) -> Outcome:
        """How a committed prediction turned out. Close means within a tenth of the answer.

        It is unknown if the question has changed so much that the guess does not answer it.
        """
        try:
            guess = self.read(typed)
        except MonolabError:
            return "unknown"
        if self.options:
            return "right" if guess in self.right_options else "wrong"
        if check(typed, self.answer, probability=self.probability).correct:
            return "right"
        answer = Fraction(float(self.answer))
        error = Fraction(guess) - answer
        if abs(error) <= _CLOSE * abs(answer):
            return "close"
        return "too high" if error > 0 else "too low"


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Typed(Exercise):
    """Answered by a number, or by a formula if `answer` is a `Formula` or has sympy symbols.

    Each of `mistakes` is a usual wrong value and the hint for it. A decimal needs `figures`
    significant figures, and the values in `also` are right too. `unit` is named beside the box.
    Set `probability=False` when an answer below 1 is not a chance.

    >>> eight = Typed(key="eight", question="P(total 8)?", answer=Fraction(5, 36))
    >>> eight.mark("5/36").correct, eight.mark("1/11").correct
    (True, False)
    """

    answer: Lazy[Any] = Lazy()
    mistakes: Lazy[Collection[Any]] = Lazy(())
    also: Lazy[Sequence[Any]] = Lazy(())
    figures: int = FIGURES
    unit: str = ""
    probability: bool = True
    show: Callable[[Any], str] = said

    def __post_init__(self) -> None:
        super().__post_init__()
        self._convert("answer", self._as_value)
        self._convert("also", lambda given: [*map(self._as_value, given)])
        self._convert("figures", lambda given: whole("figures", given, 1, 12))
        self._convert(
            "mistakes", lambda given: [(self._as_value(v), hint) for v, hint in self._pairs(given)]
        )

    @property
    def letters(self) -> list[str]:
        return letters_in(self.answer)

    @property
    def precision(self) -> Precision:
        return Precision.of([self.answer, *self.also], self.figures, self.unit)

    @property
    def instruction(self) -> str:
        return self.precision.instruction

    @property
    def answer_text(self) -> str:
        return self.show(self.answer)

    def mark(self, attempt: str) -> Verdict:
        return check(
            attempt,
            self.answer,
            [*self.mistakes],
            also=self.also,
            precision=self.precision,
            probability=self.probability,
        )


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Choice(Exercise):
    """Answered by one of `options`: a list, or a mapping from each to what is wrong with it.

    `answer` is the right one's text or key. `options` is kept as a mapping from `Option` to hint.
    """

    options: Collection[Any]
    answer: Lazy[Any] = Lazy()

    def __post_init__(self) -> None:
        super().__post_init__()
        self._convert("options", lambda given: {o: o.hint for o in as_options(given, self.key)})
        self._convert("answer", lambda given: right_option(given, self.options, self.key))

    @property
    def answer_text(self) -> str:
        return self.answer

    def mark(self, attempt: str) -> Verdict:
        if not (option := find_option(attempt, self.options)):
            return Verdict("unreadable", _CHOOSE, is_blank=True)
        if option == self.answer:
            return Verdict("correct", "Correct.")
        return Verdict("mistake", option.hint) if option.hint else Verdict("wrong", "Not yet.")


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Written(Exercise):
    """Answered in the student's own words, which the teacher reads in their record.

    Nothing marks it: any explanation is accepted. `solution` is shown once it is handed in.
    """

    @property
    def answer_text(self) -> str:
        return ""

    def mark(self, attempt: str) -> Verdict:
        if not isinstance(attempt, str) or not attempt.strip():
            return Verdict("unreadable", "Write your explanation first.", is_blank=True)
        if len(attempt) > MAX_WRITTEN:
            return Verdict("unreadable", f"Use at most {MAX_WRITTEN:,} characters.")
        return Verdict("correct", "Kept with your work, for your teacher to read.")
