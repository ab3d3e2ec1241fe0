"""The teacher's page and a student's, in Chromium. The rest of the class has no browser."""

import json
import os
from pathlib import Path

import pytest

from monolab.server.dashboard.shelf import taught
from tests.server.browsers import StudentTab, TeacherTab
from tests.server.clients import PASSPHRASE
from tests.server.quizzing import own_quiz, right_answers

pytestmark = pytest.mark.browser

NAMES = ["Ada Byron", "Ben Okri", "Cy <i>Young", "Dee Rees"]
MORE = [f"Pupil {letter}son" for letter in "ABCDEFGHIJKLMNOPQRSTUVWXYZ"]


def look(tab, name):
    """With MONOLAB_SHOTS set to a folder, keep a picture at each size."""
    if folder := os.environ.get("MONOLAB_SHOTS"):
        for width, height in ((390, 844), (1366, 650)):
            tab.page.set_viewport_size({"width": width, "height": height})
            tab.page.wait_for_timeout(500)
            tab.page.screenshot(path=Path(folder, f"{name}-{width}.png"))


def work_through(server, student, seed, tries):
    steps = taught(server.site, "lesson-1").steps
    step = next(n for n, each in enumerate(steps) if each.name == "eight")
    states = {
        "page": {"step": step, "name": "eight"},
        "first-rolls": {"seed": seed, "actions": [[0, 111]]},
    }
    student.add(
        *(student.entry("1", "state", k, json.dumps(v), replaces={}) for k, v in states.items()),
        student.entry("1", "prediction", "most", ["7", "same", "7", "6"][seed % 4]),
        student.entry("1", "prediction", "shape", f"5 5 9 9 9 {9 + seed} 9 9 9 5 5"),
        student.entry("1", "right", "nine", "4"),
        *(student.entry("1", "wrong", "eight", text) for text in tries),
    )


def test_a_lesson_and_a_quiz(browser, server):
    teacher = TeacherTab(browser, server)
    code, page = teacher.make_class(names=NAMES + MORE), teacher.page
    ada = StudentTab(browser, server).join(code, NAMES[0])
    others = []
    for name in NAMES[1:] + MORE[:8]:
        guest = server.guest()
        others.append(guest.enter(guest.ask("join", code=code, name=name, passphrase=PASSPHRASE)))
    panel = teacher.show("Lesson")
    answers = [["1/11", "1/12", "<img src=x>"], ["5/36"], ["1/11", "0.139"], ["1/6"], []]
    for seed, student in enumerate(others):
        work_through(server, student, seed, answers[seed % 5])
    panel.get_by_text("May be stuck: Ben Okri (step").wait_for()
    row = panel.get_by_role("row").filter(has_text="Cy <i>Young")
    row.locator("[data-state=right]").nth(1).wait_for()

    # The pace.
    panel.get_by_role("button", name="Hold to steps").click()
    teacher.dialog.get_by_role("button", name="Hold").click()
    ada.page.get_by_role("link", name="Your class is on this lesson now").wait_for()
    look(teacher, "grid")
    ada.page.goto(f"{server.url}light/")
    ada.page.evaluate("document.querySelector('main').append(document.createElement('input'))")
    ada.page.get_by_role("link", name="Your class is on this lesson now").wait_for()
    ada.page.locator("main input").press_sequentially("5/")
    page.get_by_role("button", name="Pause").click()
    ada.page.get_by_text("has paused the class").wait_for()
    for key in ("9", "Enter", "Escape", "Escape", "Escape"):
        ada.page.keyboard.press(key)
    ada.page.get_by_text("has paused the class").wait_for()
    look(ada, "paused")
    page.get_by_role("button", name="Resume").click()
    ada.page.get_by_text("has paused the class").wait_for(state="hidden")
    ada.page.keyboard.type("36")
    assert ada.page.locator("main input").input_value() == "5/36"

    # A question, and a comment.
    panel.get_by_role("button", name="Open Exercise 2").click()
    panel.get_by_text("There are 11 totals").wait_for()
    assert panel.get_by_text("<img src=x>").count() == 1 and not panel.locator("img").count()
    look(teacher, "answers")
    panel.get_by_role("button", name="Ben Okri").first.click()
    teacher.dialog.get_by_role("textbox").fill("Draw the grid, Ben.")
    teacher.choose("Send")
    assert others[0].event("work")["entries"][0]["value"] == "Draw the grid, Ben."

    # On the projector.
    page.get_by_label("Hide names").check()
    panel.get_by_role("button", name="Reveal the answer").wait_for()
    panel.locator(".share").first.wait_for()
    assert "11 totals" not in panel.inner_text()
    assert not [name for name in ("Ada", "Ben", "Young", "Pupil") if name in panel.inner_html()]
    panel.get_by_role("button", name="All students").click()
    panel.get_by_role("button", name="Open Prediction 1").click()
    panel.get_by_text("11 predictions").wait_for()
    assert "Answer:" not in panel.inner_text()
    look(teacher, "predictions")
    panel.get_by_role("button", name="Reveal the answer").click()
    panel.get_by_text("Answer: 7").wait_for()
    panel = teacher.show("Dice")
    panel.get_by_text("1,221 rolls by 11 students").wait_for()
    panel.get_by_role("button", name="Reveal the exact odds").click()
    panel.get_by_text("The widest gap").wait_for()
    for name in ("Closing in", "Landings", "Dice"):
        panel.get_by_role("button", name=name).click()
        panel.locator("ml-chart svg").wait_for()
        look(teacher, name)
    page.get_by_label("Hide names").uncheck()

    # A quiz.
    panel = teacher.show("Quizzes")
    panel.get_by_role("button", name="Give a quiz").click()
    key = {"name": "key.toml", "mimeType": "text/plain", "buffer": own_quiz().to_toml().encode()}
    teacher.dialog.get_by_label("answer key").set_input_files(key)
    look(teacher, "give")
    teacher.choose("Add")
    panel.get_by_role("button", name="Open for the class").click()
    ada.page.get_by_role("link", name="A quiz is open: Friday quiz").wait_for()
    look(ada, "banners")
    (number,) = (quiz["number"] for quiz in others[0].ask("my_quizzes"))
    for right, student in enumerate(others[:6]):
        student.ask("start_quiz", number=number)
        typed = [*right_answers(student, number)[:right], *["1/2"] * 5][:5]
        student.ask("hand_in_quiz", number=number, serial=1, answers=typed)
    panel.get_by_text("6 of 30 handed in").wait_for()
    row = panel.get_by_role("row").filter(has_text="Dee Rees")
    assert "2 / 4" in row.inner_text()
    row.get_by_role("button", name="Reopen").click()
    teacher.choose("Reopen")
    row.get_by_text("attempt 2").wait_for()
    look(teacher, "quiz")
    panel.get_by_role("button", name="Open question 5").click()
    panel.get_by_text("More ways.", exact=True).wait_for()
    look(teacher, "written")

    # The gradebook.
    panel = teacher.show("Gradebook")
    panel.get_by_role("row").filter(has_text="Cy <i>Young").wait_for()
    look(teacher, "gradebook")
    panel.get_by_role("button", name="Written answers").click()
    panel.locator(".gb-marking").wait_for()
    look(teacher, "marking")
    page.get_by_label("Hide names").check()
    assert not [name for name in ("Ada", "Ben", "Young", "Pupil") if name in panel.inner_html()]
    ada.page.goto(server.url)
    ada.page.get_by_role("link", name="Friday quiz").wait_for()
    look(ada, "front")
    assert not teacher.thrown and not ada.thrown
