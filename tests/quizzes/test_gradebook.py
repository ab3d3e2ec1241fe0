import csv
import io
import json
import zipfile
from fractions import Fraction
from pathlib import Path

import openpyxl
import pytest

from monolab.classwork.grades.roster import roster_from
from monolab.classwork.quizzes.attempts import attempt_in
from monolab.classwork.work.record import Record, Work
from monolab.cli import main
from monolab.course import Lesson, Quiz, Typed, Written, gradebook, open_gradebook, open_lesson
from monolab.errors import BadFileError, TooLargeError
from tests.quizzes.sitting import sit, words

SAMPLES = Path(__file__).parents[1] / "samples"
QUIZ = Quiz.load(SAMPLES / "quiz-v1.toml")
ROSTER = ["Ada Lovelace", "Blaise Pascal", "Carl Gauss", "Zoë O'Neil"]
LESSON = Lesson(
    "Mine",
    [
        Typed(key="a", question="A?", answer=Fraction(5, 36), mistakes=[("1/11", "Not equal.")]),
        Typed(key="b", question="B?", answer=3),
        Written(key="why", question="Why?"),
    ],
)


def handed_in(name, right=3):
    return sit(QUIZ, name, right).record


def zipped(files):
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text.to_json() if isinstance(text, Record) else text)
    return content.getvalue()


@pytest.fixture
def book_of(tmp_path):
    def book(files, *arguments, **options):
        (tmp_path / "class.zip").write_bytes(zipped(files))
        return gradebook(tmp_path / "class.zip", *arguments, **options)

    return book


def scores(book):
    return {student.name: student.score for student in book.students}


def test_a_quiz_with_a_roster(book_of):
    ada = handed_in("lovelace, ada")
    files = {
        "a.json": ada,
        "a (1).json": ada,
        "b.json": handed_in("Blaise", 1),
        "z.json": handed_in("zoe oneil", 0),
        "guest.json": handed_in("Emmy Noether", 2),
        "cut.json": ada.to_json()[:200],
        "lesson.json": Record(1, name="Carl Gauss"),
        "mine.ipynb": "{}",
        "__MACOSX/._a.json": "",
    }
    book = book_of(files, ROSTER)
    assert list(scores(book).items()) == [
        *zip([*ROSTER, "Emmy Noether"], [3, 1, None, 0, 2], strict=True)
    ]
    assert book.missing == ["Carl Gauss"] and "Not matched" in book.students[-1].note
    assert len(book.duplicates) == 1 and "a (1).json" in book.duplicates[0]
    assert [line.split()[0] for line in book.unreadable] == [
        "cut.json",
        "mine.ipynb",
        "lesson.json",
    ]
    hint = QUIZ.questions_for("Blaise")[2].mistakes[0][1]
    assert ("Q3", 3, hint) in [
        (w.question, w.students, w.misconception) for w in book.wrong_answers
    ]


@pytest.mark.parametrize(
    "path",
    [
        "Ada Lovelace_1234_assignsubmission_file_/monolab-Mine.json",
        "lovelaceada_LATE_12345_678_monolab-Mine-1.json",
        "Submitted files/Lovelace, Ada/Dice/Version 1/monolab-Mine.json",
        "monolab-Mine - Ada Lovelace.json",
        "Dice_adalovelace_attempt_2026-03-01-09-10-22_monolab-Mine.json",
    ],
)
def test_a_record_with_no_name_is_known_by_its_path(book_of, path):
    book = book_of({path: Record(LESSON.number)}, ROSTER, assignment=LESSON)
    assert book.missing == ROSTER[1:] and len(book.students) == 4


