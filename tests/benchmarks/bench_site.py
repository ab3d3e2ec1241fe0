"""The site in Chromium, served locally: its start, its bytes, a visit offline, and its redraws.

    python -m tests.benchmarks.bench_site game --once    only that row, and only one visit

The yardstick is the site's own repl/, which is stock JupyterLite with none of monolab's settings.
Times are by the clock. Each visit has an empty cache, and the kinds of visit take turns.
"""

import argparse
import contextlib
import gzip
import json
import shutil
import statistics
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

from monolab.course.lessons import numbers
from monolab.errors import MonolabError
from monolab.site.building import build_site
from tests.benchmarks.bench_explorer import SLIDE
from tests.benchmarks.harness import report
from tests.browser.harness import NoChromiumError, Server, chromium
from tests.browser.playing import press
from tests.contact_sheets import settle, work_on
from tests.course.answers import fresh
from tests.site.offline import SUB_PATH, hosted, offline_pyodide
from tests.site.visiting import SiteTab
from tests.site.webassembly import in_pyodide, unpack_libraries

CLICK = 'document.querySelectorAll(".ml-explorer .ml-place")[PLACE].click();'
PLAY = """[...document.querySelectorAll(".ml-play button")]
    .find(button => button.textContent.trim().startsWith("NAME")).click();"""
NOTE_FOCUS = 'addEventListener("focusin", () => (window.focusedAt ??= performance.now()))'
FIRST_SCREEN = """performance.getEntriesByName("first-contentful-paint")
    .map(paint => Math.max(paint.startTime, focusedAt))[0]"""
GAME = "import monolab as ml\nml.play()"


def empty_kernel(tab):
    tab.page.goto(f"{tab.host.url}repl/index.html?kernel=python&code=print(1)")
    tab.page.locator(".jp-OutputArea-output", has_text="1").wait_for()


def first_screen(tab):
    """Seconds, by the page's own clock, until it is painted and its box for a name has the keys."""
    tab.page.add_init_script(NOTE_FOCUS)
    tab.page.goto(f"{tab.host.url}lesson-1/", wait_until="commit")
    tab.page.locator("#ml-opening p").first.wait_for()
    tab.page.get_by_label("Type your full name").fill("Ada")
    return tab.page.wait_for_function(FIRST_SCREEN).json_value() / 1000


def game_board(tab):
    tab.page.goto(f"{tab.host.url}play/")
    tab.start_as("Ada")
    tab.button("Start the game").click()
    tab.wait_painted()


def explorer_board(tab):
    tab.page.goto(f"{tab.host.url}explore/")
    tab.page.locator(".ml-side", has_text="8.934483%").wait_for()
    tab.wait_painted()


def whole_lesson(number, tab):
    """Each step of the main path: its activity is used, and its questions are answered."""
    tab.open(f"lesson-{number}/", student="Ada")
    lesson, place = fresh(number), tab.page.locator(".ml-journey span")
    steps = [step for step in lesson.page().steps if not step.is_deeper]
    for count, step in enumerate(steps, 1):
        place.filter(has_text=f"{count} of").wait_for()
        settle(tab.page)
        work_on(tab.page, lesson, step, presses=1)
        if count < len(steps):
            tab.button("Next").click()
    assert not tab.errors()


def megabytes(host):
    """All that was asked for, each file once, as a host that uses gzip would send it."""
    paths = {host.root / path.partition("?")[0].lstrip("/") for path in host.requests}
    files = (path / "index.html" if path.is_dir() else path for path in paths)
    contents = (file.read_bytes() for file in files if file.is_file())
    return sum(min(len(gzip.compress(content, 6)), len(content)) for content in contents) / 1e6


