"""A token's trip as the student sees it: the places that it hops over, and its story."""

from monolab._display import Markup, escape, signed
from monolab.board import Board
from monolab.board.cards import card_text, deck_title
from monolab.course.activities.walk import Trip
from monolab.movement import Move

_LINGER = 3
"""A token waits for this many hops before it obeys a card or goes to jail."""


def route(board: Board, trip: Trip) -> list[int]:
    """Each place that the token is on, from its start to its end.

    >>> from monolab.course.activities.walk import Walk
    >>> walk = Walk(1, draws=False)
    >>> walk.roll()
    >>> route(walk.board, walk.trips[0]) == [*range(sum(walk.trips[0].dice) + 1)]
    True
    """
    places = [trip.start.position]
    for number, step in enumerate(trip.moves):
        way = 1 if step.steps > 0 else -1
        if number and step.steps:
            places += places[-1:] * _LINGER
        places += [(step.stop - way * n) % board.size for n in reversed(range(abs(step.steps)))]
        if step.token.position != places[-1]:
            places += [*places[-1:] * _LINGER, step.token.position]
    return places


def story(board: Board, trip: Trip) -> Markup:
    """The trip in sentences."""
    red, blue = trip.dice
    card = f", with your {signed(trip.card)} card" if trip.card else ""
    sentences = [f"{red} + {blue} = {red + blue}{card}.", _told(board, trip.moves[0])]
    for before, drawn, step in zip(trip.moves, trip.drawn, trip.moves[1:], strict=False):
        deck = deck_title(str(before.deck))
        sentences.append(escape(f"The {deck} card says: “{card_text(board, drawn)}”"))
        if step.steps:
            sentences.append(_told(board, step))
    return Markup(" ".join(sentences))


def _told(board: Board, step: Move) -> str:
    if step.jailed == "doubles":
        return "Three doubles in a row send the token <b>to jail</b>."
    if step.stop == board.in_jail:
        return "The token <b>stays in jail</b>."
    place = f"<b>{escape(board.names[step.stop])}</b>"
    if step.left_jail == "doubles":
        return f"Doubles free the token, and it lands on {place}."
    if step.left_jail == "fine":
        return f"That was the last try, so the fine is paid. The token lands on {place}."
    return f"The token lands on {place}{', and goes to jail' if step.jailed else ''}."
