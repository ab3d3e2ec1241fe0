"""Each question of a university course against brute force, on chains of every kind."""

import math
import random
from fractions import Fraction
from itertools import pairwise, product

import networkx as nx
import numpy as np
import pytest
import sympy
from sympy import Rational as R

from monolab import BadValueError, Chain, TooLargeError
from tests.markov.chains import WEATHER, random_row, random_rows, ring, ruin

n, p, q = sympy.symbols("n p q")
TWO = Chain([[1 - p, p], [q, 1 - q]], "AB")


def periodic(size, period, seed):
    rng = random.Random(seed)
    return [random_row(rng, range((i + 1) % period, size, period), 6) for i in range(size)]


def walk_on_a_graph(seed):
    graph = nx.gnm_random_graph(5, 7, seed)
    nx.set_edge_attributes(graph, {edge: 1 + sum(edge) % 3 for edge in graph.edges}, "weight")
    return graph


TABLES = [
    *(random_rows(size, width, size + width, 6) for size in (1, 3, 4, 5, 6) for width in (1, 2, 4)),
    *(periodic(size, period, size) for size, period in [(4, 2), (5, 2), (6, 3)]),
    *(ring(5, 3, seed, 6) for seed in range(3)),
]
SOURCES = [*map(dict, map(enumerate, TABLES)), walk_on_a_graph(1), ruin(4, R(1, 3))]


@pytest.fixture(params=range(len(SOURCES)))
def source(request):
    return SOURCES[request.param]


@pytest.fixture(params=[True, False], ids=["exact", "floats"])
def chain(request, source):
    return Chain(source, exact=request.param)


def close(found, expected):
    return np.allclose(np.array(found, float), expected, rtol=1e-9, atol=1e-11)


def settled(matrix):
    """The long-run matrix, as a high power of the lazy chain."""
    lazy = (np.eye(len(matrix)) + matrix) / 2
    for _ in range(30):
        lazy = lazy @ lazy
        lazy /= lazy.sum(axis=1, keepdims=True)
    return lazy


def powers(matrix, count):
    power = np.eye(len(matrix))
    for _ in range(count):
        yield power
        power = power @ matrix


def test_the_random_chains_are_of_every_kind():
    chains = list(map(Chain, SOURCES))
    assert {chain.period for chain in chains} >= {1, 2, 3}
    assert {min(len(chain.closed_classes), 2) for chain in chains} == {1, 2}
    assert {(c.is_irreducible, c.is_reversible) for c in chains} >= {(0, 0), (1, 0), (1, 1)}


def test_first_passage_agrees_with_following_the_mass(chain):
    matrix, last = np.asarray(chain), len(chain) - 1
    for start in {0, last}:
        wait, shares, arrivals = chain.first_passage(start, last), matrix[start].copy(), []
        for _ in range(2500):
            arrivals.append(shares[last])
            shares[last] = 0
            shares = shares @ matrix
        times = np.arange(1, 2501)
        assert close([wait[time] for time in range(6)], [0, *arrivals[:5]])
        assert close([wait.within(7), wait.ever], [sum(arrivals[:7]), sum(arrivals)])
        if sum(arrivals) < 1 - 1e-9:
            assert wait.mean == wait.variance == math.inf
            continue
        mean = times @ arrivals
        assert close([wait.mean, wait.variance], [mean, times**2 @ arrivals - mean**2])
        assert wait.quantile(0.77) == 1 + np.searchsorted(np.cumsum(arrivals), 0.77)


def test_visits_and_rewards_agree_with_adding_up_powers(chain):
    matrix, size = np.asarray(chain), len(chain)
    rewards = np.arange(size) - 1
    assert close(chain.expected_visits(0, 4), sum(powers(matrix, 5))[0])
    assert close(chain.expected_rewards(rewards, 4), sum(powers(matrix, 5)) @ rewards)
    discounted = sum(powers(matrix / 2, 60)) @ rewards
    assert close(chain.expected_rewards(lambda state: state - 1, discount=0.5), discounted)
    long = sum(powers(matrix, 2500))
    assert close(chain.expected_visits(0), np.where(settled(matrix)[0] > 1e-9, np.inf, long[0]))
    stopped = matrix * (np.arange(size) != size - 1)
    stopped[-1] = 0
    before = sum(powers(stopped, 4))[0] * (np.arange(size) != size - 1)
    assert close(chain.expected_visits(0, 3, before=size - 1), before)
    if chain.is_irreducible and size > 1:
        visits = sum(powers(stopped, 2500))[:-1, :-1]
        assert close(chain.fundamental_matrix(before=size - 1), visits)
        assert close(chain.expected_rewards(rewards, before=size - 1), [*visits @ rewards[:-1], 0])


