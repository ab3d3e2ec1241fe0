"""A lesson's page and a quiz's screen, with the browser's part played against a real server."""

import pytest

from monolab.course.lessons.l01_first_roll.lesson import FirstRoll
from monolab.widgets.quiz.opening import take_quiz
from tests.quizzes.sitting import fill, words
from tests.server.quizzing import give, own_quiz, right_answers
from tests.widgets.pages import Computer, Page


class Tab(Page):
    """It carries a widget's messages to the server, and work both ways at `sync`."""

    def __init__(self, client):
        super().__init__(Computer())
        self.client, self.student, self.is_offline = client, client.id, False

    def show(self, panel):
        self.sync()
        self._live, panel.live.send = panel.live, self._ask
        self.open(panel)
        self.hear("state", {"is_served": True, "student": self.student})
        self.hear("ready")
        return panel

    def sync(self):
        self.client.add(
            *(each for each in self.computer.stored.values() if each["writer"] != "teacher")
        )
        self.computer.save(self.client.work())
        self.update()

    def hear(self, event, data=None):
        self._live._handle_custom_msg({"event": event, "data": data}, [])

    def hear_pace(self):
        self.hear("pace", self.client.event("pace"))

    def _ask(self, message):
        reply = {"error": "It cannot be reached.", "kind": "offline"}
        if not self.is_offline:
            reply = self.client.reply(self.client.send(message["do"], **message["with"]))
        self._live._handle_custom_msg(reply | {"id": message["id"]}, [])


@pytest.fixture
def ada(teacher):
    return teacher.join("Ada")


def lesson_page(client, predicted=True):
    tab, lesson = Tab(client), FirstRoll()
    page = tab.show(lesson.page())
    for prediction in lesson.predictions if predicted else ():
        lesson.work.append("prediction", prediction.key, "7")
    return tab, lesson, page


def test_a_page_keeps_to_its_hold_and_loses_no_typing(teacher, ada):
    tab, lesson, page = lesson_page(ada)
    nine = page.route.asking("nine")
    page.go(nine + 1)
    lesson.work.revise("draft", "eight", "5/3")
    teacher.ask("hold_class", page="lesson-1", first=nine - 1, last=nine)
    tab.hear_pace()
    assert page.step == nine and page.next.disabled and "wait for" in page.progress.value
    page.back.click()
    assert page.step == nine - 1 and page.back.disabled and not page.next.disabled
    page.go(0)
    assert page.step == nine - 1

    tab.sync()
    teacher.ask("hold_class", page="lesson-1", first=nine + 1, last=nine + 1)
    _, _, reloaded = lesson_page(ada.elsewhere())
    assert reloaded.step == nine + 1 and "5/3" in words(reloaded.body)
    teacher.ask("end_hold")
    tab.hear("ready")
    assert not page.back.disabled and not page.next.disabled


def test_a_latecomer_predicts_on_the_way_to_the_hold(teacher, ada):
    teacher.ask("hold_class", page="lesson-1", first=9, last=9)
    _, lesson, page = lesson_page(ada, predicted=False)
    for prediction in lesson.predictions:
        assert page.step == page.route.asking(prediction.key) and page.next.disabled
        lesson.work.append("prediction", prediction.key, "7")
        page.next.click()
    assert page.step == 9


def test_a_hold_on_another_lesson_or_another_student_does_not_bind(teacher, ada):
    tab, _, page = lesson_page(ada)
    teacher.ask("hold_class", page="lesson-2", first=5, last=5)
    tab.hear_pace()
    assert page.step == 0
    teacher.ask("hold_class", page="lesson-1", first=5, last=5)
    tab.hear_pace()
    tab.hear("state", {"is_served": True, "student": None})
    assert page.step == 5 and not page.next.disabled


def test_a_comment_calls_the_student_to_its_question(teacher, ada):
    tab, _, page = lesson_page(ada)
    assert page.comment.layout.display == "none"
    teacher.ask("comment", students=[ada.id], assignment=1, key="eight", words="Is 2 <b> 6?")
    tab.sync()
    assert page.comment.layout.display is None
    page.comment.click()
    assert "Your teacher says: Is 2 &lt;b&gt; 6?" in words(page.body)
    assert page.comment.layout.display == "none"


def quiz_view(client, number):
    opener, tab = take_quiz(), Tab(client)
    opener.address._handle_custom_msg({"fragment": f"class-{number}"}, [])
    return tab, tab.show(opener.opened)


def test_a_quiz_that_counts_on_the_students_screen(teacher, ada):
    number = give(teacher, own_quiz())
    tab, view = quiz_view(ada, number)
    assert "not open" in words(view) and view.start.layout.display == "none"
    teacher.ask("open_quiz", number=number)
    tab.hear("quizzes")
    view.start.click()
    answers = right_answers(ada, number)
    fill(view, [*answers[:2], "40.7", "Heads"])
    tab.sync()

    home, view = quiz_view(ada.elsewhere(), number)
    view.hand_in.click()
    assert "add %" in words(view) and "Answers 3 and 5" in words(view)
    fill(view, [*answers[:2], "40.7%", "Heads", "More ways."])
    home.is_offline = True
    view.hand_in.click()
    assert "not handed in yet" in words(view) and "More ways." in words(view)
    home.is_offline = False
    view.hand_in.click()
    assert "You have finished" in words(view) and "37/91" not in words(view)

    teacher.ask("comment", students=[ada.id], assignment=number, key="handed in/5", words="Which?")
    teacher.ask("release_quiz", number=number)
    home.sync()
    home.hear("quizzes")
    assert all(text in words(view) for text in ("You got 3 out of 4", "37/91", "MODEL", "Which?"))
    home.hear("state", {"is_served": True, "student": "the next student"})
    assert not view.questions.children


def test_a_quiz_that_is_collected_no_longer_says_that_it_is_not_handed_in(teacher, ada):
    number = give(teacher, own_quiz())
    teacher.ask("open_quiz", number=number)
    tab, view = quiz_view(ada, number)
    view.start.click()
    tab.is_offline = True
    view.anyway.click()
    assert "not handed in yet" in words(view) and view.hand_in.description == "Hand in"
    teacher.ask("close_quiz", number=number)
    tab.is_offline = False
    tab.hear("ready")
    assert "You have finished" in words(view) and "not handed in" not in words(view)


def test_a_student_in_a_class_is_not_told_to_send_a_file(ada):
    tab, summary = Tab(ada), FirstRoll().finish()
    summary.live = summary.hand_in.live
    tab.show(summary).hand_in.press()
    assert "goes to your teacher by itself" in words(summary) and not tab.downloads
    tab.hear("state", {"is_served": True, "student": None})
    summary.hand_in.press()
    assert "your teacher has nothing yet" in words(summary) and tab.downloads
