"""Saves outlive changes to the rules and to the editions: each test makes such a change."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

import monolab as ml
from monolab import rules as rules_module
from monolab.board import edition
from monolab.games import game_from_json, run_bots
from monolab.games.classic import Mortgage, Unmortgage
from monolab.games.classic.rules import estate
from monolab.games.revised import rules as revised_rules
from tests.games.reached import reached
from tests.games.table import NAMES, play, roll, start

RELEASED = json.loads((Path(__file__).parents[1] / "samples/saves-v1.json").read_text())


def lifted():
    """The interest on Park Place's mortgage is 17.5, so its rounding shows."""
    game = start(owners={"Park Place": "Ada"})
    play(game, Mortgage(37), Unmortgage(37))
    return game


def change_interest(monkeypatch, kept_before):
    """Round interest down, as revisions.py says to, or carelessly if `kept_before` is 0."""
    old = estate.interest

    def interest(position, index):
        if position.revision < kept_before:
            return old(position, index)
        return position.lookups.mortgages[index] // 10

    monkeypatch.setattr(estate, "interest", interest)
    monkeypatch.setattr(ml.Game, "newest_revision", ml.Game.newest_revision + 1)


def test_old_saves_replay_by_the_old_rule_and_new_games_by_the_new(monkeypatch):
    old = lifted().to_json()
    change_interest(monkeypatch, kept_before=ml.Game.newest_revision + 1)
    new = lifted().to_json()
    assert (game_from_json(old).cash[0], game_from_json(new).cash[0]) == (1482, 1483)
    resumed = game_from_json(old).view().sample(1).copy()
    play(resumed, Mortgage(37), Unmortgage(37))
    assert game_from_json(resumed.to_json()).cash[0] == 1464
    for released in list(RELEASED.values())[60:63]:
        assert reached(game_from_json(released["save"])) == released["reached"]
    monkeypatch.undo()
    with pytest.raises(ml.BadFileError, match="rules that are newer"):
        game_from_json(new)


def test_the_same_change_with_no_revision_would_damage_a_save(monkeypatch):
    old = lifted().to_json()
    change_interest(monkeypatch, kept_before=0)
    with pytest.raises(ml.BadFileError, match="damaged"):
        game_from_json(old)


def test_a_revised_game_is_replayed_by_its_own_revision(monkeypatch):
    game = ml.RevisedGame(NAMES[:2], seed=1)
    run_bots(game, [ml.RandomBot] * 2, steps=30)
    monkeypatch.setattr(ml.RevisedGame, "newest_revision", revised_rules.REVISION + 1)
    assert game_from_json(game.to_json()).position == game.position
    assert ml.RevisedGame(NAMES[:2]).position.revision == game.position.revision + 1


def test_saves_keep_the_edition_that_they_were_played_on(monkeypatch):
    def passing_go():
        game = start(tokens={"Ada": 39})
        roll(game, 5, 6)
        return game.to_json()

    old = passing_go()
    corrected = replace(edition("us"), salary=300)
    monkeypatch.setattr(rules_module, "edition", lambda n: corrected if n == "us" else edition(n))
    new = passing_go()
    for released in list(RELEASED.values())[60:63]:
        assert reached(game_from_json(released["save"])) == released["reached"]
    for _ in ("with the correction", "without it"):
        assert (game_from_json(old).cash[0], game_from_json(new).cash[0]) == (1700, 1800)
        monkeypatch.undo()


@pytest.mark.parametrize("name", ["us", "uk", "teaching"])
def test_a_save_names_an_edition_and_its_revision(name):
    """If this fails after a change to an edition, add its new data to editions.json."""
    settings = json.loads(start(rules=ml.Rules(name)).to_json())["settings"]
    assert settings["board"] == name and settings["board_revision"] >= 1
