"""A Markov chain on any labels, for any problem. The work is done in `topics`."""

import math
from collections.abc import Hashable, Iterable, Iterator
from functools import cached_property
from typing import TYPE_CHECKING, Any

import networkx as nx
import numpy as np
import sympy

from monolab._checks import flag
from monolab.markov import display
from monolab.markov.kernel import NOT_GIVEN, Kernel
from monolab.markov.reading import in_floats, read_chain
from monolab.markov.results import Chances, Distribution, StateValues
from monolab.markov.state_matrix import StateMatrix
from monolab.markov.states import StateSpace
from monolab.markov.topics import (
    exports,
    fitting,
    hitting,
    long_term,
    lumping,
    mixing,
    paths,
    reversal,
    spectrum,
    visits,
    waiting,
)

if TYPE_CHECKING:
    import pandas as pd

    from monolab.drawing.primitives.picture import Picture


class Chain:
    """A Markov chain: a process whose next state depends only on its present one.

    Give each state its row, the chance of each next state:

    >>> weather = Chain({"sun": {"sun": "9/10", "rain": 0.1}, "rain": {"sun": 0.5, "rain": 0.5}})
    >>> weather.stationary()["sun"], weather.distribution("sun", steps=3)["sun"]
    (5/6, 211/250)

    A square matrix works too (lists, numpy, scipy, sympy or pandas), with `labels` for its rows.
    So does a networkx graph with a "probability" on each edge; a plain graph gives a random walk.
    `normalize=True` divides each row by its sum, for counts or rounded chances.

    A chance is an integer, a Fraction, text such as "1/3" or "25%", a decimal (0.1 is exactly
    1/10) or a sympy expression. Answers are exact sympy numbers. They are floats, and say so,
    if `exact=False` or if the rows are floats that add up to 1 only after rounding.

    A `start` is a state, or their chances as a dict, a list or a Series. A `target` is a state or
    a list of states. A chain may have 5,000 states and 250,000 transitions.
    """

    def __init__(
        self,
        transitions: Any,
        labels: Iterable[Hashable] | None = None,
        *,
        exact: bool = True,
        normalize: bool = False,
    ) -> None:
        exact, normalize = flag("exact", exact), flag("normalize", normalize)
        if isinstance(transitions, Chain) and labels is None:
            other = transitions._kernel
            rows = other.rows if exact else list(map(in_floats, other.rows))
            self._kernel: Kernel = Kernel(other.space, rows, other.notes)
        else:
            states, rows = read_chain(transitions, labels, exact, normalize)
            self._kernel = Kernel(StateSpace(states), rows)

    @staticmethod
    def fit(
        data: Iterable[Any],
        states: Iterable[Hashable] | None = None,
        *,
        smoothing: Any = 0,
        absorbing: Any = (),
    ) -> "Chain":
        """The chain that best explains an observed run, or a list of runs, by counting steps.

        `smoothing` is added to every count. `absorbing` lists the states in which runs end. A
        blank is a gap in the record: no step is counted into it, out of it or across it.
        """
        return chain_of(fitting.fit(data, states, smoothing, absorbing))

    # What the chain is

    @property
    def states(self) -> list[Hashable]:
        """The labels, in the order of the matrix's rows."""
        return list(self)

    @property
    def is_exact(self) -> bool:
        """False if the chances are floats, so that the answers are rounded."""
        return self._kernel.arithmetic.is_exact

    def __len__(self) -> int:
        return len(self._kernel)

    def __iter__(self) -> Iterator[Hashable]:
        return iter(self._kernel.space.labels)

    def __getitem__(self, state: Hashable) -> Distribution:
        """A state's row, so that `chain[a][b]` is the chance of a step from a to b."""
        return paths.row(self._kernel, state)

    def subs(self, symbol: Any, value: Any = None) -> "Chain":
        """The chain with values for its symbols: `subs(p, "1/3")` or `subs({p: 0.5, q: 0.1})`."""
        return chain_of(exports.substituted(self._kernel, symbol, value))

    def reversed(self) -> "Chain":
        """The chain as it looks when a film of its long run is played backwards."""
        return chain_of(reversal.reversed_kernel(self._kernel))

    def lumped(self, key: Any) -> "Chain":
        """The chain of blocks of states, or a refusal that shows why they form no chain.

        `key` is a function or a dict that gives each state's block, or a list of the blocks.
        """
        return chain_of(lumping.lumped(self._kernel, key))

    # Its structure

    @property
    def classes(self) -> list[list[Hashable]]:
        """The communicating classes: the groups of states that can all reach each other."""
        return self._labelled(self._kernel.structure.classes)

    @property
    def closed_classes(self) -> list[list[Hashable]]:
        """The classes that the chain can never leave. Every other state is transient."""
        return self._labelled(self._kernel.closed_classes)

    @property
    def cyclic_classes(self) -> list[list[Hashable]]:
        """The sets that the one closed class visits in turn. There are `period` of them."""
        return self._labelled(long_term.cyclic_classes(self._kernel))

    @property
    def period(self) -> int:
        """The length of the cycle that the chain falls into; 1 if there is none.

        In a closed class, every return to a state takes a multiple of the class's period. With
        several closed classes, this is the least common multiple of their periods.
        """
        return math.lcm(*map(self._kernel.structure.period, self._kernel.closed_classes))

    @property
    def is_irreducible(self) -> bool:
        """Whether every state can reach every other."""
        return len(self._kernel.structure.classes) == 1

    @property
    def is_reversible(self) -> bool:
        """Whether no state is transient, and each step is as common as the same step backwards."""
        return reversal.is_reversible(self._kernel)

    # Where it will be

    def distribution(self, start: Any, steps: int | sympy.Expr = 1) -> Distribution:
        """The chance of each state after up to 100,000 steps. A symbol gives formulas in it."""
        return paths.distribution(self._kernel, start, steps)

    def path_chance(self, path: Iterable[Any], start: Any = NOT_GIVEN) -> Any:
        """The chance of following `path` from its first state, or with that drawn by `start`."""
        return paths.path_chance(self._kernel, path, start)

    def sample_path(self, start: Any, steps: int, seed: int | None = None) -> list[Hashable]:
        """One random run: the start, then the state after each of up to 1,000,000 steps."""
        return paths.sample_path(self._kernel, start, steps, seed)

    def stationary(self) -> Distribution:
        """The one distribution that a step leaves unchanged: the long-run share of each state."""
        return long_term.stationary(self._kernel)

    def stationary_distributions(self) -> list[Distribution]:
        """The stationary distribution in each of the `closed_classes`. Any other mixes these."""
        return long_term.stationary_distributions(self._kernel)

    def long_run(self, start: Any) -> Distribution:
        """The expected long-run share of time in each state, from `start`. Every chain has one."""
        return long_term.long_run(self._kernel, start)

    def limit(self, start: Any = NOT_GIVEN) -> Distribution:
        """What the distribution settles to. With one closed class, `start` makes no difference."""
        return long_term.limit(self._kernel, start)

    # How fast it settles

    def eigenvalues(self) -> spectrum.Eigenvalues:
        """The eigenvalues, largest modulus first, and exact where they are rational."""
        return spectrum.eigenvalues(self._kernel)

    def distance(self, start: Any, steps: int | sympy.Expr) -> Any:
        """The total variation distance from the long run: the most that any set's chance is off."""
        return mixing.distance(self._kernel, start, steps)

    def mixing_time(self, epsilon: Any = 0.25, start: Any = NOT_GIVEN) -> int:
        """The fewest steps that bring `distance` down to `epsilon`, from any start or from one."""
        return mixing.mixing_time(self._kernel, epsilon, start)

    def plot_convergence(self, start: Any = NOT_GIVEN, steps: int | None = None) -> "Picture":
        """A chart of `distance` at each step, from `start` or else from the worst start."""
        return mixing.plot_convergence(self._kernel, start, steps)

    # How long it takes

    def hitting_chances(self, target: Any, before: Any = NOT_GIVEN) -> Chances:
        """From each state, the chance of ever reaching `target`, or of doing so `before` another.

        Starting on the target counts as reaching it.
        """
        return hitting.hitting_chances(self._kernel, target, before)

    def hitting_times(self, target: Any) -> StateValues:
        """From each state, the expected steps to reach `target`.

        It is 0 on the target, and infinite from where the chain might never get there.
        """
        return hitting.hitting_times(self._kernel, target)

    def first_passage(self, start: Any, target: Any) -> waiting.WaitingTime:
        """The distribution of the steps to reach `target`. From the target, it is the return."""
        return waiting.first_passage(self._kernel, start, target)

    def return_times(self) -> StateValues:
        """The expected steps to come back to each state; infinite if the chain might not."""
        return long_term.return_times(self._kernel)

    def absorption_chances(self, start: Any) -> Distribution:
        """Where the chain gets stuck: the chance that it enters a closed class at each state.

        Look up one of the `closed_classes` for the chance of that whole class.
        """
        return hitting.absorption_chances(self._kernel, start)

    def absorption_times(self) -> StateValues:
        """From each state, the expected steps until the chain is in a closed class."""
        return hitting.absorption_times(self._kernel)

    # What it collects on the way

    def fundamental_matrix(self, before: Any = NOT_GIVEN) -> StateMatrix:
        """(I − Q)⁻¹: the expected visits between transient states, or `before` reaching a target.

        An irreducible chain has no transient states. Left to run, it gives (I − P + Π)⁻¹.
        """
        return visits.fundamental_matrix(self._kernel, before)

    def expected_visits(
        self, start: Any, steps: int | None = None, *, before: Any = NOT_GIVEN
    ) -> StateValues:
        """The expected visits to each state, counting the start: ever, in `steps`, or `before`."""
        return visits.expected_visits(self._kernel, start, steps, before)

    def expected_rewards(
        self, rewards: Any, steps: int | None = None, *, before: Any = NOT_GIVEN, discount: Any = 1
    ) -> StateValues:
        """From each state, the expected total when each visit earns a reward, counting the start.

        `rewards` is a dict, a list or a function. One that is t steps away is worth `discount`ᵗ.
        """
        return visits.expected_rewards(self._kernel, rewards, steps, before, discount)

    # In other forms

    @property
    def matrix(self) -> sympy.Matrix:
        """The transition matrix, for up to 2,000 states. Rows and columns follow `states`."""
        return exports.to_sympy(self._kernel)

    @cached_property
    def graph(self) -> nx.DiGraph:
        """A frozen networkx graph. An edge has its "probability", and as a float its "weight"."""
        return exports.to_graph(self._kernel)

    def to_numpy(self) -> np.ndarray:
        """The transition matrix in floats, which `np.asarray(chain)` also gives."""
        return exports.to_numpy(self._kernel)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> np.ndarray:
        return np.asarray(self.to_numpy(), dtype)

    def to_scipy(self) -> Any:
        """The transition matrix as a scipy sparse array of floats."""
        return exports.to_scipy(self._kernel)

    def to_pandas(self) -> "pd.DataFrame":
        """The transition matrix as a labelled DataFrame of floats."""
        return exports.to_pandas(self._kernel)

    def to_latex(self) -> str:
        """The labelled transition matrix as a LaTeX array, to go between dollar signs."""
        return exports.to_latex(self._kernel)

    def draw(self) -> "Picture":
        """A picture of the states and the arrows between them, for up to 2,000 states."""
        return display.as_picture(self._kernel)

    def __repr__(self) -> str:
        return display.as_text(self._kernel)

    def _repr_html_(self) -> str:
        return display.as_html(self._kernel)

    def _labelled(self, groups: Iterable[Iterable[int]]) -> list[list[Hashable]]:
        return [[self._kernel.space.labels[n] for n in states] for states in groups]


def chain_of(kernel: Kernel) -> Chain:
    """A chain from rows that need no checking."""
    chain = Chain.__new__(Chain)
    chain._kernel = kernel
    return chain
