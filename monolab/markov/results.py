"""Answers about a chain: a value for each state, looked up by label and shown as a table."""

import math
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from decimal import Decimal
from typing import TYPE_CHECKING, Any

import sympy

from monolab._checks import shown, suggestion
from monolab._display import escape, html_note, html_table, minus, percent, raised, text_table
from monolab.errors import BadValueError, TooLargeError, UnknownNameError
from monolab.markov.arithmetic import as_result, tidy

if TYPE_CHECKING:
    from monolab.drawing.primitives.picture import Picture

_ROWS_SHOWN = 24
_MAX_BARS = 200


def position(index: Mapping[Hashable, int], label: Any) -> int:
    """The number of the state with this label."""
    try:
        return index[label]
    except (KeyError, TypeError):
        near = suggestion(label, [known for known in index if isinstance(known, str)])
        some = ", ".join(map(shown, list(index)[:6])) + (", ..." if len(index) > 6 else ".")
        raise UnknownNameError(
            f"There is no state {shown(label)} here.{near or ' The states are ' + some}"
        ) from None


def positions(index: Mapping[Hashable, int], labels: Any) -> set[int]:
    """The numbers of one state, or of a collection of them. A tuple that is a label is a label."""
    try:
        return {position(index, labels)}
    except UnknownNameError:
        mistyped = isinstance(labels, tuple) and any(isinstance(known, tuple) for known in index)
        if mistyped or isinstance(labels, str | bytes) or not isinstance(labels, Iterable):
            raise
    return {position(index, label) for label in labels}


def name_of(label: Any) -> str:
    """A label as it is shown. A named tuple leaves out the fields that have their default."""
    if hasattr(label, "_field_defaults") and type(label).__str__ is object.__str__:
        first, *rest = label._asdict().items()
        said = [first, *(field for field in rest if field not in label._field_defaults.items())]
        label = ", ".join(f"{field} {_printed(value)}" for field, value in said)
    text = " ".join((label if isinstance(label, str) else _printed(label)).split())
    return text if len(text) <= 60 else text[:59] + "…"


def _printed(value: object) -> str:
    try:
        return str(value)
    except ValueError:  # Python refuses to print a number of thousands of digits.
        return shown(value)


def short(value: Any, room: int = 13) -> str | None:
    """The exact value as text, if it has one that fits in `room` characters."""
    if isinstance(value, float):
        return None
    if value is sympy.oo:
        return "∞"
    if any(max(abs(x.p), x.q) > 10**room for x in value.atoms(sympy.Rational)):
        return None
    text = minus(raised(str(value)).replace("*", "·"))
    return text if len(text) <= room else None


def is_formula(value: Any) -> bool:
    """Whether the value has a symbol in it, and so no decimal."""
    return not isinstance(value, float) and not value.is_number


def is_infinite(value: Any) -> bool:
    """Whether this is the expected time of something that may never happen."""
    return value is sympy.oo or (isinstance(value, float) and math.isinf(value))


def decimal(value: Any, as_percent: bool = False) -> str:
    """The value as a decimal, with ≈ if that is not exactly right."""
    if is_infinite(value):
        return "∞"
    if value != 0 and not 1e-4 <= abs(float(value)) < 1e11:
        rounded = Decimal(str(sympy.N(value, 15)))  # A float might overflow.
        return minus(f"≈ {100 * rounded:.2e}%" if as_percent else f"≈ {rounded:.2e}")
    text = percent(value) if as_percent else f"{float(value):,.4f}".rstrip("0").rstrip(".")
    exact = not isinstance(value, float) and (value * 10**4).is_Integer
    return text if exact else f"≈ {text}"


class StateValues(Mapping[Hashable, Any]):
    """A value for each state. It reads like a dict, and a notebook shows it as a table."""

    _are_chances = False

    def __init__(
        self, labels: Iterable[Hashable], values: Iterable[Any], title: str, note: str
    ) -> None:
        self._index = {label: n for n, label in enumerate(labels)}
        self._values = list(map(as_result, values))
        self._title, self._note = title, note

    def __getitem__(self, label: Hashable) -> Any:
        return self._values[position(self._index, label)]

    def __iter__(self) -> Iterator[Hashable]:
        return iter(self._index)

    def __len__(self) -> int:
        return len(self._index)

    def plot(self) -> "Picture":
        """A bar chart of the values."""
        from monolab.drawing.charts.plots import bar_chart

        if len(self) > _MAX_BARS:
            raise TooLargeError(f"A chart has room for {_MAX_BARS} states, not {len(self):,}.")
        if any(map(is_infinite, self._values)):
            raise BadValueError("An infinite value has no bar. Show the table instead.")
        names = list(map(name_of, self))
        return bar_chart(
            names,
            self._values,
            title=self._title,
            x_label="State",
            y_label="Chance" if self._are_chances else "Steps",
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
        labels, values = list(self), [self._values[n] for n in places]
        columns = {"State": [name_of(labels[n]) for n in places]}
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
            columns["Chance" if self._are_chances else "Steps"] = rounded
        return list(columns), list(map(list, zip(*columns.values(), strict=True))), notes

    def __repr__(self) -> str:
        head, rows, notes = self._table()
        return "\n".join([self._title, text_table(head, rows), " ".join(notes)])

    def _repr_html_(self) -> str:
        return titled(self._title, *self._table())


def titled(title: str, head: Sequence[str], rows: list[list[str]], notes: Sequence[str]) -> str:
    """A table in HTML, between its title and its small print."""
    table = html_table(head, rows) if rows else ""
    return f"<div><strong>{escape(title)}</strong>{table}{html_note(*notes)}</div>"


class Chances(StateValues):
    """A chance for each state, such as that of reaching a target from there."""

    _are_chances = True


class Distribution(Chances):
    """Chances that add up to 1. Look up a list of states to get their total."""

    def __getitem__(self, labels: Any) -> Any:
        values = [self._values[n] for n in sorted(positions(self._index, labels))]
        return values[0] if len(values) == 1 else tidy(as_result(sum(values)))

    def __contains__(self, label: object) -> bool:
        return label in self._index

    def _in_view(self) -> tuple[Sequence[int], str]:
        if any(map(is_formula, self._values)):
            return super()._in_view()
        ranked = sorted(range(len(self)), key=lambda n: -float(self._values[n]))
        return ranked[:_ROWS_SHOWN], "likeliest"
