"""What a simulation found, how sure it is, and what it assumed."""

import copy
import numbers
from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from monolab._checks import shown
from monolab._display import Markup, counted, percent
from monolab.board import Board, Target
from monolab.board.loops import DRAWS_BEFORE_SHUFFLE, has_loop
from monolab.errors import BadValueError
from monolab.odds.display.by_space import SpaceTable
from monolab.odds.landing import CardRates, LandingOdds
from monolab.odds.model.amounts import Amounts
from monolab.odds.model.options import Model
from monolab.odds.model.solving import solve
from monolab.odds.simulation.intervals import interval
from monolab.odds.simulation.tally import Tally
from monolab.odds.simulation.warm_up import ROLL_CHANCE, WarmUp
from monolab.strategy import strategy_name

if TYPE_CHECKING:
    from monolab.drawing.primitives.picture import Picture


class Run(NamedTuple):
    """How a simulation was played."""

    model: Model
    real_decks: bool
    rolls: int
    seed: int
    games: int
    warm_up: WarmUp

    @property
    def assumptions(self) -> tuple[str, ...]:
        model = self.model
        if not self.real_decks:
            return (*self._sampling(), *model.assumptions)
        return (
            *self._sampling(),
            model.counting(),
            *model.jail_policy(),
            *self._real_decks(),
            *self._real_hand(),
            *model.opposition(),
            *model.money_rules(),
        )

    def _sampling(self) -> Iterator[str]:
        (rounds, doubt), length = self.warm_up, self.model.first_rolls
        yield (
            f"A simulation, so these are estimates: {counted(self.rolls, 'roll')} counted in "
            f"{counted(self.games, 'game')}, with seed {self.seed}."
        )
        if length and self.rolls % length:
            yield f"The last game counts {self.rolls % length:,} of its rolls, picked at random."
        if rounds:
            uncounted = (
                f"{rounds:,}" if self.real_decks else f"about {round(rounds * ROLL_CHANCE):,}"
            )
            yield f"Each game first made {uncounted} uncounted rolls, to get away from its start."
        if rounds and self.real_decks and self.model.strategy and self.model.rules.hand_limit:
            yield "A hand that clogs more slowly than that has not reached its long run."
        if doubt:
            yield (
                "These games do not settle to one long run in that time, so every interval is "
                f"widened by {percent(doubt, 3)} at each end."
            )

    def _real_decks(self) -> Iterator[str]:
        decks = self.model.rules.board.decks.values()
        if decks:
            yield "Real decks: each game shuffles them once, and a drawn card goes underneath."
        if has_loop(self.model.rules.board):
            yield f"After {DRAWS_BEFORE_SHUFFLE} draws in one roll, cards are taken at random."
        if any(card.effect == "get_out_of_jail_free" for deck in decks for card in deck):
            yield (
                "A jail card stays out of its deck until it is used in place of the next fine."
                if self.model.jail == "pay"
                else "A jail card is kept and never used, so it stays out of its deck."
            )

    def _real_hand(self) -> Iterator[str]:
        rules, strategy = self.model.rules, self.model.strategy
        if not rules.strategy_deck:
            return
        limit = f"at most {rules.hand_limit}" if rules.hand_limit else "any number"
        yield (
            f"The {rules.deck.size} Strategy Cards are shuffled once: {rules.deck.contents}. "
            f"The player gets {rules.deck.earning}, and may hold {limit}."
        )
        if strategy is None:
            yield "None is played."
        else:
            yield f"They are played by {strategy_name(strategy)} and go back underneath."


class Counts(Mapping[str, int]):
    """How many landings each space had: `counts["Go"]`, `counts[24]`, `counts["orange"]`."""

    def __init__(self, board: Board, counts: Sequence[int]) -> None:
        self._board, self._counts = board, counts

    def __getitem__(self, target: Target) -> int:
        return sum(self._counts[place] for place in self._board.find(target))

    def __iter__(self) -> Iterator[str]:
        return iter(self._board.labels)

    def __len__(self) -> int:
        return len(self._counts)

    def __repr__(self) -> str:
        return repr(dict(self))


