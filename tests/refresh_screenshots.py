"""Retake the manual's pictures in a real JupyterLab: python -m tests.refresh_screenshots

With `card`, it only paints the animation.
"""

import sys
from pathlib import Path

from tests import card_animation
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

if __name__ == "__main__":
    IMAGES.mkdir(exist_ok=True)
    card_animation.save(IMAGES / "card.gif")
    if sys.argv[1:] == ["card"]:
        sys.exit()
    with chromium() as browser, Server() as lab:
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
