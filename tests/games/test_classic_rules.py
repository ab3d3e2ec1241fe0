"""One test for each rule of the classic game that programs get wrong, and for each ruling."""

import pytest

import monolab as ml
from monolab.board import board_from_data, board_to_data
from monolab.games.classic import (
    Bid,
    Build,
    Buy,
    Decline,
    EnterDice,
    Mortgage,
    Sell,
    StepIn,
    Trade,
    Unmortgage,
)
from tests.games.table import (
    ADA,
    BEN,
    CRAMPED,
    CY,
    JAIL,
    NAMES,
    STARTER,
    kinds,
    play,
    refused,
    roll,
    stack,
    start,
)

BROWN = (1, 3)
ORANGE = (16, 18, 19)


def houses(game, group):
    return [game.houses[index] for index in group]


def third_try(**position):
    """Ada has failed twice in jail, and Ben has been to Just Visiting and Free Parking."""
    game = start(tokens={"Ada": JAIL}, **position)
    for _ in range(2):
        roll(game, 1, 2)
        roll(game, 4, 6)
    return game


def test_a_declined_deed_is_auctioned_and_the_decliner_may_bid():
    game = start(3)
    roll(game, 1, 2, Decline())
    assert (game.question, game.to_act, game.space.name) == ("bid", BEN, "Baltic Avenue")
    play(game, Bid(5), "pass")
    assert game.to_act == ADA
    refused(game, Bid(5), "lowest bid now is $6")
    refused(game, Bid(1501), "Ada has $1,500")
    play(game, Bid(37), "pass")
    assert (game.owners[3], game.cash, game.to_act) == (ADA, (1463, 1500, 1500), BEN)


def test_a_deed_that_nobody_bids_for_stays_with_the_bank():
    game = start()
    assert kinds(roll(game, 1, 2, "decline", "pass", "pass"))[-1] == "unsold"
    assert game.owners[3] is None


def test_nobody_is_asked_to_buy_or_bid_beyond_what_they_could_raise():
    game = start(3, cash={"Ada": 59, "Ben": 0})
    roll(game, 1, 2)
    assert (game.question, game.to_act) == ("bid", CY)
    play(game, Bid(59))
    assert game.owners[3] == CY


def test_a_buyer_or_a_bidder_may_mortgage_first():
    game = start(cash={"Ada": 0, "Ben": 0}, owners={39: "Ada", 37: "Ben"})
    roll(game, 1, 2)
    refused(game, Buy(), "takes $60")
    play(game, Mortgage(39))
    assert Buy() in game.actions
    play(game, "decline", Mortgage(37), Bid(175), "pass")
    assert game.owners[3] == BEN


def test_third_doubles_go_to_jail_without_moving():
    game = start()
    roll(game, 5, 5)
    roll(game, 5, 5)
    assert kinds(roll(game, 6, 6)) == ["rolled", "jailed"]
    assert (game.tokens[ADA], game.to_act) == ((JAIL, 0, 0), BEN)


@pytest.mark.parametrize("origin", [26, 3])
def test_going_to_jail_on_doubles_ends_the_turn_and_clears_the_count(origin):
    game = start(tokens={"Ada": origin})
    stack(game, "chance", "go_to_jail")
    roll(game, 2, 2)
    assert (game.tokens[ADA], game.to_act, game.cash[ADA]) == ((JAIL, 0, 0), BEN, 1500)


def test_after_the_fine_the_roll_is_ordinary():
    game = start(tokens={"Ada": "In Jail"})
    play(game, "pay_fine", EnterDice(5, 5))
    assert (game.positions[ADA], game.cash[ADA], game.to_act) == (20, 1450, ADA)
    refused(game, "pay_fine", "not in jail")


@pytest.mark.parametrize(("again", "next_up"), [(False, BEN), (True, ADA)])
def test_doubles_that_free_you_roll_again_only_by_the_house_rule(again, next_up):
    game = start(rules=ml.Rules(reroll_after_jail=again), tokens={"Ada": JAIL})
    roll(game, 5, 5)
    assert (game.positions[ADA], game.cash[ADA], game.to_act) == (20, 1500, next_up)


