"""Each of the designer's rules, and each of our rulings."""

from dataclasses import replace
from fractions import Fraction

import pytest

import monolab as ml
from monolab.games.revised import Accept, Bid, Improve, Offer
from tests.games.revised.positions import RULES, auction, give, kinds, new_game, quiet_turns, roll


def refused(game, action, why):
    before = game.to_json()
    with pytest.raises(ml.IllegalActionError, match=why):
        game.play(action)
    assert game.to_json() == before


def play(game, *actions):
    for action in actions:
        game.play(action)


@pytest.fixture
def game():
    return new_game()


@pytest.mark.parametrize("count", range(2, 7))
def test_everyone_starts_equal_with_no_debt_and_one_small_property(count):
    game = new_game(count)
    (account,) = set(game.accounts)
    assert (account.debt, account.limit, account.jailed) == (0, RULES.debt_limit + 50, False)
    assert [holding.name for holding in account.holdings] == ["Corner Shop"]
    assert game.bank == RULES.bank + count * RULES.bank_per_player


def test_two_to_six_players_and_no_board():
    with pytest.raises(ml.MonolabError, match="2 to 6"):
        ml.RevisedGame(list("abcdefg"))
    with pytest.raises(ml.MonolabError, match="no board"):
        ml.RevisedGame(["a", "b"], ml.Rules())


def test_spending_is_debt_and_income_moves_it_back(game):
    roll(game, effect="Water bill")
    assert (game.accounts[0].debt, game.bank) == (60, game.full_bank - 60)
    quiet_turns(game, 2)
    roll(game, income=[1])
    assert (game.accounts[0].debt, game.bank) == (30, game.full_bank - 30)


@pytest.mark.parametrize("rating", range(7))
@pytest.mark.parametrize("die", range(1, 7))
def test_a_property_pays_when_its_die_is_at_most_its_rating(game, rating, die):
    deed = next(p for p in RULES.properties if p.rating == rating)
    give(game, 0, deed.name, debt=500)
    roll(game, income=[6, die])
    assert game.accounts[0].debt == 500 - (deed.income if die <= rating else 0)


def test_debt_stops_at_zero(game):
    give(game, 0, debt=10)
    roll(game, income=[1])
    assert (game.accounts[0].debt, game.bank) == (0, game.full_bank)
    assert str(game.events[0]) == "Ada earns $30, and repays $10 of debt."


def test_income_comes_before_the_effect_and_both_before_anything_else(game):
    assert kinds(game) == {"roll"}
    refused(game, "call_auction", "cannot be done now")
    roll(game, income=[1], effect="Water bill")
    assert game.accounts[0].debt == 60
    assert [event.kind for event in game.events] == ["income", "effect", "charged"]


def test_nine_or_more_draws_an_effect():
    for dice in ((a, b) for a in range(1, 7) for b in range(1, 7)):
        game = new_game()
        roll(game, effect="Water bill", dice=dice)
        assert game.accounts[0].debt == (60 if sum(dice) >= 9 else 0)


def test_the_limit_grows_with_properties_and_improvements(game):
    start = game.accounts[0].limit
    give(game, 0, "Cinema")
    assert game.accounts[0].limit == start + 200
    roll(game)
    game.play(Improve("cinema"))
    assert (game.accounts[0].debt, game.accounts[0].limit) == (200, start + 300)


@pytest.mark.parametrize(("over", "jailed"), [(0, False), (1, True)])
def test_only_debt_above_the_limit_means_jail(game, over, jailed):
    give(game, 0, debt=game.accounts[0].limit - 60 + over)
    roll(game, effect="Water bill")
    assert game.accounts[0].jailed == jailed


def test_jail_bars_auctions_and_improving_but_not_income_or_effects(game):
    give(game, 0, debt=1000)
    roll(game, income=[1], effect="Water bill")
    assert game.accounts[0].debt == 1030
    refused(game, "call_auction", "in jail")
    refused(game, Improve("Corner Shop"), "in jail")
    game.play("end_turn")
    roll(game)
    auction(game, "Cinema")
    assert game.auction.bidders == (1, 2)


def test_income_frees_a_debtor_at_once(game):
    give(game, 0, debt=game.accounts[0].limit + 30)
    roll(game, income=[1])
    assert "call_auction" in kinds(game)
    assert str(game.events[-2]) == "Ada is out of jail."


def test_improvements_change_both_numbers_in_order_and_run_out(game):
    give(game, 0, "Bakery")
    roll(game)
    seen = []
    for _ in RULES.improvements:
        game.play(Improve("Bakery"))
        holding = game.accounts[0].holding("Bakery")
        seen.append((holding.rating, holding.income, holding.spent))
    assert seen == [(6, 40, 130), (6, 70, 320), (6, 110, 560)]
    refused(game, Improve("Bakery"), "every improvement")
    refused(game, Improve("Cinema"), "does not own")
    refused(game, Improve(99), "no property number")
    refused(game, Improve("Bakry"), "Did you mean 'Bakery'")


