"""Lesson 8: a card shifts a distribution, a random card mixes shifts, and a choice does more."""

import random
from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from monolab._checks import shown, whole
from monolab._display import Prose, counted, percent
from monolab.classwork.wording import markdown_table
from monolab.course.activities.card_play import CardGame, CardPlay, CardReview
from monolab.course.activities.card_walk import GAME
from monolab.course.activities.dice import FACES, OUTCOMES
from monolab.course.lesson import Lesson
from monolab.course.lessons.l08_one_card.questions import (
    QUESTIONS,
    SIMULATED,
    plain,
    with_chosen,
    with_random,
)
from monolab.course.lessons.l08_one_card.ways import (
    CHANCES,
    TOTALS,
    WANTED,
    WAYS,
    simulated,
    total_with,
)
from monolab.deck import LEVY
from monolab.errors import BadValueError
from monolab.odds.display.report import Part, Report
from monolab.widgets.lesson.slow import Job, slow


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
            "deck": LEVY.size,
            "kinds": LEVY.cards,
            "simulated": SIMULATED,
            "game": GAME,
            "cards": CHANCES,
            "needs": {card: [WANTED - card, plain()[WANTED - card]] for card in CHANCES},
            "plain_seven": plain()[WANTED],
            "seven": with_random()[WANTED],
            "outcomes": len(OUTCOMES),
            "face": Fraction(1, len(FACES)),
            "denominator": with_random()[0].q,
        }

    @property
    def game(self) -> CardGame:
        return CardGame(self, "railroads", aim="railroad")

    def play(self) -> CardPlay:
        """A game with Strategy Cards, aiming for the railroads."""
        return self.game.play()

    def review(self) -> CardReview:
        """That game beside other ways to play, and the cost of each choice."""
        return self.game.review()

    @slow
    def simulate(self, rolls: int = SIMULATED, card: int | str = "random") -> Job:
        """The same rolls, without a card and with a fixed, a "random" or a "chosen" one."""
        rolls = whole("rolls", rolls, 1, 10**6)
        if card not in [*WAYS]:
            raise BadValueError(f"card must be one of {[*WAYS]}, not {shown(card)}.")
        return simulated(rolls, card)

    def three_ways(self) -> Report | Prose:
        """The 7s that the dice of the student's own game would make, with each way to play."""
        walk = self.game.walk()
        if not walk.trips:
            return Prose("Play the game at the start of the lesson, and your dice will show here.")
        deck, rows = random.Random(walk.seed), []
        for way, exact in (0, plain()), ("random", with_random()), ("chosen", with_chosen()):
            hits = sum(total_with(way, trip.dice, deck) == WANTED for trip in walk.trips)
            share = f"{hits} ({percent(hits / walk.rolls, 1)})"
            rows.append([WAYS[way], share, percent(exact[WANTED], 1)])
        title = f"Totals of {WANTED}, from the {counted(walk.rolls, 'roll')} of your game"
        return Report([Part(title, ["Card", "Your dice", "Exact"], rows)], [])
