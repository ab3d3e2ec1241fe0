"""How far a chain is from its long run, and how many steps it needs to come close."""

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, Any

import numpy as np
import sympy

from monolab._checks import shown, whole
from monolab.errors import BadValueError, TooLargeError
from monolab.markov.arithmetic import USE_FLOATS, Floats
from monolab.markov.entries import Entry, as_entry, as_result, is_formula, tidy
from monolab.markov.kernel import NOT_GIVEN, Kernel, Start
from monolab.markov.results import as_floats
from monolab.markov.sparse import Sparse
from monolab.markov.symbolic import Symbolic
from monolab.markov.topics.long_term import long_run_shares, require_limit
from monolab.markov.topics.paths import distribution

if TYPE_CHECKING:
    from monolab.drawing.primitives.picture import Picture

MAX_STATES = 2_000
MAX_PLOTTED_STEPS = 10_000

_MAX_DOUBLINGS = 40
_NOISE = 1e-14  # Floats cannot tell a smaller distance from none.


def distance(kernel: Kernel, start: Any, steps: int | sympy.Expr) -> Entry:
    """Half the sum of the gaps between the chances after `steps` and those of the long run."""
    if isinstance(steps, sympy.Expr) and is_formula(steps) and not steps.is_nonnegative:
        count = sympy.Dummy("n", integer=True, nonnegative=True)  # So that |λⁿ| is |λ|ⁿ.
        return distance(kernel, start, count).subs(count, steps)
    begin = kernel.start(start)
    now = distribution(kernel, start, steps).values()
    pairs = zip(now, long_run_shares(kernel, begin), strict=True)
    gaps = [share - as_result(settled) for share, settled in pairs]
    if isinstance(begin.arithmetic, Symbolic):
        gaps = list(map(tidy, gaps))
    total: Entry = sum(map(abs, gaps)) / 2
    if not begin.arithmetic.is_exact:
        return float(total)
    return as_result(Fraction(total.p, total.q)) if total.is_Rational else total


def mixing_time(kernel: Kernel, epsilon: Any, start: Any) -> int:
    """The first step at which the distance is at most `epsilon`, from `start` or from the worst.

    The distance never grows, so floats find the step by doubling and halving. Where rounding
    could change the answer, fractions settle it.
    """
    bound = as_entry(epsilon)
    if not isinstance(bound, Fraction) or not 1e-200 < bound < 1:
        raise BadValueError(
            f"epsilon must be a distance above 0 and below 1, such as 0.25, not {shown(epsilon)}."
        )
    begins = _starts(kernel, start, "A mixing time")
    require_limit(
        kernel,
        {state for begin in begins for state in begin.chances},
        "mixing time",
        "Its lazy version, (chain.matrix + sympy.eye(len(chain))) / 2, has no period.",
    )
    if start is NOT_GIVEN and len(kernel.closed_classes) > 1:
        raise BadValueError(
            f"{kernel.why_split()}, so it never forgets where it began, and has no mixing time. "
            "Use mixing_time(epsilon, start) for the time to settle from one start."
        )
    gaps, advance = _deviations(kernel, begins)
    steps, before, after = _last_step_above(gaps, advance, float(bound))
    margin = float(bound) * 1e-9 * (1 + steps / 1e5) + _NOISE
    too_close = min(before - bound, bound - after) < margin
    if too_close and begins[0].arithmetic.is_exact:
        return _settled_exactly(kernel, begins, bound, steps + 1)
    if bound < _NOISE:
        raise BadValueError("Floats cannot measure so small a distance. Raise epsilon.")
    return steps + 1


def _starts(kernel: Kernel, start: Any, what: str) -> list[Start]:
    """The given start, or else every state."""
    if len(kernel) > MAX_STATES:
        raise TooLargeError(
            f"{what} needs at most {MAX_STATES:,} states, and this chain has {len(kernel):,}. "
            "Use distance(start, steps) for one start at a time."
        )
    begins = [kernel.start(s) for s in (kernel.space.labels if start is NOT_GIVEN else [start])]
    kernel.require_numbers(what, begins[0].chances)
    return begins