def test_charges_count_properties_and_improvements(game):
    give(game, 0, "Cinema", "Bakery")
    roll(game, effect="Property tax")
    assert game.draw.charge == 30 + 3 * 10
    play(game, Improve("Cinema"), Improve("Bakery"))
    quiet_turns(game, 2)
    roll(game, effect="Maintenance")
    assert game.draw.charge == (40 + 2 * 5) * Fraction(6, 5)


def test_prices_rise_every_round_without_bound():
    game, levels = new_game(2, replace(RULES, price_rise=1)), []
    for _ in range(2 * 300):
        levels.append(game.price_level)
        roll(game)
        game.play("end_turn")
    assert levels[0] == 1
    assert levels[::2] == levels[1::2]
    assert all(b >= a * Fraction(101, 100) for a, b in zip(levels, levels[2:], strict=False))


def test_go_to_jail_lasts_to_the_end_of_the_next_turn(game):
    roll(game, effect="Go To Jail")
    quiet_turns(game, 2)
    roll(game)
    assert game.accounts[0].jailed
    game.play("end_turn")
    assert not game.accounts[0].jailed


def test_a_jail_card_is_held_until_it_ends_a_sentence(game):
    roll(game, effect="Get Out of Jail Free")
    refused(game, "use_jail_card", "not in jail")
    quiet_turns(game, 2)
    roll(game, effect="Go To Jail")
    assert (game.accounts[0].jail_cards, game.accounts[0].jailed) == (1, True)
    game.play("use_jail_card")
    assert (game.accounts[0].jail_cards, game.accounts[0].jailed) == (0, False)
    refused(game, "use_jail_card", "has no Get Out")


def test_a_jail_card_frees_a_debtor_until_their_next_turn_starts(game):
    give(game, 0, debt=1000, jail_cards=1)
    roll(game)
    game.play("use_jail_card")
    assert "jail at your next turn" in game.warning(Improve(0))
    game.play(Improve(0))
    quiet_turns(game, 1)
    roll(game)
    assert not game.accounts[0].jailed
    game.play("end_turn")
    assert game.accounts[0].jailed


def test_a_sentence_and_a_debt_need_a_card_each(game):
    give(game, 0, debt=1000, jail_cards=2)
    roll(game, effect="Go To Jail")
    game.play("use_jail_card")
    assert game.accounts[0].jailed_for_debt
    game.play("use_jail_card")
    assert not game.accounts[0].jailed


@pytest.mark.parametrize(("card", "cost"), [("Building grant", 100), ("Brick shortage", 300)])
def test_an_effect_changes_what_improving_costs(game, card, cost):
    give(game, 0, "Cinema")
    roll(game, effect=card)
    game.play(Improve("Cinema"))
    assert game.accounts[0].debt == cost
    assert game.points[0] == 100 + 400 + cost // 2 - cost


