"""What a lesson asks: predictions, and exercises answered by a number, a choice or a function.

Texts may hold **bold**, *italic*, `code` and line breaks. They hold no LaTeX, so they read the
same in a widget, a terminal and a printed worksheet.
"""

import ast
import inspect
import math
import re
import traceback
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any, Literal

import sympy

from monolab._checks import shown
from monolab.course.marking.checker import Verdict, check
from monolab.course.marking.expressions import readings
from monolab.course.wording import as_sympy, said
from monolab.errors import BadValueError

Function = Callable[..., Any]
Observer = Callable[[Function], Mapping[str, object]]
"""Tries a function out, and says what it found under labels that a student can read."""

_CLOSE = Fraction(1, 10)


@dataclass(frozen=True, kw_only=True, eq=False)
class Prediction:
    """A guess that the student commits to before the lesson works it out.

    With `options`, `answer` is the right one, or a tuple of them. Without, it is a number, which
    `show` puts into words. `result` explains it in a sentence or two.
    """

    key: str
    question: str
    answer: Any
    result: str
    options: Sequence[str] = ()
    probability: bool = True
    show: Callable[[Any], str] = said

    @property
    def right_options(self) -> tuple[str, ...]:
        return (self.answer,) if isinstance(self.answer, str) else tuple(self.answer)

    @property
    def answer_text(self) -> str:
        return " or ".join(self.right_options) if self.options else self.show(self.answer)

    def read(self, typed: str) -> Any:
        """The option or the number that was given. Anything else is refused with advice."""
        if self.options:
            if typed not in self.options:
                raise BadValueError("Choose one of the options first.")
            return typed
        if not typed.strip():
            raise BadValueError("Type a number first. A guess is fine.")
        values = [way.value({}) for way in readings(typed)]
        possible = [value for value in values if not self.probability or 0 <= value <= 1]
        if not possible:
            raise BadValueError("A chance lies between 0 and 1. For a percentage, add the % sign.")
        return possible[0]

    def outcome(self, typed: str) -> Literal["right", "close", "too high", "too low", "wrong"]:
        """How a committed prediction turned out. Close means within a tenth of the answer."""
        if self.options:
            return "right" if typed in self.right_options else "wrong"
        if check(typed, self.answer, probability=self.probability).correct:
            return "right"
        answer = as_sympy(self.answer)
        error = as_sympy(self.read(typed)) - answer
        if abs(error) <= _CLOSE * abs(answer):
            return "close"
        return "too high" if error > 0 else "too low"


@dataclass(frozen=True, kw_only=True, eq=False)
class Exercise:
    """A question that is marked on the spot. The hints come one at a time, then the solution."""

    key: str
    question: str
    hints: Sequence[str]
    solution: str
    level: Literal["warm-up", "core", "stretch"] = "core"
    optional: bool = False

    @property
    def answer_text(self) -> str:
        raise NotImplementedError

    def mark(self, attempt: Any) -> Verdict:
        raise NotImplementedError


@dataclass(frozen=True, kw_only=True, eq=False)
class Typed(Exercise):
    """Answered by a number, or by a formula if `answer` has sympy symbols in it.

    Each of `mistakes` is a usual wrong value and the hint for it. Set `probability=False` when
    an answer below 1 is not a chance.
    """

    answer: Any
    mistakes: Sequence[tuple[Any, str]] = ()
    probability: bool = True
    show: Callable[[Any], str] = said

    @property
    def letters(self) -> list[str]:
        return sorted(symbol.name for symbol in as_sympy(self.answer).free_symbols)

    @property
    def answer_text(self) -> str:
        return self.show(self.answer)

    def mark(self, attempt: str) -> Verdict:
        return check(attempt, self.answer, self.mistakes, probability=self.probability)


