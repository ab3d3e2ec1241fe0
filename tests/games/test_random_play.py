"""Seeded random games under every option, and the engine against the landing model."""

import math
import statistics

import pytest

import monolab as ml
from monolab.games.bots import run_bots
from monolab.games.classic import Game, PayFine, Roll
from tests.games.soak import play_through
from tests.games.table import CRAMPED, NAMES, STARTER

OWN_DECK = ml.StrategyDeck({+3: 5, -6: 2}, dealt=2, per_salary=2)
OWN_DICE = [0, 2, 2, 5], [1, 2, 7]


@pytest.mark.parametrize("first", range(0, 108, 36))
def test_random_games_keep_every_invariant_and_survive_undo_and_saving(first):
    kinds = set()
    for seed in range(first, first + 36):
        game = play_through(seed)
        sentences = {event.kind: str(event) for event in game.events}
        assert all(text.endswith(".") and "None" not in text for text in sentences.values())
        kinds |= sentences.keys()
    assert len(Game.rulebook.events.keys() - kinds) <= 3


class Walker(ml.Bot):
    """Only walks, like the model's token."""

    stays = False

    def choose(self, view):
        if view.question == "roll":
            return PayFine() if view.in_jail and not self.stays else Roll()
        if view.question == "card":
            return super().choose(view)
        return PayFine()


@pytest.mark.parametrize(
    ("rules", "jail", "aim"),
    [
        (ml.Rules(), "pay", None),
        (ml.Rules("uk", reroll_after_jail=True), "stay", None),
        (ml.Rules(STARTER), "stay", None),
        (ml.Rules(CRAMPED), "pay", None),
        (ml.Rules(hand_limit=1), "stay", "orange"),
        (ml.Rules(dice=OWN_DICE, strategy_deck=OWN_DECK, hand_limit=2), "stay", "orange"),
    ],
    ids=["us", "uk", "starter", "cramped", "one card", "own deck and dice"],
)
def test_with_independent_draws_the_landings_agree_with_the_model(rules, jail, aim):
    """The spread between games gives the standard error, since rolls within one are dependent."""
    strategy = aim and ml.aim_for(aim)
    bot = Walker(cards=strategy or False)
    bot.stays = jail == "stay"
    rich = {"cash": dict.fromkeys(NAMES[:2], 10**9), "owners": dict.fromkeys(rules.board.groups, 0)}
    games = []
    for seed in range(30):
        game = ml.Game(NAMES[:2], rules, seed, rounds=600, position=rich, real_decks=False)
        run_bots(game, [bot, bot])
        assert sum(game.landings) == game.history[:].count(Roll())
        games.append([count / sum(game.landings) for count in game.landings])
    model = ml.landing_odds(rules, jail=jail, strategy=strategy, exact=False).floats
    for shares, expected in zip(zip(*games, strict=True), model, strict=True):
        error = statistics.stdev(shares) / math.sqrt(len(shares))
        assert abs(statistics.mean(shares) - expected) <= 4 * error + 1e-12
