import random
from fractions import Fraction

import pytest

from monolab.course.lessons.l07_orange_or_blue import questions as lesson07
from monolab.course.lessons.l07_orange_or_blue.landlord import short_game, takings
from tests.course.answers import answers, fresh, questions

ANSWERS = answers(7)


def test_the_answers_by_hand():
    by_hand = {"one_street": 52, "blue": 85, "data": 77.5, "insurance": 500}
    assert {key: ANSWERS[key] for key in by_hand} == by_hand
    assert ANSWERS["payback"] == Fraction(2750, 85)
    assert ANSWERS["spread"] ** 2 == 97_500
    assert ANSWERS["earner"] == "They earn about the same"


def test_a_payback_time_may_be_given_in_whole_rolls_as_the_lesson_gives_its_own():
    mark = questions(7)["payback"].mark
    assert all(mark(typed).correct for typed in ("32", "32.4", "2750/85", "32 rolls"))
    assert not any(mark(typed).correct for typed in ("31", "24", "30"))


def test_what_the_prose_says_of_short_games():
    dice = random.Random(1)
    games = [short_game(dice, 30) for _ in range(3000)]
    orange, blue = ([takings(group, game) for game in games] for group in lesson07.RIVALS)
    assert {game.total() for game in games} == {30}
    assert blue.count(0) > 2 * orange.count(0)
    assert sum(rent > 6000 for rent in blue) > sum(rent > 6000 for rent in orange)
    assert sum(blue) < 3000 * 30 * 85.27 < sum(orange)


def test_the_activity_approaches_the_expected_rent():
    view = fresh(7).play()
    view.dice.seed(1)
    view.again.click()
    for _ in range(20):
        view.buttons[-1].click()
    assert takings("orange", view.state.landings) / 20_000 == pytest.approx(85.27, rel=0.1)
    assert "Roll 20,000" in view.view.value and "Yes" in view.view.value
