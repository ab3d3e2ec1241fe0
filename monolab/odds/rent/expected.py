"""`expected_rent`: what each property earns from one opponent's roll, and how soon it pays back."""

from typing import Any, Literal

from monolab._display import listed
from monolab.errors import BadValueError
from monolab.odds.landing import LandingOdds, landing_odds
from monolab.odds.model.options import Chance, Jail, Supply
from monolab.odds.rent.charges import (
    check_rent_is_due,
)
from monolab.odds.rent.table import ExpectedRent
from monolab.rules import Rules, as_rules
from monolab.strategy import Strategy


def expected_rent(
    rules: Rules | LandingOdds | None = None,
    *,
    jail: Jail = "pay",
    per: Literal["roll"] = "roll",
    strategy: Strategy | None = None,
    supply: Supply = None,
    countered: Chance = 0,
    opponent: Strategy | None = None,
    first_rolls: int | None = None,
    exact: bool | None = None,
) -> ExpectedRent:
    """The rent that each property can expect from one roll by an opponent.

    Give the arguments of `landing_odds`, which describe that opponent, or its result. If the
    opponent plays Strategy Cards, the tables also show the rent without them.

    >>> rent = expected_rent()
    >>> round(rent["Boardwalk", "hotel"], 2), round(rent.payback("orange", "hotel"), 1)
    (52.52, 24.2)
    >>> from monolab.strategy import avoid
    >>> dodged = expected_rent(strategy=avoid("orange"))
    >>> round(dodged["orange", 3], 2), round(dodged.without_cards["orange", 3], 2)
    (8.72, 50.69)
    """
    options: dict[str, Any] = {
        "jail": jail,
        "per": per,
        "strategy": strategy,
        "supply": supply,
        "countered": countered,
        "opponent": opponent,
        "first_rolls": first_rolls,
        "exact": exact,
    }
    if not isinstance(rules, LandingOdds):
        check_rent_is_due(as_rules(rules))
        return ExpectedRent(landing_odds(rules, **options).solution)
    defaults = expected_rent.__kwdefaults__ or {}
    if given := [name for name, value in options.items() if value != defaults[name]]:
        raise BadValueError(
            f"These odds are already worked out, so {listed(given)} cannot apply. Give the odds "
            "alone, or the rules with the options."
        )
    check_rent_is_due(rules.rules)
    return ExpectedRent(rules.solution)