def test_the_third_failed_try_pays_and_moves():
    game = third_try()
    assert (game.tokens[ADA], game.cash[ADA]) == ((JAIL, 0, 2), 1500)
    assert kinds(roll(game, 4, 6)) == ["rolled", "fine", "freed", "moved"]
    assert (game.positions[ADA], game.cash[ADA]) == (20, 1450)


def test_the_fine_is_raised_before_the_token_moves():
    game = third_try(cash={"Ada": 0}, owners={39: "Ada"})
    roll(game, 4, 6)
    assert (game.question, game.positions[ADA]) == ("debt", JAIL)
    play(game, Mortgage(39))
    assert (game.positions[ADA], game.cash[ADA]) == (20, 150)


def test_in_jail_one_may_trade_build_bid_and_collect_rent():
    game = start(tokens={"Ada": JAIL}, owners={"brown": "Ada", 39: "Ada"})
    play(game, Build(1), Trade("Ben", give=["Boardwalk"], get_cash=100), "accept")
    roll(game, 1, 2)
    roll(game, 1, 2)
    assert game.cash == (1500 - 50 + 100 + 8, 1392)
    roll(game, 1, 2)
    roll(game, 1, 2, "decline", Bid(10), "pass")
    assert (game.owners[6], game.positions[ADA]) == (ADA, JAIL)


def test_back_three_from_36_draws_a_community_chest_card():
    game = start(tokens={"Ada": 33})
    stack(game, "chance", "move_back")
    stack(game, "community_chest", "collect", amount=200)
    assert kinds(roll(game, 1, 2)) == ["rolled", "moved", "drew", "moved", "drew", "collected"]
    assert (game.positions[ADA], game.cash[ADA]) == (33, 1700)
    assert (game.landings[33], sum(game.landings)) == (1, 1)


def test_a_card_that_passes_go_pays_the_salary_and_the_deed_is_offered():
    game = start(tokens={"Ada": 33})
    stack(game, "chance", "advance_to", target=24)
    roll(game, 1, 2)
    assert (game.cash[ADA], game.question, game.space.index) == (1700, "buy", 24)


def test_next_railroad_costs_twice_the_rent():
    game = start(owners={15: "Ben", 5: "Ben"})
    stack(game, "chance", "advance_to_next", group="railroad")
    roll(game, 3, 4)
    assert game.cash == (1400, 1600)


def test_next_utility_costs_ten_times_a_fresh_throw():
    game = start(owners={12: "Ben"})
    stack(game, "chance", "advance_to_next", group="utility")
    roll(game, 3, 4)
    assert game.question == "throw"
    roll(game, 6, 6)
    assert (game.cash, game.to_act, game.dice) == ((1380, 1620), BEN, (3, 4))


def test_with_seeded_dice_the_fresh_throw_needs_no_question():
    game = start(owners={12: "Ben", 28: "Ben"})
    game.play("roll")
    total = sum(game.dice)
    game = start(owners={12: "Ben", 28: "Ben"}, tokens={"Ada": 22 - total})
    stack(game, "chance", "advance_to_next", group="utility")
    *_, threw, rent = play(game, "roll")
    assert rent.amount == 10 * (threw.first + threw.second)


@pytest.mark.parametrize(("owned", "rent"), [([12], 44), ([12, 28], 110)])
def test_utility_rent_is_4_or_10_times_the_roll(owned, rent):
    game = start(tokens={"Ada": 1}, owners=dict.fromkeys(owned, "Ben"))
    assert roll(game, 5, 6)[-1].amount == rent


