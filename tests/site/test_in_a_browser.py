"""A built site in Chromium, under a sub-path, with every outside request blocked."""

import contextlib
import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

import monolab as ml
from monolab.classwork.work.files import read_file
from monolab.course import open_lesson
from tests.browser.conftest import browser as any_browser
from tests.browser.playing import logged, main_button, press, rest
from tests.browser.test_charts import tip_of
from tests.browser.test_explorer import changes_the_board, open_view, slide
from tests.browser.test_guided_page import shown
from tests.site.grading import mark_a_unit
from tests.site.visiting import SiteTab

pytestmark = pytest.mark.browser
browser = pytest.fixture(scope="module")(any_browser.__wrapped__)

NOTEBOOK = "window.jupyterapp.shell.currentWidget"
COVERED = """() => {
    const bar = document.getElementById("ml-name").getBoundingClientRect();
    const parts = ["#ml-stage :is(h1, h2, button, a, select, canvas, .ml-prompt)",
        "#ml-home", ".lm-MenuBar"].join();
    return [...document.querySelectorAll(parts)].filter((part) => {
        const { left, right, top, bottom } = part.getBoundingClientRect();
        return left < bar.right && right > bar.left && top < bar.bottom && bottom > bar.top;
    }).map((part) => part.outerHTML);
}"""


@pytest.fixture
def tab(host, browser):
    host.blocked.clear()
    host.requests.clear()
    with contextlib.closing(SiteTab(browser, host)) as tab:
        yield tab
        assert not tab.outside


def fetched(host, library):
    return any(f"/{library}-" in path for path in host.requests)


def download(tab, link):
    with tab.page.expect_download() as arriving:
        link.click()
    return Path(arriving.value.path())


def name_is_clear(tab, name):
    """It shows once, in the top right corner, and covers no control, on a laptop and a phone."""
    bar = tab.page.locator(".ml-who:visible")
    for width, height in ((390, 844), (1366, 650)):
        tab.page.set_viewport_size({"width": width, "height": height})
        tab.page.evaluate("scrollTo(0, 0)")
        expect(bar).to_contain_text(name)
        box = bar.bounding_box()
        assert box["y"] < 10 and 0 < width - box["x"] - box["width"] < 30
        assert not tab.page.evaluate(COVERED)


def test_the_explorer_and_its_slider(tab):
    tab.open("")
    assert not tab.accessibility_faults("body")
    tab.page.get_by_role("link", name="Explore The odds").click()
    expect(tab.page.get_by_role("progressbar").first).to_be_visible()
    tab.wait_painted()
    side = tab.page.locator(".ml-side")
    expect(side).to_contain_text("The orange group: 8.934483%")
    name_is_clear(tab, "Who is working?")
    assert "import" not in tab.page.locator("body").inner_text()
    tab.button("Supply").click()
    changes_the_board(tab, lambda: slide(tab, "Supply", 1.05))
    steered = ml.landing_odds(strategy=ml.aim_for("orange"), supply=1, first_rolls=40)["orange"]
    expect(side).to_contain_text(f"The orange group: {100 * float(steered):.6f}%")

    open_view(tab, "Design")
    tab.start_as("Zoë")
    changes_the_board(tab, lambda: side.get_by_role("slider", name="+3").press("ArrowUp"))
    side.get_by_label("Die 1").fill("1, 2, 2")
    changes_the_board(tab, lambda: side.get_by_label("Die 1").press("Enter"))
    tab.reload()
    open_view(tab, "Design")
    expect(side.get_by_label("Die 1")).to_have_value("1 2 2")
    expect(side).to_contain_text("The deck has 49 cards.")


def test_a_chart_is_drawn_on_a_wide_screen_and_on_a_phone(tab):
    tab.open("explore/")
    chart = tab.page.locator("ml-chart").first
    expect(chart.locator("svg")).to_contain_text("16.72%")
    assert tip_of(chart, 0) == "No cards\nValue: ≈ 8.93448%"
    tab.page.set_viewport_size({"width": 390, "height": 844})
    tab.until(lambda: float(chart.locator("svg").get_attribute("width")) < 390, "a narrow chart")
    assert chart.bounding_box()["width"] > 300


