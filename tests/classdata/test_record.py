"""A student's record as a file: its versions, and loading it beside other work."""

import base64
import contextlib
import dataclasses
import json
import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import monolab as ml
from monolab.classwork.work.codes import read_answers
from monolab.classwork.work.record import Record
from monolab.course import Option, open_lesson
from tests.classdata.test_mangled import mangled, seeded

SAMPLES = Path(__file__).parents[1] / "samples"
TEXT = (SAMPLES / "record-v2.json").read_text()
RELEASED = (SAMPLES / "records-v1.jsonl").read_text().splitlines()


def fresh(number=2):
    return type(open_lesson(number))()


def reworded(question):
    if not getattr(question, "options", None):
        return question
    options = [Option(option.key, f"Say {option}") for option in question.options]
    return dataclasses.replace(question, options=options)


def press(bar, text):
    (button,) = [b for b in bar.choices.children if b.description.startswith(text)]
    button.click()


def predict(lesson, key, guess):
    view = lesson.predict(key)
    view.answer.value = guess
    view.commit.click()


def test_the_version_1_sample_opens_whole():
    (lesson := fresh()).load(SAMPLES / "record-v1.json")
    record, quarter = lesson.record, lesson.find("quarter", lesson.predictions)
    assert record.predictions["exactly"] == "20%"
    assert quarter.wording(record.predictions["quarter"]) == "Ann"
    assert record.work("expected").tries == ["18", "180 × 1/6"]
    assert record.work("expected").hints == 1
    assert record.work("expected").result == "right later"
    assert record.work("deviation").result == "wrong"
    assert record.rolls == [7, 4, 11, 7] and record.student == 322758033


@pytest.mark.parametrize("line", RELEASED, ids=lambda line: json.loads(line)["record"]["lesson"])
def test_version_1_records_and_codes_find_their_options_however_those_are_reworded(line):
    """Each has the last option as its guess, and has tried every option of a choice in turn."""
    released = json.loads(line)
    original = open_lesson(released["record"]["lesson"])
    lesson = type(original)(questions=map(reworded, original.questions))
    record = lesson.read_record(json.dumps(released["record"]).encode(), "old.json")
    (code,) = read_answers(released["code"]).entries
    assert {*record.predictions, *record.answers} <= {q.key for q in lesson.questions}
    for question in lesson.questions:
        options = [*getattr(question, "options", ())]
        if options and question.key in record.predictions:
            assert question.read(record.predictions[question.key]) == options[-1]
            assert code.prediction(question.key, options) == options[-1]
        elif options and question.key in record.answers:
            assert record.work(question.key).tries == [option.key for option in options]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_the_version_2_sample_opens_whole_however_it_was_saved_again(encoding):
    content = TEXT.replace("\n", " \r\n").encode(encoding)
    assert fresh().read_record(content, "mine.json").to_json() == TEXT


def test_a_download_puts_the_answers_back_in_a_new_kernel():
    first, second = fresh(), fresh()
    first.exercise("expected").answer.enter("30")
    link = first.finish().download.value
    waiting = second.exercise("expected")
    second.start().upload.receive("mine.json", base64.b64decode(re.search('64,([^"]*)', link)[1]))
    assert "Correct" in waiting.status.value and second.record.code == first.record.code


def test_loading_loses_no_work_done_since():
    lesson = fresh()
    lesson.exercise("deviation").answer.enter("10")
    lesson.load(SAMPLES / "record-v1.json")
    assert lesson.record.work("deviation").solved and lesson.record.work("expected").solved


def test_saved_rolls_are_added_to_one_entered_first_and_only_once(tmp_path):
    first, second = fresh(), fresh()
    first.record.rolls, second.record.rolls = [7] * 36, [7]
    first.save(tmp_path / "mine.json")
    for _ in range(2):
        assert "37 rolls" in second.load(tmp_path / "mine.json")


def test_a_classmates_record_changes_nothing_until_the_student_says_whose_it_is(tmp_path):
    lesson = fresh()
    bar = lesson.start().bar
    bar.name.value = "Ben"
    predict(lesson, "exactly", "1/2")
    before = lesson.record.to_json()
    with pytest.raises(ml.BadFileError, match=r"has the name Zoë, not Ben. Its prediction 1 diff"):
        lesson.load(SAMPLES / "record-v2.json")
    bar.upload.receive("hers.json", TEXT.encode())
    assert "Is hers.json yours?" in bar.status.value and lesson.record.to_json() == before
    press(bar, "Cancel")
    assert lesson.record.to_json() == before
    bar.upload.receive("hers.json", TEXT.encode())
    press(bar, "It is not mine")
    assert lesson.record.to_json() == TEXT and bar.name.value == "Zoë"


def test_a_name_is_in_the_record_and_its_file_name_and_not_in_the_class_code():
    lesson = fresh()
    view = lesson.finish()
    code = lesson.record.code
    view.bar.name.value = '  <b>Ada/../L"  '
    assert json.loads(lesson.record.to_json())["name"] == '<b>Ada/../L"'
    assert 'download="monolab-lesson-02-b-Ada-L.json"' in view.download.value
    assert lesson.record.code == code and "Ada" not in view.summary.value


def test_a_guess_or_question_that_the_lesson_no_longer_has_still_loads():
    changed = TEXT.replace('"20%"', '"?!"').replace('"deviation"', '"gone"')
    lesson = fresh()
    lesson.start().upload.receive("mine.json", changed.encode())
    assert "compare them yourself" in lesson.reveal("exactly").status.value
    assert "?!" in lesson.finish().summary.value and lesson.record.work("gone").tries


def test_of_two_copies_of_an_activity_the_one_that_has_gone_further_is_kept():
    first, second, shown = fresh(), fresh(), []
    for step in range(3):
        first.memory("grid", lambda _: None).save(step)
    second.memory("grid", shown.append).save("other")
    second.take_in(first.record)
    first.take_in(Record(2))
    assert shown == [None, 2] and first.record.activities == second.record.activities


def test_an_activity_starts_afresh_from_a_state_that_it_cannot_use():
    lesson, shown = fresh(), []
    lesson.memory("grid", lambda _: None).save("damaged")
    lesson.memory("grid", lambda state: shown.append(state and state["lit"]))
    assert shown == [None]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"version": 2', '"version": 3', "Upgrade monolab"),
        ('"lesson": 2', '"lesson": 3', "record of lesson 3"),
        ("monolab record", "monolab game", "not a lesson record"),
        ("]\n}", "", "damaged"),
    ],
)
def test_a_wrong_file_is_refused_with_the_cause_and_changes_nothing(old, new, cause):
    lesson = fresh()
    before, view = lesson.record.to_json(), lesson.start()
    view.upload.receive("mine.json", TEXT.replace(old, new).encode())
    assert cause in str(view.error) and lesson.record.to_json() == before


@seeded
@given(mangled(TEXT, st.text('{}[]",:-0129e.tnul\\ ', max_size=4)))
def test_a_mangled_record_loads_or_is_refused(text):
    lesson = fresh()
    with contextlib.suppress(ml.MonolabError):
        lesson.take_in(lesson.read_record(text.encode(), "mine.json"))
    assert lesson.record.code.startswith("ANS")


def test_the_version_2_class_code_says_what_its_record_does():
    lesson = fresh()
    (code,) = read_answers((SAMPLES / "class-codes-v2.txt").read_text()).entries
    assert code.prediction("quarter", lesson.find("quarter", lesson.predictions).options) == "Ann"
    assert (code.prediction("exactly"), code.result("expected")) == ("20%", "right later")
