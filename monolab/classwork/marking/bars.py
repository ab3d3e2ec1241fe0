"""A prediction that is drawn: one bar for each outcome."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from monolab._checks import shown
from monolab._display import html_table, percent
from monolab.classwork.marking.base import Question
from monolab.classwork.marking.lazy import Lazy
from monolab.classwork.marking.questions import Outcome, Prediction
from monolab.classwork.wording import said
from monolab.errors import BadValueError

MAX_BARS = 20
_TOPS = [Fraction(n, 100) for n in (2, 5, 10, 20, 25, 40, 50, 60, 80, 100)]
_HEIGHT = re.compile(r"[0-9]{1,3}(\.[0-9])?")


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Bars(Prediction):
    """A guess at a distribution: the student drags a bar for each of `labels`.

    `answer` is the chance of each, in order, and `axis` says what the labels are. The chart goes
    up to `top`. The student's bars are scaled to add up to 1, so give `adds_up=False` for chances
    that do not. A guess is the heights in per cent, with spaces between them.

    >>> heads = Bars(key="h", question="Two coins?", labels=[0, 1, 2], answer=["1/4", "1/2", "1/4"])
    >>> heads.outcome("10 20 10"), heads.outcome("30 30 30")
    ('right', 'wrong')
    """

    labels: Sequence[Any]
    axis: str = ""
    top: Lazy[Any] = Lazy(None)
    adds_up: bool = True

    def __post_init__(self) -> None:
        Question.__post_init__(self)
        if self.options:
            raise BadValueError(f"The bars of {self.key!r} take labels, and no options.")
        self._convert("labels", self._as_labels)
        self._convert("answer", self._as_chances)
        if vars(self)["top"] is None:
            vars(self)["top"] = lambda: min(1, max(self.answer) * Fraction(5, 4))
        self._convert("top", self._as_top)

    def _as_labels(self, given: Any) -> list[str]:
        labels = [] if isinstance(given, str) else [*map(str, given)]
        if not 2 <= len(set(labels)) == len(labels) <= MAX_BARS:
            raise BadValueError(f"{self.key!r} needs a list of 2 to {MAX_BARS} different labels.")
        return labels

    def _as_chances(self, given: Any) -> list[Any]:
        is_list = isinstance(given, list | tuple)
        chances = [*map(self._as_value, given)] if is_list else []
        if len(chances) != len(self.labels) or not all(0 <= each <= 1 for each in chances):
            raise BadValueError(
                f"The answer of {self.key!r} is a list of {len(self.labels)} chances, one for "
                f"each label, not {shown(given)}."
            )
        if self.adds_up and abs(sum(chances) - 1) > 1e-9:
            raise BadValueError(
                f"The chances of {self.key!r} add up to {said(sum(chances))}. If they need not "
                "make 1, give adds_up=False."
            )
        return chances

    def _as_top(self, given: Any) -> Fraction:
        """The first round number that is high enough."""
        if not 0 < (least := self._as_value(given)) <= 1:
            raise BadValueError(f"The top of {self.key!r} is a chance, such as 0.25.")
        return next(top for top in _TOPS if top >= least)

    @property
    def step(self) -> Fraction:
        """The least by which a bar moves."""
        if self.top <= Fraction(5, 100):
            return Fraction(1, 1000)
        return Fraction(1, 200) if self.top <= Fraction(20, 100) else Fraction(1, 100)

    @property
    def is_chance(self) -> bool:
        return True

    @property
    def answer_text(self) -> str:
        pairs = zip(self.labels, self.answer, strict=True)
        return "; ".join(f"{label}: {percent(chance, 1)}" for label, chance in pairs)

    def read(self, typed: str) -> list[Fraction]:
        """The chance that the student gives to each label."""
        words = typed.split()
        is_whole = len(words) == len(self.labels) and all(map(_HEIGHT.fullmatch, words))
        heights = [Fraction(word) / 100 for word in words] if is_whole else []
        if not any(heights) or max(heights) > 1:
            raise BadValueError("Drag the bars up first. A guess is fine.")
        return [height / sum(heights) for height in heights] if self.adds_up else heights

    def wording(self, guess: str) -> str:
        if self.outcome(guess) == "unknown":
            return guess
        pairs = zip(self.labels, self.read(guess), strict=True)
        return "; ".join(f"{label}: {percent(height, 1)}" for label, height in pairs)

    def outcome(self, typed: str) -> Outcome:
        """Right if each bar is within a step of the truth. Close is within a tenth of the chart."""
        try:
            miss = max(map(abs, self._misses(typed)))
        except BadValueError:
            return "unknown"
        if miss <= self.step:
            return "right"
        return "close" if miss <= self.top / 10 else "wrong"

    def _misses(self, guess: str) -> list[Any]:
        pairs = zip(self.read(guess), self.answer, strict=True)
        return [height - chance for height, chance in pairs]

    def furthest(self, guess: str) -> str:
        """A sentence on the bar that is furthest from the truth."""
        misses = self._misses(guess)
        place = misses.index(max(misses, key=abs))
        drawn, truth = percent(self.read(guess)[place], 1), percent(self.answer[place], 1)
        return (
            f"You were furthest out at “{self.labels[place]}”: you drew {drawn}, and it is {truth}."
        )

    def table_html(self, blank: str = "?") -> str:
        """A table to fill in on paper."""
        rows = ([name, *[blank] * len(self.labels)] for name in ("My guess, %", "The result, %"))
        return html_table([self.axis, *self.labels], rows)

    def comparison_html(self, guess: str) -> str:
        """The guess beside the true values."""
        heights = (percent(height, 1) for height in self.read(guess))
        rows = zip(self.labels, heights, map(self.show, self.answer), strict=True)
        return html_table([self.axis, "You drew", "The chance"], rows)
