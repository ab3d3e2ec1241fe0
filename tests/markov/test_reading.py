"""Every way to write a chain, and the mistakes that people make."""

import io
import pickle
from decimal import Decimal
from fractions import Fraction

import networkx as nx
import numpy as np
import pytest
import sympy
from sympy import Rational as R

from monolab import BadValueError, Chain
from monolab.markov.entries import as_result
from tests.markov.chains import WEATHER

ROWS, NAMES = [[0.9, 0.1], [0.5, 0.5]], ["sun", "rain"]
p = sympy.Symbol("p")


@pytest.mark.parametrize("make", [list, np.array, np.float32, sympy.Matrix])
def test_matrices(make):
    assert Chain(make(ROWS), NAMES).stationary() == {"sun": R(5, 6), "rain": R(1, 6)}


def test_sparse_matrices():
    from scipy import sparse

    for matrix in sparse.csr_array(ROWS), sparse.coo_matrix(ROWS):
        assert Chain(matrix, NAMES).stationary() == {"sun": R(5, 6), "rain": R(1, 6)}


def test_a_pandas_table_is_read_by_its_labels():
    import pandas as pd

    table = pd.DataFrame(ROWS, NAMES, NAMES)[["rain", "sun"]]
    assert Chain(table).matrix == Chain(WEATHER).matrix


@pytest.mark.parametrize(
    "tenth",
    [
        0.1,
        1 - 0.9,
        "0.1",
        ".1",
        " 1 / 10 ",
        "10%",
        "1e-1",
        Fraction(1, 10),
        Decimal("0.1"),
        R(1, 10),
        sympy.Float(0.1),
        np.float64(0.1),
        (p + 1) / (10 * p + 10),
    ],
)
def test_ways_to_write_a_tenth(tenth):
    assert Chain([["9/10", tenth], [0, 1]])[0][1] == R(1, 10)


def test_python_division_gives_the_fraction_that_was_meant():
    assert all(Chain([[1 / n, 1 - 1 / n], [0, 1]])[0][0] == R(1, n) for n in range(1, 300))
    assert Chain([[1 - 0.5 * p, 0.5 * p], [0, 1]])[0][1] == p / 2


def test_floats_that_are_no_simple_fractions_stay_floats_and_say_so():
    weights = np.random.default_rng(1).random((5, 5))
    matrix = weights / weights.sum(axis=1, keepdims=True)
    chain = Chain(matrix)
    shares = np.array(list(chain.stationary().values()))
    assert shares @ matrix == pytest.approx(shares, abs=1e-14)
    assert not chain.is_exact and "floats" in repr(chain) and "floats" in repr(chain.stationary())


def test_graphs():
    assert Chain(Chain(WEATHER).graph).matrix == Chain(WEATHER).matrix
    parallel = nx.MultiDiGraph()
    parallel.add_weighted_edges_from([(0, 1, 0.1), (0, 1, 0.2), (0, 0, "7/10"), (1, 0, 1)])
    assert Chain(parallel)[0][1] == R(3, 10)


@pytest.mark.parametrize("graph", [nx.lollipop_graph(4, 3), nx.karate_club_graph()])
def test_a_random_walk_visits_each_node_in_proportion_to_its_degree(graph):
    degrees = dict(graph.degree(weight="weight"))
    assert Chain(graph).stationary() == {n: R(d, sum(degrees.values())) for n, d in degrees.items()}


