import json

import pytest

from monolab.classwork.grades.class_lists.model import ClassList
from monolab.classwork.grades.desk.desk import Desk
from monolab.classwork.grades.sources import source_of
from monolab.classwork.grades.standards import STANDARDS, standards_of_lesson
from monolab.classwork.quizzes.bank.skills import SKILLS
from monolab.classwork.quizzes.homework import Homework
from monolab.classwork.quizzes.library import LIBRARY, save_quiz
from monolab.classwork.quizzes.plan import QuizPlan
from monolab.classwork.quizzes.sitting import Sitting
from monolab.classwork.work.files import entry_data
from monolab.classwork.work.work import Work
from monolab.course import Lesson, Quiz, Typed, Written, gradebook, open_lesson
from monolab.course.assignments import Assignments
from monolab.course.lessons import numbers
from tests.course import teaching_pages
from tests.grades.students import SAMPLES, did, named, sat, zipped
from tests.grades.teacher import COINS, DICE, Teacher, work

QUIZ = Quiz.load(SAMPLES / "quiz-v1.toml")
OWN = QuizPlan.load(SAMPLES / "quiz-v3.toml")


def stored(teacher):
    return json.dumps(teacher.page.computer.entries(teacher.page.student))


@pytest.fixture
def teacher():
    teacher = Teacher("Ada\nBen\nCy", "Di\nEd")
    ada = work("Ada", why="Six ways.")
    teacher.add(work("", "a", COINS, to=ada), work("Ben", "a", why="Luck."), work("Di", "b"))
    return teacher


def test_each_class_has_the_assignments_that_it_was_set(teacher):
    first, second, everyone = teacher.ask("show")["view"]["classes"]
    marks = teacher.see("marks", group=first["key"])
    assert [(row["total"], row["missing"]) for row in marks["rows"]] == [
        ("3 / 4", 0),
        ("1 / 4", 1),
        ("0 / 4", 2),
    ]
    assert [c["title"] for c in teacher.see("marks", group=second["key"])["columns"]] == ["Dice"]
    assert everyone["size"] == 5 and teacher.book.missing == ["Ben", "Cy", "Ed"]
    teacher.ask("omit", number=COINS.number, is_omitted=True)
    assert teacher.book.missing == ["Cy", "Ed"] and teacher.scores()[0] == 2
    (_, wrong, _) = teacher.see("assignment", number=DICE.number)["questions"]
    assert (wrong["right"], wrong["wrong"][0]["typed"]) == ("50%", "0")


def test_written_answers_follow_the_rubric_and_count(teacher):
    teacher.mark(0, "why", level=2, comments=["Clear."])
    assert teacher.scores()[:2] == [5, 1] and teacher.book.students[0].out_of == 6
    assert teacher.ask("show")["view"]["written"][0]["waiting"] == 1
    teacher.mark(1, "why", level=1)
    levels = [{"points": points, "text": "So"} for points in (0, 0.5, 3)]
    teacher.ask("levels", number=DICE.number, question="why", levels=levels)
    teacher.reload()
    assert teacher.scores()[:2] == [6, 1.5]
    assert teacher.see("marking", number=DICE.number, question="why")["comments"] == ["Clear."]
    feedback = teacher.download("feedback").decode()
    assert feedback.count("<section>") == 3 and "Clear." in feedback and "1.5 of 5" in feedback


@pytest.mark.parametrize(("typed", "score"), [("", 1), ("a", 2), ("ab", 2)])
def test_marks_on_an_optional_question_make_up_for_lost_ones(typed, score):
    questions = [Typed(key=key, question="?", answer=1) for key in "ab"]
    lesson = Lesson("Extra", [*questions, Written(key="why", question="Why?", optional=True)])
    teacher = Teacher("Nia Osei\nSam Hale", lessons=[lesson])
    teacher.add(work("Nia Osei", typed, lesson, why="So."), work("Sam Hale", "ab", lesson))
    teacher.mark(0, "why", lesson, level=1)
    assert [(row.score, row.out_of) for row in teacher.book.students] == [(score, 2), (2, 2)]


def test_a_photograph_is_not_taken_for_badly_saved_text(teacher):
    teacher.ask("add", {"unit/photo.jpg": b"\xff\xd8\xff\0" * 9})
    assert "photo.jpg is not work from monolab" in teacher.book.unreadable[0]


def test_an_answer_that_changes_is_marked_again():
    teacher, ada = Teacher("Ada"), work("Ada", why="Luck.")
    teacher.add(ada)
    teacher.mark(0, "why", level=0)
    teacher.add(did(DICE.number, "", ("draft", "why", "Six ways."), to=ada))
    assert teacher.book.students[0].results[DICE.number].is_provisional


