"""The coach's choice and `Bot`'s, judged by bots that the coach never meets, playing to the end."""

import random
import statistics

import monolab as ml
from monolab.coach.choices import plans
from monolab.coach.estimate.settling import result
from monolab.games.bots import run_bots
from tests.coach.fit import Plunger
from tests.coach.rivals import OrangeFan, Spender
from tests.coach.selfplay import BUILT_IN, class_preset

PLAY_OUTS = 200
FINALISTS = 3


def position(seed):
    """A decision in a short game that either side could still win, or None."""
    dice = random.Random(seed)
    count = dice.choice([2, 3])
    rules = ml.Rules(strategy_deck=dice.random() < 0.5)
    game = ml.Game(list("ABC"[:count]), rules, seed, **class_preset(count))
    bots = [dice.choice(BUILT_IN)() for _ in range(count)]
    run_bots(game, bots, until_turn=dice.randrange(1, 34))
    while not game.over and len(plans(game)) == 1:
        run_bots(game, bots, steps=1)
    return None if game.over or not 0.1 < ml.evaluate(game)[game.to_act] < 0.9 else game


def play_outs(game, candidates, seed):
    """For each plan, the share of each game that it won. All meet the same dice and bots."""
    view, dice, found = game.view(), random.Random(seed), [[] for _ in candidates]
    for number in range(PLAY_OUTS):
        sample = view.sample(seed * PLAY_OUTS + number)
        bots = [
            dice.choice([Plunger(dice, trades=False), Plunger(dice, trades=True), *_OTHERS])
            for _ in game.players
        ]
        for wins, plan in zip(found, candidates, strict=True):
            trial = sample.copy()
            for action in plan:
                trial.play(action)
            run_bots(trial, bots)
            wins.append(result(trial.position)[view.me])
    return found


_OTHERS = OrangeFan(), Spender()


def losses(game, seed):
    """What the coach's choice and `Bot`'s lose against the best.

    The best is picked on one half of the play-outs and scored on the other, both ways round, so
    that a lucky choice is not taken for a good one.
    """
    advice, own, planned = (
        ml.advise(game, progress=False),
        ml.Bot().choose(game.view()),
        plans(game),
    )
    actions = [*dict.fromkeys([*(choice.action for choice in advice.choices[:FINALISTS]), own])]
    wins = play_outs(game, [planned.get(action, [action]) for action in actions], seed)
    halves = [[statistics.fmean(won[half::2]) for won in wins] for half in (0, 1)]
    best = statistics.fmean(
        scored[picked.index(max(picked))] for picked, scored in (halves, halves[::-1])
    )
    return [best - statistics.fmean(wins[n]) for n in (0, actions.index(own))]
