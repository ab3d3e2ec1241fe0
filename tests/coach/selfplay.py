"""Games between bots, looked at now and then, for fitting and for measuring."""

import monolab as ml
from monolab.coach.estimate.public_state import PublicState
from monolab.coach.estimate.settling import result
from monolab.games.bots import run_bots

BUILT_IN = (ml.Bot, ml.CautiousBot, ml.StrongBot)


def class_preset(players=3):
    """The options of the set-up screen's game for one class period."""
    return {"rounds": max(5, 36 // players), "deal": 28 // (2 * players)}


def turn_starts(game, bots, gap, dice):
    """Play the game out, pausing before one turn in every `gap`."""
    turn = dice.randrange(gap) + 1
    while True:
        run_bots(game, bots, until_turn=turn)
        if game.over:
            return
        yield game
        turn += gap


def tables_of(game, bots, gap, dice):
    return map(PublicState.seen_in, turn_starts(game, bots, gap, dice))


def shares(game):
    return result(game.position)