def test_overrides_can_be_taken_back_and_move_with_the_work(teacher):
    teacher.mark(1, "b", points=0.5)
    teacher.mark(2, points=2)
    teacher.mark(0, lesson=COINS, is_excused=True)
    assert teacher.scores()[:3] == [2, 1.5, 2] and teacher.book.students[0].out_of == 2
    teacher.mark(2)
    pieces, ed = teacher.book.students[1].results[DICE.number].pieces, teacher.book.students[4]
    teacher.ask("give", gifts=[{"pieces": pieces, "student": ed.key}])
    assert teacher.scores() == [2, None, None, 1, 1.5]
    for points in -1, 1e9, "two":
        assert "not kept" in teacher.mark(0, "a", points=points)["error"]


def test_the_file_holds_everything_and_merges(teacher):
    teacher.mark(0, "why", level=1)
    saved, scores = teacher.download("saved"), teacher.scores()
    teacher.mark(0, "why", level=2)
    home = Teacher()
    home.ask("open", {"unit.json": saved})
    assert home.scores() == scores
    home.mark(1, "why", level=1)
    teacher.ask("open", {"unit.json": home.download("saved")})
    assert teacher.scores()[:2] == [5, 2] and len(teacher.book.lists) == 2
    teacher.ask("clear")
    assert teacher.book is None and "Ada" not in stored(teacher)
    teacher.ask("open", {"unit.json": saved})
    assert teacher.scores() == scores
    for damaged in saved[:-20], saved.replace(b'"time"', b'"when"'), b"[]", b"":
        assert "unit.json is" in teacher.ask("open", {"unit.json": damaged})["error"]
    assert "newer" in teacher.ask("open", {"a": saved.replace(b'n": 1', b'n": 2', 1)})["error"]


def test_the_sample_file_opens():
    book = gradebook(saved=SAMPLES / "gradebook-v1.json")
    assert [(row.id, row.score) for row in book.students] == [("00503", 4), ("00504", None)]


def test_nothing_that_a_student_hands_in_passes_for_a_decision(teacher):
    ben = Teacher("Ben")
    ben.add(own := work("Ben", "", COINS))
    ben.mark(0, lesson=COINS, points=2)
    entries = [*ben.page.computer.stored.values(), *map(entry_data, own)]
    everything = json.dumps({"format": "monolab record", "version": 3, "entries": entries})
    files = {"all.json": everything, "book.json": ben.download("saved").decode()}
    files |= {"ben_1_2_key.toml": QUIZ.to_toml(), "ben_1_2_a.csv": "Student,ID,Section\nZ,1,A"}
    teacher.add(**{"unit.zip": zipped(files)})
    assert teacher.scores() == [3, 1, None, 1, None] and len(teacher.see("check")["problems"]) == 3


def test_work_that_comes_again_takes_no_more_room():
    teacher, ada = Teacher(), sat(QUIZ, "Ada")
    teacher.add(**{"a.json": ada})
    once = len(stored(teacher))
    assert teacher.add(**{"a.json": ada})["news"] == ["All of that work was here already."]
    assert len(stored(teacher)) == once
    teacher.add(**{"a.json": work("", to=ada)})
    teacher.reload()
    assert teacher.scores() == [5] and teacher.book.students[0].note == ""


def test_work_that_will_not_fit_is_marked_and_goes_into_the_file(monkeypatch):
    monkeypatch.setattr("monolab.classwork.grades.received.ROOM", 1000)
    teacher = Teacher()
    teacher.add(sat(QUIZ, "Ada"))
    reply = teacher.add(*[sat(QUIZ, name) for name in "BCDEFGHIJK"])
    assert "gone after a reload" in reply["errors"][0] and len(teacher.scores()) == 11
    saved = teacher.download("saved")
    teacher.reload()
    assert teacher.scores() == [3]
    teacher.ask("open", {"unit.json": saved})
    assert len(teacher.scores()) == 11


def test_a_bad_file_costs_no_other_and_can_be_dismissed(teacher):
    bad = {"unit/a.zip": "PK", "unit/b.json": "{", "unit/c.pdf": "%PDF", "unit/d.csv": "Total\n7"}
    teacher.add(**bad, **{"unit/e.zip": zipped({"cy.json": work("Cy")})})
    problems = teacher.see("check")["problems"]
    assert len(problems) == 4 and teacher.scores()[2] == 2
    teacher.ask("dismiss", problems=[problem["key"] for problem in problems])
    assert not teacher.see("check")["problems"]


