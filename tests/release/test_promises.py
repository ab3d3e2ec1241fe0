"""Programs, notebooks and saves made with a release keep working. Never edit the stored files."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from monolab.games import game_from_json
from tests.release.offered import members, public_objects, reached

RUN_CELLS = """
import json, sys
from IPython.core.interactiveshell import InteractiveShell
shell = InteractiveShell.instance()
for cell in json.load(sys.stdin):
    shell.run_cell(cell).raise_error()
print("Every cell ran.")
"""


def stored(name):
    return [
        pytest.param(key, value, id=f"{path.parent.name}-{key}")
        for path in sorted(Path(__file__).parent.glob(f"*/{name}.json"))
        for key, value in json.loads(path.read_text()).items()
    ]


def broken_calls(before, now):
    """The ways in which a call written for the parameters `before` could fail `now`."""
    positions = {name: place for place, (name, _, _) in enumerate(now)}
    for place, (name, kind, default) in enumerate(before):
        if kind.startswith("VAR_"):
            continue
        if name not in positions:
            yield f"{name} has gone"
            continue
        _, kind_now, default_now = now[positions[name]]
        if kind != "KEYWORD_ONLY" and (positions[name] != place or kind_now == "KEYWORD_ONLY"):
            yield f"{name} has moved"
        if default not in ("required", default_now):
            yield f"the default of {name} has changed"
    known = {name for name, _, _ in before}
    for name, kind, default in now:
        if name not in known and default == "required" and not kind.startswith("VAR_"):
            yield f"{name} is new, and required"


@pytest.fixture(scope="module")
def today():
    return public_objects()


@pytest.mark.parametrize(("owner", "released"), stored("names"))
def test_every_released_name_takes_the_same_calls(today, owner, released):
    now = members(today[owner])
    assert not released.keys() - now.keys()
    broken = {
        name: faults
        for name, before in released.items()
        if before and (faults := list(broken_calls(before, now[name] or [])))
    }
    assert not broken


@pytest.mark.parametrize(
    "now",
    [
        [],
        [["b", "POSITIONAL_OR_KEYWORD", "2"], ["a", "POSITIONAL_OR_KEYWORD", "1"]],
        [["a", "KEYWORD_ONLY", "1"]],
        [["a", "POSITIONAL_OR_KEYWORD", "2"]],
        [["a", "POSITIONAL_OR_KEYWORD", "1"], ["b", "KEYWORD_ONLY", "required"]],
    ],
)
def test_a_changed_signature_is_noticed(now):
    assert list(broken_calls([["a", "POSITIONAL_OR_KEYWORD", "1"]], now))


@pytest.mark.parametrize(("number", "released"), stored("saves"))
def test_every_released_save_replays_as_before(number, released):
    game = game_from_json(released["save"])
    assert reached(game) == released["reached"]
    assert reached(game_from_json(game.to_json())) == released["reached"]


@pytest.mark.parametrize(("name", "cells"), stored("notebooks"))
def test_every_released_notebook_still_runs(name, cells, tmp_path):
    command = [sys.executable, "-c", RUN_CELLS]
    run = subprocess.run(
        command, input=json.dumps(cells), cwd=tmp_path, capture_output=True, text=True
    )
    assert run.stdout.endswith("Every cell ran.\n"), run.stdout[-3000:] + run.stderr[-3000:]
