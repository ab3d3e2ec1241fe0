"""Monopoly Revised, designed by Michael Mosher: the game, its bots and its exact analysis."""

from importlib import import_module
from typing import Any

from monolab.games.ending import EndEarly
from monolab.games.revised.actions import (
    Accept,
    Bid,
    CallAuction,
    Decline,
    EndTurn,
    Improve,
    Offer,
    Pass,
    Roll,
    UseJailCard,
)
from monolab.games.revised.bots import AlwaysBidsBot, NeverBidsBot, SensibleBot
from monolab.games.revised.game import RevisedGame
from monolab.games.revised.settings import Settings, copy_settings, load_settings

__all__ = [
    "Accept",
    "AlwaysBidsBot",
    "Bid",
    "CallAuction",
    "Decline",
    "EndEarly",
    "EndTurn",
    "Improve",
    "NeverBidsBot",
    "Offer",
    "Pass",
    "Portfolio",
    "RevisedGame",
    "Roll",
    "SensibleBot",
    "Settings",
    "UseJailCard",
    "copy_settings",
    "effect_chance",
    "load_settings",
]


def __getattr__(name: str) -> Any:
    """The analysis needs sympy, which a game or a tournament's worker should not wait for."""
    if name in ("Portfolio", "effect_chance"):
        return getattr(import_module(f"{__name__}.portfolio"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
