"""Quizzes and practice, as a class would use and misuse them."""

from playwright.sync_api import expect

from monolab.classwork.quizzes.attempts import attempts_in
from monolab.classwork.work.files import read_file
from monolab.course import Quiz


def saved(tab, control, folder):
    with tab.page.expect_download() as started:
        control.click()
    started.value.save_as(path := folder / started.value.suggested_filename)
    return path


def questions(tab):
    expect(tab.page.get_by_label("Answer 2")).to_be_visible()
    return tab.page.locator(".ml-card .ml-card").all_inner_texts()


def test_a_quiz_from_its_maker_to_a_hand_in_that_is_final(open_in_voila, tmp_path):
    teacher = open_in_voila(["from monolab.course import make_quiz\nmake_quiz()"])
    teacher.start_as("Ms Noether")
    teacher.page.get_by_label("Title").fill("8B dice")
    for place in 0, 2:
        teacher.page.get_by_role("button", name="Add", exact=True).nth(place).click()
    expect(teacher.page.locator("body")).to_contain_text("Your quiz: 2 questions")
    teacher.button("Get the link").click()
    file = saved(teacher, teacher.page.locator("a[download='8B-dice.toml']"), tmp_path)
    assert not teacher.accessibility_faults() and not teacher.errors()

    tab = open_in_voila([f"from monolab.course import take_quiz\ntake_quiz({str(file)!r})"])
    tab.start_as("Ada Lovelace")
    tab.button("Start").click()
    asked = questions(tab)
    tab.page.get_by_label("Answer 1").press_sequentially("1/777")
    tab.reload()
    expect(tab.page.get_by_label("Answer 1")).to_have_value("1/777")
    assert questions(tab) == asked

    other = tab.beside(duplicate=True)
    expect(other.page.get_by_label("Answer 1")).to_have_value("1/777")
    tab.button("Hand in").click()
    expect(tab.button("Hand in anyway")).to_be_visible()
    work = saved(tab, tab.button("Hand in anyway"), tmp_path)
    for each in tab, other:
        expect(each.page.locator("body")).to_contain_text("You got 0 out of 2")
        expect(each.page.get_by_label("Answer 1")).not_to_be_editable()
    other.page.close()
    (attempt,) = attempts_in(read_file(work.read_bytes(), work.name))
    assert attempt.answers == ["1/777", ""] and not attempt.warnings(Quiz.load(file))
    assert not tab.accessibility_faults()

    tab.switch()
    tab.start_as("Ada Lovelace")
    tab.button("Start").click()
    expect(tab.page.get_by_label("Answer 1")).to_have_value("")
    assert questions(tab) != asked and not tab.errors()


def test_practice_survives_a_reload(open_in_voila):
    tab = open_in_voila(["from monolab.course import practice\npractice(1)"])
    tab.start_as("Ada")
    card, score = tab.page.locator(".ml-card .ml-card"), tab.page.get_by_text("0 of 1 right")
    tab.button("Solution").click()
    expect(score).to_be_visible()
    tab.button("Next question").click()
    expect(tab.button("Check")).to_be_visible()
    expect(card).not_to_contain_text("Answer:")
    tab.page.get_by_label("Your answer").press_sequentially("1/")
    asked = card.inner_text()
    tab.reload()
    expect(tab.page.get_by_label("Your answer")).to_have_value("1/")
    expect(score).to_be_visible()
    assert card.inner_text() == asked and not tab.errors()


def test_the_draft_that_the_last_release_kept_is_offered_to_its_teacher(open_in_voila):
    tab = open_in_voila(["from monolab.course import make_quiz\nmake_quiz()"])
    draft = 'version = 1\ntitle = "Old"\nquestions = ["ruin"]'
    tab.page.evaluate("text => localStorage.setItem('monolab:quiz-draft', text)", draft)
    tab.start_as("Ms Noether")
    tab.page.locator(".ml-who-earlier button").click()
    expect(tab.page.get_by_label("Title")).to_have_value("Old")
    expect(tab.page.locator("body")).to_contain_text("Your quiz: 1 question")
