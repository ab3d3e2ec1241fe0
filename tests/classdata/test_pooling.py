import re
from fractions import Fraction

import pytest

from monolab.classwork.marking.questions import Prediction, Typed
from monolab.classwork.work.codes import answers_code, rolls_code
from monolab.course.lesson import Lesson
from monolab.course.lessons import numbers, open_lesson
from monolab.errors import BadFileError, BadValueError
from monolab.widgets.gradebook.rolls_pool import pool_rolls


class Quiz(Lesson):
    notebook, title, idea = "90-quiz", "A quiz", "Testing"
    questions = (
        Prediction(key="due", question="Due?", options=["Yes", "No"], answer="No", result="Never."),
        Prediction(key="out", question="Out?", answer=Fraction(91, 216), result="A tree."),
        Typed(key="a", question="First?", answer=Fraction(1, 6), hints=[], solution=""),
        Typed(key="b", question="Second?", answer=Fraction(1, 9), hints=[], solution=""),
    )


def words(widget):
    return " ".join(re.sub("<[^>]*>", " ", widget.value).split())


@pytest.mark.native("matplotlib or pillow")
def test_codes_and_files_are_pooled():
    first, second = rolls_code([7, 7, 2], 1), rolls_code([7, 12], 2)
    pool = pool_rolls()
    assert "No rolls yet" in words(pool.report)
    pool.chat.value = f"Ada {first}\nBen {second}\n{first}\n<b>Cy</b> {second[:-2]}\n"
    assert pool.counts == {2: 1, 7: 3, 12: 1}
    report = words(pool.report)
    assert "5 rolls from 2 students" in report and "2 codes not counted" in report
    assert "The same code as on line 1" in report and "Line 4 (&lt;b&gt;Cy" in report
    assert "7 3 0.8 60.0% 1/6" in words(pool.results)

    add = pool.upload.receive
    add("<9B>.csv", b"total\n7")
    add("<9B>.csv", b"total\n7\n8")
    assert "8 rolls from 2 students, &lt;9B&gt;.csv and &lt;9B&gt;.csv (2)" in words(pool.report)
    add("<9B>.csv", b"total\n7\n8")
    assert isinstance(pool.error, BadFileError) and pool.counts.total() == 8
    add("bad.csv", b"total\n13")
    assert "1 file not counted yet" in words(pool.report) and pool.counts.total() == 8
    pool.forget.click()
    assert pool.counts.total() == 5
    assert "7 60.00%" in pool._repr_mimebundle_()[0]["text/plain"]


def test_the_teacher_answers_a_question_and_corrects_a_reading():
    pool = pool_rolls()
    pool.upload.receive("9B.csv", b"Total,Count,Count 2\n6,5,4\n7,8,9\n13,1,1")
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


def test_rolls_of_other_dice_are_reported():
    code = rolls_code([20])
    assert "for other dice" in words(pool_rolls(code).report)
    assert pool_rolls(code, dice=(10, 10)).counts == {20: 1}


def test_the_class_answers():
    work = [
        ({"due": "Yes", "out": "1 in 2"}, {"a": "right first", "b": "wrong"}),
        ({"due": "Yes", "out": "50%"}, {"a": "wrong", "b": "right later"}),
        ({"due": "An old wording", "out": "0,4"}, {"a": "right first"}),
    ]
    chat = [answers_code(90, *student) for student in work] + [answers_code(91, {}, {})]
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
    pool = Quiz().pool_answers(" ".join(answers_code(90, {"out": g}, {}) for g in guesses))
    assert "20% to under 30% 5 30% to under 40% 5" in words(pool.results)
    assert "60% or more 1 21 predictions" in words(pool.results)


@pytest.mark.parametrize("number", numbers())
def test_each_lesson_pools_its_codes(number):
    marked = [exercise for exercise in open_lesson(number).exercises if exercise.answer_text]
    results = {exercise.key: "wrong" for exercise in marked}
    guesses = {
        p.key: p.options[-1] if p.options else "1/2" for p in open_lesson(number).predictions
    }
    pool = type(open_lesson(number))().pool_answers(answers_code(number, guesses, results))
    pool.reveal.value = True
    assert f"1 student: {open_lesson(number).title[:12]}" in words(pool.report)
    assert "Something else" not in words(pool.results)
    assert words(pool.results).count("1 Still wrong.") == len(results)


def test_a_code_for_an_unknown_lesson_is_reported():
    assert "for lesson 91" in words(Quiz().pool_answers(answers_code(91, {}, {})).report)


def test_bad_arguments():
    for call in (
        lambda: Quiz().pool_answers(91),
        lambda: pool_rolls([7]),
        lambda: pool_rolls(dice=6),
    ):
        with pytest.raises(BadValueError):
            call()


def test_the_pasted_chat_and_the_tallies_come_back_with_the_record():
    first, second = Quiz(), Quiz()
    pool = pool_rolls(lesson=first)
    pool.chat.value = f"Ada {rolls_code([7, 7])}"
    pool.upload.receive("9B.csv", b"total\n7\n8")
    first.pool_answers().chat.value = answers_code(90, {"due": "Yes"}, {})
    rolls, answers = pool_rolls(lesson=second), second.pool_answers()
    second.take_in(second.read_record(first.record.to_json().encode(), "mine.json"))
    assert rolls.counts == {7: 3, 8: 1} and "Yes 1" in words(answers.results)
    rolls.upload.receive("9B.csv", b"total\n7\n8")
    assert "added already" in str(rolls.error)
    second.switch_to(second.new_record())
    assert not (rolls.counts or rolls.chat.value or answers.chat.value)
