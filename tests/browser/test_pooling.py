"""The teacher's widgets, with pasted codes and uploaded files, before and after a reload."""

from playwright.sync_api import expect

from monolab.classwork.work.codes import code_for
from monolab.classwork.work.files import file_text
from monolab.course import Quiz, open_lesson
from tests.grades.students import SAMPLES, did, rolls_code, sat

POOLS = [
    "from monolab.course import open_lesson\nopen_lesson(1).pool_answers()",
    "from monolab.course.class_dice import ClassDice\nClassDice()",
]


def test_a_teacher_pools_rolls_and_answers(open_in_voila):
    tab = open_in_voila(POOLS)
    tab.start_as("Ms Okafor")
    answers, rolls = (tab.page.locator(".ml-pool").nth(n) for n in (0, 1))
    wrong = did(1, "", ("wrong", open_lesson(1).exercises[1].key, "1/11"))
    answers.locator("textarea").fill(code_for(wrong))
    expect(answers).to_contain_text("exercise 2 (1 student)")
    answers.get_by_role("checkbox").check()
    expect(answers).to_contain_text("Answer:")

    code = rolls_code([7, 8, 9])
    rolls.locator("textarea").fill(f"Ada: {code}\nAda: {code}\nBen: {code[:-9]}")
    expect(rolls).to_contain_text("Line 3 (Ben): This code has a typo")
    tab.upload("Add files or tallies", "tally.xlsx", (SAMPLES / "tally.xlsx").read_bytes())
    expect(rolls).to_contain_text("363 rolls from 1 student and tally.xlsx")
    expect(rolls.get_by_role("figure", name="The class's 363 rolls")).to_be_visible()

    tab.upload("Add files or tallies", "9B.csv", b"Total,Count,Count 2\n6,5,4\n7,8,9")
    expect(rolls).to_contain_text("1 file not counted yet")
    tab.reload()
    expect(answers).to_contain_text("exercise 2 (1 student)")
    rolls.get_by_role("button", name="added together").press("Enter")
    expect(rolls).to_contain_text("389 rolls from")
    rolls.get_by_role("button", name="Correct this").last.press("Enter")
    rolls.get_by_role("combobox", name="What Count 2 holds").select_option("Leave out")
    expect(rolls).to_contain_text("376 rolls from")
    assert not tab.accessibility_faults()
    assert not tab.errors()


def test_the_gradebook_is_as_it_was_after_a_reload(open_in_voila):
    quiz = Quiz.load(SAMPLES / "quiz-v2.toml")
    tab = open_in_voila(["from monolab.course import open_gradebook\nopen_gradebook()"])
    tab.start_as("Ms Okafor")
    book = tab.page.locator(".ml-grades")
    tab.upload("Add a class list", "8B.csv", b"Sukunimi;Etunimi\nLovelace;Ada\nOkri;Ben\nYoung;Cy")
    tab.button("Read the list").click()
    expect(book).to_contain_text("3 students, read as")
    tab.upload("Add files", "ada.json", file_text(sat(quiz, "Ada Lovelace", 3)).encode())
    expect(book).to_contain_text("3 / 3")
    tab.button("Paste codes").click()
    book.locator("textarea").fill(f"Ben Okri: {code_for(sat(quiz, 'Ben', 1))}")
    tab.button("Add the codes").click()
    expect(book).to_contain_text("1 / 3")
    tab.reload()
    with tab.page.expect_download() as download:
        tab.button("Download CSV").click()
    rows = download.value.path().read_text("utf-8-sig").splitlines()[1:]
    assert [row.split(",")[:4:3] for row in rows] == [
        ["Ada Lovelace", "3"],
        ["Ben Okri", "1"],
        ["Cy Young", ""],
    ]
    assert not tab.accessibility_faults()
    tab.switch()
    tab.start_as("Ben Okri")
    expect(tab.button("Add a class list")).to_be_visible()
    expect(book).not_to_contain_text("Ada Lovelace")
    assert not tab.errors()
