"""Odds that a lesson quotes. Each is worked out once, and in steps if there is time."""

from functools import cache, partial
from typing import TYPE_CHECKING, Any

from monolab.odds.steps import SharedJob, Steps, finished
from monolab.rules import Rules

if TYPE_CHECKING:
    from monolab.odds.landing import LandingOdds
    from monolab.odds.model.options import Model


def working_out(
    rules: Rules | None = None, *, exact: bool | None = None, **options: Any
) -> Steps["LandingOdds"]:
    """`landing_odds` as a job."""
    from monolab.odds.model.options import checked_model

    return (yield from _job(checked_model(rules, **options), exact).steps())


def known_odds(rules: Rules | None = None, **options: Any) -> "LandingOdds":
    """The same at once. It does what is left of that job."""
    return finished(working_out(rules, **options))


@cache
def _job(model: "Model", exact: bool | None) -> SharedJob["LandingOdds"]:
    from monolab.odds.landing import odds_in_steps  # It brings numpy, which can wait until now.

    return SharedJob(partial(odds_in_steps, model, exact))
