"""Whether a chain reaches a set of states, how soon on average, and where it is absorbed."""

from collections.abc import Collection, Sequence
from typing import Any

import sympy

from monolab.errors import BadValueError
from monolab.markov.arithmetic import Arithmetic
from monolab.markov.entries import Entry
from monolab.markov.kernel import NOT_GIVEN, Kernel
from monolab.markov.results import Chances, Distribution, StateValues


def totals_by_state(
    arithmetic: Arithmetic, states: Sequence[int], gains: Sequence[Entry], transposed: bool = False
) -> dict[int, Entry]:
    """`arithmetic.totals` as a dict, for any set of states, even an empty one."""
    totals = arithmetic.totals(states, gains, transposed) if states else []
    return dict(zip(states, totals, strict=True))


def chances_of_reaching(
    arithmetic: Arithmetic, goal: set[int], taboo: Collection[int] = ()
) -> dict[int, Entry]:
    """The chance of reaching the goal before a taboo state, from each state that has one."""
    may, must = arithmetic.structure.may_and_must_reach(goal, taboo)
    unsure = sorted(may - must)
    gains = [sum(x for j, x in arithmetic.rows[n].items() if j in must) for n in unsure]
    return dict.fromkeys(must, 1) | totals_by_state(arithmetic, unsure, gains)


def hitting_chances(kernel: Kernel, target: Any, before: Any) -> Chances:
    space = kernel.space
    goal = space.target(target)
    taboo = set() if before is NOT_GIVEN else space.several(before)
    if goal & taboo:
        raise BadValueError(f"{space.describe(goal & taboo)} is in both target and before.")
    chances = chances_of_reaching(kernel.arithmetic, goal, taboo)
    title = f"Chance of reaching {space.describe(goal)}"
    if taboo:
        title += f" before {space.describe(taboo)}"
    values = [chances.get(state, 0) for state in range(len(kernel))]
    return kernel.answer(Chances, values, f"{title}, from each state")


def _mean_times(kernel: Kernel, goal: set[int]) -> list[Entry]:
    on_the_way = sorted(kernel.structure.may_and_must_reach(goal)[1] - goal)
    times = totals_by_state(kernel.arithmetic, on_the_way, [1] * len(on_the_way))
    return [0 if state in goal else times.get(state, sympy.oo) for state in range(len(kernel))]


def hitting_times(kernel: Kernel, target: Any) -> StateValues:
    goal = kernel.space.target(target)
    title = f"Expected steps to reach {kernel.space.describe(goal)}, from each state"
    return kernel.answer(StateValues, _mean_times(kernel, goal), title)


def absorption_times(kernel: Kernel) -> StateValues:
    times = _mean_times(kernel, set().union(*kernel.closed_classes))
    return kernel.answer(StateValues, times, "Expected steps until absorbed, from each state")


def absorption_chances(kernel: Kernel, start: Any) -> Distribution:
    begin, arithmetic, where = kernel.start(start)
    transient = kernel.structure.decomposition(begin)[0]
    chances = {n: begin.get(n, 0) for states in kernel.closed_classes for n in states}
    inflow = [begin.get(state, 0) for state in transient]
    for state, visits in totals_by_state(arithmetic, transient, inflow, transposed=True).items():
        for target, chance in kernel.rows[state].items():
            if target in chances:
                chances[target] += visits * chance
    return Distribution(
        kernel.space.part(chances),
        map(arithmetic.finished, chances.values()),
        f"Where the chain is absorbed, from {where}",
        kernel.note(arithmetic),
    )
