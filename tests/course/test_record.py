"""A student's work: marking it, keeping it, and loading it again."""

import base64
import contextlib
import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import monolab as ml
from monolab.course import open_lesson
from tests.classdata.test_mangled import mangled, seeded
from tests.widgets.playing import upload

SAMPLE = Path(__file__).parents[1] / "samples" / "record-v1.json"
TEXT = SAMPLE.read_text()


def fresh(number=2):
    return type(open_lesson(number))()


def test_the_version_1_sample_opens_whole():
    (lesson := fresh()).load(SAMPLE)
    record = lesson.record
    assert record.predictions == {"exactly": "20%", "quarter": "Ann"}
    assert (record.work("expected").tries, record.work("expected").hints) == (
        ["18", "180 × 1/6"],
        1,
    )
    assert [record.work(key).result for key in ("expected", "deviation")] == [
        "right later",
        "wrong",
    ]
    assert record.rolls == [7, 4, 11, 7] and record.to_json() == TEXT


def test_a_download_puts_the_answers_back_in_a_new_kernel():
    first, second = fresh(), fresh()
    first.exercise("expected").answer.value = "30"
    link = first.finish().download.value
    waiting = second.exercise("expected")
    upload(second.start().upload, "mine.json", base64.b64decode(re.search('64,([^"]*)', link)[1]))
    assert "Correct" in waiting.status.value and second.record.code == first.record.code


def test_loading_loses_no_work_done_since():
    lesson = fresh()
    lesson.exercise("deviation").answer.value = "10"
    lesson.load(SAMPLE)
    assert lesson.record.work("deviation").solved and lesson.record.work("expected").solved


def test_a_prediction_cannot_be_changed_and_its_result_waits_for_it():
    lesson = fresh()
    view, result = lesson.predict("exactly"), lesson.reveal("exactly")
    assert "17.6%" not in result.status.value
    for guess in ("1/2", "17.6%"):
        view.answer.value = guess
        view.commit.click()
    assert lesson.record.predictions == {"exactly": "1/2"} and "too high" in result.status.value


def test_hints_come_one_at_a_time_and_then_the_solution():
    view, shown = fresh().exercise("expected"), []
    while not view.hint.disabled:
        view.hint.click()
        shown.append(re.findall(r"<b>(Hint \d|Solution)", view.help.value))
    assert shown == [["Hint 1"], ["Hint 1", "Hint 2"], ["Hint 1", "Hint 2", "Solution"]]


def test_typed_text_stays_text():
    lesson = fresh()
    view = lesson.exercise("expected")
    view.answer.value = "<img src=x>$1$"
    assert "<img" not in view.status.value + lesson.finish().summary.value


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_record_opens_however_it_was_saved_again(encoding):
    (lesson := fresh())._load(TEXT.replace("\n", " \r\n").encode(encoding), "mine.json")
    assert lesson.record.to_json() == TEXT


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"version": 1', '"version": 2', "Upgrade monolab"),
        ('"lesson": 2', '"lesson": 3', "record of lesson 3"),
        ("monolab record", "monolab game", "not a lesson record"),
        ('"deviation"', '"other"', "does not ask"),
        ('"Ann"', '"Zed"', "cannot answer"),
        ("]\n}", "", "damaged"),
    ],
)
def test_a_wrong_file_is_refused_with_the_cause_and_changes_nothing(old, new, cause):
    lesson = fresh()
    before = lesson.record.to_json()
    with pytest.raises(ml.BadFileError, match=cause):
        lesson._load(TEXT.replace(old, new).encode(), "mine.json")
    assert lesson.record.to_json() == before


@seeded
@given(mangled(TEXT, st.text('{}[]",:-0129e.tnul\\ ', max_size=4)))
def test_a_mangled_record_loads_or_is_refused(text):
    lesson = fresh()
    with contextlib.suppress(ml.MonolabError):
        lesson._load(text.encode(), "mine.json")
    assert lesson.record.code.startswith("ANS")
