"""Where a choice leaves things, as far as the next rolls. It uses no secret."""

from collections import defaultdict
from functools import lru_cache
from operator import attrgetter
from typing import NamedTuple

from monolab import movement
from monolab.coach.choices import Plan
from monolab.coach.estimate.settling import blindfolded, tried
from monolab.games.classic import actions as a
from monolab.games.classic.position import Position
from monolab.games.classic.rules import flow, landing, payments
from monolab.games.classic.view import PlayerView, Preview, plain_odds
from monolab.games.values import Action
from monolab.movement import Token
from monolab.rules import Rules


class Effects(NamedTuple):
    """The `position` after a choice, if its bid wins, its trade is accepted and its card stands.

    - `cash`: everyone's, with any debt paid. `for_sale`: a deed that the roller may now buy.
    - `is_ruined`: whether I owe more than I could raise. `spends_card`: whether I part with one.
    - `roll`: what the dice that are down come to, if the choice bears on that.
    - `raised`: the cash that the choice brings in. `takings_lost`: the fall in `takings`.
    - `income`: the rent to expect from the others' next rolls. `takings`: from 100 rolls.
    - `bill`: the rent and tax to expect on my next roll. `shortfall`: the chance that they come to
      more than my cash. `shopping`: the chance that it ends on a deed for sale.
    """

    position: Position
    cash: list[int]
    for_sale: int | None
    is_ruined: bool
    spends_card: bool
    roll: Preview | None
    raised: int
    takings_lost: float
    income: float
    takings: float
    bill: float
    shortfall: float
    shopping: float


def effects(view: PlayerView, plan: Plan) -> Effects:
    before = view.position
    seat, after = before.to_act, _after(before, plan)
    cash, mine, takings = _cash_less_debt(after), after.deeds[seat], _takings(after, seat)
    ends = _next_roll(after.rules, after.tokens[seat])
    costs = [(landing.cost(after, seat, space), chance) for space, chance in ends.items()]
    others = [_next_roll(after.rules, after.tokens[n]) for n in _still_to_roll(before)]
    unsold = [s.index for s in after.board.spaces if s.is_deed and after.owners[s.index] is None]
    return Effects(
        after,
        cash,
        for_sale=after.space if after.question == "buy" else None,
        is_ruined=payments.is_ruined(after) and after.to_act == seat,
        spends_card=isinstance(plan[0], a.PlayCard) or bool(_cards_sold(before, plan[0])),
        roll=_roll(view, plan[0]),
        raised=cash[seat] - _cash_less_debt(before)[seat],
        takings_lost=_takings(before, seat) - takings,
        income=sum(other.get(deed, 0) * after.rents[deed] for other in others for deed in mine),
        takings=takings,
        bill=sum(cost * chance for cost, chance in costs),
        shortfall=sum(chance for cost, chance in costs if cost > max(0, cash[seat])),
        shopping=sum(ends.get(deed, 0) for deed in unsold),
    )


def _cards_sold(position: Position, action: Action) -> tuple[int, ...]:
    proposal = position.proposal
    return proposal.trade.get_cards if proposal and action == a.ACCEPT else ()


def _roll(view: PlayerView, action: Action) -> Preview | None:
    """A roller who buys a card is taken to play it, if that costs them less."""
    if isinstance(action, a.PlayCard):
        return view.preview(action.card)
    if not view.is_mid_roll or isinstance(action, a.Trade):
        return None
    is_for_roller = view.proposal and view.proposal.player == view.position.roller
    cards = _cards_sold(view.position, action) if is_for_roller else ()
    return min(map(view.preview, (None, *cards)), key=attrgetter("cost"))


def _still_to_roll(position: Position) -> list[int]:
    """The others who have a turn to come."""
    others = position.others(position.to_act)
    if position.round != position.rounds:
        return list(others)
    first = position.roller if position.question == "manage" else position.roller + 1
    return [seat for seat in others if seat >= first]


def _cash_less_debt(position: Position) -> list[int]:
    cash = list(position.cash)
    if debt := position.debt:
        cash[debt.player] -= debt.amount
        if debt.to is not None:
            cash[debt.to] += debt.amount
    return cash


def _takings(position: Position, seat: int) -> float:
    odds = plain_odds(position.rules)
    return 100 * sum(odds[deed] * position.rents[deed] for deed in position.deeds[seat])


def _after(before: Position, plan: Plan) -> Position:
    first, *rest = plan
    if first in (a.ROLL, a.DONE, a.DRAW_CARD, a.GO_BANKRUPT):
        return blindfolded(before)
    after = tried(before, first)
    for action in rest:
        flow.apply(after, action)
    if isinstance(first, a.Trade):
        return tried(after, a.ACCEPT)
    is_bidding = isinstance(plan[-1], a.Bid | a.Build)
    on_a_roll = before.question in ("card", "counter")
    while (is_bidding and _in_same_auction(before, after)) or (
        on_a_roll and after.question in ("card", "counter")
    ):
        flow.apply(after, a.PASS)
    return after


def _in_same_auction(before: Position, after: Position) -> bool:
    if after.question != "bid" or after.auction is None:
        return False
    return before.auction is None or before.auction.space == after.auction.space


@lru_cache(maxsize=256)
def _next_roll(rules: Rules, token: Token) -> dict[int, float]:
    """The chance that a token's next roll ends on each space."""
    ends: dict[int, float] = defaultdict(float)
    for roll, chance in movement.dice_outcomes(rules.dice):
        for end in movement.outcomes(rules, token, roll):
            if end.token.position != rules.board.in_jail:
                ends[end.token.position] += float(chance * end.chance)
    return dict(ends)
