import io
import pickle
from pathlib import Path

import openpyxl
import pytest

from monolab.classwork.grades.class_lists.model import ClassList
from monolab.classwork.grades.class_lists.reading import Layout, ListQuestion, read_class_list
from monolab.errors import BadFileError, BadValueError, TooLargeError

ROSTERS = Path(__file__).parent / "rosters"


def read(text, *arguments, **options):
    content = text.encode() if isinstance(text, str) else text
    return read_class_list(content, "class.csv", *arguments, **options)


def names(found):
    return [student.name for student in found.students]


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
        for cell in sheet["B"]:
            cell.number_format = "00000"
    book.save(content := io.BytesIO())
    return content.getvalue()


@pytest.mark.parametrize(
    ("folder", "platform", "students"),
    [
        ("two-students-one-name", "Canvas", [("Tran, Minh", "11"), ("Tran, Minh", "12")]),
        ("spanish-moodle", "Moodle", [("Lucía Prado Gil", "1"), ("Lucía Vega Soto", "2")]),
        ("german-moodle", "Moodle", [("Jana Vogel", "Teilnehmer/in7")]),
        ("google-classroom", "Google Classroom", [("Nia Osei", "n@x.example")]),
        ("blackboard", "Blackboard", [("Nia Osei", "no12")]),
        ("powerschool", "PowerSchool", [("Osei, Nia", "1")]),
        ("blank-preferred-name", "", [("Bobby Hale", ""), ("Nia Osei", ""), ("Efua Osei", "")]),
        ("foreign-header", "", [("Вера Орлова", "")]),
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_platforms_exports(folder, platform, students, encoding):
    found = read((ROSTERS / folder / "roster.csv").read_text("utf-8").encode(encoding))
    assert [(student.name, student.identifier) for student in found.students] == students
    assert found.platform == platform
    assert ClassList.from_json(found.to_json()).students == found.students


def test_a_years_canvas_export_keeps_only_who_the_students_are():
    marks = "".join(f",Test {n} ({n})" for n in range(300))
    found = read(
        f"Student,ID,SIS User ID,SIS Login ID,Section,Notes{marks}\n,,,,,,Manual Posting\n"
        '    Points Possible,,,,,,10\n"Osei, Nia",7,00123,no12,P3,Shy,9\n"Student, Test",9,,f0,P3'
    )
    assert found.rows == [["Osei, Nia", "7", "00123", "no12", "P3"]]
    (nia,) = found.students
    assert (nia.id, nia.platform_id, nia.username, nia.section) == ("00123", "7", "no12", "P3")
    assert "Not students: “Points Possible” and “Student, Test”" in found.account


def test_teams_gives_a_row_for_each_assignment():
    header = "Full Name,First Name,Last Name,Email Address,Assignments,Feedback,Points"
    rows = [f"Nia Osei,Nia,Osei,{who}@x.example,{what},,3" for who in "ab" for what in "AB"]
    found = read("\n".join(["Assignment data for 8B", header, *rows]))
    assert found.platform == "Teams" and names(found) == ["Nia Osei"] * 2


@pytest.mark.parametrize(
    "text",
    [
        "Ada Lovelace",
        "Nachname;Vorname\nLovelace;Ada",
        "Name;Vorname\nLovelace;Ada",
        "Nom;Prénom;Classe\nLovelace;Ada;4B",
        "Nombre,Apellidos\nAda,Lovelace",
        "Last name, First name\nLovelace, Ada",
        "Legal Surname,Preferred Forename,Gender\nLovelace,Ada,F",
        "Name,First name\nAda Lovelace,Ada",
        "Name of student,Form\nAda Lovelace,8B",
        "Class 8B\n\nSurname;First name;Email\nLovelace;Ada;a@school",
        "Nachname,Vorname,E-Mail\nDatum,,\nPunkte,,\nLovelace,Ada,a@school",
        "Class 8B\n1. Ada Lovelace\nTotal: 1",
        "Ada Lovelace,8B,F",
        "Ada Lovelace <ada@school>",
        "1\tAda Lovelace\ta@school",
    ],
)
def test_a_list_gives_the_name_and_nothing_around_it(text):
    assert names(read(text)) == ["Ada Lovelace"]


def test_typed_lines():
    assert names(read("Lovelace, Ada\nGauss, Carl")) == ["Lovelace, Ada", "Gauss, Carl"]
    assert names(read("Name\nLovelace, Ada\nCarl Gauss")) == ["Lovelace, Ada", "Carl Gauss"]
    assert names(read("Ada\nBen\nBen")) == ["Ada", "Ben", "Ben"]
    assert read("Ada Lovelace <ada@school>\nBen Okri").students[0].email == "ada@school"


@pytest.mark.parametrize(
    ("text", "columns"),
    [
        ("Sukunimi;Etunimi\nVirtanen;Aino", {"last": "sukunimi", "first": "Etunimi"}),
        ("Virtanen,Aino", {"last": "A", "first": "b"}),
        ("Oppilas\nAino Virtanen", {"name": "Oppilas"}),
        ("Oppilas,Numero\nAino Virtanen,00123", {"name": "Oppilas", "id": "Numero"}),
        ("Surname,Etunimi\nVirtanen,Aino", {"last": "A", "first": "B"}),
    ],
)
def test_headings_that_are_not_known_are_asked_about(text, columns):
    with pytest.raises(ListQuestion, match="--columns") as asked:
        read(text)
    assert pickle.loads(pickle.dumps(asked.value)).data["rows"][0][0] == 1
    assert names(read(text, layout=columns)) == ["Aino Virtanen"]


def test_a_wrong_answer_to_the_question_is_refused():
    with pytest.raises(BadFileError, match="Did you mean"):
        read("Oppilas\nAino Virtanen", layout={"name": "Opilas"})
    with pytest.raises(BadValueError, match="names"):
        read("Oppilas\nAino Virtanen", layout=Layout(1, {"id": 0}))
    with pytest.raises(BadValueError, match="not a workbook"):
        read("Ada", "8B")


def test_workbooks():
    assert len(read((ROSTERS / "names-only.xlsx").read_bytes()).students) == 4
    content = workbook(A=[["Name"], ["Ada"]], B=[["Name", "ID"], ["Ben", 123]])
    with pytest.raises(ListQuestion, match="--sheet") as asked:
        read(content)
    assert asked.value.data["sheets"] == ["A", "B"]
    found = read(content, "b")
    assert (found.name, found.students[0].id) == ("B", "00123")


def test_a_key_lasts_from_one_export_to_the_next_and_is_never_shared():
    before, after = (read(f"Student,ID,Section\n{new}Ada,1,P3") for new in ("", "Abe,2,P3\n"))
    assert after.is_update_of(before) and after.students[1].key == before.students[0].key
    one, other = (read(f"Name,ID\nAda,1\n{name},2") for name in ("Ben", "Cy"))
    assert not other.is_update_of(one) and one.students[0].key != other.students[0].key


def test_empty_and_huge_lists():
    for text in "", "Name,ID\n":
        with pytest.raises(BadFileError, match="no names"):
            read(text)
    with pytest.raises(TooLargeError):
        read("Name\n" + "Ada\n" * 5001)
