import pytest
import sympy

import monolab as ml
from monolab.course.lessons.l08_one_card.card_rolls import random_card_shares
from tests.course.answers import answers, fresh

ANSWERS = answers(8)


def test_the_answers_by_hand():
    by_hand = {"chosen": "2/3", "shift": "5/36", "mixture": "1/32", "hand": "11/36"}
    by_hand |= {"cancel": "5/16", "variance": "91/12", "random": "Less likely"}
    assert {key: str(ANSWERS[key]) for key in by_hand} == by_hand
    x = sympy.Symbol("x")
    assert sympy.expand(ANSWERS["coins"] - (x + 2 * x**2 + x**3) / 4) == 0


def test_random_cards_change_the_board_little_and_mean_less_jail():
    shares, plain = random_card_shares(), ml.landing_odds()
    assert sum(shares) == 1
    assert [float(share) for share in shares] == pytest.approx(plain.floats, abs=0.005)
    assert shares[40] < plain["In Jail"]


def test_each_way_of_playing_has_its_own_tally():
    view = fresh(8).play()
    for way, possible in [("+2", range(4, 15)), ("Choose, to get 7", (2, 3, 4, 7, 10, 11, 12))]:
        view.way.value = way
        view.buttons[-1].click()
        counts = view.state.counts[view.way.index]
        assert sum(counts) == sum(counts[total] for total in possible) == 1000
    view.again.click()
    assert sum(map(sum, view.state.counts)) == 1000
