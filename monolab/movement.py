"""How a token moves. The game, the model and the simulator all call `move`.

Chance is outside `move`: it is handed a roll or a card. A game picks one of each. The model lists
them all, with `dice_outcomes` and `outcomes`.
"""

import math
from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from monolab.board import Board, Card
from monolab.board.cards import card_steps
from monolab.board.loops import Link, Loops, has_loop, has_paying_loop
from monolab.dice import Dice, throws
from monolab.dice import Roll as Roll
from monolab.dice import roll_of as roll_of
from monolab.rules import DOUBLES_TO_JAIL, JAIL_TRIES, Rules


class Token(NamedTuple):
    """All that the next roll depends on. While `doubles` is above 0 the turn goes on."""

    position: int = 0
    doubles: int = 0
    tries: int = 0


class Move(NamedTuple):
    """What one roll or one card did.

    `stop` is where the walk ended, before that space acts: In Jail if there was no walk to make.
    If `deck` is set, a card from it is the next cause of a move. `left_jail` is "doubles" or
    "fine" (the last try failed, and the fine is due). `jailed` is "doubles", "space" or "card".
    """

    token: Token
    stop: int
    steps: int = 0
    salaries: int = 0
    deck: str | None = None
    left_jail: str | None = None
    jailed: str | None = None


class Outcome(NamedTuple):
    """One way that a roll can end. `card` is the last card that walked the token."""

    chance: Fraction
    token: Token
    salaries: int
    card: Card | None


def every_token(board: Board) -> list[Token]:
    """Every token that a board has room for. The first is the one on Go."""
    free = [Token(place, n) for place in range(board.size) for n in range(DOUBLES_TO_JAIL)]
    if board.in_jail is None:
        return free
    return free + [Token(board.in_jail, 0, tries) for tries in range(JAIL_TRIES)]


def with_cards(roll: Roll, played: Sequence[int]) -> Roll:
    """The roll once Strategy Cards are added. Any card cancels doubles, even a restored one."""
    return Roll(max(0, roll.total + sum(played)), False) if played else roll


def may_play(rules: Rules, token: Token, roll: Roll) -> bool:
    """Whether a Strategy Card may go on this natural roll: in jail, only if it could matter."""
    return token.position != rules.board.in_jail or roll.doubles or token.tries == JAIL_TRIES - 1


def restoring_card(card: int) -> int:
    """The answer to a card that brings back the natural total."""
    return -card


def can_be_restored(rules: Rules, card: int) -> bool:
    """Whether the deck has the answer to this card."""
    return restoring_card(card) in rules.deck.cards


def playable_cards(
    rules: Rules, hand: Sequence[int], played: Sequence[int], is_roller: bool
) -> tuple[int, ...]:
    """The different cards of a hand that could go next on a roll that has `played` on it.

    The roller may play one card. Under "restore" an opponent may then answer it with its opposite,
    and under "wild" anyone may play anything.

    >>> playable_cards(Rules(extension="restore"), (-2, -1, -1), played=[1], is_roller=False)
    (-1,)
    """
    kinds = tuple(dict.fromkeys(hand))
    if rules.extension == "wild":
        return kinds
    if is_roller:
        return () if played else kinds
    if rules.extension == "restore" and len(played) == 1:
        return tuple(card for card in kinds if card == restoring_card(played[0]))
    return ()


def released(rules: Rules, token: Token) -> Token:
    """The token after the fine or a jail card, ready for an ordinary roll."""
    jail = rules.board.jail
    return Token(jail) if jail is not None and token.position == rules.board.in_jail else token


def move(rules: Rules, token: Token, cause: Roll | Card) -> Move:
    """Move a token by a roll, or by a card that it has just drawn.

    >>> move(Rules(), Token(38), Roll(4, doubles=True))[:5]
    (Token(position=2, doubles=1, tries=0), 2, 4, 1, 'community_chest')
    """
    board = rules.board
    if isinstance(cause, Card):
        return _obey(board, token, cause)
    if token.position == board.in_jail:
        start = released(rules, token).position
        if cause.doubles:
            freed = _walk(board, start, cause.total, int(rules.reroll_after_jail))
            return freed._replace(left_jail="doubles")
        if token.tries == JAIL_TRIES - 1:
            return _walk(board, start, cause.total, 0)._replace(left_jail="fine")
        return Move(token._replace(tries=token.tries + 1), token.position)
    doubles = token.doubles + 1 if cause.doubles else 0
    if doubles == DOUBLES_TO_JAIL:
        if board.jail is not None:
            return Move(Token(board.size), board.size, jailed="doubles")
        doubles = 0  # With no jail to go to, third doubles move the token and end the turn.
    return _walk(board, token.position, cause.total, doubles)


