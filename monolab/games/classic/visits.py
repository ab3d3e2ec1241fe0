"""How likely some spaces are to have a visitor before a player's next turn."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction

from monolab import movement
from monolab._checks import flag, one_of, shown
from monolab._display import escape, html_note, listed, percent
from monolab.board import Target
from monolab.dice import roll_of
from monolab.errors import BadValueError
from monolab.games.classic.game import Game
from monolab.games.classic.misses import Turn, all_miss, can_share
from monolab.games.classic.open_table import ClassicOpenTable
from monolab.games.classic.view import PlayerView
from monolab.games.open_table import seat_number
from monolab.strategy import flat_targets


@dataclass(frozen=True, repr=False)
class VisitChance:
    """The exact `chance` that any opponent lands on a target before a player's next turn.

    `by_player` has each one's own chance, for those who move before then. `shares_decks` is False
    if each card was taken to come from a full deck.
    """

    question: str
    chance: Fraction
    by_player: Mapping[str, Fraction]
    shares_decks: bool
    assumptions: tuple[str, ...]

    def __float__(self) -> float:
        return float(self.chance)

    def _sentence(self) -> str:
        return f"{self.question} is {percent(self.chance)}."

    def __repr__(self) -> str:
        return "\n".join([self._sentence(), *self.assumptions])

    def _repr_html_(self) -> str:
        return f"<p><b>{escape(self._sentence())}</b></p>{html_note(*self.assumptions)}"


def chance_of_visit(
    game: Game | PlayerView,
    targets: Target,
    player: int | str,
    *,
    jail: str = "stay",
    dodging: bool = False,
) -> VisitChance:
    """The exact chance that any opponent ends a roll on a target before `player`'s next turn.

    - `game`: a `Game`, or a view of one.
    - `jail`: whether an opponent in jail will "stay" and try for doubles, or "pay" at once.
    - `dodging`: opponents play the Strategy Cards that they now hold, as `avoid` would.

    >>> game = Game(["Ada", "Ben", "Cy"], position={"tokens": {"Ben": 10, "Cy": 12}})
    >>> round(float(chance_of_visit(game, "orange", "Ada")), 4)
    0.6465
    """
    if not isinstance(game, Game | PlayerView):
        raise BadValueError(f'game must be one such as ml.Game(["Ada", "Ben"]), not {shown(game)}.')
    rules, board, seat = game.rules, game.board, seat_number(game.position, player)
    places, jail = board.find(flat_targets(targets)), one_of("jail", jail, ("stay", "pay"))
    if flag("dodging", dodging) and not rules.strategy_deck:
        raise BadValueError("dodging cannot apply: this game has no Strategy Deck.")
    if dodging and not isinstance(game, Game):
        raise BadValueError("dodging needs every hand, which a view hides. Give the game itself.")
    turns: dict[int, Turn] = {}
    for other, turn in _turns_to_come(game, seat):
        if jail == "pay" and turn.roll is None:
            turn = turn._replace(token=movement.released(rules, turn.token))
        turns[other] = turn._replace(hand=game.position.hands[other]) if dodging else turn
    left = tuple((deck, len(pile)) for deck, pile in game.position.decks.items())
    sizes = left if game.real_decks and can_share(board, left, len(turns)) else None
    return VisitChance(
        f"The chance that someone lands on {_named(game, places)} before "
        f"{game.players[seat]}'s next turn",
        1 - all_miss(rules, tuple(turns.values()), places, sizes),
        {game.players[n]: 1 - all_miss(rules, (turn,), places, sizes) for n, turn in turns.items()},
        sizes is not None,
        tuple(_assumptions(game, turns, sizes is not None, jail, dodging)),
    )


def _turns_to_come(game: ClassicOpenTable, seat: int) -> Iterator[tuple[int, Turn]]:
    """The others' turns before this seat's next, within the round limit. The first may be begun."""
    if game.over:
        return
    roller = int(game.roller)
    if roller != seat and not game.bankrupt[roller] and (rest := _rest_of_turn(game)):
        yield roller, rest
    order = list(range(roller + 1, len(game.players)))
    if game.round != game.rounds:
        order += range(roller)
    for other in order:
        if other == seat:
            return
        if not game.bankrupt[other]:
            yield other, Turn(game.tokens[other])


def _rest_of_turn(game: ClassicOpenTable) -> Turn | None:
    """What the roller has still to do, if the token may yet move."""
    token, steps = game.tokens[game.roller], ("rolled", "moved", "stayed", "jailed")
    last = next((event for event in reversed(game.events) if event.kind in steps), None)
    if last is None or last.player != game.roller:
        return Turn(token)
    if last.kind != "rolled":
        return Turn(token) if token.doubles else None
    # The dice are down, but the token waits for a card to be played or a fine to be paid.
    return Turn(token, movement.with_cards(roll_of(last.first, last.second), game.played))


def _named(game: ClassicOpenTable, places: tuple[int, ...]) -> str:
    for group, members in game.board.groups.items():
        if places == members and len(members) > 1:
            return f"the {group} group"
    return listed((game.board.labels[place] for place in places), "or")


def _assumptions(
    game: ClassicOpenTable, turns: Mapping[int, Turn], is_shared: bool, jail: str, dodging: bool
) -> Iterator[str]:
    board = game.board
    if not turns:
        yield "No opponent moves before then."
        return
    yield f"It counts every roll of {listed(game.players[seat] for seat in turns)} before then."
    yield "A landing is where a roll finally leaves the token, after any card."
    third = "ends the turn" if board.jail is None else "means jail"
    yield f"Doubles roll again, and a third in a row {third}."
    if any(game.positions[seat] == board.in_jail for seat in turns):
        yield {
            "stay": "Whoever is in jail tries for doubles, and must leave on the third try.",
            "pay": "Whoever is in jail pays at once, and rolls as usual.",
        }[jail]
    if board.decks and is_shared:
        yield (
            "The decks are freshly shuffled, less any jail card that is held. The opponents share "
            "them, so a card that one draws cannot come to another."
        )
    elif board.decks:
        yield "Each card is drawn from a full deck, so the same one can come twice."
    if any(card.effect == "pay_or_draw" for cards in board.decks.values() for card in cards):
        yield "Whoever may either pay or draw another card pays."
    if dodging:
        yield (
            "An opponent plays a Strategy Card that they now hold if the dice would stop them on "
            "a target and the card would not. Nobody plays any other."
        )
        if any(turn.roll for turn in turns.values()):
            yield "The roll that is on the table stands as it is."
    elif game.rules.strategy_deck:
        yield "Nobody plays a Strategy Card."
    yield "Nobody goes bankrupt on the way."
