"""Samples of what a player knows: what they keep, what they hide, and how often each card comes."""

import json
import random
from collections import Counter
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import monolab as ml
from monolab.games import game_from_json, run_bots
from monolab.games.chance import Chance
from monolab.games.classic import PlayCard, Trade
from monolab.games.revised import SensibleBot
from tests.games.soak import check, new_game, wild_guess
from tests.games.table import ADA, BEN, NAMES, play, roll, seen_in, start

DECK = ml.Rules(strategy_deck=True)
PACK = Counter({1: 18, -1: 18, 2: 6, -2: 6})
SEEDED = settings(derandomize=True, deadline=None, database=None, max_examples=60)


def view_of(game, seat):
    return game.table_view() if seat is None else game.view(seat)


def under_way(seed, actions):
    """A game of any kind, some way in, with cards played and traded."""
    game, pick = new_game(seed), random.Random(seed)
    while not game.over and len(game.history) < actions:
        guess = wild_guess(game, pick)
        game.play(pick.choice(game.legal()[:3]) if game.why_not(guess) else guess)
    return game


def with_other_secrets(game, seat, pick):
    """The same game as far as this seat knows: other dice, and hidden cards swapped about."""
    twin = game.copy()
    position = twin.position
    position.chance = Chance(pick.randrange(10**9), {"dice": pick.randrange(99)})
    for deck, pile in position.decks.items():
        top = position.unseen[deck]
        position.decks[deck] = (*pick.sample(pile[:top], top), *pile[top:])
    deck = list(position.strategy_deck)
    places = [n for n, seen in enumerate(position.strategy_seen) if not seen]
    for other, hand in enumerate(position.hands):
        secret = list((Counter(hand) - Counter(position.shown[other])).elements())
        if other != seat and places:
            for n, card in enumerate(secret):
                at = pick.choice(places)
                secret[n], deck[at] = (deck[at], card) if game.real_decks else (deck[at], deck[at])
            position.hands[other] = tuple(sorted((*position.shown[other], *secret)))
    for at, card in zip(places, pick.sample([deck[n] for n in places], len(places)), strict=True):
        deck[at] = card
    position.strategy_deck = tuple(deck)
    return twin


@SEEDED
@given(st.integers(0, 999), st.integers(0, 150), st.none() | st.integers(0, 1), st.integers(0, 9))
def test_a_sample_agrees_with_what_is_known_and_depends_on_nothing_else(seed, actions, seat, draw):
    game = under_way(seed, actions)
    before = game.position.copy()
    sample = view_of(game, seat).sample(draw)
    assert game.position == before
    assert seen_in(view_of(sample, seat)) == seen_in(view_of(game, seat))
    check(sample, list(game.cash))
    twin = with_other_secrets(game, seat, random.Random(seed))
    assert view_of(twin, seat).sample(draw).to_json() == sample.to_json()


@pytest.mark.parametrize("seat", [ADA, None])
def test_games_that_differ_only_in_secrets_give_the_same_sample(seat):
    saves = set()
    for seed, bens in enumerate([[1, 1], [-2, 2], [-1, 2]]):
        game = ml.Game(NAMES[:2], DECK, seed, position={"hands": {"Ada": [1], "Ben": bens}})
        game.notes["secret"] = str(bens)
        roll(game, 4, 6, "pass")
        sample = view_of(game, seat).sample(7)
        assert not sample.history and sample.events == game.events
        saves.add(sample.to_json())
        run_bots(sample, [ml.Bot] * 2, steps=60)
        saves.add(sample.to_json())
    assert len(saves) == 2


def test_a_sample_has_dice_of_its_own_even_with_the_games_seed():
    def throws(game):
        run_bots(game, [ml.Bot] * 2, until_turn=8)
        return tuple(event for event in game.events if event.kind == "rolled")

    game = ml.Game(NAMES[:2], seed=1)
    futures = {throws(game.view().sample(seed)) for seed in range(10)}
    assert len(futures | {throws(game)}) == 11


