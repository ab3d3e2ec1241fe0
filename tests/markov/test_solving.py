"""The solvers against sympy's own, against brute force, and against each other."""

import os
import random
import subprocess
import sys
from fractions import Fraction

import numpy as np
import pytest
import sympy
from hypothesis import given, settings
from hypothesis import strategies as st

from monolab.markov import linear
from monolab.markov.floats import long_run_floats
from monolab.markov.formulas import as_expression, long_run_formulas
from monolab.markov.long_run import long_run
from tests.markov.chains import as_floats, mixed, random_row, random_rows, ring, step

ONE = Fraction(1)
p = sympy.Symbol("p")
quick = settings(derandomize=True, deadline=None, max_examples=60)


def system(size, seed, largest):
    """Equations that are invertible, because each has one dominant entry, in shuffled order."""
    rng = random.Random(seed)

    def number():
        return Fraction(rng.randint(-largest, largest), rng.randint(1, 9))

    rows = [{j: number() for j in rng.sample(range(size), min(size, 7))} for _ in range(size)]
    for n, row in enumerate(rows):
        row[n] = 1 + sum(map(abs, row.values()))
    rng.shuffle(rows)
    return rows, [number() for _ in rows]


def times(rows, vector):
    return [sum(x * vector[j] for j, x in row.items()) for row in rows]


@quick
@given(st.integers(1, 40), st.integers(0, 999), st.sampled_from([1, 99, 10**14, 10**30, 10**320]))
def test_solutions_satisfy_their_equations(size, seed, largest):
    rows, rhs = system(size if largest < 10**99 else min(size, 14), seed, largest)
    assert times(rows, linear.solve(rows, rhs)) == rhs


@pytest.mark.parametrize("largest", [9, 10**12, 10**25])
@pytest.mark.parametrize("scale", [Fraction(1, 10**9), 1, 10**60])
def test_refinement_alone_solves_a_well_behaved_system(monkeypatch, largest, scale):
    monkeypatch.delattr(linear, "_by_elimination")
    rows, rhs = system(40, 1, largest)
    rhs = [b * scale for b in rhs]
    assert times(rows, linear.solve(rows, rhs)) == rhs


def test_the_hilbert_matrix_is_beyond_floats_but_still_solved():
    rows = [{j: Fraction(1, i + j + 1) for j in range(20)} for i in range(20)]
    answer = linear.solve(rows, [ONE] * 20)
    assert times(rows, answer) == [1] * 20
    assert sum(answer) == 20**2  # The entries of its inverse add up to n².


def test_unknowns_with_unrelated_denominators():
    primes = list(sympy.primerange(300))
    rows = [{n: Fraction(prime)} for n, prime in enumerate(primes)]
    assert linear.solve(rows, [ONE] * len(rows)) == [Fraction(1, prime) for prime in primes]


@quick
@given(st.integers(1, 40), st.integers(1, 4), st.integers(0, 999))
def test_long_run_is_what_repeated_steps_average_to(size, width, seed):
    rows = random_rows(size, width, seed, 6)
    start = {0: Fraction(1, 3), size - 1: Fraction(2, 3)} if size > 1 else {0: ONE}
    begin = np.array([float(start.get(n, 0)) for n in range(size)])
    lazy = (np.eye(size) + as_floats(rows).toarray()) / 2  # The same long run, and no period.
    for _ in range(45):
        lazy = lazy @ lazy
        lazy /= lazy.sum(axis=1, keepdims=True)
    shares = long_run(rows, start)
    assert sum(shares) == 1 and step(shares, rows) == shares
    assert np.array(shares, float) == pytest.approx(begin @ lazy, abs=1e-12)
    assert long_run_floats(as_floats(rows), begin) == pytest.approx(begin @ lazy, abs=1e-11)


def test_rows_with_very_different_denominators_need_no_elimination(monkeypatch):
    monkeypatch.delattr(linear, "_by_elimination")
    rows = ring(60, 5, 1, 6)[:30] + ring(60, 5, 2, 10**18)[30:]
    shares = long_run(rows, {0: ONE})
    assert sum(shares) == 1 and step(shares, rows) == shares


