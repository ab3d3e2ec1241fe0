import json
from pathlib import Path
from random import Random

import pytest

from monolab.classwork.markup import as_html
from monolab.classwork.quizzes.bank import BANK
from monolab.classwork.quizzes.plan import fingerprint
from monolab.course import Quiz, question_bank
from monolab.course.lessons import numbers
from tests.quizzes.by_counting import COUNTED

DRAWN = Path(__file__).parents[1] / "samples" / "bank-v1.json"


def test_the_bank_covers_every_lesson():
    assert len(BANK) >= 40 and set(BANK) == set(COUNTED)
    assert all(len(question_bank(number)) for number in numbers())


@pytest.mark.parametrize("key", BANK)
def test_each_answer_is_confirmed_and_no_mistake_equals_it(key):
    seen = set()
    for seed in range(200):
        givens, worked = BANK[key].draw(Random(seed))
        counted = float(COUNTED[key](**givens))
        assert float(worked.answer) == pytest.approx(counted, rel=1e-8, abs=1e-12), givens
        assert 0 < counted < 1 or not worked.is_chance or counted == 0, givens
        assert all(abs(float(v) - counted) > abs(counted) / 100 for v in worked.mistakes.values())
        if worked.question not in seen and len(seen) < 20:
            question = BANK[key].question(Random(seed))
            assert question.mark(f"{counted:#.3g}").correct, givens
            for value, hint in question.mistakes:
                assert question.mark(f"{float(value):#.3g}").message == hint, givens
            assert "<math" not in as_html(question.question + question.solution)
        seen.add(worked.question)
    assert len(seen) >= 12


def drawn(key):
    quiz = Quiz("Sample", [key])
    return fingerprint(question for n in range(1, 31) for question in quiz.questions_for(n))


def test_released_templates_keep_their_numbers():
    """Old records are marked by drawing their numbers again. To change a template, add another."""
    released = json.loads(DRAWN.read_text("utf-8"))
    assert {key: drawn(key) for key in BANK} == released
