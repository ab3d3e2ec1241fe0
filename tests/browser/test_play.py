"""Whole games by clicks, in a real JupyterLab and in Voilà."""

import base64
import io

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

import monolab as ml
from tests.browser.playing import logged, main_button, play_to_the_end, press, prompt, rest
from tests.refresh_notebooks import NOTEBOOKS

NAME = "<b>$x$</b>"
CLASSIC = f"""
import monolab as ml
hands = {{0: [1], 1: [-1]}}
rules = ml.Rules(extension="restore")
ml.play(ml.Game([{NAME!r}, "Ben"], rules, seed=1, rounds=2, position={{"hands": hands}}))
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

    press(tab, "Trade…", "Reading Railroad", "Offer this to Ben", "Accept")
    with page.expect_download() as download:
        page.get_by_role("link", name="Save").click()
    download.value.save_as(file := tmp_path / "game.json")
    saved = ml.load_game(file)
    assert (list(saved.deeds(0)), list(saved.deeds(1))) == ([3], [5])

    press(tab, "Undo")
    assert "offers Ben a trade" in prompt(tab)
    with page.expect_file_chooser() as chooser:
        press(tab, "Load")
    chooser.value.set_files(file)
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


@pytest.mark.parametrize("game", ["Strategy Deck", "Monopoly Revised"])
def test_voila_starts_a_game_and_resumes_it_in_a_new_kernel(open_in_voila, game):
    tab = open_in_voila(NOTEBOOKS / "play.ipynb")
    press(tab, game, "Start the game")
    tab.wait_painted()
    rest(tab)
    main_button(tab).click()
    expect(tab.button("Undo")).to_be_enabled()
    rest(tab)
    asked = prompt(tab)
    tab.reload()
    press(tab, "Resume")
    tab.wait_painted()
    tab.until(lambda: prompt(tab) == asked, "the same question")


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
