from dataclasses import replace
from itertools import islice

import numpy as np
import pytest

import monolab as ml
from monolab.coach.estimate.estates import estates
from monolab.coach.estimate.features import MEANINGS, Features
from monolab.coach.estimate.forecast import forecast
from monolab.coach.estimate.public_state import PublicState
from monolab.games.classic import PlayCard
from tests.coach import fit, measure
from tests.coach.games import DECK, NAMES, VARIANTS, decisions, played, two, with_other_secrets
from tests.coach.selfplay import class_preset


def ada(game):
    return ml.evaluate(game)["Ada"]


@pytest.mark.parametrize("rules", VARIANTS, ids=repr)
def test_gives_chances_at_every_decision_and_uses_no_secret(rules):
    for number, game in enumerate(islice(decisions(rules, seed=2), 250)):
        before = game.position.copy()
        chances = ml.evaluate(game).chances
        assert sum(chances) == pytest.approx(1) and min(chances) >= 0
        assert all(game.playing[seat] or not chances[seat] for seat in range(3))
        assert ml.evaluate(with_other_secrets(game, number)).chances == chances
        assert game.position == before


@pytest.mark.parametrize("count", range(2, 9))
def test_a_new_game_is_about_even(count):
    chances = ml.evaluate(ml.Game(NAMES[:count], seed=1)).chances
    assert chances == pytest.approx([1 / count] * count, abs=0.01)


def test_a_finished_game_is_certain():
    game = played([ml.Bot(), ml.Bot()], rounds=3, deal=3)
    assert ml.evaluate(game)[game.winners[0]] == 1
    assert "over" in str(ml.evaluate(game)) and "wins" in str(ml.evaluate(game).explain())


@pytest.mark.parametrize("rules", [ml.Rules(), DECK], ids=repr)
def test_more_is_better(rules):
    orange = {"orange": "Ada"}
    ladder = [
        two(rules, cash={"Ada": 1000}),
        two(rules),
        two(rules, owners={16: "Ada"}),
        two(rules, owners=orange, mortgaged=["orange"]),
        two(rules, owners=orange),
        two(rules, owners=orange, houses={"orange": 3}),
    ]
    chances = [*map(ada, ladder)]
    assert chances == sorted(chances)


def test_a_lead_counts_for_more_as_the_rounds_run_out():
    chances = [ada(two(rounds=rounds, cash={"Ada": 1800})) for rounds in (40, 10, 3, 1)]
    assert chances == sorted(chances) and chances[-1] > 0.95


def test_the_risk_of_ruin_is_that_of_the_next_roll():
    game = two(owners={"orange": "Ben"}, houses={"orange": 5}, tokens={"Ada": 10}, cash={"Ada": 9})
    assert forecast(PublicState.seen_in(game)).outlooks[0].ruin == pytest.approx(
        14 / 36 + 1 / 36 * 1 / 16  # A 6, 8 or 9; or a 12, and then back three from Chance.
    )


def test_thrown_dice_count_before_the_token_moves_and_a_card_softens_them():
    def facing_a_hotel(hand):
        hotels = {"owners": {"orange": "Ben"}, "houses": {"orange": 5}}
        return two(DECK, (2, 4), tokens={"Ada": 10}, hands={"Ada": hand}, **hotels)

    game = facing_a_hotel([-1])
    undecided, unaided = ada(game), ada(facing_a_hotel([]))
    game.play(PlayCard(-1))
    assert unaided < undecided and unaided < ada(game)


def test_estates_agree_with_the_game():
    for game in islice(decisions(ml.Rules(), seed=5, rounds=30), 0, None, 10):
        state = PublicState.seen_in(game)
        found = estates(state.traffic, state.owners, state.houses, state.mortgaged)
        assert found.rents == {deed: rent for deed, rent in enumerate(game.rents) if rent}
        for seat, estate in found.by_seat.items():
            assert game.cash[seat] + estate.worth == game.worth(seat)
            assert game.cash[seat] + estate.spare + estate.last_resort == game.can_raise(seat)


def test_says_when_it_is_outside_what_it_was_fitted_on():
    assert not ml.evaluate(two(DECK)).caveats
    for game, words in [
        (two(ml.Rules("teaching")), "Teaching board"),
        (two(ml.Rules(auctions=False)), "house rules"),
        (two(ml.Rules(dice=(4, 4))), "dice"),
        (two(cash={"Ada": 50_000}), "so much cash"),
    ]:
        assert words in ml.evaluate(game).caveats[0] and words in str(ml.evaluate(game))


def test_a_board_with_nothing_to_buy_and_no_money(tmp_path):
    spaces = '{name = "Go", kind = "go"}' + "".join(
        f', {{name = "Field {n}", kind = "free"}}' for n in range(7)
    )
    path = tmp_path / "bare.toml"
    path.write_text(f'name = "Bare"\nsalary = 0\nspaces = [{spaces}]', encoding="utf-8")
    game = played([ml.ExpertBot(), ml.Bot()], ml.Rules(ml.load_board(path)), rounds=2)
    assert ml.review(game).start["Ada"] == pytest.approx(0.5)


def test_shows_its_working_and_keeps_names_as_text():
    found = ml.evaluate(ml.Game(["<b>", "Ben"], seed=1, deal=5))
    assert tuple(MEANINGS) == Features._fields
    assert MEANINGS["worth"] in str(found.explain()) and found[1] == found[" ben"]
    assert "<b>" not in found._repr_html_() + found.explain()._repr_html_()
    with pytest.raises(ml.UnknownNameError, match="Did you mean 'Ben'"):
        found["Bem"]


@pytest.mark.parametrize("call", [ml.evaluate, ml.advise, ml.review])
def test_refuses_what_is_not_a_classic_game(call):
    with pytest.raises(ml.BadValueError, match="win_chances"):
        call(ml.RevisedGame(["Ada", "Ben"]))
    with pytest.raises(ml.BadValueError, match="needs a game"):
        call("game.json")


def test_the_weights_suit_the_games_of_today():
    chances, worths, won = measure.glimpses(150, 3, ml.Rules(), class_preset(), 4, first_seed=1)
    assert measure.brier(chances, won) < measure.net_worth_brier(worths, won)


def test_the_fit_recovers_known_weights_and_repeats():
    dice, truth = np.random.default_rng(1), np.array([1.0, -2.0])
    measures = dice.normal(size=(4000, 3, 2))
    winners = (measures @ truth + dice.gumbel(size=(4000, 3))).argmax(axis=1)
    assert fit.logit(zip(measures, np.eye(3)[winners], strict=True)) == pytest.approx(
        truth, abs=0.1
    )
    for new_game in (fit.usual_game, fit.eager_game):
        first = list(fit.examples(new_game, False, 2, fit.FIRST_SEED))
        assert first and first == list(fit.examples(new_game, False, 2, fit.FIRST_SEED))


def test_dice_in_a_boards_file_are_named_as_dice_and_not_as_another_board():
    board = replace(ml.Rules().board, dice=(4, 8))
    (caveat,) = ml.evaluate(ml.Game(["Ada", "Ben"], ml.Rules(board))).caveats
    assert "these dice" in caveat and "board" not in caveat
