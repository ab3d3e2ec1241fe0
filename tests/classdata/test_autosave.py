"""The record in the browser: it comes back to its student, and to nobody else."""

import itertools
import time

import pytest

from monolab.course import Code, Lesson, Prediction, Typed, Written
from monolab.widgets.lesson import autosave
from tests.widgets.pages import Page


def double(n):
    return 2 * n


QUESTIONS = [
    Prediction(key="due", question="Due?", options=["Yes", "No"], answer="No"),
    Typed(key="eight", question="Eight?", answer="5/36", hints=["Count."]),
    Written(key="why", question="Why?"),
    Code(key="double", question="Double.", model=double, cases=[3]),
]
_TABS = (f"tab-{n}" for n in itertools.count())


class Sitting:
    """A kernel of its own, with the lesson started in a tab."""

    def __init__(self, storage, tab=None, **options):
        autosave._latest.clear()
        self.lesson = Lesson("Dice", QUESTIONS)
        self.start = self.lesson.start()
        self.page, self.bar = Page(tab or next(_TABS), storage, **options), self.start.bar
        self.page.open(self.start)
        self.record = self.lesson.record

    def work(self, name=""):
        self.bar.name.value = name
        guess = self.lesson.predict("due")
        guess.answer.value = "Yes"
        guess.commit.click()
        self.lesson.exercise("eight").answer.enter("1/11")
        self.lesson.exercise("why").answer.value = "Half a\nthought"
        self.lesson.check("double", double)
        self.lesson.memory("grid", lambda _: None).save([[1, 3]])
        return self

    def offers(self):
        return [button for row in self.bar.offers.children[1:] for button in row.children]


def test_all_work_comes_back_to_the_same_tab_with_a_new_kernel():
    first = Sitting({}).work("Ada")
    second, shown = Sitting(first.page.storage, first.page.tab), []
    assert second.record.to_json() == first.record.to_json() and not second.offers()
    assert second.lesson.exercise("why").answer.value == "Half a\nthought"
    assert "return 2 * n" in second.lesson.exercise("double").help.value
    second.lesson.memory("grid", shown.append)
    assert shown == [[[1, 3]]]


def test_work_done_before_the_browser_answers_is_kept_too():
    first = Sitting({}).work()
    autosave._latest.clear()
    lesson = Lesson("Dice", QUESTIONS)
    start = lesson.start()
    lesson.exercise("eight").answer.enter("5/36")
    Page(first.page.tab, first.page.storage).open(start)
    assert lesson.record.work("eight").tries == ["1/11", "5/36"] and lesson.record.predictions


@pytest.mark.parametrize("later", [0, 2 * autosave.SAME_SITTING], ids=["new tab", "hours later"])
def test_otherwise_it_waits_to_be_claimed(later, monkeypatch):
    first, now = Sitting({}).work("Ada"), time.time()
    monkeypatch.setattr(time, "time", lambda: now + later + 1)
    second = Sitting(first.page.storage, first.page.tab if later else None)
    assert not second.record.has_work and not second.record.name
    (offer,) = second.offers()
    assert offer.description.startswith("I am Ada: 1 prediction and 2 answers")
    offer.click()
    assert second.record.to_json() == first.record.to_json() and not second.offers()


def test_the_next_student_at_a_tab_starts_blank_and_overwrites_nothing():
    ada = Sitting({}).work("Ada")
    hers, view = ada.record.to_json(), ada.lesson.exercise("eight")
    ada.bar.someone_else.click()
    assert not (ada.record.has_work or view.answer.value or view.status.value)
    assert not Sitting(ada.page.storage, ada.page.tab).record.has_work
    ada.work("Ben")
    assert not ada.offers()
    assert Sitting(ada.page.storage, ada.page.tab).record.name == "Ben"
    tomorrow = Sitting(ada.page.storage)
    tomorrow.bar.name.value = "ada"
    (offer,) = tomorrow.offers()
    offer.click()
    assert tomorrow.record.to_json() == hers.replace('"Ada"', '"ada"')


def test_two_browsers_on_one_kernel_each_keep_their_own():
    ada, other = Sitting({}).work("Ada"), Page("elsewhere")
    hers = ada.record.to_json()
    other.open(ada.start)
    assert not (ada.record.has_work or ada.offers() or other.storage)
    ada.work("Ben")
    ada.page.open(ada.start)
    assert ada.record.to_json() == hers and "Ada" not in str(other.storage)


def test_one_student_in_two_tabs_loses_nothing_from_either():
    first = Sitting({}).work()
    second = Sitting(first.page.storage)
    second.offers()[0].click()
    second.lesson.exercise("eight").answer.enter("5/36")
    first.page.update(first.start)
    first.lesson.exercise("why").check.click()
    record = Sitting(first.page.storage, first.page.tab).record
    assert record.work("eight").solved and record.work("why").solved


def test_questions_made_before_the_first_cell_was_run_again_still_count():
    first = Sitting({})
    old = first.lesson.exercise("eight")
    first.start.close()
    again = Lesson("Dice", QUESTIONS)
    first.page.open(again.start())
    old.answer.enter("5/36")
    assert again.record.work("eight").solved
    assert Sitting(first.page.storage, first.page.tab).record.work("eight").solved


def test_a_notebook_that_never_calls_start_saves_too():
    lesson, page = Lesson("Dice", QUESTIONS), Page(next(_TABS))
    page.open(lesson.exercise("eight")).answer.enter("5/36")
    assert Sitting(page.storage, page.tab).record.work("eight").solved


def test_removing_work_asks_first_and_leaves_no_trace():
    sitting = Sitting({}).work("Ada")
    sitting.bar.remove.click()
    assert sitting.page.storage
    sitting.bar.choices.children[-1].click()
    assert not sitting.page.storage and not sitting.record.has_work


def test_a_browser_that_cannot_store_says_so_and_drops_nothing():
    sitting = Sitting({}, can_store=False).work()
    sitting.bar.someone_else.click()
    assert "Download your record" in sitting.bar.warning.value and sitting.record.has_work


def test_damaged_storage_is_passed_over():
    first = Sitting({}).work()
    storage = dict.fromkeys(first.page.storage, "{")
    assert not Sitting(storage, first.page.tab).offers()


def test_a_closed_widget_lets_go_of_the_lesson():
    lesson = Lesson("Dice", QUESTIONS)
    before = len(lesson._watchers)
    for view in (lesson.start(), lesson.predict("due"), lesson.finish(), lesson.page()):
        view.close()
    assert len(lesson._watchers) == before
