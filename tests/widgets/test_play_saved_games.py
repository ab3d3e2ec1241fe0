"""A student's games in the store: reloads, tabs, computers and switches of student."""

import shutil
from pathlib import Path

import pytest

import monolab as ml
from monolab.classwork.work.games import EARLIER_FOLDER
from monolab.games.bots import run_bots
from tests.widgets.pages import Computer, Page
from tests.widgets.playing import (  # noqa: F401
    buttons,
    control,
    play_in_a_folder,
    press,
    press_main,
    said,
    settle,
)

SAMPLES = Path(__file__).parents[1] / "samples"


def beside(page, computer=None):
    """Another tab, at which the same student works."""
    other = Page(computer or page.computer)
    other.student = page.student
    return other


def lines(widget):
    return list(widget._setup.games.games.options)


def saves(page):
    entries = page.computer.entries(page.student)
    return [entry["value"] for entry in entries if entry["kind"] == "game" and entry["value"]]


def playing(page, bots=None, **options):
    """A game in which one roll has been made."""
    widget = page.open(ml.play(ml.Game(["Ann", "Bob"], seed=1, **options), bots=bots))
    press(widget, "Roll the dice")
    return widget


def resumed(page, number=0):
    widget = page.open(ml.play())
    widget._setup.games.games.index = number
    press(widget, "Resume")
    return widget


def finish(widget):
    while not widget.game.over:
        press(widget, "Leave the") if widget.game.auction else press_main(widget)


def test_after_a_reload_the_game_goes_on_with_its_bots(tmp_path):
    first = (page := Page()).open(ml.play())
    first._setup.roles[1].index = 1
    press(first, "Start the game")
    assert not saves(page)
    press(first, "Roll the dice")
    first.close()
    second = resumed(page)
    assert [second.game.to_json()] == [first.game.to_json()] == saves(page)
    assert list(map(type, second._seating.bots[1:])) == [ml.ExpertBot, ml.StrongBot]
    assert not list(tmp_path.iterdir())


def test_a_finished_game_stays_beside_one_played_on_from_it_until_it_is_discarded():
    finish(first := playing(page := Page(), rounds=2))
    ending = first.game.to_json()
    press(first, "Review the game")
    first._screen.review.slider.value = 0
    press(first, "Play on from here", "Roll the dice")
    first.close()
    second = resumed(page, 1)
    assert second.game.to_json() == ending and len(saves(page)) == 2
    press(second, "New game", "Discard")
    second._setup.games.games.index = 1
    press(second, "Discard")
    assert "finished" in lines(second)[1]
    press(second, "Really discard?")
    assert saves(page) == [first.game.to_json()] and "Back to the game" not in buttons(second)


def test_a_game_played_before_anyone_has_come_is_the_first_students():
    page = Page(Computer())
    widget = playing(page)
    page.sit(page.computer.enrol("Zoë"))
    assert saves(page) == [widget.game.to_json()]


def test_another_student_gets_none_of_it_and_the_bots_stop(no_threads):
    page = Page(name="Zoë")
    zoe, widget = page.student, playing(page, {"Bob": ml.Bot()})
    game = widget.game
    while game.to_act == 0:
        widget._sidebar.main.children[0].click()
    page.sit(page.computer.enrol("Ben"))
    assert settle(widget).game is None and game.to_act == 1
    assert "Ann" not in said(widget) and not lines(widget) and not saves(page)
    page.sit(zoe)
    assert saves(page) == [game.to_json()] and "Ann" in lines(widget)[0]


def test_another_browser_has_none_of_the_games():
    playing(Page())
    assert "Resume" not in buttons(Page().open(ml.play()))


def test_tabs_follow_each_other_through_moves_undo_and_discarding():
    first = playing(one := Page())
    game, second = first.game, resumed(two := beside(one))
    for widget, choice in [(second, "Buy"), (first, "Roll"), (second, "Undo"), (first, "Undo")]:
        press(widget, choice)
        one.update(), two.update()
        assert [game.to_json()] == [second.game.to_json()] == saves(one)
        assert game.prompt in said(first)
    assert first.game is game
    press(second, "New game", "Discard", "Really")
    one.update()
    assert first.game is None and not saves(one)


