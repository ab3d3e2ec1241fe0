"""The four house rules, and boards with loops of cards or mixed house costs."""

import pytest

import monolab as ml
from monolab.board import board_from_data
from monolab.games import game_from_json, run_bots
from monolab.games.classic import Build, Mortgage, PlayCard, Unmortgage
from tests.games.table import (
    ADA,
    BEN,
    CRAMPED,
    JAIL,
    LOOPING,
    NAMES,
    kinds,
    play,
    roll,
    stack,
    start,
    street,
)

JACKPOT = ml.Rules(free_parking_jackpot=True)
NO_AUCTIONS = ml.Rules(auctions=False)
DOUBLE = ml.Rules(double_salary_on_go=True)
NO_RENT = ml.Rules(rent_in_jail=False)


def test_taxes_fines_and_card_payments_fill_the_pot_and_free_parking_takes_it():
    game = start(3, JACKPOT, tokens={"Ben": JAIL, "Cy": 13}, owners={39: "Ada"})
    play(game, Mortgage(39), Unmortgage(39))
    assert game.pot == 0
    roll(game, 1, 3)
    stack(game, "community_chest", "pay", amount=100)
    play(game, "pay_fine")
    roll(game, 3, 4)
    assert game.pot == 200 + 50 + 100
    assert str(roll(game, 3, 4)[-1]) == "Cy takes the jackpot of $350."
    assert (game.pot, game.cash[2]) == (0, 1850)


def test_passing_free_parking_and_paying_a_player_leave_the_pot_alone():
    game = start(2, JACKPOT, tokens={"Ben": 18}, owners={21: "Ada"})
    roll(game, 1, 3)
    assert kinds(roll(game, 1, 2))[-1] == "rent"
    assert game.pot == 200


def test_without_the_rule_free_parking_pays_nothing():
    game = start(tokens={"Ben": 13})
    roll(game, 1, 3)
    roll(game, 3, 4)
    assert (game.pot, game.cash) == (0, (1300, 1500))


@pytest.mark.parametrize(
    ("options", "why"),
    [
        ({"free_parking_jackpot": True, "strategy_deck": True}, "Strategy Deck"),
        ({"free_parking_jackpot": True, "hand_limit": 2}, "Strategy Deck"),
        ({"free_parking_jackpot": True, "board": CRAMPED}, "no free space"),
        ({"rent_in_jail": False, "board": CRAMPED}, "no jail"),
        ({"auctions": "no"}, "True or False"),
    ],
)
def test_a_house_rule_that_cannot_apply_is_refused(options, why):
    with pytest.raises(ml.BadValueError, match=why):
        ml.Rules(**options)


def test_with_no_auctions_a_deed_stays_with_the_bank():
    game = start(2, NO_AUCTIONS, cash={"Ben": 5})
    roll(game, 1, 2)
    assert str(game.actions[1]) == "Leave Baltic Avenue with the bank."
    assert kinds(play(game, "decline")) == ["declined"]
    assert kinds(roll(game, 1, 2))[-1] == "declined"
    assert (game.owners[3], game.question, game.to_act) == (None, "roll", ADA)


def test_with_no_auctions_a_bankrupts_deeds_stay_with_the_bank():
    game = start(3, NO_AUCTIONS, cash={"Ada": 12}, owners={"brown": "Ada"}, mortgaged=[1])
    events = roll(game, 1, 3, "go_bankrupt")
    assert str(events[-1]) == (
        "Ada cannot pay $200 and is bankrupt. All that is left goes to the bank: $12 and 2 deeds."
    )
    assert (game.owners[1], game.mortgaged, game.question) == (None, set(), "roll")


@pytest.mark.parametrize(("rules", "question"), [(NO_AUCTIONS, "roll"), (None, "bid")])
def test_with_no_auctions_a_scarce_house_goes_to_whoever_asks(rules, question):
    owners = {"brown": "Ada", "orange": "Ben", "red": "Ben", "green": "Ben"}
    game = start(2, rules, owners=owners, houses={"orange": 4, "red": 4, "green": 2})
    play(game, Build(1))
    assert game.question == question


@pytest.mark.parametrize(("dice", "salary"), [((1, 2), 400), ((1, 3), 200)])
def test_landing_on_go_pays_twice_and_passing_it_once(dice, salary):
    game = start(2, DOUBLE, tokens={"Ada": 37})
    roll(game, *dice)
    assert game.cash[ADA] == 1500 + salary


def test_a_card_to_go_pays_twice():
    game = start(2, DOUBLE)
    stack(game, "chance", "advance_to", target=0)
    roll(game, 3, 4)
    assert game.cash[ADA] == 1900


