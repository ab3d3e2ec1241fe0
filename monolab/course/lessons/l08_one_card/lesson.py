"""Lesson 8: a card shifts a distribution, a random card mixes shifts, and a choice does more."""

from collections import Counter
from collections.abc import Mapping
from fractions import Fraction
from typing import Any

import sympy

from monolab._checks import whole
from monolab._display import counted, percent, signed
from monolab.course.activities.dice import FACES, OUTCOMES, RULES, new_dice, throws
from monolab.course.lesson import Lesson
from monolab.course.lessons.l08_one_card.card_rolls import (
    CHOSEN,
    PLAIN,
    RANDOM,
    TOTALS,
    WANTED,
    CardRolls,
    random_card_shares,
)
from monolab.course.marking.questions import Choice, Prediction, Typed
from monolab.course.wording import markdown_table, said
from monolab.drawing.charts.plots import bar_chart
from monolab.drawing.primitives.picture import Picture
from monolab.odds.landing import landing_odds
from monolab.odds.model.options import CARD_CHANCES as CHANCES
from monolab.odds.one_roll import chance_to_hit, roll_distribution
from monolab.rules import STRATEGY_CARDS, Rules
from monolab.strategy import aim_for

x = sympy.Symbol("x")
HAND, NEEDED = (1, -2), 9
COINS = Rules(board="teaching")
CARD_VARIANCE = sum(chance * card**2 for card, chance in CHANCES.items())
SIMULATED = 10_000

_DECK = (
    f"A random card is +1 or −1 with chance {CHANCES[1]} each, and +2 or −2 with chance "
    f"{CHANCES[2]} each."
)
_AVERAGE = "Each new chance is an average of nearby old chances, and those are much alike."


def _coins(*cards: int) -> sympy.Expr:
    return roll_distribution(*cards, rules=COINS).generating_function(x)


def _mixed(total: int) -> str:
    return " + ".join(f"{CHANCES[card]} × {PLAIN.get(total - card, 0)}" for card in CHANCES)


def _orange() -> dict[str, Any]:
    shares = random_card_shares()
    return {
        "No cards": landing_odds()["orange"],
        "A random card": sum(shares[place] for place in RULES.board.groups["orange"]),
        "A chosen card": landing_odds(strategy=aim_for("orange"))["orange"],
    }


