"""Many tabs, and the folder of autosaves that they share."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import monolab as ml
from monolab.widgets.play import shelves
from tests.widgets.playing import buttons, opened, play_in_a_folder, playing, press, said  # noqa: F401

pytestmark = pytest.mark.native("a folder of autosaves")

SAMPLES = Path(__file__).parents[1] / "samples"
FOLDER = Path(shelves.FOLDER)


def games(widget):
    return widget._setup.unfinished.games


def lines(widget):
    return [line for line, _ in games(widget).options]


def stored():
    return sorted(FOLDER.glob("*.json"))


def test_a_new_kernel_resumes_the_game_with_its_bots():
    first = ml.play()
    press(first, "Start the game")
    assert not FOLDER.exists()
    press(first, "Roll the dice")
    first.close()
    second = ml.play()
    press(second, "Resume")
    assert second.game.to_json() == first.game.to_json() == stored()[0].read_text()
    assert isinstance(second._screen.seating.bots[2], ml.StrongBot)
    assert len(stored()) == 1 and len(list(FOLDER.iterdir())) == 2


def test_after_a_reload_each_tab_gets_its_own_game():
    for widget in [playing("a", "Ann"), playing("b", "Bob")]:
        widget.close()
    for tab, name in (("a", "Ann"), ("b", "Bob")):
        widget = opened(tab)
        assert lines(widget)[0].startswith(f"1. Your game: {name}")
        press(widget, "Resume")
        assert widget.game.players[0] == name


def test_a_live_game_can_only_be_copied():
    live, other = playing("a"), opened("b")
    [file] = stored()
    assert "Open in another tab" in said(other) and "Delete" not in buttons(other)
    press(other, "Resume a copy")
    assert other.game.to_json() == live.game.to_json() and stored() == [file]
    press(other, next(iter(buttons(other))))
    assert len(stored()) == 2 and file.read_text() == live.game.to_json()


def test_a_tab_that_has_reloaded_but_not_yet_resumed_keeps_its_game():
    playing("a").close()
    waiting, other = opened("a"), opened("b")
    assert "Your game" in said(waiting) and "Open in another tab" in said(other)


def test_a_game_that_its_tab_has_left_for_another_is_anyones():
    widget = playing("a", "Ann")
    press(widget, "New game")
    widget._setup.names[0].value = "Amy"
    press(widget, "Start the game", "Roll the dice")
    live, left = lines(opened("b"))
    assert live.startswith("1. Open in another tab: Amy") and left.startswith("2. Ann")


@pytest.mark.parametrize("button", ["Resume", "Delete"])
def test_a_list_that_is_out_of_date_takes_and_deletes_nothing(button):
    playing("a").close()
    slow = opened("b")
    press(slow, "Delete") if button == "Delete" else None
    owner = opened("a")
    buttons(slow)["Really delete?" if button == "Delete" else button].click()
    assert "Another tab has just" in said(slow) and slow.game is None and len(stored()) == 1
    press(owner, "Resume")


def test_a_game_is_live_for_as_long_as_its_kernel():
    import psutil

    playing("a").close()
    [holder] = FOLDER.glob("*.holder")
    with subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as kernel:
        process = {"pid": kernel.pid, "started": psutil.Process(kernel.pid).create_time()}
        holder.write_text(json.dumps(json.loads(holder.read_text()) | process))
        assert "Open in another tab" in said(opened("b"))
        kernel.communicate(b"\n")
    assert "Delete" in buttons(opened("c"))


def test_every_autosave_of_version_1_is_listed_apart_and_opens():
    FOLDER.mkdir()
    for number in range(12):
        file = shutil.copy(SAMPLES / "classic-unfinished-v1.json", FOLDER / f"2025-{number}.json")
        os.utime(file, (number * 1e6, number * 1e6))
    widget = opened("a")
    assert len({line.partition(". ")[2] for line in lines(widget)}) == 12
    games(widget).index = 11
    press(widget, "Resume")
    assert widget.game.history[:] == ml.load_game(SAMPLES / "classic-unfinished-v1.json").history[:]
    assert len(stored()) == 12 and not (FOLDER / "2025-0.json").exists()


def test_the_sample_of_a_holder_is_read():
    FOLDER.mkdir()
    shutil.copy(SAMPLES / "classic-unfinished-v1.json", FOLDER / "old.json")
    shutil.copy(SAMPLES / "autosave-v1.holder", FOLDER / "old.holder")
    assert "Your game" not in said(opened("another")) and "Your game" in said(opened("sample"))


@pytest.mark.parametrize("holder", ["", "[]", '{"version": 1}', '{"version": 2}', "[" * 10**5])
def test_a_damaged_holder_costs_no_game(holder):
    playing("a").close()
    next(FOLDER.glob("*.holder")).write_text(holder)
    press(widget := opened("a"), "Resume")
    assert widget.game.history


def test_really_delete_is_about_one_game_only():
    for tab in "ab":
        playing(tab, tab).close()
    widget = opened("c")
    press(widget, "Delete")
    games(widget).index = 1
    press(widget, "Delete")
    assert len(stored()) == 2
    press(widget, "Really delete?")
    assert [ml.load_game(file).players[0] for file in stored()] == ["b"]
    press(widget, "Delete", "Start the game", "New game")
    assert "Really delete?" not in buttons(widget)


@pytest.mark.parametrize("content", [b"{", b"\0\xff\xd8", b'{"format": "other"}'])
def test_an_unreadable_autosave_names_no_path_and_can_be_deleted(content, tmp_path):
    FOLDER.mkdir()
    (FOLDER / "bad.json").write_bytes(content)
    widget = opened("a")
    buttons(widget)["Resume"].click()
    assert isinstance(widget.error, ml.BadFileError)
    assert str(tmp_path) not in said(widget) and "()" not in said(widget)
    press(widget, "Delete", "Really delete?")
    assert not FOLDER.exists()


def test_a_folder_that_cannot_be_written_does_not_stop_play():
    FOLDER.touch()
    assert "Press Save" in said(playing("a"))
