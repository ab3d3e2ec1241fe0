"""A transition kernel: the states and their rows, which is all that each topic works from."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

import sympy

from monolab._display import listed
from monolab.errors import BadValueError
from monolab.markov.arithmetic import Arithmetic, Exact, Floats
from monolab.markov.entries import Entry, Vector, as_result
from monolab.markov.reading import read_start
from monolab.markov.results import StateValues
from monolab.markov.states import StateSpace
from monolab.markov.structure import Structure
from monolab.markov.symbolic import Symbolic

MAX_STEPS = 100_000

NOT_GIVEN: Any = object()
"""The default of an argument that names a state, since None may be a label."""

_Answer = TypeVar("_Answer", bound=StateValues)


def arithmetic_for(rows: Sequence[Vector]) -> Arithmetic:
    """The arithmetic that these entries need."""
    kinds = {kind for row in rows for kind in map(type, row.values())}
    if any(issubclass(kind, sympy.Expr) and not issubclass(kind, sympy.Rational) for kind in kinds):
        return Symbolic(rows)
    return Floats(rows) if any(issubclass(kind, float) for kind in kinds) else Exact(rows)


class Start(NamedTuple):
    """Where a chain begins: the chances, the arithmetic that suits them, and a name for them."""

    chances: Vector
    arithmetic: Arithmetic
    name: str


@dataclass(frozen=True, eq=False)
class Kernel:
    """Checked rows, in which states are numbered from 0. `notes` are said with every answer."""

    space: StateSpace
    rows: Sequence[Vector]
    notes: tuple[str, ...] = ()
    own_arithmetic: Arithmetic | None = None

    def __len__(self) -> int:
        return len(self.rows)

    @cached_property
    def arithmetic(self) -> Arithmetic:
        return self.own_arithmetic or arithmetic_for(self.rows)

    @property
    def structure(self) -> Structure:
        return self.arithmetic.structure

    @property
    def closed_classes(self) -> list[list[int]]:
        return self.structure.closed_classes

    @cached_property
    def transient(self) -> list[int]:
        """The states that the chain leaves for good, sooner or later."""
        return sorted(set(range(len(self))).difference(*self.closed_classes))

    @cached_property
    def symbols(self) -> set[sympy.Symbol]:
        entries = {x for row in self.rows for x in row.values() if isinstance(x, sympy.Expr)}
        return {symbol for entry in entries for symbol in entry.free_symbols}

    @cached_property
    def stationary(self) -> Sequence[Sequence[Entry]]:
        """Each closed class's stationary distribution, from one solve that starts in them all."""
        count = len(self.closed_classes)
        even = {states[0]: Fraction(1, count) for states in self.closed_classes}
        shares = self.arithmetic.long_run(even)
        if count == 1:
            return [shares]
        distributions = [[0] * len(self) for _ in self.closed_classes]
        for distribution, states in zip(distributions, self.closed_classes, strict=True):
            for state in states:
                distribution[state] = shares[state] * count
        return distributions

    def arrows(self) -> Iterator[tuple[int, int, Any]]:
        """Each step that can happen, with its chance as users get it."""
        for i, row in enumerate(self.rows):
            yield from ((i, j, as_result(x)) for j, x in row.items() if x != 0)

    def start(self, start: Any) -> Start:
        """What a user's `start` means: a state, or the chance of each."""
        chances, name = read_start(start, self.space)
        return Start(chances, self.arithmetic_with(chances), name)

    def arithmetic_with(self, vector: Vector) -> Arithmetic:
        """The arithmetic that suits both this chain and these further entries."""
        needed, own = type(arithmetic_for([vector])), self.arithmetic
        if {needed, type(own)} == {Floats, Symbolic}:
            raise BadValueError('Floats and symbols do not mix. Write fractions, such as "1/3".')
        return needed(self.rows) if isinstance(own, Exact) and needed is not Exact else own

    def note(self, arithmetic: Arithmetic | None = None) -> str:
        """The small print of an answer."""
        return " ".join([(arithmetic or self.arithmetic).note, *self.notes])

    def answer(
        self,
        kind: type[_Answer],
        values: Iterable[Entry],
        title: str,
        arithmetic: Arithmetic | None = None,
    ) -> _Answer:
        """A value for each state, as users get it."""
        arithmetic = arithmetic or self.arithmetic
        values = values if arithmetic.is_exact else map(float, values)
        return kind(self.space, values, title, self.note(arithmetic))

    def why_split(self) -> str:
        """The start of a refusal, for a chain with several closed classes."""
        closed = self.closed_classes
        names = [self.space.describe(states) for states in closed[:3]]
        if len(closed) > 3:
            names.append("others")
        return f"The chain can get stuck in {len(closed):,} closed classes, {listed(names)}"

    def require_numbers(self, what: str, start: Vector | None = None) -> None:
        given = (start or {}).values()
        if self.symbols or any(isinstance(x, sympy.Expr) and x.free_symbols for x in given):
            raise BadValueError(f"{what} needs numbers. Use chain.subs(symbol, value) first.")
