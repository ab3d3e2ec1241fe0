"""Lesson 7's two rival groups of hotels, and an opponent who pays rent to them."""

import random
from collections import Counter
from dataclasses import dataclass, field
from functools import cache

import monolab as ml
from monolab._display import Markup, escape, html_table
from monolab.board import HOTEL
from monolab.classwork.wording import dollars
from monolab.course.activities.activity import Experiment
from monolab.course.activities.dice import RULES, Pair, throws
from monolab.course.activities.dice_views import latest_html, pair_html
from monolab.dice import roll_of
from monolab.movement import Token, outcomes, released

BOARD = RULES.board
RIVALS = ("orange", "dark blue")
EVENING = 30
"""The opponents' rolls in a short game."""

HOTELS = {
    group: {place: BOARD.spaces[place].rent[HOTEL] for place in BOARD.groups[group]}
    for group in RIVALS
}
"""For each group, the rent on each of its streets."""


@cache
def long_run() -> "ml.LandingOdds":
    return ml.landing_odds()


def cost(group: str) -> int:
    """The price of a group's streets, with a hotel on each."""
    streets = [BOARD.spaces[place] for place in HOTELS[group]]
    return sum(street.price + HOTEL * street.house_cost for street in streets)


@cache
def _ends(token: Token, pair: Pair) -> tuple[list[Token], list[float]]:
    """Where these dice can leave an opponent who pays to leave jail, and the chance of each."""
    ends = outcomes(RULES, released(RULES, token), roll_of(*pair))
    return [end.token for end in ends], [float(end.chance) for end in ends]


def _moved(token: Token, pair: Pair, dice: random.Random) -> Token:
    return dice.choices(*_ends(token, pair))[0]


def takings(group: str, landings: Counter[int]) -> int:
    """The rent that a group's hotels collect from these landings.

    >>> takings("dark blue", Counter({39: 2, 0: 5}))
    4000
    """
    return sum(rent * landings[place] for place, rent in HOTELS[group].items())


def short_game(dice: random.Random, rolls: int) -> Counter[int]:
    """Where an opponent's first rolls end."""
    token, landings = Token(), Counter[int]()
    for pair in throws(dice, rolls):
        token = _moved(token, pair, dice)
        landings[token.position] += 1
    return landings


@dataclass
class Visits:
    """The rolls that have ended on each place, the opponent's `Token`, and the latest dice."""

    landings: list[int]
    token: list[int] = field(default_factory=lambda: [*Token()])
    dice: list[int] = field(default_factory=list)


class Landlord(Experiment[Visits]):
    """The student owns both groups, and an opponent rolls."""

    repeats = (("Roll", 1), (f"Roll {EVENING} times", EVENING), ("Roll 1,000 times", 1000))
    example = EVENING

    def blank(self) -> Visits:
        return Visits([0] * len(BOARD.names))

    def run(self, state: Visits, times: int) -> None:
        token = Token(*state.token)
        for pair in throws(self.dice, times):
            token = _moved(token, pair, self.dice)
            state.landings[token.position] += 1
            state.dice = [*pair]
        state.token = [*token]

    def draw(self, state: Visits) -> str:
        landings = Counter(dict(zip(range(len(BOARD.names)), state.landings, strict=True)))
        line, place = "Your opponent is on Go.", Token(*state.token).position
        if state.dice:
            rent = sum(hotels.get(place, 0) for hotels in HOTELS.values())
            paid = f"You collect <b>{escape(dollars(rent))}</b>." if rent else "No rent."
            line = (
                f"{pair_html(state.dice)} Roll {landings.total():,} ends on "
                f"<b>{escape(BOARD.names[place])}</b>. {paid}"
            )
        return latest_html(line) + _accounts(landings)


def _accounts(landings: Counter[int]) -> Markup:
    """A column for each group, so that the table fits a phone."""
    rolls = landings.total()
    head, columns = ["Hotels"], []
    for group in RIVALS:
        rent = takings(group, landings)
        swatch = f'<span aria-hidden="true" style="color:{BOARD.colours[group]}">■</span>'
        head.append(Markup(f"{swatch} {group.capitalize()}"))
        columns.append(
            {
                "Visits": f"{sum(landings[place] for place in HOTELS[group]):,}",
                "Rent": dollars(rent),
                "Rent per roll": dollars(rent / rolls) if rolls else "",
                "Cost": dollars(cost(group)),
                "Paid back?": "Yes" if rent >= cost(group) else "Not yet",
            }
        )
    return html_table(head, ([row, *(column[row] for column in columns)] for row in columns[0]))
