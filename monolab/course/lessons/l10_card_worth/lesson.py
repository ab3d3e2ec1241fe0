"""Lesson 10: the worth of a card when cards are scarce."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import Any

import monolab as ml
from monolab._checks import whole
from monolab._display import counted, signed
from monolab._seeds import as_seed
from monolab.course.activities.card_play import CardGame, CardPlay, CardReview
from monolab.course.activities.dice import OUTCOMES, chance, total_of
from monolab.course.activities.known_odds import working_out
from monolab.course.activities.yardsticks import first_steps, yardsticks_for
from monolab.course.lesson import Lesson
from monolab.course.lessons.l10_card_worth import spend_or_keep
from monolab.course.lessons.l10_card_worth.questions import (
    BOARD,
    DODGE,
    EAGER,
    HOTELS,
    LONG_GAME,
    ONE_CARD,
    QUESTIONS,
    SHORT_GAME,
    SIMULATED,
    UNLIMITED,
    rent,
)
from monolab.course.lessons.l10_card_worth.spend_or_keep import (
    BILLS,
    LARGE,
    PLANS,
    ROLLS,
    SMALL,
    best_saving,
    mean_saving,
)
from monolab.deck import LEVY
from monolab.drawing.board.heat import Heat
from monolab.drawing.board.spaces import board_picture
from monolab.drawing.charts.plots import bar_chart, line_chart
from monolab.drawing.primitives.picture import Picture
from monolab.odds.model.options import checked_model
from monolab.odds.simulation.run import simulation_in_steps
from monolab.strategy import aim_for
from monolab.widgets.lesson.slow import Job, slow

_REAL_ROLLS = 400_000


class CardWorth(Lesson):
    notebook = "10-card-worth"
    title = "What is a card worth?"
    idea = "Scarcity and best play; a model against a real, short game"
    questions = QUESTIONS
    worksheet = (
        f"**The small game.** Roll a die {ROLLS} times. A 1, 2 or 3 costs nothing, a 4 or 5 brings "
        f"a bill for {SMALL} dollars, and a 6 a bill for {LARGE}. You hold one card, which cancels "
        "one bill as it arrives. Make your predictions, then play with a real die.\n\n"
        "| Game | The rolls | Card played on roll | Saved |\n|---|---|---|---|\n"
        + "\n".join(f"| {game} | | | |" for game in range(1, 6))
    )

    def figures(self) -> Mapping[str, Any]:
        aim = aim_for("orange")
        unlimited = ml.landing_odds(strategy=DODGE, supply=1)
        return {
            "game": SHORT_GAME,
            "long_game": LONG_GAME,
            "aiming": {
                "earned": ml.landing_odds(strategy=aim)["orange"],
                "unlimited": ml.landing_odds(strategy=aim, supply=1, first_rolls=SHORT_GAME)[
                    "orange"
                ],
            },
            "bills": BILLS,
            "simulated": SIMULATED,
            "worths": [best_saving(rolls) for rolls in range(ROLLS + 1)],
            "plans": [mean_saving(plan, ROLLS) for plan in PLANS.values()],
            "rows": {
                total: [total, chance(total_of(total)), hotel, hotel - HOTELS.get(total - 1, 0)]
                for total, hotel in HOTELS.items()
            },
            "outcomes": len(OUTCOMES),
            "minus_one": rent() - rent(-1),
            "spaces": BOARD.size,
            "lap": Fraction(sum(map(sum, OUTCOMES)), len(OUTCOMES) * BOARD.size),
            "deck": LEVY.size,
            "dodging": ml.landing_odds(strategy=DODGE)["orange"],
            "unlimited": unlimited["orange"],
            "unlimited_game": ml.landing_odds(strategy=DODGE, supply=1, first_rolls=SHORT_GAME)[
                "orange"
            ],
            "earned": unlimited.cards_earned.total,
            "played": unlimited.cards_played.total,
        }

    def work_ahead(self) -> Iterator[object]:
        for model in {}, UNLIMITED, ONE_CARD:
            yield from working_out(first_rolls=SHORT_GAME, **model)

    def play(self) -> spend_or_keep.SpendOrKeep:
        """The small game."""
        return spend_or_keep.SpendOrKeep(self)

    @slow
    def simulate(self, games: int = SIMULATED) -> Job:
        """What four plans save on average in the same small games, and what the student did."""
        games, yours = whole("games", games, 1, 10**5), spend_or_keep.own_saving(self)
        return spend_or_keep.simulated(games, yours)

    @property
    def game(self) -> CardGame:
        return CardGame(self, "hotels", hotels="orange", rolls=SHORT_GAME)

    def dodge(self) -> CardPlay:
        """A game with Strategy Cards, past hotels on orange."""
        return self.game.play()

    def review(self) -> CardReview:
        """That game beside other ways to play, and the cost of each choice."""
        return self.game.review()

    def worth_chart(self) -> Picture:
        """The small game's card, by the number of rolls to come."""
        rolls = range(1, 13)
        return line_chart(
            rolls,
            {
                "Best play": map(best_saving, rolls),
                "Play on the first bill": [mean_saving(EAGER, n) for n in rolls],
            },
            levels={"The small bill": SMALL},
            title="What the card is worth",
            x_label="Rolls to come",
            y_label="Expected saving, in dollars",
            y_range=(0, LARGE),
        )

    @slow
    def worth_map(self, card: int, rolls_left: int = SHORT_GAME) -> Job:
        """What a card is worth to an empty hand that is about to roll from each space."""
        best = (yield from yardsticks_for(self.game.contest).ready()).best
        board = best.rules.board
        worths = {
            space.index: best.worth(card, position=space.index, rolls_left=rolls_left)
            for space in board.spaces
            if space.kind != "go_to_jail"
        }
        places = range(len(board.names))
        heat = Heat(
            map(worths.get, places),
            "The most to pay for the card",
            labels=[f"{worths[n]:z,.0f}" if n in worths else "" for n in places],
        )
        left = f", with {counted(rolls_left, 'roll')} left"
        return board_picture(
            board,
            heat,
            title=f"What a {signed(card)} card is worth",
            note=f"To an empty hand that is about to roll from each space{left}. Rounded.",
        )

    @slow
    def real_deck(self) -> Job:
        """Orange's share when dodging it with a real deck, in short games and in very long ones."""
        shares: dict[str, float] = {}
        for length in SHORT_GAME, LONG_GAME:
            model = checked_model(None, strategy=DODGE, first_rolls=length)
            yield from first_steps(model)
            run = yield from simulation_in_steps(model, _REAL_ROLLS, as_seed(), real_decks=True)
            share = float(run["orange"])
            shares[f"Games of {length:,} rolls"] = share
            chart = bar_chart(
                shares,
                shares.values(),
                title=f"A real deck, in {_REAL_ROLLS:,} simulated rolls",
                x_label="Game",
                y_label="Share of rolls that end on orange",
                percent=True,
                horizontal=True,
            )
            yield 0.0, chart
        return chart
