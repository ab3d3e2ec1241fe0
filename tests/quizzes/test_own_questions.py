"""A teacher's own questions: their file, their link, and who can see their answers."""

import base64
import re
from dataclasses import replace
from pathlib import Path

import pytest

from monolab.classwork.markup import as_markdown, as_paragraphs, as_text
from monolab.classwork.publishing.printing import quiz_pages
from monolab.classwork.publishing.published import published_file
from monolab.classwork.quizzes.library import saved_quizzes
from monolab.classwork.quizzes.links import code_of, read_link
from monolab.classwork.quizzes.own import OwnQuestion
from monolab.course import Quiz, make_quiz, take_quiz
from monolab.errors import BadFileError, MonolabError
from tests.quizzes.sitting import begin, fill, words
from tests.quizzes.test_quiz import another_tab, counted, hand_in_anyway
from tests.widgets.pages import Page

SAMPLE = Path(__file__).parents[1] / "samples" / "quiz-v3.toml"
KEY = Quiz.load(SAMPLE)
RIGHT = ["", "4/49", "As likely as ever to be red", "It is not."]


def from_text(questions):
    return Quiz.from_file(f'title = "Mine"\n{questions}'.encode(), "mine.toml")


def changed(place, **changes):
    items = KEY.items
    items[place] = replace(items[place], **changes)
    return Quiz(KEY.title, items, id=KEY.id)


def handed_in(quiz, typed):
    page = Page()
    view = begin(quiz, page)
    fill(view, typed)
    hand_in_anyway(view)
    return view, page.downloads[0][1]


def scores(attempt, quiz):
    return [question.mark(typed).correct for question, typed in attempt.answers_to(quiz)[1:3]]


def downloads(maker):
    found = re.findall(r'download="(.*?)" href="[^,]*,(.*?)"', maker.links.children[1].value)
    return {name: base64.b64decode(content).decode() for name, content in found}


def press(row, text):
    next(part for part in row.children if getattr(part, "description", "") == text).click()


def test_the_sample_is_written_again_as_it_is():
    assert KEY.to_toml() == SAMPLE.read_text("utf-8")
    assert KEY.standards == [("7.SP.C.7", "7.SP.C.8"), ("7.SP.C.8",), (), ()]


def test_what_students_get_is_the_same_whatever_the_answers_are(tmp_path):
    others = [
        changed(1, answer="17"),
        changed(2, answer="More likely to be red"),
        changed(3, answer="Yes."),
    ]
    ours = handed_in(KEY, [])[0]
    for other in others:
        other.save(path := tmp_path / "other.toml")
        assert code_of(other) == code_of(KEY) and published_file(path) == published_file(SAMPLE)
        theirs = handed_in(other, [])[0]
        assert theirs.work.handed_in.fingerprints[1:] == ours.work.handed_in.fingerprints[1:]
        assert [*map(words, theirs.questions.children[1:])] == [
            *map(words, ours.questions.children[1:])
        ]


def test_only_the_teachers_copy_marks_or_opens_in_the_maker():
    students = read_link(code_of(KEY)).assignment
    view, text = handed_in(Quiz.from_file(students.to_toml().encode(), "x"), RIGHT)
    assert "Correct" not in words(view) and "teacher will mark the rest" in words(view)
    attempt = counted(text, KEY)
    assert scores(attempt, KEY) == [True, True] and not attempt.warnings(KEY)
    assert attempt.quiz is None
    for use in (lambda: scores(attempt, students), lambda: quiz_pages(students, "seed")):
        with pytest.raises(BadFileError, match="students' copy"):
            use()
    maker = Page().open(make_quiz())
    maker.upload.receive("x.toml", students.to_toml().encode())
    assert "students' copy" in str(maker.error) and not maker.chosen.children


