"""The explorer: it reads the controls, asks for the odds, and draws the board and the open tab."""

from importlib.resources import files

import ipywidgets

from monolab._display import Markup, percent
from monolab.board import Board
from monolab.drawing.board.heat import Heat
from monolab.drawing.board.spaces import describe, heat_table, paint_board
from monolab.drawing.primitives.painter import Painter
from monolab.drawing.primitives.palette import MUTED
from monolab.drawing.primitives.picture import Picture
from monolab.drawing.primitives.svg import as_picture
from monolab.errors import MonolabError, TooLargeError
from monolab.strategy import Strategy
from monolab.widgets.base import LiveCanvas, Panel, classed
from monolab.widgets.explorer.centre import Insets
from monolab.widgets.explorer.controls import Controls
from monolab.widgets.explorer.maps import heat_map
from monolab.widgets.explorer.models import Models
from monolab.widgets.explorer.results import Results
from monolab.widgets.explorer.scene import ExplorerTab, Scene, odds_of, paragraphs
from monolab.widgets.explorer.setting import Setting
from monolab.widgets.explorer.tabs.best import BestView
from monolab.widgets.explorer.tabs.formula import FormulaView
from monolab.widgets.explorer.tabs.game import GameView
from monolab.widgets.explorer.tabs.hand import HandView
from monolab.widgets.explorer.tabs.odds import OddsView, paint_headline
from monolab.widgets.explorer.tabs.rolling import RollView
from monolab.widgets.explorer.tabs.simulating import SimulateView
from monolab.widgets.explorer.tabs.waiting import WaitView
from monolab.widgets.explorer.tabs.why import WhyView

_TOO_LARGE = "This is too large to work out. Try other cards, fewer rolls or a lower limit."


def _refused(error: MonolabError) -> str:
    """The library's advice on a size is about its arguments, so the controls' takes its place."""
    return paragraphs(_TOO_LARGE if isinstance(error, TooLargeError) else error, style="ml-message")


class Explorer(Panel):
    """What `explore` returns. `own` is the user's strategy, if it is not one of ours."""

    def __init__(self, start: Setting, own: Strategy | None, seed: int) -> None:
        super().__init__(files(__package__).joinpath("explorer.css").read_text("utf-8"))
        self._models, self._results = Models(own), Results(self, self._draw)
        self._controls = controls = Controls(self, own, start, self.guard(self._draw))
        self._canvas = LiveCanvas(self.guard(self._click))
        self._insets = Insets(self._canvas)
        self._board: Board | None = None
        self._rolling = RollView(self, self._draw, seed)
        self._views: list[ExplorerTab] = [
            OddsView(),
            self._rolling,
            WhyView(),
            GameView(controls),
            WaitView(controls),
            HandView(),
            FormulaView(),
            BestView(self, controls),
            SimulateView(self, controls, self._draw, seed),
        ]
        self._tabs = ipywidgets.Tab(
            [view.body for view in self._views], titles=[view.title for view in self._views]
        )
        self._tabs.observe(self.guard(lambda _: self._draw()), "selected_index")
        self._alt = ipywidgets.HTML(_dom_classes=["ml-unseen"])
        side = classed("ml-side", [*controls.rows, self._results.worker.bar, self._tabs])
        self._below = ipywidgets.HTML()
        self.fill(self._alt, classed("ml-columns", [self._insets, side]), self._below)
        self.add_class("ml-explorer")
        # A faulty strategy raises here, in the cell. Earned cards take longer, and show progress.
        if not start.earned:
            self._scene(now=True)
        if own and (start.earned or not start.has_cards):
            odds_of(start.supplied(), self._models, self._results, now=True)
        self._draw()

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
            self._board = setting.rules.board
            self._canvas.set_board(self._board)

    def _draw(self) -> None:
        self._follow_controls()
        view = self._view
        frame, text, alt, below = None, "", "", ""
        try:
            if scene := self._scene():
                frame, text, alt, below = self._drawn(scene, view)
        except MonolabError as refusal:
            text = _refused(refusal)
        finally:
            busy = self._results.fetch()
            self._canvas.show(frame or self._bare("Working it out…" if busy else "No odds to show"))
            self._insets.show(view.insets if frame else (), self._canvas.frame.size)
            self._alt.value, self._below.value = paragraphs(alt), below
            for each in self._views:
                each.text.value = text if each is view else ""

    def _drawn(self, scene: Scene, view: ExplorerTab) -> tuple[Painter, str, str, str]:
        """The frame, the tab's text, the board in words, and what goes under it."""
        own_heat = view.heat(scene)
        self._controls.map.disabled = own_heat is not None
        heat = own_heat or heat_map(scene, self._controls.map.value)
        painter, box = paint_board(scene.board, heat, targets=scene.targets, **view.on_board(scene))
        view.below, view.insets = "", []
        try:
            text = view.show(scene, painter, box)
        except MonolabError as refusal:
            text = _refused(refusal)
        below = view.below
        if self._controls.figures.value:
            figures = *(inset.chart.table for inset in view.insets), heat_table(scene.board, heat)
            tables = [table.html() for table in figures if table]
            below += Markup(f'<div class="ml-tables">{"".join(tables)}</div>')
        return painter, text, self._describe(scene, heat), below

    def _bare(self, message: str) -> Painter:
        painter, box = paint_board(
            self._controls.setting.rules.board, targets=self._controls.targets
        )
        painter.words(message, box, 24, MUTED)
        return painter

    def _describe(self, scene: Scene, heat: Heat) -> str:
        setting = scene.setting.in_effect
        cards = f", {setting.cards.lower()}" if setting.has_cards else ""
        return (
            describe(scene.board, heat, f"{scene.board.name}. {heat.caption}")
            + f" {self._models.describe(setting)}{cards}."
            + f" {scene.name}: {percent(scene.share(scene.odds.floats))}."
        )
