"""One test for each rule and ruling of the Strategy Deck."""

from collections import Counter

import pytest

import monolab as ml
from monolab.games.classic import Claim, Offer, Pass, PlayCard, Trade
from tests.games.table import (
    ADA,
    BEN,
    CY,
    JAIL,
    NAMES,
    kinds,
    play,
    refused,
    roll,
    seen_in,
    snapshot,
    stack,
    start,
)


def dealt(*hands, extension=None, hand_limit=None, **position):
    rules = ml.Rules(strategy_deck=True, extension=extension, hand_limit=hand_limit)
    return start(len(hands), rules, hands=dict(enumerate(hands)), **position)


def hand(game, seat):
    return game.view(seat).hand


def test_the_deck_has_48_cards_and_each_player_is_dealt_one():
    game = ml.Game(NAMES, ml.Rules(strategy_deck=True), seed=3)
    assert (game.hand_sizes, len(game.position.strategy_deck)) == ((1,) * 8, 40)
    cards = Counter([*game.position.strategy_deck, *(hand(game, seat)[0] for seat in range(8))])
    assert cards == {1: 18, -1: 18, 2: 6, -2: 6}
    assert not game.events


@pytest.mark.parametrize("origin", [37, 38])
def test_reaching_or_passing_go_earns_a_card(origin):
    game = dealt([], [], tokens={"Ada": origin})
    assert kinds(roll(game, 1, 2))[2:4] == ["salary", "earned_card"]
    assert game.hand_sizes == (1, 0)


def test_one_card_is_added_to_the_roll_and_goes_under_the_deck():
    game = dealt([2, 2, -1], [-2])
    roll(game, 3, 5)
    assert game.actions == (Pass(), PlayCard(-1), PlayCard(2))
    refused(game, PlayCard(1), "holds no +1")
    play(game, PlayCard(2))
    assert (game.positions[ADA], hand(game, ADA), game.position.strategy_deck[-1]) == (
        10,
        (-1, 2),
        2,
    )
    assert (game.question, game.to_act) == ("roll", BEN)


def test_a_player_with_no_card_is_not_asked():
    game = dealt([], [1], extension="restore")
    roll(game, 4, 6)
    assert (game.question, game.to_act) == ("roll", BEN)


def test_a_move_of_14():
    game = dealt([2], [])
    roll(game, 6, 6, PlayCard(2))
    assert game.positions[ADA] == 14


@pytest.mark.parametrize(("answer", "next_up"), [(Pass(), ADA), (PlayCard(2), BEN)])
def test_doubles_count_only_with_no_card(answer, next_up):
    game = dealt([2], [], owners={12: "Ada"})
    roll(game, 5, 5, answer)
    assert game.to_act == next_up


@pytest.mark.parametrize(
    ("place", "happens"),
    [(0, ["salary", "earned_card"]), (7, ["drew", "collected"]), (3, ["rent"])],
)
def test_a_move_of_0_is_a_new_landing(place, happens):
    game = dealt([-2], [], tokens={"Ada": place}, owners={3: "Ben"})
    stack(game, "chance", "collect")
    assert kinds(roll(game, 1, 1, PlayCard(-2)))[3:] == happens
    assert game.positions[ADA] == place


def test_a_card_on_third_doubles_avoids_jail():
    game = dealt([1], [], owners={25: "Ada"})
    roll(game, 5, 5, "pass")
    roll(game, 5, 5, "pass")
    roll(game, 2, 2)
    assert [preview.lands_on for preview in game.view().previews] == [JAIL, 25]
    play(game, PlayCard(1))
    assert (game.positions[ADA], game.to_act) == (25, BEN)


def in_jail(tries, extension=None):
    game = dealt([2], [], tokens={"Ada": JAIL}, extension=extension)
    for _ in range(tries):
        assert kinds(roll(game, 1, 2)) == ["rolled", "stayed"]
        roll(game, 4, 6, *["pass"] * (extension == "wild"))
    return game


@pytest.mark.parametrize("extension", [None, "wild"])
def test_in_jail_a_card_on_doubles_keeps_you_there(extension):
    game = in_jail(1, extension)
    roll(game, 4, 4, PlayCard(2))
    assert game.tokens[ADA] == (JAIL, 0, 2)


