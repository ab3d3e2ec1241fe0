"""The rules of Monopoly Revised, as functions that change a position."""

from typing import Any

from monolab.games.ending import EndEarly, end_early
from monolab.games.position import first_turn
from monolab.games.revised import actions as do
from monolab.games.revised import arithmetic, legality
from monolab.games.revised.arithmetic import MAX_OFFERS
from monolab.games.revised.position import Account, Auction, Change, Draw, Position, Throw
from monolab.games.revised.settings import SIDES, Effect, Settings

REVISION = 1
"""To change what a rule does, raise this, and keep the old rule for a lower `position.revision`."""


def opening(
    players: tuple[str, ...], rules: Settings, seed: int, rounds: int | None, revision: int
) -> Position:
    """Everyone has the starter and no debt, and the first player is to roll."""
    starter = (arithmetic.bare(rules.starter),)
    bank = rules.bank + len(players) * rules.bank_per_player
    return Position(
        **first_turn(players, rounds, revision, seed),
        rules=rules,
        full_bank=bank,
        bank=bank,
        accounts=(Account(starter, arithmetic.debt_limit(rules, starter)),) * len(players),
        unsold=tuple(range(1, len(rules.deeds))),
    )


def redeal(position: Position, viewer: int | None) -> None:
    """Nothing is hidden: every property and effect is picked at the moment that it is drawn."""


def apply(position: Position, action: Any) -> None:
    """Carry out a legal action in place."""
    me = position.to_act
    match action:
        case do.Bid(amount):
            position.log.append(("bid", me, amount))
            _go_round(position, amount)
        case do.Pass():
            position.log.append(("passed", me))
            _go_round(position, None)
        case do.Roll():
            position.question = "manage"
            _take_income(position, me)
            _throw_for_effect(position, me)
        case do.EndTurn():
            _end_turn(position, me)
        case do.CallAuction():
            _open_auction(position, me)
        case do.Improve(deed):
            _improve(position, me, deed)
        case do.UseJailCard():
            position.log.append(("jail_card", me))
            account = position.accounts[me]
            freed = {"sentence": 0} if account.sentence else {"excused": True}
            update(position, me, jail_cards=account.jail_cards - 1, **freed)
        case do.Offer(to, deed, price):
            position.trade, position.offers_left = (
                legality.as_trade(position, action),
                position.offers_left - 1,
            )
            kind = "offer_to_sell" if position.trade.seller == me else "offer_to_buy"
            position.log.append((kind, me, to, deed, price))
            position.question, position.to_act = "trade", to
        case EndEarly():
            end_early(position)
        case _:
            _close_trade(position, isinstance(action, do.Accept))


def update(position: Position, seat: int, **changes: Any) -> None:
    """Every change to an account comes through here, so jail is checked after each one."""
    if "holdings" in changes:
        changes["limit"] = arithmetic.debt_limit(position.rules, changes["holdings"])
    before = position.accounts[seat]
    after = before._replace(**changes)
    position.accounts = (*position.accounts[:seat], after, *position.accounts[seat + 1 :])
    if after.jailed_for_debt and not before.jailed_for_debt:
        position.log.append(("jailed", seat, after.debt, after.limit))
    elif before.jailed and not after.jailed:
        position.log.append(("released", seat))


def _pay(position: Position, seat: int, amount: int, **changes: Any) -> None:
    """Spend the bank's money. All of it counts as debt, even if the bank had less."""
    position.bank = max(0, position.bank - amount)
    update(position, seat, debt=position.accounts[seat].debt + amount, **changes)
    if not position.bank:
        _score(position, "bank_empty")


def _score(position: Position, cause: str) -> None:
    """End the game, because of "bank_empty" or "time_up"."""
    points = position.points
    position.log += [(cause,), *(("score", *pair) for pair in enumerate(points))]
    best = [seat for seat, score in enumerate(points) if score == max(points)]
    position.finish(best, hit_round_limit=cause == "time_up")


def _start_turn(position: Position, seat: int) -> None:
    position.whose_turn = position.to_act = seat
    position.question, position.auction_held, position.offers_left = "roll", False, MAX_OFFERS
    if position.accounts[seat].excused:
        update(position, seat, excused=False)


def _end_turn(position: Position, seat: int) -> None:
    if position.accounts[seat].sentence == position.turn:
        update(position, seat, sentence=0)
    position.log += [
        ("rule_ended", c.effect.name) for c in position.changes if c.last_turn == position.turn
    ]
    position.changes = tuple(
        change for change in position.changes if change.last_turn > position.turn
    )
    is_last = seat == len(position.players) - 1
    if is_last and position.round == position.rounds:
        _score(position, "time_up")
        return
    position.turn += 1
    if is_last:
        position.round += 1
        position.level = arithmetic.next_price_level(position.rules, position.level)
        position.log.append(("round", position.round, position.level))
    _start_turn(position, (seat + 1) % len(position.players))


