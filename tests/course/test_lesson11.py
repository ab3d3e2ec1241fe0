import itertools
from fractions import Fraction

import pytest
import sympy

import monolab as ml
from monolab.course.lessons.l11_bluff.bluffing import usual_real
from monolab.course.lessons.l11_bluff.threats import Threats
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


def test_the_tree_agrees_with_every_deal_counted():
    deals = [*itertools.permutations(UNSEEN, 2)]
    for path, chance in questions(11)["two_cards"].tips().items():
        wanted = [name == "−2" for name in path]
        ways = sum([card == -2 for card in deal] == wanted for deal in deals)
        assert Fraction(chance) == Fraction(ways, len(deals))


def test_threats_are_real_as_often_as_bayes_says_and_only_a_called_bluff_escapes():
    walk = Threats(1)
    for number in range(2000):
        walk.play(2 * (number % 2))
        real, called = walk.threats[-1]
        assert (walk.trips[-1].end.position not in (16, 18, 19)) == (called and not real)
        walk.throw()
    assert sum(real for real, _ in walk.threats) / 2000 == pytest.approx(522 / 1342, abs=0.03)
    assert walk.quiet / (walk.quiet + 2000) == pytest.approx(820 / 2162, abs=0.03)


def test_the_board_hides_the_hand_and_a_later_step_counts_each_threat_once():
    lesson = fresh(11)
    play = lesson.play()
    assert "Answer some" in lesson.your_threats()
    for _ in range(15):
        assert play.view.summary.value.count(">?<") == 2
        play.call.click()
        play.believe.click()
        assert ">?<" not in play.view.summary.value
        play.next.click()
    real, bluffs, right = (int(row[1].split()[0]) for row in lesson.your_threats().parts[0].rows)
    assert (real + bluffs, right) == (15, bluffs)


def test_the_usual_range_is_the_binomials():
    from scipy.stats import binom

    for threats in (1, 15, 60):
        assert usual_real(threats) == binom.interval(0.95, threats, 522 / 1342)


def test_a_rate_of_bluffing_must_be_a_chance():
    with pytest.raises(ml.BadValueError, match="bluffs"):
        fresh(11).simulate(bluffs=50)
