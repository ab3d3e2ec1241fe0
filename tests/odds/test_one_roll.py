import itertools
from collections import Counter
from fractions import Fraction

import pytest
import sympy

import monolab as ml

DECK = [1] * 18 + [-1] * 18 + [2] * 6 + [-2] * 6
THROWS = [a + b for a in range(1, 7) for b in range(1, 7)]
x, p = sympy.symbols("x p")


@pytest.mark.parametrize(
    "cards", [(), (1,), (-2,), ("random",), (2, 2, 1), (-2, -2, -1), ("random", "random", -2)]
)
def test_against_counting_every_throw_and_card(cards):
    options = [DECK if card == "random" else [card] for card in cards]
    counts = Counter(max(0, sum(parts)) for parts in itertools.product(THROWS, *options))
    rolls = ml.roll_distribution(*cards)
    assert list(rolls) == list(range(max(14, *counts) + 1))
    assert dict(rolls) == {total: Fraction(counts[total], counts.total()) for total in rolls}
    assert rolls.doubles == (0 if cards else Fraction(1, 6))


def test_a_random_card_multiplies_the_generating_function():
    die = sum(x**face for face in range(1, 7)) / 6
    card = sum(x**value for value in DECK) / 48
    rolls = ml.roll_distribution("random", supply=p)
    assert sympy.expand(rolls.generating_function() - die**2 * (1 - p + p * card)) == 0
    assert rolls.mean == 7
    assert rolls.variance == sympy.Rational(35, 6) + p * sympy.Rational(7, 4)


def test_a_chosen_card():
    rolls = ml.roll_distribution(strategy=ml.aim_for(16), position="Just Visiting", hand=[1, -2])
    assert (rolls[5], rolls[6], rolls[7], rolls[8]) == (0, Fraction(14, 36), Fraction(1, 6), 0)
    assert rolls.doubles == Fraction(5, 36)


@pytest.mark.parametrize("hand", [(), (1,), (-2, 2), (1, 1, -1), (1, -1, 2, -2)])
@pytest.mark.parametrize("extension", [None, "wild"])
def test_hitting_and_dodging_against_brute_force(hand, extension):
    sizes = range(len(hand) + 1) if extension else (0, 1)
    shifts = {sum(cards) for size in sizes for cards in itertools.combinations(hand, size)}
    rules, targets = ml.Rules(extension=extension), {0, 1, 3, 37, 39}
    for start in 28, 35, 39:
        stops = [{(start + max(0, total + shift)) % 40 for shift in shifts} for total in THROWS]
        hits, misses = (
            sum(map(bool, map(op, stops))) for op in (targets.__and__, targets.__rsub__)
        )
        assert ml.chance_to_hit(targets, start, hand, rules=rules, final=False) == Fraction(
            hits, 36
        )
        assert ml.chance_to_dodge(targets, start, hand, rules=rules, final=False) == Fraction(
            misses, 36
        )


def test_jail_and_cards():
    assert ml.chance_to_hit("In Jail", 0) == Fraction(7, 576)
    assert ml.chance_to_hit("In Jail", 0, doubles_so_far=2, final=False) == Fraction(1, 6)
    assert ml.chance_to_dodge("In Jail", 0, [1], doubles_so_far=2, final=False) == 1
    assert ml.chance_to_hit("In Jail", "In Jail", [1]) == 1
    assert ml.chance_to_dodge("In Jail", "In Jail", [1], final=False) == Fraction(1, 6)


@pytest.mark.parametrize(
    "call",
    [
        lambda: ml.roll_distribution(3),
        lambda: ml.roll_distribution(1, hand=[1]),
        lambda: ml.roll_distribution(1, strategy=ml.aim_for(3)),
        lambda: ml.roll_distribution(supply=0.5),
        lambda: ml.roll_distribution(*["random"] * 49),
        lambda: ml.roll_distribution()[15],
        lambda: ml.chance_to_hit("orange", "Chance"),
        lambda: ml.chance_to_hit("orange", 0, [2] * 7),
        lambda: ml.chance_to_hit("orange", 0, 1),
        lambda: ml.chance_to_hit([], 0),
        lambda: ml.chance_to_hit("orange", 0, jail_tries=1),
    ],
)
def test_bad_arguments_are_refused(call):
    with pytest.raises(ml.BadValueError):
        call()
