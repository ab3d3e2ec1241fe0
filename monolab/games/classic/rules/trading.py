"""Trades and table talk."""

from collections.abc import Iterator
from dataclasses import dataclass

from monolab._display import listed, signed
from monolab.games.classic.actions import Claim, Offer, Trade
from monolab.games.classic.position import Position, Proposal
from monolab.games.classic.rules import cards, estate, payments

_TOO_LATE = "Nothing changes hands between a card going down and the move."


@dataclass(slots=True)
class Side:
    """What one player puts into a trade."""

    seat: int
    deeds: tuple[int, ...]
    cash: int
    cards: tuple[int, ...]
    jail_cards: int

    def has_goods(self) -> bool:
        return bool(self.deeds or self.cards or self.jail_cards)


def sides(seat: int, trade: Trade) -> tuple[Side, Side]:
    return (
        Side(seat, trade.give, trade.give_cash, trade.give_cards, trade.give_jail_cards),
        Side(trade.to, trade.get, trade.get_cash, trade.get_cards, trade.get_jail_cards),
    )


def why_not_player(position: Position, seat: int, other_than: int | None = None) -> str | None:
    if not 0 <= seat < len(position.players):
        return f"There is no seat {seat}: they run from 0 to {len(position.players) - 1}."
    if not position.playing[seat]:
        return f"{position.players[seat]} is bankrupt."
    return f"Choose a player other than {position.players[seat]}." if seat == other_than else None


def why_not_card(position: Position, *values: int) -> str | None:
    if values and not position.rules.strategy_deck:
        return "This game has no Strategy Cards."
    for card in values:
        if card not in position.rules.deck.cards:
            kinds = listed(map(signed, position.rules.deck.kinds))
            return f"There is no {signed(card)} card: the deck has {kinds}."
    return None


def why_not_hold(position: Position, seat: int, wanted: tuple[int, ...]) -> str | None:
    if lacking := wanted and cards.without(wanted, position.hands[seat]):
        return f"{position.players[seat]} has no {signed(lacking[0])} card to give."
    return None


def why_not_propose(position: Position, seat: int, trade: Trade) -> str | None:
    """The other player's hand is not looked at, as a refusal would give it away."""
    if position.question == "card" and position.played:
        return _TOO_LATE
    if why := why_not_player(position, trade.to, other_than=seat):
        return why
    mine, theirs = sides(seat, trade)
    if why := _why_not_side(position, mine, theirs) or _why_not_side(position, theirs, mine):
        return why
    if not (mine.has_goods() or theirs.has_goods()):
        return "A trade needs a deed or a card: cash cannot be lent or given."
    if position.debt:
        gain = theirs.cash - mine.cash - payments.interest_on(position, theirs.deeds)
        for sign, deeds in ((1, theirs.deeds), (-1, mine.deeds)):
            gain += sign * sum(
                position.lookups.spaces[d].mortgage for d in deeds if d not in position.mortgaged
            )
        if position.can_raise(seat) + gain < position.debt.amount:
            return f"A trade now must leave {position.players[seat]} able to pay the debt."
    return why_not_hold(position, seat, mine.cards)


def _why_not_side(position: Position, side: Side, other: Side) -> str | None:
    name = position.players[side.seat]
    if side.cash < 0 or side.jail_cards < 0:
        return "A trade cannot hold a negative amount."
    if len(set(side.deeds)) < len(side.deeds):
        return "The trade lists a deed twice."
    for deed in side.deeds:
        if why := estate.why_not_part_with(position, side.seat, deed):
            return why
    if side.jail_cards > len(position.jail_cards[side.seat]):
        return f"{name} does not hold that many jail cards."
    if side.cards and (why := why_not_card(position, *side.cards)):
        return why
    if why := estate.why_not_pay(position, side.seat, side.cash):
        return why
    if len(side.cards) > len(position.hands[side.seat]):
        return f"{name} does not hold that many Strategy Cards."
    interest = payments.interest_on(position, other.deeds)
    if interest > position.cash[side.seat] - side.cash + max(0, other.cash):
        return f"{name} could not pay {position.board.money(interest)} interest on the mortgages."
    return None


def propose(position: Position, seat: int, trade: Trade) -> None:
    position.later("resume", seat, position.question)
    if trade.give_cards:
        cards.show(position, seat, trade.give_cards)
    position.proposal = Proposal(seat, trade)
    position.offered[seat] = position.turn
    position.log.append(("proposed", seat, trade.to, trade))
    position.ask(trade.to, "trade")


def resume(position: Position, seat: int, question: str) -> None:
    position.ask(seat, question)
    payments.settle(position)


def why_not_accept(position: Position, seat: int) -> str | None:
    assert position.proposal
    return why_not_hold(position, seat, position.proposal.trade.get_cards)


def answer(position: Position, seat: int, accepted: bool) -> None:
    assert position.proposal
    proposer, trade = position.proposal
    position.proposal, position.question = None, ""
    position.log.append(("traded" if accepted else "rejected", proposer, seat, trade))
    if not accepted:
        return
    mine, theirs = sides(proposer, trade)
    if theirs.cards:
        cards.show(position, seat, theirs.cards)
    for side, to in ((mine, seat), (theirs, proposer)):
        position.cash[side.seat] -= side.cash
        position.cash[to] += side.cash
        if side.cards:
            cards.hand_over(position, side.seat, to, side.cards)
        cards.hand_over_jail_cards(position, side.seat, to, side.jail_cards)
        payments.receive(position, to, side.deeds)


def suggested_trades(position: Position, seat: int) -> Iterator[Trade]:
    """Twice the price for the one street that a group lacks or, in debt, a deed at its price."""
    if position.debt:
        for deed in position.deeds[seat]:
            neighbours = [position.owners[member] for member in position.lookups.groups[deed]]
            for other in position.after(seat):
                if other in neighbours:
                    yield Trade(other, give=(deed,), get_cash=position.board.spaces[deed].price)
        return
    for group in position.board.groups.values():
        missing = [index for index in group if position.owners[index] != seat]
        if len(missing) == 1 < len(group) and (owner := position.owners[missing[0]]) is not None:
            yield Trade(
                owner, get=(missing[0],), give_cash=2 * position.lookups.spaces[missing[0]].price
            )


def why_not_claim(position: Position, claim: Claim) -> str | None:
    """Anyone may threaten, even with an empty hand."""
    return why_not_player(position, claim.player) or why_not_card(position, claim.card)


def why_not_offer(position: Position, offer: Offer) -> str | None:
    if position.played:
        return _TOO_LATE
    if why := (
        why_not_player(position, offer.player)
        or why_not_player(position, offer.to, other_than=offer.player)
        or (None if offer.card is None else why_not_card(position, offer.card))
    ):
        return why
    if offer.amount < 1:
        return f"Offer at least {position.board.money(1)}."
    if not position.hands[offer.to] or not (
        position.rules.extension or offer.to == position.roller
    ):
        return f"{position.players[offer.to]} cannot play a card on this roll."
    return estate.why_not_pay(position, offer.player, offer.amount)


def pay_offer(position: Position, offer: Offer) -> None:
    position.cash[offer.player] -= offer.amount
    position.cash[offer.to] += offer.amount
    position.log.append(("offer", offer.player, offer.to, offer.amount, offer.card))
