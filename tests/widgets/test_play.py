"""The shell round either game: set-up, hidden hands, undo, saves and double clicks."""

import base64
import dataclasses
import re
import subprocess
import sys
from pathlib import Path

import ipywidgets
import pytest

import monolab as ml
from monolab.board.loading import bundled_text
from monolab.games import game_from_json
from monolab.games.classic import EnterDice
from monolab.widgets.play import app
from tests.widgets.playing import (  # noqa: F401
    buttons,
    control,
    painted,
    play_in_a_folder,
    press,
    said,
    settle,
    upload,
)

SAMPLES = Path(__file__).parents[1] / "samples"


def with_hands(*hands):
    position = {"hands": dict(enumerate(hands))}
    names = ["Ada", "Ben", "Cy"][: len(hands)]
    game = ml.Game(names, ml.Rules(extension="restore"), seed=1, position=position)
    game.play(EnterDice(2, 3))
    return ml.play(game)


def download(widget):
    return base64.b64decode(re.search('base64,([^"]*)', widget._download.value)[1])


def test_the_class_preset_deals_deeds_and_limits_the_rounds():
    widget = ml.play()
    press(widget, "Start the game")
    game = widget.game
    assert (game.players, game.rounds) == (("Ada", "Ben", "Cleo"), 12)
    assert [len(game.deeds(seat)) for seat in range(3)] == [4, 4, 4]


def test_a_mistake_on_the_set_up_screen_keeps_what_was_typed():
    widget = ml.play()
    widget._setup.names[1].value = "ada"
    buttons(widget)["Start the game"].click()
    assert isinstance(widget.error, ml.BadValueError) and widget.game is None
    assert widget._setup.names[1].value == "ada"


@pytest.mark.parametrize(
    ("kind", "content", "name"),
    [
        ("Classic", bundled_text("starter").encode("utf-16"), "Art Room"),
        ("Monopoly Revised", (SAMPLES / "revised-settings-v1.toml").read_bytes(), None),
    ],
)
def test_a_teachers_own_file_makes_the_game(kind, content, name):
    widget = ml.play()
    widget._setup.kind.value = kind
    upload((widget._setup.classic if name else widget._setup.revised).own, "mine.toml", content)
    press(widget, "Start the game")
    if name:
        assert name in widget.game.board.names
    else:
        assert widget.game.rules != ml.RevisedGame(["A", "B"]).rules


def test_the_set_up_screen_says_when_a_boards_deck_is_unused_and_names_its_boxes():
    widget = ml.play()
    form, deck = widget._setup, "\n[strategy_deck]\ncards = { '+3' = 4 }"
    upload(form.classic.own, "mine.toml", (bundled_text("starter") + deck).encode())
    form.count.value = 6
    assert "own deck is not used" in said(widget) and "up to 1 deed." in said(widget)
    form.kind.value = "Strategy Deck"
    assert "own deck is not used" not in said(widget)
    form.classic.deal.value = 2
    buttons(widget)["Start the game"].click()
    assert "Deeds dealt must be at most 1" in said(widget)


def test_the_screen_is_the_same_whatever_the_hidden_hands():
    def screens(widget):
        seen = [(said(widget), list(buttons(widget)), widget._screen.scene.canvas.frame.marks)]
        press(widget, "Ada peeks", "Play +1")
        return [*seen, (said(widget), list(buttons(widget)), widget.picture().png)]

    one, other = with_hands([1, 2], [-1], []), with_hands([1, -2], [2], [])
    assert screens(one) == screens(other)


def test_a_counter_is_one_question_to_those_who_hold_cards():
    widget = with_hands([1], [], [-1])
    press(widget, "Ada peeks")
    assert "Play +1 → Oriental Avenue: for sale at $100" in buttons(widget)
    press(widget, "Play +1")
    assert "Cy peeks" in buttons(widget) and "Ben peeks" not in buttons(widget)
    press(widget, "Nobody answers")
    assert widget.game.space.name == "Oriental Avenue"


