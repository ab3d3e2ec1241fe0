import subprocess
import sys
from fractions import Fraction
from pathlib import Path

import pytest

from monolab.classwork.quizzes import attempts
from monolab.classwork.quizzes.attempts import attempts_in, counted_attempt
from monolab.classwork.quizzes.sitting import Sitting
from monolab.classwork.work.files import entry_data, file_text, read_file
from monolab.course import Choice, Quiz, Typed, Written, make_quiz, practice
from monolab.errors import BadFileError, BadValueError, MonolabError
from tests.quizzes.sitting import answers, begin, fill, sit, words
from tests.widgets.pages import Page

SAMPLES = Path(__file__).parents[1] / "samples"
SAMPLE = SAMPLES / "quiz-v1.toml"
QUIZ = Quiz.load(SAMPLE)
OLD_RECORD = (SAMPLES / "quiz-record-v1.json").read_text("utf-8")


def texts(questions):
    return tuple(question.question for question in questions)


def boxes(view):
    return [card.answer.value for card in view.questions.children]


def another_tab(page):
    tab = Page(page.computer)
    tab.sit(page.student)
    return tab


def counted(text, quiz=QUIZ):
    return counted_attempt(attempts_in(read_file(text.encode(), "The file")), quiz)


def marks(attempt, quiz=QUIZ):
    return [question.mark(typed).correct for question, typed in attempt.answers_to(quiz)]


def hand_in_anyway(view):
    view.hand_in.click()
    view.anyway.click()


def test_a_sample_is_fixed_by_a_name_and_repeats_no_question():
    assert texts(QUIZ.questions_for("Zoë Smith")) == texts(QUIZ.questions_for(" smith,  ZOE "))
    assert len(set(texts(Quiz("Thrice", ["one-total"] * 3).questions_for(1)))) == 3


def test_each_attempt_draws_new_numbers_even_under_one_name():
    drawn = {texts(sit(QUIZ, "Ada", hand_in=False).questions) for _ in range(8)}
    assert len(drawn) >= 7


def test_nothing_is_given_away_or_leaves_the_browser_until_it_is_handed_in():
    page = Page()
    view = begin(QUIZ, page)
    questions, seed = view.work.questions, view.work.seed
    fill(view, answers(questions, right=1))
    assert "Correct" not in words(view) and "Answer:" not in words(view)
    assert {entry.kind for entry in read_file(file_text(view.work).encode(), "")} == {
        "name",
        "title",
    }
    assert seed not in file_text(view.work) and not page.downloads
    view.hand_in.click()
    assert "You got 1 out of 3" in words(view) and words(view).count("Answer:") == 3
    assert questions[1].mistakes[0][1] in words(view)
    attempt = counted(page.downloads[0][1])
    assert marks(attempt) == [True, False, False] and not attempt.warnings(attempt.quiz)
    assert view.work.latest("attempt") == ""


def test_handing_in_is_final_in_every_tab_and_after_a_reload():
    page = Page()
    view, tab = begin(QUIZ, page), another_tab(page)
    other, right = begin(QUIZ, tab), answers(view.work.questions)
    assert other.work.seed == view.work.seed
    hand_in_anyway(view)
    tab.update()
    for each in view, other, begin(QUIZ, another_tab(page)):
        fill(each, right)
        hand_in_anyway(each)
        assert "You got 0 out of 3" in words(each) and len(attempts_in(each.work)) == 1


def test_of_attempts_on_two_computers_the_first_counts():
    first, second = sit(QUIZ, "Ada", right=1), Sitting(QUIZ)
    second.open(first.student)
    second.start()
    second.hand_in()
    second.merge(first)
    assert len(attempts_in(second)) == 2 and second.handed_in.time == first.handed_in.time


def test_a_classmates_name_gives_nothing_of_theirs():
    page = Page(name="Ada")
    view, ada = begin(QUIZ, page), page.student
    fill(view, ["1/777"])
    hand_in_anyway(view)
    page.sit(page.computer.enrol("Ada"))
    assert "1/777" not in words(view) and "You got" not in words(view)
    view.start.click()
    assert boxes(view) == ["", "", ""]
    page.sit(ada)
    assert boxes(view)[0] == "1/777" and "You got 0" in words(view)