def test_the_bots_play_only_in_the_tab_that_moved_last(no_threads):
    first = playing(one := Page(), {"Bob": ml.Bot()})
    second = resumed(two := beside(one))
    while first.game.to_act == 0:
        first._sidebar.main.children[0].click()
    two.update()
    assert not second._pace.worker.busy and "Let the bot move" in buttons(second)
    settle(first)
    two.update(), one.update()
    assert [first.game.to_json()] == [second.game.to_json()] == saves(one)
    assert not one.unheard and not two.unheard


def test_the_same_move_in_two_tabs_at_once_is_one_game():
    first = playing(one := Page())
    second = resumed(two := beside(one))
    press(first, "Buy"), press(second, "Buy", "Roll")
    one.update(), two.update()
    assert first.game.to_json() == second.game.to_json()
    assert len(lines(beside(one).open(ml.play()))) == 1
    press_main(first)
    assert saves(one) == [first.game.to_json()]


@pytest.mark.parametrize("movers", [(0,), (1,), (0, 1), (1, 0)])
def test_two_histories_made_apart_are_both_kept(movers):
    pages = [one := Page(), beside(one)]
    widgets = [playing(one), resumed(pages[1])]
    press(widgets[0], "Buy"), press(widgets[1], "Send")
    for mover in (None, *movers):
        if mover is not None:
            press_main(widgets[mover])
        for page in pages:
            page.update()
        assert sorted(saves(one)) == sorted(widget.game.to_json() for widget in widgets)
        assert [widget.game.history[1].kind for widget in widgets] == ["buy", "decline"]
    assert len(lines(beside(one).open(ml.play()))) == 2


def test_discarding_one_of_two_histories_leaves_the_other():
    first = playing(one := Page())
    second = resumed(two := beside(one))
    press(first, "Buy"), press(second, "Send")
    kept = {first.game.to_json(), second.game.to_json()}
    press(beside(two).open(ml.play()), "Discard", "Really")
    assert len(saves(one)) == 1 and saves(one)[0] in kept


@pytest.mark.native("a folder of autosaves")
def test_a_game_in_the_earlier_folder_becomes_the_students_who_takes_it_up():
    (folder := Path(EARLIER_FOLDER)).mkdir()
    shutil.copy(sample := SAMPLES / "classic-unfinished-v1.json", folder / "old.json")
    shutil.copy(SAMPLES / "autosave-v1.holder", folder / "old.holder")
    widget = (page := Page()).open(ml.play())
    assert "Nobody's yet" in lines(widget)[0] and "Discard" not in buttons(widget)
    press(widget, "Resume")
    assert widget.game.history[:] == ml.load_game(sample).history[:]
    assert len(saves(page)) == 1 and not lines(Page().open(ml.play()))


@pytest.mark.parametrize("value", ["{", '{"format": "other"}', "[" * 10**5])
def test_a_game_that_cannot_be_read_costs_no_other_and_can_be_discarded(value):
    playing(page := Page()).close()
    entry = {"student": page.student, "assignment": "games", "kind": "game", "replaces": {}}
    page.computer.save([entry | {"key": "old", "value": value, "writer": "w", "time": 2**50}])
    widget = page.open(ml.play())
    buttons(widget)["Resume"].click()
    assert isinstance(widget.error, ml.MonolabError) and "cannot be read" in lines(widget)[0]
    press(widget, "Discard", "Really", "Resume")
    assert widget.game.history and len(saves(page)) == 1


def test_a_game_that_bots_finish_alone_is_kept():
    game = ml.Game(["Ann", "Bob"], seed=1, rounds=2)
    run_bots(game, [ml.Bot] * 2, until_turn=4)
    widget = (page := Page()).open(ml.play(game, bots={0: ml.Bot(), 1: ml.Bot()}))
    widget._pace.speed.label = "Bots: instant"
    assert settle(widget).game.over and saves(page) == [game.to_json()]
