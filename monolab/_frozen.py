"""A dict that cannot be changed, for data that every game shares."""

from typing import Any, NoReturn, TypeVar

_Key = TypeVar("_Key")
_Value = TypeVar("_Value")


class FrozenDict(dict[_Key, _Value]):
    """A read-only dict. Unlike a mapping proxy, it can be pickled and written as JSON.

    >>> FrozenDict(a=1).pop("a")
    Traceback (most recent call last):
    TypeError: This is shared, and cannot be changed. Work on a copy, made with dict(...).
    """

    __slots__ = ()

    def _refuse(self, *args: Any, **kwargs: Any) -> NoReturn:
        raise TypeError(
            "This is shared, and cannot be changed. Work on a copy, made with dict(...)."
        )

    __setitem__ = __delitem__ = __ior__ = _refuse
    clear = pop = popitem = setdefault = update = _refuse

    def __reduce__(self) -> tuple[Any, ...]:
        return FrozenDict, (dict(self),)
