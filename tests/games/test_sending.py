"""Views that travel, and the chance of a game whose players must not foresee it."""

import hashlib
import json
from collections import Counter
from pathlib import Path

import pytest

import monolab as ml
from monolab.games import game_from_json, run_bots
from monolab.games.chance import Chance, secret_seed
from monolab.games.sending import Mirror, set_up_of, view_to_data

NAMES = ["Ada", "Ben", "Cleo"]
SECRET = 2**128 + 12345


def by_wire(data):
    return json.loads(json.dumps(data))


@pytest.mark.parametrize(
    "game",
    [
        ml.Game(NAMES, ml.Rules("uk", free_parking_jackpot=True), seed=SECRET, deal=5),
        ml.Game(NAMES, ml.Rules(extension="wild"), seed=SECRET, deal=5),
        ml.RevisedGame(NAMES, seed=SECRET),
    ],
    ids=["classic", "Strategy Deck", "revised"],
)
def test_a_mirror_gives_the_view_that_was_sent(game):
    mirror, since = Mirror(by_wire(set_up_of(game))), 0
    for _ in range(150):
        view = game.view("Ben")
        sent = by_wire(view_to_data(view, since))
        assert len(json.dumps(sent)) < 4000
        assert mirror.update(sent)
        assert mirror.game.view("Ben") == view
        since = len(game.events)
        run_bots(game, [ml.RandomBot] * 3, steps=1)
    run_bots(game, [ml.RandomBot] * 3, steps=20)
    latest = view_to_data(game.view("Ben"), len(game.events) - 1)
    assert not mirror.update(latest)
    assert (late_comer := Mirror(set_up_of(game))).update(latest)
    assert late_comer.game.events == game.events[-1:]


def test_each_number_of_a_secret_game_is_a_hash_of_the_whole_seed():
    def expected(number):
        digest = hashlib.sha256(f"{SECRET} dice {number}".encode()).digest()
        return int((int.from_bytes(digest[:8]) >> 11) / 2**53 * 36)

    chance = Chance(SECRET)
    assert [chance.throw(range(36)) for _ in range(200)] == [*map(expected, range(200))]


def test_secret_dice_are_fair():
    chance = Chance(SECRET)
    faces = Counter(chance.die("test", 6) for _ in range(6000))
    assert all(880 < faces[face] < 1120 for face in range(1, 7))


def test_secret_seeds_are_long_whatever_the_environment_says(monkeypatch):
    monkeypatch.setenv("MONOLAB_SEED", "1")
    seeds = [secret_seed() for _ in range(64)]
    assert all({seed >> bit & 1 for seed in seeds} == {0, 1} for bit in range(128))


def test_a_stored_game_with_a_secret_seed_replays():
    game = game_from_json((Path(__file__).parents[1] / "samples/hosted-game-v2.json").read_text())
    assert game.over
    assert game.seed == SECRET
