"""Expected rent, against Truman Collins's table and sums worked by hand."""

import csv
import io
import math
from functools import cache

import pytest
import sympy
from sympy import Rational

import monolab as ml
from monolab.board import board_from_data, board_to_data
from tests import reference
from tests.drawing.boards import odd_board, starter

LEVELS = {"single": "alone", "own1": "alone", "1h": 1, "2h": 2, "3h": 3, "4h": 4}


@cache
def classic():
    return ml.expected_rent()


def published(kind):
    board = ml.Rules().board
    for row in reference.table("collins-income-pay.csv"):
        space, level = board.spaces[int(row["index"])], LEVELS.get(row["level"], row["level"])
        if str(level).startswith("own"):
            whole = int(level[-1]) == len(board.groups[space.group])
            level = "group" if whole else f"{level[-1]} owned"
        if space.kind == kind:
            yield space.index, level, float(row["value"])


@pytest.mark.parametrize(("kind", "count", "gap"), [("street", 154, 1e-4), ("railroad", 16, 2e-4)])
def test_rents_match_collins(kind, count, gap):
    rows = list(published(kind))
    assert len(rows) == count
    for place, level, value in rows:
        assert float(classic()[place, level]) == pytest.approx(value, abs=gap)


def test_utilities_match_collins_without_the_fresh_throw():
    data = board_to_data(ml.Rules().board)
    for card in data["decks"]["chance"]:
        card.pop("throw_multiplier", None)
    rent = ml.expected_rent(ml.Rules(board=board_from_data(data, "a test")))
    for place, level, value in published("utility"):
        assert float(rent[place, level]) == pytest.approx(value, abs=1e-3)


def test_a_railroad_earns_its_rent_again_when_a_card_doubles_it():
    """For every 6 tokens that stay on a Chance space, 2 go on to the next railroad."""
    odds = ml.landing_odds()
    for railroad, chance in ((5, 36), (15, 7), (25, 22)):
        assert classic()[railroad, "group"] == 200 * (odds[railroad] + odds[chance] * 2 / 6)


def test_a_street_earns_its_odds_times_its_rent():
    options = {"strategy": ml.avoid("dark blue"), "jail": "stay", "countered": "1/3"}
    odds = ml.landing_odds(ml.Rules(hand_limit=1), **options)
    rent, chance = ml.expected_rent(odds), odds["Boardwalk"]
    assert rent.is_exact
    assert rent["Boardwalk"] == rent[39, "alone"] == 50 * chance
    assert rent[39, "Group"] == 100 * chance
    assert rent["dark blue"] == 100 * chance + 70 * odds[37]
    assert rent[39, "hotel"] == rent[39, 5] == 2000 * chance
    assert rent.distribution(39, "3 houses") == {0: 1 - chance, 1400: chance}
    assert rent.variance(39, "hotel") == 2000**2 * chance * (1 - chance)
    assert rent.cost("dark blue", "hotel") == 350 + 400 + 10 * 200
    assert rent.payback(39, 2) == 800 / (600 * chance)
    assert rent.without_cards[39] == 50 * ml.landing_odds(jail="stay")[39]


def test_the_first_roll_by_hand():
    """A 7 reaches Chance, where 2 cards of 16 double a railroad and 1 throws for a utility."""
    rent = ml.expected_rent(first_rolls=1)
    card = Rational(6, 36) / 16
    assert rent.distribution("Pennsylvania Railroad") == {0: 1 - 2 * card, 50: 2 * card}
    assert rent["Electric Company"] == Rational(1, 36) * 4 * 12 + card * 10 * 7
    assert rent.distribution("Electric Company")[20] == card / 36


def test_a_utility_charges_by_the_changed_roll():
    """10, 11 and 12 all become 12, and no card goes on a 7."""
    rent = ml.expected_rent(first_rolls=1, strategy=ml.aim_for(12), supply=1)
    assert rent.distribution(12)[48] == Rational(3 + 2 + 1, 36)
    halved = ml.expected_rent(first_rolls=1, strategy=ml.aim_for(12), supply=1, countered=0.5)
    assert halved.distribution(12)[48] == Rational(5, 72) + Rational(1, 36)


@pytest.mark.parametrize("board", ["uk", "teaching", starter(), odd_board(12, jail=3)])
def test_any_board_in_fractions_and_floats(board):
    rules, options = ml.Rules(board=board), {"strategy": ml.aim_for(1), "supply": 0.3}
    rent, rough = (ml.expected_rent(rules, exact=exact, **options) for exact in (True, False))
    for places in rent.board.groups.values():
        chances = rent.distribution(places)
        mean = sum(amount * chance for amount, chance in chances.items())
        assert sum(chances.values()) == 1 and rent[list(places)] == mean
        assert rent.variance(places) == sum((x - mean) ** 2 * p for x, p in chances.items())
        assert rough.variance(places) == pytest.approx(float(rent.variance(places)))
    assert "→" in repr(rent) and "<b>$x" not in rent.table()._repr_html_()
    assert "With cards" in rent.plot(3, show="payback").alt


def test_a_street_that_is_always_dodged_never_pays_back():
    rent = ml.expected_rent(ml.Rules(board="teaching"), strategy=ml.avoid("orange"), supply=1)
    assert rent["orange", "hotel"] == 0 and rent.payback("orange") == sympy.oo
    assert "never" in repr(rent) and "orange (never)" in rent.plot(show="payback").alt
    assert math.inf in rent.to_pandas()["payback"].tolist()


def test_exports(tmp_path):
    rent = ml.expected_rent(strategy=ml.avoid("orange"), supply=1)
    rent.to_csv(tmp_path / "rent.csv")
    assert (tmp_path / "rent.csv").read_text() == rent.to_csv()
    rows = list(csv.DictReader(io.StringIO(rent.to_csv())))
    assert len(rows) == len(rent.to_pandas()) == 22 * 7 + 8 * 6 + 4 * 4 + 2 * 2 + 2
    for row in rows[::7]:
        key = row["name"], row["level"]
        assert float(row["rent"]) == pytest.approx(float(rent[key]))
        assert float(row["variance"]) == pytest.approx(float(rent.variance(*key)))
        assert float(row["payback_without_cards"]) == pytest.approx(float(classic().payback(*key)))


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: classic()["Go"], "Nobody owns Go"),
        (lambda: classic()["In Jail"], "Nobody owns"),
        (lambda: classic()[[]], "at least one"),
        (lambda: classic()["orange", "hotels"], "not a level"),
        (lambda: classic()["orange", True], "not a level"),
        (lambda: classic()["railroad", 2], '"2 owned"'),
        (lambda: classic()[1, 3, 6], "in a list"),
        (lambda: classic().plot(show="risk"), "payback"),
        (lambda: ml.expected_rent(per="turn"), "rolls_per_turn"),
        (lambda: ml.expected_rent(ml.landing_odds(), jail="stay"), "jail cannot apply"),
        (
            lambda: ml.expected_rent(
                ml.Rules(board="teaching"), strategy=ml.aim_for(1), supply=sympy.Symbol("p")
            ),
            "Choose a supply",
        ),
    ],
)
def test_bad_input_is_refused(call, words):
    with pytest.raises(ml.BadValueError, match=words):
        call()
