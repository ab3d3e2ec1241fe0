"""Lesson 1's questions, and the calculations behind them."""

from fractions import Fraction
from itertools import combinations_with_replacement

from monolab._display import listed
from monolab.classwork.marking.bars import Bars
from monolab.classwork.marking.code import Code, calls
from monolab.classwork.marking.formula import Formula
from monolab.classwork.marking.options import Option
from monolab.classwork.marking.questions import Choice, Prediction, Typed, Written
from monolab.course.activities.dice import (
    FACES,
    OUTCOMES,
    RULES,
    TOTALS,
    chance,
    count,
    roll_ends,
    total_of,
)
from monolab.movement import Token

BOARD = RULES.board
CHANCES = {total: chance(total_of(total)) for total in TOTALS}
LIGHT_BLUE = BOARD.groups["light blue"]
SIZE = len(OUTCOMES)
UNORDERED = [*combinations_with_replacement(FACES, 2)]
CHANCE_CARDS = len(BOARD.decks["chance"])
SIMULATED = 10_000

# The number of outcomes that make a total of t, up to 7 and from 7 on.
_RISING, _FALLING = f"t - {7 - count(total_of(7))}", f"{7 + count(total_of(7))} - t"
_ALL_EQUAL = Option("same", "All the same")


def first_roll_ends() -> list[Fraction]:
    """The chance that the first roll ends on each place, once any card has been obeyed."""
    return roll_ends(Token())


def _totals_with(wanted: Fraction) -> tuple[str, ...]:
    return tuple(str(total) for total in TOTALS if CHANCES[total] == wanted)


def ways(total: int) -> int:
    found = 0
    for red in range(1, 7):
        for blue in range(1, 7):
            if red + blue == total:
                found = found + 1
    return found


