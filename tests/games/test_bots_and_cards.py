"""Bots that buy and sell Strategy Cards, threaten, bluff and pay."""

from collections import Counter
from fractions import Fraction

import pytest

import monolab as ml
from monolab.games import game_from_json
from monolab.games.bots import run_bots
from monolab.games.classic import Claim, EnterDice, Offer, Pass, PlayCard, Trade
from monolab.games.classic.bots.card_trades import card_worth, chance_held
from monolab.games.classic.bots.hearsay import Hearsay, believed
from monolab.games.classic.bots.valuation import judge
from monolab.widgets.play.seating import Seating

NAMES = ["Ada", "Ben", "Cy"]
ADA, BEN, CY = range(3)
DECK, RESTORE = ml.Rules(strategy_deck=True), ml.Rules(extension="restore")


def start(rules, hands, seed=1, at=10, **position):
    """Ben has hotels on orange."""
    position = {"owners": {"orange": "Ben"}, "houses": {"orange": 5}} | position
    position |= {"tokens": {"Ada": at}, "hands": dict(enumerate(hands))}
    return ml.Game(NAMES, rules, seed, position=position)


def heading_for_a_hotel(*arguments, **position):
    """Ada's roll ends on Tennessee Avenue, which −1 and +2 dodge."""
    game = start(*arguments, **position)
    game.play(EnterDice(3, 5))
    return game


def choice(game):
    return ml.StrongBot().choose(game.view())


def test_the_quick_worth_of_a_card_is_near_the_exact_one():
    best = ml.best_strategy(rents={"orange": "hotel"}, rent_only=True, first_rolls=12)
    game = ml.Game(
        NAMES[:2], DECK, rounds=12, position={"owners": {"orange": 1}, "houses": {"orange": 5}}
    )
    for card in (1, -1, 2, -2):
        quick = card_worth(judge(game.view()), ADA, card, held=0)
        assert quick == pytest.approx(best.worth(card), rel=0.3)


def test_the_chance_of_a_card_counts_those_not_seen():
    view = start(DECK, [[1, 1], [2, 2], [1]]).view("Ada")
    assert chance_held(view, BEN, 1) == pytest.approx(1 - Fraction(30 * 29, 46 * 45))
    assert chance_held(view, CY, -2) == pytest.approx(6 / 46)


def test_a_card_that_dodges_a_hotel_is_bought_but_not_from_its_owner():
    game = heading_for_a_hotel(DECK, [[1], [-1], [-1]])
    trade = choice(game)
    assert (trade.to, trade.get_cards) == (CY, (-1,)) and 300 < trade.give_cash < 950
    run_bots(game, [ml.StrongBot] * 3, steps=3)
    assert game.positions[ADA] == 17
    for bot in (ml.Bot(), ml.StrongBot(), ml.ExpertBot()):
        game = heading_for_a_hotel(DECK, [[1], [-1], [-1]])
        game.play(Trade(BEN, give_cash=900, get_cards=[-1]))
        assert bot.choose(game.view()).kind == "reject"


def test_a_spare_card_is_sold_to_a_player_who_needs_it():
    game = start(DECK, [[1, 1, 1, -1, -1], [1], []])
    trade = ml.StrongBot().offer_card(game.view())
    assert (trade.to, trade.give_cards) == (CY, (1,))
    game.play(trade)
    assert choice(game).kind == "accept"


def test_threats_are_true_when_they_can_be_and_a_third_of_the_rest_are_bluffs():
    def claims(hand, seed, bot=ml.StrongBot):
        game = heading_for_a_hotel(RESTORE, [[-1], hand, []], seed)
        run_bots(game, [None, bot, ml.StrongBot])
        run_bots(game, [None, bot, ml.StrongBot])
        return game.history[1:]

    assert all(claims([1], seed) == [Claim(BEN, 1)] for seed in range(5))
    assert 25 < sum(claims([2], seed) == [Claim(BEN, 1)] for seed in range(120)) < 55
    assert claims([1], 1, ml.StrongBot(talks=False)) == []


def test_a_person_hears_the_threat_before_choosing_and_one_undo_takes_both_back():
    table = Seating(start(RESTORE, [[-1], [1], []]), {"Ben": ml.StrongBot()})
    table.send(EnterDice(3, 5))
    assert table.game.history[-1] == Claim(BEN, 1) and table.game.to_act == ADA
    table.undo()
    assert not table.game.history


def test_belief_follows_bayes_rule_and_the_record():
    bluffing = (Fraction(1, 20) + Fraction(1, 3) + 1) / 3
    assert believed(0.25, []) == pytest.approx(1 / (1 + 3 * bluffing))
    assert believed(0.25, [False] * 20) == pytest.approx(0.25, abs=0.001)
    assert believed(0.25, [True] * 20) == pytest.approx(1 / (1 + 3 / 20), abs=0.001)


