"""A turn: the roll, Strategy Cards, the move and what the space does."""

from typing import Any

from monolab import movement
from monolab.board import HOTEL, Card
from monolab.games.classic.actions import ROLL, EnterDice
from monolab.games.classic.position import STRATEGY_PACK, Position
from monolab.games.classic.rules import auctions, estate, payments
from monolab.games.classic.rules.payments import charge
from monolab.movement import Move
from monolab.rules import cards_drawn


def next_roll(game: Position) -> None:
    """With nothing else to settle, the same player rolls after doubles, or else the next."""
    seat = game._roller
    if not game._tokens[seat].doubles:
        playing = game._playing
        while True:
            seat += 1
            if seat == len(playing):
                if game.round == game.rounds:
                    return _call_time(game)
                seat = 0
                game.round += 1
            if playing[seat]:
                break
        game._roller = seat
        game.turn += 1
    game._to_act = seat
    game.question = "roll"
    return None


def _call_time(game: Position) -> None:
    worths = {seat: game.worth(seat) for seat in sorted(game._after(0))}
    richest = tuple(seat for seat, worth in worths.items() if worth == max(worths.values()))
    game._log.append(("time_up", richest, worths[richest[0]]))
    game._finish(richest, hit_round_limit=True)


def leave_jail(game: Position, seat: int, with_card: bool) -> None:
    if with_card:
        payments.return_jail_card(game, seat)
    else:
        charge(game, "fine", seat, None, game.board.jail_fine, game._tokens[seat].position)
    game._tokens[seat] = movement.released(game.rules, game._tokens[seat])
    game._log.append(("freed", seat, "card" if with_card else "fine"))


def roll(game: Position, seat: int, action: Any) -> None:
    throws, entered = game._lookups.throws, action.__class__ is EnterDice
    if entered:
        throw = throws[(action.first - 1) * game.rules.dice[1] + action.second - 1]
    else:
        throw = throws[game._dice.below(len(throws))]
    first, second, natural = throw
    if game.question == "throw":
        game.question = ""
        return _rent_by_throw(game, seat, first, second)
    game._natural, game._entered, game.played = natural, entered, ()
    game.dice, game.question = (first, second), ""
    game._log.append(("rolled", seat, first, second))
    token = game._tokens[seat]
    wild = game.rules.extension == "wild"
    if (wild or game._hands[seat]) and movement.may_play(game.rules, token, natural):
        if wild:
            return ask_for_cards(game, (seat, *game._after(seat)[:-1]))
        game.question = "card"
        return None
    return _move(game, seat, game._lookups.by_roll[token, natural])


def ask_for_cards(game: Position, seats: tuple[int, ...]) -> None:
    """Ask the first of these who holds any card at all. With nobody left, the token moves."""
    roller = game._roller
    for number, seat in enumerate(seats):
        if game._hands[seat]:
            game._waiting = seats[number + 1 :]
            return game._ask(seat, "card" if seat == roller else "counter")
    game._waiting, game.question = (), ""
    return _move(game, roller, move_with(game, game.played))


def move_with(game: Position, played: tuple[int, ...]) -> Move:
    """The move that this roll makes if these cards are on it. Only their sum matters."""
    token, by_roll = game._tokens[game._roller], game._lookups.by_roll
    return by_roll[token, game._natural, sum(played)] if played else by_roll[token, game._natural]


def playable(game: Position, seat: int) -> tuple[int, ...]:
    """The different cards in this hand that could go on the roll."""
    hand = game._hands[seat]
    if seat == game._roller or game.rules.extension == "wild":
        return tuple(dict.fromkeys(hand))
    restoring = game.rules.extension and game.played and -game.played[0] in hand
    return (-game.played[0],) if restoring else ()


def play_card(game: Position, seat: int, card: int) -> None:
    hand = game._hands[seat]
    at = hand.index(card)
    game._hands[seat] = hand[:at] + hand[at + 1 :]
    if game.real_decks:
        game._strategy_deck.append(card)
    game.played += (card,)
    total = movement.with_cards(game._natural, game.played).total
    game._log.append(("played" if seat == game._roller else "countered", seat, card, total))
    if game.rules.extension == "wild":
        ask_for_cards(game, game._after(seat))
    elif game.rules.extension and seat == game._roller:
        ask_for_cards(game, game._after(seat)[:-1])
    else:
        ask_for_cards(game, ())


def draw_strategy_card(game: Position, seat: int) -> bool:
    if not game.real_decks:
        card = STRATEGY_PACK[game._chance("strategy").below(len(STRATEGY_PACK))]
    elif game._strategy_deck:
        card = game._strategy_deck.pop(0)
    else:
        return False
    game._hands[seat] = tuple(sorted((*game._hands[seat], card)))
    return True


