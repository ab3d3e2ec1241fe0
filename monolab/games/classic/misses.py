"""The exact chance that several turns in a row all miss some places.

Tokens that draw from the same shuffled decks are not independent: a card that one has drawn cannot
come to the next. So every draw is first counted as a card that moves nobody, and then put right
for each card that does move a token, by adding what that card does and taking away what was
counted. A turn's chance of missing is then a sum of `Terms`, each of which needs certain cards to
lie at certain depths. For m cards of a deck of n, that has the chance 1 / (n (n − 1) ... (n − m +
1)) whatever the depths, so the turns' sums can be multiplied out.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from math import lcm, perm, prod
from typing import NamedTuple

from monolab.board import Board, Card
from monolab.board.cards import card_steps
from monolab.board.loops import has_loop
from monolab.movement import Move, Roll, Token, dice_outcomes, may_play, move, outcomes, with_cards
from monolab.rules import DOUBLES_TO_JAIL, Rules
from monolab.strategy import avoid, situation

_MOST_MOVERS = 14
"""The work doubles with each card that moves a token. The US edition has 12."""

DeckSizes = tuple[tuple[str, int], ...]
Terms = Mapping[int, Fraction]
"""A weight for each set of cards. A set is a number, with a bit for each of `_movers`."""


class Turn(NamedTuple):
    """What is left of a turn. `roll` is one already thrown, and `hand` is played to dodge."""

    token: Token
    roll: Roll | None = None
    hand: tuple[int, ...] = ()


def can_share(board: Board, sizes: DeckSizes, turns: int) -> bool:
    """Whether `all_miss` can follow decks of these sizes. None may run out within the turns."""
    if has_loop(board) or len(_movers(board)) > _MOST_MOVERS:
        return False
    return all(turns * DOUBLES_TO_JAIL * _most_draws(board, deck) <= size for deck, size in sizes)


@lru_cache(maxsize=256)
def all_miss(
    rules: Rules, turns: tuple[Turn, ...], places: tuple[int, ...], sizes: DeckSizes | None
) -> Fraction:
    """The chance that no roll of these turns ends on one of the places.

    `sizes` are those of the shuffled decks. With None, each card comes from a full deck.
    """
    weights, out_of = {0: 1}, 1
    for turn in turns:
        terms = _misses(rules, turn, places, sizes is not None)
        scale = lcm(*(weight.denominator for weight in terms.values()))
        weights = _product(weights, {cards: int(w * scale) for cards, w in terms.items()})
        out_of *= scale
    movers = _movers(rules.board)
    decks = [
        (size, sum(bit for bit, its_deck, _ in movers if its_deck == deck))
        for deck, size in sizes or ()
    ]
    by_orders: dict[int, int] = defaultdict(int)
    for cards, weight in weights.items():
        by_orders[prod(perm(size, (cards & deck).bit_count()) for size, deck in decks)] += weight
    return sum((Fraction(w, orders * out_of) for orders, w in by_orders.items()), Fraction(0))


def _product(first: Mapping[int, int], second: Mapping[int, int]) -> dict[int, int]:
    """No card lies at two depths, so terms that share a card drop out."""
    product: dict[int, int] = defaultdict(int)
    for cards, weight in first.items():
        for more_cards, factor in second.items():
            if not cards & more_cards:
                product[cards | more_cards] += weight * factor
    return product


@lru_cache(maxsize=4096)
def _misses(rules: Rules, turn: Turn, places: tuple[int, ...], is_shared: bool) -> Terms:
    """The chance that the rest of one turn misses."""
    terms: dict[int, Fraction] = defaultdict(Fraction)
    for roll, thrown in _rolls(rules, turn, places):
        for cards, weight, end in _ends(rules, turn.token, roll, is_shared):
            if end.position in places:
                continue
            chance = thrown * weight
            if not end.doubles:
                terms[cards] += chance
                continue
            rest = _misses(rules, Turn(end, hand=turn.hand), places, is_shared)
            for more_cards, factor in rest.items():
                if not cards & more_cards:
                    terms[cards | more_cards] += chance * factor
    return {cards: weight for cards, weight in terms.items() if weight}


def _rolls(rules: Rules, turn: Turn, places: tuple[int, ...]) -> Iterator[tuple[Roll, Fraction]]:
    """Each roll, once any card is on it. A card cancels doubles, so a turn has at most one."""
    if turn.roll:
        yield turn.roll, Fraction(1)
        return
    for roll, thrown in dice_outcomes(rules.dice):
        is_asked = turn.hand and may_play(rules, turn.token, roll)
        card = avoid(places)(situation(rules, turn.token, roll, turn.hand)) if is_asked else None
        yield with_cards(roll, [card] if card else []), thrown


def _ends(
    rules: Rules, token: Token, roll: Roll, is_shared: bool
) -> Sequence[tuple[int, Fraction | int, Token]]:
    """The terms of one roll: the cards, the weight, and where the token ends."""
    if is_shared:
        return _draws(rules, move(rules, token, roll))
    return [(0, end.chance, end.token) for end in outcomes(rules, token, roll)]


def _draws(rules: Rules, step: Move) -> list[tuple[int, int, Token]]:
    ends = [(0, 1, step.token)]
    for bit, deck, card in _movers(rules.board) if step.deck else ():
        if deck == step.deck:
            onward = _draws(rules, move(rules, step.token, card))
            ends += [(bit | cards, sign, end) for cards, sign, end in onward if not bit & cards]
            ends.append((bit, -1, step.token))
    return ends


@lru_cache(maxsize=8)
def _movers(board: Board) -> tuple[tuple[int, str, Card], ...]:
    """Each card that moves a token, with its bit and its deck."""
    found = [
        (deck, card)
        for deck, cards in board.decks.items()
        for card in cards
        if card.effect == "go_to_jail" or card_steps(board, 0, card) is not None
    ]
    return tuple((1 << number, deck, card) for number, (deck, card) in enumerate(found))


@lru_cache(maxsize=32)
def _most_draws(board: Board, deck: str) -> int:
    """How many cards one roll can take from a deck, on a board whose cards form no loop."""

    @lru_cache
    def from_space(index: int) -> int:
        if (here := board.spaces[index].deck) is None:
            return 0
        walks = filter(None, (card_steps(board, index, card) for card in board.decks[here]))
        onward = max((from_space((index + steps) % board.size) for steps in walks), default=0)
        return (here == deck) + onward

    return max(map(from_space, range(board.size)))
