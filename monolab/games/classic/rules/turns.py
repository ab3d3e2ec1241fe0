"""A turn: whose roll it is, the throw, and the Strategy Cards that go on it."""

from collections.abc import Sequence
from typing import Any

from monolab import movement
from monolab.games.chance import Throw
from monolab.games.classic.actions import EnterDice
from monolab.games.classic.position import Position
from monolab.games.classic.rules import cards, moves
from monolab.games.classic.rules.payments import charge
from monolab.movement import Move


def next_roll(position: Position) -> None:
    """With nothing else to settle, the same player rolls after doubles, or else the next."""
    seat = position.roller
    if not position.tokens[seat].doubles:
        playing = position.playing
        while True:
            seat += 1
            if seat == len(playing):
                if position.round == position.rounds:
                    _call_time(position)
                    return
                seat = 0
                position.round += 1
            if playing[seat]:
                break
        position.roller = seat
        position.turn += 1
    position.to_act = seat
    position.question = "roll"


def _call_time(position: Position) -> None:
    worths = {seat: position.worth(seat) for seat in sorted(position.after(0))}
    richest = tuple(seat for seat, worth in worths.items() if worth == max(worths.values()))
    position.log.append(("time_up", richest, worths[richest[0]]))
    position.finish(richest, hit_round_limit=True)


def leave_jail(position: Position, seat: int, with_card: bool) -> None:
    token = position.tokens[seat]
    if with_card:
        cards.return_jail_card(position, seat)
    else:
        charge(position, "fine", seat, None, position.board.jail_fine, token.position)
    position.tokens[seat] = movement.released(position.rules, token)
    position.log.append(("freed", seat, "card" if with_card else "fine"))


def roll(position: Position, seat: int, action: Any) -> None:
    lookups = position.lookups
    if entered := type(action) is EnterDice:
        throw = _throw_of(lookups.throws, action.first, action.second)
    else:
        throw = position.chance.throw(lookups.throws)
    if position.question == "throw":
        moves.pay_rent_by_throw(position, seat, throw)
        return
    first, second, natural = throw
    position.dice, position.natural, position.entered = (first, second), natural, entered
    position.played, position.draws, position.question = (), 0, ""
    position.log.append(("rolled", seat, first, second))
    token, rules = position.tokens[seat], position.rules
    if rules.strategy_deck and movement.may_play(rules, token, natural):
        if rules.extension == "wild":
            ask_for_cards(position, (seat, *position.others(seat)))
            return
        if position.hands[seat]:
            position.question = "card"
            return
    moves.make_move(position, seat, lookups.by_roll[token, natural])


def _throw_of(throws: Sequence[Throw], *faces: int) -> Throw:
    return next(throw for throw in throws if throw[:2] == faces)


def ask_for_cards(position: Position, seats: tuple[int, ...]) -> None:
    """Ask the first of these who holds any card at all. With nobody left, the token moves."""
    roller = position.roller
    for seat in seats:
        if position.hands[seat]:
            position.waiting = seats[seats.index(seat) + 1 :]
            position.ask(seat, "card" if seat == roller else "counter")
            return
    position.waiting, position.question = (), ""
    moves.make_move(position, roller, move_with(position))


def move_with(position: Position, card: int | None = None) -> Move:
    """The move that this roll makes as it stands, or with one more card on it."""
    token, by_roll = position.tokens[position.roller], position.lookups.by_roll
    if position.played:
        return by_roll[token, position.natural, sum(position.played, card or 0)]
    return by_roll[token, position.natural, card] if card else by_roll[token, position.natural]


def playable(position: Position, seat: int) -> tuple[int, ...]:
    """The different cards in this hand that could go on the roll."""
    hand, is_roller = position.hands[seat], seat == position.roller
    return position.lookups.playable(hand, position.played, is_roller)


def play_card(position: Position, seat: int, card: int) -> None:
    cards.lay_down(position, seat, card)
    position.played += (card,)
    total = movement.with_cards(position.natural, position.played).total
    position.log.append(("played" if seat == position.roller else "countered", seat, card, total))
    if position.rules.extension == "wild":
        ask_for_cards(position, position.after(seat))
    elif (
        position.rules.extension
        and seat == position.roller
        and movement.can_be_restored(position.rules, card)
    ):
        ask_for_cards(position, position.others(seat))
    else:
        ask_for_cards(position, ())
