"""Lesson 1's student edition in JupyterLab, with an untidy student."""

import json

from playwright.sync_api import expect

from monolab.classwork.publishing.notebooks import bundled_notebook
from monolab.course import student_edition
from tests.browser.harness import Tab

CURRENT = "window.jupyterapp.shell.currentWidget"


def card(tab, text):
    return tab.page.locator(".ml-card", has_text=text).first


def all_work_is_there(tab):
    expect(card(tab, "Prediction 1")).to_contain_text("You predict 7")
    expect(card(tab, "1+3")).to_contain_text("1 so far")
    expect(card(tab, "Exercise 1")).to_contain_text("Hint 1.")
    expect(card(tab, "Exercise 1").get_by_label("Your answer")).to_have_value("3+")
    expect(tab.page.locator(".ml-who").first).to_contain_text("Ada")


def test_work_outlives_a_reload_a_restart_and_a_night_and_stays_its_students(
    open_in_lab, lab, browser, tmp_path
):
    edition = student_edition(bundled_notebook("01-first-roll"))
    sources = [cell["source"] for cell in edition["cells"]]
    half = sources.index('lesson.exercise("eight")')
    del edition["cells"][half + 5 :]
    (path := tmp_path / "half-run.ipynb").write_text(json.dumps(edition))
    tab = open_in_lab(path)
    tab.page.evaluate(f"{CURRENT}.content.activeCellIndex = {half}")
    tab.page.evaluate("window.jupyterapp.commands.execute('notebook:run-all-above')")

    expect(tab.page.get_by_text("once you commit to predictions 1, 2 and 3").first).to_be_attached()
    tab.start_as("Ada")
    for prediction in (card(tab, "Prediction 1"), card(tab, "Prediction 2")):
        prediction.get_by_role("button", name="7", exact=True).click()
        prediction.get_by_role("button", name="Commit").click()
    card(tab, "Prediction 3").get_by_role("slider").first.press("PageUp")
    card(tab, "Prediction 3").get_by_role("button", name="Commit").click()
    card(tab, "1+3").get_by_text("1+3", exact=True).click()
    card(tab, "Exercise 1").get_by_label("Your answer").fill("3+")
    card(tab, "Exercise 1").get_by_role("button", name="Hint 1").click()
    all_work_is_there(tab)
    assert not tab.accessibility_faults()
    tab.set_theme(dark=True)
    assert not tab.accessibility_faults()

    tab.miss_deadlines()
    tab.reload()
    all_work_is_there(tab)

    tab.restart_kernel()
    tab.reload()
    advice = """[...document.querySelectorAll(".jp-OutputArea-output")].some(
        output => getComputedStyle(output, "::after").content.includes("Run All Cells"))"""
    tab.page.wait_for_function(advice)
    expect(tab.page.get_by_text("Coming back another day?")).to_be_attached()
    tab.run_all()
    all_work_is_there(tab)
    assert not tab.errors()

    tab.page.evaluate(f"{CURRENT}.context.save()")
    classmate = Tab(browser, editor=True)
    token = tab.page.evaluate("window.jupyterapp.serviceManager.serverSettings.token")
    classmate.visit(f"{lab.url}/lab/workspaces/classmate/tree/{path.name}?token={token}")
    expect(card(classmate, "Prediction 1").get_by_text("You predict")).to_be_hidden()
    classmate.start_as("Ben")
    expect(card(classmate, "Prediction 1").get_by_role("button", name="Commit")).to_be_visible()
    expect(tab.button("This is open for someone else. Show my own work here.")).to_be_visible()
    assert "Ada" not in classmate.page.evaluate("JSON.stringify(localStorage)")
    classmate.page.context.close()
    tab.reload()
    all_work_is_there(tab)
