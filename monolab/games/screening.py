"""Giving users' bots only cut views, without paying for a cut at every decision.

Cutting a view takes longer than most decisions do. So the library's own methods, which look at
nothing hidden, read the game in place, and a view is cut only when a user's method is called.
"""

from collections.abc import Callable
from functools import cache
from inspect import getmembers, isfunction
from typing import Any

from monolab.games.base import BaseGame


def screened(bot: Any, game: BaseGame[Any, Any], uncut: Any) -> Any:
    """A stand-in for the bot, whose `choose` can safely be given this uncut view."""
    kind: type = type(bot)
    if _is_built_in(kind) and vars(bot).keys().isdisjoint(_methods(kind)):
        return bot
    view, cut_at = game.view(uncut.me), len(game.history)
    view._draws = uncut._draws  # One series of random numbers, whoever's code draws them.

    def given_the_cut_view(method: Callable[..., Any]) -> property:
        def call(*arguments: Any) -> Any:
            nonlocal cut_at
            if cut_at != (played := len(game.history)):
                cut_at = played
                game.cut(view)
            return method(*[view if each is uncut else each for each in arguments])

        return property(lambda _: call)  # Unlike a method, it comes before the bot's own attribute.

    built_in = next(filter(_is_built_in, kind.__mro__))
    methods = {name: getattr(bot, name) for name in _methods(built_in)}
    own = {name: given_the_cut_view(one) for name, one in methods.items() if not _is_built_in(one)}
    stand_in: Any = object.__new__(type(kind.__name__, (kind,), own))
    stand_in.__dict__ = vars(bot)
    return stand_in


def _is_built_in(code: object) -> bool:
    return str(getattr(code, "__module__", "")).startswith("monolab.")


@cache
def _methods(kind: type) -> tuple[str, ...]:
    return tuple(name for name, _ in getmembers(kind, isfunction) if not name.startswith("__"))
