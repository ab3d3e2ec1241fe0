import json
from fractions import Fraction

import pytest

from monolab.classwork.marking.questions import Prediction, Typed
from monolab.classwork.work.codes import code_for
from monolab.classwork.work.files import file_text
from monolab.course.lesson import Lesson
from monolab.course.lessons import numbers, open_lesson
from monolab.course.lessons.l02_fair_dice.lesson import FairDice
from monolab.errors import BadFileError, BadValueError
from tests.grades.students import SAMPLES, did, rolls_code, words
from tests.widgets.pages import Page


class Quiz(Lesson):
    notebook, title, idea = "90-quiz", "A quiz", "Testing"
    questions = (
        Prediction(key="due", question="Due?", options=["Yes", "No"], answer="No", result="Never."),
        Prediction(key="out", question="Out?", answer=Fraction(91, 216), result="A tree."),
        Typed(key="a", question="First?", answer=Fraction(1, 6), hints=[], solution=""),
        Typed(key="b", question="Second?", answer=Fraction(1, 9), hints=[], solution=""),
    )


def pool_rolls(text=""):
    return FairDice().pool_rolls(text)


def answers_code(lesson, guesses, tries=()):
    predictions = (("prediction", key, guess) for key, guess in guesses.items())
    return code_for(did(lesson, "", *predictions, *tries))


@pytest.mark.native("vl-convert")
def test_codes_and_files_are_pooled():
    first, second = rolls_code([7, 7, 2]), rolls_code([7, 12])
    pool = pool_rolls()
    assert "No rolls yet" in words(pool.report)
    pool.inbox.chat.value = f"Ada {first}\nBen {second}\n{first}\n<b>Cy</b> {second[:-2]}\n"
    assert pool.counts == {2: 1, 7: 3, 12: 1}
    report = words(pool.report)
    assert "5 rolls from 2 students" in report and "1 not counted" in report
    assert "Line 4 (b Cy" in report
    assert "7 3 0.8 60.0% 1/6" in words(pool.results)

    add = pool.inbox.upload.receive
    add("<9B>.csv", b"total\n7")
    add("<9B>.csv", b"total\n7\n8")
    assert "8 rolls from 2 students, &lt;9B&gt;.csv and &lt;9B&gt;.csv (2)" in words(pool.report)
    add("<9B>.csv", b"total\n7\n8")
    assert isinstance(pool.error, BadFileError) and pool.counts.total() == 8
    add("bad.csv", b"total\n13")
    assert "1 file not counted yet" in words(pool.report) and pool.counts.total() == 8
    for card in pool.files.children:
        card.remove.click()
    assert pool.counts.total() == 5
    assert "7 60.00%" in pool._repr_mimebundle_()[0]["text/plain"]


def test_the_teacher_answers_a_question_and_corrects_a_reading():
    pool = pool_rolls()
    pool.inbox.upload.receive("9B.csv", b"Total,Count,Count 2\n6,5,4\n7,8,9\n13,1,1")
    (card,) = pool.files.children
    assert "row 4" in words(card.text) and "skip_rows" not in words(card.text)
    card.answers.children[0].click()
    assert "Count 2" in words(card.text) and not pool.counts
    next(b for b in card.answers.children if "added together" in b.description).click()
    assert pool.counts == {6: 9, 7: 17} and "You left out 1 row" in words(card.text)

    card.correct.click()
    card.roles.children[1].children[1].label = "Leave out"
    assert pool.counts == {6: 4, 7: 9}
    card.again.click()
    assert not pool.counts and pool.error is None


def test_rolls_come_in_files_and_in_codes_of_any_version():
    pool = pool_rolls((SAMPLES / "class-codes-v1.txt").read_text())
    assert pool.counts.total() == 368
    work = did(2, "Ada", ("draft", "my rolls", "7 7 "))
    pool.inbox.upload.receive("a.json", file_text(work).encode())
    pool.inbox.upload.receive("chat.txt", f"Ada: {code_for(work)}".encode())
    pool.inbox.upload.receive("old.json", (SAMPLES / "record-v2.json").read_bytes())
    assert "374 rolls from 4 students." in words(pool.report)


