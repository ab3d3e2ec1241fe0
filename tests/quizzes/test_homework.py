"""Homework, from its maker to its marks, and the links that set it."""

import textwrap
from pathlib import Path
from random import Random
from urllib.parse import quote

import pytest

from monolab.classwork.quizzes.bank import BANK
from monolab.classwork.quizzes.bank.skills import LEVEL_OF, LEVELS, SKILLS, standards_of
from monolab.classwork.quizzes.homework import Homework, homework_in, template_in
from monolab.classwork.quizzes.links import MAX_CODE, code_of, read_link
from monolab.classwork.quizzes.own import OwnQuestion
from monolab.classwork.quizzes.templates import Worked
from monolab.classwork.work import codes
from monolab.classwork.work.files import read_file
from monolab.classwork.work.work import Work
from monolab.course import Quiz, set_homework
from monolab.errors import BadFileError, TooLargeError
from monolab.widgets.quiz.practice import HomeworkView
from tests.quizzes.sitting import words
from tests.quizzes.test_quiz import another_tab
from tests.widgets.pages import Page

SAMPLES = Path(__file__).parents[1] / "samples"
HOMEWORK = Homework("Week 3", ("counting", "repeated"))


def answer(view):
    view.card.answer.enter(str(view.card.question.answer))


def work_of(entries, student=None):
    work = Work(str(HOMEWORK.number))
    student = student or entries[0].student
    work.open(student, [entry._replace(student=student) for entry in entries])
    return work


def score(entries, student=None):
    return sum(part.score for part in homework_in(entries).parts(work_of(entries, student)))


def test_each_template_has_one_level_and_each_skill_has_all_three():
    placed = [key for skill in SKILLS.values() for keys in skill.templates.values() for key in keys]
    assert sorted(placed) == sorted(BANK)
    assert all(skill.templates[level] for skill in SKILLS.values() for level in LEVELS)
    manual = (SAMPLES.parents[1] / "docs" / "teaching" / "README.md").read_text("utf-8")
    standards = [*map(standards_of, BANK), *(skill.standards for skill in SKILLS.values())]
    assert all(f"| {code} |" in manual for codes in standards for code in codes)


@pytest.mark.parametrize("level", LEVELS)
def test_every_skill_is_asked_at_its_level_and_never_with_a_quizs_draw(level):
    homework = Homework("All", tuple(SKILLS), 20)
    work, asked = Work(str(homework.number)), []
    while key := homework.next_key(work, level):
        question = homework.question(work.student, key)
        assert LEVEL_OF[template_in(key)] == level
        assert Worked("", question.answer, "").pool == "practice"
        work.append("right", key, str(question.answer))
        asked.append(question.question)
    assert len(set(asked)) == 20 and homework.level_of(work) == level


def test_five_right_and_a_hand_in_that_is_marked_again():
    page = Page()
    view = page.open(HomeworkView(HOMEWORK, "support"))
    assert "0 of 5 right" in words(view) and "support" not in words(view).lower()
    seen = view.card.question
    view.card.hint.click()
    answer(view)
    assert "0 of 5 right" in words(view) and "does not count" in words(view)
    view.next.click()
    view.card.answer.enter("1/997")
    assert view.next.layout.display == "none"
    view = another_tab(page).open(HomeworkView(HOMEWORK, "support"))
    assert view.card.answer.value == "1/997" and template_in(view.card.key) == "two-spins"
    for _ in range(5):
        assert view.card.question.answer != seen.answer
        answer(view)
        view.next.click()
    assert "5 of 5 right" in words(view) and "Now press Hand in" in words(view)
    assert "5 of 5" in words(another_tab(page).open(HomeworkView(HOMEWORK, "stretch")))

    in_code, _ = codes.decode("", codes.code_for(view.work).partition("-")[2])
    assert score(in_code) == 5
    parts = HOMEWORK.parts(work_of(in_code))
    assert [len(part.met) for part in parts] == [2, 1, 1, 1, 1]
    assert parts[1].met[0][1].tries[0] == "1/997" and parts[1].level == "support"
    assert score(in_code, "a-friend") < 3
    assert score([e._replace(value="1/997") if e.kind == "right" else e for e in in_code]) == 0


