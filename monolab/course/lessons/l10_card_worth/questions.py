"""Lesson 10's questions, and the calculations behind them."""

from collections.abc import Callable
from fractions import Fraction
from typing import Any

from monolab._display import percent
from monolab.board import HOTEL
from monolab.classwork.marking.code import Code, calls
from monolab.classwork.marking.options import Option
from monolab.classwork.marking.questions import Choice, Prediction, Typed, Written
from monolab.classwork.wording import as_sympy, dollars
from monolab.course.activities.algebra import letter
from monolab.course.activities.dice import OUTCOMES, RULES
from monolab.course.activities.known_odds import known_odds
from monolab.course.lessons.l10_card_worth.spend_or_keep import (
    BILLS,
    LARGE,
    PLANS,
    ROLLS,
    SMALL,
    best_saving,
    mean_saving,
)
from monolab.rules import Rules
from monolab.strategy import avoid

BOARD = RULES.board
HOTELS = {n - (BOARD.jail or 0): BOARD.spaces[n].rent[HOTEL] for n in BOARD.groups["orange"]}
"""The rent of each orange hotel, by its distance from Just Visiting."""
DODGE = avoid("orange")
UNLIMITED: dict[str, Any] = {"strategy": DODGE, "supply": 1}
ONE_CARD: dict[str, Any] = {"strategy": DODGE, "rules": Rules(hand_limit=1)}
EAGER = PLANS["Play on the first bill"]
NO_BILL = Fraction(sum(not bill for bill in BILLS.values()), len(BILLS))
MEAN_BILL = best_saving(1) / (1 - NO_BILL)
SIMULATED, SHORT_GAME, LONG_GAME = 10_000, 40, 4_000

_SMALL_GAME = "In the small game"


def _n() -> Any:
    return letter("n", integer=True)


def _no_bill_yet() -> Any:
    """The chance of no bill in n rolls."""
    return as_sympy(NO_BILL) ** _n()


def _orange(**model: Any) -> Fraction:
    """Orange's exact share of a game. A `Fraction` needs no sympy, which is slow in a browser."""
    shares = known_odds(first_rolls=SHORT_GAME, **model).amounts
    return Fraction(shares.numerator(BOARD.groups["orange"]), shares.denominator)


def rent(card: int = 0, choose: Callable[[int, int], int] = min) -> Fraction:
    """The expected rent of one roll from Just Visiting, choosing to play the card or not."""
    rents = (
        choose(HOTELS.get(total, 0), HOTELS.get(total + card, 0)) for total in map(sum, OUTCOMES)
    )
    return Fraction(sum(rents), len(OUTCOMES))


def worth(rolls: int) -> float:
    value = 0.0
    for _ in range(rolls):
        value = (3 * value + 2 * max(120, value) + max(360, value)) / 6
    return value


