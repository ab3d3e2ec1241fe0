"""First passage: the time T until a chain first steps into a set of states, the goal.

The start does not count as an arrival. Time is counted in steps, or in longer units such as turns:
a step out of one of the `midway` states belongs to the same unit as the step before it.
"""

from collections.abc import Collection
from dataclasses import replace
from functools import cached_property

import numpy as np
import sympy

from monolab.markov.arithmetic import Arithmetic, Walk
from monolab.markov.entries import Entry, Vector
from monolab.markov.topics.hitting import chances_of_reaching, totals_by_state
from monolab.markov.topics.paths import one_step


class Passage:
    """The distribution of T. Nothing is solved until it is asked for, and nothing twice.

    No path may stay among the `midway` states for ever, or take more than `longest` steps a unit.
    """

    def __init__(
        self,
        arithmetic: Arithmetic,
        goal: set[int],
        start: Vector,
        midway: Collection[int] = (),
        longest: int = 1,
    ) -> None:
        self.arithmetic, self.longest = arithmetic, longest
        self._start, self._goal, self._midway = start, goal, midway
        self._arrived: list[tuple[Entry, int]] = [(0, 1)]
        """For each time so far, the chance of having arrived: a numerator and its scale."""

    def within(self, time: int) -> Entry:
        """P(T ≤ time)."""
        if time >= len(self._arrived):
            self.arithmetic.check_steps(time * self.longest)
        while time >= len(self._arrived):
            self._take_one_unit()
        arrived, scale = self._arrived[time]
        return self._walk.as_entries([arrived], scale)[0]

    @cached_property
    def _walk(self) -> Walk:
        return self.arithmetic.walk(self._start)

    def _take_one_unit(self) -> None:
        walk, goal = replace(self._walk), sorted(self._goal)
        is_midway = np.isin(np.arange(len(walk.shares)), list(self._midway))
        arrived, resting = self._arrived[-1][0], 0 * walk.shares
        for _ in range(self.longest):
            walk.step()
            arrived = arrived * walk.unit + walk.shares[goal].sum()
            walk.shares[goal] = 0
            resting = resting * walk.unit + np.where(is_midway, 0, walk.shares)
            walk.shares = np.where(is_midway, walk.shares, 0)
        self._walk = replace(walk, shares=resting)
        self._arrived.append((arrived, walk.scale))

    @cached_property
    def _after_one_step(self) -> dict[int, Entry]:
        return one_step(self.arithmetic.rows, self._start)

    @cached_property
    def _on_the_way(self) -> list[int] | None:
        """The states that may come before the goal, or None if it might never be reached."""
        structure = self.arithmetic.structure
        must = structure.may_and_must_reach(self._goal)[1]
        if not must.issuperset(self._after_one_step):
            return None
        if len(structure.classes) > 1:
            must = structure.reachable(self._after_one_step, self._goal)
        return sorted(must - self._goal)

    @cached_property
    def ever(self) -> Entry:
        """P(T < ∞)."""
        if self._on_the_way is not None:
            return 1
        chances = chances_of_reaching(self.arithmetic, self._goal)
        return sum(share * chances.get(n, 0) for n, share in self._after_one_step.items())

    @cached_property
    def _remaining(self) -> dict[int, Entry]:
        """From each state on the way, the expected number of units that are yet to begin."""
        states = self._on_the_way or []
        begins = [int(state not in self._midway) for state in states]
        return totals_by_state(self.arithmetic, states, begins)

    @cached_property
    def mean(self) -> Entry:
        """E[T]: the first unit, and those that begin after the first step."""
        if self._on_the_way is None:
            return sympy.oo
        shares = self._after_one_step
        return 1 + sum(shares[n] * units for n, units in self._remaining.items() if n in shares)

    @cached_property
    def mean_square(self) -> Entry:
        """E[T²]. T² adds up 2R − 1 over the units, where R units are left as each begins."""
        if self._on_the_way is None:
            return sympy.oo
        states = self._on_the_way
        inflow = [self._after_one_step.get(state, 0) for state in states]
        visits = totals_by_state(self.arithmetic, states, inflow, transposed=True)
        beginnings = [state for state in states if state not in self._midway]
        later = sum(visits[state] * (2 * self._remaining[state] - 1) for state in beginnings)
        return 2 * self.mean - 1 + later
