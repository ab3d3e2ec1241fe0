"""Screenshot every step of some lessons, on a laptop and a phone, and paste them into sheets.

    python -m tests.contact_sheets OUT 1 9          under Voilà
    python -m tests.contact_sheets OUT 9:3-6        only those steps, counting the optional ones
    python -m tests.contact_sheets OUT 1 --site www on a site that `monolab site www` has built

It commits to each prediction, earns each answer, and presses each activity's main button.
"""

import argparse
import base64
import contextlib
import shutil
import tempfile
import time
from pathlib import Path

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


def settle(page):
    busy = page.locator(".ml-step :is(.ml-busy, .ml-stale, .ml-slow progress):visible")
    deadline = time.monotonic() + _LONGEST_WAIT
    page.wait_for_timeout(500)
    while busy.count() and time.monotonic() < deadline:
        page.wait_for_timeout(200)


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
    card.page.wait_for_timeout(400)
    for name in () if is_prediction else ("Hint",) * len(question.hints) + ("Solution",):
        if button(name).count():  # The answer was not taken, so the solution must earn it.
            with contextlib.suppress(Exception):
                button(name).click(timeout=2000)
            card.page.wait_for_timeout(600)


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
    for place, step in enumerate(steps, 1):
        settle(page)
        work_on(page, lesson, step, presses if place in wanted else 0)
        for size in reversed(SIZES) if place in wanted else ():
            page.set_viewport_size(dict(zip(("width", "height"), SIZES[size], strict=True)))
            page.locator(".ml-step").evaluate("step => step.scrollTo(0, 0)")
            settle(page)
            wide, tall = page.evaluate(_OVERFLOW)
            caption = f"{number}.{place}: {wide} px too wide, {tall} px to scroll"
            shots[size].append(
                (caption if wide or tall else f"{number}.{place}", page.screenshot())
            )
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


def paste(browser, shots, size, stem):
    columns, rows, width = _GRIDS[size]
    page = browser.new_page(viewport={"width": columns * (width + 8), "height": 100})
    for sheet, start in enumerate(range(0, len(shots), columns * rows), 1):
        figures = "".join(
            f'<div style="width:{width}px">{caption}<img width="{width}" '
            f'src="data:image/png;base64,{base64.b64encode(png).decode()}"></div>'
            for caption, png in shots[start : start + columns * rows]
        )
        style = "margin:0;display:flex;flex-wrap:wrap;gap:8px;background:#ccc;font:14px sans-serif"
        page.set_content(f'<body style="{style}">{figures}')
        page.screenshot(path=f"{stem}-{size}-{sheet}.png", full_page=True)
        print(f"{stem}-{size}-{sheet}.png")
    page.close()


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
            tab.start_as("Ada Lovelace")
            tab.page.locator(".ml-journey span").wait_for()
            tab.page.locator("#ml-splash").wait_for(state="detached")
            tab.page.set_default_timeout(60_000)
            wanted = range(int(first), int(last or first) + 1)
            shots = shots_of(tab.page, int(number), wanted, options.presses)
            tab.close()
            for size in SIZES:
                paste(browser, shots[size], size, options.out / f"{int(number):02}")


if __name__ == "__main__":
    main()
