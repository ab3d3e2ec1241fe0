"""Lesson 11 on the board: the student is about to land on a hotel, and Ben threatens."""

import random
from collections import Counter
from dataclasses import replace
from typing import NamedTuple

import ipywidgets

from monolab._display import counted, escape, html_table, signed
from monolab.board import HOTEL
from monolab.course.activities.board_play import BoardPlay
from monolab.course.activities.card_walk import RULES, Contest
from monolab.course.activities.dice import Pair
from monolab.course.activities.dice_views import cards_html
from monolab.course.activities.walk import PLAY, THROW, Trip, Walk
from monolab.course.lesson import Lesson
from monolab.course.lessons.l11_bluff.bluffing import COUNTER, MINE, Deal, deal, two_way
from monolab.errors import BadValueError
from monolab.movement import move, roll_of, with_cards
from monolab.widgets.live_board import Scene

KEY = "calls"
HOTELS = Contest.of(hotels="orange")


class Threat(NamedTuple):
    """A threat whose cards have been turned over."""

    real: bool
    called: bool

    @property
    def was_right(self) -> bool:
        return self.real != self.called


class Threats(Walk):
    """One roll after another from Just Visiting, which only the student's card can rescue.

    Playing the card calls Ben's bluff. Deals on which he stays quiet are only counted.
    """

    deal: Deal

    def __init__(self, seed: int) -> None:
        super().__init__(seed, RULES, start="Just Visiting", afresh=True)
        self._deals = random.Random(f"{seed} deals")
        self.hand = (MINE,)
        self.threats: list[Threat] = []
        self.quiet = 0
        self.throw()

    def next_dice(self) -> Pair:
        while True:
            dice = super().next_dice()
            stop = self.start.position + sum(dice)
            if stop in HOTELS.places and stop + MINE not in HOTELS.places:
                return dice

    def throw(self) -> None:
        if self.waiting:
            return
        super().throw()
        self.deal = deal(self._deals)
        while not self.deal.threatens:
            self.quiet += 1
            self.deal = deal(self._deals)

    def roll(self, times: int = 1) -> None:
        raise BadValueError("Each threat needs an answer.")

    def play(self, card: int) -> None:
        if not self.waiting or card not in self.stops:
            raise BadValueError("That threat has been answered.")
        played = [card, *[COUNTER] * self.deal.real] if card else []
        step = move(self.rules, self.start, with_cards(roll_of(*self.waiting), played))
        self.trips.append(Trip(self.start, self.waiting, card, (step,)))
        self.threats.append(Threat(self.deal.real, bool(card)))
        self.waiting = None

    @property
    def deals(self) -> Counter[tuple[bool, bool]]:
        """The deals so far, by whether Ben held a counter and whether he threatened."""
        deals = Counter((threat.real, True) for threat in self.threats)
        deals[False, False] = self.quiet
        return deals


class CallOrBelieve(BoardPlay):
    """Ben threatens, the student answers, and his cards are turned over."""

    walk: Threats

    def __init__(self, lesson: Lesson) -> None:
        super().__init__(lesson, KEY, RULES, mark=HOTELS.places, rolls=[1])

    def new_walk(self, seed: int) -> Threats:
        return Threats(seed)

    def controls(self) -> list[ipywidgets.Widget]:
        self.call = self.choice(f"Call: play {signed(MINE)}", PLAY, MINE, button_style="primary")
        self.believe = self.choice("Believe: keep it", PLAY, 0, button_style="primary")
        self.next = self.choice("Next threat", THROW, button_style="primary")
        return [self.row]

    def offered(self) -> list[ipywidgets.Button]:
        return [self.call, self.believe] if self.walk.waiting else [self.next]

    def do(self, action: int, value: int = 0) -> None:
        if action != PLAY or self.walk.waiting:  # Otherwise it is the second of a double click.
            super().do(action, value)

    def scene(self) -> Scene:
        return replace(
            super().scene(),
            heat=None,
            says=self._story(),
            summary=self._standing(),
            houses=dict.fromkeys(HOTELS.places, HOTEL),
        )

    def _story(self) -> str:
        walk = self.walk
        if walk.waiting:
            return (
                f"Threat {walk.rolls + 1:,}: a total of {sum(walk.waiting)} lands you on a hotel. "
                f"Ben says: <b>“Don't waste your {signed(MINE)}. I have a {signed(COUNTER)}.”</b>"
            )
        real, called = walk.threats[-1]
        stop = walk.trips[-1].end.position
        if called and not real:
            return f"<b>It was a bluff.</b> You escape to {escape(walk.board.names[stop])}."
        rent = escape(walk.board.money(-HOTELS.rewards[stop]))
        if called:
            return f"<b>He had it,</b> and cancels your card. You lose it, and pay {rent}."
        truth = "He had it." if real else "It was a bluff."
        return f"<b>{truth}</b> You keep your card, and pay {rent}."

    def _standing(self) -> str:
        walk = self.walk
        hand = cards_html(None if walk.waiting else card for card in walk.deal.hand)
        right = sum(threat.was_right for threat in walk.threats)
        score = f"<p>You judged <b>{right:,}</b> of {counted(walk.rolls, 'threat')} rightly.</p>"
        head, rows = two_way(walk.deals)
        table = html_table(head[:-1], [row[:-1] for row in rows[:-1]])
        return f"<p>Ben's cards: {hand}</p>{table}{score if walk.rolls else ''}"
