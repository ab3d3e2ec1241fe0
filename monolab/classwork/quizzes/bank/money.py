"""Lessons 7, 12, 13 and 15: expected values, spread and fair games."""

from fractions import Fraction
from math import sqrt

from monolab.board.loading import edition
from monolab.board.model import HOTEL
from monolab.classwork.quizzes.bank.words import (
    HUNDREDTHS,
    MANY_SIDES,
    TENTHS,
    TWENTIETHS,
    cash,
    chance_of,
    decimal,
    two_dice,
    ways_to_reach,
)
from monolab.classwork.quizzes.templates import Worked, template

_UNWEIGHTED = "Weigh each amount by its chance. They are not equally likely."


@template(
    7,
    "The rent to expect on one roll",
    group=("orange", "red", "pink", "yellow"),
    ahead=range(3, 10),
    houses=range(1, HOTEL),
    now={"sides": MANY_SIDES, "ahead": lambda sides: range(3, 2 * sides - 2)},
)
def rent_on_one_roll(group: str, ahead: int, houses: int, sides: int = 6) -> Worked:
    board = edition("us")
    places = board.groups[group]
    rents = {ahead + place - places[0]: board.spaces[place].rent[houses] for place in places}
    terms = [f"{chance_of(total, sides=sides)} × {rent}" for total, rent in rents.items()]
    streets = "; ".join(f"{cash(rent)} at {total} spaces" for total, rent in rents.items())
    return Worked(
        f"The {group} streets lie ahead of you, with these rents: {streets}. You roll "
        f"{two_dice(sides)}. How many dollars do you expect to pay on them this roll?",
        sum(chance_of(total, sides=sides) * rent for total, rent in rents.items()),
        f"Multiply each rent by its chance, and add: {' + '.join(terms)}.",
        {
            "Most rolls miss these streets and cost nothing.": Fraction(
                sum(rents.values()), len(rents)
            ),
            "The totals are not equally likely.": Fraction(sum(rents.values()), 2 * sides - 1),
        },
        is_chance=False,
        unit="dollars",
    )


@template(
    7,
    "When a house pays for itself",
    cost=(50, 100, 150, 200),
    rent=range(20, 100, 10),
    rise=range(40, 310, 10),
    one_in=range(30, 46),
)
def payback(cost: int, rent: int, rise: int, one_in: int) -> Worked:
    return Worked(
        f"A house costs {cash(cost)}, and lifts a street's rent from {cash(rent)} to "
        f"{cash(rent + rise)}. One in {one_in} of your rivals' rolls ends there. After how many of "
        "their rolls does the extra rent that you expect equal the cost?",
        Fraction(cost * one_in, rise),
        f"Each roll brings {rise}/{one_in} dollars more, on average. Divide {cost} by that.",
        {
            "Only the extra rent is due to the house.": Fraction(cost * one_in, rent + rise),
            "This counts landings, not rolls.": Fraction(cost, rise),
        },
        is_chance=False,
    )


@template(
    7,
    "The worth of drawing a card",
    prizes=range(2, 8),
    prize=range(50, 225, 25),
    fines=range(2, 7),
    fine=range(20, 110, 10),
)
def draw_a_card(prizes: int, prize: int, fines: int, fine: int) -> Worked:
    return Worked(
        f"In a shuffled deck of 16 cards, {prizes} pay you {cash(prize)}, {fines} cost you "
        f"{cash(fine)}, and the rest do nothing. How many dollars do you expect to gain from one "
        "card? A loss is negative.",
        Fraction(prizes * prize - fines * fine, 16),
        f"({prizes} × {prize} − {fines} × {fine}) / 16.",
        {
            "A fine counts as negative.": Fraction(prizes * prize + fines * fine, 16),
            "The cards that do nothing count too.": Fraction(
                prizes * prize - fines * fine, prizes + fines
            ),
        },
        is_chance=False,
        unit="dollars",
    )


@template(
    12,
    "The variance of an income",
    p=TENTHS,
    low=range(0, 60, 10),
    rise=range(20, 110, 10),
    now={"p": TWENTIETHS, "rise": range(20, 200, 2)},
)
def income_variance(p: Fraction, low: int, rise: int) -> Worked:
    high, mean = low + rise, low + p * rise
    square = p * high**2 + (1 - p) * low**2
    return Worked(
        f"A shop earns {cash(high)} in a turn with chance {decimal(p)}, and otherwise {cash(low)}. "
        "What is the variance of one turn's income, in dollars squared?",
        square - mean**2,
        f"The mean is {decimal(mean)}, and the mean of the square is {decimal(square)}. The "
        f"variance is {decimal(square)} − {decimal(mean)}².",
        {
            "This is the standard deviation.": sqrt(square - mean**2),
            "Take away the square of the mean.": square,
        },
        is_chance=False,
    )


