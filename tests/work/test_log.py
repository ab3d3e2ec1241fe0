"""The log's laws, and an untidy class that tries to break them."""

import random

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from monolab.classwork.work.files import entry_data, file_text, read_file
from monolab.classwork.work.log import Log
from monolab.classwork.work.work import Work
from monolab.course import Lesson, Prediction, Typed, Written
from monolab.widgets.store import readable
from tests.widgets.pages import Computer, Page

NAMES = ("Zoë", "Ben", "Ben")
QUESTIONS = [
    Prediction(key="guess", question="How many?", answer=3),
    Typed(key="sum", question="How much?", answer=0, hints=["Think."]),
    Written(key="why", question="Why?"),
]
tabs, students = st.integers(0, 3), st.integers(0, len(NAMES) - 1)


class Tab(Page):
    """A tab with a lesson open, whose Python ends with each reload."""

    def __init__(self, computer):
        super().__init__(computer)
        self.cards = {}
        self.reload()

    def reload(self):
        self.close()
        self.unheard, self.typed, self.lesson = [], {}, Lesson("Trial", QUESTIONS)
        self.cards = {key: self.lesson.exercise(key) for key in ("sum", "why")}
        self.cards["guess"] = self.lesson.predict("guess")
        self.open(self.cards["sum"])

    def close(self):
        for card in self.cards.values():
            card.close()


class UntidyClass(RuleBasedStateMachine):
    """Three students, two of one name, share two computers with two tabs each.

    Each text that is typed is a number of its own, so it says who typed it. The model is `done`:
    what each student has done, apart from drafts that they have themselves typed over.
    """

    def __init__(self):
        super().__init__()
        self.computers = [Computer(), Computer()]
        self.tabs = [Tab(computer) for computer in self.computers for _ in range(2)]
        self.ids = [self.computers[0].enrol(name) for name in NAMES]
        self.files, self.authors, self.done, self.typed_over = [], {}, set(), set()
        self.tabs[0].sit(self.ids[0])

    def _type(self, tab, key):
        text, box = str(len(self.authors) + 1), tab.cards[key].answer
        self.authors[text] = tab.student
        self.typed_over |= {box.value, tab.typed.get((tab.student, key))}
        tab.typed[tab.student, key] = text
        box.value = text
        self.done.add((tab.student, "draft", text))
        return text

    @rule(tab=tabs, key=st.sampled_from(["sum", "why"]))
    def type(self, tab, key):
        if self.tabs[tab].student:
            self._type(self.tabs[tab], key)

    @rule(tab=tabs)
    def answer(self, tab):
        if (tab := self.tabs[tab]).student:
            self.done.add((tab.student, "wrong", self._type(tab, "sum")))
            tab.cards["sum"].check.click()

    @rule(tab=tabs)
    def predict(self, tab):
        if (tab := self.tabs[tab]).student and tab.lesson.guess("guess") is None:
            self.done.add((tab.student, "prediction", self._type(tab, "guess")))
            tab.cards["guess"].commit.click()

    @rule(tab=tabs)
    def reload(self, tab):
        self.tabs[tab].reload()

    @rule(tab=tabs)
    def hear_of_the_other_tab(self, tab):
        self.tabs[tab].update()

    @rule(tab=tabs, student=students)
    def switch(self, tab, student):
        if self.tabs[tab].computer.entries(self.ids[student]):
            self.tabs[tab].sit(self.ids[student])

    @rule(tab=tabs, takes_it_off=st.booleans())
    def download(self, tab, takes_it_off):
        student, computer = self.tabs[tab].student, self.tabs[tab].computer
        if not student:
            return
        self.files.append(file_text(readable(computer.entries(student))))
        if takes_it_off:
            for each in computer.tabs:
                each.sit(None)
            computer.save([], computer.entries(student))

    @precondition(lambda self: self.files)
    @rule(tab=tabs, data=st.data())
    def load(self, tab, data):
        text = self.files[data.draw(st.integers(0, len(self.files) - 1))]
        entries = read_file(text.encode(), "mine.json")
        self.tabs[tab].computer.save([*map(entry_data, entries)])
        self.tabs[tab].sit(entries[0].student)

    def _copies(self):
        stores = [[*readable(computer.stored.values())] for computer in self.computers]
        return stores + [read_file(text.encode(), "mine.json") for text in self.files]

    @invariant()
    def no_entry_is_lost_or_changes_owner(self):
        everything = Log(entry for copy in self._copies() for entry in copy)
        found = {(e.student, e.kind, e.value) for e in everything if e.value in self.authors}
        lost = self.done - found
        assert all(kind == "draft" and text in self.typed_over for _, kind, text in lost)
        assert found <= self.done

    @invariant()
    def the_order_of_merging_never_matters(self):
        entries = [entry for copy in self._copies() for entry in copy]
        shuffled = random.Random(len(entries)).sample(entries, len(entries))
        assert [*Log(entries)] == [*Log(reversed(entries))] == [*Log(shuffled * 2)]

    @invariant()
    def a_tab_shows_only_its_students_work(self):
        for tab in self.tabs:
            texts = [card.answer.value for card in tab.cards.values()]
            texts += [entry.value for entry in tab.lesson.work]
            assert {self.authors[text] for text in texts if text in self.authors} <= {tab.student}

    def teardown(self):
        for tab in self.tabs:
            tab.close()


