"""The class's pooled rolls, and the odds that they are set against."""

import json
import math
from collections import Counter
from fractions import Fraction
from pathlib import Path

import pytest

import monolab as ml
from monolab.course.activities.walk import ROLL, Walk
from monolab.course.lessons import numbers
from monolab.server.dashboard.plays import Play, Tally, plays_in
from monolab.server.dashboard.pooled import figures_of
from monolab.server.dashboard.walk_odds import LandingChances

NO_SITE = Path(__file__).with_name("no site")


def saved(seed, rolls):
    return json.dumps({"seed": seed, "actions": [[ROLL, rolls]]})


def test_first_rolls_have_the_odds_of_counting():
    shares = LandingChances(Walk(0, afresh=True, draws=False)).shares(Counter({5: 1}))
    assert shares[:14] == [0, 0, *(Fraction(6 - abs(7 - n), 36) for n in range(2, 13)), 0]
    assert LandingChances(Walk(0, afresh=True)).shares(Counter({5: 1}))[40] == Fraction(7, 576)


@pytest.mark.parametrize("jail", ["pay", "stay"])
def test_a_walk_has_the_odds_of_the_landing_model(jail):
    def model(rolls):
        odds = ml.landing_odds(jail=jail, first_rolls=rolls, exact=False)
        return [float(odds[place]) for place in range(41)]

    chances = LandingChances(Walk(0, jail=jail))
    mixed = [(2 * 3 * few + 36 * many) / 42 for few, many in zip(model(3), model(36), strict=True)]
    assert chances.shares(Counter({3: 2, 36: 1})) == pytest.approx(mixed, abs=1e-12)
    assert chances.shares(Counter({10**9: 1})) == pytest.approx(model(None), abs=1e-8)


@pytest.mark.parametrize("number", numbers())
def test_each_lessons_boards_close_in_on_the_odds_that_they_are_given(number):
    for play in plays_in(NO_SITE, f"lesson-{number}"):
        if not play.chances:
            continue
        tokens, landings = Counter(), Counter()
        for seed in range(100):
            walk = play.new_walk(seed)
            walk.roll(min(walk.rolls_left, 30 if len(walk.tokens) == 1 else 2))
            tokens[walk.rolls] += len(walk.tokens)
            landings.update(dict(enumerate(walk.landings)))
            if landings.total() > 3000:
                break
        if total := landings.total():
            for place, share in enumerate(play.chances.shares(tokens)):
                assert abs(landings[place] - total * share) <= 5 * math.sqrt(total * share), place


def test_the_lessons_with_dice_are_found():
    assert [play.key for play in plays_in(NO_SITE, "lesson-2")] == [
        "sevens on the board",
        "my rolls",
    ]
    assert all(plays_in(NO_SITE, f"lesson-{n}")[0].chances for n in (1, 3, 6))
    assert not any(play.chances for n in (4, 9) for play in plays_in(NO_SITE, f"lesson-{n}"))


def test_no_odds_show_before_the_reveal():
    play = plays_in(NO_SITE, "lesson-1")[0]
    tallies = [play.tally(saved(seed, 50)) for seed in range(4)]
    hidden, shown = (figures_of(play, tallies, reveal) for reveal in (False, True))
    assert [figure.name for figure in shown] == ["Dice", "Closing in", "Landings"]
    assert "200 rolls by 4 students" in hidden[0].spec
    assert not any("Exact" in repr(figure) for figure in hidden)
    assert all("Exact odds" in figure.spec for figure in shown) and "5/36" in shown[0].spec


@pytest.mark.parametrize("text", ["", "[", "7", '{"seed": 1, "actions": [[0, 99999999]]}', "{}"])
def test_a_damaged_walk_counts_for_nothing(text):
    assert Play(0, "rolls", Walk).tally(text) == Tally()