class Simulation(SpaceTable):
    """What `simulate` returns: `result["orange"]` is an estimate, and `interval` says how good.

    It also has `counts`, `rolls`, `turns`, `games` and `seed`, and `cards_played` and
    `cards_earned` per roll.
    """

    _column = "estimate"

    def __init__(self, run: Run, tally: Tally) -> None:
        self._run, self._batches = run, tally.landings(run.model.per)
        self._theory: LandingOdds | None = None
        self.rules, self.rolls, self.games, self.seed = (
            run.model.rules,
            run.rolls,
            run.games,
            run.seed,
        )
        self.turns = int(tally.landings("turn").sum())
        if run.model.per == "turn":
            self._require_a_turn()
        counts = self._batches.sum(axis=0).tolist()
        self.counts = Counts(self.rules.board, counts)
        self.cards_played = CardRates(self.rules.deck, Amounts(tally.played(), float(run.rolls)))
        self.cards_earned = CardRates(self.rules.deck, Amounts(tally.earned(), float(run.rolls)))
        decks = " with real decks" if run.real_decks else ""
        title = f"Where {run.model.per}s end: {counted(run.rolls, 'simulated roll')}{decks}"
        shares = Amounts(counts, float(sum(counts)))
        super().__init__(self.rules.board, shares, title, run.assumptions)

    def _require_a_turn(self) -> None:
        if not self.turns:
            raise BadValueError("No turn ended within so few rolls. Ask for more rolls.")

    @property
    def rolls_per_turn(self) -> float:
        self._require_a_turn()
        return self.rolls / self.turns

    def interval(self, target: Target, confidence: float = 0.95) -> tuple[float, float]:
        """A range for the true share. In 95 simulations out of 100, it holds that share."""
        if not isinstance(confidence, numbers.Real) or not 0.01 <= float(confidence) < 1:
            raise BadValueError(
                f"confidence must be from 0.01 to below 1, such as 0.95, not {shown(confidence)}."
            )
        low, high = interval(self._batches, self._find(target), float(confidence))
        doubt = self._run.warm_up.doubt
        return max(0.0, low - doubt), min(1.0, high + doubt)

    def _intervals(self) -> list[tuple[float, float]]:
        return [self.interval(place) for place in range(len(self))]

    def beside(self, odds: LandingOdds | None = None) -> "Simulation":
        """This simulation with a model's odds beside it, in its table, its plot and its exports.

        Left out, the odds are those of `landing_odds` with the same options.
        """
        if odds is None:
            odds = LandingOdds(solve(self._run.model, exact=False))
        if not isinstance(odds, LandingOdds):
            raise BadValueError(f"beside needs the result of ml.landing_odds, not {shown(odds)}.")
        if odds.board != self.board or odds.model.per != self._run.model.per:
            raise BadValueError(
                f'beside needs odds for the same board, with per="{self._run.model.per}".'
            )
        odds.amounts.require_numbers()
        both = copy.copy(self)
        both._theory = odds
        return both

    def plot(self) -> "Picture":
        """A bar chart in the order of the board, with a line for each 95% interval."""
        from monolab.drawing.charts.plots import bar_chart
        from monolab.drawing.primitives.palette import SKY

        name = "Simulated, with 95% intervals"
        return bar_chart(
            self.board.labels,
            {name: self.floats},
            title=f"{self._title}, seed {self.seed}",
            x_label="Space",
            percent=True,
            intervals={name: self._intervals()},
            marks=None if self._theory is None else {"Model": self._theory.floats},
            colours=[SKY],
            size=(9, 4.9) if len(self) > 15 else None,
        )

    def _columns(self) -> dict[str, Sequence[Any]]:
        lows, highs = zip(*self._intervals(), strict=True)
        columns = {**super()._columns(), "low_95": lows, "high_95": highs}
        columns["count"] = self.amounts.numerators
        return columns if self._theory is None else columns | {"model": self._theory.floats}

    def _rows(self) -> tuple[list[str], list[list[Any]], list[int]]:
        head, rows, left = super()._rows()
        head[-1:] = ["Estimate", "95% interval", "Count"]
        for row, place in zip(rows, self._ranking(), strict=True):
            low, high = self.interval(place)
            row += [f"{percent(low, 3)} to {percent(high, 3)}", f"{self.counts[place]:,}"]
            if self._theory is not None:
                chance = self._theory.floats[place]
                row += [percent(chance, 3), "yes" if self.covers(place, chance) else "no"]
        return head if self._theory is None else [*head, "Model", "Inside?"], rows, left

    def _bars(self) -> list[Markup]:
        return super()._bars() if self._theory is None else []  # The wider table has no room.

    def covers(self, target: Target, chance: float) -> bool:
        """Whether the target's 95% interval holds this chance."""
        low, high = self.interval(target)
        return low <= round(chance, 12) <= high

    def _notes(self) -> tuple[str, ...]:
        notes = self.assumptions
        if self._run.model.strategy is not None:
            played, earned = self.cards_played.total, self.cards_earned.total
            notes += (f"Cards per roll: {played:.3f} played, {earned:.3f} earned.",)
        if self._theory is None:
            return notes
        inside = sum(self.covers(*pair) for pair in enumerate(self._theory.floats))
        differences = [line for line in self._theory.assumptions if line not in notes]
        return (
            f"The model is inside {inside} of the {len(self)} intervals. If it describes these "
            "games, expect about 19 in 20.",
            *notes,
            *(["The model assumes otherwise:", *differences] if differences else []),
        )
