"""Quizzes and homework, from a teacher's link to a hand-in, with no navigator.clipboard."""

import contextlib
import textwrap

import pytest
from playwright.sync_api import expect

from monolab.classwork.quizzes.homework import Homework, homework_in
from monolab.classwork.quizzes.links import code_of
from monolab.classwork.work.files import read_file
from monolab.classwork.work.work import Work
from monolab.course import Quiz
from monolab.widgets.store import readable
from tests.quizzes.test_quiz import counted
from tests.site.test_in_a_browser import browser, download  # noqa: F401
from tests.site.visiting import SiteTab

pytestmark = pytest.mark.browser


def copied(tab, label):
    """What Copy puts on the clipboard, seen by pasting it."""
    tab.button(f"Copy: {label}").click()
    tab.page.evaluate("document.body.appendChild(document.createElement('textarea')).focus()")
    tab.page.keyboard.press("Control+V")
    return tab.page.evaluate("[document.activeElement.value, document.activeElement.remove()][0]")


def test_a_quiz_and_homework_are_set_by_link(host, browser):  # noqa: F811
    with contextlib.closing(SiteTab(browser, host)) as tab:
        page = tab.page
        page.add_init_script("delete Navigator.prototype.clipboard")
        tab.open("make-quiz/", student="Ms Noether")
        page.get_by_label("Title").fill("Spinners")
        tab.button("Add").click()
        tab.button("Write your own").click()
        question = page.get_by_role("textbox", name="Question", exact=True)
        question.fill(r"Red has chance $\frac{2}{7}$. <b>Two</b> reds win $5, for $1. P(win)?")
        page.get_by_role("textbox", name="Answer", exact=True).fill("(2/7)^2")
        page.get_by_label("Try an answer").fill("4/49")
        expect(page.locator(".ml-preview")).to_contain_text("Correct")
        tab.button("Add to the quiz").click()
        expect(question).to_have_value("")
        tab.button("Choice").click()
        question.fill("It was red three times. Is blue due?")
        page.get_by_label("Options, one on each line").fill("Yes\nNo")
        page.get_by_label("Right option").select_option(label="No")
        tab.button("Add to the quiz").click()
        expect(question).to_have_value("")
        tab.button("Written").click()
        question.fill("Is the game fair? Say why.")
        tab.button("Add to the quiz").click()
        expect(page.locator("body")).to_contain_text("Your quiz: 4 questions")
        key = Quiz.load(download(tab, tab.button("Get the link")))
        link = copied(tab, "For students")
        assert link.startswith(f"{host.url}quiz/#SET1-") and not tab.accessibility_faults()

        tab.switch()
        tab.open(link.removeprefix(host.url)[:-30], student="Ada Lovelace")
        expect(page.locator(".ml-message")).to_contain_text("cut short")
        page.get_by_label("Your teacher's link").fill("\n> ".join(textwrap.wrap(link, 60)))
        tab.button("Open").click()
        tab.button("Start").click()
        expect(page.locator("#ml-stage")).to_contain_text("<b>Two</b> reds win $5, for $1.")
        page.get_by_label("Answer 2").fill("4/49")
        tab.button("No").click()
        page.get_by_label("Answer 4").fill("No, it pays too little.")
        tab.button("Hand in").click()
        expect(page.locator("#ml-name")).to_be_in_viewport(ratio=1)
        assert page.url == link and page.evaluate("scrollY") > 50
        attempt = counted(download(tab, tab.button("Hand in anyway")).read_text(), key)
        assert [q.mark(typed).correct for q, typed in attempt.answers_to(key)] == [0, 1, 1, 1]

        homework = Homework("Week 3", ("counting", "repeated"), 2)
        page.evaluate("code => (location.hash = code)", code_of(homework, "support"))
        student = page.evaluate("monolab.working()")
        tab.button("Solution").click()
        expect(page.locator("#ml-stage")).to_contain_text("does not count")
        work = Work(str(homework.number))
        for right, place in enumerate((1, 0), 1):
            tab.button("Next question").click()
            work.open(student, readable(page.evaluate("s => monolab.entriesOf(s)", student)))
            asked = homework.question(student, homework.next_key(work, "support", place - 1))
            expect(page.locator("#ml-stage")).to_contain_text(asked.question)
            page.get_by_label("Your answer").fill(str(asked.answer))
            page.keyboard.press("Enter")
            expect(page.locator("#ml-stage")).to_contain_text(f"{right} of 2 right")
        entries = read_file(download(tab, tab.button("Hand in")).read_bytes(), "The file")
        (handed_in := Work(str(homework.number))).open(student, entries)
        assert [part.score for part in homework_in(entries).parts(handed_in)] == [1, 1]
        assert not any("SET1" in request for request in host.requests)
        assert not tab.accessibility_faults() and not tab.errors() and not tab.outside
