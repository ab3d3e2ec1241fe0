"""Learn probability with Monopoly: play in a notebook, then derive the exact odds.

The names in `__all__` are the public interface, described in docs/api.md. Each is imported on
first use, so `import monolab` is quick and needs no display.
"""

from importlib import import_module
from typing import Any

__version__ = "0.1.0"

_HOMES = {
    "errors": [
        "MonolabError",
        "BadFileError",
        "BadValueError",
        "IllegalActionError",
        "StrategyError",
        "TooLargeError",
        "UnknownNameError",
    ],
    "markov": ["Chain"],
    "board": ["Board", "load_board"],
    "rules": ["Rules"],
    "strategy": ["Situation", "aim_for", "avoid"],
    "odds.landing": ["landing_odds"],
    "odds.one_roll": ["roll_distribution", "chance_to_hit", "chance_to_dodge"],
    "odds.comparison": ["compare"],
    "odds.best_play.search": ["best_strategy", "envelope"],
    "odds.rent.expected": ["expected_rent"],
    "odds.simulation": ["simulate"],
    "games": ["load_game", "tournament"],
    "games.classic": ["Game", "Bot", "RandomBot", "CautiousBot", "StrongBot"],
    "games.revised": ["RevisedGame"],
    "widgets.explorer": ["explore"],
    "widgets.play": ["play"],
    "course": ["read_tally"],
}
_HOME_OF = {name: home for home, names in _HOMES.items() for name in names}

__all__ = sorted(_HOME_OF)


def __getattr__(name: str) -> Any:
    if name not in _HOME_OF:
        raise AttributeError(f"module 'monolab' has no attribute {name!r}")
    globals()[name] = value = getattr(import_module(f"monolab.{_HOME_OF[name]}"), name)
    return value


def __dir__() -> list[str]:
    return __all__