def test_marks_are_worked_out_again_from_what_was_typed(book_of):
    answers = {
        "Ada": {
            "a": Work(["1/11", "5/36"], True, 2),
            "b": Work(["3"], True),
            "why": Work(text="So."),
        },
        "Ben": {"a": Work(["0.0909"], solved=True), "b": Work(["3"], True, solution_seen=True)},
    }
    files = {f"{n}.json": Record(LESSON.number, answers=a, name=n) for n, a in answers.items()}
    book = book_of(files, assignment=LESSON)
    ada, ben = csv.DictReader(book.to_csv().splitlines())
    assert [ada[f"Exercise 1 {part}"] for part in ("score", "tries", "hints")] == ["1", "2", "2"]
    assert (ada["Score"], ada["Out of"], ada["Exercise 3"]) == ("2", "2", "So.")
    assert (ben["Score"], ben["Exercise 2 solution seen"]) == ("0", "yes")
    assert book.wrong_answers == [("Exercise 1", 2, "1/11; 0.0909", "Not equal.")]
    with pytest.raises(BadFileError, match="your notebook"):
        book_of(files)


def test_a_copied_quiz_gains_nothing(book_of):
    ada = handed_in("Ada Lovelace")
    renamed = json.dumps(json.loads(ada.to_json()) | {"name": "Blaise Pascal"})
    book = book_of({"a.json": ada, "b.json": renamed, "Carl Gauss/c.json": ada}, ROSTER)
    assert "other numbers" in book.unreadable[0] and "Blaise Pascal" in book.missing
    assert "under the name of Ada" in book.students[2].note and "one record" in book.duplicates[0]


def test_two_students_with_one_name_keep_their_own_rows(book_of):
    book = book_of({"a.json": handed_in("Sam", 3), "b.json": handed_in("Sam", 1)})
    assert scores(book) == {"Sam (1)": 3, "Sam (2)": 1} and book.duplicates


def test_a_pasted_chat():
    ada, blaise = (attempt_in(handed_in(name, n), "").code for n, name in enumerate(ROSTER[:2], 2))
    chat = (
        f"10:01:02 From iPad to Everyone: {ada} ok\nB. P.\n10:02 AM\n{blaise[:30]}\n{blaise[30:]}\n"
    )
    book = gradebook(chat=f"{chat}Cy: {ada[:-4]}", roster=ROSTER, assignment=QUIZ)
    assert list(scores(book).values()) == [2, 3, None, None] and "Line 6" in book.unreadable[0]
    assert scores(gradebook(chat, assignment=QUIZ)) == {"iPad": 2, "B. P.": 3}

    first = open_lesson(1).exercises[0].key
    code = Record(1, answers={first: Work(["x"], True)}).code
    assert scores(gradebook(chat=f"[9:15] Carl Gauss: {code}")) == {"Carl Gauss": 1}


def test_stored_samples_are_marked():
    assert scores(gradebook(SAMPLES / "quiz-record-v1.json")) == {"Ada Lovelace": 2}
    chat = (SAMPLES / "quiz-code-v1.txt").read_text("utf-8")
    assert scores(gradebook(chat=chat, assignment=SAMPLES / "quiz-v1.toml")) == {"Ada Lovelace": 2}
    (student,) = gradebook(SAMPLES / "record-v1.json").students
    stored = json.loads((SAMPLES / "record-v1.json").read_text("utf-8"))["answers"]
    assert student.score == sum(work["solved"] and not work["solution_seen"] for work in stored) > 0


def test_names_stay_text(book_of):
    names = ["=1+1", "007", "May 4", "<b>Al</b>", "@x"]
    book = book_of({f"{n}.json": handed_in(name) for n, name in enumerate(names)})
    sheet = openpyxl.load_workbook(io.BytesIO(book.to_xlsx()))["Marks"]
    assert {(cell.value, cell.data_type) for cell in sheet["A"][1:]} == {(n, "s") for n in names}
    in_csv = {row["Student"] for row in csv.DictReader(book.to_csv().splitlines())}
    assert in_csv == {"'=1+1", " 007", " May 4", "<b>Al</b>", "'@x"}
    assert "<b>Al" not in book._repr_html_()


