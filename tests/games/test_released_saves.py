"""Saves that the first release wrote, under many options. Never edit the stored file."""

import json
from pathlib import Path

import pytest

from monolab.games import game_from_json
from tests.games.reached import reached

RELEASED = json.loads((Path(__file__).parents[1] / "samples" / "saves-v1.json").read_text())


@pytest.mark.parametrize("released", RELEASED.values(), ids=RELEASED)
def test_every_released_save_replays_as_before(released):
    game = game_from_json(released["save"])
    assert reached(game) == released["reached"]
    assert reached(game_from_json(game.to_json())) == released["reached"]
