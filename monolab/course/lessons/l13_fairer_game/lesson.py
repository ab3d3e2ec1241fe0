"""Lesson 13: what fair means, how sure a tournament can be, and a project."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any

import sympy

from monolab._checks import shown, whole
from monolab._display import counted, percent
from monolab.board import Board
from monolab.board.loading import parse_board
from monolab.course.activities.dice import binomial, chance, doubles, new_dice
from monolab.course.lesson import Lesson
from monolab.course.lessons.l13_fairer_game.race import PLAYERS, Races, first_wins, race, winner
from monolab.course.marking.questions import Choice, Prediction, Typed
from monolab.course.wording import as_decimal, said
from monolab.drawing.board.heat import Heat
from monolab.drawing.board.spaces import board_picture
from monolab.drawing.charts.plots import bar_chart
from monolab.drawing.primitives import palette
from monolab.drawing.primitives.picture import Picture
from monolab.errors import BadValueError
from monolab.games.standings import Standings, WinRate, win_rate
from monolab.odds.landing import landing_odds
from monolab.rules import Rules

DOUBLES, HALF = sympy.Rational(chance(doubles)), sympy.Rational(1, 2)
ADA = first_wins(DOUBLES)
GAMES, CLEAR = 100, 55
LUCKY = 2 * sum(binomial(GAMES, wins, Fraction(HALF)) for wins in range(CLEAR, GAMES + 1))
TRIAL, WON, WANTED = 400, 144, sympy.Rational(1, 100)
RATE = sympy.Rational(WON, TRIAL)
VERSIONS = 20

q = sympy.Symbol("q")
_AGAINST_HALF = ["Less than a half", "Exactly a half", "More than a half"]
_AGAIN = "Play a new, larger tournament with only that version."


def margin(rate: sympy.Expr, games: Any) -> sympy.Expr:
    """Two standard errors of a win rate."""
    return 2 * sympy.sqrt(rate * (1 - rate) / games)


def _rates(labels: Sequence[str], rates: Sequence[WinRate], fair: Any, **words: Any) -> Picture:
    return bar_chart(
        labels,
        {"Win rate, with its 95% interval": [rate.rate for rate in rates]},
        intervals={"Win rate, with its 95% interval": [(rate.low, rate.high) for rate in rates]},
        marks={"A fair share": [fair] * len(rates)},
        percent=True,
        colours=[palette.SKY],
        **words,
    )


QUESTIONS = (
    Prediction(
        key="starter",
        question="Ada and Ben take turns to throw two dice, and the first to throw doubles wins. "
        "Ada starts. What is her chance of winning?",
        options=_AGAINST_HALF,
        answer=_AGAINST_HALF[1 + sympy.sign(ADA - HALF)],
        result=f"It is {said(ADA)}. The same rules for both players do not make a game fair.",
    ),
    Prediction(
        key="luck",
        question=f"Two equally good players play {GAMES} perfectly fair games. How likely is it "
        f"that one or the other wins {CLEAR} or more?",
        answer=LUCKY,
        show=lambda value: percent(value, 1),
        result=f"That comes from lesson 4's binomial. So {CLEAR} wins in {GAMES} is hardly any "
        "evidence that a game is unfair, or that a player is better.",
    ),
    Typed(
        key="coin",
        level="warm-up",
        question="Now they take turns to toss a coin, and the first to get heads wins. Ada starts. "
        "What is her chance of winning?",
        answer=first_wins(HALF),
        mistakes=[
            (HALF, "That is her chance on the first toss. She may win later too."),
            (1 - first_wins(HALF), "That is Ben's chance."),
            (HALF + HALF**3, "That counts her first two tosses. Use the equation to count all."),
        ],
        hints=[
            "Either she wins at once, or both miss and the game starts afresh.",
            f"*w* = {HALF} + {HALF} × {HALF} × *w*.",
        ],
        solution=f"*w* = {HALF} + {HALF**2} × *w*, so {1 - HALF**2} × *w* = {HALF}.",
    ),
    Typed(
        key="lot",
        question="Back to the race for doubles. To make it fairer, they first roll one die: Ada "
        "starts on a 1 or a 2, and otherwise Ben starts. What is her chance of winning now?",
        answer=ADA / 3 + 2 * (1 - ADA) / 3,
        mistakes=[
            (ADA / 3, "She can also win when Ben starts."),
            (HALF, "It would be, if each were equally likely to start."),
            (2 * ADA / 3 + (1 - ADA) / 3, "That is Ben's chance."),
        ],
        hints=[
            f"Whoever starts wins with chance {ADA}, so the other wins with chance {1 - ADA}.",
            "Weight her two chances by how often each player starts.",
        ],
        solution=f"{Fraction(1, 3)} × {ADA} + {Fraction(2, 3)} × {1 - ADA}. They have overdone "
        "it. Starting on a 1, 2 or 3 would be exactly fair.",
    ),
    Typed(
        key="margin",
        question=f"A player wins {WON} of {TRIAL} games. What is her win rate's margin of error?",
        answer=margin(RATE, TRIAL),
        show=as_decimal,
        mistakes=[
            (margin(RATE, TRIAL) / 2, "You have left out the 2 in the formula."),
            (RATE, "That is the win rate itself. Put it into the formula."),
            (margin(RATE, WON), "Divide by the number of games, not the number of wins."),
        ],
        hints=[
            f"The win rate is {WON} ÷ {TRIAL} = {as_decimal(RATE)}.",
            f"Work out {as_decimal(RATE)} × {as_decimal(1 - RATE)} ÷ {TRIAL}, "
            "take the square root, "
            "and double it.",
        ],
        solution=f"2 × √({as_decimal(RATE)} × {as_decimal(1 - RATE)} ÷ {TRIAL}). So "
        "her true rate is "
        f"likely to be from {percent(RATE - margin(RATE, TRIAL), 1)} to "
        f"{percent(RATE + margin(RATE, TRIAL), 1)}.",
    ),
    Typed(
        key="games",
        question=f"A win rate is near {as_decimal(HALF)}. How many games do you "
        "need for a margin of "
        f"error of {as_decimal(WANTED)}?",
        answer=(margin(HALF, 1) / WANTED) ** 2,
        probability=False,
        mistakes=[
            (margin(HALF, 1) / WANTED, "That is the square root of the number of games."),
            ((margin(HALF, 1) / WANTED / 2) ** 2, "You have left out the 2 in the formula."),
        ],
        hints=[f"With *w* = {as_decimal(HALF)}, the margin is 1 ÷ √*n*."],
        solution=f"√*n* = {1 / WANTED}. To halve a margin, you need four times as many games.",
    ),
    Choice(
        key="best_of",
        question=f"Kim tries {VERSIONS} versions of her bot, each in a short tournament. One beats "
        "the standard bot by just more than the margin of error. What should she do next?",
        options={
            "Report that this version is better.": f"Suppose that all {VERSIONS} were no better at "
            "all. How often does a 95% interval miss?",
            "Run the same tournament until it wins by more.": "Stopping when you like the result "
            "is another way to pick out luck.",
            _AGAIN: "",
        },
        answer=_AGAIN,
        hints=[
            f"Your {VERSIONS} simulated bars all had the same true chance. Did they look alike?"
        ],
        solution="The best of many tries is usually a lucky one. Fresh games, with their number "
        "chosen in advance, give a fair test.",
    ),
    Typed(
        key="handicap",
        level="stretch",
        question="In a race, Ada starts, and succeeds on each turn with chance *q*, which is below "
        "a half. What chance must Ben have on each of his turns, for the race to be fair? Give a "
        "formula in *q*.",
        answer=sympy.solve(first_wins(q, sympy.Symbol("r")) - HALF, sympy.Symbol("r"))[0],
        mistakes=[
            (q, "With equal chances, the starter is ahead."),
            (q * (1 - q), "Ben needs a higher chance than Ada, not a lower one."),
            (1 / (2 - q), "That is Ada's chance of winning when their chances are equal."),
        ],
        hints=[
            "Every round starts afresh. So they must be equally likely to win in round 1.",
            "Call Ben's chance *r*. He wins in round 1 only if Ada has missed.",
        ],
        solution="Call Ben's chance r. Then q = (1 − q) × r. So if Ada needs doubles, Ben should "
        "have one chance in five.",
    ),
)


class FairerGame(Lesson):
    notebook = "13-fairer-game"
    title = "Can you design a fairer game?"
    idea = "A project: your own board, strategy or bot, with a tournament and its uncertainty"
    questions = QUESTIONS
    worksheet = (
        "A win rate *w* from *n* games has a **margin of error** of "
        "2 × √(*w* × (1 − *w*) ÷ *n*).\n\n"
        "| My project | |\n|---|---|\n"
        + "\n".join(
            f"| {part} | |"
            for part in (
                "What I mean by fairer, or better",
                "The one thing that I changed",
                "My prediction, and the number of games",
                "The result, with its interval",
                "What I can and cannot conclude",
            )
        )
    )

    def figures(self) -> Mapping[str, Any]:
        return {
            "starter": ADA,
            "one_player": LUCKY / 2,
            "doubles": DOUBLES,
            "miss": 1 - DOUBLES,
            "both_miss": (1 - DOUBLES) ** 2,
            "someone": 1 - (1 - DOUBLES) ** 2,
            "confidence": Fraction(95, 100),
            "example": [Fraction(CLEAR, GAMES), 1 - Fraction(CLEAR, GAMES)],
            "example_margin": margin(sympy.Rational(CLEAR, GAMES), GAMES).n(),
            "counts": [GAMES, CLEAR, VERSIONS, TRIAL, 1000, 30, 10_000],
        }

    def play(self) -> Races:
        """Races to doubles."""
        return Races()

    def simulate(self, races: int = GAMES) -> Picture:
        """Ada's win rate in each of several tournaments."""
        races, dice = whole("races", races, 1, 10_000), new_dice()
        wins = [
            sum(winner(race(dice)) == PLAYERS[0] for _ in range(races)) for _ in range(VERSIONS)
        ]
        return _rates(
            [str(number) for number in range(1, VERSIONS + 1)],
            [win_rate(won, races) for won in wins],
            HALF,
            title=f"Ada's wins in {VERSIONS} simulated tournaments of {counted(races, 'race')}",
            x_label="Tournament",
        )

    def seats(self, result: Standings) -> Picture:
        """A tournament's win rate for each seat."""
        if not isinstance(result, Standings):
            raise BadValueError(f"Give the result of ml.tournament(...), not {shown(result)}.")
        return _rates(
            [f"Seat {n}" for n in range(1, len(result.by_seat) + 1)],
            result.by_seat,
            Fraction(1, len(result.by_seat)),
            title=f"Wins by seat, in {counted(result.games, 'simulated game')}",
            size=(7.2, 3),
        )

    def board(self, text: str) -> Board:
        """A board, from the same text that a board file holds."""
        if not isinstance(text, str):
            raise BadValueError(f"Give the board as text, in quotes, not {shown(text)}.")
        return parse_board(text, "Your board")

    def draw(self, board: Board) -> Picture:
        """A board with its long-run shares."""
        odds = landing_odds(Rules(board=board))
        return board_picture(odds.board, Heat(odds.floats, "Long-run share of rolls"))
