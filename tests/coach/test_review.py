from fractions import Fraction
from pathlib import Path

import pytest

import monolab as ml
from monolab.coach import review_steps
from monolab.games.bots import run_bots
from monolab.games.classic import Build, EnterDice, Trade
from monolab.games.loading import game_from_json
from tests.coach.games import DECK, VARIANTS, decisions, played, two

HOTELS = {"owners": {"orange": "Ben"}, "houses": {"orange": 5}}


@pytest.mark.parametrize("rules", VARIANTS, ids=repr)
def test_the_parts_add_up(rules):
    *_, game = decisions(rules, seed=4, rounds=5)
    found = ml.review(game)
    for name in game.players:
        assert found.start[name] + found.luck[name] + found.rest[name] == pytest.approx(
            found.end[name]
        )
    assert sum(found.luck.values()) == pytest.approx(0)
    assert found.end[game.winners[0]] == 1 / len(game.winners)
    for moment in found.moments[::9]:
        assert ml.evaluate(found.game_at(moment.played)).chances == moment.chances


def test_a_game_cut_short_is_judged_by_what_the_players_knew():
    game = ml.Game(["Ada", "Ben"], DECK, seed=5, rounds=12, deal=4)
    run_bots(game, [ml.StrongBot, ml.RandomBot], until_turn=5)
    before = ml.review(game)
    game.play("end_early")
    told = ml.evaluate(game)
    assert "already the last round" in game.why_not("end_early")
    game.play("roll")
    run_bots(game, [ml.RandomBot] * 2)
    found = ml.review(game_from_json(game.to_json()))
    assert found.moments[: len(before.moments)] == before.moments
    assert set(before.costliest(99)) <= set(found.costliest(99))
    assert max(each.played for each in found.costliest(99)) < before.moments[-1].played
    assert (game.round, found.game_at(before.moments[-1].played).rounds) == (3, 12)
    assert found.early_end["Ada"] == told["Ada"] - before.end["Ada"] != 0
    parts = found.start, found.luck, found.early_end, found.rest
    assert sum(part["Ada"] for part in parts) == pytest.approx(found.end["Ada"])
    assert "Early end" in repr(found) and "Early end" not in repr(before)


@pytest.mark.parametrize("rules", [ml.Rules("teaching"), ml.Rules("teaching", strategy_deck=True)])
def test_luck_averages_exactly_zero_over_all_throws(rules):
    games = [two(rules, (a, b), owners={"orange": "Ben"}) for a in (1, 2) for b in (1, 2)]
    lucks = [ml.review(game).luck["Ada"] for game in games]
    assert sum(lucks) == pytest.approx(0) and max(lucks) > 0.001


def test_a_draw_has_luck_and_it_averages_zero():
    lucks = {}
    for seed in range(150):
        game = two(DECK, (3, 4), seed, hands={"Ada": [1]})
        game.play("pass")
        number = "jail" if game.jail_cards[0] else game.position.decks["chance"][-1]
        if number not in lucks:
            lucks[number] = ml.review(game).moments[-1].luck[0]
    assert len(lucks) == 16 and sum(lucks.values()) == pytest.approx(0)


def test_names_the_luckiest_roll_and_sets_rent_beside_its_mean():
    game = two(dice=(4, 5), tokens={"Ada": 10}, cash={"Ada": 4000}, **HOTELS)
    found = ml.review(game)
    [lucky] = found.luckiest()
    assert lucky.player.name == "Ben" and "pays Ben $1,000" in lucky.text
    back_three = Fraction(1, 36) * Fraction(1, 16)
    mean = Fraction(10, 36) * 950 + (Fraction(4, 36) + back_three) * 1000
    assert found.rent_paid["Ada"] == 1000 and found.rent_expected["Ada"] == pytest.approx(mean)


def test_a_bankrupt_has_paid_only_what_they_had():
    game = ml.load_game(Path(__file__).parent / "cases" / "debt.json")
    for action in (Build(1), EnterDice(3, 5), "pass", "go_bankrupt"):
        game.play(action)
    assert ml.review(game).rent_paid["Ada"] == 125


def test_rent_is_counted_once_when_it_must_be_raised_and_cards_can_dodge_it():
    owners = {"orange": "Ben", "railroad": "Ada", "green": "Ada", "dark blue": "Ada"}
    start = {"tokens": {"Ada": 10}, "owners": owners, "houses": {"orange": 5}, "cash": {0: 0}}
    game = two(dice=(4, 5), **start)
    run_bots(game, [ml.Bot(), None])
    assert ml.review(game).rent_paid["Ada"] == 1000
    dodged = two(DECK, (4, 5), hands={"Ada": [1]}, **start)
    run_bots(dodged, [ml.Bot(), None])
    found = ml.review(dodged)
    assert found.rent_paid["Ada"] == 0
    assert found.rent_expected["Ada"] == pytest.approx(ml.review(game).rent_expected["Ada"])


def test_names_a_blunder_which_is_no_luck_and_can_be_taken_again():
    game = two(rounds=10, owners={"dark blue": "Ada"})
    game.play(Trade("Ben", give=["Boardwalk", "Park Place"], get_cash=1))
    game.play("accept")
    found = ml.review(game)
    [worst] = found.costliest()
    assert worst.player.name == "Ada" and worst.change < -0.5 and found.luck["Ada"] == 0
    assert not found.game_at(worst.played).history


def test_an_unplayed_card_stays_secret_until_the_end():
    game = two(DECK, (4, 5), rounds=1, tokens={0: 10}, hands={0: [1]}, cash={0: 4000}, **HOTELS)
    game.play("pass")
    assert "+1" not in str(ml.review(game).costliest())
    run_bots(game, [ml.Bot(), ml.Bot()])
    assert "Play +1" in ml.review(game).costliest()[0].text


@pytest.mark.native("vl-convert")
def test_steps_a_save_and_a_notebook_all_show_the_same_review():
    game = played([ml.Bot(), ml.RandomBot()], rounds=5, deal=5)
    steps = list(review_steps(game))
    assert len(steps) > 2 and steps[-1].progress == 1
    assert str(steps[-1]) == str(ml.review(game_from_json(game.to_json())))
    assert "<img" in steps[-1]._repr_html_() and "Luckiest rolls" in steps[-1]._repr_html_()


def test_a_game_that_has_hardly_begun():
    game = two()
    assert "None yet" in ml.review(game)._repr_html_()
    game.play(EnterDice(4, 6))
    assert len(ml.review(game).moments) == 2
