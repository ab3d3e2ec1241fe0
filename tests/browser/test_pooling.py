"""The teacher's widgets, with pasted codes and an uploaded workbook."""

from pathlib import Path

from playwright.sync_api import expect

from monolab.classwork.work.codes import answers_code, rolls_code
from monolab.course.lessons import open_lesson

CELLS = [
    "from monolab.course import open_lesson\nopen_lesson(1).pool_answers()",
    "from monolab.widgets.gradebook.rolls_pool import pool_rolls\npool_rolls()",
]


def test_a_teacher_pools_rolls_and_answers(open_in_lab):
    tab = open_in_lab(CELLS)
    tab.run_all()
    answers, rolls = (tab.page.locator(".ml-pool").nth(n) for n in (0, 1))
    answers.locator("textarea").fill(
        answers_code(1, {}, {open_lesson(1).exercises[1].key: "wrong"})
    )
    expect(answers).to_contain_text("exercise 2 (1 student)")
    answers.get_by_role("checkbox").check()
    expect(answers).to_contain_text("Answer:")

    code = rolls_code([7, 8, 9])
    rolls.locator("textarea").fill(f"Ada: {code}\nAda: {code}")
    expect(rolls).to_contain_text("The same code as on line 1")
    with tab.page.expect_file_chooser() as chooser:
        rolls.locator(".widget-upload").click()
    chooser.value.set_files(Path(__file__).parents[1] / "samples/tally.xlsx")
    expect(rolls).to_contain_text("363 rolls from 1 student and tally.xlsx")
    expect(rolls.get_by_alt_text("The class's 363 rolls")).to_be_visible()

    tab.upload("Add tallies (CSV or xlsx)", "9B.csv", b"Total,Count,Count 2\n6,5,4\n7,8,9")
    expect(rolls).to_contain_text("1 file not counted yet")
    rolls.get_by_role("button", name="added together").press("Enter")
    expect(rolls).to_contain_text("389 rolls from")
    rolls.get_by_role("button", name="Correct this").last.press("Enter")
    rolls.get_by_role("combobox", name="What Count 2 holds").select_option("Leave out")
    expect(rolls).to_contain_text("376 rolls from")
    assert not tab.accessibility_faults()
    assert not tab.errors()
