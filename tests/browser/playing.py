"""Playing `ml.play` in a browser."""

import re

from playwright.sync_api import expect

from monolab.widgets.play.app import DOUBLE_CLICK


def press(tab, *starts):
    """Click, in turn, the buttons whose texts start like this. No click counts as a double."""
    for start in starts:
        name = re.compile(rf"^\W*{re.escape(start)}".replace("/", r"\/"))
        tab.page.locator(".ml-play").get_by_role("button", name=name).first.click()
        rest(tab)


def rest(tab):
    """Wait for the kernel, and then for the guard against double clicks."""
    tab.wait_idle()
    tab.page.wait_for_timeout(1000 * DOUBLE_CLICK + 50)


def main_button(tab):
    return tab.page.locator(".ml-main button")


def prompt(tab):
    return tab.page.locator(".ml-prompt").inner_text()


def logged(tab, *texts):
    for text in texts:
        expect(tab.page.locator(".ml-log")).to_contain_text(text)


def play_to_the_end(tab):
    """Press the main button until the game is over, but raise no money and make no bid."""
    for _ in range(400):
        if "Game over" in prompt(tab):
            return
        main = main_button(tab)
        usual = not main.inner_text().startswith(("Raise the money…", "Bid"))
        (main if usual else tab.page.locator(".ml-choices button").first).click()
        rest(tab)
        assert not tab.errors()
    raise AssertionError(f"The game did not end: {prompt(tab)}")