def test_the_fundamental_matrix(chain):
    matrix = np.asarray(chain)
    transient = np.flatnonzero(settled(matrix).max(axis=0) < 1e-9)
    if len(transient):
        found = chain.fundamental_matrix()
        assert found.states == transient.tolist()
        assert close(found, sum(powers(matrix, 2500))[np.ix_(transient, transient)])
    elif chain.is_irreducible:
        expected = np.linalg.inv(np.eye(len(chain)) - matrix + settled(matrix))
        assert close(chain.fundamental_matrix(), expected)
    else:
        with pytest.raises(BadValueError, match="no transient state"):
            chain.fundamental_matrix()


def test_paths_add_up_to_the_distribution(chain):
    paths = [(0, *rest) for rest in product(chain, repeat=3)]
    ends = [sum(chain.path_chance(path) for path in paths if path[-1] == end) for end in chain]
    assert close(ends, np.linalg.matrix_power(np.asarray(chain), 3)[0])


def test_cycles_and_reversal(chain):
    matrix = np.asarray(chain)
    shares = settled(matrix).mean(axis=0)
    flows = shares[:, None] * matrix
    assert chain.is_irreducible == (settled(matrix).min() > 1e-9)
    assert chain.is_reversible == (shares.min() > 1e-9 and np.allclose(flows, flows.T))
    if len(chain.closed_classes) == 1:
        cycle = chain.cyclic_classes
        assert len(cycle) == chain.period
        for here, there in pairwise([*cycle, cycle[0]]):
            assert close(matrix[np.ix_(here, there)].sum(axis=1), 1)
    if shares.min() < 1e-9:
        with pytest.raises(BadValueError, match="cannot be reversed"):
            chain.reversed()
        return
    backward = chain.reversed()
    assert close(backward, flows.T / shares[:, None]) and close(backward.reversed(), matrix)
    plain = Chain(backward.matrix, exact=chain.is_exact)
    for ask in (
        lambda c: c.distribution(0, 3),
        lambda c: c.long_run(0),
        lambda c: c.hitting_times(0),
        lambda c: c.expected_rewards({0: 2}, 3, discount=0.5),
        lambda c: c.fundamental_matrix() if c.is_irreducible else 0,
        lambda c: [(wait := c.first_passage(0, 0)).variance, wait.within(4)],
    ):
        assert close(ask(backward), np.array(ask(plain), float))


def test_eigenvalues_have_the_traces_of_the_powers(chain):
    values = np.array([complex(value) for value in chain.eigenvalues()])
    traces = [power.trace() for power in powers(np.asarray(chain), len(chain) + 1)]
    assert np.allclose([(values**k).sum() for k in range(len(chain) + 1)], traces)
    assert (np.diff(abs(values)) < 1e-9).all() and abs(values[0] - 1) < 1e-12


def test_distance_and_mixing_time(chain):
    matrix = np.asarray(chain)
    long_run = settled(matrix)
    far = np.array([abs(power - long_run).sum(axis=1) / 2 for power in powers(matrix, 500)])
    assert close([chain.distance(0, steps) for steps in range(4)], far[:4, 0])
    if chain.period > 1 or len(chain.closed_classes) > 1:
        with pytest.raises(BadValueError, match=r"no mixing time"):
            chain.mixing_time(0.25)
        return
    for bound in 0.26, 0.0013:
        assert chain.mixing_time(bound) == (far.max(axis=1) > bound).sum()
        assert chain.mixing_time(bound, start=0) == (far[:, 0] > bound).sum()


def test_a_formula_in_the_steps_gives_each_power(source):
    chain = Chain(source)
    formula = chain.distribution(0, n)[len(chain) - 1]
    for steps in 0, 1, 8:
        assert formula.subs(n, steps).expand() == (chain.matrix**steps)[0, -1]


