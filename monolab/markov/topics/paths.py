"""A chain step by step: where it will be, the chance of a path, and a path drawn at random."""

import random
from collections.abc import Hashable, Iterable, Mapping, Sequence
from functools import cache
from itertools import accumulate
from typing import Any

import sympy

from monolab._checks import shown, whole
from monolab._display import counted
from monolab._seeds import as_seed
from monolab.errors import BadValueError, TooLargeError
from monolab.markov.entries import Entry, Vector, is_formula
from monolab.markov.kernel import MAX_STEPS, NOT_GIVEN, Kernel
from monolab.markov.results import Distribution
from monolab.markov.topics.powers import closed_form

MAX_SAMPLE = 1_000_000
MAX_PATH = 10_000


def row(kernel: Kernel, state: Any) -> Distribution:
    start = kernel.space.start(state)
    chances = one_step(kernel.rows, start)
    values = [chances.get(target, 0) for target in range(len(kernel))]
    return kernel.answer(Distribution, values, f"One step after {kernel.space.describe(start)}")


def one_step(rows: Sequence[Vector] | Mapping[int, Vector], shares: Vector) -> dict[int, Entry]:
    """The chances one step later, worked out from the few rows that matter."""
    after: dict[int, Entry] = {}
    for state, share in shares.items():
        for target, chance in rows[state].items():
            if chance != 0:
                after[target] = after.get(target, 0) + share * chance
    return after


def distribution(kernel: Kernel, start: Any, steps: int | sympy.Expr) -> Distribution:
    begin = kernel.start(start)
    shares: Sequence[Entry]
    if isinstance(steps, sympy.Expr) and is_formula(steps):
        shares, span = closed_form(kernel, begin, steps), f"{steps} steps"
    else:
        count = whole("steps", steps, 0, MAX_STEPS)
        shares, span = begin.arithmetic.steps(begin.chances, count), counted(count, "step")
    return kernel.answer(Distribution, shares, f"After {span} from {begin.name}", begin.arithmetic)


def path_chance(kernel: Kernel, path: Iterable[Any], start: Any) -> Entry:
    is_one_state = isinstance(path, str) and kernel.space.is_label(path)
    if not isinstance(path, Iterable) or isinstance(path, set | frozenset | Mapping):
        raise BadValueError(f"A path is a list of states, in order, not {shown(path)}.")
    stops = [path] if is_one_state else list(path)
    if not stops:
        raise BadValueError("A path needs at least one state.")
    if len(stops) > MAX_PATH + 1:
        raise TooLargeError(f"A path may have {MAX_PATH:,} steps. Ask for its parts in turn.")
    begin, arithmetic, _ = kernel.start(stops[0] if start is NOT_GIVEN else start)
    first = kernel.space.several(stops[0])
    shares: Vector = {state: chance for state, chance in begin.items() if state in first}
    for stop in stops[1:]:
        allowed = kernel.space.several(stop)
        rows = {n: {j: x for j, x in kernel.rows[n].items() if j in allowed} for n in shares}
        shares = one_step(rows, shares)
    total = sum(shares.values())
    if shares and not arithmetic.is_exact and total < 1e-300:
        raise BadValueError("This chance is too small for a float. Use exact fractions.")
    return sympy.factor(total) if is_formula(total) else arithmetic.finished(total)


def sample_path(kernel: Kernel, start: Any, steps: int, seed: int | None) -> list[Hashable]:
    begin = kernel.start(start).chances
    steps, rng = whole("steps", steps, 0, MAX_SAMPLE), random.Random(as_seed(seed))
    kernel.require_numbers("A sample", begin)

    @cache
    def wheel(state: int | None) -> tuple[list[int], list[float]]:
        chances = begin if state is None else kernel.rows[state]
        return list(chances), list(accumulate(map(float, chances.values())))

    path, state = [], None
    for _ in range(steps + 1):
        targets, marks = wheel(state)
        state = rng.choices(targets, cum_weights=marks)[0]
        path.append(kernel.space.labels[state])
    return path
