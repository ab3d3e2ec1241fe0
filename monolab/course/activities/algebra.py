"""Helpers for working out answers. Only a formula needs sympy, which is slow to import."""

from typing import Any


def letter(name: str, **assumptions: bool) -> Any:
    """A sympy symbol."""
    import sympy

    return sympy.Symbol(name, **assumptions)


def solved(equals_zero: Any, unknown: Any) -> Any:
    """The one value of the unknown that makes a formula zero."""
    import sympy

    (value,) = sympy.solve(equals_zero, unknown)
    return value


def compared(first: Any, second: Any) -> str:
    """The key of the option that says how the first compares with the second.

    >>> compared(1, 2), compared(2, 2), compared(3, 2)
    ('less', 'same', 'more')
    """
    if first == second:
        return "same"
    return "more" if first > second else "less"