def _deviations(kernel: Kernel, begins: Sequence[Start]) -> tuple[np.ndarray, np.ndarray]:
    """Each start less its long run, and the matrix that takes those gaps one step on.

    That is P less its long-run part, so that rounding errors die away with the gaps.
    """
    size, rough = len(kernel), Floats(kernel.rows)
    matrix = Sparse.of(kernel.rows, np.float64).dense()
    settled = np.zeros((size, size), np.float64)
    for states in kernel.closed_classes:
        settled[states] = rough.long_run({states[0]: 1})
    if transient := kernel.transient:
        settled[transient] = rough.inverse(transient) @ matrix[transient] @ settled
    chances = np.zeros((len(begins), size), np.float64)
    for row, begin in zip(chances, begins, strict=True):
        row[list(begin.chances)] = as_floats(begin.chances.values())
    return chances - chances @ settled, matrix - settled


def _largest(gaps: np.ndarray) -> float:
    return float(np.abs(gaps).sum(axis=1).max() / 2)


def _last_step_above(
    gaps: np.ndarray, advance: np.ndarray, bound: float
) -> tuple[int, float, float]:
    """The last step at which the distance is above the bound, that distance, and the next."""
    if _largest(gaps) <= bound:
        return -1, math.inf, _largest(gaps)
    powers = [advance]
    while _largest(gaps @ powers[-1]) > bound:
        if len(powers) > _MAX_DOUBLINGS or len(powers) * advance.nbytes > 4e8:
            raise TooLargeError(
                f"The mixing time is above {2 ** (len(powers) - 1):,} steps, too many to count. "
                "eigenvalues().spectral_gap says how slowly the chain settles."
            )
        powers.append(powers[-1] @ powers[-1])
    steps = 0
    for doublings in reversed(range(len(powers) - 1)):
        later = gaps @ powers[doublings]
        if _largest(later) > bound:
            gaps, steps = later, steps + 2**doublings
    return steps, _largest(gaps), _largest(gaps @ advance)


def _settled_exactly(kernel: Kernel, begins: Sequence[Start], bound: Fraction, about: int) -> int:
    """Walk from each start in exact numbers, from the longest time found so far."""
    try:
        begins[0].arithmetic.check_steps(about)
        if about * len(begins) * sum(map(len, kernel.rows)) > 5e7:
            raise TooLargeError
    except TooLargeError:
        raise TooLargeError(
            f"The mixing time is about {about:,} steps, but checking its last digit in fractions "
            f"would take too long. {USE_FLOATS}."
        ) from None
    steps = 0
    for begin in begins:
        settled, walk = long_run_shares(kernel, begin), begin.arithmetic.walk(begin.chances)
        for _ in range(steps):
            walk.step()
        while sum(abs(a - b) for a, b in zip(walk.entries(), settled, strict=True)) > 2 * bound:
            walk.step()
            steps += 1
    return steps


def plot_convergence(kernel: Kernel, start: Any, steps: int | None) -> "Picture":
    from monolab.drawing.charts.plots import line_chart

    begins = _starts(kernel, start, "A plot of convergence")
    most = min(MAX_PLOTTED_STEPS, int(1e11 / (len(begins) * len(kernel) ** 2)))
    last = min(200, most) if steps is None else whole("steps", steps, 1, most)
    gaps, advance = _deviations(kernel, begins)
    distances = [_largest(gaps)]
    for step in range(last):
        if steps is None and step >= 10 and distances[-1] < 0.005:
            break
        gaps = gaps @ advance
        distances.append(_largest(gaps))
    where = "the worst start" if start is NOT_GIVEN else begins[0].name
    return line_chart(
        range(len(distances)),
        distances,
        title=f"Distance from the long run, from {where}",
        x_label="Steps",
        y_label="Total variation distance",
        y_range=(0, None),
    )
