"""What all questions share, and what all exercises do."""

import numbers
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import Any, Literal, get_args

from monolab._checks import one_of, shown
from monolab.classwork.marking.checker import Verdict
from monolab.classwork.marking.formula import Formula
from monolab.classwork.marking.lazy import Lazy, is_put_off
from monolab.classwork.marking.options import normalized
from monolab.classwork.marking.working import number_in
from monolab.errors import BadValueError, MonolabError

Level = Literal["warm-up", "core", "stretch"]

MAX_KEY = 40


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Question:
    """Something asked. Records know it by its `key`, so keep that when you reword it."""

    key: str
    question: Lazy[str] = Lazy()

    def __post_init__(self) -> None:
        if not (
            isinstance(self.key, str) and self.key and self.key == normalized(self.key)[:MAX_KEY]
        ):
            raise BadValueError(
                f'A key is a name of up to {MAX_KEY} characters, such as "eight", not '
                f"{shown(self.key)}."
            )
        for name in ("question", "result", "solution"):
            text = vars(self).get(name, "")
            if not (isinstance(text, str) or is_put_off(text)):
                raise BadValueError(f"The {name} of {self.key!r} must be text, in quotes.")
            if isinstance(text, str) and any(escaped in text for escaped in "\a\b\f\v"):
                raise BadValueError(
                    f"Python has swallowed a backslash in the {name} of {self.key!r}. Put an r "
                    r'before the quotation marks, as in r"$\frac{1}{6}$".'
                )

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.key!r}>"

    def _convert(self, name: str, convert: Callable[[Any], object]) -> None:
        """Check and tidy a field now or, if it is put off, when it is first needed."""
        given = vars(self)[name]
        vars(self)[name] = (lambda: convert(given())) if is_put_off(given) else convert(given)

    def _as_value(self, given: Any) -> Any:
        """A number or a formula. Text such as "5/36", and the float 5/36, give that fraction."""
        if isinstance(given, Formula):
            return given
        if isinstance(given, str):
            try:
                return number_in(given).values[0]
            except MonolabError:
                pass
        elif isinstance(given, Decimal):
            return Fraction(given)
        elif isinstance(given, float) and abs(given) < 1e15:
            simple = Fraction(given).limit_denominator(10_000)
            return simple if float(simple) == given else given
        elif isinstance(given, numbers.Real) or hasattr(given, "is_number"):
            return given
        raise BadValueError(
            f"{self.key!r} needs a number, such as Fraction(5, 36), or a sympy formula, not "
            f"{shown(given)}. For an answer in words, give options or use Written."
        )


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Exercise(Question):
    """A question that is marked on the spot. The hints come one at a time, then the solution."""

    hints: Lazy[Sequence[str]] = Lazy(())
    solution: Lazy[str] = Lazy("")
    level: Level = "core"
    optional: bool = False

    def __post_init__(self) -> None:
        super().__post_init__()
        self._convert("hints", lambda given: [given] if isinstance(given, str) else [*given])
        self._convert("level", lambda given: one_of("level", given, get_args(Level)))

    @property
    def answer_text(self) -> str:
        """The right answer, as a student would write it."""
        raise NotImplementedError

    @property
    def instruction(self) -> str:
        """The precision and unit to give, for every box and printed page, if there are any."""
        return ""

    def mark(self, attempt: Any) -> Verdict:
        """The verdict on an attempt: its `message`, and whether it is `correct`."""
        raise NotImplementedError

    def _pairs(self, given: Any) -> list[tuple[Any, str]]:
        """Mistakes, from a mapping to their hints or from a list of pairs."""
        pairs = [*given.items()] if isinstance(given, dict) else [*given]
        if not all(isinstance(pair, tuple | list) and len(pair) == 2 for pair in pairs):
            raise BadValueError(
                f'Give each mistake of {self.key!r} with its hint, as in [(8, "Count again.")].'
            )
        return pairs
