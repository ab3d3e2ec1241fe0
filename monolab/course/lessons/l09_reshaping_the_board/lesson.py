"""Lesson 9: long-run odds as formulas in the supply of cards."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

import sympy

from monolab._checks import whole
from monolab._display import counted, percent, points
from monolab.course.lesson import Lesson
from monolab.course.lessons.l09_reshaping_the_board import reshaping
from monolab.course.lessons.l09_reshaping_the_board.reshaping import (
    PLAIN,
    market_share,
    one_move_on,
    p,
    to_market,
)
from monolab.course.marking.questions import Choice, Prediction, Typed
from monolab.course.wording import as_decimal
from monolab.drawing.charts.plots import line_chart
from monolab.drawing.primitives.picture import Picture
from monolab.odds.landing import landing_odds
from monolab.odds.simulation import simulate
from monolab.rules import Rules
from monolab.strategy import aim_for

AIMED, AVOIDED = market_share(), market_share(wanted=False)
FULL = reshaping.change("orange")
TEACHING = landing_odds(Rules(board="teaching"), strategy=aim_for("Market"), supply=p)["Market"]
START, SLOPE = (sympy.Rational(f"{float(x['orange']):.3g}") for x in (PLAIN, FULL.slope))
QUARTER, THIRD, HALF, FIFTH = (sympy.Rational(1, n) for n in (4, 3, 2, 5))
SIMULATED = 20_000

_TINY = "On the little ring"


def slope(formula: sympy.Expr) -> sympy.Expr:
    return formula.diff(p).subs(p, 0)


def split(supply: sympy.Rational) -> dict[str, sympy.Expr]:
    """The change in Market's share on the little ring, and its two parts."""
    old, new = AIMED.subs(p, 0), AIMED.subs(p, supply)
    plain_move = one_move_on(new).subs(p, 0)
    return {
        "plain_move": plain_move,
        "change": new - old,
        "direct": new - plain_move,
        "knock_on": plain_move - old,
    }