QUESTIONS = (
    Prediction(
        key="most",
        question="Which total is the **most** likely with two dice?",
        options=[*map(str, TOTALS), _ALL_EQUAL],
        answer=_totals_with(max(CHANCES.values())),
        result=f"It has {count(total_of(7))} of the {SIZE} outcomes: whatever the red die shows, "
        "one face of the blue die makes 7.",
    ),
    Prediction(
        key="least",
        question="Which total is the **least** likely? If you think there is a tie, pick one.",
        options=[*map(str, TOTALS), _ALL_EQUAL],
        answer=_totals_with(min(CHANCES.values())),
        result=f"Each has a single outcome, 1+1 or 6+6, so its chance is {CHANCES[2]}.",
    ),
    Bars(
        key="shape",
        question="How likely is each total? Draw your guess with the bars.",
        labels=TOTALS,
        axis="Total",
        answer=[*CHANCES.values()],
        result="The chances rise in equal steps to the middle, and then fall in equal steps.",
    ),
    Typed(
        key="nine",
        level="warm-up",
        question="With a red die and a blue die, how many outcomes have a total of 9?",
        answer=count(total_of(9)),
        mistakes=[
            (
                sum(red + blue == 9 for red, blue in UNORDERED),
                "Red 3, blue 6 is a different outcome from red 6, blue 3. Count both.",
            ),
            (CHANCES[9], "That is the chance of a 9. Here we want the number of outcomes."),
            (8, "A die stops at 6, so 1+8 and 2+7 cannot happen."),
        ],
        hints=[
            "Go through the red die in order. If it shows 1, what must the blue die show?",
            "Red 1 and red 2 are too small. Start from red 3, blue 6.",
        ],
        solution="The outcomes are 3+6, 4+5, 5+4 and 6+3.",
    ),
    Typed(
        key="eight",
        question="What is the probability that two dice have a total of 8?",
        answer=CHANCES[8],
        mistakes=[
            (
                Fraction(1, len(TOTALS)),
                f"There are {len(TOTALS)} totals, but they are not equally likely. Count outcomes.",
            ),
            (
                Fraction(1, max(TOTALS)),
                "The totals are not equally likely, and 1 is not one of them. Count outcomes.",
            ),
            (Fraction(6, SIZE), "Did you count 4+4 twice? It has only one square in the grid."),
            (Fraction(3, len(UNORDERED)), "2+6 and 6+2 are different outcomes. Count both."),
            (Fraction(count(total_of(8)), len(TOTALS)), "Divide by the outcomes, not the totals."),
            (count(total_of(8)), "That is the number of outcomes. Out of how many?"),
        ],
        hints=[
            "List the outcomes that make 8, starting from red 2, blue 6.",
            f"Divide the number in your list by all {SIZE} outcomes.",
        ],
        solution=f"The outcomes are 2+6, 3+5, 4+4, 5+3 and 6+2: {count(total_of(8))} of {SIZE}.",
    ),
    Choice(
        key="eleven",
        question="Sam says: “There is one way to make 11, a five and a six. There is one way to "
        "make 12, two sixes. So 11 and 12 are equally likely.” What do you say?",
        options=[
            Option("equal", "Sam is right.", "Colour the dice. Which of them shows the five?"),
            Option("twice", "11 is twice as likely as 12.", "Count the outcomes for each total."),
            Option(
                "half", "12 is twice as likely as 11.", "Two sixes is one outcome: red 6, blue 6."
            ),
            Option(
                "colour",
                "Sam is right only if the dice are the same colour.",
                "Would painting a die change how "
                "it rolls? Two white dice are still two different dice.",
            ),
        ],
        answer={1: "equal", 2: "twice"}[int(CHANCES[11] / CHANCES[12])],
        hints=["Look for 11 and for 12 in the grid. How many squares does each have?"],
        solution="11 comes from 5+6 and from 6+5, but 12 comes only from 6+6. The colours only "
        "help us to tell the dice apart: they change nothing.",
    ),
    Typed(
        key="light_blue",
        question=f"The light blue streets are {listed(map(str, LIGHT_BLUE))} spaces from Go. What "
        "is the probability that the first roll reaches one of them?",
        answer=chance(total_of(*LIGHT_BLUE)),
        mistakes=[
            (Fraction(3, len(TOTALS)), "The totals are not equally likely. Count outcomes."),
            (Fraction(3, BOARD.size), "The spaces are not equally likely. Count outcomes."),
            (
                CHANCES[6] * CHANCES[8] * CHANCES[9],
                "Three targets are easier to hit than one. Add their chances; do not multiply.",
            ),
        ],
        hints=[
            "Count the outcomes for each of the three totals.",
            "No outcome has two totals, so you can add the three counts.",
        ],
        solution=f"There are {' + '.join(str(count(total_of(n))) for n in LIGHT_BLUE)} = "
        f"{count(total_of(*LIGHT_BLUE))} outcomes, out of {SIZE}.",
    ),
    Written(
        key="why_middle",
        optional=True,
        question="Why do the totals in the middle come up more often than those at the ends? Use "
        "the word *outcomes*.",
        solution="Every outcome is equally likely, and more outcomes make the middle totals. Only "
        f"1+1 makes 2, but {count(total_of(7))} outcomes make 7.",
    ),
    Typed(
        key="formula",
        question="Write a formula in *t* for the probability of a total of *t*. It need only work "
        "from *t* = 7 up to *t* = 12.",
        answer=Formula(f"({_FALLING})/{SIZE}"),
        mistakes=[
            (Formula(f"({_RISING})/{SIZE}"), "That works up to 7. After 7 the chances go down."),
            (Formula(_FALLING), "That is the number of outcomes. Make it a probability."),
            (Formula(f"(12 - t)/{SIZE}"), "Try t = 12 in your formula. Is a 12 impossible?"),
        ],
        hints=[
            "Write the number of outcomes under each total from 7 to 12.",
            "Add each total to its number of outcomes. What do you notice?",
        ],
        solution=f"A total and its number of outcomes always add up to {7 + count(total_of(7))}. "
        f"Take *t* from that, and divide by {SIZE}.",
    ),
    Typed(
        key="jail",
        level="stretch",
        question="A first roll of 7 draws a Chance card, and a 2 draws a Community Chest card. "
        f"Each deck has {CHANCE_CARDS} cards, and one card in each sends you to jail. What is the "
        "probability that your first roll ends in jail? Find it as a fraction.",
        answer=lambda: first_roll_ends()[BOARD.size],
        mistakes=[
            (CHANCES[7] / CHANCE_CARDS, "That is the way through Chance. There is a second way."),
            (CHANCES[7] + CHANCES[2], "That is the chance of drawing a card. Few cards mean jail."),
            (Fraction(2, CHANCE_CARDS), "You draw a card only if you roll a 7 or a 2."),
            (Fraction(1, CHANCE_CARDS), "You draw a card only if you roll a 7 or a 2."),
        ],
        hints=[
            f"Imagine {SIZE} × {CHANCE_CARDS} first rolls, with every outcome meeting every card.",
            "How many of those are a 7 and the jail card? How many are a 2 and the jail card?",
        ],
        solution=f"Of {SIZE} × {CHANCE_CARDS} = {SIZE * CHANCE_CARDS} equally likely cases, "
        f"{count(total_of(7))} reach jail through Chance and {count(total_of(2))} through "
        "Community Chest.",
    ),
    Code(
        key="ways",
        level="stretch",
        optional=True,
        question="Write a Python function `ways(total)` that counts the outcomes with that total.",
        model=ways,
        observe=calls(*((total,) for total in (7, *range(1, 14)))),
        mistakes=[
            (
                lambda total: sum(red + blue == total for red, blue in OUTCOMES if red < 6 > blue),
                "`range(1, 6)` stops at 5. Use `range(1, 7)`.",
            ),
            (lambda total: chance(total_of(total)), "Return the count, not the probability."),
        ],
        hints=[
            "Start with `found = 0`. Then write `for red in range(1, 7):` and, inside it, a "
            "second loop for `blue`.",
            "If `red + blue == total`, add 1 to `found`. After both loops, `return found`.",
        ],
        solution="The two loops visit every square of the grid once.",
    ),
)
