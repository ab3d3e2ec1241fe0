"""A teacher's notebooks on a built site, in Chromium."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.test_guided_page import shown
from tests.site import test_in_a_browser

pytestmark = pytest.mark.browser
browser, tab = test_in_a_browser.browser, test_in_a_browser.tab

ALL_DRAWN = """(selector) => {
    const pictures = [...document.querySelectorAll(selector)];
    return pictures.length >= 2 && pictures.every((picture) => picture.naturalWidth);
}"""


def test_a_page_has_its_pictures_and_formulas(tab):
    tab.open("lesson-trees/", student="Ada")
    tab.button("Next").click()
    shown(tab, 2)
    tab.page.wait_for_function(ALL_DRAWN, arg=".ml-step img")
    expect(tab.page.locator(".ml-output svg")).to_be_visible()
    tab.button("Next").click()
    screen = shown(tab, 3)
    expect(screen.locator("mtable")).to_have_count(2)
    assert "\\" not in screen.inner_text() and not tab.errors()


def test_its_notebook_has_them_too_and_a_mistake_is_one_line(tab):
    tab.open("notebooks/index.html?path=trees.ipynb", student="Ada")
    tab.page.wait_for_function(ALL_DRAWN, arg=".jp-RenderedMarkdown img")
    cell = f"{test_in_a_browser.NOTEBOOK}.context.model.cells.get(6).sharedModel"
    tab.page.evaluate(f"{cell}.setSource('lesson.exercise(\"typo\")')")
    tab.page.evaluate("window.jupyterapp.commands.execute('notebook:run-all-cells')")
    tab.page.wait_for_function(f"{cell}.outputs.length")
    (error,) = tab.page.evaluate(f"{cell}.outputs")
    (line,) = error["traceback"]
    assert "has no exercise called 'typo'" in line


def test_a_notebook_with_a_quiz_opens_as_the_quiz(tab):
    tab.open("lesson-own-quiz/", student="Ada")
    tab.button("Start").click()
    expect(tab.page.get_by_text("Pick even")).to_be_visible()
    assert not tab.errors()


def test_an_error_as_a_page_starts_is_shown(tab, host):
    file = host.folder / "lesson-trees" / "jupyter-lite.json"
    whole = file.read_text()
    settings = json.loads(whole)
    settings["jupyter-config-data"]["monolabCode"] += ".go(monolab_has_no_such_name)"
    try:
        file.write_text(json.dumps(settings))
        tab.page.goto(f"{host.url}lesson-trees/")
        said = tab.page.locator("#ml-status").get_by_text("monolab_has_no_such_name")
        expect(said).to_be_visible(timeout=90_000)
    finally:
        file.write_text(whole)
