"""How the odds change as a game goes on, and the hand grows."""

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any

from monolab._checks import whole
from monolab._display import percent
from monolab.board import Target
from monolab.odds.display.by_space import SpaceTable, target_name
from monolab.odds.display.report import Part, Report, Tabled
from monolab.odds.model.amounts import Amounts
from monolab.odds.model.roll_by_roll import RollByRoll
from monolab.strategy import Steering

if TYPE_CHECKING:
    from monolab.drawing.primitives.picture import Picture

_SHOWN = 3
_ROWS = 40


class OddsByRoll(Tabled, Mapping[str, tuple[float, ...]]):
    """The odds of each roll of a game, as floats: `by_roll["orange"][0]` is for the first roll.

    Their mean is the odds over the first rolls. `hand_sizes` has the mean number of Strategy Cards
    held before each roll.
    """

    def __init__(self, solution: RollByRoll) -> None:
        self._model, self._landed = solution.model, solution.landed
        self.board = solution.model.rules.board
        self.rolls = range(1, len(self._landed) + 1)
        self.hand_sizes = tuple(map(float, solution.hand_sizes))
        self.error_bound = solution.error_bound
        self.assumptions = solution.model.assumptions

    def __getitem__(self, target: Target) -> tuple[float, ...]:
        places = self.board.find(target)
        return tuple(sum(odds[place] for place in places) for odds in self._landed)

    def __iter__(self) -> Iterator[str]:
        return iter(self.board.labels)

    def __len__(self) -> int:
        return len(self.board.labels)

    def on_roll(self, roll: int) -> SpaceTable:
        """The chance that this one roll ends on each space. The first is roll 1."""
        roll = whole("roll", roll, 1, len(self.rolls))
        about = f"{self.board.name}: roll {roll} of one token that starts on {self.board.names[0]}."
        odds = Amounts(self._landed[roll - 1], 1.0, self.error_bound)
        return SpaceTable(
            self.board, odds, f"Where roll {roll} ends", (about, *self.assumptions[1:])
        )

    def _named(self, targets: tuple[Target, ...]) -> dict[str, tuple[float, ...]]:
        """The odds of some targets: left out, the strategy's own, or else the busiest spaces."""
        if not targets and isinstance(self._model.strategy, Steering):
            targets = self._model.strategy.targets[:_SHOWN]
        if not targets:
            targets = tuple(sorted(self, key=lambda label: -sum(self[label]))[:_SHOWN])
        return {target_name(self.board, target): self[target] for target in targets}

    def table(self, *targets: Target) -> Report:
        """A row for each roll, with the odds of these targets. A long game shows some rolls."""
        columns = {
            name[0].upper() + name[1:]: [percent(chance, 3) for chance in odds]
            for name, odds in self._named(targets).items()
        }
        if self._model.holds_hand:
            columns["Cards in hand"] = [f"{size:.2f}" for size in self.hand_sizes]
        step = -(-len(self.rolls) // _ROWS)
        shown = sorted({1, *self.rolls[step - 1 :: step], len(self.rolls)})
        rows = [[roll, *(cells[roll - 1] for cells in columns.values())] for roll in shown]
        part = Part("The chance that each roll ends there", ["Roll", *columns], rows, ())
        return Report([part], [Amounts([], 1.0, self.error_bound).accuracy, *self.assumptions])

    def _sheet(self) -> Report:
        return self.table()

    def _records(self) -> list[dict[str, Any]]:
        return [
            {"roll": roll, "index": place, "name": name, "odds": odds[place], "hand_size": size}
            for roll, odds, size in zip(self.rolls, self._landed, self.hand_sizes, strict=True)
            for place, name in enumerate(self.board.names)
        ]

    def plot(self, *targets: Target) -> "Picture":
        """A line for each target, from the first roll to the last."""
        from monolab.drawing.charts.plots import line_chart

        return line_chart(
            self.rolls,
            self._named(targets),
            title="The odds as the game goes on",
            x_label="Roll",
            y_label="Chance that the roll ends there",
            percent=True,
        )

    def plot_hand(self) -> "Picture":
        """The mean number of Strategy Cards held before each roll."""
        from monolab.drawing.charts.plots import line_chart

        return line_chart(
            self.rolls,
            {"Cards in hand": self.hand_sizes},
            title="The hand as the game goes on",
            x_label="Roll",
            y_label="Mean number of cards in hand",
            y_range=(0, None),
        )
