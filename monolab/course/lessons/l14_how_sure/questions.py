"""Lesson 14's questions, and the calculations behind them."""

import math
from fractions import Fraction
from statistics import NormalDist

from monolab.course import Choice, Option, Prediction, Typed, Written
from monolab.course.lessons.l14_how_sure.sampling import (
    HALF,
    TRUTH,
    binomial,
    p_value,
    standard_error,
)

ROLLS, CLASS, LEVEL, Z = 100, 20, Fraction(95, 100), Fraction(196, 100)
POINT = Fraction(1, 100)
CLOSE = [hits for hits in range(ROLLS + 1) if abs(Fraction(hits, ROLLS) - TRUTH) <= POINT]

_CHANCE, _TRIALS = Fraction(1, 5), 400
_WON, _PLAYED = 230, 400
_SEEN, _ROLLED = 900, 2500
_SWEEP, _SHORT = 9, 10
_MARGIN, _SMALL = POINT / 2, Fraction(3, 100)


def _percent(share: Fraction | float, places: int = 1) -> str:
    return f"{float(share):.{places}%}"


def _decimal(value: Fraction | float) -> str:
    return f"{float(value):.4g}"


def _error(chance: Fraction, trials: int) -> Fraction:
    """A standard error as a fraction. The exercises' numbers make every root come out exactly."""
    return Fraction(standard_error(chance, trials)).limit_denominator(10**6)


_ESTIMATE = Fraction(_SEEN, _ROLLED)
_ERROR = _error(_ESTIMATE, _ROLLED)
_LEAD = Fraction(_WON, _PLAYED) - HALF
_OTHER_ZS = (2, NormalDist().inv_cdf(float(1 + LEVEL) / 2))  # Rougher, and not rounded at all.
_SURE = _percent(LEVEL, 0)

