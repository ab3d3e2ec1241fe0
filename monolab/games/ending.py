"""Ending either game before its time, as when the bell rings.

It is an action, so that the history has the limit that the players knew at each earlier moment.
"""

from dataclasses import dataclass

from monolab.games.position import BasePosition
from monolab.games.values import Action

EVENTS = {"ended_early": ("number", "The game is cut short: round {number} is the last.")}


@dataclass(frozen=True)
class EndEarly(Action):
    """Make this round the last. The question stays open, and the round is played to its end."""

    template = "Make this round the last."
    people_only = True


def why_not_end_early(position: BasePosition) -> str | None:
    return "This is already the last round." if position.round == position.rounds else None


def end_early(position: BasePosition) -> None:
    position.rounds = position.round
    position.log.append(("ended_early", position.round))
