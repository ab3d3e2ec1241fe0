"""Tables and pictures."""

import io
from fractions import Fraction
from typing import NamedTuple

import networkx as nx
import numpy as np
import pytest
import sympy

from monolab import BadValueError, Chain
from tests.markov.chains import WEATHER, random_rows, ring, ruin


def words(shown):
    return " ".join(repr(shown).split())


def test_short_fractions_are_shown_and_rounding_is_marked():
    chain = Chain(WEATHER)
    assert "sun 9/10 1/10" in words(chain)
    assert "sun 5/6 ≈ 83.33%" in words(chain.stationary())
    assert "sun 9/10 90.00%" in words(chain["sun"])
    assert "sun ≈ 83.33%" in words(chain.distribution("sun", 9000))  # Too long for Python to print.
    assert "0 ∞" in words(Chain(ruin(2, 0.5)).hitting_times(2))


def test_tiny_and_huge_values_keep_their_size():
    chain = Chain({0: {0: 1 - Fraction(1, 10**400), 1: Fraction(1, 10**400)}, 1: {0: 1}})
    assert "1 ≈ 1.00e−398%" in words(chain.stationary())
    assert "1 ≈ 1.00e+400" in words(chain.return_times())


def test_a_long_table_shows_the_likeliest_states():
    shares = Chain(ruin(99, 0.5)).distribution(80, 2)
    assert repr(shares).splitlines()[2].split() == ["80", "1/2", "50.00%"]
    assert "likeliest 24 of 100" in shares._repr_html_()


def test_a_named_tuple_is_shown_by_its_fields():
    class Token(NamedTuple):
        position: int = 0
        doubles: int = 0

    chain = Chain([[0, 1], [1, 0]], [Token(), Token(4, 1)])
    assert "position 0 1/2 50.00% position 4, doubles 1 1/2" in words(chain.stationary())


def test_labels_and_symbols_stay_text():
    odd, symbol = "<b>$x^$", sympy.Symbol("<i>$^$")
    chain = Chain({odd: {odd: symbol, 1: 1 - symbol}, 1: {odd: 1}})
    for shown in chain, chain.distribution(odd), chain.hitting_times(odd):
        html = shown._repr_html_()
        assert "&lt;b&gt;" in html and "<b>" not in html and "<i>" not in html
    assert odd in chain.draw().alt


def test_a_distribution_plots():
    assert "sun 83.33%" in Chain(WEATHER).stationary().plot().alt
    with pytest.raises(BadValueError, match="infinite"):
        Chain(ruin(2, 0.5)).hitting_times(2).plot()


def test_a_diagram_says_each_arrow():
    assert "sun to sun: 9/10; sun to rain: 1/10" in Chain(WEATHER).draw().alt


@pytest.mark.parametrize(
    "source",
    [[[1]], np.eye(9), ruin(20, 0.5), nx.star_graph(20), nx.complete_graph(7)]
    + [dict(enumerate(rows)) for rows in (random_rows(18, 3, 1), ring(118, 12, 1))]
    + [{"a very long name " * 9: {"a very long name " * 9: 1}}],
)
def test_a_picture_fits_the_page_and_nothing_is_cut_off(source):
    from PIL import Image

    pixels = np.array(Image.open(io.BytesIO(Chain(source).draw().png)).convert("L"))
    assert max(pixels.shape) < 2600 and pixels.min() < 80
    assert pixels[[0, -1]].min() == pixels[:, [0, -1]].min() == 255
