"""Whole games by clicks, in a real JupyterLab and in Voilà."""

import base64
import io

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

import monolab as ml
from tests.browser.harness import Tab
from tests.browser.playing import logged, main_button, play_to_the_end, press, prompt, rest
from tests.serving import Served

NAME = "<b>$x$</b>"
CLASSIC = f"""
import monolab as ml
hands = {{0: [1], 1: [-1]}}
rules = ml.Rules(extension="restore")
ml.play(ml.Game([{NAME!r}, "Ben"], rules, seed=1, rounds=2, position={{"hands": hands}}))
"""
SET_UP = "import monolab as ml\nml.play()"
ONE_ROUND = "import monolab as ml\nml.play(ml.Game(['Ada', 'Maximiliana'], seed=1, rounds=1))"
LESSON = """
from monolab.course import open_lesson
from monolab.course.lessons.l15_luck_or_skill import lesson
lesson.ROUNDS = 1
open_lesson(15).play()
"""
COACHED = """
from threading import Thread
def start(thread, for_the_kernel=Thread.start):
    if type(thread) is Thread:
        raise RuntimeError("can't start new thread")
    for_the_kernel(thread)
Thread.start = start

import monolab as ml
from monolab.games.classic import EnterDice
game = ml.Game(["Ada", "Ben"], seed=1, rounds=2, position={"owners": {"orange": "Ben"}})
game.play(EnterDice(2, 4))
ml.play(game, bots={"Ben": ml.ExpertBot()})
"""
REVISED = """
import dataclasses
import monolab as ml
settings = dataclasses.replace(ml.RevisedGame(["A", "B"]).rules, bank=150, bank_per_player=150)
ml.play(ml.RevisedGame(["Ada", "Ben"], settings, seed=1))
"""


def started(open_in_lab, cell, **options):
    tab = open_in_lab([cell], **options)
    tab.run_all()
    tab.start_as("Zoë")
    tab.wait_painted()
    return tab


def pixels(tab):
    address = tab.canvas().evaluate("canvas => canvas.toDataURL()")
    return np.array(Image.open(io.BytesIO(base64.b64decode(address.partition(",")[2]))), int)


def throw(tab, first, second):
    for die, face in zip(tab.page.locator(".ml-die").all(), (first, second), strict=True):
        die.get_by_role("button", name=str(face)).click()
    press(tab, f"Use {first} and {second}")


def test_a_short_game_from_the_first_roll_to_the_end(open_in_lab, tmp_path):
    tab = started(open_in_lab, CLASSIC)
    page, board = tab.page, tab.fingerprint()
    assert f"{NAME} is to roll." in prompt(tab)
    press(tab, "Real dice")

    throw(tab, 2, 3)
    assert "+1" not in page.locator(".ml-side").inner_text()
    press(tab, f"{NAME} peeks", "Play +1")
    assert "Does anyone answer" in prompt(tab)
    press(tab, "Ben peeks", "Play −1", "Buy Reading Railroad")
    logged(tab, f"{NAME} plays +1", "−1", f"{NAME} buys Reading Railroad")
    assert not page.locator(".ml-log b, .ml-log mjx-container, .ml-prompt mjx-container").count()
    assert tab.fingerprint() != board

    throw(tab, 1, 2)
    press(tab, "Send")
    page.get_by_label("Your bid").fill("45")
    press(tab, "Bid $45", "Leave the auction")
    logged(tab, "Baltic Avenue", "$45")

    press(tab, "Trade…", "Reading Railroad")
    page.get_by_label("Cash").last.fill("")
    page.keyboard.type("125\n")
    page.locator(".ml-note td", has_text="$125").wait_for()
    rest(tab)
    press(tab, "Accept")
    with page.expect_download() as download:
        page.get_by_role("link", name="Save").click()
    download.value.save_as(file := tmp_path / "game.json")
    saved = ml.load_game(file)
    assert (list(saved.deeds(0)), list(saved.deeds(1))) == ([3], [5])

    press(tab, "Undo")
    assert "offers Ben a trade" in prompt(tab)
    tab.upload("Load", "game.json", file.read_bytes())
    expect(page.locator(".ml-side")).to_contain_text("Loaded game.json.")
    assert saved.prompt in prompt(tab)

    press(tab, "Real dice")
    play_to_the_end(tab)
    expect(page.locator(".ml-note table")).to_contain_text(NAME)
    assert not tab.errors()