QUESTIONS = (
    Prediction(
        key="orange",
        question=f"With no cards, {percent(PLAIN['orange'], 1)} of rolls end on an orange street. "
        "Now you hold all four kinds of card on every roll, and aim for orange. What share of your "
        "rolls end there?",
        answer=FULL.after["orange"],
        show=lambda share: percent(share, 1),
        result="That is more than double. But a card moves you at most 2 spaces, so most rolls "
        "are still out of reach.",
    ),
    Prediction(
        key="yellow",
        question="The yellow streets are at least 7 spaces past orange, so none of your cards ever "
        "steers you onto them or off them. How often do you land on yellow now?",
        options=["Less often", "Exactly as often", "More often"],
        answer=["Less often", "Exactly as often", "More often"][1 + sympy.sign(FULL["yellow"])],
        result=f"Yellow goes from {percent(PLAIN['yellow'])} to {percent(FULL.after['yellow'])}. "
        "More of your rolls now start on orange, and yellow is a likely roll away.",
    ),
    Typed(
        key="one_move",
        level="warm-up",
        question=f"{_TINY} you are on Go, and the supply is *p* = {QUARTER}. What is the "
        "probability that your next move ends on Market?",
        answer=to_market("Go").subs(p, QUARTER),
        mistakes=[
            (
                QUARTER + HALF,
                "The coin matters only when you have no cards. Multiply its chance by the chance "
                "of that.",
            ),
            (QUARTER, "That is the way with cards. The coin can take you there without them."),
            ((1 - QUARTER) * HALF, "That is the way with no cards. Add the way with cards."),
            (HALF, "That is the chance if you never hold cards."),
        ],
        hints=[
            "Draw a tree. The first branch is cards or no cards.",
            f"With cards you are certain to get there. With none, the chance is {HALF}.",
        ],
        solution=f"Cards, or no cards and the right toss: {QUARTER} × 1 + {1 - QUARTER} × {HALF}.",
    ),
    Typed(
        key="half",
        question=f"{_TINY} you aim for Market, and *p* = {HALF}. What is Market's long-run share "
        "of your moves?",
        answer=AIMED.subs(p, HALF),
        mistakes=[
            (
                (AIMED.subs(p, 0) + AIMED.subs(p, 1)) / 2,
                "That is halfway between no cards and always cards. But the formula is not a "
                "straight line.",
            ),
            (
                to_market("Go").subs(p, HALF),
                "That is the chance from Go or Lane. Some of your moves start on Market.",
            ),
            (HALF, "That is the chance from Market itself. Use the formula for *m*."),
        ],
        hints=[f"Put *p* = {HALF} into *m* = (1 + *p*)/(3 − *p*)."],
        solution=f"*m* = ({1 + HALF}) ÷ ({3 - HALF}).",
    ),
    Typed(
        key="estimate",
        question=f"On the real board, orange's share starts at {as_decimal(START)} when *p* = 0, "
        f"with a slope of {as_decimal(SLOPE)}. Use these to estimate its share at "
        f"*p* = {as_decimal(FIFTH)}.",
        answer=START + SLOPE * FIFTH,
        show=as_decimal,
        mistakes=[
            (SLOPE * FIFTH, "That is the rise. Add it to the share that orange started with."),
            (START + SLOPE, "That is the estimate at *p* = 1. Multiply the slope by *p*."),
            ((START + SLOPE) * FIFTH, "Multiply only the slope by *p*."),
            (START * (1 + SLOPE * FIFTH), "The rise is added to the share, not a fraction of it."),
        ],
        hints=["For a small *p*, share ≈ start + slope × *p*."],
        solution=f"{as_decimal(START)} + {as_decimal(SLOPE)} × {as_decimal(FIFTH)}. "
        "The whole formula "
        f"gives {float(reshaping.change('orange', Fraction(FIFTH)).after['orange']):.5f}, so the "
        "straight line is very close.",
    ),
    Typed(
        key="knock_on",
        question=f"{_TINY}, aiming for Market with *p* = {THIRD} raises its share from "
        f"{AIMED.subs(p, 0)} to {AIMED.subs(p, THIRD)}. What is the knock-on effect on Market? "
        "Give its sign.",
        answer=split(THIRD)["knock_on"],
        probability=False,
        mistakes=[
            (-split(THIRD)["knock_on"], "Check the sign. Does starting on Market help, or hinder?"),
            (split(THIRD)["change"], "That is the whole change. The knock-on effect is one part."),
            (
                split(THIRD)["direct"],
                "That is the direct effect, and also the chance that a plain move ends on Market. "
                "Compare that chance with the old share.",
            ),
        ],
        hints=[
            "Start from the new shares, and make one move with no cards. How likely is it to end "
            "on Market?",
            "Take the old share away from that chance.",
        ],
        solution=f"A plain move reaches Market only from elsewhere, with chance {HALF}: "
        f"(1 − {AIMED.subs(p, THIRD)}) × {HALF} = {split(THIRD)['plain_move']}. Take away the old "
        f"share, {AIMED.subs(p, 0)}.",
    ),
    Choice(
        key="sum",
        question="Add up the changes in share of every space on the real board, In Jail included, "
        "when you aim for orange. What do you get?",
        options={
            "More than 0": "Cards do not give you more rolls. What do all the shares add up to?",
            "Exactly 0": "",
            "Less than 0": "More spaces may fall than rise. But what do all the shares add up to?",
            "It depends on p": "Each change does. But what do the shares add up to, for any *p*?",
        },
        answer=["Less than 0", "Exactly 0", "More than 0"][1 + sympy.sign(sum(FULL.values()))],
        hints=["Every roll ends somewhere, with cards or without."],
        solution="The shares add up to 1 before and after. So orange's "
        f"{points(FULL['orange'], 1)} points are all taken from other spaces.",
    ),
    Typed(
        key="avoid",
        question=f"{_TINY}, Market now has a hotel. Whenever you hold cards, you make sure that "
        "you miss it. Find Market's long-run share *m* as a formula in *p*.",
        answer=AVOIDED,
        mistakes=[
            (AIMED, "That is for aiming at Market. Now the cards make you miss it."),
            (1 - AIMED, "Avoiding is not the complement of aiming. Try *p* = 0 in your formula."),
            (
                (1 - p) * AIMED.subs(p, 0),
                "That leaves out the knock-on effect: more of your moves now start within reach.",
            ),
            (
                to_market("Go", wanted=False),
                "That is the chance from Go or Lane. How often are you there?",
            ),
        ],
        hints=[
            "To end on Market you must start elsewhere, hold no cards, and get the wrong toss.",
            f"So *m* = (1 − *m*) × (1 − *p*) × {HALF}. Multiply by 2, and collect the terms "
            "in *m*.",
        ],
        solution="2m = (1 − m)(1 − p), so 2m + m(1 − p) = 1 − p. That is m(3 − p) = 1 − p, and "
        "m = (1 − p)/(3 − p).",
    ),
    Typed(
        key="avoid_slope",
        level="stretch",
        question="Take your formula from the last exercise. What is its slope at *p* = 0?",
        answer=slope(AVOIDED),
        probability=False,
        mistakes=[
            (-slope(AVOIDED), "Check the sign. Does the share rise or fall as *p* grows?"),
            (
                AVOIDED.subs(p, 1) - AVOIDED.subs(p, 0),
                "That is the average slope from *p* = 0 to 1. The bottom of the fraction changes "
                "with *p* too.",
            ),
            (-slope(AIMED), "Avoiding is not the mirror image of aiming. Work it out afresh."),
            (AVOIDED.subs(p, 0), "That is the share at *p* = 0. How fast is it changing?"),
        ],
        hints=[
            f"Take {AVOIDED.subs(p, 0)} from your formula, and write the result as one fraction.",
            "Divide by *p*. Then put *p* = 0.",
        ],
        solution="The change is −2p/(3(3 − p)). Divide by p to get −2/(3(3 − p)), and put p = 0. "
        "That is half as steep as aiming: with no cards, there are half as many hits to prevent as "
        "misses to mend.",
    ),
)


