"""The two maps that can be laid over a game: the next roll, and its landings against the model."""

from fractions import Fraction
from functools import lru_cache

from monolab._display import counted, percent
from monolab.drawing.board.game_data import Figures
from monolab.drawing.board.heat import Heat
from monolab.games.classic import Game
from monolab.movement import Token
from monolab.odds.one_roll import next_landing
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
    assumed = "Exact, with each card drawn from a full deck"
    assumed += ", and no Strategy Card played" * game.rules.strategy_deck
    assumed += ". In jail, the roll is a try for doubles" * (token.position == game.board.in_jail)
    return Figures(heat, f"{game.roller}, from {labels[token.position]}", rows), f"{assumed}."


def against_the_model(game: Game) -> tuple[Figures, str]:
    """How often each place has ended a roll of this game, beside the number expected."""
    seen, rolls = game.landings, sum(game.landings)
    expected = [share * rolls for share in game.view(0).odds]
    gaps = [count - mean for count, mean in zip(seen, expected, strict=True)]
    pairs = [
        f"{count} v {mean:.{int(mean < 99.95)}f}"
        for count, mean in zip(seen, expected, strict=True)
    ]
    widest = sorted(range(len(gaps)), key=lambda place: -abs(gaps[place]))[: _ROWS * bool(rolls)]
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