@pytest.mark.parametrize(
    ("position", "rent"),
    [
        ({"owners": {3: "Ben"}}, 4),
        ({"owners": {"brown": "Ben"}}, 8),
        ({"owners": {"brown": "Ben"}, "houses": {1: 1}}, 8),
        ({"owners": {"brown": "Ben"}, "mortgaged": [1]}, 8),
        ({"owners": {"brown": "Ben"}, "mortgaged": [3]}, 0),
        ({"owners": {"brown": "Ben"}, "houses": {"brown": 5}}, 450),
    ],
)
def test_street_rent(position, rent):
    game = start(**position)
    assert game.rent("Baltic Avenue") == rent
    roll(game, 1, 2)
    assert game.cash == (1500 - rent, 1500 + rent)


def test_taxes_are_paid_and_free_parking_pays_nothing():
    game = start(tokens={"Ben": 10})
    roll(game, 1, 3)
    roll(game, 4, 6)
    assert (game.cash, game.positions) == ((1300, 1500), (4, 20))


def test_building_needs_a_whole_unmortgaged_group_of_streets():
    game = start(owners={"railroad": "Ada", 39: "Ada", "orange": "Ada", 1: "Ben"}, mortgaged=[19])
    refused(game, Build(5), "Only streets")
    refused(game, Build(39), "whole dark blue group")
    refused(game, Build(16), "Lift the mortgages")
    refused(game, Build(1), "does not own")
    refused(game, Build(-1), "no space -1")


def test_building_is_even_up_and_down_with_one_hotel_a_street():
    game = start(owners={"brown": "Ada"})
    play(game, Build(1))
    refused(game, Build(1), "Build evenly")
    refused(game, Mortgage(3), "Sell the buildings")
    refused(game, Trade("Ben", give=[3]), "Sell the buildings")
    play(game, *[Build(3), Build(1)] * 4)
    assert (houses(game, BROWN), game.houses_left, game.hotels_left) == ([5, 4], 28, 11)
    refused(game, Build(1), "already has a hotel")
    refused(game, Sell(3), "Sell evenly")
    assert game.cash[ADA] == 1500 - 9 * 50
    play(game, Sell(1))
    assert (houses(game, BROWN), game.houses_left, game.hotels_left) == ([4, 4], 24, 12)
    assert game.cash[ADA] == 1500 - 9 * 50 + 25


