"""What a board is: a ring of spaces, decks of cards, and the names that pick spaces out."""

import numbers
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any

from monolab._checks import fold, shown, suggestion
from monolab._display import money
from monolab._frozen import FrozenDict
from monolab.deck import StrategyDeck
from monolab.dice import Dice
from monolab.errors import UnknownNameError

HOTEL = 5
"""A hotel ranks as five houses."""

Target = int | str | Iterable["Target"]
"""A space's number or name, a group's name, or any collection of those."""


@dataclass(frozen=True)
class Space:
    """One space.

    `kind` is go, street, railroad, utility, tax, card, jail, go_to_jail or free. A street's
    `rent` runs from bare to hotel. A railroad's runs by how many its owner has, and so does a
    utility's, as a multiple of the roll.
    """

    index: int
    name: str
    kind: str
    group: str | None = None
    price: int = 0
    rent: tuple[int, ...] = ()
    house_cost: int = 0
    amount: int = 0
    deck: str | None = None

    @property
    def is_deed(self) -> bool:
        return self.group is not None

    @property
    def mortgage(self) -> int:
        return self.price // 2


@dataclass(frozen=True)
class Card:
    """A card of the Chance kind. docs/files.md lists the effects and the fields each reads."""

    effect: str
    target: int = 0
    steps: int = 0
    group: str | None = None
    amount: int = 0
    per_house: int = 0
    per_hotel: int = 0
    rent_multiplier: int = 1
    throw_multiplier: int = 0
    deck: str | None = None
    text: str = ""


@dataclass(frozen=True, repr=False)
class Board:
    """A board, from `load_board` or as `Rules(board="uk").board`. It cannot change.

    Spaces are numbered from Go, which is 0. On a board with a jail, "In Jail" is one more
    place, numbered after the last space.
    """

    name: str
    spaces: tuple[Space, ...]
    decks: Mapping[str, tuple[Card, ...]]
    colours: Mapping[str, str]
    currency: str
    dice: Dice
    start_cash: int
    salary: int
    jail_fine: int
    houses: int
    hotels: int
    in_jail_name: str
    strategy_deck: StrategyDeck | None = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "decks", FrozenDict(self.decks))
        object.__setattr__(self, "colours", FrozenDict(self.colours))

    def __repr__(self) -> str:
        return f"<Board {self.name!r}, {self.size} spaces>"

    def __hash__(self) -> int:
        return hash((self.name, self.size))

    def __getstate__(self) -> dict[str, Any]:
        return {field.name: getattr(self, field.name) for field in fields(self)}

    @cached_property
    def size(self) -> int:
        return len(self.spaces)

    @cached_property
    def jail(self) -> int | None:
        """The number of the Just Visiting space, if there is one."""
        return next((space.index for space in self.spaces if space.kind == "jail"), None)

    @cached_property
    def in_jail(self) -> int | None:
        """The number of In Jail, if there is a jail."""
        return None if self.jail is None else self.size

    @cached_property
    def names(self) -> tuple[str, ...]:
        """The name of every place by its number, In Jail included."""
        jailed = () if self.jail is None else (self.in_jail_name,)
        return (*(space.name for space in self.spaces), *jailed)

    @cached_property
    def labels(self) -> tuple[str, ...]:
        """Like `names`, but all different: a shared name gains its number, as in "Chance (7)"."""
        return tuple(
            f"{name} ({index})" if len(self._by_name[fold(name)]) > 1 else name
            for index, name in enumerate(self.names)
        )

    @cached_property
    def groups(self) -> Mapping[str, tuple[int, ...]]:
        """The spaces of each colour group, and of "railroad" and "utility"."""
        return _gather((space.group, space.index) for space in self.spaces if space.group)

    @cached_property
    def _by_name(self) -> dict[str, tuple[int, ...]]:
        return _gather((fold(name), index) for index, name in enumerate(self.names))

    @cached_property
    def _lookup(self) -> dict[str, tuple[int, ...]]:
        """Every spelling that `find` takes. A space's own name outranks a group's."""
        known: dict[str, tuple[int, ...]] = {}
        if self.jail is not None:
            known = {"in jail": (self.size,), "just visiting": (self.jail,)}
        for group, members in self.groups.items():
            for spelling in (group, f"{group} group", *_GROUP_SPELLINGS.get(group, ())):
                known[fold(spelling)] = members
        known |= {fold(label): (index,) for index, label in enumerate(self.labels)}
        return FrozenDict(known | self._by_name)

    def find(self, target: Target) -> tuple[int, ...]:
        """The numbers of the places that `target` means, in order.

        >>> from monolab.board import edition
        >>> edition("us").find("chance"), edition("us").find(["Orange", 40])
        ((7, 22, 36), (16, 18, 19, 40))
        """
        if isinstance(target, str):
            return self._find_name(target)
        if isinstance(target, numbers.Integral) and not isinstance(target, bool):
            if not 0 <= int(target) < len(self.names):
                raise UnknownNameError(
                    f"There is no space {shown(target)}: on this board the numbers run from 0 to "
                    f"{len(self.names) - 1}."
                )
            return (int(target),)
        if isinstance(target, Iterable) and not isinstance(target, bytes):
            return tuple(sorted({index for part in target for index in self.find(part)}))
        raise UnknownNameError(
            f"Name a space by its number, its name or its group, not by {shown(target)}."
        )

    def _find_name(self, name: str) -> tuple[int, ...]:
        key = fold(name)
        if key in self._lookup:
            return self._lookup[key]
        if key == "jail" and self.jail is not None:
            raise UnknownNameError(
                f"{name!r} could mean 'Just Visiting' (space {self.jail}) or 'In Jail' "
                f"({self.in_jail}). Use one of those names."
            )
        hint = suggestion(name, [*self.names, *self.groups])
        raise UnknownNameError(
            f"No space or group is called {shown(name)} on the board {self.name!r}."
            + (hint or f" Try a name such as {self.names[1]!r}, or a space's number.")
        )

    def money(self, amount: int) -> str:
        """An amount in this board's currency. A symbol goes before it, a word after it."""
        return money(amount, self.currency)


_GROUP_SPELLINGS = {
    "railroad": ("railroads", "station", "stations"),
    "utility": ("utilities",),
}


def _gather(pairs: Iterable[tuple[str, int]]) -> dict[str, tuple[int, ...]]:
    gathered: dict[str, tuple[int, ...]] = {}
    for key, index in pairs:
        gathered[key] = (*gathered.get(key, ()), index)
    return FrozenDict(gathered)
