"""What the bots of every game share, and the runner that lets them play."""

from collections.abc import Generator, Iterator, Sequence
from functools import cache
from itertools import repeat
from typing import Any, ClassVar

from monolab._checks import shown, whole
from monolab._slips import slip_in
from monolab.errors import BadValueError, IllegalActionError, StrategyError
from monolab.games.base import BaseGame
from monolab.games.bot_checks import check_parameters, check_spelling
from monolab.games.screening import screened
from monolab.games.values import Action

MAX_ACTIONS_IN_A_TURN = 10_000


class BaseBot:
    """A player made of code: `choose` is given the player's view and returns an action.

    A game's own bot class sets `plays`, and writes `choose` in terms of small `decisions` that a
    student can override one at a time. A bot that takes its chance from `view.random()` and
    remembers nothing plays the same way after an undo, from a save and on any executor.
    """

    plays: ClassVar[str | None] = None
    """The kind of game that it knows: "classic", "revised", or None for any."""
    decisions: ClassVar[tuple[str, ...]] = ("choose",)
    """The methods that are there to be overridden."""

    @property
    def name(self) -> str:
        """What tournaments and errors call it: its class's name, unless it is given another."""
        return vars(self).get("name") or type(self).__name__

    @name.setter
    def name(self, name: str) -> None:
        vars(self)["name"] = name

    def choose(self, view: Any) -> Action:
        return view.legal()[0]

    def may_speak(self, rules: Any) -> bool:
        """Whether to ask it to `speak` under these rules."""
        return False

    def speak(self, view: Any) -> Action | None:
        """Table talk, just after another player's throw, or None."""
        return None

    def check_rules(self, rules: Any) -> None:
        """Warn, or raise a `StrategyError`, if an option of this bot cannot apply."""

    def never_used(self, rules: Any) -> str:
        """After a game: a warning about a part of this bot that did nothing, if any did."""
        return ""

    def __repr__(self) -> str:
        return f"<bot {self.name}>"


class RandomBot(BaseBot):
    """Picks a kind of action at random, then one of that kind. It plays either game."""

    def choose(self, view: Any) -> Action:
        by_kind: dict[str, list[Action]] = {}
        for action in view.legal():
            by_kind.setdefault(action.kind, []).append(action)
        actions = list(by_kind.values())[int(view.random() * len(by_kind))]
        return actions[int(view.random() * len(actions))]


def as_bot(bot: object, kind: str | None = None) -> BaseBot:
    """A bot, or a new one of a bot class, that can play this kind of game."""
    if isinstance(bot, type) and issubclass(bot, BaseBot):
        name = bot.__name__
        try:
            bot = bot()
        except Exception as error:
            raise StrategyError(f"Making the bot {name} raised {error!r}.") from error
    if not isinstance(bot, BaseBot):
        raise BadValueError(
            f"{shown(bot)} is not a bot. Use one such as ml.StrongBot(), or write a class that "
            "starts with: class MyBot(ml.Bot):"
        )
    if kind and bot.plays not in (None, kind):
        raise BadValueError(f"The bot {bot.name} plays the {bot.plays} game, not the {kind} one.")
    name = bot.name
    check_spelling(bot, name, bot.decisions)
    check_parameters(bot, name, bot.decisions)
    return bot


def yes_or_no(decision: str, answer: object) -> bool:
    """What a bot's decision returned, which must be True or False."""
    if answer is True or answer is False:
        return answer
    if answer is None:
        raise StrategyError(f"Its {decision} method returned nothing. Return True or False.")
    if isinstance(answer, str) or callable(answer):  # Python would take either as a yes.
        raise StrategyError(
            f"Its {decision} method returned {shown(answer)}. Return True or False, with no "
            "quotation marks."
        )
    return bool(answer)


def an_amount(decision: str, answer: Any) -> float:
    """What a bot's decision returned, which must be a number."""
    if answer.__class__ is float or answer.__class__ is int:
        return answer
    if hasattr(answer, "__float__"):
        return float(answer)
    returned = "nothing" if answer is None else shown(answer)
    raise StrategyError(
        f"Its {decision} method returned {returned}, and must end with a line such as 'return 200'."
    )


def run_bots(
    game: BaseGame[Any, Any],
    bots: Sequence[object],
    steps: int | None = None,
    *,
    until_turn: int | None = None,
) -> None:
    """Let bots play until the game is over, a person must decide, or `steps` actions are taken.

    `bots` has an entry for each seat: a bot, or None for a person. With `until_turn`, play also
    stops when `game.turn` reaches it. If a bot raises an error or chooses an illegal action, a
    `StrategyError` names it and the position, and play stops there. What bots say out of turn
    counts as no step.
    """
    seated = _seated(game, bots)
    views = [game.uncut_view(seat) for seat in range(len(seated))]
    seated = [bot and screened(bot, game, view) for bot, view in zip(seated, views, strict=True)]
    last_turn = 10**9 if until_turn is None else whole("until_turn", until_turn)
    choices = _choices(game, seated, views, steps, last_turn)
    try:
        game.play_each(choices)
    except IllegalActionError as error:
        choices.throw(error)  # It knows whose choice that was.
    finally:
        for view in views:
            view.memo.clear()  # It may refer to its view, which would keep the game in memory.


