"""How far the odds of earned cards move when several players share the 48 Strategy Cards.

The model draws every card from a full deck. Here the deck is shuffled once, a drawn card stays out
of it while it is held, and a played card goes underneath. Every player aims for orange, and they
roll in rotation. The other decks are drawn as in the model, so that only the sharing differs.
"""

import numpy as np

import monolab as ml
from monolab.odds.model.options import checked_model
from monolab.odds.model.stepper import stepper_for
from monolab.odds.simulation.cards import Piles, choices_for, numbered_pack
from monolab.odds.simulation.many_tokens import ManyTokensWithDecks
from monolab.odds.simulation.move_arrays import tables_for

AIM = ml.aim_for("orange")
TOKENS = 240_000


class Seat(ManyTokensWithDecks):
    """One seat at each of many tables."""

    def __init__(self, deck, *arguments):
        self.strategy_deck = deck
        super().__init__(*arguments)

    def _set_up(self):
        self._deal()

    def roll(self):
        super(ManyTokensWithDecks, self).roll()

    def _chance_cards(self, games, stops):
        return self._random_cards(games, stops)


def orange_share(players, rolls, seed=1):
    """The share of rolls that end on orange, and half the width of its 95% interval."""
    model = checked_model(strategy=AIM, supply="earned", first_rolls=rolls)
    tables, rng, games = (
        tables_for(stepper_for(model)),
        np.random.default_rng(seed),
        TOKENS // players,
    )
    deck = Piles(numbered_pack(model.deck), games, rng)
    seats = [Seat(deck, model, tables, choices_for(tables), games, rng) for _ in range(players)]
    is_orange, hits = np.isin(tables.place, model.rules.board.find("orange")), np.zeros(games)
    for _ in range(rolls):
        for seat in seats:
            seat.roll()
            hits += is_orange[seat.stops]
    shares = hits / (players * rolls)
    return shares.mean(), 1.96 * shares.std(ddof=1) / games**0.5


for rolls in 40, 100:
    model = ml.landing_odds(strategy=AIM, supply="earned", first_rolls=rolls)["orange"]
    print(f"Orange over {rolls} rolls each, in the model: {model:.2%}")
    for players in 1, 2, 4, 6, 8:
        share, margin = orange_share(players, rolls)
        change = f"{100 * (share - model):+.2f} ± {100 * margin:.2f} points"
        print(f"  {players} sharing the deck: {share:.2%}, {change}", flush=True)
