"""The part of a change between two models that comes from the rule for one roll.

With P and P′ the two chains and π′ where rolls start in the second, the direct effect is
π′(P′ − P). The rest of the change is the knock-on effect. docs/mathematics.md derives the split.
"""

import math
from collections import defaultdict
from functools import cached_property

from monolab.movement import Token, move, with_cards
from monolab.odds.model.amounts import Amounts
from monolab.odds.model.options import ModelState
from monolab.odds.model.play_table import counts_down
from monolab.odds.model.solving import Solved
from monolab.odds.model.transitions import branches
from monolab.strategy import Steering


class DirectEffect:
    """The first model's rule, applied to the rolls of the second. Their boards are of one size."""

    def __init__(self, old: Solved, new: Solved) -> None:
        self._old, self._new = old, new
        self._reads_hand = old.model.holds_hand and old.model.strategy is not None
        self._places = len(new.model.rules.board.names)

    def why_impossible(self) -> str | None:
        """Why the first rule cannot be applied to those rolls, or None."""
        old, new = self._old.model, self._new.model
        if old.per != new.per:
            return "one counts rolls and the other turns"
        if counts_down(old):
            return "the first model's play changes as the rolls run out"
        if not self._reads_hand:
            return None
        room, held = (model.rules.hand_limit or math.inf for model in (old, new))
        if not new.holds_hand or held > room or old.deck.kinds != new.deck.kinds:
            return "the first model's states hold a hand that does not match the second's"
        if not (self._new.knows_whole_hands or isinstance(old.strategy, Steering)):
            return "the first model's strategy may look at the whole of a hand, which is not kept"
        return None

    def _is_counted(self, end: Token) -> bool:
        return self._new.model.per == "roll" or not end.doubles

    @cached_property
    def by_old_rule(self) -> Amounts:
        """π′P: the odds of one roll by the first model, from the second model's starts."""
        cases, total = branches(self._old.model)
        starts = self._new.starts(with_hands=self._reads_hand)
        numerators = [0 * sum(starts.values()) * total] * self._places
        for state, share in starts.items():
            for case in cases:
                weights: dict[int, int] = defaultdict(int)
                for ends in self._old.stepper.moves(state.token, case.held(state)).values():
                    for end, weight in ends.items():
                        if self._is_counted(end):
                            weights[end.position] += weight
                for place, weight in weights.items():
                    numerators[place] = numerators[place] + share * case.share * weight
        return Amounts(numerators, sum(numerators), self._new.error_bound)

    @cached_property
    def shifts(self) -> dict[tuple[int, int, int], list[float]]:
        """For each card, natural stop and changed stop: what it adds to each place, per roll."""
        new, old = self._new.stepper, self._old.stepper
        old_cases, old_total = branches(self._old.model)
        old_rolls = [roll for roll, _ in old.rolls]
        plays, total = self._new.plays(with_hands=self._reads_hand), self._new.plays_total
        shifts: dict[tuple[int, int, int], list[float]] = defaultdict(lambda: [0.0] * self._places)
        for (token, hand, roll, card), share in plays.items():
            if not card:
                continue
            ready, chance = new.model.ready(token), share / total
            natural, stop = (move(new.rules, ready, with_cards(roll, c)).stop for c in ([], [card]))
            terms = [(new, card, chance)]
            for case in old_cases:
                cards = old.plays(token, case.held(ModelState(*token, hand)))
                was = dict(zip(old_rolls, cards, strict=True)).get(roll, 0)
                terms.append((old, was, -chance * case.share / old_total))
            shift = shifts[card, natural, stop]
            for stepper, played, factor in terms:
                for end, _, weight in stepper.ends(token, roll, played):
                    if self._is_counted(end):
                        shift[end.position] += factor * (weight / stepper.ends_scale)
        return shifts
