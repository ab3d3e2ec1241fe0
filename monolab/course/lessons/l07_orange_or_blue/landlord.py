"""Lesson 7's two rival groups of hotels, and an opponent who pays rent to them."""

import random
from collections import Counter

from monolab._display import Markup, counted, escape, html_table
from monolab.board import HOTEL
from monolab.course.activities.dice_views import Experiment, pair_html
from monolab.course.wording import dollars
from monolab.odds.landing import landing_odds
from monolab.odds.rent.expected import expected_rent
from monolab.odds.simulation.one_token import OneToken

ODDS = landing_odds()
BOARD = ODDS.board
RENT = expected_rent(ODDS)
RIVALS = ("orange", "dark blue")
EVENING = 30
"""The opponents' rolls in a short game."""

HOTELS = {
    group: {place: BOARD.spaces[place].rent[HOTEL] for place in BOARD.groups[group]}
    for group in RIVALS
}
"""For each group, the rent on each of its streets."""


def takings(group: str, landings: Counter[int]) -> int:
    """The rent that a group's hotels collect from these landings.

    >>> takings("dark blue", Counter({39: 2, 0: 5}))
    4000
    """
    return sum(rent * landings[place] for place, rent in HOTELS[group].items())


def short_game(dice: random.Random, rolls: int) -> Counter[int]:
    """Where an opponent's first rolls end."""
    return Counter(dict(enumerate(OneToken(ODDS, dice.getrandbits(32)).after(rolls).tally)))


class Landlord(Experiment):
    """The student owns both groups, and an opponent rolls."""

    def __init__(self) -> None:
        super().__init__({"Roll": 1, f"Roll {EVENING} times": EVENING, "Roll 1,000 times": 1000})

    def clear(self) -> None:
        self._walker = OneToken(ODDS, self.dice.getrandbits(32))
        self.landings: Counter[int] = Counter()
        self._last = "Your opponent is on Go."

    def run(self, times: int) -> None:
        for _ in range(times):
            dice = self._walker.throw().dice
            self._walker.play(0)
            place = self._walker.token.position
            self.landings[place] += 1
        rent = sum(hotels.get(place, 0) for hotels in HOTELS.values())
        self._last = (
            f"{pair_html(dice)} Roll {self.landings.total():,} ends on "
            f"<b>{escape(BOARD.names[place])}</b>. "
            + (f"You collect <b>{escape(dollars(rent))}</b>." if rent else "No rent.")
        )

    def draw(self) -> str:
        return f'<p style="line-height:44px">{self._last}</p>{_accounts(self.landings)}'

    def still(self) -> str:
        landings = short_game(self.dice, EVENING)
        return f"<p><b>One opponent's {counted(EVENING, 'roll')}</b></p>{_accounts(landings)}"


def _accounts(landings: Counter[int]) -> Markup:
    rows = []
    for group in RIVALS:
        rent, cost = takings(group, landings), RENT.cost(group, HOTEL)
        swatch = f'<span style="color:{BOARD.colours[group]}">■</span>'
        rows.append(
            [
                Markup(f"{swatch} <b>{group.capitalize()}</b>"),
                f"{sum(landings[place] for place in HOTELS[group]):,}",
                dollars(rent),
                dollars(rent / landings.total()) if landings else "",
                dollars(cost),
                "Yes" if rent >= cost else "Not yet",
            ]
        )
    return html_table(["Hotels", "Visits", "Rent", "Rent per roll", "Cost", "Paid back?"], rows)
