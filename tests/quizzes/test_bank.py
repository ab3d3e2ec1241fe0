import json
from collections import Counter
from pathlib import Path
from random import Random

import pytest

from monolab.classwork.markup import as_html
from monolab.classwork.quizzes.bank import BANK
from monolab.classwork.quizzes.plan import fingerprint
from monolab.course import Quiz, question_bank
from monolab.course.lessons import numbers
from tests.quizzes.by_counting import COUNTED

SAMPLES = Path(__file__).parents[1] / "samples"


def test_the_bank_covers_every_lesson():
    assert len(BANK) >= 40 and set(BANK) == set(COUNTED)
    assert all(len(question_bank(number)) for number in numbers())


@pytest.mark.parametrize("key", BANK)
def test_each_answer_is_confirmed_and_no_mistake_equals_it(key):
    seen = set()
    for seed in range(60):
        pool = ("quiz", "practice")[seed % 2]
        givens, worked = BANK[key].draw(Random(seed), pool)
        counted = float(COUNTED[key](**givens))
        assert float(worked.answer) == pytest.approx(counted, rel=1e-8, abs=1e-12), givens
        assert 0 < counted < 1 or not worked.is_chance or counted == 0, givens
        assert all(abs(float(v) - counted) > abs(counted) / 100 for v in worked.mistakes.values())
        if worked.question not in seen and len(seen) < 10:
            question = BANK[key].question(Random(seed), pool)
            style = ".0f" if isinstance(worked.answer, int) else "#.3g"
            assert question.mark(f"{counted:{style}}").correct, givens
            for value, hint in question.mistakes:
                assert question.mark(f"{float(value):{style}}").message == hint, givens
            assert "<math" not in as_html(question.question + question.solution)
        seen.add(worked.question)
    assert len(seen) >= 12


@pytest.mark.parametrize("key", BANK)
def test_neither_practice_nor_one_answer_learnt_by_heart_passes_a_quiz(key):
    random = Random(1)
    asked, practised = (
        [BANK[key].draw(random, pool)[1] for _ in range(300)] for pool in ("quiz", "practice")
    )
    answers = Counter(worked.answer for worked in asked)
    assert not answers.keys() & {worked.answer for worked in practised}
    assert len(answers) >= 40 and max(answers.values()) < 0.15 * len(asked)


def test_a_rivals_hand_is_possible_with_levys_deck():
    """It has 18 cards of +1, 6 of −2, and 48 in all."""
    random = Random(1)
    for pool in ("quiz", "practice") * 150:
        givens, _ = BANK["holds-the-card"].draw(random, pool)
        assert givens["left"] <= 18 and givens["unseen"] - givens["left"] <= 30
        assert BANK["two-of-a-kind"].draw(random, pool)[0]["alike"] <= 6


def test_a_die_with_one_possible_face_has_no_range():
    assert "The lower die must be 1," in BANK["gap-between-dice"].pose(sides=6, gap=5).solution


def drawn(key, seeds):
    quiz = Quiz("Sample", [key])
    return fingerprint(question for seed in seeds for question in quiz.questions_of(seed))


@pytest.mark.parametrize(("version", "seeds"), [(1, range(1, 31)), (2, "abcdefghijklmnop")])
def test_released_templates_keep_their_numbers(version, seeds):
    """Work is marked by drawing its numbers again. To change a template, add another."""
    released = json.loads((SAMPLES / f"bank-v{version}.json").read_text("utf-8"))
    assert {key: drawn(key, seeds) for key in released} == released
    assert version == 1 or set(released) == set(BANK)
