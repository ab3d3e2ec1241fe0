"""What a decision cost, by the instant estimate: the best other choice against the one made."""

from collections.abc import Iterator
from typing import NamedTuple

from monolab.coach.estimate.scoring import EAGER, USUAL
from monolab.coach.estimate.settling import chances_after, chances_in
from monolab.games.classic import actions as a
from monolab.games.classic.position import Position
from monolab.games.classic.rules import auctions, flow
from monolab.games.values import Action

_OPPOSITES: dict[Action, Action] = {
    a.BUY: a.DECLINE,
    a.DECLINE: a.BUY,
    a.ACCEPT: a.REJECT,
    a.REJECT: a.ACCEPT,
}


class Mistake(NamedTuple):
    """A choice that was `better` than the one made, and by how much."""

    better: Action
    cost: float


def mistake(before: Position, action: Action, open_hands: bool) -> Mistake | None:
    """The best other choice, if it beats this one. Without `open_hands` it is never a card."""
    others = [other for other in _others(before, action, open_hands) if other != action]
    if not others:
        return None
    values = {other: _value(before, other) for other in others}
    better = max(values, key=values.__getitem__)
    cost = values[better] - _value(before, action)
    return Mistake(better, cost) if cost > 0 else None


def cost_of_offer(asked: Position) -> float:
    """What the trade on offer costs the player who offered it, if it is accepted."""
    assert asked.proposal
    without, with_it = (chances_after(asked, answer, EAGER) for answer in (a.REJECT, a.ACCEPT))
    return without[asked.proposal.player] - with_it[asked.proposal.player]


def _others(before: Position, action: Action, open_hands: bool) -> Iterator[Action]:
    """The choices worth comparing. Raising cash is a step towards something else, so is not one."""
    if action in _OPPOSITES:
        is_secret = before.proposal and before.proposal.trade.get_cards and action == a.REJECT
        if not flow.refusal(before, _OPPOSITES[action]) and (open_hands or not is_secret):
            yield _OPPOSITES[action]
    elif before.auction and before.question == "bid" and isinstance(action, a.Bid | a.Pass):
        bid = a.Bid(auctions.lowest_bid(before, before.auction))
        if not before.auction.building and not flow.refusal(before, bid):
            yield bid if action == a.PASS else a.PASS
    elif before.question in ("card", "counter") and isinstance(action, a.PlayCard | a.Pass):
        yield from flow.legal(before) if open_hands else [a.PASS]
    elif before.question == "roll" and isinstance(action, a.PayFine | a.UseJailCard | a.Build):
        yield a.ROLL
    elif before.question == "roll" and isinstance(action, a.Roll | a.EnterDice):
        seat = before.to_act
        streets = [index for group in before.sets[seat] for index in group]
        options = [a.PAY_FINE, *map(a.Build, streets)]
        yield from (option for option in options if not flow.refusal(before, option))


def _value(before: Position, action: Action) -> float:
    # The eager estimate counts affordable houses as built, so it cannot judge building.
    scorer = USUAL if before.question == "roll" else EAGER
    if isinstance(action, a.Roll | a.EnterDice):
        return chances_in(before, scorer)[before.to_act]
    return chances_after(before, action, scorer)[before.to_act]
