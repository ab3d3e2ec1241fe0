"""Every question of the course accepts what its box asks for, and nothing that is wrong."""

import re
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from random import Random

import pytest
import sympy

from monolab.classwork.quizzes.bank import BANK
from monolab.classwork.wording import as_decimal, dollars, said
from monolab.course import Typed
from monolab.course.activities.fill_in import FillIn
from monolab.course.lessons import numbers, open_lesson


def as_asked(value, instruction, off_by=0):
    """A value as typed by a student who reads the box, or so many units out in its last place."""
    exact = Decimal(f"{float(value):.14g}")
    if "whole number" in instruction:
        place = 0
    else:
        figures = int(re.search(r"(\d+) significant", instruction)[1])
        rounded = Context(figures, ROUND_HALF_UP).plus(exact)  # 99.96 becomes 100, not 100.0.
        place = rounded.adjusted() + 1 - figures
    unit = Decimal(1).scaleb(place)
    return f"{exact.quantize(unit, ROUND_HALF_UP) + off_by * unit:,f}"


def assert_fair(question):
    asked, answers = question.instruction, [question.answer, *question.also]
    if question.letters:
        assert all(letter in asked for letter in question.letters)
        assert question.mark(question.answer_text).correct, question
        assert not question.mark(f"1.01*({question.answer_text})").correct, question
        assert not any(question.mark(said(value)).correct for value, _ in question.mistakes)
        return
    right = {as_asked(answer, asked) for answer in answers}
    for typed in right:
        assert question.mark(typed).correct, (question.question, typed)
    for off_by in (-1, 1):
        typed = as_asked(question.answer, asked, off_by)
        is_a_tie = typed == as_asked(float(question.answer) * (1 - 1e-9), asked)
        if typed not in right and not is_a_tie:
            assert not question.mark(typed).correct, (question.question, typed)
    for value, hint in question.mistakes:
        typed = as_asked(value, "3 significant" if "whole" in asked else asked)
        verdict = question.mark(typed)
        assert not verdict.correct, (question.question, typed)
        assert verdict.message == hint or question.figures < 3, (question.question, typed)


@pytest.mark.parametrize("number", numbers())
def test_every_exercise(number):
    for exercise in open_lesson(number).exercises:
        if isinstance(exercise, Typed):
            assert_fair(exercise)
            assert exercise.mark(exercise.answer_text).correct, exercise
        elif isinstance(exercise, FillIn):
            for off_by in (0, 1):
                cells = (
                    as_asked(b.value, exercise.instruction, off_by)
                    for b in exercise.blanks.values()
                )
                assert exercise.mark(";".join(cells)).correct == (off_by == 0)


@pytest.mark.parametrize("key", BANK)
def test_300_draws_of_every_template(key):
    random = Random(key)
    drawn = [BANK[key].question(random) for _ in range(300)]
    for question in {(q.answer, *q.mistakes): q for q in drawn}.values():  # Many come twice.
        assert_fair(question)


@pytest.mark.parametrize(
    ("number", "key", "right", "asked_about", "wrong"),
    [
        (1, "nine", "there are 4", "3+6, 4+5, 5+4, 6+3|4!", "3|5"),
        (14, "needed", "38,400|38415|38,414.6|40,000", "38.416|38,000", "39,500|10,000"),
        (14, "error", "2 percentage points|2pp|2%", "2|2 points", "3 percentage points"),
        (14, "upper", "0.379|0.36+1.959964*0.0096", "0.341 to 0.379|0.341-0.379", "0.341"),
        (15, "rest", "-15|-15%|−15 points|-15 percentage points", "-0.15|0.3", "15|15%|-16%"),
        (15, "miss", "36% - 57% = -21 points|0.36-0.57 = -0.21 = -21", "0.36-0.57", "57-36"),
    ],
)
def test_the_lessons_own_answers(number, key, right, asked_about, wrong):
    (exercise,) = [exercise for exercise in open_lesson(number).exercises if exercise.key == key]
    for answers, outcome in [(right, (1, 1)), (asked_about, (0, 0)), (wrong, (0, 1))]:
        for typed in answers.split("|"):
            verdict = exercise.mark(typed)
            assert (verdict.correct, verdict.costs_a_try) == outcome, typed


def test_the_bank_takes_luck_in_points_or_with_a_percent_sign():
    question = BANK["luck-of-a-roll"].question(Random(0))
    assert "percentage points" in question.instruction
    assert question.mark(as_asked(question.answer, question.instruction) + "%").correct


def test_keys_round_halves_up():
    assert said(Fraction(29, 32)) == said(sympy.Rational(29, 32)) == "29/32 ≈ 0.9063"
    assert said(Fraction(-29, 32)) == "−29/32 ≈ −0.9063" and said(0.90625) == "about 0.9063"
    assert said(Fraction(8001, 8)) == "8001/8 ≈ 1,000.13"
    assert dollars(Fraction(1, 8)) == "$0.13" and dollars(2.675) == "$2.68"
    assert as_decimal(Fraction(1, 64), 4) == "0.01563"
