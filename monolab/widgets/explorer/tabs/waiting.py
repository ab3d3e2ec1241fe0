"""The Wait tab: the chance of reaching a place from here, within so many turns."""

from typing import Any, NamedTuple

import ipywidgets

from monolab._display import counted, percent
from monolab.board import Board
from monolab.drawing.board import pieces
from monolab.drawing.primitives.painter import Box, Painter
from monolab.drawing.primitives.palette import MUTED
from monolab.odds.steps import Steps
from monolab.widgets.explorer import centre, places
from monolab.widgets.explorer.controls import Controls, line
from monolab.widgets.explorer.places import Places
from monolab.widgets.explorer.scene import WORKING, ExplorerTab, Scene, assumed, paragraphs
from monolab.widgets.explorer.setting import Setting, usual_rolls

_MOST_TURNS = 20
_MOST_SPACES = 4
"""Waiting for every one of more spaces than this takes too long."""


class Wait(NamedTuple):
    """A waiting time, in floats. If it has no mean, only its first turns are known."""

    within: list[float]
    mean: float | None
    assumptions: tuple[str, ...]


class WaitView(ExplorerTab):
    title = "Wait"

    def __init__(self, controls: Controls) -> None:
        self._board: Board | None = None
        self.start = controls.watch(ipywidgets.Dropdown(description="From"))
        self.every = ipywidgets.Checkbox(
            description="Every one",
            indent=False,
            tooltip="Wait until you have landed on each of these spaces, not just one of them",
        )
        self.turns = ipywidgets.IntSlider(3, min=1, max=_MOST_TURNS, description="Turns")
        for control in self.every, self.turns:
            controls.watch(control)
        super().__init__(line(self.start, self.every), line(self.turns))

    def follow(self, setting: Setting, picked: Places) -> None:
        if (board := setting.rules.board) != self._board:
            start = places.carried((self.start.value,), self._board, board) if self._board else ()
            self.start.options = [(label, place) for place, label in enumerate(board.labels)]
            self.start.value, self._board = start[0] if start else 0, board
        self.turns.max = min(_MOST_TURNS, usual_rolls(setting.rules))
        self.every.disabled = not 1 < len(picked) <= _MOST_SPACES
        if self.every.disabled:
            self.every.value = False

    def click(self, place: int) -> bool:
        self.start.value = place
        return True

    def on_board(self, scene: Scene) -> dict[str, Any]:
        return {"highlights": scene.picked, "tokens": [(self.start.value, pieces.Piece())]}

    def _wait(self, scene: Scene, setting: Setting) -> Wait | None:
        start, every, most = self.start.value, self.every.value, self.turns.max

        def solve() -> Steps[Wait]:
            from monolab.odds.waiting.reach import time_to_reach

            options = setting.options
            options["strategy"] = scene.models.strategy(setting)
            options.pop("first_rolls", None)
            wait = time_to_reach(
                scene.picked, setting.hand_rules, start=start, every=every, exact=False, **options
            )
            within = []
            for turns in range(most + 1):
                within.append(float(wait.within(turns)))
                yield turns / most
            is_whole = not (setting.earned or (setting.is_best and setting.rolls))
            return Wait(within, float(wait.mean) if is_whole else None, tuple(wait.assumptions))

        return scene.results.get(("wait", setting, scene.picked, start, every), solve)

    def show(self, scene: Scene, painter: Painter, box: Box) -> str:
        setting, turns = scene.setting.in_effect, self.turns.value
        waits = {each: self._wait(scene, each) for each in (setting, setting.classic)}
        solved = {each: wait for each, wait in waits.items() if wait is not None}
        if len(solved) < len(waits):
            painter.words("Working out the wait…", box, 18, MUTED)
            return WORKING
        wait, origin = solved[setting], scene.board.labels[self.start.value]
        chance, span = wait.within[turns], f"within {counted(turns, 'turn')} from {origin}"
        note = f"The chance of landing {'on every one' if self.every.value else 'there'} {span}"
        box = centre.heading(painter, box, f"{scene.name}: {percent(chance)}", note)
        curves = {each.cards: one.within for each, one in solved.items()}
        self.insets = [centre.lines(box, "Turns", range(len(wait.within)), curves, (turns, chance))]
        if wait.mean is None:
            dealt = counted(setting.rules.deck.dealt, "card")
            mean = "" if setting.has_supply else f"You set out with {dealt}."
        elif wait.mean == float("inf"):
            mean = "You may never get there, so the wait has no mean."
        else:
            mean = f"On average the wait is {wait.mean:,.2f} turns."
        return (
            paragraphs(f"{scene.name}: {percent(chance, 4)} {span}. {mean}")
            + assumed(wait.assumptions)
            + paragraphs("Click a space to start from it.", style="ml-muted")
        )
