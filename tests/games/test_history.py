"""Seeds, values, undo, and the arguments of a new game."""

import copy
import pickle

import pytest

import monolab as ml
from monolab.games import game_from_json, saves
from monolab.games.bots import run_bots
from monolab.games.chance import Chance
from monolab.games.classic import Bid, Build, Buy, Decline, EnterDice, Roll, Trade
from monolab.games.classic.rules import moves
from tests.games.table import JAIL, NAMES, play, refused, roll, snapshot, start

DECK = ml.Rules(strategy_deck=True)


def test_the_series_of_chance_never_changes():
    chance = Chance(1)
    assert [chance.throw(range(36)) for _ in range(8)] == [6, 26, 14, 14, 23, 4, 34, 5]


def test_shuffles_are_even():
    chance = Chance(1)
    orders = [tuple(chance.shuffled("test", "abc")) for _ in range(6000)]
    assert len(set(orders)) == 6
    assert all(880 < orders.count(order) < 1120 for order in set(orders))


def test_undo_does_not_reroll_whatever_is_done_in_between():
    game = start(tokens={"Ada": JAIL})
    first = play(game, "roll")[0]
    game.undo()
    assert play(game, "pay_fine", "roll")[2] == first
    game.undo(2)
    assert not game.events
    with pytest.raises(ml.IllegalActionError, match="no actions were played"):
        game.undo()


def test_events_taken_earlier_stay_as_they_were():
    game = start()
    roll(game, 1, 2)
    before = game.events
    game.undo()
    roll(game, 2, 3, "buy")
    assert str(before) == "Ada rolls 1 and 2.\nAda lands on Baltic Avenue."
    assert before != game.events


def test_actions_and_events_are_values_that_print_as_sentences():
    game, twin = start(owners={"brown": "Ada"}), start(owners={"brown": "Ada"})
    assert Buy() != Decline()
    assert {Build(1), Roll()} < set(game.actions)
    assert str(game.actions[1]) == "Build a house on Mediterranean Avenue for $50."
    event = play(game, Build("baltic avenue"))[0]
    assert {event} == set(play(twin, Build(3.0)))
    assert (event.kind, event.space, event.amount) == ("built", 3, 50)
    assert pickle.loads(pickle.dumps(event)) == event
    assert game.history == [Build(3)]


@pytest.mark.parametrize(
    ("action", "why"),
    [
        ("fly", "not an action"),
        (None, "not an action"),
        (Roll, "not an action"),
        ("bid", "Bid(amount)"),
        (Bid("lots"), "whole number"),
        (Build("Chance"), "Name just one"),
        (Build("Boardwlak"), "Did you mean 'Boardwalk'"),
        (Build("In Jail"), "no space 40"),
        (Trade(9, give=[1]), "no seat 9"),
        (EnterDice(7, 1), "1 to 6"),
        (Buy(), "Ada is to roll"),
    ],
)
def test_a_bad_action_says_why(action, why):
    refused(start(), action, why)


@pytest.mark.parametrize("amount", [1.5, None, [3], True, 10**30])
def test_an_action_is_made_only_of_whole_numbers(amount):
    with pytest.raises(ml.BadValueError, match="amount in Bid"):
        Bid(amount)


def test_an_interrupted_action_leaves_nothing_behind(monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    game = start()
    before = snapshot(game)
    monkeypatch.setattr(moves, "make_move", interrupt)
    with pytest.raises(KeyboardInterrupt):
        game.play("roll")
    assert snapshot(game) == before


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda game: pickle.loads(pickle.dumps(game))])
def test_a_copy_goes_its_own_way(clone):
    game = ml.Game(NAMES[:3], DECK, seed=2, rounds=30)
    run_bots(game, [ml.StrongBot] * 3, steps=50)
    twin = clone(game)
    run_bots(twin, [ml.StrongBot] * 3)
    assert len(game.history) == 50
    run_bots(game, [ml.StrongBot] * 3)
    assert game.events == twin.events


def test_a_game_without_end_stops_at_the_limit_and_can_still_be_saved(monkeypatch):
    monkeypatch.setattr(saves, "MAX_ACTIONS", 1000)
    game = start(cash={"Ada": 10**9, "Ben": 10**9})
    with pytest.raises(ml.TooLargeError, match="round limit"):
        run_bots(game, [ml.Bot, ml.Bot])
    assert len(game.history) == 1000
    assert game_from_json(game.to_json()).events == game.events


def test_names_stay_text():
    game = ml.Game(["<b>$x$</b>", " {player}  Zoë "], seed=1)
    roll(game, 4, 6)
    assert str(roll(game, 4, 6)[0]) == "{player} Zoë rolls 4 and 6."
    assert "<b>" not in game._repr_html_()
    assert "&lt;b&gt;<span>$</span>x" in game._repr_html_()


@pytest.mark.parametrize(
    ("arguments", "why"),
    [
        ({"players": "Ada"}, "must be a list"),
        ({"players": ["Ada"]}, "2 to 8 players"),
        ({"players": [*NAMES, "Ivy"]}, "2 to 8 players"),
        ({"players": ["Ada", "ada "]}, "Two players"),
        ({"players": ["Ada", " "]}, "Player 2: name is empty"),
        ({"players": ["Ada", "x" * 41]}, "Shorten"),
        ({"rules": "uk"}, "ml.Rules"),
        ({"rounds": 0}, "at least 1"),
        ({"position": 3}, "An example"),
        ({"position": {"owner": {}}}, "Did you mean 'owners'"),
        ({"position": {"cash": 500}}, "Write cash like"),
        ({"position": {"cash": {"Adda": 5}}}, "Did you mean 'Ada'"),
        ({"position": {"cash": {"Ada": -5}}}, "at least 0"),
        ({"position": {"tokens": {"Ada": 30}}}, "No token rests"),
        ({"position": {"owners": {"Go": "Ada"}}}, "not a deed"),
        ({"position": {"mortgaged": [1]}}, "needs an owner"),
        ({"position": {"owners": {1: 0}, "houses": {1: 1}}}, "whole group"),
        ({"position": {"owners": {"brown": 0}, "houses": {1: 2}}}, "evenly"),
        ({"position": {"owners": {"brown": 0}, "houses": {1: 1}, "mortgaged": [3]}}, "mortgage"),
        (
            {
                "position": {
                    k: {("red", "green", "pink"): 4 * (k == "houses")} for k in ("owners", "houses")
                }
            },
            "only 32 houses",
        ),
        ({"position": {"hands": {"Ada": [1]}}}, "no Strategy Cards"),
        ({"position": {"hands": {"Ada": [2] * 7}}, "rules": DECK}, "that many"),
        ({"position": {"jail_cards": {"Ada": 3}}}, "that many jail cards"),
    ],
)
def test_a_bad_set_up_names_its_cause(arguments, why):
    with pytest.raises(ml.BadValueError, match=why):
        ml.Game(**{"players": NAMES[:2], **arguments})
