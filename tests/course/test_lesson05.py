"""Lesson 5 against counts made by hand, and its widgets."""

import re
from fractions import Fraction as F
from itertools import product

import networkx as nx
import pytest

from monolab import Chain, MonolabError, landing_odds
from monolab.course.activities.tiny_board import ROWS, STATES
from monolab.course.lessons.l05_states import questions as lesson05
from tests.course.answers import fresh, questions
from tests.widgets.test_chain_editor import do

QUESTIONS = questions(5)


def test_the_tiny_chain_is_the_one_counted_by_hand_and_the_one_in_the_solution():
    for (n, start), end in product(enumerate(STATES), STATES):
        stops = [min((n + a + b) % 4, 2) for a, b in product((1, 2), repeat=2)]
        assert ROWS[start][end] == F(stops.count(STATES.index(end)), 4)
        assert Chain(lesson05.tiny_graph())[start][end] == ROWS[start][end]


def test_the_matrix_s_solution_is_a_matrix():
    view = fresh(5).exercise("rows")
    for _ in range(len(view.question.hints) + 1):
        view.hint.click()
    assert "From Jail 1/4 1/2 1/4" in " ".join(re.sub("<[^>]*>", " ", view.help.value).split())


def test_answers():
    wanted = {"arrow": F(1, 2), "two_rolls": F(5, 16), "states": 120, "third": F(8, 36)}
    assert {key: QUESTIONS[key].answer for key in wanted} == wanted
    assert len(landing_odds(jail="stay").chain) == QUESTIONS["states"].answer
    assert [F(49, 576), F(49, 576), F(8, 36)] == lesson05.JAILED
    assert QUESTIONS["rows"].mark("2/4; 1/4; 0.25; 25%; 1/2; 1/4").correct
    assert QUESTIONS["run"].answer == "Cy"


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda graph: graph.add_edge("Go", "Go", probability="1/4"), "Correct"),
        (lambda graph: graph.add_edge("Go", "Park", probability=0), "Correct"),
        (lambda graph: graph.remove_edge("Park", "Park"), "arrows out of Park"),
        (lambda graph: graph.add_edge("park", "Go", probability=1), "Your states"),
        (lambda graph: graph.add_edge("Go", "Park", chance=1), "no `probability=`"),
    ],
)
def test_the_graph_is_marked_by_what_it_means(change, message):
    graph = lesson05.tiny_graph()
    change(graph)
    assert message in QUESTIONS["build"].mark(lambda: graph).message


def test_the_walk_on_the_tiny_board_tallies_its_chain():
    lesson = fresh(5)
    play = lesson.board()
    for _ in range(5):
        play.buttons[-1].click()
    assert sum(map(sum, play.walk.moves)) == 5000
    for row, counts in zip(ROWS.values(), play.walk.moves, strict=True):
        assert [n / sum(counts) for n in counts] == pytest.approx([*row.values()], abs=0.05)
    assert lesson.walk().text.value == play.view.summary.value


def test_rolls_from_free_parking_end_in_jail_by_the_doubles_before_them():
    play = fresh(5).park()
    for _ in range(10):
        play.buttons[-1].click()
    shares = [*map(play.walk.jailings.share, range(3))]
    assert shares == pytest.approx(lesson05.JAILED, abs=0.03)


def test_the_editor_explains_a_column_and_keeps_back_lesson_6s_answer():
    editor = fresh(5).link()
    do(editor, "pick", None, 2)
    assert "3/4 + 1/4 + 1/4 = 5/4." in editor.drawing.view["says"]
    assert not editor.drawing.view["shares"]
    do(editor, "set", 0, 1, text="1/4")
    assert len(editor.drawing.view["shares"]) == len(STATES)


def test_the_chain_for_jail_is_checked_as_it_is_built():
    editor = fresh(5).build_jail()
    assert "1 of the 4 states" in editor.verdict.value
    for arrow, chance in {(0, 3): "1/6", (0, 1): "5/6", (1, 2): "5/6", (1, 3): "1/6"}.items():
        do(editor, "join", *arrow)
        do(editor, "set", *arrow, text=chance)
    assert "Where can “Try 3” lead?" in editor.verdict.value
    do(editor, "set", 2, 3, text="1")
    assert "That is jail" in editor.verdict.value
    assert editor.chain.hitting_times("Out")["Try 1"] == 1 + F(5, 6) + F(25, 36)


def test_a_large_or_unfinished_graph_is_refused():
    with pytest.raises(MonolabError, match="room for 6 states"):
        fresh(5).link(nx.cycle_graph(7))
    with pytest.raises(MonolabError, match="must add up to 1"):
        fresh(5).link({"a": {"a": 0.5}})