class Reshaping(Lesson):
    notebook = "09-reshaping-the-board"
    title = "How do cards reshape the board?"
    idea = "Formulas in p, slopes, direct and knock-on effects"
    questions = QUESTIONS
    worksheet = (
        "A Strategy Card adds +1, −1, +2 or −2 to a roll. On each move you hold all four kinds "
        "with chance *p*, the **supply**, and otherwise none.\n\n"
        "The **little ring** is a ring of three spaces: Go, Lane, Market. A fair coin moves you 1 "
        "or 2. With cards you can always reach Market, and you can always miss it.\n\n"
        "The **knock-on effect** on a space is the chance that one move with no cards, starting "
        "from the new shares, ends there, less the space's old share.\n\n"
        "| From | To Market, no cards | To Market, with cards | To Market, in terms of *p* |\n"
        "|---|---|---|---|\n" + "\n".join(f"| {name} | | | |" for name in reshaping.TINY)
    )

    def figures(self) -> Mapping[str, Any]:
        formula = landing_odds(strategy=aim_for("orange"), supply=p)["orange"]
        return {
            "coin": HALF,
            "supplies": [FIFTH, QUARTER, THIRD, HALF],
            "tiny_plain": AIMED.subs(p, 0),
            "tiny_slope": slope(AIMED),
            **{f"half_{name}": value for name, value in split(HALF).items()},
            "teaching_plain": TEACHING.subs(p, 0),
            "teaching_full": TEACHING.subs(p, 1),
            "degree": sympy.degree(sympy.denom(formula)),
            "start": PLAIN["orange"],
            "slope": FULL.slope["orange"],
            "bend": formula.diff(p, 2).subs(p, 0) / 2,
            "orange_change": 100 * FULL["orange"],
            "orange_ratio": 100 * FULL["orange"] / PLAIN["orange"],
            "simulated": SIMULATED,
        }

    def supply_map(self) -> reshaping.SupplyMap:
        """A slider for the supply, over a map of the changes."""
        return reshaping.SupplyMap()

    def simulate(self, rolls: int = SIMULATED) -> Picture:
        """Orange's share of many rolls at each of several supplies."""
        rolls, supplies = whole("rolls", rolls, 1, 10**6), [Fraction(n, 5) for n in range(6)]
        runs = [simulate(rolls=rolls, strategy=aim_for("orange"), supply=s) for s in supplies]
        return line_chart(
            supplies,
            [run["orange"] for run in runs],
            title=f"Aiming for orange: {counted(rolls, 'simulated roll')} at each supply",
            x_label="Supply p",
            y_label="Share of rolls that end on orange",
            percent=True,
            y_range=(0, None),
        )

    def ring(self) -> Picture:
        """The ring of three spaces."""
        return reshaping.tiny_picture()

    def knock_on_map(self) -> Picture:
        """The knock-on effect on each space of aiming for orange with cards on every roll."""
        assert FULL.knock_on is not None
        return reshaping.change_picture(
            FULL.knock_on,
            "orange",
            "Knock-on effects alone",
            "Aiming for orange, p = 1. Exact, rounded.",
            top=0.004,
        )
