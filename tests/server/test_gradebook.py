"""The unit's gradebook on the class server."""

import base64
import io
import zipfile

from tests.server.clients import PASSPHRASE
from tests.server.quizzing import give, own_quiz, right_answers

CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section,Old test (12)
    Points Possible,,,,,10
"Byron, Ada",11,0071,ada,8B,9
"Okri, Ben",12,0072,ben,8B,7
"""


def ask(teacher, do, files=(), **fields):
    packed = [[name, base64.b64encode(text.encode()).decode()] for name, text in files]
    return teacher.ask("use_gradebook", request={"do": do, **fields}, files=packed)


def marks(teacher):
    """Each student's key and scores, by their name."""
    rows = ask(teacher, "show")["view"]["screen"]["rows"]
    return {row["name"]: (row["key"], [cell["text"] for cell in row["cells"]]) for row in rows}


def said_to(student, assignment):
    entries = student.work(str(assignment))
    return {entry["key"]: entry["value"] for entry in entries if entry["kind"] == "feedback"}


def did_lesson_1(student, eight="5/36"):
    tries = {"nine": "4", "eight": eight}
    student.add(*(student.entry("1", "right", key, typed) for key, typed in tries.items()))


def test_it_is_filled_and_its_marks_and_comments_are_kept(server, teacher):
    ada, ben = teacher.join("Ada"), teacher.join("Ben")
    did_lesson_1(ada), did_lesson_1(ben, eight="1/11")
    did_lesson_1(server.new_class("9C", ["Eve"]).join("Eve"))
    teacher.ask("open_quiz", number=(number := give(teacher, own_quiz())))
    ada.ask("start_quiz", number=number)
    ada.ask("hand_in_quiz", number=number, serial=1, answers=right_answers(ada, number))
    found = marks(teacher)
    assert [*found] == ["Ada", "Ben", "Cy", "Dee"]
    assert (found["Ada"][1], found["Ben"][1][0]) == (["2", "4"], "1")

    def mark(name, number, question, **given):
        fields = {"number": number, "student": found[name][0], "question": question}
        return ask(teacher, "mark", **fields, mark=given or None)

    (written,) = (
        each for each in ask(teacher, "show")["view"]["written"] if each["number"] == number
    )
    mark("Ben", 1, "eight", points=0.5, comments=["Nearly."])
    mark("Ben", 1, "", comments=["Keep going."])
    mark("Ada", number, written["question"], points=2, comments=["Well put."])
    server.restart()
    for tab in (teacher, ada, ben):
        tab.reconnect()
    teacher.ask("rename_student", student=ben.id, name="Benjamin")
    found = marks(teacher)
    assert (found["Ada"][1][1].rstrip("*? "), found["Benjamin"][1][0]) == ("6", "1.5")
    assert said_to(ben, 1) == {"eight": "Nearly.", "": "Keep going."}
    assert not said_to(ada, number) and not said_to(ada, 1)
    teacher.ask("release_quiz", number=number)
    assert said_to(ada, number) == {"handed in/5": "Well put."}
    mark("Benjamin", 1, "eight")
    assert said_to(ben, 1) == {"eight": "", "": "Keep going."}

    archive = zipfile.ZipFile(io.BytesIO(base64.b64decode(teacher.ask("export_class")["content"])))
    assert b"Keep going." in archive.read("gradebook.json")
    teacher.ask("remove_student", student=ben.id)
    kept = server.run(server.school.db.rows("SELECT entry FROM gradebook_entries"))
    assert "Well put." in str(kept) and "Keep going." not in str(kept)


def test_with_a_platforms_list_the_marks_go_back_to_it(server):
    teacher = server.new_class(names=["Ada Byron", "Ben Okri"])
    did_lesson_1(ada := teacher.join("Ada Byron"))
    key = marks(teacher)["Ada Byron"][0]
    ask(
        teacher,
        "mark",
        number=1,
        student=key,
        question="jail",
        mark={"points": 1, "comments": ["Yes."]},
    )
    for text in ("Name\nSomeone Else\n", CANVAS):
        teacher.ask(
            "keep_class_list", name="8B.csv", content=base64.b64encode(text.encode()).decode()
        )
    reply = ask(teacher, "show")
    assert (reply["view"]["platform"], reply["view"]["doubts"], len(marks(teacher))) == (
        "Canvas",
        0,
        2,
    )
    file = base64.b64decode(ask(teacher, "download", kind="marks")["download"]["content"]).decode()
    assert '"Byron, Ada",11,0071,ada,8B,3' in file and said_to(ada, 1) == {"jail": "Yes."}


def test_an_excused_student_stays_so_under_a_new_name_and_a_new_list(server):
    teacher = server.new_class(names=["Ada Byron", "Ben"])
    did_lesson_1(teacher.join("Ada Byron"))
    ask(teacher, "mark", number=1, student=marks(teacher)["Ben"][0], mark={"is_excused": True})
    teacher.ask("rename_student", student=teacher.join("Ben").id, name="Ben Okri")
    assert marks(teacher)["Ben Okri"][1] == ["EX"]
    ask(teacher, "lists", [("8B.csv", CANVAS)])
    assert [scores for _, scores in marks(teacher).values()] == [["2"], ["EX"]]


def test_a_student_who_brings_an_id_keeps_what_was_decided_and_takes_no_others(server, teacher):
    did_lesson_1(teacher.join("Ada"))
    number = give(teacher, own_quiz())
    keys = {name: key for name, (key, _) in marks(teacher).items()}
    ask(teacher, "mark", number=1, student=keys["Ada"], question="jail", mark={"points": 1})
    ask(teacher, "mark", number=1, student=keys["Ben"], mark={"is_excused": True})
    listed = teacher.open(teacher.id)["students"][1]["id"]
    teacher.ask("reopen_quiz", number=number, student=listed, after=0, afresh=True)
    ben, fields = server.guest(), {"code": teacher.code, "name": "Ben", "passphrase": PASSPHRASE}
    assert ben.refusal("join", **fields, known_as=keys["Ada"]) == "malformed"
    ben.enter(ben.ask("join", **fields, known_as="1"))
    assert ben.ask("my_paper", number=number)["stage"] == "begun"
    assert (marks(teacher)["Ada"][1], marks(teacher)["Ben"][1]) == (["3"], ["EX"])
    teacher.ask("remove_student", student="1")
    assert marks(teacher)["Ada"][1] == ["3"]
    assert len(server.run(server.school.db.rows("SELECT * FROM gradebook_entries"))) == 1


def test_a_deleted_quiz_leaves_nothing_in_the_gradebook_or_on_its_next_paper(teacher):
    ada, empty = teacher.join("Ada"), ask(teacher, "show")["view"]
    teacher.ask("open_quiz", number=(first := give(teacher, own_quiz())))
    ada.ask("start_quiz", number=first)
    ada.add(ada.entry(str(first), "draft", "1/3", "37/91", replaces={}))
    teacher.ask("delete_quiz", number=first)
    assert ask(teacher, "show")["view"] == empty
    teacher.ask("open_quiz", number=(second := give(teacher, own_quiz())))
    ada.ask("start_quiz", number=second)
    teacher.ask("close_quiz", number=second)
    assert ada.ask("my_paper", number=second)["answers"] == [""] * 5
