"""Parts of a question that are worked out on first use, so that a lesson opens at once."""

from dataclasses import MISSING
from typing import Any, Generic, TypeVar

_T = TypeVar("_T")


def is_put_off(value: object) -> bool:
    """Whether this is a function that gives the value. A sympy symbol can be called too."""
    return callable(value) and not hasattr(value, "free_symbols")


class Lazy(Generic[_T]):
    """A field of a dataclass that takes a value, or a function of no arguments that gives one."""

    def __init__(self, default: Any = MISSING) -> None:
        self._default = default

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __set__(self, instance: object, value: Any) -> None:
        vars(instance)[self._name] = value

    def __get__(self, instance: object, owner: type) -> _T:
        if instance is None:  # `dataclass` is asking for the default.
            if self._default is MISSING:
                raise AttributeError(self._name)
            return self._default
        fields = vars(instance)
        if is_put_off(fields[self._name]):
            fields[self._name] = fields[self._name]()
        return fields[self._name]