def test_a_game_against_a_bot_outlives_a_reload_and_the_tab(tab, host):
    tab.open("play/", student="Zoë")
    tab.page.get_by_label("Players").select_option("2")
    tab.page.get_by_label("Player 2: person or bot").select_option("Strong bot")
    press(tab, "Start the game")
    tab.wait_painted()
    log = tab.page.locator(".ml-log")
    for _ in range(30):  # Until the bot has had a turn.
        expect(main_button(tab)).not_to_have_text("Skip ahead")
        if "Ben rolls" in log.inner_text():
            break
        main_button(tab).click()
        rest(tab)
    name_is_clear(tab, "Zoë")
    expect(tab.canvas()).to_be_in_viewport(ratio=1)
    save = download(tab, tab.page.get_by_role("link", name="Save"))
    assert ml.load_game(save).to_json() == save.read_text("utf-8")
    unused = ("sympy", "python-flint", "numpy", "monolab-course")
    assert not any(fetched(host, library) for library in unused)

    tab.reload()
    press(tab, "Resume")
    logged(tab, "Ben rolls")
    assert download(tab, tab.page.get_by_role("link", name="Save")).read_text() == save.read_text()

    tab.come_back("Zoë")
    expect(tab.button("Resume")).to_be_visible()
    tab.upload("Load a saved game", "notes.json", b"no game")
    expect(tab.page.locator(".ml-message")).to_be_visible()
    tab.upload("Load a saved game", "game.json", save.read_bytes())
    logged(tab, "Ben rolls")

    rest(tab)
    press(tab, "New game", "Set up a position")
    tab.page.get_by_title("Oriental Avenue").click()
    visit = ml.chance_of_visit(ml.Game(["Ada", "Ben", "Cleo"]), "light blue", "Ada")
    expect(tab.page.locator(".ml-visit")).to_contain_text(f"{float(visit):.1%}")
    assert not tab.errors()


def test_lesson_1s_page_and_then_the_next_student_in_that_tab(tab):
    steps = type(open_lesson(1))().page().steps
    tab.open("lesson-1/", student="Zoë")
    name_is_clear(tab, "Zoë")
    for number, step in enumerate(steps, 1):
        screen = shown(tab, number)
        if "shape" in step.keys("predict"):
            screen.get_by_role("slider").first.press("PageUp")
            tab.button("Commit").click()
            expect(screen).to_contain_text("That is your prediction")
        elif step.keys("predict"):
            screen.get_by_role("button", name="7", exact=True).click()
            tab.button("Commit").click()
            expect(screen).to_contain_text("You predict 7")
        if any("simulate(" in cell.source and "exact" not in cell.source for cell in step.code):
            expect(screen.locator("ml-chart svg").first).to_be_visible()
        if any("roll()" in cell.source for cell in step.code):
            tab.button("Roll 10 times").click()
            expect(screen).to_contain_text("Roll 10:")
            tab.wait_painted()
        if "eight" in step.keys("exercise"):
            screen.get_by_label("Your answer").fill("5/36")
            tab.button("Check").click()
            expect(screen).to_contain_text("Correct")
        assert not tab.errors()
        if number < len(steps):
            tab.button("Next").click()
    expect(tab.button("Back")).to_be_visible()
    hers = read_file(download(tab, tab.button("Hand in")).read_bytes(), "hers.json")
    assert [entry.value for entry in hers if entry.kind in ("name", "right")] == ["Zoë", "5/36"]

    tab.page.get_by_role("link", name="Front page").click()
    tab.page.locator("a[href='lesson-1/']").click()
    tab.start_as("Ben")
    shown(tab, 1)
    tab.button("Next").click()
    expect(shown(tab, 2)).not_to_contain_text("You predict")
    tab.switch()
    tab.take_up("Zoë")
    shown(tab, len(steps))


def test_a_lesson_can_be_read_and_a_name_typed_with_no_python(tab, host):
    host.blocked += ["/build/", "/pyodide/"]
    tab.page.goto(f"{host.url}lesson-1/")
    text = tab.page.locator("#ml-opening p").first
    first_words = open_lesson(1).page().steps[0].text[0].source[:30]
    expect(text).to_contain_text(first_words)
    words, dialog = text.bounding_box(), tab.page.get_by_role("dialog").bounding_box()
    assert words["y"] + words["height"] < dialog["y"]
    tab.start_as("Ada")
    expect(tab.page.locator("#ml-name")).to_contain_text("Ada")
    expect(text).to_be_visible()


def test_a_second_visit_needs_no_network_and_a_third_gets_the_rebuilt_page(tab, host):
    tab.open("lesson-1/", student="Ada")
    tab.button("Next").click()
    shown(tab, 2)
    assert not any(fetched(host, name) for name in ("sympy", "jedi", "pygments-lexers"))
    with host.down():
        tab.come_back("Ada")
        shown(tab, 2)
    assert not tab.errors()

    file = host.folder / "lesson-1" / "index.html"
    first_edition = file.read_text("utf-8")
    try:
        file.write_text(first_edition.replace("<title>", "<title>Newer "), "utf-8")
        tab.page.reload()
        assert tab.page.title().startswith("Newer")
    finally:
        file.write_text(first_edition, "utf-8")


