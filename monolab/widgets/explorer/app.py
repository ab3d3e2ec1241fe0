"""The explorer: it reads the controls, asks for the odds, and draws the board and the open tab."""

from dataclasses import replace
from fractions import Fraction
from functools import partial
from importlib.resources import files

import ipywidgets

from monolab._checks import shown
from monolab._display import percent
from monolab._seeds import as_seed
from monolab.board import Board
from monolab.drawing.board.heat import Heat
from monolab.drawing.board.spaces import describe, paint_board
from monolab.drawing.primitives.painter import Painter
from monolab.drawing.primitives.palette import MUTED
from monolab.drawing.primitives.picture import Picture
from monolab.drawing.primitives.raster import as_picture
from monolab.errors import BadValueError, MonolabError
from monolab.odds.model.options import checked_model
from monolab.rules import Rules, as_rules
from monolab.strategy import Steering, Strategy, aim_for
from monolab.widgets.base import LiveCanvas, Panel, classed
from monolab.widgets.explorer.best import BestView
from monolab.widgets.explorer.controls import Controls
from monolab.widgets.explorer.maps import heat_map
from monolab.widgets.explorer.results import Results
from monolab.widgets.explorer.rolling import RollView
from monolab.widgets.explorer.scene import ExplorerTab, Scene, paragraphs
from monolab.widgets.explorer.setting import Models, Setting
from monolab.widgets.explorer.simulating import SimulateView
from monolab.widgets.explorer.views import FormulaView, HandView, OddsView, WhyView, paint_odds

_PROGRESS = '<div class="ml-busy" role="progressbar" aria-label="Working it out"></div>'


def explore(
    rules: Rules | None = None,
    *,
    strategy: Strategy | None = None,
    supply: object = None,
    jail: str = "pay",
    seed: int | None = None,
) -> "Explorer":
    """A live board that shows the exact odds of every space, and how Strategy Cards change them.

    Leave it as the last line of a notebook cell. The arguments only say where the controls start,
    and mean what they do in `landing_odds`. `supply` is a whole percentage, such as 0.25; with no
    strategy it starts at 0, the classic game. `seed` fixes the dice.

    >>> explorer = explore(Rules("uk"), strategy=aim_for("Mayfair"), supply=0.5)
    >>> explorer.picture().alt.split(". ")[-2]
    'Aiming for Mayfair, supply 50%'
    """
    rules = as_rules(rules)
    played = aim_for(0) if strategy is None else strategy
    model = checked_model(rules, jail=jail, strategy=played, supply=supply)
    share = Fraction(strategy is not None) if supply is None else model.supply
    if not isinstance(share, Fraction) or share * 100 % 1:
        raise BadValueError(
            f"The supply slider moves in whole percentages, so it cannot start at {shown(supply)}. "
            "Give a number such as 0.33."
        )
    start = Setting(replace(rules, hand_limit=None), model.jail, "aim", (), share, rules.hand_limit)
    if isinstance(strategy, Steering):
        targets = rules.board.find(strategy.targets)
        start, strategy = (
            replace(start, play="aim" if strategy.wanted else "avoid", targets=targets),
            None,
        )
    elif strategy is not None:
        start = replace(start, play="own")
    return Explorer(start, Models(strategy), as_seed(seed))


class Explorer(Panel):
    """What `explore` returns."""

    def __init__(self, start: Setting, models: Models, seed: int) -> None:
        super().__init__(files(__package__).joinpath("explorer.css").read_text("utf-8"))
        self._models, self._results = models, Results(self, self._draw)
        self._controls = controls = Controls(self, models, start, self.guard(self._draw))
        self._canvas = LiveCanvas(self.guard(controls.click))
        self._board: Board | None = None
        self._rolling = RollView(self, self._draw, seed)
        self._views: list[ExplorerTab] = [
            OddsView(),
            self._rolling,
            WhyView(),
            FormulaView(),
            HandView(controls),
            BestView(),
            SimulateView(self, self._draw, seed),
        ]
        self._tabs = ipywidgets.Tab(
            [view.body for view in self._views], titles=[view.title for view in self._views]
        )
        self._tabs.observe(self.guard(lambda _: self._draw()), "selected_index")
        self._status = ipywidgets.HTML(_dom_classes=["ml-status"])
        self._alt = ipywidgets.HTML(_dom_classes=["ml-unseen"])
        side = classed("ml-side", [*controls.rows, self._status, self._tabs])
        self._below = ipywidgets.HTML()
        self.fill(self._alt, classed("ml-columns", [self._canvas, side]), self._below)
        self.add_class("ml-explorer")
        with self.lock:
            self._scene(now=True)  # A faulty strategy raises here, in the cell.
            self._draw()

    def picture(self) -> Picture:
        """The board and its odds as they are now, as a still picture."""
        with self.lock:
            scene = self._scene(now=True)
            assert scene is not None
            setting, heat = scene.setting, heat_map(scene, self._controls.map.value, now=True)
            painter, box = paint_board(
                scene.board, heat, highlights=scene.picked, targets=setting.targets
            )
            paint_odds(scene, painter, box, *scene.bars(setting))
            return as_picture(painter, self._describe(scene, heat))

    def _scene(self, now: bool = False) -> Scene | None:
        """The odds of the present setting, worked out at once if that is quick."""
        setting, models, results = self._controls.setting, self._models, self._results
        # Once one supply is solved the others are quick, unless the strategy varies with it.
        slides = not setting.hand_limit and setting.play != "best"
        utmost = setting.holding() if slides else setting
        quick = slides and ((setting.is_small and setting.play != "own") or results.has(utmost))
        classic, most, odds = (
            results.get(each, partial(models.odds, each), now or quick)
            for each in (setting.classic, utmost, setting)
        )
        if classic is None or most is None or odds is None:
            return None
        return Scene(setting, odds, classic, most, self._controls.picked, models, results)

    def _draw(self) -> None:
        setting = self._controls.setting
        view = self._views[self._tabs.selected_index or 0]
        self._controls.tidy()
        self._rolling.follow(setting)
        if self._board != setting.rules.board:
            self._board = setting.rules.board
            self._canvas.set_board(self._board)
        frame, text, alt, view.below = None, "", "", ""
        try:
            if scene := self._scene():
                heat = heat_map(scene, self._controls.map.value)
                marks = view.on_board(scene)
                painter, box = paint_board(
                    scene.board, heat, targets=self._controls.targets, **marks
                )
                text = view.show(scene, painter, box)
                frame, alt = painter, self._describe(scene, heat)
        except MonolabError as refusal:
            text = paragraphs(refusal, style="ml-message")
        finally:
            busy = self._results.fetch() or self._rolling.worker.busy
            self._canvas.show(frame or self._bare("Working it out…" if busy else "No odds to show"))
            self._alt.value, self._below.value = paragraphs(alt), view.below
            self._status.value = _PROGRESS * busy
            for each in self._views:
                each.text.value = text if each is view else ""

    def _bare(self, message: str) -> Painter:
        painter, box = paint_board(
            self._controls.setting.rules.board, targets=self._controls.targets
        )
        painter.words(message, box, 24, MUTED)
        return painter

    def _describe(self, scene: Scene, heat: Heat) -> str:
        setting = scene.setting
        cards = "" if setting.play == "none" else f", {setting.cards.lower()}"
        return (
            describe(scene.board, heat, f"{scene.board.name}. {heat.caption}")
            + f" {self._models.describe(setting)}{cards}."
            + f" {scene.name}: {percent(scene.share(scene.odds.floats))}."
        )