def test_a_double_click_acts_once_and_the_keyboard_plays_on(open_in_lab):
    tab = started(open_in_lab, CLASSIC, dark=True, width=800)
    main_button(tab).dblclick()
    rest(tab)
    assert "may play a card" in prompt(tab)
    tab.page.keyboard.press("Enter")
    rest(tab)
    assert "may play a card" not in prompt(tab)
    tab.page.keyboard.press("Tab")
    assert tab.page.evaluate("!!document.activeElement.closest('.ml-side')")
    assert tab.page.locator(".ml-play").evaluate("play => play.scrollWidth <= play.clientWidth")


def test_monopoly_revised_to_the_final_scores(open_in_lab):
    tab = started(open_in_lab, REVISED)
    press(tab, "Throw the dice", "Call an auction")
    expect(tab.page.locator(".ml-side")).to_contain_text("Fair bid:")
    press(tab, "Bid $", "+10", "Pass")
    logged(tab, "Ben buys")
    for _ in range(200):
        if "Game over" in prompt(tab):
            break
        offered = tab.page.locator(".ml-choices").inner_text()
        wanted = ["Yes:", "Call an auction", *["Pass"] * ("+10" in offered)]
        spend = [text for text in wanted if text in offered]
        press(tab, spend[0] if spend else main_button(tab).inner_text())
    expect(tab.page.locator(".ml-note table")).to_contain_text("Points")
    assert not tab.errors()


def key(tab, name="Enter"):
    tab.page.keyboard.press(name)
    rest(tab)


def test_a_round_is_played_by_tab_and_enter_alone(open_in_lab):
    tab = open_in_lab([SET_UP])
    tab.run_all()
    tab.start_as("Zoë")
    tab.button("Classic").focus()
    tab.tab_to("Strategy Deck")
    key(tab)
    both_themes_are_accessible(tab)
    tab.tab_to("Start the game")
    key(tab)
    assert tab.focused() == "Roll the dice"
    tab.tab_to("Title deeds")
    for _ in range(30):
        if tab.focused() == "Roll the dice":
            break
        tab.page.keyboard.press("Shift+Tab")
    key(tab)
    assert tab.focused() == "Play no card"
    tab.tab_to("Ada peeks")
    for label in ("Hide the cards", "Ada peeks", "Hide the cards"):
        key(tab)
        assert tab.focused() == label
    both_themes_are_accessible(tab)
    tab.page.keyboard.press("Shift+Tab")
    while "round 2" not in tab.page.locator(".ml-view").text_content():
        key(tab)
        assert tab.focused() == main_button(tab).inner_text()
    log = tab.page.locator(".ml-log").inner_text()
    assert "Ben rolls" in log and "Cleo rolls" in log
    for name in ("Ada", "Ben"):
        assert f"{name} plays" not in log
    assert not tab.errors()


def both_themes_are_accessible(tab):
    dark = "Dark" in tab.page.locator("body").get_attribute("data-jp-theme-name")
    assert not tab.accessibility_faults()
    tab.set_theme(dark=not dark)
    assert not tab.accessibility_faults()


def test_in_monolab_play_games_are_the_students_in_every_tab_and_no_other(browser, tmp_path):
    with Served(tmp_path, "play", "--no-coach") as served:
        first = Tab(browser, width=390, height=800)
        first.visit(served.url + "/")
        first.start_as("Zoë")
        press(first, "Start the game")
        expect(first.page.locator(".ml-standings")).to_contain_text("Ada $1,", use_inner_text=True)
        assert first.page.locator(".ml-standings b").first.is_visible()
        assert not first.button("Ask the coach").count()
        first.until(lambda: first.canvas().bounding_box()["height"] > 400, "the tall board")
        press(first, "Roll the dice")

        second = first.beside()
        second.take_up("Zoë")
        expect(second.button("Resume")).to_be_visible()
        assert not second.accessibility_faults()
        asked = prompt(first)
        press(second, "Resume", "Undo")
        first.until(lambda: prompt(first) == prompt(second) != asked, "the first tab to follow")
        press(first, "Roll the dice")
        second.until(lambda: prompt(second) == asked, "the second tab to follow")

        stranger = Tab(browser)
        stranger.visit(served.url + "/")
        stranger.start_as("Zoë")
        press(stranger, "Set up a position")
        assert stranger.focused() == "Ada"
        stranger.page.get_by_title("Boardwalk").click()
        expect(stranger.page.locator(".ml-said")).to_contain_text("Boardwalk: Ada.")
        stranger.tab_to("Owner")
        stranger.page.keyboard.press("ArrowDown")
        expect(stranger.page.locator(".ml-frame")).to_contain_text("owns Boardwalk. Cleo")
        assert not stranger.accessibility_faults()
        press(stranger, "Back", "Discard", "Really discard?", "Monopoly Revised")
        expect(stranger.button("Resume")).to_be_hidden()
        press(stranger, "Start the game", "Throw the dice")
        assert not stranger.accessibility_faults()
        stranger.close()

        first.switch()
        first.start_as("Ben")
        expect(first.button("Start the game")).to_be_visible()
        expect(first.button("Resume")).to_be_hidden()
        expect(main_button(second)).to_be_hidden()
        assert not list(tmp_path.glob("monolab-autosaves"))

        served.stop()
        expect(first.page.locator(".ml-notice")).to_contain_text("Python")
        first.close()


