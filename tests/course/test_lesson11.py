import itertools
from fractions import Fraction

import pytest
import sympy

import monolab as ml
from tests.course.answers import answers, fresh, questions

ANSWERS = answers(11)
UNSEEN = [1] * 18 + [-1] * 18 + [2] * 5 + [-2] * 6


def share(cards, wanted):
    hands = list(itertools.combinations(UNSEEN, cards))
    return Fraction(sum(hand.count(-2) in wanted for hand in hands), len(hands))


def test_the_answers_agree_with_every_hand_counted():
    assert ANSWERS["one_card"] == share(1, {1})
    assert ANSWERS["holds"] == share(2, {1, 2})
    assert ANSWERS["three_cards"] == share(3, {1, 2, 3})
    assert ANSWERS["exactly_one"] == share(3, {1})


def test_the_two_way_table_agrees_with_every_deal_counted():
    armed = sum(-2 in deal for deal in itertools.permutations(UNSEEN, 2))
    empty = 47 * 46 - armed
    cells = [armed, 0, empty // 2, empty // 2, empty, armed + empty // 2, empty // 2]
    assert questions(11)["table"].mark(";".join(map(str, cells))).correct
    assert ANSWERS["real"] == Fraction(armed, cells[-2])


def test_the_answers_by_hand():
    assert (ANSWERS["threat"], ANSWERS["seldom"]) == (Fraction(522, 1342), Fraction(522, 686))
    assert ANSWERS["call"] == 370
    assert sympy.cancel(ANSWERS["formula"] - 1 / (1 + 3 * sympy.Symbol("b"))) == 0


def test_the_activity_hides_the_hand_and_counts_each_threat_once():
    view = fresh(11).play()
    view.dice.seed(1)
    for _ in range(600):
        assert view.view.value.count(">?<") == 2
        view.call.click()
        view.believe.click()
        view.again.click()
    assert (view.state.real + view.state.bluffs, view.state.right) == (600, view.state.bluffs)
    assert view.state.real / 600 == pytest.approx(522 / 1342, abs=0.06)


def test_a_rate_of_bluffing_must_be_a_chance():
    with pytest.raises(ml.BadValueError, match="bluffs"):
        fresh(11).simulate(bluffs=50)
