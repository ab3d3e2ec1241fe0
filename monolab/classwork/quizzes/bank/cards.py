"""Lessons 8 to 11: what Strategy Cards do to a roll, what they are worth, and who holds them."""

from fractions import Fraction
from math import comb

from monolab._display import listed, signed
from monolab.classwork.quizzes.bank.words import (
    HUNDREDTHS,
    MANY_SIDES,
    TENTHS,
    TWENTIETHS,
    cash,
    chance_of,
    decimal,
    two_dice,
    ways_to_total,
)
from monolab.classwork.quizzes.templates import Worked, template

_CARDS = (-2, -1, 1, 2)
_RENTS = range(200, 1250, 50)
_DECK, _PLUS_ONES = 48, 18
_FORCED = "You need not play the card. The natural roll may already be right."


def _rule(sides: int) -> str:
    return (
        f"You roll {two_dice(sides)}, and after seeing them you may play a card to change the "
        "total."
    )


def _throws(*totals: int, sides: int) -> str:
    counts = " + ".join(str(ways_to_total(total, sides=sides)) for total in totals)
    return f"{counts} = {ways_to_total(*totals, sides=sides)} throws out of {sides**2}"


def _plus_ones_left(unseen: int) -> range:
    """How many of the unseen cards of Levy's deck can be +1."""
    return range(max(2, _PLUS_ONES - (_DECK - unseen)), _PLUS_ONES + 1)


@template(
    8,
    "Hitting a space with one card",
    ahead=range(4, 11),
    card=_CARDS,
    now={"sides": MANY_SIDES, "ahead": lambda sides: range(4, 2 * sides - 1)},
)
def hit_with_a_card(ahead: int, card: int, sides: int = 6) -> Worked:
    return Worked(
        f"You want the space {ahead} ahead, and hold a {signed(card)} card. {_rule(sides)} "
        "What is the chance that you can land there?",
        chance_of(ahead, ahead - card, sides=sides),
        f"A roll of {ahead} needs no card, and the card mends a roll of {ahead - card}: "
        f"{_throws(ahead, ahead - card, sides=sides)}.",
        {
            _FORCED: chance_of(ahead - card, sides=sides),
            "This shifts the roll the wrong way.": chance_of(ahead, ahead + card, sides=sides),
        },
    )


@template(
    8,
    "Hitting a space with a choice of cards",
    ahead=range(4, 11),
    card=_CARDS[:-1],
    other=lambda card: [kind for kind in _CARDS if kind > card],
    now={"sides": MANY_SIDES, "ahead": lambda sides: range(4, 2 * sides - 1)},
)
def hit_with_two_cards(ahead: int, card: int, other: int, sides: int = 6) -> Worked:
    totals = sorted((ahead, ahead - card, ahead - other))
    return Worked(
        f"You want the space {ahead} ahead, and hold a {signed(card)} and a {signed(other)}. "
        f"{_rule(sides)} You may play only one. What is the chance that you can land there?",
        chance_of(*totals, sides=sides),
        f"The rolls that will do are {listed(map(str, totals))}: {_throws(*totals, sides=sides)}.",
        {
            _FORCED: chance_of(ahead - card, ahead - other, sides=sides),
            "This counts the natural roll once for each card.": (
                chance_of(*totals, sides=sides) + chance_of(ahead, sides=sides)
            ),
        },
    )


@template(
    8,
    "Dodging hotels",
    near=range(4, 9),
    gaps=((1, 3), (2, 3)),
    card=_CARDS,
    now={"sides": MANY_SIDES, "near": lambda sides: range(4, 2 * sides - 3)},
)
def dodge_hotels(near: int, gaps: tuple[int, int], card: int, sides: int = 6) -> Worked:
    hotels = [near, *(near + gap for gap in gaps)]
    stuck = [total for total in hotels if total + card in hotels]
    return Worked(
        f"There are hotels {listed(map(str, hotels))} spaces ahead, and you hold a {signed(card)} "
        f"card. {_rule(sides)} What is the chance that you must land on a hotel?",
        chance_of(*stuck, sides=sides),
        "You are stuck only if the roll hits a hotel and the card would move you to another. That "
        f"is a roll of {listed(map(str, stuck))}: "
        f"{ways_to_total(*stuck, sides=sides)} throws out of {sides**2}.",
        {
            "This is the chance with no card.": chance_of(*hotels, sides=sides),
            "This is the chance of dodging them.": 1 - chance_of(*stuck, sides=sides),
        },
    )


@template(
    9,
    "A card on some rolls",
    ahead=range(4, 11),
    card=_CARDS,
    supply=TENTHS,
    now={"sides": MANY_SIDES, "ahead": lambda sides: range(4, 2 * sides - 1)},
)
def card_on_some_rolls(ahead: int, card: int, supply: Fraction, sides: int = 6) -> Worked:
    plain, mended = chance_of(ahead, sides=sides), chance_of(ahead - card, sides=sides)
    return Worked(
        f"You want the space {ahead} ahead. With chance {decimal(supply)} you hold a "
        f"{signed(card)} card, and otherwise none. {_rule(sides)} What is the chance that you "
        "can land there?",
        plain + supply * mended,
        f"A roll of {ahead} always does: {plain}. A roll of {ahead - card} does if you hold the "
        f"card: {decimal(supply)} × {mended}. Add them.",
        {
            "Without the card you can still hit the space.": supply * (plain + mended),
            "This assumes that you always hold the card.": plain + mended,
        },
    )


