"""Waiting times on the board, and the landing chain by name, against a model written apart."""

import subprocess
import sys
from collections import Counter
from functools import cache

import pytest
import sympy

import monolab as ml
from monolab.games.classic.misses import Turn, all_miss
from monolab.movement import Token, released
from tests.odds import by_hand

ORANGE = (16, 18, 19)
AIM = ml.aim_for("orange")


@pytest.mark.parametrize(
    ("target", "options", "expected"),
    [
        ("Boardwalk", {"jail": "stay", "per": "roll"}, (40.02496013, 1418.835944, 0.01868381)),
        ("Boardwalk", {"jail": "stay"}, (34.50118835, 1054.292672, 0.03007638)),
        ("orange", {"start": "Just Visiting"}, (6.29111779, 54.286714, 0.49539639)),
    ],
)
def test_values_from_a_separate_implementation(target, options, expected):
    wait = ml.time_to_reach(target, **options)
    found = wait.mean, wait.variance, wait.within(3)
    assert all(isinstance(value, sympy.Rational) for value in found)
    assert list(map(float, found)) == pytest.approx(expected, rel=1e-8, abs=5e-9)


def arrivals_by_hand(start, per, every, count, jail="pay", aim=(), supply=1, limit=0):
    """The chance that the wait for orange ends at each time, remembering what is left to visit."""
    row = cache(lambda state: by_hand.row(state, "us", jail, aim, supply, limit, 0, ()))
    hands = {(card,): chance for card, chance in by_hand.DRAWS.items()} if limit else {(): 1}
    resting = {((*start, hand), frozenset(ORANGE)): chance for hand, chance in hands.items()}
    for _ in range(count):
        arrived, moving, resting = 0, resting, Counter()
        while moving:
            before, moving = moving, Counter()
            for (state, left), share in before.items():
                for end, chance in row(state).items():
                    if end[0] in left and (not every or len(left) == 1):
                        arrived += share * chance
                    else:
                        where = moving if per == "turn" and end[1] else resting
                        where[end, left - {end[0]}] += share * chance
        yield arrived


@pytest.mark.parametrize(
    ("start", "per", "every", "options"),
    [
        (Token(16), "roll", False, {}),
        (Token(30), "turn", False, {}),
        (Token(8, 2), "turn", False, {"aim": ORANGE, "supply": 0.5}),
        (Token(40, 0, 1), "turn", True, {"jail": "stay"}),
        (Token(10), "roll", True, {"aim": ORANGE, "supply": 1}),
        (Token(3), "turn", False, {"aim": ORANGE, "limit": 1}),
    ],
)
def test_the_whole_distribution_agrees_with_a_model_written_apart(start, per, every, options):
    expected = list(arrivals_by_hand(start, per, every, 6, **options))
    for exact in True, False:
        wait = ml.time_to_reach(
            "orange",
            ml.Rules(hand_limit=options.get("limit")),
            start=start,
            per=per,
            every=every,
            jail=options.get("jail", "pay"),
            strategy=AIM if "aim" in options else None,
            supply=options.get("supply"),
            exact=exact,
        )
        assert [float(wait[time]) for time in range(1, 7)] == pytest.approx(expected, abs=1e-13)
        assert wait.is_exact == exact


@pytest.mark.parametrize(
    ("start", "per", "every", "count"), [(38, "turn", False, 1), (8, "roll", True, 3)]
)
def test_with_earned_cards_a_short_wait_is_that_of_a_hand_never_full(start, per, every, count):
    options = {"start": start, "per": per, "every": every, "strategy": AIM}
    wait = ml.time_to_reach("orange", supply="earned", **options)
    expected = list(arrivals_by_hand(Token(start), per, every, count, aim=ORANGE, limit=9))
    assert expected[-1] > 0
    for time, chance in enumerate(expected, 1):
        assert wait[time] == pytest.approx(chance, abs=1e-8)
    for ask in lambda: wait.mean, lambda: wait.within(41):
        with pytest.raises(ml.TooLargeError, match="hand limit"):
            ask()


def test_the_moments_of_a_wait_for_every_street_are_those_of_its_distribution():
    wait = ml.time_to_reach("orange", strategy=AIM, supply=1, every=True)
    rough = ml.time_to_reach("orange", strategy=AIM, supply=1, every=True, exact=False)
    mean, square = (sum(time**k * rough[time] for time in range(500)) for k in (1, 2))
    assert (float(wait.mean), float(wait.variance)) == pytest.approx((mean, square - mean**2))
    assert wait.within(wait.median - 1) < 0.5 <= wait.within(wait.median)


