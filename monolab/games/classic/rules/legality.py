"""Which action answers which question, when it is refused, and what it does."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from monolab._display import listed, signed
from monolab.dice import faces
from monolab.games import ending
from monolab.games.classic import actions as a
from monolab.games.classic.position import Position
from monolab.games.classic.rules import auctions, estate, moves, payments, trading, turns
from monolab.games.values import Action
from monolab.movement import restoring_card

_AT_LEISURE = ("roll", "manage")
_RAISING_CASH = (*_AT_LEISURE, "buy", "bid", "debt")
_ON_A_ROLL = ("card", "counter")
_AT_ANY_TIME = (*_RAISING_CASH, *_ON_A_ROLL, "place", "trade", "lift", "pay_or_draw", "throw")


@dataclass(frozen=True, slots=True)
class Rule:
    """Both functions take the position, the seat to act and the action."""

    questions: tuple[str, ...]
    apply: Callable[[Position, int, Any], object]
    refusal: Callable[[Position, int, Any], str | None] | None = None


def _why_not_dice(position: Position, _: int, dice: a.EnterDice) -> str | None:
    for shows, die in zip((dice.first, dice.second), position.rules.dice, strict=True):
        if shows not in faces(die):
            if isinstance(die, int):
                return f"That die shows 1 to {die}, not {shows}."
            return f"That die has no {shows}: it shows {listed(map(str, dict.fromkeys(die)))}."
    return None


def _why_not_leave_jail(position: Position, seat: int, action: Action) -> str | None:
    if position.question == "pay_or_draw":
        return None
    if not position.is_jailed(seat):
        return f"{position.players[seat]} is not in jail."
    if isinstance(action, a.PayFine):
        return estate.why_not_pay(position, seat, position.board.jail_fine)
    return None if position.jail_cards[seat] else f"{position.players[seat]} holds no jail card."


def _pay_fine(position: Position, seat: int, _: Action) -> None:
    if position.question == "roll":
        turns.leave_jail(position, seat, with_card=False)
    else:
        assert position.card
        position.question = ""
        payments.charge(
            position, "paid", seat, None, position.card.amount, position.tokens[seat].position
        )


def _draw(position: Position, seat: int, _: Action) -> None:
    assert position.card
    position.question = ""
    moves.draw(position, seat, position.card.deck)


def _why_not_play(position: Position, seat: int, action: a.PlayCard) -> str | None:
    if action.card not in position.hands[seat]:
        return f"{position.players[seat]} holds no {signed(action.card)} card."
    if seat != position.roller and action.card not in turns.playable(position, seat):
        return f"Only {signed(restoring_card(position.played[0]))} restores this roll."
    return None


def _pass(position: Position, seat: int, _: Action) -> None:
    if position.question == "bid":
        auctions.drop_out(position, seat)
    elif position.question == "lift":
        position.question = ""
    else:
        turns.ask_for_cards(position, position.waiting)


def _buy(position: Position, seat: int, _: Action) -> None:
    position.question = ""
    auctions.sell_deed(
        position, seat, position.space, position.lookups.spaces[position.space].price, "bought"
    )


def _why_not_build(position: Position, seat: int, action: a.Build) -> str | None:
    if why := estate.why_not_place(position, seat, action.space):
        return why
    if position.auction is None:
        return estate.why_not_pay(position, seat, position.lookups.house_costs[action.space])
    if action.space not in auctions.places(position):
        return (
            f"The {position.auction.building} must go where one is due and costs at most the bid."
        )
    return None


def _build(position: Position, seat: int, action: a.Build) -> None:
    if position.auction:
        auctions.place(position, seat, action.space)
    else:
        auctions.ask_to_build(position, seat, action.space)


def _why_not_raise(position: Position, seat: int, action: a.Sell | a.Mortgage) -> str | None:
    if position.auction and position.auction.building:
        return "Nothing is sold or mortgaged while a building is being auctioned."
    if position.debt and payments.is_ruined(position):
        return "Selling and mortgaging everything would not cover the debt."
    why_not = estate.why_not_sell if type(action) is a.Sell else estate.why_not_mortgage
    return why_not(position, seat, action.space)


def _raise(position: Position, seat: int, action: a.Sell | a.Mortgage) -> None:
    if type(action) is a.Sell:
        estate.sell_down(position, seat, estate.after_selling(position, action.space))
    else:
        estate.mortgage(position, seat, action.space)
    if position.debt:
        payments.settle(position)


def _why_not_unmortgage(position: Position, seat: int, action: a.Unmortgage) -> str | None:
    if position.question == "lift" and action.space != position.space:
        return f"The question is about {position.lookups.spaces[position.space].name}."
    return estate.why_not_unmortgage(position, seat, action.space)


def _unmortgage(position: Position, seat: int, action: a.Unmortgage) -> None:
    estate.unmortgage(position, seat, action.space)
    if position.question == "lift":
        position.question = ""


def _why_not_go_bankrupt(position: Position, seat: int, _: Action) -> str | None:
    if payments.is_ruined(position):
        return None
    return f"{position.players[seat]} can cover the debt by selling and mortgaging."


RULES: dict[type[Action], Rule] = {
    a.Roll: Rule(("roll", "throw"), turns.roll),
    a.EnterDice: Rule(("roll", "throw"), turns.roll, _why_not_dice),
    a.PayFine: Rule(("roll", "pay_or_draw"), _pay_fine, _why_not_leave_jail),
    a.UseJailCard: Rule(
        ("roll",),
        lambda position, seat, _: turns.leave_jail(position, seat, True),
        _why_not_leave_jail,
    ),
    a.DrawCard: Rule(("pay_or_draw",), _draw),
    a.PlayCard: Rule(
        _ON_A_ROLL,
        lambda position, seat, play: turns.play_card(position, seat, play.card),
        _why_not_play,
    ),
    a.Pass: Rule((*_ON_A_ROLL, "bid", "lift"), _pass),
    a.Buy: Rule(
        ("buy",),
        _buy,
        lambda position, seat, _: estate.why_not_pay(
            position, seat, position.lookups.spaces[position.space].price
        ),
    ),
    a.Decline: Rule(
        ("buy",), lambda position, seat, _: auctions.decline(position, seat, position.space)
    ),
    a.Bid: Rule(
        ("bid",),
        lambda position, seat, bid: auctions.bid(position, seat, bid.amount),
        lambda position, seat, bid: auctions.why_not_bid(position, seat, bid.amount),
    ),
    a.Build: Rule((*_AT_LEISURE, "place"), _build, _why_not_build),
    a.Sell: Rule(_RAISING_CASH, _raise, _why_not_raise),
    a.Mortgage: Rule(_RAISING_CASH, _raise, _why_not_raise),
    a.Unmortgage: Rule((*_AT_LEISURE, "lift"), _unmortgage, _why_not_unmortgage),
    a.Trade: Rule((*_AT_LEISURE, "card", "debt"), trading.propose, trading.why_not_propose),
    a.Accept: Rule(
        ("trade",),
        lambda position, seat, _: trading.answer(position, seat, accepted=True),
        lambda position, seat, _: trading.why_not_accept(position, seat),
    ),
    a.Reject: Rule(
        ("trade",), lambda position, seat, _: trading.answer(position, seat, accepted=False)
    ),
    a.GoBankrupt: Rule(
        ("debt",),
        lambda position, seat, _: payments.go_bankrupt(position, seat),
        _why_not_go_bankrupt,
    ),
    a.StepIn: Rule(
        ("roll",),
        lambda position, _, step: position.ask(step.player, "manage"),
        lambda position, seat, step: trading.why_not_player(position, step.player, other_than=seat),
    ),
    a.Done: Rule(("manage",), lambda position, *_: position.ask(position.roller, "roll")),
    a.Claim: Rule(
        _ON_A_ROLL,
        lambda position, _, claim: position.log.append(("claimed", claim.player, claim.card)),
        lambda position, _, claim: trading.why_not_claim(position, claim),
    ),
    a.Offer: Rule(
        _ON_A_ROLL,
        lambda position, _, offer: trading.pay_offer(position, offer),
        lambda position, _, offer: trading.why_not_offer(position, offer),
    ),
    ending.EndEarly: Rule(
        _AT_ANY_TIME,
        lambda position, *_: ending.end_early(position),
        lambda position, *_: ending.why_not_end_early(position),
    ),
}

ALWAYS_LEGAL = {"roll": a.ROLL, "card": a.PASS, "counter": a.PASS, "bid": a.PASS}

_PLAIN_ANSWERS = {
    "roll": (a.ROLL, a.PAY_FINE, a.USE_JAIL_CARD),
    "throw": (a.ROLL,),
    "pay_or_draw": (a.PAY_FINE, a.DRAW_CARD),
    "buy": (a.BUY, a.DECLINE),
    "trade": (a.REJECT, a.ACCEPT),
    "debt": (a.GO_BANKRUPT,),
    "manage": (a.DONE,),
    "place": (),
}


def candidates(position: Position) -> Iterator[Action]:
    """Every action worth checking for the player to act, the usual answer first."""
    seat, question = position.to_act, position.question
    yield from _PLAIN_ANSWERS.get(question, (a.PASS,))
    if question in _ON_A_ROLL:
        yield from map(a.PlayCard, turns.playable(position, seat))
    if question == "bid" and position.auction:
        least, price = (
            auctions.lowest_bid(position, position.auction),
            position.lookups.spaces[position.auction.space].price,
        )
        anchors = () if position.auction.building else (price // 2, price)
        yield from map(a.Bid, sorted({least, least + 9, least + 49, *anchors}))
    deeds = position.deeds[seat]
    for kind, spaces in (
        (a.Build, [index for group in position.sets[seat] for index in group]),
        (a.Unmortgage, [index for index in deeds if index in position.mortgaged]),
        (a.Mortgage, [index for index in deeds if index not in position.mortgaged]),
        (a.Sell, [index for index in deeds if position.houses[index]]),
    ):
        if question in RULES[kind].questions:
            yield from map(kind, spaces)
    if question in (*_AT_LEISURE, "debt"):
        yield from trading.suggested_trades(position, seat)
