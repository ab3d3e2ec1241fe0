"""Lesson 1 against counts that use nothing of monolab's."""

from collections import Counter
from fractions import Fraction as F
from itertools import product

from tests.course.answers import answers, fresh, questions

THROWS = list(product(range(1, 7), repeat=2))
WAYS = Counter(red + blue for red, blue in THROWS)


def test_the_answers_by_counting():
    found = answers(1)
    formula = found.pop("formula")
    jailed = sum(sum(throw) in (2, 7) and card == 0 for throw, card in product(THROWS, range(16)))
    assert found == {
        "most": "7",
        "least": "2 or 12",
        "nine": WAYS[9],
        "eight": F(WAYS[8], 36),
        "eleven": "11 is twice as likely as 12.",
        "light_blue": F(WAYS[6] + WAYS[8] + WAYS[9], 36),
        "jail": F(jailed, 36 * 16),
    }
    assert WAYS.most_common(1)[0][0] == 7 and (WAYS[2], WAYS[11], WAYS[12]) == (1, 2, 1)
    assert all(formula.at({"t": F(total)}) == F(WAYS[total], 36) for total in range(7, 13))


def test_ways_may_be_written_in_any_way_that_counts_ordered_pairs():
    mark = questions(1)["ways"].mark
    assert mark(lambda total: WAYS[total]).correct
    assert not mark(lambda total: sum(sum(t) == total for t in THROWS if t[0] <= t[1])).correct
    assert not mark(lambda total: total - 1).correct


def test_the_map_of_the_first_roll_leaves_in_jail_to_the_student():
    shares = dict(fresh(1).after_the_cards().table.rows)
    assert shares["Oriental Avenue"] == "13.89%" and "In Jail" not in shares
