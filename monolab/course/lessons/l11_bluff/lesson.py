"""Lesson 11: drawing without replacement, and what a threat tells you."""

import math
from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from monolab._checks import whole
from monolab._display import Prose, counted, percent
from monolab.course.activities.board_play import saved_walk
from monolab.course.activities.fill_in import LessonWithTables
from monolab.course.activities.known_odds import known_odds, working_out
from monolab.course.lessons.l11_bluff.bluffing import (
    BLUFFS,
    COUNTERS,
    HAND,
    holds,
    simulated,
    true_threat,
    usual_real,
)
from monolab.course.lessons.l11_bluff.questions import (
    CARDS,
    DEALS,
    DECK,
    OTHERS,
    QUESTIONS,
    REAL,
    SIMULATED,
)
from monolab.course.lessons.l11_bluff.threats import KEY, CallOrBelieve, Threats
from monolab.deck import LEVY
from monolab.drawing.charts.plots import line_chart
from monolab.drawing.primitives.picture import Picture
from monolab.odds.display.report import Part, Report
from monolab.strategy import avoid
from monolab.widgets.lesson.slow import Job, slow


class Bluff(LessonWithTables):
    notebook = "11-bluff"
    title = "Is that threat a bluff?"
    idea = "Drawing without replacement; Bayes' rule; counters"
    questions = QUESTIONS
    worksheet = (
        f"The Strategy Deck has {DECK} cards, and {COUNTERS} of them are −2s. You hold one +2. Ben "
        "holds two hidden cards. A −2 would cancel your card."
    )

    def figures(self) -> Mapping[str, Any]:
        against_one = holds(counters=LEVY.cards[-1])
        everyone, harmless = math.comb(CARDS, HAND), math.comb(OTHERS, HAND)
        return {
            "deck": DECK,
            "ones": LEVY.cards[1],
            "unseen": CARDS,
            "unseen_left": CARDS - 1,
            "others": OTHERS,
            "others_left": OTHERS - 1,
            "too_many": OTHERS + 1,
            "draws": [Fraction(OTHERS - n, CARDS - n) for n in range(HAND)],
            "none": 1 - holds(),
            "hands": {"all": everyone, "harmless": harmless, "armed": everyone - harmless},
            "deals": DEALS,
            "armed_deals": REAL,
            "replaced": 1 - (1 - holds(1)) ** HAND,
            "plus_one": against_one,
            "plus_one_threat": true_threat(before=against_one),
        }

    def play(self) -> CallOrBelieve:
        """Ben's threats on the board, one after another."""
        return CallOrBelieve(self)

    @slow
    def simulate(self, deals: int = SIMULATED, bluffs: object = BLUFFS) -> Job:
        """Many deals, sorted two ways. `bluffs` is how often Ben bluffs with no counter."""
        from monolab.odds.model.options import as_chance

        deals, rate = whole("deals", deals, 1, 200_000), float(as_chance("bluffs", bluffs))
        return simulated(deals, rate)

    def your_threats(self) -> Report | Prose:
        """The threats that the student answered, beside what Bayes' rule expects of them."""
        threats = saved_walk(self, KEY, Threats).threats
        if not threats:
            return Prose("Answer some of Ben's threats on the board, and they will show here.")
        count, real = len(threats), true_threat()
        right = sum(1 - real if threat.called else real for threat in threats) / count
        shares = {
            "He had it": (sum(threat.real for threat in threats), real),
            "He was bluffing": (sum(not threat.real for threat in threats), 1 - real),
            "You were right": (sum(threat.was_right for threat in threats), right),
        }
        rows = [
            [name, f"{seen} ({percent(seen / count, 0)})", percent(chance, 1)]
            for name, (seen, chance) in shares.items()
        ]
        fewest, most = usual_real(count)
        notes = [
            f"Out of {counted(count, 'threat')}, expect {fewest} to {most} to be real. That holds "
            "at least 19 times in 20.",
            f"You called {sum(threat.called for threat in threats)}. Always calling is right "
            f"{percent(1 - real, 1)} of the time, and no plan is right more often.",
        ]
        head = ["Threat", "Yours", "Bayes"]
        return Report([Part(f"Your {counted(count, 'threat')}", head, rows)], notes)

    def trust(self) -> Picture:
        """How far to believe a threat, by how often the player bluffs."""
        rates = [Fraction(n, 50) for n in range(51)]
        return line_chart(
            rates,
            {"After a threat": [true_threat(rate) for rate in rates]},
            levels={"Before he speaks": holds()},
            marks={"Ben": [(BLUFFS, true_threat())]},
            title="The exact chance that he holds a −2",
            x_label="How often he bluffs when he has none",
            percent=True,
            y_range=(0, 1.02),
        )

    @slow
    def counters(self, group: str = "orange") -> Job:
        """A group's long-run share for a player who dodges it, by how often cards are cancelled."""
        rates, shares = [Fraction(n, 5) for n in range(6)], []
        for rate in rates:
            for _ in working_out(strategy=avoid(group), supply=1, countered=rate):
                yield float(rate)
            shares.append(known_odds(strategy=avoid(group), supply=1, countered=rate)[group])
        return line_chart(
            rates,
            {"Dodging with unlimited cards": shares},
            levels={"With no cards": (yield from working_out())[group]},
            title=f"The exact long-run share of rolls that end on {group}",
            x_label="Chance that a card is cancelled",
            percent=True,
            y_range=(0, None),
        )
