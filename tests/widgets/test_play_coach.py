"""The win-chance bar, the coach's advice and the review."""

import re

import pytest

import monolab as ml
from monolab._display import estimated
from monolab.games.bots import run_bots
from monolab.games.classic import EnterDice
from tests.widgets.playing import (  # noqa: F401
    buttons,
    control,
    painted,
    play_in_a_folder,
    press,
    said,
    settle,
    walk,
)


def at_a_deed(**options):
    game = ml.Game(["Ada", "Ben"], seed=1, rounds=2, **options)
    game.play(EnterDice(2, 4))
    return game


@pytest.fixture
def finished():
    game = ml.Game(["Ada", "Ben"], seed=2, rounds=4, deal=5)
    run_bots(game, [ml.Bot(), ml.Bot()])
    return game


def test_the_bar_shows_the_estimate():
    game = at_a_deed(position={"cash": {"Ada": 1600}})
    widget = ml.play(game)
    assert "To win" not in painted(widget)
    control(widget, "Win chances").value = True
    figure = estimated(ml.evaluate(game)["Ada"])
    assert f"A {figure}" in painted(widget) and f"{figure} to win" in said(widget)


def test_in_revised_the_bar_is_measured_by_playing_on():
    game = ml.RevisedGame(["Ada", "Ben"], seed=1, rounds=1)
    widget = ml.play(game)
    control(widget, "Win chances").value = True
    assert "from 200 games" in said(settle(widget))
    assert list(widget._screen.chances) == list(ml.win_chances(game, games=200).chances)


def test_the_coach_gives_the_librarys_advice_until_the_game_moves(no_threads):
    widget = ml.play(game := at_a_deed())
    advice = ml.advise(game)
    press(widget, "Ask the coach")
    assert all(choice.reason in said(widget) for choice in advice.choices[:2])
    press(widget, "Buy")
    assert advice.choices[0].reason not in said(widget)


def test_advice_that_comes_after_the_decision_is_dropped(no_threads):
    widget = ml.play(at_a_deed())
    buttons(widget)["Ask the coach"].click()
    press(widget, "Buy")
    assert "The coach, for" not in said(widget)


def test_advice_is_as_secret_as_the_hand():
    widget = ml.play(at_a_deed(rules=ml.Rules(strategy_deck=True), position={"hands": {0: [2]}}))
    press(widget, "Ask the coach (shows Ada's cards)")
    assert "Play +2" in said(widget)
    press(widget, "Hide the cards")
    assert "+2" not in said(widget) and "+2" not in painted(widget)


def test_under_wild_the_coach_advises_whoever_is_peeking():
    position = {"hands": {0: [2], 1: [-1], 2: [1]}, "owners": {"dark blue": 1}, "tokens": {0: 33}}
    position |= {"houses": {"dark blue": 4}, "cash": {0: 3000, 1: 0}}
    game = ml.Game(["Ada", "Ben", "Cy"], ml.Rules(extension="wild"), 1, rounds=1, position=position)
    game.play(EnterDice(2, 3))
    game.play("pass")
    press(widget := ml.play(game), "Cy peeks", "Ask the coach")
    assert "The coach, for Cy" in said(widget) and "−1" not in said(widget)
    press(widget, "Ben peeks")
    assert "The coach, for" not in said(widget)
    press(widget, "Ask the coach", "Do as the coach says")
    assert game.played == (-1,)


@pytest.mark.parametrize("by", ["argument", "environment"])
def test_a_teacher_can_turn_the_coach_off(by, monkeypatch):
    monkeypatch.setenv("MONOLAB_COACH", "off" if by == "environment" else "")
    widget = ml.play(coach=False) if by == "argument" else ml.play()
    for kind in ("Classic", "Monopoly Revised"):
        widget._setup.kind.value = kind
        press(widget, "Start the game")
        names = {getattr(part, "description", "") for part in walk(widget)}
        assert not names & {"Ask the coach", "Win chances", "Fair bid and payback"}
        press(widget, "New game")


def test_the_review_shows_each_moment_and_plays_on_from_it(finished):
    ending, review = finished.to_json(), ml.review(finished)
    widget = ml.play(finished)
    press(widget, "Review the game")
    assert "Play on from here" not in buttons(widget)
    rows = re.findall(r"([-+]\d+) ([-+]\d+) \$", said(widget).replace("−", "-"))
    changes = [100 * review.end[name] - round(100 * review.start[name]) for name in review.players]
    assert [int(luck) + int(rest) for luck, rest in rows] == changes
    for number in reversed(range(0, len(review.moments) - 1, 3)):
        widget._screen.review.slider.value = number
        then = review.game_at(review.moments[number].played)
        assert {f"${cash:,}" for cash in then.cash} <= set(painted(widget))
    widget._screen.review.slider.value = 5
    press(widget, "Play on from here")
    assert widget.game.history[:] == finished.history[: review.moments[5].played]
    press(widget, next(iter(buttons(widget))), "Back to the first ending")
    assert widget.game is finished and finished.to_json() == ending


def test_a_lucky_roll_is_one_click_away_and_undo_leaves_the_review(finished):
    widget = ml.play(finished)
    press(widget, "Review the game", "Lucky for")
    assert (
        widget._screen.on_show
        == finished.at(ml.review(finished).luckiest(1)[0].played).table_view()
    )
    press(widget, "Undo")
    assert widget._screen.on_show == finished.view() and not finished.over
