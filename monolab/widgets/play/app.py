"""The shell round either game: it asks, lets the bots move, undoes, saves and loads."""

import time
from collections.abc import Callable, Sequence
from importlib.resources import files
from weakref import WeakSet

import ipywidgets

from monolab._display import escape, is_served, listed
from monolab.classwork.work.games import SavedGame, SavedGames
from monolab.classwork.work.log import new_id
from monolab.classwork.work.work import Work
from monolab.drawing.primitives.picture import Picture
from monolab.errors import TooLargeError
from monolab.games import game_from_json, saves
from monolab.games.base import BaseGame
from monolab.widgets import lifetime
from monolab.widgets.base import Panel, classed, download_link, upload_button
from monolab.widgets.design import saved_design
from monolab.widgets.play.editing import DRAFT_NOTE, Editor, EditorShell, open_editor
from monolab.widgets.play.game_list import GameList
from monolab.widgets.play.options import ClassicOptions
from monolab.widgets.play.pace import Pace
from monolab.widgets.play.screen import Choice, Question, Screen, Shell, screen_class
from monolab.widgets.play.seating import Seating
from monolab.widgets.play.setup import Setup
from monolab.widgets.play.sidebar import Sidebar
from monolab.widgets.play.table import Table
from monolab.widgets.store import keep

_SHEETS = ("play.css", "editor.css", "in_class.css")
DOUBLE_CLICK = 0.35
"""Seconds after a click has been dealt with in which another is taken for its second half."""


