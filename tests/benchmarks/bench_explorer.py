"""How quickly the explorer answers: in Python alone, and from slider to pixels in JupyterLab."""

import itertools
import resource
import statistics
import subprocess
import sys
import time

import monolab as ml
from monolab.widgets.explorer.results import _SETTLING
from tests.benchmarks.harness import report, seconds
from tests.browser.harness import NoChromiumError, Server, chromium
from tests.drawing.boards import odd_board
from tests.widgets.driving import open_tab, settle

SLIDE = """
    const slider = [...document.querySelectorAll(".ml-explorer .widget-slider")]
        .find(box => box.textContent.includes("Supply")).querySelector(".noUi-target").noUiSlider;
    slider.set((Number(slider.get()) + 1) % 100);
"""
LIBRARIES = "import sympy, networkx, ipycanvas"
FIRST_BOARD = """
import threading, monolab as ml
threading.Thread.start = None
explorer = ml.explore()
assert "8.93%" in explorer._canvas.frame.texts
"""
WITH_ITS_STILL = FIRST_BOARD + "explorer._repr_mimebundle_()"


def from_cold(program):
    """The least processor time that a new interpreter takes over this program."""

    def spent():
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    times = []
    for _ in range(5):
        before = spent()
        subprocess.run([sys.executable, "-c", program], check=True)
        times.append(spent() - before)
    return min(times)


def first_board():
    libraries = from_cold(LIBRARIES)
    report("Importing sympy, networkx and ipycanvas", libraries, "s")
    report(
        "The first board from cold, over that",
        from_cold(FIRST_BOARD) / libraries,
        "times",
        at_most=1.5,
    )
    report(
        "The same with the picture that a notebook saves",
        from_cold(WITH_ITS_STILL) / libraries,
        "times",
        at_most=1.5,
    )


def slider_milliseconds(explorer):
    """The median processor time of a move to a supply not seen before."""
    times = []
    for percent in range(31, 62):
        start = time.thread_time()
        explorer._controls.supply.value = percent
        times.append(time.thread_time() - start)
        settle(explorer)
    return 1000 * statistics.median(times)


def in_python():
    for tab in ("Odds", "Roll", "Formula"):
        explorer = ml.explore()
        open_tab(explorer, tab)
        report(f"Slider move in Python, {tab} tab", slider_milliseconds(explorer), "ms", at_most=50)
    large = settle(ml.explore(ml.Rules(odd_board(100, jail=25))))
    report("Slider move in Python, 100 spaces", slider_milliseconds(large), "ms")
    rolling, places = open_tab(explorer, "Roll"), itertools.cycle(range(41))
    click = seconds(lambda: explorer._canvas.buttons[next(places)].click(), 9)
    report("Click on a space", 1000 * click, "ms")
    report("100,000 rolls of the token", seconds(lambda: rolling.walker.after(100_000)), "s")


def recolouring(explorer, control, values):
    """The median processor time from a change to the board's new colours.

    Slow work first waits for the controls to rest, and that wait is counted too.
    """
    times = []
    for value in values:
        start = time.process_time()
        control.value = value
        results, setting = explorer._results, explorer._controls.setting
        if not results.has(setting):
            results.worker.cancel()
            explorer._scene(now=True)
            explorer._draw()
            start -= _SETTLING
        times.append(time.process_time() - start)
        results.worker.cancel()
        assert "Working it out…" not in explorer._canvas.frame.texts
    return statistics.median(times)


def designing():
    """Each value makes a design that has not been seen before."""
    for cards, supply, most, unit in ("a supply", 0.5, 100, "ms"), ("earned cards", None, 2, "s"):
        scale = 1000 if unit == "ms" else 1
        explorer = ml.explore(strategy=ml.aim_for("orange"), supply=supply)
        editor = open_tab(explorer, "Design").editor

        def row(what, control, values):
            spent = scale * recolouring(explorer, control, values)  # noqa: B023
            report(f"Designing with {cards}: {what}", spent, unit, at_most=most)  # noqa: B023

        row("a card's count", editor.counts[1], range(10, 15))
        row("a die's faces", editor.dice[0], [f"1 2 3 4 5 {face}" for face in (1, 2, 3, 4, 7)])
        editor.dice[0].value = "1 2 3 4 5 6"
        row("a fifth kind of card", editor.counts[3], [6])
        row("a sixth kind of card", editor.counts[-3], [6])
        editor.reset.click()
        row("two cards a salary", editor.per_salary, [2])
        explorer.close()


def in_jupyterlab():
    with chromium() as browser, Server() as lab:
        tab = lab.open(browser, ["import monolab as ml\nml.explore()"])
        tab.run_all()
        tab.wait_painted()
        tab.button("Supply").click()
        tab.wait_done()
        times = []
        for _ in range(31):
            tab.page.wait_for_timeout(200)
            times.append(tab.time_to_repaint(SLIDE))
        what = "Slider to pixels in JupyterLab (median, by the clock)"
        report(what, statistics.median(times), "ms", at_most=50)


if __name__ == "__main__":
    first_board()
    in_python()
    designing()
    try:
        in_jupyterlab()
    except NoChromiumError as error:
        print(error)
