"""The explorer: it reads the controls, asks for the odds, and draws the board and the open tab."""

from dataclasses import replace
from fractions import Fraction
from importlib.resources import files

import ipywidgets

from monolab._checks import shown
from monolab._display import percent
from monolab._seeds import as_seed
from monolab.drawing.board import describe, paint_board
from monolab.drawing.heat import Heat, top_for
from monolab.drawing.painter import Painter
from monolab.drawing.palette import MUTED
from monolab.drawing.picture import Picture
from monolab.drawing.raster import as_picture
from monolab.errors import BadValueError, MonolabError
from monolab.odds.model import checked_model
from monolab.rules import Rules, as_rules
from monolab.strategy import Steering, Strategy, aim_for
from monolab.widgets.base import LiveCanvas, Panel, classed
from monolab.widgets.explorer.controls import Controls
from monolab.widgets.explorer.results import Results
from monolab.widgets.explorer.rolling import RollView
from monolab.widgets.explorer.scene import Scene, View, paragraphs
from monolab.widgets.explorer.setting import Models, Setting
from monolab.widgets.explorer.views import FormulaView, HandView, OddsView, WhyView, paint_odds
from monolab.widgets.explorer.centre import Bar

_CHANGES = {
    "change": "Change from classic, in percentage points",
    "direct": "Direct effect, in percentage points",
    "knock_on": "Knock-on effect, in percentage points",
}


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
    and mean what they do in `landing_odds`. `supply` is a whole percentage, such as 0.25. With
    no strategy, it starts on the classic game. `seed` fixes the dice.

    >>> explorer = explore(Rules("uk"), strategy=aim_for("Mayfair"), supply=0.5)
    >>> explorer.picture()
    Board: Mayfair 0. Highest: In Jail.
    """
    rules = as_rules(rules)
    model = checked_model(rules, jail=jail, strategy=strategy or aim_for(0), supply=supply)
    share = Fraction(0) if strategy is None and supply is None else Fraction(1)
    if supply is not None and (model.symbol is not None or (share := model.supply) * 100 % 1):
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
        self._board = None
        self._rolling = RollView(self, self._draw, seed)
        self._views: list[View] = [
            OddsView(),
            self._rolling,
            WhyView(),
            FormulaView(),
            HandView(controls),
        ]
        self._tabs = ipywidgets.Tab(
            [view.body for view in self._views], titles=[view.title for view in self._views]
        )
        self._tabs.observe(self.guard(lambda _: self._draw()), "selected_index")
        self._status = ipywidgets.HTML(_dom_classes=["ml-status", "ml-muted"])
        self._alt = ipywidgets.HTML(_dom_classes=["ml-unseen"])
        side = classed("ml-side", [*controls.rows, self._tabs, self._status])
        self.fill(self._alt, classed("ml-columns", [self._canvas, side]))
        self.add_class("ml-explorer")
        with self.lock:
            self._scene(now=True)  # A faulty strategy raises here, in the cell.
            self._draw()

    def picture(self) -> Picture:
        """The board as it is now, as a still picture."""
        with self.lock:
            setting = self._controls.setting
            odds, classic = (self._models.odds(s) for s in (setting, setting.classic))
            scene = Scene(
                setting, odds, classic, self._controls.picked, self._models, self._results
            )
            heat = self._heat(scene)
            painter, box = paint_board(
                scene.board, heat, highlights=scene.picked, targets=setting.targets
            )
            paint_odds(scene, painter, box, Bar(setting.cards, scene.share(odds.floats), True))
            return as_picture(painter, self._describe(scene, heat))

    def _wait(self) -> None:
        """Block until everything asked for is on show."""
        while self._results.worker.busy or self._rolling.worker.busy:
            self._rolling.worker.wait()
            self._results.worker.wait()
        with self.lock:
            return

    def _scene(self, now: bool = False) -> Scene | None:
        """The odds of the present setting, worked out at once if that is quick."""
        setting, models = self._controls.setting, self._models
        quick = setting.is_small and setting.play not in ("own", "best")
        quick |= not setting.hand_limit and self._results.has(setting.holding())
        wanted = [setting.classic, setting] + [setting.holding()] * (not setting.hand_limit)
        classic, odds, *_ = (
            self._results.get(each, lambda each=each: models.odds(each), now or quick)
            for each in wanted
        )
        if classic is None or odds is None:
            return None
        return Scene(setting, odds, classic, self._controls.picked, models, self._results)

    def _draw(self) -> None:
        setting = self._controls.setting
        view = self._views[self._tabs.selected_index or 0]
        self._controls.tidy()
        self._rolling.follow(setting)
        if self._board != setting.rules.board:
            self._board = setting.rules.board
            self._canvas.set_board(self._board)
        frame, text, alt = None, "", ""
        try:
            if scene := self._scene():
                heat = self._heat(scene)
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
            self._alt.value = paragraphs(alt)
            self._status.value = '<div class="ml-busy" role="status">Working…</div>' * busy
            for each in self._views:
                each.text.value = text if each is view else ""

    def _bare(self, message: str) -> Painter:
        painter, box = paint_board(
            self._controls.setting.rules.board, targets=self._controls.targets
        )
        painter.words(message, box, 24, MUTED)
        return painter

    def _heat(self, scene: Scene) -> Heat:
        """The scales stay fixed while the slider moves, so that the colours can be compared."""
        kind, odds, classic = self._controls.map.value, scene.odds.floats, scene.classic.floats
        if kind == "odds":
            return Heat(
                odds, "Share of all rolls that end on each space", top=top_for([1.9 / len(odds)])
            )
        most = (
            odds if scene.setting.hand_limit else self._models.odds(scene.setting.holding()).floats
        )
        change = [new - old for new, old in zip(odds, classic, strict=True)]
        if kind == "change":
            top = top_for(new - old for new, old in zip(most, classic, strict=True))
            return Heat(change, _CHANGES[kind], change=True, top=top)
        split = scene.comparison()
        values = getattr(split, kind).floats if split else [None] * len(odds)
        return Heat(values, _CHANGES[kind], change=True)

    def _describe(self, scene: Scene, heat: Heat) -> str:
        setting = scene.setting
        cards = "" if setting.play == "none" else f", {setting.cards.lower()}"
        return (
            describe(scene.board, heat, f"{scene.board.name}. {heat.caption}")
            + f" {self._models.describe(setting)}{cards}."
            + f" {scene.name}: {percent(scene.share(scene.odds.floats))}."
        )
