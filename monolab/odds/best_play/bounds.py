"""What `envelope` returns: the lowest and the highest odds that a strategy can give each space."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from monolab._display import percent
from monolab.board import Target
from monolab.markov.decisions import best_policy
from monolab.odds.best_play.decision_process import DecisionProcess
from monolab.odds.best_play.endless import EndlessStrategy
from monolab.odds.best_play.rewards import checked_goal
from monolab.odds.display.report import Part, Report, Tabled
from monolab.odds.model.amounts import Value

if TYPE_CHECKING:
    from monolab.drawing.primitives.picture import Picture


class Bounds(NamedTuple):
    """The odds under the strategy that shuns a target best, and the one that seeks it best."""

    lowest: Value
    highest: Value

    def __repr__(self) -> str:
        return f"From {percent(self.lowest, 3)} to {percent(self.highest, 3)} (rounded)"


class Envelope(Tabled, Mapping[str, Bounds]):
    """Bounds on the odds of any space, group or list of them: `bounds["orange"].highest`.

    A lookup gives the exact odds of the two strategies found. The table and the plot use floats.
    """

    def __init__(self, process: DecisionProcess) -> None:
        choices = process.choices
        self._process, self.rules = process, choices.model.rules
        self.board = self.rules.board
        self._found: dict[tuple[int, ...], Bounds] = {}
        model = replace(choices.model, strategy=lambda _: None)
        cards = "unlimited cards" if model.supply == 1 else f"supply {model.supply}"
        cards = f"hand limit {self.rules.hand_limit}" if self.rules.hand_limit else cards
        self._title = f"The lowest and highest odds that any strategy can give: {cards}"
        self.assumptions = (
            "Each bound needs a strategy of its own. They are found in floats, and no strategy "
            "gets past a bound by more than about 10⁻⁹.",
            model.counting(),
            *model.jail_policy(),
            *model.card_play()[1:],
            *model.opposition(),
            *model.draws(),
        )

    def __getitem__(self, target: Target) -> Bounds:
        places = self.board.find(target)
        if places not in self._found:
            goals = [checked_goal(self.rules, {places: sign}, None, False) for sign in (-1, 1)]
            odds = [EndlessStrategy(self._process, goal).odds()[places] for goal in goals]
            self._found[places] = Bounds(*odds)
        return self._found[places]

    def __iter__(self) -> Iterator[str]:
        return iter(self.board.labels)

    def __len__(self) -> int:
        return len(self.board.labels)

    @cached_property
    def floats(self) -> tuple[tuple[float, float], ...]:
        """Every pair of bounds as floats, by the number of its space."""
        process = self._process

        def most(place: int, sign: int) -> float:
            by_place = tuple(float(sign if n == place else 0) for n in range(len(self)))
            rewards = process.for_options(process.choices.rewards(by_place))
            return abs(float(process.start @ best_policy(process.problem, rewards).gains))

        return tuple((most(place, -1), most(place, 1)) for place in range(len(self)))

    @cached_property
    def _without_cards(self) -> list[float]:
        return self._process.choices.without_cards.landings().floats()

    def _records(self) -> list[dict[str, Any]]:
        lines = zip(self.board.names, self.floats, self._without_cards, strict=True)
        return [
            {"index": n, "name": name, "lowest": low, "without_cards": plain, "highest": high}
            for n, (name, (low, high), plain) in enumerate(lines)
        ]

    def _sheet(self) -> Report:
        rows = [
            [label, *(percent(odds, 3) for odds in (low, plain, high))]
            for label, (low, high), plain in zip(
                self, self.floats, self._without_cards, strict=True
            )
        ]
        head = ["Space", "Lowest", "No card played", "Highest"]
        return Report([Part(self._title, head, rows)], self.assumptions)

    def plot(self) -> "Picture":
        """Each space's range, drawn over its odds when no card is played."""
        from monolab.drawing.charts.plots import bar_chart
        from monolab.drawing.primitives.palette import SKY

        lowest, highest = zip(*self.floats, strict=True)
        return bar_chart(
            self.board.labels,
            {"No card played": self._without_cards},
            title=self._title,
            x_label="Space",
            percent=True,
            intervals={"No card played": self.floats},
            marks={"Highest": highest, "Lowest": lowest},
            colours=[SKY],
            size=(9, 5) if len(self) > 15 else None,
        )
