"""Which action answers which question, when it is refused, and what it does."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from monolab._display import signed
from monolab.games.classic import actions as a
from monolab.games.classic.position import Position
from monolab.games.classic.rules import auctions, estate, payments, trading, turns
from monolab.games.values import Action

_AT_LEISURE = ("roll", "manage")
_RAISING_CASH = (*_AT_LEISURE, "buy", "bid", "debt")
_ON_A_ROLL = ("card", "counter")


class Rule(NamedTuple):
    """Both functions take the game, the seat to act and the action."""

    questions: tuple[str, ...]
    apply: Callable[[Position, int, Any], object]
    refusal: Callable[[Position, int, Any], str | None] | None = None


def _why_not_dice(game: Position, _: int, dice: a.EnterDice) -> str | None:
    for shows, sides in zip((dice.first, dice.second), game.rules.dice, strict=True):
        if not 1 <= shows <= sides:
            return f"That die shows 1 to {sides}, not {shows}."
    return None


def _why_not_leave_jail(game: Position, seat: int, action: Action) -> str | None:
    if game.question == "pay_or_draw":
        return None
    if game._tokens[seat].position != game._in_jail:
        return f"{game.players[seat]} is not in jail."
    if isinstance(action, a.PayFine):
        return estate.why_not_pay(game, seat, game.board.jail_fine)
    return None if game._jail_cards[seat] else f"{game.players[seat]} holds no jail card."


def _pay_fine(game: Position, seat: int, _: Action) -> None:
    if game.question == "roll":
        turns.leave_jail(game, seat, with_card=False)
    else:
        game.question = ""
        payments.charge(game, "paid", seat, None, game._card.amount, game._tokens[seat].position)


def _draw(game: Position, seat: int, _: Action) -> None:
    game.question = ""
    turns.draw(game, seat, game._card.deck)


def _why_not_play(game: Position, seat: int, action: a.PlayCard) -> str | None:
    if action.card not in game._hands[seat]:
        return f"{game.players[seat]} holds no {signed(action.card)} card."
    if seat != game._roller and action.card not in turns.playable(game, seat):
        return f"Only {signed(-game.played[0])} restores this roll."
    return None


def _pass(game: Position, seat: int, _: Action) -> None:
    if game.question == "bid":
        auctions.drop_out(game, seat)
    elif game.question == "lift":
        game.question = ""
    else:
        turns.ask_for_cards(game, game._waiting)


def _buy(game: Position, seat: int, _: Action) -> None:
    game.question = ""
    auctions.sell_deed(game, seat, game._space, game._spaces[game._space].price, "bought")


def _why_not_build(game: Position, seat: int, action: a.Build) -> str | None:
    if why := estate.why_not_place(game, seat, action.space):
        return why
    if game.auction is None:
        return estate.why_not_pay(game, seat, game._spaces[action.space].house_cost)
    if action.space not in auctions.places(game):
        return f"The {game.auction.building} must go where one is due and costs at most the bid."
    return None


def _build(game: Position, seat: int, action: a.Build) -> None:
    (auctions.place if game.auction else auctions.ask_to_build)(game, seat, action.space)


def _why_not_raise(game: Position, seat: int, action: a.Sell | a.Mortgage) -> str | None:
    if game.auction and game.auction.building:
        return "Nothing is sold or mortgaged while a building is being auctioned."
    if payments.is_ruined(game):
        return "Selling and mortgaging everything would not cover the debt."
    why_not = estate.why_not_sell if isinstance(action, a.Sell) else estate.why_not_mortgage
    return why_not(game, seat, action.space)


def _raise(game: Position, seat: int, action: a.Sell | a.Mortgage) -> None:
    if isinstance(action, a.Sell):
        estate.sell_down(game, seat, estate.after_selling(game, action.space))
    else:
        estate.mortgage(game, seat, action.space)
    payments.settle(game)


def _why_not_unmortgage(game: Position, seat: int, action: a.Unmortgage) -> str | None:
    if game.question == "lift" and action.space != game._space:
        return f"The question is about {game._spaces[game._space].name}."
    return estate.why_not_unmortgage(game, seat, action.space)


def _unmortgage(game: Position, seat: int, action: a.Unmortgage) -> None:
    estate.unmortgage(game, seat, action.space)
    if game.question == "lift":
        game.question = ""


def _why_not_go_bankrupt(game: Position, seat: int, _: Action) -> str | None:
    if payments.is_ruined(game):
        return None
    return f"{game.players[seat]} can cover the debt by selling and mortgaging."


RULES: dict[type[Action], Rule] = {
    a.Roll: Rule(("roll", "throw"), turns.roll),
    a.EnterDice: Rule(("roll", "throw"), turns.roll, _why_not_dice),
    a.PayFine: Rule(("roll", "pay_or_draw"), _pay_fine, _why_not_leave_jail),
    a.UseJailCard: Rule(
        ("roll",), lambda game, seat, _: turns.leave_jail(game, seat, True), _why_not_leave_jail
    ),
    a.DrawCard: Rule(("pay_or_draw",), _draw),
    a.PlayCard: Rule(
        _ON_A_ROLL, lambda game, seat, play: turns.play_card(game, seat, play.card), _why_not_play
    ),
    a.Pass: Rule((*_ON_A_ROLL, "bid", "lift"), _pass),
    a.Buy: Rule(
        ("buy",),
        _buy,
        lambda game, seat, _: estate.why_not_pay(game, seat, game._spaces[game._space].price),
    ),
    a.Decline: Rule(("buy",), lambda game, seat, _: auctions.auction_deed(game, game._space, seat)),
    a.Bid: Rule(
        ("bid",),
        lambda game, seat, bid: auctions.bid(game, seat, bid.amount),
        lambda game, seat, bid: auctions.why_not_bid(game, seat, bid.amount),
    ),
    a.Build: Rule((*_AT_LEISURE, "place"), _build, _why_not_build),
    a.Sell: Rule(_RAISING_CASH, _raise, _why_not_raise),
    a.Mortgage: Rule(_RAISING_CASH, _raise, _why_not_raise),
    a.Unmortgage: Rule((*_AT_LEISURE, "lift"), _unmortgage, _why_not_unmortgage),
    a.Trade: Rule((*_AT_LEISURE, "card", "debt"), trading.propose, trading.why_not_propose),
    a.Accept: Rule(
        ("trade",),
        lambda game, seat, _: trading.answer(game, seat, accepted=True),
        lambda game, seat, _: trading.why_not_accept(game, seat),
    ),
    a.Reject: Rule(("trade",), lambda game, seat, _: trading.answer(game, seat, accepted=False)),
    a.GoBankrupt: Rule(
        ("debt",), lambda game, seat, _: payments.go_bankrupt(game, seat), _why_not_go_bankrupt
    ),
    a.StepIn: Rule(
        ("roll",),
        lambda game, _, step: game._ask(step.player, "manage"),
        lambda game, seat, step: trading.why_not_player(game, step.player, other_than=seat),
    ),
    a.Done: Rule(("manage",), lambda game, *_: game._ask(game._roller, "roll")),
    a.Claim: Rule(
        _ON_A_ROLL,
        lambda game, _, claim: game._log.append(("claimed", claim.player, claim.card)),
        lambda game, _, claim: trading.why_not_claim(game, claim),
    ),
    a.Offer: Rule(
        _ON_A_ROLL,
        lambda game, _, offer: trading.pay_offer(game, offer),
        lambda game, _, offer: trading.why_not_offer(game, offer),
    ),
}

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


def candidates(game: Position) -> Iterator[Action]:
    """Every action worth checking for the player to act, the usual answer first."""
    seat, question = game._to_act, game.question
    yield from _PLAIN_ANSWERS.get(question, (a.PASS,))
    if question in _ON_A_ROLL:
        yield from map(a.PlayCard, turns.playable(game, seat))
    if question == "bid" and game.auction:
        least, price = (
            auctions.lowest_bid(game, game.auction),
            game._spaces[game.auction.space].price,
        )
        anchors = () if game.auction.building else (price // 2, price)
        yield from map(a.Bid, sorted({least, least + 9, least + 49, *anchors}))
    deeds = game._deeds[seat]
    for kind, spaces in (
        (a.Build, [index for group in game._sets[seat] for index in group]),
        (a.Unmortgage, [index for index in deeds if index in game._mortgaged]),
        (a.Mortgage, [index for index in deeds if index not in game._mortgaged]),
        (a.Sell, [index for index in deeds if game._houses[index]]),
    ):
        if question in RULES[kind].questions:
            yield from map(kind, spaces)
    if question in (*_AT_LEISURE, "debt"):
        yield from trading.suggested_trades(game, seat)
