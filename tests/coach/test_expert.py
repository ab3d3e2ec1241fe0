from itertools import islice

import pytest

import monolab as ml
from monolab.coach.bidders import Bidders
from monolab.coach.prices import floor_price
from monolab.games.bots import run_bots
from monolab.games.classic import Trade
from monolab.games.classic.position import Proposal
from tests.coach.games import DECK, VARIANTS, decisions, played, two, with_other_secrets
from tests.coach.rivals import EXPLOITERS, Grabber, OrangeFan


def test_beats_the_manuals_bot():
    assert ml.tournament([ml.ExpertBot, OrangeFan], 40, seed=1)["ExpertBot"].rate > 0.6


@pytest.mark.parametrize("rules", VARIANTS, ids=repr)
def test_chooses_by_its_own_view_alone(rules):
    for number, game in enumerate(islice(decisions(rules, seed=6), 200)):
        twin = with_other_secrets(game, number, game.to_act)
        assert ml.ExpertBot().choose(game.view()) == ml.ExpertBot().choose(twin.view())


@pytest.mark.parametrize("rules", VARIANTS, ids=repr)
@pytest.mark.parametrize("count", [2, 8])
def test_plays_whole_games_under_any_rules(rules, count):
    assert played([ml.ExpertBot()] * count, rules, rounds=80 // count).winners


@pytest.mark.parametrize("rival", EXPLOITERS)
def test_its_rivals_play_legally(rival):
    assert played([ml.ExpertBot(), rival()], rounds=25).winners


@pytest.mark.parametrize(
    ("trade", "accepted"),
    [
        (Trade(1, get=[19], give_cash=600), False),
        (Trade(1, give=[3], get=[19]), False),
        (Trade(1, give=[5], get_cash=700), False),
        (Trade(1, give=[16, 18], get=[1]), True),
    ],
)
def test_is_not_talked_out_of_a_group_or_its_cash(trade, accepted):
    game = two(owners={16: "Ada", 18: "Ada", 3: "Ada", 5: "Ada", 19: "Ben", 1: "Ben"})
    assert ml.ExpertBot().accept(game.view("Ben"), Proposal(0, trade)) is accepted


def test_pays_more_for_the_deed_that_makes_or_breaks_a_group():
    def limit(**owners):
        game = two(dice=(1, 3), tokens={"Ada": 15}, **owners)
        return ml.ExpertBot().own_limit(game.view(), game.space)

    assert limit(owners={16: "Ada", 18: "Ben"}) < 250 < limit(owners={16: "Ben", 18: "Ben"})


def test_runs_up_the_price_only_until_its_rival_lets_a_deed_go():
    def first_auction(rival):
        game = two(dice=(4, 5), owners={6: "Ada", 8: "Ben"})
        run_bots(game, [ml.ExpertBot(), rival], until_turn=2)
        return game, next(event for event in game.events if event.kind == "won")

    game, won = first_auction(Grabber())
    assert won.player == 1 and won.amount > 156 and 1 not in Bidders.of(game.view()).sober
    game, won = first_auction(ml.Bot())
    assert won.player == 0 and won.amount < 132 and 1 in Bidders.of(game.view()).sober


def test_dodges_a_hotel_unless_told_to_play_no_cards():
    hotels = {"owners": {"orange": "Ben"}, "houses": {"orange": 5}}
    view = two(DECK, (4, 5), tokens={"Ada": 10}, hands={"Ada": [-1, 1]}, **hotels).view()
    assert ml.ExpertBot().play_card(view) == 1 and ml.ExpertBot(cards=False).play_card(view) is None


def test_spends_a_card_on_a_small_gain_only_from_a_full_hand():
    def card(held):
        owners = {"railroad": "Ada", "light blue": "Ada", 11: "Ben", 12: "Ada"}
        hands = {"Ada": [-1] * held}
        return ml.ExpertBot().play_card(two(DECK, (5, 6), owners=owners, hands=hands).view())

    assert card(1) is None and card(9) == -1


def test_with_the_deck_a_railroad_is_worth_a_premium_only_in_a_long_game():
    def limit(rounds):
        game = two(DECK, (2, 3), rounds=rounds, hands={"Ada": []})
        return ml.ExpertBot().own_limit(game.view(), game.space)

    assert limit(3) < 300 and limit(None) >= 400


def test_thrift_never_gives_up_a_railroad_or_a_group_that_is_within_reach():
    def limit(dice, token=0):
        game = two(dice=dice, tokens={"Ada": token})
        return floor_price(game.view(), game.space) / game.space.price

    assert limit((2, 3)) >= 1.3 and limit((5, 6)) > 1 > limit((5, 6), token=20)


def test_leaves_jail_for_unsold_deeds_and_stays_for_high_rents():
    def leaves(**position):
        return ml.ExpertBot().leave_jail(two(tokens={"Ada": "In Jail"}, **position).view())

    assert leaves() and not leaves(owners={"red": "Ben"}, houses={"red": 4})


def test_gives_a_rival_no_bargain_but_does_not_push_one_who_cannot_pay():
    def limit(cash):
        owners = {31: "Ada", 32: "Ben"}  # The green group is split, so its last deed is no prize.
        game = two(dice=(2, 3), tokens={"Ada": 29}, owners=owners, cash={"Ada": 400, "Ben": cash})
        return ml.ExpertBot().bid_limit(game.view(), game.space) / game.space.price

    assert limit(cash=230) == pytest.approx(0.95) and limit(cash=0) < 0.9