def test_a_threat_that_is_believed_saves_the_card():
    game = heading_for_a_hotel(RESTORE, [[-1], [2, 2], []])
    assert choice(game) == PlayCard(-1)
    game.play(Claim(BEN, 1))
    assert choice(game) == Pass()


@pytest.mark.parametrize(("answer", "record"), [(PlayCard(1), [True]), (Pass(), [False])])
def test_a_threat_that_is_called_goes_on_the_record(answer, record):
    game = heading_for_a_hotel(RESTORE, [[-1], [1], []], houses={"orange": 1}, at=11)
    for action in (Claim(BEN, 1), PlayCard(-1), answer, EnterDice(4, 6)):
        game.play(action)
    assert Hearsay.of(game_from_json(game.to_json()).view(CY)).threats[BEN] == record


@pytest.mark.parametrize(("amount", "answer"), [(10, PlayCard(1)), (600, Pass())])
def test_it_holds_back_only_for_enough(amount, answer):
    game = heading_for_a_hotel(RESTORE, [[-1], [], [1, 1]])
    game.play(Offer(ADA, CY, amount))
    game.play(PlayCard(-1))
    assert choice(game) == answer


def test_it_pays_a_bystander_who_threatens_once():
    game = heading_for_a_hotel(RESTORE, [[-1], [], [1, 1]])
    assert choice(game) == PlayCard(-1)
    game.play(Claim(CY, 1))
    run_bots(game, [ml.StrongBot] * 3, steps=3)
    paid, *rest = game.history[2:]
    assert (paid.kind, paid.to, rest) == ("offer", CY, [PlayCard(-1), Pass()])


@pytest.mark.parametrize("extension", ["restore", "wild"])
@pytest.mark.parametrize("deck", [True, ml.StrategyDeck({3: 9, -3: 9, 5: 4}, dealt=2)])
def test_talk_and_sales_use_only_the_view(extension, deck):
    rules, bot = ml.Rules(strategy_deck=deck, extension=extension), ml.StrongBot()
    owners = {"orange": "Ben", "red": "Cy", "light blue": "Ada"}
    position = {"owners": owners, "houses": dict.fromkeys(owners, 3)}
    game = ml.Game(NAMES, rules, 2, rounds=30, position=position)
    while not game.over:
        if game.question in ("card", "counter", "trade"):
            twin = game.view().sample(game.turn)
            in_place = bot.choose(game.uncut_view())
            assert in_place == bot.choose(game.view()) == bot.choose(twin.uncut_view())
        run_bots(game, [bot] * 3, steps=1)
    assert Counter(action.kind for action in game.history)["claim"]


def test_it_buys_no_card_that_a_believed_threat_would_stop_it_playing():
    game = heading_for_a_hotel(RESTORE, [[1], [], [-1]])
    assert choice(game).kind == "trade"
    game = heading_for_a_hotel(RESTORE, [[1], [1, 1], [-1]])
    game.play(Claim(BEN, 1))
    assert choice(game).kind != "trade" or choice(game).get_cards != (-1,)


def test_facing_ruin_it_tries_its_card_whatever_the_threat():
    game = heading_for_a_hotel(RESTORE, [[-1], [2, 2], []], cash={"Ada": 0})
    game.play(Claim(BEN, 1))
    assert choice(game) == PlayCard(-1)


@pytest.mark.parametrize(("amount", "answer"), [(400, PlayCard(1)), (950, Pass())])
def test_an_owner_holds_back_for_no_more_than_the_rent(amount, answer):
    game = heading_for_a_hotel(RESTORE, [[-1], [1], []])
    game.play(Offer(ADA, BEN, amount))
    game.play(PlayCard(-1))
    assert choice(game) == answer


@pytest.mark.parametrize("seed", [5, 20, 25])
def test_having_paid_to_protect_a_card_it_plays_it_and_is_not_answered(seed):
    """In these games a deed is at stake, whose worth moves with the cash that is paid."""
    hands = {"Ada": [1, -1, 1, 2], "Ben": [1], "Cy": [-1, 2, -1]}
    built = {"owners": {"orange": "Ben", "red": "Ada"}, "houses": {"orange": 3, "red": 3}}
    game = ml.Game(NAMES, RESTORE, seed, rounds=12, position=built | {"hands": hands})
    run_bots(game, [ml.StrongBot] * 3)
    news = [entry for entry in game.view(ADA).log if entry[0] != "claimed"]
    paid = [n for n, entry in enumerate(news) if entry[0] == "offer"]
    assert paid
    for n in paid:
        _, payer, payee, *_ = news[n]
        assert news[n + 1][:2] == ("played", payer) and news[n + 2][:2] != ("countered", payee)
