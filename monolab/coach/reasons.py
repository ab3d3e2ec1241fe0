"""Why the advice is what it is: what it gains, and what each other choice gives up."""

from collections.abc import Iterable, Mapping

from monolab.coach.choices import Plan
from monolab.coach.differences import Difference, differences
from monolab.coach.effects import effects
from monolab.coach.leads import Lead
from monolab.games.classic import Game
from monolab.games.values import Action

_MINOR = 1 / 4
"""A second difference is left out if it is smaller than this share of the first."""
_PETTY = 1 / 40
"""A difference that is worth less than this share of a salary is no reason."""


class Reasons:
    """A reason gives only differences that favour the advice, so it never argues against it."""

    def __init__(self, game: Game, plans: Mapping[Action, Plan]) -> None:
        self._game, self._view, self._plans = game, game.view(), plans
        self._effects = {action: effects(self._view, plan) for action, plan in plans.items()}

    def for_best(self, best: Action, rival: Action | None, too_close: bool) -> str:
        """Why `best` is advised, and not `rival`."""
        other_roll = None if rival is None else self._effects[rival].roll
        lead = Lead(self._view, self._plans[best], self._effects[best], True, other_roll)
        if rival is None:
            return _told(lead, ["The coach found nothing better."])
        if found := self._differences(best, rival):
            other = self._game.describe(rival).removesuffix(".")
            return _told(lead, [f"Why this and not “{other}”?", *(each.better for each in found)])
        if too_close:
            return _told(lead, ["It is the usual thing to do, and nothing did clearly better."])
        return _told(lead, ["It did best when the game was played on."])

    def against(self, action: Action, best: Action, too_close: bool) -> str:
        """What a choice gives up."""
        lead = Lead(self._view, self._plans[action], self._effects[action], is_advised=False)
        if found := self._differences(best, action):
            return _told(lead, ["Compared with the advice:", *(each.worse for each in found)])
        if too_close:
            return _told(lead, ["It did not do clearly better when the game was played on."])
        return _told(lead, ["It did worse when the game was played on."])

    def _differences(self, better: Action, worse: Action) -> list[Difference]:
        before, good, bad = self._game.position, self._effects[better], self._effects[worse]
        found = sorted(differences(before, good, bad), reverse=True)[:2]
        least = max([_PETTY * before.board.salary, *(_MINOR * each.size for each in found)])
        return [each for each in found if each.size >= least]


def _told(lead: Lead, rest: Iterable[str]) -> str:
    return " ".join([*lead.sentences(), *rest])