def _take_income(position: Position, seat: int) -> None:
    account, purpose, throws = position.accounts[seat], f"income {seat}", []
    for holding in account.holdings:
        die = position.chance.die(purpose, SIDES)
        throws.append(
            Throw(holding.name, die, holding.income if arithmetic.pays(holding, die) else 0)
        )
    income = sum(throw.paid for throw in throws)
    debt = arithmetic.debt_after_income(account.debt, income)
    position.bank += account.debt - debt
    position.log.append(("income", seat, income, account.debt - debt))
    update(position, seat, debt=debt, throws=tuple(throws))


def _throw_for_effect(position: Position, seat: int) -> None:
    chance, deck = position.chance, position.rules.effects
    dice = chance.die("effects", SIDES), chance.die("effects", SIDES)
    if arithmetic.draws_effect(*dice):
        effect = deck[chance.below("effects", len(deck))]
        cost = arithmetic.charge(
            position.rules, effect, position.accounts[seat].holdings, position.level
        )
        position.draw = Draw(seat, dice, effect, cost)
        position.log.append(("effect", seat, dice, effect.name))
        _carry_out(position, seat, effect, cost)
    else:
        position.draw = Draw(seat, dice)
        position.log.append(("no_effect", seat, dice))


def _carry_out(position: Position, seat: int, effect: Effect, cost: int) -> None:
    count = len(position.players)
    if effect.kind == "charge":
        bill = arithmetic.bill(effect, position.accounts[seat].holdings, position.level)
        position.log.append(("charged", seat, cost, effect.name, bill))
        _pay(position, seat, cost)
    elif effect.kind == "go_to_jail":
        position.log.append(("sentenced", seat))
        update(position, seat, sentence=position.turn + count)
    elif effect.kind == "get_out_of_jail_free":
        update(position, seat, jail_cards=position.accounts[seat].jail_cards + 1)
    else:
        position.log.append(("rule_changed", arithmetic.rule_text(effect), effect.rounds))
        others = (change for change in position.changes if change.effect.kind != effect.kind)
        position.changes = (*others, Change(effect, position.turn + effect.rounds * count - 1))


def _open_auction(position: Position, caller: int) -> None:
    deed = position.unsold[position.chance.below("auctions", len(position.unsold))]
    count = len(position.players)
    order = ((caller - step) % count for step in range(count))
    position.auction = Auction(deed, tuple(s for s in order if not position.accounts[s].jailed))
    position.question, position.auction_held = "bid", True
    position.log.append(("auction", caller, deed, legality.bid_range(position)[0]))


def _go_round(position: Position, raised_to: int | None) -> None:
    assert position.auction
    deed, (speaker, *bidders), bid, leader = position.auction
    if raised_to is not None:
        bidders, bid, leader = [*bidders, speaker], raised_to, speaker
    if bidders and bidders != [leader]:
        position.auction, position.to_act = Auction(deed, tuple(bidders), bid, leader), bidders[0]
        return
    position.auction, position.question, position.to_act = None, "manage", position.whose_turn
    if leader is None:
        position.log.append(("unsold", deed))
        return
    position.unsold = tuple(number for number in position.unsold if number != deed)
    position.log.append(("sold", leader, deed, bid))
    bought = arithmetic.bare(position.rules.deeds[deed])
    _pay(position, leader, bid, holdings=(*position.accounts[leader].holdings, bought))


def _improve(position: Position, seat: int, deed: int) -> None:
    before = position.holding(seat, deed)
    after, cost = legality.improvement(position, before)
    position.log.append(
        ("improved", seat, deed, position.rules.improvements[before.level].name, cost)
    )
    holdings = tuple(after if h == before else h for h in position.accounts[seat].holdings)
    _pay(position, seat, cost, holdings=holdings)


def _close_trade(position: Position, accepted: bool) -> None:
    assert position.trade
    seller, buyer, deed, price = position.trade
    if accepted:
        position.log.append(("traded", *position.trade))
        holding = position.holding(seller, deed)
        giver, taker = position.accounts[seller], position.accounts[buyer]
        update(position, seller, debt=giver.debt - price, holdings=giver.without(holding.name))
        update(position, buyer, debt=taker.debt + price, holdings=(*taker.holdings, holding))
    else:
        position.log.append(("declined", position.to_act))
    position.trade, position.question, position.to_act = None, "manage", position.whose_turn
