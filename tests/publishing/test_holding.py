"""A cell that depends on a held one is held."""

import pytest

from monolab.classwork.publishing.notebooks import cells_of
from monolab.course import guided_page, student_edition
from tests.publishing.notebooks import DICE, code, notebook, words
from tests.publishing.test_editions import saved_after_run_all


@pytest.mark.parametrize(
    ("held", "later", "waits"),
    [
        ("p = 1 / 6", "print(p)", True),
        ("p, q = 1, 5", "r = q\n---\ndef f(): return r\n---\nf()", True),
        ("def f(): return 1", "[f() for _ in rolls]", True),
        ("import math", "math.pi", True),
        ("class Die: pass", "class Fair(Die): pass", True),
        ("rolls.append(6)", "rolls", True),
        ("rolls[0] = 6", "rolls += [1]", True),
        ("p = 1 / 6", "p = 1 / 2\n---\nprint(p)", False),
        ("for n in rolls: pass", "for n in rolls: print(n)", False),
        ("p = 1 / 6", "def f(p): return [p for p in p]", False),
        ("import random", "random.random()", False),
        ("lesson.note = 1", "lesson.exercise('b')", False),
    ],
)
def test_what_waits(held, later, waits):
    cells = [DICE, code("import random\nrolls = [1]"), code(held, "after:a")]
    cells += map(code, later.split("\n---\n"))
    assert cells_of(notebook(*cells))[-1].after == (("a",) if waits else ())


def test_both_cells_show_once_the_answer_is_earned():
    cells = code("sixes = 6 * 111", "after:a"), code("print('Sixes:', sixes)")
    source = notebook(DICE, code("lesson.exercise('a')"), *cells)
    page = guided_page(source)
    page.go(2)
    assert "finish exercise 1" in words(page) and "666" not in words(page)
    edition = student_edition(source)
    assert "Sixes: 666" not in saved_after_run_all(edition)
    assert "Sixes: 666" in saved_after_run_all(edition, "lesson.exercise('a').answer.enter('1/6')")
