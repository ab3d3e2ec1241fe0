"""Lesson 9's questions, and the calculations behind them."""

from fractions import Fraction
from functools import cache

import sympy

import monolab as ml
from monolab._display import percent, points
from monolab.classwork.marking.options import Option
from monolab.classwork.marking.questions import Choice, Prediction, Typed, Written
from monolab.classwork.wording import as_decimal
from monolab.course.activities.algebra import compared
from monolab.course.lessons.l09_reshaping_the_board import reshaping
from monolab.course.lessons.l09_reshaping_the_board.reshaping import (
    market_share,
    one_move_on,
    p,
    plain,
    to_market,
)

QUARTER, THIRD, HALF, FIFTH = (sympy.Rational(1, n) for n in (4, 3, 2, 5))
SIMULATED = 20_000

_TINY = "On the little ring"


def full() -> "ml.Comparison":
    """What aiming for orange does, with cards on every roll."""
    return reshaping.change("orange")


def _start() -> Fraction:
    """Orange's share at p = 0, rounded for working by hand."""
    return Fraction(f"{float(plain()['orange']):.3g}")


@cache
def orange_slope() -> sympy.Expr:
    """Orange's exact slope at p = 0, with no need of the whole formula, which takes far longer.

    One roll's chances are straight lines in p. So the slope is twice what one roll at half supply
    adds to all the landings on orange to come. Those are counted until a turn next starts on Go,
    less orange's usual share of as many rolls.
    """
    chain, go = plain().chain, plain().chain.states[0]
    usual = chain.stationary()
    steered = reshaping.change("orange", Fraction(HALF)).after.chain.distribution(usual, 1)
    landings = chain.expected_rewards({"orange": 1}, before=go)
    rolls = chain.hitting_times(go)
    moved = {state: steered[state] - usual[state] for state in chain.states}
    more_landings = sum(share * landings[state] for state, share in moved.items())
    more_rolls = sum(share * rolls[state] for state, share in moved.items())
    return (more_landings - plain()["orange"] * more_rolls) / HALF


def _rise() -> Fraction:
    """Its slope there, rounded likewise."""
    return Fraction(f"{float(orange_slope()):.3g}")


def slope(formula: sympy.Expr) -> sympy.Expr:
    return formula.diff(p).subs(p, 0)


