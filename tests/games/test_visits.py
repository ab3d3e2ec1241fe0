"""The chance on a title deed, against every way that the game itself can go."""

import itertools
from fractions import Fraction

import pytest

import monolab as ml
from monolab.board import board_from_data, board_to_data, edition
from monolab.games.classic import EnterDice
from monolab.games.classic.visits import chance_of_visit

NAMES = ["Ada", "Ben", "Cy"]


def without_decks():
    data = board_to_data(edition("us"))
    for space in data["spaces"]:
        if space.pop("deck", None):
            space["kind"] = "free"
    return board_from_data({key: data[key] for key in data if key != "decks"}, "test")


RULES = ml.Rules(without_decks(), dice=(2, 3))


def by_playing(game, space, seat, first_turn=None):
    """Enter every throw, and count the landings that the game records."""
    first_turn = first_turn or game.turn
    if game.over or (game.roller == seat and game.turn > first_turn):
        return 0
    if game.question != "roll" or game.roller == seat:
        # Ada's own throws do not matter, so she takes one that ends her turn.
        actions = [EnterDice(1, 2) if game.question == "roll" else game.actions[0]]
    else:
        actions = [EnterDice(*faces) for faces in itertools.product((1, 2), (1, 2, 3))]
    chance = Fraction(0)
    for action in actions:
        before, visitor = game.landings[space], game.roller != seat
        game.play(action)
        landed = visitor and game.landings[space] > before
        chance += 1 if landed else by_playing(game, space, seat, first_turn)
        game.undo()
    return chance / len(actions)


@pytest.mark.parametrize(
    ("tokens", "throws", "seat", "rounds"),
    [
        ((0, 11, 13), [], 0, None),
        ((12, 11, 13), [], 2, None),
        ((12, "In Jail", 13), [(1, 1)], 2, None),
        ((11, 11, 13), [(1, 2)], 1, None),
        ((11, 0, 13), [(1, 2), None], 1, None),
        ((11, 0, 13), [(1, 2), None], 1, 1),
    ],
)
def test_the_chance_is_that_of_playing_every_throw(tokens, throws, seat, rounds):
    game = ml.Game(NAMES, RULES, 1, rounds=rounds, position={"tokens": dict(enumerate(tokens))})
    for faces in throws:
        game.play(EnterDice(*faces) if faces else "buy")
    for space in (14, 16):
        assert chance_of_visit(game, space, seat) == by_playing(game, space, seat)


def test_dice_that_are_down_count_as_thrown():
    game = ml.Game(NAMES[:2], ml.Rules(strategy_deck=True), seed=1)
    game.play(EnterDice(2, 4))
    assert game.question == "card"
    assert [chance_of_visit(game, space, 1) for space in (6, 8)] == [1, 0]
