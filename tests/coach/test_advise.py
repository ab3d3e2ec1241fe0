import re

import pytest

import monolab as ml
from monolab.coach import advice, advice_steps
from monolab.coach.reasons import reason
from monolab.games.classic import Bid, Build, PlayCard, Trade
from tests.coach.games import DECK, VARIANTS, decisions, played, two, with_other_secrets

HOTELS = {"owners": {"orange": "Ben"}, "houses": {"orange": 5}}


@pytest.fixture(autouse=True)
def few_trials(monkeypatch):
    monkeypatch.setattr(advice, "_TRIALS", 160)


def by_kind(found, kind):
    return next(choice for choice in found.choices if choice.action.kind == kind)


def test_buy_the_last_of_a_group_where_there_is_no_second_chance():
    rules = ml.Rules(auctions=False)
    game = two(rules, (1, 3), owners={16: "Ada", 18: "Ada"}, tokens={"Ada": 15, "Ben": 14})
    found = ml.advise(game)
    declining = by_kind(found, "decline")
    assert declining.change < -0.05 and not declining.too_close
    # A 5 from Virginia Avenue, or an 8 and then back three from Chance: 4/36 + 5/36 × 1/16.
    assert "whole orange group" in by_kind(found, "buy").reason
    assert "Ben's next roll ends there with chance 23/192 (12.0%)" in by_kind(found, "buy").reason


def test_bid_for_a_bargain():
    game = two(dice=(1, 2), rounds=3, tokens={"Ada": 36})
    game.play("decline")
    game.play(Bid(5))
    found = ml.advise(game)
    assert found.player.name == "Ada" and found.best.action.kind == "bid"
    assert by_kind(found, "pass").change < -0.1


def test_build_where_an_opponent_is_about_to_land():
    game = two(
        rounds=1,
        owners={"orange": "Ada"},
        houses={"orange": 2},
        tokens={"Ben": 10},
        cash={"Ada": 400, "Ben": 2200},
    )
    found = ml.advise(game)
    assert isinstance(found.best.action, Build) and not by_kind(found, "roll").too_close
    assert {choice.action for choice in found.choices} == set(game.actions)
    assert "from $200 to $550" in next(c for c in found.choices if c.action == Build(16)).reason


def test_stay_in_jail_with_hotels_outside():
    game = two(rounds=1, tokens={"Ada": "In Jail"}, cash={"Ada": 2400, "Ben": 0}, **HOTELS)
    found = ml.advise(game)
    assert found.verdict == str(game.actions[0]) and "1/6" in found.best.reason
    assert by_kind(found, "pay_fine").change < -0.15


@pytest.mark.parametrize(("price", "answer"), [(10, "reject"), (1400, "accept")])
def test_a_trade_is_judged_by_its_price(price, answer):
    game = two(rounds=5, owners={"Boardwalk": "Ben"})
    game.play(Trade("Ben", get=["Boardwalk"], give_cash=price))
    assert ml.advise(game).best.action.kind == answer


def test_play_the_card_that_dodges_a_hotel_and_keep_the_one_that_hits_it():
    def best(dice):
        hands = {"Ada": [1]}
        game = two(DECK, dice, 1, 3, tokens={0: 10}, hands=hands, cash={0: 3500}, **HOTELS)
        return ml.advise(game).best.action

    assert best((4, 5)) == PlayCard(1) and best((2, 3)).kind == "pass"


def test_choices_that_come_to_the_same_are_too_close_to_call():
    found = ml.advise(two(dice=(1, 2), rounds=1, cash={"Ada": 9000}))
    assert found.too_close and found.verdict.startswith("Too close to call")
    assert found.verdict in str(found) and "<table" in found._repr_html_()


def test_no_hidden_hand_or_future_roll_changes_the_advice():
    rules = ml.Rules(extension="restore")
    games = [
        two(rules, (2, 5), seed, 2, tokens={"Ada": 10}, hands={0: [1, -2], 1: [card]}, **HOTELS)
        for seed, card in ((1, -1), (2, 2))
    ]
    first, second = map(ml.advise, games)
    assert first.choices == second.choices


def test_steps_report_progress_and_leave_the_game_alone():
    game = two(dice=(1, 2), rounds=2)
    before, steps = game.to_json(), advice_steps(game)
    shares = [step.progress for step in steps]
    assert shares == sorted(shares) and len(shares) > 2 and shares[-1] == 1
    assert game.to_json() == before
    with pytest.raises(ml.BadValueError, match="nothing left to decide"):
        ml.advise(played([ml.Bot(), ml.Bot()], rounds=1))


@pytest.mark.parametrize("rules", VARIANTS, ids=repr)
def test_every_choice_has_a_one_sentence_reason_that_uses_no_secret(rules):
    seen = set()
    for number, game in enumerate(decisions(rules, seed=3)):
        for action in game.legal():
            if (game.question, action.kind) not in seen or number % 29 == 0:
                seen.add((game.question, action.kind))
                text = reason(game, action)
                assert text.endswith(".") and not re.search(r"(?<!St)\. [A-Z]", text)
                assert text == reason(with_other_secrets(game, number, game.to_act), action)
    assert len(seen) > 8
