"""The coach's choice and `Bot`'s, judged by bots that the coach never meets, playing to the end."""

import random
from collections import defaultdict

import numpy as np

import monolab as ml
from monolab.coach.choices import plans
from monolab.coach.estimate.settling import result
from monolab.games.bots import run_bots
from monolab.games.classic import Bid, Mortgage, Sell
from tests.coach.fit import Plunger
from tests.coach.rivals import OrangeFan, Spender
from tests.coach.selfplay import BUILT_IN, class_preset

HEATS = {100: 4, 300: 2, 600: 1}
"""The play-outs of each heat in the search for the best choice, and how many choices go on."""
SCORING = 1000
_CLEAR = 3.5
"""A choice that is this many standard errors behind drops out at once."""
_OTHERS = OrangeFan(), Spender()


def kind(game):
    """What the open decision is about."""
    position = game.position
    if game.question != "roll":
        return game.question
    if position.is_jailed(position.to_act):
        return "jail"
    return "build" if position.sets[position.to_act] else "offer"


def choices(game):
    """The game's own list and `Bot`'s choice, less borrowing for no purpose and the high bids."""
    found = []
    for action in game.legal():
        is_idle_loan = isinstance(action, Mortgage | Sell) and game.question != "debt"
        if not is_idle_loan and not (isinstance(action, Bid) and action.amount > game.lowest_bid):
            found.append(action)
    return [*dict.fromkeys([ml.Bot().choose(game.view()), *found])]


def position(seed):
    """An open decision in a short game that either side could still win, or None.

    A kind of decision is drawn first, so that the commonest kind does not crowd out the others.
    """
    dice = random.Random(seed)
    count = dice.choice([2, 3])
    rules = ml.Rules(strategy_deck=dice.random() < 0.5)
    game = ml.Game(list("ABC"[:count]), rules, seed, **class_preset(count))
    bots, by_kind = [dice.choice(BUILT_IN)() for _ in range(count)], defaultdict(list)
    while not game.over:
        if len(choices(game)) > 1 and 0.1 < ml.evaluate(game)[game.to_act] < 0.9:
            by_kind[kind(game)].append(game.copy())
        run_bots(game, bots, steps=1)
    return dice.choice(by_kind[dice.choice(sorted(by_kind))]) if by_kind else None


def play_outs(game, candidates, count, dice):
    """For each plan, the share of each game that it won. All meet the same dice and bots."""
    view, found = game.view(), np.zeros((len(candidates), count))
    for number in range(count):
        sample = view.sample(dice.getrandbits(48))
        bots = [
            dice.choice(_OTHERS) if dice.random() < 0.5 else Plunger(dice, dice.random() < 0.5)
            for _ in game.players
        ]
        for wins, plan in zip(found, candidates, strict=True):
            trial = sample.copy()
            for action in plan:
                trial.play(action)
            run_bots(trial, bots)
            wins[number] = result(trial.position)[view.me]
    return found


def best_of(game, running, dice):
    """The plan that wins most, by heats in which the others drop out."""
    wins = np.zeros((len(running), 0))
    for count, kept in HEATS.items():
        wins = np.hstack([wins, play_outs(game, running, count, dice)])
        order = np.argsort(-wins.mean(axis=1), kind="stable")[:kept]
        gaps = wins[order[0]] - wins[order]
        order = order[gaps.mean(axis=1) <= _CLEAR * gaps.std(axis=1) / wins.shape[1] ** 0.5]
        running, wins = [running[n] for n in order], wins[order]
        if len(running) == 1:
            break
    return running[0]


def losses(game, seed):
    """What the coach's choice and `Bot`'s lose against the best.

    They are scored on fresh play-outs, so that a lucky choice is not taken for a good one.
    """
    dice = random.Random(seed)
    advised = tuple(plans(game)[ml.advise(game, progress=False).best.action])
    own, *others = [(action,) for action in choices(game)]
    best = best_of(game, [*dict.fromkeys([own, advised, *others])], dice)
    scored = [*dict.fromkeys([best, advised, own])]
    if len(scored) == 1:
        return 0.0, 0.0
    wins = dict(zip(scored, play_outs(game, scored, SCORING, dice).mean(axis=1), strict=True))
    return wins[best] - wins[advised], wins[best] - wins[own]
