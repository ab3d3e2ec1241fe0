"""What surrounds a lesson's steps: optional depth, the glossary, slow work and the way on."""

import json
import re
import threading
from fractions import Fraction

import pytest

import monolab as ml
from monolab._display import percent
from monolab.classwork.glossary import terms, with_glossary
from monolab.classwork.markup import as_text, cell_html
from monolab.classwork.publishing.notebooks import bundled_notebook
from monolab.course import Lesson, Prediction, Typed, slow, student_edition
from monolab.course.guided import linked_page, served_page
from monolab.site.contents import choose_contents
from tests.course.answers import commit_all
from tests.publishing.notebooks import code, notebook, text, words


def lesson_of(optional=True):
    asked = [Typed(key=key, question=f"{key}?", answer=1) for key in "abc"]
    deep = Typed(key="deep", question="Deep?", answer=1, optional=optional)
    return Lesson("Depths", [*asked, deep, Prediction(key="guess", question="Guess?", answer=1)])


def ask(key, *tags):
    return code(f"lesson.exercise({key!r})", *tags)


DEPTH = [
    *(text("## Main"), ask("a")),
    *(text("## The quartic", "deeper"), code("lesson.predict('guess')", "deeper")),
    *(code("lesson.ran = True", "deeper"), ask("deep", "deeper")),
    *(code("print('A picture')"), ask("b")),
]


def test_next_and_back_pass_over_depth_and_run_none_of_it():
    lesson = lesson_of()
    page = lesson.page(notebook(*DEPTH))
    page.next.click()
    assert page.deeper.description == "Go deeper: The quartic" and "2 of 5" in page.progress.value
    page.next.click()
    assert "A picture" in words(page.body) and "Main" in words(page.body)
    assert "3 of 5" in page.progress.value and page.deeper.layout.display == "none"
    assert not hasattr(lesson, "ran")
    page.back.click()
    assert "a?" in words(page.body)


def test_depth_is_entered_by_its_button_and_left_at_its_end_or_at_once():
    page = lesson_of().page(notebook(*DEPTH))
    for leave in ([page.next] * 2, [page.deeper]):
        page.go(1)
        page.deeper.click()
        assert "Guess?" in words(page.body) and "Optional: 1 of 2" in page.progress.value
        for button in leave:
            button.click()
        assert "A picture" in words(page.body)


def test_depth_may_cost_no_mark_and_lock_nothing():
    with pytest.raises(ml.BadFileError, match="optional=True"):
        lesson_of(optional=False).page(notebook(*DEPTH))
    with pytest.raises(ml.BadFileError, match="waits for 'deep'"):
        lesson_of().page(notebook(*DEPTH, text("So it is.", "after:deep")))


def test_a_page_keeps_its_place_when_its_steps_change():
    lesson = lesson_of()
    lesson.work.append("right", "a", "1")
    lesson.page(notebook(*map(ask, "abc"))).go(2)
    pictures = [code(f"print({n})") for n in range(3)]
    longer = notebook(text("## New"), *pictures, *map(ask, "abc"))
    assert "b?" in words(lesson.page(longer).body)
    for number, shown in ((1, "a?"), (99, "b?")):  # An earlier release kept only a number.
        lesson.work.revise("state", "page", json.dumps({"step": number}))
        assert shown in words(lesson.page(longer).body)


def test_a_result_beside_a_question_follows_the_students_data():
    lesson = lesson_of()
    result = code("print('Rolls:', lesson.work.latest('state', 'rolls'))", "same-step")
    page = lesson.page(notebook(ask("a"), result))
    page.go(1)
    page.go(0)
    lesson.work.revise("state", "rolls", "42")
    page.go(1)
    assert "Rolls: 42" in words(page.body)


@pytest.mark.parametrize(("sentences", "column"), [(1, "ml-notes"), (30, "ml-activity")])
def test_an_exercise_about_a_figure_goes_in_the_column_with_room(sentences, column):
    prose = text("## Look\n\n" + r"The chance is $\frac12$. " * sentences)
    cells = prose, code("print('A figure')"), code("lesson.exercise('a')", "same-step")
    page = lesson_of().page(notebook(*cells))
    page.go(1)
    parts = {part._dom_classes[0]: part for part in page.body.children[0].children}
    assert "a?" in words(parts[column]) and "A figure" in words(parts["ml-activity"])
    assert parts["ml-text"].children[0].value.count("</math>.</span>") == sentences


def test_two_exercises_stand_side_by_side_in_order():
    page = lesson_of().page(notebook(ask("a"), code("lesson.exercise('b')", "same-step")))
    page.go(1)
    _, left, right, _ = page.body.children[0].children
    assert "a?" in words(left) and "b?" in words(right) and page.steps[1].has_two_columns


def test_the_last_step_links_to_the_next_lesson_if_there_is_one(monkeypatch):
    monkeypatch.setenv("QUERY_STRING", "lesson=14")
    page = served_page(13)
    assert "How sure" in words(page) and page.onward.layout.display == "none"
    commit_all(page._lesson)
    page.go(99)
    assert 'href="?lesson=15"' in page.onward.value and page.onward.layout.display is None
    page._lesson.work.close()
    assert not linked_page(16, "nowhere").onward.value


def test_a_term_opens_once_in_running_text_and_changes_no_word():
    markup = cell_html("A Markov chain is a Markov chain.\n\n### Variance\n`variance`, **Mean.**")
    marked = with_glossary(markup)
    assert re.findall('data-term="(.*?)"', marked) == ["Markov chain", "mean"]
    assert as_text(marked) == as_text(markup)
    assert re.findall('popovertarget="(.*?)"', marked) == re.findall(' id="(.*?)"', marked)


def test_a_students_notebook_has_the_meanings_folded_under_the_text():
    edition = json.dumps(student_edition(bundled_notebook("14-how-sure")))
    assert "<summary>Glossary: " in edition and terms()["z-score"].meaning in edition


def test_slow_work_shows_what_it_has_and_stops_when_told():
    is_half_way, steps = threading.Event(), []

    @slow
    def endless():
        yield 0.5, "Half"
        while True:
            is_half_way.set()
            steps.append(1)
            yield 0.5

    view = endless()
    view.viewer.seen = True
    assert is_half_way.wait(10)
    view.stop.click()
    view.result()
    taken = len(steps)
    assert "Half" in view.view.value and "50% done" in view.status.value
    assert view.again.layout.display is None and len(steps) == taken


def test_an_exact_half_of_a_percentage_rounds_up():
    shares = [percent(Fraction(29, 32)), percent(Fraction(-1, 16), 1), percent(Fraction(1, 4))]
    assert shares == ["90.63%", "−6.3%", "25.00%"]


def test_on_a_site_a_lesson_leads_only_to_one_that_is_there_and_the_rules_have_a_page():
    contents = choose_contents([1, 2, 4], [])
    codes = {page.folder: page.code for page in contents.pages}
    assert codes["lesson-1"].endswith("linked_page(1, '../lesson-2/')")
    assert codes["lesson-2"].endswith("guided_page(2)") and "how_monopoly_works()" in codes["rules"]
    assert contents.more[0].links == (("Page", "rules/"),)
