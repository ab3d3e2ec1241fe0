"""One player's debt in Monopoly Revised, as a Markov chain."""

from collections import defaultdict
from collections.abc import Hashable
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING

import sympy

from monolab._checks import whole
from monolab._display import html_note, html_table, text_table
from monolab.errors import TooLargeError
from monolab.games.revised.amounts import RandomAmount, chance_text, rounded
from monolab.games.revised.arithmetic import debt_after_income, over_limit
from monolab.markov.chain import Chain, chain_of
from monolab.markov.kernel import Kernel
from monolab.markov.states import StateSpace

if TYPE_CHECKING:
    from monolab.drawing.primitives.picture import Picture

JAIL = "jail"
MAX_DEBTS = 1000
MAX_TURNS = 100
_SHOWN_TURNS = (1, 5, 10)


class DebtRisk:
    """Where a debt leads. `Portfolio.debt_risk` makes one.

    A step of `chain` is one turn: income, then perhaps a charge. Its states are the debts at the
    end of a turn, and "jail", which it never leaves. Being clear is ending a turn with no debt.
    """

    def __init__(self, debt: int, limit: int, income: RandomAmount, charge: RandomAmount) -> None:
        self.debt, self.limit = debt, limit
        self.assumptions = (
            "The player buys nothing, the bank never empties, and only jail for debt counts.",
            *income.assumptions,
            *charge.assumptions,
        )
        self.chain = _chain(debt, limit, income, charge)

    def jail_within(self, turns: int) -> sympy.Rational:
        """The chance of going to jail for debt at least once in so many turns."""
        return self.chain.distribution(self.debt, whole("turns", turns, 0, MAX_TURNS))[JAIL]

    @cached_property
    def turns_to_jail(self) -> sympy.Expr:
        """The expected wait for jail, carrying on through any turns with no debt."""
        return self.chain.hitting_times(JAIL)[self.debt]

    @cached_property
    def turns_to_jail_or_clear(self) -> sympy.Expr:
        """The expected wait for whichever comes first."""
        return self.chain.hitting_times([JAIL, 0])[self.debt]

    @cached_property
    def jail_before_clear(self) -> sympy.Rational:
        """The chance that jail comes first."""
        return self.chain.hitting_chances(JAIL, before=0)[self.debt]

    def plot(self, turns: int = 20) -> "Picture":
        """The chance of jail so far, turn by turn."""
        from monolab.drawing.charts.plots import line_chart

        steps = range(whole("turns", turns, 1, MAX_TURNS) + 1)
        rough = Chain(self.chain, exact=False)
        return line_chart(
            steps,
            [rough.distribution(self.debt, n)[JAIL] for n in steps],
            title=self._title(),
            x_label="Turns",
            y_label="Chance of jail so far",
            percent=True,
            y_range=(0, None),
        )

    def _title(self) -> str:
        return f"A debt of {self.debt:,}, with a limit of {self.limit:,}"

    def _table(self) -> tuple[tuple[str, str], list[tuple[str, str]]]:
        return (self._title(), "Rounded"), [
            *((f"Jail by turn {n}", chance_text(self.jail_within(n))) for n in _SHOWN_TURNS),
            ("Jail before being clear", chance_text(self.jail_before_clear)),
            ("Expected turns to jail or clear", rounded(self.turns_to_jail_or_clear)),
        ]

    def __repr__(self) -> str:
        return "\n".join([text_table(*self._table()), *self.assumptions])

    def _repr_html_(self) -> str:
        return html_table(*self._table()) + html_note(*self.assumptions)


def _chain(start: int, limit: int, income: RandomAmount, charge: RandomAmount) -> Chain:
    """The debts that can follow `start` or 0. Outcomes are counted, and divided only at the end."""
    incomes, charges = income.ways, charge.ways
    ways: dict[Hashable, dict[Hashable, int]] = {}
    waiting = [0, start]
    while waiting:
        if (debt := waiting.pop()) in ways:
            continue
        if len(ways) == MAX_DEBTS:
            raise TooLargeError(
                f"More than {MAX_DEBTS:,} different debts can arise. Try a round starting debt or "
                "fewer properties, or settings with rounder amounts."
            )
        repaid: dict[int, int] = defaultdict(int)
        for amount, count in incomes.items():
            repaid[debt_after_income(debt, amount)] += count
        row = ways[debt] = defaultdict(int)
        for left, count in repaid.items():
            for cost, cards in charges.items():
                row[JAIL if over_limit(left + cost, limit) else left + cost] += count * cards
        waiting += [state for state in row if isinstance(state, int) and state not in ways]
    outcomes = incomes.total() * charges.total()
    labels = [*sorted(state for state in ways if isinstance(state, int)), JAIL]
    ways[JAIL] = {JAIL: outcomes}
    place = {label: n for n, label in enumerate(labels)}
    rows = [{place[to]: Fraction(n, outcomes) for to, n in ways[at].items()} for at in labels]
    return chain_of(Kernel(StateSpace(labels), rows))