def test_a_finished_game_outlasts_a_reload_and_playing_on(open_in_voila):
    tab = open_in_voila([ONE_ROUND])
    tab.start_as("Zoë")
    play_to_the_end(tab)
    ending = prompt(tab)
    press(tab, "Review the game")
    expect(tab.page.get_by_role("slider")).to_be_focused()
    tab.page.set_viewport_size({"width": 320, "height": 720})
    figures = tab.page.get_by_role("region", name="Luck and rent")
    assert figures.evaluate("box => box.scrollWidth <= box.clientWidth")
    tab.page.get_by_role("slider").press("Home")
    press(tab, "Play on from here", "Roll the dice")
    tab.reload()
    press(tab, "New game")
    games = tab.page.get_by_label("Your games")
    expect(games.locator("option")).to_contain_text(["round 1", "finished"])
    games.select_option(index=1)
    press(tab, "Resume")
    assert prompt(tab) == ending


def test_lesson_15s_finished_game_outlasts_a_reload(open_in_voila):
    tab = open_in_voila([LESSON])
    tab.start_as("Zoë")
    tab.page.get_by_label("How fast the bots move").select_option("Bots: instant")
    play_to_the_end(tab)
    ending = prompt(tab)
    tab.reload()
    tab.until(lambda: prompt(tab) == ending, "the finished game")


def test_without_threads_the_coach_advises_and_a_review_plays_on(open_in_lab):
    tab = started(open_in_lab, COACHED)
    page = tab.page
    press(tab, "Win chances", "Ask the coach")
    expect(page.locator(".ml-card li").first).to_contain_text("Oriental Avenue")
    expect(page.locator(".ml-standings")).to_contain_text("to win")
    both_themes_are_accessible(tab)
    page.get_by_label("How fast the bots move").select_option("Bots: instant")
    play_to_the_end(tab)

    press(tab, "Review the game")
    expect(page.get_by_role("slider")).to_be_focused()
    ending, graph = tab.fingerprint(), page.locator(".ml-graph")
    graph.click(position={"x": graph.bounding_box()["width"] / 4, "y": 10})
    expect(page.locator(".ml-prompt")).to_contain_text("Round 1.")
    tab.until(lambda: tab.fingerprint() != ending, "an earlier board")
    rest(tab)
    clicked = int(float(page.get_by_role("slider").get_attribute("aria-valuenow")))
    page.get_by_role("slider").press("ArrowLeft")
    expect(page.get_by_role("slider")).to_have_attribute("aria-valuenow", f"{clicked - 1}.0")
    both_themes_are_accessible(tab)

    press(tab, "Play on from here")
    assert not graph.count() and "Game over" not in prompt(tab)
    play_to_the_end(tab)


@pytest.mark.parametrize("cell", [CLASSIC, REVISED], ids=["classic", "revised"])
def test_repainting_only_the_changes_leaves_the_same_picture(open_in_lab, cell):
    tab = started(open_in_lab, cell)
    for _ in range(12):
        main_button(tab).click()
        rest(tab)
    patched = pixels(tab)
    tab.reload()
    tab.wait_painted()
    rest(tab)
    assert np.mean(abs(patched - pixels(tab)) > 64) < 1e-5
