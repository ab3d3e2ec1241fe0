"""Whatever goes into a parser, a result or a MonolabError comes out."""

from pathlib import Path

import sympy
from hypothesis import given, settings
from hypothesis import strategies as st

from monolab.classwork.marking.checker import check
from monolab.errors import MonolabError
from tests.tables.tallies import tally_from
from tests.tables.test_tally import edited

SAMPLES = Path(__file__).parents[1] / "samples"
seeded = settings(derandomize=True, deadline=None, database=None, max_examples=300)
p, n = sympy.symbols("p n")

PIECES = [*"0123456789+-*/^()!%.,= pne²½√πC$:", "999", "0.167", "e-999", " in ", "...", "C(", "**"]
EXPECTED = [sympy.Rational(1, 6), 0, -3, 1e-300, 10**400, sympy.sqrt(2), 2 * p, 1 - p**n]


@st.composite
def mangled(draw, original, scraps):
    for _ in range(draw(st.integers(1, 4))):
        at = draw(st.integers(0, len(original)))
        original = original[:at] + draw(scraps) + original[at + draw(st.integers(0, 5)) :]
    return original


@settings(seeded, max_examples=1500)
@given(st.text() | st.lists(st.sampled_from(PIECES)).map("".join), st.sampled_from(EXPECTED))
def test_the_checker_always_gives_a_verdict(typed, expected):
    assert check(typed, expected, [(sympy.Rational(1, 11), "A hint.")]).message


@seeded
@given(
    st.recursive(
        st.integers(0, 99).map(lambda k: (str(k), sympy.Integer(k))) | st.just(("p", p)),
        lambda parts: st.tuples(parts, parts).flatmap(
            lambda two: st.sampled_from(
                [
                    (f"{two[0][0]} + {two[1][0]}", two[0][1] + two[1][1]),
                    (f"{two[0][0]} − ({two[1][0]})", two[0][1] - two[1][1]),
                    (f"({two[0][0]})({two[1][0]})", two[0][1] * two[1][1]),
                    (f"({two[0][0]})/(1+({two[1][0]})²)", two[0][1] / (1 + two[1][1] ** 2)),
                ]
            )
        ),
        max_leaves=6,
    )
)
def test_the_grammar_agrees_with_sympy(case):
    typed, value = case
    assert check(f"{typed} + p^99", value + p**99).correct
    assert not check(f"{typed} + 1/10^30 + p^99", value + p**99).correct


def assert_tally_or_error(content):
    try:
        tally = tally_from(content, "class")
    except MonolabError as error:
        assert "class" in str(error)
    else:
        assert tally.total() > 0 and set(tally) <= set(range(2, 13))


SCRAPS = st.binary(max_size=3) | st.text(',;\t\n" .-0179²٣', max_size=4).map(str.encode)
TALLIES = [path.read_bytes() for path in sorted(SAMPLES.glob("tally*"))]


@settings(seeded, max_examples=800)
@given(st.sampled_from(TALLIES).flatmap(lambda content: mangled(content, SCRAPS)))
def test_mangled_tallies(content):
    assert_tally_or_error(content)


@settings(seeded, max_examples=100)
@given(st.data(), st.sampled_from(["sheet1", "workbook.xml", "styles"]))
def test_mangled_parts_of_a_workbook(data, part):
    book = (SAMPLES / "tally.xlsx").read_bytes()
    assert_tally_or_error(edited(book, part, lambda xml: data.draw(mangled(xml, SCRAPS))))
