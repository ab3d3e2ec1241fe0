"""A waiting time as users get it, from `chain.first_passage` and from `ml.time_to_reach`."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cached_property, partial
from itertools import combinations, pairwise
from typing import TYPE_CHECKING, Any

import sympy

from monolab._checks import shown, whole
from monolab._display import counted, text_table
from monolab.errors import BadValueError, TooLargeError
from monolab.markov.arithmetic import Arithmetic, Floats
from monolab.markov.entries import Entry, as_entry, is_formula, is_infinite
from monolab.markov.kernel import MAX_STEPS, Kernel
from monolab.markov.notation import decimal, short, titled
from monolab.markov.results import as_floats
from monolab.markov.topics.passage import Passage

if TYPE_CHECKING:
    from monolab.drawing.primitives.picture import Picture

MAX_PLOTTED = 2_000

_TIMES_SHOWN = (1, 2, 3, 5, 10, 20)


class WaitingTime:
    """The distribution of a wait: `wait.within(3)`, `wait[3]`, `wait.mean`, `wait.variance`.

    The wait is over when every one of some goals has been reached. By inclusion and exclusion,
    that is a signed sum of first passages, one into each union of the goals. Passages
    that have a `horizon` know nothing of later times, and so no mean.
    """

    __iter__ = None  # There is no last time to stop at.

    def __init__(
        self,
        arithmetic: Arithmetic,
        passage_to: Callable[[Arithmetic, set[int]], Any],
        goals: Sequence[set[int]],
        title: str,
        unit: str,
        notes: Sequence[str],
        horizon: int | None = None,
    ) -> None:
        self._arithmetic, self._passage_to, self._goals = arithmetic, passage_to, goals
        self._title, self._unit, self._horizon = title, unit, horizon
        self._terms = [
            ((-1) ** (count + 1), passage_to(arithmetic, set().union(*chosen)))
            for count in range(1, len(goals) + 1)
            for chosen in combinations(goals, count)
        ]
        self.assumptions: tuple[str, ...] = (*notes, arithmetic.note)
        """What the figures assume, in sentences."""

    @property
    def is_exact(self) -> bool:
        """False if the figures are floats."""
        return self._arithmetic.is_exact

    def _sum(self, figure: Callable[[Passage], Entry]) -> Entry:
        return sum(sign * figure(passage) for sign, passage in self._terms)

    def _chance(self, value: Entry) -> Any:
        return self._arithmetic.finished(value if self.is_exact else min(max(value, 0), 1))

    def _within(self, time: int) -> Entry:
        return self._sum(lambda passage: passage.within(time))

    def _time(self, time: object) -> int:
        most = MAX_STEPS // len(self._terms)
        return whole(f"The number of {self._unit}s", time, 0, most)

    def within(self, time: int) -> Any:
        """The chance that the wait is at most `time`."""
        return self._chance(self._within(self._time(time)))

    def __getitem__(self, time: int) -> Any:
        """The chance that the wait is exactly `time`."""
        time = self._time(time)
        return self._chance(self._within(time) - self._within(max(time - 1, 0)))

    @cached_property
    def ever(self) -> Any:
        """The chance that the wait ends at all."""
        return self._chance(self._sum(lambda passage: passage.ever))

    @property
    def _most(self) -> Any:
        """A bound on the chance of an end."""
        return 1 if self._horizon else self.ever

    @property
    def _may_never_end(self) -> bool:
        return any(is_infinite(passage.mean) for _, passage in self._terms)

    @cached_property
    def mean(self) -> Any:
        """The expected wait. It is infinite if the wait might never end."""
        mean = sympy.oo if self._may_never_end else self._sum(lambda passage: passage.mean)
        return self._arithmetic.finished(mean)

    @cached_property
    def variance(self) -> Any:
        """The variance of the wait. It is infinite if the wait might never end."""
        if self._may_never_end:
            return self.mean
        mean = self._sum(lambda passage: passage.mean)
        variance = self._sum(lambda passage: passage.mean_square) - mean**2
        return self._arithmetic.finished(variance if self.is_exact else max(variance, 0))

    @property
    def median(self) -> int:
        """The shortest time that gives at least an even chance."""
        return self.quantile(0.5)

    def quantile(self, chance: Any) -> int:
        """The shortest time within which the wait ends with at least this chance."""
        level = as_entry(chance)
        if not isinstance(level, Fraction) or not 0 < level < 1:
            raise BadValueError(f"Give a chance above 0 and below 1, not {shown(chance)}.")
        rough = self._in_floats
        if rough._most < level - 1e-12:
            raise BadValueError(
                f"No time is long enough: the wait ends at all only with chance "
                f"{decimal(self.ever, as_percent=True)}."
            )
        for time in range(1, MAX_STEPS // len(self._terms) + 1):
            gap = rough._within(time) - float(level)
            if gap > 1e-11 or (gap > -1e-11 and self._reaches(time, level)):
                return time
        raise TooLargeError(f"That takes more than {counted(time, self._unit)}. Ask for the mean.")

    def _reaches(self, time: int, level: Fraction) -> bool:
        return bool(self._within(time) >= (level if self.is_exact else level - 1e-15))

    @cached_property
    def _in_floats(self) -> "WaitingTime":
        if not self.is_exact:
            return self
        rows = self._arithmetic.rows
        as_floats(chance for row in rows for chance in row.values())  # Formulas are refused.
        return WaitingTime(Floats(rows), self._passage_to, self._goals, self._title, self._unit, ())

    def plot(self, up_to: int | None = None, *, cumulative: bool = False) -> "Picture":
        """A chart of the chance of each wait, or with `cumulative` of `within`.

        It runs to the time `up_to`, or else until 95% of the waits that end have ended.
        """
        from monolab.drawing.charts.plots import bar_chart, line_chart

        rough = self._in_floats
        if up_to is None:
            last = self._horizon or 400
            enough = (n for n in range(10, last) if rough.within(n) >= 0.95 * rough._most)
            up_to = next(enough, last)
        times = range(1, whole("up_to", up_to, 1, MAX_PLOTTED) + 1)
        so_far = [rough.within(time) for time in (0, *times)]
        style: dict[str, Any] = {"title": self._title, "percent": True}
        style["x_label"] = f"{self._unit.capitalize()}s"
        if cumulative:
            return line_chart(times, so_far[1:], y_label="Chance so far", y_range=(0, 1), **style)
        chances = [after - before for before, after in pairwise(so_far)]
        return bar_chart(times, chances, y_label="Chance of exactly this wait", **style)

    def _table(self) -> tuple[list[str], list[list[str]], list[str]]:
        figures: dict[str, tuple[Callable[[], Any], bool]] = {
            "Mean": (lambda: self.mean, False),
            "Variance": (lambda: self.variance, False),
        }
        for time in _TIMES_SHOWN:
            figures[f"Within {counted(time, self._unit)}"] = partial(self.within, time), True
        figures["Ever"] = lambda: self.ever, True
        if self._horizon:
            del figures["Mean"], figures["Variance"], figures["Ever"]
        rows = []
        for name, (figure, is_chance) in figures.items():
            try:
                rows.append([name, _written(figure(), is_chance)])
            except TooLargeError:
                rows.append([name, "(too long to work out)"])
        if rows[-1] == ["Ever", _written(sympy.S.One, True)]:
            rows.pop()
        return ["", "Value"], rows, list(self.assumptions)

    def __repr__(self) -> str:
        head, rows, notes = self._table()
        return "\n".join([self._title, text_table(head, rows), " ".join(notes)])

    def _repr_html_(self) -> str:
        return titled(self._title, *self._table())


def _written(value: Any, is_chance: bool) -> str:
    if is_formula(value):
        return short(value, 70) or "(long)"
    rounded, exact = decimal(value, is_chance), short(value)
    if not exact or "/" not in exact:
        return rounded
    return f"{exact} {rounded}" if rounded.startswith("≈") else f"{exact} = {rounded}"


def first_passage(kernel: Kernel, start: Any, target: Any) -> WaitingTime:
    begin, goal = kernel.start(start), kernel.space.target(target)
    return WaitingTime(
        begin.arithmetic,
        partial(Passage, start=begin.chances),
        [goal],
        f"Steps to reach {kernel.space.describe(goal)} from {begin.name}",
        "step",
        ("The start does not count as an arrival.", *kernel.notes),
    )
