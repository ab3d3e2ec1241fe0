"""Screenshot every step of some lessons, on a laptop and a phone, and paste them into sheets.

    python -m tests.contact_sheets OUT 1 9          under Voilà
    python -m tests.contact_sheets OUT 9:3-6        only those steps, counting the optional ones
    python -m tests.contact_sheets OUT 1 --site www on a site that `monolab site www` has built

It commits to each prediction, earns each answer, and presses each activity's main button. On a
site, it also names each step that keeps Python busy for over half a second by the clock.
"""

import argparse
import contextlib
import io
import shutil
import tempfile
from pathlib import Path

from PIL import Image, ImageDraw

from monolab.classwork.marking.questions import Written
from tests.browser.harness import Server, Tab, chromium
from tests.course.answers import fresh
from tests.site.offline import SUB_PATH, hosted

SIZES = {"laptop": (1366, 650), "phone": (390, 844)}
_GRIDS = {"laptop": (2, 4, 900), "phone": (6, 2, 300)}
"""A sheet's columns and rows, and the width of each picture on it."""
_LONGEST_WAIT = 20
_OVERFLOW = """() => {
    const step = document.querySelector(".ml-step");
    return [step.scrollWidth - step.clientWidth, step.scrollHeight - step.clientHeight];
}"""

_SETTLE = """longest => new Promise(resolve => {
    const busy = ".ml-step :is(.ml-busy, .ml-stale, .ml-running, .ml-progress progress)";
    const start = performance.now();
    let changed = start;
    const observer = new MutationObserver(() => (changed = performance.now()));
    observer.observe(document.body, { subtree: true, childList: true, attributes: true });
    const timer = setInterval(() => {
        const now = performance.now();
        if ((now - changed < 400 || document.querySelector(busy)) && now - start < longest) return;
        clearInterval(timer), observer.disconnect(), resolve();
    }, 100);
})"""
_LONGEST_FREEZE = """() => {
    if (!self.pulse) setInterval(() => {
        pulse.longest = Math.max(pulse.longest, performance.now() - pulse.last);
        pulse.last = performance.now();
    }, 50);
    const longest = self.pulse?.longest ?? 0;
    self.pulse = { longest: 0, last: performance.now() };
    return longest / 1000;
}"""


def settle(page):
    """Wait until nothing is at work, and the page has stopped changing."""
    longest_freeze(page, take=False)
    page.evaluate(_SETTLE, 1000 * _LONGEST_WAIT)


def longest_freeze(page, take=True):
    """The most seconds by the clock for which a site's Python was busy, since it was last taken.

    Either way, this waits until Python is free.
    """
    script = _LONGEST_FREEZE if take else "0"
    return max((worker.evaluate(script) for worker in page.workers), default=0)


def answer(card, question, is_prediction):
    def button(name):
        return card.get_by_role("button", name=name).locator("visible=true")

    if getattr(question, "options", None):
        key = question.options[0].key if is_prediction else question.answer.key
        card.locator(f'.ml-input button[value="{key}"]').click()
    elif card.locator(".ml-drag-plot").count():
        box, mouse = card.locator(".ml-drag-plot").bounding_box(), card.page.mouse
        for across, down in (0.01, 0.9), (0.5, 0.3), (0.99, 0.9):
            mouse.move(box["x"] + across * box["width"], box["y"] + down * box["height"])
            mouse.down()
        mouse.up()
    elif isinstance(question, Written):
        card.locator("textarea").fill("Because some results can happen in more ways than others.")
    elif card.locator(".ml-input input").count():
        card.locator(".ml-input input").first.fill(typed(question))
    card.locator("button.mod-primary:visible").last.click()
    settle(card.page)
    for name in () if is_prediction else ("Hint",) * len(question.hints) + ("Solution",):
        if button(name).count():  # The answer was not taken, so the solution must earn it.
            with contextlib.suppress(Exception):
                button(name).click(timeout=2000)
            settle(card.page)


def typed(question):
    try:
        return f"{float(question.answer):.6g}"
    except (TypeError, ValueError, AttributeError):
        return str(getattr(question, "answer", "")).replace("**", "^")


