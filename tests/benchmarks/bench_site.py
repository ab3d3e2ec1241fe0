"""The site in Chromium, served locally: its start, its redraws and the bytes of a first visit.

The yardstick is the site's own repl/, which is stock JupyterLite with none of monolab's settings.
Times are by the clock. Each visit has an empty cache, and the kinds of visit take turns.
"""

import contextlib
import gzip
import shutil
import statistics
import sys
import tempfile
import time
from pathlib import Path

from monolab.errors import MonolabError
from monolab.site.building import build_site
from tests.benchmarks.bench_explorer import SLIDE
from tests.benchmarks.harness import report
from tests.browser.harness import NoChromiumError, Server, chromium
from tests.browser.playing import press
from tests.site.offline import hosted, offline_pyodide
from tests.site.visiting import SiteTab

ROUNDS = 3
CLICK = 'document.querySelectorAll(".ml-explorer .ml-place")[PLACE].click();'
PLAY = """[...document.querySelectorAll(".ml-play button")]
    .find(button => button.textContent.trim().startsWith("NAME")).click();"""
GAME = "import monolab as ml\nml.play()"


def empty_kernel(tab):
    tab.page.goto(f"{tab.host.url}repl/index.html?kernel=python&code=print(1)")
    tab.page.locator(".jp-OutputArea-output", has_text="1").wait_for()


def game_board(tab):
    tab.page.goto(f"{tab.host.url}play/")
    tab.start_as("Ada")
    tab.button("Start the game").click()
    tab.wait_painted()


def explorer_board(tab):
    tab.page.goto(f"{tab.host.url}explore/")
    tab.page.locator(".ml-side", has_text="8.934483%").wait_for()
    tab.wait_painted()


def first_question(tab):
    tab.page.goto(f"{tab.host.url}lesson-1/")
    tab.start_as("Ada")
    tab.button("Next").click()
    tab.button("Commit").wait_for()


def megabytes(host):
    """All that was asked for, each file once, as a host that uses gzip would send it."""
    paths = {host.root / path.partition("?")[0].lstrip("/") for path in host.requests}
    files = (path / "index.html" if path.is_dir() else path for path in paths)
    contents = (file.read_bytes() for file in files if file.is_file())
    return sum(min(len(gzip.compress(content, 6)), len(content)) for content in contents) / 1e6


def first_visits(browser, host):
    visits = (empty_kernel, game_board, explorer_board, first_question)
    times, sizes = {visit: [] for visit in visits}, {}
    for _ in range(ROUNDS):
        for visit in visits:
            host.requests.clear()
            with contextlib.closing(SiteTab(browser, host, watched=False)) as tab:
                start = time.perf_counter()
                visit(tab)
                times[visit].append(time.perf_counter() - start)
                if visit not in sizes:
                    tab.page.wait_for_timeout(1500)
                    sizes[visit] = megabytes(host)
    empty = statistics.median(times[empty_kernel])
    report("An empty JupyterLite kernel prints 1", empty, "s")
    for visit, what, most in (
        (game_board, "The game's board, after Start", 1.5),
        (explorer_board, "The explorer's board, with its odds", 1.5),
        (first_question, "Lesson 1's first question, after Next", 2),
    ):
        report(f"{what}, over that", statistics.median(times[visit]) / empty, "times", at_most=most)
    report("A first visit to the empty kernel, compressed", sizes[empty_kernel], "MB")
    report("A first visit to the game", sizes[game_board], "MB", at_most=30)
    report("A first visit to the explorer", sizes[explorer_board], "MB")
    report("A first visit to lesson 1", sizes[first_question], "MB")


def compare(what, tabs, actions, pause=300):
    """Each action, from the event to new pixels, on the site and in JupyterLab by turns."""
    times = {tab: [] for tab in tabs}
    for action in actions:
        for tab in tabs:
            tab.wait_idle()
            tab.page.wait_for_timeout(pause)
            taken = tab.time_to_repaint(action)
            assert taken is not None, f"{what} painted nothing."
            times[tab].append(taken)
    site, native = (statistics.median(times[tab]) for tab in tabs)
    report(f"{what} in JupyterLab", native, "ms")
    report(f"{what} on the site, over that", site / native, "times", at_most=3)


@contextlib.contextmanager
def side_by_side(browser, host, lab, address, cell):
    site, native = SiteTab(browser, host, watched=False), lab.open(browser, [cell], width=1366)
    with contextlib.closing(site), contextlib.closing(native):
        site.open(address)
        native.run_all()
        yield site, native


def redraws(browser, host):
    with Server() as lab:
        explorer = "import monolab as ml\nml.explore()"
        with side_by_side(browser, host, lab, "explore/", explorer) as tabs:
            for tab in tabs:
                tab.wait_painted()
                tab.button("Supply").click()
                tab.wait_done()
            compare("A slider move", tabs, [SLIDE] * 15)
            compare("A click on a space", tabs, [CLICK.replace("PLACE", str(n)) for n in range(11)])
        with side_by_side(browser, host, lab, "play/", GAME) as tabs:
            for tab in tabs:
                tab.start_as("Ada")
                press(tab, "Start the game")
                tab.wait_painted()
            clicks = [PLAY.replace("NAME", name) for name in ("Roll the dice", "Undo")]
            compare("A click in the game", tabs, clicks * 5, pause=450)


def main():
    with tempfile.TemporaryDirectory() as temporary, hosted(Path(temporary)) as host:
        pyodide = offline_pyodide(Path(temporary, "pyodide"))
        build_site(host.folder, {"lessons": "1", "pyodide": str(pyodide)}, say=lambda _: None)
        # The yardstick's stock kernel needs libraries that a site leaves out.
        shutil.copytree(pyodide, host.folder / "static" / "pyodide", dirs_exist_ok=True)
        with chromium() as browser:
            first_visits(browser, host)
            redraws(browser, host)


if __name__ == "__main__":
    try:
        main()
    except (NoChromiumError, MonolabError) as error:
        print(error, file=sys.stderr)
