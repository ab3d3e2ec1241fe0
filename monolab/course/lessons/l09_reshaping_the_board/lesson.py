"""Lesson 9: long-run odds as formulas in the supply of cards."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import Any

import sympy

import monolab as ml
from monolab._checks import whole
from monolab._display import percent
from monolab.course.activities.card_play import CardGame, CardPlay, CardReview
from monolab.course.activities.card_walk import GAME
from monolab.course.activities.known_odds import working_out
from monolab.course.activities.yardsticks import first_steps
from monolab.course.lesson import Lesson
from monolab.course.lessons.l09_reshaping_the_board import reshaping
from monolab.course.lessons.l09_reshaping_the_board.questions import (
    FIFTH,
    HALF,
    QUESTIONS,
    SIMULATED,
    full,
    orange_slope,
    slope,
    split,
)
from monolab.course.lessons.l09_reshaping_the_board.reshaping import (
    market_share,
    p,
    plain,
    to_market,
)
from monolab.drawing.board.spaces import board_picture
from monolab.drawing.charts.plots import bar_chart
from monolab.drawing.primitives import palette
from monolab.drawing.primitives.picture import Picture
from monolab.odds.landing import LandingOdds
from monolab.odds.model.options import checked_model
from monolab.odds.model.solving import solving
from monolab.rules import Rules
from monolab.strategy import aim_for
from monolab.widgets.lesson.slow import Job, slow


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
        aim, aimed = aim_for("orange"), market_share()
        ideal = ml.landing_odds(strategy=aim, supply=p)["orange"]
        earned = ml.landing_odds(strategy=aim)["orange"]
        teaching = ml.landing_odds(Rules(board="teaching"), strategy=aim_for("Market"), supply=p)

        def in_a_game(supply: Fraction) -> float:
            return float(ml.landing_odds(strategy=aim, supply=supply, first_rolls=GAME)["orange"])

        tenths = (Fraction(n, 10) for n in range(11))
        matching = min(tenths, key=lambda supply: abs(in_a_game(supply) - earned))
        return {
            "start": plain()["orange"],
            "game": GAME,
            "earned": earned,
            "plain_game": ml.landing_odds(first_rolls=GAME)["orange"],
            "matching_supply": matching,
            "matching_share": in_a_game(matching),
            "coin": HALF,
            "from_go": {"plain": to_market("Go").subs(p, 0), "cards": to_market("Go").subs(p, 1)},
            "from_market": [to_market("Market").subs(p, supply) for supply in (0, 1)],
            "tiny_plain": aimed.subs(p, 0),
            "tiny_slope": slope(aimed),
            "split": split(HALF),
            "teaching_plain": teaching["Market"].subs(p, 0),
            "degree": sympy.degree(sympy.denom(ideal)),
            "orange_change": 100 * full()["orange"],
        }

    def work_ahead(self) -> Iterator[object]:
        for supply in Fraction(1), Fraction(HALF), Fraction(FIFTH):
            yield from reshaping.changing("orange", supply)
        yield plain().chain
        yield orange_slope()
        yield full().knock_on

    @property
    def game(self) -> CardGame:
        return CardGame(self, "orange", aim="orange")

    def play(self) -> CardPlay:
        """A game with Strategy Cards, aiming for orange."""
        return self.game.play()

    def review(self) -> CardReview:
        """That game beside other ways to play, and the cost of each choice."""
        return self.game.review()

    def supply_map(self) -> reshaping.SupplyMap:
        """A slider for the supply, over a map of the changes."""
        return reshaping.SupplyMap(self)

    @slow
    def simulate(self, rolls: int = SIMULATED) -> Job:
        """Orange's share of many short games at each of several supplies, and of the student's."""
        games = whole("rolls", rolls, GAME, 10**6) // GAME
        walks = self.game.finished()
        yours = {"Your game": walks[-1].hits / GAME} if walks else {}
        return reshaping.simulated(games, yours)

    @slow
    def series(self, group: str = "orange") -> Job:
        """The first terms of a group's long-run share, as a formula in the supply."""
        return (yield from working_out(strategy=aim_for("orange"), supply=p)).series(group)

    @slow
    def curves(self, *targets: str) -> Job:
        """The long-run share of each target at every supply."""
        return (yield from working_out(strategy=aim_for("orange"), supply=p)).curve(*targets)

    @slow
    def by_roll(self) -> Job:
        """The chance that each roll of a real game ends on orange, when aiming for it."""
        model = checked_model(None, strategy=aim_for("orange"), first_rolls=GAME)
        yield from first_steps(model)
        return LandingOdds((yield from solving(model, exact=False))).by_roll.plot("orange")

    def ring(self) -> Picture:
        """The ring of three spaces."""
        return reshaping.tiny_picture()

    def effects(self, group: str = "orange") -> Picture:
        """A group's change in share with cards on every roll, and its two parts."""
        changes = full()
        assert changes.direct is not None and changes.knock_on is not None
        parts = {"Direct": changes.direct, "Knock-on": changes.knock_on, "Both": changes}
        return bar_chart(
            parts,
            [round(100 * float(part[group]), 2) for part in parts.values()],
            title=f"The share of {group} goes from {percent(plain()[group])} to "
            f"{percent(changes.after[group])}. Exact, rounded.",
            x_label="Effect",
            y_label="Change in percentage points",
            colours=[palette.BLUE, palette.ORANGE, palette.GREY],
            horizontal=True,
            size=(7.2, 2.6),
        )

    def knock_on_map(self) -> Picture:
        """The knock-on effect on each space of aiming for orange with cards on every roll."""
        changes = full().knock_on
        assert changes is not None
        return board_picture(
            changes.board,
            reshaping.change_heat(changes, top=0.01),
            title="Knock-on effects alone",
            note="Aiming for orange, p = 1. Exact, rounded.",
            highlights=changes.board.groups["orange"],
        )
