"""Lesson 14 against scipy's statistics."""

import ast
import re
from pathlib import Path

import pytest

import monolab as ml
import monolab.course
from monolab.course.lessons import l14_how_sure
from monolab.course.lessons.l14_how_sure import sampling
from tests.course.answers import answers, fresh

P = 14 / 36


def test_the_answers_by_scipy():
    from scipy import stats

    found = answers(14)
    assert "hold the true chance" in found.pop("confidence")
    assert found.pop("meaning").startswith("Equal bots")
    assert {key: float(value) for key, value in found.items()} == pytest.approx(
        {
            "close": stats.binom.pmf([38, 39], 100, P).sum(),
            "everyone": stats.binom.pmf(20, 20, 0.95),
            "estimate": 0.42,
            "error": stats.binom.std(400, 0.2) / 400,
            "z_score": (230 - 200) / stats.binom.std(400, 0.5),
            "upper": stats.norm.interval(0.95, 0.36, stats.binom.std(2500, 0.36) / 2500)[1],
            "p_value": stats.binomtest(9, 10).pvalue,
            "needed": (stats.norm.isf(0.025) / 0.01) ** 2,
        },
        rel=1e-4,
    )


@pytest.mark.parametrize("wins", [0, 41, 50, 60, 100])
def test_p_values(wins):
    from scipy import stats

    assert float(sampling.p_value(wins, 100)) == pytest.approx(stats.binomtest(wins, 100).pvalue)


def test_the_simulated_estimates_have_the_binomial_distribution():
    from scipy import stats

    rows = fresh(14).simulate(rolls=100).result().table.rows
    for band, share in rows[1:-1]:
        exact = stats.binom.pmf([int(band), int(band) + 1], 100, P).sum()
        assert float(share.rstrip("%")) / 100 == pytest.approx(exact, abs=0.05)


def test_the_chart_of_intervals_counts_its_misses():
    chart = fresh(14).intervals(confidence=50)
    misses = sum("✗" in row[0] for row in chart.table.rows)
    assert 0 < misses < 20 and f"{20 - misses} of 20 intervals" in chart.alt
    with pytest.raises(ml.BadValueError, match="confidence"):
        fresh(14).intervals(confidence=0.95)


def test_the_students_own_rolls_give_their_interval():
    from scipy import stats

    lesson = fresh(14)
    board = lesson.roll()
    assert "Go back" in lesson.own_interval()
    board.buttons[-1].click()
    share = sum(sum(trip.dice) in (6, 8, 9) for trip in board.walk.trips) / 100
    low, high = stats.norm.interval(0.95, share, stats.binom.std(100, share) / 100)
    assert f"from {low:.1%} to {high:.1%}" in lesson.own_interval()


def test_it_uses_public_names_only():
    for path in Path(l14_how_sure.__file__).parent.glob("*.py"):
        source = path.read_text("utf-8")
        assert set(re.findall(r"\bml\.(\w+)", source)) <= set(ml.__all__)
        for node in ast.walk(ast.parse(source)):
            if isinstance(node, ast.Import):
                assert not any(alias.name.startswith("monolab.") for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and node.module.startswith("monolab"):
                names = {alias.name for alias in node.names}
                is_public = node.module == "monolab.course" and names <= set(monolab.course.__all__)
                assert is_public or node.module.startswith(l14_how_sure.__name__)
            elif isinstance(node, ast.Attribute):
                assert not node.attr.startswith("_")
