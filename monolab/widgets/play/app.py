"""The shell round either game: it asks, lets the bots move, undoes, saves and loads."""

import time
from collections.abc import Callable
from importlib.resources import files
from weakref import WeakSet

import ipywidgets

from monolab._display import escape, listed
from monolab.drawing.primitives.picture import Picture
from monolab.errors import BadFileError
from monolab.games import game_from_json, saves
from monolab.games.base import BaseGame
from monolab.widgets import lifetime
from monolab.widgets.base import Panel, classed, download_link, upload_button
from monolab.widgets.play import shelves
from monolab.widgets.play.autosave import Autosaves, Whose
from monolab.widgets.play.pace import Pace
from monolab.widgets.play.screen import Choice, Question, Screen, Shell, screen_class
from monolab.widgets.play.seating import Seating
from monolab.widgets.play.setup import Setup
from monolab.widgets.play.sidebar import Sidebar
from monolab.widgets.play.unfinished import Unfinished

DOUBLE_CLICK = 0.35
"""Seconds after a click has been dealt with in which another is taken for its second half."""
_PRESS_SAVE = "Press Save to keep the game."


class Play(Panel):
    """What `ml.play` returns."""

    def __init__(self, seating: Seating | None, coach: bool = True) -> None:
        super().__init__(files(__package__).joinpath("play.css").read_text("utf-8"))
        self.add_class("ml-play")
        self._shell = Shell(self, self.guard(self._refresh), self._start, self._set_up, coach)
        self._screen: Screen | None = None
        self._screen_parts = WeakSet[ipywidgets.Widget]()
        self._setup: Setup | None = None
        self._autosaves = Autosaves(self.browser)
        self._pace = Pace(self, self._refresh, self._bots_moved)
        self._quiet_until, self._drawing, self._playing = 0.0, False, False
        self._build_game_page()
        self.browser.watch(shelves.PREFIX, self._page_opened, self._page_changed)
        self.on_close(self._autosaves.close)
        self.on_close(self._drop_screen)
        if seating is None:
            self._set_up()
            return
        self._start(seating)
        waiting = any(save.whose != Whose.LIVE for save in self._autosaves.listing())
        if waiting and not self._notice.value:
            self._say("An unfinished game is saved here. To resume it, press New game.")

    def _build_game_page(self) -> None:
        self._sidebar = bar = Sidebar(self.guard(self._press, keep=True))
        self._style = ipywidgets.HTML(layout={"display": "none"})
        self._notice = ipywidgets.HTML(_dom_classes=["ml-note"])
        self._undo = self._button("Undo", self._take_back)
        self._download = ipywidgets.HTML()
        self._upload = upload_button(self, "Load", ".json", self._load, saves.MAX_BYTES)
        self._view, self._tools = classed("ml-view", []), classed("ml-tools", [])
        menu = [self._undo, self._download, self._upload, self._button("New game", self._set_up)]
        asking = [bar.prompt, bar.main, self.message, self._notice, bar.note, bar.controls]
        rest = [bar.others, bar.asides, bar.standings, bar.log, self._tools]
        side = classed("ml-side", [*asking, *rest, classed("ml-tools", menu)])
        self._columns = classed("ml-columns", [self._view, side])

    @property
    def game(self) -> BaseGame | None:
        """The game being played, or None before one has started."""
        return self._screen.game if self._screen else None

    def picture(self) -> Picture | None:
        if self.closed:
            return None
        seating = self._screen.seating if self._screen else self._form().example()
        return screen_class(seating.game.kind).picture(seating)

    # Changing games.

    def _form(self) -> Setup:
        if self._setup is None:
            unfinished = Unfinished(self, self._autosaves, self._button, self._resume)
            self._setup = Setup(self, self._button, self._start, self._load, unfinished)
        return self._setup

    def _set_up(self) -> None:
        self._pace.stop()
        self._playing = False
        if self._screen:
            self._screen.leave()
        self._form().open(self._show_game if self._screen else None)
        self.fill(self._form().box)

    def _start(self, seating: Seating) -> None:
        self._pace.stop()
        with lifetime.collecting(parts := WeakSet[ipywidgets.Widget]()):
            screen = screen_class(seating.game.kind)(seating, self._shell)
        self._playing = False
        self._view.children = self._tools.children = self._sidebar.controls.children = ()
        self._drop_screen()
        self._screen, self._screen_parts = screen, parts
        self._autosaves.begin()
        self._seen, self._kept, self._logged = (-1, -1), "", 0
        self._style.value = f"<style>{screen.css}</style>"
        self._view.children = [screen.view]
        has_bots = any(bot is not None for bot in seating.bots)
        self._tools.children = [*screen.tools, self._pace.speed] if has_bots else screen.tools
        self._show_game()
        if seating.lost_bots:
            self._say(f"A save cannot hold your own bot, so play {listed(seating.lost_bots)} too.")

    def _drop_screen(self) -> None:
        if self._screen:
            self._screen.leave()
        for part in list(self._screen_parts):
            lifetime.free(part)

    def _show_game(self) -> None:
        self._playing = True
        self._say("")
        self._refresh()
        self.fill(self._style, self._columns)
        self.browser.show_top()

    def _load(self, name: str, content: bytes) -> None:
        self._start(Seating(game_from_json(content, name)))
        if not self._notice.value:
            self._say(f"Loaded {name}.")
        self.focus_on(self._sidebar.next_focus())

    def _resume(self, name: str, as_copy: bool) -> None:
        """The game moves to a new autosave, in case a kernel is still writing to the old one."""
        if name == self._autosaves.current:
            self._show_game()
            return
        seating = Seating(self._autosaves.load(name))
        seating.touched = not as_copy
        self._start(seating)
        if not as_copy and (seating.game.over or self._autosaves.is_kept()):
            self._autosaves.discard(name)

    # News from the page.

    def _page_opened(self) -> None:
        self._autosaves.reclaim()
        self._page_changed()

    def _page_changed(self) -> None:
        if not self._playing:
            self._form().unfinished.update()
        elif self._autosaves.refused:
            self._say(f"{shelves.NO_ROOM} {_PRESS_SAVE}")

    # Clicks.

    def _button(self, text: str, action: Callable[[], object]) -> ipywidgets.Button:
        """One that keeps the keyboard, unless it leads to another screen."""
        button = ipywidgets.Button(description=text)
        choice = Choice(text, action)
        button.on_click(self.guard(lambda _: self._press(choice, keeps_focus=True), keep=True))
        return button

    def _press(self, choice: Choice, keeps_focus: bool = False) -> None:
        """The wait starts once the work is done, as a second click may be queued behind it."""
        if choice.do is None or time.monotonic() < self._quiet_until:
            return
        self._report(None)
        self._say("")
        was_playing = self._playing
        try:
            choice.do()
        finally:
            self._refresh()
            if not self._playing:
                if was_playing:
                    self.focus_on(self._form().kind)
            elif not (keeps_focus and was_playing) or self._undo.disabled:
                self.focus_on(self._sidebar.next_focus(choice.key))
            self._quiet_until = time.monotonic() + DOUBLE_CLICK

    def _take_back(self) -> None:
        assert self._screen
        self._screen.seating.undo()
        self._pace.stop()
        if not self._screen.seating.people:
            self._pace.pause()

    def _bots_moved(self) -> None:
        assert self._screen
        self._refresh()
        # A click meant for "Skip ahead" must not answer a question.
        if not self._screen.seating.bot_to_act:
            self._quiet_until = time.monotonic() + DOUBLE_CLICK
            if self._sidebar.main.choices[0].do is None:  # A grey button drops the keyboard.
                self.focus_on(self._sidebar.next_focus())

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
        question = screen.ending() if game.over else screen.ask()
        if question:
            self._pace.stop()
        else:
            question = Question(game.prompt, [self._pace.choice(seating)], game.to_act)
            self._pace.go(seating, self._reading)
        screen.draw()
        self._sidebar.show(screen, question, () if game.over else screen.asides())
        self._undo.disabled = not game.history
        self._save(seating)

    def _save(self, seating: Seating) -> None:
        """Nothing is written until a person has acted, and a finished game leaves no autosave."""
        game = seating.game
        if (text := game.to_json()) == self._kept:
            return
        self._kept = text
        self._download.value = download_link("Save", f"monolab-round-{game.round}.json", text)
        try:
            if game.over:
                self._autosaves.discard(self._autosaves.current)
            elif seating.touched:
                self._autosaves.keep(text)
        except BadFileError as error:
            self._say(f"{error} {_PRESS_SAVE}")
