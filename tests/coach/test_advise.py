from pathlib import Path

import pytest

import monolab as ml
from monolab.coach import advice, advice_steps
from monolab.coach.choices import plans
from monolab.coach.ranking import compared
from monolab.coach.reasons import Reasons
from monolab.coach.threats import sample_heeding, threats
from monolab.coach.trials import OPPONENTS, line, trial
from monolab.games.classic import Bid, Build, Claim, EnterDice, Mortgage, PlayCard, Trade
from tests.coach.games import DECK, NAMES, VARIANTS, decisions, played, two, with_other_secrets

CASES = Path(__file__).parent / "cases"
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
    assert "New York Avenue would complete your orange group." in found.best.reason
    assert "You go without New York Avenue" in declining.reason


def test_bid_for_a_bargain():
    game = two(dice=(1, 2), rounds=3, tokens={"Ada": 36})
    game.play("decline")
    game.play(Bid(5))
    found = ml.advise(game)
    assert found.player.name == "Ada" and found.best.action.kind == "bid"
    assert by_kind(found, "pass").change < -0.1


def test_build_where_an_opponent_is_about_to_land(monkeypatch):
    monkeypatch.setattr(advice, "_TRIALS", 600)
    game = two(
        rounds=1,
        owners={"orange": "Ada"},
        houses={"orange": 2},
        tokens={"Ben": 10},
        cash={"Ada": 400, "Ben": 2200},
    )
    found = ml.advise(game)
    assert isinstance(found.best.action, Build) and not by_kind(found, "roll").too_close
    assert [choice.action.kind for choice in found.choices] == ["build", "roll"]  # One a group.
    assert "The rent there goes from $2" in found.best.reason


def test_stay_in_jail_with_hotels_outside():
    game = two(rounds=1, tokens={"Ada": "In Jail"}, cash={"Ada": 2400, "Ben": 0}, **HOTELS)
    found = ml.advise(game)
    assert (
        found.best.action == game.actions[0]
        and "$55 on average instead of $377" in found.best.reason
    )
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


@pytest.mark.parametrize(("cash", "outlook"), [(700, "unlikely to win"), (30000, "sure to win")])
def test_a_high_rent_is_dodged_even_in_a_game_that_is_all_but_decided(cash, outlook):
    hands, purses = {"Ada": [-1]}, {"Ada": cash, "Ben": 4000}
    found = ml.advise(two(DECK, (2, 4), 1, 4, tokens={0: 10}, hands=hands, cash=purses, **HOTELS))
    assert found.best.action == PlayCard(-1) and not found.too_close
    assert outlook in found.verdict and "0.0 ±" not in str(found)


def test_it_never_prefers_bankruptcy_and_says_which_choices_lead_to_it():
    owners, houses = {"orange": "Ben", "red": "Ben"}, {"orange": 5, "red": 5}
    mine = {"tokens": {0: 10}, "cash": {0: 100}, "hands": {0: [1, -1]}}
    best, *others = ml.advise(two(DECK, (3, 5), owners=owners, houses=houses, **mine)).choices
    assert best.action == PlayCard(-1) and "You stay in the game." in best.reason
    assert all("go bankrupt" in other.reason and "cash" not in other.reason for other in others)


def test_a_deed_that_completes_a_group_is_bought_with_a_loan_on_another_group():
    owners = dict.fromkeys([16, 18, 28, 5], "Ada")
    best = ml.advise(two(dice=(4, 5), owners=owners, tokens={0: 10}, cash={0: 150})).best
    assert (
        best.action in (Mortgage(28), Mortgage(5)) and "would complete your orange" in best.reason
    )


def test_a_swap_is_explained_with_both_of_its_halves():
    owners = {**dict.fromkeys([16, 18, 24], "Ada"), **dict.fromkeys([19, 21, 23], "Ben")}
    game = two(owners=owners, to_roll="Ben")
    game.play(Trade(0, give=(19,), get=(24,)))
    reasons, (reject, accept) = Reasons(game, plans(game)), plans(game)
    for reason in reasons.for_best(accept, reject, False), reasons.against(accept, reject, False):
        assert "your orange group" in reason and "Ben gets the whole red group" in reason


