"""Lessons 1 to 4 and 7: one idea in one step, with small numbers."""

from fractions import Fraction

from monolab.classwork.quizzes.bank.words import cash
from monolab.classwork.quizzes.templates import Worked, template


@template(1, "The chance of one card", size=range(8, 31), good=lambda size: range(2, size - 1))
def one_card(size: int, good: int) -> Worked:
    return Worked(
        f"In a shuffled pile of cards, {good} pay you money and {size - good} cost you money. You "
        "draw one. What is the chance that it pays you?",
        Fraction(good, size),
        f"There are {good} + {size - good} = {size} equally likely cards, and {good} of them pay.",
        {
            "Divide by all the cards, not just by the others.": Fraction(good, size - good),
            "This is the chance that it costs you.": Fraction(size - good, size),
        },
    )


@template(
    2,
    "An estimate from one experiment",
    rolls=range(20, 105, 5),
    sixes=lambda rolls: range(2, rolls // 2),
)
def relative_frequency(rolls: int, sixes: int) -> Worked:
    return Worked(
        f"You roll a bent die {rolls} times, and get {sixes} sixes. From these rolls, estimate its "
        "chance of a six.",
        Fraction(sixes, rolls),
        f"The best estimate is the share of rolls that were sixes: {sixes} out of {rolls}.",
        {
            "This assumes that the die is fair. Use the evidence.": Fraction(1, 6),
            "Divide by all the rolls, not just by the others.": Fraction(sixes, rolls - sixes),
        },
    )


@template(
    3,
    "A chance within a group",
    games=(40, 50, 60),
    first=range(10, 31),
    won=lambda first: range(2, first - 1),
)
def within_a_group(games: int, first: int, won: int) -> Worked:
    return Worked(
        f"Ann played {games} games. She went first in {first} of them, and won {won} of those. One "
        "game is picked at random, and you are told that she went first in it. What is the chance "
        "that she won it?",
        Fraction(won, first),
        f"Only the {first} games in which she went first are still possible. She won {won}.",
        {
            "Divide only by the games in which she went first.": Fraction(won, games),
            "This is the chance that she went first.": Fraction(first, games),
        },
    )


@template(
    4,
    "One spin and then another",
    parts=range(3, 9),
    red=lambda parts: range(1, parts),
    others=range(3, 11),
    blue=lambda others: range(1, others),
)
def two_spins(parts: int, red: int, others: int, blue: int) -> Worked:
    first, second = Fraction(red, parts), Fraction(blue, others)
    return Worked(
        f"One spinner is red on {red} of its {parts} equal parts. Another is blue on {blue} of its "
        f"{others} equal parts. You spin each once. What is the chance of red and then blue?",
        first * second,
        f"One spin does not affect the other, so multiply: {red}/{parts} × {blue}/{others}.",
        {"This adds. For one thing and then another, multiply.": first + second},
    )


@template(7, "The worth of one prize", faces=range(1, 6), prize=range(12, 366, 6))
def one_prize(faces: int, prize: int) -> Worked:
    return Worked(
        f"You roll one ordinary die. On {faces} of its 6 faces you win {cash(prize)}, and "
        "otherwise nothing. How many dollars do you win on a roll, on average?",
        Fraction(faces * prize, 6),
        f"Multiply the prize by its chance: {faces}/6 × {prize}.",
        {
            "You win the prize only on some rolls.": prize,
            "Winning and losing are not equally likely.": Fraction(prize, 2),
        },
        is_chance=False,
        unit="dollars",
    )