def test_a_chain_keeps_its_own_copy():
    table = {"a": {"a": 1}}
    chain = Chain(table)
    table["a"]["a"] = chain.matrix[0, 0] = 5
    assert chain.matrix[0, 0] == 1 and nx.is_frozen(chain.graph)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (([[1, 0], [1, 1]], "ab"), "Row 'b' adds up to 2,"),
        (([[1, 0], [1.5, -0.5]], "ab"), "Row 'b' gives -1/2 for 'b'.*negative"),
        (([[0.333] * 3] * 3,), "adds up to 0.999.*fractions"),
        (([[p, p], [0, 1]],), r"Row 0 adds up to 2\*p"),
        (([[2, p, -1 - p]] * 3,), "Row 0 has numbers that add up to 2"),
        (({"sun": {"Sun": 1}},), "no row. Did you mean 'sun'"),
        (({"a": {}},), "Row 'a' adds up to 0.*itself"),
        (({"a": [1]},), "Row 'a' must be a dict"),
        (({},), "at least one state"),
        (([],), "at least one state"),
        (("sun",), "made from a dict"),
        ((None,), "made from a dict"),
        (([0.5, 0.5],), "square"),
        (([[1, 0]],), "square"),
        ((np.ones((1, 1, 1)),), "not a chance"),
        ((ROWS, ["a"]), "1 labels for 2 rows"),
        ((ROWS, ["a", "a"]), "Two states have the label 'a'"),
        ((ROWS, [["a"], "b"]), "cannot label"),
        ((ROWS, {"a", "b"}), "must be a list"),
        ((WEATHER, NAMES), "only for a matrix"),
        ((nx.DiGraph([(0, 1, {"probability": 1}), (1, 0)]),), 'needs a "probability"'),
        ((nx.DiGraph([(0, 0, {"weight": 2})]),), "Row 0 adds up to 2"),
        ((nx.DiGraph([(0, 1)]),), "Row 1 adds up to 0"),
    ],
)
def test_mistakes_are_named(arguments, message):
    with pytest.raises(BadValueError, match=message):
        Chain(*arguments)


@pytest.mark.parametrize(
    "entry",
    [
        "p",
        "2-1",
        "print(1)",
        "1/0",
        "1e999999999",
        "",
        None,
        True,
        1j,
        float("nan"),
        float("inf"),
        sympy.nan,
        sympy.I,
        sympy.Matrix([1]),
        [1],
        Decimal("NaN"),
    ],
)
def test_what_is_not_a_chance_is_refused(entry):
    with pytest.raises(BadValueError, match=r"Row 'a' gives .* not a chance"):
        Chain({"a": {"a": entry}})


PRINTED = [[0.34, 0.34, 0.33], [0.2, 0.5, 0.3], [0.33, 0.33, 0.33]]


@pytest.mark.parametrize(
    "rows",
    [
        PRINTED,
        np.float32([[1, 1, 1], [1, 2, 4], [5, 1, 1]]) / np.float32([[3], [7], [7]]),
        [[34, 34, 33], [2, 5, 3], [1, 1, 1]],
        np.array([[90, 10], [50, 50]]),
        [[0.9, 0.5], [0.1, 0.5]],
        np.random.default_rng(1).random((4, 4)),
    ],
)
def test_rows_that_do_not_add_up_are_scaled_on_request(rows):
    with pytest.raises(BadValueError, match="normalize=True"):
        Chain(rows)
    weights = np.array(rows, float)
    expected = weights / weights.sum(axis=1, keepdims=True)
    assert np.asarray(Chain(rows, normalize=True)) == pytest.approx(expected, abs=1e-7)


def test_scaling_is_exact_for_what_was_typed():
    assert Chain(PRINTED, normalize=True)[0][0] == R(34, 101)
    assert Chain([[p, 1], [1, 1]], normalize=True)[0][0] == p / (p + 1)
    with pytest.raises(BadValueError, match="adds up to 0"):
        Chain([[0, 0], [1, 1]], normalize=True)
    with pytest.raises(BadValueError, match="transpose"):
        Chain([[0.9, 0.5], [0.1, 0.5]])


