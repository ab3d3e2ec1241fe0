import pytest
import sympy

import monolab as ml

AIM = ml.aim_for("orange")
TEACHING = ml.Rules("teaching")
p = sympy.Symbol("p")


@pytest.fixture(scope="module")
def formulas():
    return ml.landing_odds(strategy=AIM, supply=p)


@pytest.mark.parametrize("supply", [0, sympy.Rational(2, 7), 1])
def test_a_formula_at_a_rational_supply_is_the_numeric_solve(formulas, supply):
    odds = ml.landing_odds(strategy=AIM, supply=supply)
    for target in "orange", "Kentucky Avenue", "In Jail", "Go To Jail":
        assert formulas[target].subs(p, supply) == odds[target]
    assert formulas.cards_played[-2].subs(p, supply) == odds.cards_played[-2]


def test_the_rank_bounds_the_degree(formulas):
    assert max(sympy.degree(side, p) for side in sympy.fraction(formulas["orange"])) <= 18
    assert formulas[range(41)] == 1


@pytest.mark.parametrize(
    "options",
    [
        {"per": "turn"},
        {"first_rolls": 5},
        {"countered": "1/3"},
        {"opponent": ml.avoid("orange", "Park")},
        {"strategy": lambda situation: 2},
    ],
)
def test_formulas_take_every_option(options):
    options = {"strategy": AIM} | options
    formulas = ml.landing_odds(TEACHING, supply=p, **options)
    supply = sympy.Rational(3, 5)
    odds = ml.landing_odds(TEACHING, supply=supply, **options)
    assert [formula.subs(p, supply) for formula in formulas.values()] == list(odds.values())
    assert formulas.rolls_per_turn.subs(p, supply) == odds.rolls_per_turn
    assert formulas.at(supply) == odds


def test_the_teaching_boards_formulas_solve_the_symbolic_chain_and_fit_on_a_line():
    odds = ml.landing_odds(TEACHING, strategy=AIM, supply=p)
    stationary = odds.chain.stationary()
    market = sum(stationary[state] for state in odds.chain.graph if state.position == 4)
    assert sympy.cancel(market - odds["Market"]) == 0
    rows = repr(odds).splitlines()[2:10]
    assert all(len(row) <= 80 and "≈" not in row for row in rows)


def test_the_series_is_the_taylor_series():
    odds = ml.landing_odds(TEACHING, strategy=AIM, supply=p)
    assert odds.series("orange", 4, exact=True) == sympy.series(odds["orange"], p, 0, 4)


def test_long_formulas_show_their_first_terms_and_their_curve(formulas):
    assert "≈ 0.02936 + " in repr(formulas).split("Tennessee Avenue")[1].splitlines()[0]
    assert "8.81% at 0 to 21.11% at 1" in formulas.curve("orange").alt


def test_formulas_and_numbers_are_not_confused(formulas):
    with pytest.raises(ml.BadValueError, match=r"at\(0.5\)"):
        formulas.plot()
    with pytest.raises(ml.BadValueError, match="Symbol"):
        ml.landing_odds().series("orange")
    with pytest.raises(ml.BadValueError, match="always exact"):
        ml.landing_odds(strategy=AIM, supply=p, exact=False)
    with pytest.raises(ml.TooLargeError, match="as a number"):
        ml.landing_odds(strategy=AIM, supply=p, first_rolls=1000)
