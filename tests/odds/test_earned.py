"""Levy's own rules: one card at the start, one with each salary, and no hand limit."""

import functools
import json
from collections import Counter
from fractions import Fraction
from pathlib import Path

import pytest

import monolab as ml
from monolab.cli import main
from monolab.odds.model import limits
from monolab.odds.simulation.one_token import OneToken
from tests.odds import by_hand
from tests.odds.test_loops import PAST_GO

AIM = ml.aim_for("orange")


@functools.cache
def earned(rolls, **options):
    return ml.landing_odds(strategy=AIM, supply="earned", first_rolls=rolls, **options)


def hoarder(situation):
    """It looks at how many cards it holds, which no built-in strategy does."""
    return AIM(situation) or (situation.hand[-1] if len(situation.hand) > 2 else None)


@pytest.mark.parametrize(("rolls", "orange"), [(20, 0.1601706), (40, 0.1672278)])
def test_values_from_a_separate_implementation(rolls, orange):
    odds = earned(rolls)
    assert abs(odds["orange"] - orange) < 5e-8 + odds.error_bound
    assert not odds.is_exact and 0 < odds.error_bound < 1e-6
    assert sum(odds.floats) == pytest.approx(1, abs=1e-13)
    assert "Levy" in repr(odds) and "no odds by more than 10⁻⁸" in repr(odds)


@pytest.mark.parametrize(
    "case", [{}, {"jail": "stay", "countered": 0.25}, {"spoil": (16, 19, 20)}], ids=str
)
def test_fractions_agree_with_a_model_written_by_hand(case):
    odds = ml.landing_odds(
        strategy=ml.aim_for(0, 7, 16),
        supply="earned",
        first_rolls=2,
        jail=case.get("jail", "pay"),
        countered=case.get("countered", 0),
        opponent=ml.avoid(case["spoil"]) if "spoil" in case else None,
    )
    assert odds.is_exact and odds.error_bound == 0 and sum(odds.values()) == 1
    assert odds.floats == pytest.approx(by_hand.first_rolls(2, aim=(0, 7, 16), **case), abs=1e-13)


@pytest.mark.parametrize("strategy", [AIM, hoarder])
def test_a_limit_that_is_never_reached_changes_nothing(strategy):
    rules = ml.Rules("teaching", dice=(1, 3))
    free = ml.landing_odds(rules, strategy=strategy, supply="earned", first_rolls=4)
    rules = ml.Rules("teaching", dice=(1, 3), hand_limit=4)
    limited = ml.landing_odds(rules, strategy=strategy, first_rolls=4)
    assert free.to_dict() == limited.to_dict() and free.rolls_per_turn == limited.rolls_per_turn
    assert dict(free.cards_played) == dict(limited.cards_played)
    assert dict(free.cards_earned) == dict(limited.cards_earned)
    assert ml.expected_rent(free)["orange", 3] == ml.expected_rent(limited)["orange", 3]
    plain = ml.landing_odds(ml.Rules("teaching", dice=(1, 3)), first_rolls=4)
    ours, theirs = ml.compare(plain, free), ml.compare(plain, limited)
    assert ours.direct.to_dict() == theirs.direct.to_dict()
    assert ours.why("orange") == theirs.why("orange")


@pytest.mark.parametrize("exact", [True, False])
def test_products_by_rows_agree_with_those_by_layers(exact, monkeypatch):
    by_layers = ml.landing_odds(strategy=AIM, first_rolls=3, exact=exact)
    monkeypatch.setattr("monolab.odds.model.sparse_rows._WIDE", 0)
    by_rows = ml.landing_odds(strategy=AIM, first_rolls=3, exact=exact)
    assert by_rows.floats == pytest.approx(by_layers.floats, abs=0 if exact else 1e-14)


def test_the_bound_holds_when_much_is_left_out(monkeypatch):
    exact = earned(8, exact=True)
    monkeypatch.setattr(limits, "MAX_ERROR", 3.0)
    rough = ml.landing_odds(strategy=AIM, supply="earned", first_rolls=8, exact=False)
    apart = sum(abs(a - b) for a, b in zip(exact.floats, rough.floats, strict=True)) / 2
    assert 1e-6 < apart <= rough.error_bound <= 0.03


@pytest.mark.native("vl-convert")
def test_the_odds_of_each_roll_and_the_growing_hand():
    odds = earned(40)
    orange, hands = odds.by_roll["orange"], odds.by_roll.hand_sizes
    assert sum(orange) / 40 == pytest.approx(odds["orange"], abs=1e-14)
    assert sum(orange[:20]) / 20 == pytest.approx(earned(20)["orange"], abs=2e-8)
    assert type(orange[0]) is float
    assert odds.by_roll.on_roll(1)["In Jail"] == pytest.approx(7 / 576)
    before = earned(39)
    gained = 39 * (before.cards_earned.total - before.cards_played.total)
    assert hands[0] == 1 and hands[-1] == pytest.approx(1 + gained, abs=1e-6)
    assert "Cards in hand" in repr(odds.by_roll) and odds.by_roll.plot().png
    assert len(odds.by_roll.to_csv().splitlines()) == 1 + 40 * 41


