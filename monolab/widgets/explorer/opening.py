"""`explore`: its arguments, as the place where the controls start."""

from dataclasses import replace
from fractions import Fraction

from monolab._checks import shown
from monolab._seeds import as_seed
from monolab.errors import BadValueError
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
    and mean what they do in `landing_odds`. `supply` is a whole percentage, such as 0.25, or
    "earned" for Levy's rules in a game of `first_rolls`, usually 40. With neither a supply nor a
    strategy it starts on the classic game. `seed` fixes the dice.

    >>> explorer = explore(Rules("uk"), strategy=aim_for("Mayfair"), supply=0.5)
    >>> explorer.picture().alt.split(". ")[-2]
    'Aiming for Mayfair, supply 50%'
    """
    rules = as_rules(rules)
    if is_earned(supply) and first_rolls is None:
        first_rolls = usual_rolls(rules)
    elif first_rolls is not None and not is_earned(supply):
        raise BadValueError(
            'In the explorer, first_rolls is the length of a game with supply="earned". Add that, '
            "or leave out first_rolls and open the Game tab."
        )
    played = aim_for(0) if strategy is None else strategy
    model = checked_model(rules, jail=jail, strategy=played, supply=supply, first_rolls=first_rolls)
    start = Setting(replace(rules, hand_limit=None), model.jail, "aim")
    if model.earned:
        start = start.earning(model.first_rolls)
    elif rules.hand_limit:
        start = start.limited(rules.hand_limit)
    elif supply is None and strategy is None:
        start = start.supplied(Fraction(0))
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
    return Explorer(replace(start, play="own") if strategy else start, strategy, as_seed(seed))