QUESTIONS = (
    Prediction(
        key="spend",
        question=f"The first of your {ROLLS} rolls brings a bill for {dollars(SMALL)}. To save the "
        "most on average, what should you do?",
        options=[Option("play", "Play the card"), Option("keep", "Keep the card")],
        answer="keep" if best_saving(ROLLS - 1) > SMALL else "play",
        result=f"With {ROLLS - 1} rolls to come the card is worth "
        f"{dollars(best_saving(ROLLS - 1))}. Playing it now would swap that for {dollars(SMALL)}.",
    ),
    Prediction(
        key="one_card",
        question=lambda: (
            f"Now the real board, for {SHORT_GAME} rolls. You use cards to dodge orange. With "
            "none, "
            f"{percent(_orange(), 1)} of your rolls end there. With unlimited "
            f"cards, {percent(_orange(**UNLIMITED), 1)} do. Now you earn a "
            "card at Go, and may hold only one at a time. What share of your rolls end on orange?"
        ),
        answer=lambda: _orange(**ONE_CARD),
        show=lambda share: percent(share, 2),
        result="One card does more than half of what unlimited cards can. But sometimes it is the "
        "wrong card, and sometimes you have already spent it.",
    ),
    Typed(
        key="last_roll",
        level="warm-up",
        question=f"{_SMALL_GAME}, you hold the card and have one roll to come. How many dollars "
        "do you expect it to save?",
        answer=best_saving(1),
        show=dollars,
        unit="dollars",
        mistakes=[
            (MEAN_BILL, "That is the average when there is a bill. Half the time there is none."),
            (
                Fraction(SMALL + LARGE, 3),
                "The three amounts are not equally likely. Count the faces for each.",
            ),
            (Fraction(SMALL + LARGE, len(BILLS)), "Two faces bring the smaller bill."),
            (LARGE, "That is the most that it can save. Weight each bill by its chance."),
        ],
        hints=["Write down the saving for each of the six faces.", "Add them, and divide by 6."],
        solution=f"(3 × 0 + 2 × {SMALL} + {LARGE}) ÷ 6.",
    ),
    Typed(
        key="three_rolls",
        question=f"{_SMALL_GAME}, the card is worth {dollars(best_saving(2))} with two rolls to "
        "come. How many dollars is it worth with three?",
        answer=best_saving(3),
        show=dollars,
        unit="dollars",
        mistakes=[
            (
                mean_saving(EAGER, 3),
                f"You played the card on a bill for {dollars(SMALL)}. Is keeping it worth more?",
            ),
            (3 * best_saving(1), "One card cancels one bill, however many rolls there are."),
            (
                2 * best_saving(2) - best_saving(1),
                "Each extra roll adds less than the one before. Go through the six faces.",
            ),
        ],
        hints=[
            f"After the next roll, keeping the card is worth {dollars(best_saving(2))}. For each "
            "face, is the bill larger or smaller than that?",
            "Take the larger amount for each face, and average the six.",
        ],
        solution=f"Only a six beats keeping the card: (5 × {best_saving(2)} + {LARGE}) ÷ 6.",
    ),
    Typed(
        key="plus_one",
        question="From Just Visiting, totals of {}, {} and {} reach hotels with rents of {}, {} "
        "and {}. How many dollars is a **+1** card worth for this one roll?".format(
            *HOTELS, *map(dollars, HOTELS.values())
        ),
        answer=rent() - rent(1),
        show=dollars,
        unit="dollars",
        mistakes=[
            (rent(1), "That is the rent that you still expect to pay. How much do you save?"),
            (rent(), "It cannot save everything. Where does +1 take you from a total of 8?"),
            (rent() - rent(-1), "That is the worth of −1. With +1, a different total is stuck."),
            (
                rent() - rent(1, lambda natural, moved: natural and moved),
                "On a total of 8, +1 takes you to a dearer hotel. You need not play it.",
            ),
        ],
        hints=[
            "For each of the three totals, does adding 1 get you off the hotels?",
            "Multiply each rent that you escape by the chance of its total, and add.",
        ],
        solution=f"It rescues a 6 and a 9, but not an 8: (5 × {HOTELS[6]} + 4 × {HOTELS[9]:,}) ÷ "
        f"{len(OUTCOMES)}.",
    ),
    Written(
        key="dodged",
        optional=True,
        question="Why can a choice have a cost even on a roll when you paid no rent?",
        solution="It may spend a card that a later roll will need, or leave you a likely roll away "
        "from the hotels. The cost is an average over all that could happen next.",
    ),
    Written(
        key="before_go",
        optional=True,
        question="With many rolls left, why is the card worth less just before Go than just after?",
        solution="An empty hand is about to earn a card at Go, and a second card adds less than "
        "the first.",
    ),
    Choice(
        key="hoard",
        question="Kim simulates one very long game with a real deck, and says: “A real hand dodges "
        "orange as well as unlimited cards do, so I shall hardly ever pay rent there tonight.” "
        "What is wrong?",
        options=[
            Option("hoarded", "Her lone player has had time to collect most of the deck."),
            Option(
                "imprecise",
                "She needs more rolls, to make the estimate precise.",
                "It is precise already, but "
                "for the wrong game. What does her hand look like after a thousand rolls?",
            ),
            Option(
                "never",
                "A simulation can never say anything about a real game.",
                "It can, if it plays the same game. How does hers differ from tonight's?",
            ),
            Option(
                "nothing",
                "Nothing: she used a real deck.",
                "The deck is real, but the game is not. How many times will she pass Go tonight?",
            ),
        ],
        answer="hoarded",
        hints=["Compare the cards that she earns on each roll with the cards that she plays."],
        solution="She earns about two cards for each one that she plays, so her hand grows until "
        f"the deck runs out. In a game of {SHORT_GAME} rolls she sees only about 8 cards. "
        "A simulation can be precise and still answer the wrong question.",
    ),
    Typed(
        key="eager",
        question=f"{_SMALL_GAME}, Eli always plays his card on the first bill. Write a formula in "
        "*n* for the dollars that he expects to save, with *n* rolls to come.",
        answer=lambda: MEAN_BILL * (1 - _no_bill_yet()),
        mistakes=lambda: (
            [
                (best_saving(1) * _n(), "That is the total of all the bills. He cancels only one."),
                (
                    MEAN_BILL * _no_bill_yet(),
                    "You used the chance of no bill at all. He needs a bill.",
                ),
                (
                    best_saving(1) * (1 - _no_bill_yet()),
                    "Try n = 1. You need the average size of a bill, *given* that there is one.",
                ),
                (
                    1 - _no_bill_yet(),
                    "That is the chance that he plays it. What does it then save?",
                ),
            ]
        ),
        hints=[
            "What is the chance of at least one bill in *n* rolls? Use the complement.",
            "Given that there is a bill, the die shows 4, 5 or 6. What is the average bill?",
        ],
        solution=f"He gets a bill with chance 1 − ({NO_BILL})^n, and it averages ({SMALL} + "
        f"{SMALL} + {LARGE}) ÷ 3 = {MEAN_BILL}. So he never expects more than "
        f"{dollars(MEAN_BILL)}, however long the game.",
    ),
    Typed(
        key="second_card",
        level="stretch",
        question=f"{_SMALL_GAME}, you hold one card and have three rolls to come. What is the "
        "most that you should pay for a **second** card, in dollars?",
        answer=best_saving(3, cards=2) - best_saving(3),
        show=dollars,
        unit="dollars",
        mistakes=[
            (best_saving(3), "The first card takes the best chance. The second is worth less."),
            (best_saving(3, cards=2), "That is what both are worth. You own the first already."),
            (
                best_saving(3, cards=3) - best_saving(3),
                "Two cards cannot always cancel all three bills.",
            ),
        ],
        hints=[
            f"With two rolls to come, two cards are worth {dollars(best_saving(2, cards=2))} and "
            f"one is worth {dollars(best_saving(2))}.",
            f"On the next roll, choose the larger of {best_saving(2, cards=2)} and the bill + "
            f"{best_saving(2)}. Average over the faces, and take away what one card is worth.",
        ],
        solution=f"Two cards are worth (3 × {best_saving(2, cards=2)} + 2 × "
        f"{SMALL + best_saving(2)} + {LARGE + best_saving(2)}) ÷ 6 = {best_saving(3, cards=2)}. "
        f"One is worth {best_saving(3)}, and the second adds the difference.",
    ),
    Code(
        key="worth",
        level="stretch",
        optional=True,
        question="Write a Python function `worth(rolls)` that gives the card's worth in the small "
        "game, with that many rolls to come.",
        model=worth,
        # A recursive answer may call itself once for each face, so the games stay short.
        observe=calls(*((rolls,) for rolls in range(1, 7))),
        mistakes=[
            (
                lambda rolls: float(mean_saving(EAGER, rolls)),
                "You play the card on every bill. Use `max` to keep it when that is worth more.",
            ),
            (lambda rolls: worth(rolls - 1), "Your loop goes round once too few."),
        ],
        hints=[
            "Start with `value = 0`. Then write `for _ in range(rolls):`.",
            f"Inside the loop, a small bill is worth `max({SMALL}, value)`. Average the six faces "
            "to get the new `value`.",
        ],
        solution=f"Each pass of the loop is step 2. In a very long game the worth approaches "
        f"{dollars(LARGE)}: with time enough, you wait for a six.",
    ),
)
