import csv
import io
import itertools
import random
import subprocess
import sys
from fractions import Fraction

import pytest
import sympy

import monolab as ml
from monolab.board import board_from_data
from tests import reference
from tests.odds import by_hand

AIM = ml.aim_for("orange")
ORANGE = (16, 18, 19)


@pytest.mark.parametrize("per", ["roll", "turn"])
@pytest.mark.parametrize("jail", ["pay", "stay"])
def test_butlers_tables(per, jail):
    odds = ml.landing_odds(per=per, jail=jail)
    rows = reference.table(f"butler-per-{per}-{jail}.csv")
    assert len(rows) == 40
    for row in rows:
        space = int(row["index"])
        assert abs(odds[[10, 40] if space == 10 else space] - float(row["value"])) < 1e-8
    assert sum(odds.values()) == 1


@pytest.mark.parametrize(
    ("per", "jail", "in_or_visiting", "illinois"),
    [
        ("roll", "pay", 0.06219515, 0.03185766),
        ("roll", "stay", 0.11527746, 0.02995492),
        ("turn", "pay", 0.069253885, 0.032086565),
        ("turn", "stay", 0.130186645, 0.029513693),
    ],
)
def test_two_figures_from_each_of_bill_butlers_tables(per, jail, in_or_visiting, illinois):
    odds = ml.landing_odds(per=per, jail=jail)
    assert abs(odds[[10, 40]] - in_or_visiting) < 1e-8 and abs(odds[24] - illinois) < 1e-8


@pytest.mark.parametrize("jail", ["pay", "stay"])
def test_collins_tables(jail):
    odds = ml.landing_odds(ml.Rules(reroll_after_jail=jail == "stay"), jail=jail)
    rows = reference.table(f"collins-{jail}.csv")
    assert len(rows) == 41
    for row in rows:
        assert abs(100 * odds[int(row["index"])] - float(row["value"])) < 1e-4


@pytest.mark.parametrize(
    ("limit", "options", "pay", "stay"),
    [
        (None, {}, 0.0881317119, 0.0831016496),
        (None, {"strategy": AIM, "supply": "1/2"}, 0.1516370239, 0.1411009546),
        (None, {"strategy": AIM, "supply": 1}, 0.2111255330, 0.1959199677),
        (1, {"strategy": AIM}, 0.1387357756, 0.1295742653),
        (2, {"strategy": AIM}, 0.1574779843, 0.1465900158),
        (3, {"strategy": AIM, "first_rolls": 40, "exact": True}, 0.1633036817, None),
        (None, {"strategy": AIM, "supply": 1, "countered": 0.5}, 0.1514566953, None),
        (None, {"strategy": ml.avoid("orange"), "supply": 1}, 0.0016860010, None),
    ],
)
def test_values_from_a_separate_implementation(limit, options, pay, stay):
    for jail, expected in ("pay", pay), ("stay", stay):
        if expected:
            odds = ml.landing_odds(ml.Rules(hand_limit=limit), jail=jail, **options)
            assert isinstance(odds["orange"], sympy.Rational)
            assert abs(odds["orange"] - expected) < 5e-11
            assert odds[range(41)] == 1


@pytest.mark.parametrize(
    "case",
    [
        {"edition": "uk"},
        {"edition": "uk", "jail": "stay", "aim": (0, 2, 7, 36), "supply": 0.3},
        {"jail": "stay", "aim": (0, 30, 40), "limit": 1},
        {"aim": (7, 39), "limit": 1, "countered": 0.25},
        {"aim": (0, 7, 36), "limit": 2, "rolls": 12},
        {"jail": "stay", "aim": ORANGE, "spoil": (16, 19, 20), "supply": 0.5},
        {"spoil": (*ORANGE, 30, 40)},
    ],
    ids=str,
)
def test_every_space_agrees_with_a_model_written_by_hand(case):
    odds = ml.landing_odds(
        ml.Rules(case.get("edition", "us"), hand_limit=case.get("limit")),
        jail=case.get("jail", "pay"),
        strategy=ml.aim_for(case["aim"]) if "aim" in case else None,
        supply=case.get("supply"),
        countered=case.get("countered", 0),
        opponent=ml.avoid(case["spoil"]) if "spoil" in case else None,
        first_rolls=case.get("rolls"),
    )
    assert odds.floats == pytest.approx(by_hand.odds(**case), abs=1e-11)


def test_the_first_roll_ends_in_jail_by_a_card():
    by_counting = Fraction(6, 36) / 16 + Fraction(1, 36) / 16
    assert ml.landing_odds(first_rolls=1)["In Jail"] == by_counting == Fraction(7, 576)


