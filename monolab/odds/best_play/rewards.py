"""What best play is after: rewards for landing on spaces, money, or both."""

import math
import numbers
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from monolab._checks import flag, shown
from monolab._display import listed, minus
from monolab.errors import BadValueError
from monolab.movement import Roll, Token, move
from monolab.odds.best_play.decision_process import DecisionProcess
from monolab.odds.model.stepper import Stepper
from monolab.odds.model.symbols import is_sympy
from monolab.odds.rent.charges import BUILDINGS, Holding, arrivals, deeds_of, houses_on, rents_due
from monolab.rules import Rules
from monolab.strategy import flat_targets

MAX_REWARD = 10**15
_NAMED_AT_MOST = 8


@dataclass(frozen=True)
class Goal:
    """A reward for each place and, if money counts, the deeds that opponents hold.

    `written` is the goal as it was typed.
    """

    rules: Rules
    written: str
    rewards: tuple[float, ...]
    holdings: Mapping[int, Holding] | None = None
    rent_only: bool = False

    def of_plays(self, choices: DecisionProcess) -> np.ndarray:
        """The expected reward of each play."""
        rewards = choices.landings @ np.array(self.rewards)
        if self.holdings is not None:
            for row, token, roll, card in choices.plays():
                rewards[row] -= self._rent(choices.stepper, self.holdings, token, roll, card)
                if not self.rent_only:
                    rewards[row] += self._from_bank(choices, token, roll, card)
        return rewards

    def _rent(self, stepper: Stepper, holdings: Mapping[int, Holding], *play: Any) -> float:
        owed = sum(
            weight * ways * rent
            for arrival, weight in arrivals(stepper, *play)
            if arrival.place in holdings
            for rent, ways in rents_due(self.rules, arrival, holdings[arrival.place])
        )
        return owed / (stepper.ends_scale * math.prod(self.rules.dice))

    def _from_bank(self, choices: DecisionProcess, token: Token, roll: Roll, card: int) -> float:
        """Salaries, less taxes and fines. A player who pays at once is charged on arrival."""
        board, stepper, cash = self.rules.board, choices.stepper, 0
        for end, salaries, weight in stepper.ends(token, roll, card):
            cash += weight * salaries * board.salary
            if end.position == board.in_jail:
                cash -= weight * board.jail_fine * (choices.model.jail == "pay")
            elif board.spaces[end.position].kind == "tax":
                cash -= weight * board.spaces[end.position].amount
        fines = sum(
            weight
            for changed, weight in stepper.changed_rolls(token, roll, card)
            if move(self.rules, token, changed).left_jail == "fine"
        )
        fined = fines / choices.model.countered.denominator
        return cash / stepper.ends_scale - board.jail_fine * fined

    @property
    def sentences(self) -> list[str]:
        """What is counted, in words."""
        labels, said = self.rules.board.labels, []
        paid = [f"{minus(f'{r:g}')} on {labels[n]}" for n, r in enumerate(self.rewards) if r]
        if paid:
            said.append(f"A roll earns {_some(paid)}.")
        if self.holdings is not None:
            owned = self._owned(self.holdings)
            said.append(
                f"The player pays rent on {_some(owned)}, with one owner for each group."
                if owned
                else "The player pays no rent."
            )
            said.append(
                "No other money counts."
                if self.rent_only
                else "Salaries, taxes and jail fines count too. Money on cards, buying deeds and "
                "the player's own rents do not."
            )
        return said

    def _owned(self, holdings: Mapping[int, Holding]) -> list[str]:
        board, named = self.rules.board, []
        for group, places in board.groups.items():
            held = {board.labels[n]: holdings[n] for n in places if n in holdings}
            if len(held) == len(places) > 1 and len(set(held.values())) == 1:
                held = {f"the {group} group": holdings[places[0]]}
            named += [
                f"{name} ({BUILDINGS[houses - 1]})" if houses else name
                for name, (_, houses) in held.items()
            ]
        return named


def _some(items: list[str]) -> str:
    if len(items) > _NAMED_AT_MOST + 1:
        items = [*items[:_NAMED_AT_MOST], f"{len(items) - _NAMED_AT_MOST} more"]
    return listed(items)


def checked_goal(rules: Rules, rewards: Any, rents: Any, rent_only: bool) -> Goal:
    """The goal that these arguments of `best_strategy` ask for."""
    if isinstance(rewards, Rules) or (rewards is None and rents is None):
        raise BadValueError(
            'Say first what to play for: rewards such as {"orange": 1}, or what opponents own, '
            'such as rents={"orange": "hotel"}. Rules go second, or as rules=ml.Rules(...).'
        )
    if flag("rent_only", rent_only) and rents is None:
        raise BadValueError('rent_only needs rents, such as rents={"orange": "hotel"}.')
    written = [] if rewards is None else [shown(rewards)]
    by_place = [0.0] * len(rules.board.names)
    if rewards is not None:
        if not isinstance(rewards, Mapping):
            rewards = _as_mapping(rules, rewards)
        flat_targets(list(rewards))
        for target, reward in rewards.items():
            for place in rules.board.find(target):
                by_place[place] += _reward(target, reward)
    if rents is None:
        return Goal(rules, written[0], tuple(by_place))
    written += [f"rents={shown(rents)}", *(["rent_only=True"] if rent_only else [])]
    return Goal(rules, ", ".join(written), tuple(by_place), _holdings(rules, rents), rent_only)


def _as_mapping(rules: Rules, rewards: Any) -> dict[Any, Any]:
    """A list as long as the board is a reward for each place. Any other list names targets."""
    if isinstance(rewards, Iterable) and not isinstance(rewards, str):
        rewards = list(rewards)
        if len(rewards) >= rules.board.size and not any(isinstance(r, str) for r in rewards):
            return dict(enumerate(rewards))
    return {flat_targets(rewards): 1}


def _reward(target: object, reward: Any) -> float:
    real = isinstance(reward, numbers.Real) or is_sympy(reward, "Float")
    if not real or isinstance(reward, bool) or not abs(reward) <= MAX_REWARD:
        raise BadValueError(
            f"The reward for {shown(target)} must be a number of at most 15 digits, not "
            f'{shown(reward)}. For buildings, write rents={{"orange": "hotel"}}.'
        )
    return float(reward)


def _holdings(rules: Rules, rents: object) -> dict[int, Holding]:
    if not isinstance(rents, Mapping):
        raise BadValueError(
            'rents must say what opponents have built, as in {"orange": "hotel", "railroad": 0}, '
            f"not be {shown(rents)}."
        )
    named = [(deeds_of(rules, rules.board.find(target)), level) for target, level in rents.items()]
    houses = {
        deed: houses_on(deed, level)
        for deeds, level in sorted(named, key=lambda pair: -len(pair[0]))
        for deed in deeds
    }
    owned = Counter(deed.group for deed in houses)
    return {deed.index: Holding(owned[deed.group], built) for deed, built in houses.items()}
