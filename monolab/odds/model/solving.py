"""Choosing how to solve a landing model."""

from monolab.odds.model.limits import wants_exact
from monolab.odds.model.options import Model
from monolab.odds.model.play_table import counts_down
from monolab.odds.model.roll_by_roll import RollByRoll
from monolab.odds.model.solution import Solution
from monolab.odds.model.stepper import Stepper
from monolab.odds.steps import Steps, finished

Solved = Solution | RollByRoll
"""Either gives `landings`, `rolls_per_turn`, `card_rates`, `starts` and `plays`."""


def solving(model: Model, exact: bool | None, stepper: Stepper | None = None) -> Steps[Solved]:
    """Solve a model by its Markov chain or, if it has none of a fixed size, a roll at a time."""
    is_exact = wants_exact(model, exact)
    if not (model.earned or counts_down(model)):
        return Solution(model, is_exact, stepper)
    solution = RollByRoll(model, is_exact, stepper)
    yield from solution.rolls()
    return solution


def solve(model: Model, exact: bool | None, stepper: Stepper | None = None) -> Solved:
    return finished(solving(model, exact, stepper))
