"""Answers that are drawn: bars to drag, and a tree to grow. Their scripts are the other half."""

from collections.abc import Callable
from typing import Any

import traitlets

from monolab.classwork.marking.bars import Bars
from monolab.classwork.marking.tree import Path, Tree, path_name
from monolab.widgets.lesson.inputs import Control, beside


class BarsInput(Control):
    """A bar to drag for each label. The browser learns the truth only when it is to be shown."""

    module = beside("draft.js", "bars.js")
    _css = beside("bars.css")
    _chart: Any = traitlets.Dict().tag(sync=True)
    fixed: Any = traitlets.Dict(None, allow_none=True).tag(sync=True)

    def __init__(self, bars: Bars, on_enter: Callable[[], object] = lambda: None) -> None:
        chart = {"labels": bars.labels, "axis": bars.axis, "addsUp": bars.adds_up}
        scale = {"top": float(100 * bars.top), "step": float(100 * bars.step)}
        super().__init__("Your guess", on_enter, _chart=chart | scale)
        self._bars = bars

    def fix(self, guess: str | None, with_truth: bool = False) -> None:
        """Show a committed guess, which cannot be dragged. None goes back to the draft."""
        bars = self._bars
        if guess is None:
            self.fixed = None
            return
        heights = [0] * len(bars.labels) if bars.outcome(guess) == "unknown" else bars.read(guess)
        truth = [[float(100 * p), bars.show(p)] for p in bars.answer] if with_truth else None
        self.fixed = {"heights": [float(100 * height) for height in heights], "truth": truth}


class TreeInput(Control):
    """A tree that grows where the student presses +, with a box on each branch."""

    module = beside("draft.js", "tree.js")
    _css = beside("tree.css")
    _forks: Any = traitlets.Dict().tag(sync=True)
    _stages: Any = traitlets.List().tag(sync=True)
    marks: Any = traitlets.Dict().tag(sync=True)
    fixed: Any = traitlets.Dict(None, allow_none=True).tag(sync=True)

    def __init__(self, tree: Tree, on_enter: Callable[[], object]) -> None:
        super().__init__("Your tree", on_enter, _forks=_forks(tree, ()), _stages=[*tree.stages])
        self._tree = tree

    def mark(self, attempt: str) -> None:
        """Tick or cross each branch, for as long as it says what it did in this attempt."""
        written = self._tree.read(attempt)
        self.marks = {
            path_name(path): [written[path], verdict.correct]
            for path, verdict in self._tree.verdicts(attempt).items()
            if verdict.costs_a_try
        }

    def finish(self, is_done: bool) -> None:
        """Show the true tree in place of the draft, or go back to the draft."""
        if not is_done:
            self.fixed = None
            return
        tips = self._tree.tips() if self._tree.products else {}
        products = {path_name(path): chance for path, chance in tips.items()}
        self.fixed = {"text": self._tree.answer_text, "products": products}


def _forks(tree: Tree, path: Path) -> dict[str, list[str]]:
    """The outcomes that can be grown at each place from here on."""
    forks = {path_name(path): tree.after(path)}
    for outcome in tree.after(path):
        forks |= _forks(tree, (*path, outcome))
    return forks
