"""The bots' moves. These functions run in the pool, and take and give plain data."""

import secrets
from typing import Any

from monolab.games.base import BaseGame
from monolab.games.bots import BaseBot, run_bots
from monolab.games.classic import StrongBot
from monolab.games.ending import EndEarly
from monolab.games.revised import SensibleBot
from monolab.games.sending import Mirror, SetUp, opening, view_to_data
from monolab.games.values import action_to_data

_EVENTS_HEARD = 300


class _ClassicStandIn(StrongBot):
    def propose(self, view: Any) -> None:
        return None

    def accept(self, view: Any, proposal: Any) -> bool:
        return False

    def bargain(self, view: Any) -> None:
        return None

    def threaten(self, view: Any) -> None:
        return None


class _RevisedStandIn(SensibleBot):
    def offer(self, view: Any) -> None:
        return None

    def accepts(self, view: Any) -> bool:
        return False


_BOTS: dict[str, type[BaseBot]] = {"classic": StrongBot, "revised": SensibleBot}
_STAND_INS: dict[str, type[BaseBot]] = {"classic": _ClassicStandIn, "revised": _RevisedStandIn}
"""A bot that plays for a student trades nothing of theirs away."""


def sent(game: BaseGame[Any, Any], seat: int) -> dict[str, Any]:
    """What a student in that seat would be sent. Bots read the log only for table talk."""
    heard = _EVENTS_HEARD if may_speak(game) else 0
    return view_to_data(game.view(seat), max(len(game.events) - heard, 0))


def may_speak(game: BaseGame[Any, Any]) -> bool:
    return _BOTS[game.kind]().may_speak(game.position.rules)


def choose(set_up: SetUp, view: dict[str, Any], is_stand_in: bool) -> object:
    """The action of the player to act, from what was `sent` for that seat."""
    game = _imagined(set_up, view)
    bot = (_STAND_INS if is_stand_in else _BOTS)[game.kind]()
    return action_to_data(game.as_action(bot.choose(game.view())))


def speak(set_up: SetUp, views: dict[int, dict[str, Any]]) -> list[tuple[int, object]]:
    """The seats and actions of those among these bots that have something to say about a throw."""
    said = []
    for seat, view in views.items():
        game = _imagined(set_up, view, seat)
        if action := _BOTS[game.kind]().speak(game.view(seat)):
            said.append((seat, action_to_data(action)))
    return said


def _imagined(set_up: SetUp, view: dict[str, Any], seat: int | None = None) -> BaseGame[Any, Any]:
    mirror = Mirror(set_up)
    mirror.update(view)
    return mirror.game.view(seat).sample(secrets.randbits(53))


def finish(set_up: SetUp, seed: int, actions: list[Any]) -> list[tuple[int, object]]:
    """The seats and actions by which stand-ins make this round the last, and finish it."""
    game = opening(set_up, seed)
    for action in actions:
        game.play(action)
    bots, moves = [_STAND_INS[game.kind]() for _ in game.players], []
    while (seat := game.to_act) is not None:
        if game.round == game.rounds:
            run_bots(game, bots, steps=1)
        else:
            game.play(EndEarly())
        moves.append((int(seat), action_to_data(game.history[-1])))
    return moves
