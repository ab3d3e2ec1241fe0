"""Lesson 7: expected value, payback and risk."""

from collections import Counter
from collections.abc import Mapping
from fractions import Fraction
from typing import Any

import sympy

from monolab._checks import whole
from monolab._display import counted
from monolab.board import HOTEL
from monolab.course.activities.dice import chance, new_dice, total_of
from monolab.course.lesson import Lesson
from monolab.course.lessons.l07_orange_or_blue.landlord import (
    BOARD,
    EVENING,
    HOTELS,
    ODDS,
    RENT,
    RIVALS,
    Landlord,
    short_game,
    takings,
)
from monolab.course.marking.questions import Choice, Code, Prediction, Typed, calls
from monolab.course.wording import as_decimal, dollars
from monolab.drawing.charts.plots import bar_chart
from monolab.drawing.primitives.picture import Picture

ORANGE, BLUE = RIVALS
SHARE = {place: Fraction(f"{ODDS.floats[place]:.3f}") for g in RIVALS for place in HOTELS[g]}
"""The long-run shares, rounded for working by hand."""
BY_HAND = {g: sum(rent * SHARE[place] for place, rent in HOTELS[g].items()) for g in RIVALS}
MEAN = {group: RENT[group, HOTEL] for group in RIVALS}
COST = {group: RENT.cost(group, HOTEL) for group in RIVALS}
SPREAD = {group: sympy.sqrt(RENT.variance(group, HOTEL)).n() for group in RIVALS}

(PARK, PARK_RENT), (WALK, WALK_RENT) = HOTELS[BLUE].items()
COUNTED, SEEN = 600, Counter({PARK: 15, WALK: 12})
DANGER = WALK - 7
HITS = {place: chance(total_of(place - DANGER)) for place in HOTELS[BLUE]}
FAIR = sum(rent * HITS[place] for place, rent in HOTELS[BLUE].items())
PREMIUM, CASH, RARE = FAIR + 50, FAIR + 100, Fraction(1, BOARD.size)
GAMES = 2000

_SAME = "They earn about the same"
_BUY = "It can be wise. It costs more on average, but either rent would put her out of the game."


def expected(chances: Mapping[int, float]) -> float:
    total = 0.0
    for amount in chances:
        total = total + amount * chances[amount]
    return total


def _share(place: int) -> str:
    return as_decimal(SHARE[place])


def _rolls(value: Any) -> str:
    return f"about {float(value):.3g} rolls"


