"""The Simulate tab: a simulation with its interval, beside the model's odds."""

import ipywidgets

from monolab._display import percent
from monolab.drawing.primitives.painter import Box, Painter
from monolab.odds.simulation import Simulation, simulate
from monolab.widgets.base import Panel, classed
from monolab.widgets.explorer import centre
from monolab.widgets.explorer.centre import Bar
from monolab.widgets.explorer.scene import WORKING, ExplorerTab, Redraw, Scene, folded, paragraphs


class SimulateView(ExplorerTab):
    title = "Simulate"

    def __init__(self, panel: Panel, redraw: Redraw, seed: int) -> None:
        self._redraw, self._seed = redraw, seed
        counts = [(f"{10**power:,}", 10**power) for power in range(3, 7)]
        self.rolls = ipywidgets.Dropdown(description="Rolls", options=counts, value=100_000)
        self.real = ipywidgets.Checkbox(
            description="Real decks",
            indent=False,
            tooltip="Decks are shuffled once and cycle, and you play only the cards that you draw",
        )
        for control in (self.rolls, self.real):
            control.observe(panel.guard(lambda _: redraw()), "value")
        self.again = panel.button("Again", self._again, tooltip="Simulate with new dice")
        super().__init__(classed("ml-line", [self.rolls, self.real, self.again]))

    def _again(self) -> None:
        self._seed = (self._seed + 1) % 10**9
        self._redraw()

    def show(self, scene: Scene, painter: Painter, box: Box) -> str:
        rolls, real, seed = self.rolls.value, self.real.value, self._seed
        setting = scene.setting if scene.setting.has_cards else scene.setting.classic

        def run() -> Simulation:
            options = scene.models.options(setting)
            if real:
                options |= {"supply": None, "countered": 0}
            return simulate(
                setting.hand_rules,
                rolls=rolls,
                seed=seed,
                real_decks=real,
                progress=False,
                **options,
            )

        result = scene.results.get(("simulation", setting, rolls, real, seed), run)
        model, exact = scene.share(scene.odds.floats), scene.odds.floats
        decks = "with real decks" if real else "under the model's assumptions"
        box = centre.heading(painter, box, scene.name, f"{rolls:,} simulated rolls, {decks}")
        pair, box = box.cut("top", 76)
        theory = Bar("The model", model)
        if result is None:
            centre.bars(painter, pair, [theory, Bar("Simulated", None, True)])
            return WORKING
        seen, (low, high) = scene.share(result.floats), result.interval(scene.picked)
        centre.bars(painter, pair, [theory, Bar("Simulated", seen, True, (low, high))])
        centre.columns(painter, box, scene.board, result.floats, exact, "simulated")
        inside = sum(result._holds(*pair) for pair in enumerate(exact))
        if not real:
            lesson = "Expect about 19 in 20."
        elif setting.has_cards:
            lesson = (
                "Real decks cycle, you play only the cards that you draw, and nobody counters. The "
                "gap is what the model leaves out."
            )
        else:
            lesson = "Real decks cycle, which the model leaves out."
        return paragraphs(
            f"{scene.name}: about {percent(seen)}, with a 95% interval from {percent(low)} to "
            f"{percent(high)}. The model's {percent(model)} is "
            f"{'inside' if result._holds(scene.picked, model) else 'outside'} it.",
            f"The model is inside {inside} of the {len(exact)} spaces' intervals. {lesson}",
        ) + folded("What this assumes", paragraphs(*result.assumptions, style="ml-muted"))
