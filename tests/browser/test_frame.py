"""A page's glossary and hints, as a student's hands reach them."""

from playwright.sync_api import expect

PAGE = """
from monolab.course import Lesson, Typed
lesson = Lesson("Dice", [Typed(key="a", question="Eight?", answer=5, hints=["Count."])])
cells = [("markdown", "List the **sample space**."), ("code", "lesson.exercise('a')")]
lesson.page({"cells": [{"cell_type": kind, "source": source} for kind, source in cells]})
"""


def test_a_term_opens_by_key_and_by_click_and_a_double_click_gives_one_hint(open_in_voila):
    tab = open_in_voila([PAGE], width=390)
    tab.start_as("Ada")
    meaning = tab.page.locator(".ml-meaning")
    expect(tab.button("sample space")).to_be_visible()
    tab.tab_to("sample space")
    tab.page.keyboard.press("Enter")
    expect(meaning).to_be_in_viewport(ratio=1)
    assert not tab.accessibility_faults()
    tab.page.keyboard.press("Escape")
    expect(meaning).to_be_hidden()
    tab.button("sample space").click()
    expect(meaning).to_be_visible()
    tab.button("Next").click()
    tab.button("Hint 1 of 1").dblclick(delay=100)
    expect(tab.button("Solution")).to_be_visible()
    tab.wait_idle()
    expect(tab.page.locator(".ml-step")).not_to_contain_text("Answer:")
