"""Marking a typed answer: right, nearly right, a known mistake, or wrong."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Literal, get_args

from monolab._display import listed, minus
from monolab.classwork.marking.evaluation import Number
from monolab.classwork.marking.expressions import Expression, Statement, statements
from monolab.classwork.marking.rounding import CUT_SHORT, Claim, to_figures
from monolab.classwork.marking.targets import Point, letters_in, points_for, values_at
from monolab.errors import MonolabError

FIGURES = 3  # The significant figures that a rounded answer needs.

# From the best outcome to the worst.
Kind = Literal[
    "correct", "mistake", "rounded", "last digit", "percent", "above one", "wrong", "unreadable"
]

_LAST_DIGIT = "Very nearly. Check the last digit: round up if the next is 5 or more."
_BRACKETS = (
    "Not yet. Check your brackets: powers are done first, then × and /, then + and −. "
    "The whole top or bottom of a fraction needs brackets round it."
)


@dataclass(frozen=True)
class Verdict:
    """What to tell the student. The message is plain text, and may quote what was typed.

    `is_blank` marks an attempt with no work in it: an empty box, or a function with no result.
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
        """An answer that is unreadable, or right but rounded too far, is not counted."""
        return self.kind not in ("rounded", "unreadable")


def precision_wanted(expected: Any, figures: int = FIGURES) -> str:
    """What the answer box asks for. It gives nothing away about the value."""
    if letters := letters_in(expected):
        return f"Give a formula in {listed(letters)}."
    return f"Give it exactly, or round a decimal to {figures} significant figures."


def check(
    typed: str,
    expected: Any,
    mistakes: Sequence[tuple[Any, str]] = (),
    *,
    probability: bool = True,
    figures: int = FIGURES,
    also: Sequence[Any] = (),
) -> Verdict:
    """Mark an answer against a number or a formula. No typed text makes this raise.

    A fraction or a formula must be equal to `expected`, or to one of `also`; a decimal must be
    right to `figures` significant figures. When several values are stated, each must be right at
    its own precision, and one must be precise enough. Each of `mistakes` is a value and the hint
    for it. Pass `probability=False` when a value below 1 is something else, such as a mean.

    >>> from fractions import Fraction
    >>> sixth = Fraction(1, 6)
    >>> [check(typed, sixth).kind for typed in ("6/36 ≈ 17%", "0.17", "5/36 = 0.167", "9^9^9^9")]
    ['correct', 'rounded', 'wrong', 'unreadable']
    >>> check("0.091", sixth, [(Fraction(1, 11), "Totals are not equally likely.")]).message
    'Totals are not equally likely.'
    """
    points = points_for(expected, [*also, *(value for value, _ in mistakes)])
    if not isinstance(typed, str) or not typed.strip():
        return Verdict("unreadable", "Type an answer first.", is_blank=True)
    try:
        ways = statements(typed, list(points[0]))
    except MonolabError as error:
        return Verdict("unreadable", str(error))
    hints = [(values_at(value, points), hint) for value, hint in mistakes]
    verdicts: list[Verdict] = []
    for right in (expected, *also):
        target = values_at(right, points)
        is_chance = probability and not letters_in(right) and 0 < target[0] < 1
        marker = _Marker(points, target, hints, is_chance, figures)
        verdicts += map(marker.mark, ways)
    return _best(verdicts)


def _best(verdicts: Iterable[Verdict]) -> Verdict:
    return min(verdicts, key=lambda verdict: get_args(Kind).index(verdict.kind))


@dataclass(frozen=True)
class _Marker:
    """Marks answers against one target, which has a value at each of the points."""

    points: list[Point]
    target: list[Number]
    hints: list[tuple[list[Number], str]]
    probability: bool
    figures: int

    def claim(self, typed: Expression) -> Claim:
        return Claim(typed, [typed.value(point) for point in self.points])

    def mark(self, statement: Statement) -> Verdict:
        try:
            claims = [self.claim(typed) for typed in statement]
        except MonolabError as error:
            return Verdict("unreadable", str(error))
        verdicts = [self.mark_one(claim) for claim in claims]
        if len(claims) == 1:
            return verdicts[0]
        faults = [
            Verdict("last digit", _LAST_DIGIT) if verdict.kind == "rounded" else verdict
            for claim, verdict in zip(claims, verdicts, strict=True)
            if not verdict.correct and not claim.figures(self.target)
        ]
        if not faults:
            return _best(verdicts)
        fault = _best(faults)
        agree = all(claim.suggests(claims[0].values) for claim in claims)
        if agree or fault.kind in ("last digit", "percent"):
            return fault
        if all(claims[0].suggests(claim.values) for claim in claims):
            return fault
        return Verdict("wrong", "Not yet. Those values are not equal to each other.")

    def mark_one(self, claim: Claim) -> Verdict:
        if claim.equals(self.target):
            return Verdict("correct", "Correct.")
        for values, hint in self.hints:
            if claim.equals(values):
                return Verdict("mistake", hint)
        figures, roughly = claim.figures(self.target), claim.figures(self.target, CUT_SHORT)
        if figures >= self.figures or roughly >= self.figures + 2:
            return Verdict("correct", "Correct, after rounding.")
        for values, hint in self.hints:
            if not figures and claim.suggests(values):
                return Verdict("mistake", hint)
        if figures and claim.typed.decimal is None:
            return Verdict(
                "rounded", "Close. If you rounded along the way, use fractions or keep more digits."
            )
        if figures or (0 < roughly == self.figures - 1 and claim.typed.has_decimals):
            wanted = f"Give it exactly, or to {self.figures} significant figures."
            return Verdict("rounded", f"Close, but rounded too far. {wanted}")
        if roughly >= self.figures:
            return Verdict("last digit", _LAST_DIGIT)
        return self.mark_far(claim)

    def mark_far(self, claim: Claim) -> Verdict:
        """The verdict on an answer that is not near the right one."""
        value, has_sign = claim.values[0], claim.typed.tokens[-1] == "%"
        if claim.typed.decimal is not None:
            in_percent: list[Number] = [100 * wanted for wanted in self.target]
            if self.probability and not has_sign and claim.suggests(in_percent):
                return Verdict("percent", "Did you mean a percentage? Then add the % sign.")
            if has_sign and claim.suggests([v / 100 for v in self.target]):
                return Verdict(
                    "percent", "The % sign divides by 100. Did you mean to leave it out?"
                )
        elif any(map(self.is_right, claim.typed.with_brackets())):
            return Verdict("wrong", _BRACKETS)
        if self.probability and value > 1:
            return Verdict(
                "above one",
                "That is more than 1. A probability lies between 0 and 1, or 0% and 100%.",
            )
        if self.probability and value < 0:
            return Verdict("wrong", "That is below 0. A probability lies between 0 and 1.")
        if len(set(claim.values)) == 1 < len(set(self.target)):
            return Verdict(
                "wrong", "That is just a number. The answer is a formula, with a letter."
            )
        if claim.typed.decimal is None and len(set(claim.values)) == 1:
            comes_to = f"{to_figures(value, 6):g}"
            return Verdict("wrong", minus(f"Not yet. Your answer comes to {comes_to}."))
        return Verdict("wrong", "Not yet.")

    def is_right(self, typed: Expression) -> bool:
        try:
            return self.claim(typed).equals(self.target)
        except MonolabError:
            return False
