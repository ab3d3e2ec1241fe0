"""The explorer: it reads the controls, asks for the odds, and draws the board and the open tab."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from importlib.resources import files

import ipywidgets

from monolab._display import Markup, percent
from monolab.board import Board
from monolab.classwork.work.work import Work
from monolab.drawing.board.heat import LEGEND_HEIGHT, Heat
from monolab.drawing.board.layout import layout
from monolab.drawing.board.spaces import describe, heat_table, paint_board
from monolab.drawing.primitives.painter import Box, Painter
from monolab.drawing.primitives.palette import INK, MUTED, WHITE
from monolab.drawing.primitives.picture import Picture
from monolab.drawing.primitives.svg import as_picture
from monolab.errors import MonolabError, TooLargeError
from monolab.rules import Rules
from monolab.strategy import Strategy
from monolab.widgets.base import LiveCanvas, Panel, classed, free
from monolab.widgets.design import key_for
from monolab.widgets.explorer.centre import Insets
from monolab.widgets.explorer.column import Column
from monolab.widgets.explorer.controls import Controls
from monolab.widgets.explorer.design_editor import DesignEditor
from monolab.widgets.explorer.maps import heat_map
from monolab.widgets.explorer.models import Models
from monolab.widgets.explorer.results import Results
from monolab.widgets.explorer.scene import ExplorerTab, Scene, odds_of, paragraphs
from monolab.widgets.explorer.setting import Setting
from monolab.widgets.explorer.sizes import TRY_ANYTHING, what_to_try
from monolab.widgets.explorer.tabs.best import BestView
from monolab.widgets.explorer.tabs.design import DesignView
from monolab.widgets.explorer.tabs.formula import FormulaView
from monolab.widgets.explorer.tabs.game import GameView
from monolab.widgets.explorer.tabs.hand import HandView
from monolab.widgets.explorer.tabs.odds import OddsView, paint_headline
from monolab.widgets.explorer.tabs.rolling import RollView
from monolab.widgets.explorer.tabs.simulating import SimulateView
from monolab.widgets.explorer.tabs.waiting import WaitView
from monolab.widgets.explorer.tabs.why import WhyView
from monolab.widgets.viewer import Viewer

_VEIL = f"{WHITE}99"


def _refused(error: MonolabError) -> str:
    """The library's advice on a size is about its arguments, so the controls' takes its place."""
    return paragraphs(
        TRY_ANYTHING if isinstance(error, TooLargeError) else error, style="ml-message"
    )


class Explorer(Panel):
    """What `explore` returns. `own` is the user's strategy, if it is not one of ours.

    `work` keeps the student's design, and their games with it. Nobody is asked who they are
    until they open the Design tab.
    """

    _designs_cards = True
    _only_designs = False

    def __init__(
        self, start: Setting, own: Strategy | None, seed: int, work: Work | None = None
    ) -> None:
        super().__init__(files(__package__).joinpath("explorer.css").read_text("utf-8"))
        self._models, self._results = Models(own), Results(self, self._draw)
        self._controls = controls = Controls(self, own, start, self.guard(self._draw))
        self._canvas = LiveCanvas(self.guard(self._click))
        self._insets = Insets(self._canvas)
        self._viewer = Viewer()
        self._viewer.observe(self.guard(lambda _: self._reshape(), keep=True), "narrow")
        self._board: Board | None = None
        self._last_heat: Heat | None = None
        self._work, self._key = work or Work("games", "Games"), key_for(start.rules)
        self._editor = DesignEditor(
            controls, self.guard(self._play), self._open_design, self._designs_cards
        )
        self._designing = DesignView(self._editor, controls)
        self._views = self._make_views(seed)
        self._tabs = ipywidgets.Tab(
            [view.body for view in self._views], titles=[view.title for view in self._views]
        )
        self._tabs.observe(self.guard(lambda _: self._tab_opened()), "selected_index")
        self._alt = ipywidgets.HTML(_dom_classes=["ml-unseen"])
        self._below = ipywidgets.HTML()
        columns = classed("ml-columns", [self._insets, classed("ml-side", self._side())])
        self._exploring = classed("ml-exploring", [self._viewer, self._alt, columns, self._below])
        self._game = classed("ml-exploring", [])
        self.fill(self._exploring, self._game)
        self.add_class("ml-explorer")
        # A faulty strategy raises here, in the cell. Earned cards take longer, and show progress.
        if not start.earned:
            self._scene(now=True)
        if own and (start.earned or not start.has_cards):
            odds_of(start.supplied(), self._models, self._results, now=True)
        self._draw()

    def _make_views(self, seed: int) -> list[ExplorerTab]:
        controls, self._rolling = self._controls, RollView(self, self._draw, seed)
        return [
            OddsView(),
            self._rolling,
            WhyView(),
            GameView(controls),
            WaitView(controls),
            HandView(),
            FormulaView(),
            BestView(self, controls),
            SimulateView(self, controls, self._draw, seed),
            self._designing,
        ]

    def _side(self) -> list[ipywidgets.Widget]:
        return [*self._controls.rows, self._results.worker.bar, self._tabs]

    def picture(self) -> Picture:
        """The board and its odds as they are now, as a static picture."""
        with self.lock:
            scene = self._scene(now=True)
            assert scene is not None
            heat = heat_map(scene, self._controls.map.value, now=True)
            painter, box = paint_board(
                scene.board, heat, highlights=scene.picked, targets=scene.targets
            )
            paint_headline(scene, painter, box.inset(0, max(0, box.height - 150) / 2))
            return as_picture(painter, self._describe(scene, heat), heat_table(scene.board, heat))

    @property
    def _view(self) -> ExplorerTab:
        return self._views[self._tabs.selected_index or 0]

    def resume_design(self) -> None:
        """Open at the design of whoever is already working, if they have one."""
        self._editor.keep_in(self._work, self._key, asks_who=False)

    def _open_design(self) -> None:
        self._tabs.selected_index = self._views.index(self._designing)

    def _tab_opened(self) -> None:
        if self._view is self._designing:
            self.add_class("ml-designing")
            self._editor.keep_in(self._work, self._key, asks_who=True)
        else:
            self.remove_class("ml-designing")
        self._draw()

    def _game_rules(self) -> Rules:
        rules, limit = self._controls.rules, self._controls.setting.hand_limit
        return replace(rules, strategy_deck=self._designs_cards and rules.deck, hand_limit=limit)

    def _play(self) -> None:
        """A game takes the explorer's place. The two style sheets must not meet."""
        from monolab.widgets.explorer.playing import DesignPlay

        if self._game.children:
            return
        game = DesignPlay(self._game_rules, self._work)
        back = self.button("Back to the design", self._stop_playing)
        self._results.worker.cancel()
        self._game.children = [classed("ml-row", [back]), game]
        self._exploring.layout.display = "none"
        self.remove_class("ml-explorer")
        self.focus_on(game)
        self.browser.show_top()

    def _stop_playing(self) -> None:
        parts, self._game.children = self._game.children, []
        for part in parts:
            free(part)
        self._exploring.layout.display = None
        self.add_class("ml-explorer")
        self._draw()
        self.focus_on(self._editor.play)

    def _click(self, place: int) -> None:
        if self._controls.clicking.value or not self._view.click(place):
            self._controls.click(place)

    def _scene(self, now: bool = False) -> Scene | None:
        """The odds of the present setting, worked out at once if that is quick."""
        controls, models, results = self._controls, self._models, self._results
        setting = controls.setting
        classic = odds_of(setting.classic, models, results, now)
        odds = odds_of(setting, models, results, now)
        if classic is None or odds is None:
            return None
        return Scene(setting, odds, classic, controls.targets, controls.picked, models, results)

    def _follow_controls(self) -> None:
        controls = self._controls
        controls.tidy()
        setting = controls.setting
        with controls.quietly():
            for view in self._views:
                view.follow(setting, controls.picked)
        if self._board != setting.rules.board:
            self._board, self._last_heat = setting.rules.board, None
            self._canvas.set_board(self._board, self._viewer.narrow)

    def _reshape(self) -> None:
        self._board = None
        self._draw()

    @contextmanager
    def _middle(self, painter: Painter, box: Box) -> Iterator[tuple[Painter, Box]]:
        """Where to paint in the middle of the board. On a phone too it seems to be the wide one."""
        if not self._viewer.narrow:
            yield painter, box
            return
        column, wide = Column(box.inset(-11, 0)), layout(self._controls.rules.board).centre
        yield column, wide.inset(16, 12).cut("bottom", LEGEND_HEIGHT)[1]
        column.paint_on(painter)

    def _draw(self) -> None:
        self._follow_controls()
        view = self._view
        frame, text, alt, below, advice = None, "", "", "", ""
        try:
            if scene := self._scene():
                frame, text, alt, below = self._drawn(scene, view)
        except TooLargeError:
            setting = self._controls.setting.in_effect
            advice = what_to_try(setting, self._models, self._only_designs)
            text = paragraphs(advice, style="ml-message")
        except MonolabError as refusal:
            text = _refused(refusal)
        finally:
            busy = self._results.fetch()
            self._canvas.show(frame or self._without_odds(busy, advice))
            self._insets.show(view.insets if frame else (), self._canvas.frame.size)
            self._alt.value, self._below.value = paragraphs(alt), below
            for each in self._views:
                each.text.value = text if each is view else ""

    def _drawn(self, scene: Scene, view: ExplorerTab) -> tuple[Painter, str, str, str]:
        """The frame, the tab's text, the board in words, and what goes under it."""
        own_heat = view.heat(scene)
        self._controls.map.disabled = own_heat is not None
        heat = own_heat or heat_map(scene, self._controls.map.value)
        self._last_heat = heat
        painter, box = paint_board(
            scene.board,
            heat,
            targets=scene.targets,
            narrow=self._viewer.narrow,
            **view.on_board(scene),
        )
        view.below, view.insets = "", []
        try:
            with self._middle(painter, box) as middle:
                text = view.show(scene, *middle)
        except MonolabError as refusal:
            text = _refused(refusal)
        below = view.below
        if self._controls.figures.value:
            figures = *(inset.chart.table for inset in view.insets), heat_table(scene.board, heat)
            tables = [table.html() for table in figures if table]
            below += Markup(f'<div class="ml-tables">{"".join(tables)}</div>')
        return painter, text, self._describe(scene, heat), below

    def _without_odds(self, busy: bool, advice: str) -> Painter:
        """The board while it waits, with its last colours faded, or else with none."""
        busy = busy and not advice
        heat = self._last_heat if busy else None
        board, targets = self._controls.setting.rules.board, self._controls.targets
        painter, box = paint_board(board, heat, targets=targets, narrow=self._viewer.narrow)
        if heat:
            painter.rect(Box(0, 0, *painter.size), _VEIL)
            advice = "The faded figures are from before your change."
        title = "Working it out…" if busy else "No odds to show"
        with self._middle(painter, box) as (middle, box):
            above, under = box.inset(30, 0).cut("top", box.height / 2)
            middle.words(title, above.cut("bottom", 44)[0], 28, INK, bold=True)
            middle.words(advice, under.cut("top", 84)[0], 19, MUTED)
        return painter

    def _describe(self, scene: Scene, heat: Heat) -> str:
        setting = scene.setting.in_effect
        cards = f", {setting.cards.lower()}" if setting.has_cards else ""
        return (
            describe(scene.board, heat, f"{scene.board.name}. {heat.caption}")
            + f" {self._models.describe(setting)}{cards}."
            + f" {scene.name}: {percent(scene.share(scene.odds.floats))}."
        )