def test_a_zip_is_measured_before_it_is_unpacked(book_of, monkeypatch):
    monkeypatch.setattr("monolab.classwork.grades.submissions.MAX_UNPACKED", 3_000_000)
    book = book_of({"a.json": handed_in("Ada"), "film.mp4": " " * 2_000_000})
    assert book.unreadable == ["film.mp4 is too large to be a record."]
    content = zipped({"a.json": " " * 4_000_000})
    monkeypatch.delattr(zipfile.ZipFile, "open")
    widget = open_gradebook()
    widget.upload.receive("class.zip", content)
    assert isinstance(widget.error, TooLargeError)


@pytest.mark.parametrize(
    "text",
    [
        "Ada Lovelace\nCarl Gauss",
        "Lovelace, Ada\nGauss, Carl",
        "Class 8B\n\nSurname;First name;Email\nLovelace;Ada;a@school\nGauss;Carl;c@school",
        'Student,ID,Section\n    Points Possible,,\n"Lovelace, Ada",1,8B\n"Gauss, Carl",2,8B',
        "1\tAda Lovelace\ta@school\n2\tCarl Gauss\tc@school",
    ],
)
def test_rosters_as_schools_export_them(text):
    roster = roster_from(text.encode(), "class.csv")
    assert [roster.named(name) for name in ("ada lovelace", "Carl G")] == roster.names


@pytest.mark.parametrize(
    "text",
    [
        "Nachname;Vorname\nLovelace;Ada",
        "Name;Vorname\nLovelace;Ada",
        "Nom;Prénom;Classe\nLovelace;Ada;4B",
        "Nombre,Apellidos\nAda,Lovelace",
        "Legal Surname,Preferred Forename,Gender\nLovelace,Ada,F",
        "Name,First name\nAda Lovelace,Ada",
        "Name of student,Form\nAda Lovelace,8B",
        "Class 8B\n1. Ada Lovelace\nTotal: 1",
        "Ada Lovelace,8B,F",
        "Ada Lovelace <ada@school>",
    ],
)
def test_a_roster_gives_the_name_and_nothing_around_it(text):
    assert roster_from(text.encode(), "class.csv").names == ["Ada Lovelace"]


def test_a_student_whose_file_is_damaged_is_not_simply_missing(book_of):
    files = {"a.json": handed_in("Ada Lovelace"), "gausscarl_12_34_record.json": "{"}
    notes = {student.name: student.note for student in book_of(files, ROSTER).students}
    assert notes["Carl Gauss"] == "Handed in a file that could not be marked."
    assert notes[ROSTER[1]] == "Missing."


def test_the_widget_asks_for_what_it_lacks():
    widget = open_gradebook()
    widget.chat.value = f"Ada: {attempt_in(handed_in('Ada'), '').code}"
    assert "Add the quiz file" in words(widget) and widget.book is None
    widget.quiz.receive("quiz.toml", QUIZ.to_toml().encode())
    for name in "Ben", "Cy":
        widget.upload.receive("record.json", handed_in(name, 1).to_json().encode())
    widget.roster.receive("class.txt", b"Ada\nBen\nCy\nDee")
    assert scores(widget.book) == {"Ada": 3, "Ben": 1, "Cy": 1, "Dee": None}
    widget.upload.receive("lesson.json", Record(2, name="Dee").to_json().encode())
    widget.which.label = "lesson 2"
    assert widget.book.missing == ["Ada", "Ben", "Cy"]


def test_the_command(tmp_path, capsys):
    for name in ROSTER[:2]:
        (tmp_path / f"{name}.json").write_text(handed_in(name).to_json())
    (tmp_path / ".list.txt").write_text("\n".join(ROSTER), "utf-8")
    output = tmp_path / "marks.csv"
    assert not main(
        ["grades", str(tmp_path), "--roster", f"{tmp_path}/.list.txt", "-o", str(output)]
    )
    assert "Missing\n  Carl Gauss" in capsys.readouterr().out
    assert len(output.read_text("utf-8-sig").splitlines()) == 5
    assert main(["grades", str(tmp_path), "-o", "marks.pdf"]) == 2
