"""Lesson 1 against counts that use nothing of monolab's."""

import re
import threading
from collections import Counter
from fractions import Fraction as F
from itertools import product

import pytest

from tests.course.answers import answers, fresh, questions

THROWS = list(product(range(1, 7), repeat=2))
WAYS = Counter(red + blue for red, blue in THROWS)


def test_the_answers_by_counting():
    found = answers(1)
    formula = found.pop("formula")
    assert found.pop("shape") == [F(WAYS[total], 36) for total in range(2, 13)]
    jailed = sum(sum(throw) in (2, 7) and card == 0 for throw, card in product(THROWS, range(16)))
    assert found == {
        "most": "7",
        "least": "2 or 12",
        "nine": WAYS[9],
        "eight": F(WAYS[8], 36),
        "eleven": "11 is twice as likely as 12.",
        "light_blue": F(WAYS[6] + WAYS[8] + WAYS[9], 36),
        "jail": F(jailed, 36 * 16),
    }
    assert WAYS.most_common(1)[0][0] == 7 and (WAYS[2], WAYS[11], WAYS[12]) == (1, 2, 1)
    assert all(formula.at({"t": F(total)}) == F(WAYS[total], 36) for total in range(7, 13))


def test_ways_may_be_written_in_any_way_that_counts_ordered_pairs():
    mark = questions(1)["ways"].mark
    assert mark(lambda total: WAYS[total]).correct
    assert not mark(lambda total: sum(sum(t) == total for t in THROWS if t[0] <= t[1])).correct
    assert not mark(lambda total: total - 1).correct


def test_the_map_of_the_first_roll_leaves_in_jail_to_the_student():
    play = fresh(1).after_the_cards()
    play.buttons[-1].click()
    play.exact.index = 1
    shares = dict(zip(play.walk.board.labels, play.view.scene.heat.labels, strict=True))
    assert shares["Oriental Avenue"] == "13.9%" and not shares["In Jail"]
    play.buttons[0].click()
    assert play.exact.index == 0 and sum(play.walk.landings) == 1001


def test_the_shares_that_add_up_to_the_light_blue_answer_wait_for_it():
    cells = (cell for step in fresh(1).page().steps for cell in step.code)
    telling = [cell for cell in cells if re.search('cards|your_|exact=|l."shape', cell.source)]
    assert len(telling) == 4 and all("light_blue" in cell.after for cell in telling)


def test_a_later_step_charts_the_rolls_that_the_student_made():
    lesson = fresh(1)
    own, play = lesson.your_rolls(), lesson.roll()
    assert "Go back" in own.text.value
    play.buttons[2].click()
    sevens = sum(sum(trip.dice) == 7 for trip in play.walk.trips)
    assert play.walk.landings[7] == sevens
    assert "100 played rolls" in own.chart.chart.alt and f"7 {sevens}.00%" in own.chart.chart.alt


@pytest.mark.native("a thread")
def test_a_simulation_starts_small_and_grows_once_it_is_seen(monkeypatch):
    simulation, charts, is_over = fresh(1).simulate(rolls=10_000), [], threading.Event()

    def draw(chart):
        charts.append(chart.alt)
        if "10,000 simulated" in chart.alt:
            is_over.set()

    monkeypatch.setattr(simulation, "draw", draw)
    assert not charts
    simulation.viewer.seen = True
    assert is_over.wait(60) and ": 10 simulated rolls" in charts[0] and len(charts) > 5