@pytest.mark.parametrize("dice", [(4, 4), (3, 5)])
def test_on_the_third_try_a_card_changes_the_move(dice):
    game = in_jail(2)
    roll(game, *dice, PlayCard(2))
    assert (game.positions[ADA], game.cash[ADA]) == (20, 1450)


def test_one_roll_can_earn_two_cards():
    game = dealt([], [], tokens={"Ada": 39})
    stack(game, "community_chest", "advance_to")
    roll(game, 1, 2)
    assert (game.hand_sizes[ADA], game.cash[ADA]) == (2, 1900)


def test_the_trip_to_jail_earns_nothing_but_earlier_earnings_are_kept():
    game = dealt([], [], tokens={"Ada": 39, "Ben": 27})
    stack(game, "community_chest", "go_to_jail")
    roll(game, 1, 2)
    roll(game, 1, 2)
    assert (game.hand_sizes, game.cash, game.positions) == ((1, 0), (1700, 1500), (JAIL, JAIL))


def test_utility_rent_uses_the_changed_roll():
    game = dealt([2], [], owners={12: "Ben"})
    assert roll(game, 4, 6, PlayCard(2))[-1].amount == 48


def test_no_card_is_played_on_the_fresh_throw():
    game = dealt([2], [1], owners={12: "Ben"}, extension="wild")
    stack(game, "chance", "advance_to_next", group="utility")
    roll(game, 3, 4, "pass", "pass")
    assert kinds(roll(game, 1, 2)) == ["threw", "rent"]


def test_with_an_empty_deck_nothing_is_drawn():
    game = dealt([], [1, -1] * 18 + [2, -2] * 6, tokens={"Ada": 37})
    assert kinds(roll(game, 1, 2)) == ["rolled", "moved", "salary"]


@pytest.mark.parametrize(("dice", "bens", "deck"), [((1, 2), (-1, 2), 46), ((1, 3), (-1,), 47)])
def test_a_bankrupt_hand_goes_to_the_creditor_or_under_the_deck(dice, bens, deck):
    game = dealt([2], [-1], [], cash={"Ada": 0}, owners={3: "Ben"})
    roll(game, *dice, "pass", "go_bankrupt")
    assert (hand(game, BEN), hand(game, ADA), len(game.position.strategy_deck)) == (bens, (), deck)
    assert deck == 46 or game.position.strategy_deck[-1] == 2


def test_a_full_hand_draws_nothing_but_a_played_card_makes_room():
    game = dealt([1], [], hand_limit=1, tokens={"Ada": 37})
    assert "earned_card" not in kinds(roll(game, 1, 2, "pass"))
    game.undo()
    assert "earned_card" in kinds(play(game, PlayCard(1)))


def test_cards_are_traded_and_sold_even_past_the_hand_limit():
    game = dealt([1], [-2], hand_limit=1)
    refused(game, Trade("Ben", give_cards=[2]), "Ada has no +2")
    refused(game, Trade("Ben", get_cards=[1, 1]), "that many")
    refused(game, Trade("Ben", get_cards=[3]), "no +3 card")
    play(game, Trade("Ben", get_cards=[-2], give_cash=40), "accept")
    assert (hand(game, ADA), hand(game, BEN), game.cash) == ((-2, 1), (), (1460, 1540))


def test_asking_for_a_card_gives_no_hand_away():
    game = dealt([1], [-2])
    play(game, Trade("Ben", get_cards=[2]))
    refused(game, "accept", "no +2")
    assert game.view("Ada").why_not("accept") == "The decision is Ben's."
    assert game.view("Ada").actions == ()


def test_a_card_can_be_bought_after_seeing_the_dice():
    game = dealt([1], [-2])
    roll(game, 6, 6, Trade("Ben", get_cards=[-2], give_cash=5), "accept", PlayCard(-2))
    assert game.positions[ADA] == 10


