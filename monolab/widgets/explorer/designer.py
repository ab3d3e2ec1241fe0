"""The explorer's Design tab by itself, for a lesson. The lesson's work keeps the design."""

from fractions import Fraction

import ipywidgets

from monolab.classwork.work.work import Work
from monolab.rules import Rules
from monolab.widgets.explorer.app import Explorer
from monolab.widgets.explorer.controls import line
from monolab.widgets.explorer.scene import ExplorerTab
from monolab.widgets.explorer.setting import Setting, usual_rolls
from monolab.widgets.store import keep


class Designer(Explorer):
    """It starts from Levy's deck and the usual dice, aiming for the usual targets."""

    _only_designs = True

    def __init__(self, work: Work, start: Setting | None = None) -> None:
        start = start or Setting(Rules(), play="aim", earned=True, rolls=usual_rolls(Rules()))
        super().__init__(start, None, 0, work)
        self.add_class("ml-designer")
        keep(work, self)
        self._tab_opened()

    def _make_views(self, seed: int) -> list[ExplorerTab]:
        return [self._designing]

    def _side(self) -> list[ipywidgets.Widget]:
        return [*self._choices(), self._results.worker.bar, self._designing.body]

    def _choices(self) -> list[ipywidgets.Widget]:
        controls = self._controls
        return [line(controls.play), line(controls.target_list, controls.clicking)]


class DiceDesigner(Designer):
    """Only the dice, with no cards, and the long-run odds of the place to `look_at`."""

    _designs_cards = False

    def __init__(self, work: Work, look_at: int) -> None:
        super().__init__(work, Setting(Rules(), play="aim", targets=(look_at,), supply=Fraction(0)))
        self._controls.look.value = (look_at,)

    def _choices(self) -> list[ipywidgets.Widget]:
        return [line(self._controls.jail), line(self._controls.look)]
