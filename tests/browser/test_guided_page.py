"""Lesson 1's guided page, as `monolab lesson 1` serves it."""

import contextlib
import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from monolab.course import open_lesson
from tests.browser.harness import Tab
from tests.serving import Served

OVERFLOW = """() => {
    const step = document.querySelector(".ml-step");
    return [step.scrollWidth - step.clientWidth, step.scrollHeight - step.clientHeight];
}"""
IS_HOPPING = "document.querySelector('.ml-pieces b').getAnimations().length"


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    with Served(tmp_path_factory.mktemp("page"), "lesson", "1") as server:
        yield server


@contextlib.contextmanager
def visit(browser, served, query="", **size):
    with contextlib.closing(Tab(browser, **size)) as tab:
        tab.visit(f"{served.url}/{query}")
        yield tab


def shown(tab, step):
    """Wait for the step of this number, counting from 1, to be whole."""
    expect(tab.page.locator(".ml-journey span")).to_contain_text(f"{step} of")
    expect(tab.page.locator(".ml-step .ml-activity")).to_have_count(1)
    expect(tab.page.locator(".ml-step .ml-busy")).to_have_count(0)
    return tab.page.locator(".ml-step")


def press(tab, name):
    tab.tab_to(name)
    tab.page.keyboard.press("Enter")


def test_from_start_to_end_by_keyboard_alone_with_a_reload_halfway(browser, served):
    lesson = type(open_lesson(1))()
    steps = lesson.page().steps
    typed = {"nine": "4", "eight": "5/36", "light_blue": "14/36", "formula": "(13-t)/36"}
    with visit(browser, served, width=1366, height=650) as tab:
        keys = tab.page.keyboard
        expect(tab.page.get_by_label("Type your full name")).to_be_focused()
        keys.type("Ada\n")
        for number, step in enumerate(steps, 1):
            screen, code = shown(tab, number), "".join(cell.source for cell in step.code)
            if "shape" in step.keys("predict"):
                tab.tab_to("Total 2")
                keys.press("PageUp")
                press(tab, "Commit")
                expect(screen).to_contain_text("That is your prediction")
            elif step.keys("predict"):
                expect(tab.button("Next")).to_be_disabled()
                press(tab, "7")
                press(tab, "Commit")
                expect(screen).to_contain_text("You predict 7")
            if "roll()" in code:
                press(tab, "Roll 10 times")
                expect(screen).to_contain_text("Roll 10:")
                press(tab, "Roll")
                tab.page.wait_for_function(IS_HOPPING)
                keys.press("Enter")
                expect(screen).to_contain_text("Roll 12:")
                tab.wait_painted()
                assert not tab.accessibility_faults()
            if "your_rolls()" in code:
                expect(screen).to_contain_text("12 played rolls")
            if "grid()" in code:
                press(tab, "1+3")
                expect(screen).to_contain_text("1 so far")
                assert not tab.accessibility_faults()
                tab.reload()
                expect(shown(tab, number)).to_contain_text("1 so far")
            for key in step.keys("exercise"):
                if key == "why_middle":
                    screen.locator("textarea").focus()
                    keys.type("They have more outcomes.")
                    keys.press("Tab")
                    keys.press("Enter")
                    expect(screen).to_contain_text("for your teacher to read")
                    continue
                expect(screen.get_by_role("button", name="Check")).to_be_visible()
                if key == "eleven":
                    press(tab, "11 is twice as likely as 12.")
                    press(tab, "Check")
                else:
                    tab.tab_to("Your answer")
                    keys.type(typed.get(key, "7/576") + "\n")
                expect(screen).to_contain_text("Correct")
            if "Try: rolls" in code:
                press(tab, "100")
                expect(screen).to_contain_text("100 simulated rolls")
            expect(screen).not_to_contain_text("would give an answer away")
            assert tab.page.evaluate(OVERFLOW) == [0, 0], f"Step {number} does not fit."
            if number < len(steps):
                press(tab, "Next")
        assert not tab.accessibility_faults() and not tab.errors()
        with tab.page.expect_download() as download:
            press(tab, "Hand in")
        assert download.value.suggested_filename == "monolab-Lesson-1-Ada.json"
        entries = json.loads(Path(download.value.path()).read_text())["entries"]
        kinds = [entry["kind"] for entry in entries]
        assert (kinds.count("right"), kinds.count("state")) == (7, 3)


def test_on_a_phone_in_the_dark_with_reduced_motion_and_for_the_next_student(browser, served):
    with visit(browser, served, "?theme=dark", width=360, height=640) as tab:
        tab.start_as("Ada")
        for number in (2, 3):
            tab.button("Next").click()
            shown(tab, number).get_by_role("button", name="7", exact=True).click()
            expect(tab.button("Commit")).to_be_in_viewport()
            assert not tab.accessibility_faults()
            tab.button("Commit").click()
        tab.button("Next").click()
        shown(tab, 4).get_by_role("slider").first.click()
        tab.button("Commit").click()
        tab.page.emulate_media(reduced_motion="reduce")
        tab.button("Next").dblclick()
        shown(tab, 5).get_by_role("button", name="Roll 10 times").click()
        expect(tab.page.locator(".ml-step")).to_contain_text("Roll 10:")
        assert not tab.page.evaluate(IS_HOPPING)
        board, controls = tab.canvas().bounding_box(), tab.page.locator(".ml-controls")
        assert board["y"] + board["height"] <= controls.bounding_box()["y"] + 1
        expect(controls).to_be_in_viewport(ratio=0.9)
        expect(tab.canvas()).to_have_js_property("width", 720)
        assert tab.page.evaluate(OVERFLOW)[0] == 0
        assert not tab.accessibility_faults()

        other = tab.beside()
        expect(other.page.get_by_role("dialog")).to_contain_text("only if it is you")
        expect(other.page.locator(".ml-step")).to_be_hidden()
        assert not other.accessibility_faults("dialog")
        other.take_up("Ada")
        expect(shown(other, 5)).to_contain_text("Roll 10:")