def test_nothing_changes_hands_once_a_card_is_down():
    game = dealt([1, 1], [-2], extension="wild")
    roll(game, 3, 5, PlayCard(1))
    refused(game, Offer("Ada", "Ben", 10), "between a card going down")
    play(game, "pass")
    refused(game, Trade("Ben", get_cards=[-2]), "between a card going down")


def test_table_talk_pays_and_binds_nobody():
    game = dealt([2], [1], [])
    refused(game, Claim("Ben", -2), "not a choice now")
    roll(game, 4, 6)
    assert Claim(BEN, -2) in game.side_actions("Ben")
    assert not any(isinstance(action, Claim | Offer) for action in game.actions)
    assert (game.hand_sizes[CY], game.why_not(Claim("Cy", 1))) == (0, None)
    refused(game, Offer("Ada", "Ben", 5), "cannot play a card")
    refused(game, Offer("Ben", "Ada", 0), "at least $1")
    said = play(game, Claim("Ben", -2), Offer("Cy", "Ada", 75, card=2), Offer("Ben", "Ada", 5))
    assert list(map(str, said)) == [
        "Ben claims to hold −2.",
        "Cy pays Ada $75 to play +2.",
        "Ben pays Ada $5 to play no card.",
    ]
    play(game, "pass")
    assert (game.cash, game.positions[ADA]) == ((1580, 1495, 1425), 10)


def test_restore_asks_every_holder_in_turn_order_and_doubles_stay_cancelled():
    game = dealt([2, -2], [1], [], [-2, 1], [-2], extension="restore")
    roll(game, 5, 5, PlayCard(2))
    assert (game.question, game.to_be_asked, game.actions) == ("counter", (BEN, 3, 4), (Pass(),))
    assert not play(game, "pass")
    refused(game, PlayCard(1), "Only −2 restores")
    play(game, PlayCard(-2))
    assert (game.positions[ADA], game.question, game.to_act) == (10, "roll", BEN)


def test_restore_asks_nobody_if_the_roller_plays_no_card():
    game = dealt([2], [1], extension="restore")
    roll(game, 4, 6, "pass")
    assert game.question == "roll"


def test_the_counter_question_looks_the_same_whatever_the_hands():
    seen = set()
    for bens in ([-2], [1]):
        game = dealt([2], bens, [2], extension="restore")
        roll(game, 3, 5, PlayCard(2))
        view = game.view("Cy")
        seen.add(seen_in(view) + str(game))
    assert len(seen) == 1


def test_wild_goes_round_until_all_pass_in_a_row():
    game = dealt([1, 1], [2, 2], [-1, -1], extension="wild")
    roll(game, 3, 3, "pass", PlayCard(2), "pass", PlayCard(1))
    assert game.to_be_asked == (BEN, CY, ADA)
    play(game, "pass", "pass", PlayCard(1), "pass")
    assert game.positions[ADA] == 0
    play(game, "pass")
    assert (game.positions[ADA], game.to_act) == (10, BEN)


def test_in_wild_anyones_card_cancels_doubles():
    game = dealt([], [2], extension="wild")
    roll(game, 4, 4, PlayCard(2))
    assert (game.positions[ADA], game.to_act) == (10, BEN)


@pytest.mark.parametrize(("card", "dice", "stop"), [(-2, (1, 2), 20), (2, (6, 6), 38)])
def test_a_wild_total_stops_at_0_and_has_no_top(card, dice, stop):
    game = dealt([card] * 3, [], extension="wild", tokens={"Ada": 20})
    roll(game, *dice, *[PlayCard(card)] * 3)
    assert game.positions[ADA] == stop


def test_previews_say_where_each_card_lands_and_what_it_costs():
    game = dealt([-1, 1, 2], [], tokens={"Ada": 35}, owners={"dark blue": "Ben"})
    roll(game, 1, 3)
    before = snapshot(game)
    assert [preview[:5] for preview in game.view().previews] == [
        (None, 39, 100, 0, 0),
        (-1, 38, 100, 0, 0),
        (1, 0, 0, 200, 0),
        (2, 1, 0, 200, 60),
    ]
    assert str(game.view().previews[0]) == "Boardwalk: $100 rent"
    assert game.view().situation.lands_on(2) == 1
    assert snapshot(game) == before
