import numpy as np
import pytest
import sympy

import monolab as ml

AIM = ml.aim_for("orange")
ONE_CARD = ml.Rules(hand_limit=1)


def matrix(odds, states):
    graph = odds.chain.graph
    chances = np.zeros((len(states), len(states)))
    for start, end, chance in graph.edges(data="probability"):
        chances[states.index(start), states.index(end)] = chance
    return chances


def test_the_split_is_the_perturbation_identity():
    before, after = ml.landing_odds(), ml.landing_odds(strategy=AIM, supply=0.5)
    states = list(before.chain.graph)
    old, new = matrix(before, states), matrix(after, states)
    pi, pi_new = (np.linalg.matrix_power(chain, 1024)[0] for chain in (old, new))
    fundamental = np.linalg.inv(np.eye(len(states)) - old + pi)
    direct = pi_new @ (new - old)

    def by_place(shares):
        return pytest.approx(np.bincount([state.position for state in states], shares), abs=1e-12)

    change = ml.compare(before, after)
    assert change.direct.floats == by_place(direct)
    assert change.floats == by_place(direct @ fundamental)
    assert change.slope.floats == by_place(pi @ (new - old) @ fundamental * 2)
    assert abs(change.slope["orange"] - 0.1311825165) < 5e-11


PAIRS = {
    "unlimited": ({}, {"strategy": AIM, "supply": 1}),
    "backwards": ({"strategy": AIM, "supply": 1}, {}),
    "hand": ({}, {"rules": ONE_CARD, "strategy": AIM}),
    "two hands": (
        {"rules": ONE_CARD, "strategy": ml.avoid("red")},
        {"rules": ONE_CARD, "strategy": AIM},
    ),
    "jail": ({}, {"jail": "stay"}),
    "edition": ({}, {"rules": ml.Rules("uk")}),
    "turns": ({"per": "turn"}, {"per": "turn", "strategy": AIM, "supply": 1, "countered": 0.5}),
    "first rolls": ({"first_rolls": 6}, {"first_rolls": 6, "strategy": AIM, "supply": 1}),
}


@pytest.mark.parametrize("pair", PAIRS)
def test_the_parts_add_up_exactly(pair):
    before, after = (ml.landing_odds(**options) for options in PAIRS[pair])
    change = ml.compare(before, after)
    for space in range(41):
        assert change[space] == after[space] - before[space]
        assert change[space] == change.direct[space] + change.knock_on[space]
    assert change.direct[range(41)] == change.knock_on[range(41)] == 0
    assert "direct effect" in change._repr_html_()


@pytest.mark.parametrize("pair", ["unlimited", "hand", "turns", "first rolls"])
def test_the_card_plays_make_up_the_direct_effect(pair):
    change = ml.compare(*(ml.landing_odds(**options) for options in PAIRS[pair]))
    for target in "orange", "Free Parking", "In Jail":
        total = sum(play.effect for play in change.plays(target))
        assert total == pytest.approx(float(change.direct[target]), abs=1e-12)


def test_the_sentence_names_the_largest_play():
    change = ml.compare(ml.landing_odds(), ml.landing_odds(strategy=AIM, supply=1))
    top = change.plays("Free Parking")[0]
    assert top[:3] == (-1, "Free Parking", "New York Avenue") and top.effect < 0
    assert "down from 2.88%" in change.why("free parking")
    assert "−1 from Free Parking to New York Avenue" in change.why(20)


def test_a_single_roll_has_no_knock_on_effect():
    change = ml.compare(*(ml.landing_odds(strategy=s, first_rolls=1) for s in (None, AIM)))
    assert set(change.knock_on.values()) == {0}


def test_formulas_split_too():
    p, rules = sympy.Symbol("p"), ml.Rules("teaching")
    before, after = ml.landing_odds(rules), ml.landing_odds(rules, strategy=AIM, supply=p)
    change, at_third = ml.compare(before, after), ml.compare(before, after.at("1/3"))
    third = sympy.Rational(1, 3)
    assert change.direct["orange"].subs(p, third) == at_third.direct["orange"]
    assert change.knock_on["orange"].subs(p, third) == at_third.knock_on["orange"]
    assert change.slope["orange"] == change["orange"].diff(p).subs(p, 0)
    assert ml.compare(after, before).direct["Park"].subs(p, 0) == 0


def test_floats_give_floats():
    rough = ml.landing_odds(ONE_CARD, strategy=AIM, exact=False)
    change = ml.compare(ml.landing_odds(), rough)
    exact = ml.compare(ml.landing_odds(), ml.landing_odds(ONE_CARD, strategy=AIM))
    assert not change.is_exact
    assert change.direct.floats == pytest.approx(exact.direct.floats, abs=1e-13)


def test_models_with_no_common_states_get_totals_only():
    classic, small = ml.landing_odds(), ml.landing_odds(ml.Rules("teaching"))
    with_hand = ml.landing_odds(ONE_CARD, strategy=AIM)
    for before, after in (with_hand, classic), (classic, small), (small, classic):
        change = ml.compare(before, after)
        for target in "Go", "orange":
            assert change[target] == after[target] - before[target]
        assert change.direct is None and "cannot be split" in change.why("Go")


def test_only_landing_odds_are_compared():
    with pytest.raises(ml.BadValueError, match="landing_odds"):
        ml.compare(ml.landing_odds(), AIM)
    with pytest.raises(ml.BadValueError, match="no such supply"):
        _ = ml.compare(ml.landing_odds(), ml.landing_odds(jail="stay")).slope
