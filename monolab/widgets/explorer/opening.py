"""`explore`: its arguments, as the place where the controls start."""

from dataclasses import replace
from fractions import Fraction

from monolab._checks import shown
from monolab._seeds import as_seed
from monolab.errors import BadValueError
from monolab.odds.model.limits import wants_exact
from monolab.odds.model.options import Jail, Supply, checked_model, is_earned
from monolab.rules import Rules, as_rules
from monolab.strategy import Steering, Strategy, aim_for
from monolab.widgets.explorer.app import Explorer
from monolab.widgets.explorer.setting import Setting, usual_rolls


def explore(
    rules: Rules | None = None,
    *,
    strategy: Strategy | None = None,
    supply: Supply = None,
    jail: Jail = "pay",
    seed: int | None = None,
    first_rolls: int | None = None,
) -> Explorer:
    """A live board that shows the odds of every space, and how Strategy Cards change them.

    Leave it as the last line of a notebook cell. The arguments only say where the controls start,
    and mean what they do in `landing_odds`: a strategy plays earned cards unless a `supply` is
    named, which here is a whole percentage, such as 0.25. With neither it starts on the first
    rolls of a classic game, or at the student's own design. `seed` fixes the dice.

    >>> explorer = explore(Rules("uk"), strategy=aim_for("Mayfair"), supply=0.5)
    >>> explorer.picture().alt.split(". ")[-2]
    'Aiming for Mayfair, supply 50%'
    """
    rules = as_rules(rules)
    if first_rolls is None and is_earned(supply) and not rules.hand_limit:
        first_rolls = usual_rolls(rules)
    played = aim_for(0) if strategy is None else strategy
    model = checked_model(rules, jail=jail, strategy=played, supply=supply, first_rolls=first_rolls)
    start = Setting(replace(rules, hand_limit=None), model.jail, "aim", rolls=model.first_rolls)
    if rules.hand_limit:
        start = start.limited(rules.hand_limit)
    elif supply is None and strategy is None:
        start = start.supplied(Fraction(0))
    elif model.earned:
        wants_exact(model, False)  # It refuses a game that is too long.
        start = replace(start, earned=True)
    elif isinstance(model.supply, Fraction) and model.supply * 100 % 1 == 0:
        start = start.supplied(model.supply)
    else:
        raise BadValueError(
            f"The supply slider moves in whole percentages, so it cannot start at {shown(supply)}. "
            "Give a number such as 0.33."
        )
    if isinstance(strategy, Steering):
        targets = rules.board.find(strategy.targets)
        start = replace(start, play="aim" if strategy.wanted else "avoid", targets=targets)
        return Explorer(start, None, as_seed(seed))
    explorer = Explorer(replace(start, play="own") if strategy else start, strategy, as_seed(seed))
    if strategy is None and supply is None:
        explorer.resume_design()
    return explorer
