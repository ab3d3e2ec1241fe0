"""An exercise that is answered by a Python function."""

import ast
import inspect
import math
import numbers
import re
import textwrap
import traceback
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from monolab._checks import shown
from monolab.classwork.marking.base import Exercise
from monolab.classwork.marking.checker import Verdict
from monolab.classwork.marking.lazy import Lazy
from monolab.classwork.marking.watchdog import Printed, Stopped, watched
from monolab.errors import BadValueError

Function = Callable[..., Any]
Observer = Callable[[Function], Mapping[str, object]]
"""Tries a function out, and says what it found under labels that a student can read."""


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Code(Exercise):
    """Answered by a function, which must give what `model` gives in each of `cases`.

    A case is an argument, or a tuple of them. For any other test give `observe` instead. The
    model is shown as the solution, so it uses only names that the notebook has. Each of
    `mistakes` is a usual wrong function and the hint for it.

    >>> def double(n): return 2 * n
    >>> twice = Code(key="twice", question="Double it.", model=double, cases=[2, 3])
    >>> twice.mark(lambda n: n * n).message
    'Not yet. Given 3: got 9, expected 6.'
    """

    model: Function
    cases: Sequence[Any] = ()
    observe: Observer | None = None
    mistakes: Lazy[Sequence[tuple[Function, str]]] = Lazy(())

    def __post_init__(self) -> None:
        super().__post_init__()
        if not callable(self.model):
            raise BadValueError(f"The model of {self.key!r} must be a function, with no brackets.")
        if bool(self.cases) == bool(self.observe):
            raise BadValueError(
                f"Give {self.key!r} either the arguments to try, as in cases=[2, 7], or observe."
            )
        self._convert("mistakes", self._pairs)

    @cached_property
    def answer_text(self) -> str:
        """The model's source, without type annotations, and with the notebooks' double quotes."""
        if self.model.__name__ == "<lambda>":
            return ""
        tree = ast.parse(source_of(self.model))
        for node in ast.walk(tree):
            if isinstance(node, ast.FunctionDef):
                node.returns = None
            elif isinstance(node, ast.arg):
                node.annotation = None
        return re.sub(r"'([^'\"\n]*)'", r'"\1"', ast.unparse(tree))

    def mark(self, attempt: Any) -> Verdict:
        """The verdict on a function. What it prints is passed on, cut short."""
        if not callable(attempt):
            return Verdict("unreadable", "Hand in the function itself: its name, with no brackets.")
        wanted, printed = self._observe(self.model), Printed()
        try:
            with watched(attempt, printed):
                found = self._observe(_returning(attempt))
                label = _first_difference(found, wanted)
        except _NoValue:
            prints = bool(printed.getvalue())
            return Verdict("unreadable", _no_value(attempt, prints), is_blank=not prints)
        except Stopped as reason:
            return Verdict("unreadable", str(reason))
        except (Exception, SystemExit) as error:
            return Verdict("wrong", _crash(error, attempt))
        finally:
            print(printed.getvalue(), end="")
        if label is None:
            return Verdict("correct", "Correct. Your function passed every check.")
        difference = f"{label}: got {shown(found.get(label))}, expected {shown(wanted[label])}."
        for mistake, hint in self.mistakes:
            if _first_difference(found, self._observe(mistake)) is None:
                return Verdict("mistake", f"{difference} {hint}")
        return Verdict("wrong", f"Not yet. {difference}")

    def _observe(self, function: Function) -> Mapping[str, object]:
        cases = (case if isinstance(case, tuple) else (case,) for case in self.cases)
        return (self.observe or calls(*cases))(function)


def source_of(function: object) -> str:
    """A function as it was typed, or nothing if Python has not kept that."""
    try:
        return textwrap.dedent(inspect.getsource(function))  # type: ignore[arg-type]
    except (OSError, TypeError):
        return ""


def _returning(function: Function) -> Function:
    def answering(*arguments: Any, **keywords: Any) -> Any:
        value = function(*arguments, **keywords)
        if value is None or value is ...:
            raise _NoValue
        if inspect.isgenerator(value):
            raise Stopped("Your function uses `yield`. Use `return`, to hand back the answer.")
        return value

    return answering


def _no_value(function: Function, printed: bool) -> str:
    name = getattr(function, "__name__", "Your function")
    if printed:
        return (
            f"`{name}` prints its answer, but does not return it. Write `return` in place of "
            "`print`, so that the answer can be checked."
        )
    return f"`{name}` returns nothing yet. It must end with `return` and its answer."


def calls(*cases: tuple[Any, ...]) -> Observer:
    """An observer that calls a function with each tuple of arguments.

    >>> calls((2, 3))(pow)
    {'Given 2, 3': 8}
    """
    return lambda function: {
        f"Given {', '.join(map(shown, case)) or 'nothing'}": function(*case) for case in cases
    }


class _NoValue(Exception):
    """The student's function returned nothing."""


def _crash(error: BaseException, function: Function) -> str:
    file = getattr(getattr(function, "__code__", None), "co_filename", None)
    frames = [
        frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename == file
    ]
    if isinstance(error, RecursionError):
        return "Your function calls itself without end. Give it a case in which it stops."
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
        if getattr(wanted, "free_symbols", None):
            return bool((got - wanted).cancel() == 0)
        if isinstance(wanted, numbers.Real) or hasattr(wanted, "is_number"):
            return math.isclose(got, wanted, rel_tol=1e-9, abs_tol=1e-12)
        return bool(got == wanted)
    except (TypeError, ValueError, LookupError, OverflowError):
        return False
