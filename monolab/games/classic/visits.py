"""How likely a space is to have a visitor before a player's next turn."""

from collections.abc import Iterator
from fractions import Fraction

from monolab import movement
from monolab.dice import roll_of
from monolab.games.classic.open_table import ClassicOpenTable
from monolab.odds.waiting.one_turn import chance_this_turn


def chance_of_visit(game: ClassicOpenTable, space: int, seat: int) -> Fraction:
    """The chance that another player ends a roll on `space` before `seat` next begins a turn.

    It is exact if each card is drawn from a full deck, no further Strategy Card is played, and
    whoever is in jail tries for doubles. The tokens then move independently, so the chances that
    each of them misses multiply.

    >>> from monolab import Game
    >>> game = Game(["Ada", "Ben"], position={"tokens": {"Ben": "Short Line"}})
    >>> round(float(chance_of_visit(game, 39, 0)), 4)
    0.0866
    """
    if game.over:
        return Fraction(0)
    all_miss = Fraction(1)
    if game.roller != seat and not game.bankrupt[game.roller]:
        all_miss *= 1 - _rest_of_turn(game, space)
    for other in _turns_to_come(game, seat):
        all_miss *= 1 - chance_this_turn(game.rules, game.tokens[other], space)
    return 1 - all_miss


def _turns_to_come(game: ClassicOpenTable, seat: int) -> Iterator[int]:
    """Who has a whole turn after the roller's and before this seat's, within the round limit."""
    order = list(range(game.roller + 1, len(game.players)))
    if game.round != game.rounds:
        order += range(game.roller)
    for other in order:
        if other == seat:
            return
        if not game.bankrupt[other]:
            yield other


def _rest_of_turn(game: ClassicOpenTable, space: int) -> Fraction:
    """The chance that the roller has still to land there this turn."""
    rules, token = game.rules, game.tokens[game.roller]
    steps = ("rolled", "moved", "stayed", "jailed")
    last = next((event for event in reversed(game.events) if event.kind in steps), None)
    if last is None or last.player != game.roller:
        return chance_this_turn(rules, token, space)
    if last.kind != "rolled":
        return chance_this_turn(rules, token, space) if token.doubles else Fraction(0)
    # The dice are down, but the token waits for a card to be played or a fine to be paid.
    roll = movement.with_cards(roll_of(last.first, last.second), game.played)
    chance = Fraction(0)
    for end in movement.outcomes(rules, token, roll):
        if end.token.position == space:
            chance += end.chance
        elif end.token.doubles:
            chance += end.chance * chance_this_turn(rules, end.token, space)
    return chance
