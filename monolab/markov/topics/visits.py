"""How often a chain visits each state, and what those visits earn.

The start counts as a visit. To stop the count, at a set of states or by a discount, the chain is
killed: sent to one more state, the cemetery, where nothing is counted.
"""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

import numpy as np
import sympy

from monolab._checks import shown, whole
from monolab._display import counted
from monolab.errors import BadValueError
from monolab.markov.arithmetic import Arithmetic, Exact, Walk
from monolab.markov.entries import Entry, Vector, as_entry, is_formula
from monolab.markov.kernel import MAX_STEPS, NOT_GIVEN, Kernel
from monolab.markov.reading import by_label
from monolab.markov.results import Rewards, Visits
from monolab.markov.state_matrix import StateMatrix
from monolab.markov.topics.hitting import totals_by_state


def fundamental_matrix(kernel: Kernel, before: Any) -> StateMatrix:
    stops = _stops(kernel, before)
    arithmetic = kernel.arithmetic
    if not stops and not kernel.transient:
        return _of_irreducible_chain(kernel)
    killed = _killed(arithmetic, stops)
    transient = killed.structure.decomposition(range(len(kernel)))[0]
    states = [state for state in transient if state not in stops]
    if not states:
        raise BadValueError(
            f"No state leads to {kernel.space.describe(stops)}, so the matrix has no rows."
        )
    ending = f"reaching {kernel.space.describe(stops)}" if stops else "absorption"
    title = f"Fundamental matrix (I − Q)⁻¹, the expected visits before {ending}"
    cells = arithmetic.inverse(states)
    return StateMatrix(kernel.space.part(states), cells, arithmetic.finished, title, kernel.note())


def _of_irreducible_chain(kernel: Kernel) -> StateMatrix:
    """Z = (I − P + Π)⁻¹ = (I − Π) N (I − Π) + Π, where N counts the visits before any one state."""
    if len(kernel.closed_classes) > 1:
        raise BadValueError(
            f"{kernel.why_split()}, and has no transient state, so it has no fundamental matrix. "
            "Use fundamental_matrix(before=state) for the visits on the way to a state."
        )
    size, arithmetic = len(kernel), kernel.arithmetic
    shares = arithmetic.array(kernel.stationary[0])
    home = 0 if arithmetic.is_exact else int(shares.argmax())
    others = [state for state in range(size) if state != home]
    visits = np.outer(0 * shares, np.ones(size, shares.dtype))
    if others:
        visits[np.ix_(others, others)] = arithmetic.inverse(others)
    times = visits.sum(axis=1)
    cells = visits - shares @ visits + np.outer(1 + shares @ times - times, shares)
    title = "Fundamental matrix (I − P + Π)⁻¹ of an irreducible chain"
    note = f"Each row of Π is the stationary distribution. {kernel.note()}"
    return StateMatrix(kernel.space, cells, arithmetic.finished, title, note)


def expected_visits(kernel: Kernel, start: Any, steps: int | None, before: Any) -> Visits:
    begin, arithmetic, where = kernel.start(start)
    stops = _stops(kernel, before)
    killed = _killed(arithmetic, stops)
    if steps is None:
        transient, closed = killed.structure.decomposition(begin)
        inflow = [begin.get(state, 0) for state in transient]
        visits = totals_by_state(killed, transient, inflow, transposed=True)
        visits |= {state: sympy.oo for states in closed for state in states}
    else:
        visits = dict(enumerate(_sum_of_steps(killed, killed.walk(begin), steps)))
    values = [0 if state in stops else visits.get(state, 0) for state in range(len(kernel))]
    title = f"Expected visits from {where}{_span(kernel, steps, stops)}, counting the start"
    return kernel.answer(Visits, values, title, arithmetic)


def expected_rewards(
    kernel: Kernel, rewards: Any, steps: int | None, before: Any, discount: Any
) -> Rewards:
    stops, factor = _stops(kernel, before), as_entry(discount)
    if factor is None or not (is_formula(factor) or 0 < factor <= 1):
        raise BadValueError(
            f"discount must be above 0 and at most 1, such as 0.9, not {shown(discount)}."
        )
    gains = {n: x for n, x in _read_rewards(kernel, rewards).items() if x != 0 and n not in stops}
    arithmetic = kernel.arithmetic_with({**gains, -1: factor})
    killed = _killed(arithmetic, stops, factor)
    if steps is None:
        transient = killed.structure.decomposition(range(len(kernel)))[0]
        if endless := set(gains).difference(transient):
            raise BadValueError(
                f"The rewards never stop, for the chain can return to "
                f"{kernel.space.describe(endless)} for ever. Give steps, before or a discount."
            )
        totals = totals_by_state(killed, transient, [gains.get(n, 0) for n in transient])
    else:
        totals = dict(enumerate(_sum_of_steps(killed, killed.walk(gains, backward=True), steps)))
    discounted = "" if factor == 1 else f", discounted by {factor} a step"
    title = f"Expected reward from each state{_span(kernel, steps, stops)}, counting the start"
    values = [totals.get(state, 0) for state in range(len(kernel))]
    return kernel.answer(Rewards, values, title + discounted, arithmetic)


def _read_rewards(kernel: Kernel, rewards: Any) -> Vector:
    space = kernel.space
    if callable(rewards):
        given = {label: rewards(label) for label in space.labels}
    elif (table := by_label(rewards, space, "rewards")) is not None:
        given = dict(table)
    else:
        raise BadValueError(
            f'rewards must be a dict by state, such as {{"sun": 5}}, a list or a function, not '
            f"{shown(rewards)}."
        )
    gains: dict[int, Entry] = {}
    for label, written in given.items():
        reward = as_entry(int(written) if isinstance(written, bool) else written)
        if reward is None:
            raise BadValueError(
                f"The reward for {shown(label)} must be a number, not {shown(written)}."
            )
        for state in space.several(label):
            gains[state] = gains.get(state, 0) + reward
    return gains


def _stops(kernel: Kernel, before: Any) -> set[int]:
    return set() if before is NOT_GIVEN else kernel.space.target(before)


def _killed(arithmetic: Arithmetic, stops: set[int], survival: Entry = 1) -> Arithmetic:
    """The chain that goes to the cemetery from `stops`, and elsewhere survives by this chance."""
    if not stops and survival == 1:
        return arithmetic
    cemetery = len(arithmetic.rows)
    rows = list(arithmetic.rows)
    if survival != 1:
        rows = [
            {j: x * survival for j, x in row.items()} | {cemetery: 1 - survival} for row in rows
        ]
    rows = [{cemetery: Fraction(1)} if n in stops else row for n, row in enumerate(rows)]
    kind = Exact if isinstance(arithmetic, Exact) else type(arithmetic)
    return kind([*rows, {cemetery: Fraction(1)}])


def _sum_of_steps(arithmetic: Arithmetic, walk: Walk, steps: int) -> Sequence[Entry]:
    count = whole("steps", steps, 0, MAX_STEPS)
    arithmetic.check_steps(count)
    total = walk.shares
    for _ in range(count):
        walk.step()
        total = total * walk.unit + walk.shares
    return walk.as_entries(total.tolist(), walk.scale)


def _span(kernel: Kernel, steps: int | None, stops: set[int]) -> str:
    span = "" if steps is None else f" in {counted(int(steps), 'step')}"
    return f"{span} before reaching {kernel.space.describe(stops)}" if stops else span
