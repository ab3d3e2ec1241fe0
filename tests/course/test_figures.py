"""The check of typed figures must be able to fail."""

from fractions import Fraction as F

import pytest

from tests.course.figures import complaints

NAMED = {
    "outcomes": 36,
    "cards": 16,
    "staying": 6,
    "hit": F(1, 6),
    "miss": F(5, 6),
    "change": F(-2, 15),
    "ways": {2: 1, 3: 2, 4: 3},
    "matrix": {"In Jail": {"Go": F(1, 4), "Park": F(3, 4)}},
    "eight.wrong": [F(1, 11), F(1, 12)],
}
TABLE = "| Total | 2 | 3 | 4 |\n|---|---|---|---|\n| Ways | 1 | 2 | 3 |\n"


@pytest.mark.parametrize(
    ("prose", "names", "right", "wrong"),
    [
        ("There are 36 outcomes.", "outcomes", "36", "16"),
        ("Only 6 of its 16 cards.", "staying cards", "6 of", "5 of"),
        (r"So $w = 6$ rolls.", "staying", "6", "5"),
        (r"$\frac{6}{36} = 1/6$, or 16.7%", "hit*3", "16.7", "16.6"),
        ("1/6, 5/6 and 5/6", "hit miss*2", ", 5/6", ", 1/6"),
        (r"$-\frac{2}{15}$", "change", "-", "+"),
        (TABLE, "ways", "| 1 | 2 |", "| 2 | 1 |"),
        ("1/4 and then 3/4", "matrix", "1/4 and then 3/4", "3/4 and then 1/4"),
        ("It is 3/4.", "matrix.In_Jail.Park", "3/4", "1/4"),
        ("Some say 1/11.", "eight.wrong.0", "11", "12"),
        ("Roll 20 times.", "-", "20", "20.5"),
        ("It is 1/6.", "hit", ".", ", or 1/6."),
    ],
)
def test_another_of_the_lessons_numbers_will_not_do(prose, names, right, wrong):
    comment = f"<!-- figures: {names} -->"
    assert not complaints(prose + comment, NAMED)
    assert complaints(prose.replace(right, wrong) + comment, NAMED)


def test_a_figure_needs_a_name_that_the_lesson_has():
    assert complaints("There are 36 outcomes.", NAMED)
    assert complaints("36 <!-- figures: outcome -->", NAMED) == [
        "The lesson has no figure called outcome."
    ]
    assert not complaints("In lesson 13, roll 2 dice for 15 minutes: `range(36)`.", NAMED)