@pytest.mark.parametrize("seed", range(6))
def test_lumping_undoes_a_splitting(seed):
    rng, blocks = random.Random(seed), random_rows(4, 3, seed, 6)
    split = {
        (block, copy): {
            (target, part): chance * share
            for target, chance in blocks[block].items()
            for part, share in random_row(rng, range(2), 7).items()
        }
        for block, copy in product(range(4), range(2))
    }
    expected = Chain(dict(enumerate(blocks))).matrix
    for key in (
        lambda state: state[0],
        {state: state[0] for state in split},
        {block: [(block, 0), (block, 1)] for block in range(4)},
        [[(block, 0), (block, 1)] for block in range(4)],
    ):
        assert Chain(split).lumped(key).matrix == expected
        assert close(Chain(split, exact=False).lumped(key), np.array(expected, float))


def test_blocks_that_hide_something_are_refused_with_a_witness():
    chain = Chain(ruin(3, 0.5))
    with pytest.raises(BadValueError, match=r"not lumpable.*“0” and “1”.* 1 from .* 1/2 from"):
        chain.lumped([[0, 1], [2, 3]])
    with pytest.raises(BadValueError, match="No block holds 3"):
        chain.lumped([[0], [1, 2]])
    with pytest.raises(BadValueError, match="1 is in two blocks"):
        chain.lumped([[0, 1], [1, 2, 3]])
    assert chain.lumped([[0, 3], [1, 2]])[1, 2][0, 3] == R(1, 2)


def test_textbook_formulas():
    assert sympy.simplify(TWO.distribution("A", n)["A"] - (q + p * (1 - p - q) ** n) / (p + q)) == 0
    assert TWO.eigenvalues() == [1, 1 - p - q] and TWO.is_reversible
    assert sympy.simplify(TWO.reversed().matrix - TWO.matrix).is_zero_matrix
    wait = TWO.first_passage("A", "B")
    assert wait.mean == 1 / p and sympy.cancel(wait.variance - (1 - p) / p**2) == 0
    assert (wait[3] - p * (1 - p) ** 2).expand() == 0
    assert TWO.path_chance("AAB") == sympy.factor(p * (1 - p))
    assert Chain(ruin(3, p)).fundamental_matrix()[1, 2] == p / (p**2 - p + 1)
    assert Chain(WEATHER).distance("sun", n) == R(2, 5) ** n / 6
    turning = Chain([[0, p, 1 - p], [1 - p, 0, p], [p, 1 - p, 0]])
    assert not turning.is_reversible and turning.subs(p, 0.5).is_reversible


def test_repeated_eigenvalues_are_exact_and_a_drift_does_not_spoil_floats():
    assert Chain({k: {k: 0.5, k + 1: 0.5} for k in range(20)} | {20: {20: 1}}).eigenvalues() == (
        [1] + [R(1, 2)] * 20
    )
    second = Chain(ruin(400, 0.9)).eigenvalues()[2]
    assert second == pytest.approx(0.6 * math.cos(math.pi / 400), abs=1e-12)


def test_a_mixing_time_on_the_very_edge_is_settled_exactly():
    weather = Chain(WEATHER)
    edge = weather.distance("rain", 3)
    assert (weather.mixing_time(edge), weather.mixing_time(edge - R(1, 10**25))) == (3, 4)
    assert weather.mixing_time(1e-30) == math.ceil(math.log(1.2e-30, 0.4))
    assert weather.first_passage("rain", "sun").median == 1


def test_fitting_counts_steps_within_each_run():
    chain = Chain.fit(["sun", "sun", "rain", "sun", "rain", "rain", "sun"])
    assert chain.matrix == sympy.Matrix([[1, 2], [2, 1]]) / 3 and "6 observed" in repr(chain)
    runs = Chain.fit([["a", "b"], ["a", "a", "b"]], absorbing="b")
    assert runs["a"]["b"] == R(2, 3) and runs["b"]["b"] == 1
    assert Chain.fit("ab", "bac", smoothing=1)["a"] == {"b": R(1, 2), "a": R(1, 4), "c": R(1, 4)}
    path = np.array(Chain(WEATHER).sample_path("sun", 20_000, seed=1))
    assert np.allclose(Chain.fit(path), Chain(WEATHER), atol=0.02)


def test_other_libraries_get_the_same_chain():
    chain = Chain(dict(enumerate(ring(7, 3, 1))))
    matrix = np.array(chain.matrix, float)
    assert (np.asarray(chain) == matrix).all() and (chain.to_scipy().toarray() == matrix).all()
    ranks = nx.pagerank(chain.graph, alpha=1, tol=1e-12, max_iter=999)
    assert close(chain.stationary(), list(ranks.values()))
    assert Chain(WEATHER).to_pandas().loc["sun", "rain"] == 0.1
    assert Chain(WEATHER).stationary().to_pandas()["rain"] == 1 / 6
    assert r"\text{sun} & \frac{9}{10} & \frac{1}{10}" in Chain(WEATHER).to_latex()
    assert r"\text{\$5 \& }\backslash\text{x}" in Chain([[1]], [r"$5 & \x"]).to_latex()


