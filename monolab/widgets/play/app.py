"""The shell round either game: it asks, lets the bots move, undoes, saves and loads."""

import time
from collections.abc import Callable
from importlib.resources import files
from math import inf
from pathlib import Path

import ipywidgets

from monolab._display import escape, html_table, listed
from monolab.drawing.primitives.picture import Picture
from monolab.errors import MonolabError
from monolab.games import game_from_json, load_game, saves
from monolab.games.base import BaseGame
from monolab.widgets.base import Panel, Worker, classed, download_link, upload_button
from monolab.widgets.play import autosave
from monolab.widgets.play.screen import Choice, Question, Screen, screen_class
from monolab.widgets.play.seating import Seating
from monolab.widgets.play.setup import Setup
from monolab.widgets.play.sidebar import Sidebar

DOUBLE_CLICK = 0.35
"""Seconds after a click has been dealt with in which another is taken for its second half."""
_PAUSES = {"Bots: steady": 0.5, "Bots: quick": 0.15, "Bots: instant": 0.0, "Bots: paused": inf}
"""Seconds to read each new line of the log before a bot moves."""
_BURST = 300
"""The most actions that bots take between two looks at the controls."""


class Play(Panel):
    """What `ml.play` returns."""

    def __init__(self, seating: Seating | None) -> None:
        super().__init__(files(__package__).joinpath("play.css").read_text("utf-8"))
        self.add_class("ml-play")
        self._screen: Screen | None = None
        self._worker = Worker(self)
        self._quiet_until, self._drawing, self._skipping = 0.0, False, False
        self._sidebar = sidebar = Sidebar(self.guard(self._press, keep=True))
        self._style = ipywidgets.HTML(layout={"display": "none"})
        self._notice = ipywidgets.HTML(_dom_classes=["ml-note"])
        self._undo = self._button("Undo", self._take_back)
        self._download = ipywidgets.HTML()
        self._speed = ipywidgets.Dropdown(
            options=list(_PAUSES.items()), tooltip="How fast the bots move"
        )
        self._speed.observe(self.guard(lambda _: self._refresh()), "index")
        self._upload = upload_button(self, "Load", ".json", self._load, saves.MAX_BYTES)
        self._tools = classed("ml-tools", [])
        menu = [self._undo, self._download, self._upload, self._button("New game", self._set_up)]
        asking = [
            sidebar.prompt,
            sidebar.main,
            self._message,
            self._notice,
            sidebar.note,
            sidebar.controls,
        ]
        rest = [sidebar.others, sidebar.asides, sidebar.log, self._tools, classed("ml-tools", menu)]
        self._side = classed("ml-side", [*asking, *rest])
        self._setup: Setup | None = None
        if seating is None:
            self._set_up()
        else:
            waiting = autosave.unfinished()
            self._start(seating)
            if waiting and not self._notice.value:
                self._say("An unfinished game is saved here. To resume it, press New game.")

    @property
    def game(self) -> BaseGame | None:
        """The game being played, or None before one has started."""
        return self._screen.game if self._screen else None

    def picture(self) -> Picture:
        return (self._screen or self._form().screen()).picture()

    def close(self) -> None:
        if hasattr(self, "_worker"):
            self._worker.cancel()
        super().close()

    # Changing games.

    def _form(self) -> Setup:
        self._setup = self._setup or Setup(
            self, self._button, self._start, self._resume, self._load
        )
        return self._setup

    def _set_up(self) -> None:
        self._worker.cancel()
        self._playing = False
        self._form().open(self._show_game if self._screen else None)
        self.children = [self._sheet, self._form().box, self._message]

    def _start(self, seating: Seating) -> None:
        screen = screen_class(seating.game.kind)(seating, self.guard(self._refresh))
        self._screen, self._file = screen, autosave.new_file()
        self._seen, self._kept, self._skipping = (-1, -1), "", False
        self._logged = 0
        self._style.value = f"<style>{screen.css}</style>"
        self._tools.children = [*screen.tools, *[self._speed] * any(seating.bots)]
        self._columns = classed("ml-columns", [classed("ml-view", [screen.view]), self._side])
        self._show_game()
        if seating.lost_bots:
            self._say(f"A save cannot hold your own bot, so play {listed(seating.lost_bots)} too.")

    def _show_game(self) -> None:
        self._playing = True
        self._say("")
        self._refresh()
        self.children = [self._sheet, self._style, self._columns]

    def _load(self, name: str, content: bytes) -> None:
        self._start(Seating(game_from_json(content, name)))
        if not self._notice.value:
            self._say(f"Loaded {name}.")

    def _resume(self, file: Path) -> None:
        """The game moves to a new file, in case another tab is still writing to the old one."""
        seating = Seating(load_game(file))
        seating.touched = True
        self._start(seating)
        if self._file.exists():
            autosave.discard(file)

    # Clicks.

    def _button(self, text: str, action: Callable[[], object]) -> ipywidgets.Button:
        button = ipywidgets.Button(description=text)
        button.on_click(self.guard(lambda _: self._press(Choice(text, action)), keep=True))
        return button

    def _press(self, choice: Choice) -> None:
        """The wait starts once the work is done, as a second click may be queued behind it."""
        if choice.do is None or time.monotonic() < self._quiet_until:
            return
        self._report(None)
        self._say("")
        try:
            choice.do()
        finally:
            self._refresh()
            self._sidebar.keep_focus()
            self._quiet_until = time.monotonic() + DOUBLE_CLICK

    def _take_back(self) -> None:
        assert self._screen
        self._screen.seating.undo()
        self._skipping = False
        if not self._screen.seating.people:
            self._pause()

    def _pause(self) -> None:
        self._skipping, self._speed.label = False, "Bots: paused"

    def _say(self, notice: str) -> None:
        self._notice.value = escape(notice)

    # Drawing.

    def _refresh(self) -> None:
        """Controls that change while we draw are not the user's doing."""
        if self._screen and self._playing and not self._drawing:
            self._drawing = True
            try:
                self._draw(self._screen)
            finally:
                self._drawing = False

    def _draw(self, screen: Screen) -> None:
        game, seating = screen.game, screen.seating
        position = seating.changes, len(game.history)
        if position != self._seen:
            self._seen, logged = position, len(game.events)
            self._reading, self._logged = 1 + min(max(logged - self._logged, 1), 4), logged
            screen.moved()
        question = self._ending(screen) if game.over else screen.ask()
        screen.draw()
        asides = () if game.over else screen.asides()
        self._sidebar.show(seating, question or self._waiting(screen), asides)
        self._undo.disabled = not game.history
        pause = 0.0 if self._skipping else self._speed.value
        if question or pause == inf:
            self._skipping = False
            self._worker.cancel()
        else:
            wait = pause * self._reading or 0.02
            self._worker.start(lambda: time.sleep(wait), lambda _: self._bots(not pause))
        self._save(seating)

    def _ending(self, screen: Screen) -> Question:
        winners, scores = screen.game.winners, html_table(*screen.scores())
        again = Choice("Set up another game", self._set_up)
        seat = winners[0] if len(winners) == 1 else None
        return Question(f"Game over. {screen.game.prompt}", [again], seat, scores)

    def _waiting(self, screen: Screen) -> Question:
        def skip() -> None:
            self._skipping = True

        if self._speed.value == inf:
            choice = Choice("Let the bot move", screen.seating.move_bots)
        elif self._skipping:
            choice = Choice("Stop skipping", self._pause)
        else:
            choice = Choice("Skip ahead" if screen.seating.people else "Skip to the end", skip)
        return Question(screen.game.prompt, [choice], screen.game.to_act)

    def _bots(self, burst: bool) -> None:
        assert self._screen
        seating = self._screen.seating
        logged = len(seating.game.events)
        try:
            seating.move_bots(_BURST if burst else 1)
            # A step that leaves nothing in the log, such as playing no card, is not worth a wait.
            if len(seating.game.events) == logged:
                seating.move_bots()
        except MonolabError:
            self._refresh()
            self._pause()
            raise
        self._refresh()
        if not seating.bot_to_act:  # A click meant for "Skip ahead" must not answer a question.
            self._quiet_until = time.monotonic() + DOUBLE_CLICK

    def _save(self, seating: Seating) -> None:
        """Nothing is written until a person has acted, and a finished game leaves no file."""
        game = seating.game
        if (text := game.to_json()) == self._kept:
            return
        self._kept = text
        self._download.value = download_link("Save", f"monolab-round-{game.round}.json", text)
        try:
            if game.over:
                autosave.discard(self._file)
            elif seating.touched:
                autosave.keep(self._file, text)
        except MonolabError:
            self._say("This folder cannot hold an autosave. Press Save to keep the game.")
