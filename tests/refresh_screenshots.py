"""Retake the manual's pictures in a real browser: python -m tests.refresh_screenshots [card]"""

import io
import sys
from pathlib import Path

from PIL import Image

from tests.browser.harness import Server, chromium
from tests.browser.playing import press

IMAGES = Path(__file__).parents[1] / "docs" / "images"
EXPLORE = 'ml.explore(strategy=ml.aim_for("orange"))'
PLAY = """
from monolab.games.classic import EnterDice
position = {"owners": {"orange": "Ben", "light blue": "Ada"}, "houses": {"orange": 3}}
position |= {"tokens": {"Ada": 10, "Ben": 25, "Cleo": 34}, "hands": {"Ada": [-1, 2]}}
game = ml.Game(["Ada", "Ben", "Cleo"], ml.Rules(strategy_deck=True), 1, position=position)
game.play(EnterDice(3, 5))
ml.play(game)
"""
CARD = """
import json
from monolab.course import CardGame, Lesson
lesson = Lesson("Orange", [])
lesson.work.revise("state", "cards", json.dumps({"seed": 56, "actions": [[0, 7]]}))
CardGame(lesson, "cards", aim="orange").play()
"""
HOLD_ANIMATIONS = """() => {
    const hold = () => {
        const board = document.querySelector(".ml-table-top");
        board.getAnimations({subtree: true}).forEach(animation => animation.pause());
        requestAnimationFrame(hold);
    };
    hold();
}"""
SET_TIME = """time => document.querySelector(".ml-table-top").getAnimations({subtree: true})
    .forEach(animation => { animation.currentTime = time; })"""
FRAME = 50
"""Milliseconds."""


def film_a_card(browser):
    """A roll and a card. The page's animations are held, and stepped a frame at a time."""
    frames, durations = [], []
    with Server("voila") as voila:
        tab = voila.open(browser, [CARD], width=640, height=800)
        tab.start_as("Ada")
        tab.wait_painted()
        board = tab.page.locator(".ml-table-top")

        def shoot(duration):
            frames.append(Image.open(io.BytesIO(board.screenshot())).convert("RGB"))
            durations.append(duration)

        def film(button, says, milliseconds):
            tab.button(button).click()
            board.get_by_text(says).wait_for()
            tab.page.wait_for_timeout(1500)
            for time in range(0, milliseconds, FRAME):
                tab.page.evaluate(SET_TIME, time)
                shoot(FRAME)
            tab.page.evaluate(SET_TIME, 10_000)
            shoot(2500)

        tab.page.wait_for_timeout(1500)
        shoot(1200)
        tab.page.evaluate(HOLD_ANIMATIONS)
        film("Roll", "Will you play a card?", 300)
        film("Play +1: St. James Place", "with your +1 card", 700)
    colours = frames[len(frames) // 3].quantize(96)
    first, *rest = (frame.quantize(palette=colours, dither=Image.Dither.NONE) for frame in frames)
    first.save(IMAGES / "card.gif", save_all=True, append_images=rest, duration=durations, loop=0)


def take_stills(browser):
    with Server() as lab:
        for name, cell, buttons in (
            ("explore", EXPLORE, []),
            ("play", PLAY, ["Win chances", "Ada peeks"]),
        ):
            tab = lab.open(browser, [f"import monolab as ml\n{cell}"], density=1.5)
            tab.run_all()
            if name == "play":
                tab.start_as("Ada")
            tab.wait_painted()
            tab.wait_done()
            press(tab, *buttons)
            tab.screenshot(IMAGES / f"{name}.png", ".ml-panel")


if __name__ == "__main__":
    IMAGES.mkdir(exist_ok=True)
    with chromium() as browser:
        film_a_card(browser)
        if sys.argv[1:] != ["card"]:
            take_stills(browser)
