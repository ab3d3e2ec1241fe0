"""A student's work as a file: its versions, and loading it beside other work."""

import contextlib
import dataclasses
import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import monolab as ml
from monolab.classwork.work.answers import Answer, rolls_of
from monolab.classwork.work.files import file_name, file_text, read_file
from monolab.classwork.work.log import Log
from monolab.course import Option
from tests.course.answers import fresh
from tests.course.test_activities import ACTIVITIES, on_show
from tests.widgets.pages import Page

SAMPLES = Path(__file__).parents[1] / "samples"
TEXTS = {version: (SAMPLES / f"record-v{version}.json").read_text() for version in (1, 2, 3)}


def released(version):
    lines = (SAMPLES / f"records-v{version}.jsonl").read_text().splitlines()
    cases = [json.loads(line) for line in lines]
    return pytest.mark.parametrize("case", cases, ids=[case["record"]["lesson"] for case in cases])


def opened(lesson, text):
    entries = read_file(text if isinstance(text, bytes) else text.encode(), "mine.json")
    lesson.work.open(entries[0].student, entries)
    return lesson


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("version", TEXTS)
def test_each_versions_sample_opens_whole_however_it_was_saved_again(version, encoding):
    lesson = opened(fresh(2), TEXTS[version].replace("\n", " \r\n").encode(encoding))
    assert (lesson.guess("exactly"), lesson.guess("quarter")) == ("20%", "ann")
    assert lesson.answer("expected")[:4] == (("18", "180 × 1/6"), True, 1, False)
    assert lesson.answer("deviation")[:2] == (("100",), False)
    assert rolls_of(lesson.work) == [7, 4, 11, 7]
    if version > 1:
        assert (lesson.work.name, lesson.answer("estimate").text) == ("Zoë", "1/")
        page = lesson.page()  # It carries on at a prediction that is newer than the sample.
        assert page.steps[page.step].keys("predict") == ["sevens"]


@released(1)
def test_version_1_records_find_their_options_however_those_are_reworded(case):
    """Each has the last option as its guess, and has tried every option of a choice in turn."""

    def reworded(question):
        options = [Option(old.key, f"Say {old}") for old in getattr(question, "options", ())]
        return dataclasses.replace(question, options=options) if options else question

    original, record = fresh(case["record"]["lesson"]), case["record"]
    lesson = opened(type(original)(questions=map(reworded, original.questions)), json.dumps(record))
    assert {entry.key for entry in lesson.work} <= {q.key for q in lesson.questions}
    for question in lesson.questions:
        options = [*getattr(question, "options", ())]
        if options and lesson.guess(question.key):
            assert question.read(lesson.guess(question.key)) == options[-1]
        elif options and lesson.answer(question.key).tries:
            assert lesson.answer(question.key).tries == tuple(option.key for option in options)


@released(2)
def test_version_2_records_open_whole_with_their_activities(case):
    record = case["record"]
    lesson = opened(fresh(record["lesson"]), json.dumps(record))
    for answer in record["answers"]:
        old = (tuple(answer["tries"]), *(answer[name] for name in Answer._fields[1:]))
        assert lesson.answer(answer["question"]) == old
        assert lesson.exercise(answer["question"]).answer.value.replace("; ", ";") == (
            answer["text"] or "".join(answer["tries"][-1:])
        ).replace("; ", ";")
    for made in record["predictions"]:
        assert lesson.guess(made["question"]) == made["guess"]
    for activity in record["activities"]:
        assert lesson.work.latest("state", activity["activity"]) == activity["state"]
    for name in (name for number, name in ACTIVITIES if number == lesson.number):
        shown, blank = (getattr(each, name)() for each in (lesson, fresh(lesson.number)))
        assert shown.error is None
        if any(old["activity"] == shown._memory._name for old in record["activities"]):
            assert on_show(shown) != on_show(blank)


