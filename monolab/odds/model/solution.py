"""Solving a landing model: where rolls start and end, as fractions, floats or formulas."""

import math
from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property

import numpy as np

from monolab.dice import throws
from monolab.errors import BadValueError
from monolab.markov.floats import long_run_floats, structure_of
from monolab.markov.structure import Structure
from monolab.movement import Token
from monolab.odds.model.amounts import Amounts, Term
from monolab.odds.model.options import Hand, Model, ModelState
from monolab.odds.model.stepper import Play, Stepper, stepper_for
from monolab.odds.model.transitions import Transitions
from monolab.odds.steps import Steps
from monolab.rules import cards_drawn


class Solution:
    """A model that is solved once `solve()` has been run through.

    `before` and `after` share out the states in which rolls start and end. In the long run the two
    are the same.
    """

    knows_whole_hands = True
    error_bound = 0.0

    def __init__(self, model: Model, is_exact: bool, stepper: Stepper | None = None) -> None:
        self.model, self.is_exact = model, is_exact
        self.stepper = stepper or stepper_for(model)

    def solve(self) -> Steps["Solution"]:
        self.transitions = yield from Transitions(self.model, self.stepper).explore()
        self.states = self.transitions.states
        if not self.is_exact:
            self.before, self.after = self._in_floats()
        elif self.model.first_rolls:
            self.before, self.after = yield from self._first_rolls(self.model.first_rolls)
        elif self.model.symbol is None:
            self.before = self.after = self._long_run()
        else:
            self.before = self.after = yield from self._formulas()
        return self

    def _long_run(self) -> Amounts:
        from monolab.markov.long_run import long_run_whole

        return Amounts(*long_run_whole(self.transitions.mixed(), self.transitions.start))

    def _formulas(self) -> Steps[Amounts]:
        from monolab.markov.formulas import Formulas

        chain = self.transitions
        each_state = [{state: Fraction(1)} for state in range(len(self.states))]
        formulas = Formulas(chain.fractions(0), chain.fractions(1), {0: Fraction(1)}, each_state)
        yield from formulas.solve()
        polynomial = chain.total_share.ring.from_list
        numerators = [polynomial(numerator[::-1]) for numerator in formulas.numerators]
        return Amounts(numerators, polynomial(formulas.denominator[::-1]))

    def _first_rolls(self, rolls: int) -> Steps[tuple[Amounts, Amounts]]:
        chain = self.transitions
        one = chain.total_share**0
        now = Amounts(
            [one * chain.start.get(state, 0) for state in range(len(self.states))],
            one * self.stepper.hand_scale,
        )
        sums, growth = now.numerators, chain.scale * chain.total_share
        for done in range(1, rolls):
            yield done / rolls
            now = chain.step(now)
            sums = [
                so_far * growth + numerator
                for so_far, numerator in zip(sums, now.numerators, strict=True)
            ]
        before = Amounts(sums, now.denominator * rolls)
        return before, chain.step(before)

    def _in_floats(self) -> tuple[Amounts, Amounts]:
        chain, now = self.transitions, self.transitions.start_floats()
        if not self.model.first_rolls:
            return (Amounts(long_run_floats(chain.matrix(), now).tolist(), 1.0),) * 2
        mean, forward = np.zeros(len(now), np.float64), chain.forward()
        for _ in range(self.model.first_rolls):
            mean, now = mean + now / self.model.first_rolls, forward @ now
        return Amounts(mean.tolist(), 1.0), Amounts((forward @ mean).tolist(), 1.0)

    @cached_property
    def _classes(self) -> list[Sequence[int]]:
        """The groups of states that one game stays within. Turns are counted in each apart."""
        if self.model.first_rolls:
            return [range(len(self.states))]
        chain = self.transitions
        structure = Structure(chain.mixed()) if self.is_exact else structure_of(chain.matrix())
        return list(structure.decomposition(chain.start)[1])

    def _per_turn(self, totals: list[list[Term]]) -> Amounts:
        """From each class's totals per roll, the expected totals per turn."""
        mass = self.after
        turns = [mass.numerator(n for n in c if not self.states[n].doubles) for c in self._classes]
        if len(turns) == 1:
            return Amounts(totals[0], turns[0])
        shares = [mass.numerator(states) for states in self._classes]
        if self.is_exact:
            denominator = math.prod(turns)
            factors = [share * (denominator // n) for share, n in zip(shares, turns, strict=True)]
        else:
            denominator, factors = (
                1,
                [s / n if n else 0 for s, n in zip(shares, turns, strict=True)],
            )
        numerators = [
            sum(factor * numerator for factor, numerator in zip(factors, column, strict=True))
            for column in zip(*totals, strict=True)
        ]
        return Amounts(numerators, denominator * mass.denominator)

    def _by_place(self, states: Sequence[int]) -> list[Term]:
        numerators = [0 * self.after.denominator] * len(self.model.rules.board.names)
        for n in states:
            state = self.states[n]
            if self.model.per == "roll" or not state.doubles:
                numerators[state.position] = numerators[state.position] + self.after.numerators[n]
        return numerators

    def landings(self) -> Amounts:
        """The share of rolls, or of turns, that end on each place."""
        if self.model.per == "turn":
            return self._per_turn([self._by_place(states) for states in self._classes])
        return Amounts(self._by_place(range(len(self.states))), self.after.denominator)

    def rolls_per_turn(self) -> Amounts:
        turns_ended = any(
            numerator and not state.doubles
            for numerator, state in zip(self.after.numerators, self.states, strict=True)
        )
        if not turns_ended:
            raise BadValueError("No turn ends within so few rolls. Raise first_rolls.")
        return self._per_turn([[self.after.numerator(states)] for states in self._classes])

    def starts(self, with_hands: bool) -> dict[ModelState, Term]:
        """The weight of each state in which rolls start."""
        starts: dict[ModelState, Term] = defaultdict(int)
        for state, numerator in zip(self.states, self.before.numerators, strict=True):
            starts[state if with_hands else ModelState(*state.token)] += numerator
        return starts

    @property
    def plays_total(self) -> Term:
        ways = len(throws(self.model.rules.dice))
        return self.before.denominator * self.transitions.total_share * ways

    def plays(self, with_hands: bool) -> dict[Play, Term]:
        """How often each play is made, out of `plays_total`."""
        alike: dict[tuple[Token, Hand, tuple[int, ...]], Term] = defaultdict(int)
        for branch in self.transitions.branches:
            for state, numerator in zip(self.states, self.before.numerators, strict=True):
                if numerator:
                    cards = self.stepper.plays(state.token, branch.held(state))
                    hand = state.hand if with_hands else ()
                    alike[state.token, hand, cards] += numerator * branch.share
        plays: dict[Play, Term] = defaultdict(int)
        for (token, hand, cards), share in alike.items():
            for (roll, ways), card in zip(self.stepper.rolls, cards, strict=True):
                plays[Play(token, hand, roll, card)] += share * ways
        return plays

    def card_rates(self) -> tuple[Amounts, Amounts]:
        """Strategy Cards played per roll, and earned per roll, in the order of `deck.kinds`."""
        chain, zero = self.transitions, 0 * self.before.denominator
        played, earned = dict.fromkeys(self.model.deck.chances, zero), zero
        for branch in chain.branches:
            for state, numerator in zip(self.states, self.before.numerators, strict=True):
                if not numerator:
                    continue
                share, hand = numerator * branch.share, branch.held(state)
                for (card, salaries), ends in self.stepper.moves(state.token, hand).items():
                    drawn = cards_drawn(self.model.rules, len(hand) - bool(card), salaries)
                    weight = share * sum(ends.values()) if card or drawn else zero
                    earned = earned + weight * drawn
                    if card:
                        played[card] = played[card] + weight
        denominator = self.before.denominator * chain.total_share * self.stepper.moves_scale
        kinds = Amounts.of(list(self.model.deck.chances.values()))
        return (
            Amounts(list(played.values()), denominator),
            Amounts(
                [earned * share for share in kinds.numerators], denominator * kinds.denominator
            ),
        )