def test_it_thinks_of_a_swap_that_completes_a_group_but_only_once_a_turn():
    owners = {**dict.fromkeys([16, 18, 24], "Ada"), **dict.fromkeys([19, 21, 23], "Ben")}
    game = two(owners=owners)
    (swap,) = (action for action in plans(game) if isinstance(action, Trade) and action.give)
    assert (swap.give, swap.get) == ((24,), (19,))
    game.play(swap)
    game.play("reject")
    assert swap not in plans(game)


def test_an_offer_that_was_refused_is_not_advised_again():
    game = two(owners={1: "Ada", 3: "Ben"}, tokens={"Ada": 5, "Ben": 5})
    (offer,) = (action for action in plans(game) if isinstance(action, Trade))
    for action in offer, "reject", EnterDice(2, 3), EnterDice(2, 3):
        game.play(action)
    assert game.to_act == 0 and offer in game.legal() and offer not in plans(game)


def test_a_ruined_player_first_tries_to_sell_the_deed_that_another_needs():
    owners = {"orange": 2, "light blue": 0, 21: 0, 23: 1, 24: 1}
    position = {"owners": owners, "houses": {"orange": 5}, "tokens": {0: 10}, "cash": {0: 500}}
    game = ml.Game(NAMES[:3], position=position)
    game.play(EnterDice(3, 5))
    offer, bankruptcy = plans(game)
    assert offer == Trade(1, give=(21,), get_cash=950 - 500 - 160)
    game.play(offer)
    game.play("reject")
    assert list(plans(game)) == [bankruptcy]


def test_no_building_is_sold_for_a_debt_that_loans_would_cover():
    owners = {"orange": "Ben", "brown": "Ada", "railroad": "Ada"}
    houses, cash = {"orange": 3, "brown": 5}, {"Ada": 300}
    game = two(dice=(3, 5), owners=owners, houses=houses, cash=cash, tokens={"Ada": 10})
    assert [choice.action.kind for choice in ml.advise(game).choices] == ["mortgage"] * 2


def why(game, best, rival):
    reasons = Reasons(game, plans(game))
    return reasons.for_best(best, rival, False), reasons.against(rival, best, False)


def test_a_card_played_on_the_way_past_go_is_used_up_and_not_missed():
    game = two(DECK, (4, 6), tokens={"Ada": 33}, owners={"brown": "Ada"}, hands={"Ada": [-2]})
    keeping, playing = why(game, game.actions[0], PlayCard(-2))
    assert "You keep a Strategy Card" in keeping and "You use up a Strategy Card" in playing


def test_a_rent_that_is_dodged_is_not_set_against_a_salary_that_is_put_off():
    owners, houses = {"brown": "Ben", "dark blue": "Ada"}, {"brown": 5}
    game = two(DECK, (2, 4), tokens={"Ada": 35}, owners=owners, houses=houses, hands={0: [-2]})
    assert "You avoid paying $250." in why(game, PlayCard(-2), game.actions[0])[0]


@pytest.mark.parametrize(
    ("card", "said"),
    [(-2, "pay $950 either way"), (-1, "it is worth paying $950"), (1, "and pay $950. Why")],
)
def test_a_rent_is_worth_paying_only_if_the_other_choice_is_cheaper(card, said):
    game = two(DECK, (3, 5), tokens={"Ada": 10}, hands={"Ada": [card]}, **HOTELS)
    assert said in why(game, game.actions[0], PlayCard(card))[0]


def test_selling_a_card_is_explained_by_the_rent_that_it_would_dodge():
    game = two(DECK, (3, 5), tokens={"Ada": 10}, hands={"Ada": [2], "Ben": [-1]}, **HOTELS)
    game.play(Trade("Ben", give_cash=300, get_cards=(-1,)))
    rejecting, accepting = why(game, *plans(game))
    assert "Ada cannot use your card to dodge $950" in rejecting and "$300" not in rejecting
    assert "You would get $300" in accepting and "dodge $950" in accepting


