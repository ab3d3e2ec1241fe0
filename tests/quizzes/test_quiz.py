import subprocess
import sys
from fractions import Fraction
from pathlib import Path

import pytest

from monolab.course import Choice, Quiz, Typed, Written, make_quiz, practice, take_quiz
from monolab.errors import BadFileError, BadValueError, MonolabError
from tests.quizzes.sitting import begin, sit, words
from tests.widgets.pages import Page

SAMPLE = Path(__file__).parents[1] / "samples" / "quiz-v1.toml"
QUIZ = Quiz.load(SAMPLE)


def texts(quiz, student):
    return [question.question for question in quiz.questions_for(student)]


def test_numbers_are_fixed_by_the_quiz_and_the_name():
    assert texts(QUIZ, "Zoë Smith") == texts(Quiz.load(SAMPLE), " smith,  ZOE ")
    assert len({tuple(texts(QUIZ, f"Student {n}")) for n in range(32)}) == 32
    assert texts(QUIZ, "Ada") != texts(Quiz("Another", QUIZ.keys), "Ada")
    assert len(set(texts(Quiz("Thrice", ["one-total"] * 3), "Ada"))) == 3


def test_nothing_is_given_away_until_it_is_handed_in():
    view = sit(QUIZ, "Ada", right=1, hand_in=False)
    questions = QUIZ.questions_for("Ada")
    before = words(view) + view.record.to_json()
    assert not any(question.solution[:25] in before for question in questions)
    assert "Correct" not in before and "Answer:" not in before
    view.hand_in.click()
    assert "You got 1 out of 3" in words(view) and words(view).count("Answer:") == 3
    assert questions[1].mistakes[0][1] in words(view)

    view.questions.children[1].box.value = str(questions[1].answer)
    assert str(questions[1].answer) not in view.record.to_json()


def test_a_teacher_can_keep_the_solutions_back():
    view = sit(Quiz("Sealed", QUIZ.keys, solutions=False), "Ada")
    assert "teacher will mark it" in words(view) and "Answer:" not in words(view)


def test_blank_and_unreadable_answers_are_pointed_out_first():
    view = begin(QUIZ, "Ada")
    view.questions.children[0].box.value = "1/2"
    view.questions.children[1].box.value = "1/(2"
    view.hand_in.click()
    assert "Answers 2 and 3 are blank or cannot be read" in words(view)
    assert "brackets do not match" in words(view) and "handed in" not in words(view)
    view.anyway.click()
    assert "handed in" in words(view)


def test_a_short_decimal_is_queried_whether_or_not_it_is_near_the_answer():
    asked = begin(QUIZ, "Ada").questions.children[0]
    for typed in ("0.3", ".95", "0.031", "31%", "0.313", "0.300", "31.3%", "5/16", "3"):
        asked.box.value = typed
        assert ("Is that exact?" in words(asked)) == (typed in ("0.3", ".95", "0.031", "31%"))


def test_work_comes_back_only_to_its_own_student_and_stays_handed_in():
    storage = {}
    first = begin(QUIZ, "Ada Lovelace", Page(tab="a", storage=storage))
    first.questions.children[0].box.value = "1/7"
    unfinished = first.record.to_json().encode()
    first.close()

    reloaded = QUIZ.start()
    Page(tab="a", storage=storage).open(reloaded)
    assert reloaded.questions.children[0].box.value == "1/7"
    reloaded.hand_in.click()
    reloaded.anyway.click()
    reloaded.leave.click()
    assert "1/7" not in words(reloaded) and "Answer:" not in words(reloaded)
    reloaded.name.enter("Ben")
    assert [asked.box.value for asked in reloaded.questions.children] == ["", "", ""]

    assert "handed in" in words(begin(QUIZ, "lovelace ada", Page(tab="b", storage=storage)))
    loading = QUIZ.start()
    Page(tab="c", storage=storage).open(loading)
    loading.upload.receive("mine.json", unfinished)
    assert "handed in" in words(loading)


def test_a_name_is_needed():
    assert "name first" in str(begin(QUIZ, " ? ").error)


def test_questions_of_a_teachers_own():
    def faces(random):
        sides = random.randint(5, 500)
        return Typed(key="one", question=f"P(1) on {sides} sides?", answer=Fraction(1, sides))

    choice = Choice(key="due", question="Due?", options=["Yes", "No"], answer="No")
    quiz = Quiz("Mine", [faces, choice, Written(key="why", question="Why?")])
    assert texts(quiz, "Ada") == texts(quiz, "Ada") != texts(quiz, "Ben")
    view = begin(quiz, "Ada")
    for asked, typed in zip(view.questions.children, ["1/2", "No", "Because."], strict=True):
        asked.box.value = typed
    view.hand_in.click()
    assert "You got 1 out of 2" in words(view)
    with pytest.raises(BadValueError, match="in its notebook"):
        quiz.to_toml()


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: Quiz("Dice", ["one-totl"]), "Did you mean 'one-total'"),
        (lambda: Quiz("Dice", "one-total"), "as a list"),
        (lambda: Quiz("Dice", []), "at least one"),
        (lambda: Quiz("", ["one-total"]), "needs a title"),
        (lambda: Quiz("Dice", [3]), "cannot take 3"),
        (lambda: Quiz("Dice", ["one-total"] * 51), "at most 50"),
        (lambda: practice(99), "no lesson 99"),
        (lambda: Quiz.load(SAMPLE.with_name("board-v1.toml")), "a board, not a quiz"),
    ],
)
def test_slips_are_named(make, cause):
    with pytest.raises(MonolabError, match=cause):
        make()


def test_a_teacher_picks_a_quiz_and_a_student_opens_its_file():
    storage, maker = {}, make_quiz()
    Page(tab="a", storage=storage).open(maker)
    maker.title.value = 'Our "first" <quiz>'
    maker.offered.children[0].children[0].click()
    maker.lesson.value = 4
    for row in maker.offered.children[:2]:
        row.children[0].click()
    maker.chosen.children[1].children[0].click()
    assert maker.quiz.keys == ["one-total", "first-on-try"]
    tomorrow = make_quiz()
    Page(tab="b", storage=storage).open(tomorrow)
    assert tomorrow.quiz.number == maker.quiz.number

    opener = take_quiz()
    opener.upload.receive("x.toml", b"version = 9")
    assert isinstance(opener.error, BadFileError)
    assert str(opener.error).startswith("x.toml does not open as a quiz.")
    opener.upload.receive("x.toml", maker.quiz.to_toml().encode())
    assert "&lt;quiz&gt;" in words(opener)


def test_practice_never_ends():
    widget, asked = practice(1, 4, seed=1), set()
    widget.topic.label = "Everything, mixed"
    for _ in range(20):
        asked.add(widget.question.question)
        widget.answer.enter("??")
        widget.answer.enter(str(widget.question.answer))
        widget.next.click()
    assert "20 of 20 right first time" in words(widget) and len(asked) > 17


def test_a_quiz_needs_no_heavy_library():
    program = (
        "import sys; from monolab.course import take_quiz\n"
        f"take_quiz({str(SAMPLE)!r}).name.enter('A')\n"
        "print({'sympy', 'scipy', 'matplotlib', 'networkx'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "set()"