TestUntidyClass = UntidyClass.TestCase
TestUntidyClass.settings = settings(
    derandomize=True, deadline=None, database=None, max_examples=30, stateful_step_count=50
)


def test_any_part_of_a_history_of_revisions_merges_the_same_in_any_order():
    dice = random.Random(1)
    for _ in range(200):
        works, written = [Work("trial") for _ in range(3)], []
        for work in works:
            work.open("ada")
        for number in range(12):
            work = dice.choice(works)
            work.merge(dice.sample(written, min(len(written), dice.randrange(3))))
            work.revise("draft", "why", str(number))
            written.append(work.at("draft", "why")[-1])
        some = dice.sample(written, 7)
        assert [*Log(some)] == [*Log(reversed(some))] == [*Log(sorted(some))]


def test_drafts_made_apart_are_both_kept_and_both_shown():
    home, school = Lesson("Trial", QUESTIONS), Lesson("Trial", QUESTIONS)
    for lesson, words in ((home, "Dice forget."), (school, "No memory.")):
        lesson.work.open("ben")
        lesson.exercise("why").answer.value = words
    card = school.exercise("why")
    school.work.merge(home.work)
    card.answer.value += " So there."
    shown = " ".join(str(getattr(part, "value", "")) for part in card.children)
    assert "Dice forget." in shown and "No memory." in shown


def test_a_revision_is_the_latest_even_if_the_other_computers_clock_was_ahead():
    work = Work("trial")
    ahead = work.revision("draft", "why", "old")._replace(time=2**50, writer="other")
    work.merge([ahead])
    work.revise("draft", "why", "new")
    assert [entry.value for entry in work] == ["new"]


def test_the_store_keeps_one_draft_however_much_is_typed():
    lesson, page = Lesson("Trial", QUESTIONS), Page()
    card = page.open(lesson.exercise("why"))
    for letter in "Dice have no memory.":
        card.answer.value += letter
    assert [entry["kind"] for entry in page.computer.stored.values()].count("draft") == 1


def test_what_code_did_before_the_browser_answered_is_the_first_students_alone():
    lesson, page = Lesson("Trial", QUESTIONS), Page()
    card = lesson.exercise("sum")
    card.answer.enter("0")
    page.open(card)
    assert "right" in {entry["kind"] for entry in page.computer.entries(page.student)}
    page.sit(page.computer.enrol("Eve"))
    assert not lesson.earned("sum") and not card.answer.value and not card.status.value


def test_a_lesson_that_is_made_again_follows_the_first():
    page, lessons = Page(), [Lesson("Trial", QUESTIONS) for _ in range(2)]
    first, second = (page.open(lesson.exercise("sum")) for lesson in lessons)
    second.answer.enter("0")
    page.update()
    assert "Correct" in first.status.value


def test_a_damaged_entry_in_the_store_costs_no_other():
    lesson, page = Lesson("Trial", QUESTIONS), Page()
    page.open(lesson.exercise("sum")).answer.enter("0")
    page.computer.stored["damaged"] = {"student": page.student, "value": 7}
    page.open((again := Lesson("Trial", QUESTIONS)).start())
    assert again.earned("sum")


def test_an_activity_starts_afresh_from_a_state_that_it_cannot_use():
    work, shown = Work("trial"), []
    work.memory("grid", lambda _: None).save("damaged")
    work.memory("grid", lambda state: shown.append(state and state["lit"]))
    assert shown == [None]


def test_long_working_is_logged_whole_so_that_it_can_be_marked_again():
    lesson, working = Lesson("Trial", QUESTIONS), "1 - 1 + " * 30 + "0"
    lesson.exercise("sum").answer.enter(working)
    assert lesson.answer("sum")[:2] == ((working,), True)