def split(supply: sympy.Rational) -> dict[str, sympy.Expr]:
    """The change in Market's share on the little ring, and its two parts."""
    old, new = market_share().subs(p, 0), market_share().subs(p, supply)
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
        question=lambda: (
            f"With no cards, {percent(plain()['orange'], 1)} of rolls end on orange in the long "
            "run. Suppose that you held all four kinds of card on every roll, and aimed for "
            "orange. What share of your rolls would end there?"
        ),
        answer=lambda: full().after["orange"],
        show=lambda share: percent(share, 1),
        result="That is more than any real hand gives. But a card moves you at most 2 spaces, so "
        "most rolls are still out of reach.",
    ),
    Prediction(
        key="yellow",
        question="The yellow streets are at least 7 spaces past orange, so none of your cards ever "
        "steers you onto them or off them. How often do you land on yellow now?",
        options=[
            Option("less", "Less often"),
            Option("same", "Exactly as often"),
            Option("more", "More often"),
        ],
        answer=lambda: compared(full()["yellow"], 0),
        result=lambda: (
            f"Yellow goes from {percent(plain()['yellow'])} to {percent(full().after['yellow'])}. "
            "More of your rolls now start on orange, and yellow is a likely roll away."
        ),
    ),
    Written(
        key="gap",
        level="warm-up",
        optional=True,
        question="Why does your number of hits differ from best play's exact mean?",
        solution="For two reasons: what your choices cost, and luck. In one short game luck is "
        "often the larger, so a good player can score less than a poor one.",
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
        answer=lambda: market_share().subs(p, HALF),
        mistakes=lambda: (
            [
                (
                    (market_share().subs(p, 0) + market_share().subs(p, 1)) / 2,
                    "That is halfway between no cards and always cards. But the formula is not a "
                    "straight line.",
                ),
                (
                    to_market("Go").subs(p, HALF),
                    "That is the chance from Go or Lane. Some of your moves start on Market.",
                ),
                (HALF, "That is the chance from Market itself. Use the formula for *m*."),
            ]
        ),
        hints=[f"Put *p* = {HALF} into *m* = (1 + *p*)/(3 − *p*)."],
        solution=f"*m* = ({1 + HALF}) ÷ ({3 - HALF}).",
    ),
    Typed(
        key="estimate",
        question=lambda: (
            f"On the real board, orange's share starts at {as_decimal(_start())} when *p* = 0, "
            f"with a slope of {as_decimal(_rise())}. Use these to estimate its share at "
            f"*p* = {as_decimal(FIFTH)}."
        ),
        answer=lambda: _start() + _rise() * FIFTH,
        # The series that the lesson prints has more figures than the question quotes.
        also=lambda: ([plain()["orange"] + orange_slope() * FIFTH]),
        show=as_decimal,
        mistakes=lambda: (
            [
                (
                    _rise() * FIFTH,
                    "That is the rise. Add it to the share that orange started with.",
                ),
                (_start() + _rise(), "That is the estimate at *p* = 1. Multiply the slope by *p*."),
                ((_start() + _rise()) * FIFTH, "Multiply only the slope by *p*."),
                (
                    _start() * (1 + _rise() * FIFTH),
                    "The rise is added to the share, not a fraction of it.",
                ),
            ]
        ),
        hints=["For a small *p*, share ≈ start + slope × *p*."],
        solution=lambda: (
            f"{as_decimal(_start())} + {as_decimal(_rise())} × {as_decimal(FIFTH)}. "
            "The whole formula "
            f"gives {float(reshaping.change('orange', Fraction(FIFTH)).after['orange']):.5f}, so "
            "the straight line is very close."
        ),
    ),
    Written(
        key="eighth",
        optional=True,
        question="Put *p* = 0 into the formula. Why must it give that answer?",
        solution="With no cards, nothing on the teaching board favours one space over another. So "
        "all eight have the same share.",
    ),
    Written(
        key="swing",
        optional=True,
        question="Why does the chance swing at first? Why does it then creep up?",
        solution="Everyone starts on Go, so the early rolls come in waves, lap by lap. Unplayed "
        "cards pile up, so later rolls have more to choose from.",
    ),
    Typed(
        key="knock_on",
        question=lambda: (
            f"{_TINY}, aiming for Market with *p* = {THIRD} raises its share from "
            f"{market_share().subs(p, 0)} to {market_share().subs(p, THIRD)}. What is the "
            "knock-on effect on Market? Give its sign."
        ),
        answer=lambda: split(THIRD)["knock_on"],
        probability=False,
        mistakes=lambda: (
            [
                (
                    -split(THIRD)["knock_on"],
                    "Check the sign. Does starting on Market help, or hinder?",
                ),
                (
                    split(THIRD)["change"],
                    "That is the whole change. The knock-on effect is one part.",
                ),
                (
                    split(THIRD)["direct"],
                    "That is the direct effect, and also the chance that a plain move ends on "
                    "Market. Compare that chance with the old share.",
                ),
            ]
        ),
        hints=[
            "Start from the new shares, and make one move with no cards. How likely is it to end "
            "on Market?",
            "Take the old share away from that chance.",
        ],
        solution=lambda: (
            f"A plain move reaches Market only from elsewhere, with chance {HALF}: "
            f"(1 − {market_share().subs(p, THIRD)}) × {HALF} = {split(THIRD)['plain_move']}. Take "
            f"away the old share, {market_share().subs(p, 0)}."
        ),
    ),
    Written(
        key="ripple",
        optional=True,
        question="How far past orange is the first crest of the ripple? Why there?",
        solution="About 7 spaces. More rolls now start on orange, and 7 is the most likely total.",
    ),
    Choice(
        key="sum",
        question="Add up the changes in share of every space on the real board, In Jail included, "
        "when you aim for orange. What do you get?",
        options=[
            Option(
                "more",
                "More than 0",
                "Cards do not give you more rolls. What do all the shares add up to?",
            ),
            Option("same", "Exactly 0"),
            Option(
                "less",
                "Less than 0",
                "More spaces may fall than rise. But what do all the shares add up to?",
            ),
            Option(
                "depends",
                "It depends on p",
                "Each change does. But what do the shares add up to, for any *p*?",
            ),
        ],
        answer=lambda: compared(sum(full().values()), 0),
        hints=["Every roll ends somewhere, with cards or without."],
        solution=lambda: (
            "The shares add up to 1 before and after. So orange's "
            f"{points(full()['orange'], 1)} points are all taken from other spaces."
        ),
    ),
    Typed(
        key="avoid",
        question=f"{_TINY}, Market now has a hotel. Whenever you hold cards, you make sure that "
        "you miss it. Find Market's long-run share *m* as a formula in *p*.",
        answer=lambda: market_share(wanted=False),
        mistakes=lambda: (
            [
                (market_share(), "That is for aiming at Market. Now the cards make you miss it."),
                (
                    1 - market_share(),
                    "Avoiding is not the complement of aiming. Try *p* = 0 in your formula.",
                ),
                (
                    (1 - p) * market_share().subs(p, 0),
                    "That leaves out the knock-on effect: more of your moves now start within "
                    "reach.",
                ),
                (
                    to_market("Go", wanted=False),
                    "That is the chance from Go or Lane. How often are you there?",
                ),
            ]
        ),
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
        answer=lambda: slope(market_share(wanted=False)),
        probability=False,
        mistakes=lambda: (
            [
                (
                    -slope(market_share(wanted=False)),
                    "Check the sign. Does the share rise or fall as *p* grows?",
                ),
                (
                    market_share(wanted=False).subs(p, 1) - market_share(wanted=False).subs(p, 0),
                    "That is the average slope from *p* = 0 to 1. The bottom of the fraction "
                    "changes with *p* too.",
                ),
                (
                    -slope(market_share()),
                    "Avoiding is not the mirror image of aiming. Work it out afresh.",
                ),
                (
                    market_share(wanted=False).subs(p, 0),
                    "That is the share at *p* = 0. How fast is it changing?",
                ),
            ]
        ),
        hints=lambda: (
            [
                f"Take {market_share(wanted=False).subs(p, 0)} from your formula, and write the "
                "result as one fraction.",
                "Divide by *p*. Then put *p* = 0.",
            ]
        ),
        solution="The change is −2p/(3(3 − p)). Divide by p to get −2/(3(3 − p)), and put p = 0. "
        "That is half as steep as aiming: with no cards, there are half as many hits to prevent as "
        "misses to mend.",
    ),
)