@dataclass(frozen=True, kw_only=True, eq=False)
class Choice(Exercise):
    """Answered by one of `options`, which maps each to what is wrong with it."""

    options: Mapping[str, str]
    answer: str

    @property
    def answer_text(self) -> str:
        return self.answer

    def mark(self, attempt: str) -> Verdict:
        if attempt not in self.options:
            return Verdict("unreadable", "Choose one of the options first.")
        if attempt == self.answer:
            return Verdict("correct", "Correct.")
        return Verdict("mistake", self.options[attempt])


@dataclass(frozen=True, kw_only=True, eq=False)
class Code(Exercise):
    """Answered by a function, which must look the same to `observe` as `model` does.

    The model is shown as the solution, so it uses only names that the notebook has. Each of
    `mistakes` is a usual wrong function and the hint for it.
    """

    model: Function
    observe: Observer
    mistakes: Sequence[tuple[Function, str]] = ()

    @cached_property
    def answer_text(self) -> str:
        """The model's source, without type annotations, and with the notebooks' double quotes."""
        tree = ast.parse(inspect.getsource(self.model))
        for node in ast.walk(tree):
            if isinstance(node, ast.FunctionDef):
                node.returns = None
            elif isinstance(node, ast.arg):
                node.annotation = None
        return re.sub(r"'([^'\"\n]*)'", r'"\1"', ast.unparse(tree))

    def mark(self, attempt: Any) -> Verdict:
        name = self.model.__name__
        if not callable(attempt):
            return Verdict(
                "unreadable", f"Hand in the function itself: `{name}`, with no brackets."
            )

        def answering(*arguments: Any) -> Any:
            value = attempt(*arguments)
            if value is None or value is ...:
                raise _NoValue
            return value

        wanted = self.observe(self.model)
        try:
            found = self.observe(answering)
        except _NoValue:
            return Verdict(
                "unreadable",
                f"`{name}` returns nothing yet. When you have written it, run this cell again.",
            )
        except Exception as error:
            return Verdict("wrong", _crash(error, attempt))
        label = _first_difference(found, wanted)
        if label is None:
            return Verdict("correct", "Correct. Your function passed every check.")
        difference = f"{label}: got {shown(found.get(label))}, expected {shown(wanted[label])}."
        for mistake, hint in self.mistakes:
            if _first_difference(found, self.observe(mistake)) is None:
                return Verdict("mistake", f"{difference} {hint}")
        return Verdict("wrong", f"Not yet. {difference}")


def calls(*cases: tuple[Any, ...]) -> Observer:
    """An observer that calls a function with each tuple of arguments.

    >>> calls((2, 3))(pow)
    {'Given 2, 3': 8}
    """
    return lambda function: {
        f"Given {', '.join(map(shown, case)) or 'nothing'}": function(*case) for case in cases
    }


class _NoValue(Exception):
    """The student's function is still the one that they were given."""


def _crash(error: Exception, function: Function) -> str:
    file = getattr(getattr(function, "__code__", None), "co_filename", None)
    frames = [
        frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename == file
    ]
    where = f" at the line `{frames[-1].line}`" if frames and frames[-1].line else ""
    return f"Checking your function stopped{where}. {type(error).__name__}: {str(error)[:200]}"


def _first_difference(found: Mapping[str, object], wanted: Mapping[str, object]) -> str | None:
    return next((label for label in wanted if not _same(found.get(label), wanted[label])), None)


def _same(got: Any, wanted: Any) -> bool:
    """Equality that forgives a float's last digits, and a list in place of a tuple."""
    try:
        if isinstance(wanted, Mapping):
            return set(got) == set(wanted) and all(_same(got[key], wanted[key]) for key in wanted)
        if isinstance(wanted, list | tuple):
            return len(got) == len(wanted) and all(map(_same, got, wanted))
        if isinstance(wanted, sympy.Expr) and wanted.free_symbols:
            return bool(sympy.cancel(got - wanted) == 0)
        if isinstance(wanted, int | float | Fraction | sympy.Expr):
            return math.isclose(got, wanted, rel_tol=1e-9, abs_tol=1e-12)
        return bool(got == wanted)
    except (TypeError, ValueError, LookupError, OverflowError):
        return False
