"""The arithmetic of Monopoly Revised: pure functions that the game and the analysis share.

A price level is a whole percentage, 100 at the start, so that every machine agrees on it.
"""

import itertools
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import NamedTuple

from monolab.games.revised.settings import SIDES, Effect, Property, Settings

EFFECT_TOTAL = 9
MAX_RAISE = 50
MAX_OFFERS = 3
FIRST_PRICE_LEVEL = 100


class Holding(NamedTuple):
    """A property as its owner has it: `level` improvements made, for `spent` in all."""

    name: str
    value: int
    rating: int
    income: int
    level: int = 0
    spent: int = 0


def bare(deed: Property) -> Holding:
    return Holding(deed.name, deed.value, deed.rating, deed.income)


def pays(holding: Holding, die: int) -> bool:
    return die <= holding.rating


def draws_effect(first: int, second: int) -> bool:
    return first + second >= EFFECT_TOTAL


THROWS = tuple(itertools.product(range(1, SIDES + 1), repeat=2))
EFFECT_CHANCE = Fraction(sum(draws_effect(*throw) for throw in THROWS), len(THROWS))


def debt_after_income(debt: int, income: int) -> int:
    """Debt stops at 0."""
    return max(0, debt - income)


def over_limit(debt: int, limit: int) -> bool:
    """Debt above the limit means jail. Debt equal to it does not."""
    return debt > limit


def debt_limit(settings: Settings, holdings: Iterable[Holding]) -> int:
    worth = sum([holding.value + holding.spent for holding in holdings])
    return settings.debt_limit + worth * settings.limit_growth // 100


def assets(holdings: Sequence[Holding]) -> int:
    """Bare values, and half of what the improvements cost, rounded down."""
    return sum([2 * holding.value + holding.spent for holding in holdings]) // 2


def points(settings: Settings, holdings: Sequence[Holding], debt: int, jailed: bool) -> int:
    return assets(holdings) - debt - (settings.jail_penalty if jailed else 0)


def opening_price(deed: Property | Holding) -> int:
    return _up(deed.value, 2)


def next_price_level(settings: Settings, level: int) -> int:
    """Rounded up, so that even the smallest rise never stalls."""
    return _up(level * (100 + settings.price_rise), 100)


class Bill(NamedTuple):
    """The parts of a charge, and the price level that multiplies their sum."""

    amount: int
    properties: int
    per_property: int
    improvements: int
    per_improvement: int
    percent: int

    @property
    def plain(self) -> int:
        """The charge at the first price level."""
        for_properties = self.properties * self.per_property
        return self.amount + for_properties + self.improvements * self.per_improvement


def bill(effect: Effect, holdings: Sequence[Holding], level: int = FIRST_PRICE_LEVEL) -> Bill:
    improvements = sum([holding.level for holding in holdings])
    each = len(holdings), effect.per_property, improvements, effect.per_improvement
    return Bill(effect.amount, *each, level)


def charge(
    settings: Settings, effect: Effect, holdings: Sequence[Holding], level: int | Fraction
) -> int:
    """What this card costs the owner of `holdings` at a price level. Only a charge costs."""
    if effect.kind != "charge":
        return 0
    return _rounded(settings, bill(effect, holdings).plain * level, FIRST_PRICE_LEVEL)


def improved(settings: Settings, holding: Holding, changes: Iterable[Effect] = ()) -> Holding:
    """The holding after its next improvement, bought under the rule changes in force."""
    step, percent = settings.improvements[holding.level], 100
    for change in changes:
        if change.kind == "improving_costs":
            percent = change.amount
    return Holding(
        holding.name,
        holding.value,
        min(SIDES, holding.rating + step.rating),
        holding.income + _rounded(settings, holding.value * step.income, 100),
        holding.level + 1,
        holding.spent + _rounded(settings, holding.value * step.cost * percent, 100 * 100),
    )


def meets(change: Effect, holding: Holding, properties: int, debt: int, limit: int) -> bool:
    """Whether this rule change lets a player, with so many properties, improve `holding`."""
    match change.kind:
        case "needs_properties":
            return properties >= change.amount
        case "needs_rating":
            return holding.rating >= change.amount
        case "needs_low_debt":
            return 100 * debt <= change.amount * limit
    return True


def rule_text(change: Effect) -> str:
    """A rule change in words, without a capital or a full stop."""
    return {
        "improving_costs": "improvements cost {}% of the usual price",
        "needs_properties": "improving needs {} or more properties",
        "needs_rating": "improving needs a rating of {} or more",
        "needs_low_debt": "improving needs debt of at most {}% of the limit",
    }[change.kind].format(change.amount)


def _up(top: int | Fraction, bottom: int) -> int:
    return -(-top // bottom)


def _rounded(settings: Settings, top: int | Fraction, bottom: int) -> int:
    return _up(top, bottom * settings.round_to) * settings.round_to
