"""Lesson 12: sums of random incomes, variance, and debt as an absorbing chain."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from monolab._checks import whole
from monolab._display import counted
from monolab.course.activities.dice import OUTCOMES, new_dice
from monolab.course.lesson import Lesson
from monolab.course.lessons.l12_debt_and_jail.debtors import (
    DEBT,
    PLAYERS,
    REX,
    RULES,
    STELLA,
    TURNS,
    TwoDebtors,
    jailed_on,
)
from monolab.course.lessons.l12_debt_and_jail.questions import (
    CHARGE,
    DOWN,
    MINE,
    QUESTIONS,
    SHOP,
    SIMULATED,
    STEP,
    TOY,
    UP,
    jailed,
    risk,
)
from monolab.drawing.charts.plots import line_chart
from monolab.drawing.primitives.picture import Picture
from monolab.games.revised import effect_chance


class DebtAndJail(Lesson):
    notebook = "12-debt-and-jail"
    title = "Will debt send you to jail?"
    idea = "Sums of random incomes, variance and absorption"
    questions = QUESTIONS
    worksheet = "\n".join(
        [
            "Each turn, throw a die for each property. If it shows the rating or less, the income "
            "comes off your debt. Then a charge may add to it. Debt above the limit of "
            f"{RULES.money(REX.limit)} means jail.\n",
            "| Owner | Property | Income | Rating | Mean | Variance |",
            "|---|---|---|---|---|---|",
            *(
                f"| {name} | {h.name} | {h.income} | {h.rating} | | |"
                for name, portfolio in PLAYERS.items()
                for h in portfolio.holdings
            ),
        ]
    )

    def figures(self) -> Mapping[str, Any]:
        cards = [card for card in RULES.effects if card.kind == "charge"]
        charges = [amount for amount in CHARGE.distribution if amount]
        return {
            "debt": DEBT,
            "limit": REX.limit,
            "charges": [min(charges), max(charges)],
            "incomes": {held.name: held.income for held in [*STELLA.holdings, *REX.holdings]},
            "mine_rating": RULES["Gold Mine"].rating,
            "simulated": SIMULATED,
            "shop": SHOP.distribution,
            "mine": MINE.distribution,
            "mine_mean": MINE.mean,
            "mine_variance": MINE.variance,
            "mine_spread": MINE.standard_deviation,
            "outcomes": len(OUTCOMES),
            "effect_outcomes": effect_chance() * len(OUTCOMES),
            "effect": effect_chance(),
            "cards": len(RULES.effects),
            "charge_cards": len(cards),
            "charge_card": Fraction(len(cards), len(RULES.effects)),
            "charged": 1 - CHARGE.distribution[0],
            "mean_income": REX.income.mean,
            "mean_charge": CHARGE.mean,
            "drift": REX.income.mean - CHARGE.mean,
            "step": STEP,
            "toy_debts": [STEP, 2 * STEP],
            "toy_limit": 3 * STEP,
            "down": DOWN,
            "up": UP,
            "there_and_back": DOWN * UP,
            "toy_jail": TOY.hitting_chances("jail"),
            "stella": jailed("Stella"),
        }

    def turns(self) -> TwoDebtors:
        """Dice for Stella and Rex."""
        return TwoDebtors(self, "debtors")

    def simulate(self, players: int = SIMULATED, exact: bool = False) -> Picture:
        """The share of many Stellas and Rexes who have been jailed, turn by turn."""
        players, dice, steps = whole("players", players, 1, 50_000), new_dice(), range(TURNS + 1)
        shares = {}
        for name, portfolio in PLAYERS.items():
            when = [turn for _ in range(players) if (turn := jailed_on(portfolio, dice))]
            shares[name] = [sum(turn <= n for turn in when) / players for n in steps]
        dots = ((n, risk(name).jail_within(n)) for name in PLAYERS for n in steps[1:])
        return line_chart(
            steps,
            shares,
            marks={"Exact": dots} if exact else None,
            title=f"{counted(players, 'simulated run')} for each player",
            x_label="Turn",
            y_label="Share jailed so far",
            percent=True,
            y_range=(0, None),
        )
