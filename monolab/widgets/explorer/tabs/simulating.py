"""The Simulate tab: a simulation with its interval, beside the model's odds."""

from typing import TYPE_CHECKING

import ipywidgets

from monolab._display import percent
from monolab.drawing.primitives.painter import Box, Painter
from monolab.odds.steps import Steps
from monolab.widgets.base import Panel
from monolab.widgets.explorer import centre
from monolab.widgets.explorer.centre import Bar
from monolab.widgets.explorer.controls import Controls, line
from monolab.widgets.explorer.places import Places
from monolab.widgets.explorer.scene import WORKING, ExplorerTab, Redraw, Scene, assumed, paragraphs
from monolab.widgets.explorer.setting import Setting

if TYPE_CHECKING:
    from monolab.odds.simulation import Simulation


def _why_not_real(setting: Setting) -> str:
    """Why real decks cannot play this setting, if they cannot."""
    if setting.has_supply:
        return "Real decks deal their own cards. To try them, choose Earned at Go or Hand limit."
    if setting.in_effect.countered:
        return "With real decks nobody counters. To try them, set Counters to 0%."
    return ""


class SimulateView(ExplorerTab):
    title = "Simulate"

    def __init__(self, panel: Panel, controls: Controls, redraw: Redraw, seed: int) -> None:
        self._redraw, self._seed = redraw, seed
        counts = [(f"{10**power:,}", 10**power) for power in range(3, 7)]
        self.rolls = ipywidgets.Dropdown(description="Throws", options=counts, value=100_000)
        self.real = ipywidgets.Checkbox(
            description="Real decks",
            indent=False,
            tooltip="Decks are shuffled once and cycle, and you play only the cards that you draw",
        )
        for control in (self.rolls, self.real):
            controls.watch(control)
        self.again = panel.button("Again", self._again, tooltip="Simulate with new dice")
        super().__init__(line(self.rolls, self.real, self.again))

    def follow(self, setting: Setting, picked: Places) -> None:
        self.real.disabled = bool(_why_not_real(setting))
        if self.real.disabled:
            self.real.value = False

    def _again(self) -> None:
        self._seed = (self._seed + 1) % 10**9
        self._redraw()

    def show(self, scene: Scene, painter: Painter, box: Box) -> str:
        rolls, real, seed = self.rolls.value, self.real.value, self._seed
        setting = scene.setting.in_effect

        def run() -> Steps["Simulation"]:
            from monolab.odds.simulation.run import simulation_in_steps

            return simulation_in_steps(scene.models.model(setting), rolls, seed, real)

        result = scene.results.get(("simulation", setting, rolls, real, seed), run)
        model, exact = scene.share(scene.odds.floats), scene.odds.floats
        decks = "with real decks" if real else "under the model's assumptions"
        box = centre.heading(painter, box, scene.name, f"{rolls:,} simulated rolls, {decks}")
        pair, box = box.cut("top", 76)
        theory = Bar("The model", model)
        if result is None:
            self.insets = [centre.bars(pair, [theory, Bar("Simulated", None, True)])]
            return WORKING
        seen, (low, high) = scene.share(result.floats), result.interval(scene.picked)
        self.insets = [
            centre.bars(pair, [theory, Bar("Simulated", seen, True, (low, high))]),
            centre.columns(box, scene.board, result.floats, exact, "Simulated"),
        ]
        inside = sum(result.covers(*pair) for pair in enumerate(exact))
        if real:
            lesson = "Real decks cycle, where the model draws every card from a full deck."
        else:
            lesson = "Expect about 19 in 20."
        summary = paragraphs(
            f"{scene.name}: about {percent(seen)}, with a 95% interval from {percent(low)} to "
            f"{percent(high)}. The model's {percent(model)} is "
            f"{'inside' if result.covers(scene.picked, model) else 'outside'} it.",
            f"The model is inside {inside} of the {len(exact)} spaces' intervals. {lesson}",
        )
        hint = paragraphs(_why_not_real(scene.setting), style="ml-muted")
        return summary + assumed(result.assumptions) + hint