def test_an_earlier_and_a_later_copy_of_an_old_record_come_to_the_later():
    earlier = json.loads(TEXTS[2])
    earlier["answers"][0] |= {"tries": ["18"], "solved": False}
    earlier["rolls"].pop()
    copies = [read_file(text.encode(), "a.json") for text in (TEXTS[2], json.dumps(earlier))]
    lesson = opened(fresh(2), file_text(Log([*copies[0], *copies[1]])))
    assert lesson.answer("expected").tries == ("18", "180 × 1/6")
    assert rolls_of(lesson.work) == [7, 4, 11, 7]


def test_hand_in_gives_a_file_that_brings_the_answers_back():
    lesson, page = fresh(2), Page(name='<b>Ada/../L"')
    summary = page.open(lesson.finish())
    lesson.exercise("expected").answer.enter("30")
    summary.hand_in.button.click()
    ((name, text),) = page.downloads
    assert name == file_name(lesson.work) == "monolab-Lesson-2-b-Ada-L.json"
    assert "<b>Ada" not in summary.hand_in.result.value
    assert "Correct" in opened(fresh(2), text).exercise("expected").status.value
    lesson.exercise("deviation").answer.enter("10")
    assert not summary.hand_in.result.value


def test_loading_loses_no_work_done_since():
    lesson = fresh(2)
    lesson.exercise("deviation").answer.enter("10")
    for _ in range(2):
        lesson.load(SAMPLES / "record-v1.json")
    assert lesson.answer("deviation").tries == ("100", "10") and lesson.earned("expected")


def test_a_classmates_file_changes_nothing():
    lesson = fresh(2)
    Page(name="Ben").open(lesson.start())
    before = [*lesson.work]
    with pytest.raises(ml.BadFileError, match="another student's work"):
        lesson.load(SAMPLES / "record-v3.json")
    assert [*lesson.work] == before and lesson.work.name == "Ben"


def test_an_old_record_does_not_rename_whoever_takes_it():
    lesson = fresh(2)
    Page(name="Ben").open(lesson.start())
    lesson.load(SAMPLES / "record-v2.json")
    assert lesson.work.name == "Ben" and lesson.earned("expected")


def test_a_private_entry_neither_leaves_in_a_file_nor_comes_in_from_one():
    work = fresh(2).work
    work.append("attempt", "", "secret", private=True)
    assert "secret" not in file_text(work)
    forged = TEXTS[3].replace('"kind": "hint"', '"private": true, "kind": "hint"')
    assert "hint" not in {entry.kind for entry in read_file(forged.encode(), "mine.json")}


def test_a_guess_or_question_that_the_lesson_no_longer_has_still_loads():
    lesson = opened(fresh(2), TEXTS[2].replace('"20%"', '"?!"').replace('"deviation"', '"gone"'))
    assert "compare them yourself" in lesson.reveal("exactly").status.value
    assert "?!" in lesson.finish().table.value and lesson.answer("gone").tries


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"version": 3', '"version": 4', "newer monolab"),
        ('"assignment": "2"', '"assignment": "3"', "no work on this lesson"),
        ("monolab record", "monolab game", "not a student's work"),
        ("]}", "", "damaged"),
        ('"time": ', '"time": -', "damaged"),
    ],
)
def test_a_wrong_file_is_refused_with_the_cause_and_changes_nothing(old, new, cause, tmp_path):
    (path := tmp_path / "mine.json").write_text(TEXTS[3].replace(old, new))
    lesson = fresh(2)
    with pytest.raises(ml.BadFileError, match=cause):
        lesson.load(path)
    assert not [*lesson.work]


@settings(derandomize=True, deadline=None, database=None, max_examples=400)
@given(st.sampled_from([*TEXTS.values()]), st.data())
def test_a_mangled_file_loads_or_is_refused(text, data):
    at, scrap = data.draw(st.tuples(st.integers(0, len(text)), st.text('{}[]",:-019e.nul\\')))
    with contextlib.suppress(ml.BadFileError):
        entries = read_file((text[:at] + scrap[:4] + text[at + 2 :]).encode(), "mine.json")
        assert read_file(file_text(entries).encode(), "again.json") == entries
