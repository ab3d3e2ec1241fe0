"""A feature is some tables, messages and scripts. Each message names the roles that may send it."""

import inspect
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from enum import Flag, auto
from typing import Any, TypeVar, get_type_hints

import msgspec

F = TypeVar("F", bound=Callable[..., Any])


class Role(Flag):
    """Who is at a tab. It has one role at a time."""

    GUEST = auto()
    STUDENT = auto()
    HOST = auto()
    """The teacher, with no class open."""
    TEACHER = auto()
    """The teacher, with a class open."""


ANYONE = ~Role(0)


@dataclass(frozen=True)
class Handler:
    """`fields` reads and checks the arguments of `function`, all but the first."""

    roles: Role
    function: Callable[..., Awaitable[Any]]
    fields: msgspec.json.Decoder[Any]


@dataclass(eq=False)
class Feature:
    """The scripts are paths in static/."""

    schema: str = ""
    student_scripts: tuple[str, ...] = ()
    teacher_scripts: tuple[str, ...] = ()
    handlers: dict[str, Handler] = field(default_factory=dict, init=False)
    listeners: list[tuple[Any, Callable[[Any], Any]]] = field(default_factory=list, init=False)
    bans: list[Callable[[Any, Any], bool]] = field(default_factory=list, init=False)

    def handles(self, roles: Role) -> Callable[[F], F]:
        """Make `async def name(caller, field: type, ...)` answer the message of that name."""

        def register(function: F) -> F:
            types = get_type_hints(function, include_extras=True)
            _, *parameters = inspect.signature(function).parameters.values()
            fields: list[Any] = [
                (
                    each.name,
                    types[each.name],
                    *([] if each.default is each.empty else [each.default]),
                )
                for each in parameters
            ]
            struct = msgspec.defstruct("Fields", fields, kw_only=True, forbid_unknown_fields=True)
            self.handlers[function.__name__] = Handler(
                roles, function, msgspec.json.Decoder(struct)
            )
            return function

        return register

    def listens(self, function: F) -> F:
        """Call `function(event: Type)` at each event of that type, or union of types."""
        (name,) = inspect.signature(function).parameters
        self.listeners.append((get_type_hints(function)[name], function))
        return function

    def forbids(self, function: F) -> F:
        """Take no entry from a student's browser for which `function(student, entry)` is true."""
        self.bans.append(function)
        return function