def test_the_second_half_of_a_double_click_does_nothing(monkeypatch):
    monkeypatch.setattr(app, "DOUBLE_CLICK", 3600)
    widget = ml.play(ml.Game(["Ada", "Ben"], seed=1))
    for _ in range(2):
        next(iter(buttons(widget).values())).click()
    assert len(widget.game.history) == 1


@pytest.mark.parametrize("pressed", [[], ["Hide the cards"]])
def test_a_roll_counts_straight_after_a_bots_move_or_a_press_elsewhere(pressed, monkeypatch):
    game = ml.Game(["Ada", "Ben"], ml.Rules(strategy_deck=True), 1, position={"to_roll": "Ben"})
    monkeypatch.setattr(app, "DOUBLE_CLICK", 0 if pressed else 3600)
    widget = ml.play(game, bots={"Ben": ml.Bot()})
    widget._pace.speed.label = "Bots: instant"
    played = len(settle(widget).game.history)
    monkeypatch.setattr(app, "DOUBLE_CLICK", 3600)
    press(widget, *pressed, "Roll the dice")
    assert [action.kind for action in game.history[played:]] == ["roll"]


def test_undo_takes_back_the_bots_too_and_the_same_dice_come_again():
    widget = ml.play(ml.Game(["Ada", "Ben"], seed=1), bots={"Ben": ml.StrongBot()})
    widget._pace.speed.label = "Bots: instant"
    while widget.game.round == 1:
        before = widget.game.to_json()
        press(widget, last := next(iter(buttons(widget))))
    after = widget.game.to_json()
    press(widget, "Undo")
    assert widget.game.to_json() == before
    press(widget, last)
    assert widget.game.to_json() == after


def test_a_damaged_upload_is_refused_and_the_game_goes_on():
    widget = ml.play(game := ml.Game(["Ada", "Ben"], seed=1))
    upload(widget._upload, "cut.json", download(widget)[:-20])
    assert "cut short" in said(widget) and widget.game is game
    press(widget, "Roll the dice")
    assert game_from_json(download(widget)).events[:] == game.events[:]


def test_a_students_bot_that_fails_is_named_and_paused():
    class Broken(ml.Bot):
        def choose(self, view):
            raise ZeroDivisionError

    widget = ml.play(ml.Game(["Ada", "Ben"], seed=1), bots={"Ada": Broken()})
    widget._pace.worker.wait()
    assert "Broken" in said(widget) and widget._pace.speed.label == "Bots: paused"


def test_loading_replaces_the_game_on_show():
    widget = ml.play(ml.Game(["Ada", "Ben"], seed=1))
    earlier = download(widget)
    press(widget, "Roll the dice")
    upload(widget._upload, "mine.json", earlier)
    assert "Loaded mine.json." in said(settle(widget)) and not widget.game.history


def test_the_next_rolls_odds_are_the_exact_ones():
    widget = ml.play(ml.Game(["Ada", "Ben"], seed=1))
    control(widget, "Next roll's odds").value = True
    assert "1.22%" in widget._screen.scene.canvas.frame.texts  # 7/576, for In Jail.


def test_in_revised_a_bid_that_means_jail_warns_first():
    rules = ml.RevisedGame(["A", "B"]).rules
    game = ml.RevisedGame(["Ada", "Ben"], dataclasses.replace(rules, bank=10**5), seed=1)
    widget = ml.play(game)
    press(widget, "Throw the dice", "Call an auction", "Bid")
    while "+50" in buttons(widget):
        press(widget, "+50")
    played = len(game.history)
    press(widget, "⚠ +50")
    assert "jail" in said(widget) and len(game.history) == played
    press(widget, "No, go back", "⚠ +50", "Yes", "Pass")
    assert sum(account.jailed for account in game.accounts) == 1


def test_the_extension_list_starts_on_none():
    widget = ml.play()
    widget._setup.kind.value = "Strategy Deck"
    assert control(widget, "Extension").label == "None"
    press(widget, "Start the game", "Roll the dice")
    assert widget.game.rules == ml.Rules(strategy_deck=True)
    assert next(iter(buttons(widget))) == "Play no card"