def _obey(board: Board, token: Token, card: Card) -> Move:
    if card.effect == "go_to_jail":
        return Move(Token(board.size), board.size, jailed="card")
    steps = card_steps(board, token.position, card)
    if steps is None:
        return Move(token, token.position)
    return _walk(board, token.position, steps, token.doubles)


def _walk(board: Board, start: int, steps: int, doubles: int) -> Move:
    laps, stop = divmod(start + steps, board.size)
    salaries = laps if steps > 0 else int(steps == 0 and stop == 0)
    space = board.spaces[stop]
    if space.kind == "go_to_jail":
        return Move(Token(board.size), stop, steps, salaries, jailed="space")
    return Move(Token(stop, doubles), stop, steps, salaries, space.deck)


@lru_cache(maxsize=32)
def dice_outcomes(dice: Dice) -> tuple[tuple[Roll, Fraction], ...]:
    """Every natural roll of two dice, with its chance."""
    ways = Counter(roll for _, _, roll in throws(dice))
    return tuple((roll, Fraction(n, ways.total())) for roll, n in sorted(ways.items()))


def outcomes(rules: Rules, token: Token, roll: Roll, known: int = 1) -> tuple[Outcome, ...]:
    """Every way that this roll can end, if each card is drawn from a full deck.

    If cards can lead round and round past Go, there is no most salaries. Counts below `known`, or
    below the hand limit, then have their true chances, and the rest are merged about their mean.
    """
    first, board = move(rules, token, roll), rules.board
    if first.deck is None:
        return (Outcome(_CERTAIN, first.token, first.salaries, None),)
    if has_loop(board):
        most = max(known, rules.hand_limit or 0) if has_paying_loop(board) else math.inf
        ends = _looping_draws(board, first.token, most)
    else:
        ends = _draws(board, first.token)
    return tuple(end._replace(salaries=end.salaries + first.salaries) for end in ends)


_CERTAIN = Fraction(1)


def _one_draw(board: Board, token: Token) -> list[tuple[Card, Move, Fraction]]:
    """Each different card on the token's space, with its move and its chance."""
    cards = board.decks[str(board.spaces[token.position].deck)]
    return [
        (card, _obey(board, token, card), Fraction(copies, len(cards)))
        for card, copies in Counter(cards).items()
    ]


@lru_cache(maxsize=2048)
def _draws(board: Board, token: Token) -> tuple[Outcome, ...]:
    """How a draw ends on a board whose cards form no loop."""
    ends: dict[tuple[Token, int, Card | None], Fraction] = {}
    for card, step, chance in _one_draw(board, token):
        mover = card if step.steps else None
        rest = [Outcome(_CERTAIN, step.token, 0, None)]
        for end in _draws(board, step.token) if step.deck else rest:
            key = end.token, end.salaries + step.salaries, end.card or mover
            ends[key] = ends.get(key, 0) + end.chance * chance
    return tuple(Outcome(chance, *key) for key, chance in ends.items())


@lru_cache(maxsize=2048)
def _looping_draws(board: Board, token: Token, known: float) -> tuple[Outcome, ...]:
    """How a draw ends on any board."""
    ends = _loops(board).ends(token.position, _exits(board, token.doubles), known)
    for _, step, chance in _one_draw(board, token):
        if not step.steps:
            key = (step.token, None), 0
            ends[key] = ends.get(key, 0) + chance
    return tuple(
        Outcome(chance, end, salaries, card) for ((end, card), salaries), chance in ends.items()
    )


@lru_cache(maxsize=8)
def _loops(board: Board) -> Loops:
    spaces = [space.index for space in board.spaces if space.deck]
    links = [
        Link(space, step.stop, step.salaries, chance)
        for space in spaces
        for _, step, chance in _one_draw(board, Token(space))
        if step.deck
    ]
    return Loops(spaces, links)


_Exits = dict[tuple[tuple[Token, Card | None], int], Fraction]


@lru_cache(maxsize=24)
def _exits(board: Board, doubles: int) -> dict[int, _Exits]:
    """For each card space, the ends in which a card drawn there is the last to walk the token."""
    draws = {s.index: _one_draw(board, Token(s.index, doubles)) for s in board.spaces if s.deck}
    exits: dict[int, _Exits] = {space: {} for space in draws}
    for space, cards in draws.items():
        for card, step, chance in cards:
            if not step.steps:
                continue
            lasts = [(step.token, _CERTAIN)]
            if step.deck:
                lasts = [(last.token, c) for _, last, c in draws[step.stop] if not last.steps]
            for end, share in lasts:
                key = (end, card), step.salaries
                exits[space][key] = exits[space].get(key, 0) + chance * share
    return exits