class Play(Panel):
    """What `ml.play` returns. It starts at `table`, or else where every student starts.

    That is at the table that `opening()` gives or, without it, at the set-up screen. `work` is
    where the games are kept.
    """

    def __init__(
        self,
        table: Table | None,
        coach: bool = True,
        work: Work | None = None,
        opening: Callable[[], Table] | None = None,
    ) -> None:
        sheets = (files(__package__) / name for name in _SHEETS)
        super().__init__("".join(sheet.read_text("utf-8") for sheet in sheets))
        self.add_class("ml-play")
        self._coach, self._opening = coach, opening
        self._work = work or Work("games", "Games")
        self._saved = SavedGames(self._work)
        self._student = self._work.student if self._work.is_open else None
        self._screen: Screen | None = None
        self._screen_parts = WeakSet[ipywidgets.Widget]()
        self._setup: Setup | None = None
        self._editor: Editor | None = None
        self._editor_parts = WeakSet[ipywidgets.Widget]()
        self._pace = Pace(self, self._refresh, self._bots_moved)
        self._quiet_until = self._no_roll_until = 0.0
        self._drawing = self._playing = False
        self._build_game_page()
        self.on_close(self._free_screen)
        self.on_close(self._drop_editor)
        if table:
            self._start(table)
        else:
            self._begin()
        keep(self._work, self)
        self._work.watch(self.guard(self._work_changed, keep=True), self)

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
        self._menu = classed("ml-tools", menu)
        self._side = classed("ml-side", [*asking, *rest, self._menu])
        self._columns = classed("ml-columns", [self._view, self._side])

    @property
    def game(self) -> BaseGame | None:
        """The game being played or set up, or None before there is one."""
        if self._editor:
            return self._editor.game
        return self._seating.game if self._seating else None

    @property
    def _seating(self) -> Seating | None:
        """The table on show, if its game is in this process."""
        table = self._screen.table if self._screen else None
        return table if isinstance(table, Seating) else None

    def picture(self) -> Picture | None:
        if self.closed:
            return None
        view = (self._screen.table if self._screen else self._form().example()).view()
        return screen_class(view.kind).picture(view)

    # Changing games.

    def _form(self) -> Setup:
        if self._setup is None:
            games = GameList(self, self._saved, self._button, self._resume)
            self._setup = Setup(self, self._button, self._start, self._edit, self._load, games)
        return self._setup

    def _begin(self) -> None:
        if self._opening:
            self._start(self._opening())
        else:
            self._set_up()

    def _set_up(self) -> None:
        self._pace.stop()
        self._playing = False
        if self._screen:
            self._screen.leave()
        self.fill(*self._set_up_page())
        self._offer_design(self._form().classic)
        if self._editor:
            self._drop_editor()
            self.focus_on(self._form().kind)

    def _set_up_page(self) -> Sequence[ipywidgets.Widget]:
        self._form().open(self._show_game if self._screen else None)
        return [self._form().box]

    def _offer_design(self, options: ClassicOptions) -> None:
        options.offer_design(saved_design(self._work))

    def _start(self, table: Table) -> None:
        refresh = table.on_change = self.guard(self._refresh)
        shell = Shell(self, refresh, self._start, self._set_up, self._coach and table.has_coach)
        with lifetime.collecting(parts := WeakSet[ipywidgets.Widget]()):
            screen = screen_class(table.view().kind)(table, shell)
        self._drop_screen()
        self._screen, self._screen_parts = screen, parts
        self._seen: object = None
        self._logged = 0
        self._style.value = f"<style>{screen.css}</style>"
        self._view.children = [screen.box]
        self._tools.children = [*screen.tools, *([self._pace.speed] if table.move_bots else [])]
        self._undo.layout.display = None if table.undo else "none"
        self._show_game()
        if self._seating and (lost := self._seating.lost_bots):
            self._say(f"A save cannot hold your own bot, so play {listed(lost)} too.")

    def _drop_screen(self) -> None:
        self._pace.stop()
        self._view.children = self._tools.children = self._sidebar.controls.children = ()
        self._free_screen()
        self._screen, self._playing, self._download.value = None, False, ""

    def _free_screen(self) -> None:
        if self._screen:
            self._screen.leave()
        for part in list(self._screen_parts):
            lifetime.free(part)

    def _show_game(self) -> None:
        self._playing = True
        self._say("")
        self._follow()
        self._pace.is_following = False
        self._refresh()
        if self._playing:
            self.fill(self._style, self._columns)
            self._drop_editor()
            self.browser.show_top()

    def _load(self, name: str, content: bytes) -> None:
        self._start(Seating(game_from_json(content, name)))
        if not self._notice.value:
            self._say(f"Loaded {name}.")
        self.focus_on(self._sidebar.next_focus())

    def _resume(self, game: SavedGame) -> None:
        on_show = self._seating.saved if self._seating else None
        if on_show and (on_show.key, on_show.text) == (game.key, game.text):
            self._show_game()
            return
        seating = Seating.resumed(game)
        if game.file:
            self._saved.claim(game)
        if DRAFT_NOTE in seating.game.notes:
            self._edit(seating.game, game)
        else:
            self._start(seating)

    # Setting up a position.

    def _edit(self, game: BaseGame, saved: SavedGame | None = None) -> None:
        shell = EditorShell(
            self, self._button, self._saved, self._play, self._edit_file, self._set_up, self._coach
        )
        with lifetime.collecting(parts := WeakSet[ipywidgets.Widget]()):
            editor = open_editor(shell, game, saved)
        self.fill(editor.box)
        self._drop_editor()
        self._editor, self._editor_parts = editor, parts
        self.browser.show_top()
        self.focus_on(editor.first_control)

    def _edit_file(self, name: str, content: bytes) -> None:
        self._edit(game_from_json(content, name))
        assert self._editor
        self._editor.keep()

    def _play(self, game: BaseGame) -> None:
        self._start(Seating(game))

    def _drop_editor(self) -> None:
        """The line for errors is the panel's own, and outlives the box that holds it."""
        self._editor, parts = None, list(self._editor_parts)
        for part in parts:
            if self.message in getattr(part, "children", ()):
                part.children = ()
        for part in parts:
            lifetime.free(part)

    # The student's work.

    def _work_changed(self) -> None:
        before, self._student = self._student, self._work.student if self._work.is_open else None
        is_unplayed = self._opening and not (self._seating and self._seating.saved)
        if self._student != before and (before or is_unplayed):
            self._forget_student()
        elif not self._drawing:
            self._follow()
            if self._student != before:
                self._refresh()
        if self._editor:
            self._editor.follow()
        elif self._setup and not self._playing:
            self._setup.games.update()
            self._offer_design(self._setup.classic)

    def _forget_student(self) -> None:
        self._drop_screen()
        self._report(None)
        if self._setup:
            self._setup.forget_names()
        if self._student:
            self._begin()
        else:
            self._set_up()

    def _follow(self) -> None:
        """Keep up with what other tabs have done to the game on show."""
        if not (seating := self._seating) or not seating.saved:
            return
        current = self._saved.current(seating.saved)
        if current is None:
            self._drop_screen()
            if not self._editor:
                self._set_up()
        elif seating.follow(current):
            self._pace.is_following = True
            self._refresh()

    def _keep(self, seating: Seating) -> None:
        if (text := seating.unsaved()) is None:
            return
        game = seating.saved or SavedGame(new_id(), "")
        try:
            self._saved.save(game, text)
            seating.saved = SavedGame(game.key, text)
        except TooLargeError:
            self._say("This game is too long for the browser to keep. Press Save to keep it.")

    # Clicks.

    def _button(self, text: str, action: Callable[[], object]) -> ipywidgets.Button:
        """One that keeps the keyboard, unless it leads to another screen."""
        button = ipywidgets.Button(description=text)
        choice = Choice(text, action)
        button.on_click(self.guard(lambda _: self._press(choice, keeps_focus=True), keep=True))
        return button

    def _press(self, choice: Choice, keeps_focus: bool = False) -> None:
        """The wait starts once the work is done, as a second click may be queued behind it.

        Players expect their roll, and are quick to it. So it waits only after a press in the same
        place, as the second half of a double click would be.
        """
        quiet_until = self._no_roll_until if choice.is_roll else self._quiet_until
        if choice.do is None or time.monotonic() < quiet_until:
            return
        self._report(None)
        self._say("")
        was_playing, was_main = self._playing, choice in self._sidebar.main.choices
        self._pace.is_following = False
        try:
            choice.do()
        finally:
            self._refresh()
            if not self._playing:
                if was_playing:
                    self.focus_on(self._form().kind)
            elif not (keeps_focus and was_playing) or self._undo.disabled:
                self.focus_on(self._sidebar.next_focus(choice.key))
            self._hush()
            if was_main or not was_playing:
                self._no_roll_until = self._quiet_until

    def _hush(self) -> None:
        self._quiet_until = time.monotonic() + DOUBLE_CLICK

    def _take_back(self) -> None:
        assert self._screen and self._screen.table.undo
        self._screen.table.undo()
        self._pace.stop()
        if not self._screen.table.people:
            self._pace.pause()

    def _bots_moved(self) -> None:
        assert self._screen
        self._refresh()
        # A click meant for "Skip ahead" must not answer a question.
        if not self._screen.table.is_waiting:
            self._hush()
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
        table, view = screen.table, screen.look()
        if self._seating:
            self._keep(self._seating)
        if table.moment != self._seen:
            self._seen, logged = table.moment, len(view.events)
            self._reading, self._logged = 1 + min(max(logged - self._logged, 1), 4), logged
            screen.moved()
        question = screen.ending() if view.over else screen.ask()
        if question:
            self._pace.stop()
        else:
            question = self._while_waiting(screen)
            # Voilà runs a cell before its page is up, and loses widgets that are made meanwhile.
            if self._work.is_open or not is_served():
                self._pace.go(table, self._reading)
        screen.draw()
        self._sidebar.show(screen, question, () if view.over else screen.asides())
        self._undo.disabled = not table.can_undo
        if table.save:
            name = f"monolab-round-{view.round}.json"
            self._download.value = download_link("Save", name, table.save())

    def _while_waiting(self, screen: Screen) -> Question:
        view, choice = screen.view, self._pace.choice(screen.table)
        return Question(view.prompt, [choice], view.to_act, screen.while_waiting())
