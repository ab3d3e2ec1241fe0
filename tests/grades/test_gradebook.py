import csv
import io
import itertools
import json
import zipfile
from fractions import Fraction
from pathlib import Path

import openpyxl
import pytest

from monolab.classwork.grades.sources import read_uploads
from monolab.classwork.work.codes import code_for
from monolab.classwork.work.files import file_text
from monolab.cli import main
from monolab.course import (
    Choice,
    Lesson,
    Quiz,
    Typed,
    Written,
    gradebook,
    open_lesson,
)
from monolab.errors import BadFileError, TooLargeError
from tests.grades.students import SAMPLES, did, named, sat, zipped

RECORDS = Path(__file__).parent / "records"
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
    return sat(QUIZ, name, right)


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
        "b.json": handed_in("Blaise  Pascal", 1),
        "z.json": handed_in("zoë o’neil", 0),
        "guest.json": handed_in("Emmy Noether", 2),
        "cut.json": file_text(ada)[:200],
        "lesson.json": did(1, "Carl Gauss", ("hint", "nine", "1")),
        "mine.ipynb": "{}",
        "__MACOSX/._a.json": "",
    }
    book = book_of(files, ROSTER, assignment=QUIZ)
    assert list(scores(book).items()) == [
        *zip([*ROSTER, "Emmy Noether"], [3, 1, None, 0, 2], strict=True)
    ]
    assert book.missing == ["Carl Gauss"] and "Not matched" in book.students[-1].note
    assert len(book.duplicates) == 1 and "a (1).json" in book.duplicates[0]
    assert [line.split()[0] for line in book.unreadable] == ["cut.json", "mine.ipynb", "The"]
    assert ("Q3", 3) in [(w.question, w.students) for w in book.wrong_answers if w.misconception]


def test_marks_are_worked_out_again_from_what_was_typed(book_of):
    ada = [("wrong", "a", "1/11"), ("hint", "a", "1"), ("hint", "a", "2"), ("right", "a", "5/36")]
    ada += [("right", "b", "3"), ("draft", "why", "So.")]
    ben = [("right", "a", "0.0909"), ("solution", "b", ""), ("right", "b", "3")]
    files = {"a.json": did(LESSON.number, "Ada", *ada), "b.json": did(LESSON.number, "Ben", *ben)}
    book = book_of(files, assignment=LESSON)
    ada, ben = csv.DictReader(book.to_csv(by_question=True).splitlines())
    assert [ada[f"Exercise 1 {part}"] for part in ("score", "tries", "hints")] == ["1", "2", "2"]
    assert (ada["Score"], ada["Out of"], ada["Exercise 3"]) == ("2", "2", "So.")
    assert (ben["Score"], ben["Exercise 2 solution seen"]) == ("0", "yes")
    assert book.wrong_answers == [("Exercise 1", 2, "1/11; 0.0909", "Not equal.")]
    with pytest.raises(BadFileError, match="your notebook"):
        book_of(files)


def test_a_copied_quiz_gains_nothing(book_of):
    ada = handed_in("Ada Lovelace")
    files = {"0.json": named(ada, "Blaise Pascal"), "a.json": ada, "Carl Gauss/c.json": ada}
    book = book_of(files, ROSTER)
    assert list(scores(book).values()) == [3, None, None, None]
    assert "also came from Blaise Pascal and Carl Gauss" in book.students[0].note
    assert book.students[2].note == "Handed in the work of Ada Lovelace."
    assert "also came from Blaise Pascal" in book_of(files).students[0].note


@pytest.mark.parametrize("copier", ["Aaron Copy", "Zed Copy"])
def test_a_name_changed_in_a_text_editor_never_takes_the_authors_mark(book_of, copier):
    quiz = file_text(handed_in("Mia Author"))
    files = {"a.json": quiz.replace("Mia Author", copier), "b.json": quiz}
    book = book_of(files, [copier, "Mia Author"])
    assert scores(book) == {copier: None, "Mia Author": 3}
    assert book.students[0].note == "Handed in the work of Mia Author."
    assert "another name" not in book.students[1].note

    lesson = file_text(did(LESSON.number, "Mia Author", ("right", "a", "5/36")))
    files = {"a.json": lesson.replace("Mia Author", copier), "b.json": lesson}
    book = book_of(files, assignment=LESSON)
    assert scores(book) == {copier: 1, "Mia Author": 1}
    assert all("also came under another name" in student.note for student in book.students)


