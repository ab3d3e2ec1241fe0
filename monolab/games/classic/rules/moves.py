"""A move: the walk, the salary, what the space does, and the cards that it leads to."""

from monolab import movement
from monolab.board import HOTEL, Card
from monolab.games.chance import Throw
from monolab.games.classic.position import Position
from monolab.games.classic.rules import auctions, cards, landing
from monolab.games.classic.rules.payments import charge
from monolab.movement import Move
from monolab.rules import cards_drawn, salary_due


def walk_free(position: Position, seat: int, move: Move) -> None:
    if position.playing[seat]:
        position.log.append(("freed", seat, move.left_jail))
        make_move(position, seat, move._replace(left_jail=None))


def _leave_jail(position: Position, seat: int, move: Move) -> None:
    """After the last try, the fine comes before the walk."""
    if move.left_jail == "fine":
        position.later("walk_free", seat, move)
        jail = position.tokens[seat].position
        charge(position, "fine", seat, None, position.board.jail_fine, jail)
    else:
        walk_free(position, seat, move)


def make_move(position: Position, seat: int, move: Move, card: Card | None = None) -> None:
    """Put the token down and let the space act. In jail, a roll may not be a move at all.

    If a `card` made the move, then `draw` is at work, and will draw any next one.
    """
    token, stop, steps, salaries, deck, left_jail, jailed = move
    if left_jail:
        _leave_jail(position, seat, move)
        return
    log, lookups = position.log, position.lookups
    position.tokens[seat] = token
    position.landings[token.position] += 1
    if stop == lookups.in_jail:
        log.append(("jailed", seat, jailed) if jailed else ("stayed", seat, token.tries))
        return
    log.append(("moved", seat, stop, steps))
    if salaries:
        _pay_salaries(position, seat, stop, salaries)
    owner = position.owners[stop]
    if owner is not None:
        if owner != seat:
            _pay_rent(position, seat, owner, stop, card)
    elif deck:
        if card is None:
            draw(position, seat, deck)
    elif jailed:
        log.append(("jailed", seat, jailed))
    elif price := lookups.spaces[stop].price:
        if position.cash[seat] >= price or position.can_raise(seat, price) >= price:
            position.space = stop
            position.ask(seat, "buy")
        else:
            auctions.decline(position, seat, stop)
    elif lookups.spaces[stop].kind == "tax":
        charge(position, "tax", seat, None, landing.cost(position, seat, stop), stop)
    elif position.pot and (prize := landing.prize(position, stop)):
        position.cash[seat] += prize
        position.pot -= prize
        log.append(("jackpot", seat, prize))


def _pay_salaries(position: Position, seat: int, stop: int, salaries: int) -> None:
    amount = salary_due(position.rules, stop, salaries)
    position.cash[seat] += amount
    position.log.append(("salary", seat, amount))
    if position.rules.strategy_deck:
        for _ in range(cards_drawn(position.rules, len(position.hands[seat]), salaries)):
            if cards.draw_strategy_card(position, seat):
                position.log.append(("earned_card", seat))


def _pay_rent(position: Position, seat: int, owner: int, index: int, card: Card | None) -> None:
    roll = position.natural
    if position.played:
        roll = movement.with_cards(roll, position.played)
    amount = landing.cost(position, seat, index, roll.total, card)
    if not amount and (why := landing.why_no_rent(position, index, owner)):
        excuse = ("no_rent", index) if why == "mortgaged" else ("owner_in_jail", owner, index)
        position.log.append(excuse)
    elif card is None or not card.throw_multiplier:
        charge(position, "rent", seat, owner, amount, index)
    else:
        position.space, position.card = index, card
        position.ask(seat, "throw")
        if not position.entered:  # Real dice are thrown again by hand.
            pay_rent_by_throw(position, seat, position.chance.throw(position.lookups.throws))


def pay_rent_by_throw(position: Position, seat: int, throw: Throw) -> None:
    """Pay the rent that a card has tied to a fresh throw."""
    (first, second, roll), index = throw, position.space
    position.question = ""
    position.log.append(("threw", seat, first, second))
    amount = landing.cost(position, seat, index, roll.total, position.card)
    charge(position, "rent", seat, position.owners[index], amount, index)


def draw(position: Position, seat: int, deck: str | None) -> None:
    """Draw a card of the Chance kind and do as it says, and so on while that leads to another."""
    while deck:
        number = cards.next_card(position, seat, deck)
        if number is None:
            return
        card, token = position.board.decks[deck][number], position.tokens[seat]
        position.log.append(("drew", seat, deck, card))
        move = position.lookups.by_card[token, deck, number]
        if move.steps or move.jailed:
            position.landings[token.position] -= 1
            make_move(position, seat, move, card)
            deck = move.deck
        else:
            _obey(position, seat, card, token.position)
            deck = None


def _repairs(position: Position, seat: int, card: Card) -> int:
    levels = [position.houses[index] for group in position.sets[seat] for index in group]
    return sum([card.per_hotel if n == HOTEL else n * card.per_house for n in levels])


def _obey(position: Position, seat: int, card: Card, here: int) -> None:
    """Do what a card says that moves no token."""
    match card.effect:
        case "collect":
            position.cash[seat] += card.amount
            position.log.append(("collected", seat, card.amount))
        case "pay":
            charge(position, "paid", seat, None, card.amount, here)
        case "repairs":
            charge(position, "paid", seat, None, _repairs(position, seat, card), here)
        case "pay_each_player":
            for other in reversed(position.others(seat)):
                position.later("pay_player", seat, other, card.amount, here)
        case "collect_from_each_player":
            for other in reversed(position.others(seat)):
                position.later("pay_player", other, seat, card.amount, here)
        case "pay_or_draw":
            position.card = card
            position.ask(seat, "pay_or_draw")
