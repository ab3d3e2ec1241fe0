"""A teacher with no terminal goes from a Canvas export and a folder of work to a file to import."""

import csv
import io

import openpyxl
from playwright.sync_api import expect

from monolab.classwork.marking.questions import Written
from monolab.classwork.work.files import file_text
from monolab.course import Quiz, open_lesson
from tests.grades.importers import into_canvas
from tests.grades.students import SAMPLES, did, sat, zipped

EXPORT = """Student,ID,SIS User ID,SIS Login ID,Section,Essay (5)
    Points Possible,,,,,10
"Lovelace, Ada",10,00500,al,P3,6
"Tran, Minh",11,00501,mt1,P3,7
"Tran, Minh",12,00502,mt2,P3,8
"""
_COUNT_PRESSES = """() => {
    window.presses = 0;
    addEventListener("pointerdown", () => (window.presses += 1), { capture: true });
}"""
_MARK_AND_RELOAD = """marking => {
    Worker.prototype.postMessage = () => {};
    marking.dispatchEvent(new KeyboardEvent("keydown", { key: "1" }));
    location.reload();
}"""


def _folder(top, adas_own_lesson):
    quiz = Quiz.load(SAMPLES / "quiz-v1.toml")
    why = next(q.key for q in open_lesson(1).exercises if isinstance(q, Written))
    quizzes = {f"tranminh_{n}_7_quiz.json": sat(quiz, "Minh Tran", n - 10) for n in (11, 12)}
    (top / "Lesson 1").mkdir(parents=True)
    (top / "submissions.zip").write_bytes(zipped(quizzes))
    (top / "coins.json").write_text(adas_own_lesson)
    for number, words in (11, "<b>Six</b> ways."), (12, "Luck."):
        text = file_text(did(1, "Minh Tran", ("draft", why, words)))
        (top / "Lesson 1" / f"tranminh_{number}_8_lesson.json").write_text(text)
    return top


def mark_a_unit(tab, scratch, adas_own_lesson):
    page, book = tab.page, tab.page.locator(".ml-grades")

    def download(label):
        with page.expect_download() as arriving:
            tab.button(label).click()
        return arriving.value.path().read_bytes()

    tab.open("gradebook/")
    page.evaluate(_COUNT_PRESSES)
    tab.start_as("Ms Okafor")
    tab.upload("Add a class list", "Grades.csv", EXPORT.encode())
    expect(book).to_contain_text("3 students, read as a Canvas export")
    with page.expect_file_chooser() as chooser:
        tab.button("Add a folder").click()
    chooser.value.set_files(_folder(scratch / "unit", adas_own_lesson))
    book.get_by_role("button", name="It is Lovelace, Ada").click()
    book.get_by_role("button", name="Written answers").click()
    expect(book.get_by_role("group", name="Marking")).to_be_focused()
    expect(book).to_contain_text("<b>Six</b> ways.")
    page.keyboard.type("\nSay which.\n2a1")
    expect(book).to_contain_text("Every answer is marked.")
    marks = download("Download for Canvas")
    presses = page.evaluate("window.presses") + 2  # Each of the two choosers takes one.
    assert presses < 10

    into_canvas(marks, course := {5: {"title": "Essay", "marks": {10: "6"}}})
    assert {found["title"].split()[0].strip(":"): found["marks"] for found in course.values()} == {
        "Essay": {10: "6"},
        "Coins": {10: "1", 11: "", 12: ""},
        "Lesson": {10: "", 11: "2", 12: "1"},
        Quiz.load(SAMPLES / "quiz-v1.toml").title.split()[0]: {10: "", 11: "1", 12: "2"},
    }
    assert not tab.accessibility_faults()
    expect(book.get_by_role("combobox", name="Question")).to_be_visible()

    # A mark that has not left the page when it is reloaded still counts.
    book.get_by_role("group", name="Marking").press("0")
    assert download("Download for Canvas") != marks
    book.get_by_role("group", name="Marking").evaluate(_MARK_AND_RELOAD)
    page.wait_for_function("!window.presses")
    tab.wait_started()
    book.get_by_role("button", name="Written answers").click()
    expect(book.locator(".gb-entry").last).to_have_text("Tran, Minh1")
    assert download("Download for Canvas") == marks
    workbook = openpyxl.Workbook()
    for row in csv.reader([*EXPORT.splitlines(), '"Young, Cy",13,00503,cy,P3,9']):
        workbook.active.append(row)
    workbook.save(content := io.BytesIO())
    tab.upload("Add files", "Grades.xlsx", content.getvalue())
    expect(book).to_contain_text("4 students, read as a Canvas export")
    book.get_by_text("More", exact=True).click()
    sheets = openpyxl.load_workbook(io.BytesIO(download("Download a workbook (xlsx)")))
    assert [cell.value for cell in sheets["Marks"]["B"][1:]] == [f"0050{n}" for n in range(4)]
    cells = [cell for sheet in sheets for row in sheet.values for cell in row]
    assert cells.count("Say which.") == 2
