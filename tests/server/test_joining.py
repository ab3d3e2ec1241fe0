"""Codes, names, passphrases, the teacher's approval, and what the teacher does to a class."""

import base64
import io
import os
import stat
import zipfile

import pytest

from monolab.classwork.work.files import read_file
from monolab.server import keys, limits
from tests.server.clients import PASSPHRASE


def names(teacher):
    return [student["name"] for student in teacher.open(teacher.id)["students"]]


def test_a_taken_name_needs_its_passphrase_however_that_is_typed(server, teacher):
    ada, guest = teacher.join("Ada"), server.guest()
    code = f" {teacher.code[:4].lower()} – {teacher.code[4:]}"
    found = guest.ask("find_class", code=code)
    assert [student["is_taken"] for student in found["students"]] == [True, False, False, False]
    assert guest.refusal("join", code=code, name="ada", passphrase="my own guess") == "passphrase"
    assert guest.refusal("join", code=code, name="Eve", passphrase=PASSPHRASE) == "refused"
    assert guest.refusal("join", code=code, name="Ben", passphrase="a b c") == "short"
    assert guest.ask("join", code=code, name="ADA", passphrase="Green teacup ")["student"] == ada.id


def test_of_two_who_take_a_name_at_once_one_gets_it(server):
    teacher, guests = server.new_class(names=[]), [server.guest() for _ in range(2)]
    fields = {"code": teacher.code, "name": "Sam  Lee\u202e"}
    sent = [each.send("join", **fields, passphrase=f"secret {n}") for n, each in enumerate(guests)]
    kinds = {guest.reply(number).get("kind") for guest, number in zip(guests, sent, strict=True)}
    assert kinds == {None, "passphrase"} and names(teacher) == ["Sam Lee"]


def test_a_class_list_keeps_its_order_and_tells_apart_two_with_one_name(server):
    host = server.teacher()
    file = "Last name;First name\r\nLee;Sam\r\nMüller;Zoë\r\nLee;Sam\r\n".encode("cp1252")
    listed = host.ask("read_class_list", name="8b.csv", content=base64.b64encode(file).decode())
    teacher = server.new_class(names=listed)
    assert teacher.ask("add_students", names=["zoë müller", "Al"]) == 1
    server.restart()
    assert names(teacher.reconnect()) == ["Sam Lee", "Zoë Müller", "Sam Lee (2)", "Al"]
    assert teacher.refusal("make_class", name="8b", names=[]) == "refused"
    assert teacher.refusal("add_students", names=[*map(str, range(limits.STUDENTS))]) == "refused"


def test_a_list_that_is_not_plain_gets_no_advice_about_the_command_line(server):
    host = server.teacher()

    def read(text):
        content = base64.b64encode(text.encode()).decode()
        return host.reply(host.send("read_class_list", name="The list", content=content))

    assert read("Ada\nBen Lee\nCy Young")["data"] == ["Ada", "Ben Lee", "Cy Young"]
    assert read("Lee\tSam\nKing\tAda")["error"].endswith("one student on each line.")


def test_a_locked_class_lets_in_only_those_who_have_joined(server, teacher):
    ada, guest = teacher.join("Ada"), server.guest()
    teacher.ask("lock_class", is_locked=True)
    assert [each["name"] for each in guest.ask("find_class", code=teacher.code)["students"]] == [
        "Ada"
    ]
    assert guest.refusal("join", code=teacher.code, name="Ben", passphrase=PASSPHRASE) == "locked"
    teacher.ask("change_code")
    assert guest.refusal("find_class", code=teacher.code) == "code"
    assert ada.elsewhere().id == ada.id


def test_the_teacher_lets_in_only_the_screen_with_the_number(server, teacher):
    ada, forgetful, other = teacher.join("Ada"), server.guest(), server.guest()
    number = forgetful.ask("ask_teacher", student=ada.id, passphrase="a new one")
    wrong = other.ask("ask_teacher", student=ada.id, passphrase="not hers")
    teacher.event("class", lambda view: {r["number"] for r in view["requests"]} == {number, wrong})
    teacher.ask("answer_request", student=ada.id, number=number, lets_in=True)
    teacher.ask("answer_request", student=ada.id, number=wrong, lets_in=False)
    assert forgetful.enter(forgetful.event("let_in")).id == ada.id
    assert other.events("turned_away") and not other.events("let_in")
    tried = ("not hers", PASSPHRASE, "a new one")
    kinds = [other.refusal("sign_in", student=ada.id, passphrase=each) for each in tried]
    assert kinds == ["passphrase", "passphrase", None]


def test_a_reset_name_with_work_is_not_free_for_anyone(server, teacher):
    ada, guest = teacher.join("Ada"), server.guest()
    ada.add(ada.entry("1", "right", "q", "1/6"))
    teacher.ask("reset_student", student=ada.id)
    assert (
        ada.event("signed_out") == "reset" and ada.refusal("compare_work", have=[]) == "forbidden"
    )
    assert ada.refusal("resume", token=ada.token) == "signed_out"
    assert guest.refusal("drop_off", key=ada.drop_key, entries=[], is_last=False) == "unknown"
    assert guest.refusal("join", code=teacher.code, name="Ada", passphrase=PASSPHRASE) == "reset"
    teacher.ask("reset_student", student=ada.id, erases_work=True)
    assert not teacher.join("Ada").work() and guest.ask("is_removed", student=ada.id)
    server.restart()
    assert names(teacher.reconnect()) == ["Ada", "Ben", "Cy", "Dee"]


