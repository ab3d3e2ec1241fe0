"""Either game on one shared screen. `screen` says how a game plugs into the shell."""

import os
from collections.abc import Mapping

from monolab._checks import flag, shown
from monolab.errors import BadValueError
from monolab.games.base import BaseGame
from monolab.widgets.play.app import Play
from monolab.widgets.play.in_class import PlayInClass
from monolab.widgets.play.seating import Seating

__all__ = ["play"]


def coach_by_default() -> bool:
    return os.environ.get("MONOLAB_COACH") != "off"


def play(
    game: BaseGame | None = None,
    *,
    bots: Mapping[str, object] | None = None,
    coach: bool | None = None,
) -> Play:
    """Play by clicks: the classic game, the Strategy Deck or Monopoly Revised.

    With no `game`, a set-up screen asks who is playing and what. With a `Game` or a `RevisedGame`,
    play goes on in that very object. `bots` hands some of its players to bots, your own included.
    `coach=False` takes away advice and win chances during play, and leaves the review at the end.
    Left out, the coach is on unless the environment has MONOLAB_COACH=off.
    The widget's `game` is the one on show. Games are kept in the browser, for whoever is working.

    >>> import monolab as ml
    >>> game = ml.Game(["Ada", "Ben"], seed=1)
    >>> ml.play(game, bots={"Ben": ml.StrongBot()}).game is game
    True
    """
    coach = coach_by_default() if coach is None else flag("coach", coach)
    if game is None and bots is None:
        return PlayInClass(coach)
    if not isinstance(game, BaseGame):
        raise BadValueError(
            f'game must be one such as ml.Game(["Ada", "Ben"]) or ml.load_game("game.json"), not '
            f"{shown(game)}. For the set-up screen, write ml.play()."
        )
    if not isinstance(bots, Mapping | None):
        raise BadValueError(f'Write bots like {{"Ben": ml.StrongBot()}}, not {shown(bots)}.')
    return Play(Seating(game, bots), coach)