def test_giving_up_a_rivals_last_deed_is_never_advised_in_silence():
    game = two(dice=(3, 5), tokens={0: 10}, owners={16: 1, 19: 1}, cash={0: 226, 1: 12})
    buy, decline = plans(game)
    reason = why(game, decline, buy)[0]
    assert "over $12 without raising cash" in reason and "Ben gets the whole orange group" in reason
    game.play(decline)
    game.play(Bid(10))
    bid, leave, *_ = plans(game)
    assert "Ben gets the whole orange group" in why(game, leave, bid)[0]


def test_a_threat_is_named_and_weighed_by_bayes_rule():
    hands = {"Ada": [-1], "Ben": [2]}
    game = two(ml.Rules(extension="restore"), (3, 5), tokens={"Ada": 10}, hands=hands, **HOTELS)
    game.play(Claim(1, 1))
    deck, bluffing = game.rules.deck, (1 / 20 + 1 / 3 + 1) / 3
    prior = deck.cards[1] / (deck.size - 1)
    (threat,) = heard = threats(game.view())
    assert threat.chance == pytest.approx(prior / (prior + (1 - prior) * bluffing))
    samples = [sample_heeding(game.view(), heard, seed) for seed in range(1500)]
    held = sum(sample.position.hands[1] == (1,) for sample in samples) / len(samples)
    assert held == pytest.approx(threat.chance, abs=0.04) and held > prior + 0.1
    card, no_card = PlayCard(-1), game.actions[0]
    for reason in why(game, card, no_card)[0], why(game, no_card, card)[1]:
        assert "Ben" in reason and "+1" in reason and f"{threat.chance:.0%}" in reason


def test_a_blunder_is_not_called_close_because_some_bot_would_undo_it():
    game = two(dice=(3, 4), rounds=1, tokens={"Ada": 32})
    game.play("decline")
    game.play(Bid(450))
    found = ml.advise(game)
    assert found.best.action.kind == "pass" and not found.too_close
    assert "ends this round" in found.verdict


def test_the_last_round_has_no_talk_of_rents_that_will_never_be_paid():
    building = two(rounds=1, owners={"orange": "Ada"}, tokens={"Ben": 20})
    for game in building, two(dice=(1, 3), rounds=1, tokens={"Ada": 35}):
        said = str(ml.advise(game))
        assert "100 rolls" not in said and "each visit" not in said


def test_every_step_gives_advice_however_many_choices_there_are():
    game = two(rounds=2, owners=dict.fromkeys(["orange", "red", "yellow", "green"], "Ada"))
    assert len(plans(game)) > 12 and all(len(step.choices) == 5 for step in advice_steps(game))


def test_an_auction_has_one_bid_and_promises_no_deed():
    game = two(dice=(1, 3), rounds=12, owners={37: "Ben"}, tokens={"Ada": 35})
    game.play("decline")
    bid, passing = ml.advise(game).choices
    assert bid.action.kind == "bid" and "You can still win Boardwalk." in bid.reason
    assert "You cannot win Boardwalk." in passing.reason


def test_in_debt_a_loan_is_no_gain_and_the_rest_of_the_debt_is_named():
    owners = {"orange": "Ben", "light blue": "Ada", 39: "Ada"}
    houses, cash = {"orange": 3, "light blue": 2}, {"Ada": 300}
    game = two(dice=(3, 5), owners=owners, houses=houses, cash=cash, tokens={"Ada": 10})
    found = ml.advise(game)
    assert [choice.action.kind for choice in found.choices] == ["mortgage", "sell"]
    assert "This raises $200, and you then need $50 more." in found.best.reason
    assert "only half" in found.choices[1].reason and "in cash" not in str(found)


