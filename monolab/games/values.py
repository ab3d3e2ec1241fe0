"""Seats, actions and events: values that compare equal and print as words."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, fields
from functools import cache
from itertools import repeat
from typing import Any, ClassVar, Self, get_args, get_origin, get_type_hints

from monolab._checks import shown, whole
from monolab.errors import BadValueError

_LARGEST = 10**18


class Seat(int):
    """A player's number, counted from 0 in turn order, that prints as the player's name.

    >>> ben = Seat(1, "Ben")
    >>> ben, f"{ben} wins", [1500, 900][ben]
    (<seat 1: Ben>, 'Ben wins', 900)
    """

    name: str

    def __new__(cls, number: int, name: str = "") -> Self:
        seat = super().__new__(cls, number)
        seat.name = name
        return seat

    def __str__(self) -> str:
        return self.name

    def __repr__(self) -> str:
        return f"<seat {int(self)}: {self.name}>"


@dataclass(frozen=True)
class Action:
    """One choice of a player. Each kind is a frozen dataclass under this one.

    Its fields are annotated `int`, `int | None` or `tuple[int, ...]`, and are checked when it is
    made. A name may stand for a number: the game looks it up. Saves hold the kind and then the
    fields in order, so both are kept for ever.

    >>> @dataclass(frozen=True)
    ... class RaiseBy(Action):
    ...     amount: int
    ...     template = "Raise by {amount}."
    >>> RaiseBy(10.0), RaiseBy.kind, str(RaiseBy(10))
    (RaiseBy(amount=10), 'raise_by', 'Raise by 10.')
    """

    kind: ClassVar[str]
    template: ClassVar[str]
    people_only: ClassVar[bool] = False
    """True of an action that a bot could cheat with, such as entering dice."""
    is_talk: ClassVar[bool] = False
    """True of what its `player` may say or pay out of turn. It leaves the question open."""
    has_names: ClassVar[bool] = False
    """True until the game has looked up every name that stands for a number."""
    _sentence: ClassVar[str] = ""

    def __init_subclass__(cls) -> None:
        cls.kind = re.sub("(?<=.)(?=[A-Z])", "_", cls.__name__).lower()

    def __post_init__(self) -> None:
        values = vars(self)
        kind: type = type(self)
        for name, shape, default in _field_kinds(kind):
            value = values[name]
            if value is default:
                continue
            if shape == "many":
                if type(value) is not tuple and (
                    isinstance(value, str) or not isinstance(value, Iterable)
                ):
                    value = [value]
                values[name] = tuple(map(self._checked, repeat(name), value))
            elif value is not None or shape == "one":
                values[name] = self._checked(name, value)

    def _checked(self, name: str, value: object) -> int | str:
        if type(value) is int and -_LARGEST <= value <= _LARGEST:
            return value
        if isinstance(value, str):
            vars(self)["has_names"] = True
            return value
        return whole(f"{name} in {type(self).__name__}", value, -_LARGEST, _LARGEST)

    @property
    def details(self) -> dict[str, Any]:
        """The fields by name."""
        return {field.name: getattr(self, field.name) for field in fields(self)}

    def __str__(self) -> str:
        return self._sentence or self.template.format_map(self.details)

    def worded(self, sentence: str) -> Self:
        """An equal action that prints as this sentence."""
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), _sentence=sentence)
        return twin


@cache
def _field_kinds(kind: type) -> tuple[tuple[str, str, object], ...]:
    """Each field's name, whether it holds "one" number, "maybe" one or "many", and its default."""

    def shape(hint: object) -> str:
        if get_origin(hint) is tuple:
            return "many"
        return "maybe" if get_args(hint) else "one"

    hints = get_type_hints(kind)
    return tuple((field.name, shape(hints[field.name]), field.default) for field in fields(kind))


def action_to_data(action: Action) -> object:
    """An action as a save holds it: "roll", or ["bid", 120]. Trailing defaults are left out."""
    values = list(action.details.values())
    while values and values[-1] == fields(action)[len(values) - 1].default:
        values.pop()
    return [action.kind, *values] if values else action.kind


def action_from_data(kinds: Mapping[str, type[Action]], data: object) -> Action:
    """The reverse of `action_to_data`."""
    word, *values = data if isinstance(data, list) and data else [data]
    kind = kinds.get("_".join(word.lower().split())) if isinstance(word, str) else None
    if kind is None:
        raise BadValueError(f"{shown(data)} is not an action of this game.")
    try:
        return kind(*values)
    except TypeError:
        wanted = ", ".join(field.name for field in fields(kind))
        raise BadValueError(f"The action is written {kind.__name__}({wanted}).") from None


class Event:
    """Something that happened, as everyone at the table saw it.

    It has a `kind`, and `details` that are also its attributes. It prints as a sentence, which
    is worded only then.
    """

    __slots__ = ("_sentence", "details", "kind")

    def __init__(
        self, kind: str, details: Mapping[str, Any], sentence: str | Callable[[], str]
    ) -> None:
        self.kind, self.details, self._sentence = kind, details, sentence

    def __getattr__(self, name: str) -> Any:
        if name in self.__slots__ or name not in self.details:
            raise AttributeError(f"This event has no {name!r}.")
        return self.details[name]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Event) and (self.kind, self.details) == (other.kind, other.details)

    def __hash__(self) -> int:
        return hash((self.kind, *self.details.values()))

    def __str__(self) -> str:
        return self._sentence if isinstance(self._sentence, str) else self._sentence()

    def __reduce__(self) -> tuple[Any, ...]:
        return Event, (self.kind, self.details, str(self))

    def __repr__(self) -> str:
        return f"<{self.kind}: {self}>"
