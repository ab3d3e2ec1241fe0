"""Whole games by pressing whatever the screen offers."""

import dataclasses
import random

import ipywidgets
import pytest

import monolab as ml
from monolab.games.revised import SensibleBot
from tests.drawing.boards import odd_board, starter
from tests.widgets.playing import buttons, play_in_a_folder, settle, walk  # noqa: F401

NAMES = ["<b>$x$</b>", "Ben", "Bea", "東京", "Eve", "Femi", "Gus", "Hana"]
SWITCHES = (ipywidgets.ToggleButton, ipywidgets.Checkbox)
LISTS = (ipywidgets.ToggleButtons, ipywidgets.Dropdown)
NUMBERS = (ipywidgets.IntText, ipywidgets.BoundedIntText)
CROWDED = {
    "owners": {"orange": 0, "red": 1, "green": 1, "railroad": 2, "dark blue": 2},
    "houses": {"orange": 3, "red": 4, "green": 3},
    "mortgaged": ["railroad"],
    "cash": {0: 500, 1: 300, 2: 400},
    "jail_cards": {0: 1},
}
GAMES = {
    "classic": (ml.Rules(), 3, {"deal": 6}),
    "built up": (ml.Rules(strategy_deck=True), 3, {"position": CROWDED, "rounds": 8}),
    "restore": (ml.Rules("uk", extension="restore"), 4, {"deal": 5}),
    "wild": (ml.Rules(extension="wild"), 8, {"rounds": 2}),
    "house rules": (ml.Rules(free_parking_jackpot=True, auctions=False), 2, {"deal": 6}),
    "teaching": (ml.Rules("teaching", extension="wild"), 2, {}),
    "starter": (ml.Rules(starter(), dice=(4, 12), strategy_deck=True), 3, {}),
    "four spaces": (ml.Rules(odd_board(4), extension="restore"), 2, {}),
    "a hundred spaces": (ml.Rules(odd_board(100, jail=7)), 2, {"deal": 30, "rounds": 3}),
}


def fiddle(widget, chance):
    """Change one control that is not a button."""
    controls = [w for w in walk(widget) if isinstance(w, (*SWITCHES, *LISTS, *NUMBERS))]
    controls = [w for w in controls if w is not widget._pace.speed]
    form = [w for w in walk(widget._sidebar.controls) if w in controls]
    if not controls:
        return
    control = chance.choice(form if form and chance.random() < 0.9 else controls)
    if isinstance(control, SWITCHES):
        control.value = not control.value
    elif isinstance(control, NUMBERS):
        control.value = chance.choice([-5, 0, 0, 20, 150, 10**30])
    else:
        control.index = chance.randrange(len(control.options))


def play_at_random(widget, seed):
    """Gives the kinds of action that were played."""
    chance, game = random.Random(seed), widget.game
    widget._pace.speed.label = "Bots: instant"
    for _ in range(5000):
        settle(widget)
        if game.over:
            return {action.kind for action in game.history}
        offered = {text: b for text, b in buttons(widget).items() if text != "New game"}
        if chance.random() < (0.65 if widget._sidebar.controls.children else 0.08):
            fiddle(widget, chance)
        elif chance.random() < 0.45 and "Undo" not in next(iter(offered)):
            next(iter(offered.values())).click()
        else:
            text = chance.choice(list(offered))
            if text != "Undo" or chance.random() < 0.3:
                offered[text].click()
    pytest.fail(f"The game did not end: {game!r}")


@pytest.mark.parametrize("name", GAMES)
def test_no_control_on_offer_leads_to_an_error(name):
    rules, players, options = GAMES[name]
    game = ml.Game(NAMES[:players], rules, seed=3, **{"rounds": 5} | options)
    bots = {NAMES[1]: ml.StrongBot()} if players > 2 else {}
    kinds = play_at_random(ml.play(game, bots=bots, coach=False), seed=name)
    assert game.winners and kinds & {"roll", "enter_dice"}


@pytest.mark.parametrize("players", [2, 3, 6])
def test_no_control_in_monopoly_revised_leads_to_an_error(players):
    rules = dataclasses.replace(ml.RevisedGame(NAMES[:2]).rules, bank=1500, bank_per_player=500)
    game = ml.RevisedGame(NAMES[:players], rules, seed=players)
    bots = {NAMES[1]: SensibleBot()} if players > 2 else {}
    assert {"roll", "end_turn", "improve"} <= play_at_random(
        ml.play(game, bots=bots, coach=False), seed=players
    )
