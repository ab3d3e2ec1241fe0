"""Recognising sympy's objects without importing sympy, which takes long in a browser."""

import sys
from typing import TYPE_CHECKING, TypeGuard

if TYPE_CHECKING:
    import sympy


def is_sympy(value: object, kind: str = "Basic") -> bool:
    """Whether the value is of the sympy class with this name. If it is, sympy is loaded already."""
    return isinstance(value, getattr(sys.modules.get("sympy"), kind, ()))


def is_symbol(value: object) -> "TypeGuard[sympy.Symbol]":
    return is_sympy(value, "Symbol")
