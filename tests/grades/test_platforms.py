import copy
import csv
import io
import zipfile

import openpyxl
import pytest

from monolab.classwork.work.files import file_text
from monolab.cli import main
from tests.grades.importers import into_canvas, into_moodle
from tests.grades.students import did
from tests.grades.teacher import COINS, DICE, Teacher, lesson_called, work

CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section,Dice (5),Final Score
    Points Possible,,,,,10,(read only)
"Osei, Nia",13,00503,007,P3,9,90
"Hale, Sam",14,00504,+sh,P4,8,80
=Cy,15,,cy,P3,7,70
"""
MOODLE = """First name,Last name,ID number,Institution,Department,Email address,Quiz: Dice (Real)
Nia,Osei,00503,,,n@x.example,9
Sam,Hale,,,,s@x.example,8
Cy,Young,00505,,,c@x.example,7
"""


def rows_of(content):
    return [*csv.reader(io.StringIO(content.decode("utf-8-sig")))]


@pytest.fixture
def course():
    return {5: {"title": "Dice", "points": 10, "marks": {13: "9", 14: "8", 15: "7"}}}


@pytest.mark.parametrize("title", ["Dice", "Dice (5)", "The Final Score", "=1+1"])
def test_canvas_gets_a_new_column_and_keeps_the_teachers_own(course, title):
    lesson, before = lesson_called(title), copy.deepcopy(course)
    teacher = Teacher(CANVAS, lessons=[lesson])
    teacher.add(work("Nia Osei", lesson=lesson), work("Sam Hale", "", lesson=lesson))
    into_canvas(content := teacher.download(), course)
    assert course[5] == before[5]
    assert (course[6]["points"], course[6]["marks"]) == (2, {13: "2", 14: "0", 15: ""})
    assert [row[1:5] for row in rows_of(content)] == [row[1:5] for row in rows_of(CANVAS.encode())]
    assert not any(cell.startswith("=") for row in rows_of(content) for cell in row)


@pytest.mark.parametrize(
    "text",
    [
        "LastName,FirstName,ID,SIS Login ID,Section\nOsei,Nia,13,no,P3",
        "Student,ID,SIS User ID,SIS Login ID,Integration ID,Root Account,Section,Notes\n"
        "Nia Osei,13,1,no,i,r,P3,x",
        "Section;ID;Student;SIS User ID\nP3;13;Osei, Nia;1",
    ],
)
def test_canvas_takes_each_form_of_its_columns(course, text):
    teacher = Teacher(text)
    teacher.add(work("Nia Osei"))
    into_canvas(teacher.download(), course)
    assert course[6]["marks"] == {13: "2"}


def test_a_second_import_updates_our_column_and_keeps_what_was_typed_into_it(course):
    teacher = Teacher(CANVAS)
    teacher.add(work("Nia Osei", "a"))
    into_canvas(teacher.download(), course)
    later = CANVAS.replace("Dice (5)", "Dice (monolab) (6)")
    teacher.ask("lists", {"later.csv": later})
    teacher.add(work("Sam Hale"))
    teacher.mark(0, is_excused=True)
    into_canvas(teacher.download(), course)
    assert [*course] == [5, 6] and course[6]["marks"] == {13: "EX", 14: "2", 15: "7"}


def test_a_score_that_waits_for_marking_is_not_imported(course):
    teacher = Teacher(CANVAS)
    teacher.add(work("Nia Osei", why="So."), work("Sam Hale", why="Thus."))
    teacher.mark(0, "why", level=1)
    assert "1 score" in " ".join(teacher.ask("download", kind="marks")["news"])
    into_canvas(teacher.download(), course)
    assert (course[6]["points"], course[6]["marks"]) == (4, {13: "3", 14: "", 15: ""})


def test_moodle():
    teacher = Teacher(MOODLE)
    teacher.add(work("Nia Osei"), work("Sam Hale", "a"), work("Stranger"))
    header, *rows = rows_of(content := teacher.download())
    assert header[-1] == "Dice (monolab, out of 2)" and "Quiz: Dice (Real)" not in header
    users = {f"{user}@x.example": user for user in "nsc"}
    items = into_moodle(content, users, "Email address", header[-1:])
    assert items == {header[-1]: {"n": 2, "s": 1}} and "00503" in rows[1]
    with pytest.raises(LookupError, match="No user"):  # And not Sam's mark for Nia.
        into_moodle(content, {"00503": "n", "00505": "c"}, "ID number", header[-1:])


def test_other_lists_get_name_id_class_and_scores_in_their_own_order():
    teacher = Teacher("Name,Student ID,Class\nZed,007,8B\nAl,12,8B")
    teacher.add(work("Al"), work("Zed", "a"), work("Zed", lesson=COINS))
    header, zed, al = rows_of(teacher.download())
    assert header[:3] == ["Student", "ID", "Class"] and header[5:8] == [
        "Score",
        "Out of",
        "Missing",
    ]
    assert (zed[:3], zed[5:8], al[1], al[5:8]) == (["Zed", " 007", "8B"], [*"340"], "12", [*"241"])
    book = openpyxl.load_workbook(io.BytesIO(teacher.download("xlsx")))
    assert book["Marks"]["B2"].value == "007" and len(book.sheetnames) == 7
    assert "Dice, Exercise 1 tries" in rows_of(teacher.download("questions"))[0]


def test_each_course_gets_a_file_of_its_own(tmp_path):
    lists = {"8B": CANVAS, "8C": MOODLE.replace("Nia", "Di").replace("Sam", "Ed")}
    command = ["grades", str(tmp_path / "work"), "-o", str(tmp_path / "marks.csv")]
    (tmp_path / "work").mkdir()
    for name, text in lists.items():
        (tmp_path / f"{name}.csv").write_text(text)
        command += ["--roster", str(tmp_path / f"{name}.csv")]
    for name in "Nia Osei", "Di Osei":
        (tmp_path / "work" / f"{name}.json").write_text(file_text(did(1, name, ("hint", "a", "1"))))
    assert not main([*command, "-o", str(tmp_path / "unit.json")])
    first = [(tmp_path / f"marks-{name}.csv").read_bytes() for name in lists]
    assert [rows_of(content)[0][0] for content in first] == ["Student", "First name"]
    assert not main(["grades", "--open", str(tmp_path / "unit.json"), "-o", f"{tmp_path}/b.csv"])
    assert [(tmp_path / f"b-{name}.csv").read_bytes() for name in lists] == first

    teacher = Teacher(*lists.values())
    teacher.add(work("Nia Osei", lesson=DICE))
    assert len(zipfile.ZipFile(io.BytesIO(teacher.download(group=""))).namelist()) == 2