@pytest.mark.parametrize("options", [{}, {"strategy": AIM, "supply": 0.3, "jail": "stay"}], ids=str)
def test_any_model_of_the_first_rolls_lists_them(options):
    odds = ml.landing_odds(first_rolls=6, **options)
    assert [sum(each) / 6 for each in odds.by_roll.values()] == pytest.approx(odds.floats)
    with pytest.raises(ml.BadValueError, match="first_rolls"):
        _ = ml.landing_odds(**options).by_roll


def test_the_reasons_add_up():
    change = ml.compare(ml.landing_odds(first_rolls=20), earned(20))
    direct = sum(play.effect for play in change.plays("orange"))
    assert change.direct["orange"] == pytest.approx(direct, abs=1e-7) and direct > 0.05
    assert change.direct["orange"] + change.knock_on["orange"] == pytest.approx(change["orange"])
    assert "card plays that matter most" in change.why("orange") and change.error_bound
    same = ml.compare(earned(20), earned(20))
    assert max(map(abs, same.direct.floats)) <= 2 * earned(20).error_bound


def test_rent_is_the_odds_times_the_rent():
    rent = ml.expected_rent(strategy=AIM, supply="earned", first_rolls=20)
    assert rent["New York Avenue", "hotel"] == pytest.approx(1000 * earned(20)[19], abs=1e-5)
    assert "of the highest rent" in repr(rent)


@pytest.mark.parametrize(
    ("rules", "strategy", "options"),
    [
        (ml.Rules(), AIM, {"first_rolls": 20, "countered": 0.5}),
        (ml.Rules("teaching"), hoarder, {"first_rolls": 9}),
        (ml.Rules(PAST_GO, dice=(2, 3)), ml.aim_for(4), {"first_rolls": 3}),
    ],
    ids=["countered", "own strategy", "a loop past Go"],
)
def test_the_simulator_agrees(rules, strategy, options):
    seen = ml.simulate(rules, strategy=strategy, supply="earned", rolls=90_000, seed=2, **options)
    odds = ml.landing_odds(rules, strategy=strategy, supply="earned", **options)
    assert seen.floats == pytest.approx(odds.floats, abs=0.005)
    assert seen.cards_played.total == pytest.approx(float(odds.cards_played.total), abs=0.005)
    assert seen.cards_earned.total == pytest.approx(float(odds.cards_earned.total), abs=0.008)


def test_real_decks_take_earned_cards_and_no_other_supply():
    options = {"strategy": AIM, "first_rolls": 40, "rolls": 4000, "seed": 1, "real_decks": True}
    assert dict(ml.simulate(supply="earned", **options)) == dict(ml.simulate(**options))
    for supply in 1, 0.01:
        with pytest.raises(ml.BadValueError, match="supply cannot go with real_decks"):
            ml.simulate(supply=supply, **options)


def test_one_token_starts_a_new_game_after_the_last_roll():
    tally = Counter(dict(enumerate(OneToken(earned(5), seed=1).after(30_000).tally)))
    assert [tally[n] / 30_000 for n in range(41)] == pytest.approx(earned(5).floats, abs=0.006)


def test_another_supply_keeps_the_length_of_the_game():
    unlimited = ml.landing_odds(strategy=AIM, supply=1, first_rolls=5)
    assert unlimited.at("Earned").to_dict() == earned(5).to_dict()
    assert earned(5).at(1).to_dict() == unlimited.to_dict()


def test_the_json_of_version_1_keeps_every_key_and_value(capsys):
    sample = json.loads((Path(__file__).parents[1] / "samples/odds-v1.json").read_text())
    main(["odds", "--board", "teaching", "--format", "json"])
    printed = json.loads(capsys.readouterr().out)
    assert {key: printed[key] for key in sample} == sample


def test_the_command(capsys):
    main(
        [
            "odds",
            "--aim-for",
            "orange",
            "--supply",
            "earned",
            "--first-rolls",
            "20",
            "--format",
            "json",
        ]
    )
    printed = json.loads(capsys.readouterr().out)
    assert [row["odds"] for row in printed["spaces"]] == list(earned(20).floats)
    assert printed["error_bound"] == earned(20).error_bound and not printed["is_exact"]


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"first_rolls": None, "per": "turn"}, "supply=1"),
        ({"first_rolls": 500}, "at most 120.*ml.simulate"),
        ({"first_rolls": 100, "strategy": hoarder}, "at most 74 for a strategy of your own"),
        ({"exact": True}, "floats, proven"),
        ({"strategy": None}, "Add a strategy"),
        ({"supply": "earnt"}, "Did you mean 'earned'"),
        ({"rules": ml.Rules(hand_limit=2)}, "Keep one"),
    ],
)
def test_what_cannot_be_done_is_refused(options, words):
    with pytest.raises(ml.BadValueError, match=words):
        ml.landing_odds(**{"strategy": AIM, "supply": "earned", "first_rolls": 40} | options)


def test_there_is_no_chain():
    with pytest.raises(ml.BadValueError, match="hand_limit=2"):
        _ = earned(5).chain


def test_a_short_fraction_does_not_look_like_a_date():
    rows = ml.landing_odds(ml.Rules("teaching", dice=(6, 6)), first_rolls=1).to_csv().splitlines()
    cells = [row.split(",")[-1] for row in rows[1:]]
    assert all(cell.startswith(" ") for cell in cells) and sum(map(Fraction, cells)) == 1