QUESTIONS = (
    Prediction(
        key="earner",
        question=f"With hotels, an orange street charges up to "
        f"{dollars(max(HOTELS[ORANGE].values()))}, and a dark blue one up to {dollars(WALK_RENT)}. "
        "Which whole group earns more in a long game?",
        options=["Orange, by a lot", "Dark blue, by a lot", _SAME],
        answer=_SAME
        if abs(MEAN[ORANGE] / MEAN[BLUE] - 1) < Fraction(1, 20)
        else f"{max(RIVALS, key=MEAN.__getitem__).capitalize()}, by a lot",
        result=f"Orange earns {dollars(MEAN[ORANGE])} for each roll by an opponent, and dark blue "
        f"{dollars(MEAN[BLUE])}. More visits make up for lower rents.",
    ),
    Prediction(
        key="wait",
        question=f"The orange streets and their hotels cost {dollars(COST[ORANGE])}. After how "
        "many rolls by opponents does the average total rent reach that cost?",
        answer=RENT.payback(ORANGE, HOTEL),
        probability=False,
        show=_rolls,
        result="Every opponent's rolls count, so with three opponents it is only a few rounds.",
    ),
    Typed(
        key="one_street",
        level="warm-up",
        question=f"A roll ends on {BOARD.names[WALK]} with probability {_share(WALK)}, and its "
        f"hotel charges {dollars(WALK_RENT)}. What is the expected rent per roll, in dollars?",
        answer=WALK_RENT * SHARE[WALK],
        show=dollars,
        mistakes=[
            (WALK_RENT, "That is the rent when someone lands there. Most rolls pay nothing."),
            (Fraction(WALK_RENT, 2), "Paying and not paying are not equally likely."),
            (WALK_RENT * RARE, f"The spaces are not equally busy. Use {_share(WALK)}."),
        ],
        hints=[
            "How many of 1,000 rolls do you expect to end there? What do they pay in all?",
            "Share that total among all 1,000 rolls.",
        ],
        solution=f"{WALK_RENT:,} × {_share(WALK)}. The other rolls add 0.",
    ),
    Typed(
        key="blue",
        question=f"{BOARD.names[PARK]} charges {dollars(PARK_RENT)}, with probability "
        f"{_share(PARK)}. {BOARD.names[WALK]} charges {dollars(WALK_RENT)}, with probability "
        f"{_share(WALK)}. What is dark blue's expected rent per roll, in dollars?",
        answer=BY_HAND[BLUE],
        show=dollars,
        mistakes=[
            (BY_HAND[BLUE] / 2, "Add the two parts. The probabilities already do the averaging."),
            (Fraction(PARK_RENT + WALK_RENT, 2), "Weight each rent by its probability."),
            (
                (PARK_RENT + WALK_RENT) * (SHARE[PARK] + SHARE[WALK]),
                "One roll pays only one rent. Multiply each rent by its own probability.",
            ),
        ],
        hints=["Multiply each rent by its probability, as in the table for orange. Then add."],
        solution=f"{PARK_RENT:,} × {_share(PARK)} + {WALK_RENT:,} × {_share(WALK)}.",
    ),
    Typed(
        key="payback",
        question=f"The dark blue streets and their hotels cost {dollars(COST[BLUE])}, and earn "
        f"about {dollars(BY_HAND[BLUE])} a roll. What is their payback time, in rolls?",
        answer=COST[BLUE] / BY_HAND[BLUE],
        probability=False,
        show=_rolls,
        mistakes=[
            (BY_HAND[BLUE] / COST[BLUE], "That is the share of the cost that one roll repays."),
            (COST[ORANGE] / BY_HAND[BLUE], "That uses the cost of orange."),
        ],
        hints=[f"How many payments of {dollars(BY_HAND[BLUE])} make {dollars(COST[BLUE])}?"],
        solution=f"{COST[BLUE]:,} ÷ {BY_HAND[BLUE]}. Orange earns as much and costs less, so it "
        "pays back sooner.",
    ),
    Typed(
        key="data",
        question=f"Suppose that a class counts {COUNTED} rolls. {SEEN[PARK]} end on "
        f"{BOARD.names[PARK]} ({dollars(PARK_RENT)}) and {SEEN[WALK]} on {BOARD.names[WALK]} "
        f"({dollars(WALK_RENT)}). From these counts alone, estimate the rent per roll, in dollars.",
        answer=Fraction(takings(BLUE, SEEN), COUNTED),
        show=dollars,
        mistakes=[
            (
                Fraction(takings(BLUE, SEEN), SEEN.total()),
                "That is the rent per visit. Count the rolls that paid nothing too.",
            ),
            (takings(BLUE, SEEN), "That is the total. Share it among the rolls."),
            (BY_HAND[BLUE], "That is the model's figure. Use the class's counts."),
        ],
        hints=["Find the total rent that was paid.", f"Divide by all {COUNTED} rolls."],
        solution=f"({SEEN[PARK]} × {PARK_RENT:,} + {SEEN[WALK]} × {WALK_RENT:,}) ÷ {COUNTED}. It "
        f"differs from {dollars(BY_HAND[BLUE])} by luck: so few rolls pay that each one matters.",
    ),
    Typed(
        key="insurance",
        question=f"Ada is about to roll two dice. A total of {PARK - DANGER} costs her "
        f"{dollars(PARK_RENT)}, and a {WALK - DANGER} costs her {dollars(WALK_RENT)}. Nothing else "
        "costs anything. Ben offers to pay any rent on this roll, for a fee. What fee is fair, in "
        "dollars?",
        answer=FAIR,
        show=dollars,
        mistakes=[
            (BY_HAND[BLUE], "That is for a roll from anywhere. Here you know where she starts."),
            (Fraction(PARK_RENT + WALK_RENT, 11), "The 11 totals are not equally likely."),
            (WALK_RENT * HITS[WALK], f"That covers a {WALK - DANGER}. Add the other risk."),
        ],
        hints=[
            "A fair fee equals the amount that Ben expects to pay out.",
            f"How many of the 36 outcomes make {PARK - DANGER}? How many make {WALK - DANGER}?",
        ],
        solution=f"{PARK_RENT:,} × {HITS[PARK]} + {WALK_RENT:,} × {HITS[WALK]}.",
    ),
    Choice(
        key="ruin",
        question=f"Ben asks {dollars(PREMIUM)}. Ada has {dollars(CASH)}, and no way to raise more. "
        "Is it foolish to pay him?",
        options={
            "Yes. You should never pay more than the expected loss.": "That is a good rule for "
            "small risks that you take many times. Would Ada get another try?",
            "No. It lowers the amount that she expects to pay.": "Compare the fee with your "
            "answer to the last exercise.",
            _BUY: "",
        },
        answer=_BUY,
        hints=["What happens to Ada if she cannot pay a rent? How likely is that?"],
        solution=f"Uninsured, she goes bankrupt with chance {sum(HITS.values())}. She pays "
        f"{dollars(PREMIUM - FAIR)} over the fair fee to remove that risk.",
    ),
    Typed(
        key="spread",
        level="stretch",
        question=f"A hotel charges {dollars(WALK_RENT)} with probability {RARE}, and otherwise "
        "nothing. What is the standard deviation of its rent on one roll, in dollars?",
        answer=sympy.sqrt(WALK_RENT**2 * sympy.Rational(RARE * (1 - RARE))),
        show=dollars,
        mistakes=[
            (WALK_RENT**2 * RARE * (1 - RARE), "That is the variance. Take its square root."),
            (
                WALK_RENT * RARE,
                "That is the expected rent. How far from it is the rent, typically?",
            ),
            (
                sympy.sqrt(WALK_RENT**2 * sympy.Rational(RARE)),
                "Square the distances from the mean, not the rents themselves.",
            ),
        ],
        hints=[
            f"The mean is {dollars(WALK_RENT * RARE)}. How far from it is each possible rent?",
            "Square both distances, weight them by their chances, add, and take the square root.",
        ],
        solution=f"The variance is {int(WALK_RENT * (1 - RARE)):,}² × {RARE} + "
        f"{WALK_RENT * RARE}² × {1 - RARE} = {int(WALK_RENT**2 * RARE * (1 - RARE)):,}.",
    ),
    Code(
        key="expected",
        level="stretch",
        optional=True,
        question="Write a Python function `expected(chances)`. It is given a dict from each amount "
        "to its probability, and returns the expected value.",
        model=expected,
        observe=calls(
            ({0: 0.75, 100: 0.25},),
            ({10: 0.5, 20: 0.25, 80: 0.25},),
            ({7: 1},),
            ({-50: 0.125, 3: 0.25, 4: 0.125, 5: 0.5},),
        ),
        mistakes=[
            (lambda chances: sum(chances) / len(chances), "Weight each amount by its probability."),
            (
                lambda chances: expected(chances) / len(chances),
                "Do not divide. The probabilities already add up to 1.",
            ),
        ],
        hints=[
            "Start with `total = 0`. Then write `for amount in chances:`.",
            "The probability of an amount is `chances[amount]`.",
        ],
        solution='Try it on `rent.distribution("orange", "hotel")`.',
    ),
)