@template(
    9,
    "The supply that a goal needs",
    ahead=range(4, 11),
    rise=range(20, 160, 10),
    now={
        "sides": MANY_SIDES,
        "ahead": lambda sides: range(4, 2 * sides - 1),
        "rise": range(20, 160),
    },
)
def supply_needed(ahead: int, rise: int, sides: int = 6) -> Worked:
    plain, near = chance_of(ahead, sides=sides), [ahead - card for card in reversed(_CARDS)]
    return Worked(
        f"You want the space {ahead} ahead. With chance *p* you hold all four cards, −2, −1, +1 "
        f"and +2, and otherwise none. {_rule(sides)} What *p* makes landing there {rise}% "
        "more likely than with no cards?",
        plain * Fraction(rise, 100) / chance_of(*near, sides=sides),
        f"With no cards the chance is {plain}. Cards mend {_throws(*near, sides=sides)}. So solve "
        f"*p* × {chance_of(*near, sides=sides)} = {decimal(rise / 100)} × {plain}.",
        {
            "The cards add only the rolls that would have missed.": (
                plain * Fraction(rise, 100) / chance_of(ahead, *near, sides=sides)
            )
        },
    )


@template(
    10,
    "What a card saves on one roll",
    ahead=range(3, 12),
    rent=_RENTS,
    card=_CARDS,
    now={"sides": MANY_SIDES, "ahead": lambda sides: range(3, 2 * sides)},
)
def saved_on_one_roll(ahead: int, rent: int, card: int, sides: int = 6) -> Worked:
    p = chance_of(ahead, sides=sides)
    return Worked(
        f"A hotel {ahead} spaces ahead charges {cash(rent)}, and every other space in reach is "
        f"free. You hold a {signed(card)} card. {_rule(sides)} How many dollars does the "
        "card save you on this roll, on average?",
        p * rent,
        f"It saves {cash(rent)} when you roll {ahead}, and nothing otherwise: {p} × {rent}.",
        {"The card saves the rent only if you would have landed there.": rent},
        is_chance=False,
        unit="dollars",
    )


@template(
    10,
    "The worth of keeping a card",
    danger=TENTHS[:3],
    rolls=range(2, 7),
    rent=_RENTS,
    now={"danger": HUNDREDTHS[4:35]},
)
def keep_the_card(danger: Fraction, rolls: int, rent: int) -> Worked:
    return Worked(
        f"You have one card and {rolls} rolls left. Each roll, independently, hits a hotel with "
        f"chance {decimal(danger)}, and the card would then save you {cash(rent)}. How many "
        "dollars is the card worth, on average?",
        rent * (1 - (1 - danger) ** rolls),
        f"It is used if there is at least one hit: {rent} × (1 − {decimal(1 - danger)}^{rolls}).",
        {
            "The card can be played only once.": rent * danger * rolls,
            "This counts just one roll.": rent * danger,
        },
        is_chance=False,
        unit="dollars",
    )


@template(
    11,
    "Does a rival hold the card?",
    unseen=range(36, 48),
    left=range(7, 13),
    hand=(2, 3, 4),
    now={"unseen": range(24, 48), "left": _plus_ones_left},
)
def holds_the_card(unseen: int, left: int, hand: int) -> Worked:
    none = Fraction(comb(unseen - left, hand), comb(unseen, hand))
    return Worked(
        f"Of the {unseen} Strategy Cards that you have not seen, {left} are +1 cards. A rival "
        f"holds {hand} of the {unseen}, at random. What is the chance that they hold at least one "
        "+1?",
        1 - none,
        f"The chance of none is C({unseen - left}, {hand}) / C({unseen}, {hand}). Take that from "
        "1.",
        {
            "This is the chance that they hold none.": none,
            "This counts more than once the hands with several.": Fraction(hand * left, unseen),
        },
    )


@template(
    11,
    "Two cards of one kind",
    size=range(10, 25),
    alike=range(3, 8),
    now={"size": range(10, 45), "alike": range(2, 7)},
)
def two_of_a_kind(size: int, alike: int) -> Worked:
    return Worked(
        f"A pile of {size} shuffled cards has {alike} that are −2. You draw two cards and keep "
        "them. What is the chance that both are −2?",
        Fraction(alike, size) * Fraction(alike - 1, size - 1),
        f"After the first, there is one fewer of each: {alike}/{size} × {alike - 1}/{size - 1}.",
        {"The first card is not put back.": Fraction(alike, size) ** 2},
    )


@template(
    11,
    "Is it a bluff?",
    holds=TENTHS[1:7],
    honest=TENTHS[5:],
    bluffs=TENTHS[:5],
    now={"holds": TWENTIETHS[1:15], "honest": TWENTIETHS[10:], "bluffs": TWENTIETHS[:10]},
)
def is_it_a_bluff(holds: Fraction, honest: Fraction, bluffs: Fraction) -> Worked:
    true, false = holds * honest, (1 - holds) * bluffs
    return Worked(
        f"A rival holds the card that you fear with chance {decimal(holds)}. With it, they "
        f"threaten you with chance {decimal(honest)}; without it, with chance {decimal(bluffs)}. "
        "They threaten you. What is the chance that they hold it?",
        true / (true + false),
        f"True threats have chance {decimal(true)}, and bluffs {decimal(false)}. By Bayes' rule, "
        f"divide {decimal(true)} by their sum.",
        {
            "This is the other way round: the chance of a threat, given the card.": honest,
            "Divide by the chance of a threat, since you know that there was one.": true,
        },
    )
