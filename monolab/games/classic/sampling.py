"""Hiding, or dealing afresh, all that one player cannot see.

A player is taken to remember every card that the table has seen: drawn from a deck, played, traded
or offered. Each arrangement of the other cards is equally likely. Nothing is read into how anyone
has played or talked. Hidden cards are sorted before they are shuffled, so where they really lie
makes no difference.
"""

from functools import lru_cache

from monolab.games.classic.position import Position
from monolab.games.classic.rules.cards import plus, without

_PURPOSE = "sample"

Cards = tuple[int, ...]


def hide(position: Position, viewer: int | None) -> None:
    """Lay out the unseen cards in sorted order. What is left tells only which are unseen."""
    decks = position.decks
    for name, unseen in position.unseen.items():
        decks[name] = _sorted_top(decks[name], unseen)
    if position.rules.strategy_deck:
        deck, seen = position.strategy_deck, position.strategy_seen
        stand_in = None if position.real_decks else position.rules.deck.full_hand[-1]
        position.strategy_deck, hands = _sorted_strategy_cards(
            deck, seen, tuple(position.hands), tuple(position.shown), stand_in, viewer
        )
        position.hands = list(hands)


@lru_cache(maxsize=64)
def _sorted_top(pile: Cards, unseen: int) -> Cards:
    return (*sorted(pile[:unseen]), *pile[unseen:])


@lru_cache(maxsize=64)
def _sorted_strategy_cards(
    deck: Cards,
    seen: tuple[bool, ...],
    hands: tuple[Cards, ...],
    shown: tuple[Cards, ...],
    stand_in: int | None,
    viewer: int | None,
) -> tuple[Cards, tuple[Cards, ...]]:
    """The deck and the hands. Without real decks, each hidden card shows as the `stand_in`."""
    known = [hand if seat == viewer else shown[seat] for seat, hand in enumerate(hands)]
    hidden = [without(hand, cards) for hand, cards in zip(hands, known, strict=True)]
    pool = [card for card, is_seen in zip(deck, seen, strict=True) if not is_seen]
    pool += [stand_in or card for cards in hidden for card in cards]
    pool.sort()
    hands = tuple(plus(known[n], [pool.pop() for _ in cards]) for n, cards in enumerate(hidden))
    deck = tuple(card if is_seen else pool.pop() for card, is_seen in zip(deck, seen, strict=True))
    return deck, hands


def redeal(position: Position, viewer: int | None) -> None:
    """Replace the cards that this seat, or an onlooker, has not seen."""
    for deck, pile in sorted(position.decks.items()):
        unseen = position.unseen[deck]
        shuffled = position.chance.shuffled(_PURPOSE, sorted(pile[:unseen]))
        position.decks[deck] = (*shuffled, *pile[unseen:])
    if position.rules.strategy_deck:
        _redeal_strategy_cards(position, viewer)


def _redeal_strategy_cards(position: Position, viewer: int | None) -> None:
    chance, deck, seen = position.chance, position.strategy_deck, position.strategy_seen
    others = [seat for seat in range(len(position.players)) if seat != viewer]
    hidden = {seat: without(position.hands[seat], position.shown[seat]) for seat in others}
    pool = [card for card, known in zip(deck, seen, strict=True) if not known]
    if position.real_decks:
        pool += [card for cards in hidden.values() for card in cards]
    pool = chance.shuffled(_PURPOSE, sorted(pool))

    def unknown_card() -> int:
        if position.real_decks:
            return pool.pop()
        return position.rules.deck.pack[chance.below(_PURPOSE, position.rules.deck.size)]

    for seat, cards in hidden.items():
        position.hands[seat] = plus(position.shown[seat], [unknown_card() for _ in cards])
    position.strategy_deck = tuple(
        [card if known else pool.pop() for card, known in zip(deck, seen, strict=True)]
    )
