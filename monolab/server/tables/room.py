"""One table: who may move, when a bot does, and what each seat is told. It waits for nothing."""

from collections import Counter
from collections.abc import Iterable, Set
from math import ceil
from typing import Any

from monolab.errors import IllegalActionError
from monolab.games.base import BaseGame
from monolab.games.classic import EndEarly, EnterDice, StepIn, Trade
from monolab.games.hosted import TableNews
from monolab.games.sending import SetUp, opening, view_to_data
from monolab.games.values import Action, action_to_data
from monolab.server.tables.clock import Clock, Wait
from monolab.server.tables.plan import Move, Plan

BOT_PAUSE, BOT_PAUSE_IN_AN_AUCTION = 0.9, 0.4
"""Seconds before a bot moves. They are the same whatever it holds."""
_MOST_TALK_IN_A_TURN = 6
_EVENTS_ON_ARRIVAL = 100
"""More than a screen's log shows. With all of them, a long game would be slow to send."""


class Room:
    """Times are seconds on any steady clock. Call `attend` after every change."""

    def __init__(self, key: str, plan: Plan, names: list[str], moves: Iterable[Move] = ()) -> None:
        self.id, self.plan, self.names, self.moves = key, plan, names, list(moves)
        self.game: Any = None
        if plan.set_up:
            self.game = opening(self.set_up, int(plan.seed))
            for move in self.moves:
                self.game.play(move.action)
        self.clock = Clock(plan.options.seconds if plan.options else 0)
        self.decision = len(self.moves)
        """How many moves there were when the open question was put. Table talk leaves it open."""
        self.due: float | None = None
        """When a bot is to move, or a player's time runs out."""
        self._asked_at: float | None = None
        self._talk = Counter[tuple[int, int]]()
        self.is_paused = False
        self.present: Set[str] = set()

    @property
    def set_up(self) -> SetUp:
        assert self.plan.set_up
        return self.plan.set_up | {"players": self.names}

    @property
    def is_playing(self) -> bool:
        return self.game is not None and not self.game.over

    def is_played_by_bot(self, number: int) -> bool:
        seat = self.plan.seats[number]
        return seat.student is None or seat.stood_in or self.clock.is_spent(number)

    # Time.

    def attend(self, present: Set[str], is_paused: bool, now: float) -> None:
        """Set the clock, given the students who have the table on their screens.

        A player is timed only while another is kept waiting, and bots move only while somebody
        watches. So a table stands still through a pause, a lost network, a restart or a weekend.
        """
        self.present, self.is_paused, game = present, is_paused, self.game
        if not self.is_playing or is_paused or not present:
            self.clock.halt()
            self.due = self._asked_at = None
            return
        self.clock.begin_turn(game.turn)
        seat = int(game.to_act)
        if self._asked_at is None:
            self._asked_at = now
        if self.is_played_by_bot(seat):
            self.clock.run(None, now)
            pause = BOT_PAUSE_IN_AN_AUCTION if game.question == "bid" else BOT_PAUSE
            self.due = self._asked_at + pause
            return
        others = (s for n, s in enumerate(self.plan.seats) if n != seat and not s.stood_in)
        if any(other.student in present for other in others):
            self.clock.run(Wait(seat, self.decision, game.question == "trade"), now)
        else:
            self.clock.halt()
        self.due = self.clock.deadline

    def time_out(self, now: float) -> Plan:
        """The plan once the player to act has run out of time.

        One who was busy all along, and has used up the turn, has the seat back for the next.
        """
        seat = int(self.game.to_act)
        self.clock.run(None, now)
        return self.plan if self.clock.is_spent(seat) else self.plan.with_seat(seat, stood_in=True)

    # Moves.

    def checked(self, seat: int, data: Any, seen: int) -> Move | None:
        """A player's move, made after seeing so many. None if it has been played already."""
        if self.game is None:
            raise IllegalActionError("The game has not started.")
        action = self.game.as_action(data)
        move = Move(seat, _as_stored(action), seen)
        if move in self.moves[seen:]:
            return None
        if self.is_paused:
            raise IllegalActionError("Your teacher has paused the class.")
        is_own_talk_unseen = any(later.seat == seat for later in self.moves[seen:])
        if not self.decision <= seen <= len(self.moves) or is_own_talk_unseen:
            raise IllegalActionError("That came too late: the game had moved on.")
        if why := self._why_not(seat, action):
            raise IllegalActionError(why)
        return move

    def _why_not(self, seat: int, action: Action) -> str | None:
        """The rules are asked through the player's own view, so a refusal tells no secret."""
        if isinstance(action, EnterDice):
            return "At this table the server throws the dice."
        if isinstance(action, EndEarly):
            return "Only your teacher can end the game early."
        if action.details.get("player", seat) != seat:
            return "You can act only for yourself."
        if self.is_played_by_bot(seat):
            return "A bot is playing for you just now."
        if action.is_talk and self._talk[self.game.turn, seat] >= _MOST_TALK_IN_A_TURN:
            return "That is enough table talk for one turn."
        return self.game.view(seat).why_not(action)

    def after(self, move: Move) -> BaseGame[Any, Any]:
        """The game that a move leads to. Nothing changes here until it is stored."""
        game = self.game.copy()
        game.play(move.action)
        return game

    def record(self, move: Move, after: BaseGame[Any, Any], now: float) -> None:
        """Take up a move that has been stored."""
        self.game, action = after, after.history[-1]
        self.moves.append(move)
        if action.is_talk:
            self._talk[after.turn, move.seat] += 1
            return
        self.clock.run(None, now)
        self.decision, self._asked_at = len(self.moves), now
        if isinstance(action, Trade | StepIn):
            self.clock.charge_for_offer(move.seat)

    # What a seat is told.

    def news(self, seat: int, now: float, since: int | None = None) -> TableNews:
        """The table as this seat may know it: afresh, or with only the events after `since`."""
        plan, game, seats = self.plan, self.game, range(len(self.plan.seats))
        news = TableNews(id=self.id, code=plan.code, seat=seat, players=self.names)
        if game is None:
            return news
        assert plan.options
        people = [number for number in seats if plan.seats[number].student is not None]
        news["stood_in"] = [number for number in people if plan.seats[number].stood_in]
        news["out_of_time"] = [number for number in people if self.clock.is_spent(number)]
        news["absent"] = [n for n in people if plan.seats[n].student not in self.present]
        news["moves"], news["paused"] = len(self.moves), self.is_paused
        news["coach"] = plan.options.coach
        if (deadline := self.clock.deadline) is not None:
            news["seconds"], news["seconds_left"] = self.clock.seconds, max(0, ceil(deadline - now))
        if game.over:
            news["save"] = game.to_json()
            return news
        if since is None:
            news["set_up"], since = self.set_up, max(len(game.events) - _EVENTS_ON_ARRIVAL, 0)
        news["view"] = view_to_data(game.view(seat), since)
        return news


def _as_stored(action: Action) -> Any:
    """As it comes back from JSON, so that a repeat is known for one after a restart too."""
    data = action_to_data(action)
    if not isinstance(data, list):
        return data
    return [list(part) if isinstance(part, tuple) else part for part in data]
