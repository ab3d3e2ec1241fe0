"""Bars that are dragged and trees that are grown: their rules, their cards and their print."""

from fractions import Fraction

import pytest

from monolab.classwork.publishing.printing import lesson_pages
from monolab.course import Bars, Lesson, Tree
from monolab.errors import BadValueError

HEADS = {"key": "heads", "question": "?", "labels": [0, 1, "<2>"], "answer": ["1/4", "1/2", "1/4"]}
TOSSES = {"Head": "1/3", "Tail": ("2/3", {"Head": "1/3", "Tail": "2/3"})}
RIGHT = "Head: 1/3; Tail: 2/3; Tail → Head: 2/6; Tail → Tail: 0.667"


def lesson():
    return Lesson("Coins", [Bars(**HEADS), Tree(key="tree", question="?", answer=TOSSES)])


def test_bars_are_scaled_only_if_they_must_add_up():
    assert Bars(**HEADS).read("10 20 10") == [Fraction(1, 4), Fraction(1, 2), Fraction(1, 4)]
    assert Bars(**HEADS, adds_up=False).read("10 20 10")[1] == Fraction(1, 5)
    outcomes = map(Bars(**HEADS).outcome, ["25 50 25", "30 45 25", "50 25 25", "0 0 0", "1 2", "?"])
    assert [*outcomes] == ["right", "close", "wrong", "unknown", "unknown", "unknown"]


@pytest.mark.parametrize(
    "change", [{"answer": [1, 1, 1]}, {"answer": [1, 0]}, {"labels": "abc"}, {"top": 25}]
)
def test_bars_that_make_no_sense_are_refused(change):
    with pytest.raises(BadValueError, match="heads"):
        Bars(**HEADS | change)


def test_the_truth_reaches_the_browser_only_after_a_commit():
    coins = lesson()
    asked, shown = coins.predict("heads"), coins.reveal("heads")
    asked.commit.click()
    assert "Drag the bars" in str(asked.error)
    assert shown.chart.fixed is None
    asked.answer.value = "30 20 30"
    asked.commit.click()
    assert asked.answer.fixed == {"heights": [37.5, 25, 37.5], "truth": None}
    assert shown.chart.fixed["truth"][1] == [50, "1/2 = 0.5"]
    assert "furthest out at “1”" in shown.status.value
    assert "&lt;2&gt;" in shown.status.value


@pytest.mark.parametrize(
    ("attempt", "kind", "says"),
    [
        (RIGHT, "correct", "complete"),
        ("", "unreadable", "Press +"),
        ("Head: 1/3; Tail: ", "unreadable", "every branch"),
        ("Head: 0.3; Tail: 2/3", "unreadable", "“Head”"),
        ("Head: 1/3; Tail: 2/3", "wrong", "not stop after “Tail”"),
        (RIGHT.replace("2/6", "2/9"), "wrong", "3 of 4 branches are right"),
        (f"{RIGHT}; Head → Head: 1/3; Head → Tail: 2/3", "wrong", "after “Head”. Cut"),
    ],
)
def test_a_tree_is_marked_on_its_shape_and_its_chances(attempt, kind, says):
    verdict = lesson().exercises[0].mark(attempt)
    assert verdict.kind == kind
    assert says in verdict.message


def test_a_fork_must_add_up():
    with pytest.raises(BadValueError, match="after “Tail”"):
        Tree(key="t", question="?", answer={"Head": 0.5, "Tail": (0.5, {"Head": 0.5})})


def test_the_card_marks_each_branch_and_then_multiplies_along_the_paths():
    coins = lesson()
    card = coins.exercise("tree")
    assert card.answer._forks["Head"] == card.answer._forks["Tail"]
    card.answer.enter(RIGHT.replace("2/6", "2/9"))
    assert card.answer.marks["Tail → Head"] == ["2/9", False]
    assert card.answer.fixed is None
    card.answer.enter(RIGHT)
    assert coins.earned("tree")
    tips = {"Head": "1/3", "Tail → Head": "2/9", "Tail → Tail": "4/9"}
    assert card.answer.fixed["products"] == tips


def test_both_print_with_their_answers_only_in_the_key():
    sheet, key = lesson_pages(lesson(), "")
    assert "My guess, %" in sheet
    for answer in ("50.0%", "Tail → Head: 1/3"):
        assert answer in key
        assert answer not in sheet
