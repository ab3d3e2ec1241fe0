"""Work arrives, follows its student, and is the same whatever is repeated or late."""

import random

import pytest

from monolab.classwork.work.files import entry_data
from monolab.classwork.work.log import Log
from monolab.classwork.work.work import Work
from monolab.server import limits, logs


def values(entries):
    return [entry["value"] for entry in entries]


def test_work_follows_its_student_to_another_computer(teacher):
    ada, ben = teacher.join("Ada"), teacher.join("Ben")
    ada.add(first := ada.entry("1", "right", "seven", "1/6"))
    at_home = ada.elsewhere()
    assert at_home.work() == [first]
    at_home.add(second := at_home.entry("notebooks", "file", "é.ipynb", "{}", replaces={}))
    assert ada.event("work")["entries"] == [second]
    assert not at_home.events("work") and not ben.events("work") and not ben.work()


def test_each_side_learns_what_it_lacks(teacher):
    ada = teacher.join("Ada")
    both, there, here = (ada.entry("1", "wrong", "q", value) for value in "abc")
    ada.add(both, there)
    ids = [f"1/{entry['writer']}.{entry['time']}" for entry in (both, here)]
    found = ada.ask("compare_work", have=ids)
    assert values(found["entries"]) == ["Ada", "b"] and found["wanted"] == ids[1:]


@pytest.mark.parametrize("seed", range(3))
def test_repeated_and_late_messages_leave_the_union(teacher, seed):
    chance, ada, written = random.Random(seed), teacher.join("Ada"), []
    screens = [Work("1") for _ in range(3)]
    for screen in screens:
        screen.open(ada.id)
        screen.save = lambda added, obsolete: written.extend(added)
    for step in range(60):
        screen = chance.choice(screens)
        chance.choice([screen.revise, screen.revise, screen.append])(
            "k", chance.choice("ab"), str(step)
        )
        if chance.random() < 0.3:
            screen.merge(chance.choice(screens), are_saved=True)
    messages = written * 3
    chance.shuffle(messages)
    for start in range(0, len(messages), 7):
        ada.add(*messages[start : start + 7])
    assert ada.work() == [*map(entry_data, Log(written))]


def test_an_entry_is_filed_under_who_sent_it(teacher):
    ada, ben = teacher.join("Ada"), teacher.join("Ben")
    ben.add(draft := ben.entry("1", "draft", "q", "mine", replaces={}))
    ada.add(draft | {"time": draft["time"] + 1, "value": "hers"})
    assert values(ben.work()) == ["mine"]
    assert [(e["student"], e["value"]) for e in ada.work()] == [(ada.id, "hers")]


def test_a_student_cannot_write_or_replace_what_the_teacher_says(server, teacher):
    ada = teacher.join("Ada")
    for words in ("Good", "Very good"):
        server.run(logs.tell(server.school.students[ada.id], "1", ("note", "q", words)))
    [said] = ada.work()
    assert ada.event("work", lambda work: work["obsolete"])["entries"] == [said]
    later = said | {"time": said["time"] + 1, "value": "Perfect"}
    name = ada.entry("student", "name", "", "Queen")
    assert ada.add(later, name)["refused"] == [0, 1]
    ada.add(later | {"writer": "w", "replaces": {"teacher": said["time"]}})
    assert said in ada.work() and values(ada.work("student")) == ["Ada"]


def test_a_bad_or_private_entry_holds_up_no_other(teacher):
    ada = teacher.join("Ada")
    good = ada.entry("1", "right", "q", "<b>'; DROP TABLE entries; \0 😀")
    wrong = [{"time": -1}, {"time": 1.5}, {"value": 3}, {"assignment": "a/b"}, {"private": True}]
    assert ada.add(*(good | each for each in wrong), 7, good)["refused"] == [*range(6)]
    assert ada.work() == [good]


def test_past_a_students_limit_nothing_is_lost_and_room_can_be_made(teacher, monkeypatch):
    monkeypatch.setattr(limits, "STUDENT_BYTES", 1000)
    ada = teacher.join("Ada")
    ada.add(ada.entry("notebooks", "file", "a", "x" * 600, replaces={}))
    second = ada.entry("notebooks", "file", "b", "y" * 600, replaces={})
    assert ada.refusal("add_work", entries=[second]) == "full"
    assert values(ada.work()) == ["x" * 600]
    ada.add(ada.entry("notebooks", "file", "a", "", replaces={}))
    ada.add(second)
    assert values(ada.work()) == ["y" * 600, ""]


def test_work_left_in_a_browser_is_delivered_by_a_key_that_reads_nothing(server, teacher):
    ada, next_one = teacher.join("Ada"), server.guest()
    teacher.ask("sign_out_class")
    assert ada.event("signed_out") == "ended"
    left = ada.entry("1", "right", "q", "1/6")
    assert next_one.refusal("resume", token=ada.drop_key) == "signed_out"
    assert next_one.ask("drop_off", key=ada.drop_key, entries=[left], is_last=True) == {
        "refused": []
    }
    assert next_one.refusal("drop_off", key=ada.drop_key, entries=[], is_last=True) == "unknown"
    assert ada.elsewhere().work() == [left]
