"""The chain editor: its rules against `ml.Chain`, and its widget as the browser drives it."""

import json
import random
from fractions import Fraction as F

import pytest
import sympy

import monolab as ml
from monolab.course import Lesson
from monolab.markov.sketch import Sketch
from monolab.widgets.chain_editor.editor import STOPS

WEATHER = {"sun": {"sun": 0.9, "rain": 0.1}, "rain": {"sun": 0.5, "rain": 0.5}}


def do(editor, action, *at, text=""):
    editor.drawing._handle_custom_msg({"do": action, "at": at, "text": text}, [])


def test_any_edits_leave_a_chain_whose_long_run_is_that_of_ml_chain():
    dice, kinds = random.Random(1), set()
    for size in [*range(1, 7)] * 10:
        sketch = Sketch.of("ABCDEF"[:size])
        for _ in range(dice.randrange(3 * size)):
            arrow = dice.randrange(size), dice.randrange(size)
            sketch = sketch.with_arrow(arrow)
            if arrow[0] != arrow[1]:
                sketch = sketch.with_chance(arrow, dice.choice([F(1), *STOPS]))
        if size > 1 and dice.random() < 0.3:
            sketch = sketch.without(dice.randrange(size)).with_state()
        chain = ml.Chain([[*row] for row in sketch.rows])
        assert sketch.long_run() == [*chain.long_run(0).values()]
        kinds.add(min(2, len(chain.closed_classes)))
    assert kinds == {1, 2}


def test_a_row_can_be_typed_from_left_to_right_over_any_other():
    dice = random.Random(2)
    for _ in range(200):
        sketch = Sketch.of("ABCD")
        source = dice.randrange(4)
        for _ in range(3):
            cuts = [0, *sorted(dice.choices(range(7), k=3)), 6]
            row = tuple(F(cuts[n + 1] - cuts[n], 6) for n in range(4))
            for target, chance in enumerate(row):
                sketch = sketch.with_chance((source, target), chance)
            assert sketch.rows[source] == row


def test_a_drag_shows_what_its_release_gives():
    editor = ml.edit_chain(WEATHER)
    do(editor, "pick", 0, 1)
    stop = next(s for s in editor.drawing.view["stops"] if s["row"][1][2] == "1/3")
    do(editor, "set", 0, 1, text="1/3")
    assert stop["shares"] == editor.drawing.view["shares"]
    assert stop["shares"][0][1] == "3/5 = 60.0%"
    assert editor.chain.stationary()["sun"] == sympy.Rational(3, 5)
    editor.undo.click()
    assert editor.chain["sun"]["rain"] == sympy.Rational(1, 10)


def test_the_token_walks_the_chain_and_a_change_begins_its_tally_again():
    editor = ml.edit_chain(WEATHER)
    for _ in range(10):
        editor.steps[-1].click()
    assert editor.visits[0] / 10_000 == pytest.approx(5 / 6, abs=0.03)
    do(editor, "rename", 0, None, text=" <b>dry</b> ")
    assert sum(editor.visits) == 10_000
    assert "<b>dry" not in editor.static_html()
    editor.add.click()
    do(editor, "join", 1, 2)
    assert editor.visits == [0, 0, 0]
    assert editor.chain.long_run("<b>dry</b>")["A"] == 1


@pytest.mark.parametrize(
    ("action", "at", "text", "says"),
    [
        ("set", (0, 1), "25", "between 0 and 1"),
        ("set", (0, 1), "sqrt(0.5)", "Give a fraction"),
        ("set", (0, 1), "", "number"),
        ("rename", (0, None), "RAIN", "already a state"),
        ("rename", (0, None), " ", "1 to 20"),
    ],
)
def test_a_bad_edit_is_explained_and_changes_nothing(action, at, text, says):
    editor = ml.edit_chain(WEATHER)
    before = editor.sketch
    do(editor, action, *at, text=text)
    assert says in str(editor.error)
    assert editor.sketch == before


def test_it_comes_back_from_the_log_and_damage_is_harmless():
    lesson = Lesson("Chains", [])
    editor = ml.edit_chain(lesson=lesson, key="mine")
    first = editor.sketch
    editor.add.click()
    do(editor, "set", 2, 0, text="12.5%")
    editor.steps[1].click()
    again = ml.edit_chain(lesson=lesson, key="mine")
    assert (again.sketch.rows, again.visits) == (editor.sketch.rows, editor.visits)
    state = json.loads(lesson.work.latest("state", "chain mine"))
    for field in state:
        for damage in ("<img>", ["<img>"], [], [[9]], None, -1, 99):
            lesson.work.revise("state", "chain mine", json.dumps(state | {field: damage}))
            assert editor.sketch == first


def test_a_chain_that_it_cannot_show_is_refused():
    with pytest.raises(ml.TooLargeError, match="room for 6 states"):
        ml.edit_chain(sympy.eye(7))
    p = sympy.Symbol("p")
    with pytest.raises(ml.BadValueError, match="fractions"):
        ml.edit_chain([[p, 1 - p], [1, 0]])
