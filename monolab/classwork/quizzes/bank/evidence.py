"""Lessons 2 and 14: what counts of rolls show, and how sure they make us."""

from fractions import Fraction
from math import comb, sqrt

from monolab._display import listed
from monolab.classwork.quizzes.bank.words import (
    TENTHS,
    TWENTIETHS,
    chance_of,
    decimal,
)
from monolab.classwork.quizzes.templates import Worked, template

_ROOT = "This is the variance. Take its square root."


@template(
    2,
    "An expected count",
    total=range(3, 12),
    rolls=range(72, 1081, 36),
    now={"rolls": range(72, 3601, 18)},
)
def expected_count(total: int, rolls: int) -> Worked:
    p = chance_of(total)
    return Worked(
        f"You roll two ordinary dice {rolls:,} times. How many totals of {total} do you expect?",
        rolls * p,
        f"Multiply the rolls by the chance: {rolls} × {p}.",
        {"The totals are not equally likely.": Fraction(rolls, 11)},
        is_chance=False,
    )


@template(
    2,
    "An estimate from two experiments",
    few=(20, 30, 40),
    few_hits=range(6, 15),
    many=(160, 200, 250, 300),
    many_hits=range(25, 60),
)
def pooled_estimate(few: int, few_hits: int, many: int, many_hits: int) -> Worked:
    return Worked(
        f"Ann rolls a bent die {few} times and gets {few_hits} sixes. Bo rolls it {many} times and "
        f"gets {many_hits}. From all their rolls, estimate its chance of a six.",
        Fraction(few_hits + many_hits, few + many),
        f"Pool the rolls: ({few_hits} + {many_hits}) / ({few} + {many}).",
        {
            "The longer experiment should count for more.": (
                Fraction(few_hits, few) + Fraction(many_hits, many)
            )
            / 2,
            "This assumes that the die is fair. Use the evidence.": Fraction(1, 6),
        },
    )


@template(
    2,
    "The spread of a count",
    total=range(4, 11),
    rolls=range(72, 1081, 36),
    now={"rolls": range(72, 3601, 18)},
)
def spread_of_a_count(total: int, rolls: int) -> Worked:
    p = chance_of(total)
    variance = rolls * p * (1 - p)
    return Worked(
        f"You roll two ordinary dice {rolls:,} times, and count the totals of {total}. What is the "
        "standard deviation of that count?",
        sqrt(variance),
        f"It is √(*np*(1 − *p*)) = √({rolls} × {p} × {1 - p}).",
        {_ROOT: variance, "This leaves out the factor 1 − *p*.": sqrt(rolls * p)},
        is_chance=False,
    )


@template(
    2,
    "Chi-squared",
    each=(10, 12, 15, 20),
    first=range(1, 5),
    second=range(-4, 0),
    third=range(-2, 3),
    now={"each": range(10, 41)},
)
def chi_squared(each: int, first: int, second: int, third: int) -> Worked:
    gaps = [first, second, third, -first - second - third]
    squares = sum(gap**2 for gap in gaps)
    return Worked(
        f"A four-sided die is rolled {4 * each} times. Its faces come up "
        f"{listed(str(each + gap) for gap in gaps)} times. Work out χ², the sum over the faces of "
        "(count − expected)² / expected, for a fair die.",
        Fraction(squares, each),
        f"Each face is expected {each} times: ({' + '.join(str(gap**2) for gap in gaps)}) / "
        f"{each}.",
        {
            "Divide by the expected count.": squares,
            "Divide by the expected count, not by the number of rolls.": Fraction(
                squares, 4 * each
            ),
        },
        is_chance=False,
    )


@template(
    14, "A standard error", share=TENTHS, games=range(200, 2100, 100), now={"share": TWENTIETHS}
)
def standard_error(share: Fraction, games: int) -> Worked:
    variance = share * (1 - share) / games
    return Worked(
        f"A bot wins {int(share * games):,} of {games:,} simulated games. What is the standard "
        "error of its share of wins, as a decimal?",
        sqrt(variance),
        f"The share is {decimal(share)}, so it is √({decimal(share)} × {decimal(1 - share)} / "
        f"{games}).",
        {
            _ROOT: variance,
            "This is the spread of the count, not the share.": games * sqrt(variance),
        },
        is_chance=False,
    )


@template(
    14,
    "Games for a narrower interval",
    games=range(100, 1100, 50),
    times=(2, 3, 4, 5),
    goal=(1, 2),
    now={"games": range(100, 2000, 10)},
)
def narrower_interval(games: int, times: int, goal: int) -> Worked:
    return Worked(
        f"After {games:,} games, an estimate has a margin of error of {goal * times} percentage "
        f"points. About how many games, in all, would bring it down to {goal}?",
        games * times**2,
        f"The margin shrinks with the square root of the games. For 1/{times} of the margin, you "
        f"need {times}² times as many.",
        {"The margin shrinks only with the square root of the games.": games * times},
        is_chance=False,
    )


@template(
    14,
    "How many standard deviations?",
    games=(100, 400, 900, 1600),
    lead=range(6, 41),
    now={"games": [root**2 for root in range(10, 62, 2)], "lead": range(6, 50)},
)
def z_score(games: int, lead: int) -> Worked:
    half, spread = games // 2, Fraction(round(sqrt(games)), 2)
    return Worked(
        f"Your bot wins {half + lead} of {games:,} games. If it were really no better than its "
        "rival, by how many standard deviations would that count be above its mean?",
        lead / spread,
        f"The mean would be {half}, and the standard deviation √({games} × ½ × ½) = {spread}. "
        f"Divide {lead} by {spread}.",
        {"Divide by the standard deviation, not the variance.": lead / spread**2},
        is_chance=False,
    )


@template(
    14,
    "An exact p-value",
    games=range(6, 15),
    losses=(1, 2),
    now={"games": range(6, 26), "losses": lambda games: range(1, min(7, games // 2))},
)
def exact_p_value(games: int, losses: int) -> Worked:
    counts = [comb(games, lost) for lost in range(losses + 1)]
    return Worked(
        f"Your bot wins {games - losses} of {games} games. If each game were a fair coin toss, "
        "what would be the chance of at least that many wins?",
        Fraction(sum(counts), 2**games),
        f"Of the 2^{games} equally likely series, {' + '.join(map(str, counts))} have at least "
        f"{games - losses} wins.",
        {
            "A p-value counts the more extreme results too.": Fraction(counts[-1], 2**games),
            "This is the share of games lost.": Fraction(losses, games),
        },
    )
