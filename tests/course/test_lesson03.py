"""Lesson 3 against lists of equally likely cases."""

import re
from fractions import Fraction as F
from itertools import product

from tests.course.answers import answers, fresh, questions

THROWS = list(product(range(1, 7), repeat=2))
DOUBLES = [throw for throw in THROWS if len(set(throw)) == 1]


def share(cases, wanted):
    cases = list(cases)
    return F(sum(map(wanted, cases)), len(cases))


def making(*totals):
    return [throw for throw in THROWS if sum(throw) in totals]


def test_the_answers_by_counting():
    is_doubles = DOUBLES.__contains__
    jailed = [throw for throw, card in product(making(2, 7), range(16)) if card == 0]
    assert answers(3) == {
        "due": "Exactly 1/6",
        "reverse": "Ann rolled doubles",
        "by_total": [share(making(total), is_doubles) for total in range(2, 13)],
        "given_eight": share(making(8), is_doubles),
        "turn": {
            (*["Doubles"] * earlier, last): F(ways, 36)
            for earlier in range(3)
            for last, ways in (("Doubles", 6), ("Miss", 30))
        },
        "three_doubles": F(len(DOUBLES) ** 3, len(THROWS) ** 3),
        "third": share(product(DOUBLES, DOUBLES, THROWS), lambda run: is_doubles(run[2])),
        "three_and_seven": "Independent",
        "red_six": share(making(9, 10, 11, 12), lambda throw: throw[0] == 6),
        "either": F(len({*DOUBLES, *making(10, 11, 12)}), 36),
        "jailed": share(jailed, is_doubles),
    }
    assert share(making(4), is_doubles) > share(DOUBLES, lambda throw: sum(throw) == 4)
    assert share(making(7), lambda t: t[0] == 3) == share(THROWS, lambda t: t[0] == 3)


def test_calls_are_scored_on_the_roll_after_them_and_later_steps_use_the_rolls():
    lesson = fresh(3)
    play, table = lesson.roll(), lesson.my_table()
    for _ in range(20):
        play.call.click()
        play.buttons[0].click()
    play.buttons[1].click()
    pairs = [trip.dice for trip in play.walk.trips]
    hits = [pair in DOUBLES for pair in pairs]
    assert [*play.walk.called.values()] == hits[:40:2]
    after_five_misses = [hits[n] for n in range(5, 240) if not any(hits[n - 5 : n])]
    waits = play.walk.waits
    assert (waits.rolls[-1], waits.doubles[-1]) == (len(after_five_misses), sum(after_five_misses))
    counts = [*map(int, re.findall(r">(\d+)</td>", table.text.value))]
    assert (counts[0], counts[2], counts[-1]) == (pairs.count((2, 2)), sum(hits), 240)
    assert (
        "Your 240 rolls, and 0 simulated" in next(type(lesson).simulate.__wrapped__(lesson))[1].alt
    )


def test_doubles_given_must_allow_for_odd_totals():
    mark = questions(3)["doubles_given"].mark
    assert mark(lambda total: share(making(total), DOUBLES.__contains__)).correct
    assert not mark(lambda total: 1 / len(making(total))).correct