@pytest.mark.parametrize("options", [{}, {"first_rolls": 9}, {"per": "turn"}], ids=str)
def test_floats_agree_with_fractions(options):
    exact, rough = (
        ml.landing_odds(ml.Rules(hand_limit=1), strategy=AIM, exact=flag, **options)
        for flag in (True, False)
    )
    assert exact.is_exact and not rough.is_exact and "not exact" in repr(rough)
    assert rough.floats == pytest.approx(exact.floats, abs=1e-13)
    assert rough.cards_played[2] == pytest.approx(float(exact.cards_played[2]), abs=1e-13)
    assert rough.rolls_per_turn == pytest.approx(float(exact.rolls_per_turn), abs=1e-12)


def test_a_large_chain_is_solved_in_floats_and_says_so():
    odds = ml.landing_odds(ml.Rules(hand_limit=3), strategy=AIM)
    assert not odds.is_exact and isinstance(odds["orange"], float)
    with pytest.raises(ml.BadValueError, match="floats"):
        odds.fraction("orange")


def test_a_hand_that_clogs_for_good_gives_the_classic_odds():
    def only_plus_one(situation):
        return 1 if 1 in situation.hand else None

    for per in "roll", "turn":
        odds = ml.landing_odds(ml.Rules(hand_limit=2), strategy=only_plus_one, per=per)
        assert odds.to_dict() == ml.landing_odds(per=per).to_dict()
    assert odds.cards_played.total == odds.cards_earned.total == 0


def test_turns_are_counted_within_each_closed_class():
    """With dice of one side, a +2 is replaced for ever, and any other card clogs the hand."""
    spaces = [{"name": "Go", "kind": "go"}] + [{"name": n, "kind": "free"} for n in "ABC"]
    rules = ml.Rules(board_from_data({"spaces": spaces, "dice": [1, 1]}, "test"), hand_limit=1)
    odds = ml.landing_odds(rules, strategy=lambda s: 2 if 2 in s.hand else None, per="turn")
    assert odds.rolls_per_turn == 3
    assert odds["Go"] == odds["B"] == Fraction(1, 2)


def test_rolls_per_turn_without_a_jail():
    assert ml.landing_odds(ml.Rules("teaching")).rolls_per_turn == Fraction(7, 4)


def test_a_real_hand_plays_what_it_earns_kind_by_kind():
    odds = ml.landing_odds(ml.Rules(hand_limit=1), strategy=AIM)
    assert dict(odds.cards_played) == dict(odds.cards_earned)
    assert odds.cards_played.total > 0 and odds.supply_warning is None


def test_unlimited_cards_cost_more_twos_than_the_deck_gives():
    odds = ml.landing_odds(strategy=AIM, supply=1)
    assert round(float(odds.cards_played.total), 3) == 0.130
    assert round(float(odds.cards_earned.total), 3) == 0.174
    assert "+2" in odds.supply_warning and "−2" in odds.supply_warning
    assert "−1" not in odds.supply_warning
    assert "unlimited cards" in repr(odds)
    assert odds.at("1/2").supply_warning is None


def test_the_chain_is_exact_and_has_these_odds():
    odds = ml.landing_odds(strategy=AIM, supply=0.1)
    graph = odds.chain.graph
    assert len(graph) == 118
    assert all(sum(e["probability"] for e in graph[state].values()) == 1 for state in graph)
    stationary = odds.chain.stationary()
    assert sum(stationary[state] for state in graph if state.position == 24) == odds[24]


def test_names():
    odds = ml.landing_odds()
    assert odds[" ILLINOIS avenue"] == odds[24]
    assert odds["Chance"] == odds[7] + odds[22] + odds[36]
    assert odds["in jail"] == odds[40] and odds["Go To Jail"] == 0
    with pytest.raises(ml.UnknownNameError, match="Illinois Avenue"):
        odds["Ilinois Avenue"]
    with pytest.raises(ValueError, match=r"Just Visiting.*In Jail"):
        odds["Jail"]
    for missing in -1, 41, None, 2.5:
        assert missing not in odds


