"""A Markov chain on any labels, for any problem."""

import math
import random
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cache, cached_property
from itertools import accumulate
from typing import TYPE_CHECKING, Any, TypeVar

import sympy
from scipy import sparse
from scipy.sparse import csgraph

from monolab._checks import flag, shown, whole
from monolab._display import counted, listed
from monolab._seeds import as_seed
from monolab.errors import BadValueError, TooLargeError
from monolab.markov import display
from monolab.markov.arithmetic import (
    Arithmetic,
    Exact,
    Floats,
    Symbolic,
    Vector,
    arithmetic_for,
    as_result,
    tidy,
)
from monolab.markov.long_run import fates, links
from monolab.markov.reading import Entry, as_entry, read_chain, read_chances
from monolab.markov.results import Chances, Distribution, StateValues, name_of, position, positions
from monolab.markov.structure import period_of, prospects

if TYPE_CHECKING:
    import networkx as nx

    from monolab.drawing.primitives.picture import Picture

MAX_STEPS = 100_000
MAX_PATH = 1_000_000
MAX_MATRIX = 2_000

_NOT_GIVEN: Any = object()  # None may be a label.
_Answer = TypeVar("_Answer", bound=StateValues)


class Chain:
    """A Markov chain: a process whose next state depends only on its present one.

    Give each state its row, the chance of each next state:

    >>> weather = Chain({"sun": {"sun": "9/10", "rain": 0.1}, "rain": {"sun": 0.5, "rain": 0.5}})
    >>> weather.stationary()["sun"], weather.distribution("sun", steps=3)["sun"]
    (5/6, 211/250)

    A square matrix works too (lists, numpy, scipy, sympy or pandas), with `labels` for its rows.
    So does a networkx graph with a "probability" on each edge; a plain graph gives a random walk.

    A chance is an integer, a Fraction, text such as "1/3" or "25%", a decimal (0.1 is exactly
    1/10) or a sympy expression. Answers are exact sympy numbers. They are floats, and say so,
    if `exact=False` or if the rows are floats that add up to 1 only after rounding.

    A `start` is a state, or a dict of chances. A chain may have 5,000 states and 250,000
    transitions.
    """

    def __init__(
        self, transitions: Any, labels: Iterable[Hashable] | None = None, *, exact: bool = True
    ) -> None:
        self._labels: Sequence[Hashable]
        self._rows: Sequence[Vector]
        exact = flag("exact", exact)
        self._labels, rows = read_chain(transitions, labels)
        if not exact or any(isinstance(x, float) for row in rows for x in row.values()):
            try:
                rows = [{j: float(x) for j, x in row.items()} for row in rows]
            except TypeError:
                raise BadValueError(
                    'Symbols need exact arithmetic. Use exact=True and fractions such as "1/3".'
                ) from None
        self._rows = rows

    @classmethod
    def _from_rows(cls, labels: Sequence[Hashable], rows: Sequence[Vector]) -> "Chain":
        """A chain from trusted rows, in which the states are numbered from 0."""
        chain = cls.__new__(cls)
        chain._labels, chain._rows = labels, rows
        return chain

    # What the chain is

    @property
    def states(self) -> list[Hashable]:
        """The labels, in the order of the matrix's rows."""
        return list(self._labels)

    @property
    def is_exact(self) -> bool:
        """False if the chances are floats, so that the answers are rounded."""
        return not isinstance(self._sums, Floats)

    @property
    def matrix(self) -> sympy.Matrix:
        """The transition matrix, for up to 2,000 states. Rows and columns follow `states`."""
        if len(self) > MAX_MATRIX:
            raise TooLargeError(f"A matrix may have {MAX_MATRIX:,} rows. Use chain.graph instead.")
        matrix = sympy.zeros(len(self))
        for i, j, chance in self._arrows():
            matrix[i, j] = chance
        return matrix

    @cached_property
    def graph(self) -> "nx.DiGraph":
        """A frozen networkx graph, with a "probability" on each edge. Its `copy()` can change."""
        import networkx as nx

        if None in self._index:
            raise BadValueError("networkx has no node called None. Give that state another label.")
        graph, labels = nx.DiGraph(), self._labels
        graph.add_nodes_from((label, {}) for label in labels)
        graph.add_edges_from(
            (labels[i], labels[j], {"probability": x}) for i, j, x in self._arrows()
        )
        return nx.freeze(graph)

    def __len__(self) -> int:
        return len(self._labels)

    def __iter__(self) -> Iterator[Hashable]:
        return iter(self._labels)

    def __getitem__(self, state: Hashable) -> Distribution:
        """A state's row, so that `chain[a][b]` is the chance of a step from a to b."""
        row = self._rows[position(self._index, state)]
        chances = [row.get(n, 0) for n in range(len(self))]
        return self._answer(Distribution, chances, f"One step after {name_of(state)}")

    def subs(self, symbol: Any, value: Any = None) -> "Chain":
        """The chain with values for its symbols: `subs(p, "1/3")` or `subs({p: 0.5, q: 0.1})`."""
        entries = {x for *_, x in self._arrows() if not isinstance(x, float)}
        symbols = set().union(*[entry.free_symbols for entry in entries])
        values = {}
        for key, given in symbol.items() if isinstance(symbol, Mapping) else [(symbol, value)]:
            if not isinstance(key, sympy.Symbol) or key not in symbols:
                known = listed(sorted(map(str, symbols))) or "none"
                raise BadValueError(f"{shown(key)} is not a sympy symbol of this chain ({known}).")
            if (number := as_entry(given)) is None:
                raise BadValueError(f'Give {key} a value such as 0.5 or "1/3", not {shown(given)}.')
            values[key] = as_result(number)
        filled = {entry: entry.xreplace(values) for entry in entries}
        table: dict[Hashable, dict] = {label: {} for label in self._labels}
        for i, j, chance in self._arrows():
            table[self._labels[i]][self._labels[j]] = filled.get(chance, chance)
        return Chain(table, exact=self.is_exact)

    # Its structure

    @property
    def classes(self) -> list[list[Hashable]]:
        """The communicating classes: the groups of states that can all reach each other."""
        groups: dict[int, list[Hashable]] = {}
        class_of = csgraph.connected_components(self._links, connection="strong")[1]
        for label, group in zip(self._labels, class_of, strict=True):
            groups.setdefault(group, []).append(label)
        return list(groups.values())

    @property
    def closed_classes(self) -> list[list[Hashable]]:
        """The classes that the chain can never leave. Every other state is transient."""
        return [[self._labels[n] for n in states] for states in self._closed]

    @property
    def period(self) -> int:
        """The length of the cycle that the chain falls into; 1 if there is none.

        In a closed class, every return to a state takes a multiple of the class's period. With
        several closed classes, this is the least common multiple of their periods.
        """
        return math.lcm(*[period_of(self._links, states) for states in self._closed])

    # Where it will be

    def distribution(self, start: Any, steps: int = 1) -> Distribution:
        """The chance of each state, `steps` steps after `start`. At most 100,000 steps."""
        begin, sums, where = self._start(start)
        steps = whole("steps", steps, 0, MAX_STEPS)
        title = f"After {counted(steps, 'step')} from {where}"
        return self._answer(Distribution, sums.steps(begin, steps), title, sums)

    def stationary(self) -> Distribution:
        """The one distribution that a step leaves unchanged: the long-run share of each state."""
        if len(self._closed) > 1:
            raise BadValueError(
                f"{self._split()}, so it has more than one stationary distribution. Use "
                "stationary_distributions() for one in each class, or long_run(start)."
            )
        return self._answer(Distribution, self._shapes[0], "Stationary distribution")

    def stationary_distributions(self) -> list[Distribution]:
        """The stationary distribution in each of the `closed_classes`. Any other mixes these."""
        return [
            self._answer(Distribution, shape, f"Stationary distribution in {self._named(states)}")
            for states, shape in zip(self._closed, self._shapes, strict=True)
        ]

    def long_run(self, start: Any) -> Distribution:
        """The expected long-run share of time in each state, from `start`. Every chain has one."""
        begin, sums, where = self._start(start)
        return self._answer(Distribution, sums.long_run(begin), f"Long run from {where}", sums)

    def limit(self, start: Any = _NOT_GIVEN) -> Distribution:
        """What the distribution settles to. With one closed class, `start` makes no difference."""
        anywhere = start is _NOT_GIVEN
        for states in self._closed if anywhere else fates(self._links, self._start(start)[0])[1]:
            if (period := period_of(self._links, states)) > 1:
                raise BadValueError(
                    f"The chain has no limit: {self._named(states)} has period {period}, so the "
                    "chances can cycle for ever. long_run(start) gives their average over time."
                )
        if not anywhere:
            return self.long_run(start)
        if len(self._closed) > 1:
            raise BadValueError(
                f"{self._split()}, so it matters where it starts. Use limit(start)."
            )
        return self._answer(Distribution, self._shapes[0], "Limit from any start")

    def sample_path(self, start: Any, steps: int, seed: int | None = None) -> list[Hashable]:
        """One random run: the start, then the state after each of up to 1,000,000 steps."""
        begin, sums, _ = self._start(start)
        steps, rng = whole("steps", steps, 0, MAX_PATH), random.Random(as_seed(seed))

        @cache
        def wheel(state: int | None) -> tuple[list[int], list[float]]:
            row = begin if state is None else self._rows[state]
            return list(row), list(accumulate(map(float, row.values())))

        if isinstance(sums, Symbolic) and any(
            as_result(x).free_symbols for row in (begin, *self._rows) for x in row.values()
        ):
            raise BadValueError("A sample needs numbers. Use chain.subs(symbol, value) first.")
        path, state = [], None
        for _ in range(steps + 1):
            targets, marks = wheel(state)
            state = rng.choices(targets, cum_weights=marks)[0]
            path.append(self._labels[state])
        return path

    # How long it takes

    def hitting_chances(self, target: Any, before: Any = _NOT_GIVEN) -> Chances:
        """From each state, the chance of ever reaching `target`, or of doing so `before` another.

        Each is a state or a list of states. Starting on the target counts as reaching it.
        """
        goal = self._targets(target)
        traps = set() if before is _NOT_GIVEN else positions(self._index, before)
        if goal & traps:
            raise BadValueError(f"{self._named(goal & traps)} is in both target and before.")
        hopeful, sure = prospects(self._rows, goal, traps)
        unsure = sorted(hopeful - sure)
        gains = [sum(x for j, x in self._rows[n].items() if j in sure) for n in unsure]
        chances = dict.fromkeys(sure, 1) | self._totals(unsure, gains)
        title = f"Chance of reaching {self._named(goal)}"
        title += f" before {self._named(traps)}" if traps else ""
        values = [chances.get(n, 0) for n in range(len(self))]
        return self._answer(Chances, values, f"{title}, from each state")

    def hitting_times(self, target: Any) -> StateValues:
        """From each state, the expected steps to reach `target`, a state or a list of states.

        It is 0 on the target, and infinite from where the chain might never get there.
        """
        goal = self._targets(target)
        title = f"Expected steps to reach {self._named(goal)}, from each state"
        return self._answer(StateValues, self._times(goal), title)

    def return_times(self) -> StateValues:
        """The expected steps to come back to each state; infinite if the chain might not."""
        times = [sympy.oo] * len(self)
        for states, shape in zip(self._closed, self._shapes, strict=True):
            for n in states:
                times[n] = 1 / shape[n] if shape[n] != 0 else sympy.oo
        return self._answer(StateValues, times, "Expected steps to return to each state")

    def absorption_chances(self, start: Any) -> Distribution:
        """Where the chain gets stuck: the chance that it enters a closed class at each state.

        Look up one of the `closed_classes` for the chance of that whole class.
        """
        begin, sums, where = self._start(start)
        transient = fates(self._links, begin)[0]
        chances = {n: begin.get(n, 0) for states in self._closed for n in states}
        inflow = [begin.get(n, 0) for n in transient]
        visits = sums.totals(transient, inflow, transposed=True) if transient else []
        for state, visit in zip(transient, visits, strict=True):
            for target, chance in self._rows[state].items():
                if target in chances:
                    chances[target] += visit * chance
        values = map(float if isinstance(sums, Floats) else tidy, chances.values())
        labels = [self._labels[n] for n in chances]
        return Distribution(labels, values, f"Where the chain is absorbed, from {where}", sums.note)

    def absorption_times(self) -> StateValues:
        """From each state, the expected steps until the chain is in a closed class."""
        times = self._times({n for states in self._closed for n in states})
        return self._answer(StateValues, times, "Expected steps until absorbed, from each state")

    # Showing it

    def draw(self) -> "Picture":
        """A picture of the states and the arrows between them, for up to 2,000 states."""
        from monolab.drawing.charts.graphs import chain_picture

        return chain_picture(self)

    def __repr__(self) -> str:
        return display.as_text(self)

    def _repr_html_(self) -> str:
        return display.as_html(self)

    # The working

    @cached_property
    def _index(self) -> dict[Hashable, int]:
        return {label: n for n, label in enumerate(self._labels)}

    @cached_property
    def _sums(self) -> Arithmetic:
        return arithmetic_for(self._rows)

    @cached_property
    def _links(self) -> sparse.csr_array:
        return links(self._rows)

    @cached_property
    def _closed(self) -> list[list[int]]:
        return fates(self._links, range(len(self)))[1]

    @cached_property
    def _shapes(self) -> list[list[Entry]]:
        """Each closed class's stationary distribution, from one solve that starts in them all."""
        count = len(self._closed)
        shares = self._sums.long_run({states[0]: Fraction(1, count) for states in self._closed})
        if count == 1:
            return [list(shares)]
        shapes = [[0] * len(self) for _ in self._closed]
        for shape, states in zip(shapes, self._closed, strict=True):
            for n in states:
                shape[n] = shares[n] * count
        return shapes

    def _arrows(self) -> Iterator[tuple[int, int, Any]]:
        for i, row in enumerate(self._rows):
            yield from ((i, j, as_result(x)) for j, x in row.items() if x != 0)

    def _start(self, start: Any) -> tuple[Vector, Arithmetic, str]:
        """The starting chances, the arithmetic for them and this chain, and a name for them."""
        if not isinstance(start, Mapping):
            return {position(self._index, start): Fraction(1)}, self._sums, name_of(start)
        places = {label: position(self._index, label) for label in start}
        begin = {places[label]: x for label, x in read_chances(start, "The start").items()}
        needed, sums = type(arithmetic_for([begin])), self._sums
        if {needed, type(sums)} == {Floats, Symbolic}:
            raise BadValueError('Floats and symbols do not mix. Write fractions, such as "1/3".')
        return begin, needed(self._rows) if isinstance(sums, Exact) else sums, "the given start"

    def _targets(self, target: Any) -> set[int]:
        if not (goal := positions(self._index, target)):
            raise BadValueError("target needs at least one state.")
        return goal

    def _totals(self, states: list[int], gains: list[Entry]) -> dict[int, Entry]:
        return dict(zip(states, self._sums.totals(states, gains), strict=True)) if states else {}

    def _times(self, goal: set[int]) -> list[Entry]:
        on_the_way = sorted(prospects(self._rows, goal, set())[1] - goal)
        times = dict.fromkeys(goal, 0) | self._totals(on_the_way, [1] * len(on_the_way))
        return [times.get(n, sympy.oo) for n in range(len(self))]

    def _answer(
        self,
        kind: type[_Answer],
        values: Iterable[Entry],
        title: str,
        sums: Arithmetic | None = None,
    ) -> _Answer:
        sums = sums or self._sums
        values = map(float, values) if isinstance(sums, Floats) else values
        return kind(self._labels, values, title, sums.note)

    def _named(self, states: Iterable[int]) -> str:
        names = [name_of(self._labels[n]) for n in sorted(states)]
        shortened = ", ".join(names if len(names) <= 4 else [*names[:3], "…"])
        return names[0] if len(names) == 1 else f"{{{shortened}}}"

    def _split(self) -> str:
        names = list(map(self._named, self._closed[:3])) + ["others"] * (len(self._closed) > 3)
        return f"The chain can get stuck in {len(self._closed):,} closed classes, {listed(names)}"