QUESTIONS = (
    Prediction(
        key="random",
        question=f"You need a {WANTED}. You roll two dice, and add a card drawn at random from the "
        f"deck. Compared with no card, how likely is a {WANTED}?",
        options=["Less likely", "Just as likely", "More likely"],
        answer=["Less likely", "Just as likely", "More likely"][
            1 + sympy.sign(RANDOM[WANTED] - PLAIN[WANTED])
        ],
        result=f"It falls from {percent(PLAIN[WANTED], 1)} to {percent(RANDOM[WANTED], 1)}. The "
        f"card spoils every natural {WANTED}, and the totals that it mends are less common.",
    ),
    Prediction(
        key="chosen",
        question="Now you hold one card of each kind. You see the dice, then play one card or "
        f"none. What is your chance of getting a {WANTED}?",
        answer=CHOSEN[WANTED],
        result=f"That is {CHOSEN[WANTED] / PLAIN[WANTED]} times the chance with no card. The "
        "power of a card is in the choice.",
    ),
    Typed(
        key="shift",
        level="warm-up",
        question="You always play a **+2** card. What is the probability that your total, with "
        "the card, is 10?",
        answer=roll_distribution(2)[10],
        mistakes=[
            (PLAIN[10], "That is the chance that the dice show 10. The card then makes it 12."),
            (PLAIN[12], "You shifted the wrong way. Which total becomes 10 when you add 2?"),
            (Fraction(1, 11), "The 11 totals are not equally likely."),
        ],
        hints=["What must the dice show?", "Count the ways to roll it, out of 36."],
        solution=f"The dice must show 8, which {PLAIN[8] * len(OUTCOMES)} of the 36 outcomes do.",
    ),
    Typed(
        key="mixture",
        question=f"{_DECK} What is the probability that two dice and a random card make 2?",
        answer=RANDOM[2],
        mistakes=[
            (
                sum(PLAIN.get(2 - card, 0) for card in CHANCES) / len(CHANCES),
                "The four kinds of card are not equally likely.",
            ),
            (
                sum(PLAIN.get(2 - card, 0) for card in CHANCES),
                "Multiply each total's chance by the chance of the card that it needs.",
            ),
        ],
        hints=[
            "For each kind of card, what must the dice show? Two of the four are impossible.",
            "Multiply each card's chance by that total's chance. Then add.",
        ],
        solution=f"With +1, −1, +2 and −2: {_mixed(2)}.",
    ),
    Typed(
        key="hand",
        question=f"You need {NEEDED}, and you hold only a **{signed(HAND[0])}** and a "
        f"**{signed(HAND[1])}**. You may play one of them, or none, after you see the dice. What "
        f"is your chance of {NEEDED}?",
        answer=chance_to_hit(NEEDED, hand=HAND),
        mistakes=[
            (sum(PLAIN[NEEDED - card] for card in HAND), "You may also play no card."),
            (
                sum(PLAIN[NEEDED + card] for card in (0, *HAND)),
                f"You shifted the wrong way. Which total becomes {NEEDED} when you add 1?",
            ),
            (
                sum(PLAIN[NEEDED - card] for card in (0, *HAND)) / 3,
                "That is for picking blindly. You choose after you see the dice.",
            ),
            (
                sum(PLAIN[NEEDED - card] for card in (0, *HAND, sum(HAND))),
                "You may play only one card on a roll.",
            ),
        ],
        hints=[
            f"List the totals of the dice that you can turn into {NEEDED}.",
            "Add their chances.",
        ],
        solution=f"The dice may show {NEEDED}, {NEEDED - HAND[0]} or {NEEDED - HAND[1]}: "
        + " + ".join(f"{PLAIN[NEEDED - card] * len(OUTCOMES)}" for card in (0, *HAND))
        + " outcomes, out of 36.",
    ),
    Typed(
        key="coins",
        question="Toss two coins, each marked 1 and 2. Add them, and play a **−1** card. Write the "
        "generating function of the result, as a formula in *x*.",
        answer=_coins(-1),
        mistakes=[
            (_coins(), "That is the two coins alone. Now play the card."),
            (_coins() - 1, "A card changes the powers of *x*. Multiply, do not subtract."),
            (_coins(1), "That is a +1 card. To lower each power, divide by *x*."),
            (4 * _coins(-1), "Those are counts. The probabilities must add up to 1."),
        ],
        hints=[
            "One coin is (x + x²)/2. For two coins, square it.",
            "A −1 card lowers every power by 1.",
        ],
        solution="((x + x²)/2)² ÷ x. Test it: putting *x* = 1 must give 1.",
    ),
    Choice(
        key="why",
        question="Why does a random card change the chances so little?",
        options={
            _AVERAGE: "",
            "Its mean is 0, and adding anything with a mean of 0 changes nothing.": "The mean "
            "total does stay 7. But what would a card of +10 or −10 do to the chart?",
            "A change of 1 or 2 is too small to matter.": "The same cards had a large effect when "
            "you chose them.",
        },
        answer=_AVERAGE,
        hints=["Look at the sum in step 2. What kind of sum is it?"],
        solution="Where the chances rise in a straight line, averaging neighbours changes "
        "nothing at all. Only the peak and the two ends move.",
    ),
    Typed(
        key="cancel",
        question=f"Suppose that two players each add a random card to a roll, independently. "
        f"{_DECK} What is the probability that the two cards cancel out?",
        answer=sum(chance * CHANCES[-card] for card, chance in CHANCES.items()),
        mistakes=[
            (
                sum(CHANCES[card] * CHANCES[-card] for card in (1, 2)),
                "Either card can be the plus. Count both orders.",
            ),
            (Fraction(1, len(CHANCES)), "The four kinds of card are not equally likely."),
            (2 * CHANCES[1] * CHANCES[-1], "A +2 and a −2 cancel too."),
        ],
        hints=[
            "List the pairs of a first and a second card that add up to 0. There are four.",
            "Or square the card's generating function, and read the term with no *x*.",
        ],
        solution=f"2 × ({CHANCES[1]})² + 2 × ({CHANCES[2]})².",
    ),
    Typed(
        key="variance",
        level="stretch",
        question=f"The total of two dice has a variance of {PLAIN.variance}. {_DECK} When amounts "
        "are independent, their variances add. What is the variance of the total with a random "
        "card?",
        answer=RANDOM.variance,
        probability=False,
        mistakes=[
            (PLAIN.variance, "The card's mean is 0, but its variance is not."),
            (CARD_VARIANCE, "That is the card's own variance. Add that of the dice."),
            (
                PLAIN.variance + sum(chance * abs(card) for card, chance in CHANCES.items()),
                "Square each card's value before you weight it.",
            ),
        ],
        hints=[
            "The card's mean is 0. So its variance is the expected value of its square.",
            f"The square is 1 with chance {2 * CHANCES[1]}, and 4 with chance {2 * CHANCES[2]}.",
        ],
        solution=f"The card's variance is {said(CARD_VARIANCE)}. Add {PLAIN.variance}.",
    ),
)