@pytest.mark.parametrize("e", [2**0.5 * 1e-11, 3**0.5 * 1e-7, 2**0.5 * 1e-19])
def test_states_that_are_hard_to_leave_are_solved_in_floats(e):
    one = Chain([[1 - e, e / 3, 2 * e / 3], [0, 1, 0], [0, 0, 1]])
    assert one.absorption_chances(0)[1] == pytest.approx(1 / 3, rel=1e-13)
    assert one.hitting_chances(1)[0] == pytest.approx(1 / 3, rel=1e-13)
    assert one.absorption_times()[0] == pytest.approx(1 / e, rel=1e-13)
    pair = Chain([[0, 1 - e, e, 0], [1 - 2 * e, 0, 0, 2 * e], [0, 0, 1, 0], [0, 0, 0, 1]])
    assert pair.long_run(0)[2] == pytest.approx(1 / (3 - 2 * e), rel=1e-13)
    assert Chain([[1 - e, e], [3 * e, 1 - 3 * e]]).stationary()[0] == pytest.approx(0.75, rel=1e-13)


@pytest.mark.parametrize(
    "start",
    [
        [0.25, 0.75],
        ("1/4", "3/4"),
        [[0.25, 0.75]],
        np.array([0.25, 0.75]),
        np.float32([[0.25, 0.75]]),
        sympy.Matrix([[R(1, 4), R(3, 4)]]),
    ],
)
def test_ways_to_write_a_start(start):
    assert Chain(WEATHER).distribution(start, 0) == {"sun": R(1, 4), "rain": R(3, 4)}


def test_a_start_from_pandas():
    import pandas as pd

    for start in (
        pd.Series([0.25, 0.75]),
        pd.Series({"rain": 0.75, "sun": 0.25}),
        pd.DataFrame({"rain": [0.75], "sun": [0.25]}),
    ):
        assert Chain(WEATHER).distribution(start, 0) == {"sun": R(1, 4), "rain": R(3, 4)}


@pytest.mark.parametrize(
    ("start", "message"),
    [([1, 0, 0], "list of 3"), ([1, 1], "adds up to 2"), (NAMES, "not a chance")],
)
def test_a_start_that_is_no_distribution_is_refused(start, message):
    with pytest.raises(BadValueError, match=message):
        Chain(WEATHER).distribution(start)


@pytest.mark.parametrize("labels", [NAMES, [5, 7], [1, 0], [0, 1]])
@pytest.mark.parametrize("index_col", [None, 0])
def test_a_pandas_table_is_read_back_from_its_own_csv(labels, index_col):
    import pandas as pd

    text = pd.DataFrame(ROWS, labels, labels).to_csv()
    chain = Chain(pd.read_csv(io.StringIO(text), index_col=index_col))
    assert chain.stationary() == dict(zip(labels, [R(5, 6), R(1, 6)], strict=True))


def test_a_pandas_table_may_be_labelled_on_one_side():
    import pandas as pd

    by_column = pd.DataFrame(ROWS, columns=NAMES)
    read_back = pd.read_csv(io.StringIO(by_column.to_csv()))
    for table in by_column, pd.DataFrame(ROWS, NAMES), read_back:
        assert Chain(table)["sun"]["rain"] == R(1, 10)
    with pytest.raises(BadValueError, match="column 'snow'"):
        Chain(pd.DataFrame(ROWS, NAMES, ["sun", "snow"]))


def test_a_table_of_counts_may_lack_a_column_but_not_hold_its_totals():
    import pandas as pd

    days = np.array(list("xabbab"))
    assert Chain(pd.crosstab(days[:-1], days[1:]), normalize=True)["b"]["a"] == R(1, 2)
    with pytest.raises(BadValueError, match="holds totals"):
        Chain(pd.crosstab(days[:-1], days[1:], margins=True), normalize=True)


def test_a_fraction_too_long_for_python_prints_as_a_decimal_and_stays_exact():
    chance = Chain(WEATHER).distribution("sun", 7000)["sun"]
    exact = R(5, 6) + R(2, 5) ** 7000 / 6
    assert chance == exact and hash(chance) == hash(exact) and chance - exact == 0
    for text in str(chance), repr([chance]), f"{chance}", sympy.latex(chance), sympy.pretty(chance):
        assert "0.833333333333333" in text
    assert pickle.loads(pickle.dumps(chance)) == exact
    assert str(as_result(10**5000)).startswith("≈ 1.00000000000000e+5000")
