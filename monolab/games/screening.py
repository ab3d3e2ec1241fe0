"""Giving users' bots only cut views, without paying for a cut at every decision.

Cutting a view takes longer than most decisions do. So the library's own methods, which look at
nothing hidden, read the game in place, and a view is cut only when a user's method may read it.
"""

from collections.abc import Callable
from dis import get_instructions
from functools import cache, lru_cache
from inspect import getmembers, isfunction, ismethod
from types import CodeType
from typing import Any

from monolab.games.base import BaseGame


def screened(bot: Any, game: BaseGame[Any, Any], uncut: Any) -> Any:
    """A stand-in for the bot, whose `choose` can safely be given this uncut view."""
    kind: type = type(bot)
    if _is_built_in(kind) and _methods(kind).isdisjoint(vars(bot)):
        return bot
    view, history = game.view(uncut.me), uncut._history
    view._draws = uncut._draws  # One series of random numbers, whoever's code draws them.
    cut_at = len(history.actions)

    def given_the_cut_view(method: Callable[..., Any]) -> property:
        code = getattr(method, "__code__", None) if ismethod(method) else None
        may_read = code is None or _may_read_view(code)

        def call(*arguments: Any) -> Any:
            nonlocal cut_at
            if may_read and cut_at != (played := len(history.actions)):
                cut_at = played
                game.cut(view)
            if len(arguments) == 1 and arguments[0] is uncut:
                return method(view)
            return method(*[view if each is uncut else each for each in arguments])

        return property(lambda _: call)  # Unlike a method, it comes before the bot's own attribute.

    built_in = next(filter(_is_built_in, kind.__mro__))
    methods = {name: getattr(bot, name) for name in _methods(built_in)}
    own = {name: given_the_cut_view(one) for name, one in methods.items() if not _is_built_in(one)}
    stand_in: Any = object.__new__(type(kind.__name__, (kind,), own))
    stand_in.__dict__ = vars(bot)
    return stand_in


@lru_cache(maxsize=256)
def _may_read_view(code: CodeType) -> bool:
    """False for a method such as `return 200`, which names neither its view nor any global."""
    if code.co_argcount < 2:
        return True
    view = code.co_varnames[1]
    return any(
        step.opname in ("LOAD_GLOBAL", "IMPORT_NAME")
        or view in (step.argval if isinstance(step.argval, tuple) else [step.argval])
        for step in get_instructions(code)
    )


def _is_built_in(code: object) -> bool:
    return str(getattr(code, "__module__", "")).startswith("monolab.")


@cache
def _methods(kind: type) -> frozenset[str]:
    return frozenset(name for name, _ in getmembers(kind, isfunction) if not name.startswith("__"))
