"""Saves: stored playthroughs, untidy files, and damage."""

import json
import os
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import monolab as ml
from monolab.games import game_from_json, saves
from monolab.games.bots import run_bots
from monolab.games.classic import Game
from tests.games.reached import reached
from tests.games.table import STARTER, snapshot

SAMPLES = Path(__file__).parent.parent / "samples"
PLAYTHROUGHS = sorted(SAMPLES.glob("classic-*.json"))
REACHED = json.loads((SAMPLES / "games-reached.json").read_text())
"""The deeds, buildings, hands and payments of each, as the monolab that saved it had them."""


def saved_game():
    position = {"owners": {"arts": "Zoë"}, "houses": {"arts": 1}, "hands": {"Ben": [2]}}
    rules = ml.Rules(STARTER, extension="restore")
    game = ml.Game(["Zoë", "Ben"], rules, seed=4, rounds=30, deal=2, position=position)
    game.notes["bots"] = "Ben"
    run_bots(game, [ml.RandomBot, ml.StrongBot], steps=40)
    return game


GAME = saved_game()
TEXT = GAME.to_json()


@pytest.mark.parametrize(
    "path", [*PLAYTHROUGHS, SAMPLES / "revised-sample-v2.json"], ids=lambda path: path.stem
)
def test_every_stored_playthrough_still_opens(path):
    """What the loader's own check does not look at. Never regenerate a sample: add a new one."""
    game = ml.load_game(path)
    assert reached(game) == REACHED[path.stem]
    assert " ".join(game.players[seat] for seat in game.winners) == game.notes["winners"]


def test_the_playthroughs_hold_every_kind_of_action_and_event():
    games = [ml.load_game(path) for path in PLAYTHROUGHS]
    assert {type(action) for game in games for action in game.history} == Game.rulebook.actions
    assert {event.kind for game in games for event in game.events} == Game.rulebook.events.keys()


def test_a_loaded_game_goes_on_as_the_original_does(tmp_path):
    game = saved_game()
    game.save(tmp_path / "game.json")
    loaded = ml.load_game(tmp_path / "game.json")
    assert (loaded.rules, loaded.notes) == (game.rules, {"bots": "Ben"})
    for each in (game, loaded):
        each.undo(3)
        run_bots(each, [ml.RandomBot, ml.StrongBot])
    assert loaded.to_json() == game.to_json()
    assert loaded.events == game.events


def test_a_failed_save_leaves_the_old_file(tmp_path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    (tmp_path / "game.json").write_text("old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(ml.BadFileError, match="No space left"):
        GAME.save(tmp_path / "game.json")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def untidy(data):
    if isinstance(data, dict):
        return {f" {key.upper()} ": untidy(value) for key, value in data.items()}
    if isinstance(data, list):
        return [untidy(item) for item in data]
    return f" {data} " if isinstance(data, str) else data


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_a_save_opens_however_it_was_saved_again(encoding):
    data = json.loads(TEXT.replace('"roll"', '"Roll"').replace('"classic"', '"CLASSIC"'))
    text = json.dumps(untidy(data), indent=2, ensure_ascii=False).replace("\n", " \r\n")
    assert snapshot(game_from_json(memoryview(text.encode(encoding)))) == snapshot(GAME)


def changed(**keys):
    return json.dumps(json.loads(TEXT) | keys)


@pytest.mark.parametrize(
    ("content", "why"),
    [
        ("", "is empty"),
        (TEXT[:-30], "cut short"),
        ("total,count\n7,3", "not a saved game"),
        ('{"cells": []}', "not a saved monolab game"),
        ("[1]", "not a saved monolab game"),
        (changed(version=4, surprise=1), "newer than this monolab reads"),
        (changed(revision=99), "rules that are newer"),
        (TEXT.replace('"revision"', '"start"'), "Expected `object | null`.*start"),
        (changed(start={"position": {}}), "starts from has been changed"),
        (changed(settings={"board": "us", "board_revision": 9}), "revision 9 of an edition"),
        (changed(game="chess"), "'classic', 'revised'"),
        (changed(actions=["roll", "fly"]), "damaged at action 2"),
        (changed(actions=["buy"]), "damaged at action 1, 'buy'. Buy is not a choice"),
        (changed(actions=["roll"]), "do not lead to the position"),
        (changed(seed=5), "damaged"),
        (changed(seed=-1), "damaged.* >= 0.*seed"),
        (TEXT.replace('"revision": ', '"Notes ": '), "same key"),
        (TEXT.replace('"seed": 4', '"seed": ' + "9" * 5000), "5000 digits"),
        ("[" * 100_000, "nested more than"),
        (" " * (saves.MAX_BYTES + 1), "larger than the limit"),
        (changed(actions=[0] * (saves.MAX_ACTIONS + 1)), "500000.*actions"),
    ],
    ids=lambda value: value[:20],
)
def test_a_damaged_or_newer_save_is_refused_with_the_cause(content, why):
    with pytest.raises(ml.MonolabError, match=why):
        game_from_json(content)


def opens_or_is_refused(content):
    try:
        game = game_from_json(content)
    except ml.MonolabError as error:
        assert str(error).startswith("The save")
    else:
        assert game.over or game.actions
        assert game_from_json(game.to_json()).events == game.events


SEEDED = settings(derandomize=True, deadline=None, database=None, max_examples=300)
JUNK = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-3, 50)
    | st.integers()
    | st.floats()
    | st.text(max_size=5)
    | st.sampled_from(["trade", "bid", "us", "Ben", "arts", "wild", "revised"]),
    lambda inner: (
        st.lists(inner, max_size=4) | st.dictionaries(st.text(max_size=5), inner, max_size=2)
    ),
    max_leaves=5,
)


@SEEDED
@given(st.integers(0, len(TEXT)), st.integers(0, 12), st.binary(max_size=4))
def test_mangled_bytes_give_a_game_or_a_monolab_error(at, length, junk):
    opens_or_is_refused(TEXT.encode()[:at] + junk + TEXT.encode()[at + length :])


@SEEDED
@given(st.randoms(use_true_random=False), JUNK)
def test_mangled_values_give_a_game_or_a_monolab_error(pick, junk):
    data = json.loads(TEXT)
    holder, key = data, pick.choice([*data, "settings", "settings", "actions"])
    while isinstance(inner := holder[key], dict | list) and inner and pick.random() < 0.8:
        holder, key = (
            inner,
            pick.choice(list(inner) if isinstance(inner, dict) else range(len(inner))),
        )
    holder[key] = junk
    opens_or_is_refused(json.dumps(data))
