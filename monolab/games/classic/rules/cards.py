"""Where cards come from and go to, and what the table learns of them on the way."""

from collections.abc import Iterable

from monolab.board.loops import DRAWS_BEFORE_SHUFFLE
from monolab.games.classic.position import JailCard, Position

JAIL_CARD = "get_out_of_jail_free"


def next_card(position: Position, seat: int, deck: str) -> int | None:
    """Draw from a deck of the Chance kind: the card's number, or None if there is none to draw.

    A jail card stays with the player, and any other goes under the deck.
    """
    cards, pile = position.board.decks[deck], position.decks[deck]
    position.draws += 1
    if not position.real_decks:
        number = position.chance.any_card(deck, cards)
    elif position.draws > DRAWS_BEFORE_SHUFFLE:
        # In their fixed order, cards that lead round in a loop might do so for ever.
        # A jail card, which somebody may be holding, then counts as drawing nothing.
        number = position.chance.any_card(deck, cards)
        return None if cards[number].effect == JAIL_CARD else number
    elif pile:
        if unseen := position.unseen[deck]:
            position.unseen[deck] = unseen - 1
            if at := position.chance.top_card(pile[:unseen]):
                pile = (pile[at], *pile[:at], *pile[at + 1 :])
        number = pile[0]
        position.decks[deck] = (
            pile[1:] if cards[number].effect == JAIL_CARD else pile[1:] + pile[:1]
        )
    else:
        return None
    if cards[number].effect == JAIL_CARD:
        position.jail_cards[seat] += (JailCard(deck, number),)
    return number


def return_jail_card(position: Position, seat: int) -> None:
    deck, number = position.jail_cards[seat][0]
    position.jail_cards[seat] = position.jail_cards[seat][1:]
    if position.real_decks:
        position.decks[deck] += (number,)


def hand_over_jail_cards(position: Position, seat: int, to: int, count: int) -> None:
    held = position.jail_cards[seat]
    position.jail_cards[to] += held[:count]
    position.jail_cards[seat] = held[count:]


def draw_strategy_card(position: Position, seat: int) -> bool:
    """Whether there was a card to draw. If the table saw it go under, it knows who has it now."""
    if not position.real_decks:
        deck = position.rules.deck
        card = deck.pack[position.chance.below("strategy", deck.size)]
    elif position.strategy_deck:
        card = position.strategy_deck[0]
        if position.strategy_seen[0]:
            position.shown[seat] = plus(position.shown[seat], [card])
        position.strategy_deck = position.strategy_deck[1:]
        position.strategy_seen = position.strategy_seen[1:]
    else:
        return False
    position.hands[seat] = plus(position.hands[seat], [card])
    return True


def lay_down(position: Position, seat: int, card: int) -> None:
    """Play a Strategy Card face up, after which it goes under the deck."""
    _part_with(position, seat, [card])
    _put_under(position, (card,), seen=True)


def show(position: Position, seat: int, cards: tuple[int, ...]) -> None:
    """Let the table know that a player holds these cards."""
    position.shown[seat] = plus(without(position.shown[seat], cards), cards)


def hand_over(position: Position, seat: int, to: int, cards: tuple[int, ...]) -> None:
    """Pass Strategy Cards to another player, face up."""
    _part_with(position, seat, cards)
    position.hands[to] = plus(position.hands[to], cards)
    position.shown[to] = plus(position.shown[to], cards)


def give_up_hand(position: Position, seat: int, to: int | None) -> None:
    """Pass a whole hand face down to another player or, if `to` is None, under the deck."""
    hand, shown = position.hands[seat], position.shown[seat]
    position.hands[seat] = position.shown[seat] = ()
    if to is None:
        # Of a hand that is only partly known, the table cannot tell which card lies where.
        _put_under(position, hand, seen=len(shown) == len(hand))
    else:
        position.hands[to] = plus(position.hands[to], hand)
        position.shown[to] = plus(position.shown[to], shown)


def _part_with(position: Position, seat: int, cards: Iterable[int]) -> None:
    position.hands[seat] = without(position.hands[seat], cards)
    position.shown[seat] = without(position.shown[seat], cards)


def _put_under(position: Position, cards: tuple[int, ...], seen: bool) -> None:
    if position.real_decks:
        position.strategy_deck += cards
        position.strategy_seen += (seen,) * len(cards)


def plus(hand: tuple[int, ...], cards: Iterable[int]) -> tuple[int, ...]:
    return tuple(sorted((*hand, *cards)))


def without(hand: tuple[int, ...], cards: Iterable[int]) -> tuple[int, ...]:
    """A hand less those of these cards that it has."""
    kept = list(hand)
    for card in cards:
        if card in kept:
            kept.remove(card)
    return tuple(kept)