def test_charts_hold_their_figures():
    weather = Chain(WEATHER)
    assert "From 0.8333 at 0" in weather.plot_convergence().alt
    assert "1 10.00%, 2 9.00%" in weather.first_passage("sun", "rain").plot(3).alt


@pytest.mark.parametrize(
    ("ask", "reason"),
    [
        (lambda: Chain([[0, 1], [1, 0]]).mixing_time(), "has period 2"),
        (lambda: Chain(ruin(2, 0.5)).mixing_time(), "never forgets"),
        (lambda: Chain(ruin(2, 0.5)).cyclic_classes, "2 closed classes"),
        (lambda: Chain(ruin(3, 0.5)).first_passage(1, 3).median, "No time is long enough"),
        (lambda: Chain(WEATHER).mixing_time(0), "epsilon"),
        (lambda: Chain(WEATHER).expected_rewards({"sun": 1}), "never stop"),
        (lambda: Chain(WEATHER).expected_rewards({"sun": 1}, discount=2), "discount"),
        (lambda: Chain(WEATHER).path_chance([]), "at least one"),
        (lambda: Chain(WEATHER).first_passage("sun", "rain").within(-1), "at least 0"),
        (lambda: Chain(WEATHER, exact=False).distribution("sun", n), "exact chances"),
        (lambda: TWO.distribution("A", p), "another symbol"),
        (lambda: TWO.mixing_time(), "subs"),
        (lambda: np.asarray(TWO), "subs"),
        (lambda: TWO.first_passage("A", "B").plot(), "subs"),
        (lambda: Chain.fit(["a", "b"]), r"never leave 'b'.*absorbing.*smoothing"),
        (lambda: Chain.fit([1.0, math.nan, 1.0]), "no step"),
        (lambda: Chain.fit(["a", " ", "a"]), "a state or a blank"),
        (lambda: Chain.fit(["a"]), "no step"),
        (lambda: Chain.fit({"a", "b"}), "in order"),
    ],
)
def test_a_question_with_no_answer_is_refused_with_the_reason(ask, reason):
    with pytest.raises(BadValueError, match=reason):
        ask()


@pytest.mark.parametrize(
    "ask",
    [
        lambda: Chain(ruin(30, 0.5)).distribution(1, n),
        lambda: Chain(ruin(30, p)).eigenvalues(),
        lambda: Chain(ruin(30, p)).fundamental_matrix(),
        lambda: Chain(ruin(900, 0.5)).fundamental_matrix(),
        lambda: Chain(ruin(2100, 0.5)).mixing_time(start=1),
        lambda: Chain(WEATHER).first_passage("sun", "rain").within(90_000),
        lambda: Chain([[1 - Fraction(1, 10**15), Fraction(1, 10**15)], [0, 1]]).mixing_time(),
    ],
)
def test_a_question_too_large_is_refused(ask):
    with pytest.raises(TooLargeError):
        ask()


@pytest.mark.parametrize("blank", ["", None, math.nan], ids=repr)
@pytest.mark.parametrize("table", [list, np.array])
def test_a_blank_is_a_gap_and_never_a_state(blank, table):
    rows = [["a", "b", "a", "b"], ["a", "a", "b", blank], ["b", "a", blank, blank]]
    chain = Chain.fit(table(rows))
    assert chain.states == ["a", "b"] and chain["b"]["a"] == 1
    assert chain["a"]["b"] == sympy.Rational(3, 4)
    assert Chain.fit(table(["a", "b", "a", blank, "a", "b"]))["a"]["a"] == 0


def test_text_that_is_named_as_a_state_or_typed_as_one_run_is_no_blank():
    assert Chain.fit("a a a")["a"][" "] == 1
    assert Chain.fit(["nan", " ", "nan"], states=["nan", " "])["nan"][" "] == 1


def test_pairs_of_days_are_states():
    days = "SSRSRRSSRS"
    assert Chain.fit(list(pairwise(days)))["S", "R"]["R", "S"] == sympy.Rational(2, 3)
