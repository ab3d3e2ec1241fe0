"""What must hold for every lesson that is found."""

import ast
import inspect
import re
from functools import cache
from pathlib import Path

import nbformat
import pytest
import sympy

from monolab.classwork.marking.bars import Bars
from monolab.classwork.marking.questions import Choice, Code, Prediction, Typed, Written
from monolab.classwork.wording import as_sympy
from monolab.course import lessons
from tests.course import figures, teaching_pages
from tests.refresh_notebooks import NOTEBOOKS, faults

REFRESH = "Run python -m tests.refresh_notebooks."

DIAGRAMS = r"lesson\.(board|tree|ring|link|play|turns)\("
"""Pictures that chart no figures, or whose text alternative has them all."""


@pytest.fixture(params=lessons.numbers(), ids="lesson{:02}".format)
def lesson(request):
    """A copy of the lesson with an empty record."""
    return type(lessons.open_lesson(request.param))()


def read(lesson):
    return nbformat.read(NOTEBOOKS / f"{lesson.notebook}.ipynb", as_version=4)


def sources(lesson, kind):
    return [cell.source for cell in read(lesson).cells if cell.cell_type == kind]


@cache
def named_figures(number):
    return figures.named_figures(lessons.open_lesson(number))


def as_expression(value):
    return sympy.sympify(str(value)) if isinstance(value, str) else as_sympy(value)


def as_typed(value):
    value = as_expression(value)
    if value.free_symbols or (value.is_Rational and len(str(value)) < 80):
        return str(value).replace("**", "^")
    return f"{float(value):.6g}"


def right_guess(prediction):
    if isinstance(prediction, Bars):
        return " ".join(f"{100 * float(chance):.1f}" for chance in prediction.answer)
    return prediction.right_options[0] if prediction.options else as_typed(prediction.answer)


def of_kind(lesson, kind):
    return [question for question in lesson.questions if isinstance(question, kind)]


def test_has_predictions_and_exercises_from_easy_to_stretch(lesson):
    assert lesson.predictions
    assert sum(not exercise.optional for exercise in lesson.exercises) >= 4
    assert lesson.exercises[0].level == "warm-up"
    assert "stretch" in {exercise.level for exercise in lesson.exercises}
    marked = [exercise for exercise in lesson.exercises if not isinstance(exercise, Written)]
    assert all(exercise.hints and exercise.solution for exercise in marked)
    assert any(exercise.mistakes for exercise in of_kind(lesson, Typed))
    if lesson.number <= 4:
        assert all(exercise.optional for exercise in of_kind(lesson, Code))
    keys = [question.key for question in lesson.questions]
    assert len(set(keys)) == len(keys)
    assert all(re.fullmatch("[a-z][a-z0-9_]*", key) for key in keys)


def test_typed_exercises_accept_the_answer_and_know_their_mistakes(lesson):
    for exercise in of_kind(lesson, Typed):
        answer = as_expression(exercise.answer)
        assert not answer.atoms(sympy.Float), f"{exercise.key} has an inexact answer"
        assert exercise.mark(as_typed(answer)).correct, exercise.key
        if not exercise.letters:
            assert exercise.mark(f"{float(answer):#.5g}").correct, exercise.key
        assert not exercise.mark(as_typed(answer * sympy.Rational(7, 5) + 1)).correct, exercise.key
        for value, hint in exercise.mistakes:
            assert exercise.show(value) != exercise.answer_text, exercise.key
            verdict = exercise.mark(as_typed(value))
            assert (verdict.kind, verdict.message) == ("mistake", hint), exercise.key


def test_choices_accept_one_option_and_explain_the_rest(lesson):
    for exercise in of_kind(lesson, Choice):
        verdicts = {option: exercise.mark(option) for option in exercise.options}
        assert [option for option in verdicts if verdicts[option].correct] == [exercise.answer]
        assert all(option.hint for option in verdicts if option != exercise.answer), exercise.key


def test_options_have_keys_that_outlast_their_wording(lesson):
    for question in lesson.questions:
        for option in getattr(question, "options", ()):
            assert re.fullmatch("[a-z0-9_]+", option.key), question.key


def test_code_exercises_accept_the_solution_as_shown_and_know_their_mistakes(lesson):
    imports = re.findall(r"(?m)^(?:import|from) .*", "\n".join(sources(lesson, "code")))
    for exercise in of_kind(lesson, Code):
        notebook = {"lesson": lesson}
        exec("\n".join([*imports, exercise.answer_text]), notebook)
        verdict = exercise.mark(notebook[exercise.model.__name__])
        assert verdict.correct, verdict.message
        assert exercise.mark(lambda *_: -12345).kind in ("wrong", "mistake")
        for mistake, hint in exercise.mistakes:
            assert exercise.mark(mistake).message.endswith(hint), exercise.key


