"""Two players of Monopoly Revised with equal debts: one steady income, and one risky."""

import random
from typing import NamedTuple

from monolab._display import escape
from monolab.course.activities.dice import FACES, new_dice
from monolab.course.activities.dice_views import BLUE, RED, Experiment, die_html, pair_html
from monolab.drawing.charts.plots import line_chart
from monolab.drawing.primitives import palette
from monolab.drawing.primitives.picture import Picture
from monolab.games.revised import Portfolio, arithmetic, load_settings

RULES = load_settings()
PLAYERS = {
    "Stella": Portfolio(["Corner Shop", "Toll Bridge"]),
    "Rex": Portfolio(["Corner Shop", "Gold Mine"]),
}
STELLA, REX = PLAYERS.values()
DEBT, PRICE_LEVEL, TURNS = 700, 2, 10

_money = RULES.money


class Turn(NamedTuple):
    """One turn's dice, and the debt that it leaves."""

    dice: list[int]
    income: int
    pair: tuple[int, int]
    card: str
    charge: int
    debt: int


def take_turn(portfolio: Portfolio, debt: int, dice: random.Random) -> Turn:
    """Income, and then the effect check, for a player who buys nothing."""
    red, blue, *faces = dice.choices(FACES, k=2 + len(portfolio.holdings))
    throws = zip(portfolio.holdings, faces, strict=True)
    income = sum(holding.income for holding, face in throws if arithmetic.pays(holding, face))
    card = dice.choice(RULES.effects) if arithmetic.draws_effect(red, blue) else None
    charge = arithmetic.charge(RULES, card, portfolio.holdings, 100 * PRICE_LEVEL) if card else 0
    debt = arithmetic.debt_after_income(debt, income) + charge
    return Turn(faces, income, (red, blue), card.name if card else "", charge, debt)


def debts(portfolio: Portfolio, dice: random.Random) -> list[int]:
    """The debt at the start and after each turn, up to the last turn or to jail."""
    path = [DEBT]
    while len(path) <= TURNS and not arithmetic.over_limit(path[-1], portfolio.limit):
        path.append(take_turn(portfolio, path[-1], dice).debt)
    return path


class TwoDebtors(Experiment):
    """Stella's and Rex's turns, side by side."""

    def __init__(self) -> None:
        super().__init__({"Take a turn": 1, f"Play to turn {TURNS}": TURNS})

    def clear(self) -> None:
        self.turns: dict[str, list[Turn]] = {name: [] for name in PLAYERS}
        self.played = 0

    def _debt(self, name: str) -> int:
        return self.turns[name][-1].debt if self.turns[name] else DEBT

    def _jailed(self, name: str) -> bool:
        return arithmetic.over_limit(self._debt(name), PLAYERS[name].limit)

    def run(self, times: int) -> None:
        if self.played == TURNS:
            self.clear()
        for _ in range(min(times, TURNS - self.played)):
            self.played += 1
            for name, portfolio in PLAYERS.items():
                if not self._jailed(name):
                    self.turns[name].append(take_turn(portfolio, self._debt(name), self.dice))

    def draw(self) -> str:
        again = " Press a button to play them again." * (self.played == TURNS)
        players = "".join(map(self._player, PLAYERS))
        return f"<p>Turns played: <b>{self.played}</b> of {TURNS}.{again}</p>{players}"

    def _player(self, name: str) -> str:
        portfolio, turns, debt = PLAYERS[name], self.turns[name], self._debt(name)
        state = f"owes {_money(debt)}, with a limit of {_money(portfolio.limit)}"
        state += f": in jail on turn {len(turns)}." if self._jailed(name) else "."
        last = "No dice yet."
        if turns:
            dice, income, pair, card, charge, _ = turns[-1]
            thrown = zip(portfolio.holdings, dice, strict=True)
            faces = " ".join(f"{h.name} {die_html(face, palette.GREY, 26)}" for h, face in thrown)
            effect = (
                f"{card}, {_money(charge) if charge else 'ignored here'}" if card else "no effect"
            )
            last = f"{faces} earn {escape(_money(income))}. "
            last += f"Then {pair_html(pair, 26)} {escape(effect)}."
        share, colour = min(1, debt / portfolio.limit), RED if self._jailed(name) else BLUE
        return (
            f'<p style="margin-top:10px"><b>{name}</b> {escape(state)}</p>'
            '<div style="height:14px;background:#8884">'
            f'<div style="height:100%;width:{share:.1%};background:{colour}"></div></div>'
            f'<p style="line-height:30px">{last}</p>'
        )

    def picture(self) -> Picture:
        dice = new_dice()
        paths = {name: debts(portfolio, dice) for name, portfolio in PLAYERS.items()}
        return line_chart(
            range(TURNS + 1),
            {name: path + path[-1:] * (TURNS + 1 - len(path)) for name, path in paths.items()},
            levels={"Limit": REX.limit},
            title=f"One student's {TURNS} turns",
            x_label="Turn",
            y_label="Debt in dollars",
            size=(6, 3),
        )
