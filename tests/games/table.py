"""Ways to put a classic game into a known position."""

from importlib import resources

import pytest

import monolab as ml
from monolab.board import board_from_data
from monolab.games.classic import EnterDice

NAMES = ["Ada", "Ben", "Cy", "Di", "Eve", "Fay", "Gus", "Hal"]
ADA, BEN, CY = 0, 1, 2
JAIL = 40
STARTER = ml.load_board(str(resources.files("monolab.board") / "data" / "starter.toml"))


def street(name, group, price=60):
    rent = [5, 25, 70, 200, 350, 500]
    return {
        "name": name,
        "kind": "street",
        "group": group,
        "price": price,
        "house_cost": 25,
        "rent": rent,
    }


CRAMPED = board_from_data(
    {
        "name": "Тесная доска",
        "currency": "очков",
        "dice": [3, 8],
        "start_cash": 300,
        "salary": 15,
        "houses": 5,
        "hotels": 1,
        "spaces": [
            {"name": "Старт", "kind": "go"},
            street("{一}", "a", price=1),
            street("二", "b", price=35),
            street("二", "b"),
            {"name": "?", "kind": "card", "deck": "luck"},
            street("<i>", "c"),
            {"name": "Well", "kind": "utility", "price": 45},
        ],
        "decks": {
            "luck": [
                {"effect": "pay_each_player", "amount": 90},
                {"effect": "collect_from_each_player", "amount": 120},
                {"effect": "pay_or_draw", "amount": 40, "deck": "other"},
                {"effect": "advance_to_next", "group": "utility", "throw_multiplier": 9},
                {"effect": "move_forward", "steps": 15},
            ],
            "other": [{"effect": "repairs", "per_house": 30, "per_hotel": 99}],
        },
    },
    "cramped",
)
"""Seven spaces, no jail, odd dice, odd prices and a tiny stock of buildings."""

LOOPING = board_from_data(
    {
        "name": "Round and round",
        "dice": [2, 3],
        "start_cash": 400,
        "salary": 20,
        "houses": 7,
        "hotels": 2,
        "spaces": [
            {"name": "Go", "kind": "go"},
            street("Cheap", "a"),
            street("Dear", "a") | {"house_cost": 100},
            {"name": "Here", "kind": "card", "deck": "luck"},
            street("Third", "b") | {"house_cost": 70},
            street("Fourth", "b"),
            {"name": "There", "kind": "card", "deck": "luck"},
            {"name": "Lawn", "kind": "free"},
            {"name": "Toll", "kind": "tax", "amount": 30},
            {"name": "Dare", "kind": "card", "deck": "dare"},
            {"name": "Jail", "kind": "jail"},
        ],
        "decks": {
            "luck": [{"effect": "move_forward", "steps": 3}, {"effect": "move_back", "steps": 3}],
            "dare": [{"effect": "pay_or_draw", "amount": 10, "deck": "dare"}],
        },
    },
    "looping",
)
"""Cards that lead round in loops, and groups whose streets have different house costs."""


def start(players=2, rules=None, rounds=None, **position):
    return ml.Game(NAMES[:players], rules, seed=1, rounds=rounds, position=position)


def roll(game, first, second, *then):
    """Enter the dice, play any further actions, and return the events that came of it."""
    return play(game, EnterDice(first, second), *then)


def play(game, *actions):
    before = len(game.events)
    for action in actions:
        game.play(action)
    return game.events[before:]


def kinds(events):
    return [event.kind for event in events]


def stack(game, deck, effect, **details):
    """Put a card on top of its deck. Undo and saves know nothing of this."""
    cards, pile = game.board.decks[deck], game.position.decks[deck]
    number = next(
        n
        for n in pile
        if cards[n].effect == effect and all(getattr(cards[n], k) == v for k, v in details.items())
    )
    game.position.decks[deck] = (number, *(n for n in pile if n != number))


def refused(game, action, why):
    """The action is illegal for this reason, and trying it changes nothing."""
    before = snapshot(game)
    assert why in game.why_not(action)
    with pytest.raises(ml.IllegalActionError) as error:
        game.play(action)
    assert str(error.value) == game.why_not(action)
    assert action not in game.actions
    assert snapshot(game) == before


def snapshot(game):
    """Every field, hidden ones too, as text, so that it shares nothing with the game."""
    position = game.position.copy()
    position.mortgaged = sorted(position.mortgaged)
    return repr((position, len(game.events), len(game.history)))


def seen_in(view):
    """All that a view's attributes show, as text."""
    names = [name for name in dir(view) if name[0] != "_" and name not in ("memo", "rulebook")]
    shown = {name: value for name in names if not callable(value := getattr(view, name, 0))}
    return repr(shown | {"mortgaged": sorted(shown.get("mortgaged", ()))})