QUESTIONS = (
    Prediction(
        key="close",
        question=f"The true chance is {_percent(TRUTH)}. You estimate it from {ROLLS} simulated "
        "rolls. How likely is your estimate to be within **1 percentage point** of the truth?",
        answer=sum(binomial(ROLLS, hits, TRUTH) for hits in CLOSE),
        show=_percent,
        result=f"You need exactly {' or '.join(map(str, CLOSE))} hits. A typical miss is about "
        f"{float(standard_error(TRUTH, ROLLS) / POINT):.0f} points.",
    ),
    Prediction(
        key="everyone",
        question=f"A method gives a range that holds the truth {_SURE} of the time. {CLASS} "
        "students each use it, with their own dice. How likely is it that **all** of their ranges "
        "hold the truth?",
        answer=LEVEL**CLASS,
        show=_percent,
        result=f"Multiply {_decimal(LEVEL)} by itself, once for each student. In most classes "
        "somebody misses, and has done nothing wrong.",
    ),
    Typed(
        key="estimate",
        level="warm-up",
        question="In 250 simulated rolls, 105 reach orange. What is the estimate of the chance?",
        answer=Fraction(105, 250),
        mistakes=[
            (TRUTH, "That is the true chance. An estimate uses only the rolls."),
            (Fraction(105, 250 - 105), "Divide by all the rolls, not just the misses."),
        ],
        hints=["The estimate is the share of the rolls that reach orange."],
        solution="Divide the hits by the rolls. Another run would give another estimate.",
    ),
    Written(
        key="narrower",
        optional=True,
        question="What changes when each simulation has four times the rolls? Why?",
        solution="The middle stays put, and the pile is half as wide. In a longer run, more of the "
        "good and bad luck cancels.",
    ),
    Typed(
        key="error",
        question=f"An event has chance {_decimal(_CHANCE)}. What is the standard error of an "
        f"estimate from {_TRIALS} trials?",
        answer=_error(_CHANCE, _TRIALS),
        show=_decimal,
        mistakes=[
            (_error(_CHANCE, _TRIALS) ** 2, "Take the square root."),
            (_error(_CHANCE, _TRIALS) * _TRIALS, "That is for the count. We want the share."),
            (_error(_CHANCE, 1) / _TRIALS, "The number of trials goes under the root too."),
        ],
        hints=[
            f"Work out {_decimal(_CHANCE)} × {_decimal(1 - _CHANCE)} ÷ {_TRIALS}.",
            "Then take the square root.",
        ],
        solution=f"√({_decimal(_CHANCE)} × {_decimal(1 - _CHANCE)} ÷ {_TRIALS}).",
    ),
    Typed(
        key="z_score",
        question=f"A player whose true chance of winning is a half wins {_WON} of {_PLAYED} games. "
        "What is the *z*-score of her win rate?",
        answer=_LEAD / _error(HALF, _PLAYED),
        also=[_LEAD / standard_error(Fraction(_WON, _PLAYED), _PLAYED)],
        probability=False,
        mistakes=[
            (_LEAD, "That is her distance from a half. How many standard errors is it?"),
            ((_LEAD + HALF) / _error(HALF, _PLAYED), "Take the true chance from her rate first."),
        ],
        hints=[
            "Find her win rate, and how far it is above a half.",
            f"Divide that by the standard error, with *p* a half and *n* = {_PLAYED}.",
        ],
        solution=f"She is {_decimal(_LEAD)} above a half, and the standard error is "
        f"{_decimal(_error(HALF, _PLAYED))}. Luck very seldom goes so far.",
    ),
    Typed(
        key="upper",
        question=f"An event happens in {_SEEN} of {_ROLLED:,} simulated trials. What is the "
        f"**upper end** of the {_SURE} confidence interval for its chance?",
        answer=_ESTIMATE + Z * _ERROR,
        also=[_ESTIMATE + z * _ERROR for z in _OTHER_ZS],
        show=_decimal,
        mistakes=[
            (_ESTIMATE + _ERROR, f"That is one standard error. You need {_decimal(Z)} of them."),
            (_ESTIMATE - Z * _ERROR, "That is the lower end."),
            (Z * _ERROR, "That is the margin of error. Add it to the estimate."),
        ],
        hints=[
            f"The estimate is {_decimal(_ESTIMATE)}. Use it as *p* in the standard error.",
            f"Add {_decimal(Z)} standard errors to the estimate.",
        ],
        solution=f"The standard error is {_decimal(_ERROR)}, so the upper end is "
        f"{_decimal(_ESTIMATE)} + {_decimal(Z)} × {_decimal(_ERROR)}.",
    ),
    Written(
        key="trade",
        optional=True,
        question="What do you gain, and what do you lose, with more confidence? With more rolls?",
        solution="More confidence gives fewer misses but wider intervals. More rolls give narrower "
        "intervals, which miss just as often, and cost only time.",
    ),
    Choice(
        key="confidence",
        question=f"Sam works out a {_SURE} confidence interval. What does the {_SURE} describe?",
        options=[
            Option(
                "rolls",
                "The share of his rolls that fall inside it.",
                "A roll is a hit or a miss. The interval is about the chance of a hit.",
            ),
            Option("method", "How often intervals made in this way hold the true chance."),
            Option(
                "moving",
                "How often the true chance moves into his interval.",
                "The true chance never moves. What changes from one run to the next?",
            ),
            Option(
                "repeat",
                "How often a new estimate would fall inside his interval.",
                "His interval is centred on his own estimate, which may be an unlucky one.",
            ),
        ],
        answer="method",
        hints=["In the chart of intervals, what stays still, and what varies?"],
        solution="The truth is fixed, and the interval is random. Sam's own either holds the "
        "truth or does not, and he cannot tell which.",
    ),
    Typed(
        key="p_value",
        question=f"Ada beats Ben in {_SWEEP} of {_SHORT} games. The null hypothesis is that each "
        "game is an even chance. What is the exact p-value, counting both sides?",
        answer=p_value(_SWEEP, _SHORT),
        mistakes=[
            (binomial(_SHORT, _SWEEP, HALF), "Count the more extreme scores too, on both sides."),
            (p_value(_SWEEP, _SHORT) / 2, "Ben winning by as much would be just as surprising."),
            (2 * binomial(_SHORT, _SWEEP, HALF), "Winning every game is more extreme still."),
        ],
        hints=[
            f"There are {2**_SHORT:,} equally likely lists of winners. In how many does Ada win "
            f"{_SWEEP} games? In how many does she win {_SHORT}?",
            "Add those, and double the sum to count Ben's side.",
        ],
        solution=f"2 × ({math.comb(_SHORT, _SWEEP)} + 1) lists, out of {2**_SHORT:,}.",
    ),
    Choice(
        key="meaning",
        question=f"Kim tests her bot against the standard one, and gets a p-value of "
        f"{_decimal(_SMALL)}. What has she learned?",
        options=[
            Option(
                "null",
                f"There is a {_percent(_SMALL, 0)} chance that the bots are equally good.",
                "That reverses the conditional, as in lesson 3. What does a p-value assume?",
            ),
            Option(
                "size",
                "Her bot is much better.",
                "With enough games, a tiny edge gives a small p-value. An interval gives the size.",
            ),
            Option(
                "rare",
                f"Equal bots would give a score this uneven {_percent(_SMALL, 0)} of the time.",
            ),
        ],
        answer="rare",
        hints=["A p-value is worked out by supposing that the null hypothesis is true."],
        solution="It is the chance of such a result, given equal bots. It is not the chance of "
        "equal bots, given the result.",
    ),
    Typed(
        key="needed",
        level="stretch",
        question=f"You want a {_SURE} margin of error of {_decimal(_MARGIN)}, for a chance near a "
        "half. How many trials do you need?",
        answer=(Z * _error(HALF, 1) / _MARGIN) ** 2,
        also=[(z * _error(HALF, 1) / _MARGIN) ** 2 for z in _OTHER_ZS],
        mistakes=[
            (Z * _error(HALF, 1) / _MARGIN, "That is the square root of the number of trials."),
            ((_error(HALF, 1) / _MARGIN) ** 2, f"You have left out the {_decimal(Z)}."),
        ],
        hints=[
            f"Solve {_decimal(Z)} × √({_decimal(HALF)} × {_decimal(HALF)} ÷ *n*) = "
            f"{_decimal(_MARGIN)}.",
            "Find √*n* first, and then square it.",
        ],
        solution=f"√*n* = {_decimal(Z)} × {_decimal(HALF)} ÷ {_decimal(_MARGIN)}. Each extra "
        "decimal place costs a hundred times the trials.",
    ),
    Written(
        key="explain",
        level="stretch",
        optional=True,
        question="A friend simulates a billion rolls, but his program forgets the Go To Jail "
        "space. He says: “My interval is tiny, so my answer must be right.” Reply in two "
        "sentences.",
        solution="An interval measures only the luck of the dice, and more rolls shrink only "
        "that. He has a very precise answer for a different game.",
    ),
)