def test_edited_work_earns_nothing():
    work = Work(str(HOMEWORK.number))
    HOMEWORK.note_in(work)
    easier = [entry._replace(value=entry.value.replace("5", "2")) for entry in work]
    assert homework_in(work) == HOMEWORK and homework_in(easier) is None
    for key in ("0/one-card/0", "0/one-card/1", "1/one-card/0", "5/two-spins/0"):
        work.append("right", key, str(HOMEWORK.question(work.student, key).answer))
    for key in ("", "0/nothing/0", "-1/one-card/0"):
        work.append("right", key, "1")
    assert [part.score for part in HOMEWORK.parts(work)] == [1, 0, 0, 0, 0]


def test_the_sample_keeps_its_marks():
    entries = read_file((SAMPLES / "homework-record-v3.json").read_bytes(), "The sample")
    assert homework_in(entries) == HOMEWORK and score(entries) == 3


def test_a_teacher_gets_three_links_to_one_assignment():
    page = Page()
    maker = page.open(set_homework())
    maker.share.click()
    assert "title" in str(maker.error)
    maker.title.value, maker.goal.value = " Week  3", 1
    maker.skills["repeated"].value = maker.skills["counting"].value = True
    maker.share.click()
    assert "2 skills need" in str(maker.error)
    maker.goal.value = 5
    maker = another_tab(page).open(set_homework())
    maker.share.click()
    shared = [read_link(box.code) for box in maker.links.children[:3]]
    assert shared == [(HOMEWORK, level) for level in LEVELS]


CODE = code_of(HOMEWORK, "stretch")
LINK = f"https://school.example/set1/homework/#{CODE}"


@pytest.mark.parametrize(
    "text",
    [
        f"Set 1 and set 2: do this ({LINK}) by Friday, please",
        *("\r\n> ".join(textwrap.wrap(LINK, width)) for width in (7, 20, 40, 72)),
        LINK.lower().replace("0", "o"),
        quote("\n".join(textwrap.wrap(CODE, 30))),
        f"https://filter.example/?url={quote(LINK, safe='')}&data=05",
        f"{LINK[:70]}... {LINK}",
    ],
)
def test_a_link_survives_a_chat(text):
    assert read_link(text) == (HOMEWORK, "stretch")


def test_a_damaged_link_never_sets_anything_else():
    for place in range(6, len(CODE) - 1):
        typo = CODE[:place] + ("7" if CODE[place] != "7" else "8") + CODE[place + 1 :]
        for text in (CODE[:place], typo):
            try:
                assert read_link(text) == (HOMEWORK, "stretch")
            except BadFileError as error:
                assert "cut short" in str(error)
    with pytest.raises(BadFileError, match="newer"):
        read_link(CODE.replace("SET1", "SET2"))
    with pytest.raises(BadFileError, match="no quiz or homework link"):
        read_link("Hello")


def test_the_sample_links_open():
    quiz, homework = map(read_link, (SAMPLES / "links-v1.txt").read_text("utf-8").splitlines())
    students = Quiz.load(SAMPLES / "quiz-v3.toml").for_students()
    assert quiz.assignment.to_toml() == students.to_toml() and homework == (HOMEWORK, "core")


def test_a_quiz_past_the_limit_has_no_link():
    random = Random(1)
    noise = [OwnQuestion(f"k{n}", "written", random.randbytes(400).hex()) for n in range(20)]
    assert len(code := code_of(Quiz("Long", noise[:9]))) < MAX_CODE
    assert read_link(code).assignment.items == noise[:9]
    with pytest.raises(TooLargeError, match="its file"):
        code_of(Quiz("Long", noise))