def test_answers_stay_when_the_quiz_gains_a_question():
    page = Page()
    view = begin(QUIZ, page)
    fill(view, ["1/7", "2/7", "3/7"])
    longer = Quiz(QUIZ.title, ["ruin", *QUIZ.keys])
    later = another_tab(page).open(longer.start())
    assert boxes(later) == ["", "1/7", "2/7", "3/7"]
    assert texts(later.work.questions[1:]) == texts(view.work.questions)


def test_a_quiz_file_with_a_question_taken_out_is_marked_against_the_teachers():
    attempt = counted(file_text(sit(Quiz(QUIZ.title, QUIZ.keys[1:]), "Ada")))
    assert marks(attempt) == [False, True, True]
    assert "had other questions" in attempt.warnings(QUIZ)[0]


def test_next_weeks_quiz_may_have_the_same_title():
    page = Page()
    hand_in_anyway(begin(QUIZ, page))
    for quiz in Quiz(QUIZ.title, ["ruin"]), Quiz(QUIZ.title, QUIZ.keys, id="next"):
        assert begin(quiz, another_tab(page)).work.seed


def test_turning_the_solutions_on_in_the_file_shows_them_only_when_it_is_too_late():
    page = Page()
    view = begin(Quiz(QUIZ.title, QUIZ.keys, solutions=False), page)
    assert "Answer:" not in words(another_tab(page).open(QUIZ.start()))
    hand_in_anyway(view)
    assert "teacher will mark it" in words(view) and "Answer:" not in words(view)
    assert begin(QUIZ, another_tab(page)).work.seed is None


def test_a_home_made_quiz_is_no_list_of_answers():
    view = begin(Quiz("Harvest", ["one-total"] * 8))
    hand_in_anyway(view)
    assert words(view).count("Answer:") == 3


def test_a_file_cannot_choose_the_numbers():
    page, known = Page(), sit(QUIZ, "Ada", hand_in=False)
    forged = entry_data(known.at("attempt")[0]) | {"student": page.student, "private": False}
    page.computer.save([forged])
    assert begin(QUIZ, page).work.seed not in (None, known.seed)


def test_an_edited_file_is_flagged():
    work = sit(QUIZ, "Ada", right=0)
    text, attempt = file_text(work), work.handed_in
    for before, after in [
        (f'[\\"{attempt.answers[0]}', '[\\"1/777'),
        (work.student, "someone-else"),
        (str(attempt.time), str(attempt.time - 1)),
        (attempt.seed, "another"),
        (f'"{QUIZ.number}"', '"1234"'),
        ("seal", "sea"),
    ]:
        assert counted(text.replace(before, after)).warning == attempts.EDITED, before
    assert counted(text.replace("Ada", "Ben")).warning == attempts.RENAMED
    with pytest.raises(BadFileError, match="damaged"):
        counted(text.replace("answers", "answer"))


def test_the_samples_keep_their_marks_and_a_record_of_version_2_is_never_trusted():
    attempt = counted(OLD_RECORD)
    assert marks(attempt) == [True, True, False] and attempt.warning == attempts.UNSEALED
    quiz = Quiz.load(SAMPLES / "quiz-v2.toml")
    attempt = counted((SAMPLES / "quiz-record-v3.json").read_text("utf-8"), quiz)
    assert marks(attempt, quiz) == [True, True, False] and not attempt.warnings(quiz)