def _choices(
    game: BaseGame[Any, Any],
    seated: list[BaseBot | None],
    views: list[Any],
    steps: int | None,
    last_turn: int,
) -> Generator[Action, None, None]:
    """The bots' actions, each of which must be played before the next is asked for."""
    most = MAX_ACTIONS_IN_A_TURN if steps is None else whole("steps", steps)
    for_bots = _for_bots(game.rulebook.actions)
    position = game.position
    speakers = {n: bot for n, bot in enumerate(seated) if bot and bot.may_speak(position.rules)}
    seats: list[Any]
    seats = [(bot, bot and bot.choose, view) for bot, view in zip(seated, views, strict=True)]
    while True:
        turn = position.turn
        for _ in repeat(None, most):
            if speakers and position.log and position.log[-1][0] == "rolled":
                yield from _talk(game, speakers, views)
            seat = position.to_act
            bot, choose, view = seats[seat]
            if bot is None or position.winners or position.turn >= last_turn:
                return
            try:
                action = choose(view)
            except Exception as error:
                raise _fault(game, bot, seat, _gone_wrong(error)) from error
            try:
                if type(action) not in for_bots:
                    _check_allowed(game.as_action(action), seat)
                yield action
            except IllegalActionError as error:
                raise _fault(game, bot, seat, _illegal(action, error)) from None
        if steps is not None or game.over:
            return
        if position.turn == turn:
            names = " or ".join(dict.fromkeys(bot.name for bot in seated if bot))
            raise StrategyError(
                f"The bot {names} is going round in circles: one turn has taken "
                f"{MAX_ACTIONS_IN_A_TURN:,} actions, lately {game.history[-2:]}. {_where(game)}"
            )


@cache
def _for_bots(kinds: frozenset[type[Action]]) -> frozenset[type[Action]]:
    """The kinds of action that need no more check for being a bot's."""
    return frozenset(kind for kind in kinds if not (kind.people_only or kind.is_talk))


def _talk(
    game: BaseGame[Any, Any], speakers: dict[int, BaseBot], views: list[Any]
) -> Iterator[Action]:
    """What each bot says about another player's throw."""
    for seat, bot in speakers.items():
        if seat == game.position.to_act:
            continue
        try:
            action = bot.speak(views[seat])
        except Exception as error:
            raise _fault(game, bot, seat, _gone_wrong(error)) from error
        try:
            if action is not None:
                if not game.as_action(action).is_talk:
                    raise IllegalActionError("Out of turn, a bot may only talk.")
                _check_allowed(game.as_action(action), seat)
                yield action
        except IllegalActionError as error:
            raise _fault(game, bot, seat, _illegal(action, error)) from None


def _check_allowed(action: Action, seat: int) -> None:
    if action.people_only:
        raise IllegalActionError("Only a person may do that.")
    if action.is_talk and action.details["player"] != seat:
        raise IllegalActionError("A bot may speak and pay only for itself.")


def _gone_wrong(error: Exception) -> str:
    if isinstance(error, StrategyError):
        return f"went wrong. {error}"
    return f"went wrong. {slip}" if (slip := slip_in(error)) else f"raised {error!r}."


def _illegal(action: object, error: IllegalActionError) -> str:
    return f"chose {shown(action)}, which is illegal. {error}"


def _seated(game: BaseGame[Any, Any], bots: object) -> list[BaseBot | None]:
    if not isinstance(bots, list | tuple) or len(bots) != len(game.players):
        raise BadValueError(
            f"bots must be a list with a bot, or None for a person, for each of the "
            f"{len(game.players)} players, not {shown(bots)}."
        )
    seated = [None if bot is None else as_bot(bot, game.kind) for bot in bots]
    for bot in filter(None, seated):
        bot.check_rules(game.position.rules)
    return seated


def _where(game: BaseGame[Any, Any]) -> str:
    return f"This was in round {game.round} of the game with seed {game.seed}: {game.prompt}"


def _fault(game: BaseGame[Any, Any], bot: BaseBot, seat: int, problem: str) -> StrategyError:
    player = game.players[seat]
    return StrategyError(f"The bot {bot.name}, playing as {player}, {problem} {_where(game)}")
