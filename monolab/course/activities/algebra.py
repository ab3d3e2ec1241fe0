"""Helpers for working out answers. Only a formula needs sympy, which is slow to import."""

from typing import Any


def letter(name: str, **assumptions: bool) -> Any:
    """A sympy symbol."""
    import sympy

    return sympy.Symbol(name, **assumptions)


def solved(equals_zero: Any, unknown: Any) -> Any:
    """The one value of the unknown that makes a formula zero, if its top is a straight line in it.

    `sympy.solve` would first spend most of a second on imports, in a browser.

    >>> solved(2 - 3 / letter("x"), letter("x"))
    3/2
    """
    slope, rest = equals_zero.as_numer_denom()[0].as_poly(unknown).all_coeffs()
    return (-rest / slope).cancel()


def compared(first: Any, second: Any) -> str:
    """The key of the option that says how the first compares with the second.

    >>> compared(1, 2), compared(2, 2), compared(3, 2)
    ('less', 'same', 'more')
    """
    if first == second:
        return "same"
    return "more" if first > second else "less"