@cache
def many_samples():
    """Ada has played a +2 and holds a −2. Ben has shown a −1, and has two cards more."""
    game = start(rules=DECK, hands={"Ada": [2, -2], "Ben": [-1, 1, 1]}, cash={"Ada": 900})
    roll(game, 3, 5, PlayCard(2))
    play(game, Trade("Ada", give_cards=[-1], get_cash=900), "reject")
    return [game.view("Ada").sample(seed).position for seed in range(4000)]


def has_frequencies(seen, weights):
    from scipy.stats import chisquare

    seen = Counter(seen)
    assert seen.keys() == weights.keys()
    expected = [seen.total() * weight / sum(weights.values()) for weight in weights.values()]
    return chisquare([seen[key] for key in weights], expected).pvalue > 0.001


def test_hidden_cards_come_with_the_frequencies_of_those_unaccounted_for():
    left = PACK - Counter([2, -2, -1])
    pairs = Counter()
    for first in left:
        for second, copies in (left - Counter([first])).items():
            pairs[tuple(sorted((-1, first, second)))] += left[first] * copies
    assert has_frequencies((each.hands[BEN] for each in many_samples()), pairs)
    for place in (0, -2):
        assert has_frequencies((each.strategy_deck[place] for each in many_samples()), left)
    assert {(each.hands[ADA], each.strategy_deck[-1]) for each in many_samples()} == {((-2,), 2)}


def test_every_throw_and_every_unseen_card_is_as_likely_as_any_other():
    cards = (each.decks["chance"][0] for each in many_samples())
    assert has_frequencies(cards, dict.fromkeys(range(16), 1))
    throws = (each.chance.copy().throw(each.lookups.throws)[:2] for each in many_samples())
    assert has_frequencies(throws, {(a, b): 1 for a in range(1, 7) for b in range(1, 7)})


def test_with_independent_draws_a_hidden_card_is_any_of_the_full_pack():
    game = ml.Game(NAMES[:2], DECK, 1, position={"hands": {"Ada": [2] * 6}}, real_decks=False)
    cards = (game.view("Ada").sample(seed).position.hands[BEN][0] for seed in range(1000))
    assert has_frequencies(cards, PACK)


def test_what_a_card_counter_knows_is_kept():
    """Once both kinds of deck have gone round, the log alone tells what comes next."""
    rich = {"cash": dict.fromkeys(NAMES[:2], 10**6)}
    game = ml.Game(NAMES[:2], DECK, seed=3, position=rich)
    run_bots(game, [ml.Bot(cards=ml.aim_for("Chance"))] * 2, until_turn=400)
    played = [event.card for event in game.events if event.kind == "played"]
    for seed in range(3):
        sample = game.table_view().sample(seed).position
        assert sample.decks["chance"] == game.position.decks["chance"]
        assert list(sample.strategy_deck[-10:]) == played[-10:]


@pytest.mark.parametrize(("kind", "bot"), [(ml.Game, ml.Bot), (ml.RevisedGame, SensibleBot)])
def test_a_sample_is_a_whole_game(kind, bot):
    game = kind(NAMES[:3], seed=1, rounds=12)
    run_bots(game, [bot] * 3, steps=40)
    sample = game.view().sample(1)
    first = sample.position.copy()
    with pytest.raises(ml.IllegalActionError, match="no actions were played"):
        sample.undo()
    run_bots(sample, [bot] * 3)
    loaded = game_from_json(sample.to_json())
    assert (loaded.position, loaded.events) == (sample.position, sample.events)
    loaded.undo(len(loaded.history))
    assert (loaded.position, loaded.events) == (first, game.events)


def test_a_samples_save_is_refused_if_its_position_is_changed():
    data = json.loads(start().view().sample(1).to_json())
    data["start"]["position"]["cash"]["list"][0] = "lots"
    with pytest.raises(ml.BadFileError, match="has been changed"):
        game_from_json(json.dumps(data))
