"""The luck of one action, and the rent that it was expected to cost."""

from fractions import Fraction
from typing import NamedTuple

from monolab.coach.estimate.settling import chances_in, mean
from monolab.games.classic import actions as a
from monolab.games.classic.outcomes import outcomes
from monolab.games.classic.position import Position
from monolab.games.values import Action

_ON_A_ROLL = ("card", "counter")


class Expected(NamedTuple):
    """The mean estimate over an action's outcomes, if it has several, and the mean rent."""

    chances: list[float] | None
    rent: float


def expected(before: Position, action: Action) -> Expected:
    """What an action brings on average, over every throw and draw that it might have had."""
    cases = _outcomes(before, action)
    # Rent is expected once for each roll, when the dice are thrown and before any card is played.
    rent = 0.0 if before.question in _ON_A_ROLL else _mean_rent(before, cases)
    if len(cases) == 1:
        return Expected(None, rent)
    return Expected(mean([(float(chance), chances_in(after)) for chance, after in cases]), rent)


def rent_paid(before: Position, after: Position) -> int:
    """The rent that changed hands in one action. A bankrupt pays only the cash that they have."""
    is_rent_owed = before.debt is not None and before.debt.kind == "rent"
    kinds = ("rent", "bankrupt") if is_rent_owed else ("rent",)
    return sum(entry[3] for entry in after.log if entry[0] in kinds)


def _rent_charged(before: Position, after: Position) -> int:
    """The rent that one action made the roller owe, up to all that they could raise."""
    if before.debt and before.debt.kind == "rent":
        return 0
    if after.debt and after.debt.kind == "rent":
        return min(after.debt.amount, after.can_raise(after.debt.player))
    return rent_paid(before, after)


def _outcomes(before: Position, action: Action) -> list[tuple[Fraction, Position]]:
    """Real dice are as much a matter of luck as the game's own."""
    if not isinstance(action, a.EnterDice):
        return outcomes(before, action)
    throws = before.lookups.throws
    return [
        (chance / len(throws), after)
        for first, second, _ in throws
        for chance, after in outcomes(before, a.EnterDice(first, second))
    ]


def _mean_rent(before: Position, cases: list[tuple[Fraction, Position]]) -> float:
    total = 0.0
    for chance, after in cases:
        rent: float = _rent_charged(before, after)
        if after.question in _ON_A_ROLL and (before.question in _ON_A_ROLL or _was_thrown(after)):
            rent += _mean_rent(after, outcomes(after, a.PASS))
        total += float(chance) * rent
    return total


def _was_thrown(after: Position) -> bool:
    return any(entry[0] == "rolled" for entry in after.log)
