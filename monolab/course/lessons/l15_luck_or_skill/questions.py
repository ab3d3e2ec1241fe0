"""Lesson 15's questions, and the calculations behind them."""

from fractions import Fraction
from itertools import product

from monolab.course import Choice, Option, Prediction, Typed, Written

DIE = range(1, 7)
ORANGE = (6, 8, 9)
"""The totals that take a token from Just Visiting to an orange street."""
HITS = sum(first + second in ORANGE for first, second in product(DIE, DIE))
THROWS = len(DIE) ** 2
HIT = Fraction(HITS, THROWS)
IF_HIT, IF_MISS = Fraction(90, 100), Fraction(36, 100)
"""Ada's chance of winning if Ben lands on her orange streets, and if he does not."""
MEAN = HIT * IF_HIT + (1 - HIT) * IF_MISS
HALF = Fraction(1, 2)

_START, _LUCK = Fraction(45, 100), Fraction(70, 100)
_EDGE, _SERIES = Fraction(3, 5), 3
_WITH, _WITHOUT, _MARGIN = 64, 60, 7


def _percent(share: Fraction) -> str:
    return f"{float(share):.0%}"


def _points(change: Fraction) -> int:
    return int(100 * change)


def series(chance: Fraction, games: int) -> Fraction:
    """The chance of winning most of this many games."""
    total = Fraction(0)
    for results in product((True, False), repeat=games):
        wins = sum(results)
        if 2 * wins > games:
            total += chance**wins * (1 - chance) ** (games - wins)
    return total


QUESTIONS = (
    Prediction(
        key="expert",
        question="An expert plays a thousand games against a beginner, and wins most of them. A "
        "computer measures her luck in each game. What will her **average luck** be?",
        options=[
            Option("good", "Well above zero"),
            Option("zero", "About zero"),
            Option("bad", "Well below zero"),
        ],
        answer="zero",
        result="The dice do not know who is throwing them. She wins by what she does with them.",
    ),
    Prediction(
        key="levy",
        question="Larry Levy made the Strategy Deck to take some of the luck out of Monopoly. "
        "With the deck, does the **better player win more often**?",
        options=[
            Option("more", "Yes, always"),
            Option("same", "It makes no difference"),
            Option("depends", "It depends on what she is better at"),
        ],
        answer="depends",
        result="The deck rewards a player who uses cards well. It does little for one who is "
        "better at building, because it lets her opponent dodge the rent.",
    ),
    Written(
        key="jump",
        level="warm-up",
        optional=True,
        question="Find the biggest jump in your graph. Was it a roll or a decision? Was your "
        "result luck or skill, and why do you say so?",
    ),
    Typed(
        key="rest",
        level="warm-up",
        question=f"Ada starts with a {_percent(_START)} chance, and wins. Her luck adds up to "
        f"+{_points(_LUCK)} points. How many points is **the rest**? It may be negative.",
        answer=_points(1 - _START - _LUCK),
        probability=False,
        unit="percentage points",
        mistakes=[
            (_points(1 - _LUCK), "She did not start from zero."),
            (_points(_START + _LUCK - 1), "Check the sign. Did her luck fall short, or overshoot?"),
        ],
        hints=["A winner ends on 100. Start + luck + the rest = the end."],
        solution=f"100 − {_points(_START)} − {_points(_LUCK)}. She won in spite of her decisions.",
    ),
    Typed(
        key="mean",
        question=f"Ben is about to roll. In {HITS} of the {THROWS} outcomes he lands on orange, "
        f"and Ada's chance of winning becomes {_percent(IF_HIT)}. Otherwise it becomes "
        f"{_percent(IF_MISS)}. What is the **mean** of her chance after the roll?",
        answer=MEAN,
        show=_percent,
        mistakes=[
            ((IF_HIT + IF_MISS) / 2, "A hit and a miss are not equally likely."),
            (HIT * IF_HIT, "She can still win if he misses. Add that part."),
            ((1 - HIT) * IF_HIT + HIT * IF_MISS, "You have swapped the hits and the misses."),
        ],
        hints=[
            "It is an expected value: multiply each result by its chance, and add.",
            f"There are {HITS} hits and {THROWS - HITS} misses.",
        ],
        solution=f"({HITS} × {_percent(IF_HIT)} + {THROWS - HITS} × {_percent(IF_MISS)}) ÷ "
        f"{THROWS}.",
    ),
    Typed(
        key="miss",
        question=f"Ben misses, so Ada's chance is {_percent(IF_MISS)}. What was **her luck** on "
        "that roll, in points? Use the mean that you found.",
        answer=_points(IF_MISS - MEAN),
        probability=False,
        unit="percentage points",
        mistakes=[
            (_points(MEAN - IF_MISS), "That is Ben's luck. Was the roll good for Ada?"),
            (_points(IF_MISS - IF_HIT), "Compare with the mean, not with her best outcome."),
            (_points(IF_MISS - HALF), "Compare with the mean for this roll, not with a half."),
        ],
        hints=["Luck is the chance after the roll, less the mean."],
        solution="Take the mean from her chance after the roll. Ben's luck is the same size, with "
        "the other sign.",
    ),
    Choice(
        key="winners",
        question="Kim reviews a thousand games, and finds that the **winners'** average luck is "
        "far above zero. Why?",
        options=[
            Option(
                "fault",
                "The review must have a fault.",
                "Every roll's luck does average zero. But has Kim averaged over every player?",
            ),
            Option(
                "gift",
                "Some people are luckier than others.",
                "Would the same people be lucky in their next game?",
            ),
            Option("picked", "She picked them after the game, and good luck helps you to win."),
        ],
        answer="picked",
        hints=["What would she find if she looked only at the losers?"],
        solution="Choosing by the result is **selection bias**. Name a player before the game, "
        "and their mean luck is zero.",
    ),
    Choice(
        key="overlap",
        question=f"In Sam's experiment the better bot wins {_WITH}% with the deck and {_WITHOUT}% "
        f"without. Each figure is give or take {_MARGIN} points. What has he shown?",
        options=[
            Option(
                "helps",
                "The deck helps the better bot.",
                "Compare the gap between his figures with how far each may be out.",
            ),
            Option(
                "nothing",
                "The deck makes no difference.",
                "A real difference of a few points could hide inside those margins.",
            ),
            Option("more", "Not much yet. He needs more games."),
        ],
        answer="more",
        hints=["Draw the two intervals on one line."],
        solution="The gap is smaller than either margin, so luck alone could have made it. Four "
        "times the games would halve the margins.",
    ),
    Typed(
        key="series",
        level="stretch",
        question=f"Ada wins {_percent(_EDGE)} of her games against Ben. They play {_SERIES} "
        "games. What is the chance that she wins **most** of them?",
        answer=series(_EDGE, _SERIES),
        mistakes=[
            (_EDGE**2, "That is winning the first two. She could also lose one of those."),
            (series(_EDGE, _SERIES) - _EDGE**_SERIES, "Winning all three counts too."),
            (_EDGE, "That is for one game. Draw a tree for three."),
        ],
        hints=["She needs exactly two wins, or all three.", "Two wins can come in three orders."],
        solution="Add three orders of win, win, lose, and one of win, win, win. Luck averages "
        "out and skill adds up, so a longer contest favours the better player.",
    ),
    Written(
        key="verdict",
        level="stretch",
        question="Was Levy right? Give your verdict in three sentences. Quote your figures with "
        "their margins, and say what your experiment cannot tell you.",
        solution="A good verdict names the bots, compares two intervals and not just two rates, "
        "and notes that people, who can bluff and bargain, may play differently.",
    ),
)
