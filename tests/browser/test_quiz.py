"""The teacher's route: pick a quiz, three students take it, and the marks come out as CSV."""

import csv

from playwright.sync_api import expect

from monolab.course import Quiz


def download(tab, text, folder):
    with tab.page.expect_download() as started:
        tab.page.get_by_role("link", name=text).first.click()
    started.value.save_as(path := folder / started.value.suggested_filename)
    return path


def test_three_students_from_a_quiz_to_the_teachers_csv(open_in_voila, tmp_path):
    cell = "from monolab.course import *\ndisplay(make_quiz(), open_gradebook())"
    teacher = open_in_voila([cell], width=1366, height=650)
    teacher.page.get_by_label("Title").fill("8B dice")
    for place in 0, 2:
        teacher.page.get_by_role("button", name="Add", exact=True).nth(place).click()
    expect(teacher.page.locator("body")).to_contain_text("Your quiz: 2 questions")
    teacher.until(lambda: teacher.page.locator("a[download='8B-dice.toml']").count())
    file = download(teacher, "Download the quiz", tmp_path)

    tab = open_in_voila(
        ["from monolab.course import take_quiz\ntake_quiz()"], width=1366, height=650
    )
    tab.upload("Open a quiz file", file.name, file.read_bytes())
    page, records = tab.page, []
    for right, name in enumerate(["Ada Lovelace", "Blaise Pascal", "Carl Gauss"]):
        page.get_by_label("Your name").fill(name)
        page.keyboard.press("Enter")
        for number, question in enumerate(Quiz.load(file).questions_for(name), 1):
            expect(page.locator("body")).to_contain_text(question.question)
            typed = question.answer if number <= right else question.mistakes[0][0]
            page.get_by_label(f"Answer {number}").fill(str(typed))
        tab.tab_to("Hand in")
        page.keyboard.press("Enter")
        expect(page.locator("body")).to_contain_text(f"You got {right} out of 2")
        records.append(download(tab, "Download my record", tmp_path))
        if not right:
            assert not tab.accessibility_faults()
        tab.button("Start as someone else").click()

    for record in records:
        teacher.upload("Add records", record.name, record.read_bytes())
    teacher.upload(
        "Add a class list", "8B.txt", b"Gauss, Carl\nLovelace, Ada\nNoether, Emmy\nPascal, Blaise"
    )
    expect(teacher.page.locator(".ml-grades")).to_contain_text("Noether, Emmy")
    with download(teacher, "Download CSV", tmp_path).open(encoding="utf-8-sig") as marks:
        assert [row["Score"] for row in csv.DictReader(marks)] == ["2", "0", "", "1"]
    assert not teacher.accessibility_faults() and not tab.errors() and not teacher.errors()
