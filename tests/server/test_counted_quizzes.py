"""Quizzes that count: one attempt, and no answer in a student's browser until the release."""

import base64
import io
import json
import zipfile

import pytest

from monolab.classwork.grades.marks import mark_work
from monolab.classwork.quizzes.homework import Homework
from monolab.classwork.quizzes.links import code_of
from monolab.classwork.quizzes.plan import QuizPlan
from monolab.classwork.work.files import read_file
from monolab.classwork.work.work import Work
from monolab.server.quizzes import records
from monolab.server.refusals import RefusedError
from tests.server.quizzing import give, own_quiz, right_answers, seed_of


def opened(teacher, quiz=None):
    teacher.ask("open_quiz", number=(number := give(teacher, quiz or own_quiz())))
    return number


def sit(student, number, right=99):
    """Start, and hand in with so many right."""
    paper = student.ask("start_quiz", number=number)
    answers = right_answers(student, number)
    typed = [text if n < right else "0" for n, text in enumerate(answers)]
    return student.ask("hand_in_quiz", number=number, serial=paper["serial"], answers=typed)


def rows(teacher, number):
    return teacher.ask("quiz_results", number=number)["rows"]


def type_in(student, number, key, text):
    return student.add(student.entry(str(number), "draft", key, text, replaces={}))


def test_a_quiz_from_giving_to_release(server, teacher):
    ada, ben = teacher.join("Ada"), teacher.join("Ben")
    number = give(teacher, own_quiz())
    assert not ada.ask("my_quizzes")
    assert not ada.ask("start_quiz", number=number).get("questions")
    teacher.ask("open_quiz", number=number)
    assert [quiz["stage"] for quiz in ada.ask("my_quizzes")] == ["open"]
    assert not ada.ask("my_paper", number=number).get("questions")

    paper = ada.ask("start_quiz", number=number)
    assert [blank["form"] for blank in paper["questions"][2:]] == ["chance", "choice", "written"]
    assert ada.elsewhere().ask("start_quiz", number=number) == paper
    finished = sit(ada, number, right=3)
    assert finished["stage"] == "finished" and not finished["results"]
    assert sit(ada, number) == finished  # There is one attempt.
    sit(ben, number)
    assert seed_of(ada, number) != seed_of(ben, number)
    assert rows(teacher, number)[ada.id]["states"] == [*["right"] * 3, "wrong", "written"]
    assert [rows(teacher, number)[each.id]["score"] for each in (ada, ben)] == [3, 4]

    teacher.ask("release_quiz", number=number)
    results = ada.ask("my_paper", number=number)["results"]
    assert [each["verdict"]["kind"] for each in results[:4]] == [*["correct"] * 3, "wrong"]
    assert "37/91" in results[2]["answer"] and "MODEL" in results[4]["solution"]
    assert teacher.refusal("open_quiz", number=number)
    assert not teacher.join("Cy").ask("start_quiz", number=number).get("questions")
    eve = server.new_class("9C", ["Eve"]).join("Eve")
    assert eve.refusal("my_paper", number=number) == "unknown" and not eve.ask("my_quizzes")


def test_no_answer_or_seed_is_in_the_bytes_sent_before_the_release(teacher):
    ada, number = teacher.join("Ada"), opened(teacher)
    paper = ada.ask("start_quiz", number=number)
    type_in(ada, number, "1/1", "1/2")
    ada.ask("hand_in_quiz", number=number, serial=paper["serial"], answers=["0"] * 5)
    said = {"students": [ada.id], "assignment": number, "key": "handed in/3"}
    teacher.ask("comment", **said, words="It was 37/91.")
    teacher.ask("close_quiz", number=number)
    home = ada.elsewhere()
    for tab in (ada, home):
        tab.ask("my_quizzes"), tab.ask("my_paper", number=number), tab.work()
    sent = "\n".join(ada.received + home.received)
    secrets = [seed_of(ada, number), "37/91", "MODEL", "fingerprint", "hand-in", "verdict", "score"]
    assert not [secret for secret in secrets if secret in sent]

    teacher.ask("release_quiz", number=number)
    assert ada.event("work", lambda news: news["entries"][0]["value"] == "It was 37/91.")
    assert "MODEL" in json.dumps(ada.ask("my_paper", number=number))


def test_two_keys_send_a_student_the_same_bytes(teacher, monkeypatch):
    monkeypatch.setattr(records, "_new_seed", lambda: "the same")
    heard = []
    for name, quiz in {"Ada": own_quiz(), "Ben": own_quiz("2/7", "Heads", "Another.")}.items():
        student, number = teacher.join(name), opened(teacher, quiz)
        student.ask("ping")
        start = len(student.received)
        student.ask("start_quiz", number=number)
        answers = ["1/6", "6", "37/91", "Tails", "Because."]
        student.ask("hand_in_quiz", number=number, serial=1, answers=answers)
        student.ask("my_quizzes")
        heard.append([text for text in student.received[start:] if '"id"' in text])
    assert heard[0] == heard[1]


def test_a_corrected_key_marks_again(teacher):
    ada, number = teacher.join("Ada"), opened(teacher)
    sit(ada, number)
    assert give(teacher, own_quiz(chance="1/3")) == number
    assert rows(teacher, number)[ada.id]["score"] == 3 and len(teacher.ask("list_quizzes")) == 1