class OneCard(Lesson):
    notebook = "08-one-card"
    title = "What does one card do to a roll?"
    idea = "Shifts, mixtures, generating functions"
    questions = QUESTIONS
    worksheet = "\n".join(
        [
            "A Strategy Card adds +1, −1, +2 or −2 to a roll. In a **generating function**, the "
            "chance of each total *n* is written in front of *xⁿ*. Fill in the number of ways, "
            "out of 36, to get each total.\n",
            markdown_table(["Total", *TOTALS], [["No card"], ["+2"], ["−1"]]),
        ]
    )

    def figures(self) -> Mapping[str, Any]:
        return {
            "deck": [*STRATEGY_CARDS.values(), sum(STRATEGY_CARDS.values())],
            "cards": CHANCES,
            "dice": PLAIN,
            "seven": RANDOM[WANTED],
            "face": Fraction(1, len(FACES)),
            "half": Fraction(1, 2),
            "totals": TOTALS,
            "orange": _orange(),
            "counts": [100, 1000, SIMULATED, len(OUTCOMES)],
            "denominator": RANDOM[0].q,
        }

    def play(self) -> CardRolls:
        """Dice, a way of playing a card, and a tally."""
        return CardRolls()

    def simulate(self, rolls: int = SIMULATED) -> Picture:
        """The same rolls, without a card and with a random one."""
        rolls, dice = whole("rolls", rolls, 1, 10**6), new_dice()
        totals = [sum(pair) for pair in throws(dice, rolls)]
        cards = dice.choices([*STRATEGY_CARDS], [*STRATEGY_CARDS.values()], k=rolls)
        seen = {
            "No card": Counter(totals),
            "A random card": Counter(map(sum, zip(totals, cards, strict=True))),
        }
        return bar_chart(
            TOTALS,
            {name: [counts[total] / rolls for total in TOTALS] for name, counts in seen.items()},
            title=counted(rolls, "simulated roll"),
            x_label="Total",
            y_label="Share of rolls",
            percent=True,
        )

    def three_ways(self) -> Picture:
        """The exact chances with no card, a random one and a chosen one."""
        ways = {"No card": PLAIN, "A random card": RANDOM, f"Chosen to get {WANTED}": CHOSEN}
        return bar_chart(
            TOTALS,
            {name: [way.get(total, 0) for total in TOTALS] for name, way in ways.items()},
            title="The exact chance of each total",
            x_label="Total",
            percent=True,
        )

    def on_the_board(self) -> Picture:
        """Orange's long-run share with no cards, random cards and chosen cards."""
        shares = _orange()
        return bar_chart(
            [f"{name}: {percent(share)}" for name, share in shares.items()],
            shares.values(),
            title="Orange's long-run share of rolls. Exact, rounded.",
            percent=True,
            horizontal=True,
            colours=[RULES.board.colours["orange"]],
        )
