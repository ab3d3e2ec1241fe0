"""Questions as a teacher writes them, and the cards on which a student answers them."""

import re
import sys
import time
from fractions import Fraction
from pathlib import Path

import pytest

import monolab as ml
from monolab.classwork.marking import watchdog
from monolab.classwork.markup import as_html, as_text
from monolab.classwork.publishing.running import run
from monolab.classwork.work.codes import code_for
from monolab.course import Choice, Code, Lesson, Option, Prediction, Typed, Written


def card(question):
    lesson = Lesson("Trial", [question])
    return lesson.exercise(question.key), lesson


def eight(**more):
    return Typed(key="eight", question="P(8)?", **{"answer": Fraction(5, 36)} | more)


def test_the_guide_reaches_a_checked_question_in_ten_lines():
    guide = (Path(__file__).parents[2] / "docs/own-lessons.md").read_text("utf-8")
    source = re.search("(?s)```python\n(.*?)```", guide)[1]
    view = run(source, {})
    view.answer.enter("5/36")
    assert "Correct" in view.status.value and len(source.splitlines()) <= 10


@pytest.mark.parametrize("answer", [Fraction(5, 36), 5 / 36, "5/36", lambda: Fraction(5, 36)])
def test_an_answer_may_be_given_in_any_natural_way(answer):
    assert eight(answer=answer).answer == Fraction(5, 36)
    assert eight(answer=answer).mark("5 of 36").correct


def test_an_unreadable_or_rough_answer_costs_no_try_and_the_box_says_what_it_wants():
    view, lesson = card(eight())
    for typed in ("", "no idea", "0.14"):
        view.answer.enter(typed)
    assert not lesson.answer("eight").tries and "does not count as a try" in view.status.value
    assert any("3 significant figures" in getattr(part, "value", "") for part in view.children)
    view.answer.enter("0.139")
    assert lesson.answer("eight")[:2] == (("0.139",), True)


def test_figures_also_and_mistakes_reach_the_checker():
    question = eight(figures=2, also=[5], mistakes={"1/11": "Count outcomes."})
    assert question.mark("0.14").correct and question.mark("5").correct
    assert question.mark("1/11").message == "Count outcomes." and "2 sig" in question.instruction


def test_a_hint_hands_in_nothing_and_hints_come_before_the_solution():
    (view, lesson), shown = card(eight(hints=["List.", "Divide."], solution="Five.")), []
    view.answer.value = "5/"
    while not view.hint.disabled:
        view.hint.click()
        shown.append(re.findall(r"<b>(Hint \d|Solution)", view.help.value))
    assert shown == [["Hint 1"], ["Hint 1", "Hint 2"], ["Hint 1", "Hint 2", "Solution"]]
    assert not lesson.answer("eight").tries and view.answer.value == "5/"


def test_a_prediction_cannot_be_changed_and_its_result_waits_for_it():
    lesson = Lesson("Trial", [Prediction(key="rolls", question="How many?", answer=12)])
    view, result = lesson.predict("rolls"), lesson.reveal("rolls")
    assert "12" not in as_text(result.status.value)
    for guess in ("30", "12"):
        view.answer.value = guess
        view.commit.click()
    assert lesson.guess("rolls") == "30" and "too high" in result.status.value


def test_typed_text_stays_text():
    lesson = Lesson("Trial", [eight(), Written(key="why", question="Why?")])
    for key in ("eight", "why"):
        view = lesson.exercise(key)
        view.answer.value = "<img src=x>$1$ ![a](b)"
        view.check.click()
        assert "<img" not in view.status.value + view.help.value + lesson.finish().table.value


def test_an_explanation_is_kept_whole_and_is_final_once_the_model_is_shown():
    view, lesson = card(Written(key="why", question="Why?", solution="Because."))
    view.answer.value = words = "Dice have no memory.\n" * 20
    assert "Because" not in view.help.value
    view.check.click()
    assert lesson.answer("why").text == words
    assert "Because" in view.help.value and view.answer.disabled
    codes = lesson.pool_answers(code_for(lesson.work))
    assert "Handed in by 1" in codes.results.value


