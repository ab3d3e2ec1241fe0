"""Lessons 1, 3, 4 and 16: counting throws, conditional chances and repeated tries."""

from fractions import Fraction
from math import comb

from monolab.classwork.quizzes.bank.words import (
    MANY_SIDES,
    SIDES,
    chance_of,
    doubles_that_reach,
    two_dice,
    ways_to_reach,
    ways_to_total,
)
from monolab.classwork.quizzes.templates import Worked, template

_EQUALLY_LIKELY = "The totals are not equally likely. Count the throws that make each."
_ORDER = "The dice are different things: 2 then 5 is another throw than 5 then 2."
_WHOLE_SPACE = "This divides by all the throws. Divide only by those that you know are possible."


@template(
    1,
    "The chance of a total",
    sides=SIDES,
    total=lambda sides: range(3, 2 * sides),
    now={"sides": MANY_SIDES},
)
def one_total(sides: int, total: int) -> Worked:
    hits, size = ways_to_total(total, sides=sides), sides**2
    return Worked(
        f"You roll {two_dice(sides)}. What is the chance that the total is {total}?",
        Fraction(hits, size),
        f"There are {sides} × {sides} = {size} equally likely throws, and the total is {total} in "
        f"{hits} of them.",
        {
            _EQUALLY_LIKELY: Fraction(1, 2 * sides - 1),
            _ORDER: Fraction((hits + 1) // 2, size),
        },
    )


@template(
    1,
    "At least a total",
    sides=SIDES,
    least=lambda sides: range(5, 2 * sides),
    now={"sides": MANY_SIDES},
)
def at_least_a_total(sides: int, least: int) -> Worked:
    hits, size = ways_to_reach(least, sides), sides**2
    return Worked(
        f"Go is {least} spaces ahead. You roll {two_dice(sides)}, and move by the total. What is "
        "the chance that you reach Go or pass it?",
        Fraction(hits, size),
        f"You need {least} or more. Of the {size} equally likely throws, that happens in {hits}.",
        {
            "This leaves out landing exactly on the space.": Fraction(
                ways_to_reach(least + 1, sides), size
            ),
            _EQUALLY_LIKELY: Fraction(2 * sides - least + 1, 2 * sides - 1),
        },
    )


@template(
    1,
    "Landing on any of three streets",
    near=range(2, 9),
    middle=lambda near: (near + 1, near + 2),
    far=lambda middle: (middle + 1, middle + 2),
    now={"sides": MANY_SIDES, "near": lambda sides: range(2, 2 * sides - 3)},
)
def three_streets(near: int, middle: int, far: int, sides: int = 6) -> Worked:
    counts = [ways_to_total(total, sides=sides) for total in (near, middle, far)]
    return Worked(
        f"A rival has hotels {near}, {middle} and {far} spaces ahead of you. You roll "
        f"{two_dice(sides)}. What is the chance that you land on a hotel?",
        chance_of(near, middle, far, sides=sides),
        f"The three totals cannot happen together, so add their throws: "
        f"{' + '.join(map(str, counts))} = {sum(counts)}, out of {sides**2}.",
        {
            _EQUALLY_LIKELY: Fraction(3, 2 * sides - 1),
            "This multiplies. For one total or another, add.": (
                chance_of(near, sides=sides)
                * chance_of(middle, sides=sides)
                * chance_of(far, sides=sides)
            ),
        },
    )


@template(
    1,
    "At least one high face",
    sides=SIDES,
    least=lambda sides: range(3, sides + 1),
    now={"sides": MANY_SIDES},
)
def one_high_face(sides: int, least: int) -> Worked:
    low, high = least - 1, sides - least + 1
    return Worked(
        f"You roll {two_dice(sides)}. What is the chance that at least one die shows {least} or "
        "more?",
        Fraction(sides**2 - low**2, sides**2),
        f"Both dice are below {least} in {low} × {low} = {low**2} of the {sides**2} throws. Every "
        "other throw counts.",
        {
            "This counts twice the throws in which both dice are high.": Fraction(2 * high, sides),
            "This is the chance that both dice are high.": Fraction(high, sides) ** 2,
        },
    )


@template(
    1,
    "The gap between two dice",
    sides=SIDES,
    gap=lambda sides: range(1, sides),
    now={"sides": MANY_SIDES},
)
def gap_between_dice(sides: int, gap: int) -> Worked:
    lower = f"can be 1 to {sides - gap}" if sides - gap > 1 else "must be 1"
    return Worked(
        f"You roll {two_dice(sides)}. What is the chance that they differ by exactly {gap}?",
        Fraction(2 * (sides - gap), sides**2),
        f"The lower die {lower}, and either die can be the lower. That is "
        f"2 × {sides - gap} of the {sides**2} throws.",
        {_ORDER: Fraction(sides - gap, sides**2)},
    )


@template(
    3,
    "Doubles, given a high total",
    sides=SIDES,
    least=lambda sides: range(6, 2 * sides),
    now={"sides": MANY_SIDES},
)
def doubles_given_total(sides: int, least: int) -> Worked:
    known = ways_to_reach(least, sides)
    both = doubles_that_reach(least, sides)
    return Worked(
        f"A friend rolls {two_dice(sides)}, and tells you only that the total is {least} or more. "
        "What is the chance that it is doubles?",
        Fraction(both, known),
        f"The total is {least} or more in {known} throws, with doubles in {both} of those.",
        {
            _WHOLE_SPACE: Fraction(both, sides**2),
            "This is the other way round: the chance of a high total, given doubles.": Fraction(
                both, sides
            ),
        },
    )


@template(
    3,
    "A total, given one face",
    sides=SIDES,
    face=lambda sides: range(1, sides + 1),
    least=lambda sides, face: range(face + 2, face + sides + 1),
    now={"sides": MANY_SIDES},
)
def total_given_a_face(sides: int, face: int, least: int) -> Worked:
    throws = {throw for other in range(1, sides + 1) for throw in ((face, other), (other, face))}
    known, both = len(throws), sum(sum(throw) >= least for throw in throws)
    return Worked(
        f"A friend rolls {two_dice(sides)}. You ask, “Does at least one die show {face}?” They "
        f"say yes. What is the chance that the total is {least} or more?",
        Fraction(both, known),
        f"{known} throws have at least one {face}. The total is {least} or more in {both} "
        "of those.",
        {
            _WHOLE_SPACE: Fraction(both, sides**2),
            "You do not know which die it is, and the double counts only once.": Fraction(
                face + sides - least + 1, sides
            ),
        },
    )


@template(
    3,
    "Doubles or a high total",
    sides=SIDES,
    least=lambda sides: range(6, 2 * sides),
    now={"sides": MANY_SIDES},
)
def doubles_or_total(sides: int, least: int) -> Worked:
    high = ways_to_reach(least, sides)
    both = doubles_that_reach(least, sides)
    return Worked(
        f"You roll {two_dice(sides)}. What is the chance of doubles, or a total of {least} or "
        "more, or both?",
        Fraction(sides + high - both, sides**2),
        f"There are doubles in {sides} throws, a high total in {high}, and both in {both}. That is "
        f"{sides} + {high} − {both} of the {sides**2} throws.",
        {
            "This counts twice the throws that are in both events.": Fraction(
                sides + high, sides**2
            ),
            "This is the chance of both.": Fraction(both, sides**2),
        },
    )


@template(
    3,
    "Is a total due?",
    total=range(3, 12),
    missed=range(5, 21),
    run=(2, 3),
    now={"sides": MANY_SIDES, "total": lambda sides: range(3, 2 * sides)},
)
def after_a_dry_spell(total: int, missed: int, run: int, sides: int = 6) -> Worked:
    p = chance_of(total, sides=sides)
    return Worked(
        f"You roll {two_dice(sides)}. In {missed} rolls no total has been {total}. What is the "
        f"chance that each of the next {run} rolls is a total of {total}?",
        p**run,
        f"Dice have no memory. Each roll has chance {p}, so multiply: ({p})^{run}.",
        {
            "The earlier rolls have already happened, so they do not count.": (
                (1 - p) ** missed * p**run
            ),
            "This adds. For one thing and then another, multiply.": run * p,
        },
    )


@template(
    4,
    "Out of jail within some tries",
    sides=SIDES,
    tries=range(2, 7),
    now={"sides": MANY_SIDES, "tries": range(2, 13)},
)
def out_within(sides: int, tries: int) -> Worked:
    p = Fraction(sides, sides**2)
    return Worked(
        f"You leave jail by rolling doubles with {two_dice(sides)}. A house rule allows {tries} "
        "tries. What is the chance that you roll your way out?",
        1 - (1 - p) ** tries,
        f"Each try fails with chance {1 - p}. You get out unless all fail: 1 − ({1 - p})^{tries}.",
        {
            "This adds the tries, as if you could not succeed on more than one.": tries * p,
            "This is the chance that every try fails.": (1 - p) ** tries,
        },
    )


@template(
    4,
    "The first success on a given try",
    total=range(3, 12),
    roll=range(2, 7),
    now={"sides": MANY_SIDES, "total": lambda sides: range(3, 2 * sides)},
)
def first_on_try(total: int, roll: int, sides: int = 6) -> Worked:
    p = chance_of(total, sides=sides)
    return Worked(
        f"You roll {two_dice(sides)} until the total is {total}. What is the chance that this "
        f"takes exactly {roll} rolls?",
        (1 - p) ** (roll - 1) * p,
        f"You must hit on roll {roll}, and miss until then: ({1 - p})^{roll - 1} × {p}.",
        {
            "This leaves out the misses that must come first.": p,
            "This has one miss too many.": (1 - p) ** roll * p,
        },
    )


@template(
    4,
    "Exactly so many successes",
    total=range(5, 10),
    rolls=range(4, 9),
    hits=(1, 2, 3),
    now={"sides": MANY_SIDES, "total": lambda sides: range(3, 2 * sides)},
)
def exactly_so_many(total: int, rolls: int, hits: int, sides: int = 6) -> Worked:
    p, orders = chance_of(total, sides=sides), comb(rolls, hits)
    one_order = p**hits * (1 - p) ** (rolls - hits)
    return Worked(
        f"You make {rolls} rolls of {two_dice(sides)}. What is the chance that exactly {hits} of "
        f"the rolls will total {total}?",
        orders * one_order,
        f"There are C({rolls}, {hits}) = {orders} orders, each with chance "
        f"({p})^{hits} × ({1 - p})^{rolls - hits}.",
        {
            "This is the chance of just one order.": one_order,
            "This leaves out the rolls that must miss.": orders * p**hits,
        },
    )


@template(
    4,
    "The mean wait",
    first=range(2, 12),
    second=lambda first: range(first + 1, 13),
    now={
        "sides": MANY_SIDES,
        "first": lambda sides: range(2, 2 * sides),
        "second": lambda sides, first: range(first + 1, 2 * sides + 1),
    },
)
def mean_wait(first: int, second: int, sides: int = 6) -> Worked:
    p = chance_of(first, second, sides=sides)
    return Worked(
        f"You roll {two_dice(sides)} until the total is {first} or {second}. On average, how many "
        "rolls does that take, counting the last?",
        1 / p,
        f"Each roll succeeds with chance {p}, and the mean wait is 1 divided by that.",
        {
            "This is the chance for one roll, not the wait.": p,
            "This counts only the misses.": 1 / p - 1,
        },
        is_chance=False,
    )


@template(
    16,
    "Doubles with other faces",
    sides=(6, 8, 10, 12, 20),
    twos=lambda sides: range(1, sides),
    others=(10, 12, 20),
    matches=lambda others: range(2, others - 2),
)
def doubles_of_other_dice(sides: int, twos: int, others: int, matches: int) -> Worked:
    threes, size = sides - twos, sides * others
    doubles = twos * matches + threes
    return Worked(
        f"A red die shows 2 on {twos} of its {sides} faces, and 3 on the rest. A blue die shows 2 "
        f"on {matches} of its {others} faces, 3 on one, and 8 on the rest. You roll both. What is "
        "the chance of doubles?",
        Fraction(doubles, size),
        f"Of the {sides} × {others} = {size} equally likely throws, {twos} × {matches} are a "
        f"double 2 and {threes} × 1 are a double 3. That makes {doubles}.",
        {"A double 3 is doubles too.": Fraction(twos * matches, size)},
    )