def test_an_edited_quiz_is_flagged_and_an_unfinished_one_shows_nothing(book_of):
    edited = file_text(handed_in("Ada", 0)).replace(r"answers\":[\"", r"answers\":[\"1")
    assert "edited" in book_of({"a.json": edited}).students[0].note
    old = (SAMPLES / "quiz-record-v1.json").read_text().replace(":true}", ":false}")
    for unfinished in old, did(QUIZ.number, "Ada", ("title", "", QUIZ.title)):
        book = book_of({"a.json": unfinished}, assignment=QUIZ)
        (student,) = book.students
        assert not (student.marks or book.wrong_answers) and "not handed in" in student.note


def coins(options):
    two = Typed(key="two", question="Two heads?", answer="3/8")
    due = Choice(key="due", question="Next?", answer="even", options=options)
    return Lesson("Three coins", [two, due, Written(key="why", question="Why?")])


def test_copies_of_one_record_are_one_row():
    lesson, school = coins(["tails", "even"]), RECORDS / "ben-school.json"
    for paths in itertools.permutations([school, RECORDS / "ben-carried.json"]):
        (ben,) = gradebook(paths, assignment=lesson).students
        assert (ben.name, ben.score, ben.marks[2].answer) == ("Ben O'Neil", 2, "Three orders.")
    assert [s.score for s in gradebook(RECORDS, assignment=lesson).students] == [2, 1]


def test_an_old_record_that_another_student_renamed_keeps_both_marks(book_of):
    ben = (RECORDS / "ben-school.json").read_text()
    zoe = ben.replace("Ben O'Neil", "Zoe").replace("3/8", "1/4")
    book = book_of({"a.json": ben, "b.json": zoe}, assignment=coins(["tails", "even"]))
    assert scores(book) == {"Ben O'Neil": 1, "Zoe": 0}


def test_a_file_and_its_code_are_one_student(book_of):
    early = did(LESSON.number, "Ada", ("right", "a", "5/36"), ("draft", "why", "Bec"))
    more = [("draft", "why", "Because."), ("right", "why", "Because."), ("right", "b", "3")]
    late = did(LESSON.number, "", *more, to=early)
    book = book_of({"a.json": early}, chat=f"iPad: {code_for(late)}", assignment=LESSON)
    (ada,) = book.students
    assert (ada.name, ada.score, ada.marks[2].answer, ada.note) == ("Ada", 2, "Because.", "")


def test_one_download_of_all_the_work_serves_each_assignment(book_of):
    work = did(LESSON.number, "", ("right", "b", "3"), to=handed_in("Ada"))
    work = did("games", "", ("game", "Monday", "{}"), to=work)
    for assignment, score in (LESSON, 1), (QUIZ, 3):
        book = book_of({"all.json": work}, assignment=assignment)
        assert scores(book) == {"Ada": score}
    assert scores(book_of({"all.json": work}, assignment=[LESSON, QUIZ])) == {"Ada": 4}


@pytest.mark.parametrize("count", range(2, 7))
def test_blind_clicks_at_a_choice_fail_at_least_half_the_time(count):
    others = [*"abcde"[: count - 1]]
    lesson, found = coins([*others, "even"]), []
    for clicks in range(count):
        tries = [*(("wrong", "due", other) for other in others[:clicks]), ("right", "due", "even")]
        code = code_for(did(lesson.number, "", *tries))
        found.append(gradebook(chat=code, assignment=lesson).students[0].score)
    assert found == sorted(found, reverse=True) and sum(found) == count // 2


def test_an_old_choice_keeps_its_mark(book_of):
    record = json.loads((RECORDS / "ben-home.json").read_text())
    record["answers"][0]["tries"] = ["tails", "even"]
    book = book_of({"a.json": json.dumps(record)}, assignment=coins(["tails", "even"]))
    assert book.students[0].score == 1


def test_an_old_answer_that_would_now_be_asked_about_keeps_its_mark(book_of):
    lesson = Lesson("Three coins", [Typed(key="two", question="How many?", answer=24)])
    record = (RECORDS / "ben-school.json").read_text().replace("3/8", "4!")
    assert book_of({"a.json": record}, assignment=lesson).students[0].score == 1


