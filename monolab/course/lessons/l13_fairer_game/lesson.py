"""Lesson 13: what fair means, how sure a tournament can be, and a project."""

import math
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Any

import monolab as ml
from monolab._checks import shown, whole
from monolab._display import Prose, counted, percent
from monolab.board import Board
from monolab.board.loading import parse_board
from monolab.course.activities.activity import saved_state
from monolab.course.activities.dice import new_dice
from monolab.course.lesson import Lesson
from monolab.course.lessons.l13_fairer_game import land_grab
from monolab.course.lessons.l13_fairer_game.questions import (
    ADA,
    CLEAR,
    DOUBLES,
    GAMES,
    HALF,
    LUCKY,
    QUESTIONS,
    VERSIONS,
    margin,
)
from monolab.course.lessons.l13_fairer_game.race import PLAYERS, Races, Score, race, winner
from monolab.drawing.board.heat import Heat
from monolab.drawing.board.spaces import board_picture
from monolab.drawing.charts.plots import bar_chart
from monolab.drawing.primitives import palette
from monolab.drawing.primitives.picture import Picture
from monolab.errors import BadValueError
from monolab.games.standings import Standings, WinRate, win_rate
from monolab.games.tournaments import tournament_steps
from monolab.rules import Rules, house_rules
from monolab.widgets.base import Panel
from monolab.widgets.lesson.slow import Job, slow

ROUNDS = 30


