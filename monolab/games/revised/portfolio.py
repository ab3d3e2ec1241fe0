"""The exact analysis of one player's properties in Monopoly Revised."""

import itertools
import numbers
from collections.abc import Iterable, Mapping
from fractions import Fraction

import sympy

from monolab._checks import shown, whole
from monolab._display import html_note, html_table, text_table
from monolab.errors import BadValueError, TooLargeError
from monolab.games.revised import arithmetic
from monolab.games.revised.amounts import RandomAmount, Worked, rounded
from monolab.games.revised.arithmetic import Holding
from monolab.games.revised.debt import DebtRisk
from monolab.games.revised.settings import MAX_PROPERTIES, SIDES, Effect, Settings, as_settings

MAX_TURNS = 1000

Level = float | Fraction

_DIE = range(1, SIDES + 1)
_IN_DEBT = "The owner always has debt for the income to pay off."


def effect_chance() -> sympy.Rational:
    """The chance that a turn draws an effect: two dice show 9 or more.

    >>> effect_chance()
    5/18
    """
    return sympy.Rational(arithmetic.EFFECT_CHANCE)


class Portfolio:
    """Some properties in one player's hands, with their income, charges and risks.

    Give a list of names, or a mapping from each name to its number of improvements. A name may
    be listed twice. `RevisedGame.portfolio` gives a player's own.

    >>> mine = Portfolio(["Corner Shop", "Gold Mine"])
    >>> mine.income.distribution
    mappingproxy({0: 5/18, 30: 5/9, 240: 1/18, 270: 1/9})
    >>> mine.income.mean
    60
    """

    rules: Settings
    holdings: tuple[Holding, ...]

    def __init__(
        self, properties: str | Iterable[str] | Mapping[str, int], rules: Settings | None = None
    ) -> None:
        self.rules = as_settings(rules)
        if isinstance(properties, str):
            properties = [properties]
        if not isinstance(properties, Iterable):
            raise BadValueError(f"Give a list of property names, not {shown(properties)}.")
        names = list(itertools.islice(properties, MAX_PROPERTIES + 2))
        if len(names) > MAX_PROPERTIES + 1:
            raise TooLargeError(f"A portfolio holds at most {MAX_PROPERTIES + 1} properties.")
        holdings, most = [], len(self.rules.improvements)
        for name in names:
            holding = arithmetic.bare(self.rules[name])
            level = properties[name] if isinstance(properties, Mapping) else 0
            for _ in range(whole(f"The number of improvements on {holding.name}", level, 0, most)):
                holding = arithmetic.improved(self.rules, holding)
            holdings.append(holding)
        self.holdings = tuple(holdings)

    @classmethod
    def of_holdings(cls, settings: Settings, holdings: Iterable[Holding]) -> "Portfolio":
        portfolio = cls((), settings)
        portfolio.holdings = tuple(holdings)
        return portfolio

    @property
    def limit(self) -> int:
        """The debt limit of a player who holds just these."""
        return arithmetic.debt_limit(self.rules, self.holdings)

    @property
    def income(self) -> RandomAmount:
        """The income of one turn."""
        parts = ([h.income * arithmetic.pays(h, die) for die in _DIE] for h in self.holdings)
        return RandomAmount("Income in a turn", parts, ["Each property has a fair die of its own."])

    def charge(self, price_level: Level = 1) -> RandomAmount:
        """The charge of one turn, which is usually 0. A price level of 2 doubles the charges."""
        level, deck = _percentage(price_level), self.rules.effects
        costs = [arithmetic.charge(self.rules, card, self.holdings, level) for card in deck]
        drawn = [arithmetic.draws_effect(*throw) for throw in arithmetic.THROWS]
        outcomes = [cost * draws for draws in drawn for cost in costs]
        assumptions = [
            f"An effect is drawn with chance {effect_chance()}, from all {len(deck)} cards.",
            _level_note(level),
        ]
        return RandomAmount("Charge in a turn", [outcomes], assumptions)

    def debt_risk(self, debt: int, price_level: Level = 1) -> DebtRisk:
        """Where this debt leads, as a Markov chain, if nothing is bought and prices stand still."""
        if arithmetic.over_limit(debt := whole("debt", debt), self.limit):
            raise BadValueError(
                f"A debt of {shown(debt)} is over this portfolio's limit of {self.limit:,}, so "
                "its owner is in jail already. Start from a smaller debt."
            )
        return DebtRisk(debt, self.limit, self.income, self.charge(price_level))

    def payback(self, name: str, price_level: Level = 1, changes: Iterable[Effect] = ()) -> Worked:
        """How many turns of expected gain repay the next improvement of one of these properties.

        `changes` are the rule changes in force, which may alter the cost.
        """
        name = self.rules[name].name
        place = next((n for n, h in enumerate(self.holdings) if h.name == name), None)
        if place is None:
            raise BadValueError(f"{name} is not in this portfolio. Add it to the list first.")
        before = self.holdings[place]
        if before.level == len(self.rules.improvements):
            raise BadValueError(f"{name} has every improvement already.")
        after = arithmetic.improved(self.rules, before, changes)
        holdings = (*self.holdings[:place], after, *self.holdings[place + 1 :])
        cost, (gain, steps) = after.spent - before.spent, self._gain(holdings, price_level)
        return Worked(
            f"Turns to pay back: {self.rules.improvements[before.level].name} on {name}",
            cost / gain if gain > 0 else sympy.oo,
            (("Cost", sympy.Integer(cost)), *steps),
            ("Cost ÷ expected gain a turn.", _IN_DEBT, _level_note(_percentage(price_level))),
        )

    def fair_bid(self, name: str, turns_left: int, price_level: Level = 1) -> Worked:
        """The price at which adding this property leaves the expected points unchanged."""
        deed, turns = self.rules[name], whole("turns_left", turns_left, 0, MAX_TURNS)
        gain, steps = self._gain((*self.holdings, arithmetic.bare(deed)), price_level)
        return Worked(
            f"Fair bid for {deed.name}",
            deed.value + turns * gain,
            (("Value", sympy.Integer(deed.value)), *steps, ("Turns left", sympy.Integer(turns))),
            (
                "Value + turns left × expected gain a turn.",
                _IN_DEBT,
                "Improvements and the risk of jail are left out.",
                _level_note(_percentage(price_level)),
            ),
        )

    def _gain(
        self, holdings: Iterable[Holding], price_level: Level
    ) -> tuple[sympy.Rational, list[tuple[str, sympy.Rational]]]:
        """What a turn gains on average when these holdings take the place of ours."""
        other = self.of_holdings(self.rules, holdings)
        income = other.income.mean - self.income.mean
        charge = other.charge(price_level).mean - self.charge(price_level).mean
        return income - charge, [("Extra income a turn", income), ("Extra charges a turn", charge)]

    def _table(self) -> tuple[tuple[str, ...], list[tuple[object, ...]]]:
        head = ("Property", "Value", "Improvements", "Rating", "Income", "Mean a turn")
        money, means = self.rules.money, (self.of_holdings(self.rules, [h]) for h in self.holdings)
        return head, [
            (h.name, money(h.value), h.level, h.rating, money(h.income), rounded(one.income.mean))
            for h, one in zip(self.holdings, means, strict=True)
        ]

    def _summary(self) -> str:
        return f"{self.income.summary()} The debt limit is {self.rules.money(self.limit)}."

    def __repr__(self) -> str:
        return f"{text_table(*self._table())}\n{self._summary()}"

    def _repr_html_(self) -> str:
        return html_table(*self._table()) + html_note(self._summary())


def _percentage(price_level: object) -> Fraction:
    """A price level as the rules take it. A float counts as the decimal that was typed."""
    if isinstance(price_level, bool) or not isinstance(price_level, numbers.Real | sympy.Float):
        raise BadValueError(f"price_level must be a number such as 1.5, not {shown(price_level)}.")
    if not 0 <= price_level <= 1e100:  # type: ignore[operator]
        raise BadValueError(f"price_level must be from 0 to 1e100, not {shown(price_level)}.")
    if isinstance(price_level, numbers.Rational):
        return 100 * Fraction(int(price_level.numerator), int(price_level.denominator))
    return 100 * Fraction(f"{float(price_level):.15g}")


def _level_note(level: Fraction) -> str:
    return f"The price level stays at {rounded(sympy.Rational(level / 100))}."