def test_a_mended_answer_marks_again_and_a_reworded_question_is_noted():
    attempt = counted(handed_in(KEY, ["", "2/7", *RIGHT[2:]])[1], KEY)
    mended, reworded = changed(1, answer="2/7"), changed(2, question="What next?")
    assert scores(attempt, KEY) == [False, True] and scores(attempt, mended) == [True, True]
    assert not attempt.warnings(mended)
    assert attempt.warnings(reworded) == ["Question 3 was worded otherwise in this student's copy."]
    turned = changed(2, options=KEY.items[2].options[::-1])
    assert scores(attempt, turned) == [False, True] and not attempt.warnings(turned)


def test_an_answer_that_cannot_be_read_is_queried_with_no_key():
    view = begin(KEY)
    fill(view, ["1/2", "4/(49", *RIGHT[2:]])
    view.hand_in.click()
    assert "Answer 2 needs another look" in words(view) and "bracket" in words(view)


@pytest.mark.parametrize(
    ("answer", "right", "wrong"),
    [
        ("1/6", ["6/36", "0.167", "16.7%"], ["0.17", "1/5"]),
        ("0.167", ["1/6", "0.1667", "16.7%"], ["0.168", "21/125"]),
        ("16.7%", ["1/6", "0.167"], ["16.7", "0.166"]),
        ("0.25", ["1/4", "25%"], ["0.254", "63/250"]),
        ("$1,500", ["1500", "$1500"], ["1501"]),
        ("0", ["0", "0/36"], ["1"]),
        ("-2.5", ["-5/2"], ["2.5"]),
    ],
)
def test_a_teachers_answer_is_read_as_a_students_would_be(answer, right, wrong):
    question = OwnQuestion("k", "typed", "?", answer).exercise
    assert [typed for typed in right + wrong if question.mark(typed).correct] == right


@pytest.mark.parametrize(
    "text",
    [
        "Is 2*3*4 = a_1 + b_2, or **more**?",
        "<script>alert(1)</script> &amp; <img src=x onerror='a'>",
        "![x](http://example.org/x.png) and [this](http://example.org) or <http://example.org>",
        "# of sixes\n1. one\n2) two\n- three\n+ four\n> five\n---\n===",
        "From $200 to $50, or `code` with a \\ in it",
        "a | b\n--- | ---\n1 | 2\n~~~\n```\nx\n```",
        "-1 or 0.25",
    ],
)
def test_a_teachers_text_stays_text(text):
    shown = as_paragraphs(as_markdown(text))
    assert as_text(shown) == text
    assert set(re.findall(r"<(\w+)", shown)) <= {"p", "br", "span"}


def test_latex_is_set_beside_prices_and_runs_nothing():
    shown = as_paragraphs(KEY.questions_for(1)[1].question)
    assert shown.count("<math") == 1 and "<mfrac>" in shown and shown.count("<span>$</span>") == 2
    hostile = r"$\text{<img src=x onerror=a>} \href{javascript:a}{b}$"
    shown = as_paragraphs(as_markdown(hostile))
    assert "<img" not in shown and " href=" not in shown


def test_a_file_typed_by_hand():
    quiz = from_text(
        "[[questions]]\nquestion = 'Half of $\\frac12$?'\nanswer = 0.25\n"
        "[[questions]]\nQuestion = 'Which?'\noptions = [-1, 1, 'Yes']\nanswer = 'yes '\n"
    )
    typed, choice = quiz.questions_for(1)
    assert typed.mark("1/4").correct and choice.mark("Yes").correct
    assert Quiz.from_file(quiz.to_toml().encode(), "x").items == quiz.items


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ("question = 'Why?', answer = 'Because'", "question 1: The answer 'Because' is not a num"),
        ("question = 'Which?', options = ['1', '2'], answer = '-1'", "not one of the options"),
        ("question = 'Which?', options = ['1', '1']", "must differ"),
        ("question = 'Which?', options = ['1']", "from 2 to 8"),
        ("question = 'Which?', options = 'a, b'", "must be a list"),
        ("question = '?', kind = 'written', options = ['a', 'b']", "Only a question of the kind"),
        ('question = "$\\frac12$", answer = 1', "lost a backslash"),
        ("question = '?', anwser = 1", "Did you mean 'answer'"),
        ("answer = 1", "'question' is missing"),
        (f"question = '{'x' * 1001}'", "at most 1,000"),
    ],
    ids=lambda text: text[:30],
)
def test_slips_in_a_file_are_named(table, cause):
    with pytest.raises(MonolabError, match=cause):
        from_text(f"questions = [{{ {table} }}]")


