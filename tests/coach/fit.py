"""Fit the instant estimate's weights on self-play, and write monolab/coach/estimate/weights.py.

    python -m tests.coach.fit [CLASSIC] [WITH_DECK] [EAGER_CLASSIC] [EAGER_WITH_DECK]

It takes about three minutes, and gives the same weights every time. Its games have seeds from
`FIRST_SEED` up, which no test or measurement uses.
"""

import random
import sys
from pathlib import Path

import numpy as np

import monolab as ml
from monolab.coach.estimate import weights as module
from monolab.coach.estimate.features import Features, features
from monolab.games.classic.bots.valuation import judge
from tests.coach.rivals import in_place
from tests.coach.selfplay import BUILT_IN, class_preset, shares, tables_of

FIRST_SEED = 7_000_000_000
RIDGE = 1.0
"""A slight pull towards 0, which settles the weight of a measure that never varies."""


@in_place
class Plunger(ml.StrongBot):
    """Bids and builds to the hilt. Its whims about prices show what each deed is really worth."""

    def __init__(self, dice, trades):
        boldness = dice.uniform(0.7, 1.2)
        self.whims = [boldness * dice.lognormvariate(0, 0.35) for _ in range(40)]
        self.trades = trades

    def reserve(self, view):
        return super().reserve(view) + 50

    def bid_limit(self, view, space):
        others = {view.owners[d] for d in view.board.groups[space.group] if d != space.index}
        is_last_of_group = len(others) == 1 and None not in others
        spare = sum(view.board.spaces[deed].mortgage for deed in judge(view).spare_deeds())
        funds = max(self.spare_cash(view) + spare, min(view.can_raise(view.me), space.mortgage))
        return min(funds, space.price * self.whims[space.index] * (1.8 if is_last_of_group else 1))

    def accept(self, view, proposal):
        return self.trades and super().accept(view, proposal)

    def propose(self, view):
        return super().propose(view) if self.trades else None


def usual_game(dice):
    """A game among the built-in bots: its options, its bots and the turns between its samples."""
    kind = dice.random()
    if kind < 0.4:
        count = dice.choice([2, 3, 3, 3, 4, 5, 6, 8])
        options, gap = class_preset(count), 7
        options["rounds"] = dice.choice([options["rounds"]] * 3 + [20, 40])
    elif kind < 0.94:
        count, options, gap = 2, {"rounds": 200, "deal": dice.choice([0] * 6 + [4, 9])}, 23
    else:
        count = dice.choice([3, 3, 4, 4, 4, 5, 6, 8])
        options, gap = {"rounds": 200, "deal": dice.choice([0, 0, 2])}, 37
    return options, [dice.choice(BUILT_IN)() for _ in range(count)], gap


def eager_game(dice):
    """The same for a game among plungers, who start with unequal cash."""
    count, trades = dice.choice([2, 2, 2, 2, 2, 4]), dice.random() < 0.35
    if dice.random() < 0.2:
        options, gap = class_preset(count), 7
    else:
        options, gap = {"rounds": 120, "deal": dice.choice([0, 0, 3, 6])}, 19
    options["position"] = {"cash": {seat: dice.randrange(1100, 1900) for seat in range(count)}}
    return options, [Plunger(dice, trades) for _ in range(count)], gap


FITS = {
    "CLASSIC": (usual_game, False, 6000),
    "WITH_DECK": (usual_game, True, 3000),
    "EAGER_CLASSIC": (eager_game, False, 4000),
    "EAGER_WITH_DECK": (eager_game, True, 2500),
}


def examples(new_game, deck, games, first_seed):
    """For some tables of each game, each player's measures and share of the win."""
    rules, is_eager = ml.Rules(strategy_deck=deck), new_game is eager_game
    for seed in range(first_seed, first_seed + games):
        dice = random.Random(seed)
        options, bots, gap = new_game(dice)
        game = ml.Game([f"P{seat}" for seat in range(len(bots))], rules, seed, **options)
        tables = list(tables_of(game, bots, gap, dice))
        won = shares(game)
        for table in tables[:7] if is_eager else tables:
            yield features(table, is_eager), [won[seat] for seat in table.seats]


def never_negative(cases):
    """Every measure is a good thing, so one that the fit would count against is left out."""
    cases, used = list(cases), np.ones(len(Features._fields))
    while (weights := logit(cases, used)).min() < 0:
        used[weights.argmin()] = 0
    return weights


def logit(cases, used=1):
    """The weights that make the results likeliest, when chances go as exp(weights · measures).

    This is the conditional logit model, solved by Newton's method.
    """
    cases = list(cases)
    measures = used * np.array([row for rows, _ in cases for row in rows], dtype=float)
    won = np.array([share for _, result in cases for share in result])
    sizes = [len(result) for _, result in cases]
    table, starts = np.repeat(np.arange(len(cases)), sizes), np.cumsum([0, *sizes[:-1]])
    weights = np.zeros(measures.shape[1])
    for _ in range(12):
        scores = measures @ weights
        strengths = np.exp(scores - np.maximum.reduceat(scores, starts)[table])
        chances = strengths / np.add.reduceat(strengths, starts)[table]
        centred = measures - np.add.reduceat(measures * chances[:, None], starts)[table]
        slope = centred.T @ (won - chances) - RIDGE * weights
        curvature = (centred * chances[:, None]).T @ centred + RIDGE * np.eye(len(weights))
        weights += np.linalg.solve(curvature, slope)
    return weights


def write(found):
    lines = [
        '"""The weight of each measure. `python -m tests.coach.fit` writes this file."""\n',
        "from monolab.coach.estimate.features import Features\n",
    ]
    for name, weights in found.items():
        lines.append(f"{name} = Features(")
        lines += [f"    {f}={w:z.2f}," for f, w in zip(Features._fields, weights, strict=True)]
        lines.append(")")
    Path(module.__file__).write_text("\n".join(lines) + "\n", encoding="utf-8")


def main(names):
    found = {name: getattr(module, name) for name in FITS}
    for name in names:
        first_seed = FIRST_SEED + list(FITS).index(name) * 10**6
        found[name] = never_negative(examples(*FITS[name], first_seed))
        write(found)
        print(name, found[name].round(2), flush=True)


if __name__ == "__main__":
    main(sys.argv[1:] or FITS)