def work_on(page, lesson, step, presses):
    main = page.locator(
        ".ml-step .ml-panel:not(:has(.ml-label)) button.mod-primary:enabled:visible"
    )
    for _ in range(presses):
        if main.count() and "Hand in" not in main.first.inner_text():
            with contextlib.suppress(Exception):  # It may be disabled by the press before.
                main.first.click(timeout=2000)
            settle(page)
    for key in step.keys("predict", "exercise"):
        question = lesson.find(key, lesson.questions)
        label = page.locator(".ml-label b").get_by_text(lesson.label(question), exact=True)
        card = page.locator(".ml-step .ml-card").filter(has=label).last
        answer(card, question, question in lesson.predictions)


def shots_of(page, number, wanted, presses):
    """For each size, a list of captions and pictures."""
    lesson, shots = fresh(number), {size: [] for size in SIZES}
    steps = lesson.page().steps[: max(wanted)]
    longest_freeze(page)
    for place, step in enumerate(steps, 1):
        settle(page)
        work_on(page, lesson, step, presses if place in wanted else 0)
        for size in [*SIZES][:: 1 if place % 2 else -1] if place in wanted else ():
            page.set_viewport_size(dict(zip(("width", "height"), SIZES[size], strict=True)))
            page.locator(".ml-step").evaluate("step => step.scrollTo(0, 0)")
            settle(page)
            wide, tall = page.evaluate(_OVERFLOW)
            caption = f"{number}.{place}: {wide} px too wide, {tall} px to scroll"
            shots[size].append(
                (
                    caption if wide or tall else f"{number}.{place}",
                    page.screenshot(type="jpeg", quality=90),
                )
            )
        if (frozen := longest_freeze(page)) > 0.5:
            print(f"Lesson {number}, step {place}: Python was busy for {frozen:.1f} s")
        for fault in page.locator(".ml-message:visible").all_inner_texts():
            print(f"Lesson {number}, step {place}: {fault}")
        if place < len(steps):
            said = page.locator(".ml-journey span").inner_text()
            goes_deeper = steps[place].is_deeper and not step.is_deeper
            page.locator(
                ".ml-bottom .ml-deeper" if goes_deeper else ".ml-bottom .mod-primary"
            ).click()
            page.locator(".ml-journey span").get_by_text(said, exact=True).wait_for(state="hidden")
    return shots


def paste(shots, size, stem):
    columns, rows, width = _GRIDS[size]
    height = width * SIZES[size][1] // SIZES[size][0]
    for number, start in enumerate(range(0, len(shots), columns * rows), 1):
        some = shots[start : start + columns * rows]
        across, down = width + 8, height + 24
        sheet = Image.new("RGB", (columns * across, -(-len(some) // columns) * down), "#ccc")
        for place, (caption, shot) in enumerate(some):
            x, y = place % columns * across, place // columns * down
            ImageDraw.Draw(sheet).text((x, y), caption, "black", font_size=14)
            sheet.paste(Image.open(io.BytesIO(shot)).resize((width, height)), (x, y + 18))
        sheet.save(f"{stem}-{size}-{number}.png", compress_level=1)
        print(f"{stem}-{size}-{number}.png", flush=True)


@contextlib.contextmanager
def site_at(folder):
    with tempfile.TemporaryDirectory() as root:
        shutil.copytree(folder, Path(root) / SUB_PATH)
        with hosted(Path(root)) as host:
            yield host


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("out", type=Path)
    parser.add_argument("lessons", nargs="+")
    parser.add_argument("--site", type=Path)
    parser.add_argument("--presses", type=int, default=2)
    options = parser.parse_args()
    options.out.mkdir(parents=True, exist_ok=True)
    serving = site_at(options.site) if options.site else Server("voila")
    with chromium() as browser, serving as server:
        for asked in options.lessons:
            number, _, span = asked.partition(":")
            first, _, last = (span or "1-999").partition("-")
            if options.site:
                tab = Tab(browser)
                tab.visit(f"{server.url}lesson-{number}/")
            else:
                cell = f"from monolab.course import guided_page\nguided_page({number})"
                tab = server.open(browser, [cell])
            tab.page.emulate_media(reduced_motion="reduce")  # To animate is most of the cost.
            tab.start_as("Ada Lovelace")
            tab.page.locator(".ml-journey span").wait_for()
            tab.page.locator("#ml-splash").wait_for(state="detached")
            tab.page.set_default_timeout(60_000)
            wanted = range(int(first), int(last or first) + 1)
            shots = shots_of(tab.page, int(number), wanted, options.presses)
            tab.close()
            for size in SIZES:
                paste(shots[size], size, options.out / f"{int(number):02}")


if __name__ == "__main__":
    main()
