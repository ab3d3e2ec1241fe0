"""Lesson 5 against counts made by hand, and its widgets."""

from fractions import Fraction as F
from itertools import product

import networkx as nx
import pytest

from monolab import Chain, MonolabError
from monolab.course.activities.tiny_board import ROWS, STATES
from monolab.course.lessons.l05_states import questions as lesson05
from tests.course.answers import fresh, questions

QUESTIONS = questions(5)


def lit(widget):
    return {pick for pick, button in widget.buttons.items() if "ml-lit" in button._dom_classes}


def test_the_tiny_chain_is_the_one_counted_by_hand_and_the_one_in_the_solution():
    for (n, start), end in product(enumerate(STATES), STATES):
        stops = [min((n + a + b) % 4, 2) for a, b in product((1, 2), repeat=2)]
        assert ROWS[start][end] == F(stops.count(STATES.index(end)), 4)
        assert Chain(lesson05.tiny_graph())[start][end] == ROWS[start][end]


def test_answers():
    wanted = {"arrow": F(1, 2), "two_rolls": F(5, 16), "states": 120, "third": F(8, 36)}
    assert {key: QUESTIONS[key].answer for key in wanted} == wanted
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


def test_the_walk_tallies_the_chain():
    walk = fresh(5).walk()
    for _ in range(10):
        walk.buttons[-1].click()
    assert sum(map(sum, walk.state.moves)) == 10_000
    for row, counts in zip(ROWS.values(), walk.state.moves, strict=True):
        assert [n / sum(counts) for n in counts] == pytest.approx([*row.values()], abs=0.05)


def test_picking_in_the_graph_lights_the_matrix():
    linked = fresh(5).link()
    places = {button.tooltip: button for button in linked.canvas.buttons.values()}
    places["From Park"].click()
    assert lit(linked) == {(1, None), (1, 0), (1, 1), (1, 2)}
    assert "1/2 + 1/4 + 1/4 = 1." in linked.status.value
    places["From Go to Jail"].click()
    assert lit(linked) == {(0, None), (None, 2), (0, 2)}


def test_picking_in_the_matrix_redraws_the_graph():
    linked, frames = fresh(5).link(), set()
    for button in linked.buttons.values():
        button.click()
        frames.add(tuple(linked.canvas.frame.marks))
    assert len(frames) == len(linked.buttons) == (len(STATES) + 1) ** 2 - 1
    linked.buttons[None, 2].click()
    assert "= 5/4" in linked.status.value
    linked.buttons[0, 1].click()
    assert "no arrow" in linked.status.value


@pytest.mark.parametrize("size", range(1, 6))
def test_any_small_chain_fits_and_its_names_stay_text(size):
    names = [f"<i>{n}" for n in range(size)]
    linked = fresh(5).link({a: dict.fromkeys(names, F(1, size)) for a in names})
    assert "<i>" not in linked.status.value
    width, height = linked.canvas.frame.size
    for mark in linked.canvas.frame.marks:
        assert all(0 <= x <= width and 0 <= y <= height for x, y in getattr(mark, "points", ()))


def test_a_large_or_unfinished_graph_is_refused():
    with pytest.raises(MonolabError, match="room for 5 states"):
        fresh(5).link(nx.cycle_graph(6))
    with pytest.raises(MonolabError, match="must add up to 1"):
        fresh(5).link({"a": {"a": 0.5}})