@pytest.mark.parametrize("handed_in", ["true", "false"])
def test_an_old_attempt_opens_as_it_was_left(handed_in):
    page = Page(name="Another spelling")
    fields = {"assignment": "142878", "kind": "record", "key": "", "time": 2, "writer": "w"}
    record = OLD_RECORD.replace("true", handed_in)
    page.computer.save([fields | {"student": page.student, "value": record}])
    view = page.open(QUIZ.start())
    assert boxes(view) == ["1/32", "3/16", "3/2"]
    assert ("You got" in words(view)) == (handed_in == "true")
    view.hand_in.click()
    assert "You got 2 out of 3" in words(view)
    (attempt,) = attempts_in(read_file(page.downloads[0][1].encode(), "The file"))
    assert marks(attempt) == [True, True, False] and attempt.warning == attempts.UNSEALED


def test_blank_and_unreadable_answers_are_pointed_out_first():
    view = begin(QUIZ)
    fill(view, ["1/2", "1/(2"])
    view.hand_in.click()
    assert "Answers 2 and 3 need another look" in words(view)
    assert "bracket" in words(view) and "finished" not in words(view)
    view.anyway.click()
    assert "You have finished" in words(view)


def test_questions_of_a_teachers_own():
    def faces(random):
        sides = random.randint(5, 500)
        return Typed(key="one", question=f"P(1) on {sides} sides?", answer=Fraction(1, sides))

    choice = Choice(key="due", question="Due?", options=["Yes", "No"], answer="No")
    quiz = Quiz("Mine", [faces, choice, Written(key="why", question="Why?")])
    view = begin(quiz)
    fill(view, ["1/2", "No", "Because."])
    view.hand_in.click()
    assert "You got 0 out of 1. Your teacher will mark the rest." in words(view)
    assert words(view).count("Answer:") == 1 and marks(view.work.handed_in, quiz)[:2] == [0, 1]
    with pytest.raises(BadValueError, match="its notebook"):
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


def test_the_draft_that_the_last_release_kept_comes_back():
    page = Page()
    fields = {"assignment": "quiz-maker", "kind": "draft", "key": "file", "replaces": {}}
    draft = {"time": 2, "writer": "w", "student": page.student, "value": SAMPLE.read_text("utf-8")}
    page.computer.save([fields | draft])
    for tab in page, another_tab(page):
        assert tab.open(make_quiz()).quiz.to_toml() == QUIZ.to_toml()


def test_practice_never_ends():
    widget, asked = practice(1, 4, seed=1), set()
    widget.topic.label = "Everything, mixed"
    for _ in range(12):
        asked.add(widget.card.question.question)
        widget.card.answer.enter("??")
        widget.card.answer.enter(str(widget.card.question.answer))
        widget.next.click()
    assert "12 of 12 right first time" in words(widget) and len(asked) == 12


def test_practice_keeps_its_question_and_score_for_its_own_student():
    page = Page()
    widget = page.open(practice())
    assert words(another_tab(page).open(practice())) == words(widget)
    widget.card.answer.enter(str(widget.card.question.answer))
    widget.topic.label = "Lesson 4, mixed"
    widget.card.hint.click()
    widget.next.click()
    widget.card.answer.value = "1/"
    again = another_tab(page).open(practice())
    assert words(again) == words(widget) and "1 of 2 right" in words(again)
    assert (again.topic.label, again.card.answer.value) == ("Lesson 4, mixed", "1/")
    page.sit(page.computer.enrol("Ben"))
    assert "right first time" not in words(widget) and not widget.card.answer.value


def test_a_quiz_needs_no_heavy_library():
    program = (
        "import sys; from monolab.course import take_quiz\n"
        f"take_quiz({str(SAMPLE)!r}).start.click()\n"
        "print({'sympy', 'scipy', 'vl_convert', 'networkx'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "set()"


@pytest.mark.parametrize("typed", ["0.82", "0.13", "82%"])
def test_a_short_decimal_is_queried_before_hand_in_whether_it_is_right_or_not(typed):
    view = begin(quiz := Quiz("Short", [Typed(key="p", question="?", answer="295/361")]))
    fill(view, [typed])
    view.hand_in.click()
    assert "Is that exact?" in view.questions.children[0].status.value and not view.work.handed_in
    fill(view, ["0.817"])
    view.hand_in.click()
    assert marks(view.work.handed_in, quiz) == [True]