@pytest.mark.parametrize(
    ("rules", "options", "words"),
    [
        ({}, {"jail": "wait"}, "'pay', 'stay'"),
        ({}, {"supply": 0.5}, "Add a strategy"),
        ({}, {"countered": 0.5}, "Add a strategy"),
        ({}, {"strategy": AIM, "supply": 1.5}, "from 0 to 1"),
        ({}, {"strategy": AIM, "supply": float("nan")}, "from 0 to 1"),
        ({}, {"strategy": AIM, "supply": "1/0"}, "from 0 to 1"),
        ({}, {"strategy": AIM, "supply": "p"}, "from 0 to 1"),
        ({}, {"strategy": AIM, "supply": True}, "from 0 to 1"),
        ({}, {"strategy": "orange"}, "function"),
        ({}, {"strategy": ml.aim_for("ornage")}, "orange"),
        ({}, {"strategy": AIM, "countered": 0.5, "opponent": AIM}, "Keep one"),
        ({}, {"first_rolls": 0}, "at least 1"),
        ({}, {"first_rolls": 5, "per": "turn"}, "counts rolls"),
        ({}, {"first_rolls": 9000, "exact": True}, "floats"),
        ({"hand_limit": 1}, {"strategy": AIM, "supply": 1}, "Keep one"),
        ({"hand_limit": 6}, {"strategy": AIM, "exact": True}, "floats"),
        ({"hand_limit": 20}, {"strategy": AIM}, "simulate"),
        ({"extension": "wild"}, {"strategy": AIM, "countered": 0.5}, "restore"),
        ({"extension": "restore"}, {"opponent": AIM}, "nobody plays a card to restore"),
        ({"board": "teaching"}, {"jail": "stay"}, "no jail"),
    ],
)
def test_an_option_that_cannot_apply_is_refused(rules, options, words):
    with pytest.raises(ml.BadValueError, match=words):
        ml.landing_odds(ml.Rules(**rules), **options)


def test_a_card_that_is_not_held_is_reported_with_the_situation():
    with pytest.raises(ml.StrategyError, match=r"returned 3.*position=0, roll=2"):
        ml.landing_odds(strategy=lambda situation: 3)


def test_a_strategy_that_changes_its_mind_is_refused():
    dice = random.Random(1)
    with pytest.raises(ml.StrategyError, match="two different answers"):
        ml.landing_odds(strategy=lambda situation: dice.choice(situation.hand))


def test_a_strategy_is_asked_only_when_a_card_may_be_played():
    asked = []
    ml.landing_odds(ml.Rules(hand_limit=1), jail="stay", strategy=asked.append)
    assert all(s.hand for s in asked)
    assert {s.doubles or s.jail_tries == 2 for s in asked if s.position == 40} == {True}


def test_a_function_is_asked_afresh_each_time():
    wanted = {"card": 1}

    def strategy(situation):
        return wanted["card"]

    first = ml.landing_odds(strategy=strategy, supply=1, first_rolls=1)
    wanted["card"] = 2
    assert (first[3], ml.landing_odds(strategy=strategy, supply=1, first_rolls=1)[3]) == (
        Fraction(1, 36),
        0,
    )


@pytest.mark.parametrize("dice", [(1, 1), (1, 6), (4, 8), (20, 20)])
def test_any_dice_on_a_small_board(dice):
    odds = ml.landing_odds(ml.Rules("teaching", dice=dice), first_rolls=1)
    throws = list(itertools.product(range(1, dice[0] + 1), range(1, dice[1] + 1)))
    for space in range(8):
        assert odds[space] == Fraction(sum(sum(t) % 8 == space for t in throws), len(throws))


def test_exports_keep_fractions_whole_and_names_as_text(tmp_path):
    names = ["Go", "=1+1", "<b>$x$</b>", "学校"]
    spaces = [{"name": name, "kind": "free" if n else "go"} for n, name in enumerate(names)]
    odds = ml.landing_odds(ml.Rules(board_from_data({"spaces": spaces}, "test")), first_rolls=1)
    odds.to_csv(tmp_path / "odds.csv")
    rows = list(csv.DictReader(io.StringIO((tmp_path / "odds.csv").read_text("utf-8-sig"))))
    assert [row["name"] for row in rows] == ["Go", "'=1+1", "<b>$x$</b>", "学校"]
    assert [Fraction(row["exact"]) for row in rows] == list(odds.to_dict().values())
    assert list(odds.to_pandas()["odds"]) == list(odds.floats)
    assert "<b>$" not in odds._repr_html_() and "&lt;b&gt;" in odds._repr_html_()
    assert odds.plot().png.startswith(b"\x89PNG")


def test_a_fraction_of_more_than_4300_digits_is_written_in_full():
    odds = ml.landing_odds(ml.Rules("teaching"), strategy=AIM, supply="1e-19", first_rolls=250)
    assert len(odds.fraction("orange").split("/")[1]) > 4300
    assert odds.fraction("orange") in odds.to_csv()


def test_results_are_the_same_without_flint_or_widgets():
    code = (
        "import sys; sys.modules.update(flint=None, ipywidgets=None, ipycanvas=None)\n"
        "import sympy, monolab as ml\n"
        "aim, p = ml.aim_for('orange'), sympy.Symbol('p')\n"
        "print(ml.landing_odds(strategy=aim, supply=0.3)['orange'])\n"
        "print(ml.landing_odds(ml.Rules('teaching'), strategy=aim, supply=p)['orange'])\n"
    )
    run = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    formula = ml.landing_odds(ml.Rules("teaching"), strategy=AIM, supply=sympy.Symbol("p"))
    expected = ml.landing_odds(strategy=AIM, supply=0.3)["orange"], formula["orange"]
    assert run.stdout.splitlines() == [str(value) for value in expected]