def test_a_student_cannot_write_a_hand_in(server, teacher):
    ada, number = teacher.join("Ada"), opened(teacher)
    server.restart()
    ada.reconnect()
    forged = [ada.entry(str(number), kind, "quiz", "{}") for kind in ("hand-in", "state", "right")]
    assert ada.add(*forged)["refused"] == [0, 1, 2]
    assert not type_in(ada, number, "1/1", "1/6")["refused"]
    ada.ask("start_quiz", number=number)
    for answers in (["1"], ["x" * 5001] * 5):
        assert ada.refusal("hand_in_quiz", number=number, serial=1, answers=answers)


def test_closing_collects_what_was_typed_even_after_a_restart(server, teacher):
    ada, number = teacher.join("Ada"), opened(teacher)
    paper = ada.ask("start_quiz", number=number)
    for text in ("37/", "37/91"):
        type_in(ada, number, "1/3", text)
    server.restart()
    assert ada.reconnect().ask("my_paper", number=number) == paper
    assert rows(teacher.reconnect(), number)[ada.id]["typed"] == 1
    teacher.ask("close_quiz", number=number)
    late = ada.ask("hand_in_quiz", number=number, serial=1, answers=right_answers(ada, number))
    assert late["answers"] == ["", "", "37/91", "", ""]
    assert rows(teacher, number)[ada.id]["score"] == 1


def test_reopening(teacher):
    ada, ben, number = teacher.join("Ada"), teacher.join("Ben"), opened(teacher)
    first = sit(ada, number, right=1)
    teacher.ask("close_quiz", number=number)

    def reopen(student, after, afresh):
        fields = {"number": number, "student": student.id, "after": after, "afresh": afresh}
        return teacher.refusal("reopen_quiz", **fields) or student.ask("my_paper", number=number)

    again = reopen(ada, 1, afresh=False)
    assert (again["stage"], again["draw"], again["questions"]) == ("begun", 1, first["questions"])
    assert again["answers"] == first["answers"] and rows(teacher, number)[ada.id]["typed"] == 5
    ada.ask("hand_in_quiz", number=number, serial=1, answers=[""] * 5)  # Repeated, and late.
    assert rows(teacher, number)[ada.id]["stage"] == "begun"
    assert rows(teacher, number)[ada.id]["score"] == 1
    sit(ada, number, right=2)
    assert reopen(ada, 1, afresh=False)["stage"] == "finished"  # Repeated, too.
    assert rows(teacher, number)[ada.id]["score"] == 2

    teacher.ask("release_quiz", number=number)
    assert isinstance(reopen(ada, 2, afresh=False), str)
    seed, fresh = seed_of(ada, number), reopen(ada, 2, afresh=True)
    assert fresh["draw"] == 2 and not fresh["results"] and seed_of(ada, number) != seed
    assert reopen(ben, 0, afresh=True)["stage"] == "begun"
    teacher.ask("close_quiz", number=number)  # Neither used theirs, so neither gets a nought.
    assert {key: row["score"] for key, row in rows(teacher, number).items()} == {ada.id: 2}


def test_answers_to_a_quiz_are_grouped(teacher):
    number = opened(teacher)
    students = [*map(teacher.join, ["Ada", "Ben", "Cy"])]
    for student, right in zip(students, (0, 9, 9), strict=True):
        sit(student, number, right)
    view = teacher.ask("quiz_answers", number=number, place=0, reveal=True)
    assert [(len(each["seats"]), each["is_right"]) for each in view["groups"]] == [
        (2, True),
        (1, False),
    ]
    assert len(view["own"]) == 3 and teacher.refusal(
        "quiz_answers", number=number, place=5, reveal=True
    )


def test_what_cannot_be_given(teacher):
    bank = QuizPlan("Dice", ["one-total"])
    assert teacher.ask("give_quiz", link=f"http://x/quiz/#{code_of(bank)}")["is_new"]
    students_copy = base64.b64encode(own_quiz().for_students().to_toml().encode()).decode()
    for fields, words in [
        ({"link": code_of(own_quiz())}, "answer key"),
        ({"name": "q.toml", "content": students_copy}, "answer key"),
        ({"link": code_of(Homework("Dice", ["counting"], 5), "core")}, "homework"),
        ({"link": "hello"}, "no quiz"),
        ({"name": "q.toml", "content": "AAEC"}, "q.toml"),
    ]:
        with pytest.raises(RefusedError, match=words):
            teacher.ask("give_quiz", **fields)
    assert len(teacher.ask("list_quizzes")) == 1


def test_an_export_has_hand_ins_that_mark_as_any_other_and_deleting_leaves_none(server, teacher):
    ada, number = teacher.join("Ada"), opened(teacher)
    sit(ada, number, right=3)
    archive = zipfile.ZipFile(io.BytesIO(base64.b64decode(teacher.ask("export_class")["content"])))
    key, hand_in = (archive.read(name) for name in archive.namelist() if "quizzes/" in name)
    work = Work(str(number))
    work.open(ada.id, read_file(hand_in, "Ada's"))
    marked = mark_work(QuizPlan.from_file(key, "The key"), work)
    assert [mark.score for mark in marked.marks] == [1, 1, 1, 0, None] and not marked.notes
    teacher.ask("delete_quiz", number=number)
    assert not ada.ask("my_quizzes") and not server.run(
        server.school.db.rows("SELECT * FROM attempts")
    )
