"""The bots' moves. These functions run in the pool, and take and give plain data."""

import secrets
from typing import Any

from monolab.games.bots import BaseBot, run_bots
from monolab.games.classic import StrongBot
from monolab.games.revised import SensibleBot
from monolab.games.sending import Mirror, SetUp, opening
from monolab.games.values import action_to_data
from monolab.rules import Rules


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


def events_heard(rules: object) -> int:
    """How much of the log a bot is sent. It reads it only for table talk, under an extension."""
    return 300 if isinstance(rules, Rules) and rules.extension else 0


def choose(set_up: SetUp, view: dict[str, Any], is_stand_in: bool) -> object:
    """The action of the player to act. The bot is sent what a student in that seat would be."""
    mirror = Mirror(set_up)
    mirror.update(view)
    bot = (_STAND_INS if is_stand_in else _BOTS)[set_up["game"]]()
    game = mirror.game.view().sample(secrets.randbits(53))
    return action_to_data(game.as_action(bot.choose(game.view())))


def finish(set_up: SetUp, seed: int, actions: list[Any]) -> list[tuple[int, object]]:
    """The seats and actions by which stand-ins play a game on to its round limit."""
    game = opening(set_up, seed)
    for action in actions:
        game.play(action)
    bots, moves = [_STAND_INS[game.kind]() for _ in game.players], []
    while (seat := game.to_act) is not None:
        run_bots(game, bots, steps=1)
        moves.append((int(seat), action_to_data(game.history[-1])))
    return moves