def test_a_quiz_is_handed_in_and_a_classmates_name_opens_none_of_it(tab):
    tab.open("quiz-friday/", student="Ada")
    tab.button("Start").click()
    for number in (1, 2, 3):
        tab.page.get_by_label(f"Answer {number}").fill("1/777")
    name_is_clear(tab, "Ada")
    assert download(tab, tab.button("Hand in")).read_text().count("1/777") >= 3
    tab.switch()
    tab.start_as("Ada")
    tab.button("Start").click()
    expect(tab.page.get_by_label("Answer 1")).to_have_value("")
    assert not tab.errors()


def test_a_unit_goes_from_its_students_to_canvas_in_under_ten_presses(tab, tmp_path):
    tab.open("lesson-coins/", student="Ada")
    tab.button("Next").click()
    tab.page.get_by_label("Your answer").fill("1/4")
    tab.button("Check").click()
    expect(tab.page.locator(".ml-step")).to_contain_text("Correct")
    tab.button("Hand in…").click()
    work = download(tab, tab.button("Hand in"))

    tab.switch()
    mark_a_unit(tab, tmp_path, work.read_text())
    name_is_clear(tab, "Ms Okafor")
    assert not tab.errors()


def test_a_teachers_board_starts_in_sight_on_a_phone(tab):
    tab.page.set_viewport_size({"width": 360, "height": 640})
    tab.open("play-my-board/", student="Ada")
    press(tab, "Start the game")
    expect(tab.canvas()).to_be_in_viewport(ratio=0.95)
    expect(tab.page.locator("#ml-stage")).to_contain_text("Front Gate")


def test_lesson_5_as_a_notebook_and_then_a_new_edition_of_it(tab, host):
    tab.open("notebooks/index.html?path=05-states.ipynb", student="Ada")
    name_is_clear(tab, "Ada")
    tab.page.evaluate("window.jupyterapp.commands.execute('notebook:run-all-cells')")
    tab.wait_idle()
    for number in (1, 2):
        card = tab.page.locator(".ml-card", has_text=f"Prediction {number}").first
        card.locator("[role=group] button").first.click()
        card.get_by_role("button", name="Commit").click()
        expect(card).to_contain_text("You predict")
    tab.wait_idle()
    tab.wait_done()
    outputs = json.dumps(tab.page.evaluate(f"{NOTEBOOK}.context.model.toJSON()"))
    assert '"output_type": "error"' not in outputs and not tab.errors()
    assert tab.page.locator(".ml-panel table").count()

    tab.page.evaluate(f"{NOTEBOOK}.context.model.cells.get(0).sharedModel.setSource('# My notes')")
    tab.page.wait_for_function(f"!{NOTEBOOK}.context.model.dirty")
    file = host.folder / "files" / "05-states.ipynb"
    first_edition = file.read_text()
    try:
        newer = re.sub(r'"edition": "\w+"', '"edition": "newer"', first_edition)
        file.write_text(newer.replace("What must a state remember?", "A new heading"))
        tab.come_back("Ada")
        expect(tab.page.get_by_role("heading", name="My notes")).to_be_visible()
        tab.page.get_by_role("button", name="Open the new one").click()
        expect(tab.page.get_by_role("heading", name="A new heading")).to_be_visible()
    finally:
        file.write_text(first_edition)
    expect(tab.page.locator("#ml-status")).to_contain_text("Your copy is in My notebooks")
    name = json.dumps(re.search(r"\S+\.ipynb", tab.status())[0])
    contents = "window.jupyterapp.serviceManager.contents"
    kept = tab.page.evaluate(f"{contents}.get({name}, {{content: true}})")
    assert "# My notes" in json.dumps(kept["content"]["cells"][0])


def test_a_notebook_that_was_taken_off_leads_home(tab, host):
    tab.page.goto(f"{host.url}notebooks/index.html?path=02-fair-dice.ipynb")
    tab.start_as("Ada")
    tab.page.get_by_role("link", name="Go to the front page").click()
    expect(tab.page).to_have_url(host.url)


@pytest.mark.parametrize("part", ["bundle.js", "pyodide.asm.wasm", "/monolab-"])
def test_a_failed_download_is_told_in_words(tab, host, part):
    host.blocked.append(part)
    tab.page.goto(f"{host.url}play/")
    expect(tab.page.get_by_role("alert")).to_contain_text("could not be downloaded")
    expect(tab.page.get_by_role("button", name="Try again")).to_be_visible()


@pytest.mark.parametrize("address", ["lesson-1/", "notebooks/index.html?path=05-states.ipynb"])
def test_a_browser_that_cannot_run_python_is_told_so(tab, host, address):
    tab.page.add_init_script("delete window.WebAssembly")
    tab.page.goto(host.url + address)
    expect(tab.page.locator("#ml-status")).to_contain_text("This browser cannot run Python")
