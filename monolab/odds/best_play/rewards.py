"""What best play is after: rewards for landing on spaces, money, or both."""

import math
import numbers
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, SupportsFloat

from monolab._checks import flag, shown
from monolab._display import listed, minus
from monolab.board import Target
from monolab.board.cards import card_steps
from monolab.board.rent import landing_cost
from monolab.dice import throws
from monolab.errors import BadValueError
from monolab.movement import Outcome, Roll, Token, move
from monolab.odds.model.options import Jail
from monolab.odds.model.stepper import Stepper
from monolab.odds.model.symbols import is_sympy
from monolab.odds.rent.charges import (
    BUILDINGS,
    Holding,
    arrivals,
    check_rent_is_due,
    deeds_of,
    houses_on,
    rents_due,
)
from monolab.rules import HOUSE_RULES, Rules, salary_due
from monolab.strategy import flat_targets

Rewards = Mapping[Any, SupportsFloat] | Iterable[SupportsFloat] | Target | None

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

    def money(self, stepper: Stepper, jail: Jail, token: Token, roll: Roll, card: int) -> float:
        """The money that a play can expect, if money counts."""
        if self.holdings is None:
            return 0.0
        owed = sum(
            weight * ways * rent
            for arrival, weight in arrivals(stepper, token, roll, card)
            if arrival.place in self.holdings
            for rent, ways in rents_due(self.rules, arrival, self.holdings[arrival.place])
        )
        rent = owed / (stepper.ends_scale * len(throws(self.rules.dice)))
        return -rent if self.rent_only else self._from_bank(stepper, jail, token, roll, card) - rent

    def _from_bank(
        self, stepper: Stepper, jail: Jail, token: Token, roll: Roll, card: int
    ) -> float:
        """Salaries, less taxes and fines."""
        cash = 0.0
        for changed, weight in stepper.changed_rolls(token, roll, card):
            ends = stepper.outcomes(token, changed)
            expected = sum(float(end.chance) * self._cash(end, jail) for end in ends)
            if move(self.rules, token, changed).left_jail == "fine":
                expected -= self.rules.board.jail_fine
            cash += weight * expected
        return cash / stepper.model.countered.denominator

    def _cash(self, end: Outcome, jail: Jail) -> int:
        """What the bank pays for one end of a roll. A fine paid at once is charged on arrival."""
        board, place = self.rules.board, end.token.position
        came_backwards = end.card is not None and (card_steps(board, 0, end.card) or 0) < 0
        # Going back to Go earns nothing, so it doubles no salary that was earned on the way.
        salary = salary_due(self.rules, board.size if came_backwards else place, end.salaries)
        if place == board.in_jail:
            return salary - board.jail_fine if jail == "pay" else salary
        return salary - landing_cost(board, board.spaces[place])

    @property
    def noun(self) -> str:
        return "Reward" if self.holdings is None else "Money"

    def amount(self, amount: float) -> str:
        """A reward as it is shown."""
        if self.holdings is None or math.isinf(amount):
            return minus(f"{amount:z,.4f}".replace("inf", "∞"))
        one = self.rules.board.money(-1 if round(amount, 2) < 0 else 1)
        return one.replace("1", f"{abs(amount):,.2f}", 1)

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
            if self.rules.double_salary_on_go and not self.rent_only:
                said.append(HOUSE_RULES["double_salary_on_go"].sentence)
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
    check_rent_is_due(rules)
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
