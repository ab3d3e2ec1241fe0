import random
from pathlib import Path

import pytest

from monolab.classwork.work.codes import code_for
from monolab.cli import main
from monolab.course import gradebook
from tests.grades.teacher import COINS, DICE, Teacher, work

ROSTERS, RECORDS, CASES = (Path(__file__).parent / n for n in ("rosters", "records", "cases"))
CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section
"Tran, Minh",11,00501,mt1,P3
"Tran, Minh",12,00502,mt2@school.example,P4
"Osei, Nia",13,00503,sam,P3
"Hale, Sam",14,00504,n_hale,P3
"""


@pytest.mark.parametrize(
    ("folder", "scores"),
    [
        ("two-students-one-name", [None, 2]),
        ("same-words-other-order", [2, None]),
        ("spanish-moodle", [2, None]),
        ("blank-preferred-name", [None, 2, None]),
        ("google-classroom", [2]),
        ("foreign-header", [2]),
        ("blackboard", [2]),
        ("german-moodle", [2]),
        ("powerschool", [2]),
    ],
)
def test_platforms_lists_and_files(folder, scores):
    files = ROSTERS / folder
    book = gradebook(files / "records.zip", files / "roster.csv", assignment=CASES / "dice.ipynb")
    assert [student.score for student in book.students] == scores
    assert not (book.unreadable or book.doubts) and len(book.missing) == scores.count(None)


def placed(teacher):
    """The place on the list of the student with marks, or None."""
    rows = teacher.book.students
    return next((n for n, row in enumerate(rows) if row.is_listed and row.score), None)


@pytest.mark.parametrize(
    ("typed", "path", "place"),
    [
        ("Minh Tran 502", "a.json", 1),
        ("Minh (00501)", "a.json", 0),
        ("MT2@school.example", "a.json", 1),
        ("mt1", "a.json", 0),
        ("osei,  nia", "a.json", 2),
        ("Minh Tran", "unit/tranminh_LATE_12_99_a.json", 1),
        ("Nia Osei", "halesam_14_99_a.json", 3),
        ("", "Dice_n_hale_attempt_2026-03-01-09-10-22_a.json", 3),
        ("", "Nia Osei_14_assignsubmission_file_/a.json", 2),
        ("", "Submitted files/Osei, Nia/Dice/Version 1/a.json", 2),
        ("", "monolab-Dice - Nia Osei.json", 2),
        ("Minh Tran", "00502/a.json", 1),
        ("Nia Osei", "14.json", 2),
        ("Nia Osei", "Hall of fame/Halle/a.json", 2),
        ("Nia Osei", "Trans/a.json", 2),
        ("Nia Osei", "Sam H/a.json", None),
        ("Minh Tran", "a.json", None),
        ("Sam", "a.json", None),
        ("Nia", "a.json", None),
        ("Osei Nia", "a.json", None),
        ("Nia Oséi", "a.json", None),
        ("Nia Osei 14", "a.json", None),
        ("Nia Osei", "oseinia_77_99_a.json", None),
        ("Nia Osei", "Sam Hale/a.json", None),
        ("", "11.json", None),
    ],
)
def test_only_what_is_sure_is_matched(typed, path, place):
    teacher = Teacher(CANVAS)
    teacher.ask("add", {path: work(typed)})
    assert placed(teacher) == place and len(teacher.doubts()) == (place is None)


def test_accents_tell_names_apart():
    teacher = Teacher("Name\nLê Thị Hà\nLê Thị Hạ")
    teacher.add(work("Lê Thị Hạ"), work("Le Thi Ha", "a"))
    assert teacher.scores() == [None, 2, 1]
    assert teacher.doubts() == [("Le Thi Ha", ["Lê Thị Hà", "Lê Thị Hạ"])]


def test_a_confirmed_suggestion_is_remembered():
    teacher, first = Teacher(CANVAS), work("Nia O")
    teacher.add(first)
    assert teacher.doubts() == [("Nia O", ["Osei, Nia (00503, P3)"])]
    assert teacher.book.students[2].results[DICE.number].status == "in doubt"
    teacher.confirm()
    teacher.reload()
    teacher.add(work("nia o", lesson=COINS))
    assert teacher.scores() == [None, None, 4, None] and not teacher.doubts()


def test_a_nickname_is_offered_those_with_no_work_first_and_is_remembered():
    names = [f"{first} Hale" for first in ("Ann", "Cy", "Di", "Ed", "Flo", "Robert")]
    teacher = Teacher("\n".join(names))
    teacher.add(*map(work, [*names[:5], "Bobby Hale"]))
    assert teacher.doubts() == [("Bobby Hale", ["Robert Hale", *names[:3]])]
    teacher.confirm()
    teacher.add(work("bobby hale", lesson=COINS))
    assert teacher.scores() == [2, 2, 2, 2, 2, 4] and not teacher.doubts()


@pytest.mark.parametrize("name", ["Minh", "Minh 8B", "Minh T"])
def test_a_name_that_two_could_type_is_asked_about_each_time(name):
    teacher = Teacher(CANVAS)
    teacher.add(work(name))
    teacher.confirm()
    teacher.add(work(name, lesson=COINS))
    assert len(teacher.doubts()) == 1


def test_work_in_doubt_is_not_set_for_every_class_that_it_may_come_from():
    teacher = Teacher(CANVAS)
    teacher.add(work("mt1"), work("00502"), work("Minh Tran", lesson=COINS))
    assert [row.out_of for row in teacher.book.students[:4]] == [2] * 4


def test_giving_work_says_so_and_can_be_undone():
    teacher, own = Teacher(CANVAS), work("Minh Tran")
    teacher.add(own)
    pieces, keys = [[own[0].student, DICE.number]], [row.key for row in teacher.book.students]
    replies = [teacher.ask("give", gifts=[{"pieces": pieces, "student": k}]) for k in keys[:2]]
    assert "Tran, Minh (00502, P4)" in replies[1]["news"][0] and placed(teacher) == 1
    for reply, place in zip(reversed(replies), [0, None], strict=True):
        teacher.ask(**reply["undo"])
        assert placed(teacher) == place
    assert len(teacher.doubts()) == 1


def test_a_choice_between_namesakes_holds_for_that_log_alone():
    teacher, first = Teacher(CANVAS), work("Minh Tran")
    teacher.add(first)
    teacher.confirm(1)
    teacher.add(work("", lesson=COINS, to=first), work("Minh Tran", "a", lesson=COINS))
    assert teacher.scores() == [None, 4, None, None, 1] and len(teacher.doubts()) == 1


def test_two_logs_under_one_name_are_joined_and_parted_by_the_teacher():
    for lists in (), ("Name\nBen O'Neil",):
        teacher = Teacher(*lists, lessons=[CASES / "coins.ipynb"])
        teacher.ask(
            "add", {n: (RECORDS / n).read_bytes() for n in ("ben-school.json", "ben-home.json")}
        )
        (doubt,) = teacher.see("check")["doubts"]
        assert teacher.scores()[-2:] == [1, 1] and not doubt["isLikely"]
        teacher.confirm()
        assert teacher.scores() == [2] and not teacher.doubts()
        (result,) = teacher.see("student", student=teacher.book.students[0].key)["assignments"]
        teacher.ask("give", gifts=[{"pieces": result["pieces"]}])
        assert teacher.scores()[-2:] == [1, 1] and not teacher.doubts()


def test_two_suggestions_of_one_student_are_not_confirmed_together():
    teacher = Teacher(CANVAS)
    teacher.add(
        work("Nia"),
        work("N Osei"),
        work("Sam Hail"),
        work("Sam Hal"),
        work("Bob Hale", lesson=COINS),
    )
    assert not any(doubt["isLikely"] for doubt in teacher.see("check")["doubts"])


def test_work_on_no_list_is_asked_about_again_when_its_list_comes():
    teacher = Teacher(CANVAS)
    teacher.add(work("Cy Young"))
    teacher.confirm(None)
    assert not teacher.doubts()
    teacher.ask("lists", {"8C.csv": "Cy Young\nDi Old"})
    assert teacher.doubts() == [("Cy Young", ["Cy Young (8C)"])]


@pytest.mark.parametrize(
    ("chat", "scores"),
    [
        ("Nia Osei\n{0}\nSam Hale\n{1}", [2, 1]),
        ("{0}\nNia Osei\n\n{1}\nSam Hale", [2, 1]),
        ("Nia Osei 10:02\n{0}\nSam Hale 10:03\n{1}\nthanks", [2, 1]),
        ("Our codes\n{0}\nNia Osei\n{1}\nSam Hale", [None, None]),
    ],
)
def test_names_above_or_below_their_codes(chat, scores):
    teacher = Teacher("Nia Osei\nSam Hale")
    teacher.ask("paste", text=chat.format(code_for(work("")), code_for(work("", "a"))))
    assert teacher.scores()[:2] == scores and len(teacher.doubts()) == scores.count(None)


@pytest.mark.parametrize("seed", range(8))
def test_no_work_goes_to_another_student_in_an_untidy_class(seed):
    chance = random.Random(seed)
    words = ["Sam", "Lee", "Thomas", "James", "Hà", "Hạ", "Ha"]
    names = [" ".join(chance.sample(words, 2)) for _ in range(25)]
    rows = (f"{name},{n + 1},P{n % 3}" for n, name in enumerate(names))
    teacher, files, truth = Teacher("\n".join(["Student,ID,Section", *rows])), {}, {}
    for n, name in enumerate(names):
        for lesson in DICE, COINS:
            typed = chance.choice([name, name.upper(), name.split()[0], f"{name} {n + 1}", ""])
            path = chance.choice([f"{len(files)}.json", f"x_{n + 1}_{len(files)}_a.json"])
            files[path] = work(typed, lesson=lesson)
            truth[files[path][0].student] = n
    teacher.ask("add", files)
    found = [
        (truth[piece.author], n if row.is_listed else None)
        for n, row in enumerate(teacher.book.students)
        for result in row.results.values()
        for piece in result.pieces
    ]
    assert len(found) == 50 and all(given in (owner, None) for owner, given in found)
    doubted = sum(len(doubt.pieces) for doubt in teacher.book.matching.doubts)
    assert doubted == sum(given is None for _, given in found) < 25


def test_the_command_asks_about_a_list_and_takes_the_answer(tmp_path, capsys):
    (roster := tmp_path / "8B.csv").write_text("Sukunimi;Etunimi\nOsei;Nia")
    records, notebook = ROSTERS / "powerschool" / "records.zip", CASES / "dice.ipynb"
    command = ["grades", str(records), "--roster", str(roster), "--for", str(notebook)]
    assert main(command) == 2 and "last=Sukunimi,first=Etunimi" in capsys.readouterr().err
    assert not main([*command, "--columns", "last=Sukunimi, first=Etunimi"])
    assert "Missing" not in capsys.readouterr().out
    assert main([*command, "--columns", "last=A,first=B", "-o", str(roster)]) == 2
