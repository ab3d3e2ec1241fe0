"""Chain's answers against textbook results, sympy's matrices and brute force."""

import math
from collections import Counter
from fractions import Fraction
from itertools import pairwise

import networkx as nx
import numpy as np
import pytest
import sympy
from hypothesis import given, settings
from hypothesis import strategies as st
from sympy import Rational as R

from monolab import BadValueError, Chain, TooLargeError, UnknownNameError
from tests.markov.chains import WEATHER, mixed, random_rows, ring, ruin

p, q = sympy.symbols("p q")
small_chains = given(st.integers(1, 7), st.integers(1, 3), st.integers(0, 9999))
quick = settings(derandomize=True, deadline=None, max_examples=60)


def random_chain(size, width, seed, **options):
    return Chain(dict(enumerate(random_rows(size, width, seed, 6))), **options)


def test_the_weather():
    chain = Chain(WEATHER)
    assert chain.stationary() == chain.limit() == {"sun": R(5, 6), "rain": R(1, 6)}
    assert isinstance(chain.stationary()["sun"], sympy.Rational)
    assert chain.distribution("sun", steps=3)["sun"] == R(844, 1000)
    assert chain.distribution("sun", steps=0) == {"sun": 1, "rain": 0}
    assert chain.distribution({"sun": "5/6", "rain": "1/6"}, 9) == chain.stationary()
    assert chain.hitting_times("rain") == {"sun": 10, "rain": 0}
    assert chain.return_times() == {"sun": R(6, 5), "rain": 6}
    assert chain["sun"]["rain"] == chain.graph["sun"]["rain"]["probability"] == R(1, 10)
    assert chain.period == 1 and chain.is_exact and "sun" in chain


def test_two_closed_classes_have_no_single_stationary_distribution():
    chain = Chain({"a": {"a": 1}, "b": {"a": "1/4", "c": "3/4"}, "c": {"d": 1}, "d": {"c": 1}})
    with pytest.raises(BadValueError, match=r"2 closed classes, a and \{c, d\}.*long_run"):
        chain.stationary()
    assert chain.classes == [["a"], ["b"], ["c", "d"]]
    assert chain.closed_classes == [["a"], ["c", "d"]]
    first, second = chain.stationary_distributions()
    assert first["a"] == 1 and second["c"] == second["d"] == R(1, 2)
    assert chain.long_run("b") == {"a": R(1, 4), "b": 0, "c": R(3, 8), "d": R(3, 8)}
    assert chain.absorption_chances("b")[chain.closed_classes[1]] == R(3, 4)
    assert chain.return_times() == {"a": 1, "b": sympy.oo, "c": 2, "d": 2}
    assert chain.limit("a")["a"] == 1
    with pytest.raises(BadValueError, match="period 2"):
        chain.limit("b")
    with pytest.raises(BadValueError, match=r"limit\(start\)"):
        Chain(ruin(2, 0.5)).limit()


def test_a_two_cycle_has_a_stationary_distribution_but_no_limit():
    chain = Chain([[0, 1], [1, 0]])
    assert chain.period == 2 and chain.stationary() == {0: R(1, 2), 1: R(1, 2)}
    with pytest.raises(BadValueError, match=r"no limit.*period 2"):
        chain.limit()


def test_integer_labels_are_never_positions():
    chain = Chain([[0, 1, 0], [0, "1/2", "1/2"], [0, 0, 1]], labels=[2, 0, 1])
    assert chain.states == [2, 0, 1]
    assert chain.distribution(2)[0] == chain.stationary()[1] == chain[2][0] == 1
    assert chain.hitting_times(1) == {2: 3, 0: 2, 1: 0}
    assert chain.absorption_chances(2) == {1: 1}
    assert chain.sample_path(2, 1) == [2, 0]
    assert set(chain.graph.edges) == {(2, 0), (0, 0), (0, 1), (1, 1)}
    with pytest.raises(UnknownNameError):
        chain.stationary()[-1]


def test_any_hashable_label():
    labels = [None, (0, 1), 0, 1, frozenset({0}), "日本"]
    chain = Chain({a: {b: 1} for a, b in pairwise([*labels, None])})
    assert chain.hitting_times((0, 1))[None] == 1  # The tuple is a label, not two labels.
    assert chain.hitting_times([0, 1])[None] == 2
    assert chain.long_run(None)[frozenset({0})] == R(1, 6) and chain.period == 6
    with pytest.raises(UnknownNameError):
        chain.hitting_times((1, 0))


