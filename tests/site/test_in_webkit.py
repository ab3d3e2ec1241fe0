"""A built site in WebKit."""

import os
import shutil

import pytest

from tests.site.webkit import PROGRAMS, until, webkit

pytestmark = pytest.mark.browser


@pytest.fixture
def window():
    if not all(map(shutil.which, PROGRAMS)):
        required = os.environ.get("MONOLAB_REQUIRE_BROWSER") == "1"
        (pytest.fail if required else pytest.skip)("Install webkit2gtk-driver and xvfb.")
    with webkit() as window:
        yield window


def test_a_game_is_started_and_the_dice_are_rolled(window, host):
    host.blocked.clear()
    window.ask("/url", {"url": f"{host.url}play/"})
    window.ask(window.find("//dialog//input[not(@type)]") + "/value", {"text": "Ada"})
    window.click("//dialog//button[. = 'Start']")
    until(lambda: window.run("return monolabStatus.hasStarted()"), window.text)
    window.click("//button[contains(., 'Start the game')]")
    window.click("//button[contains(., 'Roll the dice')]")
    window.find("//*[contains(@class, 'ml-log')][contains(., ' rolls ')]")
    colours = """
        const canvas = document.querySelector("#ml-stage canvas");
        const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
        return new Set(new Uint32Array(data.buffer)).size;
    """
    assert until(lambda: window.run(colours) > 100, window.text)
