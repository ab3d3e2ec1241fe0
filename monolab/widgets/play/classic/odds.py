"""The figures that can be laid over a game, each with the words that say what it assumes."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache

from monolab._display import counted, percent
from monolab.coach import evaluate
from monolab.drawing.board.game_data import Figures, Visit
from monolab.drawing.board.heat import Heat
from monolab.games.classic.view import PlayerView
from monolab.games.classic.visits import chance_of_visit
from monolab.movement import Token
from monolab.odds.waiting.one_turn import next_landing
from monolab.rules import Rules

_ROWS = 7


def next_roll(view: PlayerView) -> tuple[Figures, str]:
    """Where the next roll of the player whose turn it is will end, and what that assumes."""
    token, labels = view.tokens[view.roller], view.board.labels
    chances = _chances(view.rules, token)
    likeliest = sorted(range(len(chances)), key=lambda place: -chances[place])[:_ROWS]
    rows = [
        (labels[n], f"{chances[n]} ≈ {percent(chances[n], 1)}") for n in likeliest if chances[n]
    ]
    which = "this roll here, before the throw" if view.to_be_asked else "the next roll here"
    heat = Heat([chance or None for chance in chances], f"Chance of ending {which}")
    figures = Figures(heat, f"{view.roller}, from {labels[token.position]}", rows)
    return figures, _assumed(view, in_jail=token.position == view.board.in_jail)


def visit(view: PlayerView, space: int, seat: int) -> tuple[Visit, str]:
    """The chance that someone else lands on a space before this player's next turn."""
    found, name = chance_of_visit(view, space, seat), view.players[seat]
    figure = rounded(found.chance)
    jailed = any(
        place == view.board.in_jail and other != seat and not view.bankrupt[other]
        for other, place in enumerate(view.positions)
    )
    shown = Visit(f"Chance that someone lands here before {name}'s next turn", figure)
    return shown, f"{found.question} is {figure}. {_assumed(view, jailed, found.shares_decks)}"


def rounded(chance: Fraction) -> str:
    """Only what cannot happen reads as 0%, and only what must as 100%."""
    if 0 < chance < 0.001:
        return "under 0.1%"
    return "over 99.9%" if 0.999 < chance < 1 else percent(chance, 1)


def win_chances(view: PlayerView) -> tuple[Sequence[float], str]:
    estimate = evaluate(view.sample(0))
    words = "Win chances are an estimate, from what everyone can see."
    return estimate.chances, "" if view.over else " ".join([words, *estimate.caveats])


def _assumed(view: PlayerView, in_jail: bool, shares_decks: bool = False) -> str:
    cards = "freshly shuffled decks" if shares_decks else "each card drawn from a full deck"
    words = f"The odds are exact, with {cards}"
    if view.rules.strategy_deck:
        words += ", and no Strategy Card played"
    if in_jail:
        words += ". In jail, the roll is a try for doubles"
    return f"{words}."


def against_the_model(view: PlayerView) -> tuple[Figures, str]:
    """How often each place has ended a roll of this game, beside the number expected."""
    seen, rolls = view.landings, sum(view.landings)
    expected = [share * rolls for share in view.odds]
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
    return Figures(heat, title, [(view.board.labels[n], pairs[n]) for n in widest]), assumed


@lru_cache(maxsize=512)
def _chances(rules: Rules, token: Token) -> list[Fraction]:
    return next_landing(rules, token)