def test_a_mistyped_state_gets_a_suggestion():
    with pytest.raises(UnknownNameError, match="Did you mean 'rain'"):
        Chain(WEATHER).distribution("rian")
    assert Chain(WEATHER).stationary().get("snow") is None


@pytest.mark.parametrize("goal", [2, 10, 400])
def test_gamblers_ruin(goal):
    fair, unfair = Chain(ruin(goal, 0.5)), Chain(ruin(goal, Fraction(18, 37)))
    assert fair.absorption_times() == {n: n * (goal - n) for n in fair}
    wins = {n: (1 - R(19, 18) ** n) / (1 - R(19, 18) ** goal) for n in unfair}
    assert unfair.hitting_chances(goal) == wins
    assert unfair.absorption_chances(1) == {0: 1 - wins[1], goal: wins[1]}
    assert fair.hitting_times(goal)[1] == sympy.oo


def test_a_wait_too_long_for_floats_is_exact():
    heads = 300
    run = {n: {min(n + 1, heads): 0.5, 0: 0.5} for n in range(heads + 1)}
    assert Chain(run).hitting_times(heads)[0] == 2 ** (heads + 1) - 2
    assert Chain(run, exact=False).hitting_times(heads)[0] == pytest.approx(2.0**301, rel=1e-12)
    run = {n: {min(n + 1, heads): 0.01, 0: 0.99} for n in range(heads + 1)}
    with pytest.raises(BadValueError, match="floats would give a wrong answer"):
        Chain(run, exact=False).hitting_times(heads)


def test_the_ehrenfest_urn_is_binomial():
    balls = 120
    moves = {n: {n - 1: R(n, balls), n + 1: 1 - R(n, balls)} for n in range(balls + 1)}
    chain = Chain(moves)
    assert chain.stationary() == {n: R(math.comb(balls, n), 2**balls) for n in chain}
    assert chain.return_times()[0] == 2**balls and chain.period == 2


@quick
@small_chains
def test_steps_and_structure_agree_with_sympy_and_networkx(size, width, seed):
    chain = random_chain(size, width, seed)
    matrix, graph = chain.matrix, chain.graph
    assert list(chain.distribution(0, 5).values()) == list((matrix**5).row(0))
    assert sorted(chain.classes) == sorted(map(sorted, nx.strongly_connected_components(graph)))
    assert sorted(chain.closed_classes) == sorted(map(sorted, nx.attracting_components(graph)))
    cycles = [nx.simple_cycles(graph.subgraph(states)) for states in chain.closed_classes]
    assert chain.period == math.lcm(*[math.gcd(*map(len, found)) for found in cycles])
    shapes = [sympy.Matrix([list(shape.values())]) for shape in chain.stationary_distributions()]
    assert len(shapes) == len((matrix.T - sympy.eye(size)).nullspace())
    assert all(shape * matrix == shape and sum(shape) == 1 for shape in shapes)


@quick
@small_chains
def test_hitting_agrees_with_following_every_path(size, width, seed):
    chain, rough = random_chain(size, width, seed), random_chain(size, width, seed, exact=False)

    def stopped(states):
        """Where the paths end, and how long they take, if they stop at these states."""
        matrix = np.array(chain.matrix, float)
        matrix[states] = np.eye(size)[states]
        time = np.isin(range(size), states, invert=True).astype(float)
        for _ in range(30):
            time, matrix = time + matrix @ time, matrix @ matrix
            matrix /= matrix.sum(axis=1, keepdims=True)
        return matrix, np.where(time > 1e7, np.inf, time)

    def close(answer, expected):
        return list(map(float, answer.values())) == pytest.approx(expected, abs=1e-9)

    closed = [state for states in chain.closed_classes for state in states]
    for each in chain, rough:
        ends, times = stopped([0])
        assert close(each.hitting_chances(0), ends[:, 0]) and close(each.hitting_times(0), times)
        ends, times = stopped(closed)
        assert close(each.absorption_chances(0), ends[0, closed])
        assert close(each.absorption_times(), times)
        if size > 1:
            assert close(each.hitting_chances(0, before=1), stopped([0, 1])[0][:, 0])
    for state in closed:
        times = chain.hitting_times(state)
        back = 1 + sum(chance * times[to] for to, chance in chain[state].items() if chance)
        assert chain.return_times()[state] == back