def test_the_next_person_at_the_computer_sees_none_of_it(teacher):
    teacher.page.sit(teacher.page.computer.enrol("Ben"))
    assert teacher.book is None and "Ada" not in json.dumps(teacher.ask("show"))


def test_a_list_is_asked_about_on_the_page():
    teacher, files = Teacher(), {"8B.csv": "Sukunimi;Etunimi\nOsei;Nia"}
    (question,) = teacher.ask("add", files)["questions"]
    reply = teacher.ask("lists", files, readings=[{"layout": question["layout"]}])
    assert teacher.see("lists")["lists"][0]["rows"][0][0] == "Nia Osei"
    swapped = {"layout": {"header": 1, "columns": {"first": 0, "last": 1}}}
    teacher.ask("lists", files, readings=[swapped], replaces=next(iter(reply["lists"])))
    assert [found["rows"][0][0] for found in teacher.see("lists")["lists"]] == ["Osei Nia"]


def own_quiz_work(*typed):
    sitting = Sitting(OWN.for_students())
    sitting.start()
    for place, text in enumerate(typed):
        sitting.type(place, text)
    sitting.hand_in()
    return [entry for entry in sitting if not entry.private]


@pytest.mark.parametrize("key", ["in the folder", "in the quiz maker"])
def test_a_quiz_of_the_teachers_own_is_marked_by_its_key(key):
    teacher = Teacher("Ada")
    teacher.add(**{"Ada.json": own_quiz_work("", "4/49", "More likely to be red", "No.")})
    assert teacher.book is None and "answer key" in teacher.see("check")["leftOut"][0]
    assert teacher.add(**{"quiz.toml": OWN.for_students().to_toml()})["errors"]
    if key == "in the folder":
        teacher.add(**{"unit/key.toml": OWN.to_toml()})
    else:
        (library := Work(LIBRARY)).open(teacher.page.student)
        save_quiz(library, OWN)
        teacher.page.computer.save([*map(entry_data, library)])
        teacher.page.update()
    (answer,) = teacher.see("marking", number=OWN.number, question="own-708192/1")["answers"]
    mark = {"level": 2, "answer": answer["digest"]}
    teacher.ask(
        "mark", number=OWN.number, student=answer["key"], question="own-708192/1", mark=mark
    )
    home = Teacher()
    home.ask("open", {"unit.json": teacher.download("saved")})
    assert (home.scores(), home.book.out_of) == ([3], 5)


def test_homework_is_one_column_whatever_its_level_and_shows_mastery():
    skill = next(key for key, skill in SKILLS.items() if skill.standards)
    homework, teacher = Homework("Week 1", (skill,), 4), Teacher("Ada\nBen")
    for name, level, right in ("Ada", "stretch", 4), ("Ben", "core", 1):
        homework.note_in(own := Work(str(homework.number)))
        for _ in range(right):
            key = homework.next_key(own, level)
            own.append("right", key, str(homework.question(own.student, key).answer))
        teacher.add(**{f"{name}.json": named([*own], name)})
    assert teacher.scores() == [4, 1] and "stretch" in teacher.book.students[0].note
    standards = teacher.see("standards")
    assert {column["code"] for column in standards["columns"]} == {*SKILLS[skill].standards}
    assert [row["cells"][0]["text"] for row in standards["rows"]] == ["100%", "25%"]


def test_each_lessons_standards_are_those_on_its_teaching_page():
    for number in numbers():
        assert {*standards_of_lesson(number)} == {*teaching_pages.standards(open_lesson(number))}
    assert {code for skill in SKILLS.values() for code in skill.standards} <= STANDARDS.keys()


def test_work_that_is_bound_to_a_row_needs_no_matching():
    found = ClassList.of_names(["Sam", "Sam"])
    sources = [source_of("The class", work("Anyone"), owner=found.students[1].key)]
    book = Desk(Work("gradebook"), Assignments([DICE]).find, sources, [found]).book
    assert [row.score for row in book.students] == [None, 2] and not book.doubts


def test_names_and_answers_stay_text():
    teacher = Teacher("<i>Al</i>")
    teacher.add(work("<i>Al</i>", why="<script>$x$"))
    teacher.mark(0, "why", level=0, comments=["<b>Hm"])
    for page in teacher.download("feedback").decode(), teacher.book._repr_html_():
        assert not any(tag in page for tag in ("<i>Al", "<script>", "<b>Hm"))
