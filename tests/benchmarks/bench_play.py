"""How quickly a click in a game is redrawn, on the first turn and on turn 2,000."""

import contextlib
import statistics
import tempfile
import time

from monolab.widgets.play import app
from tests.benchmarks.harness import report
from tests.browser.harness import NoChromiumError, Server, chromium
from tests.browser.playing import rest

# With so much cash nobody goes bankrupt, so the game lasts.
GAME = """
import monolab as ml
from monolab.games.bots import run_bots
names = ["Ada", "Ben", "Cleo", "Dev"]
start = {{"cash": dict.fromkeys(names, 10**6)}}
game = ml.Game(names, ml.Rules(strategy_deck=True), seed=1, deal=7, position=start)
while game.turn < {turn}:
    run_bots(game, [ml.Bot] * 4, 1)
widget = ml.play(game)
widget
"""
CLICK = 'document.querySelector(".ml-main button").click();'
TURNS, CLICKS = (1, 2000), 41


def in_python(turn):
    exec(GAME.format(turn=turn), names := {})
    times = []
    for _ in range(CLICKS):
        start = time.perf_counter()
        names["widget"]._sidebar.main.children[0].click()
        times.append(time.perf_counter() - start)
    return 1000 * statistics.median(times)


def in_jupyterlab(browser, lab, turn):
    tab = lab.open(browser, [GAME.format(turn=turn)])
    tab.run_all()
    tab.start_as("Ada")
    tab.wait_painted()
    times = []
    for _ in range(CLICKS):
        rest(tab)
        times.append(tab.time_to_repaint(CLICK))
    tab.close()
    return statistics.median(filter(None, times))


def report_both(what, first, late):
    for turn, milliseconds in zip(TURNS, (first, late), strict=True):
        report(f"{what}, from turn {turn:,}", milliseconds, "ms", at_most=50)
    report("  late against early", late / first, "times")


if __name__ == "__main__":
    app.DOUBLE_CLICK = 0
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        report_both("Click in Python, autosave included", *map(in_python, TURNS))
    try:
        with chromium() as browser, Server() as lab:
            times = [in_jupyterlab(browser, lab, turn) for turn in TURNS]
        report_both("Click to pixels in JupyterLab", *times)
    except NoChromiumError as error:
        print(error)
