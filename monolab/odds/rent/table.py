"""What `expected_rent` returns: the rent of each property at each level, and its payback."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal

from monolab._checks import fold, one_of, shown
from monolab.board import HOTEL, Space, Target
from monolab.dice import throws
from monolab.errors import BadValueError
from monolab.odds.display.report import Part, Report, Tabled
from monolab.odds.model.amounts import Amounts, Term, Value, power_of_ten
from monolab.odds.model.options import Model
from monolab.odds.model.solving import Solved, solve
from monolab.odds.rent.charges import (
    BUILDINGS,
    Arrival,
    Holding,
    arrivals,
    deeds_of,
    houses_on,
    rents_due,
)
from monolab.rules import without_cards

if TYPE_CHECKING:
    from monolab.drawing.primitives.picture import Picture

Level = int | str
Holdings = dict[Space, Holding]


class ExpectedRent(Tabled):
    """Rent per opponent roll, by property and level: `rent["Boardwalk", "hotel"]`.

    A group or a list gives the sum. The level is one of these:

    - 0, or left out: no buildings, and the owner holds just the deeds named.
    - "alone", "2 owned", "3 owned" or "group": no buildings, and the owner holds that many.
    - 1 to 4, or "1 house" to "4 houses", and 5 or "hotel": that much on each street.
    """

    def __init__(self, solution: Solved) -> None:
        self._model, self.rules = solution.model, solution.model.rules
        self.board, self.is_exact = self.rules.board, solution.is_exact
        self._odds = solution.landings()
        self._odds.require_numbers()
        if self._model.per != "roll":
            raise BadValueError(
                'Rent falls due on every roll, not once a turn. Leave out per="turn", and multiply '
                "by odds.rolls_per_turn for the rent per turn."
            )
        if not self.board.groups:
            raise BadValueError(f"The board {self.board.name!r} has no properties, so no rent.")
        groups, spaces = self.board.groups.items(), self.board.spaces
        self._groups = dict(sorted(groups, key=lambda pair: spaces[pair[1][0]].kind != "street"))
        self._arrivals = _arrivals(solution)
        self._denominator = solution.plays_total * len(throws(self.rules.dice))
        if self.is_exact:
            self._denominator *= solution.stepper.ends_scale
        self.assumptions = (
            "The owner collects every rent, and nothing is mortgaged. Rents that a card multiplies "
            "count, and so does the roll that a utility's rent depends on.",
            "Payback is the price of the deeds named and their buildings, divided by that rent.",
            *self._model.assumptions,
        )

    @cached_property
    def without_cards(self) -> "ExpectedRent":
        """The same table if nobody plays a Strategy Card."""
        model = self._model
        if model.strategy is None and model.opponent is None:
            return self
        plain = Model(without_cards(self.rules), model.jail, first_rolls=model.first_rolls)
        return ExpectedRent(solve(plain, self.is_exact))

    def _holdings(self, target: Target, level: Level) -> Holdings:
        deeds = deeds_of(self.rules, self.board.find(target))
        named, holdings = Counter(deed.group for deed in deeds), {}
        for deed in deeds:
            bare, words = self._bare_levels(deed), fold(level) if isinstance(level, str) else ""
            if words in bare:
                holdings[deed] = Holding(bare[words], 0)
            else:
                houses = houses_on(deed, level, "".join(f'"{name}", ' for name in bare))
                holdings[deed] = Holding(bare["group"] if houses else named[deed.group], houses)
        return holdings

    def _bare_levels(self, deed: Space) -> dict[str, int]:
        size = len(self.board.groups[str(deed.group)])
        return {"alone": 1, **{f"{n} owned": n for n in range(2, size)}, "group": size}

    def _weights(self, target: Target, level: Level) -> dict[int, Term]:
        """The weight of each rent that the deeds can charge, out of `_denominator`."""
        weights: dict[int, Term] = defaultdict(int)
        for deed, holding in self._holdings(target, level).items():
            for arrival, weight in self._arrivals[deed.index].items():
                for rent, ways in rents_due(self.rules, arrival, holding):
                    weights[rent] += weight * ways
        return weights

    def _moment(self, target: Target, level: Level, power: int = 1) -> Term:
        return sum(
            rent**power * numerator for rent, numerator in self._weights(target, level).items()
        )

    def __getitem__(self, key: Target | tuple[Target, Level]) -> Value:
        if isinstance(key, tuple) and len(key) != 2:
            raise BadValueError(
                f'Write rent["orange", "hotel"], not rent[{shown(key)}]. Several properties go in '
                "a list."
            )
        target, level = key if isinstance(key, tuple) else (key, 0)
        return _quotient(self._moment(target, level), self._denominator)

    def distribution(self, target: Target, level: Level = 0) -> dict[int, Value]:
        """The chance of each rent on one roll, 0 included."""
        weights = self._weights(target, level)
        weights[0] += self._denominator - sum(weights.values())
        return {
            rent: _quotient(numerator, self._denominator)
            for rent, numerator in sorted(weights.items())
            if numerator
        }

    def variance(self, target: Target, level: Level = 0) -> Value:
        """The variance of the rent on one roll. Rolls are linked, so variances do not add."""
        mean, square = (self._moment(target, level, power) for power in (1, 2))
        return _quotient(square * self._denominator - mean**2, self._denominator**2)

    def cost(self, target: Target, level: Level = 0) -> int:
        """The price of the deeds named, and of the buildings on them."""
        holdings = self._holdings(target, level)
        return sum(deed.price + deed.house_cost * held.houses for deed, held in holdings.items())

    def payback(self, target: Target, level: Level = 0) -> Value:
        """The cost over the expected rent, in opponents' rolls. With no rent it is infinite."""
        if rent := self._moment(target, level):
            return _quotient(self.cost(target, level) * self._denominator, rent)
        if not self.is_exact:
            return math.inf
        import sympy

        return sympy.oo

    def _floats(self, target: Target, level: Level) -> dict[str, float]:
        rent, square = (self._moment(target, level, power) / self._denominator for power in (1, 2))
        payback = self.cost(target, level) / rent if rent else math.inf
        return {"rent": rent, "variance": max(square - rent**2, 0.0), "payback": payback}

    def _lines(self, group: str, places: Sequence[int]) -> Iterator[tuple[str, Target, str]]:
        """The name, target and level of each line on these deeds, and on their group if whole."""
        members = self.board.groups[group]
        first = self.board.spaces[members[0]]
        built = BUILDINGS if first.kind == "street" else ()
        if len(places) == len(members) > 1:
            yield from ((f"{group} group", members, level) for level in ("group", *built))
        if len(members) == 1:
            bare = ["group"]
        else:
            bare = ["alone", "group"] if built else list(self._bare_levels(first))
        for place in places:
            yield from ((self.board.labels[place], place, level) for level in (*bare, *built))

    def _records(self) -> list[dict[str, Any]]:
        records = []
        for group, members in self._groups.items():
            for name, target, level in self._lines(group, members):
                record: dict[str, Any] = {"name": name, "group": group, "level": level}
                record |= {"cost": self.cost(target, level), **self._floats(target, level)}
                if self.without_cards is not self:
                    plain = self.without_cards._floats(target, level)
                    record |= {f"{key}_without_cards": value for key, value in plain.items()}
                records.append(record)
        return records

    def _sides(self) -> dict[str, "ExpectedRent"]:
        if self.without_cards is self:
            return {"": self}
        return {"Without cards": self.without_cards, "With cards": self}

    def _cell(self, show: str, target: Target, level: Level) -> str:
        values = [side._floats(target, level)[show] for side in self._sides().values()]
        if show == "rent":
            return " → ".join(f"{value:,.2f}" for value in values)
        return " → ".join("never" if math.isinf(value) else f"{value:,.0f}" for value in values)

    def _title(self, show: str) -> str:
        unit = f" ({self.board.currency})" if self.board.currency and show == "rent" else ""
        pairs = "" if self.without_cards is self else ": without Strategy Cards → with them"
        return _TITLES[show] + unit + pairs

    def _notes(self) -> list[str]:
        kind = "Exact fractions, shown rounded." if self.is_exact else "Floats, not exact."
        if bound := self._odds.error_bound:
            kind += (
                " The rarest hands are left out, which moves no expected rent by more than "
                f"{power_of_ten(bound)} of the highest rent."
            )
        return [kind, *self.assumptions]

    def _sheet(self) -> Report:
        parts = []
        for show in _TITLES:
            rows = []
            for group, members in self._groups.items():
                levels = HOTEL + 1 if self.board.spaces[members[0]].kind == "street" else 1
                cells = [self._cell(show, members, houses) for houses in range(levels)]
                rows.append([group, *cells, *[""] * (HOTEL + 1 - levels)])
            parts.append(Part(self._title(show), ["Whole group", "no houses", *BUILDINGS], rows))
        return Report(
            parts, ["For single properties, use .table() or .table(name).", *self._notes()]
        )

    def table(self, *targets: Target) -> Report:
        """Cost, rent and payback at every level, for these properties or groups, or for all."""
        deeds = deeds_of(self.rules, self.board.find(targets or self._groups.values()))
        rows = [
            [name, level, self.board.money(self.cost(target, level))]
            + [self._cell(show, target, level) for show in _TITLES]
            for group in dict.fromkeys(str(deed.group) for deed in deeds)
            for name, target, level in self._lines(
                group, [deed.index for deed in deeds if deed.group == group]
            )
        ]
        head = ["Property", "Level", "Cost", "Rent", "Rolls to pay back"]
        return Report([Part(self._title("rent"), head, rows, (0, 1))], self._notes())

    def plot(self, level: Level = "hotel", show: Literal["rent", "payback"] = "rent") -> "Picture":
        """A bar for each whole group, of "rent" or "payback". The level applies to the streets."""
        from monolab.drawing.charts.plots import bar_chart
        from monolab.drawing.primitives.palette import BLUE, MUTED, WHITE, mix

        show, sides = one_of("show", show, ("rent", "payback")), self._sides()
        bars, built = {}, "no houses"
        for group, members in self._groups.items():
            first = self.board.spaces[members[0]]
            houses = houses_on(first, level) if first.kind == "street" else 0
            built = f"{BUILDINGS[houses - 1]} on each street" if houses else built
            values = [side._floats(members, houses)[show] for side in sides.values()]
            never = " (never)" if math.inf in values else ""
            bars[group + never] = [0 if math.isinf(value) else value for value in values]
        own_colours = [self.board.colours.get(group, MUTED) for group in self._groups]
        unit = f" ({self.board.currency})" if self.board.currency else ""
        return bar_chart(
            bars,
            dict(zip(sides, zip(*bars.values(), strict=True), strict=True)),
            title=f"{_TITLES[show]}: {built}",
            x_label="Group",
            y_label=f"Rent from the whole group{unit}" if show == "rent" else "Opponents' rolls",
            colours=own_colours if len(sides) == 1 else [mix(MUTED, WHITE, 0.5), BLUE],
            horizontal=True,
        )


_TITLES = {"rent": "Expected rent per opponent roll", "payback": "Opponents' rolls to pay back"}


def _arrivals(solution: Solved) -> dict[int, dict[Arrival, Term]]:
    """For each place, the weight of each way in which a roll can end there."""
    stepper = solution.stepper
    found: dict[int, dict[Arrival, Term]] = defaultdict(Counter)
    for (token, _, roll, card), share in solution.plays(with_hands=False).items():
        for arrival, weight in arrivals(stepper, token, roll, card):
            chance = weight if solution.is_exact else weight / stepper.ends_scale
            found[arrival.place][arrival] += share * chance
    return found


def _quotient(numerator: Term, denominator: Term) -> Value:
    return Amounts([numerator], denominator).value([0])