def _move(game: Position, seat: int, move: Move) -> None:
    """The move of a roll, which in jail may not be a move at all."""
    if move.left_jail == "fine":
        game._agenda.append((_walk_free, seat, move))
        charge(game, "fine", seat, None, game.board.jail_fine, game._tokens[seat].position)
    elif move.left_jail:
        _walk_free(game, seat, move)
    else:
        _arrive(game, seat, move)


def _walk_free(game: Position, seat: int, move: Move) -> None:
    if game._playing[seat]:
        game._log.append(("freed", seat, move.left_jail))
        _arrive(game, seat, move)


def _arrive(game: Position, seat: int, move: Move, card: Card | None = None) -> None:
    token, stop, steps, salaries, deck, _, jailed = move
    game._tokens[seat] = token
    game._landings[token.position] += 1
    if stop == game._in_jail:
        game._log.append(("jailed", seat, jailed) if jailed else ("stayed", seat, token.tries))
        return
    game._log.append(("moved", seat, stop, steps))
    if salaries:
        _pay_salaries(game, seat, salaries)
    owner = game._owners[stop]
    if owner is not None:
        if owner != seat:
            _pay_rent(game, seat, stop, card)
        return
    space = game._spaces[stop]
    if deck:
        draw(game, seat, deck)
    elif jailed:
        game._log.append(("jailed", seat, jailed))
    elif space.amount:
        charge(game, "tax", seat, None, space.amount, stop)
    elif space.price:
        if game._cash[seat] >= space.price or game._can_raise(seat) >= space.price:
            game._space = stop
            game._ask(seat, "buy")
        else:
            auctions.auction_deed(game, stop, seat)


def _pay_salaries(game: Position, seat: int, salaries: int) -> None:
    amount = salaries * game.board.salary
    game._cash[seat] += amount
    game._log.append(("salary", seat, amount))
    for _ in range(cards_drawn(game.rules, len(game._hands[seat]), salaries)):
        if draw_strategy_card(game, seat):
            game._log.append(("earned_card", seat))


def _pay_rent(game: Position, seat: int, index: int, card: Card | None) -> None:
    if index in game._mortgaged:
        game._log.append(("no_rent", index))
    elif card is None and game._spaces[index].kind != "utility":
        charge(game, "rent", seat, game._owners[index], game._rents[index], index)
    elif card is not None and card.throw_multiplier:
        game._space, game._card = index, card
        game._ask(seat, "throw")
        if not game._entered:  # Real dice are thrown again by hand.
            roll(game, seat, ROLL)
    else:
        total = movement.with_cards(game._natural, game.played).total
        charge(
            game, "rent", seat, game._owners[index], estate.rent(game, index, total, card), index
        )


def _rent_by_throw(game: Position, seat: int, first: int, second: int) -> None:
    index = game._space
    game._log.append(("threw", seat, first, second))
    amount = estate.rent(game, index, first + second, game._card)
    charge(game, "rent", seat, game._owners[index], amount, index)


def draw(game: Position, seat: int, deck: str) -> None:
    """Draw a card of the Chance kind, and do as it says."""
    cards, pile, token = game.board.decks[deck], game._decks[deck], game._tokens[seat]
    if not game.real_decks:
        number = game._chance(f"deck {deck}").below(len(cards))
    elif pile:
        number = pile.pop(0)
        if cards[number].effect != "get_out_of_jail_free":
            pile.append(number)
    else:
        return
    card, here = cards[number], token.position
    game._log.append(("drew", seat, deck, card))
    move = game._lookups.by_card[token, deck, number]
    if move.steps or move.jailed:
        game._landings[here] -= 1
        _arrive(game, seat, move, card)
        return
    match card.effect:
        case "collect":
            game._cash[seat] += card.amount
            game._log.append(("collected", seat, card.amount))
        case "pay":
            charge(game, "paid", seat, None, card.amount, here)
        case "get_out_of_jail_free":
            game._jail_cards[seat].append((deck, number))
        case "repairs":
            levels = [game._houses[index] for group in game._sets[seat] for index in group]
            bill = sum(card.per_hotel if n == HOTEL else n * card.per_house for n in levels)
            charge(game, "paid", seat, None, bill, here)
        case "pay_each_player" | "collect_from_each_player":
            for other in reversed(game._after(seat)[:-1]):
                pair = (seat, other) if card.effect == "pay_each_player" else (other, seat)
                game._agenda.append((payments.charge_if_playing, "paid", *pair, card.amount, here))
        case "pay_or_draw":
            game._card = card
            game._ask(seat, "pay_or_draw")