def test_a_renamed_student_keeps_their_work_and_hears_of_it(teacher):
    ada = teacher.join("Ada")
    assert teacher.refusal("rename_student", student=ada.id, name="ben") == "refused"
    teacher.ask("rename_student", student=ada.id, name="Ada L")
    assert ada.event("work")["entries"] == ada.work("student")
    assert [entry["value"] for entry in ada.work("student")] == ["Ada L"]


def test_a_student_keeps_the_id_of_their_earlier_work_but_cannot_take_a_classmates(server, teacher):
    ada, guest = teacher.join("Ada"), server.guest()
    fields = {"code": teacher.code, "name": "Ben", "passphrase": PASSPHRASE}
    assert guest.refusal("join", **fields, known_as=ada.id) == "refused"
    assert guest.enter(guest.ask("join", **fields, known_as="0123abcd")).id == "0123abcd"
    assert names(teacher) == ["Ada", "Ben", "Cy", "Dee"]


def test_guesses_are_limited_and_the_class_at_that_address_gets_in(server, teacher, monkeypatch):
    monkeypatch.setattr(limits, "wrong_guesses", lambda: limits.Allowance(8, 0))
    monkeypatch.setattr(limits, "wrong_guesses_at_an_address", lambda: limits.Allowance(10, 0))
    monkeypatch.setattr(limits, "SLOW_SECONDS", 0.001)
    for _ in range(3):
        guesser = server.guest()
        kinds = [guesser.refusal("find_class", code="BBBBBBBB") for _ in range(9)]
        assert kinds == ["code"] * 8 + ["guesses"]
        assert guesser.refusal("find_class", code=teacher.code) == "guesses"
    ada = teacher.join("Ada")
    kinds = [
        server.guest().refusal("sign_in", student=ada.id, passphrase="guess") for _ in range(9)
    ]
    assert kinds == ["passphrase"] * 8 + ["guesses"]
    assert teacher.join("Ben").elsewhere() and ada.reconnect().work() == []
    locked_out = server.guest()
    number = locked_out.ask("ask_teacher", student=ada.id, passphrase=PASSPHRASE)
    teacher.ask("answer_request", student=ada.id, number=number, lets_in=True)
    assert ada.elsewhere()
    monkeypatch.setattr(limits, "SLOW_AT_ONCE", 0)
    assert server.guest().refusal("find_class", code="BBBBBBBB") == "rate"


def test_the_teachers_link_works_once_and_not_after_an_hour(server):
    fresh, stale = (server.teacher_link().split("#key=")[1] for _ in range(2))
    os.utime(server.private / f"link-{keys.digest(stale)}", (0, 0))
    kinds = [server.guest().refusal("use_teacher_link", key=key) for key in (fresh, fresh, stale)]
    assert kinds == [None, "signed_out", "signed_out"]


def test_a_teacher_can_sign_out_the_other_browsers(server, teacher):
    other = server.teacher()
    teacher.ask("sign_out_teacher", others=True)
    assert other.refusal("open_class", classroom=teacher.id) == "forbidden"
    assert other.refusal("resume_teaching", token=other.token) == "signed_out"
    assert names(teacher.reconnect())


def stored(server):
    return b"".join(file.read_bytes() for file in server.private.iterdir() if file.is_file())


def test_only_its_owner_can_read_the_database_and_it_holds_no_secret(server, teacher):
    ada = teacher.join("Ada")
    assert stat.S_IMODE(server.private.stat().st_mode) == 0o700
    modes = [stat.S_IMODE(file.stat().st_mode) for file in server.private.glob("classes.sqlite*")]
    assert modes == [0o600] * 3
    for secret in (teacher.token, ada.token, ada.drop_key, PASSPHRASE, "greenteacup"):
        assert secret.encode() not in stored(server)


def test_an_export_has_each_students_file(teacher):
    ada = teacher.join("Ada")
    ada.add(ada.entry("1", "right", "q", "1/6"))
    teacher.ask("rename_student", student=ada.id, name="../Ada")
    archive = zipfile.ZipFile(io.BytesIO(base64.b64decode(teacher.ask("export_class")["content"])))
    assert archive.namelist()[:2] == ["01-Ada.json", "02-Ben.json"]
    entries = read_file(archive.read("01-Ada.json"), "it")
    assert {(each.student, each.value) for each in entries} == {(ada.id, "1/6"), (ada.id, "../Ada")}


@pytest.mark.parametrize("message", ["delete_class", "remove_student"])
def test_what_is_deleted_is_gone_from_the_files(server, message):
    teacher, kept = server.new_class("Nine C", ["Quentin"]), server.new_class().join("Ada")
    gone = teacher.join("Quentin")
    for size in range(0, 9000, 150):
        gone.add(
            gone.entry("1", "draft", f"key-of-his-{size % 7}", "his words " * size, replaces={})
        )
        kept.add(kept.entry("1", "wrong", "q", "her words"))
    traces = [b"Quentin", b"his words", b"key-of-his", gone.id.encode()]
    assert all(trace in stored(server) for trace in traces)
    teacher.ask(message, **({"student": gone.id} if message == "remove_student" else {}))
    assert not [trace for trace in traces if trace in stored(server)]
    assert (b"Nine C" in stored(server)) == (message == "remove_student")
    assert gone.event("signed_out") == "removed" and len(kept.work()) == 60
    assert gone.refusal("drop_off", key=gone.drop_key, entries=[], is_last=True) == "unknown"
    assert gone.ask("is_removed", student=gone.id) and not gone.ask("is_removed", student="other")
