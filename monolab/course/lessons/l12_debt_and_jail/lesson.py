"""Lesson 12: sums of random incomes, variance, and debt as an absorbing chain."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from itertools import accumulate
from typing import Any

import monolab as ml
from monolab._checks import whole
from monolab._display import Prose, counted
from monolab.course.activities.activity import saved_state
from monolab.course.activities.dice import OUTCOMES, new_dice
from monolab.course.lesson import Lesson
from monolab.course.lessons.l12_debt_and_jail.debtors import (
    DEBT,
    KEY,
    PLAYERS,
    REX,
    RULES,
    STELLA,
    TURNS,
    Run,
    Runs,
    TwoDebtors,
    told,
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
from monolab.widgets.lesson.slow import Job, slow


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

    def work_ahead(self) -> Iterator[object]:
        yield ml.Chain  # Each name is imported when it is first used.
        yield ml.edit_chain

    def turns(self) -> TwoDebtors:
        """The table, with Stella and Rex at it."""
        return TwoDebtors(self)

    def own_runs(self) -> Prose:
        """The student's own runs, beside the exact chances."""
        runs = saved_state(self, KEY, Runs(0, [0] * len(PLAYERS)))
        if not runs.finished:
            return Prose(f"Play to turn {TURNS} at the table, and your own runs will show here.")
        stella, rex = (float(runs.finished * jailed(name)) for name in PLAYERS)
        return Prose(f"{told(runs)} The exact chances expect {stella:.2f} and {rex:.2f}.")

    @slow
    def simulate(self, players: int = SIMULATED, exact: bool = False) -> Job:
        """The share of many Stellas and Rexes who have been jailed, turn by turn."""
        players, dice = whole("players", players, 1, 50_000), new_dice()
        dots = []
        for name in PLAYERS if exact else ():
            for turn in range(1, TURNS + 1):
                dots.append((turn, risk(name).jail_within(turn)))
                yield 0.0
        first_jailed = {name: [0] * (TURNS + 1) for name in PLAYERS}
        for done in range(1, players + 1):
            for name, turn in Run(dice.randrange(10**9)).finish().jailed_on.items():
                first_jailed[name][turn] += 1
            if done % max(1, players // 25) == 0:
                yield done / players, _jailed_so_far(first_jailed, done, dots)
            else:
                yield done / players
        return _jailed_so_far(first_jailed, players, dots)


def _jailed_so_far(first_jailed: Mapping[str, list[int]], runs: int, dots: list[Any]) -> Picture:
    return line_chart(
        range(TURNS + 1),
        {name: [n / runs for n in accumulate(counts)] for name, counts in first_jailed.items()},
        marks={"Exact": dots} if dots else None,
        title=f"{counted(runs, 'simulated run')} for each player",
        x_label="Turn",
        y_label="Share jailed so far",
        percent=True,
        y_range=(0, None),
    )
