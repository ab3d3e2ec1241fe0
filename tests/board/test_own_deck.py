"""A Strategy Deck and dice in a board's file, and the games that are played with them."""

from pathlib import Path

import pytest

import monolab as ml
from monolab.board.loading import bundled_text, parse_board
from monolab.games import game_from_json
from monolab.games.bots import run_bots
from monolab.games.classic import EnterDice, PlayCard
from monolab.games.sending import Mirror, set_up_of, view_to_data

TEXT = (Path(__file__).parents[1] / "samples" / "board-v2.toml").read_text("utf-8")
BOARD = parse_board(TEXT, "threes.toml")
DECK = ml.StrategyDeck({3: 12, -3: 8, 1: 4}, dealt=2)
CARDS = 'cards = { "+3" = 12, "-3" = 8, "+1" = 4 }'


def test_a_boards_own_deck_and_dice_are_played_unless_others_are_named():
    rules = ml.Rules(BOARD)
    assert (rules.dice, rules.deck) == (((1, 2, 2, 3, 3, 4), (0, 3, 4)), DECK)
    assert rules == ml.Rules(BOARD, strategy_deck=True) == ml.Rules(BOARD, strategy_deck=DECK)
    assert ml.Game(["Ada", "Ben"], rules).hand_sizes == (2, 2)
    assert ml.Game(["Ada", "Ben"], ml.Rules(BOARD, strategy_deck=False)).hand_sizes == (0, 0)


@pytest.mark.parametrize(
    "typed",
    [
        "Cards = { +3 = 12, -3 = 8, 1 = 4 }",
        "cards = { +1=4, −3 = 8, ' + 3' = 12, 2 = 0 }",
        "cards.3 = 12\ncards.-3 = 8\ncards.+1 = 4",
    ],
)
def test_cards_are_read_as_people_type_them(typed):
    assert parse_board(TEXT.replace(CARDS, typed), "threes.toml") == BOARD


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ('"+1"', '"3"', "listed twice"),
        ('"+1"', '"+7"', "from -6 to 6"),
        ('"+1"', '"ace"', "such as \\+3"),
        (CARDS, "cards = [3, -3]", "each card and its count"),
        (CARDS, "+3 = 12", "as cards = "),
        ("dealt", "delt", "Did you mean 'dealt'"),
        ("[0, 3, 4]]", "[0, 3, 4], 6]", "two dice"),
    ],
)
def test_a_mistake_is_reported_with_its_place(old, new, words):
    with pytest.raises(ml.BadFileError, match=f"threes.toml.*{words}"):
        parse_board(TEXT.replace(old, new), "threes.toml")


def test_the_starters_commented_deck_works():
    head, mark, rest = bundled_text("starter").partition("# [strategy_deck]")
    board = parse_board(head + (mark + rest).replace("\n# ", "\n")[2:], "starter")
    assert board.strategy_deck == ml.StrategyDeck({3: 12, -3: 12})


@pytest.mark.parametrize("deck", [True, False, ml.StrategyDeck({-5: 3, 6: 9}, 0, 2)])
def test_saves_hosted_games_and_the_coach_keep_the_deck(deck):
    game = ml.Game(["Ada", "Ben"], ml.Rules(BOARD, strategy_deck=deck), seed=1, rounds=20)
    run_bots(game, [ml.StrongBot, ml.ExpertBot], steps=40)
    loaded, mirror = game_from_json(game.to_json()), Mirror(set_up_of(game))
    assert (loaded.rules, loaded.events) == (game.rules, game.events)
    assert mirror.update(view_to_data(game.view(1))) and mirror.game.view(1) == game.view(1)
    assert ("this deck" in " ".join(ml.evaluate(game).caveats)) == bool(deck)


@pytest.mark.parametrize(("card", "question"), [(3, "counter"), (1, "buy")])
def test_only_a_card_with_an_opposite_can_be_answered(card, question):
    rules, start = ml.Rules(BOARD, extension="restore"), {"hands": {0: [1, 3], 1: [-3]}}
    game = ml.Game(["Ada", "Ben"], rules, position=start)
    assert game.why_not(EnterDice(2, 1)) == "That die has no 1: it shows 0, 3 and 4."
    game.play(EnterDice(2, 0))
    game.play(PlayCard(card))
    assert game.question == question