class OrangeOrBlue(Lesson):
    notebook = "07-orange-or-blue"
    title = "Orange or dark blue?"
    idea = "Expected value, risk, payback"
    questions = QUESTIONS
    worksheet = (
        "The **expected value** is each amount times its probability, added up. The **payback "
        "time** is the cost divided by the expected rent per roll. The **variance** is the "
        "expected squared distance from the mean, and the **standard deviation** is its square "
        "root."
    )

    def figures(self) -> Mapping[str, Any]:
        shares = [SHARE[place] for place in HOTELS[ORANGE]]
        return {
            "rents": [[*rents.values()] for rents in HOTELS.values()],
            "costs": COST,
            "orange_rows": [
                *shares,
                1 - sum(shares),
                *(rent * SHARE[place] for place, rent in HOTELS[ORANGE].items()),
            ],
            "orange_by_hand": BY_HAND[ORANGE],
            "means": MEAN,
            "spreads": SPREAD,
            "hit": [ODDS[group] for group in RIVALS],
            "rolls": [EVENING, 1000, GAMES, 36],
            "example_chances": [0.75, 0.25, 0.5],
            "example": [100, 200, 400, 300, 30_000, 30_000**0.5],
            "paybacks": [RENT.payback(ORANGE, level) for level in range(HOTEL + 1)],
        }

    def play(self) -> Landlord:
        """An opponent to roll, and the rent that each group collects."""
        return Landlord()

    def simulate(self, games: int = GAMES, rolls: int = EVENING) -> Picture:
        """The rent that each group collects in each of many short games."""
        games, rolls = whole("games", games, 1, 20_000), whole("rolls", rolls, 1, 100)
        dice, step = new_dice(), 1000 * -(-rolls // EVENING)
        played = [short_game(dice, rolls) for _ in range(games)]
        series = {}
        for group in RIVALS:
            totals = [takings(group, landings) for landings in played]
            bins = Counter(min(-(-total // step), 7) for total in totals)
            name = f"{group.capitalize()}: mean {dollars(round(sum(totals) / games))}"
            series[name] = [bins[n] / games for n in range(8)]
        return bar_chart(
            ["Nothing", *(f"≤ {step * n:,}" for n in range(1, 7)), "More"],
            series,
            title=f"Rent from {counted(rolls, 'roll')}, in {counted(games, 'simulated game')}",
            x_label=f"Total rent, in bands of {dollars(step)}",
            y_label="Share of games",
            percent=True,
            colours=[BOARD.colours[group] for group in RIVALS],
        )

    def building(self, group: str = ORANGE) -> Picture:
        """A group's payback time at each level of building."""
        levels = range(HOTEL + 1)
        return bar_chart(
            ["No houses", *(counted(n, "house") for n in levels[1:-1]), "Hotel"],
            [RENT.payback(group, level) for level in levels],
            title=f"Payback time for {group}",
            x_label="On each street",
            y_label="Opponents' rolls",
            size=(7.2, 3),
        )