def test_symbolic_chains():
    two = Chain([[1 - p, p], [q, 1 - q]], "AB")
    assert two.stationary() == {"A": q / (p + q), "B": p / (p + q)}
    assert two.hitting_times("B")["A"] == 1 / p and two.return_times()["A"] == (p + q) / q
    assert two.distribution("A", 2)["A"].expand() == ((1 - p) ** 2 + p * q).expand()
    assert two.subs({p: 0.1, q: "1/2"}).stationary()["A"] == R(5, 6)
    assert Chain(ruin(4, p)).absorption_chances(2)[4] == p**2 / (2 * p**2 - 2 * p + 1)
    assert Chain(WEATHER).distribution({"sun": p, "rain": 1 - p})["sun"] == 2 * p / 5 + R(1, 2)
    with pytest.raises(BadValueError, match="subs"):
        two.sample_path("A", 3)
    with pytest.raises(BadValueError, match=r"Row 'A'.*negative"):
        two.subs(p, 2)
    with pytest.raises(BadValueError, match="not a sympy symbol"):
        two.subs("p", 0.5)


@pytest.mark.parametrize("chance", [p, p**2, p / (1 + p), sympy.sqrt(p), sympy.exp(-p), p * q])
@pytest.mark.parametrize("goal", [3, 13])
def test_a_formula_gives_what_its_numbers_give(chance, goal):
    at = {p: R(1, 4), q: R(2, 3)}
    chain, numbers = Chain(ruin(goal, chance)), Chain(ruin(goal, float(chance.subs(at))))
    for ask in (
        lambda c: c.long_run(1),
        lambda c: c.distribution(1, 4),
        lambda c: c.absorption_times(),
    ):
        found = [float(value.subs(at)) for value in ask(chain).values()]
        assert found == pytest.approx(list(map(float, ask(numbers).values())))


def test_irrational_chances_stay_exact():
    root = sympy.sqrt(2) / 2
    chain = Chain([[1 - root, root], [1, 0]])
    assert sympy.simplify(chain.stationary()[1] - (sympy.sqrt(2) - 1)) == 0
    assert len(chain.sample_path(0, 3)) == 4


def test_a_large_mixture_of_two_chains_needs_no_elimination():
    rows = ring(60, 4, 1, 8)
    chain = Chain(dict(enumerate(mixed(rows, ring(60, 5, 2, 8)[:3] + rows[3:], p))))
    assert chain.stationary()[7].subs(p, R(1, 3)) == chain.subs(p, "1/3").stationary()[7]
    with pytest.raises(TooLargeError, match="subs"):
        chain.hitting_times(0)


def test_sample_paths_follow_the_seed_and_the_chances():
    chain = Chain(WEATHER)
    path = chain.sample_path("rain", 30_000, seed=1)
    assert path[0] == "rain" and len(path) == 30_001
    assert path[:51] == chain.sample_path("rain", 50, seed=1) != chain.sample_path("rain", 50, 2)
    pairs, visits = Counter(pairwise(path)), Counter(path[:-1])
    for (a, b), count in pairs.items():
        assert count / visits[a] == pytest.approx(float(chain[a][b]), abs=0.02)


@pytest.mark.parametrize(
    "ask",
    [
        lambda: Chain(WEATHER).distribution("sun", 10**9),
        lambda: Chain(WEATHER).distribution("sun", 50_000),
        lambda: Chain(WEATHER).sample_path("sun", 10**9),
        lambda: Chain(ruin(3, p)).distribution(1, 10_000),
        lambda: Chain(ruin(6000, 0.5)),
        lambda: Chain(np.full((600, 600), 1 / 600)),
        lambda: Chain(ruin(400, Fraction(1, 10**90))).absorption_times(),
        lambda: Chain(ruin(2500, 0.5)).matrix,
        lambda: Chain(ruin(2500, 0.5)).draw(),
    ],
)
def test_requests_past_a_limit_are_refused(ask):
    with pytest.raises(TooLargeError):
        ask()