def test_the_class_answers():
    a, later = ("right", "a", "1/6"), [("wrong", "b", "1"), ("right", "b", "1/9")]
    work = [
        ({"due": "Yes", "out": "1 in 2"}, [a, ("wrong", "b", "1")]),
        ({"due": "Yes", "out": "50%"}, [("wrong", "a", "1"), *later]),
        ({"due": "An old wording", "out": "0,4"}, [a]),
    ]
    chat = [answers_code(90, *student) for student in work] + [answers_code(91, {"due": "No"})]
    pool = Quiz().pool_answers("\n".join(chat))
    assert "3 students" in words(pool.report) and "is for lesson 91" in words(pool.report)
    results = words(pool.results)
    assert "Due? Yes 2 No 0 Something else 1" in results
    assert "Out? 40% 1 50% 2 3 predictions. The median is 50%." in results
    assert "exercise 2 (2 students)" in results
    assert "Second? 1 Right later. 1 Still wrong. 1 Not tried." in results
    assert "Answer" not in results and "✓" not in results
    pool.reveal.value = True
    assert "No ✓" in words(pool.results) and "91/216" in words(pool.results)
    assert "1 1, 2 2" in pool.picture().alt


def test_many_different_guesses_go_into_ranges():
    guesses = [*(f"{n}%" for n in range(20, 60, 2)), "100%"]
    pool = Quiz().pool_answers(" ".join(answers_code(90, {"out": g}) for g in guesses))
    assert "20% to under 30% 5 30% to under 40% 5" in words(pool.results)
    assert "60% or more 1 21 predictions" in words(pool.results)


@pytest.mark.parametrize("number", numbers())
def test_each_lesson_pools_its_codes(number):
    marked = [exercise for exercise in open_lesson(number).exercises if exercise.answer_text]
    results = [("wrong", exercise.key, "-987") for exercise in marked]
    guesses = {
        p.key: p.options[-1].key if p.options else "1/2" for p in open_lesson(number).predictions
    }
    pool = type(open_lesson(number))().pool_answers(answers_code(number, guesses, results))
    pool.reveal.value = True
    assert f"1 student: {open_lesson(number).title[:12]}" in words(pool.report)
    assert "Something else" not in words(pool.results)
    assert words(pool.results).count("1 Still wrong.") == len(results)


def test_the_text_must_be_text():
    with pytest.raises(BadValueError):
        Quiz().pool_answers(91)


def test_all_that_was_given_survives_a_reload_and_stays_out_of_the_teachers_code():
    page, lesson = Page(), FairDice()
    pool = page.open(lesson.pool_rolls())
    pool.inbox.chat.value = f"Ada {rolls_code([7, 7])}"
    pool.inbox.upload.receive("9B.csv", b"total\n7\n8")
    pool.inbox.upload.receive("9C.csv", b"Total,Count,Count 2\n6,5,4\n7,8,9")
    pool.inbox.upload.receive("a.json", (SAMPLES / "record-v2.json").read_bytes())
    assert len(code_for(lesson.work)) < 200

    again = page.open(FairDice().pool_rolls())
    assert words(again.report) == words(pool.report) and again.counts.total() == 8
    assert "1 file not counted yet" in words(again.report)
    again.inbox.upload.receive("9B.csv", b"total\n7\n8")
    assert "added already" in str(again.error)
    teacher = page.student
    page.sit(page.computer.enrol("Ben"))
    assert not (again.counts or again.inbox.chat.value or again.files.children)
    page.sit(teacher)
    again.inbox.clear.click()
    assert not (again.counts or page.open(FairDice().pool_rolls()).counts)


def test_the_chats_and_tallies_in_an_old_teachers_record_come_back(tmp_path):
    released = json.loads((SAMPLES / "records-v2.jsonl").read_text().splitlines()[1])
    states = {
        "The class codes for rolls": (SAMPLES / "class-codes-v1.txt").read_text(),
        "The class codes for answers": released["code"],
        "tallies": [{"name": "9B.csv", "checksum": 1, "counts": {"7": 2}, "account": []}],
    }
    activities = [{"activity": k, "state": json.dumps(v), "changes": 1} for k, v in states.items()]
    (tmp_path / "mine.json").write_text(json.dumps(released["record"] | {"activities": activities}))
    lesson = FairDice()
    rolls, answers = lesson.pool_rolls(), lesson.pool_answers()
    lesson.load(tmp_path / "mine.json")
    assert rolls.counts.total() == 370 and "The median is 30%" in words(answers.results)


def test_the_pool_says_who_let_the_computer_roll():
    student, teacher = FairDice(), FairDice()
    student.my_rolls().for_me.click()
    report = teacher.pool_rolls(code_for(student.work)).report.value
    assert "36 rolls from 1 student. 1 student used simulated rolls." in report
