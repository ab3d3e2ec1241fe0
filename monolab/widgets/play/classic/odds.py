"""The figures that can be laid over a game, each with the words that say what it assumes."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache

from monolab._display import counted, percent
from monolab.coach import evaluate
from monolab.drawing.board.game_data import Figures, Visit
from monolab.drawing.board.heat import Heat
from monolab.games.classic import Game
from monolab.games.classic.visits import chance_of_visit
from monolab.movement import Token
from monolab.odds.waiting.one_turn import next_landing
from monolab.rules import Rules

_ROWS = 7


def next_roll(game: Game) -> tuple[Figures, str]:
    """Where the next roll of the player whose turn it is will end, and what that assumes."""
    token, labels = game.tokens[game.roller], game.board.labels
    chances = _chances(game.rules, token)
    likeliest = sorted(range(len(chances)), key=lambda place: -chances[place])[:_ROWS]
    rows = [
        (labels[n], f"{chances[n]} ≈ {percent(chances[n], 1)}") for n in likeliest if chances[n]
    ]
    which = "this roll, before the throw" if game.to_be_asked else "the next roll"
    heat = Heat([chance or None for chance in chances], f"Chance of ending {which}")
    figures = Figures(heat, f"{game.roller}, from {labels[token.position]}", rows)
    return figures, _assumed(game, in_jail=token.position == game.board.in_jail)


def visit(game: Game, space: int, seat: int) -> tuple[Visit, str]:
    """The chance that someone else lands on a space before this player's next turn."""
    chance, name = chance_of_visit(game, space, seat), game.players[seat]
    figure = percent(chance, 1) if chance == 0 or chance >= 0.001 else "under 0.1%"
    jailed = any(
        place == game.board.in_jail and other != seat and not game.bankrupt[other]
        for other, place in enumerate(game.positions)
    )
    words = f"The chance that someone lands on {game.board.names[space]} before {name}'s next turn"
    shown = Visit(f"Chance that someone lands here before {name}'s next turn", figure)
    return shown, f"{words} is {figure}. {_assumed(game, jailed)}"


def win_chances(game: Game) -> tuple[Sequence[float], str]:
    estimate = evaluate(game)
    words = "Win chances are an estimate, from what everyone can see."
    return estimate.chances, "" if game.over else " ".join([words, *estimate.caveats])


def _assumed(game: Game, in_jail: bool) -> str:
    words = "Exact, with each card drawn from a full deck"
    if game.rules.strategy_deck:
        words += ", and no Strategy Card played"
    if in_jail:
        words += ". In jail, the roll is a try for doubles"
    return f"{words}."


def against_the_model(game: Game) -> tuple[Figures, str]:
    """How often each place has ended a roll of this game, beside the number expected."""
    seen, rolls = game.landings, sum(game.landings)
    expected = [share * rolls for share in game.view(0).odds]
    gaps = [count - mean for count, mean in zip(seen, expected, strict=True)]
    pairs = [
        f"{count} v {mean:.{int(mean < 99.95)}f}"
        for count, mean in zip(seen, expected, strict=True)
    ]
    widest = sorted(range(len(gaps)), key=lambda place: -abs(gaps[place]))[:_ROWS] if rolls else []
    top = None if rolls else 1
    heat = Heat(gaps, "Landings seen, less those expected", change=True, top=top, labels=pairs)
    title = f"Seen v expected in {counted(rolls, 'roll')}: the widest gaps"
    assumed = (
        "The model is the long run, with no Strategy Cards and jail paid at once. A short game "
        "differs by chance, and because every token starts on the same space."
    )
    return Figures(heat, title, [(game.board.labels[n], pairs[n]) for n in widest]), assumed


@lru_cache(maxsize=512)
def _chances(rules: Rules, token: Token) -> list[Fraction]:
    return next_landing(rules, token)
