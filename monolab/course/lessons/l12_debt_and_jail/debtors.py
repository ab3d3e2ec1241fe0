"""Two players of Monopoly Revised with equal debts: one steady income, and one risky."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from monolab._display import escape
from monolab.course.activities.activity import Experiment
from monolab.course.activities.dice import FACES
from monolab.course.activities.dice_views import BLUE, RED, die_html, pair_html
from monolab.drawing.primitives import palette
from monolab.games.revised import Portfolio, arithmetic, load_settings

RULES = load_settings()
PLAYERS = {
    "Stella": Portfolio(["Corner Shop", "Toll Bridge"]),
    "Rex": Portfolio(["Corner Shop", "Gold Mine"]),
}
STELLA, REX = PLAYERS.values()
DEBT, PRICE_LEVEL, TURNS = 700, 2, 10
NO_CARD = -1

_money = RULES.money


class Turn(NamedTuple):
    """One turn's dice, and the debt that it leaves. `card` is a place in the deck, or `NO_CARD`."""

    number: int = 0
    debt: int = DEBT
    faces: Sequence[int] = ()
    income: int = 0
    pair: Sequence[int] = ()
    card: int = NO_CARD
    charge: int = 0


def take_turn(portfolio: Portfolio, last: Turn, dice: random.Random) -> Turn:
    """Income, and then the effect check, for a player who buys nothing."""
    red, blue, *faces = dice.choices(FACES, k=2 + len(portfolio.holdings))
    throws = zip(portfolio.holdings, faces, strict=True)
    income = sum(holding.income for holding, face in throws if arithmetic.pays(holding, face))
    card, charge = NO_CARD, 0
    if arithmetic.draws_effect(red, blue):
        card = dice.randrange(len(RULES.effects))
        charge = arithmetic.charge(
            RULES, RULES.effects[card], portfolio.holdings, 100 * PRICE_LEVEL
        )
    debt = arithmetic.debt_after_income(last.debt, income) + charge
    return Turn(last.number + 1, debt, faces, income, [red, blue], card, charge)


def is_jailed(portfolio: Portfolio, turn: Turn) -> bool:
    return arithmetic.over_limit(turn.debt, portfolio.limit)


def jailed_on(portfolio: Portfolio, dice: random.Random) -> int | None:
    """The number of the turn that ends in jail, if one does."""
    turn = Turn()
    for _ in range(TURNS):
        turn = take_turn(portfolio, turn, dice)
        if is_jailed(portfolio, turn):
            return turn.number
    return None


@dataclass
class Debts:
    """The fields of each player's latest `Turn`, and the number of turns played."""

    latest: list[Sequence[Any]]
    played: int = 0


class TwoDebtors(Experiment[Debts]):
    """Stella's and Rex's turns, side by side."""

    repeats = (("Take a turn", 1), (f"Play to turn {TURNS}", TURNS))
    example = 3

    def blank(self) -> Debts:
        return Debts([[*Turn()] for _ in PLAYERS])

    def run(self, state: Debts, times: int) -> None:
        if state.played >= TURNS:
            state.latest, state.played = self.blank().latest, 0
        for _ in range(min(times, TURNS - state.played)):
            state.played += 1
            for seat, portfolio in enumerate(PLAYERS.values()):
                if not is_jailed(portfolio, last := Turn(*state.latest[seat])):
                    state.latest[seat] = [*take_turn(portfolio, last, self.dice)]

    def draw(self, state: Debts) -> str:
        again = " Press a button to play them again." if state.played == TURNS else ""
        players = "".join(
            _player_html(name, Turn(*fields))
            for name, fields in zip(PLAYERS, state.latest, strict=True)
        )
        return (
            f'<div role="status"><p>Turns played: <b>{state.played}</b> of {TURNS}.{again}</p>'
            f"{players}</div>"
        )


def _player_html(name: str, turn: Turn) -> str:
    portfolio = PLAYERS[name]
    jailed = is_jailed(portfolio, turn)
    owes = f"owes {_money(turn.debt)}, with a limit of {_money(portfolio.limit)}"
    owes += f": in jail on turn {turn.number}." if jailed else "."
    share = min(1, turn.debt / portfolio.limit)
    return (
        f'<p style="margin-top:10px"><b>{name}</b> {escape(owes)}</p>'
        '<div style="height:14px;background:#8884">'
        f'<div style="height:100%;width:{share:.1%};background:{RED if jailed else BLUE}"></div>'
        f'</div><p style="line-height:30px">{_dice_html(portfolio, turn)}</p>'
    )


def _dice_html(portfolio: Portfolio, turn: Turn) -> str:
    if not turn.number:
        return "No dice yet."
    thrown = zip(portfolio.holdings, turn.faces, strict=True)
    faces = " ".join(f"{held.name} {die_html(face, palette.GREY, 26)}" for held, face in thrown)
    effect = "no effect"
    if turn.card != NO_CARD:
        cost = _money(turn.charge) if turn.charge else "ignored here"
        effect = f"{RULES.effects[turn.card].name}, {cost}"
    return (
        f"{faces} earn {escape(_money(turn.income))}. "
        f"Then {pair_html(turn.pair, 26)} {escape(effect)}."
    )
