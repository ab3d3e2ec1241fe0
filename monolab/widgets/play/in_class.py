"""The game's page where it may be a class server's, at whose tables each player has a device.

Anywhere else nobody has joined a class, and it is the plain shell.
"""

import time
from collections.abc import Sequence
from functools import partial
from math import inf
from typing import Any

import ipywidgets

from monolab._display import escape
from monolab.classwork.work.games import SavedGame
from monolab.errors import IllegalActionError
from monolab.games.hosted import TableNews
from monolab.rules import unusual
from monolab.widgets.live import Live
from monolab.widgets.play.app import Play
from monolab.widgets.play.lobby import Door, Lobby
from monolab.widgets.play.remote import RemoteTable
from monolab.widgets.play.screen import Choice, Question, Screen
from monolab.widgets.play.table_strip import table_strip

_LEAVE, _REALLY = "Leave the table", "Really leave?"
_SECONDS_BETWEEN_PLEAS = 5


class PlayInClass(Play):
    """The server says which table the student is at, and the page follows."""

    _member: str | None = None
    """The student who has joined a class at this page."""
    _table: RemoteTable | None = None
    _door: Door | None = None
    _lobby: Lobby | None = None
    _is_gathering = False
    _time_asked_at = -inf

    def __init__(self, coach: bool) -> None:
        super().__init__(None, coach)
        self._strip = ipywidgets.HTML(_dom_classes=["ml-strip"], layout={"display": "none"})
        self._side.children = [self._strip, *self._side.children]
        self._away = self._button("Let a bot play for me", partial(self._stand_in, True))
        self._leave = self._button(_LEAVE, self._leave_table)
        self._usual_menu = self._menu.children
        self._live = Live(self)
        self._live.on("state", self._state_changed)
        self._live.on("table", self._hear)
        self._live.on("ready", lambda _: self._catch_up())

    def __repr__(self) -> str:
        return super().__repr__().replace(type(self).__name__, Play.__name__)

    # What the server says.

    def _state_changed(self, state: dict[str, Any]) -> None:
        if (member := state.get("student")) != self._member:
            self._member = member
            self._stand_up(for_good=True)
            if not self._playing:
                self._set_up()
        self._show_strip()

    def _catch_up(self) -> None:
        self._ask("follow_table", {})
        if self._table and self._table.unanswered:
            self._post(self._table.unanswered)

    def _hear(self, news: TableNews | None) -> None:
        if news is None:
            self._stand_up()
        elif "moves" not in news:
            self._gather(news)
        elif (table := self._table) and table.is_subject_of(news):
            self._follow_game(table, news)
        elif "set_up" in news or "save" in news:
            self._sit_down(RemoteTable(news, self._post))
        self._keep_finished()

    def _sit_down(self, table: RemoteTable) -> None:
        """The time that a page took to open is not held against its player."""
        is_arriving = not (self._table or table.is_over)
        self._is_gathering, self._table = False, table
        self._start(table)
        self._question_arrived()
        if not table.is_over:
            self._say_what_is_unusual(table.view())
        if is_arriving and table.is_stood_in:
            self._stand_in(False)
        elif is_arriving and not table.is_waiting:
            self._ask_for_time(table)

    def _say_what_is_unusual(self, view: Any) -> None:
        """Only whoever chose the game has seen its deck, dice and rules."""
        if view.kind == "classic":
            self._say(" ".join(unusual(view.rules)))

    def _follow_game(self, table: RemoteTable, news: TableNews) -> None:
        moment, question = table.moment, table.question
        if not table.hear(news):
            self._catch_up()
        elif table.moment == moment:
            self._show_strip()
        elif self._remote is table:
            self._refresh()
            if table.question != question:
                self._question_arrived()

    def _question_arrived(self) -> None:
        """A press that was meant for the last question must not answer this one."""
        if (table := self._remote) and not table.is_waiting:
            self._hush()
            self.focus_on(self._sidebar.next_focus())

    def _gather(self, news: TableNews) -> None:
        was_gathering = self._is_gathering
        self._lobby = self._lobby or Lobby(self, self._ask, self._coach)
        self._lobby.show(news)
        if not was_gathering:
            self._stand_up()
            self._is_gathering = True
            self._set_up()
            self.focus_on(self._lobby.heading)

    def _stand_up(self, for_good: bool = False) -> None:
        """The student is no longer at their table. A finished game may stay on show."""
        shown, was_gathering = self._remote, self._is_gathering
        self._table, self._is_gathering = None, False
        if shown and (for_good or not shown.is_over):
            self._drop_screen()
        if was_gathering or (shown and not self._screen):
            self._set_up()

    def _keep_finished(self) -> None:
        """A finished game joins the student's own, where its review can be opened next week."""
        table, work = self._table, self._work
        if table and table.save and work.is_open and work.student == self._member:
            self._saved.add(SavedGame(table.news["id"], table.save()))

    # What the student asks.

    def _ask(self, message: str, fields: dict[str, Any]) -> None:
        self._tell_why("")
        self._live.ask(message, fields, otherwise=lambda reply: self._tell_why(reply["error"]))

    def _post(self, move: dict[str, Any]) -> None:
        """A move that may not have arrived is sent again when the server is back."""
        table = self._table

        def answered(refusal: dict[str, Any] | None) -> None:
            is_lost = refusal and refusal["kind"] == "offline"
            if table and table.unanswered is move and not is_lost:
                table.unanswered = None
                self._tell_why(refusal["error"] if refusal else "")

        self._live.ask("make_move", move, then=answered, otherwise=answered)

    def _tell_why(self, why: str) -> None:
        alert = f'<div class="ml-message" role="alert">{escape(why)}</div>' if why else ""
        for page in (self._door, self._lobby):
            if page:
                page.notice.value = "" if self._playing else alert
        if self._remote:
            self._report(IllegalActionError(why) if why and self._playing else None)

    def _stand_in(self, is_wanted: bool) -> None:
        assert self._remote
        self._ask("stand_in", {"table": self._remote.news["id"], "is_wanted": is_wanted})

    def _ask_for_time(self, table: RemoteTable) -> None:
        self._time_asked_at = time.monotonic()
        self._live.ask("more_time", {"table": table.news["id"]})

    def _leave_table(self) -> None:
        assert self._remote
        if self._leave.description == _LEAVE:
            self._leave.description = _REALLY
            return
        self._ask("leave_table", {"table": self._remote.news["id"]})
        self._door_for_member().suggest(self._remote.news["code"])

    # The shell's own steps.

    @property
    def _remote(self) -> RemoteTable | None:
        """The table on show, if it is the server's."""
        table = self._screen.table if self._screen else None
        return table if isinstance(table, RemoteTable) else None

    def _door_for_member(self) -> Door:
        self._door = self._door or Door(self, self._ask)
        return self._door

    def _set_up(self) -> None:
        if self._table and self._table.is_over:
            self._ask("leave_table", {"table": self._table.news["id"]})
            self._table = None
        super()._set_up()

    def _set_up_page(self) -> Sequence[ipywidgets.Widget]:
        if self._lobby and self._is_gathering:
            self._offer_design(self._lobby.classic)
            return [self._lobby.box]
        door = [self._door_for_member().box] if self._member else []
        return [*door, *super()._set_up_page()]

    def _forget_student(self) -> None:
        self._table, self._is_gathering = None, False
        super()._forget_student()
        if self._door:
            self._door.suggest("")
        if self._live.state.get("is_ready"):
            self._catch_up()

    def _work_changed(self) -> None:
        super()._work_changed()
        if self._lobby:
            self._offer_design(self._lobby.classic)
        self._keep_finished()

    def _while_waiting(self, screen: Screen) -> Question:
        question, table = super()._while_waiting(screen), self._remote
        if table is None:
            return question
        choice = Choice(f"Waiting for {screen.view.to_act}", None)
        if table.news["paused"]:
            choice = Choice("Your teacher has paused the class", None)
        elif table.is_stood_in:
            choice = Choice("A bot is playing for you. Take over", partial(self._stand_in, False))
        elif table.is_out_of_time:
            choice = Choice("Out of time: a bot finishes this turn for you", None)
        return question._replace(choices=[choice])

    def _draw(self, screen: Screen) -> None:
        seen, table = self._seen, self._remote
        super()._draw(screen)
        self._show_strip()
        if table is None or table.is_over:
            self._menu.children = self._usual_menu
            return
        self._menu.children, self._away.disabled = (self._away, self._leave), table.is_stood_in
        if seen is None or (seen != self._seen and not table.is_waiting):
            self._leave.description = _LEAVE
        # A form is redrawn at each change, so whoever is filling one in is not cut short.
        is_busy = self._sidebar.controls.children and table.is_short_of_time
        if is_busy and time.monotonic() > self._time_asked_at + _SECONDS_BETWEEN_PLEAS:
            self._ask_for_time(table)

    def _show_strip(self) -> None:
        self._strip.layout.display = None if self._remote else "none"
        if table := self._remote:
            waited, is_connected = time.monotonic() - table.heard_at, self._live.state["is_ready"]
            self._strip.value = table_strip(table.news, waited, is_connected)
