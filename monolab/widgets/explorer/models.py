"""The models that a `Setting` stands for."""

from dataclasses import replace
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from monolab.odds.landing import LandingOdds, odds_in_steps
from monolab.odds.model.limits import size_of, wants_exact
from monolab.odds.model.options import Model, checked_model
from monolab.odds.steps import Steps, finished
from monolab.strategy import Strategy, aim_for, avoid, strategy_name
from monolab.widgets.explorer.places import name_of, named_targets
from monolab.widgets.explorer.setting import Setting

if TYPE_CHECKING:
    from monolab.odds.best_play.policy import BestStrategy

_SMALL = 150
_KEPT = 4
_VERBS = {
    "aim": "Aiming for",
    "avoid": "Avoiding",
    "most": "Best play to land on",
    "least": "Best play to miss",
}


def is_quick(setting: Setting) -> bool:
    """Whether the odds take only a blink."""
    if setting.has_cards and (not setting.has_supply or setting.play not in ("aim", "avoid")):
        return False
    return size_of(checked_model(setting.rules)) <= _SMALL


class Models:
    """Solves settings. `own` is the strategy that the user passed in, if it is not one of ours."""

    def __init__(self, own: Strategy | None) -> None:
        self.own = own
        self._unlimited = lru_cache(maxsize=_KEPT)(self._solve_unlimited)
        self._best: dict[Setting, BestStrategy] = {}

    def strategy(self, setting: Setting) -> Strategy | None:
        if setting.is_best:
            return finished(self.best(setting))
        if setting.play in ("aim", "avoid"):
            steer = aim_for if setting.play == "aim" else avoid
            return steer(*named_targets(setting.rules.board, setting.targets))
        return self.own if setting.play == "own" else None

    def model(self, setting: Setting, **changes: Any) -> Model:
        """The setting's model, with any of `landing_odds`' keywords changed."""
        options = setting.options | changes
        return checked_model(setting.hand_rules, strategy=self.strategy(setting), **options)

    def check_size(self, setting: Setting) -> None:
        """Refuse a setting that is too large, before any of it is worked out."""
        model = self.model(replace(setting, play="aim") if setting.is_best else setting)
        wants_exact(model, False)
        if setting.is_best:
            from monolab.odds.best_play.search import check_best_size

            check_best_size(model)

    def odds(self, setting: Setting) -> Steps[LandingOdds]:
        """The odds in floats, which are many times quicker than fractions."""
        if setting.has_supply and not setting.is_best:
            return self._unlimited(setting.supplied()).at(setting.supply)
        if setting.has_cards and setting.is_best:
            yield from self.best(setting)
        return (yield from odds_in_steps(self.model(setting.in_effect), exact=False))

    def _solve_unlimited(self, setting: Setting) -> LandingOdds:
        return finished(odds_in_steps(self.model(setting), exact=False))

    def best(self, setting: Setting) -> Steps["BestStrategy"]:
        """Best play for a setting that asks for it. The last few are kept."""
        from monolab.odds.best_play.choices import open_model
        from monolab.odds.best_play.rewards import checked_goal
        from monolab.odds.best_play.search import best_in_steps

        if (best := self._best.get(setting)) is None:
            names = named_targets(setting.rules.board, setting.targets)
            rewards = dict.fromkeys(names, 1 if setting.play == "most" else -1)
            model = open_model(setting.hand_rules, **setting.options)
            best = yield from best_in_steps(model, checked_goal(model.rules, rewards, None, False))
            self._best = dict([*self._best.items(), (setting, best)][-_KEPT:])
        return best

    def describe(self, setting: Setting) -> str:
        """The strategy and any counters, as a phrase."""
        if setting.play == "none":
            return "No Strategy Cards"
        if setting.play == "own" and self.own:
            phrase = f"Playing by {strategy_name(self.own)}"
        else:
            phrase = f"{_VERBS[setting.play]} {name_of(setting.rules.board, setting.targets)}"
        if setting.countered:
            return f"{phrase}, countered {float(setting.countered):.0%} of the time"
        return phrase
