"""Marking a typed answer: right, nearly right, a known mistake, or wrong.

The text is brought to plain `spelling`, its `working` is followed to the last of its
`expressions`, and that is held to the `precision` asked for.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Literal

from monolab._display import minus
from monolab.classwork.marking.arithmetic import Number
from monolab.classwork.marking.expressions import GIVE_ONE, Expression
from monolab.classwork.marking.precision import POINTS, Precision, equals, is_near
from monolab.classwork.marking.spelling import OTHER_READINGS, plain
from monolab.classwork.marking.targets import points_for, values_at
from monolab.classwork.marking.working import final_values
from monolab.classwork.wording import to_figures
from monolab.errors import MonolabError

Kind = Literal["correct", "mistake", "rounded", "percent", "above one", "wrong", "unreadable"]


@dataclass(frozen=True)
class Verdict:
    """What to tell the student. The message is plain text, and may quote what was typed.

    An "unreadable" answer cannot be marked as it stands, and its message says why or asks what is
    meant. `is_blank` marks one with no work in it: an empty box, or a function with no result.
    """

    kind: Kind
    message: str
    is_blank: bool = False

    @property
    def correct(self) -> bool:
        """Whether the answer is accepted."""
        return self.kind == "correct"

    @property
    def costs_a_try(self) -> bool:
        """An answer that is unclear, or right but for its rounding or a % sign, is not counted."""
        return self.kind not in ("rounded", "percent", "unreadable")


def check(
    typed: str,
    expected: Any,
    mistakes: Sequence[tuple[Any, str]] = (),
    *,
    also: Sequence[Any] = (),
    precision: Precision | None = None,
    probability: bool = True,
) -> Verdict:
    """Mark text against a number or a formula, or any of `also`. No text makes this raise.

    Each of `mistakes` is a value and the hint for it. Pass `probability=False` when a value below
    1 is something else, such as a mean.

    >>> from fractions import Fraction
    >>> [check(typed, Fraction(1, 6)).kind for typed in ("6/36 ≈ 17%", "0.17", "1/5", "9^9^9^9")]
    ['correct', 'rounded', 'wrong', 'unreadable']
    """
    if not isinstance(typed, str) or not typed.strip():
        return Verdict("unreadable", "Type an answer first.", is_blank=True)
    answers = [expected, *also]
    marker = _Marker(answers, mistakes, precision or Precision.of(answers), probability)
    try:
        return marker.mark(plain(typed))
    except MonolabError as error:
        return Verdict("unreadable", str(error))


@lru_cache(maxsize=10_000)
def _numbers_in(text: str, in_points: bool) -> list[Expression]:
    return final_values(text, [{}], in_points=in_points)


class _Marker:
    """Marks plain text against the targets, each of which has a value at each of the points."""

    def __init__(
        self,
        answers: Sequence[Any],
        mistakes: Sequence[tuple[Any, str]],
        precision: Precision,
        probability: bool,
    ) -> None:
        self.points = points_for(answers, [value for value, _ in mistakes])
        self.targets = [values_at(answer, self.points) for answer in answers]
        self.hints = [(at, hint) for v, hint in mistakes if (at := values_at(v, self.points))]
        self.precision, self.in_points = precision, precision.unit == POINTS
        self.is_chance = probability and not precision.letters and 0 < self.targets[0][0] < 1

    def mark(self, text: str) -> Verdict:
        """The verdict on the usual reading, unless that is wrong and another is right."""
        verdict = self.mark_reading(text)
        if verdict.correct:
            return verdict
        for pattern, replacement, question in OTHER_READINGS:
            reading = re.sub(pattern, replacement, text)
            if reading != text and (other := self.mark_reading(reading)).correct:
                return Verdict("unreadable", question) if question else other
        if self.precision.is_count and len(re.findall(r"\d,\d\b", text)) > 1:  # As in 3+6,4+5,5+4.
            return Verdict("unreadable", GIVE_ONE)
        return verdict

    def mark_reading(self, text: str) -> Verdict:
        try:
            if self.points == [{}]:
                values = _numbers_in(text, self.in_points)
            else:
                values = final_values(text, self.points, in_points=self.in_points)
        except MonolabError as error:
            return Verdict("unreadable", str(error))
        values = [v.scaled(2) if self.in_points and "%" in v.text else v for v in values]
        *earlier, last = map(self.mark_value, values)
        # In "5/36 ≈ 0.14", the rough value only says the exact one again.
        right = [verdict for verdict in earlier if verdict.correct]
        return right[0] if right and self.is_near(values[-1]) else last

    def is_near(self, typed: Expression) -> bool:
        return any(is_near(typed, target) for target in self.targets)

    def hint(self, typed: Expression, test: Callable[[Expression, list[Number]], bool]) -> str:
        return next((hint for values, hint in self.hints if test(typed, values)), "")

    def mark_value(self, typed: Expression) -> Verdict:
        if any(equals(typed, target) for target in self.targets):
            return Verdict("correct", "Correct.")
        if hint := self.hint(typed, equals):
            return Verdict("mistake", hint)
        if any(self.precision.accepts(typed, target) for target in self.targets):
            return Verdict("correct", "Correct, after rounding.")
        if hint := self.hint(typed, self.precision.accepts):
            return Verdict("mistake", hint)
        if self.is_near(typed):
            return Verdict("rounded", f"Close. Check your rounding. {self.precision.instruction}")
        if hint := self.hint(typed, is_near):
            return Verdict("mistake", hint)
        return self.mark_far(typed)

    def mark_far(self, typed: Expression) -> Verdict:
        """The verdict on a value that is near nothing known, unless it is out by 100 times."""
        value, is_lone = typed.values[0], typed.decimal is not None
        if "%" in typed.text:
            if self.is_near(typed.scaled(2)):
                return Verdict("percent", "The % sign divides by 100. Should it be left out?")
        elif self.in_points and value and -1 < value < 1:
            return Verdict("unreadable", "Is that in percentage points? 0.01, or 1%, is 1 point.")
        elif self.is_chance and is_lone and 1 < value <= 100:
            return Verdict("unreadable", "That is more than 1. If it is a percentage, add %.")
        elif self.is_chance and self.is_near(typed.scaled(-2)):
            return Verdict("percent", "Do you mean a percentage? Then add the % sign.")
        if self.is_chance and value < 0:  # As in the range 0.341-0.379.
            return Verdict("unreadable", "That is below 0. Give one number from 0 to 1.")
        if self.is_chance and value > 1:
            return Verdict("above one", "That is more than 1. A probability lies between 0 and 1.")
        if len(set(typed.values)) == 1 and self.precision.letters:
            return Verdict("wrong", "That is just a number. The answer is a formula.")
        if is_lone or self.precision.letters:
            return Verdict("wrong", "Not yet.")
        return Verdict("wrong", minus(f"Not yet. Your answer comes to {to_figures(value, 6):g}."))
