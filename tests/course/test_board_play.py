"""The board that lessons play on: its walks follow the exact model, and come back from the log."""

import itertools
import json
from collections import Counter

import pytest

import monolab as ml
from monolab.course import BoardPlay, Lesson
from monolab.course.activities.board_play import saved_walk
from monolab.course.activities.trips import route
from monolab.course.activities.walk import MAX_TRIPS, Walk
from monolab.errors import MonolabError

CARDS = ml.Rules(hand_limit=2)


def new_lesson():
    return Lesson("On the board", [])


@pytest.mark.parametrize("jail", ["pay", "stay"])
def test_a_long_walk_agrees_with_the_exact_odds(jail):
    walk = Walk(1, jail=jail)
    walk.roll(MAX_TRIPS)
    exact = ml.landing_odds(jail=jail, exact=False)
    for place, count in enumerate(walk.landings):
        assert count / MAX_TRIPS == pytest.approx(exact[place], abs=0.005)


def test_a_token_hops_one_space_at_a_time_except_to_and_from_jail():
    walk = Walk(2, jail="stay")
    walk.roll(2000)
    for trip in walk.trips:
        places = route(walk.board, trip)
        assert (places[0], places[-1]) == (trip.start.position, trip.end.position)
        for here, there in itertools.pairwise(places):
            assert 40 in (here, there) or (there - here) % 40 in (0, 1, 39)


def test_cards_change_the_walk_but_not_the_dice():
    plain, steered = Walk(3), Walk(3, CARDS, strategy=ml.aim_for("orange"))
    plain.roll(300), steered.roll(300)
    assert [trip.dice for trip in plain.trips] == [trip.dice for trip in steered.trips]
    played = [trip for trip in steered.trips if trip.card]
    assert played and all(trip.moves[0].stop in (16, 18, 19) for trip in played)


def test_the_student_sees_where_each_card_lands_and_a_reload_keeps_the_throw():
    lesson = new_lesson()
    play = BoardPlay(lesson, "cards", CARDS, draws=False)
    (card,) = play.walk.hand
    play.buttons[0].click()
    stop = (sum(play.walk.waiting) + card) % 40
    again = BoardPlay(lesson, "cards", CARDS, draws=False)
    assert again.walk.waiting == play.walk.waiting
    assert again.row.children[1].description.endswith(play.walk.board.names[stop])
    again.row.children[1].click()
    assert play.walk.landings[stop] == 1 and play.walk.trips[0].card == card


def test_many_rolls_pile_up_in_stages_and_a_click_never_waits_for_them():
    lesson = new_lesson()
    play = BoardPlay(lesson, "rolls", afresh=True, draws=False)
    play.view.viewer.moves = True
    with play.lock:
        play.buttons[2].click()
        assert "Roll 8:" in play.view.says.value
        play.buttons[0].click()
        assert "Roll 101:" in play.view.says.value
    play.view.clock.wait()
    totals = Counter(sum(trip.dice) for trip in play.walk.trips)
    assert {str(count) for count in totals.values()} <= set(play.view.canvas.frame.texts)
    assert json.loads(lesson.work.latest("state", "rolls"))["actions"] == [[0, 101]]
    assert saved_walk(lesson, "rolls", play.new_walk).trips == play.walk.trips


def test_a_crowd_stops_at_the_limit_and_can_start_again():
    play = BoardPlay(new_lesson(), "crowd", tokens=1000, rolls=[50])
    play.buttons[0].click()
    assert len(play.walk.trips) == MAX_TRIPS and play.row.children == (play.again,)
    play.again.click()
    assert play.walk.crowds[0] == 1000


@pytest.mark.parametrize("board", ["us", "uk", "teaching"])
def test_a_phone_has_a_board_of_its_own(board):
    play = BoardPlay(new_lesson(), "rolls", ml.Rules(board))
    play.view.viewer.narrow = True
    assert play.view.canvas.frame.size[0] == 360 and not play.error


@pytest.mark.parametrize(
    "options",
    [
        {"start": "orange"},
        {"tokens": 0},
        {"rolls": 10},
        {"mark": "oragne"},
        {"strategy": ml.aim_for("orange")},
        {"rules": CARDS, "tokens": 2},
    ],
)
def test_an_option_that_cannot_apply_is_refused(options):
    with pytest.raises(MonolabError):
        BoardPlay(new_lesson(), "rolls", **options)