@pytest.mark.parametrize(
    ("option", "value"),
    [
        ("free_parking_jackpot", True),
        ("auctions", False),
        ("double_salary_on_go", True),
        ("rent_in_jail", False),
    ],
)
def test_each_house_rule_can_be_ticked(option, value):
    widget = ml.play()
    widget._setup.classic.house_rules[option].value = True
    press(widget, "Start the game")
    assert widget.game.rules == ml.Rules(**{option: value})
    assert ("Pot $0" in painted(widget)) == (option == "free_parking_jackpot")


def test_the_jackpot_is_greyed_out_with_the_deck_and_the_screen_says_why():
    widget = ml.play()
    jackpot = widget._setup.classic.house_rules["free_parking_jackpot"]
    jackpot.value, widget._setup.kind.value = True, "Strategy Deck"
    assert jackpot.disabled and not jackpot.value
    assert "cannot be played with the Strategy Deck" in said(widget)


def test_a_title_deed_gives_the_chance_of_a_visit():
    game = ml.Game(["Ada", "Ben"], seed=1, position={"tokens": {"Ben": "Short Line"}})
    widget = ml.play(game)
    widget._screen.scene.canvas.buttons[39].click()
    chance = ml.time_to_reach("Boardwalk", start="Short Line", per="turn").within(1)
    assert f"{float(chance):.1%}" in painted(widget)
    assert f"lands on Boardwalk before Ada's next turn is {float(chance):.1%}" in said(widget)


@pytest.mark.parametrize("kind", [ml.Game, ml.RevisedGame])
def test_the_players_money_is_there_as_text(kind):
    widget = ml.play(kind(["Ada", "Ben"], seed=1))
    assert ("Ben $1,500" if kind is ml.Game else "owes $0 of") in said(widget)


def test_closing_stops_the_bots_and_frees_every_widget():
    before = set(ipywidgets.widgets.widget._instances)
    game = ml.Game(["Ada", "Ben"], seed=1)
    widget = ml.play(game, bots={"Ada": ml.Bot(), "Ben": ml.Bot()})
    widget._pace.speed.label = "Bots: instant"
    widget.close()
    played = len(game.history)
    widget._pace.worker.wait()
    assert len(game.history) == played and not game.over
    assert set(ipywidgets.widgets.widget._instances) <= before


def test_another_game_frees_the_last_ones_widgets():
    widget, counts = ml.play(), []
    for _ in range(3):
        press(widget, "Start the game", "Trade…", "New game")
        counts.append(len(ipywidgets.widgets.widget._instances))
    assert counts[2] == counts[1]


LIGHT = """
import sys, threading
def refuse(_): raise RuntimeError("can't start new thread")
threading.Thread.start = refuse
sys.modules.update(dict.fromkeys(["scipy", "sympy", "networkx"]))
import monolab as ml
from tests.widgets import playing
playing.app.DOUBLE_CLICK = 0
widget = ml.play()
widget._setup.kind.value = "Strategy Deck"
widget._setup.roles[1].value = "Expert bot"
widget._setup.classic.rounds.value = 2
widget._pace.speed.label = "Bots: instant"
playing.press(widget, "Start the game")
for name in ("Win chances", "Next roll's odds", "Game v model"):
    playing.control(widget, name).value = True
playing.press(widget, "Ask the coach")
while not widget.game.over:
    playing.press(widget, "Leave the") if widget.game.auction else playing.press_main(widget)
playing.press(widget, "Review the game", "Back to the scores", "Set up another game")
widget._setup.kind.value = "Monopoly Revised"
playing.press(widget, "Start the game")
print(widget.game.kind)
"""


def test_a_whole_game_needs_no_threads_and_no_heavy_library(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[2]))
    ran = subprocess.run([sys.executable, "-c", LIGHT], capture_output=True, text=True)
    assert ran.stdout == "revised\n", ran.stderr


def test_under_voila_the_bots_wait_until_somebody_is_at_the_page(monkeypatch):
    monkeypatch.setenv("VOILA_KERNEL_ID", "1")
    game = ml.Game(["Ada", "Ben"], seed=1)
    widget = settle(ml.play(game, bots={"Ada": ml.Bot()}))
    assert not game.history
    widget._work.open("a student")
    assert settle(widget).game.history
