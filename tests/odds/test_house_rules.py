"""Each house rule is honoured or refused."""

import pytest

import monolab as ml

HOUSE = [
    {"free_parking_jackpot": True},
    {"auctions": False},
    {"double_salary_on_go": True},
    {"rent_in_jail": False},
]


@pytest.mark.parametrize("rule", HOUSE, ids=str)
def test_none_moves_a_token_and_the_result_says_so(rule):
    odds = ml.landing_odds(ml.Rules(**rule), first_rolls=3)
    assert odds.to_dict() == ml.landing_odds(first_rolls=3).to_dict()
    assert "moves no token" in odds.assumptions[-1]
    assert "moves no token" in repr(ml.simulate(ml.Rules(**rule), rolls=30, first_rolls=3))
    real = ml.simulate(ml.Rules(**rule), rolls=30, first_rolls=3, real_decks=True)
    assert any("moves no token" in line for line in real.assumptions)


def test_a_double_salary_is_money_but_one_card():
    """On the first roll, Go is reached only by a card: from Chance on 7, or the Chest on 2."""
    double = ml.Rules(double_salary_on_go=True)
    usual, doubled = (
        ml.best_strategy(rents={}, rules=rules, first_rolls=1) for rules in (ml.Rules(), double)
    )
    assert doubled.reward_without_cards - usual.reward_without_cards == pytest.approx(200 * 7 / 576)
    options = {"strategy": ml.aim_for("Go"), "supply": "earned", "first_rolls": 3}
    assert (
        ml.landing_odds(double, **options).cards_earned == ml.landing_odds(**options).cards_earned
    )


@pytest.mark.parametrize(
    ("rule", "call", "words"),
    [
        (HOUSE[0], lambda rules: ml.landing_odds(rules, strategy=ml.avoid(20)), "forbid"),
        (HOUSE[0], lambda rules: ml.best_strategy(rents={}, rules=rules), "forbid"),
        (HOUSE[3], ml.expected_rent, "rent_in_jail"),
        (HOUSE[3], lambda rules: ml.expected_rent(ml.landing_odds(rules)), "rent_in_jail"),
        (HOUSE[3], lambda rules: ml.best_strategy(rents={19: 5}, rules=rules), "rent_in_jail"),
        (
            HOUSE[3],
            lambda rules: ml.equilibrium(rents={19: 5}, supply=1, rules=rules),
            "rent_in_jail",
        ),
    ],
)
def test_what_the_model_cannot_follow_is_refused(rule, call, words):
    with pytest.raises(ml.BadValueError, match=words):
        call(ml.Rules(**rule))
