"""Lesson 15's answers, worked independently, and its experiments."""

import json
from fractions import Fraction

import pytest

import monolab as ml
from monolab.course.lessons.l15_luck_or_skill import experiments
from monolab.games.bots import run_bots
from monolab.odds.steps import finished
from monolab.widgets.play import app
from tests.course.answers import fresh
from tests.widgets.pages import Page
from tests.widgets.playing import press, press_main


def test_answers():
    answers = {question.key: question.answer for question in fresh(15).exercises[1:4]}
    mean = (14 * Fraction(90) + 22 * Fraction(36)) / 36
    assert answers == {"rest": 100 - 45 - 70, "mean": mean / 100, "miss": 36 - mean}
    assert fresh(15).exercises[6].answer == Fraction(3 * 3 * 3 * 2 + 3**3, 5**3)


def test_the_deck_rewards_skill_with_cards_but_not_with_building_and_lengthens_a_game():
    def wins(skill, deck):
        bots, rules = experiments.rivals(skill), ml.Rules(strategy_deck=deck)
        return ml.tournament(bots, 100, 1, rules, **experiments.SHORT_GAME)[0]

    assert wins("cards", True).low > wins("cards", False).high
    assert wins("building", True).low < wins("building", False).rate
    classic, deck = (
        ml.tournament([ml.Bot] * 4, 12, 1, rules).median_length
        for rules in experiments.DECKS.values()
    )
    assert deck > 1.5 * classic


def test_the_students_game_stays_when_finished_and_is_the_one_reviewed(monkeypatch):
    monkeypatch.setattr(app, "DOUBLE_CLICK", 0)
    lesson, page = fresh(15), Page()
    widget = page.open(lesson.play())
    review = lesson.review()
    assert "An example" in str(review.result())
    widget._pace.speed.label = "Bots: instant"
    while not widget.game.over:
        press(widget, "Leave the") if widget.game.auction else press_main(widget)
    assert not review.view.value
    review.again.click()
    own, ending = str(review.result()), widget.game.to_json()
    widget.close()

    tomorrow = fresh(15)
    widget = page.open(tomorrow.play())
    assert widget.game.to_json() == ending and type(widget._seating.bots[1]) is ml.Bot
    assert "Robin" in own and str(tomorrow.review().result()) == own
    page.sit(page.computer.enrol("Ben"))
    assert not widget.game.history and "An example" in str(tomorrow.review().result())


def test_the_game_in_an_earlier_record_still_opens():
    lesson, game = fresh(15), ml.Game(["Ada", "Robin"], seed=1, rounds=8)
    run_bots(game, [ml.Bot(), ml.Bot()], until_turn=5)
    lesson.work.revise("state", "game", json.dumps(json.loads(game.to_json())))
    assert lesson.play().game.history == game.history
    assert str(lesson.review().result()) == str(ml.review(game, progress=False))


def test_luck_share_is_the_winners_luck_over_their_climb():
    reviews = [finished(experiments.reviewed([ml.Bot()] * 2, ml.Rules(), seed)) for seed in (1, 2)]
    won = [(r, max(r.end, key=r.end.get)) for r in reviews]
    share = sum(r.luck[name] for r, name in won) / sum(1 - r.start[name] for r, name in won)
    assert experiments.luck_share(reviews).value == pytest.approx(share)


@pytest.mark.parametrize(
    ("method", "options", "words"),
    [
        ("who_wins", {"better_at": "card"}, "Did you mean 'cards'"),
        ("how_lucky", {"games": 10**6}, "at most"),
        ("house_rule", {"rule": "jakpot"}, "Did you mean 'jackpot'"),
        ("house_rule", {"players": 1}, "at least 2"),
    ],
)
def test_experiments_refuse_what_they_cannot_do(method, options, words):
    with pytest.raises(ml.MonolabError, match=words):
        getattr(fresh(15), method)(**options).result()


def test_the_first_experiment_shows_both_skills_of_the_second_prediction():
    chart = fresh(15).who_wins(games=10).result()
    cases = [row[0].removeprefix("Better at ") for row in chart.table.rows]
    decks = "classic", "with the deck"
    assert cases == [f"{skill}: {deck}" for skill in ("cards", "building") for deck in decks]
    assert "10 short games" in chart.alt
