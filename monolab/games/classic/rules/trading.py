"""Trades and table talk."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from monolab._display import signed
from monolab.games.classic.actions import Claim, Offer, Trade
from monolab.games.classic.position import Position, Proposal
from monolab.games.classic.rules import estate, payments
from monolab.rules import STRATEGY_CARDS

_TOO_LATE = "Nothing changes hands between a card going down and the move."


class Side(NamedTuple):
    """What one player puts into a trade."""

    seat: int
    deeds: tuple[int, ...]
    cash: int
    cards: tuple[int, ...]
    jail_cards: int


def sides(seat: int, trade: Trade) -> tuple[Side, Side]:
    return (
        Side(seat, trade.give, trade.give_cash, trade.give_cards, trade.give_jail_cards),
        Side(trade.to, trade.get, trade.get_cash, trade.get_cards, trade.get_jail_cards),
    )


def why_not_player(game: Position, seat: int, other_than: int | None = None) -> str | None:
    if not 0 <= seat < len(game.players):
        return f"There is no seat {seat}: they run from 0 to {len(game.players) - 1}."
    if not game._playing[seat]:
        return f"{game.players[seat]} is bankrupt."
    return f"Choose a player other than {game.players[seat]}." if seat == other_than else None


def why_not_card(game: Position, *cards: int) -> str | None:
    if cards and not game.rules.strategy_deck:
        return "This game has no Strategy Cards."
    for card in cards:
        if card not in STRATEGY_CARDS:
            return f"There is no {signed(card)} card: they are +1, −1, +2 and −2."
    return None


def why_not_hold(game: Position, seat: int, cards: tuple[int, ...]) -> str | None:
    for card in Counter(cards) - Counter(game._hands[seat]) if cards else ():
        return f"{game.players[seat]} has no {signed(card)} card to give."
    return None


def why_not_propose(game: Position, seat: int, trade: Trade) -> str | None:
    """The other player's hand is not looked at, as a refusal would give it away."""
    if game.question == "card" and game.played:
        return _TOO_LATE
    if why := why_not_player(game, trade.to, other_than=seat):
        return why
    mine, theirs = sides(seat, trade)
    for side, other in ((mine, theirs), (theirs, mine)):
        if why := _why_not_side(game, side, other):
            return why
    if not any(side.deeds or side.cards or side.jail_cards for side in (mine, theirs)):
        return "A trade needs a deed or a card: cash cannot be lent or given."
    if game.debt:
        gain = theirs.cash - mine.cash - payments.interest_on(game, theirs.deeds)
        for sign, deeds in ((1, theirs.deeds), (-1, mine.deeds)):
            gain += sign * sum(game._spaces[d].mortgage for d in deeds if d not in game._mortgaged)
        if game._can_raise(seat) + gain < game.debt.amount:
            return f"A trade now must leave {game.players[seat]} able to pay the debt."
    return why_not_hold(game, seat, mine.cards)


def _why_not_side(game: Position, side: Side, other: Side) -> str | None:
    name = game.players[side.seat]
    if side.cash < 0 or side.jail_cards < 0:
        return "A trade cannot hold a negative amount."
    if len(set(side.deeds)) < len(side.deeds):
        return "The trade lists a deed twice."
    for deed in side.deeds:
        if why := estate.why_not_part_with(game, side.seat, deed):
            return why
    if side.jail_cards > len(game._jail_cards[side.seat]):
        return f"{name} does not hold that many jail cards."
    if why := why_not_card(game, *side.cards) or estate.why_not_pay(game, side.seat, side.cash):
        return why
    if len(side.cards) > len(game._hands[side.seat]):
        return f"{name} does not hold that many Strategy Cards."
    interest = payments.interest_on(game, other.deeds)
    if interest > game._cash[side.seat] - side.cash + max(0, other.cash):
        return f"{name} could not pay {game.board.money(interest)} interest on the mortgages."
    return None


def propose(game: Position, seat: int, trade: Trade) -> None:
    game._agenda.append((_resume, seat, game.question))
    game.proposal = Proposal(seat, trade)
    game._offered[seat] = game.turn
    game._log.append(("proposed", seat, trade.to, trade))
    game._ask(trade.to, "trade")


def _resume(game: Position, seat: int, question: str) -> None:
    game._ask(seat, question)
    payments.settle(game)


def why_not_accept(game: Position, seat: int) -> str | None:
    assert game.proposal
    return why_not_hold(game, seat, game.proposal.trade.get_cards)


def answer(game: Position, seat: int, accepted: bool) -> None:
    assert game.proposal
    proposer, trade = game.proposal
    game.proposal, game.question = None, ""
    game._log.append(("traded" if accepted else "rejected", proposer, seat, trade))
    if not accepted:
        return
    mine, theirs = sides(proposer, trade)
    for side, to in ((mine, seat), (theirs, proposer)):
        game._cash[side.seat] -= side.cash
        game._cash[to] += side.cash
        kept = Counter(game._hands[side.seat]) - Counter(side.cards)
        game._hands[side.seat] = tuple(sorted(kept.elements()))
        game._hands[to] = tuple(sorted(game._hands[to] + side.cards))
        game._jail_cards[to] += [game._jail_cards[side.seat].pop(0) for _ in range(side.jail_cards)]
        payments.receive(game, to, side.deeds)


def suggested_trades(game: Position, seat: int) -> Iterator[Trade]:
    """Twice the price for the one street that a group lacks or, in debt, a deed at its price."""
    if game.debt:
        for space in game._my_spaces(seat):
            neighbours = [game._owners[member] for member in game._groups[space.index]]
            for other in game._after(seat):
                if other in neighbours:
                    yield Trade(other, give=(space.index,), get_cash=space.price)
        return
    for group in game.board.groups.values():
        missing = [index for index in group if game._owners[index] != seat]
        if len(missing) == 1 < len(group) and (owner := game._owners[missing[0]]) is not None:
            yield Trade(owner, get=(missing[0],), give_cash=2 * game._spaces[missing[0]].price)


def why_not_claim(game: Position, claim: Claim) -> str | None:
    if why := why_not_player(game, claim.player) or why_not_card(game, claim.card):
        return why
    if not game._hands[claim.player]:
        return f"Everyone can see that {game.players[claim.player]} has no card."
    return None


def why_not_offer(game: Position, offer: Offer) -> str | None:
    if game.played:
        return _TOO_LATE
    if why := (
        why_not_player(game, offer.player)
        or why_not_player(game, offer.to, other_than=offer.player)
        or (None if offer.card is None else why_not_card(game, offer.card))
    ):
        return why
    if offer.amount < 1:
        return f"Offer at least {game.board.money(1)}."
    if not game._hands[offer.to] or not (game.rules.extension or offer.to == game._roller):
        return f"{game.players[offer.to]} cannot play a card on this roll."
    return estate.why_not_pay(game, offer.player, offer.amount)


def pay_offer(game: Position, offer: Offer) -> None:
    game._cash[offer.player] -= offer.amount
    game._cash[offer.to] += offer.amount
    game._log.append(("offer", offer.player, offer.to, offer.amount, offer.card))
