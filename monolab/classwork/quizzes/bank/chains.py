"""Lessons 5, 6 and 12: Markov chains with a few states."""

from fractions import Fraction

from monolab.classwork.quizzes.bank.words import (
    HUNDREDTHS,
    TENTHS,
    TWENTIETHS,
    decimal,
    ways_to_total,
)
from monolab.classwork.quizzes.templates import Worked, template


def _jail(caught: Fraction, freed: Fraction) -> str:
    return (
        f"In a simple game, a free player is in jail one turn later with chance {decimal(caught)}. "
        f"A player in jail is free one turn later with chance {decimal(freed)}."
    )


@template(
    5,
    "The chance of one path",
    caught=TWENTIETHS[:8],
    freed=TENTHS,
    free=(1, 2),
    held=(2, 3),
    now={"caught": HUNDREDTHS[1:40], "freed": TWENTIETHS},
)
def one_path(caught: Fraction, freed: Fraction, free: int, held: int) -> Worked:
    steps = [1 - caught] * free + [caught] + [1 - freed] * (held - 1)
    path = ", ".join(["free"] * free + ["in jail"] * held)
    return Worked(
        f"{_jail(caught, freed)} You are free now. What is the chance that your next turns find "
        f"you: {path}?",
        (1 - caught) ** free * caught * (1 - freed) ** (held - 1),
        f"Multiply along the path: {' × '.join(map(decimal, steps))}.",
        {
            "Each step's chance depends on the state that you are in by then.": (
                (1 - caught) ** free * caught**held
            )
        },
    )


@template(
    5,
    "Two steps ahead",
    caught=TWENTIETHS[:10],
    freed=TENTHS,
    now={"caught": HUNDREDTHS[1:40], "freed": TWENTIETHS},
)
def two_steps(caught: Fraction, freed: Fraction) -> Worked:
    late, early = (1 - caught) * caught, caught * (1 - freed)
    return Worked(
        f"{_jail(caught, freed)} You are free now. What is the chance that you are in jail two "
        "turns from now?",
        late + early,
        f"Add two paths. Free, then jail: {decimal(1 - caught)} × {decimal(caught)}. Jail, then "
        f"still jail: {decimal(caught)} × {decimal(1 - freed)}.",
        {
            "This leaves out the path that is in jail on both turns.": late,
            "Square the matrix, not its entry.": caught**2,
        },
    )


@template(
    5,
    "Round a small ring",
    size=range(5, 10),
    sides=(3, 4),
    space=lambda size: range(1, size),
    now={
        "size": range(5, 25),
        "sides": range(3, 17),
        "space": lambda size, sides: range(2, min(size, 2 * sides)),
    },
)
def round_a_ring(size: int, sides: int, space: int) -> Worked:
    totals = [total for total in range(2, 2 * sides + 1) if total % size == space]
    hits = ways_to_total(*totals, sides=sides)
    return Worked(
        f"A ring has {size} spaces, numbered 0 to {size - 1}. You start on 0, and each move is a "
        f"spin of a fair spinner numbered 1 to {sides}. What is the chance that you are on space "
        f"{space} after two moves?",
        Fraction(hits, sides**2),
        f"There are {sides**2} equally likely pairs of spins. Going round the ring if need be, "
        f"you end on space {space} in {hits} of them.",
        {"The spaces are not equally likely after so few moves.": Fraction(1, size)},
    )


@template(
    6,
    "One step of a distribution",
    caught=TWENTIETHS[:8],
    freed=TENTHS,
    share=TENTHS,
    now={"caught": HUNDREDTHS[1:40], "freed": TWENTIETHS},
)
def next_distribution(caught: Fraction, freed: Fraction, share: Fraction) -> Worked:
    stay, arrive = share * (1 - freed), (1 - share) * caught
    return Worked(
        f"{_jail(caught, freed)} The chance that you are in jail now is {decimal(share)}. What is "
        "the chance that you are in jail one turn later?",
        stay + arrive,
        f"Add staying and arriving: {decimal(share)} × {decimal(1 - freed)} + "
        f"{decimal(1 - share)} × {decimal(caught)}.",
        {
            "This leaves out staying in jail.": arrive,
            "This leaves out arriving in jail.": stay,
        },
    )


@template(
    6,
    "The long-run share",
    caught=TWENTIETHS[:10],
    freed=TENTHS,
    now={"caught": HUNDREDTHS[1:40], "freed": TWENTIETHS},
)
def long_run_share(caught: Fraction, freed: Fraction) -> Worked:
    return Worked(
        f"{_jail(caught, freed)} In the long run, what share of turns is spent in jail?",
        caught / (caught + freed),
        f"Call the share *x*. The flow in equals the flow out: {decimal(caught)}(1 − *x*) = "
        f"{decimal(freed)}*x*. Solve that.",
        {
            "This is the share of turns spent free.": freed / (caught + freed),
            "This is the chance for one turn. A player may also stay in jail.": caught,
        },
    )


@template(
    6,
    "From one arrest to the next",
    caught=TWENTIETHS[:8],
    freed=TENTHS,
    now={"caught": HUNDREDTHS[1:40], "freed": TWENTIETHS},
)
def between_arrests(caught: Fraction, freed: Fraction) -> Worked:
    return Worked(
        f"{_jail(caught, freed)} On average, how many turns pass from one arrival in jail to the "
        "next?",
        1 / freed + 1 / caught,
        f"Getting out takes 1/{decimal(freed)} turns on average, and being caught again takes "
        f"1/{decimal(caught)}. Add them.",
        {"This leaves out the time spent in jail.": 1 / caught},
        is_chance=False,
    )


@template(
    12,
    "Ruin before the goal",
    goal=(3, 4, 5),
    start=lambda goal: range(1, goal),
    up=[p for p in TENTHS[1:-1] if p != Fraction(1, 2)],
    now={"up": [p for p in HUNDREDTHS[14:85] if p != Fraction(1, 2)]},
)
def ruin(goal: int, start: int, up: Fraction) -> Worked:
    ratio = (1 - up) / up
    reached = (1 - ratio**start) / (1 - ratio**goal)
    return Worked(
        f"Each turn you gain a coin with chance {decimal(up)}, and otherwise lose one. You start "
        f"with {start}, and stop at 0 or at {goal}. What is the chance that you end with 0?",
        1 - reached,
        f"Let *r*(*k*) be the chance of ruin from *k* coins. Then *r*(*k*) = {decimal(up)} "
        f"*r*(*k* + 1) + {decimal(1 - up)} *r*(*k* − 1), with *r*(0) = 1 and *r*({goal}) = 0. "
        f"Solve these for *r*({start}).",
        {
            "This is the chance of reaching the goal.": reached,
            "This counts only going straight down.": (1 - up) ** start,
        },
    )