@pytest.mark.parametrize("token", [Token(0), Token(12, 2), Token(40), Token(40, 0, 2)])
def test_the_chance_on_a_title_deed_is_that_of_one_turn(token):
    rules = ml.Rules()
    for jail, ready in ("stay", token), ("pay", released(rules, token)):
        wait = ml.time_to_reach(18, start=token, jail=jail)
        assert wait.within(1) == 1 - all_miss(rules, (Turn(ready),), (18,), None)


def test_a_space_where_no_roll_ends_is_never_reached():
    wait = ml.time_to_reach("Go To Jail")
    assert wait.ever == 0 and wait.mean == sympy.oo and "No roll ever ends" in repr(wait)


@pytest.mark.parametrize(
    ("target", "options", "reason"),
    [
        ("Bordwalk", {}, "Did you mean 'Boardwalk'"),
        (39, {"start": "orange"}, "means 3 spaces"),
        (39, {"start": Token(5, 0, 1)}, "tries in jail"),
        (39, {"supply": 0.5}, "nobody plays"),
        (39, {"every": "yes"}, "True or False"),
        ([], {}, "at least one"),
        (range(10), {"every": True}, "at most 6"),
    ],
)
def test_mistakes_are_named(target, options, reason):
    with pytest.raises(ml.BadValueError, match=reason):
        ml.time_to_reach(target, **options)


def test_the_landing_chain_takes_and_prints_names():
    odds = ml.landing_odds(jail="stay")
    chain = odds.chain
    times = chain.hitting_times("Boardwalk")
    assert float(times["go"]) == pytest.approx(40.02496013) and times[chain.states[0]] == times[0]
    assert "reach Boardwalk" in repr(times) and "Go, after 1 double" in repr(times)
    assert times["Go, after 1 double"] == times[chain.states[1]] != times["Go"]
    assert chain.stationary()["orange"] == odds["orange"] == 1 / chain.return_times()["orange"]
    assert chain.distribution("Go")["In Jail"] == chain["Go"][40] == sympy.Rational(7, 576)
    assert chain.first_passage("Go", "Boardwalk").mean == times["Go"]
    assert chain.path_chance(["Go", "Baltic Avenue", "Just Visiting"]) == sympy.Rational(1, 108)
    assert chain.to_pandas().loc["Go", "Baltic Avenue"] == 1 / 18
    assert "one roll, although" in repr(ml.landing_odds(per="turn").chain.distribution("Go"))
    for name, reason in ("Jail", "could mean"), ("Go To Jail", "No roll ends"):
        with pytest.raises(ml.BadValueError, match=reason):
            chain.hitting_times(name)


def test_with_a_hand_a_space_starts_with_one_random_card():
    rules = ml.Rules(hand_limit=1)
    chain = ml.landing_odds(rules, strategy=AIM).chain
    first = ml.landing_odds(rules, strategy=AIM, first_rolls=1)
    assert chain["Go"]["light blue"] == first["light blue"]
    assert (
        chain["Just Visiting, holding -1"]["orange"] != chain["Just Visiting, holding +1"]["orange"]
    )


def test_how_fast_the_board_forgets():
    chain = ml.landing_odds(jail="stay").chain
    assert round(abs(chain.eigenvalues()[1]), 4) == 0.8716
    assert round(float(chain.distance("Go", 10)), 4) == 0.1666
    assert chain.reversed().distribution("In Jail", 3)["Go"] > 0


def test_exact_answers_need_no_scipy():
    program = """
import sys
sys.modules["scipy"] = None
import monolab as ml
chain = ml.Chain({n: {(n + 1) % 300: 0.5, (n + 7) % 300: 0.25, 0: 0.25} if 0 < n < 293 else {1: 1}
                  for n in range(300)})
assert sum(chain.stationary().values()) == 1 and chain.hitting_times(5)[0] > 0
assert ml.Chain(chain, exact=False).mixing_time() == chain.mixing_time()
assert ml.time_to_reach(39).variance > 0 and ml.landing_odds().chain.mixing_time() > 1
assert ml.Chain([[0, 1], [1, 0]]).draw().table.rows
"""
    subprocess.run([sys.executable, "-c", program], check=True)