def test_large_chains_in_floats_match_the_fractions():
    """A large transient ring leaks into a large closed ring, a two-cycle and a trap."""
    size, leak = 1100, Fraction(1, 4)
    closed = [{j + size: x for j, x in row.items()} for row in ring(size, 3, 1, 4)]
    rows = [
        *ring(size, 3, 2, 4),
        *closed,
        {2 * size + 1: ONE},
        {2 * size: ONE},
        {2 * size + 2: ONE},
    ]
    for n in range(0, size, 50):
        rows[n] = {n + 1: 1 - leak, [size, 2 * size, 2 * size + 2][n % 3]: leak}
    exact = np.array(long_run(rows, {0: ONE}), float)
    assert min(exact[size : 2 * size].sum(), *exact[-3:]) > 0.01
    floats = long_run_floats(as_floats(rows), np.eye(1, len(rows))[0])
    assert floats == pytest.approx(exact, abs=1e-13)


def test_floats_solve_a_chain_whose_halves_hardly_meet():
    rare = 1e-15
    rows = [{1: 1.0}, {0: 1 - rare, 2: rare}, {3: 1.0}, {2: 1 - 3 * rare, 0: 3 * rare}]
    shares = long_run_floats(as_floats(rows), np.eye(4)[0])
    assert shares == pytest.approx([3 / 8, 3 / 8, 1 / 8, 1 / 8], rel=1e-13)


@quick
@given(st.integers(1, 16), st.integers(0, 999), st.integers(1, 4), st.integers(1, 96))
def test_a_formula_gives_what_a_solve_gives(size, seed, every, top):
    """These chains have several classes, and states that only one of the matrices reaches."""
    rows0, others = random_rows(size, 2, seed, 12), random_rows(size, 2, seed + 1, 10)
    rows1 = [rows0[n] if n % every else others[n] for n in range(size)]
    start, at = {n: Fraction(1, size) for n in range(size)}, Fraction(top, 97)
    measures = [{n: Fraction(2, 3), (n + 1) % size: Fraction(-1, 5)} for n in range(size)]
    tops, bottom = long_run_formulas(rows0, rows1, start, measures)
    values = [as_expression(top, bottom, p).subs(p, at) for top in tops]
    assert values == times(measures, long_run(mixed(rows0, rows1, at), start))


def test_a_formula_is_in_lowest_terms():
    assert as_expression([0, 3, 3], [6, 12, 6], p) == p / (2 * p + 2)
    assert as_expression([0, 0], [1, 1], p) == 0


_BOTH_WAYS = """
from fractions import Fraction
import sympy
from monolab.markov.formulas import as_expression, long_run_formulas
from monolab.markov.linear import solve
from monolab.markov.long_run import long_run
from tests.markov.chains import ring

start, rows = {0: Fraction(1)}, ring(20, 6, 1)
tops, bottom = long_run_formulas(rows, ring(20, 6, 2)[:4] + rows[4:], start, [start])
hilbert = [{j: Fraction(1, i + j + 1) for j in range(16)} for i in range(16)]
answers = str([
    long_run(ring(118, 14, 1), start),
    as_expression(tops[0], bottom, sympy.Symbol("p")),
    solve(hilbert, [Fraction(1)] * 16),
])
"""


def test_answers_are_the_same_without_python_flint():
    here = {}
    exec(_BOTH_WAYS, here)
    program = f"import sys; sys.modules['flint'] = None\n{_BOTH_WAYS}\nprint(answers)"
    printed = subprocess.check_output(
        [sys.executable, "-c", program],
        env=os.environ | {"SYMPY_GROUND_TYPES": "python"},
        cwd=os.path.join(os.path.dirname(__file__), "..", ".."),
        text=True,
    )
    assert printed.strip() == here["answers"]


@pytest.mark.parametrize("period", [1, 2, 7, 8])
def test_a_large_chain_is_iterated_whatever_its_period(monkeypatch, period):
    monkeypatch.delattr("monolab.markov.floats.totals_floats")
    rng, size = random.Random(1), 1400
    ahead = range(1, 100, period)
    rows = [random_row(rng, [(i + n) % size for n in ahead], 999) for i in range(size)]
    matrix = as_floats(rows)
    shares = long_run_floats(matrix, np.eye(1, size)[0])
    assert np.abs(shares @ matrix - shares).sum() < 1e-14