def first_visits(browser, host, visits, rounds):
    """The median seconds of each kind of visit, and its megabytes."""
    times, sizes = {visit: [] for visit in visits}, {}
    for _ in range(rounds):
        for visit in visits:
            host.requests.clear()
            with contextlib.closing(SiteTab(browser, host, watched=False)) as tab:
                start = time.perf_counter()
                visit(tab)
                times[visit].append(time.perf_counter() - start)
                if visit not in sizes:
                    tab.page.wait_for_timeout(1500)
                    sizes[visit] = megabytes(host)
    return [(statistics.median(times[visit]), sizes[visit]) for visit in visits]


def opening(browser, host, rounds):
    host.megabits, times = 10, []
    for _ in range(rounds):
        with contextlib.closing(SiteTab(browser, host, watched=False)) as tab:
            times.append(first_screen(tab))
    host.megabits, seconds = None, statistics.median(times)
    report("Lesson 1 can be read, and a name typed, at 10 Mbit/s", seconds, "s", at_most=1)


def beside_stock(what, visit, share, most, browser, host, rounds):
    (stock, _), (seconds, size) = first_visits(browser, host, [empty_kernel, visit], rounds)
    report("An empty JupyterLite kernel prints 1", stock, "s")
    report(f"{what} is live, over that", seconds / stock, "times", at_most=share)
    report(f"{what}: downloaded", size, "MB", at_most=most)


def lesson(number, browser, host, _):
    ((_, size),) = first_visits(browser, host, [partial(whole_lesson, number)], rounds=1)
    report(f"Downloaded to finish lesson {number}", size, "MB", at_most=25)


def offline(browser, host, _):
    with contextlib.closing(SiteTab(browser, host, watched=False)) as tab:
        tab.open("lesson-1/", student="Ada")
        with host.down():
            start = time.perf_counter()
            tab.come_back("Ada")
            report("A second visit to lesson 1 starts offline", time.perf_counter() - start, "s")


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


def redraws(browser, host, _):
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


def freezes(*_):
    """By the processor time of Pyodide under Node, since other programs hardly change that."""
    with tempfile.TemporaryDirectory() as temporary:
        run = partial(in_pyodide, unpack_libraries(Path(temporary)), "tests.course.freezes")
        run(check=True)
        for number in numbers():
            listing = run(str(number), check=True, capture_output=True, text=True).stdout
            pieces = [*map(json.loads, listing.splitlines())]
            seconds, what, _ = next(piece for piece in pieces if not piece[2])
            report(f"Longest freeze, {what}", seconds, "s", at_most=0.5)
            for seconds, _, imported in pieces:
                if imported:
                    report(f"  and to import {', '.join(imported)}", seconds, "s", at_most=0.5)


ROWS = {
    "opening": opening,
    "game": partial(beside_stock, "The game's board", game_board, 0.6, 15),
    "explorer": partial(beside_stock, "The explorer's board", explorer_board, 1.5, None),
    **{f"lesson-{number}": partial(lesson, number) for number in (1, 2, 3, 4)},
    "offline": offline,
    "redraws": redraws,
    "freezes": freezes,
}


def build(root):
    pyodide, site = offline_pyodide(root / "pyodide"), root / SUB_PATH
    build_site(site, {"lessons": "1-4", "pyodide": str(pyodide)}, say=lambda _: None)
    # The yardstick's stock kernel needs libraries that a site leaves out.
    shutil.copytree(pyodide, site / "static" / "pyodide", dirs_exist_ok=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("rows", nargs="*", help=", ".join(ROWS))
    parser.add_argument("--once", action="store_true", help="one visit of each kind, not three")
    parser.add_argument("--keep", type=Path, help="build in this folder, or use what is there")
    options = parser.parse_args()
    rows = [ROWS[name] for name in options.rows or ROWS]
    with tempfile.TemporaryDirectory() as temporary:
        root = options.keep or Path(temporary)
        if not (root / SUB_PATH).exists():
            build(root)
        with hosted(root) as host, chromium() as browser:
            for row in rows:
                row(browser, host, 1 if options.once else 3)


if __name__ == "__main__":
    try:
        main()
    except (NoChromiumError, MonolabError) as error:
        print(error, file=sys.stderr)
