"""Choosing how to solve a landing model."""

from monolab._display import is_watched
from monolab.odds.model.limits import wants_exact
from monolab.odds.model.options import Model
from monolab.odds.model.play_table import counts_down, is_asked
from monolab.odds.model.roll_by_roll import RollByRoll
from monolab.odds.model.solution import Solution
from monolab.odds.model.stepper import Stepper
from monolab.odds.steps import Steps, finished, finished_with_bar

Solved = Solution | RollByRoll
"""Either gives `landings`, `rolls_per_turn`, `card_rates`, `starts` and `plays`."""


def solving(model: Model, exact: bool | None, stepper: Stepper | None = None) -> Steps[Solved]:
    """Solve a model by its Markov chain or, if it has none of a fixed size, a roll at a time."""
    is_exact = wants_exact(model, exact)
    if not (model.earned or counts_down(model)):
        return (yield from Solution(model, is_exact, stepper).solve())
    solution = RollByRoll(model, is_exact, stepper)
    yield from solution.rolls()
    return solution


def solve(model: Model, exact: bool | None, stepper: Stepper | None = None) -> Solved:
    """The same in one go. A strategy of the user's own may be slow, so it shows its progress."""
    steps = solving(model, exact, stepper)
    if model.earned and is_asked(model) and is_watched():
        return finished_with_bar(steps, wait=1)
    return finished(steps)
