"""Where a chain spends its time in the long run. States are 0 to n − 1.

A chain ends up in a closed class, a set of states that it can never leave, and then spends its
time there by that class's stationary distribution. So the long run is those distributions, mixed
by the chance of ending in each class.
"""

import math
from collections.abc import Mapping, Sequence
from fractions import Fraction

import numpy as np

from monolab.markov.linear import Rows, WholeRows, cleared, fractions, solve_whole
from monolab.markov.sparse import Sparse, busy_state
from monolab.markov.structure import Structure, shared_structure


def long_run(
    rows: Rows, start: Mapping[int, Fraction], structure: Structure | None = None
) -> list[Fraction]:
    """The exact long-run share of steps spent in each state, from the distribution `start`.

    >>> half = Fraction(1, 2)
    >>> long_run([{1: Fraction(1)}, {0: half, 1: half}], {0: Fraction(1)})
    [Fraction(1, 3), Fraction(2, 3)]
    """
    counts = [cleared(row)[0] for row in rows]
    return fractions(*long_run_whole(counts, cleared(start)[0], structure))


def long_run_whole(
    counts: WholeRows, start: Mapping[int, int], structure: Structure | None = None
) -> tuple[list[int], int]:
    """The same in whole numbers: each row, the start and the answer are shares of their sum."""
    transient, classes = (structure or shared_structure(counts)).decomposition(start)
    arrivals = dict(start) if len(classes) > 1 else {classes[0][0]: 1}
    if len(classes) > 1:
        visits, scale = _balance(counts, transient, start)
        arrivals = {state: count * scale for state, count in start.items()}
        for state, visit in zip(transient, visits, strict=True):
            for target, count in counts[state].items():
                arrivals[target] = arrivals.get(target, 0) + visit * count
    shapes = [_stationary(counts, states) for states in classes]
    sums = [sum(shape.values()) for shape in shapes]
    common = math.lcm(*sums)
    shares = [0] * len(counts)
    for shape, total in zip(shapes, sums, strict=True):
        weight = sum(arrivals.get(state, 0) for state in shape) * (common // total)
        for state, share in shape.items():
            shares[state] = share * weight
    return shares, sum(shares)


def _balance(
    counts: WholeRows, states: Sequence[int], inflow: Mapping[int, int]
) -> tuple[list[int], int]:
    """Expected visits to `states` before leaving them, each divided by the sum of its row."""
    place = {state: n for n, state in enumerate(states)}
    totals = [sum(counts[state].values()) for state in states]
    # Floats need columns of about the same size, so those that are far too small are shifted up.
    least = max(totals, default=0).bit_length() - 16
    shifts = [max(0, least - total.bit_length()) for total in totals]
    equations = [{n: total << shifts[n]} for n, total in enumerate(totals)]
    for state, n in place.items():
        for target, count in counts[state].items():
            if target in place:
                equation = equations[place[target]]
                equation[n] = equation.get(n, 0) - (count << shifts[n])
    visits, scale = solve_whole(equations, [inflow.get(state, 0) for state in states])
    return [visit << shift for visit, shift in zip(visits, shifts, strict=True)], scale


def _stationary(counts: WholeRows, states: list[int]) -> dict[int, int]:
    """A closed class's stationary shares: the visits to each state between two visits home."""
    if len(states) == 1:
        return {states[0]: 1}
    place = {state: n for n, state in enumerate(states)}
    totals = {state: sum(counts[state].values()) for state in states}
    rough = [{place[j]: x / totals[i] for j, x in counts[i].items() if x} for i in states]
    home = states[busy_state(Sparse.of(rough, np.float64).transposed(), len(states))]
    others = [state for state in states if state != home]
    visits, scale = _balance(counts, others, counts[home])
    shares = zip([home, *others], [scale, *visits], strict=True)
    return {state: share * totals[state] for state, share in shares}