def test_records_and_codes_outlive_the_rewording_and_reordering_of_options():
    def lesson(*options):
        shared = {"question": "Which?", "options": options, "answer": "red"}
        return Lesson("Trial", [Prediction(key="p", **shared), Choice(key="c", **shared)])

    before = lesson(Option("red", "Rde"), Option("blue", "Blue"))
    after = lesson(Option("blue", "The blue one"), Option("red", "The red one"))
    guess, choice = before.predict("p"), before.exercise("c")
    guess.answer.value = choice.answer.value = "Rde"
    guess.commit.click()
    choice.check.click()
    assert "Rde" not in [entry.value for entry in before.work if entry.kind != "draft"]
    after.work.open(before.work.student, before.work)
    assert "<b>The red one</b>. Spot on" in after.reveal("p").status.value
    assert "Correct" in after.exercise("c").status.value
    assert "The red one\n1" in as_text(after.pool_answers(code_for(before.work)).results.value)


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        (r"Is $\frac{1}{6}$ big?", "Is <math"),
        ("$200, or $50 and $1,000", "<span>$</span>200, or <span>$</span>50 and <span>$</span>1"),
        (r"\$5 or $x$", "<span>$</span>5 or <math"),
        ("$a_1 * b_2 * c$", "<msub>"),
        (r"$\text{<img src=x>}$", "&lt;img"),
        (r"$x^1^2$", "<code>"),
        ("`$x$` <b>", "<code>$x$</code> &lt;b&gt;"),
    ],
)
def test_latex_is_set_and_money_is_not(text, shown):
    assert shown in as_html(text) and "<img" not in as_html(text)


@pytest.mark.parametrize(
    ("make", "advice"),
    [
        (lambda: eight(answer="Heads"), "needs a number"),
        (lambda: eight(mistakes=[0.5]), "with its hint"),
        (lambda: eight(solution="$\frac{5}{36}$"), "Put an r"),
        (lambda: Choice(key="c", question="?", options=["Yes", "No"], answer="Yess"), "'Yes'"),
        (lambda: Choice(key="c", question="?", options=["A", "A"], answer="A"), "must differ"),
        (lambda: Code(key="c", question="?", model=abs), "cases="),
        (lambda: Lesson([eight()]), "needs a title"),
        (lambda: Lesson("Trial", eight()), "as a list"),
        (lambda: Lesson("Trial", [eight(), eight()]), "Two questions"),
        (lambda: Lesson("Trial", [eight()]).exercise("eihgt"), "Did you mean 'eight'"),
    ],
)
def test_a_slip_of_the_teachers_is_refused_with_its_fix(make, advice):
    with pytest.raises(ml.BadValueError, match=advice):
        make()


def double(n):
    return 2 * n


def written(body):
    names = {"time": time}
    exec(f"def double(n):\n    {body}", names)
    return names["double"]


@pytest.mark.parametrize(
    ("body", "said"),
    [
        ("print(2 * n)", "in place of `print`"),
        ("return None", "returns nothing"),
        ("while True: pass", "still running"),
        ("while True: print(n)", "still running"),
        (
            "while True:\n        try:\n            n += 1\n        except:\n            pass",
            "still",
        ),
        ("return sum(iter(lambda: 1, 0))", "still running"),
        ("return sum(range(10**12))", "too long"),
        ("return input()", "`input`"),
        ("return double(n)", "calls itself"),
        ("time.sleep(999); return n + n", "Correct"),
        ("raise SystemExit", "SystemExit"),
    ],
)
def test_no_code_hangs_a_question(body, said, monkeypatch, capsys):
    if said.startswith("still"):
        monkeypatch.setattr(watchdog, "SECONDS", 0.05)
    function, tracer = written(body), sys.gettrace()
    assert said in Code(key="c", question="?", model=double, cases=[3]).mark(function).message
    assert sys.gettrace() is tracer and "range" not in function.__globals__
    assert len(capsys.readouterr().out) <= 1000


def test_a_verdict_says_whether_the_attempt_is_blank():
    code = Code(key="c", question="?", model=double, cases=[3])
    assert code.mark(written("pass")).is_blank and eight().mark(" ").is_blank
    assert not code.mark(written("print(n)")).is_blank and not eight().mark("what?").is_blank


def test_a_fresh_notebooks_empty_function_does_not_replace_the_students_code():
    def attempt(n):
        return n

    def empty(n):
        return None

    lesson = Lesson("Trial", [Code(key="c", question="?", model=double, cases=[3])])
    lesson.check("c", attempt)
    lesson.check("c", empty)
    assert "return n" in lesson.answer("c").text and len(lesson.answer("c").tries) == 1
