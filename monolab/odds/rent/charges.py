"""What a roll costs in rent. The rule is `board.rent`; this lists the chances around it."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from monolab import dice
from monolab._checks import fold, shown
from monolab.board import HOTEL, Card, Space
from monolab.board.rent import rent_due
from monolab.errors import BadValueError
from monolab.movement import Roll, Token, dice_outcomes
from monolab.odds.model.stepper import Stepper
from monolab.rules import Rules

BUILDINGS = ("1 house", *(f"{n} houses" for n in range(2, HOTEL)), "hotel")


class Holding(NamedTuple):
    """How a deed is held: how many of its group the owner has, and the houses on it."""

    owned: int
    houses: int


class Arrival(NamedTuple):
    """All that rent depends on: the place, the changed roll, and the card that led there."""

    place: int
    total: int
    card: Card | None


def arrivals(
    stepper: Stepper, token: Token, roll: Roll, card: int
) -> Iterator[tuple[Arrival, int]]:
    """How a natural roll ends if the roller plays `card`, with weights out of `ends_scale`."""
    scale = stepper.ends_scale // stepper.model.countered.denominator
    for changed, weight in stepper.changed_rolls(token, roll, card):
        for chance, end, _, mover in stepper.outcomes(stepper.model.ready(token), changed):
            share = weight * chance.numerator * (scale // chance.denominator)
            yield Arrival(end.position, changed.total, mover), share


@lru_cache(maxsize=4096)
def rents_due(rules: Rules, arrival: Arrival, holding: Holding) -> tuple[tuple[int, int], ...]:
    """Each rent that an arrival can cost, with its ways out of all the throws of the dice."""
    place, total, card = arrival
    space, ways = rules.board.spaces[place], len(dice.throws(rules.dice))
    throws = [(total, ways)]
    if card is not None and card.throw_multiplier:
        throws = [(roll.total, int(chance * ways)) for roll, chance in dice_outcomes(rules.dice)]
    return tuple((rent_due(rules.board, space, *holding, throw, card), n) for throw, n in throws)


def check_rent_is_due(rules: Rules) -> None:
    """Refuse rules under which the rent depends on where its owner is."""
    if not rules.rent_in_jail:
        raise BadValueError(
            "rent_in_jail=False cannot apply: the model follows the token that pays, and not the "
            "owner's. Leave it out. Rents are then too high by about the share of the time that "
            'the owner is in jail, which is ml.landing_odds(per="turn")["In Jail"].'
        )


def houses_on(space: Space, level: object, others: str = "") -> int:
    """The houses that a level means: 0 to 5, or words such as "3 houses" and "hotel"."""
    words = fold(level) if isinstance(level, str) else None
    if words in BUILDINGS:
        houses = BUILDINGS.index(words) + 1
    elif not isinstance(level, bool) and level in list(range(HOTEL + 1)):
        houses = list(range(HOTEL + 1)).index(level)
    else:
        built = ', 1 to 4 for houses, or "hotel"' if space.kind == "street" else ""
        raise BadValueError(
            f"{shown(level)} is not a level for {space.name}. "
            f"Use {others}0 for no buildings{built}."
        )
    if houses and space.kind != "street":
        raise BadValueError(f"Nothing is built on {space.name}. Use {others}0 for no buildings.")
    return houses


def deeds_of(rules: Rules, places: tuple[int, ...]) -> list[Space]:
    """The deeds at these places, all of which must charge rent."""
    board = rules.board
    if not places:
        raise BadValueError("Name at least one property or group.")
    for place in places:
        if place == board.in_jail or not board.spaces[place].is_deed:
            raise BadValueError(
                f"Nobody owns {board.names[place]}, so it has no rent. Name a property or a group."
            )
    return [board.spaces[place] for place in places]
