"""Answers about a chain: a value for each state, looked up by label and shown as a table."""

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
import sympy

from monolab._display import text_table
from monolab.errors import BadValueError, TooLargeError
from monolab.markov.entries import as_result, is_formula, is_infinite, tidy
from monolab.markov.notation import decimal, latex_table, short, titled
from monolab.markov.states import StateSpace

if TYPE_CHECKING:
    import pandas as pd

    from monolab.drawing.primitives.picture import Picture

_ROWS_SHOWN = 24
_MAX_BARS = 200


def as_floats(values: Iterable[Any]) -> np.ndarray:
    """Numbers as a numpy array, in which they are rounded."""
    try:
        return np.array([float(value) for value in values], np.float64)
    except TypeError:
        raise BadValueError(
            "Formulas cannot be turned into floats. Give the symbols values first, as in "
            "chain.subs(symbol, value)."
        ) from None


def pandas() -> Any:
    """The pandas module, which monolab can do without."""
    try:
        import pandas as pd
    except ImportError:
        raise BadValueError("to_pandas needs pandas. Install it with: pip install pandas") from None
    return pd


class StateValues(Mapping[Hashable, Any]):
    """A value for each state. It reads like a dict, and a notebook shows it as a table."""

    _heading = "Steps"
    _are_chances = False

    def __init__(self, space: StateSpace, values: Iterable[Any], title: str, note: str) -> None:
        self._space, self._values = space, list(map(as_result, values))
        self._title, self._note = title, note

    def __getitem__(self, label: Hashable) -> Any:
        start = self._space.start(label)
        if len(start) == 1:
            return self._values[min(start)]
        return tidy(sum(self._values[state] * chance for state, chance in start.items()))

    def __contains__(self, label: object) -> bool:
        return self._space.is_label(label)

    def __iter__(self) -> Iterator[Hashable]:
        return iter(self._space.labels)

    def __len__(self) -> int:
        return len(self._space)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> np.ndarray:
        return np.asarray(self.to_numpy(), dtype)

    def to_numpy(self) -> np.ndarray:
        """The values as floats, in the order of the states."""
        return as_floats(self._values)

    def to_pandas(self) -> "pd.Series":
        """The values as a labelled Series of floats."""
        states = pandas().Index(self._space.keys(), tupleize_cols=False)
        return pandas().Series(self.to_numpy(), states, name=self._heading)

    def to_latex(self) -> str:
        """The table as a LaTeX array."""
        return latex_table([self._heading], self._space.names(), [[x] for x in self._values])

    def plot(self) -> "Picture":
        """A bar chart of the values."""
        from monolab.drawing.charts.plots import bar_chart

        if len(self) > _MAX_BARS:
            raise TooLargeError(f"A chart has room for {_MAX_BARS} states, not {len(self):,}.")
        if any(map(is_infinite, self._values)):
            raise BadValueError("An infinite value has no bar. Show the table instead.")
        return bar_chart(
            self._space.names(),
            self._values,
            title=self._title,
            x_label="State",
            y_label=self._heading,
            percent=self._are_chances,
        )

    def _in_view(self) -> tuple[Sequence[int], str]:
        return range(_ROWS_SHOWN), "first"

    def _table(self) -> tuple[list[str], list[list[str]], list[str]]:
        places: Sequence[int] = range(len(self))
        notes = [self._note]
        if len(self) > _ROWS_SHOWN:
            places, which = self._in_view()
            notes.append(f"These are the {which} {_ROWS_SHOWN} of {len(self):,} states.")
        values = [self._values[n] for n in places]
        columns = {"State": [self._space.name(n) for n in places]}
        if any(map(is_formula, values)):
            columns["Formula"] = [short(value, 90) or "(long)" for value in values]
            if "(long)" in columns["Formula"]:
                notes.append("Look up a state to see a long formula.")
        else:
            exact = [short(value) for value in values]
            rounded = [decimal(value, self._are_chances) for value in values]
            if all(exact) and exact != rounded:
                columns["Exact"] = list(map(str, exact))
            elif not all(exact) and not any(isinstance(value, float) for value in values):
                notes.append("Only the table is rounded (≈): look up a state to see all of it.")
            columns[self._heading] = rounded
        return list(columns), list(map(list, zip(*columns.values(), strict=True))), notes

    def __repr__(self) -> str:
        head, rows, notes = self._table()
        return "\n".join([self._title, text_table(head, rows), " ".join(notes)])

    def _repr_html_(self) -> str:
        return titled(self._title, *self._table())


class Chances(StateValues):
    """A chance for each state, such as that of reaching a target from there."""

    _heading = "Chance"
    _are_chances = True


class Rewards(StateValues):
    """The expected total reward from each state."""

    _heading = "Reward"


class ReturnTimes(StateValues):
    """The mean gap between visits to each state, or to a set of states that has a name."""

    def __getitem__(self, label: Hashable) -> Any:
        times = [self._values[n] for n in self._space.target(label)]
        if len(times) == 1:
            return times[0]
        rate = sum(1 / time for time in times)  # By Kac's lemma, their share of the long run.
        return tidy(1 / rate) if rate else sympy.oo


class Visits(StateValues):
    """The expected number of visits to each state. Look up a list of states to get their total."""

    _heading = "Visits"

    def __getitem__(self, labels: Any) -> Any:
        values = [self._values[n] for n in sorted(self._space.several(labels))]
        return values[0] if len(values) == 1 else tidy(as_result(sum(values)))


class Distribution(Visits):
    """Chances that add up to 1. Look up a list of states to get their total."""

    _heading = "Chance"
    _are_chances = True

    def _in_view(self) -> tuple[Sequence[int], str]:
        if any(map(is_formula, self._values)):
            return super()._in_view()
        ranked = sorted(range(len(self)), key=lambda n: -float(self._values[n]))
        return ranked[:_ROWS_SHOWN], "likeliest"
