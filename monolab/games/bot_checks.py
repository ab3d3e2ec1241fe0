"""Telling a student of a part of their bot that would never be used, such as a misspelt one."""

import difflib
import inspect
import warnings
from collections.abc import Iterator, Sequence
from functools import lru_cache
from types import CodeType, FunctionType

from monolab._display import listed
from monolab.errors import StrategyError


def warn_user(message: str) -> None:
    """Warn at the user's own line, so that a notebook shows it whenever that cell is run."""
    frame, level = inspect.currentframe(), 1
    while frame and frame.f_globals.get("__name__", "").startswith("monolab."):
        frame, level = frame.f_back, level + 1
    warnings.warn(message, stacklevel=level)


def check_spelling(bot: object, name: str, decisions: Sequence[str]) -> None:
    """Complain of a method of the user's own that nothing calls, if it looks like a decision.

    One that takes a view and is named nearly as a decision is an error. One that does only one of
    those two things might be meant for use from outside the bot, so it gets a warning.
    """
    classes = type(bot).__mro__
    if classes[0].__module__.startswith("monolab.") and not any(map(callable, vars(bot).values())):
        return
    ours = [kind for kind in classes if kind.__module__.startswith("monolab.")]
    namespaces = [vars(kind) for kind in classes[:-1] if kind not in ours]
    methods = {
        key: function
        for namespace in (*namespaces, vars(bot))
        for key, value in namespace.items()
        if isinstance(function := getattr(value, "__func__", value), FunctionType)
    }
    strangers = [key for key in methods if not any(hasattr(kind, key) for kind in ours)]
    if not strangers:
        return
    called = {used for function in methods.values() for used in _names_used(function.__code__)}
    for key in strangers:
        if key in called or key.startswith("_"):
            continue
        parameters = list(inspect.signature(methods[key]).parameters)
        near = difflib.get_close_matches(key.lower(), decisions, n=1, cutoff=_cutoff(key))
        problem = f"The bot {name} has a method called {key}, which the game never asks."
        if near and near[0] not in methods:
            advice = f"{problem} Did you mean {near[0]}?"
            if parameters[1:] or "view" in parameters:
                raise StrategyError(f"{advice} If not, start its name with an underscore.")
            warn_user(advice)
        elif "view" in parameters:
            warn_user(f"{problem} Its decisions are {listed(decisions)}.")


def check_parameters(bot: object, name: str, decisions: Sequence[str]) -> None:
    """Refuse a decision that cannot take what it will be given, as when `self` is left out."""
    if type(bot).__module__.startswith("monolab."):
        return
    ours = next(kind for kind in type(bot).__mro__ if kind.__module__.startswith("monolab."))
    for decision in decisions:
        method, model = getattr(bot, decision), getattr(ours, decision, None)
        if model is None or getattr(method, "__func__", model) is model:
            continue
        if parameters := _lacked_parameters(method.__func__, model):
            raise StrategyError(
                f"The bot {name} has a {decision} method with the wrong parameters. Its first line "
                f"must be: def {decision}({', '.join(parameters)}):"
            )


@lru_cache(maxsize=256)
def _lacked_parameters(function: FunctionType, model: FunctionType) -> list[str]:
    """The model's parameters, unless the function can take them."""
    parameters = [*inspect.signature(model).parameters]
    try:
        inspect.signature(function).bind(*parameters)
    except TypeError:
        return parameters
    return []


def _cutoff(name: str) -> float:
    """One wrong letter counts for more in a short name, such as "biy"."""
    return 0.65 if len(name) <= 4 else 0.75


def _names_used(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names_used(constant)
        elif isinstance(constant, str):
            yield constant