@pytest.mark.parametrize("line", range(8))
def test_the_last_releases_records_and_codes_keep_their_marks(book_of, line):
    released = json.loads((SAMPLES / "records-v2.jsonl").read_text().splitlines()[line])
    files, chat = {"a.json": json.dumps(released["record"])}, released["code"]
    (alone,), (both,) = book_of(files).students, book_of(files, chat=chat).students
    lesson = open_lesson(released["record"]["lesson"])
    asked = zip((*lesson.exercises, *lesson.predictions), alone.marks, strict=True)
    scores = {question.key: mark.score for question, mark in asked}
    keys = json.loads((RECORDS / "released-keys.json").read_text())[str(lesson.number)].split()
    assert [scores[key] for key in keys] == released["marks"] and both.marks == alone.marks
    (coded,) = gradebook(chat=chat).students
    solved = sum(answer["solved"] for answer in released["record"]["answers"])
    assert sum(mark.result.startswith("right") for mark in coded.marks) == solved


def test_two_students_with_one_name_keep_their_own_rows(book_of):
    book = book_of({"a.json": handed_in("Sam", 3), "b.json": handed_in("Sam", 1)})
    assert scores(book) == {"Sam (1)": 3, "Sam (2)": 1} and book.duplicates


def test_a_pasted_chat():
    ada, blaise = (code_for(handed_in(name, n)) for n, name in enumerate(ROSTER[:2], 2))
    chat = (
        f"10:01:02 From iPad to Everyone: {ada} ok\nB. P.\n10:02 AM\n{blaise[:30]}\n{blaise[30:]}\n"
    )
    book = gradebook(chat=f"{chat}Carl Gauss: {ada[:-4]}", roster=ROSTER)
    assert [student.score for student in book.students] == [None] * 4 + [3, 2]
    assert "Line 6" in book.unreadable[0] and "could not be marked" in book.students[2].note
    assert scores(gradebook(chat)) == {"iPad": 2, "B. P.": 3}


def test_stored_samples_are_marked():
    assert scores(gradebook(SAMPLES / "quiz-record-v1.json")) == {"Ada Lovelace": 2}
    chat = (SAMPLES / "quiz-code-v1.txt").read_text("utf-8")
    assert scores(gradebook(chat=chat, assignment=SAMPLES / "quiz-v1.toml")) == {"Ada Lovelace": 2}
    assert scores(gradebook(SAMPLES / "quiz-record-v1.json", chat=chat)) == {"Ada Lovelace": 2}
    assert [s.score for s in gradebook(SAMPLES / "class-codes-v3.txt").students] == [1]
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
    monkeypatch.setattr("monolab.classwork.grades.sources.MAX_BYTES", 3_000_000)
    book = book_of({"a.json": handed_in("Ada"), "film.mp4": " " * 11_000_000})
    assert book.unreadable == ["film.mp4 is too large to be a student's work."]
    content = zipped({"a.json": " " * 4_000_000})
    monkeypatch.setattr(zipfile.ZipFile, "open", pytest.fail)
    with pytest.raises(TooLargeError):
        read_uploads([("class.zip", content)])


def test_a_student_whose_file_is_damaged_is_not_simply_missing(book_of):
    files = {"a.json": handed_in("Ada Lovelace"), "Carl Gauss_12_assignsubmission_file/a.json": "{"}
    notes = {student.name: student.note for student in book_of(files, ROSTER).students}
    assert notes["Carl Gauss"].startswith("Handed in a file that could not be marked")
    assert notes[ROSTER[1]] == "Missing."


def test_the_command(tmp_path, capsys):
    for name in ROSTER[:2]:
        (tmp_path / f"{name}.json").write_text(file_text(handed_in(name)))
    (tmp_path / ".list.txt").write_text("\n".join(ROSTER), "utf-8")
    output = tmp_path / "marks.csv"
    assert not main(
        ["grades", str(tmp_path), "--roster", f"{tmp_path}/.list.txt", "-o", str(output)]
    )
    assert "Missing\n  Carl Gauss" in capsys.readouterr().out
    assert len(output.read_text("utf-8-sig").splitlines()) == 5
    assert main(["grades", str(tmp_path), "-o", "marks.pdf"]) == 2
