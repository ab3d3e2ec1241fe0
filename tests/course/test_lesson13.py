import re
from fractions import Fraction

import nbformat
import pytest
import sympy

import monolab as ml
from monolab.course.lessons.l13_fairer_game import questions as lesson13
from tests.course.answers import answers, fresh
from tests.refresh_notebooks import NOTEBOOKS

ANSWERS = answers(13)


def test_the_answers_by_hand():
    from scipy.stats import binom

    by_hand = {"starter": "More than a half", "coin": "2/3", "lot": "16/33", "games": "10000"}
    assert {key: str(ANSWERS[key]) for key in by_hand} == by_hand
    assert Fraction(6, 11) == lesson13.ADA
    assert ANSWERS["margin"] == Fraction(48, 1000)
    assert float(ANSWERS["luck"]) == pytest.approx(2 * binom.sf(54, 100, 0.5))
    q = sympy.Symbol("q")
    assert sympy.cancel(ANSWERS["handicap"] - q / (1 - q)) == 0


def test_the_races_approach_the_exact_chance():
    view = fresh(13).play()
    view.dice.seed(1)
    for _ in range(20):
        view.buttons[-1].click()
    assert view.state.wins[0] / 20_000 == pytest.approx(6 / 11, abs=0.012)


def test_the_students_races_come_back_with_their_margin():
    lesson = fresh(13)
    assert "race a few more" in lesson.own_races()
    lesson.work.revise("state", "races", '{"wins": [144, 256]}')
    assert "36.0%, with a margin of error of 4.8 points. That interval misses" in lesson.own_races()


def test_the_board_tallies_the_deeds_of_each_finished_game():
    lesson = fresh(13)
    board = lesson.opening()
    for _ in range(20):
        board.buttons[0].click()
    owners = [piece.label for piece in board.view.scene.owners.values()]
    assert board.state.deeds == [owners.count(letter) for letter in "ABCD"] and owners
    assert f"seat 1 bought {owners.count('A')}.0" in lesson.own_openings()
    board.buttons[2].click()
    assert "your 11 games" in lesson.opening().view.summary.value and not board.error


def test_the_chart_of_seats_reports_each_rate_and_interval():
    result = ml.tournament([ml.Bot(), ml.Bot()], games=10, rounds=5, seed=1, progress=False)
    for row, seat in zip(fresh(13).seats(result).table.rows, result.by_seat, strict=True):
        shown = [float(figure) / 100 for figure in re.findall(r"([\d.]+)%", " ".join(row))]
        assert shown[:3] == pytest.approx([seat.rate, seat.low, seat.high], abs=0.001)
    chart = fresh(13).by_seat(games=12, rules=ml.Rules(auctions=False)).result()
    assert "of at most 30 rounds. Your game: There are no auctions." in chart.alt
    assert [row[0] for row in chart.table.rows[::4]] == ["Classic, seat 1", "Your game, seat 1"]


def test_each_project_runs_from_one_cell_so_that_no_edit_is_left_out():
    cells = nbformat.read(NOTEBOOKS / "13-fairer-game.ipynb", as_version=4).cells
    projects = [cell.source for cell in cells if "ml.tournament(" in cell.source]
    assert len(projects) == 3
    for source in projects:
        names = {"ml": ml, "lesson": fresh(13), "display": lambda *_: None}
        exec(re.sub(r"games ?= ?[14]00\b", "games=4", source), names)


def test_a_mistake_in_a_project_names_its_place():
    with pytest.raises(ml.BadFileError, match=r"Your board.*line 2"):
        fresh(13).board('name = "Mine"\ndice = [4 4]')
    with pytest.raises(ml.BadValueError, match="tournament"):
        fresh(13).seats([0.5, 0.5])
