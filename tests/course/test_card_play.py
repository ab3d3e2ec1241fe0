import itertools
from functools import cache
from statistics import fmean

import pytest

import monolab as ml
from monolab.course import CardGame, Lesson
from monolab.course.activities.card_walk import RULES, SKIP, CardWalk, Contest
from monolab.course.activities.walk import PLAY, THROW
from monolab.course.activities.yardsticks import yardsticks_for
from monolab.deck import LEVY
from monolab.movement import Token, dice_outcomes, outcomes, released, roll_of, with_cards
from monolab.odds.steps import finished

TRAINS = Contest.of(aim="railroad", rolls=6)


def reviewed(contest, seed, strategy=None):
    walk = CardWalk(seed, contest, strategy)
    walk.roll(contest.rolls)
    return finished(yardsticks_for(contest).review(walk))


@cache
def merit(token, roll, hand, card, rolls_left):
    """By trying every play on every later roll."""
    kept, total = [*hand], 0.0
    if card:
        kept.remove(card)
    for end in outcomes(RULES, token, with_cards(roll, [card] if card else [])):
        total += float(end.chance) * (end.token.position in TRAINS.places)
        for drawn in itertools.product(LEVY.cards, repeat=end.salaries):
            chance = float(end.chance)
            for each in drawn:
                chance *= LEVY.cards[each] / 48
            held = tuple(sorted([*kept, *drawn]))
            total += chance * value(released(RULES, end.token), held, rolls_left - 1)
    return total


@cache
def value(token, hand, rolls_left):
    if not rolls_left:
        return 0.0
    return sum(
        float(chance) * max(merit(token, roll, hand, card, rolls_left) for card in {0, *hand})
        for roll, chance in dice_outcomes(RULES.dice)
    )


def test_each_cost_is_that_of_a_search_through_every_later_roll():
    costs = []
    for seed in range(4):
        for (trip, hand, left, _), _, cost in reviewed(TRAINS, seed).verdicts[-2:]:
            roll = roll_of(*trip.dice)
            merits = {card: merit(trip.start, roll, hand, card, left) for card in (0, *hand)}
            assert cost == pytest.approx(max(merits.values()) - merits[0], abs=1e-6)
            costs.append(cost)
    assert max(costs) > 0.5 and min(costs) == 0


def test_the_means_are_the_librarys_for_a_game_as_long():
    review = reviewed(TRAINS, 1)
    for rival, strategy in (review.plain, None), (review.steering, ml.aim_for("railroad")):
        odds = ml.landing_odds(strategy=strategy, first_rolls=6, exact=False)
        assert rival.mean == pytest.approx(6 * odds["railroad"])
    dealt = (n / 48 * value(Token(), (card,), 2) for card, n in LEVY.cards.items())
    assert reviewed(Contest.of(aim="railroad", rolls=2), 1).best.mean == pytest.approx(sum(dealt))


def test_rivals_have_the_same_dice_and_best_play_costs_nothing():
    best = finished(yardsticks_for(TRAINS).ready()).best
    for seed in range(20):
        review = reviewed(TRAINS, seed, best)
        assert review.cost == 0 and review.best.walk.trips == review.walk.trips
        assert [t.dice for t in review.plain.walk.trips] == [t.dice for t in review.walk.trips]


def test_luck_averages_nothing_so_the_costs_explain_the_gap():
    reviews = [reviewed(TRAINS, seed) for seed in range(400)]
    gap = reviews[0].best.mean - reviews[0].plain.mean
    assert fmean(review.cost for review in reviews) == pytest.approx(gap, abs=0.07)
    assert fmean(review.luck for review in reviews) == pytest.approx(0, abs=0.12)


def test_a_game_is_played_reviewed_and_kept():
    game = CardGame(Lesson("Hotels", []), "cards", hotels="light blue", rolls=6)
    play, review = game.play(), game.review()
    assert "6 rolls to go" in review.view.value
    while play.walk.rolls_left:
        play.onward.click()
        assert play.walk.is_telling or not play.walk.rolls_left
        if play.walk.waiting:
            play.row.children[-1].click()
    play.worker.wait(), review.worker.wait()
    assert play.row.children == (play.again,) and game.walk().trips == play.walk.trips
    assert "Always dodging" in play.view.summary.value and "Your choices cost" in review.view.value
    first, reviewed_first = play.walk.trips, review.view.value
    play.again.click(), play.again.click()
    assert not play.walk.trips and "Best play" not in play.view.summary.value
    assert review.view.value == reviewed_first
    while play.walk.rolls_left:
        play.row.children[0].click()
    assert [walk.trips for walk in game.finished()] == [first, play.walk.trips]
    assert review.which.label == "Game 2"
    review.which.label = "Game 1"
    review.worker.wait()
    assert review.view.value == reviewed_first


def test_a_roll_that_was_not_shown_is_not_charged_as_a_choice():
    skipped = []
    for seed in range(30):
        walk = CardWalk(seed, TRAINS)
        while walk.rolls_left:
            walk.do((PLAY if walk.is_telling else SKIP) if walk.waiting else THROW, 0)
        review, all_shown = finished(yardsticks_for(TRAINS).review(walk)), reviewed(TRAINS, seed)
        assert review.cost + review.skipped == pytest.approx(all_shown.cost)
        assert review.luck == pytest.approx(all_shown.luck)
        assert len(review.verdicts) == sum(choice.was_offered for choice in walk.choices)
        skipped.append(review.skipped)
    assert max(skipped) > 0


def test_the_cards_are_offered_once_the_dice_have_caught_up():
    play = CardGame(Lesson("Trains", []), "cards", aim="railroad").play()
    play.view.viewer.moves = True
    with play.lock:
        play.buttons[0].click()
        assert play.row.layout.visibility == "hidden"
    play.view.clock.wait()
    assert play.row.layout.visibility is None and len(play.row.children) == 2


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({}, "either"),
        ({"aim": "orange", "hotels": "red"}, "either"),
        ({"hotels": "railroad"}, "Only a street"),
        ({"aim": "orange", "rolls": 41}, "rolls"),
        ({"aim": "ornge"}, "orange"),
    ],
)
def test_a_game_that_cannot_be_played_is_refused(options, message):
    with pytest.raises(ml.MonolabError, match=message):
        CardGame(Lesson("Cards", []), "cards", **options)
