"""`landing_odds`: how often a token ends a roll on each space."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import TYPE_CHECKING

from monolab._display import listed, signed
from monolab.deck import StrategyDeck
from monolab.errors import BadValueError, UnknownNameError
from monolab.odds.display import series
from monolab.odds.display.by_roll import OddsByRoll
from monolab.odds.display.by_space import SpaceTable
from monolab.odds.model.amounts import Amounts, Value
from monolab.odds.model.limits import check_by_roll
from monolab.odds.model.options import Chance, Jail, Model, Per, Supply, checked_model, with_supply
from monolab.odds.model.roll_by_roll import RollByRoll
from monolab.odds.model.solving import Solved, solve, solving
from monolab.odds.steps import Steps, finished
from monolab.rules import Rules
from monolab.strategy import Strategy

if TYPE_CHECKING:
    from monolab.markov import Chain


def landing_odds(
    rules: Rules | None = None,
    *,
    jail: Jail = "pay",
    per: Per = "roll",
    strategy: Strategy | None = None,
    supply: Supply = None,
    countered: Chance = 0,
    opponent: Strategy | None = None,
    first_rolls: int | None = None,
    exact: bool | None = None,
) -> "LandingOdds":
    """The share of rolls that end on each space, from the Markov chain of one token.

    - `jail`: "pay" to leave at once, or "stay" to try for doubles.
    - `per`: "roll", or "turn" for the share of turns that end on each space.
    - `strategy`: how Strategy Cards are played: `aim_for(...)`, `avoid(...)` or your own function.
    - `supply`: left out, or "earned", the deck's own rules. Levy's deals one card at the start, and
      one with each salary, up to any hand limit. Or the chance of holding every kind of card on a
      roll, and otherwise none: 1 is unlimited cards. A sympy Symbol gives formulas.
    - `countered`: the chance that an opponent restores a played card.
    - `opponent`: the strategy of an opponent who may add a card to the roll or, if the rules
      have the "restore" extension, undo the one played.
    - `first_rolls`: average over the first rolls of a game, not over the long run. Earned cards
      with no hand limit have no long run, so for them it is 40 unless given.
    - `exact`: left out, fractions unless the chain is too large, and then floats.

    >>> odds = landing_odds()
    >>> odds.ranked()[:3]
    ['In Jail', 'Illinois Avenue', 'Go']
    >>> round(odds["orange"], 4)
    0.0881
    >>> landing_odds(first_rolls=1)["In Jail"]
    7/576
    >>> from monolab import aim_for
    >>> real = landing_odds(strategy=aim_for("orange"), first_rolls=20)
    >>> round(real["orange"], 6), real.error_bound < 1e-6
    (0.160171, True)
    """
    model = checked_model(
        rules,
        jail=jail,
        per=per,
        strategy=strategy,
        supply=supply,
        countered=countered,
        opponent=opponent,
        first_rolls=first_rolls,
    )
    return LandingOdds(solve(model, exact))


def odds_in_steps(model: Model, exact: bool | None = None) -> Steps["LandingOdds"]:
    """The odds of a `checked_model`, as a job."""
    return LandingOdds((yield from solving(model, exact)))


class CardRates(Mapping[int, Value]):
    """Strategy Cards per roll, by kind: `rates[-2]`, or `rates.total` for them all."""

    def __init__(self, deck: StrategyDeck, amounts: Amounts) -> None:
        self._deck, self.amounts = deck, amounts

    def __getitem__(self, card: int) -> Value:
        if why := self._deck.why_not(card):
            raise UnknownNameError(why)
        return self.amounts.value([self._deck.kinds.index(card)])

    def __iter__(self) -> Iterator[int]:
        return iter(self._deck.kinds)

    def __len__(self) -> int:
        return len(self._deck.kinds)

    @property
    def total(self) -> Value:
        return self.amounts.value(range(len(self)))

    def __repr__(self) -> str:
        numerators, denominator = (
            [*self.amounts.numerators, sum(self.amounts.numerators)],
            self.amounts.denominator,
        )
        symbolic = self.amounts.symbol is not None
        texts = [
            series.formula_text(t, denominator) if symbolic else f"{t / denominator:.4f}"
            for t in numerators
        ]
        kinds = [*map(signed, self), "in all"]
        return "Cards per roll, rounded: " + ", ".join(map("{}: {}".format, kinds, texts))


class LandingOdds(SpaceTable):
    """What `landing_odds` returns: `odds["Illinois Avenue"]`, `odds[24]`, `odds["orange"]`."""

    def __init__(self, solution: Solved) -> None:
        self.solution, self.model = solution, solution.model
        self.rules = self.model.rules
        title = f"Where {self.model.per}s end"
        super().__init__(self.rules.board, solution.landings(), title, self.model.assumptions)

    def at(self, supply: Supply) -> "LandingOdds":
        """The same model at another supply."""
        if self.model.supply is None and not self.model.earned:
            raise BadValueError(
                "These odds have no supply to change. They need a strategy, and no hand limit."
            )
        model = with_supply(self.model, supply)
        if model.earned or self.model.earned:
            return LandingOdds(solve(model, exact=None))
        exact = self.is_exact or model.symbol is not None
        return LandingOdds(solve(model, exact, self.solution.stepper))

    @cached_property
    def by_roll(self) -> OddsByRoll:
        """How the odds change as the game goes on: those of each of the first rolls."""
        if isinstance(self.solution, RollByRoll):
            return OddsByRoll(self.solution)
        self.amounts.require_numbers()
        check_by_roll(self.model)
        solution = RollByRoll(self.model, is_exact=False, stepper=self.solution.stepper)
        finished(solution.rolls())
        return OddsByRoll(solution)

    @cached_property
    def rolls_per_turn(self) -> Value:
        return self.solution.rolls_per_turn().value([0])

    @cached_property
    def _card_rates(self) -> tuple[Amounts, Amounts]:
        return self.solution.card_rates()

    @property
    def cards_played(self) -> CardRates:
        return CardRates(self.model.deck, self._card_rates[0])

    @property
    def cards_earned(self) -> CardRates:
        """The cards that salaries bring in, per roll."""
        return CardRates(self.model.deck, self._card_rates[1])

    @cached_property
    def supply_warning(self) -> str | None:
        """A sentence if this supply spends cards faster than the deck hands them out."""
        if not self.model.supply or self.model.symbol is not None:
            return None
        dealt = self.model.deck.dealt / self.model.first_rolls if self.model.first_rolls else 0
        played, earned = (rates.floats() for rates in self._card_rates)
        short = [
            f"{signed(card)} cards ({spent:.3f} a roll against {gained + dealt * chance:.3f})"
            for (card, chance), spent, gained in zip(
                self.model.deck.chances.items(), played, earned, strict=True
            )
            if spent > gained + dealt * chance
        ]
        if not short:
            return None
        return (
            "This supply is more than the deck can pay for: the player plays more than they draw "
            f"of {listed(short)}."
        )

    @cached_property
    def chain(self) -> "Chain":
        """The Markov chain, which steps by rolls. It takes the names of spaces and groups.

        A state has a `position`, `doubles`, `tries` in jail and a `hand`.
        """
        from monolab.odds.landing_chain import landing_chain

        if isinstance(self.solution, RollByRoll):
            raise BadValueError(
                "These odds have no one chain, because the hand has no limit or the play changes "
                "as the rolls run out. For a chain, use supply=1 or ml.Rules(hand_limit=2)."
            )
        return landing_chain(self.model, self.solution.transitions, self.is_exact)

    def _notes(self) -> tuple[str, ...]:
        notes = super()._notes()
        if self.model.strategy is not None and self.model.symbol is None:
            played, earned = (sum(rates.floats()) for rates in self._card_rates)
            notes += (f"Cards per roll: {played:.3f} played, {earned:.3f} earned.",)
        return (*notes, self.supply_warning) if self.supply_warning else notes