def test_predictions_recognise_their_own_answer(lesson):
    for prediction in lesson.predictions:
        view, result = lesson.predict(prediction.key), lesson.reveal(prediction.key)
        assert "Answer:" not in result.status.value
        view.answer.value = right_guess(prediction)
        view.commit.click()
        assert "Spot on" in result.status.value, prediction.key


def test_notebook_asks_every_question_in_order(lesson):
    code = "\n".join(sources(lesson, "code"))

    def called(methods):
        return re.findall(rf'lesson\.(?:{methods})\(\s*"(\w+)"', code)

    assert f"lesson = open_lesson({lesson.number})" in sources(lesson, "code")[0]
    assert called("predict|exercise") == [question.key for question in lesson.questions]
    assert sorted(called("reveal")) == sorted(q.key for q in of_kind(lesson, Prediction))
    assert called("check") == [exercise.key for exercise in of_kind(lesson, Code)]
    assert "lesson.start()" in code and "lesson.finish()" in code
    assert "seed=" not in code, "Each student gets different dice."


def test_notebook_has_its_title_and_links_to_the_next(lesson):
    prose = sources(lesson, "markdown")
    assert prose[0].startswith(f"# {lesson.number}. {lesson.title}\n")
    for following in NOTEBOOKS.glob(f"{lesson.number + 1:02}-*.ipynb"):
        assert f"]({following.name})" in prose[-1]


def test_figures_in_the_notebook_are_the_computed_ones(lesson):
    named = named_figures(lesson.number)
    found = [figures.complaints(text, named) for text in sources(lesson, "markdown")]
    assert not any(found), "\n".join(line for lines in found for line in lines)


def test_figures_on_the_teachers_page_are_the_computed_ones(lesson):
    text = teaching_pages.page_path(lesson).read_text("utf-8").partition(teaching_pages.MARK)[0]
    found = figures.complaints(text, named_figures(lesson.number))
    assert not found, "\n".join(found)


def test_no_question_has_a_fraction_or_a_decimal_typed_into_it(lesson):
    package = Path(inspect.getfile(type(lesson))).parent
    for path in package.glob("questions.py"):
        tree = ast.parse(path.read_text("utf-8"))
        texts = [node.value for node in ast.walk(tree) if isinstance(node, ast.Constant)]
        typed = [figure for text in texts if isinstance(text, str) for figure in figures.find(text)]
        assert not {figure.text for figure in typed if not figure.whole} - {"95%"}


def test_teachers_page_is_whole_and_up_to_date(lesson):
    text = teaching_pages.page_path(lesson).read_text("utf-8")
    assert text.startswith(f"# {lesson.number}. {lesson.title}\n")
    assert {"Goals", "Timing", "Misconceptions", "Discussion"} <= {*re.findall("## (.*)", text)}
    assert sum(map(int, re.findall(r"(?m)^\| (\d+) min \|", text))) in (45, 90)
    assert set(teaching_pages.standards(lesson)) <= set(teaching_pages.STANDARDS)
    assert text == teaching_pages.page(lesson), REFRESH


def test_every_chart_offers_its_figures_as_a_table(lesson):
    for cell in read(lesson).cells:
        for data in (output.get("data", {}) for output in cell.get("outputs", ())):
            is_blank_board = 'alt="A board to play on.' in data.get("text/html", "")
            if "image/png" in data and not (is_blank_board or re.search(DIAGRAMS, cell.source)):
                assert "<table" in data.get("text/html", ""), cell.source


def test_every_charts_table_has_real_headings(lesson):
    for cell in read(lesson).cells:
        for data in (output.get("data", {}) for output in cell.get("outputs", ())):
            assert not re.search(">(Item|Value)</th>", data.get("text/html", "")), cell.source


def test_index_lists_every_lesson_and_its_standards():
    assert teaching_pages.INDEX.read_text("utf-8") == teaching_pages.index(), REFRESH


@pytest.mark.parametrize("path", sorted(NOTEBOOKS.glob("*.ipynb")), ids=lambda path: path.stem)
def test_saved_notebook_reads_well_with_no_kernel(path):
    assert not faults(nbformat.read(path, as_version=4)), REFRESH
    assert path.stat().st_size < 1_000_000