def test_a_double_salary_earns_one_strategy_card_and_a_bot_steers_for_it():
    rules = ml.Rules(double_salary_on_go=True, strategy_deck=True)
    game = start(2, rules, tokens={"Ada": 33}, hands={"Ada": [-1]}, owners={1: "Ada"})
    roll(game, 3, 5)
    assert [preview.salary for preview in game.view().previews] == [200, 400]
    run_bots(game, [ml.Bot, None])
    assert (game.history[1], game.cash[ADA], game.hand_sizes[ADA]) == (PlayCard(-1), 1900, 1)


@pytest.mark.parametrize(("place", "rent"), [(JAIL, 0), (10, 4)])
def test_an_owner_in_jail_collects_nothing_but_one_just_visiting_does(place, rent):
    game = start(2, NO_RENT, tokens={"Ben": place}, owners={3: "Ben"})
    assert game.rent(3) == game.view("Ada").cost(3) == rent
    roll(game, 1, 2)
    assert game.cash == (1500 - rent, 1500 + rent)


def test_no_fresh_throw_is_made_for_an_owner_in_jail():
    game = start(2, NO_RENT, tokens={"Ben": JAIL}, owners={"utility": "Ben"})
    stack(game, "chance", "advance_to_next", group="utility")
    assert kinds(roll(game, 3, 4))[-1] == "owner_in_jail"
    assert game.to_act == BEN


@pytest.mark.parametrize("bot", [ml.Bot, ml.CautiousBot, ml.StrongBot])
@pytest.mark.parametrize(("rules", "choice"), [(None, "roll"), (NO_RENT, "pay_fine")])
def test_a_bot_leaves_jail_when_staying_would_lose_its_rents(bot, rules, choice):
    owners, houses = {"orange": "Ada", "red": "Ben"}, {"orange": 5, "red": 5}
    game = start(2, rules, tokens={"Ada": JAIL}, owners=owners, houses=houses)
    assert bot().choose(game.view()).kind == choice


def test_house_rules_are_saved_and_shown():
    rules = ml.Rules("uk", None, True, False, None, None, True, False, True, False)
    game = ml.Game(NAMES[:3], rules, seed=1, rounds=30)
    run_bots(game, [ml.StrongBot] * 3)
    loaded = game_from_json(game.to_json())
    assert (loaded.rules, loaded.events) == (rules, game.events)
    assert repr(NO_RENT) == "Rules(rent_in_jail=False)"
    assert "The jackpot is £" in str(game)


def mixed(bens_cash):
    spaces = [street("Cheap", "a"), street("Dear", "a"), street("Mine", "b")]
    for space, cost in zip(spaces, (50, 100, 50), strict=True):
        space["house_cost"] = cost
    board = board_from_data({"houses": 3, "spaces": [{"name": "Go", "kind": "go"}, *spaces]}, "x")
    owners, cash = {"a": "Ben", "b": "Ada"}, {"Ada": 50, "Ben": bens_cash}
    return start(2, ml.Rules(board), owners=owners, houses={"Cheap": 1}, cash=cash)


@pytest.mark.parametrize(("cash", "question"), [(60, "roll"), (120, "roll"), (150, "bid")])
def test_demand_for_houses_counts_them_in_the_order_that_they_must_be_built(cash, question):
    """Two are left. Ben must build on Dear before Cheap, so he needs 150 to want both."""
    game = mixed(cash)
    play(game, Build("Mine"))
    assert game.question == question


@pytest.mark.parametrize(("cash", "question"), [(60, "roll"), (120, "bid")])
def test_a_save_by_the_first_rules_counts_that_demand_as_they_did(cash, question):
    game = game_from_json(mixed(cash).to_json().replace('"revision": 2', '"revision": 1'))
    play(game, Build("Mine"))
    assert game.question == question


@pytest.mark.parametrize("seed", range(4))
def test_a_loop_of_real_cards_ends(seed):
    """In one of its two orders, the deck would send the token to and fro for ever."""
    game = ml.Game(NAMES[:2], ml.Rules(LOOPING), seed)
    draws = kinds(roll(game, 1, 2)).count("drew")
    assert game.positions[ADA] in (0, 9)
    assert draws == 1 or draws > 100
    assert sum(game.landings) == 1


def test_a_bot_does_not_draw_for_ever_to_avoid_paying():
    game = start(2, ml.Rules(LOOPING), tokens={"Ada": 6})
    roll(game, 1, 2)
    run_bots(game, [ml.Bot, None])
    assert (game.to_act, game.cash[ADA]) == (BEN, 390)
