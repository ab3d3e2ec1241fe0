"""`compare`: how much each space changed between two models, and why."""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from typing import Any, NamedTuple

from monolab._checks import shown
from monolab._display import Prose, listed, percent, points, signed
from monolab.board import Target
from monolab.errors import BadValueError, UnknownNameError
from monolab.odds.direct_effect import DirectEffect
from monolab.odds.display.by_space import SpaceTable
from monolab.odds.display.series import first_terms
from monolab.odds.landing import LandingOdds
from monolab.odds.model.amounts import Amounts, Value
from monolab.odds.model.solving import solve

_PLAYS_NAMED = 3


def compare(before: LandingOdds, after: LandingOdds) -> "Comparison":
    """Each space's change from one result of `landing_odds` to another, with the reasons.

    Both are taken over one length of game. If one is for the long run and the other for the first
    rolls, the long run is worked out again for those rolls, unless nothing else differs.

    >>> from monolab import aim_for, landing_odds
    >>> change = compare(landing_odds(), landing_odds(strategy=aim_for("orange")))
    >>> round(change.before["orange"], 4), round(change["orange"], 4)
    (0.0893, 0.0779)
    >>> change = compare(landing_odds(), landing_odds(strategy=aim_for("orange"), supply=1))
    >>> change["orange"] == change.direct["orange"] + change.knock_on["orange"]
    True
    """
    for name, odds in (("before", before), ("after", after)):
        if not isinstance(odds, LandingOdds):
            kind = type(odds).__name__ if isinstance(odds, SpaceTable) else shown(odds)
            raise BadValueError(f"{name} must be a result of ml.landing_odds(...), not {kind}.")
    symbols = {odds.model.symbol for odds in (before, after)} - {None}
    if len(symbols) > 1:
        raise BadValueError("These formulas use different symbols. Give both the same supply.")
    if symbols and not (before.is_exact and after.is_exact):
        raise BadValueError(
            "Formulas cannot be compared with floats. Choose a supply first, as in odds.at(0.5)."
        )
    return Comparison(*_over_one_horizon(before, after))


def _over_one_horizon(before: LandingOdds, after: LandingOdds) -> tuple[LandingOdds, LandingOdds]:
    """The two results, such that the length of the game is no part of any other difference."""
    old, new = before.model.first_rolls, after.model.first_rolls
    if old == new or replace(before.model, first_rolls=new) == after.model:
        return before, after
    if old and new:
        raise BadValueError(
            f"These odds are for games of {old:,} and {new:,} rolls, and the length would count as "
            "part of the change. Give both the same first_rolls."
        )
    if "turn" in (before.model.per, after.model.per):
        raise BadValueError(
            f"One of these counts turns in the long run, and the other the first {old or new:,} "
            'rolls. Leave out per="turn".'
        )

    def shortened(odds: LandingOdds) -> LandingOdds:
        model = replace(odds.model, first_rolls=old or new)
        return LandingOdds(solve(model, None if odds.is_exact else False))

    return (before, shortened(after)) if old else (shortened(before), after)


class CardPlay(NamedTuple):
    """Playing `card` to stop on `to` and not on `instead_of`, and what that adds to a target.

    `effect` is a share of the direct effect, as a float.
    """

    card: int
    instead_of: str
    to: str
    effect: float


