"""The table of a game that a class's server owns. It has only what this seat was sent."""

import time
from collections.abc import Callable
from functools import partial
from typing import Any

from monolab.coach import review_steps
from monolab.games import classic, game_from_json
from monolab.games.hosted import TableNews
from monolab.games.sending import Mirror
from monolab.games.values import Action, action_to_data
from monolab.widgets.play.seating import BOTS, USUAL_BOT, Seating
from monolab.widgets.play.table import Table


class RemoteTable(Table):
    """It starts from whole `news`. `post(move)` takes a move to the server."""

    own_seat: int

    def __init__(self, news: TableNews, post: Callable[[dict[str, Any]], None]) -> None:
        self.own_seat, self.has_coach, self._post = news["seat"], news["coach"], post
        self.unanswered: dict[str, Any] | None = None
        """The move that is on its way. It is safe to send again."""
        self._mirror: Mirror | None = None
        self.hear(news)

    def is_subject_of(self, news: TableNews) -> bool:
        """Whether the news is of this game, with its players still called the same."""
        return (news["id"], news["players"]) == (self.news["id"], self.news["players"])

    def hear(self, news: TableNews) -> bool:
        """Take up the server's news. False if some came before it that we missed."""
        if "save" in news:
            self._finish(news["save"])
        elif self._mirror and self._mirror.update(news["view"]):
            self._game = self._mirror.game
        elif "set_up" in news:
            self._mirror = Mirror(news["set_up"])
            self._mirror.update(news["view"])
            self._game = self._mirror.game
            self.news_from = len(self._game.events)
        else:
            return False
        self.news, self.heard_at = news, time.monotonic()
        self.is_stood_in = self.own_seat in news["stood_in"]
        self.is_out_of_time = self.own_seat in news["out_of_time"]
        is_held = self.is_stood_in or self.is_out_of_time or news["paused"]
        self.people = [] if is_held else [self.own_seat]
        return True

    def _finish(self, save: str) -> None:
        game = self._game = game_from_json(save, "The finished game")
        self.news_from = len(game.events) - 1
        self.save, self.play_on = game.to_json, self._play_on
        self.review = partial(review_steps, game) if isinstance(game, classic.Game) else None

    def _play_on(self, played: int) -> Seating:
        """At this computer alone, against bots."""
        game = self._game.at(played)
        bot = BOTS[game.kind][USUAL_BOT[game.kind]]
        seating = Seating(game, {n: bot for n in range(len(game.players)) if n != self.own_seat})
        seating.origin = self
        return seating

    @property
    def is_over(self) -> bool:
        return self._game.over

    @property
    def is_short_of_time(self) -> bool:
        """Whether this player is deciding, and half of their time has gone."""
        if self.is_waiting or "seconds_left" not in self.news:
            return False
        left = self.news["seconds_left"] - (time.monotonic() - self.heard_at)
        return left < self.news["seconds"] / 2

    @property
    def question(self) -> object:
        """A value that changes when somebody else is asked, or is asked something else."""
        return self._game.turn, self._game.to_act, self._game.question, bool(self.people)

    @property
    def moment(self) -> object:
        return self.news["moves"], self.news["paused"], self.is_stood_in, self.is_out_of_time

    def view(self, seat: int | None = None) -> Any:
        return self._game.table_view() if seat is None else self._game.view(seat)

    def send(self, action: Action) -> None:
        """A press before the last one is answered was made on a screen that is out of date."""
        if self.unanswered:
            return
        data = action_to_data(action)
        kind, *details = data if isinstance(data, list) else [data]
        place = {"table": self.news["id"], "seen": self.news["moves"]}
        self.unanswered = {**place, "kind": kind, "details": details}
        self.news_from = len(self._game.events)
        self._post(self.unanswered)
