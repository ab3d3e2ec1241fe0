"""Before a game with a device each: opening or joining a table, and waiting for it to start."""

from collections.abc import Callable
from typing import Any

import ipywidgets

from monolab._display import escape
from monolab.games.classic import position
from monolab.games.hosted import CLOCKS, CODE_LENGTH, USUAL_CLOCK, TableNews
from monolab.games.revised import game as revised
from monolab.widgets.base import Panel, classed
from monolab.widgets.play.options import ABOUT, DECK, REVISED, ClassicOptions, RevisedOptions, line
from monolab.widgets.play.screen import pieces_for
from monolab.widgets.play.sidebar import badge, name_tag

Ask = Callable[[str, dict[str, Any]], None]
"""Sends the server a request, by its name and its fields."""


class Door:
    """The strip over the set-up screen. A code is sent as soon as it is whole."""

    def __init__(self, panel: Panel, ask: Ask) -> None:
        self._ask = ask
        self.open = panel.button("Open a table", lambda: ask("open_table", {}))
        self.open.button_style = "primary"
        self.code = ipywidgets.Text(placeholder="Table code", tooltip="A friend's table code")
        self.code.observe(panel.guard(lambda change: self._typed(change.old)), "value")
        self.join = panel.button("Join", self._join)
        self.notice = ipywidgets.HTML(_dom_classes=["ml-note"])
        words = "<b>Play with a device each.</b> Open a table, or type a friend's code."
        row = classed("ml-row", [ipywidgets.HTML(words), self.open, self.code, self.join])
        self.box = classed("ml-door", [row, self.notice])
        self._is_filling = False

    def suggest(self, code: str) -> None:
        """Leave a code in the box, ready for Join."""
        self._is_filling = True
        self.code.value = code
        self._is_filling = False

    def _typed(self, before: str) -> None:
        code = self.code.value.strip()
        if len(code) == CODE_LENGTH and code != before.strip() and not self._is_filling:
            self._join()

    def _join(self) -> None:
        self._ask("join_table", {"code": self.code.value[:40]})


class Lobby:
    """Who is at the table so far. Its host, who has the first seat, chooses the game."""

    def __init__(self, panel: Panel, ask: Ask, coach: bool) -> None:
        self._panel, self._ask, self._tidying = panel, ask, False
        self._news = TableNews(id="", code="", seat=0, players=["Host"])
        self.kind = self._watch(ipywidgets.ToggleButtons(options=list(ABOUT), value=DECK))
        self.bots = self._watch(ipywidgets.Dropdown(description="Bots", options=[0]))
        clocks = [(f"{seconds} seconds for a decision", seconds) for seconds in CLOCKS]
        self.clock = ipywidgets.Dropdown(description="Clock", options=clocks, value=USUAL_CLOCK)
        self.coach = ipywidgets.Checkbox(description="Everyone may ask the coach", indent=False)
        self.classic, self.revised = ClassicOptions(panel, self._watch), RevisedOptions(panel)
        self.classic.real_dice.layout.display = "none"
        self.start = panel.button("Start the game", self._start, button_style="primary")
        self.leave = panel.button("Leave the table", self._leave)
        self.notice = ipywidgets.HTML(_dom_classes=["ml-note"])
        self.heading, self._about = ipywidgets.HTML(), ipywidgets.HTML()
        table = [line(self.bots), line(self.clock), *([self.coach] if coach else [])]
        self._table, self._columns = classed("ml-stack", table), classed("ml-columns", [])
        self._actions, self.box = classed("ml-tools", []), classed("ml-setup", [])

    def show(self, news: TableNews) -> None:
        self._news, names, is_host = news, news["players"], news["seat"] == 0
        people = "".join(
            f"<li>{badge(piece)} {name_tag(name)}</li>"
            for name, piece in zip(names, pieces_for(names), strict=True)
        )
        advice = f"{names[0]} will choose the game, and start it."
        if is_host:
            advice = "Tell your friends this code. They type it at the top of the Play page."
        self.heading.value = (
            f'<h2>Table <span class="ml-code">{escape(news["code"])}</span></h2>'
            f'<p>{escape(advice)}</p><ul class="ml-guests" aria-live="polite">{people}</ul>'
        )
        choices = [self.kind, self._about, self._columns] if is_host else []
        self._actions.children = [self.start, self.leave] if is_host else [self.leave]
        self.box.children = [self.heading, *choices, self.notice, self._actions]
        self._tidy()

    @property
    def _players(self) -> int:
        return len(self._news["players"]) + self.bots.value

    def _tidy(self) -> None:
        if self._tidying:
            return
        self._tidying = True
        try:
            self._tidy_bots()
            self._about.value = escape(ABOUT[self.kind.value])
            self.start.disabled = self._players < 2
            if self.kind.value == REVISED:
                self._columns.children = [self._table, self.revised.box]
            else:
                self.classic.tidy(max(self._players, 2), self.kind.value == DECK)
                self._columns.children = [self._table, self.classic.box, self.classic.house_box]
        finally:
            self._tidying = False

    def _tidy_bots(self) -> None:
        most = revised.MAX_PLAYERS if self.kind.value == REVISED else position.MAX_PLAYERS
        free = max(most - len(self._news["players"]), 0)
        bots = min(self.bots.value, free)
        self.bots.options = range(free + 1)
        self.bots.value = bots

    def _start(self) -> None:
        if self.kind.value == REVISED:
            game = self.revised.choices()
        else:
            game = self.classic.choices(self.kind.value == DECK)
        options = {**game, "seconds": self.clock.value, "coach": self.coach.value}
        table = self._news["id"]
        self._ask("start_table", {"table": table, "options": options, "bots": self.bots.value})

    def _leave(self) -> None:
        self._ask("leave_table", {"table": self._news["id"]})

    def _watch(self, control: Any) -> Any:
        control.observe(self._panel.guard(lambda _: self._tidy()), "value")
        return control