class FairerGame(Lesson):
    notebook = "13-fairer-game"
    title = "Can you design a fairer game?"
    idea = "A project: your own deck, board, strategy or bot, with a tournament and its uncertainty"
    questions = QUESTIONS
    worksheet = (
        "A win rate *w* from *n* games has a **margin of error** of 2 × √(*w* × (1 − *w*) ÷ *n*)."
    )

    def figures(self) -> Mapping[str, Any]:
        rate = Fraction(CLEAR, GAMES)
        return {
            "rounds": ROUNDS,
            "tournaments": VERSIONS,
            "races": GAMES,
            "ada": ADA,
            "doubles": DOUBLES,
            "miss": 1 - DOUBLES,
            "someone": 1 - (1 - DOUBLES) ** 2,
            "confidence": math.erf(math.sqrt(2)),
            "clear": CLEAR,
            "example": [rate, 1 - rate],
            "example_margin": margin(rate, GAMES),
            "one_player": LUCKY / 2,
        }

    def opening(self) -> land_grab.LandGrab:
        """The first rounds of a game of four."""
        return land_grab.LandGrab(self)

    def own_openings(self) -> Prose:
        """What the first seat and the last bought, in the student's own games."""
        seats = land_grab.SEATS
        games = saved_state(self, land_grab.KEY, land_grab.Openings(0, [0] * len(seats)))
        if not games.finished:
            return Prose("Finish a game on the board, and your own tally will show here.")
        first, *_, last = (deeds / games.finished for deeds in games.deeds)
        return Prose(
            f"In your {counted(games.finished, 'game')} on the board, seat 1 bought {first:.1f} "
            f"properties on average, and seat {len(seats)} bought {last:.1f}."
        )

    def play(self) -> Races:
        """Races to doubles."""
        return Races(self, "races")

    def own_races(self) -> Prose:
        """The student's own races, with their margin of error."""
        won, lost = saved_state(self, "races", Score([0] * len(PLAYERS))).wins
        if min(won, lost) < 5:
            return Prose("Go back and race a few more times, to see your own margin of error here.")
        rate = Fraction(won, won + lost)
        reach = float(margin(rate, won + lost))
        holds = "includes" if abs(rate - HALF) <= reach else "misses"
        return Prose(
            f"In your own {won + lost:,} races Ada won {percent(rate, 1)}, with a margin of error "
            f"of {100 * reach:.1f} points. That interval {holds} a half."
        )

    @slow
    def simulate(self, races: int = GAMES) -> Job:
        """Ada's win rate in each of several tournaments."""
        races, dice, wins = whole("races", races, 1, 10_000), new_dice(), [0] * VERSIONS
        for done in range(1, races + 1):
            wins = [won + (winner(len(race(dice))) == PLAYERS[0]) for won in wins]
            if done % max(1, races // 25) == 0:
                yield done / races, _tournaments(wins, done)
            else:
                yield done / races
        return _tournaments(wins, races)

    @slow
    def by_seat(self, games: int = 400, rules: Rules | None = None) -> Job:
        """Each seat's win rate among four standard bots. Other rules go beside the classic game."""
        return _classic(games) if rules is None else _beside_classic(games, rules)

    @slow
    def try_design(self, games: int = 400) -> Job:
        """The same for the student's deck and dice."""
        return _beside_classic(games, self.my_design())

    def design(self) -> Panel:
        """The designer of a deck and dice."""
        from monolab.widgets.explorer.designer import Designer  # It brings numpy.

        return Designer(self.work)

    def my_design(self) -> Rules:
        """The rules with the student's deck and dice."""
        from monolab.widgets.design import saved_design

        return saved_design(self.work).on(Rules(strategy_deck=True))

    def seats(self, result: Standings) -> Picture:
        """A tournament's win rate for each seat."""
        if not isinstance(result, Standings):
            raise BadValueError(f"Give the result of ml.tournament(...), not {shown(result)}.")
        return _seats(result, result.assumptions[0])

    def board(self, text: str) -> Board:
        """A board, from the same text that a board file holds."""
        if not isinstance(text, str):
            raise BadValueError(f"Give the board as text, in quotes, not {shown(text)}.")
        return parse_board(text, "Your board")

    def draw(self, board: Board) -> Picture:
        """A board with its long-run shares."""
        odds = ml.landing_odds(Rules(board=board))
        return board_picture(odds.board, Heat(odds.floats, "Long-run share of rolls"))


def _steps(games: int, rules: Rules | None) -> Iterator[Standings]:
    return tournament_steps([ml.Bot] * 4, games, None, rules, rounds=ROUNDS)


def _classic(games: int) -> Job:
    def draw(result: Standings) -> Picture:
        played = counted(result.games, "simulated game")
        return _seats(result, f"Estimated from {played} of at most {ROUNDS} rounds.")

    for done, standings in enumerate(_steps(games, None), 1):
        yield (done / games, draw(standings)) if done % 10 == 0 else done / games
    return draw(standings)


def _beside_classic(games: int, rules: Rules) -> Job:
    for done, pair in enumerate(zip(_steps(games, None), _steps(games, rules), strict=True), 1):
        yield (done / games, _compared(*pair, rules)) if done % 10 == 0 else done / games
    return _compared(*pair, rules)


def _seats(result: Standings, source: str) -> Picture:
    labels = [f"Seat {seat}" for seat in range(1, len(result.by_seat) + 1)]
    return _rates(
        labels,
        result.by_seat,
        Fraction(1, len(result.by_seat)),
        title=f"Wins by seat. {source}",
        x_label="Seat",
        horizontal=True,
        size=(7.2, 2 + 0.3 * len(labels)),
    )


def _compared(classic: Standings, own: Standings, rules: Rules) -> Picture:
    seats = range(1, len(own.by_seat) + 1)
    played = f"{counted(own.games, 'simulated game')} of each kind, of at most {ROUNDS} rounds"
    changes = " ".join(house_rules(rules))
    return _rates(
        [f"{game}, seat {seat}" for game in ("Classic", "Your game") for seat in seats],
        [*classic.by_seat, *own.by_seat],
        Fraction(1, len(seats)),
        [colour for colour in (palette.SKY, palette.ORANGE) for _ in seats],
        title=f"Wins by seat. Estimated from {played}." + (changes and f" Your game: {changes}"),
        x_label="Game and seat",
        horizontal=True,
        size=(7.2, 3.8),
    )


def _tournaments(wins: Sequence[int], races: int) -> Picture:
    return _rates(
        [str(number) for number in range(1, len(wins) + 1)],
        [win_rate(won, races) for won in wins],
        HALF,
        title=f"Ada's wins in {len(wins)} simulated tournaments of {counted(races, 'race')}",
        x_label="Tournament",
    )


def _rates(
    labels: Sequence[str],
    rates: Sequence[WinRate],
    fair: Any,
    colours: Sequence[str] = (palette.SKY,),
    **words: Any,
) -> Picture:
    return bar_chart(
        labels,
        {"Win rate, with its 95% interval": [rate.rate for rate in rates]},
        intervals={"Win rate, with its 95% interval": [(rate.low, rate.high) for rate in rates]},
        marks={"A fair share": [fair] * len(rates)},
        percent=True,
        colours=colours,
        **words,
    )