@template(
    12,
    "The spread of a sum",
    spread=range(15, 95, 5),
    turns=range(3, 21),
    now={"spread": range(15, 95)},
)
def spread_of_a_sum(spread: int, turns: int) -> Worked:
    return Worked(
        f"Each turn's income has a standard deviation of {cash(spread)}, independently of other "
        f"turns. What is the standard deviation of the sum over {turns} turns, in dollars?",
        spread * sqrt(turns),
        f"Variances add, so it is √({turns} × {spread}²).",
        {
            "Variances add, but standard deviations do not.": spread * turns,
            "This is the variance.": spread**2 * turns,
        },
        is_chance=False,
        unit="dollars",
    )


@template(
    12,
    "Too little to pay",
    p=TENTHS[1:-1],
    income=range(40, 160, 20),
    turns=(3, 4, 5),
    now={"p": HUNDREDTHS[14:85], "turns": range(3, 8)},
)
def too_little_to_pay(p: Fraction, income: int, turns: int) -> Worked:
    none, one = (1 - p) ** turns, turns * p * (1 - p) ** (turns - 1)
    return Worked(
        f"You have no cash. Each turn, independently, you earn {cash(income)} with chance "
        f"{decimal(p)}, and otherwise nothing. After {turns} turns you must pay "
        f"{cash(income * 3 // 2)}. What is the chance that you cannot?",
        none + one,
        f"You fall short if you earn at most once: {decimal(1 - p)}^{turns} + {turns} × "
        f"{decimal(p)} × {decimal(1 - p)}^{turns - 1}.",
        {
            "Earning once is not enough either.": none,
            "The one good turn can be any of the turns.": none + one / turns,
        },
    )


@template(
    13,
    "A fair prize",
    least=range(8, 13),
    stake=range(2, 21),
    now={"sides": MANY_SIDES, "least": lambda sides: range(2 * sides - 5, 2 * sides + 1)},
)
def fair_prize(least: int, stake: int, sides: int = 6) -> Worked:
    p = Fraction(ways_to_reach(least, sides), sides**2)
    return Worked(
        f"You pay {cash(stake)} to roll {two_dice(sides)}, and never get that back. A total of "
        f"{least} or more wins a prize. How many dollars must the prize be for the game to be "
        "fair?",
        stake / p,
        f"You win with chance {p}. The game is fair if {p} × the prize = {stake}.",
        {
            "The prize must also make up for the stake on the rolls that win.": stake / p - stake,
            "Divide by the chance, rather than multiply.": stake * p,
        },
        is_chance=False,
        unit="dollars",
    )


@template(
    13,
    "The best of three",
    p=TWENTIETHS[3:-3],
    now={"p": [Fraction(n, 1000) for n in range(150, 855, 5)]},
)
def best_of_three(p: Fraction) -> Worked:
    return Worked(
        f"Your bot wins each game with chance {decimal(p)}, independently, and there are no draws. "
        "What is the chance that it wins a best-of-three match?",
        p**2 + 2 * p**2 * (1 - p),
        f"It wins two straight, or loses just one of the first two: {decimal(p)}² + 2 × "
        f"{decimal(p)}² × {decimal(1 - p)}.",
        {
            "It can also lose a game and still win the match.": p**2,
            "This is the chance of exactly two wins in three games.": 3 * p**2 * (1 - p),
        },
    )


@template(
    15,
    "The luck of a roll",
    ahead=range(4, 11),
    bad=range(5, 35, 5),
    good=range(50, 85, 5),
    now={"bad": range(5, 35), "good": range(50, 85)},
)
def luck_of_a_roll(ahead: int, bad: int, good: int) -> Worked:
    p = chance_of(ahead)
    mean = p * bad + (1 - p) * good
    return Worked(
        f"If two ordinary dice total {ahead}, your chance of winning the game will be {bad}%. "
        f"After any other total it will be {good}%. The luck of a roll is your chance after it, "
        f"less the mean over all rolls. You roll {ahead}. What is your luck, in percentage points?",
        bad - mean,
        f"The mean is {p} × {bad} + {1 - p} × {good} = {decimal(mean)}. Take that from {bad}.",
        {
            "Compare with the mean over all rolls, not with the other outcome.": bad - good,
            _UNWEIGHTED: Fraction(bad - good, 2),
        },
        is_chance=False,
        unit="percentage points",
    )