def write(editor, kind, question, **fields):
    editor.kind.value, editor.question.value = kind, question
    for name, value in fields.items():
        setattr(getattr(editor, name), "label" if name == "right" else "value", value)


def test_a_teacher_makes_a_quiz_and_a_student_opens_its_link():
    page = Page()
    maker = page.open(make_quiz())
    maker.title.value, editor = 'Our "first" <quiz>', maker.editor
    maker.offered.children[1].children[0].click()
    maker.source.value = "own"
    write(editor, "typed", r"Twice $\frac13$?", answer="two thirds", attempt="0.667")
    assert "<mfrac>" in editor.preview.value and "Correct" in editor.verdict.value
    editor.done.click()
    write(editor, "choice", "Due?", options="Yes\n\n No ")
    editor.done.click()
    assert "Choose the right option" in str(editor.error)
    write(editor, "choice", "Due?", right="No")
    editor.options.value = "No\nYes"

    maker = another_tab(page).open(make_quiz())
    maker.share.click()
    assert "First finish" in str(maker.error) and not maker.links.children
    maker.editor.done.click()
    press(maker.chosen.children[2], "Up")
    press(maker.chosen.children[2], "Edit")
    maker.editor.answer.value = "0.6667"
    maker.editor.done.click()
    assert [getattr(q, "answer", q) for q in maker.quiz.items] == ["one-total", "No", "0.6667"]
    maker.share.click()
    files = downloads(maker)
    assert files["Our-first-quiz-answer-key.toml"] == maker.quiz.to_toml()
    assert "answer =" not in files["Our-first-quiz.toml"]

    opener = Page().open(take_quiz())
    opener.upload.receive("x.toml", b"version = 9")
    assert str(opener.error).startswith("x.toml does not open as a quiz.")
    opener.pasted.value = f"Due Friday: https://a.example/quiz/#{maker.links.children[0].code} ok?"
    opener.open.click()
    assert "&lt;quiz&gt;" in words(opener) and opener.opened.work.quiz.number == maker.quiz.number
    maker.title.value = "Another"
    assert not maker.links.children


def test_a_shared_quizs_key_outlasts_whatever_is_made_next():
    page = Page()
    maker = page.open(make_quiz())
    maker.upload.receive("key.toml", SAMPLE.read_bytes())
    maker.share.click()
    maker.share.click()
    assert page.downloads == [("Spinners-answer-key.toml", KEY.to_toml())]
    press(maker.chosen.children[1], "Remove")
    maker.offered.children[0].children[0].click()
    maker.share.click()
    second = maker.quiz.to_toml()
    maker.clear.click()
    assert not maker.chosen.children and not maker.title.value
    maker.undo.click()
    assert maker.quiz.to_toml() == second
    later = another_tab(page).open(make_quiz())
    assert [quiz.to_toml() for quiz in saved_quizzes(later.work)] == [second, KEY.to_toml()]
    later.saved.index = 2
    assert later.quiz.to_toml() == KEY.to_toml()
    page.sit(page.computer.enrol("A student"))
    assert not saved_quizzes(maker.work) and "café" not in words(maker)


def test_another_maker_prints_other_versions():
    makers = [Page().open(make_quiz()) for _ in range(2)]
    for maker in makers:
        maker.upload.receive("x.toml", SAMPLE.with_name("quiz-v2.toml").read_bytes())
        maker.share.click()
    ours, theirs = (downloads(maker).values() for maker in makers)
    assert [a == b for a, b in zip(ours, theirs, strict=True)] == [True, False, False]