class Comparison(SpaceTable):
    """What `compare` returns. `change["orange"]` is after − before.

    `direct` and `knock_on` split the change, and add up to it exactly. Both are None when the two
    models have no states in common.
    """

    def __init__(self, before: LandingOdds, after: LandingOdds) -> None:
        self.before, self.after = before, after
        self._same_ring = _layout(before) == _layout(after)
        self._effect = DirectEffect(before.solution, after.solution)
        self._old = before.amounts if self._same_ring else _by_name(before, after)
        old, new = before.assumptions, after.assumptions
        assumptions = (
            *(f"Before: {line}" for line in old if line not in new),
            *(f"After: {line}" for line in new if line not in old),
            *(f"Both: {line}" for line in new if line in old),
        )
        change = after.amounts - self._old
        title = "Change in the odds, in percentage points"
        super().__init__(after.board, change, title, assumptions, changes=True)

    def __getitem__(self, target: Target) -> Value:
        if self._on_two_boards(target):
            return self.after[target] - self.before[target]
        return super().__getitem__(target)

    def _on_two_boards(self, target: Target) -> bool:
        """Whether it names spaces of each of two different boards, as a group may."""
        return not self._same_ring and isinstance(target, str) and target in self.before

    def _find(self, target: Target) -> tuple[int, ...]:
        try:
            return self.board.find(target)
        except UnknownNameError:
            if not self._same_ring or self.before.board == self.board:
                raise
        return self.before.board.find(target)

    def _part(self, amounts: Amounts, title: str) -> SpaceTable:
        return SpaceTable(self.board, amounts, title, self.assumptions, changes=True)

    @cached_property
    def _why_unsplit(self) -> str | None:
        if not self._same_ring:
            return "the boards differ, so spaces are matched by name (0 before, if it is new)"
        return self._effect.why_impossible()

    @cached_property
    def direct(self) -> SpaceTable | None:
        """The part that comes from rolls being steered onto or off each space."""
        if self._why_unsplit:
            return None
        return self._part(self.after.amounts - self._effect.by_old_rule, "Direct effect")

    @cached_property
    def knock_on(self) -> SpaceTable | None:
        """The part that comes from the token now starting its rolls elsewhere."""
        if self._why_unsplit:
            return None
        return self._part(self._effect.by_old_rule - self._old, "Knock-on effect")

    @cached_property
    def slope(self) -> SpaceTable:
        """How fast each space's odds change as the second model's supply rises from 0."""
        after = self.after
        if after.model.supply is None:
            raise BadValueError(
                "The slope is the rate of change in the supply p, and the second model has no "
                "such supply. Give it a strategy, with no hand limit and a number such as supply=1."
            )
        if after.model.symbol is None:
            import sympy

            after = after.at(sympy.Symbol("p"))
        formulas = after.amounts
        slopes = [
            first_terms(numerator, formulas.denominator, 2)[1] for numerator in formulas.numerators
        ]
        title = "Slope at p = 0, in percentage points for each unit of supply"
        return SpaceTable(self.board, Amounts.of(slopes), title, after.assumptions, changes=True)

    def plays(self, target: Target) -> list[CardPlay]:
        """The second model's card plays, from the one that moves the target's odds most."""
        if self._why_unsplit:
            return []
        places, labels = self._find(target), self.board.labels
        self.amounts.require_numbers()
        # Per turn, a play also changes how many turns there are, which dilutes every space.
        dilution, turns = 0.0, 1.0
        if self.after.model.per == "turn":
            dilution = float(self._effect.by_old_rule.value(places))
            turns = 1 / float(self.after.rolls_per_turn)
        plays = []
        for (card, natural, stop), shifts in self._effect.shifts.items():
            gain = sum(shifts[place] for place in places) - dilution * sum(shifts)
            if abs(gain) > 1e-14:
                plays.append(CardPlay(card, labels[natural], labels[stop], gain / turns))
        return sorted(plays, key=lambda play: -round(abs(play.effect), 14))

    def why(self, target: Target) -> str:
        """The change to a space or group, and its reasons, in words. The figures are rounded."""
        return Prose(" ".join(self._reasons(target)))

    def _reasons(self, target: Target) -> Iterator[str]:
        places, name = self._find(target), self._name(target)
        self.amounts.require_numbers()
        old, new = (float(side.value(places)) for side in (self._old, self.after.amounts))
        if self._on_two_boards(target):
            old = float(self.before[target])
        name = name[0].upper() + name[1:]
        if abs(new - old) < 1e-13:
            yield f"{name}: no change, at {percent(new)}."
        else:
            digits = 2 if abs(new - old) >= 1e-4 else 5
            yield (
                f"{name}: {'up' if new > old else 'down'} from {percent(old, digits)} to "
                f"{percent(new, digits)}, a change of {points(new - old, digits)} points."
            )
        if self.direct is None or self.knock_on is None:
            yield f"The change cannot be split, because {self._why_unsplit}."
            return
        direct, knock_on = (
            sum(part.floats[place] for place in places) for part in (self.direct, self.knock_on)
        )
        if max(abs(direct), abs(knock_on)) >= 1e-13:
            yield (
                f"Rolls steered onto or off it give {points(direct)} (the direct effect), and "
                f"starting rolls from other places gives {points(knock_on)} (the knock-on effect)."
            )
        if plays := self.plays(target)[:_PLAYS_NAMED]:
            named = listed(
                f"{signed(play.card)} from {play.instead_of} to {play.to} ({points(play.effect)})"
                for play in plays
            )
            yield f"The card play{'s that matter' if plays[1:] else ' that matters'} most: {named}."

    def _columns(self) -> dict[str, Any]:
        columns = super()._columns()
        if self.amounts.symbol is None:
            columns |= {"before": self._old.floats(), "after": self.after.floats}
            if self.direct is not None and self.knock_on is not None:
                columns |= {"direct": self.direct.floats, "knock_on": self.knock_on.floats}
        return columns

    def _ranking(self) -> list[int]:
        """The largest change first, up or down."""
        return sorted(range(len(self)), key=lambda index: -round(abs(self.floats[index]), 14))

    def _rows(self) -> tuple[list[str], list[list[Any]], list[int]]:
        if self.amounts.symbol is not None:
            return super()._rows()
        columns = {
            "Before": [percent(share, 3) for share in self._old.floats()],
            "After": [percent(share, 3) for share in self.after.floats],
        }
        for heading, part in ("Change", self), ("Direct", self.direct), ("Knock-on", self.knock_on):
            if part is not None:
                columns[heading] = [points(change, 3) for change in part.floats]
        rows = [[self.board.labels[n], *(c[n] for c in columns.values())] for n in self._ranking()]
        return ["Space", *columns], rows, [0]

    def _notes(self) -> tuple[str, ...]:
        if self.amounts.symbol is not None:
            return super()._notes()
        return self.why(self._ranking()[0]), *super()._notes()


def _layout(odds: LandingOdds) -> tuple[int, int | None]:
    return odds.board.size, odds.board.jail


def _by_name(before: LandingOdds, after: LandingOdds) -> Amounts:
    """The first model's odds on the second's board. Spaces that share a name share its odds."""
    old, names = before.amounts, after.board.names
    common = math.lcm(*map(names.count, names))
    numerators = [
        old.numerator(n for n, other in enumerate(before.board.names) if other == name)
        * (common // names.count(name))
        for name in names
    ]
    return Amounts(numerators, old.denominator * common)