def short_of_houses(left, **more):
    """Cy is broke, and holds all but `left` of the 32 houses."""
    streets = (21, 23, 24, 26, 27, 29, 31, 32, 34)
    built = {index: (32 - left + n) // 9 for n, index in enumerate(streets)}
    return start(
        3,
        cash={"Cy": 0},
        owners=dict.fromkeys(streets, "Cy") | more.pop("owners"),
        houses=built | more.pop("houses", {}),
    )


def test_the_stock_runs_out():
    game = short_of_houses(1, owners={"brown": "Ada"})
    play(game, Build(1))
    refused(game, Build(3), "no houses left")
    hotels = dict.fromkeys(("red", "yellow", "green", "orange"), 5)
    game = start(owners=dict.fromkeys([*hotels, "brown"], "Ada"), houses=hotels | {"brown": 4})
    refused(game, Build(1), "no hotels left")


def test_a_scarce_house_is_auctioned():
    game = short_of_houses(1, owners={"brown": "Ada", "orange": "Ben"})
    play(game, Build(1))
    assert (game.question, game.to_act, game.auction.bid, game.lowest_bid) == ("bid", BEN, 50, 100)
    refused(game, Mortgage(16), "while a building")
    play(game, Bid(120), "pass")
    assert game.actions == tuple(map(Build, ORANGE))
    play(game, Build(19))
    assert (game.houses[19], game.houses[1], game.cash[:2]) == (1, 0, (1500, 1380))
    assert (game.question, game.to_act) == ("roll", ADA)


def test_a_scarce_hotel_is_auctioned():
    built = dict.fromkeys(("red", "yellow", "green", "dark blue"), 5)
    owners = dict.fromkeys(built, "Cy") | {"brown": "Ada", "orange": "Ben"}
    game = start(3, owners=owners, houses=built | {"brown": 4, "orange": 4})
    play(game, Build(1), Bid(100), Bid(101), "pass")
    assert (game.houses[1], game.hotels_left, game.cash[ADA]) == (5, 0, 1399)


def test_whoever_lets_a_house_go_is_not_asked_again_that_turn():
    game = short_of_houses(2, owners={"brown": "Ada", "orange": "Ben"})
    play(game, Build(1), "pass", Build(3))
    assert (houses(game, BROWN), game.cash[ADA], game.question) == ([1, 1], 1400, "roll")


def test_with_houses_for_all_there_is_no_auction():
    game = start(owners={"brown": "Ada", "orange": "Ben"})
    assert kinds(play(game, Build(1))) == ["built"]


@pytest.mark.parametrize(
    ("left", "levels"), [(4, [4, 5, 5]), (3, [1, 1, 1]), (2, [0, 1, 1]), (0, [0, 0, 0])]
)
def test_a_hotel_comes_down_to_what_the_stock_allows(left, levels):
    game = short_of_houses(left, owners={"orange": "Ada"}, houses={"orange": 5})
    play(game, Sell(16))
    assert (houses(game, ORANGE), game.houses_left) == (levels, 0)
    assert game.cash[ADA] == 1500 + 50 * (15 - sum(levels))


@pytest.mark.parametrize(("deed", "loan", "cost"), [(5, 100, 110), (37, 175, 193)])
def test_lifting_a_mortgage_costs_55_percent_rounded_up(deed, loan, cost):
    game = start(owners={deed: "Ada"})
    assert play(game, Mortgage(deed))[0].amount == loan
    refused(game, Mortgage(deed), "mortgaged already")
    play(game, Unmortgage(deed))
    assert (game.cash[ADA], game.mortgaged) == (1500 + loan - cost, set())


def test_receiving_a_mortgaged_deed():
    game = start(owners={5: "Ben"}, mortgaged=[5])
    play(game, Trade("Ben", get=[5]), "accept")
    assert (game.cash[ADA], game.question) == (1490, "lift")
    play(game, Unmortgage(5))
    assert (game.cash[ADA], game.question) == (1390, "roll")
    game.undo()
    play(game, "pass", Unmortgage(5))
    assert game.cash[ADA] == 1380


def test_a_trade_must_be_one_that_both_can_pay_for():
    game = start(3, cash={"Ada": 9}, owners={5: "Ben", 1: "Ada"}, mortgaged=[5])
    refused(game, Trade("Ben", get=[5]), "$10 interest")
    refused(game, Trade("Ben", give=[1], get_cash=1501), "Ben has $1,500")
    refused(game, Trade("Ben", give=[1], get_cash=-1), "negative")
    refused(game, Trade("Ben", give=[1, 1]), "twice")
    refused(game, Trade("Ben", get_cash=5), "needs a deed or a card")
    refused(game, Trade("Cy", get=[5], get_cash=10), "Cy does not own")
    refused(game, Trade("Ada", give=[1]), "other than Ada")
    refused(game, Trade("Bem", give=[1]), "Did you mean 'Ben'")
    play(game, Trade("Ben", get=[5], get_cash=1), "reject")
    assert (game.owners[5], game.to_act) == (BEN, ADA)


def test_owing_exactly_what_you_hold():
    game = start(cash={"Ada": 200})
    roll(game, 1, 3)
    assert (game.cash[ADA], game.bankrupt, game.to_act) == (0, (False, False), BEN)


def test_short_of_cash_one_must_sell_and_mortgage():
    game = start(cash={"Ada": 90}, owners={"brown": "Ada"}, houses={"brown": 1})
    roll(game, 1, 3)
    assert (game.question, game.debt.amount, game.cash[ADA]) == ("debt", 200, 90)
    refused(game, "go_bankrupt", "can cover the debt")
    refused(game, "roll", "must raise $110 more")
    play(game, Sell(1), Sell(3), Mortgage(1))
    refused(game, Trade("Ben", give=[3]), "able to pay the debt")
    play(game, Mortgage(3))
    assert (game.cash[ADA], game.to_act) == (0, BEN)


def test_a_trade_can_save_a_player_who_is_otherwise_ruined():
    game = start(cash={"Ada": 0}, owners={1: "Ada"})
    roll(game, 1, 3)
    refused(game, Mortgage(1), "would not cover")
    play(game, Trade("Ben", give=[1], get_cash=205), "accept")
    assert (game.cash, game.to_act) == ((5, 1295), BEN)


def test_bankrupt_to_a_player():
    game = start(
        3,
        cash={"Ada": 7},
        tokens={"Ada": 35},
        owners={"brown": "Ada", 5: "Ada", "dark blue": "Ben"},
        houses={"brown": 2, "dark blue": 5},
        mortgaged=[5],
        jail_cards={"Ada": 1},
    )
    roll(game, 1, 3, "go_bankrupt", "pass")
    assert game.cash == (0, 1500 + 7 + 4 * 25 - 10, 1500)
    assert (game.deeds("Ben"), game.mortgaged) == ((1, 3, 5, 37, 39), {5})
    assert (game.houses_left, game.jail_cards) == (32, (0, 1, 0))


def test_bankrupt_to_the_bank_the_deeds_are_auctioned_free_of_mortgages():
    game = start(3, cash={"Ada": 0}, owners={"brown": "Ada"}, mortgaged=[1], jail_cards={"Ada": 1})
    roll(game, 1, 3, "go_bankrupt", Bid(1), "pass", "pass", Bid(2))
    assert (game.owners[1], game.owners[3], game.mortgaged) == (BEN, CY, set())
    assert [len(pile) for pile in game.position.decks.values()] == [16, 16]


def test_a_creditor_can_be_ruined_by_the_interest():
    owners = {3: "Ben", 39: "Ada", 37: "Ada"}
    game = start(4, cash={"Ada": 0, "Ben": 0}, owners=owners, mortgaged=[37, 39])
    roll(game, 1, 2, "go_bankrupt", Mortgage(3), "go_bankrupt")
    assert (game.bankrupt, game.question) == ((True, True, False, False), "bid")


def test_a_bankrupt_player_is_out_even_after_doubles_and_on_each_player_cards():
    game = start(3, cash={"Ada": 0})
    roll(game, 2, 2, "go_bankrupt")
    assert game.to_act == BEN
    stack(game, "chance", "pay_each_player")
    roll(game, 3, 4)
    assert game.cash == (0, 1450, 1550)
    stack(game, "community_chest", "collect_from_each_player", amount=10)
    roll(game, 1, 1)
    assert game.cash == (0, 1440, 1560)
    refused(game, StepIn("Ada"), "bankrupt")


def test_each_player_is_paid_in_turn_order_until_the_money_runs_out():
    game = start(4, cash={"Ada": 70})
    stack(game, "chance", "pay_each_player")
    roll(game, 3, 4, "go_bankrupt")
    assert game.cash == (0, 1550, 1520, 1500)


def test_the_last_player_left_wins():
    game = start(cash={"Ada": 0})
    roll(game, 1, 3, "go_bankrupt")
    assert (game.over, game.winners, game.to_act, game.actions) == (True, (BEN,), None, ())
    assert not game.hit_round_limit
    refused(game, "roll", "Ben wins")


def test_a_jail_card_leaves_its_deck_is_traded_and_returns_to_the_bottom():
    game = start(tokens={"Ben": JAIL})
    stack(game, "chance", "get_out_of_jail_free")
    roll(game, 3, 4)
    assert (len(game.position.decks["chance"]), game.jail_cards) == (15, (1, 0))
    refused(game, "use_jail_card", "holds no jail card")
    play(game, Trade("Ada", give_cash=30, get_jail_cards=1), "accept", "use_jail_card")
    assert (
        game.board.decks["chance"][game.position.decks["chance"][15]].effect
        == "get_out_of_jail_free"
    )
    assert (game.positions[BEN], game.cash[BEN], game.jail_cards) == (10, 1470, (0, 0))


def test_repairs_count_houses_and_hotels():
    game = start(owners={"brown": "Ada"}, houses={1: 4, 3: 5})
    stack(game, "chance", "repairs")
    assert roll(game, 3, 4)[-1].amount == 4 * 25 + 100


def test_the_uk_card_offers_a_fine_or_a_chance():
    for answer, cash in (("pay_fine", 1490), ("draw_card", 1650)):
        game = start(rules=ml.Rules(board="uk"))
        stack(game, "community_chest", "pay_or_draw")
        stack(game, "chance", "collect", amount=150)
        roll(game, 1, 1, answer)
        assert game.cash[ADA] == cash


def test_a_move_backwards_earns_no_salary():
    game = start(rules=ml.Rules(board="uk"), tokens={"Ada": 14})
    stack(game, "community_chest", "move_back_to")
    roll(game, 1, 2)
    assert (game.positions[ADA], game.cash[ADA]) == (1, 1500)


def test_on_a_small_board_every_lap_pays_and_third_doubles_only_end_the_turn():
    owners = {space.index: "Ada" for space in CRAMPED.spaces if space.is_deed}
    game = start(rules=ml.Rules(CRAMPED), owners=owners, tokens={"Ada": 5})
    assert roll(game, 3, 8)[2].amount == 2 * 15
    game.undo()
    for _ in range(3):
        roll(game, 2, 2) if game.positions[ADA] != 0 else roll(game, 1, 1)
    assert (game.positions[ADA], game.to_act) == (3, BEN)


def test_after_the_last_round_the_richest_wins():
    owners = {"brown": "Ada", 39: "Ada"}
    game = start(rounds=1, cash={"Ben": 2119}, owners=owners, houses={"brown": 3}, mortgaged=[39])
    roll(game, 4, 6)
    assert not game.over
    roll(game, 4, 6)
    assert game.worth("Ada") == 1500 + 120 + 6 * 50 + 200
    assert (game.winners, game.hit_round_limit, game.round) == ((ADA,), True, 1)


def test_ties_share_the_win():
    game = start(rounds=1)
    roll(game, 4, 6)
    roll(game, 4, 6)
    assert game.prompt == "Ada and Ben share the win."


def test_a_player_steps_in_between_rolls():
    game = start(owners={"brown": "Ben"})
    assert game.side_actions("Ben") == (StepIn(BEN),)
    play(game, StepIn("Ben"), Build(3))
    refused(game, "roll", "Ben may build")
    play(game, "done")
    assert roll(game, 1, 2)[-1].amount == 20


def test_dealt_deeds_are_free_and_all_different():
    game = ml.Game(NAMES[:4], seed=5, deal=7)
    assert [len(game.deeds(seat)) for seat in range(4)] == [7] * 4
    assert game.cash == (1500,) * 4
    with pytest.raises(ml.BadValueError, match="at most 7"):
        ml.Game(NAMES[:4], deal=8)


def test_a_mortgaged_railroad_still_counts_towards_the_rent():
    assert start(owners={"railroad": "Ben"}, mortgaged=[15]).rent(5) == 200


def test_one_may_pay_before_the_third_try():
    game = third_try()
    play(game, "pay_fine", EnterDice(5, 5))
    assert (game.tokens[ADA], game.cash[ADA]) == ((20, 1, 0), 1450)


def test_a_salary_earned_on_the_way_to_go_to_jail_is_kept():
    game = start(rules=ml.Rules(dice=(20, 20)), tokens={"Ada": 39})
    roll(game, 15, 16)
    assert (game.positions[ADA], game.cash[ADA]) == (JAIL, 1700)


def test_a_deck_whose_cards_are_all_held_gives_nothing():
    data = board_to_data(STARTER) | {"decks": {"surprise": [{"effect": "get_out_of_jail_free"}]}}
    game = start(rules=ml.Rules(board_from_data(data, "test")), jail_cards={"Ben": 1})
    assert kinds(roll(game, 4, 6)) == ["rolled", "moved"]
