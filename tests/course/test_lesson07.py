from fractions import Fraction

import pytest

from monolab.course.lessons.l07_orange_or_blue import questions as lesson07
from monolab.course.lessons.l07_orange_or_blue.buying import Tenancy, short_games
from monolab.course.lessons.l07_orange_or_blue.landlord import takings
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
    games = [game for seed in range(3) for game in short_games(seed, 1000, 30)]
    orange, blue = ([takings(group, game) for game in games] for group in lesson07.RIVALS)
    assert {game.total() for game in games} == {30}
    assert blue.count(0) > 2 * orange.count(0)
    assert sum(rent > 6000 for rent in blue) > sum(rent > 6000 for rent in orange)
    assert sum(blue) < 3000 * 30 * 85.27 < sum(orange)


def test_the_rent_on_the_board_approaches_the_expected_rent():
    walk = Tenancy(1)
    walk.group = "orange"
    walk.roll(20_000)
    assert sum(map(walk.rent, walk.trips)) / 20_000 == pytest.approx(85.27, rel=0.1)


def test_the_student_buys_a_group_and_later_steps_use_its_rent():
    lesson = fresh(7)
    play = lesson.play()
    assert [button.description for button in play.row.children] == ["Buy orange", "Buy dark blue"]
    play.row.children[1].click()
    play.buttons[-1].click()
    rents = [{37: 1500, 39: 2000}.get(trip.end.position, 0) for trip in play.walk.trips]
    repaid = next(rolls for rolls in range(1001) if sum(rents[:rolls]) >= 2750)
    assert f"{sum(rents):,}" in play.view.summary.value
    assert f"{sum(rents) / 1000:g}" in lesson.your_rents().text.value
    assert f"dark blue hotels paid back on roll {repaid}" in lesson.your_payback().chart.chart.alt
