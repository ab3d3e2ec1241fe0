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


def test_the_explorer_draws_its_board_and_answers_a_click(window, host):
    host.blocked.clear()
    window.ask("/url", {"url": f"{host.url}explore/"})
    until(lambda: window.run("return monolabStatus.hasStarted()"), window.text)
    window.find("//*[contains(@class, 'ml-side')][contains(., 'The orange group: 8.')]")
    window.click("(//*[contains(concat(@class, ' '), 'ml-place ')])[40]")
    window.find("//*[contains(@class, 'ml-side')][contains(., 'Boardwalk: 2.')]")
    colours = """
        const canvas = document.querySelector("#ml-stage canvas");
        const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
        return new Set(new Uint32Array(data.buffer)).size;
    """
    assert until(lambda: window.run(colours) > 100, window.text)
