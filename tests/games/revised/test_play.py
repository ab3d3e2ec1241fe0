"""Whole games: what never changes, saves and undo, and the balance in small seeded samples."""

import random
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import monolab as ml
from monolab.games import game_from_json
from monolab.games.bots import RandomBot, run_bots
from monolab.games.revised import AlwaysBidsBot, NeverBidsBot, SensibleBot, load_settings
from tests.games.revised.balance import survey
from tests.games.revised.positions import NAMES, RULES

SAMPLES = Path(__file__).parents[2] / "samples"
BOTS = st.sampled_from([RandomBot, RandomBot, SensibleBot, NeverBidsBot, AlwaysBidsBot])
OWN = load_settings(SAMPLES / "revised-settings-v1.toml")
ANY_RULES = st.sampled_from([RULES, OWN])


def steps(bots, seed, rules):
    """The game after each of its actions."""
    game = ml.RevisedGame(NAMES[: len(bots)], rules, seed=seed)
    while not game.over:
        run_bots(game, bots, steps=1)
        yield game


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.lists(BOTS, min_size=2, max_size=6), st.integers(0, 10**6), ANY_RULES)
def test_money_is_conserved_nobody_is_out_and_someone_can_act(bots, seed, rules):
    turns = {}
    for game in steps(bots, seed, rules):
        debts = [account.debt for account in game.accounts]
        if game.over:
            assert game.bank == 0 and sum(debts) >= game.full_bank
        else:
            assert game.bank > 0 and game.bank + sum(debts) == game.full_bank
            assert game.why_not(next(iter(game.legal()))) is None
        assert min(debts) >= 0
        assert all(account.holdings[0].name == rules.starter.name for account in game.accounts)
        owned = [rules.number(h.name) for account in game.accounts for h in account.holdings[1:]]
        assert sorted([*owned, *game.unsold]) == list(range(1, len(rules.deeds)))
        assert not game.auction or not any(game.accounts[n].jailed for n in game.auction.bidders)
        turns[game.turn] = game.whose_turn
    assert all(seat == (turn - 1) % len(bots) for turn, seat in turns.items())
    assert {game.points[seat] for seat in game.winners} == {max(game.points)}
    assert all(str(event).endswith(".") for event in game.events)


@settings(max_examples=12, derandomize=True, deadline=None)
@given(st.lists(BOTS, min_size=2, max_size=4), st.integers(0, 10**6), ANY_RULES)
def test_saving_or_undoing_changes_nothing_that_follows(bots, seed, rules):
    *_, game = steps(bots, seed, rules)
    events, ending = game.events[:], game.to_json()
    game.undo(random.Random(seed).randint(1, len(game.history)))
    assert all(game.why_not(action) is None and str(action) for action in game.actions)
    for twin in (game_from_json(game.to_json()), game):
        run_bots(twin, bots)
        assert (twin.events, twin.to_json()) == (events, ending)


def test_a_stored_game_still_loads_and_ends_the_same_way():
    game = ml.load_game(SAMPLES / "revised-game-v1.json")
    assert (game.over, game.rules) == (True, OWN)


@pytest.mark.parametrize("count", range(2, 7))
def test_sensible_games_are_balanced(count):
    """The full-sized run is tests/benchmarks/bench_revised.py."""
    found = survey([SensibleBot] * count, 60)
    assert found.emptied == 1
    assert 10 <= found.median_rounds <= 25
    assert 0.03 < found.ever_jailed < 0.5
    assert found.paid_back > 0.6
    assert found.seat_gap < 0.17  # Three standard errors.


def test_a_game_in_which_nobody_bids_ends():
    assert survey([NeverBidsBot] * 2, 30).emptied == 1


def test_even_the_slowest_price_rise_ends_a_game():
    assert survey([SensibleBot] * 2, 2, replace(RULES, price_rise=1, bank=10**6)).emptied == 1


@pytest.mark.parametrize("rival", [NeverBidsBot, AlwaysBidsBot, RandomBot])
def test_the_sensible_bot_wins_beyond_the_interval(rival):
    assert ml.tournament([SensibleBot, rival], games=100, seed=1)["SensibleBot"].low > 0.5


def test_a_careless_bot_is_jailed_far_more():
    class Daredevil(SensibleBot):
        def reserve(self, view):
            return 0

    careless, careful = (survey([bot] * 3, 30).turns_jailed for bot in (Daredevil, SensibleBot))
    assert careless > 2 * careful
