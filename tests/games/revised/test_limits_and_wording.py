"""A game with a round limit and steady prices, and the working of a charge."""

from dataclasses import replace
from importlib import resources

import pytest

import monolab as ml
from monolab.games import game_from_json, run_bots
from monolab.games.revised import SensibleBot, load_settings
from monolab.games.revised.settings import Effect
from tests.games.revised.positions import RULES, give, new_game, roll


@pytest.fixture
def steady(tmp_path):
    text = (resources.files("monolab.games.revised") / "settings.toml").read_text("utf-8")
    (tmp_path / "steady.toml").write_text(
        text.replace("price_rise = 20", "price_rise = 0"), "utf-8"
    )
    return load_settings(tmp_path / "steady.toml")


def test_steady_prices_need_a_round_limit(steady):
    with pytest.raises(ml.BadValueError, match="needs a round limit"):
        ml.RevisedGame(["Ada", "Ben"], steady)
    assert ml.tournament([SensibleBot] * 2, 2, 1, steady, rounds=5).hit_round_limit == 2


def test_at_the_round_limit_the_most_points_win(steady):
    game = ml.RevisedGame(["Ada", "Ben", "Cy"], steady, seed=1, rounds=6)
    run_bots(game, [SensibleBot] * 3)
    assert (game.round, game.turn, game.price_level, game.hit_round_limit) == (6, 18, 1, True)
    assert [game.points[seat] for seat in game.winners] == [max(game.points)]
    assert game_from_json(game.to_json()).position == game.position


@pytest.mark.parametrize(
    ("parts", "level", "sentence"),
    [
        ((50, 0, 0), 100, "$50."),
        ((50, 0, 0), 120, "$60: $50 × 120% for rising prices."),
        ((40, 10, 0), 100, "$60: $40 + 2 properties × $10."),
        (
            (40, 10, 5),
            144,
            "$90: ($40 + 2 properties × $10 + 0 improvements × $5) × 144% for rising prices, "
            "rounded up to a multiple of $10.",
        ),
    ],
)
def test_a_charge_shows_its_working(parts, level, sentence):
    rules = replace(RULES, effects=(Effect("Levy", "charge", *parts),))
    game = new_game(rules=rules)
    give(game, 0, "Cinema")
    game.position.level = level
    roll(game, effect="Levy")
    assert str(game.events[-1]) == f"Ada is charged {sentence}"