def test_in_jail_the_advice_is_explained_against_paying_and_not_against_building():
    owners, houses = {"orange": "Ben", "green": "Ada"}, {"orange": 5, "green": 4}
    game = two(rounds=2, tokens={"Ada": "In Jail"}, cash={0: 210}, owners=owners, houses=houses)
    best = ml.advise(game).best
    assert best.action.kind == "roll" and "and not “Pay $50 to leave jail”" in best.reason


def test_where_the_opponents_disagree_the_advice_is_plain_and_says_why():
    found = ml.advise(two(dice=(1, 3), rounds=1, tokens={"Ada": 35}))
    assert found.best.action.kind == "buy" and "only against some opponents" in found.verdict


def test_choices_that_come_to_the_same_are_too_close_to_call():
    found = ml.advise(two(dice=(1, 2), rounds=9))
    assert found.too_close and found.verdict.startswith("Buy Baltic Avenue for $60. It is a close")
    assert found.verdict in str(found) and "<table" in found._repr_html_()
    assert "too close to call" in str(found) and "+" not in str(found)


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


def test_one_bot_that_overpays_does_not_send_boardwalk_to_auction():
    found = ml.advise(ml.load_game(CASES / "boardwalk.json"))
    assert [choice.action.kind for choice in found.choices] == ["buy", "decline"]
    assert "would complete your dark blue group" in found.best.reason


def test_a_cheap_deed_late_in_a_game_makes_no_great_difference():
    keep, play = ml.advise(ml.load_game(CASES / "baltic.json")).choices
    assert keep.action.kind == "pass" and abs(play.change) < 0.1 and play.chance > 0.6


def test_cash_is_raised_only_for_a_purpose():
    def choices(cash):
        game = two(dice=(1, 2), tokens={"Ada": 28}, cash={"Ada": cash}, owners={5: 0, 15: 0})
        return {action.kind: plan[-1].kind for action, plan in plans(game).items()}

    assert choices(1176) == {"buy": "buy", "decline": "decline"}
    assert choices(150) == {"decline": "decline", "mortgage": "buy"}


def test_the_margin_reaches_the_opponent_who_disagrees():
    change, margin, _ = compared([0.8, 0.5, 0.5, 0.5] * 500, [0.5] * 2000)
    assert change == pytest.approx(0.075) and margin > change
    change, margin, _ = compared([0.9, 0.6, 0.6, 0.6] * 500, [0.5] * 2000)
    assert change - margin == pytest.approx(0.1, abs=0.015)


def test_a_reason_gives_what_differs_and_only_what_favours_the_advice():
    game = two(DECK, (4, 5), tokens={0: 10}, hands={"Ada": [1]}, **HOTELS)
    reasons, (card, no_card) = Reasons(game, plans(game)), (PlayCard(1), game.actions[0])
    assert "You avoid paying $1,000" in reasons.for_best(card, no_card, False)
    assert "You pay $1,000 more" in reasons.against(no_card, card, False)
    assert "You keep a Strategy Card" in reasons.for_best(no_card, card, False)
    assert "$1,000 more" not in reasons.for_best(no_card, card, False)


@pytest.mark.parametrize("rules", VARIANTS, ids=repr)
def test_every_choice_can_be_tried_and_has_a_reason_that_uses_no_secret(rules):
    def told(game):
        reasons, (plain, *others) = Reasons(game, found := plans(game)), found
        texts = [reasons.against(other, plain, True) for other in others]
        return texts + [reasons.for_best(other, plain, False) for other in others]

    seen = set()
    for number, game in enumerate(decisions(rules, seed=3)):
        if game.question not in seen or number % 29 == 0:
            seen.add(game.question)
            assert told(game) == told(with_other_secrets(game, number, game.to_act))
            for plan in plans(game).values():
                opponent = OPPONENTS[number % 4]
                found = trial(game.view().sample(1), line(game, plan, opponent), opponent)
                assert 0 <= found.chance <= 1
    assert len(seen) > 3