@pytest.mark.parametrize(
    ("card", "barred", "allowed"),
    [
        ("Builder's licence", (["Cinema", "Bakery"], 0), (["Cinema", "Bakery", "Garage"], 0)),
        ("Safety inspection", (["Funfair"], 0), (["Cinema"], 0)),
        ("Credit check", (["Cinema"], 1), (["Cinema"], 0)),
    ],
)
def test_an_effect_changes_what_improving_requires(card, barred, allowed):
    for (names, over), legal in ((barred, False), (allowed, True)):
        game = new_game()
        give(game, 0, *names)
        give(game, 0, debt=game.accounts[0].limit * 60 // 100 + over)
        roll(game, effect=card)
        why = game.why_not(Improve(names[0]))
        assert why is None if legal else why.startswith(card)


def test_a_rule_change_gives_everyone_its_number_of_turns_and_replaces_its_kind(game):
    roll(game, effect="Building grant")
    game.play("end_turn")
    roll(game, effect="Brick shortage")
    quiet_turns(game, 4)
    assert [change.effect.name for change in game.changes] == ["Brick shortage"]
    roll(game)
    game.play("end_turn")
    assert (game.changes, game.whose_turn) == ((), 1)


def test_an_auction_opens_at_half_the_value_and_raises_run_from_1_to_50(game):
    roll(game)
    auction(game, "Cinema")
    refused(game, "end_turn", "cannot be done now")
    for amount in (199, 201):
        refused(game, Bid(amount), r"opening price, \$200")
    game.play(Bid(200))
    for amount in (200, 251, -5):
        refused(game, Bid(amount), r"from \$201 to \$250")
    play(game, Bid(201), Bid(251), "pass", "pass")
    assert (game.accounts[1].debt, game.accounts[1].holdings[-1].name) == (251, "Cinema")
    assert (game.to_act, game.question) == (0, "manage")
    assert RULES.number("Cinema") not in game.unsold


def test_the_caller_bids_first_then_the_reverse_of_turn_order_and_a_pass_is_final():
    game, asked = new_game(4), []
    roll(game)
    game.play("end_turn")
    roll(game)
    auction(game, "Cinema")
    for action in ("pass", Bid(200), Bid(210), "pass", Bid(220), "pass"):
        asked.append(str(game.to_act))
        game.play(action)
    assert asked == ["Ben", "Ada", "Di", "Cy", "Ada", "Di"]
    assert str(game.events[-1]) == "Ada buys Cinema for $220."


def test_an_unsold_property_goes_back_and_a_turn_has_one_auction(game):
    unsold = game.unsold
    roll(game)
    play(game, Improve(0), "call_auction", "pass", "pass", "pass", Improve(0))
    assert game.unsold == unsold
    refused(game, "call_auction", "only one auction")


def test_the_property_that_comes_up_is_random():
    seen = set()
    for seed in range(300):
        game = ml.RevisedGame(["a", "b"], seed=seed)
        roll(game)
        game.play("call_auction")
        seen.add(game.auction.deed)
    assert seen == set(game.unsold)


def test_nobody_calls_an_auction_once_all_is_sold(game):
    give(game, 1, *(p.name for p in RULES.properties))
    roll(game)
    refused(game, "call_auction", "has been sold")


def test_bidding_or_building_past_the_limit_warns_and_then_jails(game):
    limit = game.accounts[0].limit
    give(game, 0, debt=limit - 25)
    give(game, 2, debt=limit - 1)
    roll(game)
    assert game.warning(Improve(0)) is None
    game.play(Improve(0))
    auction(game, "Cinema")
    game.play("pass")
    assert game.warning(Bid(200)) is None
    play(game, Bid(200), Bid(201))
    assert "means jail" in game.warning(Bid(202))
    play(game, Bid(202), "pass")
    assert "means jail" in game.warning(Improve(0))
    game.play(Improve(0))
    assert [account.jailed for account in game.accounts] == [True, False, True]


@pytest.mark.parametrize(("cash", "over"), [(61, False), (60, True), (5, True)])
def test_an_empty_bank_ends_the_game_and_the_whole_payment_is_debt(game, cash, over):
    game.position.bank = cash
    roll(game, effect="Water bill")
    assert (game.over, game.bank, game.accounts[0].debt) == (over, max(0, cash - 60), 60)
    assert game.winners == ((1, 2) if over else ())


def test_the_last_payment_can_jail_and_the_points_count_it(game):
    give(game, 0, "Cinema")
    roll(game)
    game.play(Improve("Cinema"))
    give(game, 0, debt=game.accounts[0].limit)
    debt, game.position.bank = game.accounts[0].debt, 1
    assert "end the game" in game.warning(Improve(0))
    game.play(Improve(0))
    assert game.points == (500 + (200 + 50) // 2 - (debt + 50) - RULES.jail_penalty, 100, 100)
    assert (game.actions, game.to_act) == ((), None)


def test_a_trade_moves_debt_from_seller_to_buyer_with_the_improvements(game):
    give(game, 0, "Cinema", debt=100)
    roll(game)
    game.play(Improve("Cinema"))
    bank = game.bank
    game.play(Offer("Ben", "Cinema", 250))
    assert game.prompt == "Ben: buy Cinema from Ada for $250?"
    game.play("accept")
    assert [account.debt for account in game.accounts] == [50, 250, 0]
    assert (game.accounts[1].holding("Cinema").level, game.bank, game.to_act) == (1, bank, 0)


def test_the_limits_on_a_trade(game):
    give(game, 0, "Cinema", debt=300)
    give(game, 1, debt=game.accounts[1].limit)
    give(game, 2, "Bakery", debt=2000)
    roll(game)
    refused(game, Offer("Ben", "Corner Shop", 0), "cannot be traded")
    refused(game, Offer("Ben", "Cinema", 301), r"owes only \$300")
    refused(game, Offer("Ben", "Cinema", 201), r"The most is \$200")
    refused(game, Offer("Cy", "Cinema", 0), "any price")
    refused(game, Offer("Ben", "Cinema", -1), "negative")
    refused(game, Offer("Ben", "Bakery", 1), "Neither")
    for seat in (0, -1, 3):
        refused(game, Offer(seat, "Cinema", 1), "other players")
    play(game, *[Offer("Ben", "Cinema", 200), "decline"] * 3)
    refused(game, Offer("Ben", "Cinema", 200), "at most 3")


@pytest.mark.parametrize(("over", "price", "jailed"), [(50, 250, False), (0, 199, True)])
def test_jail_is_checked_after_a_trade(game, over, price, jailed):
    give(game, 1, "Cinema")
    give(game, 1, debt=game.accounts[1].limit + over)
    roll(game)
    game.play(Offer("Ben", "Cinema", price))
    assert bool(game.warning(Accept())) == jailed
    game.play(Accept())
    assert game.accounts[1].jailed == jailed
