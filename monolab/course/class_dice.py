"""The teacher's part of lesson 2 as a page by itself, for a site, which has no teacher's pages."""

import ipywidgets

from monolab.course.lessons.l02_fair_dice.lesson import FairDice
from monolab.drawing.primitives.palette import BLUE
from monolab.widgets.lesson.cards import Callout, show
from monolab.widgets.quiz.cards import refill

_ADVICE = (
    "<h2>The class's dice</h2><p>In lesson 2, each student hands in their rolls as a code or "
    "a file. Add them here: they stay in this browser. Does the class's picture fit the dots "
    "better than one student's does?</p>"
)


class ClassDice(Callout):
    """Pools the class's rolls, and tests the pool for fairness when the lesson gets to that."""

    def __init__(self) -> None:
        super().__init__(BLUE)
        self._lesson = FairDice()
        self.pool = self._lesson.pool_rolls()
        self.pool.layout.border_left, self.pool.layout.padding = "0", "0"
        self.test = self.button("Test our dice", self._test, button_style="primary")
        self.verdict = ipywidgets.VBox()
        self.fill(ipywidgets.HTML(_ADVICE), self.pool, self.test, self.verdict)
        self.pool.results.observe(self.guard(lambda _: self._pooled()), "value")
        self._pooled()

    def _pooled(self) -> None:
        refill(self.verdict, [])
        show(self.test, self.pool.counts)

    def _test(self) -> None:
        refill(self.verdict, [self._lesson.test_our_dice()])
        self.focus_on(self.verdict, scroll=True)
