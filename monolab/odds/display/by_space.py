"""A number for every space: looking it up by name, showing it, plotting it and exporting it."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, Any

from monolab import _display
from monolab._checks import flag, whole
from monolab._display import Markup, escape, html_note, html_table, listed, text_table
from monolab.board import Board, Target
from monolab.errors import BadValueError
from monolab.odds.display import series
from monolab.odds.display.exports import Exported
from monolab.odds.model.amounts import Amounts, Term, Value, exact_text
from monolab.strategy import flat_targets

if TYPE_CHECKING:
    import sympy

    from monolab.drawing.primitives.picture import Picture

_CURVE_STEPS = 40
_MAX_TERMS = 20
_ROWS_AT_FIRST = 12


class SpaceTable(Mapping[str, Value], Exported):
    """A number for each space of a board, In Jail included.

    Look one up by its number or its name in any letter case. A group, a name that several spaces
    share, or a list of any of these gives the sum. As a mapping, its keys are `board.labels`.
    """

    _column = "odds"

    def __init__(
        self,
        board: Board,
        amounts: Amounts,
        title: str,
        assumptions: tuple[str, ...],
        *,
        changes: bool = False,
    ) -> None:
        self.board, self.assumptions = board, assumptions
        self.amounts, self._title, self._changes = amounts, title, changes
        if changes:
            self._column = "change"

    def __getitem__(self, target: Target) -> Value:
        return self.amounts.value(self._find(target))

    def _find(self, target: Target) -> tuple[int, ...]:
        return self.board.find(target)

    def __iter__(self) -> Iterator[str]:
        return iter(self.board.labels)

    def __len__(self) -> int:
        return len(self.board.labels)

    @property
    def is_exact(self) -> bool:
        """True for fractions and formulas, False for floats."""
        return self.amounts.is_exact

    @property
    def error_bound(self) -> float:
        """The most that leaving out rare hands can have moved any odds; 0 if none was left out."""
        return self.amounts.error_bound

    @cached_property
    def floats(self) -> tuple[float, ...]:
        """Every value as a float, by the number of its space."""
        return tuple(self.amounts.floats())

    def ranked(self) -> list[str]:
        """The spaces' names, from the highest value to the lowest."""
        return [self.board.labels[index] for index in self._ranking()]

    def _ranking(self) -> list[int]:
        return sorted(range(len(self)), key=lambda index: -round(self.floats[index], 14))

    def fraction(self, target: Target) -> str:
        """The exact value written out in full, however many digits it has."""
        if not self.is_exact:
            raise BadValueError("These values are floats, so they have no exact fraction.")
        return exact_text(self[target])

    def _formula(self, target: Target) -> tuple[Term, Term]:
        if self.amounts.symbol is None:
            raise BadValueError(
                'This needs formulas. Ask for the odds with supply=sympy.Symbol("p").'
            )
        return self.amounts.numerator(self._find(target)), self.amounts.denominator

    def series(self, target: Target, terms: int = 3, exact: bool = False) -> "sympy.Expr":
        """The first terms of a formula's power series, rounded to 6 digits unless `exact`."""
        import sympy

        found = series.first_terms(*self._formula(target), whole("terms", terms, 1, _MAX_TERMS))
        p: sympy.Symbol = self.amounts.symbol
        numbers = [sympy.Rational(c) if flag("exact", exact) else _rounded(c) for c in found]
        return sympy.Add(*(c * p**n for n, c in enumerate(numbers)), sympy.Order(p ** len(found)))

    def _curve_points(self, target: Target) -> list[float]:
        return series.curve_points(*self._formula(target), _CURVE_STEPS)

    def formula_text(self, target: Target) -> str:
        return series.formula_text(*self._formula(target))

    def curve(self, *targets: Target) -> "Picture":
        """A chart of each target's formula, as the supply runs from 0 to 1."""
        from monolab.drawing.charts.plots import line_chart

        flat_targets(targets)
        return line_chart(
            [step / _CURVE_STEPS for step in range(_CURVE_STEPS + 1)],
            {self._name(target): self._curve_points(target) for target in targets},
            title=self._title,
            x_label=f"Supply {self.amounts.symbol}: the chance of holding cards on a roll",
            percent=True,
        )

    def _name(self, target: Target) -> str:
        return target_name(self.board, [self._find(part) for part in flat_targets(target)])

    def plot(self) -> "Picture":
        """A bar chart in the order of the board, coloured by group."""
        from monolab.drawing.charts.plots import bar_chart
        from monolab.drawing.primitives.palette import MUTED

        colours = [self.board.colours.get(space.group or "", MUTED) for space in self.board.spaces]
        return bar_chart(
            self.board.labels,
            self.floats,
            title=self._title,
            x_label="Space",
            y_label="Change" if self._changes else "Share",
            percent=True,
            colours=[*colours, MUTED][: len(self)],
            size=(9, 4.6) if len(self) > 15 else None,
        )

    def to_dict(self) -> dict[str, Value]:
        """The values by name. A shared name gains its number, as in "Chance (7)"."""
        return {label: self.amounts.value([n]) for n, label in enumerate(self.board.labels)}

    def _columns(self) -> dict[str, Sequence[Any]]:
        """The columns that exports have after each space's number and name."""
        columns: dict[str, Sequence[Any]] = {}
        if self.amounts.symbol is None:
            columns[self._column] = self.floats
        if self.is_exact:
            columns["exact"] = list(self.to_dict().values())
        return columns

    def _records(self) -> list[dict[str, Any]]:
        columns = self._columns()
        return [
            {"index": n, "name": name, **{key: cells[n] for key, cells in columns.items()}}
            for n, name in enumerate(self.board.names)
        ]

    def _rows(self) -> tuple[list[str], list[list[Any]], list[int]]:
        """The heading, the rows and the left-aligned columns of the displayed table."""
        labels = self.board.labels
        if self.amounts.symbol is not None:
            rows = [[label, self.formula_text(n)] for n, label in enumerate(labels)]
            return ["Space", "Formula"], rows, [0, 1]
        style = _display.points if self._changes else _display.percent
        head = ["#", "Space", "Points" if self._changes else "Odds"]
        order = enumerate(self._ranking(), 1)
        return head, [[rank, labels[n], style(self.floats[n], 3)] for rank, n in order], [1]

    def _notes(self) -> tuple[str, ...]:
        return self.amounts.accuracy, *self.assumptions

    def __repr__(self) -> str:
        return "\n".join([self._title, text_table(*self._rows()), *self._notes()])

    def _bars(self) -> list[Markup]:
        """A bar for each displayed row, or nothing."""
        if self.amounts.symbol is not None or self._changes:
            return []
        spaces, longest = self.board.spaces, max(self.floats) or 1
        colours = {space.index: self.board.colours.get(space.group or "") for space in spaces}
        return [
            Markup(
                f'<div style="width:{14 * self.floats[n] / longest:.2f}em;height:.8em;'
                f'background:{colours.get(n) or "#8a8f98"}"></div>'
            )
            for n in self._ranking()
        ]

    def _repr_html_(self) -> str:
        head, rows, left = self._rows()
        if bars := self._bars():
            head, rows = [*head, ""], [[*row, bar] for row, bar in zip(rows, bars, strict=True)]
        fold = len(rows) > _ROWS_AT_FIRST + 4
        table: str = html_table(head, rows[:_ROWS_AT_FIRST] if fold else rows, left)
        if fold:
            rest = html_table(head, rows[_ROWS_AT_FIRST:], left)
            summary = f"The other {len(rows) - _ROWS_AT_FIRST} spaces"
            table += f'<details><summary style="cursor:pointer">{summary}</summary>{rest}</details>'
        return f"<div><b>{escape(self._title)}</b>{table}{html_note(*self._notes())}</div>"


def target_name(board: Board, target: Target) -> str:
    """What to call a target in a sentence. A list names each of its parts."""

    def one(part: Target) -> str:
        found = board.find(part)
        if len(found) == 1:
            return board.labels[found[0]]
        groups = [group for group, spaces in board.groups.items() if spaces == found]
        if groups:
            return f"the {groups[0]} group"
        return listed(dict.fromkeys(board.names[place] for place in found))

    return listed(map(one, [target] if isinstance(target, int | str) else target))


def _rounded(number: Fraction) -> "sympy.Number":
    import sympy

    return sympy.Float(float(number), 6) if number else sympy.Integer(0)
